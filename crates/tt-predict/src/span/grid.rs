//! The spans of an utterance and the parts that each can play in a tree, each with a place in one flat list.

use serde::{Deserialize, Serialize};
use tt_tree::Span;

use crate::Shape;

/// What a span can be in a tree. The root counts as a first child.
///
/// A last child ends where its parent does, and so may its own. Telling the children apart lets one pause
/// count once, however many groups it closes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Part {
    FirstGroup,
    MiddleGroup,
    LastGroup,
    /// A middle child and all the children after it. This is no node.
    Siblings,
    FirstLeaf,
    MiddleLeaf,
    LastLeaf,
}

impl Part {
    pub const COUNT: usize = 7;
    pub const ALL: [Self; Self::COUNT] = [
        Self::FirstGroup,
        Self::MiddleGroup,
        Self::LastGroup,
        Self::Siblings,
        Self::FirstLeaf,
        Self::MiddleLeaf,
        Self::LastLeaf,
    ];
    pub const GROUPS: [Self; 3] = [Self::FirstGroup, Self::MiddleGroup, Self::LastGroup];
    pub const LEAVES: [Self; 3] = [Self::FirstLeaf, Self::MiddleLeaf, Self::LastLeaf];

    pub fn is_leaf(self) -> bool {
        Self::LEAVES.contains(&self)
    }
}

/// Every span of `units`, by start and then by end, with a place for each [`Part`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Grid {
    pub units: usize,
    /// The most units in a leaf: 1 where the units are words.
    pub longest_leaf: usize,
}

impl Grid {
    pub fn new(units: usize, longest_leaf: usize) -> Self {
        Self { units, longest_leaf: longest_leaf.clamp(1, units.max(1)) }
    }

    fn between(self, shortest: usize, longest: usize) -> impl Iterator<Item = Span> {
        let ends = move |start: usize| start + shortest..(start + longest).min(self.units) + 1;
        (0..self.units).flat_map(move |start| ends(start).map(move |end| Span { start, end }))
    }

    /// The spans that can be groups.
    pub fn groups(self) -> impl Iterator<Item = Span> {
        self.between(2, self.units)
    }

    /// The spans that can be leaves.
    pub fn leaves(self) -> impl Iterator<Item = Span> {
        self.between(1, self.longest_leaf)
    }

    pub fn span_count(self) -> usize {
        triangle(self.units)
    }

    pub fn group_count(self) -> usize {
        self.span_count() - self.units
    }

    pub fn leaf_count(self) -> usize {
        self.units * self.longest_leaf - triangle(self.longest_leaf - 1)
    }

    /// The number of places, those included that no tree can use.
    pub fn len(self) -> usize {
        Part::COUNT * self.span_count()
    }

    /// The number of spans before this one.
    pub fn index(self, Span { start, end }: Span) -> usize {
        self.span_count() - triangle(self.units - start) + (end - start - 1)
    }

    pub fn place(self, span: Span, part: Part) -> usize {
        Part::COUNT * self.index(span) + part as usize
    }

    /// The places that some tree may have.
    pub fn open_places(self) -> impl Iterator<Item = usize> {
        let parts =
            move |first, last| move |span| self.place(span, first)..self.place(span, last) + 1;
        let groups = self.groups().flat_map(parts(Part::FirstGroup, Part::Siblings));
        groups.chain(self.leaves().flat_map(parts(Part::FirstLeaf, Part::LastLeaf)))
    }

    /// Whether no leaf of `shape` is too long.
    pub fn allows(self, shape: &Shape) -> bool {
        shape.leaves().iter().all(|leaf| leaf.len() <= self.longest_leaf)
    }

    /// The places that make up `shape`.
    pub fn places(self, shape: &Shape) -> Vec<usize> {
        let (mut places, mut open) = (Vec::new(), Vec::<Span>::new());
        let mut groups = shape.groups().iter().peekable();
        for leaf in shape.leaves() {
            while open.pop_if(|group| group.end == leaf.start).is_some() {}
            loop {
                let group = groups.next_if(|group| group.start == leaf.start);
                let (span, [first, middle, last]) =
                    group.map_or((*leaf, Part::LEAVES), |group| (*group, Part::GROUPS));
                let part = match open.last().filter(|parent| parent.start < span.start) {
                    None => first,
                    Some(parent) if parent.end == span.end => last,
                    Some(parent) => {
                        places.push(self.place(Span { end: parent.end, ..span }, Part::Siblings));
                        middle
                    }
                };
                places.push(self.place(span, part));
                let Some(group) = group else { break };
                open.push(*group);
            }
        }
        places
    }
}

fn triangle(side: usize) -> usize {
    side * (side + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Structure;

    #[test]
    fn places_follow_the_order_of_the_spans() {
        for (units, longest_leaf) in [(1, 1), (2, 5), (7, 1), (7, 3), (7, 7)] {
            let grid = Grid::new(units, longest_leaf);
            let places = grid.between(1, units).map(|span| grid.place(span, Part::FirstGroup));
            assert!(places.eq((0..grid.len()).step_by(Part::COUNT)));
            assert_eq!(grid.groups().count(), grid.group_count());
            assert_eq!(grid.leaves().count(), grid.leaf_count());
        }
    }

    #[test]
    fn children_are_told_apart() {
        let structure: Structure = "G(G(_,2).G(G(_,1).G(_,1)).G(_,1))".parse().unwrap();
        let grid = Grid::new(5, 2);
        let expected = [
            (0, 5, Part::FirstGroup),
            (0, 2, Part::FirstLeaf),
            (2, 5, Part::Siblings),
            (2, 4, Part::MiddleGroup),
            (2, 3, Part::FirstLeaf),
            (3, 4, Part::LastLeaf),
            (4, 5, Part::LastLeaf),
        ];
        let expected = expected.map(|(start, end, part)| grid.place(Span { start, end }, part));
        assert_eq!(grid.places(&structure.shape().unwrap()), expected);
    }
}

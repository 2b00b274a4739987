//! The best trees under a gain per span, by CKY with a short list in each cell.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use tt_tree::Span;

use super::grid::{Grid, Part};
use crate::Shape;

const LEAF: u16 = 0;
const GROUP: u16 = 1;
const SIBLINGS: u16 = 2;

/// One way to cover a span.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Way {
    gain: f64,
    /// In a row, where its first child ends. Otherwise `LEAF`, `GROUP` or `SIBLINGS`.
    choice: u16,
    /// The ranks of its parts in their own cells.
    ranks: [u16; 2],
}

impl Eq for Way {}

impl Ord for Way {
    /// Ties go to the earlier choice, so that the result is always the same.
    fn cmp(&self, other: &Self) -> Ordering {
        let later = (other.choice, other.ranks).cmp(&(self.choice, self.ranks));
        self.gain.total_cmp(&other.gain).then(later)
    }
}

impl PartialOrd for Way {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What a span is covered by.
#[derive(Debug, Clone, Copy)]
enum Cover {
    /// A first child: a leaf, or a group over `Children`.
    First,
    /// The same for a middle child.
    Middle,
    /// A last child, or `Siblings`.
    Rest,
    /// A row of `First` and `Rest`.
    Children,
    /// A row of `Middle` and `Rest`.
    Siblings,
}

impl Cover {
    /// What a row starts with.
    fn head(self) -> Option<Self> {
        match self {
            Self::Children => Some(Self::First),
            Self::Siblings => Some(Self::Middle),
            Self::First | Self::Middle | Self::Rest => None,
        }
    }
}

struct Chart {
    side: usize,
    ways: Vec<Way>,
    cells: Vec<[(u32, u32); 5]>,
}

impl Chart {
    fn get(&self, cover: Cover, start: usize, end: usize) -> &[Way] {
        let (from, to) = self.cells[start * self.side + end][cover as usize];
        &self.ways[from as usize..to as usize]
    }

    /// Moves the best `count` of `ways` into a cell.
    fn set(&mut self, cover: Cover, span: Span, ways: &mut Vec<Way>, count: usize) {
        ways.sort_unstable_by(|a, b| b.cmp(a));
        let from = self.ways.len() as u32;
        self.ways.extend(ways.drain(..).take(count));
        self.cells[span.start * self.side + span.end][cover as usize] =
            (from, self.ways.len() as u32);
    }

    /// The rows over a span, as alternative `choice` of another cell.
    fn offer(&self, span: Span, choice: u16, gain: f64) -> impl Iterator<Item = Way> {
        let ranked = (0..).zip(self.get(row_under(choice), span.start, span.end));
        ranked.map(move |(rank, way)| Way { gain: way.gain + gain, choice, ranks: [rank, 0] })
    }

    fn row(&self, head: Cover, span: Span, split: u16, ranks: [u16; 2]) -> Option<Way> {
        let first = self.get(head, span.start, split.into()).get(usize::from(ranks[0]))?;
        let rest = self.get(Cover::Rest, split.into(), span.end).get(usize::from(ranks[1]))?;
        Some(Way { gain: first.gain + rest.gain, choice: split, ranks })
    }

    /// Adds to `ways` the best `count` rows over a span that start with `head`.
    fn rows(&self, head: Cover, span: Span, count: usize, ways: &mut Vec<Way>) {
        let splits = span.start as u16 + 1..span.end as u16;
        let firsts = splits.filter_map(|split| self.row(head, span, split, [0, 0]));
        if count == 1 {
            return ways.extend(firsts.max());
        }
        let mut frontier: BinaryHeap<Way> = firsts.collect();
        while let Some(way) = frontier.pop().filter(|_| ways.len() < count) {
            ways.push(way);
            // Each pair of ranks is reached from exactly one other.
            let [first, rest] = way.ranks;
            frontier.extend(self.row(head, span, way.choice, [first, rest + 1]));
            if rest == 0 {
                frontier.extend(self.row(head, span, way.choice, [first + 1, 0]));
            }
        }
    }

    fn shape(&self, rank: u16) -> Shape {
        let (mut leaves, mut groups) = (Vec::new(), Vec::new());
        let mut todo = vec![(Cover::First, 0, self.side - 1, rank)];
        while let Some((cover, start, end, rank)) = todo.pop() {
            let Way { choice, ranks, .. } = self.get(cover, start, end)[usize::from(rank)];
            match (cover.head(), choice) {
                (Some(head), split) => {
                    let split = usize::from(split);
                    todo.push((head, start, split, ranks[0]));
                    todo.push((Cover::Rest, split, end, ranks[1]));
                }
                (None, LEAF) => leaves.push(Span { start, end }),
                (None, _) => {
                    groups.extend((choice == GROUP).then_some(Span { start, end }));
                    todo.push((row_under(choice), start, end, ranks[0]));
                }
            }
        }
        Shape::new(leaves, groups)
    }
}

fn row_under(choice: u16) -> Cover {
    if choice == GROUP { Cover::Children } else { Cover::Siblings }
}

/// The `count` trees with the highest sum of `gains`, the best first; fewer if there are no more.
pub(super) fn best(grid: Grid, gains: &[f64], count: usize) -> Vec<Shape> {
    let side = grid.units + 1;
    let mut chart = Chart { side, ways: Vec::new(), cells: vec![Default::default(); side * side] };
    let mut ways = Vec::new();
    for start in (0..grid.units).rev() {
        for span in (start + 1..side).map(|end| Span { start, end }) {
            let gain = |part| gains[grid.place(span, part)];
            for (row, head) in [(Cover::Children, Cover::First), (Cover::Siblings, Cover::Middle)] {
                chart.rows(head, span, count, &mut ways);
                chart.set(row, span, &mut ways, count);
            }
            let children = [Cover::First, Cover::Middle, Cover::Rest].into_iter();
            for ((cover, leaf), group) in children.zip(Part::LEAVES).zip(Part::GROUPS) {
                if span.len() <= grid.longest_leaf {
                    ways.push(Way { gain: gain(leaf), choice: LEAF, ranks: [0, 0] });
                }
                ways.extend(chart.offer(span, GROUP, gain(group)));
                if group == Part::LastGroup {
                    ways.extend(chart.offer(span, SIBLINGS, gain(Part::Siblings)));
                }
                chart.set(cover, span, &mut ways, count);
            }
        }
    }
    (0..chart.get(Cover::First, 0, grid.units).len() as u16).map(|rank| chart.shape(rank)).collect()
}

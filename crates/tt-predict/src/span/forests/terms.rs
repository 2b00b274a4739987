//! The forests whose sum scores a span, and their training for the likelihood of whole trees.

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tt_stats::learner::{Boosting, Features, Forest, Grower, LearnError, Slope};

use crate::span::chart;
use crate::span::grid::{Grid, Part};

/// Every boundary gives a clean yes or no about the leaves, so that forest can take longer steps.
const PARTS_BOOST: f32 = 3.0;

/// Which spans a forest's rows speak for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Role {
    /// A row per boundary, for every group that starts there.
    Opens,
    /// A row per boundary, for every group that ends there and is no last child.
    Closes,
    /// A row per boundary, for every leaf that ends there.
    Parts,
    /// A row per group, whichever child it is.
    Group,
    /// A row per leaf, whichever child it is.
    Leaf,
    /// A row per span that can play this part.
    Only(Part),
}

impl Role {
    /// Whether its rows are those of the leaves.
    pub fn is_of_leaves(self) -> bool {
        self == Self::Leaf || matches!(self, Self::Only(part) if part.is_leaf())
    }

    fn rows(self, grid: Grid) -> usize {
        match self {
            Self::Opens | Self::Closes | Self::Parts => grid.units + 1,
            _ if self.is_of_leaves() => grid.leaf_count(),
            _ => grid.group_count(),
        }
    }

    /// Calls `visit` with each place that the role speaks for, and its row.
    fn each(self, grid: Grid, mut visit: impl FnMut(usize, usize)) {
        let mut visit = |span, parts: &[Part], row| {
            let first = grid.place(span, Part::FirstGroup);
            parts.iter().for_each(|&part| visit(first + part as usize, row));
        };
        let (groups, leaves) = (grid.groups().enumerate(), grid.leaves().enumerate());
        match self {
            Self::Opens => groups.for_each(|(_, span)| visit(span, &Part::GROUPS, span.start)),
            Self::Closes => groups.for_each(|(_, span)| visit(span, &Part::GROUPS[..2], span.end)),
            Self::Parts => leaves.for_each(|(_, span)| visit(span, &Part::LEAVES, span.end)),
            Self::Group => groups.for_each(|(row, span)| visit(span, &Part::GROUPS, row)),
            Self::Leaf => leaves.for_each(|(row, span)| visit(span, &Part::LEAVES, row)),
            Self::Only(part) if part.is_leaf() => {
                leaves.for_each(|(row, span)| visit(span, &[part], row))
            }
            Self::Only(part) => groups.for_each(|(row, span)| visit(span, &[part], row)),
        }
    }

    /// Adds the score of each row to the spans that it speaks for.
    pub fn add(self, grid: Grid, rows: &[f32], scores: &mut [f32]) {
        self.each(grid, |place, row| scores[place] += rows[row]);
    }
}

/// One forest of the model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Term {
    pub role: Role,
    pub forest: Forest,
}

/// The trees of `count` utterances that the forests cannot tell apart.
#[derive(Debug, Clone)]
pub(super) struct Lesson {
    pub grid: Grid,
    pub count: f64,
    /// The places of the true spans, once for each tree that has them.
    pub truth: Vec<usize>,
    /// Each span's score under the forests that are finished.
    pub scores: Vec<f32>,
}

/// Grows a forest for each role on its table, whose rows follow the lessons, and adds their scores to the lessons.
///
/// The slope for a span is its probability over all trees less its truth, so every round needs one inside-outside pass.
/// A round looks at a random `share` of the lessons.
pub(super) fn boost(
    lessons: &mut [Lesson],
    tables: &[(Role, &Features)],
    settings: Boosting,
    share: f64,
) -> Result<Vec<Term>, LearnError> {
    let (mut growers, mut slopes) = (Vec::new(), Vec::new());
    for (stream, &(role, features)) in (1..).zip(tables) {
        let seed = settings.seed.wrapping_add(stream);
        let learning_rate =
            settings.learning_rate * if role == Role::Parts { PARTS_BOOST } else { 1.0 };
        growers.push((
            role,
            Grower::new(features, Boosting { seed, learning_rate, ..settings }, 0.0)?,
        ));
        slopes.push(vec![Slope::default(); features.len()]);
    }
    let mut rng = tt_stats::rng(settings.seed, 1);
    for _ in 0..settings.trees {
        let drawn: Vec<bool> = lessons.iter().map(|_| rng.random::<f64>() < share).collect();
        let mut rest: Vec<&mut [Slope]> = slopes.iter_mut().map(Vec::as_mut_slice).collect();
        let shares: Vec<Vec<&mut [Slope]>> = (lessons.iter())
            .map(|lesson| {
                let roles = rest.iter_mut().zip(tables);
                roles
                    .filter_map(|(rest, (role, _))| rest.split_off_mut(..role.rows(lesson.grid)))
                    .collect()
            })
            .collect();
        (lessons.par_iter().zip(rows_so_far(lessons, &growers)).zip(shares).zip(drawn)).for_each(
            |(((lesson, rows), shares), drawn)| {
                if drawn {
                    lesson.slopes(&rows, shares)
                } else {
                    shares.into_iter().for_each(|s| s.fill(Slope::default()))
                }
            },
        );
        (growers.par_iter_mut().zip(&slopes)).for_each(|((_, grower), slopes)| grower.grow(slopes));
    }
    for (rows, lesson) in rows_so_far(lessons, &growers).iter().zip(lessons) {
        lesson.scores = lesson.scores_with(rows);
    }
    Ok(growers.into_iter().map(|(role, grower)| Term { role, forest: grower.finish() }).collect())
}

/// For each lesson, the scores of its rows in each growing forest.
fn rows_so_far<'a>(
    lessons: &[Lesson],
    growers: &'a [(Role, Grower)],
) -> Vec<Vec<(Role, &'a [f32])>> {
    let mut rest: Vec<_> = growers.iter().map(|(role, grower)| (*role, grower.scores())).collect();
    let share = |lesson: &Lesson| {
        let take = |(role, rest): &mut (Role, &'a [f32])| {
            Some((*role, rest.split_off(..role.rows(lesson.grid))?))
        };
        rest.iter_mut().filter_map(take).collect()
    };
    lessons.iter().map(share).collect()
}

impl Lesson {
    fn scores_with(&self, rows: &[(Role, &[f32])]) -> Vec<f32> {
        let mut scores = self.scores.clone();
        rows.iter().for_each(|(role, rows)| role.add(self.grid, rows, &mut scores));
        scores
    }

    fn slopes(&self, rows: &[(Role, &[f32])], shares: Vec<&mut [Slope]>) {
        let Some(marginals) = chart::marginals(self.grid, &self.scores_with(rows)) else {
            return shares.into_iter().for_each(|share| share.fill(Slope::default()));
        };
        let slope = |p: &f64| (self.count * p, self.count * p * (1.0 - p));
        let mut spans: Vec<(f64, f64)> = marginals.probabilities.iter().map(slope).collect();
        self.truth.iter().for_each(|&place| spans[place].0 -= 1.0);
        for ((role, _), share) in rows.iter().zip(shares) {
            let mut sums = vec![(0.0, 0.0); share.len()];
            role.each(self.grid, |place, row| {
                sums[row] = (sums[row].0 + spans[place].0, sums[row].1 + spans[place].1);
            });
            for (slope, (gradient, curvature)) in share.iter_mut().zip(sums) {
                *slope = Slope::new(gradient, curvature);
            }
        }
    }
}

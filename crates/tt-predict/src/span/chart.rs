//! The probability of each span, summed over all trees by the inside-outside algorithm.
//!
//! A tree's weight is the exponential of the sum of its spans' scores. Groups may have any number of children from two up.

use tt_tree::Span;

use super::grid::{Grid, Part};

/// The sum over all trees.
#[derive(Debug, Clone)]
pub(super) struct Marginals {
    /// The logarithm of the total weight.
    pub log_total: f64,
    /// The probability of each place of the grid.
    pub probabilities: Vec<f64>,
}

/// Per span, the weight of all ways to cover it. Pairs are for the first child and for a middle one.
struct Inside {
    /// As one such child.
    child: Vec<[f64; 2]>,
    /// As such a child and all the children after it.
    row: Vec<[f64; 2]>,
    /// As the children that follow some other. Indexed by end and then start, so that the inner loops read memory in order.
    rest: Vec<f64>,
}

/// `None` for scores so wild that no scaling keeps their sum within floating point.
pub(super) fn marginals(grid: Grid, scores: &[f32]) -> Option<Marginals> {
    let mut weights = vec![0.0; scores.len()];
    grid.open_places().for_each(|place| weights[place] = scores[place].exp().into());
    let mut log_scale = 0.0;
    for _ in 0..12 {
        let inside = inside(grid, weights.as_chunks().0);
        let total = inside.child[grid.units][0];
        if (1e-150..1e150).contains(&total) {
            outside(grid, weights.as_chunks_mut().0, &inside);
            return Some(Marginals { log_total: total.ln() - log_scale, probabilities: weights });
        }
        // Every unit lies in exactly one leaf, so a factor per unit scales all trees alike.
        let step = if total < 1.0 { 300.0 } else { -300.0 };
        for leaf in grid.leaves() {
            let factor = (step * leaf.len() as f64 / grid.units as f64).exp();
            Part::LEAVES.into_iter().for_each(|part| weights[grid.place(leaf, part)] *= factor);
        }
        log_scale += step;
    }
    None
}

fn inside(grid: Grid, weights: &[[f64; Part::COUNT]]) -> Inside {
    let side = grid.units + 1;
    let (mut child, mut row) = (vec![[0.0; 2]; side * side], vec![[0.0; 2]; side * side]);
    let mut rest = vec![0.0; side * side];
    for start in (0..grid.units).rev() {
        for end in start + 1..side {
            let (from, to) = (start * side, end * side);
            let [first, middle, last, siblings, first_leaf, middle_leaf, last_leaf] =
                weights[grid.index(Span { start, end })];
            let splits = child[from + start + 1..from + end].iter().zip(&rest[to + start + 1..]);
            let [children, later] = splits
                .fold([0.0; 2], |sum, (child, rest)| [0, 1].map(|k| sum[k] + child[k] * rest));
            row[from + end] = [children, later];
            child[from + end] = [first_leaf + first * children, middle_leaf + middle * children];
            rest[to + start] = last_leaf + last * children + siblings * later;
        }
    }
    Inside { child, row, rest }
}

/// Turns the weights into probabilities.
fn outside(grid: Grid, weights: &mut [[f64; Part::COUNT]], inside: &Inside) {
    let side = grid.units + 1;
    let (mut child, mut rest) = (vec![[0.0; 2]; side * side], vec![0.0; side * side]);
    child[grid.units][0] = 1.0 / inside.child[grid.units][0];
    for start in 0..grid.units {
        for end in (start + 1..side).rev() {
            let (from, to) = (start * side, end * side);
            let ([first, middle], last) = (child[from + end], rest[to + start]);
            let around = [first, middle, last, last, first, middle, last];
            let cell = &mut weights[grid.index(Span { start, end })];
            cell.iter_mut().zip(around).for_each(|(weight, around)| *weight *= around);
            let row = [cell[0] + cell[1] + cell[2], cell[3]];
            let [children, later] = inside.row[from + end];
            cell.iter_mut().zip([children, children, children, later]).for_each(|(p, w)| *p *= w);

            let (heads, tails) = (from + start + 1..from + end, to + start + 1..to + end);
            for (child, weight) in child[heads.clone()].iter_mut().zip(&inside.rest[tails.clone()])
            {
                *child = [0, 1].map(|k| child[k] + row[k] * weight);
            }
            for (rest, weight) in rest[tails].iter_mut().zip(&inside.child[heads]) {
                *rest += row[0] * weight[0] + row[1] * weight[1];
            }
        }
    }
}

//! The rows of the forests that speak for one span each.

use tt_stats::learner::Features;

use super::features::{self, Strengths};
use super::terms::{Role, Term};
use crate::span::grid::Grid;
use crate::span::profile::Profile;

/// A row for each group and each leaf, of one utterance or of all that are learned from.
pub(super) struct Tables {
    pub groups: Features,
    pub leaves: Features,
}

impl Tables {
    pub fn new(columns: usize) -> Self {
        Self { groups: Features::new(columns), leaves: Features::new(columns) }
    }

    pub fn add_positions(&mut self, grid: Grid) {
        grid.groups().for_each(|span| self.groups.push(features::position(grid.units, span)));
        grid.leaves().for_each(|span| self.leaves.push(features::position(grid.units, span)));
    }

    pub fn add_spans(&mut self, profile: &Profile, strengths: &Strengths, grid: Grid) {
        features::spans(profile, strengths, grid.groups(), &mut self.groups);
        features::spans(profile, strengths, grid.leaves(), &mut self.leaves);
    }

    pub fn of(&self, role: Role) -> &Features {
        if role.is_of_leaves() { &self.leaves } else { &self.groups }
    }

    /// Adds what the forests make of one utterance's rows to its scores.
    pub fn score(&self, terms: &[Term], grid: Grid, scores: &mut [f32]) {
        for Term { role, forest } in terms {
            if !matches!(role, Role::Opens | Role::Closes | Role::Parts) {
                role.add(grid, &forest.scores(self.of(*role)), scores);
            }
        }
    }
}

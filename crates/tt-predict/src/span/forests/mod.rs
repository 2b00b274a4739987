//! The span model's boosted trees.

mod features;
mod tables;
mod terms;
mod train;

use serde::{Deserialize, Serialize};
use tt_stats::learner::Features;

use self::features::{BOUNDARY_COLUMNS, POSITION_COLUMNS, SPAN_COLUMNS, Strengths};
use self::tables::Tables;
use self::terms::{Role, Term};
use super::grid::Grid;
use super::profile::Profile;

/// The forests that know only where a span lies.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Position(Vec<Term>);

impl Position {
    pub fn scores(&self, grid: Grid) -> Vec<f32> {
        let (mut scores, mut tables) = (vec![0.0; grid.len()], Tables::new(POSITION_COLUMNS));
        tables.add_positions(grid);
        tables.score(&self.0, grid, &mut scores);
        scores
    }
}

/// The forests that add the prosody: first round each boundary, and then over whole spans.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Forests {
    boundaries: Vec<Term>,
    spans: Vec<Term>,
}

impl Forests {
    pub fn scores(&self, profile: &Profile, grid: Grid) -> Vec<f32> {
        let mut scores = vec![0.0; grid.len()];
        if !self.boundaries.is_empty() {
            let strengths = self.strengths(profile);
            Role::Opens.add(grid, &strengths.opens, &mut scores);
            Role::Closes.add(grid, &strengths.closes, &mut scores);
            Role::Parts.add(grid, &strengths.parts, &mut scores);
            let mut tables = Tables::new(SPAN_COLUMNS);
            tables.add_spans(profile, &strengths, grid);
            tables.score(&self.spans, grid, &mut scores);
        }
        scores
    }

    fn strengths(&self, profile: &Profile) -> Strengths {
        let mut table = Features::new(BOUNDARY_COLUMNS);
        features::boundaries(profile, &mut table);
        let [opens, closes, parts] = [Role::Opens, Role::Closes, Role::Parts].map(|role| {
            let term = self.boundaries.iter().find(|term| term.role == role);
            term.map_or_else(|| vec![0.0; table.len()], |term| term.forest.scores(&table))
        });
        Strengths { opens, closes, parts }
    }
}

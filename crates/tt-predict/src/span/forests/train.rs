//! Grows the forests in stages, each from the scores of the one before.

use std::collections::BTreeMap;

use tt_stats::learner::{Boosting, Features, LearnError};

use super::features::{self, BOUNDARY_COLUMNS, POSITION_COLUMNS, SPAN_COLUMNS};
use super::tables::Tables;
use super::terms::{Lesson, Role, boost};
use super::{Forests, Position};
use crate::span::grid::Part;
use crate::span::train::{Sample, SpanSettings};

/// Below this many units, the least weight of a leaf shrinks with the corpus.
const SMALL_CORPUS: f32 = 3000.0;
/// Above this many units, the learning rate grows with the corpus.
const LARGE_CORPUS: f32 = 15_000.0;
/// The share of the utterances that each round of the prosodic stages learns from.
const SHARE_PER_ROUND: f64 = 0.5;

impl Position {
    /// Utterances of one length all look alike here, so they make one lesson.
    pub fn train(samples: &[Sample], settings: &SpanSettings) -> Result<Self, LearnError> {
        let mut by_length = BTreeMap::new();
        for &Sample { grid, ref truth, .. } in samples {
            let empty =
                || Lesson { grid, count: 0.0, truth: Vec::new(), scores: vec![0.0; grid.len()] };
            let merged = by_length.entry(grid.units).or_insert_with(empty);
            merged.count += 1.0;
            merged.truth.extend(truth);
        }
        let mut merged: Vec<Lesson> = by_length.into_values().collect();
        let mut rows = Tables::new(POSITION_COLUMNS);
        merged.iter().for_each(|lesson| rows.add_positions(lesson.grid));
        let tables = Part::ALL.map(|part| (Role::Only(part), rows.of(Role::Only(part))));
        let stage = fitted(settings.position, samples, settings.seed);
        boost(&mut merged, &tables, stage, 1.0).map(Self)
    }
}

impl Forests {
    /// `blind` has the scores of each sample by position.
    pub fn train(
        samples: &[Sample],
        blind: &[&[f32]],
        settings: &SpanSettings,
    ) -> Result<Self, LearnError> {
        let lesson = |(Sample { grid, truth, .. }, blind): (&Sample, &&[f32])| Lesson {
            grid: *grid,
            count: 1.0,
            truth: truth.clone(),
            scores: blind.to_vec(),
        };
        let mut lessons: Vec<Lesson> = samples.iter().zip(blind).map(lesson).collect();
        let has_leaves = samples.iter().any(Sample::has_leaves);
        let mut grow = |tables: &[(Role, &Features)], stage| {
            let mut tables = tables.to_vec();
            tables.retain(|(role, _)| has_leaves || !matches!(role, Role::Leaf | Role::Parts));
            let stage = paced(fitted(stage, samples, settings.seed), samples);
            boost(&mut lessons, &tables, stage, SHARE_PER_ROUND)
        };

        let mut table = Features::new(BOUNDARY_COLUMNS);
        samples.iter().for_each(|sample| features::boundaries(&sample.profile, &mut table));
        let tables = [Role::Opens, Role::Closes, Role::Parts].map(|role| (role, &table));
        let mut forests =
            Self { boundaries: grow(&tables, settings.boundaries)?, spans: Vec::new() };

        let mut rows = Tables::new(SPAN_COLUMNS);
        for Sample { profile, grid, .. } in samples {
            rows.add_spans(profile, &forests.strengths(profile), *grid);
        }
        let tables = [Role::Group, Role::Leaf].map(|role| (role, rows.of(role)));
        forests.spans = grow(&tables, settings.spans)?;
        Ok(forests)
    }
}

/// A small corpus could not fill the leaves that suit a large one, and would teach nothing.
fn fitted(stage: Boosting, samples: &[Sample], seed: u64) -> Boosting {
    let min_leaf_weight =
        stage.min_leaf_weight * (Sample::units(samples) as f32 / SMALL_CORPUS).min(1.0);
    Boosting { min_leaf_weight, seed, ..stage }
}

/// A large corpus bears more learning, and longer steps cost no time.
fn paced(stage: Boosting, samples: &[Sample]) -> Boosting {
    let pace = (Sample::units(samples) as f32 / LARGE_CORPUS).sqrt().clamp(1.0, 2.0);
    Boosting { learning_rate: pace * stage.learning_rate, ..stage }
}

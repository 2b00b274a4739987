//! Trains the span model in two steps: by position alone, and then what the prosody adds to that.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use tt_stats::learner::{Boosting, LearnError};

use super::forests::{Forests, Position};
use super::grid::Grid;
use super::network::{Network, NetworkSettings};
use super::profile::Profile;
use super::{SpanModel, profiles};
use crate::{Cue, Example, Shape};

/// A larger corpus is sampled down to this many spans, which bounds time and memory.
const MOST_SPANS: usize = 1_500_000;

/// How to train a span model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SpanSettings {
    /// The evidence that it may use. With none, it knows only where a span lies. The timing of phones and syllables needs `Duration` too.
    pub cues: Vec<Cue>,
    /// The forests that see a span's position alone.
    pub position: Boosting,
    /// The forests that see the prosody round each boundary.
    pub boundaries: Boosting,
    /// The forests that see both edges of a span and what lies between them.
    pub spans: Boosting,
    /// The networks, which read the whole utterance.
    pub networks: NetworkSettings,
    /// The seed of all samples.
    pub seed: u64,
}

impl Default for SpanSettings {
    fn default() -> Self {
        let stage = |trees, depth, learning_rate, l2, column_share| Boosting {
            trees,
            depth,
            learning_rate,
            l2,
            column_share,
            min_leaf_weight: 10.0,
            rows_per_tree: 30_000,
            ..Boosting::default()
        };
        Self {
            cues: Cue::ALL.to_vec(),
            position: stage(100, 3, 0.15, 20.0, 1.0),
            boundaries: stage(60, 4, 0.05, 50.0, 0.25),
            spans: stage(80, 5, 0.05, 50.0, 0.25),
            networks: NetworkSettings::default(),
            seed: tt_stats::DEFAULT_SEED,
        }
    }
}

impl SpanSettings {
    /// The durations within a word add up to its own, so they are hidden whenever that is.
    fn allowed(&self) -> Vec<Cue> {
        let is_within = |cue: &Cue| matches!(cue, Cue::PhoneTiming | Cue::SyllableTiming);
        let cues = self.cues.iter().copied();
        cues.filter(|cue| !is_within(cue) || self.cues.contains(&Cue::Duration)).collect()
    }

    /// For each cue that these settings allow and that `examples` have, the same settings without it.
    pub fn ablations(&self, examples: &[Example]) -> Vec<(Cue, Self)> {
        let is_there = |cue: &&Cue| {
            examples.iter().any(|example| example.utterance.cues().any(|own| own == **cue))
        };
        let without = |&cue: &Cue| {
            let cues = self.cues.iter().copied().filter(|&other| other != cue).collect();
            (cue, Self { cues, ..self.clone() })
        };
        self.allowed().iter().filter(is_there).map(without).collect()
    }
}

impl SpanModel {
    /// Learns from the examples that have two or more units, as many as their structure says.
    pub fn train<'a>(
        examples: impl IntoIterator<Item = &'a Example>,
        settings: &SpanSettings,
    ) -> Result<Self, LearnError> {
        let mut pieces: Vec<(Profile, Shape)> = Vec::new();
        let (allowed, mut cues) = (settings.allowed(), Vec::new());
        for example in examples.into_iter().filter(|example| example.is_counted_right()) {
            let Some(shape) = example.structure.shape() else { continue };
            cues.extend(example.utterance.cues().filter(|cue| allowed.contains(cue)));
            let parts = profiles(&example.utterance, &allowed).filter(|(_, part)| part.units > 1);
            pieces.extend(parts.map(|(piece, profile)| (profile, shape.within(piece))));
        }
        cues.sort_unstable();
        cues.dedup();
        let leaves = pieces.iter().flat_map(|(_, shape)| shape.leaves());
        let longest_leaf = leaves.map(|leaf| leaf.len()).max().ok_or(LearnError::Empty)?;
        let grid = |profile: &Profile| Grid::new(profile.units, longest_leaf);
        if pieces.iter().map(|(profile, _)| grid(profile).span_count()).sum::<usize>() > MOST_SPANS
        {
            pieces.shuffle(&mut tt_stats::rng(settings.seed, 0));
            let mut spans = 0;
            pieces.retain(|(profile, _)| {
                spans += grid(profile).span_count();
                spans <= MOST_SPANS
            });
        }
        let sample = |(profile, shape): (Profile, Shape)| {
            let grid = grid(&profile);
            Sample { truth: grid.places(&shape), profile, grid }
        };
        let samples: Vec<Sample> = pieces.into_iter().map(sample).collect();

        let mut model = Self {
            cues,
            longest_leaf,
            position: Position::train(&samples, settings)?,
            forests: Forests::default(),
            networks: Vec::new(),
            by_position: Default::default(),
        };
        if !model.cues.is_empty() {
            let blind: Vec<_> =
                samples.iter().map(|sample| model.by_position(sample.grid)).collect();
            let (networks, forests) = rayon::join(
                || Network::train(&samples, &settings.networks, settings.seed),
                || Forests::train(&samples, &blind, settings),
            );
            (model.forests, model.networks) = (forests?, networks?);
        }
        Ok(model)
    }
}

/// An utterance to learn from, or a piece of a long one.
pub(super) struct Sample {
    pub profile: Profile,
    pub grid: Grid,
    /// The places of its tree.
    pub truth: Vec<usize>,
}

impl Sample {
    /// The size of a corpus, which several settings follow.
    pub fn units(samples: &[Self]) -> usize {
        samples.iter().map(|sample| sample.grid.units).sum()
    }

    /// Whether there are leaves to find. Where the units are words, each is one.
    pub fn has_leaves(&self) -> bool {
        self.grid.longest_leaf > 1
    }
}

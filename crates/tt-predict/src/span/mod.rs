//! The span model: boosted trees and recurrent networks score every span from the prosody, and a chart sums or
//! searches over all trees.

mod chart;
mod decode;
mod forests;
mod grid;
mod network;
mod parse;
mod pieces;
mod profile;
mod series;
mod train;

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use tt_tree::Span;

use self::forests::{Forests, Position};
use self::grid::Grid;
pub use self::network::NetworkSettings;
use self::network::{Inputs, Network};
pub use self::parse::{Decoding, MOST_PARSES, ParseError, Parsed, SpanProbability};
pub use self::pieces::LONGEST_PIECE;
use self::profile::Profile;
pub use self::train::SpanSettings;
use crate::{Cue, Shape, Utterance};

/// The weight of the forests beside the networks. The two err in different ways, so their mean is better than either.
const FOREST_SHARE: f32 = 0.25;

/// A probability for every tree over an utterance's units, given their prosody.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SpanModel {
    cues: Vec<Cue>,
    longest_leaf: usize,
    position: Position,
    forests: Forests,
    networks: Vec<Network>,
    #[serde(skip)]
    by_position: ByPosition,
}

/// The scores by position depend on the number of units alone, so they are worked out once for each.
#[derive(Debug, Clone)]
struct ByPosition(Vec<OnceLock<Vec<f32>>>);

impl Default for ByPosition {
    fn default() -> Self {
        Self(vec![OnceLock::new(); LONGEST_PIECE + 1])
    }
}

impl PartialEq for ByPosition {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl SpanModel {
    /// The evidence that it was allowed and that its training data had.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// The same model blind to prosody: its first stage, which knows only where a span lies.
    pub fn position_only(&self) -> Self {
        Self {
            cues: Vec::new(),
            longest_leaf: self.longest_leaf,
            position: self.position.clone(),
            forests: Forests::default(),
            networks: Vec::new(),
            by_position: self.by_position.clone(),
        }
    }

    /// For each shape, the natural logarithm of how much likelier the prosody makes it than its form alone does.
    ///
    /// It is `None` for a shape with another number of units.
    pub fn log_ratios(&self, utterance: &Utterance, shapes: &[&Shape]) -> Vec<Option<f64>> {
        let leaves = shapes.iter().flat_map(|shape| shape.leaves());
        let longest = leaves.map(|leaf| leaf.len()).fold(self.longest_leaf, usize::max);
        let fits = |shape: &&Shape| (shape.units() == utterance.units.len()).then_some(0.0);
        let mut ratios: Vec<Option<f64>> = shapes.iter().map(fits).collect();
        for (piece, profile) in profiles(utterance, &self.cues) {
            let (grid, wide) = (self.grid(profile.units), Grid::new(profile.units, longest));
            let (added, blind) = (self.forests.scores(&profile, wide), self.by_position(grid));
            let total = |scores: &[f32]| Some(chart::marginals(grid, scores)?.log_total);
            let blind_total = total(blind);
            let scorer = |scores: Vec<f32>| {
                let shift = blind_total.zip(total(&scores)).map(|(blind, all)| blind - all);
                move |shape: &Shape| {
                    let places = grid.places(shape);
                    Some(sum(&scores, &places) - sum(blind, &places) + shift?)
                }
            };
            // A leaf longer than any in training has no probability, but the forests can still say what the prosody adds.
            let by_forests = (wide != grid)
                .then(|| scorer(added.iter().zip(blind).map(|(a, b)| a + b).collect()));
            let by_all = scorer(self.scores(&profile, added));
            for (ratio, shape) in ratios.iter_mut().zip(shapes) {
                *ratio = ratio.and_then(|ratio| {
                    let part = shape.within(piece);
                    let scorer = by_forests.as_ref().filter(|_| !grid.allows(&part));
                    Some(ratio + scorer.unwrap_or(&by_all)(&part)?)
                });
            }
        }
        ratios
    }

    /// The probability of each shape among those with its number of units, blind to prosody.
    pub fn prior_probabilities(&self, shapes: &[&Shape]) -> Vec<f64> {
        let mut totals = std::collections::BTreeMap::new();
        let mut probability = |shape: &Shape| {
            let grid = (shape.units() <= LONGEST_PIECE).then(|| self.grid(shape.units()));
            let grid = grid.filter(|grid| grid.allows(shape))?;
            let scores = self.by_position(grid);
            let total = totals
                .entry(grid.units)
                .or_insert_with(|| Some(chart::marginals(grid, scores)?.log_total));
            Some((sum(scores, &grid.places(shape)) - (*total)?).exp())
        };
        shapes.iter().map(|shape| probability(shape).unwrap_or(0.0)).collect()
    }

    fn grid(&self, units: usize) -> Grid {
        Grid::new(units, self.longest_leaf)
    }

    fn by_position(&self, grid: Grid) -> &[f32] {
        self.by_position.0[grid.units].get_or_init(|| self.position.scores(grid))
    }

    /// The score of each place: a weighted mean of what the networks say, and of its position plus what the forests add.
    fn scores(&self, profile: &Profile, added: Vec<f32>) -> Vec<f32> {
        let share = if self.networks.is_empty() { 1.0 } else { FOREST_SHARE };
        let (mut scores, blind) = (added, self.by_position(self.grid(profile.units)));
        scores.iter_mut().zip(blind).for_each(|(score, blind)| *score = share * (*score + blind));
        if !self.networks.is_empty() {
            let (inputs, each) = (Inputs::of(profile), (1.0 - share) / self.networks.len() as f32);
            self.networks.iter().for_each(|network| network.add_scores(&inputs, each, &mut scores));
        }
        scores
    }
}

/// The score of the shape that has these places.
fn sum(scores: &[f32], places: &[usize]) -> f64 {
    places.iter().map(|&place| f64::from(scores[place])).sum()
}

/// The pieces of an utterance that are parsed as one, which is most often the whole, with their measures.
fn profiles(utterance: &Utterance, cues: &[Cue]) -> impl Iterator<Item = (Span, Profile)> {
    let Utterance { units, speaker } = utterance;
    let whole = Profile::new(units, speaker, cues);
    let pieces = pieces::pieces(&whole);
    let mut whole = (pieces.len() == 1).then_some(whole);
    pieces.into_iter().map(move |piece| {
        (piece, whole.take().unwrap_or_else(|| Profile::new(&units[piece.range()], speaker, cues)))
    })
}

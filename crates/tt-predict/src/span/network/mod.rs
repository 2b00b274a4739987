//! A small recurrent network that reads a whole utterance in both directions and scores each span from its two edges.

mod adam;
mod inputs;
mod layer;
mod memory;
mod pass;
mod train;

use serde::{Deserialize, Serialize};

pub(super) use self::inputs::Inputs;
use self::inputs::{INNER_COLUMNS, UNIT_COLUMNS};
use self::layer::Layer;
use self::memory::{GATES, WIDTH};
use self::pass::Pass;
pub use self::train::NetworkSettings;
use super::grid::Part;

/// The number of values that stand for a span.
const SPAN_WIDTH: usize = 48;

/// Reading one checks it, so a damaged network is an error and never a panic.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[Layer; Network::LAYERS]")]
pub(super) struct Network([Layer; Network::LAYERS]);

impl Network {
    const LAYERS: usize = 6;
    /// The inputs and outputs of each layer.
    const SHAPES: [(usize, usize); Self::LAYERS] = [
        // From a unit's measures to what the memories read.
        (UNIT_COLUMNS, WIDTH),
        // From that and the last output to the gates of the forward memory, and of the backward one.
        (2 * WIDTH, GATES),
        (2 * WIDTH, GATES),
        // From both memories, on both sides of a boundary, to that boundary as a start and as an end.
        (4 * WIDTH, 2 * SPAN_WIDTH),
        // From what lies inside a span.
        (INNER_COLUMNS, SPAN_WIDTH),
        // From a span to its scores.
        (SPAN_WIDTH, Part::COUNT),
    ];

    /// Adds `share` of its score for each place of the utterance's grid to `scores`.
    pub fn add_scores(&self, inputs: &Inputs, share: f32, scores: &mut [f32]) {
        let pass = Pass::new(self, inputs, None);
        scores.iter_mut().zip(pass.scores()).for_each(|(score, own)| *score += share * own);
    }
}

impl TryFrom<[Layer; Network::LAYERS]> for Network {
    type Error = &'static str;

    fn try_from(layers: [Layer; Self::LAYERS]) -> Result<Self, Self::Error> {
        let is_sound = |(Layer(values), (inputs, outputs)): (&Layer, (usize, usize))| {
            values.dim() == (inputs + 1, outputs) && values.iter().all(|value| value.is_finite())
        };
        let sound = layers.iter().zip(Self::SHAPES).all(is_sound);
        sound.then_some(Self(layers)).ok_or("a network's layers do not fit together")
    }
}

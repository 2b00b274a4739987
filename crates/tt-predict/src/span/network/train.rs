//! Trains networks for the likelihood of whole trees.

use ndarray::{Array2, s};
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tt_stats::Rng;
use tt_stats::learner::LearnError;

use super::adam::Adam;
use super::inputs::{UNIT_COLUMNS, WITHIN_COLUMNS};
use super::layer::Layer;
use super::pass::Pass;
use super::{Inputs, Network};
use crate::span::chart;
use crate::span::train::Sample;

/// On fewer units than this, networks learn their examples by heart, and the forests do better alone.
const FEWEST_UNITS: usize = 1000;
/// Below this many units, networks differ so much by their seeds that more of them pay.
const SMALL_CORPUS: usize = 10_000;
/// The utterances that one step learns from.
const BATCH: usize = 16;
/// The share of the utterances whose phones and syllables are hidden, so that files without those tiers can be parsed too.
const WORDS_ALONE: f64 = 0.15;

/// How to train the span model's networks.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct NetworkSettings {
    /// The number of networks, whose scores are averaged. Over nuclei, or under 10,000 words, there are twice as many.
    pub count: usize,
    /// The passes over a corpus of 20,000 units. A smaller corpus gets more, up to twice as many, and a larger one fewer.
    pub epochs: f32,
    /// The highest learning rate.
    pub learning_rate: f32,
    /// How hard the weights are drawn towards zero, per unit of learning rate.
    pub weight_decay: f32,
    /// The share of the values that are dropped at random in training.
    pub dropout: f32,
}

impl Default for NetworkSettings {
    fn default() -> Self {
        Self { count: 4, epochs: 10.0, learning_rate: 0.01, weight_decay: 0.3, dropout: 0.1 }
    }
}

/// A sample as a network reads it.
struct Exercise<'a> {
    inputs: Inputs,
    sample: &'a Sample,
}

impl Network {
    pub fn train(
        samples: &[Sample],
        settings: &NetworkSettings,
        seed: u64,
    ) -> Result<Vec<Self>, LearnError> {
        let numbers =
            [settings.epochs, settings.learning_rate, settings.weight_decay, settings.dropout];
        if !numbers.iter().all(|number| (0.0..=f32::MAX).contains(number)) {
            return Err(LearnError::Settings);
        }
        let units = Sample::units(samples);
        if units < FEWEST_UNITS {
            return Ok(Vec::new());
        }
        let differ_much = units < SMALL_CORPUS || samples.iter().any(Sample::has_leaves);
        let count = settings.count * if differ_much { 2 } else { 1 };
        let exercises: Vec<Exercise> = samples
            .par_iter()
            .map(|sample| Exercise { inputs: Inputs::of(&sample.profile), sample })
            .collect();
        let epochs = (settings.epochs * (20_000.0 / units as f32).cbrt().min(2.0)).round() as usize;
        let mut used = [false; UNIT_COLUMNS];
        for exercise in &exercises {
            used.iter_mut().zip(exercise.inputs.used()).for_each(|(used, own)| *used |= own);
        }
        let train = |member| {
            let rng =
                &mut tt_stats::rng(seed, tt_stats::stream_of(format!("network {member}").bytes()));
            let mut network = Network::random(rng);
            // A measure that training never had must not stir the scores if it turns up later.
            for column in (0..UNIT_COLUMNS).filter(|&column| !used[column]) {
                network.0[0].0.row_mut(column).fill(0.0);
            }
            let mut adam = Adam::new(epochs * exercises.len().div_ceil(BATCH));
            let mut order: Vec<&Exercise> = exercises.iter().collect();
            for _ in 0..epochs {
                order.shuffle(rng);
                for batch in order.chunks(BATCH) {
                    let gradient = network.gradient(batch, settings.dropout, rng);
                    adam.step(&mut network, &gradient, BATCH, settings);
                }
            }
            network
        };
        Ok((0..count).into_par_iter().with_max_len(1).map(train).collect())
    }

    pub(super) fn zeros() -> Self {
        Self(Self::SHAPES.map(|(inputs, outputs)| Layer(Array2::zeros((inputs + 1, outputs)))))
    }

    pub(super) fn random(rng: &mut Rng) -> Self {
        let mut layers = Self::SHAPES.map(|shape| Layer::random(shape, rng));
        let [.., edge, _, output] = &mut layers;
        // A span's edges are multiplied, so each starts by passing the other on.
        edge.add_to_biases(1.0);
        output.0 *= 0.3;
        Self(layers)
    }

    /// The gradient of the negative log-likelihood. At a place it is the probability over all trees less the truth.
    fn gradient(&self, batch: &[&Exercise], dropout: f32, rng: &mut Rng) -> Self {
        let mut inputs = Inputs::joined(batch.iter().map(|exercise| &exercise.inputs));
        for rows in inputs.utterances.iter().filter(|_| rng.random_bool(WORDS_ALONE)) {
            inputs.units.slice_mut(s![rows.clone(), WITHIN_COLUMNS]).fill(0.0);
        }
        let pass = Pass::new(self, &inputs, Some((dropout, rng)));
        let mut slopes = pass.scores().to_vec();
        let mut rest = &mut slopes[..];
        for Exercise { sample: Sample { grid, truth, .. }, .. } in batch {
            let own = rest.split_off_mut(..grid.len()).unwrap_or_default();
            let Some(marginals) = chart::marginals(*grid, own) else {
                own.fill(0.0);
                continue;
            };
            // Arithmetic on numbers too small for single precision is very slow.
            let slope = |p: f64| if p < 1e-12 { 0.0 } else { p as f32 };
            own.iter_mut().zip(marginals.probabilities).for_each(|(own, p)| *own = slope(p));
            truth.iter().for_each(|&place| own[place] -= 1.0);
        }
        pass.gradient(&slopes)
    }
}

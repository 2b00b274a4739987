//! Utterances on their way through a network, and the gradient on its way back.

use ndarray::{Array2, ArrayView2, Axis, s};
use tt_stats::Rng;

use super::layer::{dropout, rows, rows_mut, unrectify};
use super::memory::{Run, WIDTH};
use super::{Inputs, Network, SPAN_WIDTH};
use crate::span::grid::Part;

/// The step along the units of each memory.
const DIRECTIONS: [isize; 2] = [1, -1];

/// The values at each layer.
pub(super) struct Pass<'a> {
    network: &'a Network,
    inputs: &'a Inputs,
    /// The dropout on `read` and on the memories' outputs, in training.
    kept: Option<[Array2<f32>; 2]>,
    read: Array2<f32>,
    runs: [Run; 2],
    /// For each boundary, the memories at the unit before it and at the unit after it.
    sides: Array2<f32>,
    /// For each boundary, what it is as a start and then as an end.
    edges: Array2<f32>,
    spans: Array2<f32>,
    scores: Array2<f32>,
}

impl<'a> Pass<'a> {
    /// In training, `noise` gives the share of the values to drop.
    pub fn new(network: &'a Network, inputs: &'a Inputs, noise: Option<(f32, &mut Rng)>) -> Self {
        let [reader, forward, backward, edge, inner, output] = &network.0;
        let steps = inputs.units.nrows();
        let kept =
            noise.map(|(share, rng)| [1, 2].map(|n| dropout((steps, n * WIDTH), share, rng)));
        let mut read = reader.apply(inputs.units.view()).mapv_into(|value| value.max(0.0));
        kept.iter().for_each(|kept| read *= &kept[0]);

        let mut states = Array2::zeros((steps, 2 * WIDTH));
        let runs = [(0, forward), (1, backward)].map(|(k, layer)| {
            let step = DIRECTIONS[k];
            let run = Run::new(layer, read.slice(s![..;step, ..]), inputs.starts(step < 0));
            states.slice_mut(s![..;step, k * WIDTH..(k + 1) * WIDTH]).assign(&run.outputs());
            run
        });
        kept.iter().for_each(|kept| states *= &kept[1]);
        let mut sides = Array2::zeros((steps - 1, 4 * WIDTH));
        sides.slice_mut(s![.., ..2 * WIDTH]).assign(&states.slice(s![..-1, ..]));
        sides.slice_mut(s![.., 2 * WIDTH..]).assign(&states.slice(s![1.., ..]));
        let edges = edge.apply(sides.view());

        let mut spans = inner.apply(inputs.inner.view());
        let halves = rows::<SPAN_WIDTH>(&edges);
        for (span, [start, end]) in rows_mut::<SPAN_WIDTH>(&mut spans).iter_mut().zip(&inputs.edges)
        {
            let (start, end) = (&halves[2 * start], &halves[2 * end + 1]);
            *span = std::array::from_fn(|k| (span[k] + start[k] * end[k]).max(0.0));
        }
        let scores = output.apply(spans.view());
        Self { network, inputs, kept, read, runs, sides, edges, spans, scores }
    }

    /// A score for each place of each utterance's grid.
    pub fn scores(&self) -> &[f32] {
        self.scores.as_slice().unwrap_or_default()
    }

    /// The gradient of a loss whose gradient at the scores is `slopes`.
    pub fn gradient(&self, slopes: &[f32]) -> Network {
        let [_, forward, backward, edge, _, output] = &self.network.0;
        let mut gradient = Network::zeros();
        let [to_reader, to_forward, to_backward, to_edge, to_inner, to_output] = &mut gradient.0;
        let at_scores = ArrayView2::from(slopes.as_chunks::<{ Part::COUNT }>().0);
        to_output.accumulate(self.spans.view(), at_scores);
        let mut at_spans = output.back(at_scores);
        unrectify(&mut at_spans, &self.spans);
        to_inner.accumulate(self.inputs.inner.view(), at_spans.view());

        let mut at_edges = Array2::zeros(self.edges.dim());
        let (halves, sums) =
            (rows::<SPAN_WIDTH>(&self.edges), rows_mut::<SPAN_WIDTH>(&mut at_edges));
        for (slopes, [start, end]) in rows::<SPAN_WIDTH>(&at_spans).iter().zip(&self.inputs.edges) {
            for (own, other) in [(2 * start, 2 * end + 1), (2 * end + 1, 2 * start)] {
                let (sum, other) = (&mut sums[own], &halves[other]);
                *sum = std::array::from_fn(|k| sum[k] + slopes[k] * other[k]);
            }
        }
        to_edge.accumulate(self.sides.view(), at_edges.view());
        let at_sides = edge.back(at_edges.view());
        let mut at_states = Array2::zeros((self.read.nrows(), 2 * WIDTH));
        let (before, after) = at_sides.view().split_at(Axis(1), 2 * WIDTH);
        at_states.slice_mut(s![..-1, ..]).assign(&before);
        at_states.slice_mut(s![1.., ..]).scaled_add(1.0, &after);
        self.kept.iter().for_each(|kept| at_states *= &kept[1]);

        let mut at_read = Array2::zeros(self.read.dim());
        for (k, layer, to_layer) in [(0, forward, to_forward), (1, backward, to_backward)] {
            let step = DIRECTIONS[k];
            let at_outputs = at_states.slice(s![..;step, k * WIDTH..(k + 1) * WIDTH]);
            let slopes = self.runs[k].back(layer, at_outputs, to_layer);
            at_read.slice_mut(s![..;step, ..]).scaled_add(1.0, &slopes);
        }
        self.kept.iter().for_each(|kept| at_read *= &kept[0]);
        unrectify(&mut at_read, &self.read);
        to_reader.accumulate(self.inputs.units.view(), at_read.view());
        gradient
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::span::profile::Profile;
    use crate::{Cue, Norms, Unit};

    fn profile(units: usize, rng: &mut Rng) -> Profile {
        let mut unit = |_| Unit {
            f0: Some(rng.random_range(90.0..200.0)),
            pause_after: Some(rng.random_range(-0.5..0.3_f64).max(0.0)),
            ..Unit::lasting(rng.random_range(0.05..0.5))
        };
        Profile::new(&(0..units).map(&mut unit).collect::<Vec<_>>(), &Norms::default(), &Cue::ALL)
    }

    #[test]
    fn utterances_in_a_batch_do_not_hear_each_other() {
        let rng = &mut tt_stats::rng(1, 0);
        let (network, profiles) = (Network::random(rng), [3, 1, 6].map(|n| profile(n, rng)));
        let scores = |profiles: &[Profile]| {
            let own: Vec<_> = profiles.iter().map(Inputs::of).collect();
            Pass::new(&network, &Inputs::joined(own.iter()), None).scores().to_vec()
        };
        let apart: Vec<f32> = profiles.chunks(1).flat_map(scores).collect();
        let together = scores(&profiles);
        assert_eq!(apart.len(), together.len());
        assert!(apart.iter().zip(together).all(|(a, b)| (a - b).abs() < 1e-5));
    }

    #[test]
    fn the_gradient_equals_finite_differences() {
        let rng = &mut tt_stats::rng(2, 0);
        let own = [4, 2, 5].map(|n| Inputs::of(&profile(n, rng)));
        let (network, inputs) = (Network::random(rng), Inputs::joined(own.iter()));
        let places = inputs.edges.len() * Part::COUNT;
        let slopes: Vec<f32> = (0..places).map(|_| rng.random_range(-1.0..1.0)).collect();
        let noise = || tt_stats::rng(3, 0);
        let gradient = Pass::new(&network, &inputs, Some((0.2, &mut noise()))).gradient(&slopes);
        for (index, own) in gradient.0.iter().enumerate() {
            // Along a random direction within the layer, turned uphill so that nothing cancels.
            let direction = own.0.mapv(|slope| rng.random::<f32>().copysign(slope));
            let loss = |step: f32| {
                let mut moved = network.clone();
                moved.0[index].0.scaled_add(step, &direction);
                let pass = Pass::new(&moved, &inputs, Some((0.2, &mut noise())));
                pass.scores().iter().zip(&slopes).map(|(a, b)| f64::from(a * b)).sum::<f64>()
            };
            let ratio = (loss(2e-4) - loss(-2e-4)) / 4e-4 / f64::from((&own.0 * &direction).sum());
            assert!((ratio - 1.0).abs() < 0.01, "layer {index}: {ratio}");
        }
    }
}

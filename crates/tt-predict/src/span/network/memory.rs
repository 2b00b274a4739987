//! A long short-term memory (Hochreiter and Schmidhuber), run along the units of utterances in one direction.

use ndarray::{Array2, ArrayView2, s};

use super::layer::{Layer, affine, product, rows, rows_mut};

/// The number of memory cells, and of the values that they read at each step.
pub(super) const WIDTH: usize = 32;
/// Each cell has an input, a forget and an output gate, and a candidate value.
pub(super) const GATES: usize = 4 * WIDTH;

type Cells = [f32; WIDTH];

/// A run over one or more utterances. Each field has a row for each step.
pub(super) struct Run {
    /// Whether an utterance starts here, which empties the memory.
    starts: Vec<bool>,
    /// What was read, and the output of the step before.
    inputs: Array2<f32>,
    gates: Array2<f32>,
    /// The cells before the step, and after it once squashed.
    cells: Vec<[Cells; 2]>,
    outputs: Vec<Cells>,
}

impl Run {
    /// `layer` leads from what is read and the last output to the gates.
    pub fn new(layer: &Layer, read: ArrayView2<f32>, starts: Vec<bool>) -> Self {
        let mut gates = affine(read, layer.0.slice(s![..WIDTH, ..]), layer.biases());
        let mut inputs = Array2::zeros((starts.len(), 2 * WIDTH));
        inputs.slice_mut(s![.., ..WIDTH]).assign(&read);
        let (mut cells, mut outputs) = (Vec::new(), Vec::new());
        let (mut cell, mut last) = ([0.0; WIDTH], [0.0; WIDTH]);
        let steps =
            rows_mut::<GATES>(&mut gates).iter_mut().zip(rows_mut::<{ 2 * WIDTH }>(&mut inputs));
        for ((gates, inputs), &start) in steps.zip(&starts) {
            if start {
                (cell, last) = ([0.0; WIDTH], [0.0; WIDTH]);
            }
            inputs[WIDTH..].copy_from_slice(&last);
            add_product(gates, &last, &rows(&layer.0)[WIDTH..]);
            let (logistic, candidate) = gates.split_at_mut(3 * WIDTH);
            logistic.iter_mut().for_each(|gate| *gate = 0.5 + 0.5 * tanh(0.5 * *gate));
            candidate.iter_mut().for_each(|value| *value = tanh(*value));
            let ([input, forget, output, candidate], before) = (quarters(gates), cell);
            let mut squashed = [0.0; WIDTH];
            for k in 0..WIDTH {
                cell[k] = forget[k] * before[k] + input[k] * candidate[k];
                squashed[k] = tanh(cell[k]);
                last[k] = output[k] * squashed[k];
            }
            cells.push([before, squashed]);
            outputs.push(last);
        }
        Self { starts, inputs, gates, cells, outputs }
    }

    pub fn outputs(&self) -> ArrayView2<'_, f32> {
        self.outputs[..].into()
    }

    /// From the gradient at the outputs, adds to `gradient` and gives that at what was read.
    pub fn back(
        &self,
        layer: &Layer,
        slopes: ArrayView2<f32>,
        gradient: &mut Layer,
    ) -> Array2<f32> {
        let feedback = layer.weights().slice(s![WIDTH.., ..]).t().as_standard_layout().into_owned();
        let mut all = Array2::zeros(self.gates.dim());
        let (mut at_output, mut at_cell) = ([0.0; WIDTH], [0.0; WIDTH]);
        let steps = rows_mut::<GATES>(&mut all).iter_mut().zip(rows(&self.gates)).enumerate();
        for (step, (at_gates, gates)) in steps.rev() {
            at_output.iter_mut().zip(slopes.row(step)).for_each(|(sum, slope)| *sum += slope);
            let [input, forget, output, candidate] = quarters(gates);
            let [before, squashed] = &self.cells[step];
            for k in 0..WIDTH {
                let slope =
                    at_cell[k] + at_output[k] * output[k] * (1.0 - squashed[k] * squashed[k]);
                at_gates[k] = slope * candidate[k] * input[k] * (1.0 - input[k]);
                at_gates[WIDTH + k] = slope * before[k] * forget[k] * (1.0 - forget[k]);
                at_gates[2 * WIDTH + k] =
                    at_output[k] * squashed[k] * output[k] * (1.0 - output[k]);
                at_gates[3 * WIDTH + k] = slope * input[k] * (1.0 - candidate[k] * candidate[k]);
                at_cell[k] = slope * forget[k];
            }
            at_output = [0.0; WIDTH];
            if self.starts[step] {
                at_cell = [0.0; WIDTH];
            } else {
                add_product(&mut at_output, at_gates, rows(&feedback));
            }
        }
        gradient.accumulate(self.inputs.view(), all.view());
        product(all.view(), layer.0.slice(s![..WIDTH, ..]).t())
    }
}

/// Adds a vector times a matrix to `sum`. For one row, a general matrix product spends longer on packing than on adding.
fn add_product<const N: usize>(sum: &mut [f32; N], vector: &[f32], matrix: &[[f32; N]]) {
    // A block of this width stays in registers.
    for (block, sum) in sum.as_chunks_mut::<WIDTH>().0.iter_mut().enumerate() {
        let mut held = *sum;
        for (value, row) in vector.iter().zip(matrix) {
            let weights = &row.as_chunks::<WIDTH>().0[block];
            held.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += value * weight);
        }
        *sum = held;
    }
}

fn quarters(gates: &[f32; GATES]) -> [&Cells; 4] {
    std::array::from_fn(|quarter| &gates.as_chunks().0[quarter])
}

/// Lambert's continued fraction, which the compiler can vectorise, as it cannot a call to `f32::tanh`.
fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.97, 4.97);
    let square = x * x;
    x * (135_135.0 + square * (17_325.0 + square * (378.0 + square)))
        / (135_135.0 + square * (62_370.0 + square * (3150.0 + square * 28.0)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn tanh_is_close_and_within_bounds() {
        for x in (-2000..=2000).map(|step| step as f32 / 100.0) {
            assert!((super::tanh(x) - x.tanh()).abs() < 1e-4 && super::tanh(x).abs() <= 1.0);
        }
    }
}

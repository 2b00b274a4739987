//! An affine layer, with what a rectifier and dropout need.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView1, ArrayView2, Axis, s};
use rand::{Rng as _, RngExt};
use serde::{Deserialize, Serialize};
use tt_stats::Rng;

/// A row of weights for each input, and a last row of biases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Layer(pub Array2<f32>);

impl Layer {
    pub fn random((inputs, outputs): (usize, usize), rng: &mut Rng) -> Self {
        let reach = (inputs as f32).sqrt().recip();
        Self(Array2::from_shape_simple_fn((inputs + 1, outputs), || {
            rng.random_range(-reach..reach)
        }))
    }

    pub fn weights(&self) -> ArrayView2<'_, f32> {
        self.0.slice(s![..-1, ..])
    }

    pub fn biases(&self) -> ArrayView1<'_, f32> {
        self.0.slice(s![-1, ..])
    }

    pub fn add_to_biases(&mut self, value: f32) {
        self.0.slice_mut(s![-1, ..]).mapv_inplace(|bias| bias + value);
    }

    pub fn apply(&self, inputs: ArrayView2<f32>) -> Array2<f32> {
        affine(inputs, self.weights(), self.biases())
    }

    /// Adds to this layer, which is a gradient, that of a loss whose gradient at the outputs is `slopes`.
    pub fn accumulate(&mut self, inputs: ArrayView2<f32>, slopes: ArrayView2<f32>) {
        general_mat_mul(1.0, &inputs.t(), &slopes, 1.0, &mut self.0.slice_mut(s![..-1, ..]));
        self.0.slice_mut(s![-1, ..]).scaled_add(1.0, &slopes.sum_axis(Axis(0)));
    }

    /// The gradient at the inputs.
    pub fn back(&self, slopes: ArrayView2<f32>) -> Array2<f32> {
        product(slopes, self.weights().t())
    }
}

/// The matrix product in standard layout. `dot` picks the layout by those of its factors.
pub(super) fn product(left: ArrayView2<f32>, right: ArrayView2<f32>) -> Array2<f32> {
    let mut product = Array2::zeros((left.nrows(), right.ncols()));
    general_mat_mul(1.0, &left, &right, 0.0, &mut product);
    product
}

pub(super) fn affine(
    inputs: ArrayView2<f32>,
    weights: ArrayView2<f32>,
    biases: ArrayView1<f32>,
) -> Array2<f32> {
    product(inputs, weights) + biases
}

/// The rows of a matrix of `N` columns in standard layout, which all of ours have.
pub(super) fn rows<const N: usize>(matrix: &Array2<f32>) -> &[[f32; N]] {
    matrix.as_slice().unwrap_or_default().as_chunks().0
}

pub(super) fn rows_mut<const N: usize>(matrix: &mut Array2<f32>) -> &mut [[f32; N]] {
    matrix.as_slice_mut().unwrap_or_default().as_chunks_mut().0
}

/// Factors that drop a `share` of the values at random, and scale the rest up to keep the mean.
pub(super) fn dropout(shape: (usize, usize), share: f32, rng: &mut Rng) -> Array2<f32> {
    let mut draws = vec![0_u8; shape.0 * shape.1];
    rng.fill_bytes(&mut draws);
    let least = (share * 256.0) as u8;
    let kept = 256.0 / (256.0 - f32::from(least));
    let mut factors = Array2::zeros(shape);
    for (factor, draw) in factors.iter_mut().zip(draws) {
        *factor = if draw < least { 0.0 } else { kept };
    }
    factors
}

/// Takes `slopes` back through the rectifier that gave `outputs`.
pub(super) fn unrectify(slopes: &mut Array2<f32>, outputs: &Array2<f32>) {
    slopes.zip_mut_with(outputs, |slope, &output| *slope = if output > 0.0 { *slope } else { 0.0 });
}

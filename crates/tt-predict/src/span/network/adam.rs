//! Steps down the gradient by AdamW (Loshchilov and Hutter).

use ndarray::Zip;

use super::{Network, NetworkSettings};

/// The steps over which the learning rate rises, before it falls to zero in a straight line.
const WARM_UP: f32 = 20.0;
/// The greatest length of the gradient per utterance.
const STEEPEST: f32 = 10.0;
/// How much Adam's means of the gradient and of its square keep at each step.
const MEMORY: [f32; 2] = [0.9, 0.99];

/// The running means of the gradient and of its square.
pub(super) struct Adam {
    means: [Network; 2],
    taken: i32,
    steps: usize,
}

impl Adam {
    pub fn new(steps: usize) -> Self {
        Self { means: [Network::zeros(), Network::zeros()], taken: 0, steps }
    }

    /// `gradient` is a sum over `batch` utterances.
    pub fn step(
        &mut self,
        network: &mut Network,
        gradient: &Network,
        batch: usize,
        settings: &NetworkSettings,
    ) {
        self.taken += 1;
        let taken = self.taken as f32;
        let rate = settings.learning_rate * (taken / WARM_UP).min(1.01 - taken / self.steps as f32);
        let length = gradient.0.iter().map(|layer| layer.0.pow2().sum()).sum::<f32>().sqrt();
        if !length.is_finite() {
            return;
        }
        let scale = (STEEPEST / length).min(1.0 / batch as f32);
        let [unbias, unbias_square] = MEMORY.map(|kept| 1.0 / (1.0 - kept.powi(self.taken)));
        let (shrunk, [means, squares]) = (1.0 - rate * settings.weight_decay, &mut self.means);
        let layers =
            network.0.iter_mut().zip(&gradient.0).zip(means.0.iter_mut().zip(&mut squares.0));
        for ((layer, slopes), (means, squares)) in layers {
            Zip::from(&mut layer.0).and(&slopes.0).and(&mut means.0).and(&mut squares.0).for_each(
                |weight, slope, mean, square| {
                    let slope = scale * slope;
                    *mean = MEMORY[0] * *mean + (1.0 - MEMORY[0]) * slope;
                    *square = MEMORY[1] * *square + (1.0 - MEMORY[1]) * slope * slope;
                    let step = unbias * *mean / ((unbias_square * *square).sqrt() + 1e-8);
                    *weight = shrunk * *weight - rate * step;
                },
            );
        }
    }
}

//! The timing within a word.

use serde::{Deserialize, Serialize};

use crate::unit::micros;

/// How the time of a word is shared among its phones or syllables, whichever those are.
///
/// It tells a word that is drawn out from one that is long anyway, and a lengthened end from a lengthened start.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct InnerTiming {
    count: u32,
    /// Where the longest lies, from -1 at the word's start to 1 at its end.
    longest_at: f32,
    /// In microseconds: the mean, the longest, the shortest, the first two and the last three. Zero for none.
    durations: [f32; 8],
}

impl InnerTiming {
    /// The number of values in [`measures`](Self::measures).
    pub(crate) const MEASURES: usize = 11;

    /// From their durations in seconds and in time order; `None` if there are none, or one is not above zero.
    pub fn of(durations: &[f64]) -> Option<Self> {
        let durations: Vec<f64> = durations.iter().copied().map(micros).collect();
        durations.iter().all(|&duration| duration > 0.0 && duration.is_finite()).then_some(())?;
        let (count, mean) = (durations.len(), tt_stats::mean(&durations)?);
        let longest = (0..count).reduce(|a, b| if durations[b] > durations[a] { b } else { a })?;
        let shortest = durations.iter().copied().fold(f64::MAX, f64::min);
        let first = |nth| durations.get(nth).copied().unwrap_or(0.0);
        let last = |nth| durations.iter().nth_back(nth).copied().unwrap_or(0.0);
        Some(Self {
            count: count.try_into().ok()?,
            longest_at: (2 * longest + 1) as f32 / count as f32 - 1.0,
            durations: [
                mean,
                durations[longest],
                shortest,
                first(0),
                first(1),
                last(2),
                last(1),
                last(0),
            ]
            .map(|duration| duration as f32),
        })
    }

    /// The number of phones or syllables.
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// A constant for being there, the log count, the place of the longest, and the log durations against a third
    /// of the speaker's `usual` word, which is about a phone.
    pub(crate) fn measures(&self, usual: f64) -> [f32; Self::MEASURES] {
        let mut measures = [0.0; Self::MEASURES];
        measures[..3].copy_from_slice(&[
            0.5,
            1.5 * (self.count as f32 / 2.0).ln(),
            self.longest_at,
        ]);
        for (measure, duration) in measures[3..].iter_mut().zip(self.durations) {
            *measure = if duration > 0.0 { (3.0 * duration).ln() - usual as f32 } else { 0.0 };
        }
        measures
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_both_ends_and_the_extremes() {
        let timing = InnerTiming::of(&[0.05, 0.03, 0.12, 0.04]).unwrap();
        assert_eq!((timing.count(), timing.longest_at), (4, 0.25));
        assert_eq!(
            timing.durations.map(|micros| micros / 1e3),
            [60.0, 120.0, 30.0, 50.0, 30.0, 30.0, 120.0, 40.0]
        );
        assert_eq!(InnerTiming::of(&[0.1]).unwrap().durations[4..7], [0.0; 3]);
        assert!(
            [&[][..], &[0.1, 0.0], &[f64::NAN]].iter().all(|own| InnerTiming::of(own).is_none())
        );
    }
}

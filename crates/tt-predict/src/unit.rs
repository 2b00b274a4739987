//! What is measured on one unit of speech: a vowel nucleus, a syllable or a word.

use serde::{Deserialize, Serialize};

use crate::InnerTiming;

/// The F0 step of the labels, in semitones, which is also the least change that counts as a movement.
pub(crate) const F0_STEP: f64 = 1.5;

/// The measures of one unit. It holds no text, so nothing that takes units can see words or phones.
///
/// A measure that is missing is `None`; one that is not finite is treated as missing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// Where it starts, in seconds.
    pub start: Option<f64>,
    /// Where it ends, in seconds.
    pub end: Option<f64>,
    /// Its duration, in seconds.
    pub duration: Option<f64>,
    /// The silence between it and the next unit, in seconds: zero for none, `None` where that is not known.
    pub pause_after: Option<f64>,
    /// Its intensity, in dB.
    pub intensity: Option<f64>,
    /// Its highest intensity, in dB.
    pub peak_intensity: Option<f64>,
    /// Its F0, in Hz.
    pub f0: Option<f64>,
    /// F0 at its end less F0 at its start, in semitones.
    pub f0_change: Option<f64>,
    /// The shape of its F0.
    pub movement: Option<Movement>,
    /// Pitch was looked for and there was none. It is false where there is no audio to look in.
    pub unvoiced: bool,
    /// The timing of a word's phones.
    pub phones: Option<InnerTiming>,
    /// The timing of a word's syllables.
    pub syllables: Option<InnerTiming>,
}

/// The shape of F0 within a unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Movement {
    /// It ends higher than it starts.
    Rising,
    /// It ends lower than it starts.
    Falling,
    /// It hardly moves.
    Flat,
    /// It peaks inside the unit.
    RiseFall,
    /// It dips inside the unit.
    FallRise,
}

/// A frequency in semitones above 100 Hz.
pub fn semitones(hz: f64) -> f64 {
    12.0 * (hz / 100.0).log2()
}

impl Unit {
    /// A unit of which only the times are known.
    pub fn timed(start: f64, end: f64) -> Self {
        Self { start: Some(start), end: Some(end), duration: Some(end - start), ..Self::default() }
    }

    /// A unit of which only the duration is known, in seconds.
    pub fn lasting(duration: f64) -> Self {
        Self { duration: Some(duration), ..Self::default() }
    }

    /// Sets `movement` and `f0_change` from the unit's voiced frames, in Hz and in time order.
    ///
    /// A movement is a change of 1.5 semitones or more. Fewer than three frames set neither.
    #[must_use]
    pub fn with_contour(mut self, hz: &[f64]) -> Self {
        let &[first, _, .., last] = hz else { return self };
        let (first, last) = (semitones(first), semitones(last));
        let peak = semitones(hz.iter().copied().fold(f64::MIN, f64::max)) - first.max(last);
        let dip = first.min(last) - semitones(hz.iter().copied().fold(f64::MAX, f64::min));
        self.f0_change = Some(last - first);
        self.movement = Some(match last - first {
            _ if peak >= F0_STEP && peak >= dip => Movement::RiseFall,
            _ if dip >= F0_STEP => Movement::FallRise,
            change if change >= F0_STEP => Movement::Rising,
            change if change <= -F0_STEP => Movement::Falling,
            _ => Movement::Flat,
        });
        self
    }

    /// The duration in whole microseconds, so that rounding noise in the times breaks no tie.
    pub(crate) fn micros(&self) -> Option<f64> {
        finite(self.duration).map(micros).filter(|&micros| micros > 0.0)
    }

    pub(crate) fn log_duration(&self) -> Option<f64> {
        self.micros().map(f64::ln)
    }

    pub(crate) fn decibels(&self) -> Option<f64> {
        finite(self.intensity)
    }

    pub(crate) fn pitch(&self) -> Option<f64> {
        finite(self.f0.map(semitones))
    }
}

pub(crate) fn micros(seconds: f64) -> f64 {
    (seconds * 1e6).round()
}

pub(crate) fn finite(value: Option<f64>) -> Option<f64> {
    value.filter(|value| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contours_get_their_shape() {
        let shape = |hz: &[f64]| Unit::default().with_contour(hz).movement;
        assert_eq!(shape(&[100.0, 105.0, 110.0]), Some(Movement::Rising));
        assert_eq!(shape(&[110.0, 105.0, 100.0]), Some(Movement::Falling));
        assert_eq!(shape(&[100.0, 104.0, 108.0]), Some(Movement::Flat));
        assert_eq!(shape(&[100.0, 130.0, 112.0]), Some(Movement::RiseFall));
        assert_eq!(shape(&[120.0, 100.0, 112.0]), Some(Movement::FallRise));
        assert_eq!(shape(&[100.0, 200.0]), None);
    }
}

//! An utterance's measures, made relative to its speaker and its local tempo.

use super::series::Series;
use crate::unit::{finite, micros};
use crate::{Cue, InnerTiming, Movement, Norms, Unit};

/// The local tempo is that of this many units on each side.
const TEMPO_REACH: isize = 3;

/// A unit's double is at most this many units away.
const DOUBLE_REACH: usize = 12;

#[derive(Debug, Clone)]
pub(super) struct Profile {
    pub units: usize,
    /// Log duration, against the speaker's mean.
    pub length: Series,
    /// Log duration, against the neighbours' mean.
    pub lengthening: Series,
    /// The speech between this unit and the next, in mean unit durations: the consonants, where units are vowels.
    pub gap: Series,
    /// The pause after the unit, in seconds.
    pub pause: Series,
    /// The logarithm of the time from this unit's start to the next one's, pause included, in mean unit durations.
    pub stride: Series,
    /// Semitones above the utterance's mean.
    pub pitch: Series,
    /// The utterance's mean, in semitones above the speaker's.
    pub register: f32,
    /// The rise of F0 within the unit, in semitones.
    pub change: Series,
    /// From -2 for a fall to 2 for a rise; missing only where the unit is unvoiced.
    pub movement: Series,
    /// Decibels above the utterance's mean.
    pub intensity: Series,
    /// The same for the unit's highest level.
    pub peak: Series,
    /// How far that lies above the unit's own mean, in decibels.
    pub crest: Series,
    /// For each word, the timing of its phones and of its syllables; zeros where it has none.
    pub within: Vec<[[f32; InnerTiming::MEASURES]; 2]>,
}

impl Profile {
    /// Measures of a cue that is not among `cues` are all missing.
    pub fn new(units: &[Unit], speaker: &Norms, cues: &[Cue]) -> Self {
        let series = |cue, measure: &dyn Fn(usize, &Unit) -> Option<f64>| {
            let value = |(at, unit)| finite(measure(at, unit)).filter(|_| cues.contains(&cue));
            Series(
                units
                    .iter()
                    .enumerate()
                    .map(|unit| value(unit).map_or(f32::NAN, |v| v as f32))
                    .collect(),
            )
        };
        let own = Norms::of(units.iter());
        let usual = speaker.log_duration.or(own.log_duration);
        let length = series(Cue::Duration, &|_, unit| Some(unit.log_duration()? - usual?));
        let lengthening = (0..units.len()).map(|unit| length.salience(unit, 0, TEMPO_REACH));
        let gap = |at: usize, unit: &Unit| {
            let between = units.get(at + 1)?.start? - unit.end? - unit.pause_after.unwrap_or(0.0);
            Some(micros(between).max(0.0) / usual?.exp())
        };
        let pause = series(Cue::Pauses, &|_, unit| Some(micros(unit.pause_after?) / 1e6));
        let gap = series(Cue::Duration, &gap);
        let stride = |at| {
            let silence = pause.at(at, 0) * (1e6 / usual.unwrap_or(f64::NAN).exp()) as f32;
            (length.at(at, 0).exp() + gap.at(at, 0).max(0.0) + silence.max(0.0)).ln()
        };
        let stride = Series((0..units.len()).map(stride).collect());
        let movement = |movement| match movement {
            Movement::Falling => -2.0,
            Movement::RiseFall => -1.0,
            Movement::Flat => 0.0,
            Movement::FallRise => 1.0,
            Movement::Rising => 2.0,
        };
        let movement = series(Cue::Pitch, &|_, unit| {
            (!unit.unvoiced).then(|| unit.movement.map_or(0.0, movement))
        });
        let pitch = series(Cue::Pitch, &|_, unit| unit.pitch());
        let intensity = series(Cue::Intensity, &|_, unit| unit.decibels());
        let [mut for_pitch, for_intensity] =
            [&pitch, &intensity].map(|own| doubles(own, &length, &movement));
        // That a unit is unvoiced is prosody, and is not hidden.
        for_pitch
            .iter_mut()
            .zip(units)
            .filter(|(_, unit)| unit.unvoiced)
            .for_each(|(double, _)| *double = None);
        let (pitch, intensity) = (pitch.contour(&for_pitch), intensity.contour(&for_intensity));
        let crest = |_, unit: &Unit| Some((unit.peak_intensity? - unit.intensity?).max(0.0));
        let crest = series(Cue::Intensity, &crest).borrowed(&for_intensity);
        let peak =
            Series(intensity.0.iter().zip(&crest.0).map(|(mean, crest)| mean + crest).collect());
        let within = |unit: &Unit| {
            let kinds = [(Cue::PhoneTiming, unit.phones), (Cue::SyllableTiming, unit.syllables)];
            kinds.map(|(cue, timing)| {
                let timing = timing.filter(|_| cues.contains(&cue)).zip(usual);
                timing
                    .map_or([0.0; InnerTiming::MEASURES], |(timing, usual)| timing.measures(usual))
            })
        };
        Self {
            units: units.len(),
            within: units.iter().map(within).collect(),
            peak: peak.centred(),
            crest,
            lengthening: Series(lengthening.collect()),
            length,
            gap,
            pause,
            stride,
            register: pitch.mean() - speaker.pitch.or(own.pitch).unwrap_or(f64::NAN) as f32,
            pitch: pitch.centred(),
            change: series(Cue::Pitch, &|_, unit| unit.f0_change).borrowed(&for_pitch),
            movement,
            intensity: intensity.centred(),
        }
    }
}

/// For each unit that lacks `measure`, the unit nearby that has it and is most like it in length and movement.
///
/// Which values are missing can betray how a corpus was cut into words, and that is no prosody. A network
/// learns to spot a straight line across a gap, so gaps are filled with what was measured on such a double.
fn doubles(measure: &Series, length: &Series, movement: &Series) -> Vec<Option<usize>> {
    let double = |at: usize| {
        let unlike = |other: usize| {
            let apart = |series: &Series| (series.at(at, 0) - series.at(other, 0)).abs().max(0.0);
            // A neighbour's values would show as a repeat.
            apart(length) + 0.25 * apart(movement) + 0.2 * f32::from(at.abs_diff(other) == 1)
        };
        let near = at.saturating_sub(DOUBLE_REACH)..=at + DOUBLE_REACH;
        let measured = near.filter(|&other| !measure.at(other, 0).is_nan());
        measured.min_by(|&a, &b| unlike(a).total_cmp(&unlike(b)))
    };
    (0..measure.0.len()).map(|at| measure.0[at].is_nan().then(|| double(at))?).collect()
}

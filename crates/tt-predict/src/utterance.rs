//! What a predictor is given: the units of an utterance and, for learning, its structure.

use serde::{Deserialize, Serialize};

use crate::unit::finite;
use crate::{Cue, Structure, Unit};

/// The prosody of one utterance.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Utterance {
    /// Its units, in time order.
    pub units: Vec<Unit>,
    /// What is usual for its speaker.
    pub speaker: Norms,
}

/// A speaker's averages. Where one is missing, the utterance's own stands in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Norms {
    /// The mean of the natural logarithm of a unit's duration in microseconds.
    pub log_duration: Option<f64>,
    /// The mean F0, in semitones above 100 Hz.
    pub pitch: Option<f64>,
    /// The mean intensity, in dB.
    pub intensity: Option<f64>,
}

/// An utterance with its true structure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// The prosody.
    pub utterance: Utterance,
    /// The structure, with a count on every leaf.
    pub structure: Structure,
    /// The recording that it is from. Folds keep a recording whole, and intervals resample recordings.
    pub recording: usize,
}

impl Norms {
    /// The averages of these units.
    pub fn of<'a>(units: impl Iterator<Item = &'a Unit> + Clone) -> Self {
        let mean = |measure: fn(&Unit) -> Option<f64>| {
            tt_stats::mean(&units.clone().filter_map(measure).collect::<Vec<_>>())
        };
        Self {
            log_duration: mean(Unit::log_duration),
            pitch: mean(Unit::pitch),
            intensity: mean(Unit::decibels),
        }
    }
}

impl Utterance {
    /// The cues of which it has at least one measure.
    pub fn cues(&self) -> impl Iterator<Item = Cue> {
        let has = |cue, unit: &Unit| match cue {
            Cue::Duration => unit.micros().is_some(),
            Cue::Pauses => finite(unit.pause_after).is_some(),
            Cue::Pitch => unit.pitch().is_some() || unit.movement.is_some(),
            Cue::Intensity => unit.decibels().is_some(),
            Cue::PhoneTiming => unit.phones.is_some(),
            Cue::SyllableTiming => unit.syllables.is_some(),
        };
        Cue::ALL.into_iter().filter(move |&cue| self.units.iter().any(|unit| has(cue, unit)))
    }
}

impl From<Vec<Unit>> for Utterance {
    fn from(units: Vec<Unit>) -> Self {
        Self { units, speaker: Norms::default() }
    }
}

impl Example {
    /// Whether the units are as many as the structure says. Nuclei that were detected in the signal may not be.
    pub fn is_counted_right(&self) -> bool {
        self.structure.vowels() == Some(self.utterance.units.len())
    }
}

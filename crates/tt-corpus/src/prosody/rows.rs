//! Measures and labels as the rows of a table.

use tt_predict::{LabelSet, Movement, Unit, labels};

use super::{Prosody, middle};

crate::row! {
    /// One nucleus or word.
    pub struct UnitRow<'a> {
        /// The file that stands for the recording.
        pub file: &'a str,
        /// The speaker, where the file names one.
        pub speaker: Option<&'a str>,
        /// The utterance's name or number.
        pub utterance: &'a str,
        /// The unit's place in the utterance, from 1.
        pub position: usize,
        /// The vowel or syllable.
        pub nucleus: Option<&'a str>,
        /// The word.
        pub word: Option<&'a str>,
        /// The middle in seconds or, for a detected nucleus, its peak.
        pub time: Option<f64>,
        /// The start in seconds.
        pub start: Option<f64>,
        /// The end in seconds.
        pub end: Option<f64>,
        /// The duration in milliseconds.
        pub duration_ms: Option<f64>,
        /// The pause before the next unit, in milliseconds.
        pub pause_ms: Option<f64>,
        /// Intensity in dB.
        pub intensity: Option<f64>,
        /// The highest intensity in dB.
        pub peak_intensity: Option<f64>,
        /// F0 in Hz.
        pub f0: Option<f64>,
        /// F0 at the end less F0 at the start, in semitones.
        pub f0_change: Option<f64>,
        /// The shape of F0.
        pub movement: Option<&'static str>,
        /// Those of the 40 labels that hold, with spaces between them.
        pub labels: String,
        /// Why a measure is missing.
        pub note: Option<String>,
    }
}

pub(super) const MOVEMENTS: [(Movement, &str); 5] = [
    (Movement::Rising, "rising"),
    (Movement::Falling, "falling"),
    (Movement::Flat, "flat"),
    (Movement::RiseFall, "rise-fall"),
    (Movement::FallRise, "fall-rise"),
];

impl Prosody {
    /// A row for each nucleus, labelled relative to this utterance.
    pub fn nucleus_rows(&self) -> Vec<UnitRow<'_>> {
        let word = |at: Option<usize>| Some(self.words.get(at?)?.text.as_str());
        self.rows(
            self.nuclei
                .iter()
                .map(|n| (n.unit, (n.label.as_deref(), word(n.word), n.time)))
                .unzip(),
        )
    }

    /// A row for each word, labelled relative to this utterance.
    pub fn word_rows(&self) -> Vec<UnitRow<'_>> {
        self.rows(
            self.words
                .iter()
                .map(|word| (word.unit, (None, Some(word.text.as_str()), middle(&word.unit))))
                .unzip(),
        )
    }

    fn rows<'a>(&'a self, (units, places): (Vec<Unit>, Vec<Place<'a>>)) -> Vec<UnitRow<'a>> {
        let ms = |seconds: Option<f64>| seconds.map(|seconds| (seconds * 1e6).round() / 1e3);
        let described = units.iter().zip(labels(&units)).zip(places);
        let row =
            |(position, ((unit, labels), (nucleus, word, time))): (_, ((&Unit, LabelSet), _))| {
                UnitRow {
                    file: &self.file,
                    speaker: self.speaker.as_deref(),
                    utterance: &self.utterance.id,
                    position,
                    nucleus,
                    word,
                    time,
                    start: unit.start,
                    end: unit.end,
                    duration_ms: ms(unit.duration),
                    pause_ms: ms(unit.pause_after),
                    intensity: unit.intensity,
                    peak_intensity: unit.peak_intensity,
                    f0: unit.f0,
                    f0_change: unit.f0_change,
                    movement: MOVEMENTS.iter().find(|m| Some(m.0) == unit.movement).map(|m| m.1),
                    labels: labels.to_string(),
                    note: note(unit),
                }
            };
        (1..).zip(described).map(row).collect()
    }
}

/// The nucleus, the word and the time of a row.
type Place<'a> = (Option<&'a str>, Option<&'a str>, Option<f64>);

fn note(unit: &Unit) -> Option<String> {
    if *unit == Unit::default() {
        return Some("flawed or estimated times".into());
    }
    let sound = match (unit.f0, unit.intensity) {
        (None, _) if unit.unvoiced => Some("unvoiced"),
        (None, None) => Some("no audio"),
        (None, _) => Some("no F0 given"),
        (_, None) => Some("no intensity given"),
        _ => unit.f0_change.is_none().then_some("no F0 contour"),
    };
    let reasons = [sound, unit.pause_after.is_none().then_some("no known speech follows")];
    reasons.into_iter().flatten().map(String::from).reduce(|all, next| all + "; " + next.as_str())
}

//! The names of the 40 prosodic labels, and sets of them.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

const NAMES: [&str; Label::COUNT] = [
    "duration-max",
    "duration-min",
    "duration-high",
    "duration-very-high",
    "duration-low",
    "duration-peak",
    "duration-dip",
    "duration-wide-peak",
    "duration-step-up",
    "intensity-max",
    "intensity-min",
    "intensity-high",
    "intensity-very-high",
    "intensity-low",
    "intensity-peak",
    "intensity-dip",
    "intensity-wide-peak",
    "intensity-step-up",
    "f0-max",
    "f0-min",
    "f0-high",
    "f0-very-high",
    "f0-low",
    "f0-peak",
    "f0-dip",
    "f0-wide-peak",
    "f0-step-up",
    "f0-quarter-1",
    "f0-quarter-2",
    "f0-quarter-3",
    "f0-quarter-4",
    "f0-rising",
    "f0-falling",
    "f0-flat",
    "f0-rise-fall",
    "f0-fall-rise",
    "f0-step-down",
    "f0-above-declination",
    "f0-below-declination",
    "f0-unvoiced",
];

/// A kind of prosodic evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cue {
    /// How long units are.
    Duration,
    /// The silences between them. No label uses these; the span model does.
    Pauses,
    /// F0 and its movement.
    Pitch,
    /// Intensity.
    Intensity,
    /// The number and durations of the phones in a word. No label uses these.
    PhoneTiming,
    /// The same for its syllables.
    SyllableTiming,
}

impl Cue {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::Duration,
        Self::Pauses,
        Self::Pitch,
        Self::Intensity,
        Self::PhoneTiming,
        Self::SyllableTiming,
    ];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["duration", "pauses", "pitch", "intensity", "phone-timing", "syllable-timing"]
            [self as usize]
    }
}

/// One of the 40 yes/no labels: nine of duration, nine of intensity and 22 of F0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(u8);

impl Label {
    /// How many there are.
    pub const COUNT: usize = 40;

    /// All of them, in the order of their indices.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The label of this name, such as `duration-high`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|label| label.name() == name)
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// Its place, from 0 to 39.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The measure that it is about.
    pub fn cue(self) -> Cue {
        match self.0 {
            0..9 => Cue::Duration,
            9..18 => Cue::Intensity,
            _ => Cue::Pitch,
        }
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A set of labels, such as those of one unit. It prints as names with spaces between them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LabelSet(u64);

impl LabelSet {
    /// Whether it holds `label`.
    pub fn contains(self, label: Label) -> bool {
        self.0 >> label.0 & 1 == 1
    }

    /// Whether it holds nothing.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its labels, in order.
    pub fn iter(self) -> impl Iterator<Item = Label> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Label(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }

    /// The labels that a name stands for: one label, all of `duration`, `intensity` or `pitch`, or all of one kind,
    /// such as `max` or `peak`. Names can be joined with `+`. `None` if one is unknown.
    pub fn named(names: &str) -> Option<Self> {
        names.split('+').map(str::trim).try_fold(Self::default(), |all, name| {
            let matches = |label: &Label| {
                let (measure, kind) = label.name().split_once('-').unwrap_or_default();
                [label.name(), measure, kind, label.cue().name()]
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(name))
            };
            let set: Self = Label::all().filter(matches).collect();
            (!set.is_empty()).then_some(Self(all.0 | set.0))
        })
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(bits & ((1 << Label::COUNT) - 1))
    }

    /// Adds the labels from index `first` on whose flags are set.
    pub(crate) fn set(&mut self, first: usize, flags: &[bool]) {
        for (index, &flag) in (first..).zip(flags) {
            self.0 |= u64::from(flag) << index;
        }
    }
}

impl FromIterator<Label> for LabelSet {
    fn from_iter<I: IntoIterator<Item = Label>>(labels: I) -> Self {
        Self(labels.into_iter().fold(0, |bits, label| bits | 1 << label.0))
    }
}

impl fmt::Display for LabelSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Label::name).collect::<Vec<_>>().join(" "))
    }
}

impl Serialize for LabelSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

//! The numbers that a network reads. All are of the order of one, and a missing measure is zero.

use std::ops::Range;

use ndarray::{Array2, Axis};

use super::layer::rows;
use crate::InnerTiming;
use crate::span::profile::Profile;
use crate::span::series::Series;

/// Weight decay would all but mute smaller inputs.
const SCALE: f32 = 1.5;
const OWN_COLUMNS: usize = 29;
/// The columns that time the phones and syllables within a word.
pub(super) const WITHIN_COLUMNS: Range<usize> =
    OWN_COLUMNS..OWN_COLUMNS + 2 * InnerTiming::MEASURES;
/// The last two mark the rows before and after an utterance.
pub(super) const UNIT_COLUMNS: usize = WITHIN_COLUMNS.end + 2;

/// A span is in the first class that it is no longer than, or else in one more.
const LENGTH_CLASSES: [usize; 9] = [1, 2, 3, 4, 5, 7, 10, 15, 25];
const INNER_MEASURES: usize = 6;
pub(super) const INNER_COLUMNS: usize = INNER_MEASURES + LENGTH_CLASSES.len() + 1;

/// One utterance, or several in a row.
#[derive(Debug, Clone)]
pub(in crate::span) struct Inputs {
    /// A row for each unit, and one before and one after each utterance. Boundary `b` lies between rows `b` and `b + 1`.
    pub(super) units: Array2<f32>,
    /// A row for each span, in the order of the grid.
    pub(super) inner: Array2<f32>,
    /// The boundaries at which each span starts and ends.
    pub(super) edges: Vec<[usize; 2]>,
    /// The rows of `units` of each utterance.
    pub(super) utterances: Vec<Range<usize>>,
}

impl Inputs {
    pub fn of(profile: &Profile) -> Self {
        let count = profile.units;
        let mut units = vec![[0.0; UNIT_COLUMNS]; count + 2];
        (0..count).for_each(|at| units[at + 1] = unit(profile, at).map(tamed));
        units[0][UNIT_COLUMNS - 2] = 1.0;
        units[count + 1][UNIT_COLUMNS - 1] = 1.0;
        let spans = (0..count).flat_map(|start| (start + 1..=count).map(move |end| [start, end]));
        Self {
            units: units.into(),
            inner: inner(profile).into(),
            edges: spans.collect(),
            utterances: Vec::from_iter(Some(0..count + 2)),
        }
    }

    pub(super) fn joined<'a>(parts: impl Iterator<Item = &'a Self>) -> Self {
        let (mut units, mut inner) =
            (Vec::<[f32; UNIT_COLUMNS]>::new(), Vec::<[f32; INNER_COLUMNS]>::new());
        let (mut edges, mut utterances) = (Vec::new(), Vec::new());
        for part in parts {
            let before = units.len();
            units.extend_from_slice(rows(&part.units));
            inner.extend_from_slice(rows(&part.inner));
            edges.extend(part.edges.iter().map(|edges| edges.map(|edge| before + edge)));
            utterances.push(before..units.len());
        }
        Self { units: units.into(), inner: inner.into(), edges, utterances }
    }

    /// For each row of `units`, read forwards or backwards, whether it is the first of an utterance.
    pub(super) fn starts(&self, backwards: bool) -> Vec<bool> {
        let mut starts = vec![false; self.units.nrows()];
        for rows in &self.utterances {
            starts[if backwards { self.units.nrows() - rows.end } else { rows.start }] = true;
        }
        starts
    }

    /// For each column of `units`, whether any value is not zero.
    pub(super) fn used(&self) -> impl Iterator<Item = bool> {
        self.units.axis_iter(Axis(1)).map(|column| column.iter().any(|&value| value != 0.0))
    }
}

/// No measure, however absurd, may overflow the scores.
fn tamed(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-10.0, 10.0) }
}

/// A pause on a scale on which short ones differ too.
fn silence(seconds: f32) -> f32 {
    (10.0 * seconds).ln_1p()
}

fn unit(profile: &Profile, at: usize) -> [f32; UNIT_COLUMNS] {
    let Profile {
        units, length, gap, pause, stride, pitch, change, movement, intensity, peak, ..
    } = profile;
    let here = |series: &Series| series.at(at, 0);
    let step = |series: &Series, to| series.at(at, to) - series.at(at, to - 1);
    // F0 from the end of one unit to the start of the next.
    let reset = |to| step(pitch, to) - change.at(at, to).midpoint(change.at(at, to - 1));
    // Octave errors and clicks would otherwise outweigh everything else.
    let (semitones, decibels) = (|x: f32| (x / 2.0).asinh(), |x: f32| (x / 3.0).asinh());
    let holds = |condition: bool| 1.5 * f32::from(condition);
    #[rustfmt::skip]
    let own: [f32; OWN_COLUMNS] = [
        1.0 / (at + 1) as f32, 1.0 / (units - at) as f32, (*units as f32 / 10.0).ln(),
        1.5 * here(length), step(length, 0), step(length, 1), here(gap).ln_1p(), here(stride),
        holds(here(pause) > 0.0), silence(here(pause)),
        semitones(here(pitch)), semitones(here(pitch) + profile.register),
        semitones(step(pitch, 0)), semitones(step(pitch, 1)),
        semitones(here(change)), semitones(reset(0)), semitones(reset(1)),
        holds(here(movement).is_nan() && !here(pitch).is_nan()),
        holds(here(movement) == -2.0), holds(here(movement) == -1.0), holds(here(movement) == 1.0), holds(here(movement) == 2.0),
        decibels(here(intensity)), decibels(step(intensity, 0)), decibels(step(intensity, 1)),
        decibels(here(peak)), decibels(step(peak, 0)), decibels(step(peak, 1)),
        1.5 * here(&profile.crest).ln_1p() - 2.0,
    ];
    let mut row = [0.0; UNIT_COLUMNS];
    let within = profile.within[at].into_iter().flatten();
    row.iter_mut()
        .zip(own.into_iter().chain(within))
        .for_each(|(cell, value)| *cell = SCALE * value);
    row
}

/// For each span, its length and the extremes inside it, which its edges cannot tell.
fn inner(profile: &Profile) -> Vec<[f32; INNER_COLUMNS]> {
    let unit = |at| {
        let Profile { length, pause, stride, .. } = profile;
        [length.at(at, 0), silence(pause.at(at, 0)), stride.at(at, 0)].map(tamed)
    };
    let units: Vec<[f32; 3]> = (0..profile.units).map(unit).collect();
    let sizes: Vec<f32> = (1..=units.len()).map(|size| (size as f32).ln()).collect();
    let mut rows = Vec::new();
    for start in 0..units.len() {
        // The greatest short of the last unit, and the least after the first.
        let (mut greatest, mut least, mut sum) = ([f32::NAN; 3], f32::NAN, 0.0);
        for (size, unit) in (1..).zip(&units[start..]) {
            sum += unit[0];
            least = if size > 1 { least.min(unit[0]) } else { least };
            let mut row = [0.0; INNER_COLUMNS];
            let [length, pause, stride] = greatest;
            let measures = [length, pause, stride, least, sum / size as f32, sizes[size - 1]];
            row[..INNER_MEASURES].copy_from_slice(&measures.map(tamed));
            row[INNER_MEASURES + LENGTH_CLASSES.partition_point(|&class| class < size)] = 1.0;
            rows.push(row);
            greatest = std::array::from_fn(|k| greatest[k].max(unit[k]));
        }
    }
    rows
}

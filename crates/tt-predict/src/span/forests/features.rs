//! The rows that the forests see. Boundary `b` lies before unit `b`.

use tt_stats::learner::Features;
use tt_tree::Span;

use crate::span::profile::Profile;
use crate::span::series::Series;

pub(super) const POSITION_COLUMNS: usize = 5;
pub(super) const BOUNDARY_COLUMNS: usize = 56;
pub(super) const SPAN_COLUMNS: usize = 37;

/// Where a span lies, and nothing about how it was spoken.
pub(super) fn position(units: usize, Span { start, end }: Span) -> [f32; POSITION_COLUMNS] {
    let [units, start, end] = [units, start, end].map(|count| count as f32);
    [end - start, start, units - end, units, (end - start) / units]
}

/// Adds a row for each boundary, the two ends included.
pub(super) fn boundaries(profile: &Profile, table: &mut Features) {
    let Profile {
        units,
        length,
        lengthening,
        gap,
        pause,
        pitch,
        change,
        movement,
        intensity,
        stride,
        ..
    } = profile;
    let tempo = length.mean();
    let paused: Vec<usize> = (1..*units).filter(|&b| pause.at(b, -1) > 0.0).collect();
    for b in 0..=*units {
        let step = |series: &Series, to| series.at(b, to) - series.at(b, to - 1);
        let last = paused[..paused.partition_point(|&p| p < b)].last();
        let next = paused.get(paused.partition_point(|&p| p <= b));
        let away = |pause: Option<&usize>| pause.map_or(f32::NAN, |p| p.abs_diff(b) as f32);
        #[rustfmt::skip]
        let row: [f32; BOUNDARY_COLUMNS] = [
            b as f32, (units - b) as f32, tempo,
            length.at(b, -3), length.at(b, -2), length.at(b, -1), length.at(b, 0), length.at(b, 1), length.at(b, 2),
            lengthening.at(b, -2), lengthening.at(b, -1), lengthening.at(b, 0),
            step(length, -1), step(length, 0), step(length, 1),
            gap.at(b, -2), gap.at(b, -1), gap.at(b, 0),
            pause.at(b, -3), pause.at(b, -2), pause.at(b, -1), pause.at(b, 0), pause.at(b, 1), away(last), away(next),
            pitch.at(b, -2), pitch.at(b, -1), pitch.at(b, 0), pitch.at(b, 1),
            step(pitch, -1), step(pitch, 0), step(pitch, 1), pitch.salience(b, -1, 2), profile.register,
            change.at(b, -1), change.at(b, 0),
            movement.at(b, -2), movement.at(b, -1), movement.at(b, 0), movement.at(b, 1),
            intensity.at(b, -2), intensity.at(b, -1), intensity.at(b, 0), intensity.at(b, 1),
            step(intensity, -1), step(intensity, 0), step(intensity, 1), intensity.salience(b, -1, 2),
            length.at(b, -1) + length.at(b, -2), length.at(b, 0) + length.at(b, 1),
            stride.at(b, -1), stride.at(b, 0), step(stride, -1), step(stride, 0), step(stride, 1), stride.salience(b, -1, 2),
        ];
        table.push(row);
    }
}

/// What the boundary forests make of each boundary.
#[derive(Debug, Clone, Default)]
pub(super) struct Strengths {
    pub opens: Vec<f32>,
    pub closes: Vec<f32>,
    pub parts: Vec<f32>,
}

/// The extremes among the units and boundaries inside a span, short of its last unit.
#[derive(Debug, Clone, Copy)]
struct Inner {
    end: usize,
    longest: f32,
    shortest: f32,
    pause: f32,
    pitch: f32,
    opens: f32,
    closes: f32,
    parts: f32,
    length_sum: f32,
    stride: f32,
    closings: f32,
}

impl Inner {
    fn empty(start: usize) -> Self {
        let none = f32::NAN;
        Self {
            end: start + 1,
            longest: none,
            shortest: none,
            pause: none,
            pitch: none,
            opens: none,
            closes: none,
            parts: none,
            length_sum: 0.0,
            stride: none,
            closings: 0.0,
        }
    }

    /// Takes in the next boundary and the unit before it. `max` and `min` pass over NaN.
    fn widen(&mut self, profile: &Profile, strengths: &Strengths) {
        let b = self.end;
        self.longest = self.longest.max(profile.length.at(b, -1));
        self.shortest = self.shortest.min(profile.length.at(b, 0));
        self.pause = self.pause.max(profile.pause.at(b, -1));
        self.pitch = self.pitch.max(profile.pitch.at(b, -1));
        self.opens = self.opens.max(strengths.opens[b]);
        self.closes = self.closes.max(strengths.closes[b]);
        self.parts = self.parts.max(strengths.parts[b]);
        self.length_sum += profile.length.at(b, -1);
        self.stride = self.stride.max(profile.stride.at(b, -1));
        self.closings += strengths.closes[b].exp();
        self.end += 1;
    }
}

/// Adds a row for each span. Spans come by start and then by end, so each costs the same however long it is.
pub(super) fn spans(
    profile: &Profile,
    strengths: &Strengths,
    spans: impl Iterator<Item = Span>,
    table: &mut Features,
) {
    let Profile { units, length, pause, pitch, intensity, stride, .. } = profile;
    let Strengths { opens, closes, parts } = strengths;
    let (mut from, mut inner) = (0, Inner::empty(0));
    for Span { start, end } in spans {
        if start != from {
            (from, inner) = (start, Inner::empty(start));
        }
        while inner.end < end {
            inner.widen(profile, strengths);
        }
        let (first, last) = (length.at(start, 0), length.at(end, -1));
        #[rustfmt::skip]
        let row: [f32; SPAN_COLUMNS] = [
            (end - start) as f32, start as f32, (units - end) as f32,
            length.at(start, -1), first, length.at(start, 1), length.at(end, -2), last, length.at(end, 0),
            last - first, last - inner.longest, first - inner.shortest, (inner.length_sum + last) / (end - start) as f32,
            pause.at(start, -1), pause.at(end, -1), inner.pause,
            pitch.at(end, -1) - pitch.at(start, 0), pitch.at(end, -1) - inner.pitch,
            intensity.at(end, -1) - intensity.at(start, 0),
            opens[start], closes[start], opens[end], closes[end],
            opens[start] - inner.opens, closes[end] - inner.closes, inner.closes,
            parts[start], parts[end], inner.parts,
            stride.at(start, -1), stride.at(end, -1), inner.stride, stride.at(end, -1) - inner.stride, stride.at(start, -1) - inner.stride,
            closes[start] - inner.closes, inner.closings, stride.at(start, -1) - stride.at(start, 0),
        ];
        table.push(row);
    }
}

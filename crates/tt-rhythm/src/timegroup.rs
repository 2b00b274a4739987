//! Time-group analysis: how tempo runs through one stretch between pauses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::durations::micros;
use crate::{Divisor, Durations, Undefined};

/// A least-squares line through durations.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// Above zero where units get longer, that is, where speech slows down.
    pub slope: f64,
    /// The fitted duration of the first unit, in ms.
    pub intercept: f64,
}

/// Two neighbouring durations as z-scores: one point of a Wagner quadrant plot.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct WagnerPair {
    /// The earlier unit.
    pub first: f64,
    /// The later unit.
    pub second: f64,
}

/// Where a pair lies; a unit is long if it is above the mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Quadrant {
    /// Both are short.
    ShortShort,
    /// Only the later is long.
    ShortLong,
    /// Only the earlier is long.
    LongShort,
    /// Both are long.
    LongLong,
}

impl Quadrant {
    /// Its name in options and tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::ShortShort => "short-short",
            Self::ShortLong => "short-long",
            Self::LongShort => "long-short",
            Self::LongLong => "long-long",
        }
    }
}

impl WagnerPair {
    /// The pair's quadrant.
    pub fn quadrant(self) -> Quadrant {
        match (self.first > 0.0, self.second > 0.0) {
            (false, false) => Quadrant::ShortShort,
            (false, true) => Quadrant::ShortLong,
            (true, false) => Quadrant::LongShort,
            (true, true) => Quadrant::LongLong,
        }
    }
}

/// One run of an utterance. Count, rate, mean, SD and the PVIs are those of its `durations`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TimeGroup {
    /// Its units.
    pub durations: Durations,
    /// Its neighbours, z-scored over the whole utterance; none where all durations there are equal.
    pub wagner: Vec<WagnerPair>,
}

impl TimeGroup {
    /// Duration against position (0, 1, 2 and so on): the slope is in ms per unit.
    pub fn by_position(&self) -> Result<Line, Undefined> {
        let positions: Vec<f64> = (0..self.durations.len()).map(|k| k as f64).collect();
        self.line(&positions)
    }

    /// Duration against each unit's onset in seconds from the start of the group: the slope is in ms per second.
    pub fn by_time(&self) -> Result<Line, Undefined> {
        let onset =
            |elapsed: &mut f64, ms: &f64| Some(std::mem::replace(elapsed, *elapsed + ms) / 1e3);
        self.line(&self.durations.values().iter().scan(0.0, onset).collect::<Vec<_>>())
    }

    fn line(&self, xs: &[f64]) -> Result<Line, Undefined> {
        let (ys, mean_y) = (self.durations.several()?, self.durations.mean()?);
        let mean_x = xs.iter().sum::<f64>() / xs.len() as f64;
        let products: f64 = xs.iter().zip(ys).map(|(x, y)| (x - mean_x) * (y - ys[0])).sum();
        let slope = products / xs.iter().map(|x| (x - mean_x).powi(2)).sum::<f64>();
        Ok(Line { slope, intercept: mean_y - slope * mean_x })
    }
}

impl Durations {
    /// One time group for each run.
    pub fn time_groups(&self, divisor: Divisor) -> Vec<TimeGroup> {
        let varies = self.values().windows(2).any(|pair| micros(pair[0]) != micros(pair[1]));
        let scale = self.mean().ok().zip(self.sd(divisor).ok()).filter(|_| varies);
        let group = |run: &[f64]| {
            let mut durations = Durations::with_capacity(run.len());
            run.iter().for_each(|&ms| durations.push_share(ms));
            let wagner = scale.map_or_else(Vec::new, |(mean, sd)| {
                let z = |ms: f64| if micros(ms - mean) == 0 { 0.0 } else { (ms - mean) / sd };
                run.windows(2).map(|p| WagnerPair { first: z(p[0]), second: z(p[1]) }).collect()
            });
            TimeGroup { durations, wagner }
        };
        self.runs().map(group).collect()
    }
}

/// One token for each pair of neighbours: `/` if the next is longer by more than `threshold` ms, `\` if it is
/// that much shorter, else `=`.
///
/// ```
/// assert_eq!(tt_rhythm::difference_tokens(&[100.0, 200.0, 180.0, 90.0], 50.0), r"/=\");
/// ```
pub fn difference_tokens(ms: &[f64], threshold: f64) -> String {
    let token = |pair: &[f64]| match micros(pair[1]) - micros(pair[0]) {
        step if step.abs() <= micros(threshold.max(0.0)) => '=',
        1.. => '/',
        _ => '\\',
    };
    ms.windows(2).map(token).collect()
}

/// How often each sequence of `n` tokens occurs within the given strings, the commonest first.
pub fn ngrams<'a>(strings: impl IntoIterator<Item = &'a str>, n: usize) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    for tokens in strings.into_iter().filter(|_| n > 0) {
        let edges = || tokens.char_indices().map(|(at, _)| at).chain([tokens.len()]);
        for (start, end) in edges().zip(edges().skip(n)) {
            *counts.entry(&tokens[start..end]).or_insert(0) += 1;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

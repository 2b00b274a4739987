//! Pitch and intensity from the syllable rows of the Rhapsodie treebank.
//!
//! Its heights, ranges and contour codes are left alone: they are relative to the word, so they
//! would give its boundaries away.

use tt_annot::SyllableRow;
use tt_predict::{Movement, Unit, semitones};

use super::acoustics::mean_level;

/// Adds a row's measures to its syllable.
pub(super) fn measure(unit: &mut Unit, row: &SyllableRow) {
    let number = |key| row.misc.get(key)?.parse::<f64>().ok().filter(|value| value.is_finite());
    unit.f0 = number("MeanF0").filter(|hz| *hz > 0.0);
    // A row without the key was not analysed, which is not the same as unvoiced.
    unit.unvoiced = number("MeanF0") == Some(0.0);
    // Both 0 and -300 stand for a missing level.
    unit.intensity = number("AvgAmplitude").filter(|level| *level > 0.0);
    unit.peak_intensity = unit.intensity.and(number("MaxAmplitude")).filter(|level| *level > 0.0);
    // It is the fall over the syllable: its sign is opposite to `SlopeGlo` and to the F0 round it.
    unit.f0_change = unit.f0.and(number("Semiton")).map(|fall| 0.0 - fall);
    unit.movement = match row.misc.get("SlopeGlo") {
        Some("Rise") => Some(Movement::Rising),
        Some("Fall") => Some(Movement::Falling),
        Some("Flat") => Some(Movement::Flat),
        _ => None,
    };
}

/// Adds to a word the measures of its syllables, weighted by their durations.
pub(super) fn sum_up(word: &mut Unit, syllables: &[Unit]) {
    let weighted = |value: fn(&Unit) -> Option<f64>| {
        syllables.iter().filter_map(move |syllable| value(syllable).zip(syllable.duration))
    };
    word.intensity = mean_level(weighted(|syllable| syllable.intensity));
    word.peak_intensity =
        syllables.iter().filter_map(|syllable| syllable.peak_intensity).reduce(f64::max);
    let voiced: Vec<(f64, f64)> = weighted(|syllable| syllable.f0).collect();
    let time: f64 = voiced.iter().map(|(_, duration)| duration).sum();
    word.unvoiced = !syllables.is_empty() && syllables.iter().all(|syllable| syllable.unvoiced);
    word.f0 = match voiced[..] {
        [] => None,
        [(hz, _)] => Some(hz),
        _ => Some(
            (voiced.iter().map(|(hz, duration)| semitones(*hz) * duration).sum::<f64>()
                / time
                / 12.0)
                .exp2()
                * 100.0,
        ),
    };
    match syllables {
        [only] => (word.movement, word.f0_change) = (only.movement, only.f0_change),
        _ if voiced.len() > 1 => {
            // Each syllable counts as two frames, so that two syllables make a contour.
            let contour: Vec<f64> = voiced.iter().flat_map(|&(hz, _)| [hz, hz]).collect();
            *word = word.with_contour(&contour);
        }
        _ => {}
    }
}

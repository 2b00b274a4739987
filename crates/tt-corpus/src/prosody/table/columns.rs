//! The columns of a table of measures, and what a row of it says.

use tt_annot::sheet::{Header, Row, Rows, Sheet, is_missing};
use tt_annot::{Micros, ReadError};
use tt_predict::Unit;

use crate::Log;
use crate::prosody::rows::MOVEMENTS;
use crate::prosody::{Nucleus, Prosody, Word};

const DURATION: [&str; 2] = ["duration", "dur"];
const F0: [&str; 3] = ["f0", "pitch", "f0_hz"];
const INTENSITY: [&str; 2] = ["intensity", "intensity_db"];

/// Hardly a unit lasts this many seconds, nor as few milliseconds.
const LONGEST_SECONDS: f64 = 5.0;

/// A column of times, and the number of its units in a second, if its name says so.
type Times = (usize, Option<f64>);

pub(super) struct Columns {
    /// The file, the speaker and the utterance.
    pub keys: [Option<usize>; 3],
    structure: Option<usize>,
    nucleus: Option<usize>,
    word: Option<usize>,
    label: Option<usize>,
    start: Option<Times>,
    end: Option<Times>,
    duration: Option<Times>,
    pause: Option<Times>,
    /// The units in a second of a duration or pause whose column does not say.
    scale: f64,
    f0: Option<usize>,
    f0_change: Option<usize>,
    movement: Option<usize>,
    intensity: Option<usize>,
    peak_intensity: Option<usize>,
    note: Option<usize>,
}

pub(super) fn text(row: &Row, column: Option<usize>) -> Option<String> {
    column
        .map(|column| row.get(column))
        .filter(|cell| !matches!(*cell, "" | "NA"))
        .map(String::from)
}

fn times(header: &Header, names: &[&str]) -> Option<Times> {
    let with =
        |suffix: &str| names.iter().find_map(|name| header.find(&[&format!("{name}{suffix}")]));
    let bare = |column| match header.unit(column).map(str::to_lowercase).as_deref() {
        Some("ms" | "msec" | "milliseconds") => (column, Some(1e3)),
        Some("s" | "sec" | "seconds") => (column, Some(1.0)),
        _ => (column, None),
    };
    (with("_ms").map(|column| (column, Some(1e3))))
        .or(with("_s").map(|column| (column, Some(1.0))))
        .or(with("").map(bare))
}

/// Whether this heads a table of measures. One of tiers or phones is an annotation, and so is one
/// of labels with nothing but times: its rows may be consonants and pauses.
pub(super) fn has_measures(header: &Header) -> bool {
    let has = |names: &[&str]| header.find(names).is_some();
    !has(&["tier", "phone", "phoneme"])
        && (has(&F0) || has(&INTENSITY) || times(header, &DURATION).is_some() && !has(&["label"]))
}

impl Columns {
    pub fn of(
        sheet: &Sheet,
        header: &Header,
        rows: &Rows,
        log: &mut Log,
    ) -> Result<Self, ReadError> {
        let duration = times(header, &DURATION);
        let scale = match duration {
            Some((column, None)) => {
                let sample = rows.sample(200);
                let values: Vec<f64> =
                    sample.iter().filter_map(|row| row.number(column).ok()?).collect();
                let in_ms = tt_stats::median(&values) >= Some(LONGEST_SECONDS);
                log.state(if in_ms {
                    "table: durations taken as ms"
                } else {
                    "table: durations taken as seconds"
                });
                if in_ms { 1e3 } else { 1.0 }
            }
            _ => duration.and_then(|(_, scale)| scale).unwrap_or(1.0),
        };
        let f0 = header.find(&F0);
        if let Some(unit) =
            f0.and_then(|f0| header.unit(f0)).filter(|unit| !unit.eq_ignore_ascii_case("hz"))
        {
            return Err(sheet.error(header.line(), format!("F0 is in {unit}; give it in Hz")));
        }
        Ok(Self {
            keys: [&["file", "recording"][..], &["speaker"], &["utterance", "sentence"]]
                .map(|names| header.find(names)),
            structure: header.find(&["structure"]),
            nucleus: header.find(&["nucleus", "vowel", "syllable"]),
            word: header.find(&["word"]),
            label: header.find(&["label"]),
            start: times(header, &["start"]),
            end: times(header, &["end"]),
            duration,
            pause: times(header, &["pause", "pause_after"]),
            scale,
            f0,
            f0_change: header.find(&["f0_change"]),
            movement: header.find(&["movement"]),
            intensity: header.find(&INTENSITY),
            peak_intensity: header.find(&["peak_intensity"]),
            note: header.find(&["note"]),
        })
    }

    /// Whether a row is a total or a mean, or a lone remark in a column of names, rather than a unit.
    pub fn is_remark(&self, row: &Row) -> bool {
        let first = row.cells().position(|cell| !cell.is_empty());
        row.is_summary() && ![self.nucleus, self.word, self.label].contains(&first)
            || row.extent() == 1 && self.keys.contains(&first)
    }

    /// Adds a row to its utterance, as a nucleus or else as a word.
    pub fn add(&self, row: &Row, nuclei: bool, prosody: &mut Prosody) -> Result<(), ReadError> {
        if let Some(structure) = text(row, self.structure)
            && *prosody.structure.get_or_insert_with(|| structure.clone()) != structure
        {
            return Err(row.error(
                "this structure differs from the one above; is the sentence column missing?",
            ));
        }
        let (unit, word) = (self.unit(row)?, text(row, self.word));
        let Prosody { words, utterance, .. } = prosody;
        if prosody.nuclei.is_empty() && words.is_empty() {
            utterance.start = unit.start.unwrap_or(0.0);
        }
        utterance.end = unit.end.unwrap_or(utterance.end);
        if !nuclei {
            if text(row, self.nucleus).is_some() {
                return Err(row.error("the rows are nuclei, so they give no measures of words"));
            }
            let text = word.or_else(|| text(row, self.label)).unwrap_or_default();
            words.push(Word { text, item: words.len(), unit, vowels: None });
            return Ok(());
        }
        let word = word.map(|text| {
            if words.last().is_none_or(|last| last.text != text) {
                words.push(Word { text, item: words.len(), ..Word::default() });
            }
            let at = words.len() - 1;
            *words[at].vowels.get_or_insert(0) += 1;
            at
        });
        prosody
            .nuclei
            .push(Nucleus { word, ..Nucleus::new(text(row, self.nucleus.or(self.label)), unit) });
        Ok(())
    }

    fn unit(&self, row: &Row) -> Result<Unit, ReadError> {
        // Praat scripts write `--undefined--`.
        let number =
            |column: Option<usize>| match column.filter(|at| row.get(*at) != "--undefined--") {
                Some(column) => row.number(column),
                None => Ok(None),
            };
        let seconds = |times: Option<Times>, scale: f64| {
            let scale = times.and_then(|times| times.1).unwrap_or(scale);
            Ok::<_, ReadError>(number(times.map(|times| times.0))?.map(|value| value / scale))
        };
        let (start, end) = (seconds(self.start, 1.0)?, seconds(self.end, 1.0)?);
        let spanned = start.zip(end).map(|(start, end)| Micros::between(start, end).seconds());
        let duration = seconds(self.duration, self.scale)?.or(spanned);
        let (pause_after, f0) = (seconds(self.pause, self.scale)?, number(self.f0)?);
        if duration.into_iter().chain(spanned).any(|length| length <= 0.0) {
            return Err(row.error("the duration is not above zero"));
        }
        if spanned > Some(LONGEST_SECONDS)
            && seconds(self.duration, self.scale)? < Some(LONGEST_SECONDS)
        {
            return Err(row.error("start and end are over 5 s apart; if they are in ms, name them start_ms and end_ms"));
        }
        if pause_after.into_iter().chain(f0).any(|value| value < 0.0) {
            return Err(row.error("a pause or an F0 is below zero; F0 is taken in Hz"));
        }
        let movement = self.movement.map(|column| row.get(column)).filter(|cell| !is_missing(cell));
        let known = |cell: &str| {
            let found = MOVEMENTS.iter().find(|(_, name)| name.eq_ignore_ascii_case(cell));
            found.map(|found| found.0).ok_or_else(|| {
                row.error("the movement is none of rising, falling, flat, rise-fall and fall-rise")
            })
        };
        Ok(Unit {
            start,
            end,
            duration,
            pause_after,
            intensity: number(self.intensity)?,
            peak_intensity: number(self.peak_intensity)?,
            f0: f0.filter(|hz| *hz > 0.0),
            f0_change: number(self.f0_change)?,
            movement: movement.map(known).transpose()?,
            unvoiced: f0 == Some(0.0)
                || self.note.is_some_and(|note| row.get(note).starts_with("unvoiced")),
            ..Unit::default()
        })
    }
}

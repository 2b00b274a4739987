//! Pitch and intensity of a stretch of a recording.

use std::path::Path;

use tt_predict::{Unit, semitones};
use tt_signal::{Contours, Settings, Sound};

use crate::{Error, Log};

/// A frame this many semitones from its unit's median is taken for an octave error.
const STRAY: f64 = 9.0;

/// A pause between detected nuclei is at least so many seconds without voicing, and so many dB
/// under the louder of the two. The closure of a stop is shorter.
const PAUSE_LENGTH: f64 = 0.15;
const PAUSE_DEPTH: f64 = 20.0;

/// How audio is analysed.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct AudioOptions {
    /// The settings for pitch and intensity.
    pub settings: Settings,
    /// The one channel to analyse, counted from 1, in place of all together.
    pub channel: Option<usize>,
}

/// The contours of a recording.
pub(super) struct Acoustics {
    pub contours: Contours,
    /// The nuclei in the signal, if they were looked for.
    pub nuclei: Vec<tt_signal::Nucleus>,
    pub duration: f64,
}

impl Acoustics {
    pub fn read(
        path: &Path,
        options: &AudioOptions,
        detect: bool,
        log: &mut Log,
    ) -> Result<Self, Error> {
        let failed = |error| Error::in_file(path, error);
        let sound = Sound::open_channel(path, options.channel).map_err(failed)?;
        if let Some(missing) = sound.shortfall() {
            let (path, duration) = (path.display(), sound.duration());
            let instance = format_args!(
                "{path}: ends at {duration:.2} s, {missing:.2} s before its header says"
            );
            log.warn("audio cut short", instance);
        }
        if sound.channels() > 1 {
            log.state("audio: all channels together; --channel picks one");
        }
        let (contours, nuclei) = match detect {
            true => sound.contours_and_nuclei(&options.settings),
            false => sound.contours(&options.settings).map(|contours| (contours, Vec::new())),
        }
        .map_err(failed)?;
        Ok(Self { contours, nuclei, duration: sound.duration() })
    }

    /// Adds pitch and intensity to a timed unit, unless it lies outside the audio.
    pub fn measure(&self, unit: &mut Unit) {
        let Some((start, end)) = unit.start.zip(unit.end) else { return };
        let (pitch, intensity) = (&self.contours.pitch, &self.contours.intensity);
        let half = pitch.step() / 2.0;
        // A unit shorter than the time step gets the nearest frame.
        let pad = (half - (end - start) / 2.0).max(0.0);
        let mut frames = pitch.between(start - pad, end + pad).peekable();
        if frames.peek().is_none() {
            return;
        }
        // Level changes fast at a vowel's edges, so a frame there counts for the part that is inside.
        let share = |(time, level): (f64, Option<f64>)| {
            Some((level?, (end.min(time + half) - start.max(time - half)).max(0.0)))
        };
        unit.intensity = mean_level(intensity.between(start - half, end + half).filter_map(share));
        let levels = intensity.between(start - pad, end + pad).filter_map(|frame| frame.1);
        unit.peak_intensity = levels.chain(unit.intensity).reduce(f64::max);
        let mut voiced: Vec<f64> = frames.filter_map(|frame| frame.1).collect();
        unit.f0 = tt_stats::median(&voiced);
        unit.unvoiced = voiced.is_empty();
        voiced
            .retain(|hz| unit.f0.is_some_and(|f0| (semitones(*hz) - semitones(f0)).abs() < STRAY));
        *unit = unit.with_contour(&voiced);
    }

    /// The detected nuclei with their measures.
    pub fn detected(&self) -> Vec<super::Nucleus> {
        let unit = |(at, nucleus): (usize, &tt_signal::Nucleus)| {
            let mut unit = super::timed(nucleus.start, nucleus.end);
            self.measure(&mut unit);
            unit.pause_after = self.nuclei.get(at + 1).map(|next| self.silence(nucleus, next));
            super::Nucleus { time: Some(nucleus.peak), unit, ..Default::default() }
        };
        self.nuclei.iter().enumerate().map(unit).collect()
    }

    fn silence(&self, before: &tt_signal::Nucleus, after: &tt_signal::Nucleus) -> f64 {
        let Contours { pitch, intensity } = &self.contours;
        let peaks = [before, after].into_iter().filter_map(|nucleus| intensity.at(nucleus.peak));
        let limit = peaks.fold(f64::MIN, f64::max) - PAUSE_DEPTH;
        let frames =
            pitch.between(before.end, after.start).zip(intensity.between(before.end, after.start));
        let quiet: Vec<bool> = frames
            .map(|(f0, level)| f0.1.is_none() && level.1.is_none_or(|level| level < limit))
            .collect();
        let shortest = (PAUSE_LENGTH / pitch.step()).round() as usize;
        let runs = quiet.split(|quiet| !quiet).map(<[bool]>::len).filter(|run| *run >= shortest);
        (runs.sum::<usize>() as f64 * pitch.step() * 1e6).round() / 1e6
    }
}

/// The level in dB of the mean energy of some `(level, weight)` pairs.
pub(super) fn mean_level(levels: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let add = |(energy, total), (level, weight): (f64, f64)| {
        (energy + weight * 10_f64.powf(level / 10.0), total + weight)
    };
    let (energy, total) = levels.fold((0.0, 0.0), add);
    Some(10.0 * f64::log10(energy / total)).filter(|level| level.is_finite())
}

//! The words and nuclei of one speaker, as the annotation times them.

use rustc_hash::FxHashMap;
use tt_annot::phonetics::{PhoneSet, Segmentation, Spoken};
use tt_annot::{Micros, Role, Segment, SegmentKind, Sentence, Tier, TierSet, Timeline, containers};
use tt_predict::{InnerTiming, Unit};

use super::silence::pause_after;
use super::{Nucleus, Prosody, Word, syllable_rows, timed};
use crate::{Error, Loaded};

/// One speaker's tiers in one recording.
pub(super) struct Speaker<'a> {
    pub loaded: &'a Loaded<'a>,
    pub set: &'a TierSet,
}

/// A tier, whole and cut into the speaker's utterances.
struct Cut<'a> {
    tier: &'a Tier,
    whole: Timeline,
    parts: Vec<Timeline>,
}

impl<'a> Speaker<'a> {
    /// The utterances, each with its words.
    pub fn utterances(&self) -> Vec<Prosody> {
        let blank = |utterance| Prosody {
            file: self.loaded.file(),
            speaker: self.set.speaker.clone(),
            utterance,
            word_tier: self.set.words,
            ..Prosody::default()
        };
        let utterances = self.set.utterances(&self.loaded.annotation, self.loaded.pauses());
        let mut all: Vec<Prosody> = utterances.into_iter().map(blank).collect();
        let Some(cut) = self.cut(Role::Words) else { return all };
        let [phones, syllables] = [Role::Phones, Role::Syllables].map(|role| {
            let tier = &self.loaded.annotation.tiers[self.set.get(role)?];
            Some(Timeline::new(tier, role, self.loaded.pauses()))
        });
        for (prosody, own) in all.iter_mut().zip(&cut.parts) {
            let word = |segment: &Segment| {
                let item = segment.item.filter(|_| segment.kind != SegmentKind::Noise)?;
                let unit = cut.unit(own, segment).map_or_else(Unit::default, |unit| Unit {
                    phones: phones.as_ref().and_then(|tier| inner_timing(tier, segment)),
                    syllables: syllables.as_ref().and_then(|tier| inner_timing(tier, segment)),
                    ..unit
                });
                Some(Word { text: cut.tier.items[item].text().into(), item, unit, vowels: None })
            };
            prosody.words = own.segments.iter().filter_map(word).collect();
            prosody.breaks.extend(breaks(own));
        }
        all
    }

    /// Whether the syllable tier is made of a treebank's rows.
    pub fn has_syllable_rows(&self) -> bool {
        let mut sentences = self.loaded.annotation.sentences.iter();
        self.set.syllables.is_some()
            && sentences.any(|sentence| sentence.syllables == self.set.syllables)
    }

    /// Takes the items of the syllable tier as nuclei, with the measures of their treebank rows.
    pub fn add_syllables(&self, all: &mut [Prosody]) {
        let Some(cut) = self.cut(Role::Syllables) else { return };
        let has_rows = self.has_syllable_rows();
        for (prosody, own) in all.iter_mut().zip(&cut.parts) {
            let sentence =
                prosody.utterance.sentence.map(|at| &self.loaded.annotation.sentences[at]);
            // A sentence without rows has no syllables, even where its times reach over another's.
            if has_rows && sentence.is_some_and(|sentence| sentence.syllables.is_none()) {
                continue;
            }
            let syllables = own.segments.iter().filter_map(|s| Some((s.item?, cut.unit(own, s)?)));
            let (items, units): (Vec<usize>, Vec<Unit>) = syllables.unzip();
            let label = |item: &usize| Some(cut.tier.items[*item].text().into());
            prosody.nuclei = (items.iter().map(label).zip(units))
                .map(|(label, unit)| Nucleus::new(label, unit))
                .collect();
            prosody.breaks.extend(breaks(own));
            match sentence.filter(|sentence| sentence.syllables == self.set.syllables) {
                Some(sentence) => add_rows(prosody, &items, sentence),
                None => share_out(prosody),
            }
        }
    }

    /// Takes the vowels of the phone tier as nuclei.
    pub fn add_vowels(&self, all: &mut [Prosody], phones: &PhoneSet) -> Result<(), Error> {
        let Some(cut) = self.cut(Role::Phones) else { return Ok(()) };
        let (loaded, rules) = (self.loaded, Segmentation::default());
        let spoken = Spoken::all(&loaded.annotation, self.set, loaded.pauses(), phones, &rules);
        let spoken = spoken.map_err(|error| loaded.error(error))?;
        for ((prosody, own), spoken) in all.iter_mut().zip(&cut.parts).zip(spoken) {
            let vowels = spoken.nuclei().map_err(|error| loaded.error(error))?;
            let end = own.speech().last().map_or(0.0, |phone| phone.end);
            let nucleus = |(at, vowel): (usize, &tt_annot::phonetics::Unit)| {
                let next = vowels.get(at + 1).map_or(end, |next| next.start);
                let pause_after =
                    pause_after([&own.segments, &cut.whole.segments], vowel.end, next);
                let unit = Unit { pause_after, ..timed(vowel.start, vowel.end) };
                Nucleus::new(Some(spoken.label(vowel)), unit)
            };
            prosody.nuclei = vowels.iter().enumerate().map(nucleus).collect();
            let is_unknown = |phone: &&Segment| {
                phone.item.is_some_and(|item| phones.phone(cut.tier.items[item].text()).is_none())
            };
            let unknown = own.speech().filter(is_unknown).map(|phone| phone.start);
            prosody.breaks.extend(breaks(own).chain(unknown));
            place(prosody);
        }
        Ok(())
    }

    fn cut(&self, role: Role) -> Option<Cut<'a>> {
        let (annotation, pauses) = (&self.loaded.annotation, self.loaded.pauses());
        let tier = &annotation.tiers[self.set.get(role)?];
        let parts = self.set.timelines(annotation, role, pauses)?.into_iter().map(|part| part.1);
        Some(Cut { tier, whole: Timeline::new(tier, role, pauses), parts: parts.collect() })
    }
}

impl Cut<'_> {
    /// A segment of the utterance `own` as a unit, if it is sound speech.
    fn unit(&self, own: &Timeline, segment: &Segment) -> Option<Unit> {
        let Segment { start, end, kind, .. } = *segment;
        (kind == SegmentKind::Speech).then(|| Unit {
            pause_after: pause_after([&own.segments, &self.whole.segments], end, end),
            ..timed(start, end)
        })
    }
}

/// The timing of the speech of a finer tier whose middles lie in `word`; `None` if a flawed item or noise is among it.
fn inner_timing(tier: &Timeline, word: &Segment) -> Option<InnerTiming> {
    let from = |time| {
        let is_before = |piece: &Segment| {
            Micros::between(piece.start, time).0 > Micros::between(time, piece.end).0
        };
        tier.segments.partition_point(is_before)
    };
    let within = tier.segments.get(from(word.start)..from(word.end))?;
    let duration =
        |piece: &Segment| (piece.kind == SegmentKind::Speech).then(|| piece.duration().seconds());
    let spoken = within.iter().filter(|piece| piece.kind != SegmentKind::Pause);
    InnerTiming::of(&spoken.map(duration).collect::<Option<Vec<_>>>()?)
}

fn breaks(timeline: &Timeline) -> impl Iterator<Item = f64> {
    let is_break =
        |segment: &&Segment| matches!(segment.kind, SegmentKind::Noise | SegmentKind::Hole);
    timeline.segments.iter().filter(is_break).map(|segment| segment.start)
}

/// The index and extent of each word that has sound times.
fn timed_words(prosody: &Prosody) -> (Vec<usize>, Vec<(f64, f64)>) {
    let extent = |(at, word): (usize, &Word)| Some((at, word.unit.start.zip(word.unit.end)?));
    prosody.words.iter().enumerate().filter_map(extent).unzip()
}

/// Gives each nucleus the word that is spoken at its time.
pub(super) fn place(prosody: &mut Prosody) {
    let (indices, extents) = timed_words(prosody);
    let instants: Vec<_> =
        prosody.nuclei.iter().filter_map(|nucleus| nucleus.time.zip(nucleus.time)).collect();
    for (nucleus, word) in prosody.nuclei.iter_mut().zip(containers(&instants, &extents)) {
        nucleus.word = word.map(|at| indices[at]);
    }
}

/// Gives each syllable of a tier the word in which it lies, or the last of those that share it.
fn share_out(prosody: &mut Prosody) {
    place(prosody);
    let (indices, extents) = timed_words(prosody);
    for syllable in &mut prosody.nuclei {
        let Some((start, end)) = syllable.unit.start.zip(syllable.unit.end) else { continue };
        // Tiers seldom share their boundaries exactly, so a word must reach 20 ms into the syllable.
        let last = extents.partition_point(|word| word.0 <= end - 0.020_000_5).checked_sub(1);
        let sharing = last.filter(|&at| extents[at].1 > start);
        syllable.word = syllable.word.max(sharing.map(|at| indices[at]));
    }
}

/// Gives the nuclei, which are `items` of a treebank's syllable tier, the measures and the words of their rows.
fn add_rows(prosody: &mut Prosody, items: &[usize], sentence: &Sentence) {
    let word_at: FxHashMap<usize, usize> =
        prosody.words.iter().enumerate().map(|(at, word)| (word.item, at)).collect();
    let mut syllables = vec![Vec::new(); prosody.words.len()];
    for (nucleus, item) in prosody.nuclei.iter_mut().zip(items) {
        let Some(row) = sentence.syllable_rows.get(item - sentence.syllable_items.start) else {
            continue;
        };
        syllable_rows::measure(&mut nucleus.unit, row);
        for &word in
            row.tokens.iter().filter_map(|&token| word_at.get(&sentence.tokens[token].item?))
        {
            syllables[word].push(nucleus.unit);
            nucleus.word = nucleus.word.max(Some(word));
        }
    }
    for (word, syllables) in prosody.words.iter_mut().zip(syllables) {
        if word.unit.duration.is_some() {
            syllable_rows::sum_up(&mut word.unit, &syllables);
        }
    }
    // The next sentence may have no rows, which would pass for a long pause.
    if let Some((syllable, word)) = prosody.nuclei.last_mut().zip(prosody.words.last()) {
        syllable.unit.pause_after = word.unit.pause_after;
    }
}

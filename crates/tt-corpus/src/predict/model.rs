//! A model as it is stored: a predictor for each kind of unit that its corpus had.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tt_predict::{Cue, Predictor, Protocol, Similarity, SpanSettings, Tuned, Utterance};
use tt_stats::learner::ModelFile;

use super::{Material, Measured, UnitKind};
use crate::{Error, Log};

const FILE: ModelFile = ModelFile { kind: "prediction", version: 2 };

/// What to learn, and how.
#[derive(Debug, Clone, Default)]
pub struct Training {
    /// The kind of unit; with `None`, every kind that the corpus has.
    pub unit: Option<UnitKind>,
    /// Words whose leaves are named by the word and not by its tag.
    pub named_words: Vec<String>,
    /// How the graph puts a node's columns together.
    pub similarity: Similarity,
    /// The span model's settings.
    pub span: SpanSettings,
}

/// What `predict train` writes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Model {
    /// Words whose leaves are named by the word and not by its tag.
    pub named_words: Vec<String>,
    parts: Vec<Part>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Part {
    unit: UnitKind,
    /// Whether its units adjoin, as syllables do and vowels do not; `None` where they were untimed.
    adjoining: Option<bool>,
    predictor: Predictor,
}

crate::row! {
    /// What was learned for one kind of unit.
    pub struct TrainingRow {
        /// The kind of unit.
        pub unit: &'static str,
        /// The sentences in the graph.
        pub sentences: usize,
        /// Their distinct structures.
        pub structures: usize,
        /// The nodes of the graph.
        pub nodes: usize,
        /// The evidence that the span model uses.
        pub cues: String,
    }
}

impl Model {
    /// Learns from sentences that have structures, in the order of their files.
    pub fn train(
        sentences: &[Measured],
        training: &Training,
        log: &mut Log,
    ) -> Result<Self, Error> {
        let mut kinds = Vec::from_iter(training.unit);
        if kinds.is_empty() {
            kinds.extend(UnitKind::ALL.into_iter().filter(|&kind| Material::has(sentences, kind)));
        }
        let mut parts = Vec::new();
        for unit in if kinds.is_empty() { vec![UnitKind::Word] } else { kinds } {
            let Material { examples, sources, .. } =
                Material::new(sentences, Some(unit), &training.named_words, log)?;
            for (example, source) in examples.iter().zip(sources) {
                if !example.is_counted_right() {
                    log.warn(
                        "not learned from, its detected nuclei are more or fewer than its vowels",
                        source.place(),
                    );
                } else if example.utterance.units.len().max(example.structure.depth())
                    > tt_predict::LARGEST_IN_GRAPH
                {
                    log.warn(
                        "too large for the graph, so only the span model learns from it",
                        source.place(),
                    );
                }
            }
            let mut predictor = Predictor::train(&examples, &training.span)
                .map_err(|error| Error::Analysis(format!("{}: {error}", unit.plural())))?;
            predictor.scoring.similarity = training.similarity;
            parts.push(Part {
                unit,
                adjoining: adjoin(examples.iter().map(|e| &e.utterance)),
                predictor,
            });
        }
        Ok(Self { named_words: training.named_words.clone(), parts })
    }

    /// Reads a model file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        FILE.read(&tt_annot::read_file(path)?).map_err(|error| Error::in_file(path, error))
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        FILE.write(self).map_err(|error| Error::Analysis(error.to_string()))
    }

    /// The predictor for `unit`; with `None`, that for nuclei if there is one.
    pub fn predictor(&self, unit: Option<UnitKind>) -> Result<(UnitKind, &Predictor), Error> {
        let part = &self.parts[self.position(unit)?];
        Ok((part.unit, &part.predictor))
    }

    /// Tunes the label weights for `unit`, on `material` or else on the model's own sentences.
    pub fn tune(
        &mut self,
        unit: Option<UnitKind>,
        material: Option<&Material>,
        protocol: &Protocol,
    ) -> Result<Tuned, Error> {
        let position = self.position(unit)?;
        let Predictor { graph, scoring, .. } = &mut self.parts[position].predictor;
        let other = material.map(|material| tt_predict::Graph::learn(&material.examples));
        let tuned = other.as_ref().unwrap_or(graph).tune(scoring.similarity, protocol);
        let tuned = tuned.map_err(|error| Error::Analysis(error.to_string()))?;
        scoring.weights = tuned.weights.clone();
        Ok(tuned)
    }

    /// A row for each kind of unit.
    pub fn rows(&self) -> Vec<TrainingRow> {
        let row =
            |Part { unit, predictor: Predictor { graph, span, .. }, .. }: &Part| TrainingRow {
                unit: unit.name(),
                sentences: graph.sentence_count(),
                structures: graph.structures().count(),
                nodes: graph.node_count(),
                cues: span.cues().iter().map(|cue| cue.name()).collect::<Vec<_>>().join(" "),
            };
        self.parts.iter().map(row).collect()
    }

    /// Warns where the utterances of a file are not of the sort that the model learned from.
    pub(super) fn check<'a>(
        &self,
        unit: UnitKind,
        file: &str,
        utterances: impl Iterator<Item = &'a Utterance> + Clone,
        log: &mut Log,
    ) {
        let Some(part) = self.parts.iter().find(|part| part.unit == unit) else { return };
        let is_missing = |cue: &&Cue| {
            !utterances.clone().any(|utterance| utterance.cues().any(|own| own == **cue))
        };
        for cue in part.predictor.span.cues().iter().filter(is_missing).map(|cue| cue.name()) {
            log.warn(format!("the model uses {cue}, which a file lacks; one trained --without {cue} suits it better"), file);
        }
        match (unit, part.adjoining, adjoin(utterances)) {
            (UnitKind::Nucleus, Some(true), Some(false)) => {
                log.warn(
                    "the model learned from syllables and is given vowels; try --nuclei syllables",
                    file,
                );
            }
            (UnitKind::Nucleus, Some(false), Some(true)) => {
                log.warn(
                    "the model learned from vowels and is given syllables; try --nuclei vowels",
                    file,
                );
            }
            _ => {}
        }
    }

    fn position(&self, unit: Option<UnitKind>) -> Result<usize, Error> {
        self.parts.iter().position(|part| unit.is_none_or(|unit| unit == part.unit)).ok_or_else(
            || {
                let unit = unit.unwrap_or(UnitKind::Word);
                Error::Analysis(format!(
                    "the model has not learned from {}; train one with --unit {}",
                    unit.plural(),
                    unit.name()
                ))
            },
        )
    }
}

/// Whether nearly every unit starts where the one before it, or its pause, ends. A few units cannot tell.
fn adjoin<'a>(utterances: impl Iterator<Item = &'a Utterance>) -> Option<bool> {
    let pairs = utterances.flat_map(|utterance| utterance.units.array_windows());
    let gaps = pairs.filter_map(|[a, b]| Some(b.start? - a.end? - a.pause_after.unwrap_or(0.0)));
    let (close, all) =
        gaps.fold((0, 0), |(close, all), gap| (close + usize::from(gap < 0.002), all + 1));
    (all >= 5).then_some(10 * close >= 9 * all)
}

//! The section on structure predicted from prosody.

use tt_corpus::Log;
use tt_corpus::predict::{Experiment, Material, Reader, Training};
use tt_corpus::prosody::Request;
use tt_predict::Scorer;

use super::page::Section;
use super::table::Table;
use super::{Input, count};
use crate::Error;
use crate::figures::rank_histogram;

const FOLDS: usize = 4;
/// Training takes far longer than anything else in a report.
const MOST_SENTENCES: usize = 400;

pub(super) fn structures(input: &Input, log: &mut Log) -> Result<Section, Error> {
    let (sample, from) = input.overview.sample_with_pitch(input.corpus)?;
    let sentences =
        Reader::lenient(&sample, &input.options.syntax, Request::nuclei(), log).structured(log);
    let (all, step) = (sentences.len(), sentences.len().div_ceil(MOST_SENTENCES).max(1));
    let sentences: Vec<_> = sentences.into_iter().step_by(step).collect();
    let material = Material::new(&sentences, None, &[], log)?;
    let mut experiment = Experiment::default();
    experiment.protocol.seed = input.options.bootstrap.seed;
    let mut training = Training::default();
    if step > 1 {
        // The figure for a sample is only a lower bound, which is not worth waiting for the networks.
        training.span.networks.count = 0;
    }
    let outcomes = experiment.cross_validate(&material, FOLDS, &training, log)?;
    let rows = outcomes.rows(&input.options.bootstrap);
    let row = |scorer: Scorer| rows.iter().find(|row| row.method == scorer.name());
    let percent = |scorer| Some(100.0 * row(scorer)?.top1?);
    let finding = || {
        let span = row(Scorer::Span)?;
        let verdict = match span.vs_prior_low {
            Some(low) if low > 0.0 => "clearly more often than",
            _ => "not clearly more often than",
        };
        Some(format!(
            "From prosody alone, the span model ranks the right structure first among {:.0} for {:.0}% of {}: {verdict} without prosody ({:.0}%; chance is {:.0}%).",
            span.candidates?,
            percent(Scorer::Span)?,
            count(span.sentences, "sentence"),
            percent(Scorer::Prior)?,
            percent(Scorer::Chance)?,
        ))
    };
    Ok(Section {
        findings: vec![finding().ok_or(Error::Empty("no sentence could be tested"))?],
        introduction: format!(
            "Each scorer ranks a sentence's structure among others of its length, in {from}.{}",
            if step > 1 {
                format!(
                    " A sample of {} of {all} sentences was used, and the span model's boosted trees alone; timetrees predict eval learns from all, with its networks too, and does better.",
                    sentences.len()
                )
            } else {
                String::new()
            }
        ),
        figures: vec![rank_histogram(&outcomes.histogram())?],
        tables: Table::new("Scorers", "timetrees predict eval", &rows)?.into_iter().collect(),
        methods: format!(
            "Structures were ranked by a learning graph over 40 prosodic labels and by a learned span model, cross-validated by recording in up to {FOLDS} folds ({} set).",
            rows[0].set
        ),
        ..Section::default()
    })
}

//! `timetrees predict eval`

use std::path::PathBuf;

use anyhow::bail;
use clap::ValueEnum;
use tt_corpus::predict::{Experiment, Material, PlaceRow, TrialRow};
use tt_predict::{Label, LabelSet, Scorer};
use tt_report::figures;

use super::options::{ProtocolArgs, SpeechArgs, TrainingArgs, model};
use crate::args::{OutputArgs, ResampleArgs, named};
use crate::plot::PlotArgs;
use crate::session::{Session, Usage};

const DEFAULT_FOLDS: u16 = 4;

/// Measure how often each scorer ranks the right structure first
///
/// With a model, that model is tested. With --folds, or with a folder in place of the model, models
/// are trained and tested by cross-validation over the recordings.
#[derive(clap::Args)]
#[command(
    override_usage = "timetrees predict eval [OPTIONS] <MODEL> <PATH>...\n       timetrees predict eval [OPTIONS] --folds <N> <PATH>...",
    after_help = "\
Columns: method set sentences candidates top1 ci_low ci_high mean_rank_error error_low error_high
vs_prior vs_prior_low vs_prior_high miscounted unseen note
Panels of --plot: ranks

Example:
  timetrees predict train timetrees-demo/french -o french.model
  timetrees predict eval french.model timetrees-demo/french --by rank
  timetrees predict eval --folds 4 timetrees-demo/french --labels duration,pitch --shuffle
  timetrees predict eval french.model timetrees-demo/french --plot ranks.svg"
)]
pub struct Args {
    /// The model, unless you cross-validate, and then files or folders to search
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Cross-validate in so many folds of recordings [default without a model: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..))]
    folds: Option<u16>,
    /// The scorers [default: all]
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = named(Scorer::ALL, Scorer::name))]
    scorer: Vec<Scorer>,
    /// Add the graph with only some labels (experiment B1): `duration`, `f0-rising+f0-falling`, `peak`, or `each`
    #[arg(long, value_name = "SET", value_delimiter = ',', value_parser = subsets)]
    labels: Vec<Subsets>,
    /// Add the graph with weights tuned on its training sentences (experiment B2)
    #[arg(long)]
    tune: bool,
    /// Add the scorers with the prosody shuffled between sentences, as a control
    #[arg(long)]
    shuffle: bool,
    /// In cross-validation, add the span model without each cue in turn
    #[arg(long)]
    ablate: bool,
    /// What a row is
    #[arg(long, value_enum, default_value = "method")]
    by: By,
    #[command(flatten)]
    speech: SpeechArgs,
    #[command(flatten)]
    protocol: ProtocolArgs,
    #[command(flatten)]
    training: TrainingArgs,
    #[command(flatten)]
    resample: ResampleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    plot: PlotArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    /// A method, over all sentences
    Method,
    /// A bar of a method's rank histogram
    Rank,
    /// A method in one sentence
    Sentence,
}

#[derive(Clone)]
struct Subsets(Vec<(String, LabelSet)>);

fn subsets(text: &str) -> Result<Subsets, String> {
    if text == "each" {
        return Ok(Subsets(
            Label::all()
                .map(|label| (label.name().into(), [label].into_iter().collect()))
                .collect(),
        ));
    }
    let labels = LabelSet::named(text).ok_or_else(|| {
        format!(
            "expected each, duration, intensity, pitch or a label; the labels are {}",
            LabelSet::from_iter(Label::all())
        )
    })?;
    Ok(Subsets(vec![(text.into(), labels)]))
}

pub fn run(args: Args, session: &mut Session) -> anyhow::Result<()> {
    let experiment = Experiment {
        protocol: args.protocol.protocol(args.resample.seed),
        scorers: if args.scorer.is_empty() { Scorer::ALL.to_vec() } else { args.scorer },
        subsets: args.labels.into_iter().flat_map(|subsets| subsets.0).collect(),
        tune: args.tune,
        shuffle: args.shuffle,
        ablate: args.ablate,
    };
    let (model, paths) = match &args.paths[..] {
        [first, ..] if args.folds.is_some() || first.is_dir() => (None, &args.paths[..]),
        _ if args.ablate || args.training.is_given() => {
            bail!(Usage("a stored model is trained already; --ablate and the training options need --folds and no model".into()))
        }
        [first, paths @ ..] if !paths.is_empty() => (Some(model(first, session)?), paths),
        _ => bail!(Usage(
            "give a model and then files to test it on, or --folds N to cross-validate".into()
        )),
    };
    let mut training = args.training.training(args.speech.unit, args.resample.seed);
    if let Some(model) = &model {
        let (unit, predictor) = model.predictor(args.speech.unit)?;
        experiment
            .protocol
            .leaf
            .iter()
            .try_for_each(|leaf| PlaceRow::all(&predictor.graph, leaf).map(drop))?;
        (training.unit, training.named_words) = (Some(unit), model.named_words.clone());
    }
    let speech = args.speech.find(paths, training.unit, session)?;
    let sentences = speech.structured(&mut session.log);
    let (spinner, log) = (model.is_none().then(|| session.learning()), &mut session.log);
    let material = Material::new(&sentences, training.unit, &training.named_words, log)?;
    let outcomes = match &model {
        Some(model) => experiment.test(model, &material, log)?,
        None => experiment.cross_validate(
            &material,
            args.folds.unwrap_or(DEFAULT_FOLDS).into(),
            &training,
            log,
        )?,
    };
    drop(spinner);
    match args.by {
        By::Method => session.print(&args.output, &outcomes.rows(&args.resample.bootstrap())),
        By::Rank => session.print(&args.output, &outcomes.histogram()),
        By::Sentence => session.print(&args.output, &outcomes.trials().collect::<Vec<TrialRow>>()),
    }?;
    args.plot.save(session, || Ok(vec![figures::rank_histogram(&outcomes.histogram())?]))
}

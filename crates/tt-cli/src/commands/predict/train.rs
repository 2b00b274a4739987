//! `timetrees predict train`

use std::path::PathBuf;

use tt_corpus::predict::Model;
use tt_stats::DEFAULT_SEED;

use super::options::{SpeechArgs, TrainingArgs};
use crate::args::{OutputArgs, TableFormat};
use crate::session::Session;

/// Learn the graph and the span model from speech with parses
///
/// Both are learned over nuclei and over words, as far as the corpus has them. A table of measures
/// gives its structures in a column `structure`.
#[derive(clap::Args)]
#[command(after_help = "\
Columns: unit sentences structures nodes cues

Example:
  timetrees predict train timetrees-demo/french -o french.model
  timetrees predict train timetrees-demo/english --unit word -o english.model")]
pub struct Args {
    /// Files, or folders to search
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The model file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// The format of the summary that is printed
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<TableFormat>,
    /// The seed of everything random
    #[arg(long, default_value_t = DEFAULT_SEED, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    speech: SpeechArgs,
    #[command(flatten)]
    training: TrainingArgs,
}

pub fn run(args: Args, session: &mut Session) -> anyhow::Result<()> {
    let speech = args.speech.find(&args.paths, args.speech.unit, session)?;
    let file = session.create(&args.output)?;
    let sentences = speech.structured(&mut session.log);
    let spinner = session.learning();
    let model = Model::train(
        &sentences,
        &args.training.training(args.speech.unit, args.seed),
        &mut session.log,
    )?;
    drop(spinner);
    file.save(&model.to_bytes()?)?;
    session.print(&OutputArgs { format: args.format, output: None }, &model.rows())
}

//! `timetrees compare`

use anyhow::{Context, Result};
use clap::ValueEnum;
use tt_corpus::Record;
use tt_corpus::trees::{Comparison, PairRow, Sentence, Sentences};
use tt_report::figures;

use super::options::{InductionArgs, SyntaxArgs};
use crate::args::{InputArgs, OutputArgs, ResampleArgs};
use crate::commands::predict::LearnArgs;
use crate::commands::rhythm::SpeakerArgs;
use crate::plot::PlotArgs;
use crate::session::Session;

/// Compare time trees with parses, beside the baselines
#[derive(clap::Args)]
#[command(after_help = "\
Columns: method sentences mean_tsi ci_low ci_high p vs_right vs_right_low vs_right_high r_unparsed note
With --learn or --model, also: vs_position vs_position_low vs_position_high
Panels of --plot: methods, sentences, facing

Example:
  timetrees compare timetrees-demo/english
  timetrees compare timetrees-demo/english --by sentence -o pairs.tsv
  timetrees compare timetrees-demo/english --learn --folds 2
  timetrees compare timetrees-demo/english --plot compare.png")]
pub struct Args {
    /// What a row is
    #[arg(long, value_enum, default_value = "method")]
    by: By,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    syntax: SyntaxArgs,
    #[command(flatten)]
    speakers: SpeakerArgs,
    #[command(flatten)]
    induction: InductionArgs,
    #[command(flatten)]
    learn: LearnArgs,
    #[command(flatten)]
    resample: ResampleArgs,
    /// Shuffles of the timing within each sentence; p is at least 1/(N+1)
    #[arg(long, default_value_t = 199, value_name = "N", value_parser = clap::value_parser!(u32).range(..=100_000))]
    permutations: u32,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    plot: PlotArgs,
    /// The sentence of the facing panel, by name or number [default: a typical one]
    #[arg(long, value_name = "ID", requires = "plot", help_heading = "Output")]
    plot_sentence: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum By {
    /// A method, over all sentences
    Method,
    /// A method in one sentence, with the trees
    Sentence,
    /// A method in one recording
    File,
    /// A method for one speaker
    Speaker,
    /// Two people who parsed the same text
    Parser,
    /// A sentence that was not scored, with the reason
    LeftOut,
}

pub fn run(args: Args, session: &mut Session) -> Result<()> {
    let model = args.learn.model(session)?;
    let corpus = session.corpus(&args.input.paths, &args.input.read)?;
    let syntax = args.syntax.find(&corpus, session);
    let speakers = args.speakers.speakers(session)?;
    let mut sentences = Sentences::of_corpus(&corpus, &syntax, &mut session.log)?;
    sentences.name_speakers(&speakers, &mut session.log);
    speakers.report(&mut session.log);
    let bootstrap = args.resample.bootstrap();
    let mut comparison = Comparison::new(
        sentences,
        args.induction.settings(false, true),
        args.permutations as usize,
        bootstrap.seed,
    )?;
    if let Some(learning) = args.learn.learning(model.as_ref(), bootstrap.seed) {
        let _spinner = model.is_none().then(|| session.learning());
        comparison.learn(&corpus, args.learn.request(), &learning, &mut session.log)?;
    }
    let learned = comparison.learned_verdict(&bootstrap);
    let summary = comparison.summary(&bootstrap);
    let grouped = |column: &'static str, key: fn(&Sentence) -> Option<&str>| -> Vec<Record> {
        let groups = comparison.summaries(&bootstrap, key);
        groups
            .iter()
            .flat_map(|(name, rows)| {
                rows.iter().map(|row| Record::default().with(column, *name).with_row(row))
            })
            .collect()
    };
    match args.by {
        By::Method if learned.is_some() => {
            session.print(&args.output, &comparison.versus_position(&summary.rows, &bootstrap))?
        }
        By::Method => session.print(&args.output, &summary.rows)?,
        By::File => {
            session.print(&args.output, &grouped("file", |sentence| Some(&sentence.file)))?
        }
        By::Speaker => session
            .print(&args.output, &grouped("speaker", |sentence| sentence.speaker.as_deref()))?,
        By::Parser => session.print(&args.output, &comparison.parsers())?,
        By::LeftOut => session.print(&args.output, &comparison.left_out)?,
        By::Sentence => {
            let mut table = session.table::<PairRow>(&args.output)?;
            comparison.pairs().try_for_each(|row| table.row(&row))?;
            session.finish(table)?;
        }
    }
    if let By::Method = args.by {
        session.log.state(format!("intervals: 95%, over {} {}", summary.units, summary.level));
        if !comparison.left_out.is_empty() {
            session.log.state(format!(
                "{} sentences were left out; --by left-out lists them",
                comparison.left_out.len()
            ));
        }
    }
    session.conclude(&summary.verdict);
    learned.into_iter().for_each(|verdict| session.conclude(verdict));
    let sentence = match &args.plot_sentence {
        Some(id) => Some(
            comparison
                .sentences
                .iter()
                .find(|sentence| sentence.id == *id)
                .with_context(|| format!("no scored sentence is named {id}"))?,
        ),
        None => figures::typical_sentence(&comparison),
    };
    args.plot.save(session, || {
        let facing = sentence.and_then(|sentence| {
            Some(figures::facing_trees(sentence, &comparison.time_tree(sentence)?))
        });
        [figures::methods(&summary), figures::tsi_by_sentence(&comparison)]
            .into_iter()
            .chain(facing)
            .collect()
    })
}

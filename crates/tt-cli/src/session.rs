//! One run of the program: its inputs, its outputs and what it says on stderr.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use tt_corpus::{Corpus, Level, Log, Options, OutputFile, Row};

use crate::args::{OutputArgs, ReadArgs};
use crate::table::{Table, printable};

/// Work that ends sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// Wrong usage that only shows once the options are taken together. The exit code is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

pub struct Session {
    /// Printed when the command ends. Any failure in it makes the exit code 1.
    pub log: Log,
    quiet: bool,
    corpora: Vec<Arc<Corpus>>,
    inputs: Vec<PathBuf>,
    conclusions: Vec<String>,
}

impl Session {
    pub fn new(quiet: bool) -> Self {
        Self {
            log: Log::default(),
            quiet,
            corpora: Vec::new(),
            inputs: Vec::new(),
            conclusions: Vec::new(),
        }
    }

    /// Finds the recordings under `paths`, and protects their files from being written over.
    pub fn corpus(&mut self, paths: &[PathBuf], read: &ReadArgs) -> Result<Arc<Corpus>> {
        let progress = self.shows_progress().then(progress_bar);
        let options = Options { read: read.read_options(), tiers: read.tier_choice(), progress };
        let corpus = Arc::new(Corpus::find(paths, options, &mut self.log));
        if corpus.recordings.is_empty() {
            bail!(
                "no annotation or audio file was found; to read a folder of tables, add --from table"
            );
        }
        self.corpora.push(corpus.clone());
        Ok(corpus)
    }

    /// Protects an input that is not part of a corpus, such as a sheet or a model. Call it before any output is opened.
    pub fn protect(&mut self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.inputs.extend(inputs.into_iter().map(|input| input.as_ref().to_owned()));
    }

    /// Starts an output file.
    pub fn create(&self, path: &Path) -> Result<OutputFile> {
        let inputs = self
            .inputs
            .iter()
            .cloned()
            .chain(self.corpora.iter().flat_map(|corpus| corpus.files()));
        Ok(OutputFile::create(path, inputs)?)
    }

    /// Starts a table of `R`, for rows that stream. End it with [`finish`](Self::finish).
    pub fn table<R: Row>(&self, args: &OutputArgs) -> Result<Table> {
        Table::new(
            args,
            args.output.as_deref().map(|path| self.create(path)).transpose()?,
            R::COLUMNS,
        )
    }

    /// Ends a table. If every input failed, no file is left.
    pub fn finish(&mut self, table: Table) -> Result<()> {
        if table.is_empty() && !self.log.failures().is_empty() && table.is_file() {
            return Ok(());
        }
        let guarded = table.finish()?;
        if guarded > 0 {
            let remedy = "got a leading ' so that no spreadsheet evaluates them; TSV, JSON and xlsx keep them as they are";
            self.log.warn("guarded in CSV", format_args!("{guarded} cells {remedy}"));
        }
        Ok(())
    }

    /// Prints rows that are all at hand.
    pub fn print<R: Row>(&mut self, args: &OutputArgs, rows: &[R]) -> Result<()> {
        let mut table = self.table::<R>(args)?;
        table.rows(rows)?;
        self.finish(table)
    }

    fn shows_progress(&self) -> bool {
        !self.quiet && io::stderr().is_terminal()
    }

    /// Shows on a terminal, until it is dropped, that a model is being trained.
    pub fn learning(&self) -> ProgressBar {
        if !self.shows_progress() {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{spinner} learning, {elapsed}");
        let spinner = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        spinner.enable_steady_tick(PATIENCE);
        spinner
    }

    /// Adds a sentence that is said last.
    pub fn conclude(&mut self, sentence: impl Into<String>) {
        self.conclusions.push(sentence.into());
    }

    /// Prints the log and the conclusions.
    pub fn close(&self) {
        let mut lines = Vec::new();
        for (level, prefix) in [(Level::Note, "note"), (Level::Warning, "warning")] {
            let messages =
                self.log.messages().iter().filter(|message| message.level == level && !self.quiet);
            lines.extend(messages.map(|message| format!("{prefix}: {message}")));
        }
        lines.extend(self.log.failures().iter().map(|failure| format!("error: {failure}")));
        lines.extend(self.conclusions.iter().filter(|_| !self.quiet).cloned());
        let text: String = lines
            .iter()
            .flat_map(|entry| entry.split('\n'))
            .map(|line| printable(line) + "\n")
            .collect();
        // With stderr gone there is nobody left to tell.
        let _ = io::stderr().write_all(text.as_bytes());
    }
}

fn progress_bar() -> Arc<dyn Fn(usize, usize) + Send + Sync> {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} recordings, {eta} left");
    let bar =
        ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    Arc::new(move |done, total| {
        if done == total {
            bar.finish_and_clear();
        } else if bar.elapsed() > PATIENCE {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
    })
}

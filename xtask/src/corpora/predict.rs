//! Structure from prosody on the four treebanks: ranking, learned trees, cues, transfer, calibration and speed.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;
use tt_corpus::predict::{Experiment, Material, Reader, Training};
use tt_corpus::prosody::Request;
use tt_corpus::trees::Syntax;
use tt_corpus::{Corpus, Log, Options};
use tt_predict::Scorer;

use crate::checks::Checks;
use crate::tools::{figure, output, rows, timetrees};

/// Each corpus with the mean TSI that `learned` is to reach, and the least that does not fail.
const TARGETS: [(&str, (f64, f64)); 4] = [
    ("littleprince-en", (0.72, 0.72)),
    ("naturalstories", (0.59, 0.59)),
    ("rhapsodie", (0.60, 0.60)),
    ("naija", (0.62, 0.605)),
];

pub fn check(data: &Path, checks: &mut Checks) -> Result<()> {
    let corpora = data.join("corpora");
    ranking(&corpora.join("rhapsodie"), checks)?;
    gaps(&corpora.join("rhapsodie"), checks)?;
    TARGETS
        .iter()
        .try_for_each(|&(name, target)| learned(name, &corpora.join(name), target, checks))?;
    calibration(&corpora.join("littleprince-en"), checks)?;
    stored(&corpora, checks)
}

fn report(checks: &Checks, name: &str, table: &[Value], prefix: &str, column: &str) {
    for row in table {
        if let (Some(method), Some(value)) =
            (row["method"].as_str().filter(|m| m.starts_with(prefix)), row[column].as_f64())
        {
            checks.report(format_args!("{name}, {method}, {column}"), value);
        }
    }
}

fn ranking(rhapsodie: &Path, checks: &mut Checks) -> Result<()> {
    let line = "predict eval --folds 4 --set open --shuffle --tune --ablate --labels duration,intensity,pitch,each";
    let table = rows(line, &[rhapsodie])?;
    let top1 = |method| figure(&table, "method", method, "top1");
    let chance = top1("chance")?;
    checks.at_least("rhapsodie, graph over prior", top1("graph")?, top1("prior")?);
    checks.at_least(
        "rhapsodie, graph's lower end over chance",
        figure(&table, "method", "graph", "ci_low")?,
        chance,
    );
    checks.aims_at("rhapsodie, span", top1("span")?, 0.40, 0.345);
    checks.near("rhapsodie, prior", top1("prior")?, chance, 0.03);
    checks.near("rhapsodie, span with shuffled prosody", top1("span-shuffled")?, chance, 0.02);
    report(checks, "rhapsodie", &table, "", "top1");
    report(checks, "rhapsodie", &table, "graph", "mean_rank_error");
    Ok(())
}

/// What the span model would score if it could see which syllables lack F0, which in Rhapsodie betrays the ends of words.
fn gaps(rhapsodie: &Path, checks: &Checks) -> Result<()> {
    let log = &mut Log::default();
    let (corpus, syntax) = (Corpus::find(&[rhapsodie], Options::default(), log), Syntax::default());
    let sentences = Reader::new(&corpus, &syntax, Request::nuclei(), log).structured(log);
    let mut material = Material::new(&sentences, None, &[], log)?;
    let mut absent = [Vec::new(), Vec::new()];
    for example in &mut material.examples {
        for word in example.structure.shape().context("a count is missing")?.leaves() {
            for (at, unit) in example.utterance.units[word.range()].iter_mut().enumerate() {
                absent[usize::from(at > 0)].push(f64::from(unit.f0.is_none() && !unit.unvoiced));
                unit.unvoiced = unit.f0.is_none();
            }
        }
    }
    for (syllables, absent) in ["first", "later"].into_iter().zip(absent) {
        let share = tt_stats::mean(&absent).context("there are no syllables")?;
        checks.report(
            format_args!("rhapsodie, {syllables} syllables of words with no F0 field"),
            share,
        );
    }
    let experiment = Experiment { scorers: vec![Scorer::Span], ..Experiment::default() };
    let rows = experiment
        .cross_validate(&material, 4, &Training::default(), log)?
        .rows(&Default::default());
    checks.report(
        "rhapsodie, span if it saw those gaps",
        rows[0].top1.context("nothing was tested")?,
    );
    Ok(())
}

fn learned(
    name: &str,
    corpus: &Path,
    (target, stated): (f64, f64),
    checks: &mut Checks,
) -> Result<()> {
    let table = rows("compare --learn --ablate --permutations 0", &[corpus])?;
    let learned = |column| figure(&table, "method", "learned", column);
    checks.aims_at(format_args!("{name}, learned"), learned("mean_tsi")?, target, stated);
    for column in
        ["ci_low", "ci_high", "vs_right", "vs_right_high", "vs_position", "vs_position_high"]
    {
        checks.report(format_args!("{name}, learned, {column}"), learned(column)?);
    }
    for baseline in ["vs_right_low", "vs_position_low"] {
        let low = learned(baseline)?;
        checks.holds(format_args!("{name}, learned, {baseline}: {low:.4} (above 0)"), low > 0.0);
    }
    report(checks, name, &table, "position-only", "mean_tsi");
    report(checks, name, &table, "learned-without", "mean_tsi");
    Ok(())
}

/// Whether spans are right as often as their probabilities say, on sections that were not learned from.
fn calibration(prince: &Path, checks: &Checks) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let model = scratch.path().join("model");
    let sections = [1, 2, 3, 5, 6, 7, 9].map(|n| prince.join(format!("section{n}.TextGrid")));
    output(timetrees()?.args(["predict", "train"]).args(&sections[..4]).arg("-o").arg(&model))?;
    let trees = rows("predict parse", &[&[model][..], &sections[4..]].concat())?;
    for column in ["expected", "tsi"] {
        let parsed = trees.iter().filter(|tree| tree["units"].as_u64() > Some(2));
        let values: Vec<f64> = parsed.filter_map(|tree| tree[column].as_f64()).collect();
        let mean = tt_stats::mean(&values).context("nothing was parsed")?;
        checks.report(format_args!("littleprince-en, sections 6 to 9, mean {column}"), mean);
    }
    Ok(())
}

/// Times training and parsing, and tries each corpus's model on the others.
fn stored(corpora: &Path, checks: &mut Checks) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let model = scratch.path().join("model");
    let train = |options: &[&str], corpus: &PathBuf| {
        output(
            timetrees()?
                .args(["predict", "train", "--threads", "2"])
                .args(options)
                .arg(corpus)
                .arg("-o")
                .arg(&model),
        )
    };
    for (name, _) in TARGETS {
        let (corpus, started) = (corpora.join(name), Instant::now());
        train(&[], &corpus)?;
        checks.at_most(
            format_args!("{name}, seconds to train"),
            started.elapsed().as_secs_f64(),
            30.0,
        );
        let started = Instant::now();
        let parsed = rows("predict parse --unit word --threads 2", &[&model, &corpus])?.len();
        let rate = parsed as f64 / started.elapsed().as_secs_f64();
        checks.at_least(format_args!("{name}, sentences parsed in a second"), rate, 1000.0);

        train(&["--unit", "word", "--without", "pitch,intensity"], &corpus)?;
        for (other, _) in TARGETS.into_iter().filter(|(other, _)| *other != name) {
            let table = rows("compare --permutations 0 --model", &[&model, &corpora.join(other)])?;
            for method in ["learned", "position-only"] {
                checks.report(
                    format_args!("{name} on {other}, {method}"),
                    figure(&table, "method", method, "mean_tsi")?,
                );
            }
        }
    }
    Ok(())
}

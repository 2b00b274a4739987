#![doc = include_str!("../README.md")]

mod eval;
mod graph;
mod inner_timing;
mod label;
mod labelling;
mod predictor;
mod span;
mod structure;
mod unit;
mod utterance;

pub use eval::{
    EvalError, Evaluation, Folds, Method, Outcome, Protocol, Set, Summary, Trial, Tuned, Untested,
    Weighting, cross_validate, parse_held_out,
};
pub use graph::{
    Column, Edge, Graph, LARGEST_IN_GRAPH, Mark, Place, Scoring, Similarity, Weights, WeightsError,
};
pub use inner_timing::InnerTiming;
pub use label::{Cue, Label, LabelSet};
pub use labelling::labels;
pub use predictor::{Predictor, Ranked, Scorer};
pub use span::{
    Decoding, LONGEST_PIECE, MOST_PARSES, NetworkSettings, ParseError, Parsed, SpanModel,
    SpanProbability, SpanSettings,
};
pub use structure::{NotationError, Rule, Shape, Structure};
pub use tt_stats::learner::LearnError;
pub use unit::{Movement, Unit, semitones};
pub use utterance::{Example, Norms, Utterance};

//! The best trees for an utterance, with the probability of each of their spans.

use serde::{Deserialize, Serialize};
use tt_tree::Span;

use super::chart::{self, Marginals};
use super::grid::{Grid, Part};
use super::profile::Profile;
use super::{SpanModel, decode, profiles, sum};
use crate::{Shape, Utterance};

/// The most trees that can be asked for.
pub const MOST_PARSES: usize = 1000;

/// What makes a tree the best.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decoding {
    /// It has the highest expected similarity to the true tree. Doubtful groups are left out.
    #[default]
    Expected,
    /// It is the likeliest to be right as a whole.
    Likeliest,
}

impl Decoding {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Expected, Self::Likeliest];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["expected", "likeliest"][self as usize]
    }
}

/// Why an utterance has no tree.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// It has no units.
    #[error("the utterance has no units")]
    Empty,
    /// The model's scores overflow.
    #[error("the model's scores for this utterance are out of range; train it again on more data")]
    OutOfRange,
}

/// A node of a predicted tree.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct SpanProbability {
    /// Its units.
    pub span: Span,
    /// Whether it is a leaf, which is a word, and not a group of leaves.
    pub leaf: bool,
    /// The probability that these units make such a node.
    pub probability: f64,
}

/// A predicted tree.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Parsed {
    /// The tree.
    pub shape: Shape,
    /// The natural logarithm of the probability that all of it is right.
    pub log_probability: f64,
    /// The similarity to the true tree that the model expects: twice the expected common spans over the expected sum of spans.
    pub expected_similarity: f64,
    /// Its groups in preorder, then its leaves.
    pub spans: Vec<SpanProbability>,
    /// The number of pieces that the utterance was cut into. Probabilities take the cuts as given.
    pub pieces: usize,
}

impl SpanModel {
    /// The best `count` trees, the best first. An utterance of more than [`LONGEST_PIECE`](super::LONGEST_PIECE) units
    /// is cut at pauses, and gets one tree whose root joins the pieces.
    pub fn parse(
        &self,
        utterance: &Utterance,
        count: usize,
        decoding: Decoding,
    ) -> Result<Vec<Parsed>, ParseError> {
        let mut pieces = Vec::new();
        for (piece, profile) in profiles(utterance, &self.cues) {
            if profile.units == utterance.units.len() {
                return self.parse_piece(&profile, count.clamp(1, MOST_PARSES), decoding);
            }
            pieces.extend(self.parse_piece(&profile, 1, decoding)?.pop().map(|best| (piece, best)));
        }
        if pieces.is_empty() { Err(ParseError::Empty) } else { Ok(vec![join(&pieces)]) }
    }

    /// The tree with the highest expected similarity to the true one.
    pub fn best(&self, utterance: &Utterance) -> Result<Parsed, ParseError> {
        self.parse(utterance, 1, Decoding::Expected)?.pop().ok_or(ParseError::Empty)
    }

    fn parse_piece(
        &self,
        profile: &Profile,
        count: usize,
        decoding: Decoding,
    ) -> Result<Vec<Parsed>, ParseError> {
        let grid = self.grid(profile.units);
        let scores = self.scores(profile, self.forests.scores(profile, grid));
        let Marginals { log_total, probabilities } =
            chart::marginals(grid, &scores).ok_or(ParseError::OutOfRange)?;
        let similarity = Similarity::new(grid, probabilities);
        let shapes = match decoding {
            Decoding::Expected => similarity.best(count),
            Decoding::Likeliest => {
                decode::best(grid, &scores.iter().map(|&s| s.into()).collect::<Vec<_>>(), count)
            }
        };
        let parsed = |shape: Shape| Parsed {
            log_probability: (sum(&scores, &grid.places(&shape)) - log_total).min(0.0),
            expected_similarity: similarity.of(&shape),
            spans: similarity.nodes(&shape).collect(),
            pieces: 1,
            shape,
        };
        Ok(shapes.into_iter().map(parsed).collect())
    }
}

/// The expected similarity of a tree to the true one.
struct Similarity {
    grid: Grid,
    /// To the user a group is a group, whichever child it is; so each part holds the sum for its kind of node.
    probabilities: Vec<f64>,
    /// Leaves do not count where they are given, as in the TSI.
    counts_leaves: bool,
    expected_spans: f64,
}

impl Similarity {
    fn new(grid: Grid, mut probabilities: Vec<f64>) -> Self {
        let counts_leaves = grid.longest_leaf > 1 || grid.units == 1;
        let mut expected_spans = 0.0;
        for cell in probabilities.chunks_exact_mut(Part::COUNT) {
            let [group, leaf] = [Part::GROUPS, Part::LEAVES].map(|parts| {
                let sum: f64 = parts.iter().map(|&part| cell[part as usize]).sum();
                parts.iter().for_each(|&part| cell[part as usize] = sum.min(1.0));
                sum
            });
            expected_spans += group + if counts_leaves { leaf } else { 0.0 };
        }
        Self { grid, probabilities, counts_leaves, expected_spans }
    }

    fn nodes(&self, shape: &Shape) -> impl Iterator<Item = SpanProbability> {
        let node = move |part: Part| {
            move |&span: &Span| SpanProbability {
                span,
                leaf: part.is_leaf(),
                probability: self.probabilities[self.grid.place(span, part)],
            }
        };
        let groups = shape.groups().iter().map(node(Part::FirstGroup));
        groups.chain(shape.leaves().iter().map(node(Part::FirstLeaf)))
    }

    fn of(&self, shape: &Shape) -> f64 {
        let nodes = self.nodes(shape).filter(|node| self.counts_leaves || !node.leaf);
        let (common, own) =
            nodes.fold((0.0, 0.0), |(sum, n), node| (sum + node.probability, n + 1.0));
        (2.0 * common / (own + self.expected_spans)).min(1.0)
    }

    /// Dinkelbach's method for a ratio: a span is worth having if its probability is above half the best similarity.
    fn best(&self, count: usize) -> Vec<Shape> {
        let decode = |similarity: f64, count| {
            let mut gains: Vec<f64> =
                self.probabilities.iter().map(|p| p - similarity / 2.0).collect();
            gains
                .chunks_exact_mut(Part::COUNT)
                .for_each(|cell| cell[Part::Siblings as usize] = 0.0);
            decode::best(self.grid, &gains, count)
        };
        let mut shapes = decode(0.6, 1);
        loop {
            let similarity = self.of(&shapes[0]);
            let better = decode(similarity, 1);
            if self.of(&better[0]) > similarity + 1e-12 {
                shapes = better;
            } else if count == 1 {
                return better;
            } else {
                shapes = decode(similarity, count);
                shapes[1..].sort_by(|a, b| self.of(b).total_cmp(&self.of(a)));
                return shapes;
            }
        }
    }
}

fn join(pieces: &[(Span, Parsed)]) -> Parsed {
    let units = pieces.last().map_or(0, |(piece, _)| piece.end);
    let mut spans = vec![SpanProbability {
        span: Span { start: 0, end: units },
        leaf: false,
        probability: 1.0,
    }];
    let (mut log_probability, mut expected_similarity) = (0.0, 0.0);
    for (piece, parsed) in pieces {
        let shifted =
            |span: Span| Span { start: piece.start + span.start, end: piece.start + span.end };
        spans.extend(
            parsed.spans.iter().map(|node| SpanProbability { span: shifted(node.span), ..*node }),
        );
        log_probability += parsed.log_probability;
        expected_similarity += parsed.expected_similarity * piece.len() as f64 / units as f64;
    }
    spans.sort_by_key(|node| node.leaf);
    let nodes =
        |leaf| spans.iter().filter(|node| node.leaf == leaf).map(|node| node.span).collect();
    let shape = Shape::new(nodes(true), nodes(false));
    Parsed { shape, log_probability, expected_similarity, spans, pieces: pieces.len() }
}

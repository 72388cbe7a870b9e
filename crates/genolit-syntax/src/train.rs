//! Learning a parser from a treebank.

mod dense;
mod embeddings;
mod learner;
mod lemmas;
mod loss;
mod recurrence;
mod rows;
mod treebank;

use std::fmt;

use fastrand::Rng;
use genolit_clusters::WordVectors;
use genolit_core::{Document, Label};

use self::learner::Learner;
use self::treebank::{Example, Treebank};
use crate::DependencyParser;
use crate::parser::{Learned, MAX_PIECE};

const SEED: u64 = 1;
const BATCH_TOKENS: usize = 500;
/// A small treebank gets smaller batches, so that an epoch still has this many steps.
const MIN_BATCHES: usize = 30;
/// Batches hold sentences whose lengths differ by about this much.
const LENGTH_JITTER: usize = 8;
const PEAK_RATE: f32 = 0.008;
/// The share of training over which the learning rate rises. It then falls to zero.
const WARM_UP: f32 = 0.02;

/// Why a parser could not be trained.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The documents have nothing to learn from.
    #[error(
        "found no dependency tree of 2 to {MAX_PIECE} words: a parser is trained on a treebank, \
         such as a CoNLL-U file"
    )]
    NoTrees,
}

/// How far training has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The passes over the treebank that are done.
    pub epoch: usize,
    /// The passes in all.
    pub epochs: usize,
    /// The last pass's cross-entropy per word, for tags, heads and labels together.
    pub loss: f32,
}

/// Settings for training a [`DependencyParser`].
///
/// Training runs on one thread, and the same documents give the same model.
#[derive(Clone)]
pub struct Trainer {
    vectors: WordVectors,
    width: usize,
    epochs: usize,
}

impl fmt::Debug for Trainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trainer")
            .field("width", &self.width)
            .field("epochs", &self.epochs)
            .finish_non_exhaustive()
    }
}

impl Trainer {
    /// The built-in parser's width.
    pub const DEFAULT_WIDTH: u16 = 32;
    /// The built-in parser's number of passes.
    pub const DEFAULT_EPOCHS: u16 = 24;

    /// The built-in parser's settings. The `vectors` may be empty, at some cost in accuracy.
    pub fn new(vectors: WordVectors) -> Self {
        Self { vectors, width: Self::DEFAULT_WIDTH.into(), epochs: Self::DEFAULT_EPOCHS.into() }
    }

    /// Sets the units in each direction of each LSTM, rounded up to a multiple of 16. Wider is
    /// slower and more accurate.
    pub fn width(self, width: u16) -> Self {
        Self { width: usize::from(width.max(1)).next_multiple_of(16), ..self }
    }

    /// Sets the number of passes over the treebank, at least 1.
    pub fn epochs(self, epochs: u16) -> Self {
        Self { epochs: epochs.max(1).into(), ..self }
    }

    /// Learns from the parsed sentences of up to 200 words, and reports after each pass.
    pub fn train(
        &self,
        docs: &[Document],
        mut report: impl FnMut(Progress),
    ) -> Result<DependencyParser, TrainError> {
        let treebank = Treebank::new(docs)?;
        let mut rng = Rng::with_seed(SEED);
        let mut learner = Learner::new(&treebank, self, &mut rng);
        for epoch in 0..self.epochs {
            let batches = batches(&treebank, &mut rng);
            let mut loss = 0.0;
            for (index, batch) in batches.iter().enumerate() {
                let epochs_done = epoch as f32 + (index as f32 + 0.5) / batches.len() as f32;
                let done = epochs_done / self.epochs as f32;
                loss += learner.add_gradients(batch, &mut rng);
                learner.update(PEAK_RATE * (done / WARM_UP).min(1.0 - done));
            }
            let loss = loss / treebank.tokens() as f32;
            report(Progress { epoch: epoch + 1, epochs: self.epochs, loss });
        }

        let (embeddings, network) = learner.finish();
        let is_known = |word: &str| self.vectors.get(word).is_some();
        let with_rules = |tag: &Label| (tag.clone(), lemmas::learn(docs, tag, is_known));
        let tags = treebank.tags.iter().map(with_rules).collect();
        let learned = Learned { tags, dependencies: treebank.dependencies, embeddings, network };
        Ok(DependencyParser::new(learned, self.vectors.clone()))
    }
}

/// Sentences of like length together, longest first, with the batches in random order.
fn batches<'a>(treebank: &'a Treebank, rng: &mut Rng) -> Vec<Vec<&'a Example<'a>>> {
    let mut examples: Vec<_> = treebank.examples.iter().collect();
    rng.shuffle(&mut examples);
    examples.sort_by_cached_key(|example| example.len() + rng.usize(..LENGTH_JITTER));

    let batch_tokens = BATCH_TOKENS.min(treebank.tokens() / MIN_BATCHES);
    let mut batches = Vec::new();
    let (mut batch, mut tokens) = (Vec::new(), 0);
    for (index, &example) in examples.iter().enumerate() {
        batch.push(example);
        tokens += example.len();
        if tokens >= batch_tokens || index + 1 == examples.len() {
            batch.sort_by_key(|example| std::cmp::Reverse(example.len()));
            batches.push(std::mem::take(&mut batch));
            tokens = 0;
        }
    }
    rng.shuffle(&mut batches);
    batches
}

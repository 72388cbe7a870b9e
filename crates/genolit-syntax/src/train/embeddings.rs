//! The network's inputs while it is trained.

use std::collections::BTreeMap;

use fastrand::Rng;
use genolit_clusters::WordVectors;
use genolit_maxent::Feature;
use ndarray::Array2;
use rustc_hash::FxHashMap;

use super::dense::{Parameter, Step};
use super::rows::{add, row, row_mut};
use super::treebank::{Token, Treebank};
use crate::matrix::Matrix;
use crate::spelling;
use crate::words::{Embeddings, copy_vector, input_width};

const WIDTH: usize = 48;
const MIN_COUNT: u32 = 3;
const INITIAL_LIMIT: f32 = 0.1;
/// A feature seen this often is hidden half the time, as if the word were new.
const HALF_HIDDEN_COUNT: f32 = 15.0;
/// The share of words whose vector is hidden, as if they were too rare to have one.
const HIDDEN_VECTORS: f32 = 0.05;

pub(super) struct Inputs {
    features: Vec<Feature>,
    /// Each feature's row, and how often it is hidden.
    rows: FxHashMap<Feature, (usize, f32)>,
    table: Parameter,
    vectors: WordVectors,
    /// The rows that the last batch used, each with its word.
    used: Vec<(usize, usize)>,
}

impl Inputs {
    pub(super) fn new(treebank: &Treebank, vectors: WordVectors, rng: &mut Rng) -> Self {
        let mut counts = BTreeMap::<Feature, u32>::new();
        for token in treebank.examples.iter().flatten() {
            for feature in spelling::features(token.text) {
                *counts.entry(feature).or_default() += 1;
            }
        }
        counts.retain(|_, count| *count >= MIN_COUNT);
        let entry = |(row, (&feature, &count))| {
            (feature, (row, HALF_HIDDEN_COUNT / (HALF_HIDDEN_COUNT + count as f32)))
        };
        Self {
            rows: counts.iter().enumerate().map(entry).collect(),
            table: Parameter::new((counts.len(), WIDTH), INITIAL_LIMIT, rng),
            features: counts.into_keys().collect(),
            vectors,
            used: Vec::new(),
        }
    }

    pub(super) fn width(&self) -> usize {
        input_width(WIDTH, &self.vectors)
    }

    pub(super) fn forward(&mut self, tokens: &[&Token], rng: &mut Rng) -> Array2<f32> {
        let mut inputs = Array2::zeros((tokens.len(), self.width()));
        self.used.clear();
        for (word, token) in tokens.iter().enumerate() {
            let (sums, vector) = row_mut(&mut inputs, word).split_at_mut(WIDTH);
            for feature in spelling::features(token.text) {
                if let Some(&(index, hidden)) = self.rows.get(&feature)
                    && rng.f32() >= hidden
                {
                    add(sums, row(&self.table.values, index));
                    self.used.push((index, word));
                }
            }
            if rng.f32() >= HIDDEN_VECTORS {
                copy_vector(&self.vectors, token.text, vector);
            }
        }
        inputs
    }

    pub(super) fn backward(&mut self, gradient: &Array2<f32>) {
        for &(index, word) in &self.used {
            add(row_mut(&mut self.table.gradient, index), row(gradient, word));
        }
    }

    pub(super) fn update(&mut self, step: Step) {
        self.used.sort_unstable();
        self.used.dedup_by_key(|&mut (row, _)| row);
        for &(row, _) in &self.used {
            self.table.update_row(row, step);
        }
    }

    pub(super) fn finish(self) -> Embeddings {
        let Matrix { columns, unit, values } = self.table.quantize(i8::MAX.into());
        let values = values.into_iter().map(|value| value as i8).collect();
        Embeddings::new(self.features, Matrix { columns, unit, values })
    }
}

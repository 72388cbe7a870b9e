//! The part of the network that sees one word alone.

use std::sync::OnceLock;

use genolit_clusters::WordVectors;
use genolit_core::Label;
use genolit_maxent::{Directory, Feature};
use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use crate::linear::{INPUT_UNIT, Linear, to_input};
use crate::matrix::Matrix;
use crate::network::Network;
use crate::spelling;

/// A learned vector for each spelling feature that the treebank had often enough.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Embeddings {
    /// Sorted.
    pub(crate) features: Vec<Feature>,
    pub(crate) rows: Matrix<i8>,
    #[serde(skip)]
    directory: OnceLock<Directory>,
}

/// The width of the network's input: summed embeddings, the word vector, and padding to a pair.
pub(crate) fn input_width(embedding_width: usize, vectors: &WordVectors) -> usize {
    (embedding_width + vectors.dimensions()).next_multiple_of(2)
}

/// Writes a word's vector, if it has one, to the start of `inputs`.
pub(crate) fn copy_vector(vectors: &WordVectors, word: &str, inputs: &mut [f32]) {
    if let Some(vector) = vectors.get(word) {
        inputs.iter_mut().zip(vector).for_each(|(input, value)| *input = value);
    }
}

impl Embeddings {
    #[cfg(feature = "train")]
    pub(crate) fn new(features: Vec<Feature>, rows: Matrix<i8>) -> Self {
        Self { features, rows, directory: OnceLock::new() }
    }

    pub(crate) fn is_consistent(&self) -> bool {
        self.rows.rows() == Some(self.features.len())
            && self.rows.columns <= u16::MAX.into()
            && self.features.is_sorted()
    }

    fn add_to(&self, word: &str, sums: &mut [f32]) {
        let key = |feature: &Feature| feature.bits();
        let directory =
            self.directory.get_or_init(|| Directory::new(self.features.iter().map(key)));
        directory
            .for_each(&spelling::features(word), key, |_, row| self.rows.add_row_to(row, sums));
    }
}

/// A word's input to the first encoder's gates, and its lemmas for up to two tags.
pub(crate) struct WordState {
    gates: Box<[i16]>,
    lemmas: [OnceLock<(u32, Label)>; 2],
}

impl WordState {
    pub(crate) fn new(
        word: &str,
        embeddings: &Embeddings,
        vectors: &WordVectors,
        network: &Network<Linear>,
    ) -> Self {
        let (word, mut values) = (spelling::plain(word), vec![0.0; network.word.shape().0]);
        embeddings.add_to(word, &mut values);
        copy_vector(vectors, word, &mut values[embeddings.rows.columns..]);
        let mut rounded = Vec::from_iter(values.iter().map(|&value| to_input(value)));
        network.word.apply(&rounded, &mut values);
        rounded.clear();
        rounded.extend(values.iter().map(|&value| to_input(value).max(0)));
        network.encoders[0].input.apply(&rounded, &mut values);
        let gates = values.iter().map(|&value| to_input(value)).collect();
        Self { gates, lemmas: Default::default() }
    }

    pub(crate) fn get_gates(&self) -> &[i16] {
        &self.gates
    }

    pub(crate) fn copy_gates(&self, sums: &mut [f32]) {
        widen(&self.gates, sums);
    }

    /// Returns the word's lemma when it has the tag with `tag_id`.
    pub(crate) fn get_lemma(&self, tag_id: u32, find_lemma: impl Fn() -> Label) -> Label {
        let mut entries =
            self.lemmas.iter().map(|cell| cell.get_or_init(|| (tag_id, find_lemma())));
        entries.find(|(id, _)| *id == tag_id).map_or_else(&find_lemma, |(_, lemma)| lemma.clone())
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn widen(rounded: &[i16], values: &mut [f32]) {
    for (value, &rounded) in values.iter_mut().zip(rounded) {
        *value = f32::from(rounded) * INPUT_UNIT;
    }
}

//! What the linker knows without gold labels.

use genolit_learn::retrieval::Retriever;
use genolit_lexicon::{Key, Lexicon, singular};
use genolit_maxent::{Feature, MaxEnt};

use crate::count_table::CountTable;

/// Statistics from unlabelled papers and machine labels, and an embedding of disease names.
///
/// Each part is optional. The `train` feature adds a method that builds each.
#[derive(Clone, Debug, Default)]
pub struct LinkPriors {
    pub(crate) counts: CountTable,
    /// The names in the machine labels.
    pub(crate) names: Lexicon,
    pub(crate) headings: HeadingIndex,
    /// See [`crate::species::topic`].
    pub(crate) topic_classifier: Option<MaxEnt>,
}

/// Finds the MeSH descriptors that a disease name means, whatever words they are named by.
#[derive(Clone, Debug, Default)]
pub(crate) struct HeadingIndex {
    pub retriever: Retriever,
    /// The id of each class of `retriever`.
    pub ids: Vec<String>,
}

impl HeadingIndex {
    /// Returns up to `limit` ids with their probabilities, most probable first.
    pub fn find_headings(&self, key: &Key, limit: usize) -> impl Iterator<Item = (&str, f32)> {
        let classes = self.retriever.find_classes(&extract_name_features(key), limit).into_iter();
        classes
            .filter_map(|(class, probability)| Some((self.ids.get(class)?.as_str(), probability)))
    }
}

/// Returns the words of `key` with their affixes. Stored models read these, so they are append-only.
pub(crate) fn extract_name_features(key: &Key) -> Vec<Feature> {
    const AFFIX_LENS: [usize; 2] = [4, 6];
    let mut features = Vec::new();
    for word in key.words() {
        let word = singular(word).map_or(word, |(stem, _)| stem);
        features.push(Feature::new("word").with(word));
        for len in AFFIX_LENS.into_iter().filter(|&len| len <= word.len()) {
            let bytes = word.as_bytes();
            features.push(Feature::new("prefix").with(&bytes[..len]));
            features.push(Feature::new("suffix").with(&bytes[bytes.len() - len..]));
        }
    }
    features
}

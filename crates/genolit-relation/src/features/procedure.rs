//! Features that predict whether a sentence describes a study's aim or method.
//!
//! Cue words cover the common phrases. A classifier that is trained on structured abstracts also
//! covers the rare ones, of which a relation corpus has too few examples.

use genolit_maxent::{Feature, Features};

const MAX_WORDS: usize = 60;
/// This many words at the start of a sentence, which are the most informative, also form bigrams.
const BIGRAM_WORDS: usize = 6;

/// Adds the features of a sentence, given the [hashes](genolit_deppath::append_word_hashes) of its `words`.
pub(crate) fn add_procedure_features(words: &[Feature], features: &mut Features) {
    let mut previous = Feature::default();
    for (index, &word) in words.iter().take(MAX_WORDS).enumerate() {
        features.add("word", word);
        if index < BIGRAM_WORDS {
            features.add("opening", (previous, word));
        }
        previous = word;
    }
}

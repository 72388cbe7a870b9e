//! Word stems by truncation, and the overlap of names with sets of stems.

use genolit_core::{Document, Span};
use rustc_hash::FxHashSet;

use super::word_lists::{DISEASE_HEADS, DISEASE_QUALIFIERS};

const STEM_BYTES: usize = 8;

/// Packs the first `STEM_BYTES` of `word`, in lowercase, into an integer. A feature input.
pub(crate) fn stem_word(word: &str) -> u64 {
    let bytes = word.bytes().take(STEM_BYTES);
    bytes.fold(0, |stem, byte| stem << 8 | u64::from(byte.to_ascii_lowercase()))
}

/// Returns [`stem_word`] of the `token` of `text`, which is not empty. It reads one machine word,
/// where a loop over the bytes would be mispredicted.
#[inline]
pub(crate) fn stem_token(text: &str, token: Span) -> u64 {
    let Some(bytes) = text.as_bytes()[token.start..].first_chunk::<STEM_BYTES>() else {
        return stem_word(&text[token]);
    };
    let mut lowercase = *bytes;
    lowercase.make_ascii_lowercase();
    u64::from_be_bytes(lowercase) >> (8 * STEM_BYTES.saturating_sub(token.len()))
}

/// Returns the words of a disease `name` that distinguish it from most others.
pub(crate) fn list_distinctive_words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|character: char| !character.is_alphabetic()).filter(|word| {
        word.len() > 3
            && !DISEASE_HEADS.contains(word.strip_suffix('s').unwrap_or(word))
            && !DISEASE_QUALIFIERS.contains(word)
    })
}

/// The distinct stems of a document or a name.
#[derive(Default)]
pub(crate) struct StemSet {
    /// A document's stems in order of first occurrence. Empty for a name.
    pub ordered: Vec<u64>,
    set: FxHashSet<u64>,
}

impl StemSet {
    pub fn from_document(doc: &Document) -> Self {
        let mut stems = Self::default();
        stems.set.reserve(doc.tokens().len().min(1000));
        stems.ordered.reserve(doc.tokens().len().min(1000));
        let tokens = doc.tokens().iter().map(|&token| stem_token(doc.text(), token));
        stems.ordered.extend(tokens.filter(|&stem| stems.set.insert(stem)));
        stems
    }

    pub fn from_name(name: &str) -> Self {
        let words = name.split(|character: char| !character.is_alphanumeric());
        Self { ordered: Vec::new(), set: words.map(stem_word).collect() }
    }

    pub fn contains(&self, word: &str) -> bool {
        self.set.contains(&stem_word(word))
    }

    /// Whether the set has `word`, its plural or its singular.
    pub fn contains_inflection(&self, word: &str) -> bool {
        let plural = stem_word(word) << 8 | u64::from(b's');
        self.contains(word)
            || word.len() < STEM_BYTES && self.set.contains(&plural)
            || word.strip_suffix('s').is_some_and(|singular| self.contains(singular))
    }

    /// Whether the set has any distinctive word of `name`.
    pub fn contains_any_of(&self, name: &str) -> bool {
        list_distinctive_words(name).any(|word| self.contains_inflection(word))
    }

    /// Whether the set has more than half of the distinctive words of `name`.
    pub fn contains_most_of(&self, name: &str) -> bool {
        let words = list_distinctive_words(name);
        words.map(|word| if self.contains_inflection(word) { 1 } else { -1 }).sum::<i32>() > 0
    }
}

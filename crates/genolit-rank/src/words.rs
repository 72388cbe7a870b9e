//! Words as hashes, and lists of them.

use genolit_core::{Document, Span, word_list};
use genolit_maxent::Feature;
use rustc_hash::FxHashMap;

/// What every number is read as.
pub(crate) const NUMBER: &str = "0";

/// A token in lower case, with all numbers alike. `buffer` is used only if that changes it.
#[inline]
pub(crate) fn fold<'a>(token: &'a str, buffer: &'a mut String) -> &'a str {
    if token.starts_with(|first: char| first.is_ascii_digit()) {
        return NUMBER;
    }
    if !token.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return token;
    }
    buffer.clear();
    buffer.push_str(token);
    buffer.make_ascii_lowercase();
    buffer
}

/// The hashes of a run of [`fold`]ed tokens.
#[derive(Debug, Default)]
pub(crate) struct Words {
    pub(crate) hashes: Vec<Feature>,
    buffer: String,
}

impl Words {
    pub(crate) fn load(&mut self, doc: &Document, tokens: &[Span]) {
        let hash = |&token: &Span| Feature::new(fold(&doc.text()[token], &mut self.buffer));
        self.hashes.clear();
        self.hashes.extend(tokens.iter().map(hash));
    }
}

/// The class of each word in a list whose lines read `class: word word`.
pub(crate) fn classes(text: &'static str) -> FxHashMap<Feature, &'static str> {
    word_list::roles(text).map(|(word, class)| (Feature::new(word), class)).collect()
}

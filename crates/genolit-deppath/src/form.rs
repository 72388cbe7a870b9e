//! Words as features see them, hashed once for each distinct word.

use std::ops::Range;
use std::sync::LazyLock;

use genolit_core::{Document, WordTable};
use genolit_maxent::{Feature, Value};

use crate::{Graph, stem};

static WORD_HASHES: LazyLock<WordTable<Hashes>> = LazyLock::new(WordTable::default);

/// Appends the hash of each of the document's `tokens`, in ASCII lower case, to `hashes`.
pub fn append_word_hashes(document: &Document, tokens: Range<usize>, hashes: &mut Vec<Feature>) {
    append_hashes(document, tokens, hashes, |hashes| hashes.word);
}

/// Appends what `select` takes from the hashes of each of the document's `tokens` to `output`.
pub(crate) fn append_hashes<T>(
    document: &Document,
    tokens: Range<usize>,
    output: &mut Vec<T>,
    select: impl Fn(Hashes) -> T,
) {
    let word_ids = &document.word_ids()[tokens.clone()];
    WORD_HASHES.prefetch(word_ids);
    WORD_HASHES.with(|values| {
        output.extend(word_ids.iter().zip(tokens.start..).map(|(&word_id, token)| {
            let compute = || Hashes::of_word(&document.token_text(token).to_ascii_lowercase());
            select(*values.get(word_id, compute))
        }));
    });
}

/// The hashes of a word in lower case and of its stem.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hashes {
    pub(crate) word: Feature,
    pub(crate) stem: Feature,
}

impl Hashes {
    fn of_word(lower: &str) -> Self {
        let (word, stem) = (Feature::new(lower), stem(lower));
        Self { word, stem: if stem.len() == lower.len() { word } else { Feature::new(stem) } }
    }

    pub(crate) fn of_label(label: &str) -> Self {
        let word = Feature::new(label);
        Self { word, stem: word }
    }
}

/// A word, a stem or a mention's label. As a feature's value it equals its [`text`](Self::text),
/// which is only looked up when the feature is named.
#[derive(Clone, Copy, Debug)]
pub struct Form<'a> {
    hash: Feature,
    source: Source<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Text(&'a str),
    Word(&'a Graph, usize),
    Stem(&'a Graph, usize),
}

impl<'a> Form<'a> {
    /// What stands for a missing word.
    pub const NONE: Self = Self::new("(none)");

    /// A form with this text.
    #[inline]
    pub const fn new(text: &'a str) -> Self {
        Self { hash: Feature::new(text), source: Source::Text(text) }
    }

    /// The hash of its text.
    #[inline]
    pub fn hash(self) -> Feature {
        self.hash
    }

    /// Its text.
    pub fn text(self) -> &'a str {
        let label = |graph: &'a Graph, word| graph.entity(word).map(|it| it.label.as_str());
        match self.source {
            Source::Text(text) => text,
            Source::Word(graph, word) => label(graph, word).unwrap_or(graph.tree.lower(word)),
            Source::Stem(graph, word) => label(graph, word).unwrap_or(stem(graph.tree.lower(word))),
        }
    }
}

impl Value for Form<'_> {
    #[inline]
    fn hash_into(&self, feature: Feature) -> Feature {
        feature.with(self.hash)
    }

    fn describe(&self, name: &mut String) {
        self.text().describe(name);
    }
}

impl Graph {
    /// A word as features see it: its mention's label if it lies in one, else in lower case.
    #[inline]
    pub fn blinded(&self, word: usize) -> Form<'_> {
        Form { hash: self.hashes[word].word, source: Source::Word(self, word) }
    }

    /// Like [`blinded`](Self::blinded), but a word outside mentions is cut to its [`stem`].
    #[inline]
    pub fn stem(&self, word: usize) -> Form<'_> {
        Form { hash: self.hashes[word].stem, source: Source::Stem(self, word) }
    }
}

//! Relation terms, matched by stem.

use std::collections::BTreeSet;

use genolit_maxent::{Feature, FeatureIndex};
use serde::{Deserialize, Serialize};

use crate::Tree;

/// The endings that [`stem`] removes from a word with this last letter, each before any that it
/// ends with.
const fn suffixes(last: u8) -> &'static [&'static [u8]] {
    match last {
        b's' => &[
            b"ibilities",
            b"ations",
            b"ates",
            b"ments",
            b"ions",
            b"ings",
            b"ies",
            b"es",
            b"ss",
            b"s",
        ],
        b'e' => &[b"ative", b"ate", b"ible", b"ive", b"e"],
        b'd' => &[b"ated", b"ied", b"ed"],
        b'g' => &[b"ating", b"ing"],
        b'n' => &[b"ation", b"ion"],
        b'y' => &[b"ibility", b"y"],
        b't' => &[b"ment"],
        _ => &[],
    }
}

const SHORTEST_STEM: usize = 3;

/// A lower-case word without its inflection or nominalizing suffix.
///
/// The stem is always the start of the word, so nothing is allocated. Stored models hold stems,
/// so the rules never change.
///
/// ```
/// use genolit_deppath::stem;
///
/// assert_eq!(["associated", "association", "associates"].map(stem), ["associ"; 3]);
/// assert_eq!(["express", "expression", "expressed"].map(stem), ["express"; 3]);
/// ```
pub fn stem(word: &str) -> &str {
    let bytes = word.as_bytes();
    // Most endings differ within a byte or two from the back, which is quicker than `ends_with`.
    let fits = |suffix: &&&[u8]| {
        bytes.len() >= suffix.len() + SHORTEST_STEM
            && suffix.iter().rev().zip(bytes.iter().rev()).skip(1).all(|(a, b)| a == b)
    };
    match suffixes(bytes.last().copied().unwrap_or_default()).iter().find(fits) {
        None | Some(&b"ss") => word,
        Some(suffix) => &word[..word.len() - suffix.len()],
    }
}

/// Words that signal a relation, such as "cause" and "associate". Any form of a word matches.
///
/// ```
/// let terms: genolit_deppath::Terms = ["Cause", "associate"].into_iter().collect();
/// assert!(terms.contains("causing") && terms.contains("association"));
/// assert!(!terms.contains("because"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stems", into = "Stems")]
pub struct Terms {
    stems: BTreeSet<String>,
    hashes: FeatureIndex,
}

impl Terms {
    /// Whether a lower-case word is a form of one of the terms.
    pub fn contains(&self, word: &str) -> bool {
        self.hashes.get(Feature::new(stem(word))).is_some()
    }

    /// The same for a word of a tree, and quicker. False past the last word.
    #[inline]
    pub fn has(&self, tree: &Tree, word: usize) -> bool {
        tree.hashes.get(word).is_some_and(|hashes| self.hashes.get(hashes.stem).is_some())
    }
}

#[derive(Serialize, Deserialize)]
struct Stems(BTreeSet<String>);

impl From<Stems> for Terms {
    fn from(Stems(stems): Stems) -> Self {
        let hashes = Vec::from_iter(stems.iter().map(|stem| Feature::new(stem))).into();
        Self { stems, hashes }
    }
}

impl From<Terms> for Stems {
    fn from(terms: Terms) -> Self {
        Self(terms.stems)
    }
}

impl<S: AsRef<str>> FromIterator<S> for Terms {
    fn from_iter<I: IntoIterator<Item = S>>(words: I) -> Self {
        let stem_of = |word: S| stem(&word.as_ref().to_ascii_lowercase()).to_owned();
        Stems(words.into_iter().map(stem_of).collect()).into()
    }
}

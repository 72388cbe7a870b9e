//! Lemmas by rules on a word's ending, checked against the words of the unlabelled text.

use std::collections::BTreeMap;

use genolit_core::Label;
use serde::{Deserialize, Serialize};

/// Stands before a word, so that an ending can be the whole of it.
pub(crate) const WORD_START: char = ' ';
/// Longer endings are not listed, which bounds the work on a very long token.
const MAX_ENDING: usize = 24;
/// Almost any shorter string is a word of some text, so finding it there says nothing.
const MIN_CHECKED_LEMMA: usize = 4;

/// The only endings after which English inflects with "es" rather than "s".
const ENDINGS_BEFORE_ES: [&str; 6] = ["s", "x", "z", "ch", "sh", "o"];

/// Turns a word in small letters into its lemma.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub(crate) remove: Label,
    pub(crate) append: Label,
}

impl Edit {
    fn apply(&self, word: &str) -> Option<String> {
        let lemma = [word.strip_suffix(self.remove.as_str())?, &self.append].concat();
        (!lemma.is_empty()).then_some(lemma)
    }
}

/// How the words of one tag are inflected.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LemmaRules {
    /// The longest ending that is listed decides.
    pub(crate) by_ending: BTreeMap<Label, Edit>,
    /// The common edits, commonest first, to try when that gives no known word.
    pub(crate) regular: Vec<Edit>,
}

/// The endings of `word`, longest first.
pub(crate) fn endings(word: &str) -> impl Iterator<Item = &str> {
    (word.len().saturating_sub(MAX_ENDING)..word.len()).filter_map(|start| word.get(start..))
}

impl LemmaRules {
    pub(crate) fn edit(&self, word: &str) -> Option<&Edit> {
        endings(word).find_map(|ending| self.by_ending.get(ending))
    }

    /// The first known word that a regular edit makes of `word`.
    pub(crate) fn regular_lemma(
        &self,
        word: &str,
        is_known: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let mut lemmas = self.regular.iter().filter_map(|edit| edit.apply(word));
        lemmas.find(|lemma| lemma.len() >= MIN_CHECKED_LEMMA && is_known(lemma))
    }

    /// The lemma of `word`, in small letters.
    pub(crate) fn lemma(&self, word: &str, is_known: impl Fn(&str) -> bool) -> Label {
        let mut marked = word.to_lowercase();
        marked.insert(0, WORD_START);
        let word = &marked[WORD_START.len_utf8()..];
        match self.edit(&marked).and_then(|edit| edit.apply(word)) {
            Some(lemma) if is_known(&lemma) => lemma.as_str().into(),
            guess => {
                let is_candidate = |lemma: &str| {
                    is_known(lemma)
                        && !guess.as_ref().is_some_and(|guess| drops_final_e(word, guess, lemma))
                };
                self.regular_lemma(word, is_candidate).or(guess).as_deref().unwrap_or(word).into()
            }
        }
    }
}

/// Returns whether `guess` is `word` without its "s", and `lemma` also lacks an "e" that cannot belong
/// to that suffix, as "strip" does for "stripes".
fn drops_final_e(word: &str, guess: &str, lemma: &str) -> bool {
    word.strip_suffix('s') == Some(guess)
        && guess.strip_suffix('e') == Some(lemma)
        && !ENDINGS_BEFORE_ES.iter().any(|ending| lemma.ends_with(ending))
}

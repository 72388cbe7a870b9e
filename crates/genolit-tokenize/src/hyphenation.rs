//! Decides whether a hyphen at a line end belongs to its word.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::cluster::SOFT_HYPHEN;

/// One lower-case entry per line, sorted by bytes: words, compounds that are usually hyphenated
/// (`long-term`), and suffixes (`-related`). The `spellings` recipe counts them in unlabelled text.
const SPELLINGS: &str = include_str!("words/spellings.txt");
/// A shorter fragment after the hyphen is a syllable even if it is also a word.
const MIN_RIGHT_WORD_BYTES: usize = 3;
/// Typesetters leave at least this many letters on each side of a break.
const MIN_FRAGMENT_LETTERS: usize = 2;
pub(crate) const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{2011}'];

/// Tells hyphenation ("asso-ciation") from a compound's own hyphen ("early-onset") at a line end.
///
/// The document's own spelling decides first, and then a table of words from biomedical text.
///
/// ```
/// let dehyphenator = genolit_tokenize::Dehyphenator::new("It was nonsyndromic.");
/// assert!(!dehyphenator.keeps_hyphen("asso", "ciation"));
/// assert!(dehyphenator.keeps_hyphen("early", "onset"));
/// assert!(!dehyphenator.keeps_hyphen("non", "syndromic"));
/// ```
#[derive(Debug)]
pub struct Dehyphenator<'a> {
    text: Cow<'a, str>,
    /// The frequency in `text` of each word, and of each pair of words around a hyphen.
    counts: OnceCell<FxHashMap<String, usize>>,
}

impl<'a> Dehyphenator<'a> {
    /// Takes the document's `text`, in which hyphenated line ends are still followed by whitespace.
    pub fn new(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), counts: OnceCell::new() }
    }

    /// Returns whether the hyphen between the text `before` it and the text `after` the line break
    /// is part of the spelling. Only the letters and digits next to the hyphen are read.
    pub fn keeps_hyphen(&self, before: &str, after: &str) -> bool {
        let (left, right) = (get_last_word(before), get_first_word(after));
        let (left_key, right_key) = (fold_word(left), fold_word(right));
        let (joined, compound) =
            (format!("{left_key}{right_key}"), format!("{left_key}-{right_key}"));
        let is_fragment = |key: &str| {
            key.chars().count() >= MIN_FRAGMENT_LETTERS && key.contains(char::is_alphabetic)
        };
        if !is_fragment(&left_key) || !is_fragment(&right_key) {
            return true;
        }
        let is_lowercase = |c: char| c.is_lowercase() || c == SOFT_HYPHEN;
        let is_ordinary_word = left.starts_with(char::is_alphabetic)
            && left.chars().skip(1).chain(right.chars()).all(is_lowercase);
        match self.count_spelling(&compound).cmp(&self.count_spelling(&joined)) {
            Ordering::Greater => true,
            Ordering::Less => false,
            Ordering::Equal if is_listed(&compound) => true,
            Ordering::Equal if is_ordinary_word => {
                let are_words = is_listed(&left_key)
                    && right_key.len() >= MIN_RIGHT_WORD_BYTES
                    && is_listed(&right_key);
                !is_listed(&joined) && (are_words || is_listed(&format!("-{right_key}")))
            }
            // "ASSO-CIATION" is hyphenation, and "HLA-DRB1" and "MLH1-deficient" are not.
            Ordering::Equal => {
                !(left.chars().chain(right.chars()).all(char::is_uppercase) && is_listed(&joined))
            }
        }
    }

    /// Returns whether the last word of `before` and the first of `after` together are a word of the
    /// document or of the table.
    pub fn forms_word(&self, before: &str, after: &str) -> bool {
        let joined = fold_word(get_last_word(before)) + &fold_word(get_first_word(after));
        is_listed(&joined) || self.count_spelling(&joined) > 0
    }

    fn count_spelling(&self, spelling: &str) -> usize {
        let counts = self.counts.get_or_init(|| count_spellings(&self.text));
        counts.get(spelling).copied().unwrap_or(0)
    }
}

fn count_spellings(text: &str) -> FxHashMap<String, usize> {
    let mut counts = FxHashMap::default();
    for compound in text.split(|c| !is_word_character(c) && !HYPHENS.contains(&c)) {
        let mut previous: Option<&str> = None;
        for word in compound.split(HYPHENS) {
            *counts.entry(fold_word(word)).or_default() += 1;
            if let Some(left) = previous.replace(word) {
                *counts.entry(format!("{}-{}", fold_word(left), fold_word(word))).or_default() += 1;
            }
        }
    }
    counts
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == SOFT_HYPHEN
}

pub(crate) fn get_first_word(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(is_word_character).len()]
}

pub(crate) fn get_last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word_character).len()..]
}

/// Returns the letters of a Latin ligature.
pub(crate) fn expand_ligature(character: char) -> Option<&'static str> {
    let index = u32::from(character).checked_sub(u32::from('ﬀ'))?;
    ["ff", "fi", "fl", "ffi", "ffl", "st", "st"].get(index as usize).copied()
}

/// Returns `word` in lower case, without ligatures or soft hyphens.
fn fold_word(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(word.len());
    for character in word.chars().filter(|&character| character != SOFT_HYPHEN) {
        match expand_ligature(character) {
            Some(letters) => folded.push_str(letters),
            None => folded.extend(character.to_lowercase()),
        }
    }
    folded
}

/// Searches the lines of [`SPELLINGS`] by bisection, so that the table needs no loading.
fn is_listed(entry: &str) -> bool {
    let mut lines = SPELLINGS;
    while !lines.is_empty() {
        let start = lines[..lines.len() / 2].rfind('\n').map_or(0, |end| end + 1);
        let (line, rest) = lines[start..].split_once('\n').unwrap_or((&lines[start..], ""));
        lines = match entry.cmp(line.trim_end()) {
            Ordering::Equal => return true,
            Ordering::Less => &lines[..start],
            Ordering::Greater => rest,
        };
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bisection_finds_exactly_the_listed_entries() {
        assert!(SPELLINGS.is_ascii() && SPELLINGS.lines().is_sorted());
        for entry in SPELLINGS.lines() {
            assert!(is_listed(entry) && !is_listed(&format!("{entry}0")), "{entry}");
        }
        assert!(!is_listed(""));
    }
}

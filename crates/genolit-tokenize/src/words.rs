//! The word lists behind the rules.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

/// No listed word is longer.
const LONGEST: usize = 16;

/// Words separated by white space, in which a line that starts with `#` is a comment.
pub(crate) struct WordList(FxHashSet<&'static [u8]>);

impl WordList {
    fn new(source: &'static str) -> Self {
        Self(genolit_core::word_list::words(source).map(str::as_bytes).collect())
    }

    pub(crate) fn has(&self, word: &str) -> bool {
        self.0.contains(word.as_bytes())
    }

    /// Looks a word up in a list that is written in lower case.
    pub(crate) fn has_in_any_case(&self, word: &str) -> bool {
        let mut buffer = [0; LONGEST];
        buffer.get_mut(..word.len()).is_some_and(|lower| {
            lower.copy_from_slice(word.as_bytes());
            lower.make_ascii_lowercase();
            self.0.contains(&*lower)
        })
    }
}

macro_rules! word_lists {
    ($($name:ident = $file:literal),* $(,)?) => {$(
        pub(crate) static $name: LazyLock<WordList> =
            LazyLock::new(|| WordList::new(include_str!($file)));
    )*};
}

word_lists! {
    GIVEN_NAMES = "words/given-names.txt",
    HEADINGS = "words/headings.txt",
    LABELLED = "words/labelled.txt",
    LEADING = "words/leading.txt",
    LINKING = "words/linking.txt",
    NUMBERING = "words/numbering.txt",
    OPENERS = "words/openers.txt",
    PREFIXES = "words/prefixes.txt",
    TRAILING = "words/trailing.txt",
}

pub(crate) fn starts_upper(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

pub(crate) fn starts_digit(word: &str) -> bool {
    word.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

pub(crate) fn is_integer(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether it is nothing but the letters a to z, unlike "p53" or "mTOR".
pub(crate) fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// Whether it is a capital and then lower-case letters, like "Okafor".
pub(crate) fn is_capitalized(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.next().is_some_and(char::is_lowercase)
        && letters.all(char::is_alphabetic)
}

pub(crate) fn is_one_capital(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z'])
}

//! Hashes of normalized names. Stored gazetteers hold them, so the rules cannot change.
//!
//! The hash is a polynomial over the normalized bytes, so it does not depend on how a name is split
//! into tokens, and appending a token takes one multiplication.

use genolit_lexicon::{Case, Key, singular};
use genolit_maxent::Feature;

const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
/// Stands for any run of conjunctions, so "tremor with epilepsy" is "tremor, and epilepsy".
const CONJUNCTION_BYTE: u64 = b'&' as u64;
const CONJUNCTIONS: [&str; 3] = [",", "and", "with"];
const STOP_WORDS: [&str; 2] = ["of", "the"];
/// The punctuation that can stand inside a name.
const JOINERS: [char; 9] = ['-', '‐', '‑', '‒', '–', '−', '/', '\'', '’'];
const APOSTROPHES: [char; 2] = ['\'', '’'];

/// What a token is to a name that contains it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum TokenRole {
    /// Punctuation that no name contains.
    #[default]
    Barrier,
    /// A hyphen, possessive or stop word.
    Ignored,
    Conjunction,
    Content,
}

/// The hash of one token's normalized bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TokenKey {
    polynomial: u64,
    /// `BASE` to the power of the number of bytes.
    multiplier: u64,
    pub(super) role: TokenRole,
}

impl TokenKey {
    pub(super) fn new(text: &str) -> Self {
        Self::with_prefixes(text, |_| {})
    }

    /// Also calls `on_prefix` wherever a tokenizer may split `text`, and at its end.
    pub(super) fn with_prefixes(text: &str, mut on_prefix: impl FnMut(Self)) -> Self {
        let is_in = |list: &[&str], word: &str| list.iter().any(|x| x.eq_ignore_ascii_case(word));
        let mut token = Self { polynomial: 0, multiplier: 1, role: TokenRole::Ignored };
        if is_in(&CONJUNCTIONS, text) {
            return Self { role: TokenRole::Conjunction, ..token };
        }
        if !text.contains(|letter: char| letter.is_alphanumeric() || JOINERS.contains(&letter)) {
            return Self::default();
        }
        let mut key = Key::default();
        for chunk in text.split(|letter: char| !letter.is_alphanumeric()) {
            if is_in(&STOP_WORDS, chunk) || (chunk == "s" && text.contains(APOSTROPHES)) {
                continue;
            }
            let (stem, ending) = singular(chunk).unwrap_or((chunk, ""));
            key.set(stem);
            key.push(ending);
            for word in key.words() {
                for byte in word.bytes() {
                    token.polynomial = append_byte(token.polynomial, byte.into());
                    token.multiplier = token.multiplier.wrapping_mul(BASE);
                }
                token.role = TokenRole::Content;
                on_prefix(token);
            }
        }
        token
    }
}

/// The hash of a run of tokens. Conjunctions at its end do not count.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NameHash {
    polynomial: u64,
    has_pending_conjunction: bool,
}

impl NameHash {
    #[inline]
    pub(super) fn append(self, token: TokenKey) -> Self {
        match token.role {
            TokenRole::Barrier | TokenRole::Ignored => self,
            TokenRole::Conjunction => Self { has_pending_conjunction: true, ..self },
            TokenRole::Content => {
                let prefix = match self.has_pending_conjunction {
                    true => append_byte(self.polynomial, CONJUNCTION_BYTE),
                    false => self.polynomial,
                };
                let polynomial =
                    prefix.wrapping_mul(token.multiplier).wrapping_add(token.polynomial);
                Self { polynomial, has_pending_conjunction: false }
            }
        }
    }

    /// Returns the table key of the name. `is_plain_word` separates "was" from "WAS".
    #[inline]
    pub(super) fn to_name_key(self, is_plain_word: bool) -> Feature {
        const { Feature::new("name") }.with((self.polynomial, is_plain_word))
    }

    /// Returns the table key of the word's profile.
    pub(super) fn to_word_key(self) -> Feature {
        const { Feature::new("word") }.with((self.polynomial, false))
    }
}

/// Whether `text` is one word of letters with no capital after the first.
pub(super) fn is_plain_word(text: &str) -> bool {
    text.chars().all(char::is_alphabetic) && Case::of(text).is_plain()
}

#[inline]
fn append_byte(polynomial: u64, byte: u64) -> u64 {
    polynomial.wrapping_mul(BASE).wrapping_add(byte)
}

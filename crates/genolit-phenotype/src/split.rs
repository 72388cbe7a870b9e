//! Splits names and texts into words in one and the same way.

use std::hash::BuildHasher;

use genolit_core::Span;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ontology::MatchMode;
use crate::spelling::Tolerance;
use crate::word::{Bag, Role, Word, WordEntry, sum_words};

/// Describes the words of one text.
pub(crate) trait WordSource {
    fn get_entry(&mut self, word: Span) -> WordEntry;

    /// Returns the token that starts at the byte offset `start`, if it is known without scanning the
    /// text. A token before that of an earlier call may be unknown.
    fn find_token(&mut self, _start: usize) -> Option<(Span, WordEntry)> {
        None
    }
}

impl<F: FnMut(Span) -> WordEntry> WordSource for F {
    fn get_entry(&mut self, word: Span) -> WordEntry {
        self(word)
    }
}

/// Sets `words` to the words and punctuation of `text` in `within`.
pub(crate) fn split_words(
    text: &str,
    within: Span,
    mode: MatchMode,
    words: &mut Vec<Word>,
    source: &mut impl WordSource,
) {
    words.clear();
    let mut start = within.start;
    let bytes = &text.as_bytes()[..within.end];
    while start < within.end {
        // Most words are a token between a space and a space or punctuation.
        if bytes[start] == b' '
            && bytes[..start].last() != Some(&b'-')
            && let Some((token, entry)) = source.find_token(start + 1)
            && entry.is_plain()
            && bytes
                .get(token.end)
                .is_some_and(|next| next.is_ascii() && !next.is_ascii_alphanumeric())
        {
            words.push(entry.create_word(token, false));
            start = token.end;
            continue;
        }
        let first = text[start..].chars().next().expect("start is within the text");
        let word_length = measure_word(&text[start..within.end]);
        let span = Span::new(start, start + word_length.max(first.len_utf8()));
        start = span.end;
        let role = match first {
            _ if word_length > 0 => {
                push_word(text, span, mode, words, source);
                continue;
            }
            _ if first.is_whitespace() || is_hyphen(first) => continue,
            '\'' | '’' => continue,
            // "2,3 toe syndactyly" equals "2-3 toe syndactyly".
            ',' | '/' if mode == MatchMode::Paraphrases && is_between_digits(text, span) => {
                continue;
            }
            ':' => Role::Copula,
            ',' => Role::Comma,
            '(' | '[' => Role::Bracket,
            '/' => Role::Conjunction,
            _ => Role::Barrier,
        };
        words.push(Word::from_punctuation(span, role));
    }
}

/// Returns the byte length of the letters and digits at the start of `text`.
#[inline]
fn measure_word(text: &str) -> usize {
    let ascii_length = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    if text.as_bytes().get(ascii_length).is_none_or(u8::is_ascii) {
        return ascii_length;
    }
    text.find(|character: char| !character.is_alphanumeric()).unwrap_or(text.len())
}

#[inline]
fn push_word(
    text: &str,
    mut span: Span,
    mode: MatchMode,
    words: &mut Vec<Word>,
    source: &mut impl WordSource,
) {
    let is_joined = |last: &mut Word| {
        let gap = || &text[last.span.end..span.start];
        last.is(Role::Prefix) && gap().chars().all(is_hyphen)
            // Extracted text keeps the hyphen of a line break: "hypo- tonia".
            || span.start > last.span.end + 1
                && mode == MatchMode::Paraphrases
                && !last.is_punctuation()
                && gap().strip_prefix('-').is_some_and(|rest| rest.trim().is_empty())
                && !source.get_entry(last.span.cover(span)).create_word(span, false).is(Role::Unknown)
    };
    if let Some(first_part) = words.pop_if(is_joined) {
        span = first_part.span.cover(span);
    }
    // The capital in "vitamin A deficiency" is no article.
    let is_letter_name = span.len() == 1 && matches!(&text[span], "A" | "S") && !words.is_empty();
    words.push(source.get_entry(span).create_word(span, is_letter_name));
}

fn is_between_digits(text: &str, mark: Span) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    text[..mark.start].ends_with(is_digit) && text[mark.end..].starts_with(is_digit)
}

fn is_hyphen(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}' | '\u{2011}' | '\u{2013}')
}

/// Splits the names and phrases of an index. It computes each distinct word once.
pub(crate) struct NameSplitter {
    mode: MatchMode,
    words: Vec<Word>,
    /// The index in `entries` for the hash of each spelling.
    indices: FxHashMap<u64, usize>,
    entries: Vec<WordEntry>,
    /// The spellings that can be corrections.
    spellings: Vec<Box<str>>,
}

impl Default for NameSplitter {
    fn default() -> Self {
        Self::new(MatchMode::Paraphrases)
    }
}

impl NameSplitter {
    pub(crate) fn new(mode: MatchMode) -> Self {
        let (words, indices, entries, spellings) = Default::default();
        Self { mode, words, indices, entries, spellings }
    }

    pub(crate) fn split_name(&mut self, name: &str) -> &[Word] {
        let Self { mode, words, indices, entries, spellings } = self;
        split_words(name, Span::new(0, name.len()), *mode, words, &mut |span: Span| {
            let spelling = &name[span];
            let index = *indices.entry(FxBuildHasher.hash_one(spelling)).or_insert_with(|| {
                spellings
                    .extend(Tolerance::Letter.is_correctable(spelling).then(|| spelling.into()));
                entries.push(WordEntry::new(spelling, *mode));
                entries.len() - 1
            });
            entries[index]
        });
        words
    }

    /// Returns the bag of the content words of `phrase`.
    pub(crate) fn hash_phrase(&mut self, phrase: &str) -> Bag {
        sum_words(self.split_name(phrase).iter().filter(|word| word.is(Role::Content)))
    }

    /// Returns the distinct spellings so far that can be corrections.
    pub(crate) fn into_spellings(self) -> impl Iterator<Item = Box<str>> {
        self.spellings.into_iter()
    }
}

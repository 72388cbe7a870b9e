//! Looks up the words of a text in the table that all threads share.

use genolit_core::{Span, WordId, WordValues};

use crate::index::Index;
use crate::split::WordSource;
use crate::word::WordEntry;

/// A text with its tokens, which may be none, and their interned words.
#[derive(Clone, Copy)]
pub(crate) struct TokenizedText<'a> {
    pub(crate) text: &'a str,
    pub(crate) tokens: &'a [Span],
    pub(crate) word_ids: &'a [WordId],
}

pub(crate) struct SharedWords<'a, 'table> {
    pub(crate) index: &'a Index,
    pub(crate) entries: &'a mut WordValues<'table, WordEntry>,
    /// Its tokens are those that have not been passed yet.
    pub(crate) rest: TokenizedText<'a>,
}

impl SharedWords<'_, '_> {
    #[inline]
    fn look_up(&mut self, word: Span, id: WordId) -> WordEntry {
        *self.entries.get(id, || self.index.describe_word(&self.rest.text[word]))
    }
}

impl WordSource for SharedWords<'_, '_> {
    fn get_entry(&mut self, word: Span) -> WordEntry {
        match self.find_token(word.start) {
            Some((token, entry)) if token == word => entry,
            _ => self.look_up(word, WordId::new(&self.rest.text[word])),
        }
    }

    #[inline]
    fn find_token(&mut self, start: usize) -> Option<(Span, WordEntry)> {
        let TokenizedText { tokens, word_ids, .. } = self.rest;
        let index = tokens.iter().position(|token| token.start >= start).unwrap_or(tokens.len());
        (self.rest.tokens, self.rest.word_ids) = (&tokens[index..], &word_ids[index..]);
        let token = *tokens.get(index).filter(|token| token.start == start)?;
        Some((token, self.look_up(token, word_ids[index])))
    }
}

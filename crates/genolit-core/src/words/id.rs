//! The identity and frequency rank of a word.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;

use crate::Span;

/// The number of words that have a rank.
pub const FREQUENT_WORD_COUNT: usize = 24 << 10;
const SLOT_COUNT: usize = 1 << 16;
/// The rank of a rare word.
const NO_RANK: u16 = u16::MAX;
const EMPTY_SLOT: WordId = WordId(u64::MAX);

/// A hash table with linear probing. The most frequent words are inserted first, so they need one
/// probe.
static FREQUENT_WORDS: LazyLock<Vec<WordId>> = LazyLock::new(|| {
    let words = include_str!("frequent.txt").lines().take(FREQUENT_WORD_COUNT);
    let mut slots = vec![EMPTY_SLOT; SLOT_COUNT];
    for (word, rank) in words.map(WordId::hash_text).zip(0..) {
        let slot = find_slot(&slots, word);
        slots[slot] = word.with_rank(rank);
    }
    slots
});

/// Returns the slot that has the hash of `word`, or else the empty one where it belongs.
#[inline]
fn find_slot(slots: &[WordId], word: WordId) -> usize {
    let mut slot = word.hash() as usize % SLOT_COUNT;
    while slots[slot].hash() != word.hash() && slots[slot] != EMPTY_SLOT {
        slot = (slot + 1) % SLOT_COUNT;
    }
    slot
}

/// An interned, case-sensitive word: the key of a [`WordTable`](super::WordTable).
// The high 16 bits are its rank, and the others its hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WordId(u64);

impl WordId {
    const HASH_BITS: u32 = u64::BITS - u16::BITS;

    /// Interns `text`. [`Document::word_ids`](crate::Document::word_ids) has those of its tokens.
    #[inline]
    pub fn new(text: &str) -> Self {
        Self::hash_text(text).find_rank(&FREQUENT_WORDS)
    }

    /// Interns each of the `tokens` of `text`. This is quicker than [`Self::new`] in a loop, since
    /// the look-ups wait for memory together.
    pub fn intern_tokens(text: &str, tokens: &[Span]) -> Vec<Self> {
        let slots = &FREQUENT_WORDS[..];
        let mut ids = Vec::from_iter(tokens.iter().map(|&token| {
            let id = Self::hash_text(&text[token]);
            prefetch_index(slots, id.hash() as usize % SLOT_COUNT);
            id
        }));
        ids.iter_mut().for_each(|id| *id = id.find_rank(slots));
        ids
    }

    /// Returns an id whose rank is not yet set.
    #[inline]
    fn hash_text(text: &str) -> Self {
        Self(FxBuildHasher.hash_one(text.as_bytes()))
    }

    #[inline]
    fn find_rank(self, slots: &[Self]) -> Self {
        self.with_rank((slots[find_slot(slots, self)].0 >> Self::HASH_BITS) as u16)
    }

    #[inline]
    fn with_rank(self, rank: u16) -> Self {
        Self(u64::from(rank) << Self::HASH_BITS | self.hash())
    }

    #[inline]
    pub(super) fn hash(self) -> u64 {
        self.0 & ((1 << Self::HASH_BITS) - 1)
    }

    /// The index of the word by descending frequency, unless it is rare.
    #[inline]
    pub(super) fn rank(self) -> Option<usize> {
        let rank = (self.0 >> Self::HASH_BITS) as u16;
        (rank != NO_RANK).then_some(rank.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rank_is_the_line_in_the_list() {
        let ranks = include_str!("frequent.txt").lines().map(|word| WordId::new(word).rank());
        assert!(ranks.eq((0..FREQUENT_WORD_COUNT).map(Some)));
        assert_eq!(WordId::new("not a token").rank(), None);
        let actual = WordId::intern_tokens("the xqzj", &[0..3, 4..8].map(Span::from));
        assert_eq!(actual, ["the", "xqzj"].map(WordId::new));
    }
}

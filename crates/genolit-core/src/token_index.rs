//! Finds the tokens of a span without a binary search of the whole document.

use std::ops::Range;

use crate::Span;

/// A block has at most this many tokens, and mostly three.
const BLOCK_BYTES: usize = 16;

/// For each block of a text, the number of tokens that end at or before its start.
pub(crate) struct TokenIndex(Vec<u32>);

impl TokenIndex {
    /// `tokens` are in text order, are not empty and do not overlap.
    pub(crate) fn new(tokens: &[Span]) -> Self {
        let mut counts =
            vec![0; tokens.last().map_or(0, |last| last.end.div_ceil(BLOCK_BYTES)) + 1];
        for token in tokens {
            counts[token.end.div_ceil(BLOCK_BYTES)] += 1;
        }
        let mut total = 0_u32;
        for count in &mut counts {
            total = total.saturating_add(*count);
            *count = total;
        }
        Self(counts)
    }

    /// Returns the indices of those of the indexed `tokens` that share a byte with `span`.
    #[inline]
    pub(crate) fn find(&self, tokens: &[Span], span: Span) -> Range<usize> {
        let count_before = |offset: usize| {
            self.0.get(offset / BLOCK_BYTES).map_or(tokens.len(), |&count| count as usize)
        };
        let start = count_before(span.start);
        let start = start + tokens[start..].iter().take_while(|it| it.end <= span.start).count();
        let end = count_before(span.end).max(start);
        start..end + tokens[end..].iter().take_while(|it| it.start < span.end).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_binary_search() {
        let mut rng = fastrand::Rng::with_seed(1);
        for token_count in 0..100 {
            let mut end = 0;
            let tokens = Vec::from_iter((0..token_count).map(|_| {
                let start = end + rng.usize(..3) * rng.usize(..12);
                end = start + 1 + rng.usize(..3) * rng.usize(..12);
                Span::new(start, end)
            }));
            let index = TokenIndex::new(&tokens);
            for start in 0..end + 20 {
                let span = Span::new(start, start + rng.usize(..70));
                assert_eq!(index.find(&tokens, span), span.overlapping(&tokens, |&token| token));
            }
        }
    }
}

//! The tokens that the recognizer works on: the document's, cut where a mention may start inside one.

use std::ops::Range;

use genolit_core::{Document, Span, WordId};

/// Longer sentences are tagged in parts, which bounds the lattice.
const MAX_SEQUENCE_TOKENS: usize = 4096;
const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{2011}'];

/// A document's tokens with prefixes cut off, so that the "CD3" of "anti-CD3" can be a mention.
#[derive(Debug)]
pub(crate) struct Pieces {
    pub(crate) tokens: Vec<Span>,
    pub(crate) word_ids: Vec<WordId>,
    /// The runs of tokens that are tagged as one: sentences, unless they are very long.
    pub(crate) sequences: Vec<Range<usize>>,
}

impl Pieces {
    pub(crate) fn of(doc: &Document) -> Self {
        let mut tokens = Vec::with_capacity(doc.tokens().len() + doc.sentences().len());
        let mut word_ids = Vec::with_capacity(tokens.capacity());
        let mut sequences = Vec::with_capacity(doc.sentences().len());
        for sentence in doc.sentences() {
            let parts = doc.tokens()[sentence.tokens.clone()].chunks(MAX_SEQUENCE_TOKENS);
            let mut sentence_ids = doc.word_ids()[sentence.tokens.clone()].iter();
            for part in parts {
                let first = tokens.len();
                for (&token, &word_id) in part.iter().zip(&mut sentence_ids) {
                    let Some(hyphen) = hyphen_after_prefix(doc.text(), token) else {
                        tokens.push(token);
                        word_ids.push(word_id);
                        continue;
                    };
                    let pieces = [
                        Span::new(token.start, hyphen.start),
                        hyphen,
                        Span::new(hyphen.end, token.end),
                    ];
                    tokens.extend(pieces);
                    word_ids.extend(pieces.map(|piece| WordId::new(&doc.text()[piece])));
                }
                sequences.push(first..tokens.len());
            }
        }
        Self { tokens, word_ids, sequences }
    }

    /// The indices of the tokens that share a byte with `span`.
    pub(crate) fn within(&self, span: Span) -> Range<usize> {
        span.overlapping(&self.tokens, |&token| token)
    }

    /// The bytes of some tokens, of which there is at least one.
    pub(crate) fn span(&self, tokens: &Range<usize>) -> Span {
        self.tokens[tokens.start].cover(self.tokens[tokens.end - 1])
    }

    /// Whether no space comes before the token at this index.
    #[inline]
    pub(crate) fn is_attached(&self, token: usize) -> bool {
        let pair = self.tokens.get(token.wrapping_sub(1)).zip(self.tokens.get(token));
        pair.is_some_and(|(before, own)| before.end == own.start)
    }
}

#[inline]
fn hyphen_after_prefix(text: &str, token: Span) -> Option<Span> {
    let word = &text[token];
    let prefix =
        word.bytes().position(|byte| !byte.is_ascii_alphabetic()).filter(|&len| len > 0)?;
    let rest = word[prefix..].strip_prefix(HYPHENS).filter(|rest| !rest.is_empty())?;
    Some(Span::new(token.start + prefix, token.end - rest.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_prefixes_but_not_numbers() {
        let mut doc = Document::new("1", "A 2-fold rise in anti-CD3.");
        doc.set_segmentation(genolit_tokenize::segment(doc.text())).unwrap();
        let pieces = Pieces::of(&doc);
        let texts: Vec<_> = pieces.tokens.iter().map(|&token| &doc.text()[token]).collect();
        assert_eq!(texts, ["A", "2-fold", "rise", "in", "anti", "-", "CD3", "."]);
        assert_eq!(pieces.within(Span::new(22, 25)), 6..7);
    }
}

//! Represents a sentence as a sequence of tagged chunks, which is the input of every grammar.

use std::ops::Range;

use genolit_core::{Document, Kind, Mention, Span};

use crate::text::cues::{CueStart, Tag};

/// The maximum number of chunks that a rule scans in one direction, which keeps the time linear.
pub(crate) const MAX_DISTANCE: usize = 40;

/// A word, a cue phrase or a mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chunk {
    pub(crate) tag: Tag,
    pub(crate) span: Span,
    /// The index of its mention, if an earlier stage recognized it.
    pub(crate) mention: Option<usize>,
}

/// Returns a chunk for each gene, variant and disease in `mentions`, in text order and without
/// overlaps.
pub(crate) fn collect_entity_chunks(mentions: &[Mention]) -> Vec<Chunk> {
    let ranked = mentions.iter().enumerate().filter_map(|(mention_index, mention)| {
        let (tag, rank) = match mention.kind()? {
            Kind::Variant => (Tag::Variant, 0),
            Kind::Disease => (Tag::Disease, 1),
            Kind::Phenotype => (Tag::Disease, 2),
            Kind::Gene | Kind::GeneFamily => (Tag::Gene, 3),
            _ => return None,
        };
        Some((rank, Chunk { tag, span: mention.span, mention: Some(mention_index) }))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|&(rank, Chunk { span, .. })| (span.start, !span.end, rank));
    ranked.dedup_by(|next, kept| {
        let overlaps = next.1.span.start < kept.1.span.end;
        if overlaps && next.0 < kept.0 {
            *kept = *next;
        }
        overlaps
    });
    ranked.into_iter().map(|(_, chunk)| chunk).collect()
}

/// A reusable buffer that holds the chunks of one sentence.
pub(crate) struct ChunkedSentence<'a> {
    pub(crate) doc: &'a Document,
    pub(crate) chunks: Vec<Chunk>,
}

impl<'a> ChunkedSentence<'a> {
    pub(crate) fn new(doc: &'a Document) -> Self {
        Self { doc, chunks: Vec::new() }
    }

    pub(crate) fn load(&mut self, sentence_index: usize, entity_chunks: &[Chunk]) {
        let (doc, sentence) = (self.doc, &self.doc.sentences()[sentence_index]);
        let (tokens, word_ids) = (&doc.tokens()[..sentence.tokens.end], doc.word_ids());
        let mut entities = slice_chunks(entity_chunks, sentence.span);
        let mut index = sentence.tokens.start;
        self.chunks.clear();
        self.chunks.reserve(sentence.tokens.len());
        CueStart::with_table(|table| {
            while let Some(&token) = tokens.get(index) {
                if let Some(&entity) =
                    entities.first().filter(|entity| entity.span.start < token.end)
                {
                    entities = &entities[1..];
                    self.chunks.push(entity);
                    index += tokens[index..]
                        .iter()
                        .take_while(|span| span.start < entity.span.end)
                        .count();
                    continue;
                }
                let end = entities.first().map_or(usize::MAX, |entity| entity.span.start);
                let rest = tokens[index + 1..].iter().take_while(|span| span.end <= end);
                let start = CueStart::look_up(table, word_ids[index], || &doc.text()[token]);
                let (tag, token_count) = start.match_chunk(rest.map(|&span| &doc.text()[span]));
                index += token_count;
                self.chunks.push(Chunk {
                    tag,
                    span: token.cover(tokens[index - 1]),
                    mention: None,
                });
            }
        });
    }

    /// Whether the sentence at `sentence_index` may have a noun for people. It need not be loaded.
    pub(crate) fn may_have_people(&self, sentence_index: usize) -> bool {
        let (doc, word_ids) = (self.doc, self.doc.word_ids());
        CueStart::with_table(|table| {
            let mut tokens = doc.sentences()[sentence_index].tokens.clone();
            tokens.any(|token| {
                CueStart::look_up(table, word_ids[token], || doc.token_text(token)).has_people
            })
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.chunks.len()
    }

    /// Returns [`Tag::Boundary`] if `index` is out of range.
    #[inline]
    pub(crate) fn tag(&self, index: usize) -> Tag {
        self.chunks.get(index).map_or(Tag::Boundary, |chunk| chunk.tag)
    }

    #[inline]
    pub(crate) fn tag_before(&self, index: usize) -> Tag {
        self.tag(index.wrapping_sub(1))
    }

    /// Returns an empty string if `index` is out of range.
    #[inline]
    pub(crate) fn text(&self, index: usize) -> &'a str {
        self.chunks.get(index).map_or("", |chunk| &self.doc.text()[chunk.span])
    }

    /// Whether the chunk at `index` follows the previous one without white space.
    pub(crate) fn is_adjacent(&self, index: usize) -> bool {
        let (previous, current) = (self.chunks.get(index.wrapping_sub(1)), self.chunks.get(index));
        previous
            .zip(current)
            .is_some_and(|(previous, current)| previous.span.end == current.span.start)
    }

    pub(crate) fn has_tag(&self, predicate: impl Fn(Tag) -> bool) -> bool {
        self.chunks.iter().any(|chunk| predicate(chunk.tag))
    }

    /// Returns the indices before `index`, nearest first.
    pub(crate) fn indices_before(
        &self,
        index: usize,
    ) -> impl Iterator<Item = usize> + Clone + use<> {
        (index.saturating_sub(MAX_DISTANCE)..index).rev()
    }

    /// Returns the indices after `index`, nearest first.
    pub(crate) fn indices_after(&self, index: usize) -> Range<usize> {
        index + 1..self.len().min(index + 1 + MAX_DISTANCE)
    }

    /// Returns `index + 1` if the chunk at `index` has `tag`.
    #[inline]
    pub(crate) fn match_tag(&self, index: usize, tag: Tag) -> Option<usize> {
        (self.tag(index) == tag).then_some(index + 1)
    }

    /// Returns the first index, starting at `index`, whose chunk has none of `tags`.
    pub(crate) fn skip_tags(&self, index: usize, tags: &[Tag]) -> usize {
        (index..index + MAX_DISTANCE)
            .find(|&index| !tags.contains(&self.tag(index)))
            .unwrap_or(index)
    }

    /// Merges each match of `rule` into one chunk with `tag`. `rule` maps a start index to the end
    /// of its match.
    pub(crate) fn merge_matches(&mut self, tag: Tag, rule: impl Fn(&Self, usize) -> Option<usize>) {
        let Some(mut index) = (0..self.len()).find(|&index| rule(self, index).is_some()) else {
            return;
        };
        let mut merged = Vec::with_capacity(self.chunks.capacity());
        merged.extend_from_slice(&self.chunks[..index]);
        while index < self.len() {
            let end = rule(self, index);
            let span = |end: usize| self.chunks[index].span.cover(self.chunks[end - 1].span);
            let chunk = end.map(|end| Chunk { tag, span: span(end), mention: None });
            merged.push(chunk.unwrap_or(self.chunks[index]));
            index = end.unwrap_or(index + 1);
        }
        self.chunks = merged;
    }
}

/// Returns the `chunks` that start within `span`.
pub(crate) fn slice_chunks(chunks: &[Chunk], span: Span) -> &[Chunk] {
    let rest = &chunks[chunks.partition_point(|chunk| chunk.span.start < span.start)..];
    &rest[..rest.partition_point(|chunk| chunk.span.start < span.end)]
}

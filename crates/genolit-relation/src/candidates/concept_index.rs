//! Lists the mentions of a document's concepts in text order, with their schema types.

use std::ops::Range;

use genolit_core::{Concept, Document, Kind, Mention, Span};

use super::anaphora::resolve_anaphors;
use super::types::TypeTable;

/// A mention is compared and paired with at most this many mentions on either side of it.
pub(crate) const MAX_MENTION_DISTANCE: usize = 32;
/// Scales the confidence in an unlinked gene if the paper has linked genes. Such a mention is often
/// a description or a pathway.
const UNLINKED_GENE_FACTOR: f32 = 0.65;
/// The maximum number of tokens between two members of a list.
const MAX_LIST_GAP: usize = 4;
/// One of these tokens separates two members of a list.
const LIST_SEPARATORS: [&str; 8] = [",", "and", "or", "/", "(", ")", ";", "nor"];

/// A mention of one concept. A document's mention that has two links gives two of these.
#[derive(Clone, Debug)]
pub(crate) struct ConceptMention {
    /// The index in [`Document::mentions`].
    pub(crate) source_index: usize,
    /// The index in [`Document::concepts`].
    pub(crate) concept: usize,
    pub(crate) span: Span,
    /// The index in [`Document::sentences`].
    pub(crate) sentence: usize,
    pub(crate) tokens: Range<usize>,
    /// The index in the [`TypeTable`].
    pub(crate) type_index: usize,
    /// The recognizer's confidence, or `None` for a given mention.
    pub(crate) confidence: Option<f32>,
    pub(crate) is_linked: bool,
    /// Whether it has the type of a similar kind, because the schema lacks its own.
    pub(super) is_fallback: bool,
    /// The index of the first mention of its coordinated list, which may have only one member.
    pub(crate) list_start: usize,
    /// The number of members of that list.
    pub(crate) list_size: usize,
}

/// A document's concepts, and those of their mentions that have a schema type, in text order.
#[derive(Debug)]
pub(crate) struct ConceptIndex<'a> {
    pub(crate) document: &'a Document,
    pub(crate) mentions: Vec<ConceptMention>,
}

impl<'a> ConceptIndex<'a> {
    pub(crate) fn new(document: &'a Document, types: &TypeTable) -> Self {
        let mut mentions = Vec::with_capacity(document.mentions().len());
        let is_gene = |mention: &Mention| {
            matches!(types.find_kind(&mention.label), Some(Kind::Gene | Kind::GeneFamily))
        };
        let has_linked_gene =
            document.mentions().iter().any(|mention| !mention.links.is_empty() && is_gene(mention));
        for (concept, Concept { mentions: indices, argument }) in
            document.concepts().iter().enumerate()
        {
            let Some(type_match) = types.find_mention_type(&argument.label) else { continue };
            mentions.extend(indices.iter().filter_map(|&source_index| {
                let source = &document.mentions()[source_index];
                let (span, is_linked) = (source.span, !source.links.is_empty());
                // Table cells are not sentences: another stage relates them by row.
                if document.passage_at(span).is_some_and(|passage| passage.cell.is_some()) {
                    return None;
                }
                let is_doubtful = has_linked_gene && !is_linked && is_gene(source);
                let factor = if is_doubtful { UNLINKED_GENE_FACTOR } else { 1.0 };
                Some(ConceptMention {
                    source_index,
                    concept,
                    span,
                    tokens: Some(document.tokens_in(span)).filter(|tokens| !tokens.is_empty())?,
                    sentence: document.sentence_at(span)?,
                    type_index: type_match.type_index,
                    confidence: source.score.map(|score| score * factor),
                    is_linked,
                    is_fallback: type_match.is_fallback,
                    list_start: 0,
                    list_size: 1,
                })
            }));
        }
        mentions
            .sort_unstable_by_key(|mention| (mention.span, mention.source_index, mention.concept));
        let mut index = Self { document, mentions };
        index.remove_duplicates();
        index.mark_lists();
        index
    }

    /// Adds a mention for each anaphor, such as "the disorder". Its `source_index` is its antecedent's.
    #[must_use]
    pub(crate) fn with_anaphors(mut self, types: &TypeTable) -> Self {
        let anaphors = resolve_anaphors(self.document, types, &self.mentions);
        if !anaphors.is_empty() {
            self.mentions.extend(anaphors);
            self.mentions.sort_by_key(|mention| mention.span);
            self.mark_lists();
        }
        self
    }

    /// Returns the mentions, grouped by sentence.
    pub(crate) fn group_by_sentence(&self) -> impl Iterator<Item = &[ConceptMention]> {
        self.mentions.chunk_by(|left, right| left.sentence == right.sentence)
    }

    /// Removes fallback mentions that repeat another, so that "seizures" does not count both as a
    /// disease and as a phenotype.
    ///
    /// A fallback mention is removed if it overlaps a regular mention of its type, or lies inside
    /// another fallback mention. If its span equals a regular mention's, its whole concept is removed.
    fn remove_duplicates(&mut self) {
        let mentions = &self.mentions;
        let mut is_duplicate_concept = vec![false; self.document.concepts().len()];
        let mut is_covered = vec![false; mentions.len()];
        for (index, fallback) in mentions.iter().enumerate().filter(|entry| entry.1.is_fallback) {
            let end = mentions.len().min(index + MAX_MENTION_DISTANCE);
            let nearby = &mentions[index.saturating_sub(MAX_MENTION_DISTANCE)..end];
            for neighbor in nearby.iter().filter(|neighbor| neighbor.span.overlaps(fallback.span)) {
                let is_regular = !neighbor.is_fallback;
                if neighbor.type_index != fallback.type_index {
                    // "Abnormal androgen receptor" does not mention the phenotype "abnormal androgen".
                    is_covered[index] |= is_regular && !fallback.span.contains(neighbor.span);
                    continue;
                }
                let has_same_span = neighbor.span == fallback.span;
                is_duplicate_concept[fallback.concept] |= is_regular && has_same_span;
                is_covered[index] |=
                    is_regular || !has_same_span && neighbor.span.contains(fallback.span);
            }
        }
        let mut is_covered = is_covered.into_iter();
        self.mentions.retain(|mention| {
            is_covered.next() == Some(false) && !is_duplicate_concept[mention.concept]
        });
    }

    /// Sets `list_start` and `list_size` of every mention.
    fn mark_lists(&mut self) {
        let document = self.document;
        let continues_list = |previous: &ConceptMention, next: &ConceptMention| {
            let mut gap = previous.tokens.end..next.tokens.start;
            (previous.type_index, previous.sentence) == (next.type_index, next.sentence)
                && gap.len() <= MAX_LIST_GAP
                && (previous.source_index == next.source_index
                    || gap.any(|token| LIST_SEPARATORS.contains(&document.token_text(token))))
        };
        let mut list_start = 0;
        for list in self.mentions.chunk_by_mut(continues_list) {
            let list_size = list.chunk_by(|left, right| left.concept == right.concept).count();
            for mention in &mut *list {
                (mention.list_start, mention.list_size) = (list_start, list_size);
            }
            list_start += list.len();
        }
    }
}

//! Lets the stages annotate a normalized copy of a document, and maps their spans back.

use genolit_core::{AnnotationError, Document, Individual, Mention, Segmentation, Span};
use genolit_tokenize::NormalizedText;

/// A document whose place in a batch its normalized copy has taken.
pub(super) struct OriginalDocument {
    document: Document,
    normalized: NormalizedText,
}

impl OriginalDocument {
    /// Replaces `document` by its normalized copy, if its text needs normalizing. With
    /// `keeps_mentions`, the copy gets the mentions, and is made only if their spans can be restored.
    pub(super) fn replace_with_copy(document: &mut Document, keeps_mentions: bool) -> Option<Self> {
        let normalized = NormalizedText::new(document)?;
        let mut passages = document.passages().to_vec();
        for passage in &mut passages {
            passage.span = normalized.map_to_normalized(passage.span);
        }
        let mut copy = Document::with_passages("", normalized.text(), passages).ok()?;
        copy_metadata(document, &mut copy);
        let mut curation = document.curation().clone();
        curation.spans_mut().for_each(|span| *span = normalized.map_to_normalized(*span));
        copy.set_curation(curation).ok()?;
        if keeps_mentions {
            let (mut mentions, mut is_reversible) = (document.mentions().to_vec(), true);
            map_mentions(&mut mentions, |span| {
                let mapped = normalized.map_to_normalized(span);
                is_reversible &= normalized.map_to_original(mapped) == span;
                mapped
            });
            copy.set_mentions(mentions).ok().filter(|()| is_reversible)?;
        }
        Some(Self { document: std::mem::replace(document, copy), normalized })
    }

    /// Replaces the annotated `copy` by the original with the same annotations.
    ///
    /// It fails if a tokenizer has split a ligature's letters, and then restores the original
    /// with the mentions that it had.
    pub(super) fn restore(self, copy: &mut Document) -> Result<(), AnnotationError> {
        // A stage may replace the whole document.
        if copy.text() != self.normalized.text() {
            return Ok(());
        }
        let mut annotated = std::mem::replace(copy, self.document);
        transfer_annotations(&mut annotated, copy, |span| self.normalized.map_to_original(span))
    }
}

fn transfer_annotations(
    source: &mut Document,
    target: &mut Document,
    map_span: impl Fn(Span) -> Span,
) -> Result<(), AnnotationError> {
    if source.is_segmented() {
        let tokens = source.tokens().iter().copied().map(&map_span).collect();
        let mut sentences = source.sentences().to_vec();
        sentences.iter_mut().for_each(|sentence| sentence.span = map_span(sentence.span));
        let mut abbreviations = source.abbreviations().to_vec();
        for abbreviation in &mut abbreviations {
            abbreviation.short = map_span(abbreviation.short);
            abbreviation.long = map_span(abbreviation.long);
        }
        target.set_segmentation(Segmentation { tokens, sentences, abbreviations })?;
    }
    let (relations, key_genes) = (source.take_relations(), source.key_genes().to_vec());
    let rejected_relations = source.rejected_relations().map(<[_]>::to_vec);
    let mut individuals = source.individuals().to_vec();
    let spans = individuals.iter_mut().flat_map(Individual::spans_mut);
    spans.for_each(|span| *span = map_span(*span));
    let mut mentions = source.take_mentions();
    map_mentions(&mut mentions, map_span);
    target.set_mentions(mentions)?;
    target.set_individuals(individuals)?;
    target.set_relations(relations)?;
    if let Some(relations) = rejected_relations {
        target.set_rejected_relations(relations)?;
    }
    target.set_key_genes(key_genes);
    copy_metadata(source, target);
    Ok(())
}

fn map_mentions(mentions: &mut [Mention], mut map_span: impl FnMut(Span) -> Span) {
    for Mention { span, fragments, .. } in mentions {
        std::iter::once(span).chain(fragments).for_each(|span| *span = map_span(*span));
    }
}

fn copy_metadata(source: &Document, target: &mut Document) {
    target.set_id(source.id());
    target.set_id_type(source.id_type());
    target.set_paper_ids(source.paper_ids().clone());
    target.set_record_status(source.record_status());
    target.set_markup(source.markup().clone());
    if let Some(path) = source.source_path() {
        target.set_source_path(path);
    }
}

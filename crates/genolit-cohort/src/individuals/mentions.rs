//! Looks up the mentions of a sentence or a cell.

use genolit_core::{Document, Kind, Mention, OntologyTerm, Span, VariantDetails};

use super::registry::{Feature, MAX_CANDIDATES, Source};

/// Returns the mentions that start in `span`, with their indices.
pub(super) fn list_mentions(
    doc: &Document,
    span: Span,
) -> impl Iterator<Item = (usize, &Mention)> + Clone {
    let first = doc.mentions().partition_point(|mention| mention.span.start < span.start);
    (first..)
        .zip(&doc.mentions()[first..])
        .take_while(move |(_, mention)| mention.span.start < span.end)
}

/// Returns the feature that a phenotype `mention` states.
pub(super) fn create_feature(mention: &Mention, source: Source) -> Option<Feature> {
    let link = mention.links.first().filter(|_| mention.is(Kind::Phenotype))?;
    let name = link.name.clone().unwrap_or_default();
    let term = OntologyTerm { id: link.id.clone(), name, evidence: mention.span };
    Some(Feature { term, is_excluded: mention.negated == Some(true), source })
}

pub(super) fn get_details(doc: &Document, mention_index: usize) -> Option<&VariantDetails> {
    doc.mentions()[mention_index].variant.as_deref()
}

/// Returns the first HGVS name with one of `prefixes` among the mentions at `mention_indices`.
pub(super) fn find_change<'a>(
    doc: &'a Document,
    mention_indices: impl IntoIterator<Item = usize>,
    prefixes: &[&str],
) -> Option<&'a str> {
    let details = mention_indices
        .into_iter()
        .take(MAX_CANDIDATES)
        .filter_map(|index| get_details(doc, index));
    let mut names = details.filter_map(|details| details.hgvs.as_deref());
    names.find(|name| prefixes.iter().any(|prefix| name.starts_with(prefix)))
}

/// Returns the DNA change that the paper gives the variant at `mention_index`, in any mention.
pub(super) fn find_dna_change(doc: &Document, mention_index: usize) -> Option<&str> {
    find_change(doc, list_concept_mentions(doc, mention_index), &["c.", "m.", "n."])
}

/// Returns the indices of the mentions that have the concept of the one at `mention_index`.
pub(super) fn list_concept_mentions(
    doc: &Document,
    mention_index: usize,
) -> impl Iterator<Item = usize> + Clone {
    doc.concepts()[doc.concept_of(mention_index)].mentions.iter().copied()
}

/// Returns how many mentions the concept of the mention at `mention_index` has.
pub(super) fn count_concept_mentions(doc: &Document, mention_index: usize) -> usize {
    doc.concepts()[doc.concept_of(mention_index)].mentions.len()
}

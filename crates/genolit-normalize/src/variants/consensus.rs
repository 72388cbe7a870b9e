//! Finds a gene that the linker missed, from several variants that are all known in it.

use genolit_core::{Document, Mention};
use genolit_variant::{Gene, GeneEvidence, Reference, Support};
use rustc_hash::FxHashMap;

use super::decision::{Assignment, SelectedGene};

/// The minimum number of a gene's known protein changes among the variants.
const MIN_KNOWN_COUNT: usize = 2;

/// Reassigns the variants that share an unlinked gene, a human gene that they do not match, or no
/// gene, if they agree on another human gene. `convert_gene` gives that gene its name.
pub(super) fn apply_consensus(
    reference: &Reference,
    doc: &Document,
    mentions: &[Mention],
    assignments: &mut [Assignment],
    convert_gene: impl Fn(Gene) -> SelectedGene,
) {
    let mut indices_by_gene: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, (_, gene)) in assignments.iter().enumerate() {
        indices_by_gene.entry(gene.clone()).or_default().push(index);
    }
    for (selected, indices) in indices_by_gene {
        let id = selected.as_ref().and_then(|gene| gene.id.as_deref());
        if indices.len() < MIN_KNOWN_COUNT || id.is_some_and(|id| reference.find_gene(id).is_none())
        {
            continue;
        }
        let evidence = Vec::from_iter(indices.iter().map(|&index| {
            GeneEvidence::new(reference, doc, assignments[index].0.iter().map(|&m| &mentions[m]))
        }));
        let current = id.and_then(|id| reference.find_gene(id));
        let Some(gene) = find_consensus(reference, &evidence, current) else { continue };
        // Variants without a gene have nothing in common, so each must match by itself.
        let min_support =
            if selected.is_some() { Support::Unlikely } else { Support::ResidueMatch };
        for (index, evidence) in indices.into_iter().zip(evidence) {
            if evidence.compute_support(gene) >= min_support
                && evidence.find_stated_gene().is_none()
            {
                assignments[index].1 = Some(convert_gene(gene));
            }
        }
    }
}

/// Returns the only gene that has most of the known protein changes in `evidence`, if two thirds of
/// all the changes match it, and fewer than a third match the `current` gene.
fn find_consensus<'a>(
    reference: &'a Reference,
    evidence: &[GeneEvidence],
    current: Option<Gene>,
) -> Option<Gene<'a>> {
    let changes = Vec::from_iter(evidence.iter().filter(|variant| variant.has_protein_change()));
    let count_matches = |gene: Gene| {
        changes
            .iter()
            .filter(|variant| variant.compute_support(gene) >= Support::ResidueMatch)
            .count()
    };
    if current.is_some_and(|gene| 3 * count_matches(gene) >= changes.len()) {
        return None;
    }
    let mut ids = Vec::from_iter(changes.iter().flat_map(|variant| variant.list_known_gene_ids()));
    ids.sort_unstable();
    let mut counts = Vec::from_iter(ids.chunk_by(u32::eq).map(|run| (run.len(), run[0])));
    counts.sort_unstable();
    let (count, id) = counts.pop()?;
    let is_unique = counts.last().is_none_or(|&(second_count, _)| second_count < count);
    let gene = reference.sequences().get_gene(id)?;
    (count >= MIN_KNOWN_COUNT && is_unique && 3 * count_matches(gene) >= 2 * changes.len())
        .then_some(gene)
}

//! Adds a record for the carriers that a paper does not identify.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use genolit_core::{Attribute, Document, VariantDetails};
use rustc_hash::FxHashSet;

use super::groups::{MAX_SERIES_SIZE, list_cases};
use crate::individuals::mentions::{
    count_concept_mentions, find_dna_change, get_details, list_concept_mentions,
};
use crate::individuals::registry::{AlleleFact, PaperVariants, Registry, Source};

/// A variant in fewer sentences is not the subject of its paper.
const MIN_MAIN_VARIANT_SENTENCES: usize = 3;

/// Returns the first statement of the variant that the paper is about.
fn find_main_variant<'a>(doc: &Document, variants: &'a PaperVariants) -> Option<&'a AlleleFact> {
    let count_mentions = |fact: &AlleleFact| count_concept_mentions(doc, fact.mention);
    let named = variants.own.iter().filter(|fact| find_dna_change(doc, fact.mention).is_some());
    let main = named.min_by_key(|fact| (Reverse(count_mentions(fact)), fact.zygosity.is_none()))?;
    let sentences = list_concept_mentions(doc, main.mention)
        .map(|index| doc.sentence_at(doc.mentions()[index].span));
    (variants.is_mendelian && FxHashSet::from_iter(sentences).len() >= MIN_MAIN_VARIANT_SENTENCES)
        .then_some(main)
}

/// Finds a carrier for the paper's main variant, and for each genotype that it found in patients
/// whom it does not identify: the only patient without a genotype, or else a new one.
pub(super) fn add_unnamed_carriers(
    doc: &Document,
    registry: &mut Registry,
    variants: &PaperVariants,
) {
    let cases = list_cases(registry);
    let carried = cases.iter().flat_map(|&index| &registry.persons[index].alleles);
    let mut known_changes =
        FxHashSet::from_iter(carried.filter_map(|fact| find_dna_change(doc, fact.mention)));
    let (paired, single): (Vec<_>, Vec<_>) =
        variants.unassigned.iter().partition(|fact| fact.phase.is_some());
    let mut genotypes = BTreeMap::<_, Vec<(&str, &AlleleFact)>>::new();
    for fact in paired.into_iter().chain(single).chain(find_main_variant(doc, variants)) {
        if !get_details(doc, fact.mention).is_some_and(VariantDetails::is_benign)
            && let Some(change) = find_dna_change(doc, fact.mention)
            && known_changes.insert(change)
        {
            // The variants of a compound heterozygote share the evidence of their phase.
            let span = doc.mentions()[fact.mention].span;
            let evidence = fact.phase.as_ref().map_or(span, |phase| phase.evidence);
            genotypes.entry(evidence).or_default().push((change, fact));
        }
    }
    let has_no_genotype = |&index: &usize| registry.persons[index].alleles.is_empty();
    let only_candidate = match Vec::from_iter(cases.into_iter().filter(has_no_genotype))[..] {
        [index] if genotypes.len() == 1 && registry.persons[index].is_patient() => Some(index),
        _ => None,
    };
    for (evidence, genotype) in genotypes.into_iter().take(MAX_SERIES_SIZE) {
        let (changes, facts): (Vec<_>, Vec<_>) = genotype.into_iter().unzip();
        let index = only_candidate.unwrap_or_else(|| {
            registry.add_patient(&format!("patient with {}", changes.join(" and ")))
        });
        let person = &mut registry.persons[index];
        person.alleles.extend(
            facts
                .into_iter()
                .map(|fact| AlleleFact { source: Source::Description, ..fact.clone() }),
        );
        person.record.affected.get_or_insert(Attribute::new(true, evidence));
    }
}

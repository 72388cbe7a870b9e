//! Gives patients the variants that the paper reports without naming their carrier.

use genolit_core::{Document, Phase, Zygosity};
use rustc_hash::FxHashSet;

use crate::individuals::mentions::{count_concept_mentions, get_details};
use crate::individuals::registry::{AlleleFact, MAX_CANDIDATES, Person, Registry, Source};
use crate::labels::ends_with_pedigree_number;

/// The most frequent variant has at most this many times the mentions of another shared one.
const MAX_MENTION_RATIO: usize = 2;

/// Removes a variant that a patient has only as the topic of sentences, if the paper names another
/// patient as its carrier and this one as the carrier of another.
pub(super) fn remove_misattributed(doc: &Document, registry: &mut Registry) {
    let list_stated = |person: &Person| {
        let stated = person.alleles.iter().filter(|fact| !fact.is_implicit);
        FxHashSet::from_iter(stated.map(|fact| doc.concept_of(fact.mention)))
    };
    let patients = registry.patients.iter().map(|&index| &registry.persons[index]);
    let stated_concepts = FxHashSet::from_iter(patients.flat_map(list_stated));
    for &index in &registry.patients {
        let person = &mut registry.persons[index];
        let own_concepts = list_stated(person);
        person.alleles.retain(|fact| {
            let concept = doc.concept_of(fact.mention);
            own_concepts.is_empty()
                || own_concepts.contains(&concept)
                || !stated_concepts.contains(&concept)
        });
    }
}

/// Gives the paper's own variants to the patients that have none, if no other reading exists:
/// there is one patient, or the paper reports one genotype.
pub(super) fn share_variants(doc: &Document, registry: &mut Registry, own_variants: &[AlleleFact]) {
    let (persons, patients) = (&mut registry.persons, &registry.patients);
    let has_dna_change = |fact: &AlleleFact| {
        get_details(doc, fact.mention)
            .and_then(|details| details.hgvs.as_ref())
            .is_some_and(|name| !name.starts_with("p."))
    };
    let has_name = |fact: &AlleleFact| {
        get_details(doc, fact.mention).is_some_and(|details| details.hgvs.is_some())
    };
    // A protein change that the linker did not pair with its DNA change is no further variant.
    let is_counted: &dyn Fn(&AlleleFact) -> bool =
        if own_variants.iter().any(has_dna_change) { &has_dna_change } else { &has_name };
    let shared =
        Vec::from_iter(own_variants.iter().filter(|fact| is_counted(fact)).take(MAX_CANDIDATES));
    let concept_count =
        FxHashSet::from_iter(shared.iter().map(|fact| doc.concept_of(fact.mention))).len();
    let is_pair = concept_count == 2 && shared.iter().any(|fact| fact.phase.is_some());
    let is_recipient = |person: &Person| {
        let is_described =
            person.features.iter().any(|feature| feature.source > Source::Commentary);
        person.is_specific && (is_described || patients.len() == 1)
    };
    let has_genotype = |person: &Person| {
        person.alleles.iter().any(|fact| {
            is_counted(fact) && (fact.source > Source::Commentary || patients.len() > 1)
        })
    };
    let recipient_count = patients.iter().filter(|&&index| is_recipient(&persons[index])).count();
    let has_carrier = patients.iter().any(|&index| has_genotype(&persons[index]));
    let is_unambiguous = concept_count == 1 || is_pair || recipient_count == 1 && !has_carrier;
    let mention_counts = shared.iter().map(|fact| count_concept_mentions(doc, fact.mention));
    let max_mention_count = mention_counts.max().unwrap_or_default();
    for &index in patients {
        let person = &mut persons[index];
        // A pedigree also numbers relatives without the variant, and a table would state it.
        let is_listed = has_carrier
            && (person.is_in_table
                || ends_with_pedigree_number(&person.record.label) && person.features.len() < 2)
            && !(person.is_sibling || person.record.is_affected());
        if is_unambiguous && is_recipient(person) && !has_genotype(person) && !is_listed {
            // Other variants are mostly cited ones.
            let is_main = |fact: &&&AlleleFact| {
                is_pair
                    || MAX_MENTION_RATIO * count_concept_mentions(doc, fact.mention)
                        >= max_mention_count
            };
            let facts = shared.iter().filter(is_main);
            person.alleles.extend(
                facts.map(|&fact| AlleleFact { source: Source::Description, ..fact.clone() }),
            );
        }
        if recipient_count == 1 && is_recipient(person) {
            add_second_allele(doc, person, &shared);
        }
    }
}

/// Completes the genotype of a person with one variant that the paper calls compound heterozygous
/// with another.
fn add_second_allele(doc: &Document, person: &mut Person, own_variants: &[&AlleleFact]) {
    let Some(first) = person.alleles.first().filter(|first| first.source != Source::Table) else {
        return;
    };
    let (concept, source) = (doc.concept_of(first.mention), first.source);
    let is_homozygous =
        first.zygosity.as_ref().is_some_and(|zygosity| zygosity.value != Zygosity::Heterozygous);
    if is_homozygous || person.alleles.iter().any(|fact| doc.concept_of(fact.mention) != concept) {
        return;
    }
    let in_trans = own_variants
        .iter()
        .filter(|fact| fact.phase.as_ref().is_some_and(|phase| phase.value == Phase::Trans));
    // The variants of one sentence share the evidence of their phase.
    let phases = Vec::from_iter(
        in_trans
            .clone()
            .filter(|fact| doc.concept_of(fact.mention) == concept)
            .map(|fact| &fact.phase),
    );
    let partners = in_trans.filter(|fact| phases.contains(&&fact.phase));
    person.alleles.extend(partners.map(|&fact| AlleleFact { source, ..fact.clone() }));
}

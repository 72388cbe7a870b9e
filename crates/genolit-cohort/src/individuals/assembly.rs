//! Reconciles the facts about each person into one record.

mod carriers;
mod codons;
mod diagnosis;
mod features;
mod genotype;
mod groups;
mod sharing;
mod zygosity;

use genolit_core::{Allele, Attribute, Document, Individual, Zygosity};
use rustc_hash::FxHashMap;

use self::carriers::add_unnamed_carriers;
use self::diagnosis::select_diagnosis;
use self::features::reconcile_features;
use self::genotype::GenotypeAssembler;
use self::groups::{dissolve_placeholders, distribute_alleles, distribute_features};
use self::sharing::{remove_misattributed, share_variants};
use super::ages::format_age;
use super::registry::{MIN_FEATURE_COUNT, PaperVariants, Person, Registry};
use super::terms::TermIndex;

pub(super) fn assemble_individuals(
    doc: &Document,
    terms: &TermIndex,
    mut registry: Registry,
    variants: &PaperVariants,
) -> Vec<Individual> {
    if registry.persons.iter().all(|person| person.group.is_some() && person.alleles.is_empty())
        && (!variants.is_mendelian || variants.own.is_empty() && variants.unassigned.is_empty())
    {
        return Vec::new();
    }
    dissolve_placeholders(&mut registry);
    remove_misattributed(doc, &mut registry);
    distribute_alleles(doc, &mut registry);
    share_variants(doc, &mut registry, &variants.own);
    add_unnamed_carriers(doc, &mut registry, variants);
    distribute_features(&mut registry);
    let assembler = GenotypeAssembler::new(doc, variants, &registry);
    let labels = create_labels(&registry);
    // The relatives of "the patient" in a review are figures of speech too.
    let is_specific = Vec::from_iter(registry.persons.iter().map(|person| {
        let anchor = person.anchor.map(|anchor| &registry.persons[registry.find_root(anchor)]);
        person.group.is_none() && anchor.unwrap_or(person).is_identified()
    }));
    mark_affected_carriers(&mut registry);
    let persons = registry.persons.into_iter().zip(labels).zip(is_specific);
    let individuals =
        persons.filter(|(_, is_specific)| *is_specific).filter_map(|((person, label), _)| {
            assemble_individual(doc, terms, &assembler, person, label)
        });
    individuals.collect()
}

/// Marks each relative as affected who has a variant and one of the patient's findings.
fn mark_affected_carriers(registry: &mut Registry) {
    for index in 0..registry.persons.len() {
        let person = &registry.persons[index];
        let Some(anchor) = person.anchor.filter(|_| !person.alleles.is_empty()) else { continue };
        let patient = &registry.persons[registry.find_root(anchor)];
        let shared = person
            .list_findings()
            .find(|term| patient.list_findings().any(|own| own.id == term.id));
        if let Some(evidence) = shared.map(|term| term.evidence) {
            registry.persons[index].record.affected.get_or_insert(Attribute::new(true, evidence));
        }
    }
}

/// Returns a distinct label for each person.
fn create_labels(registry: &Registry) -> Vec<String> {
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    registry
        .persons
        .iter()
        .for_each(|person| *counts.entry(&person.record.label).or_default() += 1);
    let qualify_label = |person: &Person| match (&person.record.label, &person.record.family) {
        (name, Some(family)) if counts[&**name] > 1 => format!("{} {name}", family.value),
        (name, _) => name.clone(),
    };
    let mut used_counts = FxHashMap::<String, usize>::default();
    let mut make_distinct = |label: String| {
        let used_count = used_counts.entry(label.clone()).or_default();
        *used_count += 1;
        if *used_count == 1 { label } else { format!("{label} ({used_count})") }
    };
    let get_anchor = |person: &Person| person.anchor.filter(|_| !person.has_label);
    let mut labels =
        Vec::from_iter(registry.persons.iter().map(|person| match get_anchor(person) {
            Some(_) => person.record.label.clone(),
            None if person.group.is_some() => String::new(),
            None => make_distinct(qualify_label(person)),
        }));
    for (index, person) in registry.persons.iter().enumerate() {
        if let Some(anchor) = get_anchor(person) {
            labels[index] = make_distinct(format!(
                "{} of {}",
                labels[index],
                labels[registry.find_root(anchor)]
            ));
        }
    }
    labels
}

fn assemble_individual(
    doc: &Document,
    terms: &TermIndex,
    genotypes: &GenotypeAssembler,
    person: Person,
    label: String,
) -> Option<Individual> {
    let genotype = genotypes.assemble_genotype(&person);
    let diagnosis = select_diagnosis(doc, &person.diseases);
    let is_patient = person.is_patient();
    let mut record = person.record;
    [record.observed, record.excluded] = reconcile_features(doc, terms, person.features);
    record.references.sort_unstable();
    record.references.dedup();
    let is_on_every_copy = |allele: &Allele| {
        allele.zygosity.as_ref().is_some_and(|zygosity| zygosity.value != Zygosity::Heterozygous)
    };
    // A relative with one complaint, or with complaints but without the variant, is not affected.
    let is_case = is_patient
        || person.is_in_table
            && person.anchor.is_none()
            && (!record.observed.is_empty() || diagnosis.is_some())
        || record.observed.len() > 1 && (person.is_sibling || !genotype.is_empty())
        || !record.observed.is_empty()
            && person.is_sibling
            && genotype.iter().any(is_on_every_copy)
        || record.observed.len() >= MIN_FEATURE_COUNT && person.anchor.is_none();
    let evidence =
        record.observed.first().map(|term| term.evidence).or(record.references.first().copied());
    // A patient with several findings is affected, even if "asymptomatic on treatment".
    record.affected.take_if(|affected| !affected.value && is_patient && record.observed.len() > 1);
    record.affected =
        record.affected.or(evidence.filter(|_| is_case).map(|span| Attribute::new(true, span)));
    (record.age, record.onset) = (person.age.map(format_age), person.onset.map(format_age));
    record.diagnosis = diagnosis.filter(|_| record.is_affected());
    (record.label, record.genotype) = (label, genotype);
    let has_facts = !record.genotype.is_empty()
        || !record.observed.is_empty()
        || record.diagnosis.is_some()
        || person.is_in_table && !record.excluded.is_empty();
    has_facts.then_some(record)
}

//! Gives what the paper says of groups and families to their members.

use genolit_core::{Attribute, Document};
use rustc_hash::FxHashSet;

use crate::individuals::mentions::find_dna_change;
use crate::individuals::registry::{Feature, Group, MAX_CANDIDATES, Person, Registry, Source};

/// A larger group is a cohort that was screened, and not the paper's patients.
pub(super) const MAX_SERIES_SIZE: usize = 40;

/// Whether `person` is likely to be affected.
fn is_case(person: &Person) -> bool {
    let is_described =
        || (person.is_sibling || person.has_label) && person.list_findings().count() > 1;
    let is_affected = person.record.is_affected() || !person.is_healthy() && is_described();
    person.group.is_none()
        && !person.is_merged()
        && (person.is_patient() && person.is_identified() || is_affected)
}

pub(super) fn list_cases(registry: &Registry) -> Vec<usize> {
    (0..registry.persons.len()).filter(|&index| is_case(&registry.persons[index])).collect()
}

/// Returns the index of each group's entry, with the indices of its members. Skips the groups that
/// are an unknown part of the patients.
fn list_groups(registry: &Registry) -> Vec<(usize, Vec<usize>)> {
    let persons = &registry.persons;
    let groups = persons
        .iter()
        .enumerate()
        .filter_map(|(index, person)| Some((index, person.group.as_ref()?)));
    let groups = Vec::from_iter(groups.take(MAX_CANDIDATES));
    if groups.is_empty() {
        return Vec::new();
    }
    let counts = groups.iter().filter_map(|(_, group)| group.count);
    let max_count = counts.filter(|&count| count <= MAX_SERIES_SIZE).max().unwrap_or_default();
    let cases = Vec::from_iter(
        list_cases(registry).into_iter().map(|index| (index, persons[index].get_family_key())),
    );
    let find_members = |group: &Group| {
        let members = cases.iter().filter(|(index, family)| {
            (group.family.is_none() || group.family == *family)
                && (!group.is_sibship || persons[*index].is_sibling)
        });
        let members = Vec::from_iter(members.map(|(index, _)| *index).take(MAX_CANDIDATES));
        let min_count = if group.is_sibship { members.len() } else { members.len().max(max_count) };
        group.count.is_none_or(|count| count >= min_count).then_some(members)
    };
    groups.into_iter().filter_map(|(index, group)| Some((index, find_members(group)?))).collect()
}

/// Turns the members of a pair into a group, as far as the paper describes them under other names.
pub(super) fn dissolve_placeholders(registry: &mut Registry) {
    let cases = Vec::from_iter(list_cases(registry).into_iter().take(MAX_CANDIDATES));
    for &index in cases.iter().rev() {
        let persons = &registry.persons;
        let family = persons[index].get_family_key();
        let others = cases.iter().filter(|&&other| {
            other != index
                && is_case(&persons[other])
                && (family.is_none() || persons[other].get_family_key() == family)
        });
        if persons[index].is_placeholder && others.count() >= 2 {
            registry.demote_to_member(index);
            let group = Group { family, count: Some(2), is_sibship: false, is_distributive: true };
            registry.persons[index].group = Some(group);
        }
    }
}

/// Gives the genotype of a group to those of its members who have none. A family whose patients
/// the paper does not describe becomes one patient.
pub(super) fn distribute_alleles(doc: &Document, registry: &mut Registry) {
    for (index, members) in list_groups(registry) {
        let entry = &registry.persons[index];
        let facts = Vec::from_iter(entry.alleles.iter().take(MAX_CANDIDATES).cloned());
        let named = facts.iter().filter(|fact| find_dna_change(doc, fact.mention).is_some());
        let concept_count =
            FxHashSet::from_iter(named.map(|fact| doc.concept_of(fact.mention))).len();
        let is_family = entry.record.family.is_some();
        let is_pair = concept_count == 2 && facts.iter().any(|fact| fact.phase.is_some());
        if let Some(family) =
            entry.record.family.clone().filter(|_| members.is_empty() && concept_count > 0)
        {
            // A patient without a family may be this one.
            if list_cases(registry)
                .iter()
                .all(|&case| registry.persons[case].record.family.is_some())
            {
                let entry = &mut registry.persons[index];
                entry.record.label = format!("patient of {}", format_family(&family.value));
                entry.record.affected = Some(Attribute::new(true, family.evidence));
                (entry.group, entry.is_specific) = (None, true);
                registry.promote_to_patient(index);
            }
        } else if is_family || concept_count == 1 || is_pair {
            for member in members {
                let alleles = &mut registry.persons[member].alleles;
                if alleles.iter().all(|fact| fact.source == Source::Commentary) {
                    alleles.extend(facts.iter().cloned());
                }
            }
        }
    }
}

/// Returns "Family 2" for that label and for the "2" of "families 1 and 2".
fn format_family(label: &str) -> String {
    let words = Vec::from_iter(label.split_whitespace());
    if words.len() == 1 { format!("Family {label}") } else { words.join(" ") }
}

/// Gives the findings and diseases of each group to its members.
pub(super) fn distribute_features(registry: &mut Registry) {
    for (index, members) in list_groups(registry) {
        let entry = &registry.persons[index];
        let is_distributive = entry
            .group
            .as_ref()
            .is_some_and(|group| group.is_distributive && group.family.is_none());
        let features =
            Vec::from_iter(entry.features.iter().take(MAX_CANDIDATES).map(|feature| Feature {
                source: if is_distributive { feature.source } else { Source::Commentary },
                ..feature.clone()
            }));
        let diseases = Vec::from_iter(entry.diseases.iter().copied().take(MAX_CANDIDATES));
        for member in members {
            registry.persons[member].features.extend_from_slice(&features);
            registry.persons[member].diseases.extend_from_slice(&diseases);
        }
    }
}

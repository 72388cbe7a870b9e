//! The persons of a document, with the facts collected so far.

use std::iter::{Copied, Take};
use std::slice::Iter;

use genolit_core::{AlleleOrigin, Attribute, Individual, OntologyTerm, Phase, Sex, Span, Zygosity};
use rustc_hash::FxHashMap;

use super::ages::Age;
use crate::labels::{normalize_family, normalize_label};

/// The maximum number of patients that one reference searches or denotes, which keeps time linear.
pub(super) const MAX_CANDIDATES: usize = 64;
/// This many findings make a case description: "the patient" is then no figure of speech, and the
/// discussion adds no finding.
pub(super) const MIN_FEATURE_COUNT: usize = 4;

/// How directly the paper attributes a fact to a person, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    /// A sentence of the introduction or the discussion.
    Commentary,
    /// A sentence of the abstract, a case description or a caption.
    Description,
    Table,
}

#[derive(Clone, Debug)]
pub(super) struct Feature {
    pub(super) term: OntologyTerm,
    pub(super) is_excluded: bool,
    pub(super) source: Source,
}

/// One statement that a person carries a variant.
#[derive(Clone, Debug)]
pub(super) struct AlleleFact {
    /// The index of the variant mention.
    pub(super) mention: usize,
    pub(super) source: Source,
    pub(super) zygosity: Option<Attribute<Zygosity>>,
    pub(super) phase: Option<Attribute<Phase>>,
    pub(super) origin: Option<Attribute<AlleleOrigin>>,
    /// Whether the sentence has no label for the carrier, so that the person is only inferred.
    pub(super) is_implicit: bool,
}

impl AlleleFact {
    pub(super) fn new(mention: usize, source: Source) -> Self {
        Self { mention, source, zygosity: None, phase: None, origin: None, is_implicit: false }
    }
}

/// What the running text says of variants without tying it to a person.
#[derive(Default)]
pub(super) struct PaperVariants {
    /// The variants that the paper reports as its own findings, whether or not it names their carrier.
    pub(super) own: Vec<AlleleFact>,
    /// Those that it found in patients whom the sentence does not identify.
    pub(super) unassigned: Vec<AlleleFact>,
    /// Each zygosity in a phrase that names no variant: "a novel homozygous mutation".
    pub(super) zygosities: Vec<Attribute<Zygosity>>,
    /// Whether the paper studies a rare inherited disease, so that its variants are patients'.
    pub(super) is_mendelian: bool,
}

/// Several people, whose records are known only once the whole paper is read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Group {
    /// The normalized label of the family whose affected members they are.
    pub(super) family: Option<String>,
    pub(super) count: Option<usize>,
    pub(super) is_sibship: bool,
    /// Whether a statement holds for each of them, which "five patients with A and B" may not.
    pub(super) is_distributive: bool,
}

#[derive(Debug, Default)]
pub(super) struct Person {
    /// The values that need no reconciliation.
    pub(super) record: Individual,
    pub(super) has_label: bool,
    /// Whether the wording singles out one person, which "the patient" in a review does not.
    pub(super) is_specific: bool,
    pub(super) is_in_table: bool,
    /// Set if this entry collects the facts of a group, and is no person.
    pub(super) group: Option<Group>,
    /// Whether the paper has referred to the person only as one of a pair.
    pub(super) is_placeholder: bool,
    pub(super) is_fetus: bool,
    /// For a relative, the index of the patient whose relative it is.
    pub(super) anchor: Option<usize>,
    pub(super) is_sibling: bool,
    /// The index of the first person who has the same parents.
    pub(super) first_sibling: Option<usize>,
    /// Whether the paper names the person only as a relative or by a pedigree number.
    is_member: bool,
    /// The index of the person that this one turned out to be.
    merged_into: Option<usize>,
    /// The ages by which the text introduces the person, in days.
    pub(super) introduced_ages: Vec<u32>,
    pub(super) age: Option<Age>,
    pub(super) onset: Option<Age>,
    pub(super) features: Vec<Feature>,
    pub(super) alleles: Vec<AlleleFact>,
    /// The indices of disease mentions.
    pub(super) diseases: Vec<usize>,
}

impl Person {
    pub(super) fn is_patient(&self) -> bool {
        !self.is_member
    }

    /// Whether the person is a real one, which "the patient" in a review is not.
    pub(super) fn is_identified(&self) -> bool {
        self.is_specific || !self.alleles.is_empty() || self.features.len() >= MIN_FEATURE_COUNT
    }

    /// Returns the first [`MAX_CANDIDATES`] observed terms.
    pub(super) fn list_findings(&self) -> impl Iterator<Item = &OntologyTerm> {
        let observed = self.features.iter().filter(|feature| !feature.is_excluded);
        observed.map(|feature| &feature.term).take(MAX_CANDIDATES)
    }

    pub(super) fn is_merged(&self) -> bool {
        self.merged_into.is_some()
    }

    /// Returns the normalized label of the person's family.
    pub(super) fn get_family_key(&self) -> Option<String> {
        self.record.family.as_ref().map(|family| normalize_family(&family.value))
    }

    pub(super) fn is_healthy(&self) -> bool {
        self.record.affected.as_ref().is_some_and(|affected| !affected.value)
    }

    /// Adds the facts of `other`. The values of `self` take precedence.
    fn absorb(&mut self, mut other: Self) {
        let (record, other_record) = (&mut self.record, other.record);
        if other.has_label && !self.has_label {
            record.label = other_record.label;
        }
        record.references.extend(other_record.references);
        record.family = record.family.take().or(other_record.family);
        record.sex = record.sex.take().or(other_record.sex);
        record.affected = record.affected.take().or(other_record.affected);
        record.deceased = record.deceased.take().or(other_record.deceased);
        record.consanguinity = record.consanguinity.take().or(other_record.consanguinity);
        record.inheritance = record.inheritance.take().or(other_record.inheritance);
        record.segregation = record.segregation.take().or(other_record.segregation);
        self.has_label |= other.has_label;
        self.is_specific |= other.is_specific;
        self.is_in_table |= other.is_in_table;
        self.is_sibling |= other.is_sibling;
        self.is_fetus |= other.is_fetus;
        self.is_placeholder &= other.is_placeholder;
        self.first_sibling = self.first_sibling.or(other.first_sibling);
        self.onset = self.onset.take().or(other.onset);
        other.age.into_iter().for_each(|age| self.add_age(age));
        self.introduced_ages.append(&mut other.introduced_ages);
        self.features.append(&mut other.features);
        self.alleles.append(&mut other.alleles);
        self.diseases.append(&mut other.diseases);
    }

    pub(super) fn allows_sex(&self, sex: Option<Sex>) -> bool {
        self.record.sex.as_ref().zip(sex).is_none_or(|(known, sex)| known.value == sex)
    }

    /// Keeps the highest age, which is that of the last examination.
    pub(super) fn add_age(&mut self, age: Age) {
        if self.age.as_ref().is_none_or(|known| known.value < age.value) {
            self.age = Some(age);
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Registry {
    pub(super) persons: Vec<Person>,
    /// The indices of the paper's patients, in ascending order.
    pub(super) patients: Vec<usize>,
    /// For each normalized label, the persons that have it, by normalized family label.
    persons_by_label: FxHashMap<String, Vec<(Option<String>, usize)>>,
    entry_by_group: FxHashMap<Group, usize>,
}

impl Registry {
    /// Adds a family member who is not known to be a patient, and returns its index.
    pub(super) fn add_member(&mut self, name: &str) -> usize {
        let mut person = Person { is_member: true, ..Person::default() };
        person.record.label = Vec::from_iter(name.split_whitespace()).join(" ");
        self.persons.push(person);
        self.persons.len() - 1
    }

    pub(super) fn add_patient(&mut self, name: &str) -> usize {
        let index = self.add_member(name);
        self.promote_to_patient(index);
        index
    }

    /// Whether any entry is a person, and not a group.
    pub(super) fn has_person(&self) -> bool {
        self.persons.len() > self.entry_by_group.len()
    }

    /// Returns the index of the entry that collects the facts of `group`.
    pub(super) fn find_or_add_group(&mut self, group: Group) -> usize {
        *self.entry_by_group.entry(group).or_insert_with_key(|group| {
            self.persons.push(Person {
                is_member: true,
                group: Some(group.clone()),
                ..Person::default()
            });
            self.persons.len() - 1
        })
    }

    pub(super) fn promote_to_patient(&mut self, index: usize) {
        self.persons[index].is_member = false;
        if let Err(position) = self.patients.binary_search(&index) {
            self.patients.insert(position, index);
        }
    }

    pub(super) fn demote_to_member(&mut self, index: usize) {
        self.persons[index].is_member = true;
        if let Ok(position) = self.patients.binary_search(&index) {
            self.patients.remove(position);
        }
    }

    /// Returns the first [`MAX_CANDIDATES`] patients.
    pub(super) fn list_patients(&self) -> Copied<Take<Iter<'_, usize>>> {
        self.patients.iter().take(MAX_CANDIDATES).copied()
    }

    /// Makes the person at `index` a relative of the one at `anchor`, unless it is someone's already.
    pub(super) fn set_anchor(&mut self, index: usize, anchor: usize) {
        self.demote_to_member(index);
        self.persons[index].anchor.get_or_insert(anchor);
    }

    /// Records that the persons at `indices` have the same parents.
    pub(super) fn join_siblings(&mut self, indices: &[usize]) {
        let [first, _, ..] = *indices else { return };
        let first = self.persons[first].first_sibling.unwrap_or(first);
        for &index in indices {
            self.persons[index].first_sibling.get_or_insert(first);
            self.persons[index].is_sibling = true;
        }
    }

    /// Returns the index of the person that the one at `index` was merged into, or `index`.
    pub(super) fn find_root(&self, index: usize) -> usize {
        let indices = std::iter::successors(Some(index), |&index| self.persons[index].merged_into);
        indices.last().unwrap_or(index)
    }

    /// Moves the facts of the person at `source` to the one at `target`, who is the same person.
    pub(super) fn merge_persons(&mut self, source: usize, target: usize) {
        let (source, target) = (self.find_root(source), self.find_root(target));
        if source == target {
            return;
        }
        if self.persons[source].is_patient() && self.persons[target].anchor.is_none() {
            self.promote_to_patient(target);
        }
        self.demote_to_member(source);
        let merged = Person { merged_into: Some(target), is_member: true, ..Person::default() };
        let person = std::mem::replace(&mut self.persons[source], merged);
        self.persons[target].absorb(person);
    }

    /// Returns the person with `label`. An unknown family on either side matches any family.
    pub(super) fn find_label(&self, label: &str, family: Option<&str>) -> Option<usize> {
        let (candidates, family) =
            (self.persons_by_label.get(&normalize_label(label))?, family.map(normalize_family));
        let is_compatible = |known: &Option<String>| known.is_none() || family.is_none();
        let exact = candidates.iter().find(|(known, _)| *known == family);
        let &(_, index) =
            exact.or_else(|| candidates.iter().find(|(known, _)| is_compatible(known)))?;
        Some(self.find_root(index))
    }

    /// Registers the text at `label` as a label of the person at `index`.
    pub(super) fn add_label(
        &mut self,
        index: usize,
        text: &str,
        label: Span,
        family: Option<Span>,
    ) {
        let person = &mut self.persons[index];
        if !person.has_label {
            person.record.label = Vec::from_iter(text[label].split_whitespace()).join(" ");
        }
        (person.has_label, person.is_specific) = (true, true);
        if let Some(span) = family {
            person.record.family.get_or_insert_with(|| Attribute::new(text[span].to_owned(), span));
        }
        self.index_label(index, &text[label], family.map(|span| &text[span]));
    }

    /// Adds a patient whose `label` is not in the text, such as the second of "patients 1-3".
    pub(super) fn add_labelled_patient(&mut self, label: &str) -> usize {
        let index = self.add_patient(label);
        (self.persons[index].has_label, self.persons[index].is_specific) = (true, true);
        self.index_label(index, label, None);
        index
    }

    fn index_label(&mut self, index: usize, label: &str, family: Option<&str>) {
        let entry = (family.map(normalize_family), index);
        self.persons_by_label.entry(normalize_label(label)).or_default().push(entry);
    }
}

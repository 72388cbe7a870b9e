//! Resolves the references to several patients: "both siblings", "all affected individuals".

use std::ops::RangeInclusive;

use genolit_core::Span;

use super::Resolver;
use crate::individuals::description::Description;
use crate::individuals::references::{Reference, ReferenceType};
use crate::individuals::registry::{Group, MAX_CANDIDATES};
use crate::individuals::words::{Role, Words};
use crate::labels::ends_with_pedigree_number;

impl Resolver<'_> {
    /// Returns the members of a group of `count` people. If they are not all known yet, returns the
    /// entry that collects the group's facts.
    pub(super) fn resolve_group(
        &mut self,
        description: &Description,
        count: Option<usize>,
    ) -> Vec<usize> {
        let (words, reference) = (description.words, &description.chain[0]);
        let is_sibship = words.get(reference.head).has(Role::Siblings);
        // "All patients" are those of every family.
        let is_universal =
            words.get(reference.start).is(&["all", "our"]) && !words.has(Role::Family);
        let family = self.families.get_key().filter(|_| !is_universal);
        let mut members = self.list_members(family.is_some(), is_sibship);
        let is_pair = count == Some(2) && members.is_empty() && description.may_introduce;
        if is_pair && (is_sibship || family.is_none() || !words.has(Role::Variant)) {
            members = [(); 2].map(|()| self.add_placeholder(description, is_sibship)).to_vec();
            self.patient = Some(members[0]);
        }
        self.has_series_statement |= description.may_introduce
            && count.is_some_and(|count| count > 1)
            && words.has(Role::Report);
        let is_complete =
            count.map_or(!is_sibship || members.len() == 2, |count| count == members.len());
        if members.len() < 2 || !is_complete {
            let is_distributive = reference
                .list_words(words)
                .any(|word| word.has(Role::Definite) || word.is(&["all", "both", "these"]));
            let is_own =
                description.may_introduce && (is_distributive || !words.has(Role::Typical));
            let index = is_own.then(|| match family {
                Some(_) => self.families.find_or_add_group(words.text, self.registry),
                None => self.registry.find_or_add_group(Group {
                    family,
                    count,
                    is_sibship,
                    is_distributive,
                }),
            });
            return Vec::from_iter(index);
        }
        if is_sibship {
            self.registry.join_siblings(&members);
        }
        members.iter().for_each(|&index| self.add_reference(index, words, reference));
        members
    }

    /// Returns the persons that `chain` denotes in each of the `families`, given by their labels:
    /// "the probands of families 1 and 2".
    pub(in crate::individuals) fn resolve_in_families(
        &mut self,
        words: &Words,
        chain: &[Reference],
        families: &[Span],
        may_introduce: bool,
    ) -> Vec<usize> {
        let reference = &chain[0];
        // "One patient from families 1 and 2" may be in either.
        if reference.reference_type == ReferenceType::Indefinite {
            return Vec::new();
        }
        let mut persons = Vec::new();
        for &family in families {
            self.enter_family(words.text, family);
            if !matches!(reference.reference_type, ReferenceType::Group(_)) {
                persons.extend(self.resolve_chain(words, chain, may_introduce));
            } else if words.get(reference.head).has(Role::Index)
                && let Some(proband) = self.families.find_proband(self.registry)
            {
                self.add_reference(proband, words, reference);
                persons.push(proband);
            } else if may_introduce {
                self.has_series_statement = true;
                persons.push(self.families.find_or_add_group(words.text, self.registry));
            }
        }
        persons
    }

    /// Resolves `chain`, a member of a list of labels, in the current family. Without one, a pedigree
    /// number identifies nobody.
    pub(in crate::individuals) fn resolve_listed_label(
        &mut self,
        words: &Words,
        chain: &[Reference],
        may_introduce: bool,
    ) -> Vec<usize> {
        let mut labels = chain.iter().filter_map(Reference::get_label);
        let is_ambiguous = self.families.get_label().is_none()
            && labels.all(|label| ends_with_pedigree_number(&words.text[label]));
        if is_ambiguous { Vec::new() } else { self.resolve_chain(words, chain, may_introduce) }
    }

    /// Returns the patients with `numbers`: "patients 1-3".
    pub(super) fn resolve_range(
        &mut self,
        description: &Description,
        numbers: RangeInclusive<u8>,
    ) -> Vec<usize> {
        let (words, reference) = (description.words, &description.chain[0]);
        let noun = words.get(reference.head).text.trim_end_matches('s');
        let resolve_number = |number: u8| {
            let label = format!("{noun} {number}");
            let index = self.registry.find_label(&number.to_string(), None).or_else(|| {
                description.may_introduce.then(|| self.registry.add_labelled_patient(&label))
            })?;
            self.add_reference(index, words, reference);
            Some(index)
        };
        numbers.filter_map(resolve_number).collect()
    }

    /// Returns the patients, of the current family if `is_in_family`. They are joined by their
    /// affected siblings, and one alone also by those who may be affected.
    fn list_members(&self, is_in_family: bool, is_sibship: bool) -> Vec<usize> {
        let persons = &self.registry.persons;
        let is_allowed =
            |&index: &usize| !is_in_family || self.families.allows_person(&persons[index]);
        let mut members = Vec::from_iter(self.registry.list_patients().filter(is_allowed));
        if !members.is_empty() {
            let has_one_patient = members.len() == 1;
            let is_affected_sibling = |&index: &usize| {
                let person = &persons[index];
                (has_one_patient || person.record.is_affected())
                    && !person.is_patient()
                    && person.anchor.is_some()
                    && person.is_sibling
                    && !person.is_healthy()
                    && !person.is_merged()
                    && (is_sibship || person.record.is_affected() || !person.features.is_empty())
            };
            let indices = 0..persons.len().min(MAX_CANDIDATES);
            members.extend(indices.filter(is_affected_sibling).filter(is_allowed));
        }
        members
    }

    fn add_placeholder(&mut self, description: &Description, is_sibling: bool) -> usize {
        let index = self.registry.add_patient(if is_sibling { "sibling" } else { "patient" });
        let person = &mut self.registry.persons[index];
        person.record.sex.clone_from(&description.chain[0].sex);
        (person.is_specific, person.is_placeholder) = (true, true);
        self.families.assign_family(description.words.text, person);
        index
    }
}

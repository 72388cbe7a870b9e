//! Resolves the references to a patient's relatives.

use genolit_core::{Attribute, Sex, Span};

use super::Resolver;
use crate::individuals::ages::DAYS_PER_YEAR;
use crate::individuals::description::Description;
use crate::individuals::references::Reference;
use crate::individuals::registry::MIN_FEATURE_COUNT;
use crate::individuals::words::{Role, Words};
use crate::labels::ends_with_pedigree_number;

/// A patient of this age, in days, may be the mother of a fetus or a newborn.
const MIN_MATERNAL_AGE: u32 = 15 * DAYS_PER_YEAR;

impl Resolver<'_> {
    /// Resolves "the fetus" after "a 30-year-old woman". She is its mother, and a patient only if
    /// she has findings of her own.
    pub(super) fn resolve_newborn(&mut self, description: &Description) -> Option<usize> {
        let (mother, head) = (self.patient?, description.words.get(description.chain[0].head));
        let person = &self.registry.persons[mother];
        let is_mother = head.has(Role::Newborn)
            && description.may_introduce
            && !person.allows_sex(Some(Sex::Male))
            && person.introduced_ages.first().is_some_and(|&age| age >= MIN_MATERNAL_AGE);
        if !is_mother {
            return None;
        }
        let name = head.text.to_lowercase();
        if person.features.len() >= MIN_FEATURE_COUNT || person.has_label {
            return Some(self.find_or_add_relative(mother, "child", description.sex));
        }
        let child = self.registry.add_patient(&name);
        let person = &mut self.registry.persons[mother];
        "mother".clone_into(&mut person.record.label);
        // What the scans of her pregnancy showed is the child's.
        let features = std::mem::take(&mut person.features);
        self.registry.persons[child].features = features;
        self.registry.set_anchor(mother, child);
        self.relatives.add_relative(self.registry, child, "mother", mother);
        Some(child)
    }

    /// Resolves the fetus that is tested for the variant of a patient who was born before it.
    pub(super) fn resolve_fetus(&mut self, description: &Description) -> Option<usize> {
        let patient = self.patient?;
        let person = &self.registry.persons[patient];
        let is_sibling = description.has_role(Role::Fetus)
            && description.words.has(Role::Variant)
            && !description.is_proband()
            && !person.is_fetus
            && (!person.introduced_ages.is_empty()
                || self.families.find_proband(self.registry) == Some(patient));
        is_sibling.then(|| self.find_or_add_relative(patient, "fetus", description.sex))
    }

    fn find_or_add_relative(&mut self, patient: usize, kinship: &str, sex: Option<Sex>) -> usize {
        let known = self.relatives.find_relative(self.registry, patient, kinship, sex);
        let index = known.unwrap_or_else(|| self.registry.add_member(kinship));
        self.relatives.add_relative(self.registry, patient, kinship, index);
        index
    }

    /// `labelled` is the known person with the label in "her mother (I-2)".
    pub(super) fn resolve_relative(
        &mut self,
        description: &Description,
        reference: &Reference,
        labelled: Option<usize>,
    ) -> Option<usize> {
        let kinship = reference.get_kinship(description.words);
        let is_shared_parent = description.words.get(reference.start).is(&["their"])
            && matches!(&*kinship, "mother" | "father");
        if is_shared_parent {
            self.registry.join_siblings(&self.group);
        }
        let Some(patient) = self.patient else {
            // "The older sister was born at term" opens a description.
            let is_case = reference.start == 0
                && description.may_introduce
                && !description.has_role(Role::Healthy)
                && (description.age.is_some() || description.has_role(Role::Siblings));
            return labelled.or_else(|| is_case.then(|| self.registry.add_patient(&kinship)));
        };
        let known = self.relatives.find_relative(self.registry, patient, &kinship, description.sex);
        // "Her brother (II-1)" and "her brother (II-3)" are two persons.
        let known = known.filter(|&index| {
            description.label.is_none() || !self.registry.persons[index].has_label
        });
        if let Some((known, labelled)) = known.zip(labelled) {
            self.merge_persons(known, labelled);
        }
        let index = labelled.or(known).unwrap_or_else(|| self.registry.add_member(&kinship));
        // "Her sister (individual 4)" is numbered among the patients.
        let is_numbered = |label: Span| {
            description.words.text[label].contains(' ')
                && !ends_with_pedigree_number(&description.words.text[label])
        };
        if description.label.is_some_and(is_numbered)
            && !description.has_role(Role::Healthy)
            && description.has_role(Role::Siblings)
        {
            self.registry.persons[index].anchor = None;
            self.registry.promote_to_patient(index);
        }
        let patient = self.registry.find_root(patient);
        self.relatives.add_relative(self.registry, patient, &kinship, index);
        Some(index)
    }

    /// Returns the parents of the current patient, or of each one in "their parents".
    pub(super) fn resolve_parents(&mut self, words: &Words, reference: &Reference) -> Vec<usize> {
        let is_of_group = words.get(reference.start).is(&["their"])
            || words.get(reference.end).is(&["of"]) && words.get(reference.end + 1).is(&["both"]);
        let children = match is_of_group && !self.group.is_empty() {
            true => Vec::from_iter(self.group.iter().map(|&index| self.registry.find_root(index))),
            false => Vec::from_iter(self.patient),
        };
        let mut parents = Vec::new();
        for child in children {
            for (kinship, sex) in [("mother", Sex::Female), ("father", Sex::Male)] {
                let parent = self.find_or_add_relative(child, kinship, Some(sex));
                self.add_reference(parent, words, reference);
                let sex = Attribute::new(sex, words.get(reference.head).span);
                self.registry.persons[parent].record.sex.get_or_insert(sex);
                parents.extend((!parents.contains(&parent)).then_some(parent));
            }
        }
        parents
    }
}

//! Resolves references to the persons of the registry.

mod groups;
mod relatives;

use genolit_core::{Attribute, Span};

use super::citations::has_citation;
use super::description::Description;
use super::families::FamilyTracker;
use super::kinship::Relatives;
use super::references::{Reference, ReferenceType};
use super::registry::{MAX_CANDIDATES, Registry};
use super::words::{Role, Words};
use crate::labels::{ends_with_pedigree_number, match_family_prefix, normalize_label};

/// The maximum distance from "the patient" to the last reference, in bytes, if there are several.
const MAX_ANAPHOR_DISTANCE: usize = 4000;

/// The discourse state.
pub(super) struct Resolver<'r> {
    pub(super) registry: &'r mut Registry,
    /// The referent of "the patient".
    pub(super) patient: Option<usize>,
    /// The referent of a pronoun, if the sex agrees.
    pub(super) subject: Option<usize>,
    /// The referents of "their".
    pub(super) group: Vec<usize>,
    /// The last two persons that the text referred to, who are "both of them".
    last_persons: [Option<usize>; 2],
    pub(super) families: FamilyTracker,
    /// Whether the paper has said that it reports several patients.
    has_series_statement: bool,
    pub(super) relatives: Relatives,
}

impl<'r> Resolver<'r> {
    pub(super) fn new(registry: &'r mut Registry) -> Self {
        let (patient, subject, group, last_persons, families, has_series_statement, relatives) =
            Default::default();
        Self {
            registry,
            patient,
            subject,
            group,
            last_persons,
            families,
            has_series_statement,
            relatives,
        }
    }

    /// Turns to the family whose label is at `label`. The patient of another one is forgotten.
    pub(super) fn enter_family(&mut self, text: &str, label: Span) {
        self.families.set_family(text, Some(label));
        let (persons, key) = (&self.registry.persons, self.families.get_key());
        let is_member = |&index: &usize| persons[index].get_family_key() == key;
        let member = self.patient.filter(is_member).or_else(|| {
            let proband = self.families.find_proband(self.registry);
            proband.or_else(|| self.registry.list_patients().find(is_member))
        });
        let is_allowed = |&index: &usize| self.families.allows_person(&persons[index]);
        self.patient = member.or(self.patient.filter(is_allowed));
        self.subject = self.subject.filter(is_allowed);
    }

    /// Whether the paper reports several patients.
    pub(super) fn is_series(&self) -> bool {
        let is_labelled = |&index: &usize| self.registry.persons[index].has_label;
        self.has_series_statement
            || self.registry.list_patients().filter(is_labelled).nth(1).is_some()
    }

    /// Adds an unnamed patient and returns its index, unless the paper has a patient already.
    pub(super) fn introduce_first_patient(&mut self) -> Option<usize> {
        let index =
            self.registry.patients.is_empty().then(|| self.registry.add_patient("patient"))?;
        self.patient = Some(index);
        Some(index)
    }

    /// Makes the person at `index`, whose description starts, the referent of pronouns.
    pub(super) fn focus_person(&mut self, index: usize) {
        let anchor = self.registry.persons[index].anchor;
        if anchor.is_none() && self.registry.patients.is_empty() {
            self.registry.promote_to_patient(index);
        }
        self.subject = Some(index);
        self.patient = Some(anchor.map_or(index, |anchor| self.registry.find_root(anchor)));
    }

    /// Returns the persons that `chain`, a list of references in apposition, denotes. New patients
    /// are introduced by a description only if `may_introduce`.
    pub(super) fn resolve_chain(
        &mut self,
        words: &Words,
        chain: &[Reference],
        may_introduce: bool,
    ) -> Vec<usize> {
        let first = &chain[0];
        let sex = chain.iter().find_map(|reference| reference.sex.clone());
        let age = chain.iter().find_map(|reference| reference.age.clone());
        let labels = chain.iter().filter_map(Reference::get_label);
        let description = Description {
            words,
            chain,
            label: labels.clone().next(),
            sex: sex.as_ref().map(|sex| sex.value),
            age: age.as_ref().map(|age| age.value),
            may_introduce,
        };
        let labelled = labels.clone().find_map(|label| self.find_label(words, label));
        let person = match first.reference_type {
            ReferenceType::Others => None,
            ReferenceType::Family(span) => {
                self.enter_family(words.text, span);
                return Vec::from_iter(
                    may_introduce
                        .then(|| self.families.find_or_add_group(words.text, self.registry)),
                );
            }
            ReferenceType::Group(count) => return self.resolve_group(&description, count),
            ReferenceType::Range(first, last) => {
                return self.resolve_range(&description, first..=last);
            }
            ReferenceType::Pair => {
                let pair = self.last_persons.iter().flatten();
                return pair.map(|&index| self.registry.find_root(index)).collect();
            }
            ReferenceType::Parents => return self.resolve_parents(words, first),
            ReferenceType::Relative => self.resolve_relative(&description, first, labelled),
            _ if let Some(index) = labelled => Some(self.merge_with_proband(&description, index)),
            ReferenceType::Pronoun if description.label.is_none() => {
                self.resolve_pronoun(&description)
            }
            _ if let Some(label) = description.label => self.resolve_new_label(&description, label),
            _ => self.resolve_description(&description),
        };
        let Some(index) = person else { return Vec::new() };
        for label in labels {
            match self.find_label(words, label) {
                None => {
                    let family = find_own_family(words.text, label).or(self.families.get_label());
                    let is_first_label = !self.registry.persons[index].has_label;
                    self.registry.add_label(index, words.text, label, family);
                    if is_first_label && let Some(name) = description.format_bare_label(label) {
                        self.registry.persons[index].record.label = name;
                    }
                }
                // "Case 1" and then "S24, an 18-year-old man", whom a table lists as S24.
                Some(other) => self.merge_persons(other, index),
            }
        }
        // "Patient 2, the brother of patient 1".
        if let Some((reference, patient)) =
            chain[1..].iter().find(|reference| reference.is_kin()).zip(self.patient)
        {
            self.relatives.add_relative(
                self.registry,
                patient,
                &reference.get_kinship(words),
                index,
            );
        }
        chain.iter().for_each(|reference| self.add_reference(index, words, reference));
        let has_patient = self.patient.is_some();
        let person = &mut self.registry.persons[index];
        person.is_specific |= sex.is_some() || age.is_some();
        person.is_placeholder = false;
        person.is_fetus |= description.has_role(Role::Fetus);
        if may_introduce && labelled.is_none() && first.reference_type != ReferenceType::Pronoun {
            self.families.assign_family(words.text, person);
        }
        person.record.sex = person.record.sex.take().or(sex);
        if let Some(age) = age {
            if person.introduced_ages.len() < MAX_CANDIDATES {
                person.introduced_ages.push(age.value);
            }
            person.add_age(age);
        }
        if person.anchor.is_none() && description.is_patient() {
            self.registry.promote_to_patient(index);
        }
        let person = &self.registry.persons[index];
        if person.is_patient() || person.anchor.is_none() && !has_patient {
            self.patient = Some(index);
            if let Some(family) = &person.record.family {
                self.families.set_family(words.text, Some(family.evidence));
            }
        }
        if description.is_proband() && person.is_patient() {
            self.families.set_proband(index);
        }
        vec![index]
    }

    fn merge_persons(&mut self, source: usize, target: usize) {
        self.registry.merge_persons(source, target);
        for index in self.patient.iter_mut().chain(&mut self.subject) {
            *index = self.registry.find_root(*index);
        }
    }

    /// Joins the labelled person at `index` with the patient that the text has called "the
    /// proband", or has just named in a heading, and returns the index of the result.
    fn merge_with_proband(&mut self, description: &Description, index: usize) -> usize {
        let persons = &self.registry.persons;
        let proband = self
            .families
            .find_proband(self.registry)
            .or(self.patient)
            .filter(|&proband| description.is_proband() && !persons[proband].has_label);
        let heading = self.patient.filter(|&patient| {
            let (person, is_first) = (&persons[patient], description.chain[0].start == 0);
            is_first
                && description.age.is_some()
                && persons[index].is_in_table
                && !person.is_in_table
                && person.introduced_ages.is_empty()
        });
        let Some(target) = proband.or(heading) else { return index };
        self.merge_persons(index, target);
        target
    }

    fn add_reference(&mut self, index: usize, words: &Words, reference: &Reference) {
        if self.last_persons[1] != Some(index) {
            self.last_persons = [self.last_persons[1], Some(index)];
        }
        let (person, head) = (&mut self.registry.persons[index], words.get(reference.head));
        person.record.references.push(reference.get_span(words));
        person.is_specific |= head.has(Role::Index) || words.get(reference.start).is(&["our"]);
        person.is_sibling |= reference.find_word(words, Role::Siblings).is_some();
        for (role, is_affected) in [(Role::Healthy, false), (Role::Affected, true)] {
            // "A previously healthy boy" is a patient.
            if let Some(word) =
                reference.find_word(words, role).filter(|_| is_affected || !person.is_patient())
            {
                person.record.affected.get_or_insert(Attribute::new(is_affected, word.span));
            }
        }
    }

    /// Only pedigree numbers repeat among the families of a text.
    fn find_label(&self, words: &Words, label: Span) -> Option<usize> {
        let text = &words.text[label];
        let family = find_own_family(words.text, label).or(self.families.get_label());
        let in_family = self.registry.find_label(text, family.map(|span| &words.text[span]));
        in_family.or_else(|| {
            self.registry.find_label(text, None).filter(|_| !ends_with_pedigree_number(text))
        })
    }

    fn resolve_pronoun(&mut self, description: &Description) -> Option<usize> {
        let (persons, reference) = (&self.registry.persons, &description.chain[0]);
        let mut candidates =
            self.subject.into_iter().chain(self.patient).chain(self.registry.list_patients().rev());
        candidates.find(|&index| persons[index].allows_sex(description.sex)).or_else(|| {
            let is_subject = reference.start == 0
                || description.words.get(reference.end).is(&["parents", "mother", "father"])
                || description.words.get(reference.head).is(&["he", "she"]);
            (is_subject && description.may_introduce).then(|| self.introduce_first_patient())?
        })
    }

    /// Gives a new label to a patient that was so far only described, or else to a new person.
    fn resolve_new_label(&mut self, description: &Description, label: Span) -> Option<usize> {
        let (persons, text) = (&self.registry.persons, &description.words.text[label]);
        let is_member = ends_with_pedigree_number(text) && !description.is_patient();
        let may_adopt = description.is_proband()
            || description.is_patient() && !description.chain[0].shared.is_empty()
            || description.chain.len() > 1 && !description.has_role(Role::Healthy)
            || !ends_with_pedigree_number(text);
        let mut candidates = self.registry.list_patients().filter(|&index| {
            let person = &persons[index];
            may_adopt
                && !person.has_label
                && person.allows_sex(description.sex)
                && self.families.allows_person(person)
        });
        let same_age = description.age.and_then(|age| {
            candidates.clone().find(|&index| persons[index].introduced_ages.contains(&age))
        });
        // "Proband 2" is the proband of family 2.
        let proband = self.families.find_family_proband(self.registry, &normalize_label(text));
        if let Some(index) = proband.filter(|_| description.is_proband() && !is_member) {
            return Some(index);
        }
        // "Patient 2" is not the only patient so far.
        let is_later = normalize_label(text)
            .parse()
            .is_ok_and(|number: usize| number > self.registry.patients.len());
        // "Case 1" and then "S24, an 18-year-old man".
        let heading = self.patient.filter(|&index| {
            let reference = &description.chain[0];
            reference.start == 0
                && description.age.is_some()
                && !description.words.get(reference.head).has(Role::Patient)
                && persons[index].introduced_ages.is_empty()
                && persons[index].features.is_empty()
                && !persons[index].is_in_table
        });
        let adopted = same_age.or_else(|| candidates.next().filter(|_| !is_later)).or(heading);
        // A discussion numbers the patients of other papers too.
        let is_own = description.may_introduce
            || description.is_proband()
            || self.registry.patients.is_empty()
            || !has_citation(description.words) && !description.words.has(Role::Literature);
        adopted.or_else(|| match is_member {
            true => is_own.then(|| self.registry.add_member(text)),
            false => is_own.then(|| self.registry.add_patient(text)),
        })
    }

    fn resolve_description(&mut self, description: &Description) -> Option<usize> {
        let &Description { words, sex, age, may_introduce, .. } = description;
        let (reference, is_series) = (&description.chain[0], self.is_series());
        if let Some(child) =
            self.resolve_newborn(description).or_else(|| self.resolve_fetus(description))
        {
            return Some(child);
        }
        let (persons, head) = (&self.registry.persons, words.get(reference.head));
        // Among the members of one pedigree, "the proband" is always the same person.
        let proband = self.families.find_proband(self.registry).filter(|_| {
            description.is_proband()
                && self.patient.is_some_and(|index| {
                    ends_with_pedigree_number(&persons[index].record.label)
                        || persons[index].is_sibling
                })
        });
        let candidates =
            proband.into_iter().chain(self.patient).chain(self.registry.list_patients());
        let mut candidates = candidates.filter(|&index| {
            persons[index].allows_sex(sex) && self.families.allows_person(&persons[index])
        });
        let is_first_of_family =
            self.families.get_label().is_some() && candidates.clone().next().is_none();
        let is_child_rank =
            head.is(&["child", "boy", "girl"]) && words.get(reference.end).is(&["of", "born"]);
        let is_another = reference.find_word(words, Role::Another).is_some() && !is_child_rank;
        let same_age = age.and_then(|age| {
            candidates.clone().find(|&index| persons[index].introduced_ages.contains(&age))
        });
        let known = match reference.reference_type {
            _ if same_age.is_some() => same_age,
            _ if let Some(position) = description.find_ordinal()
                && self.registry.patients.len() > position.max(1) =>
            {
                Some(self.registry.patients[position])
            }
            // "Another patient".
            _ if is_another => {
                let mut patients = self.registry.list_patients();
                patients.find(|&index| Some(index) == self.patient).and_then(|_| patients.next())
            }
            ReferenceType::Definite => {
                let first = candidates.next();
                // Among several patients, "the patient" is one who was just named.
                let is_recent = |&index: &usize| {
                    let last = persons[index].record.references.last();
                    last.is_none_or(|span| head.span.start < span.end + MAX_ANAPHOR_DISTANCE)
                };
                first.filter(|index| {
                    is_recent(index) || !is_series || candidates.all(|other| other == *index)
                })
            }
            // A case report introduces its patient in the title, the abstract and the body.
            _ if age.is_none() => {
                let is_healthy = reference.find_word(words, Role::Healthy).is_some()
                    && reference.find_word(words, Role::General).is_none();
                let first = candidates.next();
                // "A boy" in a report of a boy and a girl.
                let is_unique = first
                    .is_some_and(|index| sex.is_some() || persons[index].record.family.is_some())
                    && candidates.all(|index| Some(index) == first);
                first.filter(|_| may_introduce && (!is_series || is_unique) && !is_healthy)
            }
            _ if !may_introduce => None,
            _ => candidates.find(|&index| !is_series || persons[index].introduced_ages.is_empty()),
        };
        // "We describe an additional patient" adds one to the literature.
        let is_presented =
            words.get_before(reference.start, 1).is(&["describe", "report", "present"]);
        let is_identifiable = age.is_some()
            || self.registry.patients.is_empty() && !is_another
            || is_first_of_family && !description.has_role(Role::Healthy)
            || is_another
                && head.is(&["patient", "proband", "case", "individual"])
                && (is_series
                    || reference.start == 0 && words.has(Role::Past)
                    || description.has_role(Role::Indefinite)
                        && words.has(Role::Detection)
                        && !is_presented);
        self.has_series_statement |=
            may_introduce && is_another && is_identifiable && known.is_none();
        let name = head.text.to_lowercase();
        known.or_else(|| {
            (may_introduce && is_identifiable).then(|| self.registry.add_patient(&name))
        })
    }
}

/// Returns the family that the label at `label` names itself: "F1" in "F1:II-2".
fn find_own_family(text: &str, label: Span) -> Option<Span> {
    let number = text[label].split_whitespace().next_back()?;
    let family = match_family_prefix(number).filter(|family| !family.is_empty())?;
    let start = label.start + text[label].rfind(number)?;
    Some(Span::new(start, start + family.len()))
}

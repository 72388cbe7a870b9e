//! Resolves kinship terms, so that the relatives of one sibship are recorded once.

use genolit_core::Sex;
use rustc_hash::FxHashMap;

use super::registry::{MAX_CANDIDATES, Registry};
use super::sibships::FamilyStructure;

/// The relatives that siblings do not share.
#[rustfmt::skip]
const PERSONAL_KINSHIPS: &[&str] =
    &["son", "daughter", "wife", "husband", "niece", "nephew", "grandson", "granddaughter", "child"];
const SIBLING_KINSHIPS: &[&str] = &["sister", "brother", "sibling", "sib", "twin"];

#[derive(Default)]
pub(super) struct Relatives {
    /// By the index of a patient and a kinship such as "younger brother".
    persons: FxHashMap<(usize, String), usize>,
}

fn get_noun(kinship: &str) -> &str {
    kinship.rsplit(' ').next().unwrap_or_default()
}

/// Returns the person under whom the relative `kinship` of `patient` is recorded.
fn get_anchor(registry: &Registry, patient: usize, kinship: &str) -> usize {
    let is_shared = !PERSONAL_KINSHIPS.contains(&get_noun(kinship));
    let first_sibling = registry.persons[patient].first_sibling.filter(|_| is_shared);
    first_sibling.map_or(patient, |index| registry.find_root(index))
}

impl Relatives {
    /// Returns the known relative `kinship` of `patient`, who has `sex`.
    pub(super) fn find_relative(
        &self,
        registry: &Registry,
        patient: usize,
        kinship: &str,
        sex: Option<Sex>,
    ) -> Option<usize> {
        let (persons, noun) = (&registry.persons, get_noun(kinship));
        // In a report of two siblings, "the younger sister" is one of the patients.
        if let [first, second] = registry.patients[..]
            && SIBLING_KINSHIPS.contains(&noun)
            && persons[second].first_sibling == Some(first)
        {
            let is_ranked =
                kinship != noun && !persons[first].has_label && !persons[second].has_label;
            let sibling = match is_ranked {
                true if kinship.starts_with("young") => second,
                true => first,
                false if patient == first => second,
                false => first,
            };
            if persons[sibling].allows_sex(sex) {
                return Some(sibling);
            }
        }
        let anchor = get_anchor(registry, patient, kinship);
        let mut known = [anchor, patient].into_iter().filter_map(|index| {
            Some(registry.find_root(*self.persons.get(&(index, kinship.to_owned()))?))
        });
        // A table may have a column "Mother".
        known.next().or_else(|| registry.find_label(kinship, None))
    }

    /// Merges the mothers, and the fathers, of the persons who turned out to be siblings.
    pub(super) fn merge_shared_parents(
        &self,
        registry: &mut Registry,
        structure: &FamilyStructure,
    ) {
        for kinship in ["mother", "father"] {
            let entries = self.persons.iter().filter(|((_, noun), _)| noun == kinship);
            let mut pairs = Vec::from_iter(entries.map(|(&(child, _), &parent)| (child, parent)));
            pairs.sort_unstable();
            pairs.truncate(MAX_CANDIDATES);
            for (position, &(child, parent)) in pairs.iter().enumerate() {
                let is_shared = |&&(other_child, other_parent): &&(usize, usize)| {
                    let [children, parents] = [[child, other_child], [parent, other_parent]]
                        .map(|indices| indices.map(|index| registry.find_root(index)));
                    !parents.iter().all(|&index| registry.persons[index].has_label)
                        && !self.are_other_kin(registry, children)
                        && structure.are_siblings(registry, children)
                };
                if let Some(&(_, other_parent)) = pairs[..position].iter().find(is_shared) {
                    registry.merge_persons(parent, other_parent);
                }
            }
        }
    }

    /// Whether one of the persons at `indices` is a parent, child or spouse of the other.
    fn are_other_kin(&self, registry: &Registry, [left, right]: [usize; 2]) -> bool {
        ["mother", "father"].iter().chain(PERSONAL_KINSHIPS).any(|&kinship| {
            [(left, right), (right, left)].into_iter().any(|(anchor, index)| {
                let relative = self.persons.get(&(anchor, kinship.to_owned()));
                relative.is_some_and(|&relative| registry.find_root(relative) == index)
            })
        })
    }

    /// Records that the person at `index` is the relative `kinship` of `patient`.
    pub(super) fn add_relative(
        &mut self,
        registry: &mut Registry,
        patient: usize,
        kinship: &str,
        index: usize,
    ) {
        let anchor = get_anchor(registry, patient, kinship);
        if index == patient {
            return;
        }
        if SIBLING_KINSHIPS.contains(&get_noun(kinship)) && !kinship.contains("half") {
            registry.join_siblings(&[anchor, index]);
        }
        if !registry.persons[index].is_patient() && index != anchor {
            registry.set_anchor(index, anchor);
        }
        self.persons.insert((anchor, kinship.to_owned()), index);
        // "The brother" is the "younger brother" of an earlier sentence.
        self.persons.entry((anchor, get_noun(kinship).to_owned())).or_insert(index);
    }
}

//! Decides whether two persons have the same parents, where the paper does not call them siblings.

use super::ages::DAYS_PER_YEAR;
use super::registry::{Person, Registry};
use super::words::{Role, Words};
use crate::labels::find_generation;

/// Persons whose ages differ by more may be of two generations.
const MAX_AGE_DIFFERENCE: u32 = 16 * DAYS_PER_YEAR;
/// The maximum number of words in "a large consanguineous Turkish" before "family".
const MAX_MODIFIER_COUNT: usize = 5;

/// What the paper says of its own patients' families.
#[derive(Default)]
pub(super) struct FamilyStructure {
    has_one_family: bool,
    has_several_families: bool,
    /// Whether it has more than one pair of parents: cousins, branches or half-siblings.
    is_extended: bool,
}

impl FamilyStructure {
    pub(super) fn read_sentence(&mut self, words: &Words) {
        let has_people = words.has(Role::Patients) || words.has(Role::Report);
        // "The parents are first cousins".
        let is_about_parents = words.has(Role::Parents);
        self.has_several_families |= words.has(Role::Families);
        self.is_extended |= words.has(Role::Extended) && !is_about_parents;
        for (index, word) in words.items.iter().enumerate().filter(|_| has_people) {
            let modifiers = words.slice(index.saturating_sub(MAX_MODIFIER_COUNT), index);
            self.has_one_family |= word.has(Role::Family)
                && !words.get(index + 1).is(&["history"])
                && modifiers.iter().any(|word| word.is(&["a", "one", "same", "single"]));
            self.has_several_families |= word.text == "unrelated"
                && !is_about_parents
                && !words.has(Role::Healthy)
                && !words.has(Role::Database);
        }
    }

    /// Whether the persons at `indices` are siblings, by the paper's word or as one generation of
    /// one nuclear family.
    pub(super) fn are_siblings(&self, registry: &Registry, indices: [usize; 2]) -> bool {
        let persons = indices.map(|index| &registry.persons[index]);
        let [left, right] = persons;
        let sibships =
            persons.map(|person| person.first_sibling.map(|index| registry.find_root(index)));
        if sibships[0].is_some() && sibships[0] == sibships[1] {
            return true;
        }
        let generations = persons.map(|person| find_generation(&person.record.label));
        let has_pedigree = generations.iter().all(Option::is_some);
        let is_one_family = match persons.map(Person::get_family_key) {
            [Some(left), Some(right)] => left == right,
            [None, None] => (self.has_one_family || has_pedigree) && !self.has_several_families,
            _ => false,
        };
        let ages = left.age.as_ref().zip(right.age.as_ref());
        let is_one_generation = match has_pedigree {
            true => generations[0] == generations[1],
            false => ages
                .is_none_or(|(left, right)| left.value.abs_diff(right.value) < MAX_AGE_DIFFERENCE),
        };
        // The second generation of a pedigree are the children of its founders.
        is_one_family && is_one_generation && (!self.is_extended || generations == [Some("II"); 2])
    }
}

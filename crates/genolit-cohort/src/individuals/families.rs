//! Tracks the family that the text is about, and the proband of each.

use genolit_core::{Attribute, Span};
use rustc_hash::FxHashMap;

use super::registry::{Group, Person, Registry};
use crate::labels::normalize_family;

#[derive(Default)]
pub(super) struct FamilyTracker {
    /// The label of the current family, and its normalized form.
    current: Option<(Span, String)>,
    /// The referent of "the proband", by normalized family label.
    probands: FxHashMap<Option<String>, usize>,
}

impl FamilyTracker {
    pub(super) fn get_label(&self) -> Option<Span> {
        self.current.as_ref().map(|(span, _)| *span)
    }

    pub(super) fn get_key(&self) -> Option<String> {
        self.current.as_ref().map(|(_, key)| key.clone())
    }

    /// Makes the family whose label is at `label` the current one.
    pub(super) fn set_family(&mut self, text: &str, label: Option<Span>) {
        self.current = label.map(|span| (span, normalize_family(&text[span])));
    }

    /// Whether `person` is not known to be of another family than the current one.
    pub(super) fn allows_person(&self, person: &Person) -> bool {
        self.current
            .as_ref()
            .is_none_or(|(_, key)| person.get_family_key().is_none_or(|own| own == *key))
    }

    /// Gives `person` the current family, unless it has one.
    pub(super) fn assign_family(&self, text: &str, person: &mut Person) {
        if let Some(span) = self.get_label() {
            person.record.family.get_or_insert_with(|| Attribute::new(text[span].to_owned(), span));
        }
    }

    /// Returns the entry that collects what the paper says of the current family's patients.
    pub(super) fn find_or_add_group(&self, text: &str, registry: &mut Registry) -> usize {
        let group =
            Group { family: self.get_key(), count: None, is_sibship: false, is_distributive: true };
        let index = registry.find_or_add_group(group);
        self.assign_family(text, &mut registry.persons[index]);
        index
    }

    pub(super) fn set_proband(&mut self, index: usize) {
        self.probands.insert(self.get_key(), index);
    }

    pub(super) fn find_proband(&self, registry: &Registry) -> Option<usize> {
        self.probands.get(&self.get_key()).map(|&index| registry.find_root(index))
    }

    /// Returns the proband of the family with the normalized label `key`.
    pub(super) fn find_family_proband(&self, registry: &Registry, key: &str) -> Option<usize> {
        self.probands.get(&Some(key.to_owned())).map(|&index| registry.find_root(index))
    }
}

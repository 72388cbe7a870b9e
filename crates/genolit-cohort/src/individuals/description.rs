//! What a list of references in apposition says of its person.

use genolit_core::{Sex, Span};

use super::references::{Reference, ReferenceType};
use super::words::{Role, Word, Words};

pub(super) struct Description<'a> {
    pub(super) words: &'a Words<'a>,
    pub(super) chain: &'a [Reference],
    pub(super) label: Option<Span>,
    pub(super) sex: Option<Sex>,
    /// In days.
    pub(super) age: Option<u32>,
    /// Whether the sentence may introduce a patient.
    pub(super) may_introduce: bool,
}

impl Description<'_> {
    pub(super) fn has_role(&self, role: Role) -> bool {
        self.chain.iter().any(|reference| reference.find_word(self.words, role).is_some())
    }

    pub(super) fn is_proband(&self) -> bool {
        self.list_words().any(|word| word.has(Role::Index) || word.is(&["index"]))
    }

    /// Returns "Patient 2" for the label "2" in "Patients 1 and 2", and "Twin A" for "A".
    pub(super) fn format_bare_label(&self, label: Span) -> Option<String> {
        let text = &self.words.text[label];
        let noun =
            self.list_words().find(|word| word.has(Role::Patients) || word.has(Role::Relative))?;
        let is_bare = text.len() == 1 || text.parse::<u8>().is_ok();
        is_bare.then(|| format!("{} {text}", noun.text.strip_suffix('s').unwrap_or(noun.text)))
    }

    /// Returns the zero-based position that "the second patient" states.
    pub(super) fn find_ordinal(&self) -> Option<usize> {
        let Reference { reference_type, head, .. } = self.chain[0];
        let is_patient = reference_type == ReferenceType::Definite
            && self.words.get(head).is(&["patient", "proband", "case", "individual", "subject"]);
        let ordinals = ["first", "second", "third", "fourth", "fifth"];
        ordinals
            .iter()
            .position(|ordinal| is_patient && self.words.get_before(head, 1).is(&[ordinal]))
    }

    fn list_words(&self) -> impl Iterator<Item = Word<'_>> {
        self.chain.iter().flat_map(|reference| reference.list_words(self.words))
    }

    /// Whether the wording makes the person a patient, which "individual II-3" does not.
    pub(super) fn is_patient(&self) -> bool {
        self.is_proband()
            || self.has_role(Role::Affected)
            || self.age.is_some() && !self.has_role(Role::Healthy)
            || self.list_words().any(|word| word.is(&["patient", "patients", "case", "cases"]))
            || self.has_role(Role::Fetus)
                && self.chain[0].reference_type == ReferenceType::Indefinite
    }
}

//! Reads ages, vital status, health and family facts from a sentence about known persons.

use genolit_core::{Attribute, Individual};

use super::ages::match_age;
use super::registry::Person;
use super::words::{Role, Words};

/// The number of words before a cue in which a negation applies to it.
const NEGATION_WINDOW: usize = 4;
/// The maximum distance from an age to a word such as "onset", in words.
const ONSET_WINDOW: usize = 12;

fn is_negated(words: &Words, index: usize) -> bool {
    let window = words.slice(index.saturating_sub(NEGATION_WINDOW), index);
    window.iter().any(|word| word.has(Role::Negation) || word.is(&["non", "denied"]))
}

/// Whether the word at `index` ends "had the same symptoms" or "with a similar clinical picture".
fn is_same_presentation(words: &Words, index: usize) -> bool {
    words.get(index).has(Role::Presentation)
        && (1..=2).any(|distance| words.get_before(index, distance).is(&["same", "similar"]))
}

/// Whether [`add_personal_fact`] may find something at `index`.
pub(super) fn is_personal_cue(words: &Words, index: usize) -> bool {
    let word = words.get(index);
    word.has(Role::Death)
        || word.has(Role::Healthy)
        || word.has(Role::Affected)
        || word.is(&["alive"])
        || is_same_presentation(words, index)
        || match_age(words, index).is_some()
}

/// Adds the age, vital status or health that the word at `index` states.
pub(super) fn add_personal_fact(person: &mut Person, words: &Words, index: usize) {
    let (word, previous) = (words.get(index), words.get_before(index, 1));
    let is_predicate =
        previous.is(&["is", "was", "are", "were", "both", "also", "clinically", "remains"]);
    if let Some((age, _)) = match_age(words, index) {
        let is_time = words
            .slice(index.saturating_sub(4), index)
            .iter()
            .any(|word| word.is(&["at", "since", "from"]));
        let context = words.slice(index.saturating_sub(ONSET_WINDOW), index + ONSET_WINDOW);
        let is_onset = is_time && context.iter().any(|word| word.has(Role::Onset));
        if is_onset && person.onset.as_ref().is_none_or(|onset| age.value < onset.value) {
            person.onset = Some(age.clone());
        }
        return person.add_age(age);
    }
    if is_negated(words, index) {
        return;
    }
    if word.has(Role::Death) {
        person.record.deceased = Some(Attribute::new(true, word.span));
    } else if word.is(&["alive"]) {
        person.record.deceased.get_or_insert(Attribute::new(false, word.span));
    } else if word.has(Role::Presentation) {
        let is_absent = words.slice(0, index).iter().any(|word| word.has(Role::Negation));
        if person.anchor.is_some() && !is_absent {
            person.record.affected.get_or_insert(Attribute::new(true, word.span));
        }
    } else if is_predicate && (person.anchor.is_some() || !word.is(&["healthy"])) {
        person.record.affected.get_or_insert(Attribute::new(word.has(Role::Affected), word.span));
    }
}

/// Whether the "cousin" at `index` is that of "first-cousin parents" or "her parents were cousins".
fn is_of_parents(words: &Words, index: usize) -> bool {
    let preceding = words.slice(index.saturating_sub(NEGATION_WINDOW + 1), index);
    words.get(index + 1).is(&["parents", "marriage", "union"])
        || preceding
            .array_windows()
            .any(|[noun, verb]| noun.has(Role::Parents) && verb.is(&["are", "were"]))
}

/// Adds the consanguinity, mode of inheritance and segregation that `words` state.
pub(super) fn add_family_facts(record: &mut Individual, words: &Words) {
    for (index, word) in words.items.iter().enumerate() {
        let next = words.get(index + 1);
        let create_flag =
            |value: bool| Attribute::new(value && !is_negated(words, index), word.span);
        if word.has_prefix("consanguin") {
            record.consanguinity.get_or_insert_with(|| create_flag(true));
        } else if word.has_prefix("cousin") && is_of_parents(words, index) {
            record.consanguinity.get_or_insert_with(|| create_flag(true));
        } else if word.has_prefix("nonconsanguin")
            || word.is(&["unrelated"]) && next.is(&["parents"])
        {
            record.consanguinity.get_or_insert_with(|| create_flag(false));
        } else if word.is(&["segregated", "segregates", "cosegregated", "cosegregates"]) {
            record.segregation.get_or_insert_with(|| create_flag(true));
        } else if word.is(&["autosomal"]) && next.is(&["dominant", "recessive"]) {
            let mode = format!("autosomal {}", next.text.to_lowercase());
            record.inheritance.get_or_insert(Attribute::new(mode, word.span.cover(next.span)));
        } else if word.text == "X" && words.get(index + 2).is(&["linked"]) {
            let span = word.span.cover(words.get(index + 2).span);
            record.inheritance.get_or_insert(Attribute::new("X-linked".to_owned(), span));
        }
    }
}

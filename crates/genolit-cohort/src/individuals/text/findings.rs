//! Gives the phenotypes, diseases and personal facts of a sentence to its participants.

use genolit_core::{Document, Kind, Mention, Span};

use super::participants::Clause;
use crate::individuals::attributes::{add_family_facts, add_personal_fact, is_personal_cue};
use crate::individuals::mentions::{create_feature, list_mentions};
use crate::individuals::registry::{Registry, Source};
use crate::individuals::words::{Role, Words};

/// The number of words before a finding in which a hedge applies to it.
const HEDGE_WINDOW: usize = 5;
/// The number of words after a finding in which a noun such as "scale" makes it part of a name.
const INSTRUMENT_WINDOW: usize = 2;

/// The terms that are the mother's where they complicate a pregnancy.
#[rustfmt::skip]
const MATERNAL_TERMS: &[&str] = &[
    "Diabetes mellitus", "Hypertension", "Hypothyroidism", "Anemia", "Vomiting", "Nausea", "Fever", "Proteinuria",
    "Increased blood pressure", "Recurrent urinary tract infections", "Depression", "Asthma", "Obesity",
];

fn is_maternal(words: &Words, index: usize, mention: &Mention) -> bool {
    let name = mention.links.first().and_then(|link| link.name.as_deref());
    let has_word = |text| words.slice(0, index).iter().any(|word| word.is(&[text]));
    name.is_some_and(|name| MATERNAL_TERMS.contains(&name))
        && has_word("pregnancy")
        && has_word("complicated")
}

/// Whether `mention`, which starts at word `index`, is only suspected, is the mother's ("maternal
/// diabetes"), or is part of a name ("Autism Rating Scale").
fn is_unasserted(words: &Words, index: usize, mention: &Mention) -> bool {
    let is_differential = words.slice(0, index).iter().any(|word| word.is(&["differential"]));
    let preceding =
        words.slice(if is_differential { 0 } else { index.saturating_sub(HEDGE_WINDOW) }, index);
    let end = words.find_index(mention.span.end);
    let mut following = words
        .slice(end, end + INSTRUMENT_WINDOW)
        .iter()
        .take_while(|word| word.text.starts_with(char::is_alphabetic) && !word.has(Role::Function));
    // "Newborn screening revealed hearing loss" asserts it.
    let mut clause = preceding.iter().rev().take_while(|word| !word.has(Role::Detection));
    clause.any(|word| word.has(Role::Hedge))
        || words.get_before(index, 1).is(&["for"]) && preceding.iter().any(|word| word.is(&["not"]))
        || is_maternal(words, index, mention)
        || words.get_before(index, 1).is(&["maternal", "gestational"])
        || following.any(|word| word.has(Role::Instrument))
}

/// Returns the spans of the findings that "respectively" pairs with persons, or none. Overlapping
/// mentions are one finding.
fn list_respective_findings(doc: &Document, clause: &Clause) -> Vec<Span> {
    let (words, mut spans) = (clause.words, Vec::<Span>::new());
    let Some(cue) = words.find_respectively().map(|index| words.get(index)) else {
        return spans;
    };
    for (_, mention) in list_mentions(doc, Span::new(words.get_span().start, cue.span.start)) {
        match spans.last_mut() {
            _ if !mention.is(Kind::Phenotype) && !mention.is(Kind::Disease) => {}
            Some(last) if last.overlaps(mention.span) => *last = last.cover(mention.span),
            _ => spans.push(mention.span),
        }
    }
    let is_paired =
        matches!(spans[..], [_, .., last] if clause.is_respective(words.find_index(last.end)));
    if is_paired { spans } else { Vec::new() }
}

/// `topic` holds the persons to whose family the sentence's family facts belong.
pub(super) fn add_findings(
    doc: &Document,
    clause: &Clause,
    topic: &[usize],
    registry: &mut Registry,
) {
    let (words, persons) = (clause.words, &mut registry.persons);
    let respective = list_respective_findings(doc, clause);
    for (mention_index, mention) in list_mentions(doc, words.get_span()) {
        let index = words.find_index(mention.span.start);
        if is_unasserted(words, index, mention) {
            continue;
        }
        let mut owners = clause.find_owners(index);
        if owners.len() > 1
            && let Some(rank) = respective.iter().position(|span| span.overlaps(mention.span))
        {
            owners = if owners.len() == respective.len() { &owners[rank..=rank] } else { &[] };
        }
        for &owner in owners {
            persons[owner].features.extend(create_feature(mention, clause.source));
            let is_diagnosis = mention.is(Kind::Disease) && mention.negated != Some(true);
            persons[owner].diseases.extend(is_diagnosis.then_some(mention_index));
        }
    }
    if clause.participants.is_empty() && clause.topic.is_empty() {
        return;
    }
    let is_in_reference = |index| {
        let mut participants = clause.participants.iter();
        participants.any(|participant| (participant.start..participant.end).contains(&index))
    };
    let cues = (0..words.len()).filter(|&index| {
        clause.source == Source::Description
            && is_personal_cue(words, index)
            && !is_in_reference(index)
    });
    for index in cues {
        for &owner in clause.find_owners(index) {
            add_personal_fact(&mut persons[owner], words, index);
        }
    }
    let has_own_participant =
        clause.participants.iter().any(|participant| !participant.persons.is_empty());
    if has_own_participant || !clause.topic.is_empty() && !words.has(Role::General) {
        topic.iter().for_each(|&owner| add_family_facts(&mut persons[owner].record, words));
    }
}

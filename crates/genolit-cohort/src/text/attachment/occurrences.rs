//! Parses statements of occurrence: "c.350C>T was found in three patients", "c.35delG (12%)".

use crate::text::attachment::edge::Attachment;
use crate::text::attachment::noun_phrase::NounPhrase;
use crate::text::chunks::ChunkedSentence;
use crate::text::cues::{PeopleClass, Tag};

/// The variants that a clause says were found, or not found.
#[derive(Clone, Default)]
struct Occurrence {
    variants: Vec<usize>,
    is_negated: bool,
}

pub(super) fn attach_occurrences(
    sentence: &ChunkedSentence,
    phrases: &[NounPhrase],
    attachments: &mut Vec<Attachment>,
) {
    if !sentence.has_tag(|tag| tag == Tag::Variant) {
        return;
    }
    let mut previous = Occurrence::default();
    // In "nine patients from the family" the family is not a second occurrence.
    for phrase in phrases
        .iter()
        .filter(|phrase| !matches!(phrase.preceding_tag(sentence), Tag::From | Tag::Of))
    {
        let occurrence = match phrase.preceding_tag(sentence) {
            Tag::In | Tag::Source => parse_preceding_clause(sentence, phrase, &previous),
            Tag::And => previous.clone(),
            Tag::Comma if sentence.tag_before(phrase.start - 1).is_people() => previous.clone(),
            _ => Occurrence::default(),
        };
        let is_fronted = phrase.preceding_tag(sentence) == Tag::In && phrase.start == 1;
        previous =
            if is_fronted { parse_following_clause(sentence, phrase.head) } else { occurrence };
        let Occurrence { ref variants, is_negated } = previous;
        attachments.extend(variants.iter().map(|&dependent| Attachment {
            governor: phrase.head,
            dependent,
            is_negated,
        }));
    }
    attach_frequencies(sentence, attachments);
}

/// Scans left from the preposition before `phrase`. An elliptical clause, as in "but not in
/// controls", takes the variants of `previous`.
fn parse_preceding_clause(
    sentence: &ChunkedSentence,
    phrase: &NounPhrase,
    previous: &Occurrence,
) -> Occurrence {
    let (preposition, mut occurrence) = (phrase.start - 1, Occurrence::default());
    let mut is_detected = sentence.tag(preposition) == Tag::Source;
    let mut is_elliptical = false;
    for index in sentence.indices_before(preposition) {
        match sentence.tag(index) {
            Tag::Variant => occurrence.variants.push(index),
            Tag::Detection => is_detected = true,
            Tag::Not => occurrence.is_negated = true,
            Tag::Study if is_detected && !occurrence.variants.is_empty() => break,
            Tag::Study => return Occurrence::default(),
            Tag::Stop if sentence.text(index) == "but" && occurrence.variants.is_empty() => {
                is_elliptical = true
            }
            Tag::And if occurrence.variants.is_empty() => is_elliptical = true,
            Tag::Stop
                if sentence.text(index) == ";" && sentence.tag_before(index) == Tag::Variant => {}
            Tag::People(..) | Tag::Stop => break,
            // An earlier list has its own prepositional phrase: "A in 3%, and B in two patients".
            Tag::Size
                if !occurrence.variants.is_empty() && sentence.tag_before(index) == Tag::In =>
            {
                is_detected |= sentence
                    .indices_before(index)
                    .any(|index| sentence.tag(index) == Tag::Detection);
                break;
            }
            _ => {}
        }
    }
    // "R5P in two siblings" needs no verb, but "R5P in a Japanese cohort" may be only a study.
    let has_verb =
        |index| matches!(sentence.tag(index), Tag::Be | Tag::Are | Tag::Have | Tag::Study);
    let is_title = sentence.tag(phrase.head) != Tag::People(PeopleClass::Population, None)
        && sentence.tag(phrase.start) != Tag::The
        && !sentence
            .indices_before(preposition)
            .chain(sentence.indices_after(preposition))
            .any(has_verb);
    if occurrence.variants.is_empty() && is_elliptical {
        occurrence.variants.clone_from(&previous.variants);
    } else if !(is_detected || occurrence.is_negated || is_title || !previous.variants.is_empty()) {
        occurrence.variants.clear();
    }
    if sentence.indices_after(preposition).any(|index| sentence.text(index) == "respectively") {
        occurrence.variants.clear();
    }
    occurrence
}

/// Returns the variants of the clause after `start`, if it says that they were detected.
fn parse_following_clause(sentence: &ChunkedSentence, start: usize) -> Occurrence {
    let is_clause_end = |tag: Tag| tag.is_people() || tag == Tag::Stop;
    let clause =
        sentence.indices_after(start).take_while(|&index| !is_clause_end(sentence.tag(index)));
    let has_tag_in_clause = |tag| clause.clone().any(|index| sentence.tag(index) == tag);
    let variants = clause.clone().filter(|&index| sentence.tag(index) == Tag::Variant);
    match has_tag_in_clause(Tag::Detection) && !has_tag_in_clause(Tag::Study) {
        true => {
            Occurrence { variants: variants.collect(), is_negated: has_tag_in_clause(Tag::Not) }
        }
        false => Occurrence::default(),
    }
}

/// Returns the variants that `sentence` reports without naming people: "Sequencing revealed
/// c.664C>T". In a sentence without variants, returns the signs: "MRI revealed atrophy".
pub(crate) fn find_unattached_findings(
    sentence: &ChunkedSentence,
    attachments: &[Attachment],
) -> Vec<usize> {
    let has_attached_variant =
        attachments.iter().any(|attachment| sentence.tag(attachment.dependent) == Tag::Variant);
    let mut variants = Vec::new();
    let mut is_detected = false;
    let has_variant = sentence.has_tag(|tag| tag == Tag::Variant);
    for index in (0..sentence.len()).filter(|_| !has_attached_variant) {
        match sentence.tag(index) {
            Tag::Detection => is_detected = true,
            Tag::Have if sentence.text(index) == "showed" => is_detected = true,
            Tag::Variant => variants.push(index),
            Tag::Disease if is_detected && !has_variant => variants.push(index),
            Tag::Not | Tag::Study if is_detected && !variants.is_empty() => break,
            Tag::Not | Tag::Study | Tag::People(..) => return Vec::new(),
            _ => {}
        }
    }
    variants.retain(|_| is_detected);
    variants
}

/// "c.35delG (12%)" and "c.35delG was found in 12%."
fn attach_frequencies(sentence: &ChunkedSentence, attachments: &mut Vec<Attachment>) {
    use Tag::*;
    // In "common in patients with R5P (42%)" the percentage is not the variant's frequency.
    let mut is_attached = vec![false; sentence.len()];
    attachments.iter().for_each(|attachment| {
        is_attached[attachment.dependent] |= attachment.governor < attachment.dependent
    });
    for variant in
        (0..sentence.len()).filter(|&index| sentence.tag(index) == Variant && !is_attached[index])
    {
        let next = sentence.skip_tags(variant + 1, &[Mutation, Be, Detection]);
        let is_fraction =
            sentence.tag(next + 1) == Size && sentence.text(next + 1).contains(['%', '/']);
        let is_isolated = match sentence.tag(next) {
            Open => sentence.tag(next + 2) == Close,
            In => matches!(sentence.tag(next + 2), Comma | And | Stop | Boundary),
            _ => false,
        };
        if is_fraction
            && is_isolated
            && !sentence.indices_after(next).any(|index| sentence.text(index) == "respectively")
        {
            attachments.push(Attachment::new(variant, next + 1));
        }
    }
}

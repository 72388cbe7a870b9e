//! Attaches descriptions, diseases and variants to the people in one sentence.

mod edge;
mod genotypes;
mod noun_phrase;
mod occurrences;
mod postmodifiers;

pub(crate) use edge::Attachment;
pub(crate) use noun_phrase::NounPhrase;
pub(crate) use occurrences::find_unattached_findings;

use crate::text::chunks::ChunkedSentence;
use crate::text::cues::Tag;

/// The maximum distance from "trans" to its variant, in chunks.
const MAX_PHASE_DISTANCE: usize = 4;

/// Returns the noun phrases for people in a chunked `sentence`, and its attachments sorted by
/// governor.
pub(crate) fn find_attachments(sentence: &ChunkedSentence) -> (Vec<NounPhrase>, Vec<Attachment>) {
    let mut attachments = Vec::new();
    let heads = (0..sentence.len()).filter(|&index| sentence.tag(index).is_people());
    let phrases: Vec<_> =
        heads.map(|head| NounPhrase::parse(sentence, head, &mut attachments)).collect();
    phrases
        .iter()
        .for_each(|phrase| postmodifiers::attach_postmodifiers(sentence, phrase, &mut attachments));
    attach_ages(sentence, &mut attachments);
    occurrences::attach_occurrences(sentence, &phrases, &mut attachments);
    attach_second_alleles(sentence, &mut attachments);
    attachments.retain(|attachment| !genotypes::may_be_reference(sentence, attachment.dependent));
    attachments.sort();
    attachments.dedup_by_key(|attachment| (attachment.governor, attachment.dependent));
    let mut retained = Vec::with_capacity(attachments.len());
    for group in attachments.chunk_by(|left, right| left.governor == right.governor) {
        match phrases.binary_search_by_key(&group[0].governor, |phrase| phrase.head) {
            Ok(phrase) => filter_conflicts(sentence, &phrases[phrase], group, &mut retained),
            Err(_) => retained.extend(group),
        }
    }
    (phrases, retained)
}

/// Appends to `retained` those `attachments` of `phrase` that are consistent with each other.
fn filter_conflicts(
    sentence: &ChunkedSentence,
    phrase: &NounPhrase,
    attachments: &[Attachment],
    retained: &mut Vec<Attachment>,
) {
    let variant = attachments
        .iter()
        .map(|attachment| attachment.dependent)
        .find(|&index| sentence.tag(index) == Tag::Variant);
    // "39% of cases with R5P" counts something other than the variant.
    let is_restrictive = variant.is_some_and(|variant| {
        let is_verb = |index| matches!(sentence.tag(index), Tag::Have | Tag::Be | Tag::Are);
        variant >= phrase.start && !(phrase.head..variant).any(is_verb)
    });
    for &attachment in attachments {
        let (text, tag) = (sentence.text(attachment.dependent), sentence.tag(attachment.dependent));
        let is_class = matches!(tag, Tag::Mutation | Tag::Mutations);
        let is_fraction = tag == Tag::Size && (text.ends_with('%') || text.contains(" of "));
        // In "the variant c.350C>T" the noun is no class of its own.
        if is_class && variant.is_some() || is_fraction && is_restrictive {
            continue;
        }
        // In "no patient with asthma had eczema" only the predicate is negated.
        let is_predicate = tag == Tag::Disease
            && (phrase.head..attachment.dependent).any(|index| sentence.tag(index) == Tag::Have);
        let is_missing = (is_class || tag == Tag::Variant || is_predicate)
            && phrase.has_negative_determiner(sentence);
        retained.push(Attachment { is_negated: attachment.is_negated || is_missing, ..attachment });
    }
}

/// Attaches the variant after "in trans with" or "in cis with" to the carrier of the one before it.
fn attach_second_alleles(sentence: &ChunkedSentence, attachments: &mut Vec<Attachment>) {
    let is_second_allele = |&index: &usize| {
        sentence.tag(index) == Tag::Variant
            && sentence.indices_before(index).take(MAX_PHASE_DISTANCE).any(|index| {
                matches!(sentence.text(index), "trans" | "cis")
                    && sentence.tag(index + 1) == Tag::With
            })
    };
    for dependent in (0..sentence.len()).filter(is_second_allele) {
        let first = attachments.iter().rfind(|attachment| {
            (attachment.governor..dependent).contains(&attachment.dependent)
                && sentence.tag(attachment.dependent) == Tag::Variant
        });
        let second = first.map(|&first| Attachment { dependent, ..first });
        attachments.extend(second);
    }
}

/// Attaches each age that modifies no noun to the last people named outside brackets.
fn attach_ages(sentence: &ChunkedSentence, attachments: &mut Vec<Attachment>) {
    let mut is_attached = vec![false; sentence.len()];
    attachments.iter().for_each(|attachment| is_attached[attachment.dependent] = true);
    for age in (0..sentence.len())
        .filter(|&index| sentence.tag(index) == Tag::StatedAge && !is_attached[index])
    {
        if sentence.tag_before(age) == Tag::A || sentence.text(age).ends_with("-old") {
            continue;
        }
        let (mut depth, mut governor) = (0, None);
        for index in sentence.indices_before(age) {
            match sentence.tag(index) {
                Tag::Close => depth += 1,
                Tag::Open if depth > 0 => depth -= 1,
                // In "29 patients (10 men, mean age 31)" it is the age of all.
                Tag::Open => governor = None,
                Tag::People(..) if depth == 0 => governor = governor.or(Some(index)),
                _ => {}
            }
        }
        attachments.extend(governor.map(|governor| Attachment::new(governor, age)));
    }
}

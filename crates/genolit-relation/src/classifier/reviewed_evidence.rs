//! Keeps the evidence that a curator saw on a relation that was accepted.

use genolit_core::{Argument, Document, Evidence, Relation};

use crate::reviews::decisions::DecisionMatcher;

/// The maximum number of mentions of each argument that are paired.
const MAX_MENTIONS: usize = 32;

/// Puts the mention pairs that the review recorded first in the evidence of `relation`.
///
/// A review of format version 1 records no mentions. Its relation gets all pairs of its concepts in
/// the sentences of its evidence, since a change in entity linking can make another pair the nearest.
pub(super) fn restore_evidence(
    document: &Document,
    matcher: &DecisionMatcher,
    relation: &mut Relation,
) {
    let get_sentence = |mention: usize| document.sentence_at(document.mentions()[mention].span);
    let list_mentions = |argument: &Argument| {
        let concept = document.concepts().iter().find(|concept| concept.argument == *argument);
        concept.map_or(&[][..], |concept| &concept.mentions[..])
    };
    let list_pairs = |is_included: &dyn Fn(usize) -> bool| {
        let [subjects, objects] = [&relation.subject, &relation.object].map(|argument| {
            let mentions = list_mentions(argument).iter().copied();
            Vec::from_iter(mentions.filter(|&mention| is_included(mention)).take(MAX_MENTIONS))
        });
        let is_single_pair = subjects.len() == 1 && objects.len() == 1;
        let pairs = subjects
            .iter()
            .flat_map(|&subject| objects.iter().map(move |&object| Evidence::new(subject, object)));
        Vec::from_iter(pairs.filter(|pair| {
            is_single_pair || get_sentence(pair.subject) == get_sentence(pair.object)
        }))
    };
    let reviewed =
        list_pairs(&|mention| matcher.is_reviewed_mention(relation, &document.mentions()[mention]));
    let additions = match reviewed.is_empty() {
        true => list_pairs(&|mention| {
            relation.evidence.iter().any(|pair| get_sentence(pair.subject) == get_sentence(mention))
        }),
        false => reviewed.clone(),
    };
    let has_pair = |pairs: &[Evidence], pair: &Evidence| {
        pairs.iter().any(|other| (other.subject, other.object) == (pair.subject, pair.object))
    };
    for pair in additions {
        if !has_pair(&relation.evidence, &pair) {
            relation.evidence.push(pair);
        }
    }
    relation.evidence.sort_by_key(|pair| !has_pair(&reviewed, pair));
}

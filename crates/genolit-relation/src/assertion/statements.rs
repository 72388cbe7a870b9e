//! The sentences that may state a pair's relation, and the classes of what they claim.

use genolit_core::Mechanism;

use crate::candidates::set::{CandidateSet, EntityPair};

/// Only this many of the last sentences of an entity are implicit statements.
const MAX_IMPLICIT_STATEMENTS: usize = 4;

/// The classes of the mechanism classifier. Stored models depend on this order.
pub(crate) const MECHANISM_CLASSES: [Option<Mechanism>; 6] = [
    None,
    Some(Mechanism::Causal),
    Some(Mechanism::Risk),
    Some(Mechanism::Protective),
    Some(Mechanism::Expression),
    Some(Mechanism::DrugResponse),
];

/// What a sentence claims about the relation of two concepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    // Stored models depend on this order.
    /// It states or presupposes the relation.
    Finding,
    /// It doubts or guesses the relation, or describes a study of it.
    Hedge,
    /// It denies the relation.
    Negation,
    /// It is about something else.
    Unrelated,
}

impl Claim {
    /// The classes of the claim classifier, in order.
    pub const ALL: [Self; 4] = [Self::Finding, Self::Hedge, Self::Negation, Self::Unrelated];
}

/// A sentence that may state the relation of a pair.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Statement {
    /// The sentence mentions both entities. This is the index of the mention pair.
    Explicit(usize),
    /// The sentence has the mention at position `own_position` of `mentions`, and leaves the other
    /// entity implicit, as "rs123 showed no association" does. The other mention is the nearest.
    Implicit { mentions: [usize; 2], own_position: usize },
}

impl Statement {
    /// Returns the index of its sentence in the document.
    pub(crate) fn get_sentence(self, set: &CandidateSet) -> usize {
        match self {
            Self::Explicit(index) => set.sentences.start + set.mention_pairs[index].sentence,
            Self::Implicit { mentions, own_position } => {
                set.mentions[mentions[own_position]].sentence
            }
        }
    }
}

/// Returns the last sentences that mention the rarer entity of `pair` and not the other, last first.
pub(crate) fn list_implicit_statements(
    set: &CandidateSet,
    pair: &EntityPair,
) -> impl Iterator<Item = Statement> {
    let [left_count, right_count] = pair.entities.map(|entity| set.entities[entity].mentions.len());
    list_statements_of(set, pair, usize::from(right_count < left_count))
}

/// Returns the last sentences that mention only the entity at `own_position` of `pair`, last first.
pub(super) fn list_statements_of(
    set: &CandidateSet,
    pair: &EntityPair,
    own_position: usize,
) -> impl Iterator<Item = Statement> {
    let entities = pair.entities.map(|entity| &set.entities[entity]);
    let (entity, topic) = (entities[own_position], entities[1 - own_position]);
    let get_sentence = |mention: usize| set.mentions[mention].sentence - set.sentences.start;
    let by_sentence =
        entity.mentions.chunk_by(move |&left, &right| get_sentence(left) == get_sentence(right));
    let own_mentions = by_sentence.rev().map(|mentions| mentions[0]);
    own_mentions
        .filter(move |&own| topic.sentence_mask >> get_sentence(own) & 1 == 0)
        .take(MAX_IMPLICIT_STATEMENTS)
        .map(move |own| {
            let topic_mentions = topic.mentions.iter().copied();
            let nearest =
                topic_mentions.min_by_key(|&index| set.count_tokens_between([own, index]));
            let mut mentions = [nearest.unwrap_or(own); 2];
            mentions[own_position] = own;
            Statement::Implicit { mentions, own_position }
        })
}

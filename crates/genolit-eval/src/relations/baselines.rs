//! What a system scores that knows the mentions and nothing else.

use std::collections::{BTreeMap, BTreeSet};

use genolit_core::{Document, Label, Span};

use super::sides::{Pair, Resolver, Side, pair};
use super::{RelationScores, Scope};
use crate::Counts;
use crate::scores::Items;

/// Adds one document's baselines and candidates.
pub(super) fn add<'a>(
    scores: &mut RelationScores,
    resolver: &Resolver<'a>,
    gold: &Items<Pair<'a>>,
    found: &Items<Pair<'a>>,
) {
    let (scope, doc) = (resolver.scope, resolver.doc);
    let mut type_of: BTreeMap<Side, &Label> = BTreeMap::new();
    let mut by_sentence: BTreeMap<usize, BTreeSet<Side>> = BTreeMap::new();
    for (side, label, mentions) in resolver.sides() {
        let is_related = |label: &&Label| scope.joined.iter().flatten().any(|one| one == *label);
        let Some(label) = scope.types.of(&label).filter(is_related) else { continue };
        for sentence in mentions.iter().filter_map(|&at| sentence_of(doc, doc.mentions()[at].span))
        {
            by_sentence.entry(sentence).or_default().insert(side.clone());
        }
        type_of.entry(side).or_insert(label);
    }
    let is_candidate = |[one, other]: &Pair| {
        let types = type_of.get(one).zip(type_of.get(other));
        one != other && types.is_some_and(|(one, other)| scope.joins(one, other))
    };

    let all = count_candidates(scope, type_of.values().copied());
    let reachable = gold.keys().filter(|pair| is_candidate(pair)).count();
    scores.always_yes += Counts::from_sizes(gold.len(), all, reachable);
    scores.candidates += all;
    let answers = found.keys().filter(|pair| is_candidate(pair));
    let right = answers.clone().filter(|&pair| gold.contains_key(pair)).count();
    scores.among_candidates += Counts::from_sizes(reachable, answers.count(), right);

    let mut together = BTreeSet::new();
    for sides in by_sentence.values() {
        for one in sides {
            let pairs = sides.range(one..).map(|other| pair(one.clone(), other.clone()));
            together.extend(pairs.filter(is_candidate));
        }
    }
    let right = gold.keys().filter(|&pair| together.contains(pair)).count();
    scores.same_sentence += Counts::from_sizes(gold.len(), together.len(), right);
}

/// Counted rather than listed, since a long document has millions.
fn count_candidates<'a>(scope: &Scope, types: impl Iterator<Item = &'a Label>) -> usize {
    let mut sides_of = BTreeMap::new();
    types.for_each(|label| *sides_of.entry(label).or_insert(0usize) += 1);
    let count = |label| sides_of.get(label).copied().unwrap_or(0);
    let pairs = scope.joined.iter().map(|[one, other]| match (count(one), count(other)) {
        (both, _) if one == other => both * both.saturating_sub(1) / 2,
        (ones, others) => ones * others,
    });
    pairs.sum()
}

fn sentence_of(doc: &Document, span: Span) -> Option<usize> {
    if doc.is_segmented() { doc.sentence_at(span) } else { Some(doc.passages_before(span)) }
}

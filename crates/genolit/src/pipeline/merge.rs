//! Merges the relations of several extractors.

use genolit_core::{Assertion, Relation};
use rustc_hash::FxHashMap;

/// Appends `later` to `earlier`. A later relation with the subject, object and assertion of an
/// earlier one only adds its evidence.
pub(super) fn merge_relations(mut earlier: Vec<Relation>, later: Vec<Relation>) -> Vec<Relation> {
    if earlier.is_empty() || later.is_empty() {
        earlier.extend(later);
        return earlier;
    }
    fn create_key(relation: &Relation) -> (&str, &str, Assertion) {
        (&relation.subject.id, &relation.object.id, relation.assertion)
    }
    let index_by_key: FxHashMap<_, usize> = earlier.iter().map(create_key).zip(0..).collect();
    let indices = later.iter().map(|relation| index_by_key.get(&create_key(relation)).copied());
    for (index, relation) in Vec::from_iter(indices).into_iter().zip(later) {
        match index {
            Some(index) => earlier[index].evidence.extend(relation.evidence),
            None => earlier.push(relation),
        }
    }
    remove_superseded_hedges(earlier)
}

/// Removes each hedged relation whose arguments are also affirmed or negated, as one extractor
/// does among its own, and moves its evidence to the relation that stays.
fn remove_superseded_hedges(mut relations: Vec<Relation>) -> Vec<Relation> {
    fn create_key(relation: &Relation) -> (&str, &str, bool) {
        (&relation.subject.id, &relation.object.id, relation.label == Relation::HAS_DISEASE)
    }
    let is_hedged = |relation: &Relation| relation.assertion == Assertion::Hedged;
    let unhedged = relations.iter().enumerate().rev().filter(|entry| !is_hedged(entry.1));
    let first_by_key =
        FxHashMap::from_iter(unhedged.map(|(index, relation)| (create_key(relation), index)));
    let targets = Vec::from_iter(relations.iter().map(|relation| {
        is_hedged(relation).then(|| first_by_key.get(&create_key(relation)).copied())?
    }));
    for (index, &target) in targets.iter().enumerate() {
        if let Some(target) = target {
            let evidence = std::mem::take(&mut relations[index].evidence);
            relations[target].evidence.extend(evidence);
        }
    }
    let mut targets = targets.into_iter();
    relations.retain(|_| targets.next() == Some(None));
    relations
}

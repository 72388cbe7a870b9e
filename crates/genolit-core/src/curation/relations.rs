//! Records decisions on relations, and applies them to new annotations.

use rustc_hash::FxHashSet;

use super::{Curation, DecidedArgument, Decision, RelationDecision, is_mention_index};
use crate::{Argument, Assertion, Document, Evidence, Kind, Relation};

impl Curation {
    /// Returns the curation of `review`, with a decision for each of its accepted and rejected
    /// relations. If `review` is not a review, its relations are undecided.
    pub fn from_review(review: &Document) -> Self {
        let mut curation = review.curation().clone();
        let Some(rejected) = review.rejected_relations() else { return curation };
        let lists = [(Decision::Rejected, rejected), (Decision::Accepted, review.relations())];
        let decisions = lists.into_iter().flat_map(|(decision, relations)| {
            relations.iter().map(move |relation| RelationDecision::new(review, relation, decision))
        });
        curation.merge(Self { relations: decisions.collect(), ..Self::default() });
        curation
    }

    /// Removes the rejected ones of `relations`, which belong to `document`, and adds those that
    /// were accepted.
    pub(super) fn decide_relations(&self, document: &Document, relations: &mut Vec<Relation>) {
        for decision in &self.relations {
            let [Some(subject), Some(object)] =
                decision.arguments.each_ref().map(|argument| argument.resolve(document))
            else {
                continue;
            };
            let has_arguments = |relation: &Relation| {
                let ids = [&relation.subject.id, &relation.object.id];
                ids == [&subject.0.id, &object.0.id] || ids == [&object.0.id, &subject.0.id]
            };
            let is_same = |relation: &Relation| {
                (&relation.label, relation.assertion) == (&decision.label, decision.assertion)
                    && has_arguments(relation)
            };
            if decision.decision == Decision::Rejected {
                // A concept may have absorbed the mentions of a rejected one. Its relation stays if
                // its best evidence is elsewhere.
                let has_same_ids = [subject.0, object.0]
                    .iter()
                    .zip(&decision.arguments)
                    .all(|(current, decided)| current.id == decided.id);
                relations.retain(|relation| {
                    let best = [relation.evidence[0].subject, relation.evidence[0].object];
                    let has_same_evidence = best.contains(&subject.1) && best.contains(&object.1);
                    !(is_same(relation) && (has_same_ids || has_same_evidence))
                });
                continue;
            }
            // The relation model scores an accepted pair 1, but under the type that it predicts.
            let is_retyped = |relation: &Relation| {
                relation.score == Some(1.0)
                    && (relation.assertion == Assertion::Negated)
                        == (decision.assertion == Assertion::Negated)
                    && has_arguments(relation)
                    && !decision.label.starts_with("Has_")
            };
            let index = (relations.iter().position(is_same))
                .or_else(|| relations.iter().position(is_retyped))
                .unwrap_or_else(|| {
                    let evidence = vec![Evidence::new(subject.1, object.1)];
                    let mut relation =
                        Relation::new("", subject.0.clone(), object.0.clone(), evidence);
                    relation.score = Some(1.0);
                    relations.push(relation);
                    relations.len() - 1
                });
            let relation = &mut relations[index];
            (relation.label, relation.assertion) = (decision.label.clone(), decision.assertion);
            relation.score = relation.score.and(Some(1.0));
        }
    }
}

impl RelationDecision {
    fn new(review: &Document, relation: &Relation, decision: Decision) -> Self {
        let best = &relation.evidence[0];
        let arguments = [(&relation.subject, best.subject), (&relation.object, best.object)];
        let arguments = arguments.map(|(argument, mention_index)| DecidedArgument {
            label: argument.label.clone(),
            id: argument.id.clone(),
            span: review.mentions()[mention_index].span,
        });
        Self { decision, label: relation.label.clone(), assertion: relation.assertion, arguments }
    }

    pub(super) fn has_same_relation(&self, other: &Self) -> bool {
        let is_same =
            |left: &DecidedArgument, right: &DecidedArgument| match is_mention_index(&left.id) {
                true => (left.span, &left.label) == (right.span, &right.label),
                false => left.id == right.id,
            };
        let [subject, object] = &self.arguments;
        (&self.label, self.assertion) == (&other.label, other.assertion)
            && [[subject, object], [object, subject]].into_iter().any(|[left, right]| {
                is_same(left, &other.arguments[0]) && is_same(right, &other.arguments[1])
            })
    }
}

impl DecidedArgument {
    /// Returns the concept of `document` that this argument denotes, with the index of its mention.
    fn resolve<'a>(&self, document: &'a Document) -> Option<(&'a Argument, usize)> {
        let has_id = |argument: &Argument| argument.id == self.id && !is_mention_index(&self.id);
        let concepts = document.concepts().iter().filter(|concept| {
            let label = &concept.argument.label;
            *label == self.label
                || Kind::of(label).is_some_and(|kind| Kind::of(&self.label) == Some(kind))
        });
        let at_span = concepts.clone().filter_map(|concept| {
            let mut indices = concept.mentions.iter();
            let index = indices.find(|&&index| document.mentions()[index].span == self.span)?;
            Some((&concept.argument, *index))
        });
        // "BRCA1/2" names two concepts, and only the id tells which of them was decided.
        match Vec::from_iter(at_span)[..] {
            [only] => Some(only),
            [] => concepts
                .map(|concept| (&concept.argument, concept.mentions[0]))
                .find(|(argument, _)| has_id(argument)),
            ref several => several.iter().copied().find(|(argument, _)| has_id(argument)),
        }
    }
}

impl Document {
    /// Returns the concept ids of the variants whose relations to diseases and phenotypes a curator
    /// has all rejected, except for variants that were accepted themselves.
    pub fn find_unsupported_variants(&self) -> FxHashSet<&str> {
        let is_condition =
            |label: &str| matches!(Kind::of(label), Some(Kind::Disease | Kind::Phenotype));
        let curation = Curation::from_review(self);
        let mut variant_ids = FxHashSet::default();
        for RelationDecision { decision, arguments, .. } in &curation.relations {
            if *decision == Decision::Rejected
                && arguments.iter().any(|argument| is_condition(&argument.label))
            {
                let variants = arguments
                    .iter()
                    .filter(|argument| Kind::of(&argument.label) == Some(Kind::Variant));
                let resolved = variants.filter_map(|argument| argument.resolve(self));
                variant_ids.extend(resolved.map(|(argument, _)| argument.id.as_str()));
            }
        }
        if variant_ids.is_empty() {
            return variant_ids;
        }
        for Relation { subject, object, label, .. } in self.relations() {
            if *label != Relation::HAS_DISEASE
                && (is_condition(&subject.label) || is_condition(&object.label))
            {
                variant_ids.retain(|id| ![&subject.id, &object.id].iter().any(|own| own == id));
            }
        }
        for concept in self.concepts() {
            let mut spans = concept.mentions.iter().map(|&index| self.mentions()[index].span);
            if spans.any(|span| curation.variants.iter().any(|decision| decision.overlaps(span))) {
                variant_ids.remove(concept.argument.id.as_str());
            }
        }
        variant_ids
    }
}

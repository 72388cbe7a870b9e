//! Builds relations from the decisions on the pairs of a scored candidate set.

use genolit_core::{Assertion, Document, Evidence, Kind, Mechanism, Reason, Relation};

use super::explanation::{explain_dense_features, explain_lexical_features};
use crate::assertion::decision::{Decision, Support};
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::evidence::{UnmergedRelation, build_evidence};
use crate::features::extractor::FeatureExtractor;
use crate::model::{RelationModel, ScoringBuffers};

const POSITIVE: &str = "Positive_Correlation";
const NEGATIVE: &str = "Negative_Correlation";

/// Holds the state that scoring a candidate set left behind.
pub(super) struct RelationBuilder<'a> {
    pub(super) model: &'a RelationModel,
    pub(super) document: &'a Document,
    pub(super) set: &'a CandidateSet,
    /// Whether the set's section rules out novel relations.
    pub(super) is_background: bool,
    pub(super) extractor: &'a mut FeatureExtractor,
    pub(super) buffers: &'a mut ScoringBuffers,
}

impl RelationBuilder<'_> {
    pub(super) fn build_relation(
        &mut self,
        pair: &EntityPair,
        decision: &Decision,
    ) -> UnmergedRelation {
        let Self { model, document, set, .. } = *self;
        let relation_type = model.predict_type(set, pair, self.buffers);
        let relation_type = self.align_with_mechanism(pair, relation_type, decision);
        let is_reversed = model.predict_reversed(set, pair, relation_type, self.buffers);
        let orient =
            |[left, right]: [usize; 2]| if is_reversed { [right, left] } else { [left, right] };
        let get_mentions = |indices| orient(indices).map(|index| &set.mentions[index]);
        let mut mention_pairs =
            decision.mention_pairs().iter().map(|&index| &set.mention_pairs[index]);
        let evidence = match decision.support {
            Support::MentionPairs(_) => Vec::from_iter(mention_pairs.clone().map(|mention_pair| {
                let graph = &mut self.extractor.analysis_mut(mention_pair).graph;
                build_evidence(graph, get_mentions(mention_pair.mentions))
            })),
            Support::CrossSentence(indices) => {
                let [subject, object] = get_mentions(indices);
                vec![Evidence::new(subject.source_index, object.source_index)]
            }
        };
        let concepts = orient(pair.entities).map(|entity| set.entities[entity].concept);
        let [subject, object] = concepts.map(|index| document.concepts()[index].argument.clone());
        let label = model.config.types.relation_labels()[relation_type].clone();
        let mut relation = Relation::new(label, subject, object, evidence);
        relation.assertion = decision.assertion;
        relation.score = Some(decision.score);
        (relation.attribution, relation.mechanism) = (decision.attribution, decision.mechanism);
        relation.novel = match self.is_background {
            true => model.novelty_classifier.is_some().then_some(false),
            false => model.predict_novelty(set, pair, self.buffers),
        };
        relation.statistics = mention_pairs.find_map(|mention_pair| {
            let [first, second] = mention_pair.mentions.map(|index| set.mentions[index].span);
            self.extractor.analysis_mut(mention_pair).claims.statistics(first, second)
        });
        UnmergedRelation { concepts, relation }
    }

    /// Returns the type that agrees with the mechanism of an affirmed `decision`. A protective variant
    /// is a negative correlation, and any other type is changed only if it has the opposite sign.
    fn align_with_mechanism(
        &self,
        pair: &EntityPair,
        relation_type: usize,
        decision: &Decision,
    ) -> usize {
        let (types, type_indices) = (&self.model.config.types, self.set.type_indices(pair));
        let label = types.relation_labels()[relation_type].as_str();
        let is_variant = types.get_kind(type_indices[0]) == Some(Kind::Variant);
        let aligned = match decision.mechanism.filter(|_| decision.assertion == Assertion::Affirmed)
        {
            Some(Mechanism::Protective) if is_variant || label == POSITIVE => NEGATIVE,
            Some(Mechanism::Causal | Mechanism::Risk) if is_variant && label == NEGATIVE => {
                POSITIVE
            }
            _ => return relation_type,
        };
        let aligned = types.find_relation_type(&aligned.into());
        aligned.filter(|&index| types.allows_relation(type_indices, index)).unwrap_or(relation_type)
    }

    /// Returns the features that contributed most to `decision` on the pair at `pair_index`.
    pub(super) fn list_reasons(&mut self, pair_index: usize, decision: &Decision) -> Vec<Reason> {
        let Self { model, document, set, .. } = *self;
        let mut reasons = decision.mention_pairs().first().map_or_else(Vec::new, |&best| {
            explain_lexical_features(model, self.extractor, set, &set.mention_pairs[best])
        });
        if model.config.uses_dense_features(set) {
            reasons.extend(explain_dense_features(model, document, set, self.buffers, pair_index));
        }
        reasons
    }
}

//! The relation extractor: scores candidates, decides assertions, applies reviews and merges.

use genolit_core::{Document, Pool, Reason, Relation, RelationExtractor};
use genolit_maxent::{Features, logit};

use super::builder::RelationBuilder;
use super::explanation::sort_reasons;
use super::reviewed_evidence::restore_evidence;
use crate::assertion::decision::{AssertionRules, Decision, Thresholds};
use crate::assertion::learned::{ClaimPredictor, ClaimScorer, SentenceCache};
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::candidates::windows::split_into_windows;
use crate::evidence::{UnmergedRelation, merge_relations};
use crate::features::extractor::FeatureExtractor;
use crate::features::reviews::extract_review_features;
use crate::model::{RelationModel, ScoringBuffers};
use crate::reviews::corrections::Corrections;

/// The default threshold for a sentence that is scored without its abstract.
const SINGLE_SENTENCE_THRESHOLD: f32 = 0.5;
/// The minimum model score of a relation that corrections may raise above the threshold.
const MIN_CORRECTABLE_SCORE: f32 = 0.05;
/// The default threshold is multiplied by this power of the links' probability. At 1 the links would
/// not affect which relations are reported.
const LINK_DISCOUNT_EXPONENT: f32 = 0.75;
/// Only this many of a concept's first mentions give its link probability.
const MAX_SAMPLED_MENTIONS: usize = 16;

/// Extracts relations with a [`RelationModel`].
#[derive(Debug)]
pub struct Classifier {
    model: RelationModel,
    claim_scorer: Option<ClaimScorer>,
    pub(crate) corrections: Option<Corrections>,
    min_score: Option<f32>,
    explains: bool,
    buffers: Pool<(CandidateSet, FeatureExtractor, ScoringBuffers, SentenceCache)>,
}

/// A relation before corrections, thresholding and merging.
pub(crate) struct CandidateRelation<'a> {
    set: &'a CandidateSet,
    pair: &'a EntityPair,
    pub(crate) decision: Decision,
    /// The score from which it is reported.
    pub(crate) threshold: f32,
    pub(crate) unmerged: UnmergedRelation,
}

impl CandidateRelation<'_> {
    pub(crate) fn extract_review_features(&self) -> Features {
        let best_mention_pair = self.decision.mention_pairs().first().copied();
        extract_review_features(self.set, self.pair, best_mention_pair, &self.unmerged.relation)
    }
}

impl Classifier {
    /// Creates a classifier that uses the threshold of `model`.
    pub fn new(model: RelationModel) -> Self {
        Self {
            claim_scorer: model.claim_classifiers.as_ref().and_then(ClaimScorer::new),
            model,
            corrections: None,
            min_score: None,
            explains: false,
            buffers: Pool::default(),
        }
    }

    /// Sets the minimum score of a reported relation. `None` restores the default thresholds.
    #[must_use]
    pub fn min_score(self, min_score: Option<f32>) -> Self {
        Self { min_score, ..self }
    }

    /// Sets whether each relation lists its most influential features in its `reasons`.
    #[must_use]
    pub fn explain(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    /// Sets the corrections, which must be [compatible](Corrections::is_compatible_with) with the model.
    #[must_use]
    pub fn corrected(self, corrections: Option<Corrections>) -> Self {
        Self { corrections, ..self }
    }

    /// Returns its model.
    pub fn model(&self) -> &RelationModel {
        &self.model
    }

    /// Calls `visit` for each relation whose score reaches its threshold or `score_floor`.
    pub(crate) fn for_each_candidate(
        &self,
        document: &Document,
        score_floor: Option<f32>,
        mut visit: impl FnMut(CandidateRelation<'_>),
    ) {
        let (model, config) = (&self.model, &self.model.config);
        let index = config.build_index(document);
        let rules = AssertionRules::new(config, document);
        self.buffers.with(|(set, extractor, buffers, cache)| {
            for window in split_into_windows(&index, config.level) {
                extractor.load_window(config, &index, &window, set);
                if set.pairs.is_empty() {
                    continue;
                }
                model.score_candidates(set, buffers);
                let set = &*set;
                let default_threshold = if config.uses_dense_features(set) {
                    model.threshold
                } else {
                    SINGLE_SENTENCE_THRESHOLD
                };
                let threshold = self.min_score.unwrap_or(default_threshold);
                let thresholds = Thresholds {
                    min_score: score_floor.map_or(threshold, |floor| floor.min(threshold)),
                    min_finding_score: match set.is_abstract() {
                        true => model.threshold.min(threshold).sqrt(),
                        false => 0.0,
                    },
                };
                cache.reset(set);
                let is_background = rules.is_background(set);
                let mut builder =
                    RelationBuilder { model, document, set, is_background, extractor, buffers };
                for (pair_index, pair) in set.pairs.iter().enumerate() {
                    let decisions = match &self.claim_scorer {
                        Some(scorer) => {
                            let features = &mut builder.buffers.features;
                            ClaimPredictor { scorer, cache, rules: &rules, set, features }
                                .decide_pair(builder.extractor, pair, thresholds.min_score)
                        }
                        None => rules.decide_pair(builder.extractor, set, pair, thresholds),
                    };
                    for mut decision in decisions {
                        let link_probability = compute_link_probability(document, set, pair);
                        // The default thresholds were tuned for the classifier's own probability.
                        let threshold = self
                            .min_score
                            .unwrap_or(threshold * link_probability.powf(LINK_DISCOUNT_EXPONENT));
                        if score_floor.is_none() && decision.score * link_probability < threshold {
                            continue;
                        }
                        let mut unmerged = builder.build_relation(pair, &decision);
                        if self.explains {
                            unmerged.relation.reasons = builder.list_reasons(pair_index, &decision);
                        }
                        self.apply_link_probability(link_probability, &mut unmerged.relation);
                        decision.score *= link_probability;
                        visit(CandidateRelation { set, pair, decision, threshold, unmerged });
                    }
                }
            }
        });
    }

    /// Multiplies the score of `relation` by the `probability` of its links.
    fn apply_link_probability(&self, probability: f32, relation: &mut Relation) {
        if let Some(score) = relation.score.filter(|_| probability < 1.0) {
            relation.score = Some(score * probability);
            if self.explains {
                let weight = logit(score * probability) - logit(score);
                relation
                    .reasons
                    .push(Reason { feature: "the probability of its ids".to_owned(), weight });
            }
        }
    }
}

/// Returns the probability that both entities of `pair` have the right id.
fn compute_link_probability(document: &Document, set: &CandidateSet, pair: &EntityPair) -> f32 {
    let [left, right] = pair.entities.map(|entity| {
        let concept = &document.concepts()[set.entities[entity].concept];
        let mentions = concept.mentions.iter().take(MAX_SAMPLED_MENTIONS);
        let links = mentions.flat_map(|&index| &document.mentions()[index].links);
        let own_links = links.filter(|link| link.id == concept.argument.id);
        own_links.map(|link| link.score.unwrap_or(1.0)).reduce(f32::max).unwrap_or(1.0)
    });
    left * right
}

impl RelationExtractor for Classifier {
    fn sentences_to_parse(&self, document: &Document) -> Vec<usize> {
        let config = &self.model.config;
        self.buffers.with(|(_, extractor, ..)| extractor.find_sentences_to_parse(config, document))
    }

    fn extract(&self, document: &Document) -> Vec<Relation> {
        let corrections = self.corrections.as_ref();
        let matcher = corrections.map(|corrections| corrections.decisions.get_matcher(document));
        let mut relations = Vec::new();
        self.for_each_candidate(
            document,
            corrections.map(|_| MIN_CORRECTABLE_SCORE),
            |mut candidate| {
                let model_score = candidate.decision.score;
                if let Some((corrections, matcher)) = corrections.zip(matcher.as_ref()) {
                    let score = corrections.correct_score(
                        matcher,
                        &candidate.unmerged.relation,
                        model_score,
                        || candidate.extract_review_features(),
                    );
                    let relation = &mut candidate.unmerged.relation;
                    relation.score = Some(score);
                    if self.explains {
                        let weight = logit(score) - logit(model_score);
                        relation
                            .reasons
                            .push(Reason { feature: "the curator's reviews".to_owned(), weight });
                    }
                }
                let CandidateRelation { mut unmerged, threshold, .. } = candidate;
                sort_reasons(&mut unmerged.relation.reasons);
                if unmerged.relation.score >= Some(threshold) {
                    relations.push(unmerged);
                }
            },
        );
        let mut relations = merge_relations(relations);
        if let Some(matcher) = &matcher {
            for relation in &mut relations {
                if matcher.find_decision(relation) == Some(true) {
                    restore_evidence(document, matcher, relation);
                }
            }
        }
        relations
    }
}

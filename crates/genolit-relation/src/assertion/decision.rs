//! Decides what a text asserts about a scored pair, from the stances of its sentences.

use genolit_claim::Stance;
use genolit_core::{Assertion, Attribution, Document, Mechanism, Section};

use super::findings::{has_implicit_argument, list_matching_rules};
use super::settings::is_treatment_paper;
use crate::candidates::concept_index::ConceptMention;
use crate::candidates::pairing::Level;
use crate::candidates::set::{CandidateSet, Entity, EntityPair, MentionPair};
use crate::features::config::FeatureConfig;
use crate::features::extractor::FeatureExtractor;

/// A sentence with a higher procedure score describes an aim or a method, and states no finding.
const MAX_FINDING_PROCEDURE_SCORE: f32 = 0.7;

/// One assertion about a pair.
#[derive(Debug, PartialEq)]
pub(crate) struct Decision {
    pub(crate) assertion: Assertion,
    pub(crate) score: f32,
    pub(crate) support: Support,
    pub(crate) attribution: Option<Attribution>,
    pub(crate) mechanism: Option<Mechanism>,
}

/// The mentions that support a decision.
#[derive(Debug, PartialEq)]
pub(crate) enum Support {
    /// The indices of the mention pairs that have the assertion, best first.
    MentionPairs(Vec<usize>),
    /// The indices of two mentions in different sentences.
    CrossSentence([usize; 2]),
}

impl Decision {
    pub(super) fn new(assertion: Assertion, score: f32, support: Support) -> Self {
        Self { assertion, score, support, attribution: None, mechanism: None }
    }

    /// Returns the indices of its mention pairs. A cross-sentence decision has none.
    pub(crate) fn mention_pairs(&self) -> &[usize] {
        match &self.support {
            Support::MentionPairs(indices) => indices,
            Support::CrossSentence(_) => &[],
        }
    }
}

/// The scores that a decision must reach.
#[derive(Clone, Copy)]
pub(crate) struct Thresholds {
    pub(crate) min_score: f32,
    /// The minimum lexical score of a finding. Prominence alone can give a pair a high score even
    /// though no sentence states the relation.
    pub(crate) min_finding_score: f32,
}

/// Returns the score of the negation of `pair` by the mention pair at `index`. The trees were trained
/// to reject negated pairs, so a negation may use its lexical score.
pub(super) fn score_negation(set: &CandidateSet, pair: &EntityPair, index: usize) -> f32 {
    let lexical_score = set.mention_pairs[index].score * set.compute_confidence(pair);
    if set.is_abstract() { lexical_score.max(pair.score) } else { pair.score }
}

/// Applies the rules to the pairs of one document.
pub(crate) struct AssertionRules<'a> {
    pub(super) config: &'a FeatureConfig,
    pub(super) document: &'a Document,
    /// Whether the paper is about a treatment, so that its disease may be only the setting.
    pub(super) is_treatment_paper: bool,
}

impl<'a> AssertionRules<'a> {
    pub(crate) fn new(config: &'a FeatureConfig, document: &'a Document) -> Self {
        Self { config, document, is_treatment_paper: is_treatment_paper(document) }
    }

    /// Returns the decisions on `pair` that reach `thresholds`. `extractor` must have loaded `set`.
    pub(crate) fn decide_pair(
        &self,
        extractor: &mut FeatureExtractor,
        set: &CandidateSet,
        pair: &EntityPair,
        thresholds: Thresholds,
    ) -> Vec<Decision> {
        if !pair.mention_pairs.is_empty() {
            return self.decide_within_sentences(extractor, set, pair, thresholds);
        }
        let is_accepted = pair.score >= thresholds.min_score;
        Vec::from_iter(is_accepted.then(|| self.decide_across_sentences(extractor, set, pair)))
    }

    /// Returns whether `set` is a sentence of the introduction or the methods of a full text, whose
    /// relations are not the paper's own findings.
    pub(crate) fn is_background(&self, set: &CandidateSet) -> bool {
        !set.is_abstract()
            && matches!(
                self.find_section(&set.mentions[0]),
                Some(Section::Background | Section::Methods)
            )
    }

    /// A pair may be both affirmed and negated, as when populations differ. Without a finding, its
    /// hedges, aims and mere co-occurrences together support a hedged decision.
    fn decide_within_sentences(
        &self,
        extractor: &mut FeatureExtractor,
        set: &CandidateSet,
        pair: &EntityPair,
        Thresholds { min_score, min_finding_score }: Thresholds,
    ) -> Vec<Decision> {
        let list_with = |stance: Stance| {
            let indices = pair.mention_pairs.iter().copied();
            indices.filter(move |&index| set.mention_pairs[index].stance == stance)
        };
        let mut decisions = Vec::new();
        let mut add_decision = |assertion, score, indices: Vec<usize>| {
            if !indices.is_empty() {
                decisions.push(Decision::new(assertion, score, Support::MentionPairs(indices)));
            }
        };
        if pair.score >= min_score {
            let (findings, cooccurrences): (Vec<_>, Vec<_>) = list_with(Stance::Affirmed)
                .partition(|&index| {
                    let mention_pair = &set.mention_pairs[index];
                    mention_pair.score >= min_finding_score
                        && self.states_finding(extractor, set, mention_pair)
                });
            if findings.is_empty() {
                let hedges = list_with(Stance::Guessed).chain(list_with(Stance::Aim));
                add_decision(Assertion::Hedged, pair.score, hedges.chain(cooccurrences).collect());
            } else {
                add_decision(Assertion::Affirmed, pair.score, findings);
            }
        }
        if let Some(best) = list_with(Stance::Negated).next() {
            let score = score_negation(set, pair, best);
            if score >= min_score {
                add_decision(Assertion::Negated, score, list_with(Stance::Negated).collect());
            }
        }
        decisions
    }

    /// Returns whether an affirmed `pair` states a finding. Without a parse it is assumed to.
    fn states_finding(
        &self,
        extractor: &mut FeatureExtractor,
        set: &CandidateSet,
        pair: &MentionPair,
    ) -> bool {
        // A model of mention pairs has learned which pairs its corpus annotates.
        if self.config.level == Level::Mentions {
            return true;
        }
        let [first, second] = pair.mentions.map(|mention| &set.mentions[mention]);
        // "Elevated levels of A" is a phenotype that overlaps A, and no finding about A.
        if self.find_section(first) == Some(Section::Methods)
            || pair.is_crossed
            || pair.procedure_score > MAX_FINDING_PROCEDURE_SCORE
            || first.span.overlaps(second.span)
        {
            return false;
        }
        let graph = &mut extractor.analysis_mut(pair).graph;
        let is_parsed = graph.tree().is_parsed();
        let path = graph.path(first.span, second.span);
        path.map_or(!is_parsed, |path| {
            list_matching_rules(path, self.is_treatment_paper).next().is_none()
        })
    }

    /// Decides a pair that shares no sentence by the last result that is reported for its less
    /// frequent entity, as in "rs123 showed no association".
    ///
    /// The more frequent entity is that result's implicit argument if it is the paper's topic, is not
    /// merely its setting, and the sentence mentions no entity of its type. Otherwise the pair is hedged.
    fn decide_across_sentences(
        &self,
        extractor: &mut FeatureExtractor,
        set: &CandidateSet,
        pair: &EntityPair,
    ) -> Decision {
        let entities = pair.entities.map(|entity| &set.entities[entity]);
        let rarer_position = usize::from(entities[1].mentions.len() < entities[0].mentions.len());
        let (rarer, topic) = (entities[rarer_position], entities[1 - rarer_position]);
        let build_decision = |assertion, mentions| {
            Decision::new(assertion, pair.score, Support::CrossSentence(mentions))
        };
        let is_setting = self.is_treatment_paper && self.config.types.is_disease(topic.type_index);
        let dominates_topic = |entity: &Entity| {
            entity.type_index == topic.type_index
                && entity.mentions.len() > 2 * topic.mentions.len()
        };
        if !topic.is_in_title() || is_setting || set.entities.iter().any(dominates_topic) {
            return build_decision(Assertion::Hedged, set.find_nearest_mentions(pair));
        }

        let (result, stance) = (rarer.mentions.iter().rev())
            .map(|&index| {
                (index, self.compute_implicit_stance(extractor, set, &set.mentions[index]))
            })
            .find(|&(_, stance)| !matches!(stance, Stance::Aim | Stance::Unpaired))
            .unwrap_or((rarer.mentions[0], Stance::Aim));
        let topic_mentions = topic.mentions.iter().copied();
        let nearest = topic_mentions.min_by_key(|&index| set.count_tokens_between([result, index]));
        let mut mentions = [nearest.unwrap_or(result); 2];
        mentions[rarer_position] = result;
        let result = &set.mentions[result];
        let has_topic_type = |mention: &ConceptMention| mention.type_index == topic.type_index;
        let has_explicit_argument =
            !has_topic_type(result) && set.mentions_in(result.sentence).iter().any(has_topic_type);
        let assertion = stance.assertion().filter(|_| !has_explicit_argument);
        build_decision(assertion.unwrap_or(Assertion::Hedged), mentions)
    }

    /// Returns the stance of the sentence of `mention` on a relation with an implicit argument.
    fn compute_implicit_stance(
        &self,
        extractor: &mut FeatureExtractor,
        set: &CandidateSet,
        mention: &ConceptMention,
    ) -> Stance {
        let analysis =
            extractor.analyze_sentence(self.config, self.document, set, mention.sentence);
        match analysis.claims.stance_on(mention.span) {
            Stance::Affirmed if analysis.procedure_score > MAX_FINDING_PROCEDURE_SCORE => {
                Stance::Aim
            }
            Stance::Affirmed if !has_implicit_argument(&analysis.graph) => Stance::Aim,
            stance => stance,
        }
    }

    fn find_section(&self, mention: &ConceptMention) -> Option<Section> {
        self.document.passage_at(mention.span)?.section
    }
}

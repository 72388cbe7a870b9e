//! Decides a pair's assertion, attribution and mechanism with the claim classifiers.

use genolit_claim::{Stance, Subgroups};
use genolit_core::{Assertion, Attribution, Kind, Mechanism, Section};
use genolit_learn::joint::JointMaxEnt;
use genolit_maxent::Features;

use super::claim_features::{SentenceSummary, add_sentence_features, add_statement_features};
use super::decision::{AssertionRules, Decision, Support, score_negation};
use super::overrides::{
    OverrideInput, find_contrasted_mechanism, find_implied_mechanism, find_override,
};
use super::retraction::is_retracted;
use super::statements::{
    Claim, MECHANISM_CLASSES, Statement, list_implicit_statements, list_statements_of,
};
use super::subgroups::find_subgroup_results;
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::features::extractor::FeatureExtractor;
use crate::model::ClaimClassifiers;

/// The minimum probability of a finding.
pub(crate) const MIN_FINDING_PROBABILITY: f32 = 0.7;
/// The same for a statement that a cue negates, hedges or marks as an aim.
const MIN_CUED_FINDING_PROBABILITY: f32 = 0.8;
/// Replaces both, except against a negation cue, in a model without networks. The stored corrections
/// of such a model read its assertions.
const EARLIER_MIN_FINDING_PROBABILITY: f32 = 0.6;
/// The minimum probability of a negation, if it has no cue or its other argument is implicit.
const MIN_NEGATION_PROBABILITY: f32 = 0.5;
/// The same if it has a cue and is explicit.
const MIN_CUED_NEGATION_PROBABILITY: f32 = 0.15;
/// With a lower probability the mechanism is left out.
pub(crate) const MIN_MECHANISM_PROBABILITY: f32 = 0.5;
/// Scales the probability of a cited statement when the evidence is ordered.
const CITED_EVIDENCE_FACTOR: f32 = 0.8;

/// A statement with its predicted claim.
struct Prediction {
    statement: Statement,
    claim: Claim,
    /// Orders the statements of one claim, the highest first.
    priority: f32,
    /// Only findings and negations have an attribution or a mechanism.
    attribution: Option<Attribution>,
    mechanism: Option<(Mechanism, f32)>,
    /// The subgroups to which a negation is restricted.
    negated_subgroups: Subgroups,
    /// Whether it negates the relation for a subgroup, and the paper reports it for another.
    is_stratified: bool,
}

/// Holds the scores of the three classifiers, padded to whole vector registers.
const SCORE_COUNT: usize = 12;

/// The claim, attribution and mechanism classifiers, in this order.
#[derive(Debug)]
pub(crate) struct ClaimScorer(JointMaxEnt<SCORE_COUNT>);

impl ClaimScorer {
    pub(crate) fn new(
        ClaimClassifiers { claim, attribution, mechanism }: &ClaimClassifiers,
    ) -> Option<Self> {
        JointMaxEnt::new(&[claim, attribution, mechanism]).map(Self)
    }
}

/// The summary and the partial scores of each sentence of a window, computed on first use.
#[derive(Default)]
pub(crate) struct SentenceCache(Vec<Option<(SentenceSummary, [f32; SCORE_COUNT])>>);

impl SentenceCache {
    pub(crate) fn reset(&mut self, set: &CandidateSet) {
        self.0.clear();
        self.0.resize(set.sentences.len(), None);
    }
}

/// Classifies the statements of the pairs of one candidate set.
pub(crate) struct ClaimPredictor<'a> {
    pub(crate) scorer: &'a ClaimScorer,
    pub(crate) cache: &'a mut SentenceCache,
    pub(crate) rules: &'a AssertionRules<'a>,
    pub(crate) set: &'a CandidateSet,
    pub(crate) features: &'a mut Features,
}

impl ClaimPredictor<'_> {
    /// Returns the decisions on `pair` whose scores reach `min_score`.
    ///
    /// A pair may be both affirmed and negated, as when populations differ. Its implicit statements
    /// count only if no explicit one is a finding or a negation.
    pub(crate) fn decide_pair(
        &mut self,
        extractor: &mut FeatureExtractor,
        pair: &EntityPair,
        min_score: f32,
    ) -> Vec<Decision> {
        let (set, types) = (self.set, &self.rules.config.types);
        let is_strong_negation = |&index: &usize| {
            set.mention_pairs[index].stance == Stance::Negated
                && score_negation(set, pair, index) >= min_score
        };
        let is_accepted = pair.score >= min_score;
        if !is_accepted && !pair.mention_pairs.iter().any(is_strong_negation) {
            return Vec::new();
        }
        let indices = pair.mention_pairs.iter().copied();
        let explicit = indices
            .filter(|&index| set.mention_pairs[index].stance != Stance::Unpaired)
            .map(Statement::Explicit);
        let mut predictions = Vec::from_iter(
            explicit.map(|statement| self.predict_claim(extractor, pair, statement)),
        );
        let [is_left_genetic, is_right_genetic] =
            set.type_indices(pair).map(|index| types.is_genetic(index));
        let has_one_genetic_argument = is_left_genetic != is_right_genetic;
        let is_decided = predictions.iter().any(|prediction| prediction.attribution.is_some());
        if pair.mention_pairs.is_empty()
            || has_one_genetic_argument && !is_decided && !predictions.is_empty()
        {
            let implicit = list_implicit_statements(set, pair);
            predictions
                .extend(implicit.map(|statement| self.predict_claim(extractor, pair, statement)));
        }
        self.resolve_subgroup_negations(extractor, pair, &mut predictions);
        predictions.sort_by(|left, right| right.priority.total_cmp(&left.priority));

        let decide = |assertion, claims: &[Claim]| {
            let selected =
                predictions.iter().filter(|prediction| claims.contains(&prediction.claim));
            let mut decision = build_decision(assertion, pair.score, selected.clone())?;
            // A gene with a risk allele and a protective allele has neither mechanism.
            let mut mechanisms = selected.filter_map(|prediction| Some(prediction.mechanism?.0));
            let is_mixed = types.get_kind(set.type_indices(pair)[0]) == Some(Kind::Gene)
                && mechanisms.clone().any(|mechanism| mechanism == Mechanism::Risk)
                && mechanisms.any(|mechanism| mechanism == Mechanism::Protective);
            decision.mechanism =
                decision.mechanism.filter(|_| has_one_genetic_argument && !is_mixed);
            Some(decision)
        };
        let negated = decide(Assertion::Negated, &[Claim::Negation]).map(|mut decision| {
            let scores =
                decision.mention_pairs().iter().map(|&index| score_negation(set, pair, index));
            decision.score = scores.fold(pair.score, f32::max);
            decision
        });
        let negated = negated.filter(|decision| decision.score >= min_score);
        let other = decide(Assertion::Affirmed, &[Claim::Finding]).or_else(|| {
            decide(Assertion::Hedged, &[Claim::Hedge, Claim::Unrelated])
                .filter(|_| negated.is_none())
        });
        // The model scores a pair low for a negation, also for one that concerns only a subgroup.
        let stratified = predictions.iter().filter(|prediction| prediction.is_stratified);
        let score = stratified.fold(pair.score, |score, prediction| match prediction.statement {
            Statement::Explicit(index) => score.max(score_negation(set, pair, index)),
            Statement::Implicit { .. } => score,
        });
        other
            .filter(|_| score >= min_score)
            .map(|other| Decision { score, ..other })
            .into_iter()
            .chain(negated)
            .collect()
    }

    /// Keeps a negation for one subgroup from being the only decision on `pair` if another sentence
    /// reports the relation for another subgroup. That sentence is then a finding if the classifier
    /// agrees, and otherwise the negation becomes a hedge.
    fn resolve_subgroup_negations(
        &mut self,
        extractor: &mut FeatureExtractor,
        pair: &EntityPair,
        predictions: &mut Vec<Prediction>,
    ) {
        let negated = (predictions.iter())
            .fold(Subgroups::default(), |union, prediction| union | prediction.negated_subgroups);
        if negated.is_empty() || predictions.iter().any(|other| other.claim == Claim::Finding) {
            return;
        }
        let explicit = pair.mention_pairs.iter().copied().map(Statement::Explicit);
        let set = self.set;
        let may_be_result = |statement: &Statement| {
            let position = statement.get_sentence(set) - set.sentences.start;
            let section = set.sections.get(position).copied().flatten();
            matches!(section, None | Some(Section::Results | Section::Conclusions))
        };
        let types = &self.rules.config.types;
        let is_genetic = |&position: &usize| types.is_genetic(set.type_indices(pair)[position]);
        let mut statements = explicit
            .chain(
                (0..2)
                    .filter(is_genetic)
                    .flat_map(|position| list_statements_of(set, pair, position)),
            )
            .filter(may_be_result);
        let Some(statement) = statements.find(|&statement| {
            let affirmed =
                find_subgroup_results(self.rules, extractor, self.set, statement).affirmed;
            !affirmed.is_unrestricted() && affirmed.has_alternative_to(negated)
        }) else {
            return;
        };
        let prediction = self.predict_claim(extractor, pair, statement);
        let is_finding = prediction.claim == Claim::Finding;
        for negation in predictions.iter_mut().filter(|other| !other.negated_subgroups.is_empty()) {
            negation.is_stratified = true;
            if !is_finding {
                (negation.claim, negation.attribution, negation.mechanism) =
                    (Claim::Hedge, None, None);
            }
        }
        predictions.extend(is_finding.then_some(prediction));
    }

    fn predict_claim(
        &mut self,
        extractor: &mut FeatureExtractor,
        pair: &EntityPair,
        statement: Statement,
    ) -> Prediction {
        let Self { scorer: ClaimScorer(scorer), rules, set, .. } = *self;
        let (sentence, features) = (statement.get_sentence(set), &mut *self.features);
        let analysis = extractor.analyze_sentence(rules.config, rules.document, set, sentence);
        let (summary, scores) =
            self.cache.0[sentence - set.sentences.start].get_or_insert_with(|| {
                features.clear();
                let summary = add_sentence_features(&analysis.graph, features);
                (summary, scorer.add_scores(features, scorer.intercepts()))
            });
        features.clear();
        let stance =
            add_statement_features(rules, (analysis, summary), set, pair, statement, features);
        let scores = scorer.add_scores(features, *scores);
        let probabilities: [f32; Claim::ALL.len()] = scorer.compute_probabilities(0, &scores);
        let (overriding, implied_mechanism, contrasted_mechanism) = match statement {
            Statement::Explicit(index) => {
                let pair = &set.mention_pairs[index];
                let input = OverrideInput::new(&rules.config.types, set, pair, analysis);
                (
                    find_override(&input),
                    find_implied_mechanism(&input),
                    find_contrasted_mechanism(&input),
                )
            }
            Statement::Implicit { .. } => (None, None, None),
        };
        let (mut negated_subgroups, mut is_stratified) = (Subgroups::default(), false);
        let claim = match overriding
            .unwrap_or_else(|| select_claim(rules, &probabilities, statement, stance))
        {
            Claim::Finding if is_retracted(rules, extractor, set, pair, statement) => Claim::Hedge,
            Claim::Negation => {
                let results = find_subgroup_results(rules, extractor, set, statement);
                (negated_subgroups, is_stratified) = (results.negated, results.is_stratified());
                if is_stratified { Claim::Finding } else { Claim::Negation }
            }
            claim => claim,
        };
        let mut prediction = Prediction {
            statement,
            claim,
            priority: 1.0 - probabilities[Claim::Unrelated as usize],
            attribution: None,
            mechanism: None,
            negated_subgroups,
            is_stratified,
        };
        if matches!(claim, Claim::Finding | Claim::Negation) {
            let is_cited = scorer.compute_probabilities::<2>(1, &scores)[1] > 0.5;
            prediction.attribution =
                Some(if is_cited { Attribution::Cited } else { Attribution::Own });
            let factor = if is_cited { CITED_EVIDENCE_FACTOR } else { 1.0 };
            prediction.priority = probabilities[claim as usize] * factor;
            let mechanisms = MECHANISM_CLASSES
                .into_iter()
                .zip(scorer.compute_probabilities::<{ MECHANISM_CLASSES.len() }>(2, &scores));
            prediction.mechanism = mechanisms
                .filter_map(|(mechanism, probability)| Some((mechanism?, probability)))
                .find(|&(_, probability)| probability >= MIN_MECHANISM_PROBABILITY)
                .or(implied_mechanism
                    .filter(|_| claim == Claim::Finding)
                    .map(|mechanism| (mechanism, 0.0)));
            if let Some(mechanism) = contrasted_mechanism.filter(|_| claim == Claim::Finding) {
                prediction.mechanism = Some((mechanism, 1.0));
            }
        }
        prediction
    }
}

/// Selects the claim of `statement` from the `probabilities` of [`Claim::ALL`] and its `stance`.
fn select_claim(
    rules: &AssertionRules,
    probabilities: &[f32],
    statement: Statement,
    stance: Stance,
) -> Claim {
    let get_probability = |claim: Claim| probabilities[claim as usize];
    let min_negation_probability = match (stance, statement) {
        (Stance::Negated, Statement::Explicit(_)) => MIN_CUED_NEGATION_PROBABILITY,
        _ => MIN_NEGATION_PROBABILITY,
    };
    let min_probability = match stance {
        Stance::Negated => MIN_CUED_FINDING_PROBABILITY,
        _ if !rules.config.has_networks => EARLIER_MIN_FINDING_PROBABILITY,
        Stance::Affirmed => MIN_FINDING_PROBABILITY,
        _ => MIN_CUED_FINDING_PROBABILITY,
    };
    if get_probability(Claim::Finding) >= min_probability {
        Claim::Finding
    } else if get_probability(Claim::Negation) >= min_negation_probability {
        Claim::Negation
    } else if get_probability(Claim::Hedge) >= get_probability(Claim::Unrelated) {
        Claim::Hedge
    } else {
        Claim::Unrelated
    }
}

/// Builds a decision from `predictions`, best first, or returns `None` if there are none.
///
/// Its evidence is the explicit statements if there are any. It is the paper's own if any statement
/// is, and has the most probable of their mechanisms.
fn build_decision<'a>(
    assertion: Assertion,
    score: f32,
    predictions: impl Iterator<Item = &'a Prediction> + Clone,
) -> Option<Decision> {
    let explicit =
        Vec::from_iter(predictions.clone().filter_map(|prediction| match prediction.statement {
            Statement::Explicit(index) => Some(index),
            Statement::Implicit { .. } => None,
        }));
    let support = match predictions.clone().next()?.statement {
        Statement::Implicit { mentions, .. } if explicit.is_empty() => {
            Support::CrossSentence(mentions)
        }
        _ => Support::MentionPairs(explicit),
    };
    let mechanisms = predictions.clone().filter_map(|prediction| prediction.mechanism);
    Some(Decision {
        attribution: predictions.filter_map(|prediction| prediction.attribution).min(),
        mechanism: mechanisms.max_by(|left, right| left.1.total_cmp(&right.1)).map(|entry| entry.0),
        ..Decision::new(assertion, score, support)
    })
}

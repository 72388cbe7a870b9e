//! Applies the learned rankers to the features of the candidates.

use genolit_core::{Mention, Reason};
use genolit_learn::choice::softmax_with_nil;
use genolit_maxent::Features;

use super::features::{add_candidate_features, add_name_features};
use super::ranking::{CandidateRanking, MergedCandidate};
use crate::model::Classifiers;

/// Returns the probability of each candidate, or `None` if there are no candidates or no ranker
/// for their entity type. `features` is a scratch buffer.
pub(super) fn score_candidates(
    classifiers: &Classifiers,
    ranking: &CandidateRanking,
    mentions: &[Mention],
    features: &mut Features,
) -> Option<Vec<f32>> {
    if ranking.candidates.is_empty() {
        return None;
    }
    features.clear();
    add_name_features(ranking, mentions, features);
    let name_score = classifiers.get_ranker(ranking.name.kind)?.start_score(features);
    let score_features = |features: &Features| name_score.add_features(features).score();
    Some(compute_probabilities(ranking, features, score_features))
}

/// The rankable candidates share one softmax. Each other candidate is compared with NIL alone.
fn compute_probabilities(
    ranking: &CandidateRanking,
    features: &mut Features,
    score_features: impl Fn(&Features) -> f32,
) -> Vec<f32> {
    let mut score_candidate = |candidate| {
        features.clear();
        add_candidate_features(ranking, candidate, features);
        score_features(features)
    };
    let mut probabilities = Vec::from_iter(ranking.candidates.iter().map(|candidate| {
        if candidate.best.is_rankable { score_candidate(candidate) } else { f32::MIN }
    }));
    softmax_with_nil(&mut probabilities);
    for (candidate, probability) in ranking.candidates.iter().zip(&mut probabilities) {
        if !candidate.best.is_rankable {
            *probability = score_candidate(candidate);
            softmax_with_nil(std::slice::from_mut(probability));
        }
    }
    probabilities
}

/// Returns the non-zero feature contributions to the score of `candidate`, largest magnitude first.
pub(crate) fn explain_score(
    classifiers: &Classifiers,
    ranking: &CandidateRanking,
    candidate: &MergedCandidate,
    mentions: &[Mention],
) -> Vec<Reason> {
    let mut features = Features::named();
    add_name_features(ranking, mentions, &mut features);
    add_candidate_features(ranking, candidate, &mut features);
    let ranker = classifiers.get_ranker(ranking.name.kind);
    let weights = ranker.map(|ranker| ranker.list_contributions(&features));
    let named = features.names().iter().zip(weights.unwrap_or_default());
    let mut reasons =
        Vec::from_iter(named.map(|(name, weight)| Reason { feature: name.clone(), weight }));
    reasons.retain(|reason| reason.weight != 0.0);
    reasons.sort_by(|left, right| right.weight.abs().total_cmp(&left.weight.abs()));
    reasons
}

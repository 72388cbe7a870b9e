//! From a document to mentions that do not overlap: propose, rescore, select.

use genolit_core::Label;
use genolit_maxent::{Features, MaxEnt};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use crate::evidence::Evidence;
use crate::reading::Reading;
use crate::rescorer;
use crate::tagger::{self, Candidate, Tagger};
use crate::tags::tag_count;

/// A long name's probability is divided among its possible starts. The best of them is a mention if
/// together they reach the first value, and it reaches the second.
const MIN_POOLED_PROBABILITY: f32 = 0.45;
const MIN_POOLED_MEMBER_PROBABILITY: f32 = 0.2;

/// Finds mentions that do not overlap each other. Nested mentions come from different layers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub(crate) labels: Vec<Label>,
    /// The first taggers of a stack, whose tags are features of `tagger`.
    pub(crate) voters: Vec<Tagger>,
    pub(crate) tagger: Tagger,
    /// Absent where the corpus was too small to train one; the tagger's probabilities then stand.
    pub(crate) rescorer: Option<MaxEnt>,
    /// The lowest score of a mention that is reported.
    pub(crate) threshold: f32,
}

/// One layer's buffers on one thread.
#[derive(Default)]
pub(crate) struct Scratch {
    voters: Vec<tagger::Scratch>,
    tagger: tagger::Scratch,
}

impl Layer {
    pub(crate) fn taggers(&self) -> impl Iterator<Item = &Tagger> {
        self.voters.iter().chain([&self.tagger])
    }

    pub(crate) fn is_sound(&self) -> bool {
        let tags = tag_count(self.labels.len());
        !self.labels.is_empty()
            && self.taggers().all(|it| it.chain.labels() == tags && it.table.fits(tags))
    }

    /// Returns the tagger's candidates in a document.
    pub(crate) fn propose(&self, reading: &Reading, scratch: &mut Scratch) -> Vec<Candidate> {
        scratch.voters.resize_with(self.voters.len(), Default::default);
        let voters = self.voters.iter().zip(&mut scratch.voters);
        let votes: Vec<_> = voters.map(|(voter, scratch)| voter.vote(reading, scratch)).collect();
        self.tagger.propose(reading, &votes, &mut scratch.tagger)
    }

    /// Returns the mentions in a document, best first, given the `proposed` candidates.
    pub(crate) fn select_mentions(
        &self,
        reading: &Reading,
        proposed: Vec<Candidate>,
        features: &mut Features,
    ) -> Vec<Candidate> {
        let mut candidates = self.rescore(reading, proposed, features);
        // Stored models without a gazetteer predate the pooling.
        let pooled = reading.has_gazetteer.then(|| pool_by_token(&candidates));
        candidates.retain(|Candidate { tokens, label, probability }| {
            let get_pooled = || pooled.as_ref()?.get(&(tokens.end - 1, *label));
            *probability >= self.threshold
                || *probability >= MIN_POOLED_MEMBER_PROBABILITY
                    && get_pooled().is_some_and(|&sum| sum >= MIN_POOLED_PROBABILITY)
        });
        select(candidates)
    }

    fn rescore(
        &self,
        reading: &Reading,
        proposed: Vec<Candidate>,
        features: &mut Features,
    ) -> Vec<Candidate> {
        let Some(classifier) = &self.rescorer else { return proposed };
        let evidence = Evidence::gather(reading, proposed, self.labels.len());
        let rescored = evidence.candidates.iter().enumerate().map(|(index, candidate)| {
            features.clear();
            rescorer::add_candidate(reading, &evidence, index, features);
            let probability = classifier.probability(features, 1);
            Candidate { probability, ..candidate.clone() }
        });
        rescored.collect()
    }
}

/// Returns the probability that a mention with a label ends at a token, by token index and label.
fn pool_by_token(candidates: &[Candidate]) -> FxHashMap<(usize, usize), f32> {
    let mut sums = FxHashMap::with_capacity_and_hasher(candidates.len(), FxBuildHasher);
    for Candidate { tokens, label, probability } in candidates {
        *sums.entry((tokens.end - 1, *label)).or_default() += probability;
    }
    sums
}

/// Takes the candidates best first, unless they overlap a better one.
fn select(mut chosen: Vec<Candidate>) -> Vec<Candidate> {
    chosen.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    let mut is_taken = vec![false; chosen.iter().map(|it| it.tokens.end).max().unwrap_or(0)];
    chosen.retain(|candidate| {
        let own = &mut is_taken[candidate.tokens.clone()];
        let is_free = !own.contains(&true);
        if is_free {
            own.fill(true);
        }
        is_free
    });
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_better_of_two_overlapping_candidates_wins() {
        let candidates = [(0..2, 0.5), (1..3, 0.6), (3..4, 0.45)]
            .map(|(tokens, probability)| Candidate { tokens, label: 0, probability });
        assert_eq!(select(candidates.to_vec()), candidates[1..3]);
    }
}

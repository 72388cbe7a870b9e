//! Self-training as in Khordad and Mercer (2017).

use std::ops::RangeInclusive;

use genolit_claim::Stance;
use genolit_core::Document;
use genolit_maxent::{Examples, Features, MaxEnt};

use super::error::TrainError;
use super::lexical::fit_lexical_classifier;
use crate::candidates::set::CandidateSet;
use crate::candidates::windows::split_into_windows;
use crate::features::config::FeatureConfig;
use crate::features::extractor::FeatureExtractor;
use crate::features::patterns::Pattern;

/// The settings of self-training, in which the lexical classifier labels its own examples.
///
/// Each round adds the mention pairs whose predicted label has a confidence within `band`. Those with
/// a higher confidence are left out, since they would not change the classifier.
#[derive(Clone, Debug, PartialEq)]
pub struct SelfTraining {
    /// The range of the predicted label's probability.
    pub band: RangeInclusive<f32>,
    /// The maximum number of mention pairs that one round adds, the most confident first.
    pub per_round: usize,
    /// For this many rounds, a mention pair is added only if the rules give it the same label.
    pub veto_rounds: usize,
    /// The number of rounds.
    pub rounds: usize,
}

impl SelfTraining {
    /// The settings of the paper.
    pub const KHORDAD_MERCER: Self =
        Self { band: 0.85..=0.92, per_round: 15, veto_rounds: 5, rounds: 6 };

    /// Fits the lexical classifier on `training_set` and on the pairs that the rounds add to it.
    pub(super) fn fit_classifier(
        &self,
        mut training_set: Examples,
        unlabelled: &[UnlabelledPair],
    ) -> Result<MaxEnt, TrainError> {
        let mut classifier = fit_lexical_classifier(&training_set)?;
        let mut is_added = vec![false; unlabelled.len()];
        for round in 0..self.rounds {
            let selected =
                self.select_pairs(&classifier, unlabelled, &is_added, round < self.veto_rounds);
            for &(index, is_related) in &selected {
                training_set.push(&unlabelled[index].features, is_related.into());
                is_added[index] = true;
            }
            if !selected.is_empty() {
                classifier = fit_lexical_classifier(&training_set)?;
            }
        }
        Ok(classifier)
    }

    /// Returns the index and the predicted label of each pair that one round adds.
    fn select_pairs(
        &self,
        classifier: &MaxEnt,
        unlabelled: &[UnlabelledPair],
        is_added: &[bool],
        has_veto: bool,
    ) -> Vec<(usize, bool)> {
        let mut eligible = Vec::new();
        for (index, pair) in unlabelled.iter().enumerate().filter(|&(index, _)| !is_added[index]) {
            let score = classifier.probability(&pair.features, 1);
            let (is_related, confidence) = (score > 0.5, score.max(1.0 - score));
            if self.band.contains(&confidence) && !(has_veto && pair.matches_rules != is_related) {
                eligible.push((confidence, index, is_related));
            }
        }
        eligible.sort_by(|left, right| right.0.total_cmp(&left.0));
        eligible.into_iter().take(self.per_round).map(|(_, index, label)| (index, label)).collect()
    }
}

/// The settings of the paper with three rounds. On held-out sentences of its training set, further
/// rounds only lower precision.
impl Default for SelfTraining {
    fn default() -> Self {
        Self { rounds: 3, ..Self::KHORDAD_MERCER }
    }
}

/// A mention pair without a gold label.
pub(super) struct UnlabelledPair {
    features: Features,
    /// Whether the rules relate its mentions.
    matches_rules: bool,
}

pub(super) fn collect_unlabelled_pairs(
    config: &FeatureConfig,
    documents: &[Document],
) -> Vec<UnlabelledPair> {
    let (mut extractor, mut set) = (FeatureExtractor::default(), CandidateSet::default());
    let mut pairs = Vec::new();
    for document in documents {
        let index = config.build_index(document);
        for window in split_into_windows(&index, config.level) {
            extractor.load_window(config, &index, &window, &mut set);
            for (pair, features) in set.mention_pairs.iter().zip(&set.lexical_features) {
                let [left, right] = pair.mentions.map(|mention| set.mentions[mention].span);
                let matches_rules = matches!(pair.stance, Stance::Affirmed | Stance::Guessed)
                    && Pattern::find(&mut extractor.analysis_mut(pair).graph, left, right)
                        .is_some();
                pairs.push(UnlabelledPair { features: features.clone(), matches_rules });
            }
        }
    }
    pairs
}

//! A trained relation model, and how it scores a candidate set.
//!
//! Everything here determines a stored model's scores, and so is frozen with the
//! [features](crate::features).

use genolit_core::Schema;
use genolit_learn::boosted_trees::BoostedTrees;
use genolit_learn::dense_network::DenseNetwork;
use genolit_learn::embedding_bag::EmbeddingBag;
use genolit_maxent::{Features, MaxEnt, logit, sigmoid};

use crate::candidates::pairing::Level;
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::features::config::FeatureConfig;
use crate::features::context::{
    add_direction_features, add_novelty_features, add_salience_features, add_type_features,
};
use crate::features::dense::matrix::{MatrixBuilder, compute_prior, get_category};
use crate::features::encoder::apply_encoder;
use crate::triggers::model::TriggerModel;
use crate::triggers::scorer::TriggerScorer;

/// A pair with a lower first-pass score skips the second pass.
const MIN_SECOND_PASS_SCORE: f32 = 0.05;

/// A model of the relations of a corpus. A [`Classifier`](crate::Classifier) runs it.
#[derive(Clone, Debug)]
pub struct RelationModel {
    pub(crate) schema: Schema,
    pub(crate) config: FeatureConfig,
    /// Predicts whether a sentence relates two of its mentions.
    pub(crate) lexical_classifier: MaxEnt,
    /// Predicts the same, and the relation's type, after pretraining on other corpora.
    pub(crate) encoder: Option<EmbeddingBag>,
    pub(crate) triggers: TriggerModel,
    /// Predicts whether an entity is an argument of any relation.
    pub(crate) salience_classifier: MaxEnt,
    /// Correct a pair's log odds from its own dense features, then from the scores of other pairs.
    pub(crate) passes: [BoostedTrees; 2],
    /// They replace `passes`, and within an abstract the type classifier.
    pub(crate) networks: Option<Networks>,
    pub(crate) threshold: f32,
    /// Predicts the relation type, if the schema has several.
    pub(crate) type_classifier: Option<MaxEnt>,
    /// Predicts whether the second entity is the subject, if the types do not determine that.
    pub(crate) direction_classifier: Option<MaxEnt>,
    /// Predicts whether a relation is novel, if the corpus annotated that.
    pub(crate) novelty_classifier: Option<MaxEnt>,
    /// Without them, rules decide assertions. They affect no score.
    pub(crate) claim_classifiers: Option<ClaimClassifiers>,
}

/// Classify a pair of an abstract by its dense features.
#[derive(Clone, Debug)]
pub(crate) struct Networks {
    /// Predicts whether the entities are related.
    pub(crate) pair: DenseNetwork,
    pub(crate) relation_type: DenseNetwork,
    /// Its log odds are added to the novelty classifier's.
    pub(crate) novelty: DenseNetwork,
}

/// Predict what a sentence claims about a pair. `assertion::statements` defines their classes.
#[derive(Clone, Debug)]
pub(crate) struct ClaimClassifiers {
    pub(crate) claim: MaxEnt,
    pub(crate) attribution: MaxEnt,
    pub(crate) mechanism: MaxEnt,
}

/// The input of one pass of the boosted trees, or of the networks.
#[derive(Default)]
pub(crate) struct PassInput {
    /// The indices of the pairs that the pass scored, in ascending order.
    pub(crate) pair_indices: Vec<usize>,
    /// A row of dense features for each of those pairs.
    pub(crate) rows: Vec<f32>,
}

/// Reusable buffers. After scoring, they hold the dense features for explanations.
#[derive(Default)]
pub(crate) struct ScoringBuffers {
    pub(crate) matrix_builder: MatrixBuilder,
    pub(crate) pass_inputs: [PassInput; 2],
    pub(crate) features: Features,
    scores: Vec<f32>,
    trigger_scorer: TriggerScorer,
}

impl RelationModel {
    /// Returns its mention types and relation types.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Returns whether it relates mentions or concepts.
    pub fn level(&self) -> Level {
        self.config.level
    }

    /// Returns the minimum score of an accepted pair. Training sets it to maximize the F-score.
    pub fn threshold(&self) -> f32 {
        self.threshold
    }

    /// Replaces the threshold with `threshold`, clamped to `0.0..=1.0`.
    #[must_use]
    pub fn with_threshold(self, threshold: f32) -> Self {
        Self { threshold: threshold.clamp(0.0, 1.0), ..self }
    }

    /// Scores the mention pairs, entities and entity pairs of a newly loaded `set`.
    pub(crate) fn score_candidates(&self, set: &mut CandidateSet, buffers: &mut ScoringBuffers) {
        set.score_mention_pairs(|features| self.lexical_classifier.probability(features, 1));
        if let Some(encoder) = &self.encoder {
            apply_encoder(encoder, set);
        }
        self.triggers.rescore_pairs(set, &mut buffers.trigger_scorer);
        if self.config.uses_dense_features(set) {
            self.score_dense_features(set, buffers);
        }
        set.scale_by_confidence();
    }

    fn score_dense_features(&self, set: &mut CandidateSet, buffers: &mut ScoringBuffers) {
        let ScoringBuffers {
            matrix_builder, pass_inputs: [first, second], features, scores, ..
        } = buffers;
        score_salience(&self.salience_classifier, set, features);
        matrix_builder.load_set(&self.config, set);

        first.reset(0..set.pairs.len());
        matrix_builder.append_first_pass(set, &mut first.rows);
        match &self.networks {
            Some(networks) => first.apply_network(&networks.pair, set),
            None => first.apply_trees(&self.passes[0], set, scores),
        }

        if !self.config.has_second_pass() {
            return second.reset(0..0);
        }
        let is_plausible = |&index: &usize| set.pairs[index].score >= MIN_SECOND_PASS_SCORE;
        second.reset((0..set.pairs.len()).filter(is_plausible));
        let pair_indices = second.pair_indices.iter().copied();
        matrix_builder.append_second_pass(set, pair_indices, &first.rows, &mut second.rows);
        second.apply_trees(&self.passes[1], set, scores);
    }

    /// Returns the index of the most probable of the relation types that the schema allows for `pair`.
    pub(crate) fn predict_type(
        &self,
        set: &CandidateSet,
        pair: &EntityPair,
        ScoringBuffers { features, scores, pass_inputs: [input, _], .. }: &mut ScoringBuffers,
    ) -> usize {
        let (types, type_indices) = (&self.config.types, set.type_indices(pair));
        let mut allowed = (0..types.relation_labels().len())
            .filter(|&relation_type| types.allows_relation(type_indices, relation_type));
        let Some(classifier) =
            self.type_classifier.as_ref().filter(|_| allowed.clone().count() > 1)
        else {
            return allowed.next().unwrap_or_default();
        };
        if let Some((networks, row)) = self.find_network_input(set, pair, input) {
            scores.clear();
            scores.extend(networks.relation_type.compute_logits(row, get_category(set, pair)));
        } else {
            features.clear();
            add_type_features(set, pair, features);
            classifier.probabilities_into(features, scores);
        }
        allowed.max_by(|&left, &right| scores[left].total_cmp(&scores[right])).unwrap_or_default()
    }

    /// Returns whether the second entity of `pair` is the subject of a relation of `relation_type`.
    pub(crate) fn predict_reversed(
        &self,
        set: &CandidateSet,
        pair: &EntityPair,
        relation_type: usize,
        ScoringBuffers { features, .. }: &mut ScoringBuffers,
    ) -> bool {
        self.config.types.is_reversed(set.type_indices(pair), relation_type).unwrap_or_else(|| {
            self.direction_classifier.as_ref().is_some_and(|classifier| {
                features.clear();
                add_direction_features(set, pair, relation_type, features);
                classifier.probability(features, 1) > 0.5
            })
        })
    }

    /// Returns whether the relation of `pair` is novel, or `None` if the model does not predict that.
    pub(crate) fn predict_novelty(
        &self,
        set: &CandidateSet,
        pair: &EntityPair,
        ScoringBuffers { features, pass_inputs: [input, _], .. }: &mut ScoringBuffers,
    ) -> Option<bool> {
        let classifier = self.novelty_classifier.as_ref()?;
        features.clear();
        add_novelty_features(set, pair, features);
        let probability = classifier.probability(features, 1);
        let Some((networks, row)) = self.find_network_input(set, pair, input) else {
            return Some(probability > 0.5);
        };
        Some(
            logit(probability) + networks.novelty.compute_log_odds(row, get_category(set, pair))
                > 0.0,
        )
    }

    /// Returns the networks and the row of `pair` in the first-pass `input`, if they scored `set`.
    fn find_network_input<'a>(
        &'a self,
        set: &CandidateSet,
        pair: &EntityPair,
        input: &'a PassInput,
    ) -> Option<(&'a Networks, &'a [f32])> {
        let networks = self.networks.as_ref().filter(|_| self.config.uses_dense_features(set))?;
        Some((networks, input.get_row(set.find_pair(pair.entities[0], pair.entities[1])?)))
    }
}

/// Sets the salience of each entity of `set`.
pub(crate) fn score_salience(classifier: &MaxEnt, set: &mut CandidateSet, buffer: &mut Features) {
    for entity in 0..set.entities.len() {
        buffer.clear();
        add_salience_features(set, entity, buffer);
        set.entities[entity].salience = classifier.probability(buffer, 1);
    }
}

impl PassInput {
    fn reset(&mut self, pair_indices: impl Iterator<Item = usize>) {
        self.pair_indices.clear();
        self.pair_indices.extend(pair_indices);
        self.rows.clear();
    }

    pub(crate) fn get_row(&self, row_index: usize) -> &[f32] {
        let column_count = self.rows.len() / self.pair_indices.len();
        &self.rows[row_index * column_count..][..column_count]
    }

    /// Replaces the scores of its pairs with those that `network` gives.
    fn apply_network(&self, network: &DenseNetwork, set: &mut CandidateSet) {
        for (row_index, &index) in self.pair_indices.iter().enumerate() {
            let category = get_category(set, &set.pairs[index]);
            set.pairs[index].score =
                sigmoid(network.compute_log_odds(self.get_row(row_index), category));
        }
    }

    /// Replaces the scores of its pairs with those that `trees` give.
    fn apply_trees(&self, trees: &BoostedTrees, set: &mut CandidateSet, log_odds: &mut Vec<f32>) {
        log_odds.clear();
        log_odds
            .extend(self.pair_indices.iter().map(|&index| compute_prior(set, &set.pairs[index])));
        trees.add_log_odds(&self.rows, log_odds);
        for (&index, &log_odds) in self.pair_indices.iter().zip(&*log_odds) {
            set.pairs[index].score = sigmoid(log_odds);
        }
    }
}

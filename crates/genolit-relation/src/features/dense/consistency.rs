//! The dense features that format version 3 adds: the stances and encoded types of a pair's
//! statements, and the lexical scores of the pairs in which a similar entity replaces one of its two.

use genolit_claim::Stance;
use genolit_maxent::logit;

use super::row::Row;
use super::statistics::SetStatistics;
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::features::encoder::sum_odds;

/// The prior probability that two concepts are related if they share no sentence.
const CROSS_SENTENCE_PRIOR: f32 = 0.1;

/// Returns the log odds of the best statement of `pair`.
pub(crate) fn compute_prior(set: &CandidateSet, pair: &EntityPair) -> f32 {
    logit(get_prior_probability(set, pair))
}

fn get_prior_probability(set: &CandidateSet, pair: &EntityPair) -> f32 {
    set.best_mention_pair(pair).map_or(CROSS_SENTENCE_PRIOR, |best| best.score)
}

/// Bit `n` is set for the entity with index `n`. An abstract has at most 100 entities.
type EntityMask = u128;

/// The entities that are likely to have the same relations as a given one.
#[derive(Clone, Copy, Default)]
struct Substitutes {
    /// A variant's gene and that gene's other variants, or a gene's variants.
    same_gene: EntityMask,
    same_list: EntityMask,
    /// Those of its type that occur in exactly its sentences.
    same_sentences: EntityMask,
}

/// Caches what the pairs of a set share.
#[derive(Default)]
pub(super) struct ConsistencyColumns {
    type_count: usize,
    substitutes: Vec<Substitutes>,
    /// The log odds of each pair's best statement.
    priors: Vec<f32>,
    /// A square matrix over the entities, of the same as probabilities, and 0 where there is no pair.
    probabilities: Vec<f32>,
    /// The sum and the maximum of each row of `probabilities`.
    totals: Vec<[f32; 2]>,
}

impl ConsistencyColumns {
    pub(super) fn load_set(
        &mut self,
        set: &CandidateSet,
        statistics: &SetStatistics,
        type_count: usize,
    ) {
        let entity_count = set.entities.len();
        self.type_count = type_count;
        self.priors.clear();
        self.probabilities.clear();
        self.probabilities.resize(entity_count.pow(2), 0.0);
        self.totals.clear();
        self.totals.resize(entity_count, [0.0; 2]);
        for pair in &set.pairs {
            let ([left, right], probability) = (pair.entities, get_prior_probability(set, pair));
            self.priors.push(logit(probability));
            for (entity, counterpart) in [(left, right), (right, left)] {
                self.probabilities[entity * entity_count + counterpart] = probability;
                let [sum, max] = self.totals[entity];
                self.totals[entity] = [sum + probability, max.max(probability)];
            }
        }
        self.substitutes.clear();
        self.substitutes.extend(set.entities.iter().enumerate().map(|(index, entity)| {
            let (mut substitutes, cooccurrences) =
                (Substitutes::default(), statistics.cooccurrences(index));
            for third in
                (0..entity_count.min(EntityMask::BITS as usize)).filter(|&third| third != index)
            {
                let peer = &set.entities[third];
                let has_same_gene = entity.gene.unwrap_or(index) == peer.gene.unwrap_or(third);
                let has_same_sentences = (peer.type_index, peer.sentence_mask)
                    == (entity.type_index, entity.sentence_mask);
                substitutes.same_gene |= EntityMask::from(has_same_gene) << third;
                substitutes.same_list |=
                    EntityMask::from(cooccurrences[third].list_count > 0) << third;
                substitutes.same_sentences |= EntityMask::from(has_same_sentences) << third;
            }
            substitutes
        }));
    }

    pub(super) fn push_columns(&self, set: &CandidateSet, pair: &EntityPair, row: &mut impl Row) {
        let ([left, right], entity_count) = (pair.entities, set.entities.len());
        let prior = set.find_pair(left, right).map_or(0.0, |index| self.priors[index]);
        row.push_feature("log odds of the best statement", prior);
        self.push_statements(set, pair, row);

        let [lefts, rights] = pair
            .entities
            .map(|entity| &self.probabilities[entity * entity_count..][..entity_count]);
        let products = (0..entity_count).map(|third| lefts[third] * rights[third]);
        row.push_feature(
            "best statements of both with a third concept",
            products.fold(0.0, f32::max),
        );
        for (argument, entity, counterpart) in [(0, left, right), (1, right, left)] {
            let mut push = |name, value| row.push_for(Some(argument), name, value);
            let [sum, max] = self.totals[entity];
            push("summed statements with other concepts", (sum - lefts[right]).max(0.0));
            push("deficit to its best statement", max - lefts[right]);
            let mut push_substitutes = |[has_any, mean, max]: [&'static str; 3], mask| {
                let values = self.compare_with_substitutes(set, mask, counterpart, prior);
                push(has_any, values[0]);
                push(mean, values[1]);
                push(max, values[2]);
            };
            let substitutes = self.substitutes[entity];
            push_substitutes(
                [
                    "is listed with others",
                    "mean lead of those listed with it",
                    "best lead of those listed with it",
                ],
                substitutes.same_list,
            );
            push_substitutes(
                [
                    "shares all sentences with others",
                    "mean lead of those in its sentences",
                    "best lead of those in its sentences",
                ],
                substitutes.same_sentences,
            );
            if argument == 0 {
                push_substitutes(
                    [
                        "has a gene or variants",
                        "mean lead of its gene or variants",
                        "best lead of its gene or variants",
                    ],
                    substitutes.same_gene,
                );
            }
        }
    }

    fn push_statements(&self, set: &CandidateSet, pair: &EntityPair, row: &mut impl Row) {
        let statements = set.mention_pairs_of(pair);
        for (name, stance) in [
            ("affirmations", Stance::Affirmed),
            ("negations", Stance::Negated),
            ("hedges", Stance::Guessed),
            ("aims", Stance::Aim),
            ("statements that pair them otherwise", Stance::Unpaired),
        ] {
            let count = statements.clone().filter(|statement| statement.stance == stance).count();
            row.push_feature(name, count as f32);
        }
        let mut procedure_scores = statements.clone().map(|statement| statement.procedure_score);
        row.push_feature(
            "lowest probability of an aim or method",
            procedure_scores.clone().reduce(f32::min).unwrap_or(0.0),
        );
        row.push_feature(
            "probability that the best statement is an aim or method",
            procedure_scores.next().unwrap_or(0.0),
        );
        row.push_feature(
            "score of the worst statement",
            statements.last().map_or(0.0, |worst| worst.score),
        );
        let total = if pair.mention_pairs.is_empty() { 1.0 } else { sum_odds(set, pair) };
        row.push_feature("log odds of the encoder", total.ln());
        for relation_type in 0..self.type_count {
            let odds =
                pair.mention_pairs.iter().map(|&index| set.get_type_odds(index)[relation_type]);
            row.push_feature("probability of a relation type", odds.sum::<f32>() / total);
        }
    }

    /// Returns whether any entity in `mask` has a pair with `counterpart`, and by how much the mean
    /// and the maximum of those pairs' log odds exceed `prior`.
    fn compare_with_substitutes(
        &self,
        set: &CandidateSet,
        mut mask: EntityMask,
        counterpart: usize,
        prior: f32,
    ) -> [f32; 3] {
        let (mut count, mut sum, mut max) = (0.0, 0.0, f32::MIN);
        while mask != 0 {
            if let Some(index) = set.find_pair(mask.trailing_zeros() as usize, counterpart) {
                (count, sum, max) =
                    (count + 1.0, sum + self.priors[index], max.max(self.priors[index]));
            }
            mask &= mask - 1;
        }
        if count == 0.0 { [0.0; 3] } else { [1.0, sum / count - prior, max - prior] }
    }
}

//! The dense features that format version 2 adds to the first pass: the encoder's odds, the roles of
//! sentences, and the pairs of a variant's gene or of a gene's variants.

use genolit_core::Section;

use super::row::{MISSING, Row};
use super::statistics::SetStatistics;
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::features::encoder::sum_odds;

/// Caches what the pairs of a set share.
#[derive(Default)]
pub(super) struct ExtendedColumns {
    /// The sentence masks of the introduction, the results and the conclusions.
    section_masks: [u64; 3],
    /// For each entity, the maximum and the sum of the best lexical scores of its pairs.
    lexical_scores: Vec<[f32; 2]>,
    /// Each variant with its gene, and each such gene with the variant.
    proxies: Vec<[usize; 2]>,
}

impl ExtendedColumns {
    pub(super) fn load_set(&mut self, set: &CandidateSet, statistics: &SetStatistics) {
        self.section_masks = [0; 3];
        for (sentence, section) in set.sections.iter().enumerate() {
            let index = match section {
                Some(Section::Background | Section::Objective) => 0,
                Some(Section::Results) => 1,
                Some(Section::Conclusions) => 2,
                _ => continue,
            };
            self.section_masks[index] |= 1 << sentence;
        }
        self.lexical_scores.clear();
        self.proxies.clear();
        for (index, entity) in set.entities.iter().enumerate() {
            let scores = statistics.cooccurrences(index).iter().map(|entry| entry.lexical_score);
            let add_score =
                |[max, sum]: [f32; 2], score: f32| [max.max(score), sum + score.max(0.0)];
            self.lexical_scores.push(scores.fold([0.0; 2], add_score));
            self.proxies
                .extend(entity.gene.into_iter().flat_map(|gene| [[index, gene], [gene, index]]));
        }
    }

    pub(super) fn push_first_pass(
        &self,
        set: &CandidateSet,
        statistics: &SetStatistics,
        pair: &EntityPair,
        row: &mut impl Row,
    ) {
        row.push_feature("odds of the encoder", sum_odds(set, pair));
        let names = [
            "score of the best statement in the introduction",
            "score of the best statement in the results",
            "score of the best statement in the conclusions",
        ];
        for (name, mask) in names.into_iter().zip(self.section_masks) {
            let best = set.mention_pairs_of(pair).find(|best| mask >> best.sentence & 1 == 1);
            row.push_feature(name, best.map_or(MISSING, |best| best.score));
        }
        let [left_scores, right_scores] = pair.entities.map(|entity| self.lexical_scores[entity]);
        row.push_feature("lower of their best statements", left_scores[0].min(right_scores[0]));
        for (argument, entity) in pair.entities.into_iter().enumerate() {
            let mut push = |name, value| row.push_for(Some(argument), name, value);
            let names = [
                "fraction of its sentences in the introduction",
                "fraction of its sentences in the results",
                "fraction of its sentences in the conclusions",
            ];
            for (name, mask) in names.into_iter().zip(self.section_masks) {
                let count = (set.entities[entity].sentence_mask & mask).count_ones();
                push(name, count as f32 / statistics.entities[entity].sentence_count);
            }
            push("best statement with any concept", self.lexical_scores[entity][0]);
            push("summed best statements with all concepts", self.lexical_scores[entity][1]);
        }
        let with_counterpart = statistics.cooccurrences(pair.entities[1]);
        let proxies = self.proxies.iter().filter(|proxy| proxy[0] == pair.entities[0]);
        let scores = proxies.map(|proxy| with_counterpart[proxy[1]].lexical_score);
        row.push_feature("best statement of its gene or variants", scores.fold(MISSING, f32::max));
    }
}

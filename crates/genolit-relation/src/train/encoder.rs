//! Pretrains the pair encoder on other corpora, and fine-tunes it on the target corpus.

use std::collections::BTreeSet;

use genolit_claim::Stance;
use genolit_core::Document;
use genolit_learn::embedding_bag::{BagLabel, Bags, EmbeddingBag, Learner};
use genolit_maxent::Features;
use rayon::prelude::*;

use super::cross_validation::FOLD_COUNT;
use super::examples::{TrainingExample, build_examples};
use crate::features::config::FeatureConfig;
use crate::features::encoder::apply_encoder;

/// Pretraining documents are converted this many at a time, which bounds the memory.
const BATCH_SIZE: usize = 1000;
const PRETRAINING_EPOCHS: usize = 2;
const FINE_TUNING_EPOCHS: usize = 3;
const LEARNING_RATE: f32 = 0.06;
const DROPOUT: f32 = 0.3;
/// Each epoch of fine-tuning repeats one in this many pretraining bags.
const REPLAY_INTERVAL: usize = 16;
const MIN_FEATURE_COUNT: u32 = 4;
/// A feature takes 25 bytes of the model file.
const MAX_FEATURE_COUNT: usize = 35_000;
/// The value of the features that identify a pretraining corpus.
const CORPUS_FEATURE_VALUE: f32 = 10.0;

/// Fits the encoder, and applies to each of `examples` an encoder that has not seen its fold.
pub(super) fn fit_encoder(
    config: &FeatureConfig,
    corpora: &[&[Document]],
    examples: &mut [TrainingExample],
) -> EmbeddingBag {
    let mut bags = Bags::default();
    for (corpus_index, documents) in corpora.iter().enumerate() {
        add_corpus(config, corpus_index, documents, &mut bags);
    }
    let pretraining_bags = 0..bags.len();
    // The index and the fold of each bag of the target corpus.
    let mut target_bags = Vec::new();
    for example in examples.iter().filter(|example| !example.is_recognized_copy) {
        let start = bags.len();
        add_bags(config, example, None, |_| true, &mut bags);
        target_bags.extend((start..bags.len()).map(|index| (index, example.fold)));
    }
    let class_count = config.types.relation_labels().len();
    let mut pretrained = Learner::new(&bags, class_count, MIN_FEATURE_COUNT);
    for _ in 0..PRETRAINING_EPOCHS {
        pretrained.run_epoch(pretraining_bags.clone().collect(), LEARNING_RATE, DROPOUT);
    }
    let fine_tune = |held_out_fold: Option<usize>| {
        let mut learner = pretrained.clone();
        for epoch in 0..FINE_TUNING_EPOCHS {
            let included = target_bags.iter().filter(|&&(_, fold)| Some(fold) != held_out_fold);
            let replayed = pretraining_bags.clone().skip(epoch).step_by(REPLAY_INTERVAL);
            let indices = included.map(|&(index, _)| index).chain(replayed);
            learner.run_epoch(indices.collect(), LEARNING_RATE, DROPOUT);
        }
        learner.build_model(MAX_FEATURE_COUNT)
    };
    let by_fold: Vec<_> =
        (0..FOLD_COUNT).into_par_iter().map(|fold| fine_tune(Some(fold))).collect();
    for TrainingExample { set, fold, .. } in examples {
        apply_encoder(&by_fold[*fold], set);
    }
    fine_tune(None)
}

/// Adds the pairs of `documents` whose two types some relation of the corpus has.
fn add_corpus(
    config: &FeatureConfig,
    corpus_index: usize,
    documents: &[Document],
    bags: &mut Bags,
) {
    let relations = documents.iter().flat_map(Document::relations);
    let annotated_types = BTreeSet::from_iter(relations.filter_map(|relation| {
        let [subject, object] = [&relation.subject, &relation.object]
            .map(|argument| Some(config.types.find_mention_type(&argument.label)?.type_index));
        Some([subject?.min(object?), subject?.max(object?)])
    }));
    for batch in documents.chunks(BATCH_SIZE) {
        for example in build_examples(config, batch, &[]) {
            let is_annotated = |types| annotated_types.contains(&types);
            add_bags(config, &example, Some(corpus_index), is_annotated, bags);
        }
    }
}

/// Adds a bag for each pair of `example` that shares a sentence and has types for which
/// `is_annotated` holds. A feature for `corpus_index` absorbs the conventions of that corpus.
///
/// Negated mention pairs are left out, as they are for the lexical classifier.
fn add_bags(
    config: &FeatureConfig,
    example: &TrainingExample,
    corpus_index: Option<usize>,
    is_annotated: impl Fn([usize; 2]) -> bool,
    bags: &mut Bags,
) {
    let (set, mut corpus_features) = (&example.set, Features::new());
    for (pair, gold) in example.labelled_pairs() {
        let types = set.type_indices(pair);
        let indices = pair.mention_pairs.iter().copied();
        let indices = indices.filter(|&index| set.mention_pairs[index].stance != Stance::Negated);
        if indices.clone().next().is_none() || !is_annotated(types) {
            continue;
        }
        corpus_features.clear();
        if let Some(corpus_index) = corpus_index {
            corpus_features.add_real("corpus", corpus_index, CORPUS_FEATURE_VALUE);
            corpus_features.add_real("corpus", (corpus_index, &types[..]), CORPUS_FEATURE_VALUE);
        }
        let label = gold.filter(|gold| !gold.is_negated).map_or(BagLabel::Negative, |gold| {
            config.types.find_relation_type(&gold.label).map_or(BagLabel::AnyClass, BagLabel::Class)
        });
        let instances = indices.map(|index| {
            [&set.lexical_features[index], &set.encoder_features[index], &corpus_features]
        });
        bags.push_bag(instances, label, 1.0);
    }
}

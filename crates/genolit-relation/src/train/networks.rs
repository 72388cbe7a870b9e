//! Trains the networks over dense features on the held-out scores of earlier layers.

use genolit_learn::dense_network::{DenseNetwork, Example, Trainer};
use genolit_maxent::sigmoid;
use rayon::prelude::*;

use super::cross_validation::FOLD_COUNT;
use super::examples::{GoldRelation, TrainingExample};
use crate::features::config::FeatureConfig;
use crate::features::dense::matrix::{MatrixBuilder, get_category};
use crate::model::Networks;

const PAIR_TRAINER: Trainer = Trainer { epoch_count: 10, batch_size: 128, l2: 0.01 };
const ATTRIBUTE_TRAINER: Trainer = Trainer { epoch_count: 15, batch_size: 64, l2: 0.02 };

/// The dense features and the annotation of one pair.
struct LabelledRow {
    values: Vec<f32>,
    category: u32,
    fold: usize,
    gold: Option<GoldRelation>,
}

/// Fits the networks, and gives each pair of an abstract in `examples` its held-out score.
pub(super) fn fit_networks(config: &FeatureConfig, examples: &mut [TrainingExample]) -> Networks {
    let mut examples = Vec::from_iter(
        examples.iter_mut().filter(|example| config.uses_dense_features(&example.set)),
    );
    let (mut builder, mut values, mut rows) = (MatrixBuilder::default(), Vec::new(), Vec::new());
    for TrainingExample { set, fold, gold, .. } in examples.iter().map(|example| &**example) {
        builder.load_set(config, set);
        values.clear();
        builder.append_first_pass(set, &mut values);
        let set_rows = values.chunks(values.len() / set.pairs.len()).zip(&set.pairs).zip(gold);
        rows.extend(set_rows.map(|((values, pair), gold)| LabelledRow {
            values: values.to_vec(),
            category: get_category(set, pair),
            fold: *fold,
            gold: gold.clone(),
        }));
    }
    let fit_pairs = |held_out_fold| {
        fit_network(PAIR_TRAINER, &rows, 2, |row| {
            (Some(row.fold) != held_out_fold).then_some(row.gold.is_some().into())
        })
    };
    let by_fold: Vec<_> =
        (0..FOLD_COUNT).into_par_iter().map(|fold| fit_pairs(Some(fold))).collect();
    let pairs = examples.iter_mut().flat_map(|example| &mut example.set.pairs);
    for (pair, row) in pairs.zip(&rows) {
        pair.score = sigmoid(by_fold[row.fold].compute_log_odds(&row.values, row.category));
    }
    let types = &config.types;
    Networks {
        pair: fit_pairs(None),
        relation_type: fit_network(
            ATTRIBUTE_TRAINER,
            &rows,
            types.relation_labels().len(),
            |row| types.find_relation_type(&row.gold.as_ref()?.label),
        ),
        novelty: fit_network(ATTRIBUTE_TRAINER, &rows, 2, |row| {
            row.gold.as_ref()?.novel.map(usize::from)
        }),
    }
}

/// Fits a network on those of `rows` for which `get_class` returns a class.
fn fit_network(
    trainer: Trainer,
    rows: &[LabelledRow],
    class_count: usize,
    get_class: impl Fn(&LabelledRow) -> Option<usize>,
) -> DenseNetwork {
    let examples = rows.iter().filter_map(|row| {
        Some(Example { row: &row.values, category: row.category, class: get_class(row)? })
    });
    trainer.fit(&Vec::from_iter(examples), class_count)
}

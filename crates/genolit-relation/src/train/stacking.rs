//! Trains the salience classifier and the boosted trees on the held-out scores of earlier layers.

use genolit_learn::boosted_trees::{self, BoostedTrees, Target};
use genolit_maxent::{Examples, Features, MaxEnt, sigmoid};

use super::cross_validation::{cross_fit, fit_maxent};
use super::error::TrainError;
use super::examples::TrainingExample;
use crate::candidates::pairing::Level;
use crate::features::config::FeatureConfig;
use crate::features::context::add_salience_features;
use crate::features::dense::matrix::{MatrixBuilder, compute_prior};
use crate::model::score_salience;

const SALIENCE_L2: f64 = 10.0;
/// A model of mention pairs gets no trees if it has fewer pairs, because they would overfit.
const MIN_PAIRS_FOR_TREES: usize = 2000;

/// Fits the salience classifier, and gives each entity of `examples` its held-out salience.
pub(super) fn fit_salience(examples: &mut [TrainingExample]) -> Result<MaxEnt, TrainError> {
    let fitted = cross_fit(|held_out_fold| {
        let (mut training_set, mut features) = (Examples::new(2), Features::new());
        for example in examples.iter().filter(|example| example.is_in_training_set(held_out_fold)) {
            // An entity that is in no pair has no label.
            let mut labels = vec![None; example.set.entities.len()];
            for (pair, gold) in example.labelled_pairs() {
                for entity in pair.entities {
                    labels[entity] = labels[entity].max(Some(gold.is_some()));
                }
            }
            for (entity, label) in labels.into_iter().enumerate() {
                let Some(is_related) = label else { continue };
                features.clear();
                add_salience_features(&example.set, entity, &mut features);
                training_set.push(&features, is_related.into());
            }
        }
        fit_maxent(&training_set, 0.0, SALIENCE_L2)
    })?;
    let mut features = Features::new();
    for TrainingExample { set, fold, .. } in examples {
        score_salience(&fitted.by_fold[*fold], set, &mut features);
    }
    Ok(fitted.full)
}

/// Fits the trees of both passes, and gives each pair that they score its held-out score.
pub(super) fn fit_passes(
    config: &FeatureConfig,
    examples: &mut [TrainingExample],
) -> [BoostedTrees; 2] {
    let mut examples = Vec::from_iter(
        examples.iter_mut().filter(|example| config.uses_dense_features(&example.set)),
    );
    let targets = Vec::from_iter(examples.iter().flat_map(|example| {
        example
            .gold
            .iter()
            .map(|gold| Target { is_positive: gold.is_some(), fold: example.fold as u8 })
    }));
    if targets.len() < MIN_PAIRS_FOR_TREES && config.level == Level::Mentions {
        return Default::default();
    }
    let (mut builder, mut first_rows) = (MatrixBuilder::default(), Vec::new());
    for example in &examples {
        builder.load_set(config, &example.set);
        builder.append_first_pass(&example.set, &mut first_rows);
    }
    let first_trees = fit_pass(&mut examples, &first_rows, &targets);
    if !config.has_second_pass() {
        return [first_trees, BoostedTrees::default()];
    }

    let column_count = first_rows.len() / targets.len().max(1);
    let (mut second_rows, mut remaining_rows) = (Vec::new(), &first_rows[..]);
    for set in examples.iter().map(|example| &example.set) {
        let set_rows;
        (set_rows, remaining_rows) = remaining_rows.split_at(column_count * set.pairs.len());
        builder.load_set(config, set);
        builder.append_second_pass(set, 0..set.pairs.len(), set_rows, &mut second_rows);
    }
    [first_trees, fit_pass(&mut examples, &second_rows, &targets)]
}

/// Fits trees on `rows`, one for each pair of `examples`, and gives each pair its held-out score.
fn fit_pass(
    examples: &mut [&mut TrainingExample],
    rows: &[f32],
    targets: &[Target],
) -> BoostedTrees {
    let sets = examples.iter().map(|example| &example.set);
    let priors = sets.flat_map(|set| set.pairs.iter().map(|pair| compute_prior(set, pair)));
    let mut log_odds: Vec<_> = priors.collect();
    let trees = boosted_trees::Trainer::default().fit(rows, targets, &mut log_odds);
    let pairs = examples.iter_mut().flat_map(|example| &mut example.set.pairs);
    pairs.zip(log_odds).for_each(|(pair, log_odds)| pair.score = sigmoid(log_odds));
    trees
}

//! Minibatch AdaGrad on the softmax loss, with feature dropout.

use std::collections::BTreeMap;

use fastrand::Rng;
use genolit_core::Blob;
use genolit_maxent::Feature;
use ndarray::{Array2, ArrayView1, ArrayViewMut1};

use super::model::{DIMENSION, Retriever, SCALE};

const EPOCH_COUNT: usize = 4;
/// A smaller training set is repeated within each epoch.
const MIN_EXAMPLES_PER_EPOCH: usize = 1000;
const BATCH_SIZE: usize = 256;
const LEARNING_RATE: f32 = 1.2;
const MAX_INITIAL_VALUE: f32 = 0.1;
/// The probability that a step ignores a feature.
const DROPOUT: f32 = 0.2;

impl Retriever {
    /// Fits vectors for the `max_feature_count` most frequent features on one thread. An example is
    /// a bag of features and its class, counted from 0.
    pub fn fit(examples: &[(Vec<Feature>, usize)], max_feature_count: usize) -> Self {
        let hashes = select_frequent_hashes(examples, max_feature_count);
        let find_row = |feature: &Feature| hashes.binary_search(&feature.bits()).ok();
        let indexed = Vec::from_iter(
            examples
                .iter()
                .map(|(bag, class)| (Vec::from_iter(bag.iter().filter_map(find_row)), *class)),
        );
        let class_count = examples.iter().map(|&(_, class)| class + 1).max().unwrap_or(0);
        let mut rng = Rng::with_seed(1);
        let mut features = Table::new(hashes.len(), &mut rng);
        let mut classes = Table::new(class_count, &mut rng);
        let repetitions = MIN_EXAMPLES_PER_EPOCH.div_ceil(indexed.len().max(1));
        let mut order = Vec::from_iter(&indexed).repeat(repetitions);
        for _ in 0..EPOCH_COUNT {
            rng.shuffle(&mut order);
            for batch in order.chunks(BATCH_SIZE) {
                update_tables(batch, &mut features, &mut classes, &mut rng);
            }
        }
        let rows = hashes.iter().zip(features.vectors.rows()).flat_map(|(hash, vector)| {
            hash.to_le_bytes().into_iter().chain(vector.into_iter().map(quantize))
        });
        let class_bytes = classes.vectors.iter().map(quantize);
        Self::from_sections([Vec::from_iter(rows), Vec::from_iter(class_bytes)].map(Blob::from))
    }
}

/// Returns the hashes of the `limit` most frequent features, in ascending order.
fn select_frequent_hashes(examples: &[(Vec<Feature>, usize)], limit: usize) -> Vec<u64> {
    let mut counts: BTreeMap<u64, usize> = BTreeMap::new();
    for feature in examples.iter().flat_map(|(bag, _)| bag) {
        *counts.entry(feature.bits()).or_default() += 1;
    }
    let mut hashes = Vec::from_iter(counts.keys().copied());
    hashes.sort_by_key(|hash| std::cmp::Reverse(counts[hash]));
    hashes.truncate(limit);
    hashes.sort_unstable();
    hashes
}

fn quantize(value: &f32) -> u8 {
    (value * SCALE).round() as i8 as u8
}

/// Vectors, with AdaGrad's sum of squared gradients for each.
struct Table {
    vectors: Array2<f32>,
    squared_gradients: Vec<f32>,
}

impl Table {
    fn new(row_count: usize, rng: &mut Rng) -> Self {
        let sample_value = || (rng.f32() * 2.0 - 1.0) * MAX_INITIAL_VALUE;
        let vectors = Array2::from_shape_simple_fn((row_count, DIMENSION), sample_value);
        Self { vectors, squared_gradients: vec![1.0; row_count] }
    }

    fn descend(&mut self, row: usize, gradient: ArrayView1<f32>, scale: f32) {
        self.squared_gradients[row] += gradient.dot(&gradient) * scale * scale;
        let step = -LEARNING_RATE * scale / self.squared_gradients[row].sqrt();
        self.vectors.row_mut(row).scaled_add(step, &gradient);
    }
}

fn update_tables(
    batch: &[&(Vec<usize>, usize)],
    features: &mut Table,
    classes: &mut Table,
    rng: &mut Rng,
) {
    let bags = Vec::from_iter(batch.iter().map(|(rows, _)| {
        let kept = Vec::from_iter(rows.iter().copied().filter(|_| rng.f32() >= DROPOUT));
        (1.0 / (kept.len().max(1) as f32).sqrt(), kept)
    }));
    let mut queries = Array2::zeros((batch.len(), DIMENSION));
    for (mut query, (scale, rows)) in queries.rows_mut().into_iter().zip(&bags) {
        rows.iter().for_each(|&row| query.scaled_add(*scale, &features.vectors.row(row)));
    }
    let mut errors = queries.dot(&classes.vectors.t());
    for (mut row, (_, class)) in errors.rows_mut().into_iter().zip(batch) {
        apply_softmax(row.view_mut());
        row[*class] -= 1.0;
    }
    let query_gradients = errors.dot(&classes.vectors);
    for (class, gradient) in errors.t().dot(&queries).rows().into_iter().enumerate() {
        classes.descend(class, gradient, 1.0);
    }
    for (gradient, (scale, rows)) in query_gradients.rows().into_iter().zip(&bags) {
        rows.iter().for_each(|&row| features.descend(row, gradient, *scale));
    }
}

/// Rounds negligible probabilities to zero, which avoids most exponentials and all subnormals.
fn apply_softmax(mut scores: ArrayViewMut1<f32>) {
    const MAX_SCORE_GAP: f32 = 14.0;
    let max = scores.fold(f32::MIN, |max, &score| max.max(score));
    scores
        .mapv_inplace(|score| if max - score > MAX_SCORE_GAP { 0.0 } else { (score - max).exp() });
    scores /= scores.sum();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generalizes_to_an_unseen_combination_of_synonyms() {
        // A class is a pair of concepts. Each concept has two interchangeable features.
        let get_bag = |class: usize, synonyms: [usize; 2]| {
            vec![
                Feature::new("organ").with((class / 4, synonyms[0])),
                Feature::new("lesion").with((class % 4, synonyms[1])),
            ]
        };
        let mut examples = Vec::new();
        for class in 0..16 {
            // The classes on the diagonal are seen with their first synonyms only.
            let seen = [[0, 0], [1, 1]].into_iter().take(if class % 5 == 0 { 1 } else { 2 });
            examples.extend(seen.map(|synonyms| (get_bag(class, synonyms), class)));
        }
        let retriever = Retriever::fit(&examples, 100);
        for class in (0..16).filter(|class| class % 5 != 0) {
            assert_eq!(retriever.find_classes(&get_bag(class, [0, 1]), 1)[0].0, class);
        }
    }
}

//! AdaGrad with dropout on the negative log probability of the correct alternatives.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use genolit_maxent::{Feature, FeatureIndex};

use super::layer::{HiddenLayer, NETWORK_COUNT, UNIT_COUNT, Units, differentiate_output, dot};
use super::model::{Mlp, Parameters};
use crate::choice::{Alternative, ChoiceExample, softmax_with_nil};
use crate::vector::add_scaled;

/// The weights after each epoch of the second half are averaged.
const EPOCH_COUNT: usize = 8;
/// A smaller training set is repeated within each epoch.
const MIN_STEPS_PER_EPOCH: usize = 2000;
const LEARNING_RATE: f32 = 0.03;
/// The probability that a step ignores a feature.
const DROPOUT: f32 = 0.4;
/// The fraction by which each weight shrinks after an epoch.
const WEIGHT_DECAY: f32 = 0.1;
const MAX_INITIAL_WEIGHT: f32 = 0.05;
/// A feature gets weights if it occurs in one of this many examples, and in `MIN_FEATURE_COUNT`.
const MAX_EXAMPLES_PER_OCCURRENCE: usize = 450;
const MIN_FEATURE_COUNT: usize = 3;

/// A row index and the value of its feature.
type Input = (usize, f32);

/// A [`ChoiceExample`] with row indices in place of features. The last input is the bias.
struct IndexedExample {
    alternatives: Vec<IndexedAlternative>,
    weight: f32,
}

struct IndexedAlternative {
    inputs: Vec<Input>,
    is_correct: bool,
}

impl Mlp {
    /// Fits a model on one thread. Returns `None` if no example has an alternative.
    ///
    /// ```
    /// use genolit_learn::choice::{Alternative, ChoiceExample};
    /// use genolit_learn::mlp::Mlp;
    /// use genolit_maxent::Features;
    ///
    /// let mut features = Features::new();
    /// features.add("color", "red");
    /// let alternative = Alternative { features: features.clone(), is_correct: true };
    /// let mlp = Mlp::fit(&[ChoiceExample { alternatives: vec![alternative], weight: 1.0 }]);
    /// assert!(mlp.unwrap().compute_layer(&features).score() > 0.0);
    /// ```
    pub fn fit<'a>(examples: impl IntoIterator<Item = &'a ChoiceExample>) -> Option<Self> {
        let examples = examples.into_iter().filter(|example| !example.alternatives.is_empty());
        let examples = Vec::from_iter(examples);
        if examples.is_empty() {
            return None;
        }
        let index = index_frequent_features(&examples);
        let bias_row = index.features().len();
        let index_alternative = |Alternative { features, is_correct }: &Alternative| {
            let entries = features.entries().iter();
            let inputs = entries.filter_map(|&(feature, value)| Some((index.get(feature)?, value)));
            let inputs = inputs.chain([(bias_row, 1.0)]).collect();
            IndexedAlternative { inputs, is_correct: *is_correct }
        };
        let examples = Vec::from_iter(examples.iter().map(|example| IndexedExample {
            alternatives: example.alternatives.iter().map(index_alternative).collect(),
            weight: example.weight,
        }));
        let networks: [_; NETWORK_COUNT] =
            std::array::from_fn(|seed| Optimizer::new(bias_row + 1, seed as u64).run(&examples));
        let get_row = |row: usize| HiddenLayer(networks.each_ref().map(|rows| rows[row]));
        Some(Self::new(Parameters {
            features: index.into(),
            rows: (0..bias_row).map(get_row).collect(),
            bias: get_row(bias_row),
        }))
    }
}

fn index_frequent_features(examples: &[&ChoiceExample]) -> FeatureIndex {
    let mut counts: BTreeMap<Feature, usize> = BTreeMap::new();
    for example in examples {
        let entries = example.alternatives.iter().flat_map(|choice| choice.features.entries());
        for feature in BTreeSet::from_iter(entries.map(|&(feature, _)| feature)) {
            *counts.entry(feature).or_default() += 1;
        }
    }
    let min_count = MIN_FEATURE_COUNT.max(examples.len() / MAX_EXAMPLES_PER_OCCURRENCE);
    counts.retain(|_, count| *count >= min_count);
    Vec::from_iter(counts.into_keys()).into()
}

/// The training state of one network.
struct Optimizer {
    /// The input weights. The last row is the bias.
    rows: Vec<Units>,
    /// AdaGrad's sum of squared gradients, one for each row.
    squared_gradients: Vec<f32>,
    rng: Rng,
}

impl Optimizer {
    fn new(row_count: usize, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut sample_weight = |_| (rng.f32() * 2.0 - 1.0) * MAX_INITIAL_WEIGHT;
        let rows = (0..row_count).map(|_| std::array::from_fn(&mut sample_weight)).collect();
        Self { rows, squared_gradients: vec![1.0; row_count], rng }
    }

    /// Runs all epochs and returns the averaged weights.
    fn run(mut self, examples: &[IndexedExample]) -> Vec<Units> {
        let repetitions = MIN_STEPS_PER_EPOCH.div_ceil(examples.len());
        let mut order = Vec::from_iter(examples).repeat(repetitions);
        let mut mean = vec![[0.0; UNIT_COUNT]; self.rows.len()];
        for epoch in 0..EPOCH_COUNT {
            self.rng.shuffle(&mut order);
            order.iter().for_each(|example| self.update_weights(example));
            let weights = self.rows.as_flattened_mut();
            if epoch >= EPOCH_COUNT / 2 {
                add_scaled(mean.as_flattened_mut(), weights, 2.0 / EPOCH_COUNT as f32);
            }
            weights.iter_mut().for_each(|weight| *weight *= 1.0 - WEIGHT_DECAY);
        }
        mean
    }

    fn update_weights(&mut self, example: &IndexedExample) {
        let (salt, bias_row) = (Feature::default().with(self.rng.u64(..)), self.rows.len() - 1);
        // The mask is a hash of the row, so all alternatives drop the same features.
        let apply_dropout = |&(row, value): &Input| {
            let sample = f32::from(salt.with(row).bits() as u16) / f32::from(u16::MAX);
            let scale = if row == bias_row { 1.0 } else { 1.0 / (1.0 - DROPOUT) };
            (row == bias_row || sample >= DROPOUT).then_some((row, value * scale))
        };
        backpropagate(&mut self.rows, example, apply_dropout, |weights, row, scale, direction| {
            self.squared_gradients[row] += scale * scale;
            let step = -LEARNING_RATE * scale / self.squared_gradients[row].sqrt();
            add_scaled(weights, direction, step);
        });
    }
}

/// Calls `visit(weights, row, scale, direction)` for each input of `example` that `mask` keeps.
/// That input adds `scale * direction` to the gradient of the loss with respect to `rows[row]`.
/// The forward pass is complete before the first call, so `visit` may update `weights`.
fn backpropagate(
    rows: &mut [Units],
    example: &IndexedExample,
    mask: impl Fn(&Input) -> Option<Input>,
    mut visit: impl FnMut(&mut Units, usize, f32, &Units),
) {
    let IndexedExample { alternatives, weight } = example;
    let layers = Vec::from_iter(alternatives.iter().map(|alternative| {
        let mut units = [0.0; UNIT_COUNT];
        for (row, value) in alternative.inputs.iter().filter_map(&mask) {
            add_scaled(&mut units, &rows[row], value);
        }
        units
    }));
    let scores = layers.iter().map(|units| dot(units, &differentiate_output(units)));
    let mut probabilities = Vec::from_iter(scores);
    softmax_with_nil(&mut probabilities);
    let scored = alternatives.iter().zip(probabilities);
    let correct = scored.clone().filter(|(alternative, _)| alternative.is_correct);
    let correct_mass = correct.map(|(_, mass)| mass).sum::<f32>().max(f32::MIN_POSITIVE);
    for ((alternative, probability), units) in scored.zip(&layers) {
        let target = if alternative.is_correct { probability / correct_mass } else { 0.0 };
        let score_gradient = weight * (probability - target);
        let direction = differentiate_output(units);
        for (row, value) in alternative.inputs.iter().filter_map(&mask) {
            visit(&mut rows[row], row, score_gradient * value, &direction);
        }
    }
}

#[cfg(test)]
mod tests {
    use genolit_maxent::Features;

    use super::*;

    const ROW_COUNT: usize = 5;

    /// The loss by its definition, in double precision.
    fn compute_loss(rows: &[[f64; UNIT_COUNT]], example: &IndexedExample) -> f64 {
        let compute_odds = |alternative: &IndexedAlternative| {
            let outputs = (0..UNIT_COUNT).map(|unit| {
                let inputs = alternative.inputs.iter();
                let sum: f64 = inputs.map(|&(row, value)| rows[row][unit] * f64::from(value)).sum();
                (-1_f64).powi(unit as i32) * if unit == 0 { sum } else { sum.max(0.0) }
            });
            outputs.sum::<f64>().exp()
        };
        let total = 1.0 + example.alternatives.iter().map(compute_odds).sum::<f64>();
        let correct = example.alternatives.iter().filter(|alternative| alternative.is_correct);
        let correct = correct.map(compute_odds).reduce(|left, right| left + right).unwrap_or(1.0);
        -f64::from(example.weight) * (correct / total).ln()
    }

    #[test]
    fn gradient_matches_finite_differences() {
        const STEP: f64 = 1e-7;
        let mut rng = Rng::with_seed(1);
        for _ in 0..50 {
            let mut rows: [Units; ROW_COUNT] =
                std::array::from_fn(|_| std::array::from_fn(|_| rng.f32() - 0.5));
            let alternatives = Vec::from_iter((0..rng.usize(1..5)).map(|_| IndexedAlternative {
                inputs: (0..3).map(|_| (rng.usize(..ROW_COUNT), rng.f32() + 0.5)).collect(),
                is_correct: rng.bool(),
            }));
            let example = IndexedExample { alternatives, weight: rng.f32() + 0.5 };
            let mut gradient = [[0.0; UNIT_COUNT]; ROW_COUNT];
            let keep_all = |&input: &Input| Some(input);
            backpropagate(&mut rows, &example, keep_all, |_, row, scale, direction| {
                add_scaled(&mut gradient[row], direction, scale);
            });

            for (index, &actual) in gradient.as_flattened().iter().enumerate() {
                let [above, below] = [STEP, -STEP].map(|step| {
                    let mut shifted = rows.map(|row| row.map(f64::from));
                    shifted.as_flattened_mut()[index] += step;
                    compute_loss(&shifted, &example)
                });
                let expected = (above - below) / (2.0 * STEP);
                assert!((f64::from(actual) - expected).abs() < 1e-4, "{actual} != {expected}");
            }
        }
    }

    #[test]
    fn learns_exclusive_or() {
        // Each input has four copies, so that dropout seldom removes all of them.
        let extract_features = |inputs: [bool; 2]| {
            let mut features = Features::new();
            (0..8).for_each(|copy| features.add("input", (copy, inputs[copy % 2])));
            features
        };
        let cases = [[false, false], [false, true], [true, false], [true, true]];
        let examples = Vec::from_iter(cases.repeat(3).into_iter().map(|inputs| {
            let (features, is_correct) = (extract_features(inputs), inputs[0] != inputs[1]);
            ChoiceExample { alternatives: vec![Alternative { features, is_correct }], weight: 1.0 }
        }));
        let mlp = Mlp::fit(&examples).unwrap();
        for inputs in cases {
            let score = mlp.compute_layer(&extract_features(inputs)).score();
            assert_eq!(score > 0.0, inputs[0] != inputs[1], "{inputs:?} scores {score}");
        }
    }

    #[test]
    fn examples_without_alternatives_give_no_model() {
        assert!(Mlp::fit(&[ChoiceExample { alternatives: Vec::new(), weight: 1.0 }]).is_none());
    }
}

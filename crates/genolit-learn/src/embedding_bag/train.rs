//! Maximizes the likelihood of the bags' labels by AdaGrad, with feature dropout.

use std::array;
use std::ops::Range;

use genolit_maxent::{FeatureIndex, Features};

use super::model::{
    EmbeddingBag, LINEAR_UNIT_COUNT, OutputUnit, Parameters, Vector, WIDTH, activate_units,
};
use crate::vector::add_scaled;

/// AdaGrad's sums of squared gradients start here, which damps the first steps.
const INITIAL_SQUARED_GRADIENT: f32 = 1.0;
/// Initial output weights are uniform within this magnitude.
const INITIAL_OUTPUT_WEIGHT: f32 = 0.5;
const INITIAL_OUTPUT_BIAS: f32 = -2.0;

/// The label of a bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BagLabel {
    /// No instance has a class.
    Negative,
    /// Some instance has the class with this index.
    Class(usize),
    /// Some instance has a class, but which is unknown.
    AnyClass,
}

#[derive(Clone, Debug)]
struct Bag {
    instances: Range<usize>,
    label: BagLabel,
    weight: f32,
}

/// A training set of bags of instances.
#[derive(Clone, Debug, Default)]
pub struct Bags {
    index: FeatureIndex,
    /// The number of occurrences of each feature in `index`.
    counts: Vec<u32>,
    /// The feature indices and values of all instances.
    entries: Vec<(u32, f32)>,
    instances: Vec<Range<usize>>,
    bags: Vec<Bag>,
}

impl Bags {
    /// Adds a bag. Each of `instances` is given as the parts that hold its features.
    pub fn push_bag<'a>(
        &mut self,
        instances: impl IntoIterator<Item = impl IntoIterator<Item = &'a Features>>,
        label: BagLabel,
        weight: f32,
    ) {
        let first_instance = self.instances.len();
        for parts in instances {
            let first_entry = self.entries.len();
            for &(feature, value) in parts.into_iter().flat_map(Features::entries) {
                let index = self.index.insert(feature);
                self.counts.resize(self.counts.len().max(index + 1), 0);
                self.counts[index] += 1;
                self.entries.push((index as u32, value));
            }
            self.instances.push(first_entry..self.entries.len());
        }
        self.bags.push(Bag { instances: first_instance..self.instances.len(), label, weight });
    }

    /// Returns the number of bags.
    pub fn len(&self) -> usize {
        self.bags.len()
    }

    /// Returns whether there are no bags.
    pub fn is_empty(&self) -> bool {
        self.bags.is_empty()
    }
}

/// An embedding with its sum of squared gradients.
#[derive(Clone, Copy, Debug)]
struct Row {
    weights: Vector,
    squared_gradient: f32,
}

/// The state of training. A clone continues from the same weights, so that one pretrained network
/// can be fine-tuned on several folds.
#[derive(Clone, Debug)]
pub struct Learner<'a> {
    bags: &'a Bags,
    /// For each feature of `bags`, its index in `rows`, or `u32::MAX` if it is too rare.
    row_by_feature: Vec<u32>,
    rows: Vec<Row>,
    /// Each class's output unit, with its sum of squared gradients.
    outputs: Vec<(OutputUnit, f32)>,
    rng: fastrand::Rng,
}

/// The forward pass of one bag.
#[derive(Default)]
struct Activations {
    /// The rows and values of the features that dropout kept.
    entries: Vec<(usize, f32)>,
    /// For each instance, its range in `entries` and its summed embeddings.
    instances: Vec<(Range<usize>, Vector)>,
    /// For each instance, the odds of each class.
    odds: Vec<f32>,
}

impl<'a> Learner<'a> {
    /// Creates an untrained network for the features that occur `min_count` times in `bags`.
    pub fn new(bags: &'a Bags, class_count: usize, min_count: u32) -> Self {
        let mut rows = Vec::new();
        let row_by_feature = Vec::from_iter(bags.counts.iter().map(|&count| {
            if count < min_count {
                return u32::MAX;
            }
            rows.push(Row { weights: [0.0; WIDTH], squared_gradient: INITIAL_SQUARED_GRADIENT });
            rows.len() as u32 - 1
        }));
        let mut rng = fastrand::Rng::with_seed(1);
        let outputs = Vec::from_iter((0..class_count).map(|_| {
            let weights = array::from_fn(|_| (2.0 * rng.f32() - 1.0) * INITIAL_OUTPUT_WEIGHT);
            (OutputUnit { weights, bias: INITIAL_OUTPUT_BIAS }, INITIAL_SQUARED_GRADIENT)
        }));
        Self { bags, row_by_feature, rows, outputs, rng }
    }

    /// Takes a step for each of `bag_indices`, in random order. Each feature is dropped with the
    /// probability `dropout`, which must be below 1.
    ///
    /// # Panics
    ///
    /// Panics if one of `bag_indices` is not that of a bag.
    pub fn run_epoch(&mut self, mut bag_indices: Vec<usize>, learning_rate: f32, dropout: f32) {
        self.rng.shuffle(&mut bag_indices);
        let mut activations = Activations::default();
        for index in bag_indices {
            let bag = &self.bags.bags[index];
            self.run_forward(bag, dropout, &mut activations);
            self.run_backward(bag, learning_rate, &activations);
        }
    }

    fn run_forward(&mut self, bag: &Bag, dropout: f32, activations: &mut Activations) {
        let Activations { entries, instances, odds } = activations;
        entries.clear();
        instances.clear();
        odds.clear();
        for range in &self.bags.instances[bag.instances.clone()] {
            let start = entries.len();
            for &(feature, value) in &self.bags.entries[range.clone()] {
                let row = self.row_by_feature[feature as usize];
                if row != u32::MAX && self.rng.f32() >= dropout {
                    entries.push((row as usize, value / (1.0 - dropout)));
                }
            }
            let mut input = [0.0; WIDTH];
            for &(row, value) in &entries[start..] {
                add_scaled(&mut input, &self.rows[row].weights, value);
            }
            let hidden = activate_units(input);
            odds.extend(self.outputs.iter().map(|(output, _)| output.compute_odds(&hidden)));
            instances.push((start..entries.len(), input));
        }
    }

    fn run_backward(&mut self, bag: &Bag, learning_rate: f32, activations: &Activations) {
        let class_count = self.outputs.len();
        let is_target = |class| [BagLabel::AnyClass, BagLabel::Class(class)].contains(&bag.label);
        let total = 1.0 + activations.odds.iter().sum::<f32>();
        let classes = (0..class_count).cycle().zip(&activations.odds);
        let target_total: f32 =
            classes.filter(|entry| is_target(entry.0)).map(|entry| entry.1).sum();
        let instances =
            activations.instances.iter().zip(activations.odds.chunks(class_count.max(1)));
        for ((range, input), odds) in instances {
            let (hidden, mut gradient) = (activate_units(*input), [0.0; WIDTH]);
            let hidden_norm = 1.0 + compute_squared_norm(&hidden);
            for (class, (output, squared_gradient)) in self.outputs.iter_mut().enumerate() {
                let posterior = if is_target(class) { odds[class] / target_total } else { 0.0 };
                let error = bag.weight * (odds[class] / total - posterior);
                add_scaled(&mut gradient, &output.weights, error);
                *squared_gradient += error * error * hidden_norm;
                let step = -learning_rate * error / squared_gradient.sqrt();
                add_scaled(&mut output.weights, &hidden, step);
                output.bias += step;
            }
            // A rectified unit counts as active at 0, where the embeddings start.
            for unit in (LINEAR_UNIT_COUNT..WIDTH).filter(|&unit| input[unit] < 0.0) {
                gradient[unit] = 0.0;
            }
            let squared_norm = compute_squared_norm(&gradient);
            for &(row, value) in &activations.entries[range.clone()] {
                let Row { weights, squared_gradient } = &mut self.rows[row];
                *squared_gradient += value * value * squared_norm;
                add_scaled(weights, &gradient, -learning_rate * value / squared_gradient.sqrt());
            }
        }
    }

    /// Returns the network with quantized embeddings for at most `max_feature_count` features: those
    /// with the largest product of squared norm and the square root of their count.
    pub fn build_model(&self, max_feature_count: usize) -> EmbeddingBag {
        let features = self.bags.index.features().iter().zip(&self.bags.counts);
        let rows = features.zip(&self.row_by_feature).filter_map(|((&feature, &count), &row)| {
            let weights = &self.rows.get(row as usize)?.weights;
            Some((compute_squared_norm(weights) * (count as f32).sqrt(), feature, weights))
        });
        let mut rows = Vec::from_iter(rows);
        rows.sort_by(|left, right| right.0.total_cmp(&left.0));
        rows.truncate(max_feature_count);
        let magnitudes = rows.iter().flat_map(|row| row.2).map(|weight| weight.abs());
        let scale = magnitudes.fold(f32::MIN_POSITIVE, f32::max) / f32::from(i8::MAX);
        let quantize = |weights: &Vector| weights.map(|weight| (weight / scale).round() as i8);
        EmbeddingBag::new(Parameters {
            features: rows.iter().map(|row| row.1).collect(),
            embeddings: rows.iter().map(|row| quantize(row.2)).collect(),
            scale,
            outputs: self.outputs.iter().map(|&(output, _)| output).collect(),
        })
    }
}

fn compute_squared_norm(vector: &Vector) -> f32 {
    vector.iter().map(|value| value * value).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_features(words: &str) -> Features {
        let mut features = Features::new();
        words.split(' ').for_each(|word| features.add("word", word));
        features
    }

    #[test]
    fn learns_a_conjunction_that_no_linear_model_can() {
        // Two decreases give an increase.
        let cases = [("add raises", 0), ("add lowers", 1), ("loss raises", 1), ("loss lowers", 0)];
        let (mut bags, filler) = (Bags::default(), build_features("filler"));
        for _ in 0..100 {
            for (words, class) in cases {
                bags.push_bag([[&build_features(words)], [&filler]], BagLabel::Class(class), 1.0);
                bags.push_bag([[&filler]], BagLabel::Negative, 1.0);
            }
        }
        let mut learner = Learner::new(&bags, 2, 1);
        (0..30).for_each(|_| learner.run_epoch((0..bags.len()).collect(), 0.3, 0.0));
        let model = learner.build_model(usize::MAX);
        for (words, class) in cases {
            let mut odds = Vec::new();
            model.append_odds([&build_features(words)], &mut odds);
            assert!(odds[class] > 3.0 * odds[1 - class].max(1.0), "{words}: {odds:?}");
        }
    }
}

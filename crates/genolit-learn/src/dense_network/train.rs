//! Minimizes the cross-entropy by Adam, with an L2 penalty and a linearly decaying learning rate.

use std::array;
use std::collections::BTreeSet;

use genolit_maxent::softmax;

use super::model::{DenseNetwork, Layer, MEMBER_COUNT, Parameters, Units, WIDTH, compress};
use crate::vector::add_scaled;

const LEARNING_RATE: f32 = 0.003;
/// The decay rates of Adam's first and second moments.
const DECAY_RATES: [f32; 2] = [0.9, 0.999];
/// The input value of a row's category. A larger value is regularized less.
const CATEGORY_VALUE: f32 = 3.0;
/// A column with a smaller standard deviation is constant, and is ignored.
const MIN_DEVIATION: f32 = 1e-3;
const INITIAL_OUTPUT_DEVIATION: f32 = 0.1;

/// A labelled row.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    /// Its values. All rows have the same length.
    pub row: &'a [f32],
    /// Its category, which may be any number.
    pub category: u32,
    /// The index of its class.
    pub class: usize,
}

/// The hyperparameters of training, which is deterministic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trainer {
    /// The number of passes over the examples.
    pub epoch_count: usize,
    /// The number of examples in one step.
    pub batch_size: usize,
    /// The L2 penalty on the weights, relative to the mean loss.
    pub l2: f32,
}

/// The examples, with standardized values.
struct TrainingSet<'a> {
    examples: &'a [Example<'a>],
    inputs: Vec<f32>,
    means: Vec<f32>,
    /// The reciprocal of each column's standard deviation, or 0 for a constant column.
    scales: Vec<f32>,
    /// Sorted.
    categories: Vec<u32>,
    class_count: usize,
}

impl<'a> TrainingSet<'a> {
    fn new(examples: &'a [Example<'a>], class_count: usize) -> Self {
        let column_count = examples.first().map_or(0, |example| example.row.len());
        let (means, scales): (Vec<_>, Vec<_>) = (0..column_count)
            .map(|column| {
                let values =
                    examples.iter().map(|example| f64::from(compress(example.row[column])));
                let mean = values.clone().sum::<f64>() / examples.len() as f64;
                let squares: f64 = values.map(|value| (value - mean).powi(2)).sum();
                let deviation = (squares / examples.len() as f64).sqrt() as f32;
                (mean as f32, if deviation < MIN_DEVIATION { 0.0 } else { deviation.recip() })
            })
            .unzip();
        let inputs = Vec::from_iter(examples.iter().flat_map(|example| {
            (0..column_count)
                .map(|column| (compress(example.row[column]) - means[column]) * scales[column])
        }));
        let categories = BTreeSet::from_iter(examples.iter().map(|example| example.category));
        Self {
            examples,
            inputs,
            means,
            scales,
            categories: categories.into_iter().collect(),
            class_count,
        }
    }

    // A member's weights are rows of `Units`: those of the columns, the categories and the classes,
    // which are penalized. Then come the hidden biases, and the biases of the classes.
    fn get_category_row(&self, category_index: usize) -> usize {
        self.means.len() + category_index
    }

    fn get_class_row(&self, class: usize) -> usize {
        self.get_category_row(self.categories.len()) + class
    }

    fn get_bias_row(&self) -> usize {
        self.get_class_row(self.class_count)
    }

    /// Returns the row and the unit that hold the bias of `class`.
    fn locate_class_bias(&self, class: usize) -> (usize, usize) {
        (self.get_bias_row() + 1 + class / WIDTH, class % WIDTH)
    }

    /// Adds the gradient of the loss of the example at `index` to `gradient`.
    fn add_gradient(
        &self,
        index: usize,
        weights: &[Units],
        gradient: &mut [Units],
        errors: &mut Vec<f32>,
    ) {
        let (example, bias_row) = (&self.examples[index], self.get_bias_row());
        let category_row =
            self.get_category_row(self.categories.partition_point(|&key| key < example.category));
        let inputs = &self.inputs[index * self.means.len()..][..self.means.len()];
        let mut hidden = weights[bias_row];
        add_scaled(&mut hidden, &weights[category_row], CATEGORY_VALUE);
        for (row, &input) in inputs.iter().enumerate() {
            add_scaled(&mut hidden, &weights[row], input);
        }
        let hidden = hidden.map(|value| value.max(0.0));
        errors.clear();
        errors.extend((0..self.class_count).map(|class| {
            let ((row, unit), outputs) =
                (self.locate_class_bias(class), &weights[self.get_class_row(class)]);
            weights[row][unit] + (0..WIDTH).map(|unit| outputs[unit] * hidden[unit]).sum::<f32>()
        }));
        softmax(errors);
        errors[example.class] -= 1.0;

        let mut hidden_errors = [0.0; WIDTH];
        for (class, &error) in errors.iter().enumerate() {
            let (class_row, (row, unit)) =
                (self.get_class_row(class), self.locate_class_bias(class));
            add_scaled(&mut hidden_errors, &weights[class_row], error);
            add_scaled(&mut gradient[class_row], &hidden, error);
            gradient[row][unit] += error;
        }
        let hidden_errors: Units =
            array::from_fn(|unit| f32::from(hidden[unit] > 0.0) * hidden_errors[unit]);
        let other_inputs = [(bias_row, 1.0), (category_row, CATEGORY_VALUE)];
        for (row, input) in inputs.iter().copied().enumerate().chain(other_inputs) {
            add_scaled(&mut gradient[row], &hidden_errors, input);
        }
    }

    /// Joins the weights of `members`, with the standardization folded into them.
    fn build_network(self, members: &[Vec<Units>; MEMBER_COUNT]) -> DenseNetwork {
        let add_row = |layer: &Layer, row: usize, factor: f32| -> Layer {
            let mut sums = *layer;
            sums.iter_mut()
                .zip(members)
                .for_each(|(sums, rows)| add_scaled(sums, &rows[row], factor));
            sums
        };
        let (zeros, columns) = ([[0.0; WIDTH]; MEMBER_COUNT], 0..self.means.len());
        let default_biases =
            columns.clone().fold(add_row(&zeros, self.get_bias_row(), 1.0), |layer, column| {
                add_row(&layer, column, -self.means[column] * self.scales[column])
            });
        let categories = self.categories.iter().enumerate().map(|(index, &category)| {
            (category, add_row(&default_biases, self.get_category_row(index), CATEGORY_VALUE))
        });
        let outputs = (0..self.class_count).map(|class| {
            let ((row, unit), factor) =
                (self.locate_class_bias(class), (MEMBER_COUNT as f32).recip());
            let bias: f32 = members.iter().map(|weights| factor * weights[row][unit]).sum();
            (add_row(&zeros, self.get_class_row(class), factor), bias)
        });
        DenseNetwork(Parameters {
            columns: columns.map(|column| add_row(&zeros, column, self.scales[column])).collect(),
            categories: categories.collect(),
            default_biases,
            outputs: outputs.collect(),
            means: self.means,
        })
    }
}

impl Trainer {
    /// Fits a network with `class_count` classes.
    ///
    /// # Panics
    ///
    /// Panics if a row is shorter than the first, if a class is not below `class_count`, or if
    /// `batch_size` is 0.
    pub fn fit(&self, examples: &[Example], class_count: usize) -> DenseNetwork {
        let training_set = TrainingSet::new(examples, class_count);
        let members = array::from_fn(|seed| self.fit_member(&training_set, seed as u64));
        training_set.build_network(&members)
    }

    fn fit_member(&self, set: &TrainingSet, seed: u64) -> Vec<Units> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (input_count, penalized_count) = (set.get_class_row(0), set.get_bias_row());
        let row_count = set.locate_class_bias(set.class_count).0 + 1;
        let mut weights = vec![[0.0; WIDTH]; row_count];
        for (row, units) in weights[..penalized_count].iter_mut().enumerate() {
            let deviation = if row < input_count {
                (input_count as f32).sqrt().recip()
            } else {
                INITIAL_OUTPUT_DEVIATION
            };
            *units = array::from_fn(|_| (rng.f32() - 0.5) * 12_f32.sqrt() * deviation);
        }
        let (mut gradient, mut errors) = (vec![[0.0; WIDTH]; row_count], Vec::new());
        let mut moments = vec![[0.0; 2]; row_count * WIDTH];
        let mut order = Vec::from_iter(0..set.examples.len());
        let (mut step, step_count) = (0, self.epoch_count * order.len().div_ceil(self.batch_size));
        let mut decays = [1.0; 2];
        for _ in 0..self.epoch_count {
            rng.shuffle(&mut order);
            for batch in order.chunks(self.batch_size) {
                batch.iter().for_each(|&index| {
                    set.add_gradient(index, &weights, &mut gradient, &mut errors)
                });
                decays = array::from_fn(|index| decays[index] * DECAY_RATES[index]);
                let schedule = 1.0 - step as f32 / step_count as f32;
                let rate = LEARNING_RATE * schedule * (1.0 - decays[1]).sqrt() / (1.0 - decays[0]);
                let (weights, gradient) = (weights.as_flattened_mut(), gradient.as_flattened_mut());
                for (index, [mean, variance]) in moments.iter_mut().enumerate() {
                    let l2 = if index < penalized_count * WIDTH { self.l2 } else { 0.0 };
                    let derivative = std::mem::take(&mut gradient[index]) / self.batch_size as f32
                        + l2 * weights[index];
                    *mean += (1.0 - DECAY_RATES[0]) * (derivative - *mean);
                    *variance += (1.0 - DECAY_RATES[1]) * (derivative * derivative - *variance);
                    weights[index] -= rate * *mean / (variance.sqrt() + 1e-8);
                    // Subnormal numbers would slow scoring.
                    weights[index] *= f32::from(weights[index].abs() > 1e-12);
                }
                step += 1;
            }
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn learns_classes_that_depend_on_the_category_and_ignores_a_constant_column() {
        let mut rng = fastrand::Rng::with_seed(1);
        let rows = Vec::from_iter((0..600).map(|_| [100.0 * rng.f32(), 5.0]));
        let examples =
            Vec::from_iter(rows.iter().zip([3, 9].into_iter().cycle()).map(|(row, category)| {
                let class = if row[0] < 50.0 { 0 } else { 1 + usize::from(category == 9) };
                Example { row, category, class }
            }));
        let network = Trainer { epoch_count: 20, batch_size: 16, l2: 1e-4 }.fit(&examples, 3);
        let predict_class = |value, category| {
            let logits = (0..).zip(network.compute_logits(&[value, -7.0], category));
            logits.max_by(|left, right| left.1.total_cmp(&right.1)).unwrap().0
        };
        assert_eq!(
            [(20.0, 3), (20.0, 9), (80.0, 3), (80.0, 9)]
                .map(|(value, category)| predict_class(value, category)),
            [0, 0, 1, 2]
        );
    }

    #[test]
    fn no_examples_give_finite_logits() {
        let network = Trainer { epoch_count: 1, batch_size: 1, l2: 0.0 }.fit(&[], 2);
        assert_eq!(network.compute_log_odds(&[1.0], 0), 0.0);
    }
}

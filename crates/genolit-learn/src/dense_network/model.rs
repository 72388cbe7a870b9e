//! The weights, and scoring. The layout of `Parameters` is part of stored models.

use std::array;

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use crate::vector::add_scaled;

pub(super) const MEMBER_COUNT: usize = 2;
/// The number of hidden units of one member of the ensemble.
pub(super) const WIDTH: usize = 32;
/// Training gives weights of a far smaller magnitude than this.
const MAX_WEIGHT: f32 = 1e6;
/// The number of values that are compressed together, in vector registers.
const CHUNK_LEN: usize = 32;

pub(super) type Units = [f32; WIDTH];
/// A value for each hidden unit of each member.
pub(super) type Layer = [Units; MEMBER_COUNT];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Parameters {
    /// The mean of each column's compressed values, which only explanations read.
    pub(super) means: Vec<f32>,
    /// The input weights of each column.
    pub(super) columns: Vec<Layer>,
    /// The hidden biases of each category, sorted by category.
    pub(super) categories: Vec<(u32, Layer)>,
    /// The hidden biases of any other category.
    pub(super) default_biases: Layer,
    /// The output weights and the bias of each class.
    pub(super) outputs: Vec<(Layer, f32)>,
}

/// A trained network. See the [module docs](super). A column that a row lacks has the value 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Parameters", into = "Parameters")]
pub struct DenseNetwork(pub(super) Parameters);

impl DenseNetwork {
    /// Returns the number of classes.
    pub fn class_count(&self) -> usize {
        self.0.outputs.len()
    }

    /// Returns the logit of each class for `row`.
    pub fn compute_logits(
        &self,
        row: &[f32],
        category: u32,
    ) -> impl Iterator<Item = f32> + use<'_> {
        let hidden = self.compute_hidden_layer(row, category);
        self.0
            .outputs
            .iter()
            .map(move |(weights, bias)| bias + compute_dot_product(weights, &hidden))
    }

    /// Returns the logit of class 1 minus that of class 0, or 0 if there are not two classes.
    pub fn compute_log_odds(&self, row: &[f32], category: u32) -> f32 {
        let mut logits = self.compute_logits(row, category);
        logits.next().zip(logits.next()).map_or(0.0, |(negative, positive)| positive - negative)
    }

    /// Adds each column's effect on the [log odds](Self::compute_log_odds) to its element of
    /// `contributions`: the gradient times the distance of its value from the mean.
    pub fn add_contributions(&self, row: &[f32], category: u32, contributions: &mut [f32]) {
        let Parameters { means, columns, outputs, .. } = &self.0;
        let [(negative, _), (positive, _)] = &outputs[..] else { return };
        let hidden = self.compute_hidden_layer(row, category);
        let gradient = array::from_fn(|member| {
            array::from_fn(|unit| {
                f32::from(hidden[member][unit] > 0.0)
                    * (positive[member][unit] - negative[member][unit])
            })
        });
        let inputs = row.iter().zip(means).map(|(&value, mean)| compress(value) - mean);
        for ((total, input), weights) in contributions.iter_mut().zip(inputs).zip(columns) {
            *total += input * compute_dot_product(weights, &gradient);
        }
    }

    fn compute_hidden_layer(&self, row: &[f32], category: u32) -> Layer {
        let Parameters { columns, categories, default_biases, .. } = &self.0;
        let index = categories.binary_search_by_key(&category, |entry| entry.0);
        activate_units(columns, row, index.map_or(default_biases, |index| &categories[index].1))
    }
}

#[inline(always)]
pub(super) fn compress(value: f32) -> f32 {
    value.abs().sqrt().copysign(value)
}

#[multiversion(targets("x86_64+avx2"))]
fn activate_units(columns: &[Layer], row: &[f32], biases: &Layer) -> Layer {
    let [mut first, mut second] = *biases;
    for (values, columns) in row.chunks(CHUNK_LEN).zip(columns.chunks(CHUNK_LEN)) {
        let mut inputs = [0.0; CHUNK_LEN];
        inputs[..values.len()].copy_from_slice(values);
        for input in &mut inputs {
            *input = compress(*input);
        }
        for index in 0..values.len().min(columns.len()) {
            add_scaled(&mut first, &columns[index][0], inputs[index]);
            add_scaled(&mut second, &columns[index][1], inputs[index]);
        }
    }
    let mut hidden = [first, second];
    for value in hidden.as_flattened_mut() {
        *value = if *value > 0.0 { *value } else { 0.0 };
    }
    hidden
}

/// Sums in a fixed order that the compiler can vectorize.
fn compute_dot_product(left: &Layer, right: &Layer) -> f32 {
    const LANES: usize = 8;
    let (left, right, mut sums) = (left.as_flattened(), right.as_flattened(), [0.0; LANES]);
    for start in 0..MEMBER_COUNT * WIDTH / LANES {
        for lane in 0..LANES {
            sums[lane] += left[start * LANES + lane] * right[start * LANES + lane];
        }
    }
    sums.iter().sum()
}

impl From<DenseNetwork> for Parameters {
    fn from(network: DenseNetwork) -> Self {
        network.0
    }
}

impl TryFrom<Parameters> for DenseNetwork {
    type Error = String;

    fn try_from(parameters: Parameters) -> Result<Self, String> {
        let Parameters { means, columns, categories, default_biases, outputs } = &parameters;
        let layers = (columns.iter().chain([default_biases]))
            .chain(categories.iter().map(|entry| &entry.1))
            .chain(outputs.iter().map(|entry| &entry.0));
        let scalars = means.iter().chain(outputs.iter().map(|entry| &entry.1));
        let weights = layers.flat_map(|layer| layer.as_flattened()).chain(scalars);
        if !weights.copied().all(|weight| weight.abs() < MAX_WEIGHT) {
            return Err(format!("the magnitude of a weight is not below {MAX_WEIGHT}"));
        }
        Ok(Self(parameters))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generate_parameters(rng: &mut fastrand::Rng, column_count: usize) -> Parameters {
        let mut generate_layer = || array::from_fn(|_| array::from_fn(|_| rng.f32() - 0.5));
        Parameters {
            means: vec![0.0; column_count],
            columns: (0..column_count).map(|_| generate_layer()).collect(),
            categories: vec![(7, [[0.0; WIDTH]; MEMBER_COUNT])],
            default_biases: generate_layer(),
            outputs: vec![(generate_layer(), 0.5), (generate_layer(), 0.5)],
        }
    }

    #[test]
    fn logits_match_a_scalar_forward_pass() {
        let mut rng = fastrand::Rng::with_seed(1);
        for column_count in [0, 1, CHUNK_LEN, 2 * CHUNK_LEN + 3] {
            let parameters = generate_parameters(&mut rng, column_count);
            let row = Vec::from_iter((0..column_count).map(|_| 4.0 * rng.f32() - 1.0));
            let compute_term = |unit: usize| {
                let terms = row.iter().zip(&parameters.columns).map(|(value, weights)| {
                    value.signum() * value.abs().sqrt() * weights.as_flattened()[unit]
                });
                let input = parameters.default_biases.as_flattened()[unit] + terms.sum::<f32>();
                input.max(0.0) * parameters.outputs[0].0.as_flattened()[unit]
            };
            let expected = 0.5 + (0..MEMBER_COUNT * WIDTH).map(compute_term).sum::<f32>();
            let network = DenseNetwork(parameters);
            assert!((network.compute_logits(&row, 0).next().unwrap() - expected).abs() < 1e-3);

            // Category 7 has no biases, so the contributions sum to the log odds.
            let mut contributions = vec![0.0; column_count];
            network.add_contributions(&row, 7, &mut contributions);
            assert!(
                (contributions.iter().sum::<f32>() - network.compute_log_odds(&row, 7)).abs()
                    < 1e-3
            );
        }
    }

    #[test]
    fn a_nan_weight_is_rejected() {
        let mut parameters = generate_parameters(&mut fastrand::Rng::with_seed(1), 2);
        assert!(DenseNetwork::try_from(parameters.clone()).is_ok());
        parameters.columns[1][1][3] = f32::NAN;
        assert!(DenseNetwork::try_from(parameters).is_err());
    }
}

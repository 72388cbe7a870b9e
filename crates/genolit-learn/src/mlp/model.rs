//! The input weights, and scoring.

use genolit_maxent::{Directory, Feature, Features};
use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::layer::HiddenLayer;
use crate::vector::add_scaled;

/// An ensemble of small networks that scores an alternative. See the [module docs](super).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Parameters", into = "Parameters")]
pub struct Mlp {
    parameters: Parameters,
    /// Maps a feature to its index in `parameters.rows`.
    directory: Directory,
}

/// The serialized form. Its field order is part of stored models.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Parameters {
    pub features: Vec<Feature>,
    /// The input weights of each of `features`.
    pub rows: Vec<HiddenLayer>,
    pub bias: HiddenLayer,
}

impl Mlp {
    /// `parameters` must have one row for each feature.
    pub(super) fn new(parameters: Parameters) -> Self {
        let directory = Directory::new(parameters.features.iter().map(|feature| feature.bits()));
        Self { parameters, directory }
    }

    /// Returns the hidden layer for `features`. Unknown features are ignored.
    #[inline]
    pub fn compute_layer(&self, features: &Features) -> HiddenLayer {
        self.add_features(self.parameters.bias, features)
    }

    /// Returns `layer` with further `features` added to its input.
    #[inline]
    pub fn add_features(&self, layer: HiddenLayer, features: &Features) -> HiddenLayer {
        add_features(self, layer, features)
    }

    /// Returns what each entry of `features` adds to the score, given the units that all the
    /// entries together activate.
    pub fn contributions(&self, features: &Features) -> impl Iterator<Item = f32> {
        let layer = self.compute_layer(features);
        features.entries().iter().map(move |&(feature, value)| {
            let row = self.directory.get(feature.bits()).map(|index| &self.parameters.rows[index]);
            row.map_or(0.0, |row| value * layer.compute_contribution(row))
        })
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_features(mlp: &Mlp, start: HiddenLayer, features: &Features) -> HiddenLayer {
    let (mut layer, get_key) = (start, |&(feature, _): &(Feature, f32)| feature.bits());
    let rows = &mlp.parameters.rows;
    mlp.directory.for_each_row(features.entries(), get_key, rows, |&(_, value), row| {
        add_scaled(layer.0.as_flattened_mut(), row.0.as_flattened(), value);
    });
    layer
}

impl TryFrom<Parameters> for Mlp {
    type Error = String;

    fn try_from(parameters: Parameters) -> Result<Self, String> {
        let (expected, actual) = (parameters.features.len(), parameters.rows.len());
        if actual != expected {
            return Err(format!(
                "expected {expected} weight rows, one per feature, found {actual}"
            ));
        }
        Ok(Self::new(parameters))
    }
}

impl From<Mlp> for Parameters {
    fn from(mlp: Mlp) -> Self {
        mlp.parameters
    }
}

#[cfg(test)]
mod tests {
    use super::super::layer::{NETWORK_COUNT, UNIT_COUNT};
    use super::*;

    fn generate_parameters(rng: &mut fastrand::Rng, feature_count: usize) -> Parameters {
        let mut generate_row =
            || HiddenLayer(std::array::from_fn(|_| std::array::from_fn(|_| rng.f32() - 0.5)));
        Parameters {
            features: (0..feature_count).map(|index| Feature::new("input").with(index)).collect(),
            rows: (0..feature_count).map(|_| generate_row()).collect(),
            bias: generate_row(),
        }
    }

    #[test]
    fn score_matches_a_dense_forward_pass() {
        let mut rng = fastrand::Rng::with_seed(1);
        for feature_count in [0, 1, 10, 100] {
            let parameters = generate_parameters(&mut rng, feature_count);
            let inputs = Vec::from_iter((0..feature_count).map(|_| rng.f32() - 0.5));
            let mut expected = 0.0;
            for network in 0..NETWORK_COUNT {
                for unit in 0..UNIT_COUNT {
                    let terms = parameters.rows.iter().zip(&inputs);
                    let sum = parameters.bias.0[network][unit]
                        + terms.map(|(row, input)| row.0[network][unit] * input).sum::<f32>();
                    let activation = if unit == 0 { sum } else { sum.max(0.0) };
                    expected += (-1_f32).powi(unit as i32) * activation / NETWORK_COUNT as f32;
                }
            }
            let mut features = Features::new();
            features.add("unknown", ());
            (0..feature_count).for_each(|index| features.add_real("input", index, inputs[index]));

            let mlp = Mlp::new(parameters);
            let layer = mlp.compute_layer(&features);
            assert!((layer.score() - expected).abs() < 1e-4);
            let bias = layer.compute_contribution(&mlp.parameters.bias);
            assert!((bias + mlp.contributions(&features).sum::<f32>() - expected).abs() < 1e-4);
        }
    }

    #[test]
    fn rejects_parameters_with_a_missing_row() {
        let mut parameters = generate_parameters(&mut fastrand::Rng::with_seed(1), 3);
        parameters.rows.pop();
        let error = Mlp::try_from(parameters).unwrap_err();
        assert_eq!(error, "expected 3 weight rows, one per feature, found 2");
    }
}

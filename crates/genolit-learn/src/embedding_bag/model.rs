//! The network, and how it scores an instance. The layout of its stored form is part of stored models.

use std::array;

use genolit_maxent::{Directory, Feature, Features};
use serde::{Deserialize, Serialize};

use crate::vector::add_rows;

/// The number of hidden units.
pub(super) const WIDTH: usize = 16;
/// The first units are linear, and the others rectified.
pub(super) const LINEAR_UNIT_COUNT: usize = 6;
/// Bounds the magnitude of log odds, so that sums of odds are finite.
const MAX_LOG_ODDS: f32 = 20.0;
/// Training gives weights of a far smaller magnitude than this.
const MAX_WEIGHT: f32 = 1e3;

pub(super) type Vector = [f32; WIDTH];

/// The output weights and the bias of one class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct OutputUnit {
    pub(super) weights: Vector,
    pub(super) bias: f32,
}

impl OutputUnit {
    pub(super) fn compute_odds(&self, hidden: &Vector) -> f32 {
        let sum: f32 = self.weights.iter().zip(hidden).map(|(weight, value)| weight * value).sum();
        (self.bias + sum).clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS).exp()
    }
}

/// Returns the hidden units' values for the summed embeddings in `input`.
pub(super) fn activate_units(input: Vector) -> Vector {
    array::from_fn(|unit| if unit < LINEAR_UNIT_COUNT { input[unit] } else { input[unit].max(0.0) })
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Parameters {
    pub(super) features: Vec<Feature>,
    /// One for each of `features`, in multiples of `scale`.
    pub(super) embeddings: Vec<[i8; WIDTH]>,
    pub(super) scale: f32,
    pub(super) outputs: Vec<OutputUnit>,
}

/// A trained network with 8-bit embeddings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Parameters", into = "Parameters")]
pub struct EmbeddingBag {
    parameters: Parameters,
    directory: Directory,
}

impl EmbeddingBag {
    pub(super) fn new(parameters: Parameters) -> Self {
        let directory = Directory::new(parameters.features.iter().map(|feature| feature.bits()));
        Self { parameters, directory }
    }

    /// Returns the number of classes, without "no class".
    pub fn class_count(&self) -> usize {
        self.parameters.outputs.len()
    }

    /// Appends the odds of each class for the instance that has the features of all `parts`.
    pub fn append_odds<'a>(
        &self,
        parts: impl IntoIterator<Item = &'a Features>,
        odds: &mut Vec<f32>,
    ) {
        let Parameters { embeddings, scale, outputs, .. } = &self.parameters;
        let add_part = |input, features| add_rows(&self.directory, embeddings, features, input);
        let input = parts.into_iter().fold([0.0; WIDTH], add_part);
        let hidden = activate_units(input.map(|sum| sum * scale));
        odds.extend(outputs.iter().map(|output| output.compute_odds(&hidden)));
    }
}

impl From<EmbeddingBag> for Parameters {
    fn from(model: EmbeddingBag) -> Self {
        model.parameters
    }
}

impl TryFrom<Parameters> for EmbeddingBag {
    type Error = String;

    fn try_from(parameters: Parameters) -> Result<Self, String> {
        let Parameters { features, embeddings, scale, outputs } = &parameters;
        if features.len() != embeddings.len() {
            let (expected, actual) = (features.len(), embeddings.len());
            return Err(format!("expected {expected} embeddings, found {actual}"));
        }
        let weights = outputs.iter().flat_map(|output| output.weights.iter().chain([&output.bias]));
        if !weights.chain([scale]).all(|weight| weight.abs() < MAX_WEIGHT) {
            return Err(format!("the magnitude of a weight is not below {MAX_WEIGHT}"));
        }
        Ok(Self::new(parameters))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_embeddings_and_nan_weights_are_rejected() {
        let valid = Parameters {
            features: vec![Feature::new("word")],
            embeddings: vec![[1; WIDTH]],
            scale: 0.5,
            outputs: vec![OutputUnit::default()],
        };
        let is_valid = |parameters| EmbeddingBag::try_from(parameters).is_ok();
        assert!(!is_valid(Parameters { embeddings: Vec::new(), ..valid.clone() }));
        assert!(!is_valid(Parameters { scale: f32::NAN, ..valid.clone() }));
        assert!(is_valid(valid));
    }
}

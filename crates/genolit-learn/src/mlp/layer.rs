//! The hidden layer and the fixed output layer.

use serde::{Deserialize, Serialize};

pub(super) const NETWORK_COUNT: usize = 4;
pub(super) const UNIT_COUNT: usize = 8;

/// One value for each hidden unit of one network.
pub(super) type Units = [f32; UNIT_COUNT];

/// The pre-activations of the hidden units of all networks of an [`Mlp`](super::Mlp).
///
/// They are linear in the features, so those that all alternatives share are added only once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HiddenLayer(pub(super) [Units; NETWORK_COUNT]);

impl HiddenLayer {
    /// Returns the mean of the networks' outputs.
    #[inline]
    pub fn score(&self) -> f32 {
        self.compute_contribution(self)
    }

    /// Returns what `summand`, a part of these pre-activations, adds to the score.
    #[inline]
    pub(super) fn compute_contribution(&self, summand: &Self) -> f32 {
        let networks = summand.0.iter().zip(&self.0);
        let outputs = networks.map(|(summand, units)| dot(summand, &differentiate_output(units)));
        outputs.sum::<f32>() / NETWORK_COUNT as f32
    }
}

/// Returns the gradient of one network's output with respect to its pre-activations `units`.
/// Unit 0 is linear and the others are rectified. The output weights alternate in sign.
#[inline]
pub(super) fn differentiate_output(units: &Units) -> Units {
    std::array::from_fn(|unit| match (unit == 0 || units[unit] > 0.0, unit % 2) {
        (false, _) => 0.0,
        (true, 0) => 1.0,
        (true, _) => -1.0,
    })
}

#[inline]
pub(super) fn dot(left: &Units, right: &Units) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

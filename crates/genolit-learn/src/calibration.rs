//! Platt scaling: a logistic regression on the logit of a model's probability.

use serde::{Deserialize, Serialize};

/// Probabilities are clamped this far from 0 and 1, which bounds their logits.
const MARGIN: f32 = 1e-4;

/// A monotonic map from a model's probabilities to observed frequencies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    slope: f32,
    intercept: f32,
}

impl Default for Calibration {
    /// The identity.
    fn default() -> Self {
        Self { slope: 1.0, intercept: 0.0 }
    }
}

impl Calibration {
    /// Returns the calibrated value of `probability`.
    pub fn apply(self, probability: f32) -> f32 {
        let probability = probability.clamp(MARGIN, 1.0 - MARGIN);
        let logit = (probability / (1.0 - probability)).ln();
        1.0 / (1.0 + (-self.slope * logit - self.intercept).exp())
    }

    /// Fits the map to held-out `predictions`: a probability, and whether the event occurred.
    /// A prior keeps the map near the identity if they are few.
    #[cfg(feature = "train")]
    pub fn fit(predictions: &[(f32, bool)]) -> Self {
        const PRIOR_PRECISION: f64 = 5.0;
        const ITERATION_COUNT: usize = 200;
        let logits = predictions.iter().map(|&(probability, outcome)| {
            let probability = f64::from(probability.clamp(MARGIN, 1.0 - MARGIN));
            ((probability / (1.0 - probability)).ln(), f64::from(outcome))
        });
        let logits = Vec::from_iter(logits);
        // Newton's method with a fixed upper bound of the Hessian, which cannot overshoot.
        let sum = |power| logits.iter().map(|(logit, _)| logit.powi(power) / 4.0).sum::<f64>();
        let (a, b, c) = (sum(2) + PRIOR_PRECISION, sum(1), sum(0) + PRIOR_PRECISION);
        let (mut slope, mut intercept) = (1.0, 0.0);
        for _ in 0..ITERATION_COUNT {
            let mut gradient = [PRIOR_PRECISION * (slope - 1.0), PRIOR_PRECISION * intercept];
            for &(logit, outcome) in &logits {
                let error = 1.0 / (1.0 + f64::exp(-slope * logit - intercept)) - outcome;
                gradient = [gradient[0] + error * logit, gradient[1] + error];
            }
            slope -= (c * gradient[0] - b * gradient[1]) / (a * c - b * b);
            intercept -= (a * gradient[1] - b * gradient[0]) / (a * c - b * b);
        }
        Self { slope: slope.max(0.0) as f32, intercept: intercept as f32 }
    }
}

#[cfg(all(test, feature = "train"))]
mod tests {
    use super::*;

    #[test]
    fn recovers_the_map_that_generated_the_outcomes() {
        let mut rng = fastrand::Rng::with_seed(1);
        let expected = Calibration { slope: 0.5, intercept: -1.0 };
        let predictions = Vec::from_iter((0..10_000).map(|_| {
            let probability = rng.f32();
            (probability, rng.f32() < expected.apply(probability))
        }));
        let actual = Calibration::fit(&predictions);
        assert!((actual.slope - 0.5).abs() < 0.05 && (actual.intercept + 1.0).abs() < 0.1);
    }

    #[test]
    fn no_predictions_give_the_identity() {
        assert_eq!(Calibration::fit(&[]), Calibration::default());
    }
}

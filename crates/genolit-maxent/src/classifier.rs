#[cfg(feature = "train")]
mod fit;

#[cfg(feature = "train")]
pub use fit::Examples;
use serde::{Deserialize, Serialize};

use crate::{Feature, Features, Weights, softmax};

/// Present in every example, so that its weights are the intercepts.
const BIAS: Feature = Feature::new("\0bias");

/// A maximum entropy (logistic regression) classifier over the classes `0..classes`.
///
/// With two classes it has one weight per feature, for the log odds of class 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MaxEnt {
    weights: Weights,
}

impl MaxEnt {
    /// The number of classes.
    pub fn classes(&self) -> usize {
        self.weights.width().max(2)
    }

    /// Its weights.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The probability of one class. With two classes it allocates nothing.
    ///
    /// # Panics
    ///
    /// If there is no such class.
    pub fn probability(&self, features: &Features, class: usize) -> f32 {
        if self.classes() > 2 {
            return self.probabilities(features)[class];
        }
        let mut both = [0.0; 2];
        self.fill(features, &mut both);
        both[class]
    }

    /// The probability of each class.
    pub fn probabilities(&self, features: &Features) -> Vec<f32> {
        let mut probabilities = Vec::new();
        self.probabilities_into(features, &mut probabilities);
        probabilities
    }

    /// Like [`Self::probabilities`], into a buffer that is reused.
    pub fn probabilities_into(&self, features: &Features, probabilities: &mut Vec<f32>) {
        probabilities.clear();
        probabilities.resize(self.classes(), 0.0);
        self.fill(features, probabilities);
    }

    /// Returns the row of [weights](Self::weights) that every example has, unless they are all zero.
    pub fn intercepts(&self) -> Option<&[f32]> {
        self.weights.row(BIAS)
    }

    /// Turns a zero for each class into its probability.
    fn fill(&self, features: &Features, probabilities: &mut [f32]) {
        let scores = &mut probabilities[self.classes() - self.weights.width()..];
        if let Some(intercepts) = self.intercepts() {
            scores.copy_from_slice(intercepts);
        }
        self.weights.add_scores(features, scores);
        softmax(probabilities);
    }

    /// How much each of the features' entries speaks for `class` against the other classes' mean,
    /// in log odds.
    pub fn contributions<'a>(
        &'a self,
        features: &'a Features,
        class: usize,
    ) -> impl Iterator<Item = f32> + 'a {
        let others = (self.classes() - 1) as f32;
        let unweighted = self.classes() - self.weights.width();
        features.entries().iter().map(move |&(feature, strength)| {
            let row = self.weights.row(feature).unwrap_or_default();
            let own = class.checked_sub(unweighted).and_then(|at| row.get(at)).unwrap_or(&0.0);
            strength * (own - (row.iter().sum::<f32>() - own) / others)
        })
    }
}

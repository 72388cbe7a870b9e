//! One interface to the two scorers of discrete choices.

use genolit_learn::conditional_logit::ConditionalLogit;
use genolit_learn::mlp::{HiddenLayer, Mlp};
use genolit_maxent::Features;
use serde::{Deserialize, Serialize};

/// The order of the variants is part of stored models.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Scorer {
    Linear(ConditionalLogit),
    Network(Mlp),
}

/// A scorer with the features that it has been given so far.
#[derive(Clone, Copy)]
pub(crate) enum PartialScore<'a> {
    Linear(&'a ConditionalLogit, f32),
    Network(&'a Mlp, HiddenLayer),
}

impl Scorer {
    /// Starts a score with `features` that several alternatives share.
    pub fn start_score(&self, features: &Features) -> PartialScore<'_> {
        match self {
            Self::Linear(model) => PartialScore::Linear(model, model.score(features)),
            Self::Network(model) => PartialScore::Network(model, model.compute_layer(features)),
        }
    }

    /// Returns what each entry of `features` adds to their score.
    pub fn list_contributions(&self, features: &Features) -> Vec<f32> {
        match self {
            Self::Linear(model) => model.contributions(features).collect(),
            Self::Network(model) => model.contributions(features).collect(),
        }
    }
}

impl PartialScore<'_> {
    pub fn add_features(self, features: &Features) -> Self {
        match self {
            Self::Linear(model, sum) => {
                Self::Linear(model, sum + model.contributions(features).sum::<f32>())
            }
            Self::Network(model, layer) => {
                Self::Network(model, model.add_features(layer, features))
            }
        }
    }

    /// The log odds against NIL.
    pub fn score(&self) -> f32 {
        match self {
            Self::Linear(_, sum) => *sum,
            Self::Network(_, layer) => layer.score(),
        }
    }
}

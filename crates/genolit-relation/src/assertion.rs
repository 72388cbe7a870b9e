//! Decides whether a scored pair is affirmed, negated or hedged, whose claim it is, and of what kind.
//!
//! A model with claim classifiers decides by those (`learned`), with the rules as features. Any other
//! model decides by the rules alone (`decision`).
//!
//! Both run after a model has scored all pairs, with read-only access to the candidate set. Neither
//! the [features](crate::features) nor the [model](crate::model) import this module, so a change to
//! a rule or to a list in `assertion/words/` changes no model score. Such a change does require
//! retraining the built-in claim classifiers.

pub(crate) mod claim_features;
pub(crate) mod decision;
mod findings;
pub(crate) mod learned;
mod non_arguments;
mod overrides;
mod paths;
mod retraction;
mod settings;
pub(crate) mod statements;
mod subgroups;
mod words;

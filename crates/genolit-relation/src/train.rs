//! Trains relation models and corrections.
//!
//! Nothing here is read by a stored model, so its hyperparameters are free to change.

mod attributes;
pub(crate) mod claims;
mod cross_validation;
mod encoder;
pub(crate) mod error;
mod examples;
mod lexical;
mod networks;
pub(crate) mod report;
pub(crate) mod reviews;
pub(crate) mod self_training;
mod stacking;
pub(crate) mod trainer;
mod triggers;

//! Runs a trained model over documents.

mod builder;
mod explanation;
pub(crate) mod extraction;
mod reviewed_evidence;

//! Candidate generation: which mentions and entities of a document may be related.
//!
//! Stored models were trained on these candidates, and their [features](crate::features) count and
//! compare them. The limits and orders in this module are therefore frozen, as the features are.

mod anaphora;
pub(crate) mod concept_index;
pub(crate) mod frames;
pub(crate) mod pairing;
pub(crate) mod set;
pub(crate) mod types;
pub(crate) mod windows;

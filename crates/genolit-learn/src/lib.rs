//! General learners, independent of any task. Each has its own module.
//!
//! Models are immutable, `Send + Sync`, and implement serde's traits. Their serialized layout is
//! part of the model files that embed them, and does not change. Trainers need the `train` feature,
//! and are deterministic.
//!
//! Sparse features, logistic regression, CRFs and [`softmax`](genolit_maxent::softmax) are in
//! [`genolit_maxent`].

pub mod boosted_trees;
pub mod calibration;
pub mod choice;
pub mod conditional_logit;
pub mod dense_network;
#[cfg(feature = "train")]
pub mod embedding;
pub mod embedding_bag;
pub mod joint;
pub mod mlp;
pub mod retrieval;
mod vector;

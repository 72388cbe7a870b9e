//! Maximum entropy classifiers and linear-chain CRFs over sparse features, for any task.
//!
//! ```
//! use genolit_maxent::{Examples, Features, Trainer};
//!
//! fn words(text: &str) -> Features {
//!     let mut features = Features::new();
//!     text.split(' ').for_each(|word| features.add("word", word));
//!     features
//! }
//!
//! let mut examples = Examples::new(2);
//! examples.push(&words("causes the disease"), 1);
//! examples.push(&words("was measured in the clinic"), 0);
//! let model = Trainer::default().fit(&examples, |_| {})?;
//!
//! assert!(model.probability(&words("causes cancer"), 1) > 0.5);
//! # Ok::<(), genolit_maxent::TrainError>(())
//! ```
//!
//! Features are hashes, so no string is built to score an example. Training needs the `train`
//! feature, which is on by default.
//!
//! - `Trainer` fits either model with L-BFGS (OWL-QN under an L1 penalty) on the caller's rayon
//!   pool. The data is cut into shards by its size alone and their gradients are summed in order,
//!   so the weights do not depend on the number of threads.
//! - `OnlineTrainer` fits a CRF with AdaGrad and dropout, on one thread and in far fewer passes.
//!
//! The models implement serde's traits, and check their shape when they are deserialized.

mod buckets;
mod classifier;
mod crf;
mod directory;
mod feature;
mod index;
mod probability;
mod search;
#[cfg(feature = "train")]
mod train;
mod weights;

#[cfg(feature = "train")]
pub use classifier::Examples;
pub use classifier::MaxEnt;
pub use crf::{Chain, Crf, Lattice};
#[cfg(feature = "train")]
pub use crf::{OnlineTrainer, Sequences};
pub use directory::Directory;
pub use feature::{Feature, Features, Value};
pub use index::FeatureIndex;
pub use probability::{logit, sigmoid, softmax};
pub use search::find_by_hash;
#[cfg(feature = "train")]
pub use train::{Progress, TrainError, Trainer};
pub use weights::Weights;

//! A feed-forward classifier over dense features, with one hidden layer of rectified units.
//!
//! Each value is compressed by a signed square root, so that counts and probabilities can stand side
//! by side. A row also has one category, which selects the biases of the hidden units. The model is
//! an ensemble of two networks with different seeds, whose logits are averaged.
//!
//! The example needs the `train` feature.
//!
//! ```
//! # #[cfg(feature = "train")] {
//! use genolit_learn::dense_network::{Example, Trainer};
//!
//! // One column. A row is in class 1 if its value lies between 300 and 600.
//! let values = Vec::from_iter((0..900).map(|value| [value as f32]));
//! let examples = Vec::from_iter(values.iter().map(|row| {
//!     Example { row, category: 0, class: (300.0..600.0).contains(&row[0]).into() }
//! }));
//! let network = Trainer { epoch_count: 100, batch_size: 8, l2: 0.0 }.fit(&examples, 2);
//!
//! let compute_log_odds = |value| network.compute_log_odds(&[value], 0);
//! assert_eq!([100.0, 450.0, 800.0].map(|value| compute_log_odds(value) > 0.0), [false, true, false]);
//! # }
//! ```

mod model;
#[cfg(feature = "train")]
mod train;

pub use model::DenseNetwork;
#[cfg(feature = "train")]
pub use train::{Example, Trainer};

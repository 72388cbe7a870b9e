//! A small neural network over sparse features, for multi-instance classification.
//!
//! An instance is the sum of the embeddings of its features, as in fastText (Joulin et al., "Bag of
//! tricks for efficient text classification", EACL, 2017). A hidden layer of linear and rectified
//! units maps that sum to the odds of each class against "no class". The odds of a *bag* of instances
//! are the sums of theirs, so training needs a label only for each bag.
//!
//! The example needs the `train` feature.
//!
//! ```
//! # #[cfg(feature = "train")] {
//! use genolit_learn::embedding_bag::{BagLabel, Bags, Learner};
//! use genolit_maxent::Features;
//!
//! let [causes, filler] = ["causes", "filler"].map(|word| {
//!     let mut features = Features::new();
//!     features.add("word", word);
//!     features
//! });
//! let mut bags = Bags::default();
//! for _ in 0..200 {
//!     bags.push_bag([[&causes], [&filler]], BagLabel::Class(0), 1.0);
//!     bags.push_bag([[&filler]], BagLabel::Negative, 1.0);
//! }
//! let mut learner = Learner::new(&bags, 1, 1);
//! for _ in 0..5 {
//!     learner.run_epoch((0..bags.len()).collect(), 0.1, 0.0);
//! }
//! let (model, mut odds) = (learner.build_model(100), Vec::new());
//! model.append_odds([&causes], &mut odds);
//! model.append_odds([&filler], &mut odds);
//! assert!(odds[0] > 1.0 && odds[1] < 1.0);
//! # }
//! ```

mod model;
#[cfg(feature = "train")]
mod train;

pub use model::EmbeddingBag;
#[cfg(feature = "train")]
pub use train::{BagLabel, Bags, Learner};

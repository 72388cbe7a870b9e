//! Retrieval by learned embeddings: finds the most probable of thousands of classes for a bag of
//! features.
//!
//! Each feature and each class has a vector. A bag's vector is the sum of its features' vectors,
//! divided by the square root of their number, and the class probabilities are the softmax of its
//! dot products with the class vectors. Features that predict the same classes get similar vectors,
//! so a bag finds classes whose examples share none of its features. The vectors are stored as
//! bytes, and read in place.
//!
//! ```
//! # #[cfg(feature = "train")] {
//! use genolit_learn::retrieval::Retriever;
//! use genolit_maxent::Feature;
//!
//! let [renal, kidney, liver] = ["renal", "kidney", "liver"].map(Feature::new);
//! let examples = [(vec![renal], 0), (vec![kidney], 0), (vec![liver], 1)];
//! let retriever = Retriever::fit(&examples, 100);
//! assert_eq!(retriever.find_classes(&[kidney], 1)[0].0, 0);
//! # }
//! ```

mod model;
#[cfg(feature = "train")]
mod train;

pub use model::Retriever;

//! The features that stored models read. **This module is append-only.**
//!
//! A stored model holds weights by the hash of a feature's name and value, and trees by the index
//! of a dense feature. It gives the same scores in every release only if none of these changes:
//!
//! - the name, value and order of any feature, even where a name reads like prose;
//! - the constants and conditions that compute them, and the order of floating-point operations;
//! - the word lists in `features/words/`;
//! - the [candidates](crate::candidates), and the paths and stances that `genolit-deppath` and
//!   `genolit-claim` compute.
//!
//! To improve a feature, add one under a new name: a stored model has no weight for it. A new dense
//! feature takes a column after all others, or needs a new format version.
//!
//! Nothing here depends on the tunable rules in [`assertion`](crate::assertion). Those may call
//! this module, and take their own copy of whatever they need to change.

pub(crate) mod config;
pub(crate) mod context;
pub(crate) mod dense;
pub(crate) mod encoder;
pub(crate) mod extractor;
mod lexical;
mod parallelism;
pub(crate) mod patterns;
pub(crate) mod procedure;
pub(crate) mod reporting;
pub(crate) mod reviews;
pub(crate) mod stance;
mod trend;
pub(crate) mod triggers;

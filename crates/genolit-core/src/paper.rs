//! The identity of a paper across databases, and the status of each of its records.

mod fingerprint;
mod ids;
mod index;
mod key;
mod retraction;
mod status;
#[cfg(test)]
mod tests;

pub use self::ids::{IdType, PaperIds};
pub use self::index::{Insertion, PaperIndex, PaperStatus};
pub use self::key::{PaperAlias, RecordKey};
pub use self::retraction::{is_retraction_title, is_retraction_type};
pub use self::status::RecordStatus;

//! Gives all spellings of one variant the same identity.
//!
//! A mention or query becomes a description. Each description is resolved against its gene, and the
//! resolutions of one variant are combined into an id.

mod combination;
mod concepts;
mod confirmation;
mod description;
mod evidence;
mod groups;
mod naming;
mod neighbours;
mod query;
mod repeats;
mod resolution;
mod spellings;
mod stage;
mod symbols;

pub use self::evidence::{GeneEvidence, Support};
pub use self::query::{Identity, QueryError};
pub use self::stage::VariantIdentifier;
pub use self::symbols::GeneSymbolRecognizer;

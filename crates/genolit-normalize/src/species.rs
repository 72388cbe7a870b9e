//! Species assignment: the taxon of each gene mention.
//!
//! `mentions` indexes a document's species mentions, `taxa` lists the species that its genes may
//! belong to, and `selection` gives their probabilities, with `topic` as an input.
//!
//! The published method and the models of format version 1 assign a species before the gene is known:
//! `features` and `classifier` give the probabilities, and `decision` combines them with `rules`.

mod classifier;
mod decision;
mod features;
pub(crate) mod mentions;
pub(crate) mod pathogens;
pub(crate) mod rules;
pub(crate) mod selection;
mod taxa;
pub(crate) mod topic;

pub(crate) use decision::{SpeciesAssigner, SpeciesAssignment};

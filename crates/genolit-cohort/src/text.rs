//! Patients and cohorts in running text.
//!
//! A sentence is split into tagged [`chunks`], which the [`chunker`] merges. [`attachment`] rules
//! link people to their descriptions, and [`coreference`] groups the people across sentences.

pub(crate) mod anaphora;
mod attachment;
mod chunker;
pub(crate) mod chunks;
mod coreference;
pub(crate) mod cues;
mod fact_cache;
mod facts;
mod gazetteer;
mod quantities;
mod stage;

pub use gazetteer::Gazetteer;
pub use stage::Cohorts;

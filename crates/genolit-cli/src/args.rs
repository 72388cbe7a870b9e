//! Groups of options that several commands share.

pub mod bulk;
pub mod filters;
pub mod input;
pub mod linking;
pub mod listing;
pub mod output;
pub mod pipeline;
pub mod relation;

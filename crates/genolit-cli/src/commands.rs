//! One module for each subcommand.

pub mod agree;
pub mod completions;
pub mod convert;
pub mod evaluate;
pub mod extract;
pub mod fetch;
pub mod index;
pub mod lexicon;
pub mod merge;
pub mod rank;
pub mod report;
pub mod search;
pub mod train;

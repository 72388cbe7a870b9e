//! Runs the real program. All texts here are invented.

mod bulk;
mod cohorts;
mod completions;
mod convert;
mod curation;
mod evaluate;
mod extract;
mod fetch;
mod fixtures;
mod formats;
mod identity;
mod index;
mod lexicon;
mod linking;
mod overwrite;
mod rank;
mod report;
mod sandbox;
#[cfg(unix)]
mod signals;
mod train_mentions;
mod train_relations;
mod train_syntax;

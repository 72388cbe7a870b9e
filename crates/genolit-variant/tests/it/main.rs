//! The crate's integration tests.

mod catalog;
#[cfg(feature = "built-in")]
mod identity;
mod indels;
mod mapping;
mod names;
mod text;

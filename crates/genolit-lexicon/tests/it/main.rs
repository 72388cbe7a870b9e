//! Tests of the index and of its sources.

mod index;
mod sources;

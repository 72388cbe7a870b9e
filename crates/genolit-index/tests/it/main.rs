//! All texts here are invented.

mod fixtures;
mod identity;
mod search;
mod storage;

//! The dense features of an entity pair, which the boosted trees and the networks read by column index.
//!
//! A row of the second pass starts with the columns of the first.

mod consistency;
mod extended;
mod first_pass;
pub(crate) mod matrix;
mod row;
mod second_pass;
mod statistics;

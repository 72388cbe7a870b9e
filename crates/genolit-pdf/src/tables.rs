//! Finds the tables of a page and recovers their rows and cells.

mod cells;
mod columns;
mod continuation;
mod grid;
mod label_columns;
mod regions;
mod row_groups;
mod wrapping;

pub(crate) use continuation::append_continuation;
pub(crate) use grid::RawTable;
pub(crate) use regions::extract_tables;

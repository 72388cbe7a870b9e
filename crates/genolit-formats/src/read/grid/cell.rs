//! The cells of a sheet, and the limits on them.

use std::ops::Range;

use crate::common::text::collapse_whitespace;
use crate::error::ReadError;
use crate::limits::{MAX_CELLS, MAX_RECORD_BYTES};

/// A non-blank cell, with the rows and columns of its sheet that it covers.
pub(crate) struct GridCell {
    pub(crate) rows: Range<usize>,
    pub(crate) columns: Range<usize>,
    pub(crate) text: String,
}

/// Creates the cells of one file, and enforces the limits on their number and size.
#[derive(Default)]
pub(crate) struct CellCounter {
    cell_count: usize,
    byte_count: usize,
}

impl CellCounter {
    /// Returns the cell at `row` and `column`, or `None` if `text` is blank.
    pub(crate) fn create_cell(
        &mut self,
        row: usize,
        column: usize,
        text: &str,
    ) -> Result<Option<GridCell>, ReadError> {
        self.byte_count += text.len();
        if self.byte_count > MAX_RECORD_BYTES {
            return Err(ReadError::report_size_limit("the text of the cells", MAX_RECORD_BYTES));
        }
        let text = collapse_whitespace(text.trim());
        self.cell_count += usize::from(!text.is_empty());
        if self.cell_count > MAX_CELLS {
            return Err(ReadError::OverLimit {
                subject: "the file",
                limit: MAX_CELLS,
                unit: "cells",
            });
        }
        let (rows, columns) = (row..row + 1, column..column + 1);
        Ok((!text.is_empty()).then_some(GridCell { rows, columns, text }))
    }
}

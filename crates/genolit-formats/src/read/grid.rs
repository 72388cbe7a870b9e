//! Lays out a sheet of cells as tables with captions, headers and notes.

mod cell;
mod header;

use std::ops::Range;

use genolit_core::{Cell, PassageKind};

pub(crate) use self::cell::{CellCounter, GridCell};
pub(crate) use self::header::is_data_header;
use self::header::{count_header_rows, is_repeated_header};
use super::outline::{OutlineBuilder, has_table_label};
use super::passages::PassageContext;
use super::table::MAX_TABLE_COLUMNS;
use crate::error::ReadError;

/// The cells of one sheet or Word table, sorted by row and then by column.
#[derive(Default)]
pub(crate) struct Grid {
    /// The name of the sheet, which is a caption of each of its tables.
    pub(crate) name: String,
    pub(crate) cells: Vec<GridCell>,
    /// The number of leading rows that the file marks as headers.
    pub(crate) header_row_count: usize,
}

impl Grid {
    /// Iterates over the rows that have a cell.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[GridCell]> {
        self.cells.chunk_by(|left, right| left.rows.start == right.rows.start)
    }

    /// Appends the grid's tables to `outline`.
    pub(crate) fn add_to(&self, outline: &mut OutlineBuilder) -> Result<(), ReadError> {
        let first_column = self.cells.iter().map(|cell| cell.columns.start).min().unwrap_or(0);
        if self.cells.iter().any(|cell| cell.columns.start - first_column >= MAX_TABLE_COLUMNS) {
            let (subject, limit) = ("a table", MAX_TABLE_COLUMNS);
            return Err(ReadError::OverLimit { subject, limit, unit: "columns" });
        }
        let rows: Vec<&[GridCell]> = self.rows().collect();
        let mut start = 0;
        while start < rows.len() {
            let end = start + measure_table(&rows[start..]);
            self.add_table(&rows[start..end], first_column, outline);
            start = end;
        }
        Ok(())
    }

    fn add_table(&self, rows: &[&[GridCell]], first_column: usize, outline: &mut OutlineBuilder) {
        let table = Some(outline.begin_table());
        // In a table of one column, only a labelled row is a title.
        let is_wide = rows.iter().any(|row| row.len() > 1);
        let left_edge = rows.iter().map(|row| row[0].columns.start).min().unwrap_or(0);
        let is_note = |row: &&&[GridCell]| {
            is_wide
                && matches!(row, [cell] if cell.columns.start == left_edge && cell.rows.len() == 1)
        };
        let is_title = |row: &&&[GridCell]| {
            // A single merged cell further right heads a group of columns.
            is_note(row)
                || is_labelled(row)
                || is_wide
                    && matches!(row, [cell] if cell.columns.len() == 1 && cell.rows.len() == 1)
        };
        let (titles, rows) = rows.split_at(rows.iter().take_while(is_title).count());
        let (rows, notes) =
            rows.split_at(rows.len() - rows.iter().rev().take_while(is_note).count());

        outline.add_caption(table, &self.name);
        let add_captions = |rows: &[&[GridCell]], outline: &mut OutlineBuilder| {
            rows.iter().copied().flatten().for_each(|cell| outline.add_caption(table, &cell.text));
        };
        add_captions(titles, outline);
        let marked_count = rows.partition_point(|row| row[0].rows.start < self.header_row_count);
        // Some Word tables mark every row as a header.
        let header_count = match marked_count {
            count if count > 0 && count < rows.len() => count,
            _ => count_header_rows(rows),
        };
        let context = PassageContext { table, ..outline.context.clone() };
        for (row_index, row) in rows.iter().enumerate() {
            outline.passages.separator = "\n";
            for (cell_index, cell) in row.iter().enumerate() {
                let mut columns = cell.columns.clone();
                if row_index + 1 < header_count {
                    columns.end = extend_group_header(row, cell_index, rows[row_index + 1]);
                }
                let end = (columns.end - first_column).min(MAX_TABLE_COLUMNS);
                let position = Cell {
                    rows: row_index..rows.partition_point(|row| row[0].rows.start < cell.rows.end),
                    columns: columns.start - first_column..end,
                    is_header: row_index < header_count,
                };
                let passage =
                    context.add_passage(&mut outline.passages, PassageKind::Cell, &cell.text);
                passage.into_iter().for_each(|passage| passage.cell = Some(position.clone()));
                outline.passages.separator = "\t";
            }
        }
        outline.passages.separator = "\n";
        add_captions(notes, outline);
    }
}

/// Returns whether `row` is a table's label, alone or with its title in a second cell.
fn is_labelled(row: &[GridCell]) -> bool {
    row.len() <= 2 && has_table_label(&row[0].text)
}

/// Returns the number of `rows` in the first table. The next starts at a label, or at a header
/// below an empty row.
fn measure_table(rows: &[&[GridCell]]) -> usize {
    let first_wide = rows.iter().position(|row| row.len() > 1 && !is_labelled(row)).unwrap_or(0);
    let starts_table = |&index: &usize| {
        let has_gap = rows[index - 1][0].rows.start + 1 < rows[index][0].rows.start;
        // The header may have a title of its own.
        let header = rows.get(index + usize::from(rows[index].len() == 1));
        is_labelled(rows[index])
            || has_gap && header.is_some_and(|row| is_repeated_header(row, rows[first_wide]))
    };
    (first_wide + 2..rows.len()).find(starts_table).unwrap_or(rows.len())
}

/// Returns the end column of a header. Where cells are not merged, as in CSV, it also heads the
/// adjacent columns that have a cell only in the row `below`.
fn extend_group_header(row: &[GridCell], index: usize, below: &[GridCell]) -> usize {
    let Range { start, end } = row[index].columns;
    let has_cell_below =
        |column: usize| below.binary_search_by_key(&column, |cell| cell.columns.start).is_ok();
    if end > start + 1 || !has_cell_below(start) {
        return end;
    }
    let limit = row.get(index + 1).map_or(usize::MAX, |next| next.columns.start);
    (end..limit).find(|&column| !has_cell_below(column)).unwrap_or(limit).max(end)
}

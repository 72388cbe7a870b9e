//! Computes the cell grid of an XHTML or OASIS table.

use genolit_core::{Cell, PassageKind};

use super::passages::{PassageContext, TextBuilder};
use super::xml::Element;

/// The maximum number of columns in a table.
pub(crate) const MAX_TABLE_COLUMNS: usize = 1000;

/// Appends each non-blank cell, one row per line. The error describes the expected input.
pub(crate) fn add_cells(
    table: &Element,
    context: &PassageContext,
    passages: &mut TextBuilder,
) -> Result<(), String> {
    let mut rows = Vec::new();
    collect_rows(table, false, &mut rows);
    // A second table under the same caption continues the row numbers of the first.
    let previous_passage = passages.last_passage().filter(|last| last.table == context.table);
    let first_row =
        previous_passage.and_then(|last| last.cell.as_ref()).map_or(0, |cell| cell.rows.end);
    let end_row = first_row + rows.len();
    // For each column, the first row that no row span from above covers.
    let mut first_free_rows: Vec<usize> = Vec::new();
    for (row, (element, is_in_header)) in (first_row..).zip(rows) {
        let is_header = is_in_header || element.elements().all(|cell| cell.name() == "th");
        let (mut column, mut separator) = (0, "\n");
        for cell in element.elements() {
            while first_free_rows.get(column).is_some_and(|&free| free > row) {
                column += 1;
            }
            let [height, width] = parse_spans(cell);
            let rows = row..row.saturating_add(height).min(end_row);
            let columns = column..column + width.min(MAX_TABLE_COLUMNS);
            if columns.end > MAX_TABLE_COLUMNS {
                return Err(format!("a table of at most {MAX_TABLE_COLUMNS} columns"));
            }
            column = columns.end;
            first_free_rows.resize(first_free_rows.len().max(column), 0);
            first_free_rows[columns.clone()].fill(rows.end);
            passages.separator = separator;
            if let Some(passage) =
                context.add_passage(passages, PassageKind::Cell, &cell.cell_text())
            {
                passage.cell = Some(Cell { rows, columns, is_header });
                separator = "\t";
            }
        }
    }
    passages.separator = "\n";
    Ok(())
}

/// Appends each row to `rows`, with whether it is in the table header.
fn collect_rows<'a>(
    parent: &'a Element<'a>,
    is_in_header: bool,
    rows: &mut Vec<(&'a Element<'a>, bool)>,
) {
    // The footer may precede the body in the file.
    let (footers, others): (Vec<_>, Vec<_>) =
        parent.elements().partition(|element| element.name() == "tfoot");
    for part in others.into_iter().chain(footers) {
        match part.name() {
            "tr" | "row" => rows.push((part, is_in_header)),
            name => collect_rows(part, name == "thead", rows),
        }
    }
}

/// Returns the row span and column span of `cell`.
fn parse_spans(cell: &Element) -> [usize; 2] {
    // OASIS names its columns, in practice as col1, col2 and so on.
    let parse_number = |name| -> Option<usize> {
        cell.attribute(name)?.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
    };
    let height = parse_number("rowspan").or_else(|| parse_number("morerows")?.checked_add(1));
    let span_from_names =
        || parse_number("nameend")?.checked_sub(parse_number("namest")?)?.checked_add(1);
    [height, parse_number("colspan").or_else(span_from_names)].map(|size| size.unwrap_or(1).max(1))
}

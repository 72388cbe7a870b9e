//! Joins the parts of a table that continues in another column or on another page.

use super::grid::{RawCell, RawTable};
use crate::text::{fold_letters, parse_caption_label};

/// Appends `next` to `table` if it continues it, and otherwise returns it. `is_adjacent` says
/// whether no text lies between them.
pub(crate) fn append_continuation(
    table: &mut RawTable,
    mut next: RawTable,
    is_adjacent: bool,
) -> Option<RawTable> {
    let last_page = table.cells.last().map_or(table.page, |cell| cell.page);
    let label = table.caption.as_deref().and_then(parse_caption_label);
    let is_continuation = match &next.caption {
        Some(caption) => {
            let is_marked =
                fold_letters(caption).contains("cont") || Some(caption) == table.caption.as_ref();
            is_marked && label.is_some() && label == parse_caption_label(caption)
        }
        None => {
            is_adjacent
                && (next.page > last_page || next.rect.left > table.rect.right)
                && next.column_count == table.column_count
        }
    };
    if !is_continuation || next.page > last_page + 1 {
        return Some(next);
    }
    let fold_header = |cells: &[RawCell]| {
        let header = cells.iter().take_while(|cell| cell.is_header);
        header.flat_map(|cell| cell.text.split_whitespace()).collect::<String>()
    };
    let is_repeated = fold_header(&table.cells) == fold_header(&next.cells);
    // Other headers mean that the table continues with further columns.
    if !is_repeated
        && next.has_ruled_header
        && next.caption.is_some()
        && table.column_count != next.column_count
    {
        return Some(next);
    }
    let keeps_header = !is_repeated && next.has_ruled_header && next.caption.is_some();
    next.cells.retain(|cell| !(is_repeated && cell.is_header));
    let first_row = next.cells.first().map_or(0, |cell| cell.rows.start);
    let row_count =
        table.cells.iter().rev().take(1024).map(|cell| cell.rows.end).max().unwrap_or(0);
    if !keeps_header {
        continue_row_group(&mut table.cells, row_count, &next.cells);
    }
    table.cells.extend(next.cells.into_iter().map(|cell| RawCell {
        rows: cell.rows.start - first_row + row_count..cell.rows.end - first_row + row_count,
        is_header: cell.is_header && keeps_header,
        ..cell
    }));
    table.notes.append(&mut next.notes);
    None
}

/// Extends the last label in the first column of `cells`, which have `row_count` rows, over the rows
/// of `next_cells` that precede their own first label, if a label of that column already spans rows.
fn continue_row_group(cells: &mut [RawCell], row_count: usize, next_cells: &[RawCell]) {
    let is_label = |cell: &RawCell| cell.columns.start == 0;
    let is_group = |cell: &RawCell| is_label(cell) && !cell.is_header && cell.rows.len() > 1;
    if !cells.iter().rev().take(1024).any(is_group) {
        return;
    }
    let label = cells.iter_mut().rev().take(1024).find(|cell| is_label(cell));
    if let Some(label) = label.filter(|label| !label.is_header && label.rows.end == row_count)
        && let Some(last) = next_cells.iter().take_while(|cell| !is_label(cell)).last()
    {
        label.rows.end += last.rows.start + 1 - next_cells[0].rows.start;
    }
}

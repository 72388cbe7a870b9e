//! Arranges cells in rows, and finds the header.

use std::ops::Range;

use super::cells::{CellText, build_cells};
use super::row_groups::extend_group_labels;
use crate::geometry::Rect;
use crate::layout::frame::{Frame, Line};
use crate::layout::paragraphs::compute_bounds;

/// The maximum number of header rows.
const MAX_HEADER_ROWS: usize = 4;

/// A table whose texts are raw, as described in [`crate::text`].
pub(crate) struct RawTable {
    pub page: u32,
    pub rect: Rect,
    /// The position of its first glyph in drawing order.
    pub order: u32,
    pub caption: Option<String>,
    /// The cells, ordered by first row and then by first column.
    pub cells: Vec<RawCell>,
    /// The page and text of each footnote.
    pub notes: Vec<(u32, String)>,
    pub column_count: usize,
    /// Whether a ruling line, rather than the default of one row, determined the header.
    pub has_ruled_header: bool,
}

pub(crate) struct RawCell {
    pub text: String,
    pub page: u32,
    pub rect: Rect,
    /// The position of its first glyph in drawing order.
    pub order: u32,
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub is_header: bool,
}

/// Builds a table without caption or footnotes. Returns `None` if `lines` form only one row or column.
pub(super) fn build_table(lines: Vec<Line>, frame: &Frame) -> Option<RawTable> {
    let rect = compute_bounds(&lines);
    let order = lines.first()?.words[0].order.start;
    let (mut cells, columns) = build_cells(lines, frame);
    let row_positions = find_row_positions(&cells);
    if columns.len() < 2 || row_positions.len() < 2 {
        return None;
    }
    let locate_rows = |rect: Rect| {
        let start = row_positions.partition_point(|&y| y < rect.top);
        start..row_positions.partition_point(|&y| y <= rect.bottom).max(start + 1)
    };
    let is_wide = |rule: &Rect| rule.overlap_x(rect) > 0.9 * rect.width();
    let header_rule = frame.find_rules(row_positions[0], rect.bottom).find(is_wide);
    let header_row_count = header_rule
        .map(|rule| row_positions.partition_point(|&y| y < rule.top))
        .filter(|&count| count <= MAX_HEADER_ROWS && count < row_positions.len());
    // A short rule under a header cell shows which columns it spans.
    let header_rects: Vec<Rect> = cells
        .iter()
        .map(|cell| cell.rect)
        .filter(|&rect| locate_rows(rect).start < header_row_count.unwrap_or(1))
        .take(1024)
        .collect();
    for cell in cells.iter_mut().filter(|cell| header_rects.contains(&cell.rect)) {
        let mut rules = frame.find_rules(cell.rect.bottom - 1.0, cell.rect.bottom + 8.0);
        if let Some(rule) =
            rules.find(|rule| !is_wide(rule) && rule.overlap_x(cell.rect) > 0.8 * cell.rect.width())
        {
            let is_shared = header_rects.iter().any(|other| {
                *other != cell.rect
                    && other.overlap_y(cell.rect) > 0.0
                    && other.overlap_x(rule) > 0.0
            });
            if !is_shared {
                cell.columns = columns.locate(rule);
            }
        }
    }
    let convert = |CellText { text, rect, columns, order }| {
        let rows = locate_rows(rect);
        let is_header = rows.start < header_row_count.unwrap_or(1);
        RawCell { text, page: frame.page, rect, order, rows, columns, is_header }
    };
    let mut cells: Vec<RawCell> = cells.into_iter().map(convert).collect();
    cells.sort_by_key(|cell| (cell.rows.start, cell.columns.start));
    extend_group_labels(&mut cells, frame);
    Some(RawTable {
        page: frame.page,
        rect,
        order,
        caption: None,
        cells,
        notes: Vec::new(),
        column_count: columns.len(),
        has_ruled_header: header_row_count.is_some(),
    })
}

/// Returns the fewest y positions such that each cell contains one. Each is a row.
fn find_row_positions(cells: &[CellText]) -> Vec<f32> {
    let mut spans: Vec<Rect> = cells.iter().map(|cell| cell.rect).collect();
    spans.sort_by(|left, right| left.bottom.total_cmp(&right.bottom));
    let mut positions: Vec<f32> = Vec::new();
    for span in spans {
        if positions.last().is_none_or(|&y| y < span.top) {
            positions.push(span.bottom - 0.2 * span.height().min(8.0));
        }
    }
    positions
}

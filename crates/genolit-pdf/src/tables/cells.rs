//! Joins the lines of a table into cells.

use std::ops::Range;

use super::columns::Columns;
use super::wrapping::{Segment, select_continuations};
use crate::geometry::{Rect, compute_median};
use crate::layout::frame::{Frame, Line, split_rows};
use crate::layout::paragraphs::compute_bounds;

/// The bounds, in ems, on the widest gap within a cell, which depends on the table's usual space.
const MAX_CELL_SPACE: Range<f32> = 0.45..0.65;

/// The text of one cell, or of one line of it.
pub(super) struct CellText {
    /// Raw text, as described in [`crate::text`].
    pub text: String,
    pub rect: Rect,
    pub columns: Range<usize>,
    /// The position of its first glyph in drawing order.
    pub order: u32,
}

/// Returns the cells that `lines` form, and their columns.
pub(super) fn build_cells(lines: Vec<Line>, frame: &Frame) -> (Vec<CellText>, Columns) {
    let is_ruled_off = |line: &Line, left: f32, right: f32| {
        right - left > 0.3 * line.size
            && frame.vertical_rules.iter().take(2048).any(|rule| {
                (left..right).contains(&rule.center()[0]) && rule.overlap_y(line.rect) > 0.0
            })
    };
    let spaces = lines.iter().flat_map(|line| {
        line.words.array_windows().map(|[left, right]| (right.left - left.right) / line.size)
    });
    let max_space = (1.8
        * compute_median(spaces.filter(|&space| space < MAX_CELL_SPACE.start)).unwrap_or(1.0))
    .clamp(MAX_CELL_SPACE.start, MAX_CELL_SPACE.end);
    let lines = split_lines(lines, |line, left, right| {
        right - left > max_space * line.size || is_ruled_off(line, left, right)
    });
    let header_bottom = find_header_rule(&lines, frame);
    let mut columns = Columns::new(&lines, header_bottom);
    let mut lines = split_lines(lines, |line, left, right| {
        right - left > 0.4 * line.size && columns.is_boundary(left, right)
    });
    lines.sort_by(|left, right| left.baseline.total_cmp(&right.baseline));
    merge_exclusive_columns(&mut columns, &lines);
    let segments = build_segments(&lines, &columns);
    let continues_cell = select_continuations(&segments, frame, header_bottom);
    let (mut cells, mut cell_indices): (Vec<CellText>, Vec<usize>) = (Vec::new(), Vec::new());
    for (segment, continues_cell) in segments.into_iter().zip(continues_cell) {
        let Segment { line, text, columns, upper, .. } = segment;
        if let Some(upper) = upper.filter(|_| continues_cell) {
            cell_indices.push(cell_indices[upper]);
            let cell = &mut cells[cell_indices[upper]];
            cell.text.extend(["\n", &text]);
            cell.rect = cell.rect.union(line.rect);
        } else {
            cell_indices.push(cells.len());
            cells.push(CellText {
                text,
                rect: line.rect,
                columns,
                order: line.words[0].order.start,
            });
        }
    }
    (cells, columns)
}

/// Returns the y of the first rule across the table if it is near the top, or else `f32::MIN`.
fn find_header_rule(lines: &[Line], frame: &Frame) -> f32 {
    let bounds = compute_bounds(lines);
    let size = lines.first().map_or(0.0, |line| line.size);
    let mut rules = frame
        .find_rules(bounds.top + 0.7 * size, (bounds.bottom - size).min(bounds.top + 8.0 * size));
    rules
        .find(|rule| rule.overlap_x(bounds) > 0.9 * bounds.width())
        .map_or(f32::MIN, |rule| rule.top)
}

/// Splits `lines` at each space, given by its left and right edge, for which `is_break` holds.
fn split_lines(lines: Vec<Line>, is_break: impl Fn(&Line, f32, f32) -> bool) -> Vec<Line> {
    let split = |line: &Line| {
        let parts = line.words.chunk_by(|left, right| !is_break(line, left.right, right.left));
        parts.map(|words| Line::new(words.to_vec(), line.baseline, line.size)).collect::<Vec<_>>()
    };
    lines.iter().flat_map(split).collect()
}

/// Merges neighboring columns that no row fills both of, such as a left-aligned header and its
/// right-aligned values.
fn merge_exclusive_columns(columns: &mut Columns, lines: &[Line]) {
    let mut shared_counts = vec![0; columns.len()];
    let mut cell_counts = vec![0; columns.len() + 1];
    for row in split_rows(lines, |line| (line.baseline, line.size)) {
        let mut starts: Vec<usize> =
            row.iter().map(|line| columns.locate(line.rect).start).collect();
        starts.sort_unstable();
        starts.iter().for_each(|&start| cell_counts[start] += 1);
        for [left, _] in starts.array_windows().filter(|[left, right]| left + 1 == *right) {
            shared_counts[*left] += 1;
        }
    }
    let mut index = columns.len();
    while index > 1 {
        index -= 1;
        if shared_counts[index - 1] == 0 && cell_counts[index - 1].min(cell_counts[index]) <= 2 {
            columns.merge(index - 1);
            index -= 1;
        }
    }
}

/// Assigns `lines`, which are ordered by baseline, to rows and columns.
fn build_segments(lines: &[Line], columns: &Columns) -> Vec<Segment> {
    let mut segments: Vec<Segment> = Vec::new();
    let mut lowest = vec![None; columns.len() + 1];
    for (row_index, row) in
        split_rows(lines, |line| (line.baseline, line.size)).into_iter().enumerate()
    {
        let mut row = row.to_vec();
        row.sort_by(|left, right| left.rect.left.total_cmp(&right.rect.left));
        for line in row {
            let (mut span, text) = (columns.locate(line.rect), line.format_text());
            if let Some(last) = segments.last_mut().filter(|last| last.row_index == row_index) {
                if span.end <= last.columns.end && last.columns.len() == 1 {
                    last.text.extend([" ", &text]);
                    last.line.append(line);
                    continue;
                }
                // Two cells that reach into one column divide it between them.
                last.columns.end = last.columns.end.min(span.start.max(last.columns.start + 1));
                span.start = span.start.max(last.columns.end).min(span.end - 1);
            }
            let above = lowest[span.clone()].iter().flatten().copied();
            let upper =
                above.min_by_key(|&upper: &usize| std::cmp::Reverse(segments[upper].row_index));
            let upper = upper.filter(|&upper: &usize| segments[upper].row_index < row_index);
            lowest[span.clone()].fill(Some(segments.len()));
            segments.push(Segment { line, text, columns: span, row_index, upper });
        }
    }
    segments
}

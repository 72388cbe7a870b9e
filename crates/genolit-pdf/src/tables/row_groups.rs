//! Extends the label of a group of rows, such as a family or a gene, over the rows of its group.
//!
//! The label is printed once. It is centered on its group, is the only one between two ruling lines,
//! or is in a column whose blanks all mean "as above". Any other blank may be a missing value, and
//! stays blank.

use std::ops::Range;

use super::grid::RawCell;
use super::label_columns::{is_summary, omits_repeated_labels};
use crate::geometry::Rect;
use crate::layout::frame::Frame;

/// Only this many of the first columns can hold labels.
const MAX_LABEL_COLUMNS: usize = 16;
/// Two texts are aligned if their y positions differ by at most this many points.
const ALIGNMENT_TOLERANCE: f32 = 2.5;

/// The cells of one row that lie to the right of the labels.
struct Row {
    index: usize,
    rect: Rect,
    /// The position in drawing order of its last cell.
    last_order: u32,
    /// Whether it is one cell across several columns.
    is_subheading: bool,
    /// Whether it starts with a word such as "Total".
    is_summary: bool,
}

/// Extends the `rows` of the labels among `cells`, which are ordered by row and remain so.
pub(super) fn extend_group_labels(cells: &mut [RawCell], frame: &Frame) {
    // In blocks that stand side by side, a blank means that the left block is shorter.
    if let [first, rest @ ..] = &*cells
        && rest.iter().any(|cell| cell.is_header && cell.text == first.text)
    {
        return;
    }
    let mut body: Vec<&mut RawCell> = cells.iter_mut().filter(|cell| !cell.is_header).collect();
    let is_grouped = std::array::from_fn(|column| omits_repeated_labels(&body, column));
    extend_column(&mut body, 0, frame, &is_grouped);
    cells.sort_by_key(|cell| (cell.rows.start, cell.columns.start));
    // A label that is centered between two rows had a row of its own, in which no cell starts now.
    let mut row_starts = Vec::from_iter(cells.iter().map(|cell| cell.rows.start));
    row_starts.dedup();
    let renumber = |row: usize| row_starts.partition_point(|&start| start < row);
    for cell in cells {
        cell.rows = renumber(cell.rows.start)..renumber(cell.rows.end);
    }
}

/// Extends the labels in `column`. `cells` are those of one group of the column before it.
/// `is_grouped` tells for each column whether its blanks mean "as above".
fn extend_column(
    cells: &mut [&mut RawCell],
    column: usize,
    frame: &Frame,
    is_grouped: &[bool; MAX_LABEL_COLUMNS],
) {
    let Some(first_label) = cells.iter().find(|cell| cell.columns.start == column) else { return };
    let label_rect = first_label.rect;
    let is_in_same_band = |upper: &&mut RawCell, lower: &&mut RawCell| {
        upper.rows.start == lower.rows.start
            || !frame
                .find_rules(upper.rect.center()[1], lower.rect.center()[1])
                .any(|rule| rule.overlap_x(label_rect) > 0.0)
    };
    let is_ruled = cells.chunk_by(is_in_same_band).nth(1).is_some();
    for band in cells.chunk_by_mut(is_in_same_band) {
        let (labels, mut values): (Vec<_>, Vec<_>) =
            band.iter_mut().map(|cell| &mut **cell).partition(|cell| cell.columns.start == column);
        let groups = find_groups(&labels, &list_rows(&values), is_ruled, is_grouped[column]);
        for (label, group) in labels.into_iter().zip(groups) {
            // A number after the first column is a value, which would count twice.
            if group.len() < 2 || column > 0 && !label.text.contains(char::is_alphabetic) {
                continue;
            }
            label.rows = label.rows.start.min(group.start)..label.rows.end.max(group.end);
            let [start, end] = [group.start, group.end]
                .map(|row| values.partition_point(|cell| cell.rows.start < row));
            if label.columns.end < MAX_LABEL_COLUMNS {
                let mut members =
                    Vec::from_iter(values[start..end].iter_mut().map(|cell| &mut **cell));
                extend_column(&mut members, label.columns.end, frame, is_grouped);
            }
        }
    }
}

fn list_rows(values: &[&mut RawCell]) -> Vec<Row> {
    let rows = values.chunk_by(|left, right| left.rows.start == right.rows.start);
    rows.map(|cells| Row {
        index: cells[0].rows.start,
        rect: cells.iter().map(|cell| cell.rect).fold(cells[0].rect, Rect::union),
        last_order: cells.iter().map(|cell| cell.order).fold(0, u32::max),
        is_subheading: matches!(cells, [cell] if cell.columns.len() > 1),
        is_summary: is_summary(cells[0]),
    })
    .collect()
}

/// Returns the row indices of each label's group, or nothing if the layout does not determine them.
/// `is_ruled` says whether ruling lines part `rows` from other rows, and `is_grouped` whether a blank
/// in the column of `labels` means "as above".
fn find_groups(
    labels: &[&mut RawCell],
    rows: &[Row],
    is_ruled: bool,
    is_grouped: bool,
) -> Vec<Range<usize>> {
    // A column that repeats its values does not leave them blank.
    if labels.array_windows().any(|[upper, lower]| upper.text == lower.text) {
        return Vec::new();
    }
    let is_top_aligned = labels.iter().all(|label| {
        let Ok(position) = rows.binary_search_by_key(&label.rows.start, |row| row.index) else {
            return true;
        };
        // A centered label is usually drawn with the first row of its group.
        let is_drawn_early =
            rows[..position].last().is_some_and(|row| label.order < row.last_order);
        (label.rect.top - rows[position].rect.top).abs() <= ALIGNMENT_TOLERANCE && !is_drawn_early
    });
    let starts_with_label =
        labels.first().zip(rows.first()).is_some_and(|(label, row)| label.rows.start <= row.index);
    match labels {
        _ if !is_top_aligned || !starts_with_label => {
            find_centered_groups(labels, rows).unwrap_or_default()
        }
        [label] if is_ruled => vec![find_rows_below(label, rows, |_| true)],
        _ if is_grouped => {
            let ends = labels[1..].iter().map(|next| next.rows.start).chain([usize::MAX]);
            let find_group = |(label, end): (&&mut RawCell, usize)| {
                find_rows_below(label, rows, |row| row.index < end && !row.is_summary)
            };
            labels.iter().zip(ends).map(find_group).collect()
        }
        _ => Vec::new(),
    }
}

/// Returns the row of `label` and the following `rows` while `is_member` holds. The group ends
/// before a subheading, and is empty if the label is alone in its row.
fn find_rows_below(
    label: &RawCell,
    rows: &[Row],
    is_member: impl Fn(&Row) -> bool,
) -> Range<usize> {
    let start = label.rows.start;
    let Ok(position) = rows.binary_search_by_key(&start, |row| row.index) else {
        return start..start;
    };
    let members =
        rows[position + 1..].iter().take_while(|row| !row.is_subheading && is_member(row));
    start..members.last().map_or(start, |row| row.index) + 1
}

/// Partitions `rows` so that each label is centered on its group. Returns `None` if that is impossible.
fn find_centered_groups(labels: &[&mut RawCell], mut rows: &[Row]) -> Option<Vec<Range<usize>>> {
    let mut groups = Vec::new();
    for label in labels {
        let first = rows.first()?;
        let position = rows.iter().position(|last| {
            let center = first.rect.top.midpoint(last.rect.bottom);
            (center - label.rect.center()[1]).abs() <= ALIGNMENT_TOLERANCE
        })?;
        groups.push(first.index..rows[position].index + 1);
        rows = &rows[position + 1..];
    }
    rows.is_empty().then_some(groups)
}

//! Decides whether a line in a table continues the cell above it.
//!
//! The strongest evidence that the table offers decides: a grid of ruling lines, the drawing order,
//! the line spacing, and lastly the text.

use std::ops::Range;

use crate::geometry::compute_median;
use crate::layout::frame::{Frame, Line};
use crate::text::{is_lowercase_word, starts_lowercase};

/// The maximum distance between the baselines of one cell in a single-spaced table, in ems.
const MAX_CELL_PITCH: f32 = 1.7;
/// The minimum extra distance, in ems, between rows as opposed to the lines of a cell.
const MIN_ROW_PADDING: f32 = 0.15;
/// The minimum length of a run of rows in [`find_list_rows`].
const MIN_LIST_ROWS: usize = 5;
/// The number of lines above a cell's line whose row the drawing can return to.
const MAX_CELL_LINES: usize = 12;

/// The part of a line that lies in one cell.
pub(super) struct Segment {
    pub line: Line,
    pub text: String,
    pub columns: Range<usize>,
    /// The index of its baseline in the table.
    pub row_index: usize,
    /// The index of the nearest segment above it in the same column.
    pub upper: Option<usize>,
}

/// A segment and the one above it.
#[derive(Clone, Copy)]
struct Pair<'a> {
    upper: &'a Segment,
    lower: &'a Segment,
}

impl<'a> Pair<'a> {
    fn new(lower: &'a Segment, segments: &'a [Segment]) -> Option<Self> {
        Some(Self { upper: &segments[lower.upper?], lower })
    }

    /// Returns the distance between the baselines, in ems.
    fn measure_pitch(self) -> f32 {
        (self.lower.line.baseline - self.upper.line.baseline) / self.lower.line.size
    }

    fn is_numeric(self) -> bool {
        !self.upper.text.contains(char::is_alphabetic)
            && !self.lower.text.contains(char::is_alphabetic)
    }

    fn is_consecutive(self) -> bool {
        self.upper.line.is_drawn_before(&self.lower.line)
    }

    /// Returns whether the lower text reads as the continuation of the upper.
    fn is_wrapped_text(self) -> bool {
        let (upper, lower) = (&self.upper.text, &self.lower.text);
        let first_word = lower.split([' ', ')']).next().unwrap_or_default();
        upper.chars().count() > 3 && upper.ends_with(['-', '–', ',', ';', '/', '±'])
            || upper.rfind(['(', '[']) > upper.rfind([')', ']'])
            || lower.starts_with(['(', '['])
            || upper.contains(char::is_alphabetic) && is_lowercase_word(first_word)
    }

    fn is_ruled_off(self, frame: &Frame) -> bool {
        let (upper, lower) = (&self.upper.line, &self.lower.line);
        let rect = upper.rect.union(lower.rect);
        let mut rules =
            frame.find_rules(upper.baseline + 0.12 * upper.size, lower.baseline - 0.4 * lower.size);
        rules.any(|rule| rule.overlap_x(rect) > 0.9 * rect.width())
    }
}

/// The segments on one baseline.
struct Row<'a> {
    segments: &'a [Segment],
    pairs: Vec<Pair<'a>>,
    /// The end of its last glyph in drawing order.
    last_order: u32,
    has_wrapped_text: bool,
    /// Whether several of its segments are numbers under numbers.
    has_numbers: bool,
}

impl<'a> Row<'a> {
    fn new(row: &'a [Segment], segments: &'a [Segment]) -> Self {
        let pairs: Vec<Pair<'a>> =
            row.iter().filter_map(|lower| Pair::new(lower, segments)).collect();
        Self {
            segments: row,
            last_order: row
                .iter()
                .map(|segment| segment.line.last_word().order.end)
                .max()
                .unwrap_or(0),
            has_wrapped_text: pairs.iter().any(|pair| pair.is_wrapped_text()),
            has_numbers: pairs
                .iter()
                .filter(|pair| pair.is_numeric() && !pair.is_wrapped_text())
                .count()
                > 1,
            pairs,
        }
    }

    /// Returns the distance to the nearest line above it, in ems.
    fn measure_pitch(&self) -> Option<f32> {
        self.pairs
            .iter()
            .map(|pair| pair.measure_pitch())
            .filter(|&pitch| pitch > 0.9)
            .reduce(f32::min)
    }

    /// Returns whether it has several cells, of which the first starts in the first column.
    fn has_row_label(&self) -> bool {
        self.segments.len() > 1 && self.segments[0].columns.start == 0
    }
}

/// The order in which a table's lines were drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DrawingOrder {
    ByCell,
    ByColumn,
    /// Line by line, or without any wrapped cell that would tell.
    Unknown,
}

/// The properties of a whole table that decide its pairs.
struct Evidence<'a> {
    frame: &'a Frame,
    rows: Vec<Row<'a>>,
    drawing_order: DrawingOrder,
    /// Whether rules separate all rows.
    is_grid: bool,
    /// The pitch below which two lines are in one cell, if rows are further apart than lines.
    min_row_pitch: Option<f32>,
    max_cell_pitch: f32,
    /// The number of baselines in a header that a rule sets off from a longer body.
    header_line_count: usize,
    max_row_length: usize,
    is_list_row: Vec<bool>,
}

/// Returns for each segment whether it continues the cell of the segment above it.
pub(super) fn select_continuations(
    segments: &[Segment],
    frame: &Frame,
    header_bottom: f32,
) -> Vec<bool> {
    let evidence = Evidence::collect(segments, frame, header_bottom);
    let is_continuation =
        |lower| Pair::new(lower, segments).is_some_and(|pair| evidence.is_one_cell(pair));
    segments.iter().map(is_continuation).collect()
}

impl<'a> Evidence<'a> {
    fn collect(segments: &'a [Segment], frame: &'a Frame, header_bottom: f32) -> Self {
        let rows = segments.chunk_by(|left, right| left.row_index == right.row_index);
        let rows: Vec<Row<'a>> = rows.map(|row| Row::new(row, segments)).collect();
        let ruled_count =
            rows.iter().filter(|row| row.pairs.iter().any(|pair| pair.is_ruled_off(frame))).count();
        let min_pitch = rows.iter().filter_map(Row::measure_pitch).fold(2.5, f32::min);
        let header_line_count =
            rows.partition_point(|row| row.segments[0].line.baseline < header_bottom);
        let max_row_length = rows.iter().map(|row| row.segments.len()).max().unwrap_or(0);
        Self {
            frame,
            drawing_order: detect_drawing_order(&rows, frame),
            is_grid: ruled_count >= 3 && ruled_count * 3 >= rows.len(),
            min_row_pitch: measure_min_row_pitch(
                rows.get(header_line_count + 1..).unwrap_or_default(),
                min_pitch,
            ),
            max_cell_pitch: MAX_CELL_PITCH.max(1.1 * min_pitch),
            header_line_count: if rows.len() > header_line_count + 2 {
                header_line_count
            } else {
                0
            },
            max_row_length,
            is_list_row: find_list_rows(&rows, max_row_length),
            rows,
        }
    }

    fn is_one_cell(&self, pair: Pair<'_>) -> bool {
        let Pair { upper, lower } = pair;
        let (upper_row, row) = (&self.rows[upper.row_index], &self.rows[lower.row_index]);
        let is_spanned =
            || row.segments.iter().filter(|other| other.upper == lower.upper).count() > 1;
        if pair.is_ruled_off(self.frame)
            || pair.measure_pitch() > self.max_cell_pitch
            || upper.columns.len() > 1 && is_spanned()
        {
            return false;
        }
        let is_by_cell = self.drawing_order == DrawingOrder::ByCell;
        let is_stacked_header = lower.row_index < self.header_line_count
            && upper.columns == lower.columns
            && upper_row.segments.len() * 3 >= self.max_row_length * 2;
        // Rules may instead separate groups of rows.
        let is_in_ruled_row = self.is_grid
            && !row.has_numbers
            && if is_by_cell {
                pair.is_consecutive()
            } else {
                row.has_wrapped_text
                    && (row.segments.len() < upper_row.segments.len() || !row.has_row_label())
            };
        if is_in_ruled_row || is_stacked_header && !is_by_cell {
            return true;
        }
        let is_tight = self.min_row_pitch.is_some_and(|pitch| pair.measure_pitch() < pitch);
        if self.is_list_row[lower.row_index]
            && !is_tight
            && lower.row_index >= self.header_line_count
            || is_by_cell && !pair.is_consecutive()
        {
            return false;
        }
        if is_by_cell
            && (is_drawn_as_cell(pair, &self.rows)
                || lower.columns.start > 0 && pair.is_wrapped_text())
        {
            return true;
        }
        if row.has_numbers {
            return false;
        }
        if self.min_row_pitch.is_some() {
            return is_tight
                && (pair.is_wrapped_text() || !(pair.is_numeric() && row.has_row_label()));
        }
        let is_sparse = row.segments.len() < upper_row.segments.len() || row.segments.len() == 1;
        let is_last_cell = pair.is_consecutive()
            && lower.columns.start > 0
            && self.drawing_order != DrawingOrder::ByColumn;
        is_sparse
            && row.pairs.len() == row.segments.len()
            && row.pairs.iter().all(|pair| pair.is_wrapped_text())
            && (row.segments.len() < 3
                || row.pairs.iter().any(|pair| pair.upper.text.contains(' ')))
            || is_last_cell && (lower.text.contains(char::is_alphabetic) || pair.is_wrapped_text())
    }
}

/// Returns whether the drawing goes from the upper line to the lower one and then back up, as it
/// does after a wrapped cell.
fn is_drawn_as_cell(pair: Pair<'_>, rows: &[Row<'_>]) -> bool {
    let above = &rows[pair.lower.row_index.saturating_sub(MAX_CELL_LINES)..pair.lower.row_index];
    pair.is_consecutive()
        && above.iter().any(|row| row.last_order > pair.lower.line.words[0].order.start)
}

fn detect_drawing_order(rows: &[Row<'_>], frame: &Frame) -> DrawingOrder {
    let pairs = rows.iter().flat_map(|row| &row.pairs);
    let wrapped = pairs.clone().filter(|pair| is_drawn_as_cell(**pair, rows));
    let stacked_count =
        wrapped.clone().filter(|pair| pair.is_numeric() || pair.is_ruled_off(frame)).count();
    let (pair_count, wrapped_count) = (pairs.count(), wrapped.count());
    if wrapped_count == 0 {
        DrawingOrder::Unknown
    } else if wrapped_count * 10 > pair_count * 9
        || stacked_count * 2 > wrapped_count && wrapped_count * 2 > pair_count
    {
        DrawingOrder::ByColumn
    } else {
        DrawingOrder::ByCell
    }
}

/// Returns a pitch between that of a cell's lines and that of rows, if the two differ.
fn measure_min_row_pitch(rows: &[Row<'_>], min_pitch: f32) -> Option<f32> {
    let threshold = min_pitch + MIN_ROW_PADDING;
    let labelled =
        rows.iter().filter(|row| row.has_row_label() && !starts_lowercase(&row.segments[0].text));
    if let Some(pitch) =
        compute_median(labelled.filter_map(Row::measure_pitch)).filter(|&pitch| pitch > threshold)
    {
        return Some(pitch - MIN_ROW_PADDING);
    }
    // Wider gaps may instead separate groups of rows, whose text does not wrap.
    let tight =
        rows.iter().filter(|row| row.measure_pitch().is_some_and(|pitch| pitch < threshold));
    let is_wrapping = |row: &&Row<'_>| {
        row.has_wrapped_text
            && !row.has_numbers
            && row.pairs.iter().any(|pair| pair.upper.text.contains(' '))
    };
    let wrapping_count = tight.clone().filter(is_wrapping).count();
    let tight_count = tight.count();
    let loose_count = rows.len() - tight_count;
    (loose_count >= 2 && loose_count * 12 > tight_count && wrapping_count * 10 >= tight_count * 7)
        .then_some(threshold)
}

/// Returns for each row whether it is in a run of nearly full rows in which no text wraps. These
/// are separate rows even if they were drawn as cells that hold parallel lists.
fn find_list_rows(rows: &[Row<'_>], max_row_length: usize) -> Vec<bool> {
    let is_plain =
        |row: &Row<'_>| row.segments.len() + 1 >= max_row_length.max(3) && !row.has_wrapped_text;
    let mut flags: Vec<bool> = rows.iter().map(is_plain).collect();
    for run in
        flags.chunk_by_mut(|left, right| left == right).filter(|run| run.len() < MIN_LIST_ROWS)
    {
        run.fill(false);
    }
    flags
}

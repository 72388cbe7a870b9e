//! Removes running heads, page numbers and line numbers.

use rustc_hash::FxHashMap;

use super::frame::{Frame, Line, split_rows};
use crate::geometry::{Direction, Rect};
use crate::text::{fold_letters, parse_caption_label};

/// The fraction of the page height, at the top and at the bottom, that can hold running heads.
const MARGIN_FRACTION: f32 = 0.14;
/// The maximum number of rows in a running head or foot.
const MAX_MARGIN_ROWS: usize = 4;
/// A row with more lines belongs to a table.
const MAX_MARGIN_ROW_LINES: usize = 4;
/// The minimum number of consecutive line numbers on a page.
const MIN_LINE_NUMBERS: usize = 5;

/// A row near the top or bottom edge of a page.
struct MarginRow {
    /// The sorted letters of its text, which are the same on left and right pages.
    key: (Direction, bool, Vec<char>),
    /// The distance from the edge.
    offset: f32,
    baseline: f32,
    /// Whether a gap separates it from the next row towards the page's center.
    is_detached: bool,
    /// The value of a row that is only a number, minus the page number.
    number_offset: Option<i64>,
    is_copyright_notice: bool,
    is_running_text: bool,
}

/// Removes the rows near the page edges that recur on other pages, and returns their lines.
pub(crate) fn remove_running_heads(frames: &mut [Frame]) -> Vec<(u32, Line)> {
    let page_count = frames.last().map_or(0, |frame| frame.page as usize);
    let edges: Vec<[Vec<MarginRow>; 2]> = frames
        .iter()
        .map(|frame| [true, false].map(|is_top| list_margin_rows(frame, is_top)))
        .collect();
    let mut offsets: FxHashMap<_, Vec<f32>> = FxHashMap::default();
    for row in edges.iter().flatten().flatten() {
        offsets.entry((&row.key, row.number_offset)).or_default().push(row.offset);
    }
    let min_count = (page_count / 4).clamp(2, 4);
    let is_recurring = |row: &MarginRow| {
        let is_level = |offset: &&f32| (**offset - row.offset).abs() < 3.0;
        offsets[&(&row.key, row.number_offset)].iter().filter(is_level).nth(min_count - 1).is_some()
    };
    let mut removed = Vec::new();
    for (frame, edges) in frames.iter_mut().zip(&edges) {
        let [top, bottom] = edges.each_ref().map(|rows| {
            let is_margin = |row: &MarginRow| {
                is_recurring(row)
                    || row.is_detached && (row.number_offset.is_some() || row.is_copyright_notice)
            };
            // A running head is set off from the body, unlike a table's repeated header row.
            let end = rows.iter().rposition(|row| row.is_detached && is_margin(row));
            let end = end.or_else(|| {
                rows.first()
                    .is_some_and(|row| is_recurring(row) && !row.is_running_text)
                    .then_some(0)
            })?;
            let is_complete = rows[..end].iter().filter(|row| !is_margin(row)).count() <= 2;
            is_complete.then_some(rows[end].baseline)
        });
        let is_outside = |line: &mut Line| {
            top.is_some_and(|top| line.baseline < top + 0.4 * line.size)
                || bottom.is_some_and(|bottom| line.baseline > bottom - 0.4 * line.size)
        };
        removed.extend(frame.lines.extract_if(.., is_outside).map(|line| (frame.page, line)));
    }
    removed
}

/// Returns the rows that could be running heads at one edge of `frame`, outermost first.
fn list_margin_rows(frame: &Frame, is_top: bool) -> Vec<MarginRow> {
    let mut rows = split_rows(&frame.lines, |line| (line.baseline, line.size));
    if !is_top {
        rows.reverse();
    }
    let edge = if is_top { frame.bounds.top } else { frame.bounds.bottom };
    let describe_row = |(index, row): (usize, &&[Line])| {
        let (baseline, size) = (row[0].baseline, row[0].size);
        let texts: Vec<String> = row.iter().map(Line::format_text).collect();
        let offset = (baseline - edge).abs();
        let mut letters: Vec<char> = fold_letters(&texts.concat()).chars().collect();
        if offset > MARGIN_FRACTION * frame.bounds.height()
            || row.len() > if letters.is_empty() { 2 } else { MAX_MARGIN_ROW_LINES }
            || texts.iter().any(|text| parse_caption_label(text).is_some())
        {
            return None;
        }
        letters.sort_unstable();
        let inner_row = rows.get(index + 1);
        let number = texts.concat().trim_matches(['-', '–', ' ']).parse::<u32>().ok();
        Some(MarginRow {
            key: (frame.direction, is_top, letters),
            offset,
            baseline,
            is_detached: inner_row
                .is_none_or(|inner| (inner[0].baseline - baseline).abs() > 1.7 * size),
            number_offset: number.map(|number| i64::from(number) - i64::from(frame.page)),
            is_running_text: row.iter().any(Line::is_running_text),
            is_copyright_notice: !is_top && texts.iter().any(|text| text.contains('©')),
        })
    };
    rows.iter().enumerate().take(MAX_MARGIN_ROWS).map_while(describe_row).collect()
}

/// Removes the numbers in the margin of a manuscript, which count its lines in ones or fives.
pub(crate) fn remove_line_numbers(frames: &mut [Frame]) {
    let columns: Vec<(Direction, Rect)> = frames
        .iter()
        .flat_map(|frame| find_number_columns(frame).map(|column| (frame.direction, column)))
        .collect();
    let frame_count = frames.len();
    for frame in frames {
        // A page with little text has too few numbers to be recognized on its own.
        let shared = columns.iter().take(4).filter(|(direction, _)| {
            *direction == frame.direction && columns.len() * 3 > frame_count.max(3)
        });
        let columns: Vec<Rect> =
            shared.map(|(_, column)| *column).chain(find_number_columns(frame)).collect();
        frame.lines.retain_mut(|line| {
            let center = line.words[0].left.midpoint(line.words[0].right);
            if parse_number(line).is_none()
                || !columns.iter().any(|column| (column.left..column.right).contains(&center))
            {
                return true;
            }
            line.words.remove(0);
            line.words.first().inspect(|word| line.rect.left = word.left).is_some()
        });
    }
}

fn parse_number(line: &Line) -> Option<u32> {
    line.words[0].text.parse().ok()
}

/// Returns the extents of the columns of line numbers to the left and right of the text.
fn find_number_columns(frame: &Frame) -> impl Iterator<Item = Rect> {
    let long_lines = frame.lines.iter().filter(|line| line.is_running_text());
    let text = long_lines.clone().map(|line| line.rect).reduce(Rect::union).unwrap_or_default();
    let unnumbered =
        long_lines.clone().map(|line| line.words[usize::from(parse_number(line).is_some())].left);
    let text_left = unnumbered.fold(text.right, f32::min);
    // The first column of a table also counts in ones, but other cells share its rows.
    let other_lines =
        frame.lines.iter().filter(|line| parse_number(line).is_none() || line.words.len() > 1);
    let is_manuscript = long_lines.count() * 3 >= other_lines.count();
    [true, false].into_iter().filter(move |_| is_manuscript).filter_map(move |is_left| {
        let is_in_margin = |line: &&Line| {
            parse_number(line).is_some()
                && if is_left {
                    line.words[0].right < text_left
                } else {
                    line.rect.left > text.right && line.words.len() == 1
                }
        };
        let lines: Vec<&Line> = frame.lines.iter().filter(is_in_margin).collect();
        let is_step = |[upper, lower]: &&[&Line; 2]| {
            matches!(
                parse_number(lower)
                    .zip(parse_number(upper))
                    .map(|(lower, upper)| lower.wrapping_sub(upper)),
                Some(1 | 5)
            )
        };
        let count = lines.array_windows().filter(is_step).count() + 1;
        let spans = lines.iter().map(|line| Rect { right: line.words[0].right, ..line.rect });
        spans
            .reduce(Rect::union)
            .filter(|_| count >= MIN_LINE_NUMBERS && count * 4 >= lines.len() * 3)
            .map(|column| column.inflate(2.0))
    })
}

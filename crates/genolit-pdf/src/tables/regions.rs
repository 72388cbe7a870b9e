//! Finds the lines that belong to each table, its caption and its footnotes.
//!
//! A table grows row by row from its caption, within the width of its first ruling line or of the
//! space that the running text leaves free, until the rows stop having several cells.

use super::grid::{RawTable, build_table};
use crate::geometry::{Rect, compute_median};
use crate::layout::blocks::{group_blocks, parse_float_kind};
use crate::layout::frame::{BodyStyle, Frame, Line, is_same_size, split_rows};
use crate::layout::paragraphs::{compute_bounds, split_paragraphs};
use crate::text::{FloatKind, SUPERSCRIPT_START, fold_letters};

/// The maximum number of tables that are looked for on one page.
const MAX_PAGE_TABLES: usize = 32;
/// The minimum number of rows in a table among text that has neither caption nor rules.
const MIN_UNRULED_ROWS: usize = 6;
/// The maximum gap between two rows, in ems.
const MAX_ROW_GAP: f32 = 3.2;

/// A line of the frame, with the properties of its block.
#[derive(Clone, Copy, Default)]
struct LineRole {
    block_index: usize,
    /// Whether its block is a paragraph in the body's font size.
    is_prose: bool,
    /// The kind of float whose caption its block is.
    caption: Option<FloatKind>,
    is_taken: bool,
}

struct TableFinder<'a> {
    frame: &'a Frame,
    body: &'a BodyStyle,
    blocks: Vec<Vec<usize>>,
    roles: Vec<LineRole>,
}

/// Removes the tables from `frame` and returns them. Rotated text in a table is taken from
/// `other_frames`, which are the page's frames in other directions.
pub(crate) fn extract_tables(
    frame: &mut Frame,
    other_frames: &mut [Frame],
    body: &BodyStyle,
    follows_table: bool,
) -> Vec<RawTable> {
    let mut finder = TableFinder::new(frame, body);
    let is_caption = |block: &&Vec<usize>| finder.roles[block[0]].caption == Some(FloatKind::Table);
    let captions: Vec<Vec<usize>> =
        finder.blocks.iter().filter(is_caption).take(MAX_PAGE_TABLES).cloned().collect();
    let mut tables: Vec<RawTable> = captions
        .iter()
        .filter_map(|caption| finder.take_captioned_table(caption, other_frames))
        .collect();
    let mut top = f32::MIN;
    for _ in 0..MAX_PAGE_TABLES {
        let Some(table) = finder.take_uncaptioned_table(&mut top, follows_table, other_frames)
        else {
            break;
        };
        tables.extend(table);
    }
    let mut roles = finder.roles.into_iter();
    frame.lines.retain(|_| roles.next().is_some_and(|role| !role.is_taken));
    tables
}

impl<'a> TableFinder<'a> {
    fn new(frame: &'a Frame, body: &'a BodyStyle) -> Self {
        let blocks = group_blocks(frame, body);
        let mut roles = vec![LineRole::default(); frame.lines.len()];
        for (block_index, block) in blocks.iter().enumerate() {
            let first = &frame.lines[block[0]];
            let long_count =
                block.iter().filter(|&&index| frame.lines[index].is_running_text()).count();
            let is_prose = is_same_size(first.size, body.size)
                && block.len() > 1
                && long_count * 2 >= block.len();
            for &index in block {
                roles[index] = LineRole {
                    block_index,
                    is_prose,
                    caption: parse_float_kind(first),
                    is_taken: false,
                };
            }
        }
        Self { frame, body, blocks, roles }
    }

    fn clone_lines(&self, indices: &[usize]) -> Vec<Line> {
        indices.iter().map(|&index| self.frame.lines[index].clone()).collect()
    }

    /// Returns the rows of the free lines whose centers are in `area`, from top to bottom.
    fn list_rows(&self, area: Rect) -> Vec<Vec<usize>> {
        let lines = &self.frame.lines;
        let is_inside = |&index: &usize| {
            !self.roles[index].is_taken && area.contains(lines[index].rect.center())
        };
        let indices: Vec<usize> = (0..lines.len()).filter(is_inside).collect();
        let rows = split_rows(&indices, |&index| (lines[index].baseline, lines[index].size));
        rows.into_iter().map(<[usize]>::to_vec).collect()
    }

    /// Returns the area from `seed` down to the page's end, between the text on either side.
    fn find_free_area(&self, seed: Rect, size: f32) -> Rect {
        let mut area = Rect { top: seed.top, ..self.frame.bounds };
        let band = Rect { top: seed.top - size, bottom: seed.bottom + 3.0 * size, ..seed };
        for (line, role) in self.frame.lines.iter().zip(&self.roles) {
            if (role.is_prose || role.caption.is_some() || role.is_taken)
                && line.rect.overlap_y(band) > 0.0
            {
                if line.rect.right <= seed.left {
                    area.left = area.left.max(line.rect.right);
                } else if line.rect.left >= seed.right {
                    area.right = area.right.min(line.rect.left);
                }
            }
        }
        area
    }

    fn take_captioned_table(
        &mut self,
        block: &[usize],
        other_frames: &mut [Frame],
    ) -> Option<RawTable> {
        let first = &self.frame.lines[block[0]];
        if self.roles[block[0]].is_taken {
            return None;
        }
        let (size, mut caption) = (first.size, block.to_vec());
        let block_bounds = compute_bounds(&self.clone_lines(block));
        let rules = self.frame.find_rules(first.rect.top - size, block_bounds.bottom + 6.0 * size);
        let rules = rules.filter(|rule| rule.width() > 8.0 * size);
        let below = rules
            .clone()
            .filter(|rule| rule.top > first.baseline && rule.overlap_x(first.rect) > 0.0);
        let top_rule = below.max_by(|left, right| left.width().total_cmp(&right.width()));
        let side_rule = rules.clone().find(|rule| {
            rule.top < first.rect.bottom
                && (0.0..12.0 * size).contains(&-rule.overlap_x(block_bounds))
        });
        let mut area = match (top_rule, side_rule) {
            (Some(rule), _) if rule.width() > 0.8 * block_bounds.width() => {
                Rect { left: rule.left - size, right: rule.right + size, ..self.frame.bounds }
            }
            (None, Some(rule)) => Rect { left: rule.left, right: rule.right, ..self.frame.bounds },
            _ => self.find_free_area(first.rect, size),
        };
        area.top = if top_rule.is_none() && side_rule.is_some() {
            first.rect.top - size
        } else {
            first.rect.bottom
        };
        let mut rows = self.list_rows(area);
        if area.overlap_x(first.rect) > 0.0 {
            // The caption is the rows with one line, up to a rule or the end of its block.
            let is_title_row = |index: usize, row: &[usize]| {
                let line = &self.frame.lines[row[0]];
                let is_above_rule = top_rule.is_some_and(|rule| line.baseline < rule.top);
                let is_ruled_off = self
                    .frame
                    .find_rules(first.rect.bottom, line.baseline)
                    .any(|rule| rule.overlap_x(line.rect) > 0.0);
                row.len() == 1
                    && (block.contains(&row[0])
                        || is_above_rule
                            && !is_ruled_off
                            && !self.roles[row[0]].is_prose
                            && line.rect.overlap_x(first.rect) > 0.0
                            && (line.rect.left < first.rect.left + 6.0 * size
                                || (line.rect.center()[0] - first.rect.center()[0]).abs() < size)
                        || index == 0 && first.words.len() <= 2 && line.words.len() > 2)
            };
            let count = rows
                .iter()
                .enumerate()
                .take_while(|(index, row)| is_title_row(*index, row))
                .count();
            caption = [block[0]].into_iter().chain(rows.drain(..count).flatten()).collect();
        }
        let caption_lines = self.clone_lines(&caption);
        let start = if area.overlap_x(first.rect) > 0.0 {
            compute_bounds(&caption_lines).bottom
        } else {
            area.top
        };
        let ruled_count =
            top_rule.or(side_rule).map_or(0, |rule| self.count_ruled_rows(&rows, rule));
        let mut row_count = self.count_table_rows(&rows, start).max(ruled_count);
        if row_count < 2 {
            rows =
                self.list_rows(Rect { top: self.frame.bounds.top, bottom: first.rect.top, ..area });
            rows.reverse();
            row_count = self.count_table_rows(&rows, first.rect.top);
            rows.truncate(row_count);
            rows.reverse();
            let bounds = compute_bounds(&self.clone_lines(&rows.concat()));
            if row_count < 3 || self.frame.is_in_picture(bounds) {
                return None;
            }
        }
        let mut table = self.take_table(&rows, row_count, other_frames)?;
        caption.iter().for_each(|&index| self.roles[index].is_taken = true);
        table.rect = table.rect.union(compute_bounds(&caption_lines));
        table.caption =
            Some(caption_lines.iter().map(Line::format_text).collect::<Vec<_>>().join("\n"));
        Some(table)
    }

    /// Looks for a table below `top`, which it advances. Returns `None` at the end of the page.
    fn take_uncaptioned_table(
        &mut self,
        top: &mut f32,
        follows_table: bool,
        other_frames: &mut [Frame],
    ) -> Option<Option<RawTable>> {
        let lines = &self.frame.lines;
        let is_cell = |&index: &usize| {
            let role = self.roles[index];
            !role.is_prose && role.caption.is_none() && !lines[index].is_running_text()
        };
        let rows = self.list_rows(Rect { top: *top, ..self.frame.bounds });
        let is_continuation = follows_table && *top == f32::MIN;
        let seed = rows.into_iter().enumerate().find_map(|(row_index, row)| {
            let cells: Vec<usize> = row.into_iter().filter(is_cell).collect();
            (cells.len() >= if is_continuation && row_index == 0 { 2 } else { 3 }).then_some(cells)
        })?;
        let seed_rect = compute_bounds(&self.clone_lines(&seed));
        let area = self.find_free_area(seed_rect, lines[seed[0]].size);
        let rows = self.list_rows(area);
        let row_count = self.count_table_rows(&rows, area.top);
        let indices = rows[..row_count].concat();
        let bounds = compute_bounds(&self.clone_lines(&indices));
        *top = if row_count == 0 { seed_rect.bottom } else { bounds.bottom.max(seed_rect.bottom) };
        let is_figure = |(line, role): (&Line, &LineRole)| {
            role.caption == Some(FloatKind::Figure)
                && line.rect.top > bounds.top
                && !is_continuation
        };
        let full_count =
            rows[..row_count].iter().filter(|row| row.len() >= seed.len().min(3)).count();
        let mut rules = self.frame.find_rules(bounds.top - 12.0, bounds.bottom + 12.0);
        let is_ruled = rules.any(|rule| rule.overlap_x(bounds) > 0.9 * bounds.width());
        // Displayed equations also have rows with several parts, but few and irregular ones.
        let is_regular = full_count >= MIN_UNRULED_ROWS && full_count * 3 >= row_count * 2;
        let has_prose = self.roles.iter().any(|role| role.is_prose);
        let is_table = (is_continuation && full_count >= 2
            || full_count >= 3
                && (is_ruled || is_regular || !has_prose && full_count * 3 >= row_count))
            && indices.iter().filter(|index| is_cell(index)).count() * 3 > indices.len() * 2
            && !self.frame.is_in_picture(bounds)
            && !lines.iter().zip(&self.roles).any(is_figure);
        Some(is_table.then(|| self.take_table(&rows, row_count, other_frames)).flatten())
    }

    /// Returns how many of `rows` form a table whose edge is at y = `start`. The rows may be
    /// ordered downwards or upwards.
    fn count_table_rows(&self, rows: &[Vec<usize>], start: f32) -> usize {
        let lines = &self.frame.lines;
        let (mut row_count, mut text_row_count, mut previous_y) = (0, 0, start);
        let (mut bounds, mut size): (Option<Rect>, Option<f32>) = (None, None);
        let mut cell_blocks = Vec::new();
        let mut is_closed = false;
        for (row_index, row) in rows.iter().enumerate() {
            let rect =
                row.iter().map(|&index| lines[index].rect).reduce(Rect::union).unwrap_or_default();
            let row_size =
                compute_median(row.iter().map(|&index| lines[index].size)).unwrap_or_default();
            let extent = bounds.unwrap_or(rect);
            let y = rect.center()[1];
            let is_ruled = bounds.is_some()
                && self
                    .frame
                    .find_rules(previous_y.min(y), previous_y.max(y))
                    .any(|rule| rule.overlap_x(extent) > 0.9 * extent.width());
            if is_ruled && text_row_count < 2 && !is_closed {
                row_count = row_index;
            }
            let is_prose = |&index: &usize| {
                let role = self.roles[index];
                let is_wide = lines[index].rect.width() > 0.4 * extent.width();
                role.is_prose
                    && !cell_blocks.contains(&role.block_index)
                    && (size.is_some_and(|size| !is_same_size(size, self.body.size))
                        || is_wide && row.iter().all(|&other| self.roles[other].is_prose))
            };
            let gap = ((y - previous_y).abs() - row_size) / row_size;
            if row.iter().any(|index| is_prose(index) || self.is_caption_line(*index, y < start))
                || gap > MAX_ROW_GAP * self.body.line_pitch / 1.2
                || row_count > 1
                    && (row.len() < 3 || row_size > 1.05 * self.body.size)
                    && size.is_some_and(|size| row_size > 1.15 * size)
            {
                return row_count;
            }
            previous_y = y;
            let is_long = |&index: &usize| {
                lines[index].is_running_text() && lines[index].rect.width() > 0.4 * extent.width()
            };
            let has_cells =
                row.len() > 1 && !row.iter().all(is_long) || has_wide_gap(&lines[row[0]]);
            let is_wrapped_cell = cell_blocks.contains(&self.roles[row[0]].block_index)
                && !is_ruled
                && gap < 0.5
                && rect.width() < 0.6 * extent.width();
            if has_cells || is_wrapped_cell && row_count == row_index {
                (row_count, text_row_count, is_closed) = (row_index + 1, 0, false);
                bounds = Some(extent.union(rect));
                size = Some(if row_index < 4 { row_size } else { size.unwrap_or(row_size) });
                cell_blocks.extend(row.iter().map(|&index| self.roles[index].block_index));
                cell_blocks.drain(..cell_blocks.len().saturating_sub(256));
            } else {
                is_closed |= is_ruled && row_count > 2;
                text_row_count += usize::from(row.iter().any(is_long));
                if text_row_count >= if is_closed { 2 } else { 3 } || row_index - row_count > 12 {
                    return row_count;
                }
            }
        }
        let is_ruled_below = bounds.is_some_and(|bounds| {
            let mut rules =
                self.frame.find_rules(previous_y, previous_y + 2.0 * size.unwrap_or_default());
            rules.any(|rule| rule.overlap_x(bounds) > 0.9 * bounds.width())
        });
        if is_ruled_below && !is_closed && text_row_count < 2 { rows.len() } else { row_count }
    }

    /// Returns how many of `rows` lie between `top_rule` and later rules of the same extent. This
    /// finds the tables whose cells are paragraphs.
    fn count_ruled_rows(&self, rows: &[Vec<usize>], top_rule: Rect) -> usize {
        let lines = &self.frame.lines;
        let is_matching = |rule: Rect| {
            (rule.left - top_rule.left).abs().max((rule.right - top_rule.right).abs()) < 2.0
        };
        let (mut row_count, mut has_cells) = (0, false);
        for (row_index, row) in rows.iter().enumerate() {
            let line = &lines[row[0]];
            let prose_widths = row
                .iter()
                .filter(|&&index| self.roles[index].is_prose)
                .map(|&index| lines[index].rect.width());
            if prose_widths.sum::<f32>() > 0.88 * top_rule.width()
                || row.iter().any(|&index| self.is_caption_line(index, false))
            {
                break;
            }
            has_cells |= row.len() > 1
                || has_wide_gap(line)
                || line.rect.left > top_rule.left + 8.0 * line.size;
            let next_baseline =
                rows.get(row_index + 1).map_or(f32::MAX, |next| lines[next[0]].baseline);
            let reach = line.baseline + MAX_ROW_GAP * line.size;
            if self.frame.find_rules(line.baseline, next_baseline.min(reach)).any(is_matching)
                && std::mem::take(&mut has_cells)
            {
                row_count = row_index + 1;
            }
            if next_baseline > reach + line.size {
                break;
            }
        }
        row_count
    }

    /// Returns whether line `index` is part of a caption. The block of a caption without a rule below
    /// it can include the table's first column.
    fn is_caption_line(&self, index: usize, is_upwards: bool) -> bool {
        let role = self.roles[index];
        role.caption.is_some()
            && (is_upwards
                || self.blocks[role.block_index][0] == index
                || self.frame.lines[index].is_running_text())
    }

    /// Builds a table from the first `row_count` of `rows`, with the footnotes that follow them.
    fn take_table(
        &mut self,
        rows: &[Vec<usize>],
        row_count: usize,
        other_frames: &mut [Frame],
    ) -> Option<RawTable> {
        let mut lines = self.clone_lines(&rows[..row_count].concat());
        let bounds = compute_bounds(&lines);
        let size = compute_median(lines.iter().map(|line| line.size))?;
        lines.retain(|line| !is_continuation_mark(line));
        lines.extend(take_rotated_lines(self.frame, other_frames, bounds));
        let mut table = build_table(lines, self.frame)?;
        let (mut bottom, mut notes) = (bounds.bottom, Vec::new());
        for row in &rows[row_count..] {
            let line = &self.frame.lines[row[0]];
            let max_gap = if notes.is_empty() { 2.2 } else { 1.1 * self.body.line_pitch / 1.2 };
            let is_body_size = line.size > 0.96 * self.body.size;
            if line.rect.top - bottom > if is_body_size { 0.9 } else { max_gap } * size
                || line.size > 1.15 * size
                || is_body_size
                    && (line.size > 1.04 * size || notes.is_empty() && !has_note_label(line))
                || row.iter().filter(|&&index| self.frame.lines[index].is_running_text()).count()
                    > 1
                || self.roles[row[0]].caption.is_some()
            {
                break;
            }
            bottom = line.rect.bottom;
            notes.extend(row);
        }
        for &index in rows[..row_count].iter().flatten().chain(&notes) {
            self.roles[index].is_taken = true;
        }
        let mut note_lines = self.clone_lines(&notes);
        note_lines.retain(|line| !is_continuation_mark(line));
        if !note_lines.is_empty() {
            table.rect = table.rect.union(compute_bounds(&note_lines));
            let paragraphs = split_paragraphs(&note_lines, self.frame);
            table.notes = paragraphs.into_iter().map(|note| (note.page, note.text)).collect();
        }
        Some(table)
    }
}

/// Returns whether `line` was joined across a gap that is wide enough to separate cells.
fn has_wide_gap(line: &Line) -> bool {
    !line.is_running_text()
        && line.words.array_windows().any(|[left, right]| right.left - left.right > line.size)
}

/// Returns whether `line` starts as a table's footnote does, such as `Note:` or `NA, not available`.
fn has_note_label(line: &Line) -> bool {
    let word = &line.words[0].text;
    word.starts_with([SUPERSCRIPT_START, '*', '∗', '†', '‡', '#', '+'])
        || word.starts_with("Note")
        || word.starts_with("Abbrev")
        || word.ends_with([',', ':']) && !word.contains(char::is_lowercase)
}

/// Returns whether `line` only says that the table continues elsewhere.
fn is_continuation_mark(line: &Line) -> bool {
    line.words.len() <= 5 && {
        let letters = fold_letters(&line.format_text());
        matches!(&*letters, "continued" | "continues" | "contd")
            || letters.starts_with("continuedon")
    }
}

/// Removes the lines of `other_frames` that lie in or just above `bounds`, such as vertical column
/// headers, and returns each as one word in the coordinates of `frame`.
fn take_rotated_lines(frame: &Frame, other_frames: &mut [Frame], bounds: Rect) -> Vec<Line> {
    let mut lines = Vec::new();
    for other in other_frames {
        let inverse = other.direction.invert();
        let convert = |line: &Line| frame.direction.rotate_rect(inverse.rotate_rect(line.rect));
        let is_inside = |line: &mut Line| {
            let rect = convert(line);
            rect.overlap_x(bounds) > 0.0 && rect.overlap_y(bounds) > -1.5 * line.size
        };
        for line in other.lines.extract_if(.., is_inside) {
            let rect = convert(&line);
            let mut word = line.words[0].clone();
            (word.text, word.left, word.right) = (line.format_text(), rect.left, rect.right);
            word.order = 0..0;
            lines.push(Line::new(vec![word], rect.bottom, line.size));
        }
    }
    lines
}

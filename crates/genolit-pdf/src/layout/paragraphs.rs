//! Splits a block into paragraphs at indents, short lines, extra leading and changes of font.

use super::frame::{Frame, Line, find_main_typeface};
use crate::content::Typeface;
use crate::geometry::{Rect, compute_median};
use crate::text::{ends_sentence, is_bullet, is_enumerator, starts_lowercase};

/// The fraction of a line that one typeface must cover for the line to be set in it.
const MIN_UNIFORM_FRACTION: f32 = 0.85;

/// A paragraph, or the part of one that lies in one column.
#[derive(Clone, Debug)]
pub(crate) struct Paragraph {
    /// Raw text, as described in [`crate::text`].
    pub text: String,
    pub page: u32,
    pub rect: Rect,
    pub size: f32,
    /// The typeface of most of its text, and those of its first and last words.
    pub typeface: Typeface,
    pub edge_typefaces: [Typeface; 2],
    pub line_count: usize,
    pub word_count: usize,
    pub is_indented: bool,
    /// Whether its last line reaches the right edge of its block.
    pub is_last_line_full: bool,
    pub is_in_picture: bool,
}

impl Paragraph {
    /// Creates a paragraph from non-empty `lines` in a block that spans `block`.
    pub fn new(lines: &[Line], block: Rect, frame: &Frame) -> Self {
        let (first, last) = (&lines[0], &lines[lines.len() - 1]);
        let texts: Vec<String> = lines.iter().map(Line::format_text).collect();
        let rect = compute_bounds(lines);
        Self {
            text: texts.join("\n"),
            page: frame.page,
            rect,
            size: compute_median(lines.iter().map(|line| line.size)).unwrap_or(first.size),
            typeface: find_main_typeface(lines).0,
            edge_typefaces: [first.words[0].typeface, last.last_word().typeface],
            line_count: lines.len(),
            word_count: lines.iter().map(|line| line.words.len()).sum(),
            is_indented: first.rect.left - block.left > 0.6 * first.size,
            is_last_line_full: block.right - last.rect.right < 0.15 * block.width()
                && last.rect.width() > 13.0 * last.size,
            is_in_picture: frame.is_in_picture(rect),
        }
    }

    /// Appends the part that continues it.
    pub fn append(&mut self, next: &Self) {
        self.text.push('\n');
        self.text.push_str(&next.text);
        if next.word_count > self.word_count {
            self.typeface = next.typeface;
        }
        self.edge_typefaces[1] = next.edge_typefaces[1];
        self.line_count += next.line_count;
        self.word_count += next.word_count;
        self.is_last_line_full = next.is_last_line_full;
    }
}

pub(crate) fn compute_bounds(lines: &[Line]) -> Rect {
    lines.iter().map(|line| line.rect).reduce(Rect::union).unwrap_or_default()
}

/// Splits the non-empty `lines` of a block into paragraphs.
pub(crate) fn split_paragraphs(lines: &[Line], frame: &Frame) -> Vec<Paragraph> {
    let pitches = lines.array_windows().map(|[upper, lower]| lower.baseline - upper.baseline);
    let pitch = compute_median(pitches).unwrap_or_default();
    let typefaces: Vec<_> = lines.chunks(1).map(find_main_typeface).collect();
    let block = compute_bounds(lines);
    let (mut paragraphs, mut start) = (Vec::new(), 0);
    for end in 1..lines.len() {
        let (upper, lower) = (&lines[end - 1], &lines[end]);
        let column = compute_bounds(&lines[end.saturating_sub(4)..lines.len().min(end + 3)]);
        let (first_word, size) = (&lower.words[0], upper.size);
        let is_sentence_end = ends_sentence(&upper.last_word().text);
        let may_start = !starts_lowercase(&first_word.text);
        let slack = column.right - upper.rect.right - (first_word.right - first_word.left);
        let is_centered = (upper.rect.center()[0] - lower.rect.center()[0]).abs() < 0.5 * size
            && (upper.rect.left - lower.rect.left).abs() > 0.5 * size;
        let is_short = slack > size
            && (is_sentence_end || may_start && !is_centered && slack > 0.25 * column.width());
        let indent = lower.rect.left - upper.rect.left;
        let is_spaced = lower.baseline - upper.baseline > pitch + 0.25 * size;
        let is_item = is_bullet(&first_word.text)
            || is_enumerator(&first_word.text) && indent < -0.5 * size && end - start > 1;
        let (typeface, fraction) = typefaces[end - 1];
        let ends_heading = end - start <= 3
            && fraction >= MIN_UNIFORM_FRACTION
            && typefaces[start].0 == typeface
            && typefaces[end].0 != typeface
            && first_word.typeface != typeface
            && may_start;
        let starts_heading = is_sentence_end
            && typefaces[end].0 != typeface
            && typefaces[end].1 >= MIN_UNIFORM_FRACTION
            && may_start;
        let is_indented = indent > 0.6 * size && is_sentence_end && may_start;
        if is_short
            || is_spaced && (is_sentence_end || may_start)
            || is_item
            || ends_heading
            || starts_heading
            || is_indented
        {
            paragraphs.push(Paragraph::new(&lines[start..end], block, frame));
            start = end;
        }
    }
    paragraphs.push(Paragraph::new(&lines[start..], block, frame));
    paragraphs
}

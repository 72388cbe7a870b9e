//! The words and lines of one page in one writing direction.

use std::ops::Range;

use crate::content::Typeface;
use crate::geometry::{Direction, Rect, compute_median, compute_mode};
use crate::text::is_lowercase_word;

/// The number of lines above or below a line that a search inspects. It keeps searches linear.
pub(crate) const MAX_NEIGHBORS: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Word {
    /// Raw text, as described in [`crate::text`].
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub typeface: Typeface,
    /// The positions of its glyphs in drawing order, not counting spaces.
    pub order: Range<u32>,
}

/// Adjacent words on one baseline. It has at least one word.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub words: Vec<Word>,
    pub rect: Rect,
    pub baseline: f32,
    pub size: f32,
}

impl Line {
    pub fn new(words: Vec<Word>, baseline: f32, size: f32) -> Self {
        let right = words.iter().map(|word| word.right).fold(words[0].left, f32::max);
        let (top, bottom) = (baseline - 0.75 * size, baseline + 0.2 * size);
        Self { rect: Rect { left: words[0].left, top, right, bottom }, words, baseline, size }
    }

    pub fn format_text(&self) -> String {
        self.format_prefix(self.words.len())
    }

    /// Returns the text of the first `word_count` words.
    pub fn format_prefix(&self, word_count: usize) -> String {
        let words: Vec<&str> = self.words.iter().take(word_count).map(|word| &*word.text).collect();
        words.join(" ")
    }

    pub fn last_word(&self) -> &Word {
        &self.words[self.words.len() - 1]
    }

    /// Returns whether `next` was drawn directly after it.
    pub fn is_drawn_before(&self, next: &Self) -> bool {
        self.last_word().order.end == next.words[0].order.start
    }

    /// Returns whether it is long enough, and has enough ordinary words, to be running text.
    pub fn is_running_text(&self) -> bool {
        self.rect.width() >= 13.0 * self.size
            && self.words.iter().filter(|word| is_lowercase_word(&word.text)).nth(2).is_some()
    }

    pub fn append(&mut self, next: Self) {
        self.rect.right = self.rect.right.max(next.rect.right);
        if next.words.len() > self.words.len() {
            (self.baseline, self.size) = (next.baseline, next.size);
        }
        self.words.extend(next.words);
    }
}

/// Returns the typeface of most of the text of `lines`, and the fraction of the text that has it.
pub(crate) fn find_main_typeface(lines: &[Line]) -> (Typeface, f32) {
    let weights =
        || lines.iter().flat_map(|line| &line.words).map(|word| (word.typeface, word.text.len()));
    let typeface = compute_mode(weights()).unwrap_or_default();
    let length: usize = weights().filter(|item| item.0 == typeface).map(|item| item.1).sum();
    (typeface, length as f32 / weights().map(|item| item.1).sum::<usize>().max(1) as f32)
}

/// The content of a page in one direction, rotated so that its text runs rightwards.
pub(crate) struct Frame {
    /// The 1-based page number.
    pub page: u32,
    pub direction: Direction,
    pub bounds: Rect,
    /// The lines, ordered by baseline.
    pub lines: Vec<Line>,
    /// The horizontal ruling lines, ordered by y. Collinear pieces are joined.
    pub horizontal_rules: Vec<Rect>,
    pub vertical_rules: Vec<Rect>,
    pub pictures: Vec<Rect>,
}

impl Frame {
    /// Returns the horizontal rules whose y is between `top` and `bottom`.
    pub fn find_rules(&self, top: f32, bottom: f32) -> impl Iterator<Item = Rect> + Clone {
        let start = self.horizontal_rules.partition_point(|rule| rule.top < top);
        let rules = self.horizontal_rules[start..].iter().take(MAX_NEIGHBORS);
        rules.copied().take_while(move |rule| rule.top <= bottom)
    }

    /// Returns whether most of `rect` lies in a picture other than the page's background.
    pub fn is_in_picture(&self, rect: Rect) -> bool {
        let page_area = self.bounds.width() * self.bounds.height();
        self.pictures.iter().take(MAX_NEIGHBORS).any(|picture| {
            picture.inflate(4.0).contains(rect.center())
                && picture.width() * picture.height() < 0.8 * page_area
        })
    }
}

/// Splits `items`, which are ordered by baseline, into rows that share a baseline.
pub(crate) fn split_rows<T>(items: &[T], get_line: impl Fn(&T) -> (f32, f32)) -> Vec<&[T]> {
    let (mut rows, mut rest) = (Vec::new(), items);
    while let Some((baseline, size)) = rest.first().map(&get_line) {
        let is_below = |item: &T| get_line(item).0 - baseline > 0.35 * size;
        let (row, below) = rest.split_at(rest.iter().position(is_below).unwrap_or(rest.len()));
        rows.push(row);
        rest = below;
    }
    rows
}

/// Returns whether two font sizes are the same, apart from rounding and optical adjustments.
pub(crate) fn is_same_size(left: f32, right: f32) -> bool {
    (left - right).abs() <= 0.04 * left.max(right)
}

/// The style of a document's running text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyStyle {
    pub size: f32,
    pub typeface: Typeface,
    /// The distance between baselines, in ems.
    pub line_pitch: f32,
}

impl BodyStyle {
    pub fn measure(frames: &[Frame]) -> Self {
        let page_count = frames.last().map_or(0, |frame| frame.page);
        // The last pages are left out, because the reference list can outweigh the body.
        let frames = frames.iter().filter(|frame| frame.page <= (page_count * 2).div_ceil(3));
        let lines = || frames.clone().flat_map(|frame| &frame.lines);
        let styles = lines().map(|line| {
            let weight = if line.is_running_text() { 50 * line.words.len() } else { 1 };
            let typeface = line.words[line.words.len() / 2].typeface;
            (((line.size * 10.0).round() as u32, typeface), weight)
        });
        let (size, typeface) = compute_mode(styles).unwrap_or((100, Typeface::default()));
        let size = size as f32 / 10.0;
        let pitches = frames.flat_map(|frame| {
            frame.lines.iter().enumerate().filter_map(move |(index, line)| {
                let mut below = frame.lines[index + 1..].iter().take(8);
                let next = below.find(|next| next.rect.overlap_x(line.rect) > 0.0)?;
                (is_same_size(line.size, size) && line.is_running_text())
                    .then_some((next.baseline - line.baseline) / size)
            })
        });
        // Single spacing is presumed unless several lines show otherwise.
        let pitches = pitches.chain([1.2; 2]);
        Self { size, typeface, line_pitch: compute_median(pitches).unwrap_or(1.2).clamp(1.0, 3.0) }
    }
}

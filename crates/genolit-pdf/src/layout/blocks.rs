//! Groups lines into blocks: stacks of lines in one column with one font size.

use super::frame::{BodyStyle, Frame, Line, MAX_NEIGHBORS};
use crate::text::{FloatKind, ends_sentence, parse_caption_label};

/// The maximum distance between the baselines of single-spaced lines, in ems.
const MAX_LINE_PITCH: f32 = 1.75;
/// The number of words that hold a caption's label, even if it is letter-spaced.
const MAX_LABEL_WORDS: usize = 9;

/// Returns the kind of float whose caption `line` could start.
pub(crate) fn parse_float_kind(line: &Line) -> Option<FloatKind> {
    if !line.words[0].text.starts_with(['T', 'F', 'S', 'E', 'A', 'O', 'e']) {
        return None;
    }
    parse_caption_label(&line.format_prefix(MAX_LABEL_WORDS)).map(|(kind, _)| kind)
}

/// Returns the indices of the lines of each block, from top to bottom.
pub(crate) fn group_blocks(frame: &Frame, body: &BodyStyle) -> Vec<Vec<usize>> {
    let lines = &frame.lines;
    let max_pitch = MAX_LINE_PITCH.max(1.2 * body.line_pitch);
    let mut blocks: Vec<Vec<usize>> = Vec::new();
    let mut block_indices = Vec::with_capacity(lines.len());
    for (index, line) in lines.iter().enumerate() {
        let upper =
            find_only_neighbor(lines, index, (0..index).rev(), max_pitch).filter(|&upper| {
                find_only_neighbor(lines, upper, upper + 1..lines.len(), max_pitch) == Some(index)
                    && is_same_block(frame, &lines[upper], line)
            });
        let block_index = upper.map_or(blocks.len(), |upper| block_indices[upper]);
        if upper.is_none() {
            blocks.push(Vec::new());
        }
        blocks[block_index].push(index);
        block_indices.push(block_index);
    }
    blocks
}

/// Returns the nearest of `candidates` that overlaps line `index` horizontally, unless a second
/// one in the same row does too.
fn find_only_neighbor(
    lines: &[Line],
    index: usize,
    candidates: impl Iterator<Item = usize>,
    max_pitch: f32,
) -> Option<usize> {
    let line = &lines[index];
    let measure_distance = |other: usize| (lines[other].baseline - line.baseline).abs() / line.size;
    let mut neighbors = candidates
        .take(MAX_NEIGHBORS)
        .take_while(|&other| measure_distance(other) < max_pitch)
        // A short last line need not reach the indent of the next one.
        .filter(|&other| {
            measure_distance(other) > 0.5 && lines[other].rect.overlap_x(line.rect) > 0.0
        });
    let nearest = neighbors.next()?;
    let is_only = neighbors
        .next()
        .is_none_or(|second| measure_distance(second) - measure_distance(nearest) > 0.4);
    is_only.then_some(nearest)
}

fn is_same_block(frame: &Frame, upper: &Line, lower: &Line) -> bool {
    let width = upper.rect.width().max(lower.rect.width());
    let mut rules =
        frame.find_rules(upper.baseline + 0.25 * upper.size, lower.baseline - 0.5 * lower.size);
    let is_ruled_off = rules.any(|rule| rule.overlap_x(upper.rect.union(lower.rect)) > 0.9 * width);
    let starts_caption = parse_float_kind(lower).is_some()
        && (ends_sentence(&upper.last_word().text) || !upper.is_running_text());
    // Small capitals make a caption's first line look smaller.
    let tolerance = if parse_float_kind(upper).is_some() { 0.3 } else { 0.06 };
    (upper.size - lower.size).abs() <= tolerance * upper.size.max(lower.size)
        && !is_ruled_off
        && !starts_caption
}

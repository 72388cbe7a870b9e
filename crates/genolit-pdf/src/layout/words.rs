//! Splits the glyphs of one line into words, and marks superscripts.

use unicode_normalization::char::compose;

use super::frame::{Line, Word};
use crate::content::{Glyph, Symbol};
use crate::geometry::{compute_median, compute_mode};
use crate::text::{SUPERSCRIPT_END, SUPERSCRIPT_START};

/// A wider gap between glyphs, in ems, is a space.
const MIN_SPACE: f32 = 0.125;
/// Spacing accents, which TeX draws over a letter, and their combining forms.
#[rustfmt::skip]
const ACCENTS: [(&str, char); 9] = [
    ("´", '\u{301}'), ("`", '\u{300}'), ("¨", '\u{308}'), ("ˆ", '\u{302}'), ("˜", '\u{303}'),
    ("˚", '\u{30a}'), ("ˇ", '\u{30c}'), ("¸", '\u{327}'), ("˘", '\u{306}'),
];

/// A visible glyph with its position in drawing order.
#[derive(Clone, Copy)]
pub(super) struct OrderedGlyph {
    pub glyph: Glyph,
    pub order: u32,
    /// Whether a space character was drawn before it.
    pub follows_space: bool,
}

/// Builds a line from non-empty `glyphs`, which are ordered from left to right.
pub(super) fn build_line(glyphs: &[OrderedGlyph], symbols: &[Symbol]) -> Line {
    let (baseline, size) = measure_baseline(glyphs, symbols);
    let min_space = MIN_SPACE * size + measure_letter_spacing(glyphs, size);
    let mut words: Vec<Word> = Vec::new();
    let mut pending_accent = None;
    for (index, &OrderedGlyph { glyph, order, follows_space }) in glyphs.iter().enumerate() {
        let symbol = &symbols[glyph.symbol as usize];
        let mut text = &*symbol.text;
        if let Some(&(_, accent)) = ACCENTS.iter().find(|(spacing, _)| *spacing == text) {
            let center = glyph.left.midpoint(glyph.right);
            let is_under =
                |other: &OrderedGlyph| (other.glyph.left..other.glyph.right).contains(&center);
            if glyphs.get(index + 1).is_some_and(is_under) {
                pending_accent = Some(accent);
                continue;
            }
            if let Some(word) = words.last_mut().filter(|word| center < word.right) {
                apply_accent(&mut word.text, accent);
                word.order.end = word.order.end.max(order + 1);
                continue;
            }
        }
        let is_raised = baseline - glyph.baseline > 0.2 * size && glyph.size < 0.92 * size;
        let is_superscript = is_raised && !matches!(text, "′" | "°" | "®" | "™");
        if is_raised && text == "∘" {
            text = "°";
        }
        let gap = words.last().map_or(f32::MAX, |word| glyph.left - word.right);
        if gap > min_space || follows_space && gap > 0.06 * size {
            let (left, right, typeface) = (glyph.left, glyph.right, symbol.typeface);
            words.push(Word { text: String::new(), left, right, typeface, order: order..order });
        }
        let Some(word) = words.last_mut() else { continue };
        if is_superscript && text != "°" {
            if word.text.ends_with(SUPERSCRIPT_END) {
                word.text.pop();
            } else {
                word.text.push(SUPERSCRIPT_START);
            }
            word.text.push_str(text);
            word.text.push(SUPERSCRIPT_END);
        } else {
            word.text.push_str(text);
        }
        if let Some(accent) = pending_accent.take() {
            apply_accent(&mut word.text, accent);
        }
        word.right = word.right.max(glyph.right);
        word.order.end = word.order.end.max(order + 1);
    }
    Line::new(words, baseline, size)
}

fn apply_accent(text: &mut String, accent: char) {
    let letter = text.chars().next_back().map(|letter| if letter == 'ı' { 'i' } else { letter });
    if let Some(composed) = letter.and_then(|letter| compose(letter, accent)) {
        text.pop();
        text.push(composed);
    }
}

/// Returns the baseline and font size of the glyphs that are neither raised nor lowered.
fn measure_baseline(glyphs: &[OrderedGlyph], symbols: &[Symbol]) -> (f32, f32) {
    let first = glyphs[0].glyph;
    let glyphs = || glyphs.iter().map(|ordered| ordered.glyph);
    if glyphs().all(|glyph| glyph.size == first.size) {
        return (
            compute_median(glyphs().map(|glyph| glyph.baseline)).unwrap_or_default(),
            first.size,
        );
    }
    let is_alphanumeric = |glyph: &Glyph| {
        symbols[glyph.symbol as usize].text.starts_with(|c: char| c.is_ascii_alphanumeric())
    };
    let compare_sizes = |left: &Glyph, right: &Glyph| left.size.total_cmp(&right.size);
    let largest = glyphs().max_by(compare_sizes).unwrap_or(first);
    let letter = glyphs().filter(is_alphanumeric).max_by(compare_sizes);
    // In `+` with a footnote mark, the only letter is the mark.
    let base = letter.filter(|letter| letter.baseline > largest.baseline - 0.2 * largest.size);
    let baseline = base.unwrap_or(largest).baseline;
    let on_baseline = glyphs().filter(|glyph| (glyph.baseline - baseline).abs() < 0.1 * glyph.size);
    let size = compute_mode(on_baseline.map(|glyph| (glyph.size.to_bits(), 1)));
    (baseline, size.map_or(first.size, f32::from_bits))
}

/// Returns the extra space between the letters of a letter-spaced line, or 0.
fn measure_letter_spacing(glyphs: &[OrderedGlyph], size: f32) -> f32 {
    let gaps = || glyphs.array_windows().map(|[left, right]| right.glyph.left - left.glyph.right);
    let spaced_count = gaps().filter(|gap| (0.04 * size..0.35 * size).contains(gap)).count();
    if glyphs.len() < 5
        || spaced_count * 3 < glyphs.len() * 2
        || glyphs[1..].iter().all(|g| g.follows_space)
    {
        return 0.0;
    }
    compute_median(gaps()).unwrap_or_default()
}

//! Text and score normalization.

use std::borrow::Cow;

use genolit_core::Markup;

const EXCERPT_BYTES: usize = 60;
const SCORE_SCALE: f32 = 10_000.0;

/// Returns `number` if it is a probability. A larger value would dominate every ranking.
pub(crate) fn validate_score(number: f32) -> Option<f32> {
    (0.0..=1.0).contains(&number).then_some(number)
}

/// Rounds `score` to four decimal places.
pub(crate) fn round_score(score: f32) -> f32 {
    (score * SCORE_SCALE).round() / SCORE_SCALE
}

/// Returns whether any byte matches `predicate`. Having no early exit lets the loop vectorize.
pub(crate) fn contains_byte(text: &str, predicate: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |has_match, byte| has_match | predicate(byte))
}

/// Returns whether `text` has no ASCII whitespace or control character except single inner spaces.
pub(crate) fn is_single_spaced(text: &str) -> bool {
    let pairs = text.bytes().zip(text.bytes().skip(1));
    let is_doubled = pairs
        .fold(false, |has_match, (current, next)| has_match | (current == b' ') & (next == b' '));
    let is_padded = text.starts_with(' ') || text.ends_with(' ');
    !is_doubled && !is_padded && !contains_byte(text, |byte| byte.is_ascii_control())
}

/// Trims ASCII whitespace, and replaces each run of it with one space.
pub(crate) fn collapse_whitespace(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// Replaces each control character and line separator with a space. Code point offsets are
/// preserved.
pub(crate) fn to_single_line(text: &str) -> Cow<'_, str> {
    let breaks_layout = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let is_plain = !contains_byte(text, |byte| !(b' '..=b'~').contains(&byte));
    if !is_plain && text.contains(breaks_layout) {
        text.replace(breaks_layout, " ").into()
    } else {
        text.into()
    }
}

/// Replaces each whitespace or control character with `_`. Blank text becomes `_`.
pub(crate) fn to_single_word(text: &str) -> String {
    replace_blank(text, "_").replace(|c: char| c.is_whitespace() || c.is_control(), "_")
}

/// Truncates `text` to `max_bytes`, and appends an ellipsis if it was longer.
pub(crate) fn truncate_text(text: &str, max_bytes: usize) -> Cow<'_, str> {
    let prefix = &text[..text.floor_char_boundary(max_bytes)];
    if prefix.len() < text.len() { format!("{prefix}…").into() } else { text.into() }
}

/// Returns a short, single-line prefix of `text` for use in a message.
pub(crate) fn format_excerpt(text: &str) -> String {
    to_single_line(&truncate_text(text, EXCERPT_BYTES)).into_owned()
}

/// Iterates over the values of the fields of `markup` that are called `name`.
pub(crate) fn get_markup_values<'a>(
    markup: Option<&'a Markup>,
    name: &str,
) -> impl Iterator<Item = &'a str> {
    let fields = markup.into_iter().flat_map(|markup| &markup.fields);
    fields.filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
}

/// Returns `text`, or `placeholder` if `text` is blank.
pub(crate) fn replace_blank<'a>(text: &'a str, placeholder: &'a str) -> &'a str {
    if text.trim().is_empty() { placeholder } else { text }
}

//! Finds the words that may name the gene of a variant.

use genolit_core::Span;

use crate::cues::{first_bytes, last_bytes};

/// The number of bytes on each side of a variant in which its gene's symbol is searched.
pub(super) const WINDOW_BYTES: usize = 40;

/// Returns the word before `variant` in "NHS c.1A>G", "NHS:c.1A>G" or "NHS gene (c.1A>G".
pub(super) fn find_word_before(text: &str, variant: Span) -> Option<Span> {
    let window = last_bytes(&text[..variant.start], WINDOW_BYTES);
    let lead = window.trim_end_matches([' ', '(', ':', '-']);
    let lead = lead.strip_suffix(" gene").unwrap_or(lead);
    let rest = lead.trim_end_matches(|last: char| last.is_ascii_alphanumeric());
    let window_start = variant.start - window.len();
    let is_whole = !rest.ends_with('-') && (!rest.is_empty() || window_start == 0);
    is_whole.then(|| Span::new(window_start + rest.len(), window_start + lead.len()))
}

/// Returns the word after `variant` in "c.1A>G in PAH" or "c.1A>G) mutation of the PAH".
pub(super) fn find_word_after(text: &str, variant: Span) -> Option<Span> {
    let window = first_bytes(&text[variant.end..], WINDOW_BYTES);
    let skip = |rest: &'_ str, words: &[&str]| {
        words.iter().find(|word| rest.starts_with(**word)).map(|word| word.len())
    };
    let mut start = window.len() - window.trim_start_matches([')', ',', ' ']).len();
    start += skip(&window[start..], &["mutation ", "variant "]).unwrap_or(0);
    start += skip(&window[start..], &["in the ", "of the ", "in ", "of "])?;
    let len = window[start..].find(|next: char| !next.is_ascii_alphanumeric() && next != '-');
    let len = len.or((variant.end + window.len() == text.len()).then(|| window.len() - start))?;
    Some(Span::new(variant.end + start, variant.end + start + len))
}

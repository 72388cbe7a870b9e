//! Finds the replacements that undo typesetting in one passage.

use std::cell::LazyCell;

use genolit_core::Span;

use crate::cluster::SOFT_HYPHEN;
use crate::hyphenation::{Dehyphenator, HYPHENS, expand_ligature, get_first_word, get_last_word};
use crate::line::is_paragraph_break;
use crate::words::OPENERS;

const FORM_FEED: char = '\u{c}';
const LINE_BREAKS: [char; 3] = ['\n', '\r', FORM_FEED];
/// Signs inside a name or range after which a line may break: "and/or", "c.350C>T", "10–20".
const BREAKING_SIGNS: [char; 4] = ['/', '>', '–', '_'];
/// Words that follow a suspended hyphen, as in "pre- and postnatal".
const CONJUNCTIONS: [&str; 6] = ["and", "or", "nor", "to", "versus", "vs"];
#[rustfmt::skip]
const ENTITIES: [(&str, char); 10] = [
    ("lt", '<'), ("gt", '>'), ("amp", '&'), ("quot", '"'), ("apos", '\''), ("nbsp", '\u{a0}'),
    ("le", '≤'), ("ge", '≥'), ("plusmn", '±'), ("times", '×'),
];
const MAX_ENTITY_BYTES: usize = 10;

/// Calls `replace` with each span of `text` and its replacement, in text order and without overlaps.
pub(super) fn find_edits(
    text: &str,
    dehyphenator: &Dehyphenator,
    mut replace: impl FnMut(Span, &str),
) {
    if !may_need_edits(text) {
        return;
    }
    let sentences =
        LazyCell::new(|| crate::split_passages(text, [Span::new(0, text.len())]).sentences);
    let is_in_sentence = |gap: Span| {
        let index = sentences.partition_point(|sentence| sentence.span.end <= gap.start);
        sentences.get(index).is_some_and(|sentence| sentence.span.contains(gap))
    };
    let (mut position, mut edited_end, mut buffer) = (0, 0, [0; 4]);
    while let Some(character) = text[position..].chars().next() {
        let start = position;
        position += character.len_utf8();
        let edit = match character {
            '&' => parse_entity(&text[position..]).map(|(decoded, length)| {
                (Span::new(start, position + length), &*decoded.encode_utf8(&mut buffer))
            }),
            // At a line end it is handled with the line break.
            SOFT_HYPHEN if skip_spaces(&text[position..]).starts_with(LINE_BREAKS) => None,
            SOFT_HYPHEN => Some((Span::new(start, position), "")),
            _ if LINE_BREAKS.contains(&character) => {
                position = text.len() - text[position..].trim_start().len();
                let gap = Span::new(text[..start].trim_end().len().max(edited_end), position);
                let is_wrap = || is_hard_wrap(text, gap, is_in_sentence);
                let edit = join_lines(text, gap, dehyphenator);
                edit.filter(|(span, _)| span.start >= edited_end)
                    .or_else(|| is_wrap().then_some((gap, " ")))
            }
            _ => expand_ligature(character).map(|letters| {
                // Some PDF readers put a space after a ligature: "deﬁ ciency".
                let right = text[position..].strip_prefix(' ').map(get_first_word);
                let is_split = right.is_some_and(|right| {
                    right.starts_with(char::is_lowercase)
                        && !letters.ends_with(['f', 't'])
                        && dehyphenator.forms_word(get_last_word(&text[..position]), right)
                });
                (Span::new(start, position + usize::from(is_split)), letters)
            }),
        };
        if let Some((span, replacement)) = edit {
            replace(span, replacement);
            (position, edited_end) = (span.end, span.end);
        }
    }
}

/// Tests for the bytes that occur in every edit. Having no early exit lets the loop vectorize.
fn may_need_edits(text: &str) -> bool {
    // 0xad ends a soft hyphen, and 0xef starts a ligature.
    let is_trigger = |byte| matches!(byte, b'\n' | b'\r' | 0x0c | b'&' | 0xad | 0xef);
    text.bytes().fold(false, |has_trigger, byte| has_trigger | is_trigger(byte))
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

/// Parses the character reference whose `&` precedes `text`, and returns its length in `text`.
fn parse_entity(text: &str) -> Option<(char, usize)> {
    let length = text.bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';')?;
    let name = &text[..length];
    let character = match name.strip_prefix('#') {
        Some(number) => char::from_u32(match number.strip_prefix(['x', 'X']) {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => number.parse().ok()?,
        })?,
        None => ENTITIES.iter().find(|(known, _)| *known == name)?.1,
    };
    (!character.is_control()).then_some((character, length + 1))
}

/// Returns the edit for the whitespace `gap`, which has a line break, if it lies inside a word.
fn join_lines(text: &str, gap: Span, dehyphenator: &Dehyphenator) -> Option<(Span, &'static str)> {
    let sign = text[..gap.start].chars().next_back()?;
    let with_sign = Span::new(gap.start - sign.len_utf8(), gap.end);
    let (before, after) = (&text[..with_sign.start], &text[gap.end..]);
    let is_hyphen = HYPHENS.contains(&sign) || sign == SOFT_HYPHEN;
    if !is_hyphen && !BREAKING_SIGNS.contains(&sign) {
        return None;
    }
    let (left, right) = (get_last_word(before), get_first_word(after));
    let forms_word = || is_hyphen && dehyphenator.forms_word(left, right);
    let is_inside_word = (!left.is_empty() || is_hyphen && before.ends_with([')', ']']))
        && !right.is_empty()
        && if is_paragraph_break(&text[gap]) { forms_word() } else { !OPENERS.has(right) };
    if !is_inside_word {
        return None;
    }
    let is_suspended =
        is_hyphen && CONJUNCTIONS.contains(&right) && !after[right.len()..].starts_with(HYPHENS);
    Some(match sign {
        SOFT_HYPHEN => (with_sign, ""),
        _ if is_suspended && !forms_word() => (gap, " "),
        _ if is_hyphen && !dehyphenator.keeps_hyphen(before, after) => (with_sign, ""),
        _ => (gap, ""),
    })
}

/// Returns whether the whitespace `gap`, which has a line break, stands for a space in a sentence.
fn is_hard_wrap(text: &str, gap: Span, is_in_sentence: impl Fn(Span) -> bool) -> bool {
    let (before, after) = (&text[..gap.start], &text[gap.end..]);
    if text[gap].contains(FORM_FEED)
        && before.ends_with(|c: char| c.is_alphanumeric() || c == ',')
        && after.starts_with(char::is_lowercase)
    {
        return true;
    }
    // These tests spare text with one paragraph per line from being split into sentences twice.
    let is_sentence_end = before.ends_with('.') && OPENERS.has(get_first_word(after));
    !after.is_empty() && !is_sentence_end && !is_paragraph_break(&text[gap]) && is_in_sentence(gap)
}

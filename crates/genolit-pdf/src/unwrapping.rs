//! Converts raw text to its public form, without line breaks or delimiters.

use genolit_tokenize::Dehyphenator;

use crate::article::Text;
use crate::text::{SUPERSCRIPT_END, SUPERSCRIPT_START};

/// Joins the lines of `raw` text that starts on `page`.
pub(crate) fn join_lines(raw: &str, page: u32, dehyphenator: &Dehyphenator<'_>) -> Text {
    let (mut joined, mut previous) = (String::with_capacity(raw.len()), "");
    for line in raw.split('\n') {
        let is_attached = previous.chars().rev().nth(1).is_some_and(|c| c != ' ');
        match previous.chars().next_back().filter(|_| is_attached) {
            Some('-') => {
                let before = &previous[..previous.len() - 1];
                // A suspended hyphen, as in "pre- and postnatal", is followed by a space.
                let is_conjunction = line.starts_with("and ") || line.starts_with("or ");
                if is_conjunction && !dehyphenator.forms_word(before, line) {
                    joined.push(' ');
                } else if !dehyphenator.keeps_hyphen(before, line) {
                    joined.pop();
                }
            }
            Some('/' | '–' | '—' | '_' | '>' | '(') => {}
            _ if joined.is_empty() => {}
            _ => joined.push(' '),
        }
        joined.push_str(line);
        previous = line;
    }
    extract_superscripts(&joined, page)
}

/// Replaces the delimiters of superscripts by ranges. Two that only a space separates are one.
fn extract_superscripts(raw: &str, page: u32) -> Text {
    let mut text = Text { page, ..Text::default() };
    for (index, part) in raw.split([SUPERSCRIPT_START, SUPERSCRIPT_END]).enumerate() {
        let start = text.string.len();
        text.string.push_str(part);
        match text.superscripts.last_mut() {
            _ if index % 2 == 0 => {}
            Some(last) if text.string[last.end..start].trim().is_empty() => {
                last.end = text.string.len()
            }
            _ => text.superscripts.push(start..text.string.len()),
        }
    }
    text
}

//! Renders superscripts as the JATS reader does. A PDF does not say which are citation marks.

use genolit_core::PassageKind;
use genolit_pdf::{Article, Element, Text};

use crate::read::superscript::append_superscript;
use crate::read::xml::append_marker;

/// The number of unambiguous marks that show that an article cites with superscripts.
const MIN_CITATION_MARKS: usize = 3;
/// A superscript number after a shorter word can be an exponent or a position, as in Ser¹⁸⁹.
const MIN_CITED_WORD_LETTERS: usize = 4;

/// How an article marks its citations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CitationStyle {
    Superscript,
    Inline,
}

impl CitationStyle {
    pub(super) fn detect(article: &Article) -> Self {
        let count_marks = |element: &Element| match element {
            Element::Paragraph(Text { string, superscripts, .. }) => superscripts
                .iter()
                .filter(|range| {
                    is_citation(
                        &string[..range.start],
                        &string[range.start..range.end],
                        Self::Superscript,
                    )
                })
                .count(),
            _ => 0,
        };
        let mark_count: usize = article.elements.iter().map(count_marks).sum();
        if mark_count >= MIN_CITATION_MARKS { Self::Superscript } else { Self::Inline }
    }
}

/// Renders `text` with citation and footnote marks in brackets, and other superscripts inline.
pub(super) fn render_text(text: &Text, kind: PassageKind, style: CitationStyle) -> String {
    let (mut rendered, mut offset) = (String::with_capacity(text.string.len()), 0);
    for range in &text.superscripts {
        rendered.push_str(&text.string[offset..range.start]);
        offset = range.end;
        let superscript = &text.string[range.clone()];
        let is_letter = |mark: &str| matches!(mark.trim().as_bytes(), [b'a'..=b'z']);
        let is_footnote = kind == PassageKind::Cell && superscript.split(',').all(is_letter);
        if !rendered.is_empty() && (is_footnote || is_citation(&rendered, superscript, style)) {
            rendered.truncate(rendered.trim_end().len());
            append_marker(superscript, &mut rendered);
        } else if kind == PassageKind::Caption
            && is_letter(superscript)
            && (rendered.is_empty() || rendered.ends_with(' '))
        {
            rendered.extend([
                superscript,
                if text.string[offset..].starts_with(' ') { "" } else { " " },
            ]);
        } else {
            append_superscript(&mut rendered, |rendered| rendered.push_str(superscript));
        }
    }
    rendered + &text.string[offset..]
}

/// Returns whether `superscript`, which follows the text `before`, is a citation mark.
fn is_citation(before: &str, superscript: &str, style: CitationStyle) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let numbers = superscript.trim_matches(['[', ']']);
    let is_list = numbers.starts_with(is_digit)
        && numbers.ends_with(is_digit)
        && numbers.chars().all(|c| is_digit(c) || ", -–−".contains(c));
    let base = &before[before.trim_end_matches(char::is_alphanumeric).len()..];
    let is_year = base.len() == 4 && (base.starts_with("19") || base.starts_with("20"));
    let is_exponent =
        !base.is_empty() && base.chars().all(is_digit) && !is_year || base.ends_with("x10");
    let is_word = base.chars().count() >= MIN_CITED_WORD_LETTERS
        || base.len() > 1 && (base == "al" || !base.contains(char::is_lowercase));
    let follows_word = is_word || before.ends_with(['.', ',', ';', ':', ')', '”', '%']);
    let is_unambiguous = numbers.len() < superscript.len() || !numbers.chars().all(is_digit);
    is_list
        && (is_unambiguous || style == CitationStyle::Superscript && follows_word && !is_exponent)
}

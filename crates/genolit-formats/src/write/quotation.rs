//! Formats document text for display.

use genolit_core::{Document, PassageKind, Span};

use crate::common::text::{is_single_spaced, to_single_line};

/// The maximum highlighted length of a mention.
const MAX_MENTION_BYTES: usize = 200;
const MAX_TITLE_BYTES: usize = 300;
const ELLIPSIS: &str = " … ";

/// Collapses `text` to one single-spaced line, without control or bidirectional formatting
/// characters.
pub fn sanitize_text(text: &str) -> String {
    let is_bidi_control = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_special =
        |c: char| !c.is_ascii() && (c.is_whitespace() || c.is_control() || is_bidi_control(c));
    if is_single_spaced(text) && !text.contains(is_special) {
        return text.to_owned();
    }
    to_single_line(text)
        .replace(is_bidi_control, "")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Returns the title of `document`, or else the start of its text, on one line of limited length.
pub fn format_title(document: &Document) -> String {
    let mut passages = document.passages().iter();
    let title =
        passages.find(|passage| passage.kind == PassageKind::Title && !passage.span.is_empty());
    let text = title.map_or(document.text(), |passage| &document.text()[passage.span]).trim();
    let prefix = &text[..text.floor_char_boundary(MAX_TITLE_BYTES)];
    sanitize_text(prefix) + if prefix.len() < text.len() { "…" } else { "" }
}

/// Quotes `mentions` in «guillemets», each with up to `context` bytes of its sentence on either
/// side.
///
/// ```
/// use genolit_core::{Document, Span};
///
/// let document = Document::new("1", "In this family, MLH1 was\nlost in every tumour.");
/// let quoted = genolit_formats::quote_mentions(&document, &[Span::new(16, 20)], 10);
/// assert_eq!(quoted, "… family, «MLH1» was lost …");
/// ```
///
/// # Panics
///
/// If a span is not on character boundaries of the text.
pub fn quote_mentions(document: &Document, mentions: &[Span], context: usize) -> String {
    let text = document.text();
    let mut quoted = String::new();
    // The end of the previous mention, and its context window.
    let mut last: Option<(usize, ContextWindow)> = None;
    for mention in merge_spans(text, mentions) {
        let window = ContextWindow::new(document, mention, context);
        let before = &text[window.span.start..mention.start];
        match &last {
            None => quoted.extend([if window.is_truncated_left { ELLIPSIS } else { "" }, before]),
            Some((end, previous_window)) => {
                match text.get(previous_window.span.end..window.span.start) {
                    Some(gap) if gap.len() > context || !gap.trim().is_empty() => {
                        quoted.extend([&text[*end..previous_window.span.end], ELLIPSIS, before]);
                    }
                    _ => quoted.push_str(&text[*end..mention.start]),
                }
            }
        }
        quoted.extend(["«", &text[mention], "»"]);
        last = Some((mention.end, window));
    }
    if let Some((end, window)) = last {
        quoted.extend([
            &text[end..window.span.end],
            if window.is_truncated_right { ELLIPSIS } else { "" },
        ]);
    }
    sanitize_text(&quoted)
}

/// Sorts and clips the spans, and merges those that overlap.
fn merge_spans(text: &str, mentions: &[Span]) -> Vec<Span> {
    let clip_span = |span: &Span| {
        Span::new(
            span.start,
            span.end.min(text.floor_char_boundary(span.start + MAX_MENTION_BYTES)),
        )
    };
    let mut spans: Vec<Span> = mentions.iter().map(clip_span).collect();
    spans.sort();
    spans.dedup_by(|next, previous| {
        let overlaps = next.start < previous.end;
        if overlaps {
            *previous = previous.cover(*next);
        }
        overlaps
    });
    spans
}

/// The range of text that is displayed around a mention.
struct ContextWindow {
    span: Span,
    is_truncated_left: bool,
    is_truncated_right: bool,
}

impl ContextWindow {
    fn new(document: &Document, mention: Span, context: usize) -> Self {
        let text = document.text();
        let sentence = document
            .sentence_at(mention)
            .map(|index| document.sentences()[index].span.cover(mention));
        let bounds = sentence.unwrap_or(Span::new(0, text.len()));
        let mut start =
            text.ceil_char_boundary(mention.start.saturating_sub(context)).max(bounds.start);
        let mut end = text.floor_char_boundary(mention.end.saturating_add(context)).min(bounds.end);
        let (is_truncated_left, is_truncated_right) = (start > bounds.start, end < bounds.end);
        if is_truncated_left {
            start += text[start..mention.start].find(' ').unwrap_or(0);
        }
        if is_truncated_right {
            end = text[mention.end..end].rfind(' ').map_or(end, |space| mention.end + space);
        }
        Self { span: Span::new(start, end), is_truncated_left, is_truncated_right }
    }
}

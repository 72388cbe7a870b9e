//! Recovers a patient table that plain text has flattened into one line for each row.

use genolit_core::{Cell, Passage, PassageKind, Span};

use super::cells::{CellValue, classify_cell, parse_sex};
use crate::individuals::words::Words;
use crate::tables::orientation::is_person_label;

/// The minimum numbers of persons and of rows that make a table.
const MIN_PERSON_COUNT: usize = 2;
const MIN_ROW_COUNT: usize = 4;
/// The table ends after this many lines that are no rows.
const MAX_SKIPPED_LINES: usize = 8;
const MAX_LINE_BYTES: usize = 200;

/// Returns the cells of each table in `paragraph` whose header line ends in persons' labels.
pub(super) fn find_flattened_tables(text: &str, paragraph: Span) -> Vec<Vec<Passage>> {
    if !text[paragraph].contains('\n') {
        return Vec::new();
    }
    let mut lines = split_spans(text, paragraph, |character| character == '\n');
    let mut tables = Vec::new();
    while let Some(line) = lines.next() {
        let labels = match_trailing_labels(text, line);
        if labels.len() < MIN_PERSON_COUNT {
            continue;
        }
        let mut cells = Vec::from_iter(
            labels.iter().zip(1..).map(|(&span, column)| create_cell(span, 0, column)),
        );
        let (mut rows, mut mark_row_count, mut skipped_count) = (Vec::new(), 0, 0);
        // A row of phrases counts only before a row of marks, since prose may resemble it.
        let mut row_count = 0;
        while skipped_count < MAX_SKIPPED_LINES
            && let Some(line) = lines.clone().next()
            && match_trailing_labels(text, line).len() < MIN_PERSON_COUNT
        {
            lines.next();
            skipped_count += 1;
            if let Some(row) = match_row(text, line, labels.len()) {
                rows.push(row);
                (row_count, mark_row_count, skipped_count) = (rows.len(), mark_row_count + 1, 0);
            } else {
                rows.extend(match_phrase_row(text, line, labels.len()));
            }
        }
        for (row, row_index) in rows.into_iter().take(row_count).zip(1..) {
            cells.extend(
                row.into_iter().zip(0..).map(|(span, column)| create_cell(span, row_index, column)),
            );
        }
        tables.extend((mark_row_count >= MIN_ROW_COUNT).then_some(cells));
    }
    tables
}

fn create_cell(span: Span, row: usize, column: usize) -> Passage {
    let mut passage = Passage::new(span, PassageKind::Cell);
    passage.cell =
        Some(Cell { rows: row..row + 1, columns: column..column + 1, is_header: row == 0 });
    passage
}

/// Returns the non-empty parts of `span` between the characters that match `is_separator`.
fn split_spans(
    text: &str,
    span: Span,
    is_separator: fn(char) -> bool,
) -> impl Iterator<Item = Span> + Clone {
    let parts = text[span].split_inclusive(is_separator).scan(span.start, move |start, part| {
        let span = Span::new(*start, *start + part.trim_end_matches(is_separator).len());
        *start += part.len();
        Some(span)
    });
    parts.filter(|span| !span.is_empty())
}

/// Returns the labels at the end of `line`, each of one or two words: "Feature Patient 1 Patient 2".
fn match_trailing_labels(text: &str, line: Span) -> Vec<Span> {
    let ends_in_digit = text[line].trim_end().ends_with(|last: char| last.is_ascii_digit());
    if line.len() > MAX_LINE_BYTES || !ends_in_digit {
        return Vec::new();
    }
    let (mut words, mut labels) =
        (Vec::from_iter(split_spans(text, line, char::is_whitespace)), Vec::new());
    while let Some(last) = words.pop() {
        let has_noun = |noun: &mut Span| {
            text[*noun].chars().all(char::is_alphabetic)
                && is_person_label(&format!("{} 1", &text[*noun]))
        };
        let label = words.pop_if(has_noun).map_or(last, |noun| noun.cover(last));
        if !is_person_label(&text[label]) {
            break;
        }
        labels.push(label);
    }
    labels.reverse();
    labels
}

/// Returns the words of `line`. A remark in brackets is part of the mark before it: "+ (mild)".
fn split_values(text: &str, line: Span) -> Vec<Span> {
    let (mut values, mut is_in_remark) = (Vec::<Span>::new(), false);
    for word in split_spans(text, line, char::is_whitespace) {
        let follows_mark =
            values.last().is_some_and(|&last| ["+", "Yes", "yes", "Y"].contains(&&text[last]));
        is_in_remark |= follows_mark && text[word].starts_with('(');
        let first = values.pop_if(|_| is_in_remark).unwrap_or(word);
        values.push(first.cover(word));
        is_in_remark &= !text[word].contains(')');
    }
    values
}

/// Returns the header and the values of `line`, if it has `value_count` phrases after its first.
/// Each starts with a capital or is a mark.
fn match_phrase_row(text: &str, line: Span, value_count: usize) -> Option<Vec<Span>> {
    let starts_phrase = |word: Span| {
        text[word].starts_with(char::is_uppercase) || matches!(&text[word], "+" | "-" | "–" | "−")
    };
    let words = split_values(text, line);
    let phrases = words.chunk_by(|_, &next| !starts_phrase(next));
    let row = Vec::from_iter(phrases.map(|phrase| phrase[0].cover(phrase[phrase.len() - 1])));
    (line.len() <= MAX_LINE_BYTES && row.len() == value_count + 1 && starts_phrase(row[0]))
        .then_some(row)
}

/// Returns the header and the values of `line`, if it ends in exactly `value_count` one-word values.
fn match_row(text: &str, line: Span, value_count: usize) -> Option<Vec<Span>> {
    let is_value = |span: Span| {
        let (value, words) = (&text[span], Words::new(text, span));
        let is_mark =
            classify_cell(&words) != CellValue::Text && !value.eq_ignore_ascii_case("not");
        is_mark
            || value.starts_with("c.")
            || value.parse::<f64>().is_ok()
            || words.len() == 1 && parse_sex(&words).is_some()
    };
    let words = split_values(text, line);
    let (header, values) = words.split_at(words.len().checked_sub(value_count)?);
    let (first, last) = (*header.first()?, *header.last()?);
    let is_row = line.len() <= MAX_LINE_BYTES
        && values.iter().all(|&span| is_value(span))
        && !is_value(last);
    is_row.then(|| [first.cover(last)].into_iter().chain(values.iter().copied()).collect())
}

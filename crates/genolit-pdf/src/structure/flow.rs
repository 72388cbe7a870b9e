//! Joins the paragraphs and tables that continue elsewhere, and builds the article's elements.

use genolit_tokenize::Dehyphenator;

use super::items::{Item, Role};
use crate::article::{Element, Table, TableCell};
use crate::layout::frame::{BodyStyle, is_same_size};
use crate::layout::paragraphs::Paragraph;
use crate::tables::{RawTable, append_continuation};
use crate::text::{ends_sentence, is_bullet, is_lowercase_word};
use crate::unwrapping::join_lines;

/// The number of floats and notes that can interrupt a paragraph.
const MAX_INTERRUPTIONS: usize = 24;

enum Part {
    Text(Paragraph, Role),
    Table(RawTable),
}

/// Returns the content among `items` and `last_tables`. A float follows the paragraph that it
/// interrupts, and the title and abstract come first.
pub(crate) fn build_elements(
    items: Vec<Item>,
    last_tables: Vec<RawTable>,
    body: &BodyStyle,
) -> Vec<Element> {
    let mut parts = Vec::new();
    for Item { paragraph, role, tables } in items {
        tables.into_iter().for_each(|table| add_table(&mut parts, table));
        if !matches!(role, Role::Metadata | Role::Reference | Role::Label) {
            add_paragraph(&mut parts, paragraph, role, body);
        }
    }
    last_tables.into_iter().for_each(|table| add_table(&mut parts, table));
    parts.sort_by_key(|part| match part {
        Part::Text(_, Role::Title) => 0,
        Part::Text(_, Role::Abstract) => 1,
        Part::Text(_, Role::Summary) => 2,
        _ => 3,
    });
    let mut texts = Vec::new();
    for part in &parts {
        match part {
            Part::Text(paragraph, _) => texts.push(&*paragraph.text),
            Part::Table(table) => texts.extend(table.cells.iter().map(|cell| &*cell.text)),
        }
    }
    let dehyphenator = Dehyphenator::new(texts.join("\n"));
    parts.into_iter().map(|part| convert_part(part, &dehyphenator)).collect()
}

fn add_table(parts: &mut Vec<Part>, table: RawTable) {
    let mut previous_parts = parts.iter_mut().rev().take(64).enumerate();
    let previous = previous_parts.find_map(|(distance, part)| match part {
        Part::Table(previous) => Some((previous, distance == 0)),
        Part::Text(..) => None,
    });
    let table = match previous {
        Some((previous, is_adjacent)) => append_continuation(previous, table, is_adjacent),
        None => Some(table),
    };
    parts.extend(table.map(Part::Table));
}

fn add_paragraph(parts: &mut Vec<Part>, paragraph: Paragraph, role: Role, body: &BodyStyle) {
    for (distance, part) in parts.iter_mut().rev().take(MAX_INTERRUPTIONS).enumerate() {
        let Part::Text(previous, previous_role) = part else { continue };
        let is_same_style = is_same_size(previous.size, paragraph.size);
        let is_joined = match (*previous_role, role) {
            (Role::Title, Role::Title) => true,
            (Role::Caption, Role::Body | Role::Subheading)
                if distance == 0 && is_label_of(previous, &paragraph) =>
            {
                true
            }
            (Role::Body, Role::Body) | (Role::Abstract, Role::Abstract) if is_same_style => {
                is_continuation(previous, &paragraph)
            }
            (Role::Caption, Role::Body) if is_same_style && distance == 0 => {
                if !continues_caption(previous, &paragraph, body) {
                    continue;
                }
                true
            }
            (Role::Caption | Role::Body | Role::Summary, Role::Body) => continue,
            _ => false,
        };
        if is_joined {
            return previous.append(&paragraph);
        }
        break;
    }
    parts.push(Part::Text(paragraph, role));
}

/// Returns whether `caption` is only a label, such as `Figure 1`, and `next` is its text.
fn is_label_of(caption: &Paragraph, next: &Paragraph) -> bool {
    caption.word_count <= 3
        && caption.page == next.page
        && caption.rect.overlap_x(next.rect) > 0.0
        && (0.0..next.size).contains(&(next.rect.top - caption.rect.bottom))
}

/// Returns whether `next` is the rest of `caption`, in another column or on the next page.
fn continues_caption(caption: &Paragraph, next: &Paragraph, body: &BodyStyle) -> bool {
    let is_body_style = is_same_size(next.size, body.size) && next.typeface == body.typeface;
    let is_beside =
        caption.page == next.page && (caption.rect.top - next.rect.top).abs() < caption.size;
    next.typeface == caption.edge_typefaces[1]
        && caption.is_last_line_full
        && caption.line_count > 1
        && (is_beside && !is_body_style
            || !ends_sentence(&caption.text)
                && (!is_body_style || caption.line_count > 3)
                && is_continuation(caption, next))
}

/// Returns whether `next` continues the sentence or paragraph that `previous` leaves open.
fn is_continuation(previous: &Paragraph, next: &Paragraph) -> bool {
    let first_word = next.text.split_whitespace().next().unwrap_or_default();
    let is_elsewhere = next.page > previous.page || next.rect.top < previous.rect.top;
    if ends_sentence(&previous.text) {
        is_lowercase_word(first_word)
            && previous.is_last_line_full
            && is_elsewhere
            && !next.is_indented
    } else {
        is_lowercase_word(first_word)
            || previous.is_last_line_full
                && !is_bullet(first_word)
                && (is_elsewhere || previous.text.ends_with([',', '-']))
    }
}

fn convert_part(part: Part, dehyphenator: &Dehyphenator<'_>) -> Element {
    match part {
        Part::Text(paragraph, role) => {
            let text = join_lines(&paragraph.text, paragraph.page, dehyphenator);
            match role {
                Role::Title => Element::Title(text),
                Role::Abstract | Role::Summary => Element::Abstract(text),
                Role::Heading => Element::Heading(text),
                Role::Subheading => Element::Subheading(text),
                Role::Caption => Element::Caption(text),
                _ => Element::Paragraph(text),
            }
        }
        Part::Table(table) => {
            let cells = table.cells.into_iter().map(|cell| TableCell {
                text: join_lines(&cell.text, cell.page, dehyphenator),
                rows: cell.rows,
                columns: cell.columns,
                is_header: cell.is_header,
            });
            Element::Table(Table {
                caption: table
                    .caption
                    .map(|caption| join_lines(&caption, table.page, dehyphenator)),
                cells: cells.collect(),
                notes: table
                    .notes
                    .iter()
                    .map(|(page, note)| join_lines(note, *page, dehyphenator))
                    .collect(),
            })
        }
    }
}

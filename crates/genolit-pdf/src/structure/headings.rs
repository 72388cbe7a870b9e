//! Finds headings and their levels, and the labels within figures.

use super::cues::{SectionKind, has_metadata_label, is_prose, parse_section_name};
use super::items::{Item, Role};
use crate::content::Typeface;
use crate::geometry::compute_mode;
use crate::layout::frame::{BodyStyle, is_same_size};
use crate::layout::paragraphs::Paragraph;
use crate::text::{ends_sentence, is_bullet, is_enumerator, is_lowercase_word};

const MAX_HEADING_LINES: usize = 4;
const MAX_HEADING_WORDS: usize = 32;

/// The font size in half points, the typeface, and whether the text is in capitals.
type HeadingStyle = (u32, Typeface, bool);

fn get_style(paragraph: &Paragraph) -> HeadingStyle {
    let size = (paragraph.size * 2.0).round() as u32;
    (size, paragraph.typeface, !paragraph.text.contains(char::is_lowercase))
}

/// Gives the role `Subheading` to each heading, and `Label` to the text in figures.
pub(crate) fn mark_headings(items: &mut [Item], body: &BodyStyle) {
    let mut figure_pages: Vec<u32> = items
        .iter()
        .filter(|item| item.role == Role::Caption || item.paragraph.is_in_picture)
        .map(|item| item.paragraph.page)
        .collect();
    figure_pages.dedup();
    for index in (0..items.len()).rev() {
        let (item, following) = (&items[index], &items[index + 1..]);
        if item.role != Role::Body {
            continue;
        }
        let paragraph = &item.paragraph;
        let is_body_style =
            is_same_size(paragraph.size, body.size) && paragraph.typeface == body.typeface;
        let has_figure = figure_pages.binary_search(&paragraph.page).is_ok();
        if is_heading(paragraph, following.first(), body) {
            items[index].role = Role::Subheading;
        } else if (has_figure || paragraph.size < 0.7 * body.size)
            && !is_body_style
            && is_label(paragraph, body)
        {
            items[index].role = Role::Label;
        }
    }
}

fn is_label(paragraph: &Paragraph, body: &BodyStyle) -> bool {
    let is_sentence =
        ends_sentence(&paragraph.text) && paragraph.text.split_whitespace().any(is_lowercase_word);
    if paragraph.is_in_picture {
        !(is_prose(&paragraph.text) && (is_sentence || paragraph.word_count > 25))
    } else {
        let is_body_size = is_same_size(paragraph.size, body.size);
        !is_sentence
            && !is_prose(&paragraph.text)
            && !paragraph.is_last_line_full
            && !(is_body_size && paragraph.word_count > 3)
    }
}

fn is_heading(paragraph: &Paragraph, next: Option<&Item>, body: &BodyStyle) -> bool {
    let text = &paragraph.text;
    if paragraph.line_count > MAX_HEADING_LINES || paragraph.word_count > MAX_HEADING_WORDS {
        return false;
    }
    let first_word = text.split_whitespace().next().unwrap_or_default();
    if is_lowercase_word(first_word) && first_word.is_ascii() {
        return false;
    }
    if parse_section_name(text).is_some() && !text.ends_with('.') {
        return true;
    }
    let Some(Item { paragraph: next, role, .. }) = next else { return false };
    let is_above_next = next.page == paragraph.page
        && next.rect.overlap_x(paragraph.rect) > 0.0
        && (-1.0..1.5 + 1.5 * body.line_pitch)
            .contains(&((next.rect.top - paragraph.rect.bottom) / paragraph.size));
    let is_before_text = *role == Role::Subheading
        || *role == Role::Body
            && !is_lowercase_word(next.text.split(' ').next().unwrap_or_default());
    let text_typeface = if *role == Role::Body { next.typeface } else { body.typeface };
    let text_size = if *role == Role::Body { next.size } else { body.size.min(next.size) };
    let is_body_style =
        is_same_size(paragraph.size, body.size) && paragraph.typeface == body.typeface;
    let is_emphasized = !is_body_style
        && (paragraph.typeface != text_typeface && paragraph.edge_typefaces[1] != text_typeface
            || paragraph.size > 1.08 * text_size)
        || !ends_sentence(text)
            && paragraph.line_count <= 2
            && (get_style(paragraph).2 && text.len() > 6
                || is_enumerator(first_word)
                    && first_word.contains('.')
                    && !paragraph.is_last_line_full);
    text.chars().filter(|c| c.is_alphabetic()).count() >= 3
        && !text.contains(['=', '\u{fffd}'])
        && is_above_next
        && is_before_text
        && is_emphasized
        && paragraph.size > 0.8 * text_size
        && (!paragraph.is_in_picture || next.is_in_picture && next.word_count > 25)
        && !is_bullet(first_word)
        && (!text.ends_with('.') || *role == Role::Body && paragraph.typeface != body.typeface)
}

/// Gives the role `Heading` to the headings of top-level sections.
pub(crate) fn mark_top_level(items: &mut [Item]) {
    let headings =
        || items.iter().filter(|item| item.role == Role::Subheading).map(|item| &item.paragraph);
    let named_styles = headings().filter_map(|heading| {
        let weight = match parse_section_name(&heading.text)? {
            SectionKind::Introduction | SectionKind::Body => 8,
            _ => 1,
        };
        Some((get_style(heading), weight))
    });
    let Some(top_style) = compute_mode(named_styles).or_else(|| headings().map(get_style).max())
    else {
        return;
    };
    for item in items.iter_mut().filter(|item| item.role == Role::Subheading) {
        let (style, text) = (get_style(&item.paragraph), &item.paragraph.text);
        let number = text.split(' ').next().filter(|word| is_enumerator(word)).unwrap_or_default();
        let is_back_matter = parse_section_name(text) == Some(SectionKind::BackMatter)
            && !text.to_lowercase().contains("conclusion");
        if (style == top_style || style.0 > top_style.0 || is_back_matter)
            && !number.trim_end_matches('.').contains('.')
        {
            item.role = Role::Heading;
        }
    }
}

/// Gives the role `Metadata` to labelled metadata, and to a list or notice under such a heading.
pub(crate) fn mark_metadata(items: &mut [Item]) {
    let mut follows_label = false;
    for Item { paragraph, role, .. } in items {
        let is_labelled = has_metadata_label(&paragraph.text);
        let is_under_label =
            std::mem::replace(&mut follows_label, is_labelled && *role == Role::Subheading);
        let is_shorter_than =
            |word_count| paragraph.word_count < word_count || !is_prose(&paragraph.text);
        if matches!(role, Role::Body | Role::Subheading) && is_labelled && is_shorter_than(150)
            || *role == Role::Body && is_under_label && is_shorter_than(25)
        {
            *role = Role::Metadata;
        }
    }
}

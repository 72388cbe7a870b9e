//! Finds the title and the abstract, and the authors, affiliations and notices around them.

use super::cues::{
    SectionKind, has_metadata_label, is_author_list, is_prose, is_title_page_metadata,
    parse_section_name, strip_abstract_label,
};
use super::items::{Item, Role};
use crate::layout::frame::{BodyStyle, is_same_size};
use crate::layout::paragraphs::Paragraph;
use crate::text::{ends_sentence, fold_letters, strip_word};

/// The number of leading pages that can hold the front matter.
const MAX_FRONT_PAGES: u32 = 3;
/// The minimum length of an abstract that has no label.
const MIN_ABSTRACT_WORDS: usize = 40;
/// A longer run of paragraphs is the body of an article that has no first heading.
const MAX_ABSTRACT_WORDS: usize = 600;
/// The headings of boxes that summarize the article and interrupt its body.
const SUMMARY_HEADINGS: [&str; 5] =
    ["authorsummary", "significance", "significancestatement", "keypoints", "highlights"];
/// Labels of notes on a title page that belong to the article's content.
const CONTENT_LABELS: [&str; 3] = ["abbreviations", "funding", "competing interests"];

/// Gives the role `Title` to the most prominent text of the first page. `metadata` holds the
/// title that the file declares, which is often a file name or missing.
pub(crate) fn mark_title(items: &mut [Item], body: &BodyStyle, metadata: &str) {
    let first_page = items.first().map_or(0, |item| item.paragraph.page);
    let declared = fold_letters(metadata.lines().next().unwrap_or_default());
    let score_title = |item: &Item| {
        let paragraph = &item.paragraph;
        let letters = fold_letters(&paragraph.text);
        let is_declared = letters.len() >= 20 && declared.starts_with(&letters);
        let is_emphasized = paragraph.size > 1.08 * body.size
            || paragraph.size > 0.96 * body.size && paragraph.typeface != body.typeface;
        let is_eligible = item.role == Role::Body
            && paragraph.word_count <= 60
            && letters.len() >= 8
            && parse_section_name(&paragraph.text).is_none()
            && !has_metadata_label(&paragraph.text)
            && (is_declared || !is_author_list(&paragraph.text));
        // A journal's name or an article type is often larger than the title, but shorter.
        let length_factor =
            [0.3, 0.3, 0.45, 0.65, 0.8, 0.95].get(paragraph.word_count).unwrap_or(&1.0);
        let score =
            if is_declared { 1000.0 + paragraph.size } else { paragraph.size * length_factor };
        (is_eligible && (is_declared || is_emphasized)).then_some(score)
    };
    let page_items = items.iter().take_while(|item| item.paragraph.page == first_page);
    let is_body_start = |item: &&Item| {
        matches!(
            parse_section_name(&item.paragraph.text),
            Some(SectionKind::Body | SectionKind::Introduction)
        )
    };
    let first_heading_size =
        page_items.clone().filter(is_body_start).map(|item| item.paragraph.size).last();
    let text_index = page_items
        .clone()
        .position(|item| item.paragraph.word_count >= MIN_ABSTRACT_WORDS)
        .unwrap_or(0);
    let scores = page_items.enumerate().filter_map(|(index, item)| {
        let is_section_heading = index > text_index
            && first_heading_size.is_some_and(|size| item.paragraph.size < 1.02 * size);
        score_title(item).filter(|_| !is_section_heading).map(|score| (index, score))
    });
    let Some((mut start, _)) = scores.min_by(|left, right| right.1.total_cmp(&left.1)) else {
        return;
    };
    let is_same_title = |upper: &Paragraph, lower: &Paragraph| {
        upper.page == lower.page
            && is_same_size(upper.size, lower.size)
            && upper.typeface == lower.typeface
            && (0.0..upper.size).contains(&(lower.rect.top - upper.rect.bottom + 0.2 * upper.size))
    };
    let mut end = start + 1;
    while start > 0 && is_same_title(&items[start - 1].paragraph, &items[start].paragraph) {
        start -= 1;
    }
    while end < items.len() && is_same_title(&items[end - 1].paragraph, &items[end].paragraph) {
        end += 1;
    }
    items[start..end].iter_mut().for_each(|item| item.role = Role::Title);
}

/// Gives the roles `Abstract` and `Metadata` to the paragraphs of the title pages.
pub(crate) fn mark_abstract(items: &mut [Item], body: &BodyStyle) {
    let first_page = items.first().map_or(0, |item| item.paragraph.page);
    let front_count =
        items.partition_point(|item| item.paragraph.page < first_page + MAX_FRONT_PAGES);
    let items = &mut items[..front_count];
    mark_summary_boxes(items, body);
    let start = find_labelled_abstract(items).or_else(|| find_unlabelled_abstract(items, body));
    let last_page = start.map_or(first_page, |start| items[start].paragraph.page);
    for item in items.iter_mut().take_while(|item| item.paragraph.page <= last_page) {
        if matches!(item.role, Role::Body | Role::Subheading)
            && is_title_page_metadata(&item.paragraph.text)
        {
            item.role = Role::Metadata;
        }
    }
    let Some(start) = start else { return };
    extend_abstract(&mut items[start..]);
    for (index, item) in
        items.iter_mut().enumerate().take_while(|(_, item)| item.paragraph.page <= last_page)
    {
        let paragraph = &item.paragraph;
        let is_content =
            CONTENT_LABELS.iter().any(|label| strip_word(&paragraph.text, label).is_some());
        let is_long = paragraph.word_count >= 20 && is_prose(&paragraph.text);
        let is_small_note = paragraph.size < 0.93 * body.size
            && !(is_long && paragraph.word_count >= MIN_ABSTRACT_WORDS);
        if matches!(item.role, Role::Body | Role::Subheading)
            && !is_content
            && (index < start && !is_long || is_small_note && item.role == Role::Body)
        {
            item.role = Role::Metadata;
        }
    }
}

/// Gives the role `Summary` to the paragraphs of summary boxes, which differ in style from the body.
fn mark_summary_boxes(items: &mut [Item], body: &BodyStyle) {
    for index in 0..items.len() {
        let [heading, rest @ ..] = &mut items[index..] else { return };
        if heading.role != Role::Subheading
            || !SUMMARY_HEADINGS.contains(&&*fold_letters(&heading.paragraph.text))
        {
            continue;
        }
        let Some(style) = rest.first().map(|item| (item.paragraph.typeface, item.paragraph.page))
        else {
            return;
        };
        let is_in_box = |item: &&mut Item| {
            item.role == Role::Body
                && (item.paragraph.typeface, item.paragraph.page) == style
                && style.0 != body.typeface
        };
        for item in rest.iter_mut().take_while(is_in_box) {
            (heading.role, item.role) = (Role::Metadata, Role::Summary);
        }
    }
}

/// Removes the abstract's label, and returns the index of its first paragraph.
fn find_labelled_abstract(items: &mut [Item]) -> Option<usize> {
    for index in 0..items.len() {
        let item = &mut items[index];
        match parse_section_name(&item.paragraph.text) {
            Some(SectionKind::Abstract) => {
                item.role = Role::Metadata;
                let is_text = |item: &Item| matches!(item.role, Role::Body | Role::Subheading);
                return items[index..].iter().position(is_text).map(|offset| index + offset);
            }
            Some(SectionKind::Introduction | SectionKind::Body) => return None,
            _ => {}
        }
        if item.role == Role::Body
            && let Some(text) = strip_abstract_label(&item.paragraph.text)
        {
            item.paragraph.text = text.to_owned();
            return Some(index);
        }
    }
    None
}

/// Returns the index of the first long paragraph, if the body starts after it with a heading or in
/// another style.
fn find_unlabelled_abstract(items: &[Item], body: &BodyStyle) -> Option<usize> {
    let title_index = items.iter().position(|item| item.role == Role::Title)?;
    let is_text = |item: &Item| {
        let text = &item.paragraph.text;
        item.role == Role::Body
            && item.paragraph.word_count >= 15
            && is_prose(text)
            && !is_title_page_metadata(text)
    };
    let start = title_index + items[title_index..].iter().position(is_text)?;
    let is_introduction =
        |item: &Item| parse_section_name(&item.paragraph.text) == Some(SectionKind::Introduction);
    let first = &items[start].paragraph;
    let is_set_apart = !is_same_size(first.size, body.size) || first.typeface != body.typeface;
    let is_after_heading = items[start - 1].role == Role::Subheading
        && items[start - 1].paragraph.text.starts_with('1');
    let is_abstract = items[start..].iter().any(is_introduction)
        || is_set_apart
            && first.word_count >= MIN_ABSTRACT_WORDS
            && !is_after_heading
            && !items[..start].iter().any(is_introduction);
    let has_label = is_introduction(&items[start - 1]);
    is_abstract.then_some(start - usize::from(has_label))
}

/// Marks the paragraphs from the start of `items` that have the style of the first one.
fn extend_abstract(items: &mut [Item]) {
    let Some(first) =
        items.iter().find(|item| item.role == Role::Body).map(|item| item.paragraph.clone())
    else {
        return;
    };
    let (mut word_count, mut is_open, mut is_structured) = (0, true, false);
    let mut last_rect = first.rect;
    for index in 0..items.len() {
        let Item { paragraph, role, .. } = &items[index];
        let is_same_style = |other: &Paragraph| {
            let is_aligned = other.page > first.page
                || is_open
                || other.rect.top > last_rect.top
                    && (other.rect.left - last_rect.left).abs() < 2.5 * first.size
                    && other.rect.top - last_rect.bottom < 3.5 * first.size;
            is_same_size(other.size, first.size)
                && (other.typeface == first.typeface || other.word_count < 12)
                && is_aligned
        };
        match role {
            // A structured abstract has headings of its own, from its first paragraph on.
            Role::Subheading => {
                let is_restart = index > 0
                    && parse_section_name(&paragraph.text) == Some(SectionKind::Introduction);
                is_structured |= index == 0 && !paragraph.text.starts_with(char::is_numeric);
                if !is_structured
                    || is_restart
                    || !items.get(index + 1).is_some_and(|next| is_same_style(&next.paragraph))
                {
                    return;
                }
            }
            Role::Body if word_count < MAX_ABSTRACT_WORDS && is_same_style(paragraph) => {}
            Role::Metadata if fold_letters(&paragraph.text).starts_with("keywords") && !is_open => {
                return;
            }
            Role::Body if !is_open && paragraph.size >= first.size => return,
            _ => continue,
        }
        word_count += paragraph.word_count;
        (is_open, last_rect) = (
            !ends_sentence(&paragraph.text)
                && (paragraph.is_last_line_full || *role == Role::Subheading),
            paragraph.rect,
        );
        items[index].role = Role::Abstract;
    }
}

//! Finds the reference list, with or without its heading.

use super::cues::{SectionKind, has_run_in_heading, is_prose, parse_section_name};
use super::items::{Item, Role};
use crate::layout::frame::is_same_size;
use crate::layout::paragraphs::Paragraph;

/// The number of citations that make a run of paragraphs a reference list without a heading.
const MIN_CITATIONS: usize = 4;

/// The counts of words that are typical of citations.
#[derive(Default)]
struct CitationEvidence {
    year_count: usize,
    /// The number of authors' initials, such as `J.K.` or `AB,`.
    initial_count: usize,
    /// The number of page ranges and DOIs.
    locator_count: usize,
}

impl CitationEvidence {
    fn count(text: &str) -> Self {
        let mut evidence = Self::default();
        let mut previous = "";
        for word in text.split_whitespace() {
            let is_year =
                |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
            let letters = word.trim_end_matches([',', '.', ';', ':']);
            let is_initials = letters.len() <= 5
                && letters.chars().filter(char::is_ascii_uppercase).count() <= 3
                && letters.starts_with(char::is_uppercase)
                && letters.chars().all(|c| c.is_uppercase() || c == '.' || c == '-');
            let is_name =
                previous.starts_with(char::is_uppercase) && previous.contains(char::is_lowercase);
            let is_digit = |c: char| c.is_ascii_digit();
            let is_range = word
                .split_once(['–', '-'])
                .is_some_and(|(from, to)| from.ends_with(is_digit) && to.starts_with(is_digit));
            evidence.year_count += usize::from(word.split(|c| !is_digit(c)).any(is_year));
            evidence.initial_count +=
                usize::from(is_initials && (is_name || word.ends_with('.') && word.len() == 2));
            evidence.locator_count +=
                usize::from(is_range || word.contains("10.") && word.contains('/'));
            previous = word;
        }
        evidence
    }

    fn is_citation(&self, word_count: usize) -> bool {
        self.year_count > 0
            && self.initial_count > 0
            && (self.year_count + self.initial_count + self.locator_count) * 8 >= word_count
    }
}

/// Returns whether `paragraph` is running text rather than one or more citations.
fn is_running_text(paragraph: &Paragraph) -> bool {
    let evidence = CitationEvidence::count(&paragraph.text);
    paragraph.word_count >= 30
        && is_prose(&paragraph.text)
        && (evidence.initial_count + evidence.locator_count) * 30 < paragraph.word_count
}

/// Gives the role `Reference` to the reference lists and their headings.
pub(crate) fn mark_references(items: &mut [Item]) {
    let mut index = 0;
    while index < items.len() {
        let item = &items[index];
        let is_heading = item.role == Role::Subheading
            && parse_section_name(&item.paragraph.text) == Some(SectionKind::References);
        index += if is_heading {
            mark_list_under_heading(&mut items[index..])
        } else {
            mark_citation_run(&mut items[index..])
        };
    }
}

/// Marks the list under the heading `items[0]`, and returns the number of items that it spans.
fn mark_list_under_heading(items: &mut [Item]) -> usize {
    items[0].role = Role::Reference;
    let (heading, mut last_page) = (items[0].paragraph.clone(), items[0].paragraph.page);
    let size =
        items.iter().find(|item| item.role == Role::Body).map_or(0.0, |item| item.paragraph.size);
    for index in 1..items.len() {
        let Item { paragraph, role, .. } = &items[index];
        let is_citation =
            CitationEvidence::count(&paragraph.text).is_citation(paragraph.word_count);
        let is_end = match role {
            Role::Subheading => {
                parse_section_name(&paragraph.text).is_some()
                    || paragraph.typeface == heading.typeface
                        && paragraph.size > 0.96 * heading.size
                        && !is_citation
                    || items.get(index + 1).is_some_and(|next| is_running_text(&next.paragraph))
            }
            Role::Body if has_run_in_heading(&paragraph.text) => true,
            Role::Body => {
                !is_citation
                    && (paragraph.page > last_page + 1
                        || is_running_text(paragraph)
                            && (paragraph.word_count > 60 || !is_same_size(paragraph.size, size)))
            }
            _ => continue,
        };
        if is_end {
            return index;
        }
        if is_citation {
            last_page = paragraph.page;
        }
        items[index].role = Role::Reference;
    }
    items.len()
}

/// Marks the citations at the start of `items` if there are enough, and returns the number of
/// items that it inspected, which is at least 1.
fn mark_citation_run(items: &mut [Item]) -> usize {
    // A citation counts twice if it has pages or a DOI.
    let (mut end, mut citation_count, size) = (0, 0, items[0].paragraph.size);
    for (index, Item { paragraph, role, .. }) in items.iter().enumerate() {
        let evidence = CitationEvidence::count(&paragraph.text);
        if *role == Role::Body
            && is_same_size(paragraph.size, size)
            && evidence.is_citation(paragraph.word_count)
        {
            citation_count += (evidence.year_count + evidence.locator_count)
                .min(2 * evidence.year_count.min(evidence.initial_count));
            end = index + 1;
        } else if index == 0
            || index > end + 6
            || paragraph.word_count > 60
            || parse_section_name(&paragraph.text).is_some()
        {
            break;
        }
    }
    if citation_count >= 2 * MIN_CITATIONS {
        for item in items[..end].iter_mut().filter(|item| item.role != Role::Caption) {
            item.role = Role::Reference;
        }
    }
    end.max(1)
}

//! Selects the article's own DOI from those that its pages and metadata mention.

use super::items::{Item, Role};
use crate::layout::frame::Line;

/// The DOI prefixes of data repositories and of the registry of funders.
const FOREIGN_PREFIXES: [&str; 4] = ["10.5061/", "10.5281/", "10.6084/", "10.13039/"];
/// The number of distinct DOIs that are compared.
const MAX_CANDIDATES: usize = 64;

/// Returns the DOI that the running heads, the title page's notices and `metadata` agree on most.
/// A DOI in the body or the references is another work's, and a tie yields `None`.
pub(crate) fn select_doi(
    items: &[Item],
    margin_lines: &[(u32, Line)],
    metadata: &str,
) -> Option<String> {
    let first_page = items.first().map_or(1, |item| item.paragraph.page);
    let is_notice = |item: &&Item| {
        matches!(item.role, Role::Metadata | Role::Label)
            || matches!(item.role, Role::Body | Role::Subheading) && item.paragraph.word_count <= 3
    };
    let notices =
        items.iter().take_while(|item| item.paragraph.page == first_page).filter(is_notice);
    let notices: Vec<&str> = notices.map(|item| &*item.paragraph.text).collect();
    let margins = margin_lines.iter().filter(|(page, _)| *page <= first_page + 2);
    let margins: Vec<String> = margins.map(|(_, line)| line.format_text()).collect();
    let mut scores: Vec<(String, usize)> = Vec::new();
    for source in [metadata, &notices.join(" "), &margins.join(" ")] {
        let mut dois: Vec<String> = find_dois(source).take(MAX_CANDIDATES).collect();
        dois.sort_by_key(|doi| doi.to_lowercase());
        dois.dedup_by_key(|doi| doi.to_lowercase());
        for doi in dois {
            match scores.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&doi)) {
                Some((_, score)) => *score += 1,
                None => scores.push((doi, 1)),
            }
        }
    }
    // Figures and supplements extend the article's DOI, as in `10.1/x.g001`.
    let is_component = |doi: &str| {
        scores.iter().any(|(parent, _)| {
            doi.strip_prefix(parent).is_some_and(|rest| rest.starts_with(['.', '/']))
        })
    };
    let mut ranked: Vec<&(String, usize)> =
        scores.iter().filter(|(doi, _)| !is_component(doi)).collect();
    ranked.sort_by_key(|(_, score)| std::cmp::Reverse(*score));
    match ranked[..] {
        [best, second, ..] if best.1 == second.1 => None,
        _ => ranked.first().map(|(doi, _)| doi.clone()),
    }
}

/// Returns the DOIs in raw `text`. One that is broken after a punctuation mark continues on the
/// next line.
fn find_dois(text: &str) -> impl Iterator<Item = String> {
    text.match_indices("10.").filter_map(move |(start, _)| {
        let (registrant, _) =
            text[start + 3..text.ceil_char_boundary(start + 16)].split_once('/')?;
        if registrant.len() < 4
            || !registrant.bytes().all(|byte| byte.is_ascii_digit())
            || text[..start].ends_with(|c: char| c.is_ascii_digit())
        {
            return None;
        }
        let mut doi = String::new();
        for (offset, character) in text[start..].char_indices().take(200) {
            let is_wrapped = || {
                let next_word =
                    text[start + offset + 1..].split_whitespace().next().unwrap_or_default();
                doi.ends_with(['/', '-', '.'])
                    && !next_word.starts_with(char::is_uppercase)
                    && next_word.contains(|c: char| c.is_ascii_digit())
            };
            match character {
                '\n' if is_wrapped() => {}
                '<' | '>' | '"' | '&' | '?' | '#' => break,
                _ if character.is_ascii_graphic() => doi.push(character),
                _ => break,
            }
        }
        let mut doi = doi.trim_end_matches(['.', ',', ';', ':', ']']);
        if doi.matches(')').count() > doi.matches('(').count() {
            doi = doi.trim_end_matches([')', '.']);
        }
        let is_valid = !doi.ends_with(['/', '-'])
            && !FOREIGN_PREFIXES.iter().any(|prefix| doi.starts_with(prefix));
        is_valid.then(|| doi.to_owned())
    })
}

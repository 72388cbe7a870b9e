//! The conventional wording of an article's parts.

use crate::text::{SUPERSCRIPT_START, fold_letters, is_enumerator, is_lowercase_word, strip_word};

/// What a conventional heading introduces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SectionKind {
    Abstract,
    /// The first section of the body.
    Introduction,
    /// Another section of the body.
    Body,
    BackMatter,
    References,
}

/// Conventional headings, as [`fold_letters`] returns them.
#[rustfmt::skip]
const SECTION_NAMES: [(SectionKind, &[&str]); 5] = [
    (SectionKind::Abstract, &["abstract", "summary"]),
    (SectionKind::Introduction, &["introduction", "background", "backgrounds"]),
    (SectionKind::Body, &[
        "methods", "materialsandmethods", "materialandmethods", "patientsandmethods",
        "subjectsandmethods", "onlinemethods", "experimentalprocedures", "results",
        "resultsanddiscussion", "discussion", "discussionandconclusions", "casereport",
        "casereports", "casepresentation", "casedescription", "clinicalreport",
    ]),
    (SectionKind::BackMatter, &[
        "conclusion", "conclusions", "acknowledgments", "acknowledgements", "acknowledgment",
        "acknowledgement", "funding", "abbreviations", "authorcontributions", "appendix",
        "authorscontributions", "competinginterests", "conflictofinterest", "figurelegends",
        "legends", "tables", "figures", "supplementarymaterial", "supportinginformation",
    ]),
    (SectionKind::References, &[
        "references", "reference", "literaturecited", "bibliography", "referencesandnotes",
        "referencelist", "workscited", "supplementaryreferences", "supplementalreferences",
    ]),
];

/// Labels that start a paragraph of metadata on any page.
#[rustfmt::skip]
const METADATA_LABELS: &[&str] = &[
    "received:", "accepted:", "published:", "citation:", "copyright", "©", "keywords", "cite this article",
    "how to cite", "correspondence", "corresponding author", "address correspondence", "e-mail",
    "email", "author details", "author information", "author affiliations", "publisher’s note",
    "academic editor", "editor:", "edited by", "reviewed by", "doi:", "https://doi.org",
    "http://dx.doi.org", "open access this", "orcid", "submit your", "ready to submit", "publish with",
    "downloaded from", "index terms",
];
/// Phrases that mark a short paragraph on a title page as metadata.
#[rustfmt::skip]
const TITLE_PAGE_PHRASES: &[&str] = &[
    "creative commons", "creativecommons", "open access article", "open-access article",
    "all rights reserved", "contributed equally", "to whom correspondence", "corresponding author",
    "not certified by peer review", "available online", "published online",
];
/// Labels of publication dates, which are metadata if a digit follows soon.
const DATE_LABELS: [&str; 5] = ["received", "accepted", "published", "revised", "submitted"];
/// The starts of the other words in a list of publication dates.
const DATE_WORDS: [&str; 9] =
    ["in", "for", "final", "on", "publi", "revis", "first", "ahead", "of"];
/// The stems of words that name institutions.
#[rustfmt::skip]
const INSTITUTION_STEMS: &[&str] = &[
    "Universi", "Department", "Dept", "Institut", "Istitut", "Hospital", "Laborator", "School",
    "College", "Faculty", "Centre", "Center", "Division", "Academy",
];

/// Returns the kind of section that the heading `text` names, ignoring its number.
pub(super) fn parse_section_name(text: &str) -> Option<SectionKind> {
    if text.len() > 60 {
        return None;
    }
    let name = text
        .split_once(' ')
        .filter(|(number, _)| is_enumerator(number))
        .map_or(text, |(_, name)| name);
    let letters = fold_letters(&name.replace('&', "and"));
    SECTION_NAMES.iter().find(|(_, names)| names.contains(&&*letters)).map(|(kind, _)| *kind)
}

/// Returns whether `text` starts with the run-in heading of a section other than the references.
pub(super) fn has_run_in_heading(text: &str) -> bool {
    let label = text.split([':', '.']).next().filter(|label| label.len() < text.len().min(50));
    let letters = fold_letters(label.unwrap_or_default());
    let mut names = SECTION_NAMES
        .iter()
        .filter(|(kind, _)| *kind == SectionKind::BackMatter)
        .flat_map(|(_, names)| *names);
    text.starts_with(char::is_uppercase) && names.any(|name| letters.starts_with(name))
}

/// Returns the text after a run-in `Abstract` label.
pub(super) fn strip_abstract_label(text: &str) -> Option<&str> {
    let rest = strip_word(text, "abstract").or_else(|| strip_word(text, "summary"))?;
    let content = rest.trim_start_matches([' ', '\n', ':', '.', '—', '–', '-', '|']);
    (content.len() < rest.len() && !content.starts_with(char::is_lowercase)).then_some(content)
}

/// Returns whether `text` starts with a label of metadata, such as `Keywords` or `Received`.
pub(super) fn has_metadata_label(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '©');
    let is_date = |rest: &str| {
        let is_verb_phrase = |word: &str| {
            is_lowercase_word(word)
                && !DATE_WORDS.iter().chain(&DATE_LABELS).any(|known| word.starts_with(known))
        };
        rest.chars().take(24).any(|c| c.is_ascii_digit())
            && rest.split_whitespace().filter(|word| is_verb_phrase(word)).count() < 2
    };
    let is_label_end = |rest: &str| {
        let mut words = rest.split_whitespace();
        !rest.starts_with(char::is_lowercase)
            && words.next().is_none_or(|word| {
                !is_lowercase_word(word)
                    || matches!(
                        word,
                        "to" | "should"
                            | "and"
                            | "address"
                            | "this"
                            | "your"
                            | "next"
                            | "manuscript"
                    )
            })
    };
    !text.starts_with(char::is_lowercase)
        && (METADATA_LABELS.iter().filter_map(|label| strip_word(text, label)).any(is_label_end)
            || DATE_LABELS.iter().filter_map(|label| strip_word(text, label)).any(is_date))
        || text.starts_with("doi:")
        || text.starts_with("http") && text.contains("doi.org/") && !text.contains(' ')
}

/// Returns whether `text` is a list of names with the marks of their affiliations.
pub(super) fn is_author_list(text: &str) -> bool {
    let lowercase_count =
        text.split_whitespace().filter(|word| is_lowercase_word(word) && *word != "and").count();
    text.matches(SUPERSCRIPT_START).count() >= 2
        && (text.contains(',') || text.contains(" and "))
        && lowercase_count * 8 < text.split_whitespace().count()
        && !text.split_whitespace().any(|word| matches!(word, "in" | "of" | "with"))
}

/// Returns whether `text`, on a title page, is a licence, an affiliation or a list of authors.
pub(super) fn is_title_page_metadata(text: &str) -> bool {
    let words: Vec<&str> = text.split_whitespace().collect();
    let lowercase_text = words.join(" ").to_lowercase();
    let is_function_word = |word: &str| matches!(word, "of" | "and" | "for" | "the" | "de");
    let lowercase_count =
        words.iter().filter(|word| is_lowercase_word(word) && !is_function_word(word)).count();
    let is_names = lowercase_count * 5 < words.len();
    let is_affiliation =
        INSTITUTION_STEMS.iter().any(|stem| text.contains(stem)) && text.contains(',');

    is_names && (is_affiliation || text.contains('@'))
        || is_author_list(text)
        || words.len() < 110
            && TITLE_PAGE_PHRASES.iter().any(|phrase| lowercase_text.contains(phrase))
}

/// Returns whether `text` has enough ordinary words to be at least one sentence.
pub(super) fn is_prose(text: &str) -> bool {
    let lowercase_count = text.split_whitespace().filter(|word| is_lowercase_word(word)).count();
    lowercase_count >= 4 && lowercase_count * 10 >= text.split_whitespace().count() * 3
}

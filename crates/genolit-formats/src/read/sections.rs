//! Maps headings to rhetorical sections, and splits structured abstracts.

use genolit_core::Section;

/// A heading gets the section of its first word that starts with one of these stems. A trailing
/// space requires a whole word, so that "Intronic variants" does not match.
const STEMS: [(Section, &[&str]); 5] = [
    (Section::Background, &["background", "introduc", "intro "]),
    (Section::Objective, &["objective", "purpose", "aim ", "aims "]),
    (Section::Methods, &["method", "material", "procedures"]),
    (Section::Results, &["result", "findings", "case "]),
    (Section::Conclusions, &["concl", "discuss"]),
];
/// Stems that apply only if none of [`STEMS`] matches: "Cases and methods", "Experimental results".
const FALLBACK_STEMS: [(Section, &[&str]); 2] =
    [(Section::Methods, &["experimental"]), (Section::Results, &["cases "])];
/// A longer heading is a statement, whose words do not indicate its section.
const MAX_HEADING_WORDS: usize = 5;
/// Words that occur in abstract labels but map to no section.
#[rustfmt::skip]
const OTHER_LABELS: &[&str] = &[
    "design", "setting", "patients", "participants", "subjects", "intervention", "outcome",
    "measure", "importance", "relevance", "significance", "interpretation", "funding", "context",
    "registration", "summary", "limitations", "rationale", "motivation", "availability",
];
const MAX_LABEL_BYTES: usize = 50;

/// Returns the section that a heading, a JATS `sec-type` or PubMed's `NlmCategory` denotes.
pub(crate) fn parse_section(heading: &str) -> Option<Section> {
    let heading = heading.to_lowercase();
    let words = heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.collect();
    if words.len() > MAX_HEADING_WORDS || heading.contains("suppl") {
        return None;
    }
    let find_section = |table: &[(Section, &[&str])]| {
        words.iter().find_map(|word| {
            let matches_stem = |stem: &&str| word.starts_with(stem) || stem.trim_end() == *word;
            Some(table.iter().find(|(_, stems)| stems.iter().any(matches_stem))?.0)
        })
    };
    find_section(&STEMS).or_else(|| find_section(&FALLBACK_STEMS))
}

/// Splits an abstract with several labels of the form "METHODS: " into labels and texts. A label
/// must contain a known word, so that "PTEN: a review" is not split.
pub(crate) fn split_labelled_parts(text: &str) -> Vec<(Option<&str>, &str)> {
    let (mut parts, mut label, mut start) = (Vec::new(), None, 0);
    let colons = text.match_indices(':').map(|(colon, _)| colon);
    for colon in colons.filter(|colon| text[colon + 1..].starts_with(char::is_whitespace)) {
        let window_start =
            text.ceil_char_boundary(colon.saturating_sub(MAX_LABEL_BYTES)).max(start);
        let sentence_end = text[window_start..colon]
            .rfind(['.', '?', '\n'])
            .map(|sentence_end| window_start + sentence_end + 1);
        let Some(end) = sentence_end.or((window_start == 0).then_some(0)) else { continue };
        if is_abstract_label(text[end..colon].trim()) {
            parts.push((label, text[start..end].trim()));
            (label, start) = (Some(text[end..colon].trim()), colon + 1);
        }
    }
    parts.push((label, text[start..].trim()));
    if parts.len() > 2 { parts } else { vec![(None, text)] }
}

pub(crate) fn is_abstract_label(text: &str) -> bool {
    let is_label_character = |c: char| c.is_alphabetic() || " ,&/-()".contains(c);
    let is_uppercase = !text.contains(char::is_lowercase);
    let has_label_word = || {
        parse_section(text).is_some()
            || OTHER_LABELS.iter().any(|word| text.to_lowercase().contains(word))
    };
    text.starts_with(char::is_uppercase)
        && text.chars().all(is_label_character)
        && if is_uppercase { has_label_word() } else { is_mixed_case_label(text) }
}

/// Returns whether every word of a mixed-case `text` is a known label word. "Mutant mice gave these
/// results" is not a label.
fn is_mixed_case_label(text: &str) -> bool {
    let is_known = |word: &str| {
        word == "and"
            || parse_section(word).is_some()
            || OTHER_LABELS.contains(&&*word.to_lowercase())
    };
    text.split([' ', '/', '&']).filter(|word| !word.is_empty()).all(is_known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fallback_stems_have_lower_priority_and_whole_word_stems_match_exactly() {
        for (heading, expected) in [
            ("intro", Some(Section::Background)),
            ("Intronic variants", None),
            ("Casein kinase", None),
            ("Aims and methods", Some(Section::Objective)),
            ("Case report and discussion", Some(Section::Results)),
            ("Cases and methods", Some(Section::Methods)),
            ("Experimental results", Some(Section::Results)),
        ] {
            assert_eq!(parse_section(heading), expected, "{heading}");
        }
    }
}

//! Recognizes citations of other papers.

use super::words::{Role, Word, Words};

/// Whether `words` cite a paper by its authors: "Roe et al.", "Roe and colleagues".
pub(super) fn has_author_citation(words: &Words) -> bool {
    words.items.array_windows().any(is_author_citation)
}

fn is_author_citation([first, second]: &[Word; 2]) -> bool {
    matches!((first.text, second.text), ("et", "al") | ("and", "colleagues" | "coworkers"))
}

/// Whether the main clause is the paper's own result: "Sequencing revealed c.5del, which Roe et al.
/// described".
pub(super) fn has_result_before_citation(words: &Words) -> bool {
    let Some(verb) = words.items.iter().position(|word| word.is_result()) else { return false };
    let subject = words.slice(0, verb);
    subject
        .iter()
        .any(|word| word.has(Role::Test) || word.has(Role::Pronoun) || word.has(Role::Index))
        && !subject
            .iter()
            .any(|word| word.has(Role::Literature) || word.is(&["previous", "has", "have"]))
        && !subject.array_windows().any(is_author_citation)
        && !words.get(verb).is(&["has", "have"])
}

/// Whether `words` speak of the paper itself: "we report", "in this study".
pub(super) fn is_own_report(words: &Words) -> bool {
    let has_cue = |[first, second]: &[Word; 2]| {
        first.has(Role::Speaker)
            && (first.is(&["we", "here", "herein"])
                || second.is(&["study", "report", "paper", "article", "work"]))
    };
    words.has(Role::Speaker) && words.items.array_windows().any(has_cue)
}

fn is_month(word: &str) -> bool {
    ["uary", "ember", "March", "April", "May", "June", "July", "August", "October"]
        .iter()
        .any(|ending| word.ends_with(ending))
}

/// Whether `words` cite a paper, by its authors, by "(Roe, 2019)" or by a number in square brackets.
pub(super) fn has_citation(words: &Words) -> bool {
    has_author_citation(words)
        || words.items.array_windows().any(|[bracket, number, next]| {
            bracket.text == "["
                && number.text.parse::<u8>().is_ok()
                && (next.is(&["]", ","]) || next.is_dash())
                || number.text == ","
                    && bracket.text.starts_with(char::is_uppercase)
                    && next.text.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
                    && !is_month(bracket.text)
        })
}

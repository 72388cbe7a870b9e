//! Decides whether a full stop belongs to the word before it.

use crate::context::Context;
use crate::words::{
    GIVEN_NAMES, LABELLED, LEADING, LINKING, NUMBERING, OPENERS, TRAILING, has_digit,
    is_capitalized, is_integer, is_one_capital, is_plain, starts_digit, starts_upper,
};

/// The letters that name a variant's coordinate type, as in "c. 743G>A".
const VARIANT_PREFIXES: [&str; 6] = ["c", "g", "m", "n", "p", "r"];
/// Names of species and serovars that papers often capitalize, as in "H. Pylori".
const EPITHETS: &[&str] = &[
    "Aeruginosa",
    "Albicans",
    "Aureus",
    "Cerevisiae",
    "Coli",
    "Difficile",
    "Elegans",
    "Enteritidis",
    "Falciparum",
    "Longum",
    "Paratyphi",
    "Pneumoniae",
    "Pylori",
    "Typhi",
    "Typhimurium",
    "Vivax",
];
/// Words before a person's name, besides the linking words.
const BEFORE_NAMES: [&str; 9] = ["", "(", "[", ",", ";", "thank", "thanks", "acknowledge", "-"];

/// Whether the stop that comes next marks an abbreviation, and the sentence goes on after it.
pub(crate) fn is_abbreviation(at: Context) -> bool {
    let (word, next) = (at.behind(0), at.ahead(1));
    if !at.gap(0).is_empty() || !word.ends_with(char::is_alphabetic) {
        return false;
    }
    let opens_sentence = OPENERS.has(next) && at.ahead(2) != ".";
    if LEADING.has(word) {
        return true;
    }
    if NUMBERING.has(word) && (has_digit(next) || matches!(next, "#" | "no" | "No" | "X" | ":")) {
        return true;
    }
    if VARIANT_PREFIXES.contains(&word) && starts_variant(at) {
        return true;
    }
    if matches!(next, "," | ";" | ":") {
        return word.len() <= 4 || is_dotted(word) || TRAILING.has(word);
    }
    if is_one_capital(word) {
        return !opens_sentence && is_initial(at);
    }
    if TRAILING.has(word) || is_dotted(word) {
        let is_name = starts_upper(word) && word != "Inc";
        return !opens_sentence && (is_name || !is_capitalized(next));
    }
    false
}

/// Whether it is like "i.p", "Ph.D" or "U.S.A".
fn is_dotted(word: &str) -> bool {
    let is_short = |part: &str| part.len() <= 2 && part.bytes().all(|b| b.is_ascii_alphabetic());
    word.contains('.') && word.split('.').all(is_short)
}

fn starts_variant(at: Context) -> bool {
    let next = at.ahead(1);
    let is_name = at.behind(1).eq_ignore_ascii_case("cytochrome");
    let is_code = has_digit(next) && (starts_digit(next) || starts_upper(next));
    let opens_position = matches!(next, "(" | "[" | "-" | "−" | "–" | "*");
    !is_name && (is_code || (opens_position && (at.gap(1).is_empty() || has_digit(at.ahead(2)))))
}

/// True in "E. coli" and "by J. Smith"; false in "vitamin D. Patients" and "A and B. Tumours".
fn is_initial(at: Context) -> bool {
    let (previous, next) = (at.behind(1), at.ahead(1));
    let next_is_initial = is_one_capital(next) && at.ahead(2) == ".";
    if (is_plain(next) && next.len() > 1) || EPITHETS.contains(&next) {
        return true;
    }
    if LABELLED.has_in_any_case(previous) {
        return false;
    }
    if next_is_initial || TRAILING.has(next) {
        return true;
    }
    let follows_initial = previous.len() > 1 && previous.ends_with('.');
    let may_be_surname = is_capitalized(next) || starts_upper(next) && next.contains(['\'', '’']);
    if !may_be_surname {
        return follows_initial && !starts_upper(next);
    }
    let may_precede_name = match previous {
        "-" => at.behind(2).ends_with('.'),
        "in" | "into" | "between" => at.ahead(2) == "et" || !follows_label(at),
        _ => BEFORE_NAMES.contains(&previous) || LINKING.has(previous),
    };
    follows_initial
        || (may_precede_name && !ends_list_of_labels(at))
        || GIVEN_NAMES.has(previous)
        || is_first_name(at)
        || is_credited_name(at)
}

/// Whether another lone capital precedes it, as in "by 12% in A and by 9% in B".
fn follows_label(at: Context) -> bool {
    const MAX_DISTANCE: usize = 12;
    (2..=MAX_DISTANCE).any(|distance| is_one_capital(at.behind(distance)))
}

/// Whether the capital is the last item of a list such as "A, B, and C", "IV or V" or "G1 and S".
fn ends_list_of_labels(at: Context) -> bool {
    let item = if at.behind(2) == "," { at.behind(3) } else { at.behind(2) };
    let is_numeral = !item.is_empty() && item.bytes().all(|byte| b"IVX".contains(&byte));
    is_one_capital(item) || is_numeral || has_digit(at.behind(2))
}

/// Whether the capital is part of a name in a citation, a list of authors or a copyright notice.
fn is_credited_name(at: Context) -> bool {
    let previous = at.behind(1);
    let is_listed = matches!(previous, ";" | ":") && matches!(at.ahead(2), "," | "et");
    let has_degree = at.ahead(2) == "," && matches!(at.ahead(3), "MD" | "M.D" | "PhD" | "Ph.D");
    let follows_year = previous.len() == 4 && is_integer(previous);
    let is_copyright_holder = follows_year && matches!(at.behind(2), "©" | ")" | "Copyright");
    is_listed || has_degree || is_copyright_holder
}

/// Whether the word before a capital is like the "Mary" of "thank Mary K. Smith".
fn is_first_name(at: Context) -> bool {
    let earlier = at.behind(2);
    let is_introduced = matches!(earlier, "," | "and" | "by" | "to" | "thank" | "Dr." | "from");
    let is_followed = !is_plain(at.ahead(2)) || matches!(at.ahead(2), "for" | "and");
    is_capitalized(at.behind(1)) && is_introduced && is_followed
}

//! Joins a superscript to its base in plain text.

/// A superscript number after a shorter word is an exponent or a position, as in m² and Ser¹⁸⁹.
const MIN_CITED_WORD_LETTERS: usize = 4;
/// The maximum length of the word before a superscript that is inspected.
const MAX_BASE_BYTES: usize = 32;
/// Superscripts that state a gene's status, as in IDH1ᵐᵘᵗ, which plain text spells IDH1-mut.
#[rustfmt::skip]
const STATUS_WORDS: &[&str] = &[
    "mut", "mutant", "mt", "wt", "wild", "null", "ko", "del", "amp", "tg", "flox", "high", "hi",
    "low", "lo", "pos", "neg", "dim", "bright",
];

/// Appends a superscript, with a separator if concatenation would change the meaning of its base.
pub(crate) fn append_superscript(out: &mut String, render: impl FnOnce(&mut String)) {
    let start = out.len();
    render(out);
    let (before, superscript) = out.split_at(start);
    let before = &before[before.ceil_char_boundary(start.saturating_sub(MAX_BASE_BYTES))..];
    let base = &before[before.trim_end_matches(char::is_alphanumeric).len()..];
    // In "c.350C>T" the base is the whole substitution, and in "p.Arg97*" the whole change.
    let head = &before[..before.len() - base.len()];
    let ends_variant = head.ends_with(['>', '→']) && base.starts_with(char::is_uppercase)
        || base.is_empty()
            && head
                .strip_suffix('*')
                .is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()));
    let is_separated = ends_variant && superscript.starts_with(char::is_alphanumeric);
    out.insert_str(start, if is_separated { " " } else { select_separator(base, superscript) });
}

fn select_separator(base: &str, superscript: &str) -> &'static str {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_unsigned = superscript.starts_with(is_digit);
    let is_signed = superscript
        .strip_prefix(['-', '−', '–', '‐', '+'])
        .is_some_and(|rest| rest.trim_start().starts_with(is_digit));
    let is_number =
        base.ends_with(is_digit) && (base.chars().all(is_digit) || base.ends_with("x10"));
    let is_symbol = base.starts_with(char::is_alphabetic) && base.contains(is_digit);
    let is_word =
        base.chars().count() >= MIN_CITED_WORD_LETTERS || base.ends_with(is_digit) || is_symbol;
    let is_status = base.starts_with(char::is_alphabetic)
        && STATUS_WORDS.iter().any(|word| word.eq_ignore_ascii_case(superscript.trim()));
    let is_label = is_symbol && superscript.starts_with(char::is_alphabetic);
    let is_allele = superscript.starts_with(char::is_alphabetic)
        && superscript.contains(|c| is_digit(c) || c == '/');
    if is_number && (is_signed || is_unsigned) {
        "^"
    } else if is_status {
        "-"
    } else if is_word && is_unsigned || is_label || is_allele && !base.is_empty() {
        " "
    } else {
        ""
    }
}

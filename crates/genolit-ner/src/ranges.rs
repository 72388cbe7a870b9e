//! Finds ranges and lists of genes, such as "DOCK1-5" and "RAD51B/C/D", which no vocabulary has.

use genolit_lexicon::{Class, Lexicon, Match};

use crate::pieces::Pieces;

const DASHES: [&str; 5] = ["-", "\u{2010}", "\u{2011}", "\u{2013}", "\u{2212}"];
const CONJUNCTION: &str = "and";
/// Keeps the scan linear on a long run of slashes.
const MAX_SUFFIX_COUNT: usize = 8;

/// Adds a match for each symbol with suffixes that name other genes of its series, and
/// keeps `matches` sorted.
pub(crate) fn add_gene_ranges(
    text: &str,
    pieces: &Pieces,
    lexicon: &Lexicon,
    matches: &mut Vec<Match>,
) {
    let extend_match = |first: &Match| {
        let is_member = |&separator_index: &usize| {
            let get_text = |index: usize| &text[pieces.tokens[index]];
            let is_attached = |index| pieces.is_attached(index);
            separator_index + 1 < pieces.tokens.len()
                && (is_attached(separator_index) && is_attached(separator_index + 1)
                    || get_text(separator_index) == CONJUNCTION)
                && expand_suffix(
                    &text[pieces.span(&first.tokens)],
                    get_text(separator_index),
                    get_text(separator_index + 1),
                )
                .is_some_and(|name| lexicon.lookup(&name).iter().any(|hit| hit.is_gene_symbol()))
        };
        let separator_indices = (first.tokens.end..).step_by(2).take(MAX_SUFFIX_COUNT);
        let last_separator_index = separator_indices.take_while(is_member).last()?;
        let mut extended = first.clone();
        extended.tokens.end = last_separator_index + 2;
        Some(extended)
    };
    let symbols = matches.iter().filter(|name| {
        name.classes.contains(Class::GeneSymbol) || name.classes.contains(Class::GeneAlias)
    });
    let ranges = Vec::from_iter(symbols.filter_map(extend_match));
    if !ranges.is_empty() {
        matches.extend(ranges);
        matches.sort_by_key(|name| (name.tokens.start, name.tokens.end));
        matches.dedup_by(|left, right| left.tokens == right.tokens);
    }
}

/// Returns `symbol` with `suffix` in place of its last number or letter. A dash or "and" needs
/// a higher number, and a slash any number or one letter.
fn expand_suffix(symbol: &str, separator: &str, suffix: &str) -> Option<String> {
    let is_list = separator == "/";
    if !is_list && separator != CONJUNCTION && !DASHES.contains(&separator) {
        return None;
    }
    let stem = if let Ok(number) = suffix.parse::<u8>() {
        let stem = symbol.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let first_number: u8 = symbol[stem.len()..].parse().ok()?;
        (is_list || first_number < number).then_some(stem)?
    } else {
        let stem = symbol.strip_suffix(|letter: char| letter.is_ascii_alphabetic())?;
        (is_list && matches!(suffix.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z'])).then_some(stem)?
    };
    Some([stem, suffix].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expands_only_suffixes_that_continue_a_series() {
        assert_eq!(expand_suffix("DOCK1", "–", "5").as_deref(), Some("DOCK5"));
        assert_eq!(expand_suffix("SMAD3", "/", "2").as_deref(), Some("SMAD2"));
        assert_eq!(expand_suffix("SMAD 2", "and", "3").as_deref(), Some("SMAD 3"));
        assert_eq!(expand_suffix("RAD51B", "/", "C").as_deref(), Some("RAD51C"));
        for (symbol, separator, suffix) in
            [("DOCK5", "-", "1"), ("IL1", "-", "511"), ("APC", "/", "2"), ("HLAB", "-", "C")]
        {
            assert_eq!(expand_suffix(symbol, separator, suffix), None, "{symbol}");
        }
    }
}

//! Finds the variants that go by a common name, such as "factor V Leiden" and "APOE ε4".
//!
//! These are no part of the grammar, whose matches are features of stored recognizers.

use std::cell::LazyCell;
use std::sync::LazyLock;

use genolit_core::Span;
use rustc_hash::FxHashMap;

use crate::grammar::is_dash;

/// The maximum number of characters that one space of a pattern matches.
const MAX_GAP_CHARS: usize = 3;

/// One row of the table.
#[derive(Debug)]
pub(crate) struct CommonName {
    pub gene_id: u32,
    /// A name that [`parse`](crate::parse) reads, or else a label.
    pub variant: &'static str,
    patterns: Vec<String>,
    /// In lower case. If there are any, the document must contain one.
    required_words: Vec<String>,
}

impl CommonName {
    /// Whether papers write the name with the gene `symbol`, as they write Taq1A with DRD2.
    pub(crate) fn accepts_symbol(&self, symbol: &str) -> bool {
        self.required_words.iter().any(|word| word.eq_ignore_ascii_case(symbol))
    }
}

/// A common name in a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NameMatch {
    pub span: Span,
    pub name: &'static CommonName,
}

static NAMES: LazyLock<Vec<CommonName>> = LazyLock::new(|| {
    let parse_row = |line: &'static str| {
        let mut fields = line.split('\t');
        Some(CommonName {
            gene_id: fields.next()?.parse().ok()?,
            variant: fields.next()?,
            patterns: expand_braces(&fields.next()?.to_ascii_lowercase()),
            required_words: fields
                .flat_map(|words| words.split('|'))
                .map(str::to_lowercase)
                .collect(),
        })
    };
    include_str!("common_names.tsv").lines().filter_map(parse_row).collect()
});

/// A pattern with the index of its row.
type Pattern = (&'static str, usize);

/// The patterns by the first two bytes that they can match.
static PATTERNS: LazyLock<FxHashMap<[u8; 2], Vec<Pattern>>> = LazyLock::new(|| {
    let mut patterns: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (row, name) in NAMES.iter().enumerate() {
        for pattern in &name.patterns {
            let keys = match *pattern.as_bytes() {
                [first, b' ', next, ..] => vec![[first, b' '], [first, b'-'], [first, next]],
                [first, second, ..] => vec![[first, second]],
                _ => Vec::new(),
            };
            keys.into_iter()
                .for_each(|key| patterns.entry(key).or_default().push((&**pattern, row)));
        }
    }
    patterns
});

/// Returns "ac" and "bc" for "{a|b}c".
fn expand_braces(pattern: &str) -> Vec<String> {
    let parts =
        pattern.split_once('{').and_then(|(head, rest)| Some((head, rest.split_once('}')?)));
    let Some((head, (alternatives, tail))) = parts else { return vec![pattern.to_owned()] };
    let tails = expand_braces(tail);
    let heads = alternatives.split('|').map(|alternative| [head, alternative].concat());
    heads.flat_map(|head| tails.iter().map(move |tail| [&*head, tail].concat())).collect()
}

/// Returns the common names in `text`, in order and without overlaps.
pub(crate) fn find_common_names(text: &str) -> Vec<NameMatch> {
    let lower_case = LazyCell::new(|| text.to_ascii_lowercase());
    let mut cache = FxHashMap::default();
    match_names(text, |row| {
        let words = &NAMES[row].required_words;
        let has_word = || words.iter().any(|word| lower_case.contains(word));
        words.is_empty() || *cache.entry(row).or_insert_with(has_word)
    })
}

/// Returns the common names in a `query`, which needs none of their required words.
pub(crate) fn find_in_query(query: &str) -> Vec<NameMatch> {
    let names = match_names(query, |_| true);
    // "HbS" is a protein in a paper, and its variant in a query.
    if names.is_empty() { match_names(&format!("{query} allele"), |_| true) } else { names }
}

/// Returns the offsets of `bytes` that lie inside no word and have a key of `PATTERNS`. It has no
/// branch for each byte, which would be mispredicted at every word.
fn list_pattern_starts(bytes: &[u8]) -> Vec<usize> {
    static IS_KEY: LazyLock<[u64; 1 << 10]> = LazyLock::new(|| {
        let mut bits = [0; _];
        for &[first, second] in PATTERNS.keys() {
            let list_cases = |byte: u8| [byte, byte.to_ascii_uppercase()];
            let pairs = list_cases(first).map(|first| list_cases(second).map(|it| [first, it]));
            for index in pairs.into_iter().flatten().map(u16::from_le_bytes) {
                bits[usize::from(index / 64)] |= 1 << (index % 64);
            }
        }
        bits
    });
    let (is_key, mut starts, mut previous) = (&*IS_KEY, Vec::new(), b' ');
    for (start, &pair) in bytes.array_windows().enumerate() {
        let index = u16::from_le_bytes(pair);
        let is_inside_word = pair[0].is_ascii() & previous.is_ascii_alphanumeric();
        if (is_key[usize::from(index / 64)] >> (index % 64)) & u64::from(!is_inside_word) != 0 {
            starts.push(start);
        }
        previous = pair[0];
    }
    starts
}

fn match_names(text: &str, mut is_enabled: impl FnMut(usize) -> bool) -> Vec<NameMatch> {
    let (bytes, patterns) = (text.as_bytes(), &*PATTERNS);
    let mut matches: Vec<NameMatch> = Vec::new();
    for start in list_pattern_starts(bytes) {
        let key = [bytes[start], bytes[start + 1]].map(|byte| byte.to_ascii_lowercase());
        let is_free = matches.last().is_none_or(|last| last.span.end <= start);
        let Some(candidates) = patterns.get(&key).filter(|_| is_free) else { continue };
        let longest = candidates.iter().filter_map(|&(pattern, row)| {
            // Most candidates differ in their third byte.
            let third = pattern.as_bytes().first_chunk::<3>().filter(|it| !it.contains(&b' '));
            if third.is_some_and(|it| {
                bytes.get(start + 2).is_none_or(|byte| !byte.eq_ignore_ascii_case(&it[2]))
            }) {
                return None;
            }
            let len = match_pattern(text.get(start..)?, pattern)?;
            is_enabled(row).then_some((len, row))
        });
        if let Some((len, row)) = longest.max() {
            matches.push(NameMatch { span: Span::new(start, start + len), name: &NAMES[row] });
            let stem = text[start..start + len].trim_end_matches(|it: char| it.is_ascii_digit());
            let mut end = start + len;
            while let Some(allele) = match_next_allele(text, end, stem, &NAMES[row]) {
                end = allele.span.end;
                matches.push(allele);
            }
        }
    }
    matches
}

/// Matches the "E4" of "APOE E3/E4" or the "4" of "ε3/4" after the slash at `start`. `stem` is the
/// name `first` as written, without its number.
fn match_next_allele(
    text: &str,
    start: usize,
    stem: &str,
    first: &CommonName,
) -> Option<NameMatch> {
    let rest = text[start..].strip_prefix('/')?;
    let number = rest.strip_prefix(['E', 'e']).unwrap_or(rest);
    let len = number.find(|next: char| !next.is_ascii_alphanumeric()).unwrap_or(number.len());
    let expanded = [stem, &number[..len]].concat();
    let name = NAMES.iter().filter(|name| name.gene_id == first.gene_id).find(|name| {
        name.patterns.iter().any(|it| match_pattern(&expanded, it) == Some(expanded.len()))
    });
    let span = Span::new(start + 1, text.len() - number.len() + len);
    Some(NameMatch { span, name: name.filter(|_| len == 1)? })
}

/// Returns the length of the start of `text` that matches `pattern` and ends a word.
fn match_pattern(text: &str, pattern: &str) -> Option<usize> {
    let mut rest = text;
    for (index, word) in pattern.split(' ').filter(|word| !word.is_empty()).enumerate() {
        for _ in 0..if index == 0 { 0 } else { MAX_GAP_CHARS } {
            let is_gap = |next| matches!(next, ' ' | '(' | '\u{a0}') || is_dash(next);
            rest = rest.strip_prefix(is_gap).unwrap_or(rest);
        }
        let (start, tail) = rest.split_at_checked(word.len())?;
        rest = start.eq_ignore_ascii_case(word).then_some(tail)?;
    }
    let is_decimal = matches!(rest.as_bytes(), [b'.', b'0'..=b'9', ..] | [b'%', ..]);
    if is_decimal || rest.starts_with(|next: char| next.is_ascii_alphanumeric()) {
        return None;
    }
    let len = text.len() - rest.len();
    Some(len + usize::from(text[..len].contains('(') && rest.starts_with(')')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_the_table_is_read() {
        let rows = include_str!("common_names.tsv").lines().filter(|line| !line.starts_with('#'));
        assert_eq!(rows.count(), NAMES.len());
    }

    #[cfg(feature = "built-in")]
    #[test]
    fn every_protein_change_matches_the_reference() {
        let reference = crate::Reference::built_in();
        for CommonName { gene_id, variant, .. } in
            NAMES.iter().filter(|it| it.variant.starts_with("p."))
        {
            let gene = reference.sequences().get_gene(*gene_id).unwrap();
            assert_eq!(
                gene.compare(&crate::parse(variant).unwrap()),
                crate::Fit::Match,
                "{variant}"
            );
        }
    }

    #[test]
    fn a_short_name_needs_its_required_word() {
        let find = |text: &'static str| {
            Vec::from_iter(find_common_names(text).iter().map(|name| &text[name.span]))
        };
        assert_eq!(
            find("APOE-ε4, ApoE2 and ε3/ε4 but not APOE 4.5"),
            ["APOE-ε4", "ApoE2", "ε3", "ε4"]
        );
        assert_eq!(find("APOE E3/E4 and ε2/3/4"), ["APOE E3", "E4", "ε2", "3", "4"]);
        assert_eq!(find("FV(Leiden) or FVL, and 5-HTTLPR"), ["FV(Leiden)", "FVL", "5-HTTLPR"]);
        assert!(find("The ε4 subunit was cut with TaqI in FVL.").is_empty());
    }
}

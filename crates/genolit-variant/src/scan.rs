//! Walks a text, and tries the grammar at the few places where a variant can start.

use std::sync::LazyLock;

use genolit_core::Span;
use rustc_hash::FxHashSet;

use crate::cues::first_bytes;
use crate::grammar::{
    BASE_NAMES, MEASURES, Match, NUMBER_WORDS, OPERATIONS, is_base, is_dash, longest_match,
    push_with_list,
};
use crate::{AminoAcid, Form};

const OTHER_OPENERS: [&str; 12] = [
    "codon",
    "codons",
    "cd",
    "cds",
    "position",
    "residue",
    "intron",
    "delta",
    "rs",
    "hla",
    "nucleotide",
    "ex",
];
/// Besides the openers, units and bases, a word with one of these prefixes can follow a position.
const CONTINUING_PREFIXES: [&str; 7] = ["del", "dup", "ins", "inv", "con", "from", "lle"];
const DELTAS: [&str; 3] = ["Δ", "∆", "△"];
const SHORTEST_OPENER: usize = 2;
const LONGEST_OPENER: usize = 16;
/// The star of an allele such as `CYP2D6 (*)4` lies within this many bytes of its gene.
const STAR_REACH: usize = 8;

/// The words without a digit or inner capital that can open a match, in lower case.
static OPENERS: LazyLock<Openers> = LazyLock::new(Openers::new);

struct Openers {
    words: FxHashSet<Vec<u8>>,
    /// For each first and second letter, a bit for each length. It spares most words the hashing.
    lengths: [[u32; 32]; 32],
}

impl Openers {
    fn new() -> Self {
        let acids =
            AminoAcid::all().flat_map(|acid| acid.names().iter().copied().chain([acid.code()]));
        let all = acids
            .chain(BASE_NAMES.map(|(name, _)| name))
            .chain(NUMBER_WORDS)
            .chain(OPERATIONS)
            .chain(OTHER_OPENERS);
        let words: FxHashSet<_> = all.map(|word| word.to_ascii_lowercase().into_bytes()).collect();
        let mut lengths = [[0; 32]; 32];
        for word in &words {
            lengths[letter_index(word[0])][letter_index(word[1])] |= 1 << word.len();
        }
        Self { words, lengths }
    }

    fn has(&self, word: &[u8]) -> bool {
        (SHORTEST_OPENER..=LONGEST_OPENER).contains(&word.len())
            && self.lengths[letter_index(word[0])][letter_index(word[1])] >> word.len() & 1 == 1
            && self.words.contains(&word.to_ascii_lowercase())
    }

    /// Whether a word is a name such as "BRCA1" or "DNA", whose capitals open no variant.
    fn is_symbol(&self, word: &[u8], after: &str) -> bool {
        let capitals = &word[..word.iter().take_while(|byte| byte.is_ascii_uppercase()).count()];
        let code = &capitals[..capitals.len().min("Ala".len())];
        let may_open = capitals.len() <= 1
            || capitals.iter().all(|byte| is_base(byte) || *byte == b'U')
            || code == b"IVS"
            || self.has(code)
            || self.has(capitals)
            || first_bytes(after, STAR_REACH).contains(['*', '∗']);
        !may_open
    }

    /// Whether `word` is a number that no rule continues with the text `after` it, as in
    /// "12 patients", "two families" and "0.05)".
    fn is_quantity(&self, word: &[u8], after: &[u8]) -> bool {
        let count = |bytes: &[u8], accept: fn(&u8) -> bool| {
            bytes.iter().take_while(|byte| accept(byte)).count()
        };
        let is_number_word =
            || NUMBER_WORDS.iter().any(|number| number.as_bytes().eq_ignore_ascii_case(word));
        if !word.iter().all(u8::is_ascii_digit) && !is_number_word() {
            return false;
        }
        let after = match after {
            [b'.', rest @ ..] => &rest[count(rest, u8::is_ascii_digit)..],
            _ => after,
        };
        match after {
            [] | [b')' | b']' | b';' | b'%', ..] => true,
            [b' ', b'a'..=b'z', ..] => {
                let next = &after[1..][..count(&after[1..], u8::is_ascii_alphabetic)];
                let after_bases = &next[count(next, |byte| b"acgtu".contains(byte))..];
                let has_prefix = |prefix: &&str| {
                    next.get(..prefix.len())
                        .is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
                };
                !(after_bases.is_empty()
                    || after_bases.starts_with(b"ins")
                    || CONTINUING_PREFIXES.iter().any(has_prefix)
                    || MEASURES.iter().any(|unit| unit.as_bytes().eq_ignore_ascii_case(next))
                    || self.has(next)
                    || next.strip_suffix(b"s").is_some_and(|singular| self.has(singular)))
            }
            _ => false,
        }
    }
}

/// The same for a letter in either case.
fn letter_index(letter: u8) -> usize {
    usize::from(letter % 32)
}

/// Every match in text order, without overlaps and before any judgement of context.
pub(crate) fn scan(text: &str) -> Vec<Match> {
    let (bytes, openers) = (text.as_bytes(), &*OPENERS);
    let mut matches: Vec<Match> = Vec::new();
    let mut at = 0;
    while let Some(&first) = bytes.get(at) {
        let floor = matches.last().map_or(0, |last| last.span.end);
        let mut end = at + 1;
        let found = if first.is_ascii_alphanumeric() {
            end += bytes[end..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
            let is_plain =
                !first.is_ascii_digit() && !bytes.get(end).is_some_and(u8::is_ascii_alphanumeric);
            end += bytes[end..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let may_open =
                !is_plain || end - at == 1 && first != b'a' || openers.has(&bytes[at..end]);
            let word = Span::new(at, end);
            match may_open {
                true if openers.is_symbol(&bytes[at..end], &text[end..]) => attached(text, word),
                true if openers.is_quantity(&bytes[at..end], &bytes[end..]) => None,
                true => match_at_word(text, word, floor),
                false => None,
            }
        } else if !first.is_ascii()
            && DELTAS.iter().any(|delta| bytes[at..].starts_with(delta.as_bytes()))
        {
            longest_match(text, at)
        } else {
            None
        };
        at = end;
        if let Some(found) = found {
            push_with_list(text, &mut matches, found);
            at = matches.last().map_or(end, |last| last.span.end);
        }
    }
    matches
}

/// Tries the sign or bracket before the word, the word, and the word's ending. No match starts
/// before `floor`.
fn match_at_word(text: &str, word: Span, floor: usize) -> Option<Match> {
    let (before, written) = (&text[floor..word.start], &text[word]);
    let starts_digit = written.as_bytes()[0].is_ascii_digit();
    // No variant starts at a percentage, or in the middle of "0.25".
    let is_fraction = matches!(before.as_bytes(), [.., b'0'..=b'9', b'.']);
    let is_percentage = written.len() <= "100".len() && text[word.end..].starts_with('%');
    if starts_digit && (is_fraction || is_percentage) {
        return None;
    }
    let led = lead_len(before, starts_digit).and_then(|len| {
        let found = longest_match(text, word.start - len)?;
        // The dash of "TNF-308G/A" is a minus, and that of "BRCA1-185delAG" a hyphen.
        let may_be_hyphen = before.ends_with(|lead| is_dash(lead) && lead != '−')
            && text[..found.span.start].ends_with(char::is_alphanumeric);
        let written = &text[found.span];
        let is_minus =
            word.len() > 2 && !written.contains(char::is_lowercase) && !written.ends_with('X');
        (!may_be_hyphen || is_minus).then_some(found)
    });
    led.or_else(|| longest_match(text, word.start)).or_else(|| attached(text, word))
}

/// The length of the sign before a number, or of the bracket before a word.
fn lead_len(before: &str, starts_digit: bool) -> Option<usize> {
    match before.chars().next_back()? {
        '(' | '[' if !starts_digit => Some(1),
        ' ' if starts_digit && before.ends_with(" − ") => Some("− ".len()),
        sign if starts_digit && (is_dash(sign) || sign == '+' || sign == '*') => {
            Some(sign.len_utf8())
        }
        _ => None,
    }
}

/// The variant that ends a word such as "KrasG12D", "VHTyr101Phe" or "CCR5delta32".
fn attached(text: &str, word: Span) -> Option<Match> {
    const LONGEST_WORD: usize = 24;
    let bytes = text[word].as_bytes();
    if bytes.len() > LONGEST_WORD {
        return None;
    }
    let last_digit = bytes.iter().rposition(u8::is_ascii_digit)?;
    let letters_end = bytes[..last_digit].iter().rposition(|byte| !byte.is_ascii_digit())? + 1;
    let has_ending = last_digit + 1 < bytes.len();
    let lens: &[usize] =
        if has_ending { &["Tyr".len(), "Y".len()] } else { &["deltaF".len(), "delta".len()] };
    lens.iter().find_map(|len| {
        let start = letters_end.checked_sub(*len).filter(|&start| start > 0)?;
        let found = longest_match(text, word.start + start)?;
        match found.form {
            Form::Letters => Some(Match { form: Form::Attached, ..found }),
            Form::Protein | Form::Indel if bytes[start + 1].is_ascii_lowercase() => Some(found),
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_rule_matches_at_a_quantity() {
        let mut rng = fastrand::Rng::with_seed(1);
        let numbers = ["3", "32", "508", "1691", "two", "Ten", "single", "3.5", "12."];
        let leads = ["", "(", "-", "+", "*", "IL-10 -"];
        let words = Vec::from_iter(
            "bp kb base amino acid from to at of in position codon del delAG delta deletion dup insT \
            inv con12_15 lle his gly alanine alanines adenine stop a g ag gins patients controls years repeat \
            tandem fs allele A G>A Arg > / - ) ; % ."
                .split(' '),
        );
        let mut quantity_count = 0;
        for _ in 0..50_000 {
            let [lead, number] = [&leads[..], &numbers].map(|list| *rng.choice(list).unwrap());
            let mut text = [lead, number].concat();
            for _ in 0..rng.usize(..5) {
                text.extend([if rng.u8(..4) == 0 { "" } else { " " }, rng.choice(&words).unwrap()]);
            }
            let len = text[lead.len()..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            let word = Span::new(lead.len(), lead.len() + len);
            if OPENERS.is_quantity(&text.as_bytes()[word.range()], &text.as_bytes()[word.end..]) {
                assert!(match_at_word(&text, word, 0).is_none(), "{text}");
                quantity_count += 1;
            }
        }
        assert!(quantity_count > 10_000);
    }
}

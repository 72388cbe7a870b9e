//! Amino acids and bases, however they are spelled.

use super::cursor::{Cursor, require};
use crate::AminoAcid;

pub(crate) const BASE_NAMES: [(&str, char); 10] = [
    ("adenine", 'A'),
    ("adenosine", 'A'),
    ("cytosine", 'C'),
    ("cytidine", 'C'),
    ("guanine", 'G'),
    ("guanosine", 'G'),
    ("thymine", 'T'),
    ("thymidine", 'T'),
    ("uracil", 'U'),
    ("uridine", 'U'),
];

/// The codes in which a capital I and a small L, which look alike, are confused.
const MISPRINTED_CODES: [(&str, AminoAcid); 7] = [
    ("IIe", AminoAcid::Ile),
    ("lle", AminoAcid::Ile),
    ("AIa", AminoAcid::Ala),
    ("GIn", AminoAcid::Gln),
    ("GIu", AminoAcid::Glu),
    ("GIy", AminoAcid::Gly),
    ("VaI", AminoAcid::Val),
];

/// How an amino acid or base is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    Letter,
    /// Three letters: an amino acid's code, or a codon.
    Code,
    Name,
}

pub(crate) fn is_base(byte: &u8) -> bool {
    matches!(byte, b'A' | b'C' | b'G' | b'T')
}

/// Reads the longest spelling of an amino acid. More letters may follow, as in "Argfs".
pub(super) fn acid(c: &mut Cursor) -> Option<(AminoAcid, Style)> {
    if c.eat("*").or_else(|| c.eat("∗")).is_some() {
        return Some((AminoAcid::Ter, Style::Letter));
    }
    let first = c.peek();
    require(first.is_ascii_alphabetic())?;
    let is_misprint = |(code, _): &&(&str, AminoAcid)| c.eat(code).is_some();
    if let Some(&(_, acid)) = MISPRINTED_CODES.iter().find(is_misprint) {
        return Some((acid, Style::Code));
    }
    let letters = c
        .rest()
        .as_bytes()
        .first_chunk()
        .filter(|letters| letters.iter().all(u8::is_ascii_alphabetic));
    if let Some(&letters) =
        letters.filter(|&&letters| AminoAcid::beginning(letters).next().is_some())
    {
        if let Some(acid) =
            AminoAcid::beginning(letters).find(|acid| name(c, acid.names()).is_some())
        {
            return Some((acid, Style::Name));
        }
        let is_next = |acid: &AminoAcid| match acid {
            AminoAcid::Sec => c.eat("Sec").is_some(),
            _ => c.eat_folded(acid.code()).is_some(),
        };
        if let Some(acid) = AminoAcid::beginning(letters).find(is_next) {
            return Some((acid, Style::Code));
        }
    }
    let acid = AminoAcid::from_letter(first.into())?;
    c.at += 1;
    Some((acid, Style::Letter))
}

fn name(c: &mut Cursor, names: &[&str]) -> Option<()> {
    names.iter().find_map(|name| match name.strip_suffix(" acid") {
        Some(adjective) => {
            c.attempt(|c| c.eat_folded(adjective).and_then(|()| c.word(&["acid"])).map(drop))
        }
        None => c.attempt(|c| {
            c.eat_folded(name)?;
            // "Replaced by alanines" names a new residue, where "serines 15 and 20" starts a list.
            c.attempt(|c| c.eat("s").filter(|()| !c.sees(|c| c.spaced(Cursor::number))));
            require(!c.peek().is_ascii_lowercase())
        }),
    })
}

/// Reads amino acids that are written together, all as codes or all as letters.
pub(super) fn acids(c: &mut Cursor) -> Option<Vec<AminoAcid>> {
    const MOST_ACIDS: usize = 100;
    let has_codes = c.rest().as_bytes().get(1).is_some_and(u8::is_ascii_lowercase)
        && c.sees(|c| acid(c).filter(|&(_, style)| style != Style::Letter));
    let next = |c: &mut Cursor| {
        if has_codes || c.peek() == b'*' {
            require(!c.peek().is_ascii_lowercase())?;
            acid(c).map(|(acid, _)| acid)
        } else {
            AminoAcid::from_letter(c.character(|_| true)?)
        }
    };
    let acids: Vec<_> = (0..MOST_ACIDS).map_while(|_| c.attempt(next)).collect();
    (!acids.is_empty()).then_some(acids)
}

/// Reads bases that are all capitals or all lower case, and returns them as capitals of DNA.
pub(super) fn bases(c: &mut Cursor) -> Option<String> {
    let run = c.run(|byte| is_base(byte) || *byte == b'U').or_else(|| {
        c.attempt(|c| {
            c.run(|byte| b"acgtu".contains(byte))
                .filter(|_| !c.peek().is_ascii_alphabetic() || c.rest().starts_with("ins"))
        })
    })?;
    Some(run.chars().map(|base| dna(base.to_ascii_uppercase())).collect())
}

fn dna(base: char) -> char {
    if base == 'U' { 'T' } else { base }
}

/// A word that is an amino acid, a base or a codon. "G" may be either of the first two.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub acid: Option<AminoAcid>,
    pub base: Option<char>,
    pub is_codon: bool,
    pub style: Style,
}

impl Unit {
    pub(super) fn letter(self) -> Option<char> {
        self.base.or(self.acid.map(AminoAcid::letter))
    }
}

/// Reads a unit that no letter follows.
pub(super) fn unit(c: &mut Cursor) -> Option<Unit> {
    let word = { *c }.run(u8::is_ascii_alphabetic)?;
    let named = BASE_NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    let found = if let Some(&(_, base)) = named {
        Unit { acid: None, base: Some(dna(base)), is_codon: false, style: Style::Name }
    } else if let Some(acid) = AminoAcid::from_codon(word) {
        Unit { acid: Some(acid), base: None, is_codon: true, style: Style::Code }
    } else {
        return c.attempt(|c| {
            let (acid, style) = acid(c).filter(|_| !c.peek().is_ascii_alphabetic())?;
            let base = word
                .chars()
                .next()
                .filter(|_| word.len() == 1 && word.as_bytes().iter().all(is_base));
            Some(Unit { acid: Some(acid), base, is_codon: false, style })
        });
    };
    c.at += word.len();
    Some(found)
}

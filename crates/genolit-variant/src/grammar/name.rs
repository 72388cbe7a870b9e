//! Variants that go by a name, and single alleles.

use super::cursor::{Cursor, require};
use super::position::{coordinates, is_name_and_position, place, position};
use super::protein::residue;
use super::unit::{Style, unit};
use super::{Meaning, Reading};
use crate::{Form, Position, Variant};

pub(super) fn rs_number(c: &mut Cursor) -> Option<Reading> {
    // "RS1" is a gene, and "Rs 500" a price.
    let fewest_digits = if c.eat("rs").is_some() { 2 } else { c.eat_folded("rs").and(Some(4))? };
    let is_apart = c.character(|mark| mark == '#').map(drop).or_else(|| c.gap()).is_some();
    // Some publishers typeset "rs 1,799,853" as a quantity.
    let number = if is_apart { c.grouped_number()? } else { c.number()? }.unsigned_abs();
    let digits = number.ilog10() + 1;
    require(digits >= fewest_digits + if is_apart { 2 } else { 0 })?;
    Some((Form::RsNumber, Meaning::Known(Variant::RsNumber(number))))
}

/// Reads `CYP2C19*2`, `UGT1A1*28`, `CYP2D6*2xN` or `HLA-B*57:01`.
pub(super) fn star_allele(c: &mut Cursor) -> Option<Reading> {
    let start = c.at;
    let is_hla = c.eat("HLA").and_then(|()| c.gap()).is_some();
    require(c.peek().is_ascii_uppercase() || is_hla)?;
    c.run(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    c.eat("w");
    let gene = &c.before()[start..];
    let is_apart = c.space().is_some();
    read_star(c)?;
    require(
        gene.len() > 2 && (!is_apart || is_hla || gene.contains(|c: char| c.is_ascii_digit())),
    )?;
    let allele = read_allele_number(c)?;
    let gene = gene.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    Some((Form::StarAllele, Meaning::Known(Variant::StarAllele { gene, allele })))
}

/// Reads `*`, or the `(*)` of PubMed's superscripts.
pub(super) fn read_star(c: &mut Cursor) -> Option<char> {
    let read_sign = |c: &mut Cursor| c.character(|star| "*∗".contains(star));
    read_sign(c).or_else(|| c.bracketed(read_sign))
}

/// Reads the `2A`, `2xN` or `57:01` after a star.
pub(super) fn read_allele_number(c: &mut Cursor) -> Option<String> {
    let allele_start = c.at;
    c.run(u8::is_ascii_digit)?;
    let field = |c: &mut Cursor| c.eat(":").and_then(|()| c.run(u8::is_ascii_digit)).map(drop);
    (0..3).map_while(|_| c.attempt(field)).count();
    c.attempt(|c| {
        c.run(u8::is_ascii_alphanumeric)
            .filter(|suffix| suffix.len() == 1 || suffix.starts_with('x'))
    });
    require(!c.sees(|c| c.eat(".").and_then(|()| c.run(u8::is_ascii_digit))))?;
    Some(c.before()[allele_start..].to_owned())
}

/// Reads `Cys326`, `232Thr`, `-31TT`, `c.32T` or "T allele at -511".
pub(super) fn allele(c: &mut Cursor) -> Option<Reading> {
    let (position, letter) =
        c.attempt(position_first).or_else(|| c.attempt(residue_first)).or_else(|| in_words(c))?;
    Some((Form::Allele, Meaning::Allele(position, letter)))
}

fn position_first(c: &mut Cursor) -> Option<(Position, char)> {
    let has_prefix = coordinates(c).is_some();
    let at = position(c).filter(|&at| has_prefix || !is_name_and_position(at))?;
    c.space();
    if let Some(spelled) =
        c.attempt(|c| unit(c).filter(|unit| unit.style != Style::Letter && !unit.is_codon))
    {
        return Some((at, spelled.letter()?));
    }
    let letters = c.run(u8::is_ascii_uppercase).filter(|letters| letters.len() <= 2)?;
    let letter = letters.chars().next()?;
    if letters.len() == 1 {
        c.attempt(|c| c.eat("/").and_then(|()| c.eat(letters)).and_then(|()| c.boundary()));
    }
    Some((at, letter))
}

fn residue_first(c: &mut Cursor) -> Option<(Position, char)> {
    let has_prefix = c.eat("p.").is_some();
    require(c.peek() != b'*')?;
    let (acid, position, _) = residue(c, has_prefix)?;
    Some((Position::new(position), acid.letter()))
}

fn in_words(c: &mut Cursor) -> Option<(Position, char)> {
    let found = unit(c).or_else(|| c.bracketed(unit))?;
    let is_named = c.word(&["allele", "residue", "codon"]).is_some();
    require(is_named || found.style != Style::Letter)?;
    Some((place(c)?.position, found.letter()?))
}

//! Deletions, insertions and duplications that are told in words or by size.

use super::cursor::{Cursor, require};
use super::nucleotide::Written;
use super::position::{Counted, Place, place};
use super::protein::{delta, names_variant, residue};
use super::repeat::read_repeat_tract;
use super::unit::{Style, is_base, unit};
use super::{Meaning, Reading};
use crate::cues::{last_bytes, words};
use crate::{
    Bases, Form, Location, NucleotideVariant, ProteinEdit, ProteinVariant, Residue, Variant,
};

pub(crate) const NUMBER_WORDS: [&str; 13] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "single",
];
pub(crate) const OPERATIONS: [&str; 11] = [
    "deletion",
    "deletions",
    "insertion",
    "insertions",
    "duplication",
    "duplications",
    "del",
    "ins",
    "dup",
    "indel",
    "insert",
];
/// The units of a size.
pub(crate) const MEASURES: &[&str] = &[
    "bp",
    "bps",
    "nt",
    "base",
    "bases",
    "basepair",
    "basepairs",
    "nucleotide",
    "nucleotides",
    "kb",
    "kbp",
    "kilobase",
    "Mb",
    "Mbp",
    "amino",
];
const ADJECTIVES: &[&str] = &[
    "in",
    "frame",
    "inframe",
    "frameshift",
    "genomic",
    "gene",
    "germline",
    "homozygous",
    "heterozygous",
    "tandem",
    "intragenic",
    "interstitial",
    "intronic",
    "nucleotide",
    "long",
];
const MOST_ADJECTIVES: usize = 3;

pub(super) fn indel(c: &mut Cursor) -> Option<Reading> {
    let start = c.at;
    let meaning = c
        .attempt(extent_first)
        .or_else(|| c.attempt(operation_first))
        .or_else(|| {
            c.attempt(|c| numbered_stretch(c).and_then(|()| operation(c)))
                .and(Some(Meaning::Unplaced))
        })
        .or_else(|| c.attempt(sized_delta))
        .or_else(|| c.attempt(read_signed_bases))
        .or_else(|| read_allele_pair(c))?;
    let is_specific = |word: &str| {
        word.bytes().any(|byte| byte.is_ascii_digit())
            || word.bytes().rev().take(2).filter(is_base).count() == 2
    };
    let written = &c.before()[start..];
    // "A nine-nucleotide deletion" is one variant. "Single-base deletion" is as often a class, and
    // "four-base deletion (TGAG)" has a more specific name.
    let is_counted = words(written).next().is_some_and(is_number_above_one)
        && !written.ends_with('s')
        && !c.sees(|c| c.bracketed(sequence));
    let form =
        if is_counted || words(written).any(is_specific) { Form::Indel } else { Form::Vague };
    Some((form, meaning))
}

fn is_number_above_one(word: &str) -> bool {
    let mut numbers = NUMBER_WORDS.iter().filter(|number| !["one", "single"].contains(number));
    numbers.any(|number| number.eq_ignore_ascii_case(word))
}

/// Reads the notation of the globin literature, such as "codons 41/42 (-TTCT)" and "CD6 -A".
fn read_signed_bases(c: &mut Cursor) -> Option<Meaning> {
    let is_abbreviated = c.word(&["codon", "codons", "CD", "CDs"])? == "CD";
    c.spaced(Cursor::number)?;
    c.attempt(|c| c.spaced(|c| c.eat("/")).or_else(|| c.dash()).and(c.spaced(Cursor::number)));
    let read_bases = |c: &mut Cursor| c.sign().and_then(|_| c.spaced(|c| c.run(is_base))).map(drop);
    c.bracketed(read_bases).or_else(|| {
        c.space()?;
        // "CD4 +T cells" and "CD3 + T, CD4 + T, and CD8 + T cells" have no variant.
        let read_cell_type = |c: &mut Cursor| {
            c.sign().and_then(|_| c.spaced(|c| c.eat("T"))).and_then(|()| c.boundary())
        };
        require(!is_abbreviated || !c.sees(read_cell_type))?;
        read_bases(c).filter(|()| !c.sees(|c| c.gap().and(c.run(u8::is_ascii_alphabetic))))
    })?;
    Some(Meaning::Unplaced)
}

/// Reads dbSNP's notation for the two alleles of an indel: "TTCA/-".
fn read_allele_pair(c: &mut Cursor) -> Option<Meaning> {
    c.run(is_base).filter(|bases| bases.len() > 1)?;
    c.eat("/")?;
    c.dash()?;
    c.sees(|c| c.character(|next| ",;)]".contains(next))).then_some(Meaning::Unplaced)
}

/// Reads "32-bp deletion", "TGAG deletion" and "T deletion at 5063".
fn extent_first(c: &mut Cursor) -> Option<Meaning> {
    let lead = last_bytes(c.before(), ".  ".len()).trim_end();
    let opens_sentence = lead.is_empty() || lead.ends_with(['.', ':']);
    let size = c.attempt(size);
    if size.is_some() {
        c.words(ADJECTIVES, MOST_ADJECTIVES);
    }
    // "A deletion" opens sentences, and "vitamin C deletion" is no base.
    let is_article = size.is_none() && c.rest().starts_with("A ");
    let bases = c.spaced(sequence).or_else(|| c.bracketed(sequence));
    require(size.is_some() || bases.is_some())?;
    c.word(&["nucleotide"]);
    let name = operation(c)?;
    let place = c.attempt(|c| {
        c.word(&["mutation", "polymorphism"]);
        place(c)
    });
    require(
        !is_article
            || place.is_some_and(|place| place.counted != Counted::Unsaid) && !opens_sentence,
    )?;
    Some(placed(name, bases.map(Bases::Known).or(size.flatten()), place))
}

/// Reads "deletion of 6 bp at position 1494", "deletion of Phe508", "dup24bp" and "delTTCA".
fn operation_first(c: &mut Cursor) -> Option<Meaning> {
    let is_tight = c.attempt(|c| {
        ["del", "dup", "ins"]
            .iter()
            .find_map(|name| c.eat(name))
            .filter(|()| !c.peek().is_ascii_lowercase() && c.peek().is_ascii_alphanumeric())
    });
    if is_tight.is_some() {
        c.attempt(size).map(drop).or_else(|| sequence(c).map(drop))?;
        return Some(Meaning::Unplaced);
    }
    let name = operation(c)?;
    let read_range = |c: &mut Cursor| numbered_stretch(c).filter(|()| name == Some("del"));
    if c.bracketed(sequence).is_some()
        || c.spaced(size).is_some()
        || c.attempt(read_range).is_some()
    {
        return Some(Meaning::Unplaced);
    }
    c.word(&["of"])?;
    c.attempt(|c| {
        c.space().filter(|()| c.peek() != b'A').and_then(|()| c.word(&["a", "an", "the"]))
    });
    c.space()?;
    if let Some(deleted) = c.attempt(|c| deleted_residue(c).filter(|_| name == Some("del"))) {
        return Some(Meaning::Known(Variant::Protein(deleted)));
    }
    if c.attempt(numbered_stretch).or_else(|| c.attempt(read_repeat_tract)).is_some() {
        return Some(Meaning::Unplaced);
    }
    let size = c.attempt(size);
    let bases = c.spaced(sequence).or_else(|| c.bracketed(sequence));
    require(size.is_some() || bases.is_some())?;
    c.word(&["nucleotide", "residue"]);
    Some(placed(name, bases.map(Bases::Known).or(size.flatten()), place(c)))
}

/// Reads "codon 138" or "amino acids 809-852".
fn numbered_stretch(c: &mut Cursor) -> Option<()> {
    c.word(&["amino"]);
    c.word(&[
        "acid",
        "acids",
        "codon",
        "codons",
        "residue",
        "residues",
        "nucleotides",
        "bases",
        "nt",
    ])?;
    c.spaced(Cursor::number)?;
    c.attempt(|c| {
        c.word(&["to", "through"])
            .map(drop)
            .or_else(|| c.dash())
            .and_then(|()| c.spaced(Cursor::number))
    });
    Some(())
}

fn deleted_residue(c: &mut Cursor) -> Option<ProteinVariant> {
    let numbered = residue(c, false)
        .filter(|&(.., style)| style != Style::Letter)
        .map(|(acid, position, _)| (acid, position));
    let (acid, position) = numbered.or_else(|| {
        let acid = unit(c).filter(|unit| unit.style != Style::Letter && !unit.is_codon)?.acid?;
        c.word(&["residue"]);
        Some((acid, place(c).filter(|place| place.counted != Counted::Bases)?.position.number))
    })?;
    // More residues may follow, and then this one alone is not the change.
    require(
        position > 0
            && !c.sees(|c| {
                c.dash().or_else(|| c.eat("_")).or_else(|| c.word(&["to", "through"]).map(drop))
            }),
    )?;
    Some(ProteinVariant {
        first: Residue { acid: Some(acid), position },
        last: None,
        edit: ProteinEdit::Deletion,
    })
}

/// Reads "deletion" as `del` and so on. "insertion/deletion" is neither.
fn operation(c: &mut Cursor) -> Option<Option<&'static str>> {
    let word = c.word(&OPERATIONS)?;
    let other = c.attempt(|c| c.eat("/").or_else(|| c.dash()).and_then(|()| c.word(&OPERATIONS)));
    Some((other.is_none() && word != "indel").then(|| &word[.."del".len()]))
}

fn sequence(c: &mut Cursor) -> Option<String> {
    let named = c.attempt(|c| unit(c).filter(|unit| unit.style == Style::Name)?.base);
    named.map(String::from).or_else(|| {
        c.attempt(|c| c.run(is_base).filter(|_| c.boundary().is_some()).map(str::to_owned))
    })
}

/// Reads "32-bp", "3.5 kb", "four base pairs" or "3 amino acids", with the number of bases if it
/// is exact.
pub(super) fn size(c: &mut Cursor) -> Option<Option<Bases>> {
    let count = c.grouped_number().or_else(|| {
        let word = c.word(&NUMBER_WORDS)?;
        (1..).zip(NUMBER_WORDS).find_map(|(count, known)| {
            (known == word).then_some(if word == "single" { 1 } else { count })
        })
    })?;
    let fraction = c.attempt(|c| c.eat(".").and_then(|()| c.run(u8::is_ascii_digit)));
    let measure = c.word(MEASURES)?;
    match measure {
        "amino" => _ = c.word(&["acid", "acids"])?,
        "base" | "kilobase" => _ = c.word(&["pair", "pairs"]),
        _ => {}
    }
    let is_exact = fraction.is_none() && measure.starts_with(['b', 'n']);
    Some(is_exact.then_some(Bases::Counted(count)))
}

fn placed(name: Option<&str>, bases: Option<Bases>, place: Option<Place>) -> Meaning {
    let variant = || {
        let Place { position, coordinates, .. } =
            place.filter(|place| place.counted <= Counted::Bases)?;
        let (location, edit) =
            Written::operation(name?, Some(bases?)).at(Location::Point(position))?;
        Some(Variant::Nucleotide(NucleotideVariant { coordinates, location, edit }))
    };
    variant().map_or(Meaning::Unplaced, Meaning::Known)
}

/// Reads the `Δ32` of CCR5, but not the `Δ9` of a cannabinoid.
fn sized_delta(c: &mut Cursor) -> Option<Meaning> {
    const SMALLEST_SIZE: i64 = 25;
    delta(c)?;
    let is_apart = c.space().is_some();
    require(c.number()? >= SMALLEST_SIZE && c.peek() != b'%')?;
    // "delta 508 mutation" is a variant, and "delta 150 ms" a measurement.
    require(!is_apart || names_variant(*c))?;
    c.attempt(|c| c.dash().and_then(|()| c.number()));
    Some(Meaning::Unplaced)
}

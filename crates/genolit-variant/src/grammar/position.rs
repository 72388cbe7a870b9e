//! Positions along DNA, in notation and in words.

use super::cursor::{Cursor, require};
use crate::{Coordinates, Location, Origin, Position};

/// Reads `c.`, `c. ` or, directly before a position, a bare `c`.
pub(super) fn coordinates(c: &mut Cursor) -> Option<Coordinates> {
    c.attempt(|c| {
        let letter = c.character(|letter| letter.is_ascii_alphabetic())?;
        let coordinates = Coordinates::from_letter(letter.to_ascii_lowercase())?;
        if c.eat(".").is_some() {
            let is_spaced = c.space().is_some();
            // "vitamin C. 677C>T" has no prefix.
            require(letter != 'o' || !is_spaced)?;
            require(letter.is_ascii_lowercase() || letter == 'C' && !is_spaced)?;
        } else {
            // "c,412C>T" is a misprint.
            c.attempt(|c| c.eat(",").filter(|()| letter == 'c'));
            require(matches!(letter, 'c' | 'g' | 'm') && c.peek().is_ascii_digit())?;
        }
        Some(coordinates)
    })
}

/// Reads `350`, `-174`, `*32`, `463-6`, `2789 + 5` or `IVS9+2`.
pub(super) fn position(c: &mut Cursor) -> Option<Position> {
    c.attempt(legacy_position).or_else(|| {
        c.attempt(|c| {
            // PubMed once wrote superscripts in brackets.
            let origin = if c.eat("*").or_else(|| c.eat("(*)")).is_some() {
                Origin::Stop
            } else {
                Origin::Start
            };
            let sign = c.sign().inspect(|_| _ = c.space());
            let number = sign.unwrap_or(1) * c.grouped_number()?;
            Some(Position { origin, number, offset: offset(c).unwrap_or(0) })
        })
    })
}

/// Whether the "10 -1082" of "IL-10 -1082G/A" has been taken for a position in an intron.
pub(super) fn is_name_and_position(position: Position) -> bool {
    const HIGHEST_IN_NAMES: i64 = 40;
    const NEAREST_IN_PROMOTERS: i64 = 30;
    position.origin == Origin::Start
        && position.number.abs() <= HIGHEST_IN_NAMES
        && position.offset.abs() >= NEAREST_IN_PROMOTERS
}

fn offset(c: &mut Cursor) -> Option<i64> {
    c.spaced(|c| {
        let sign = c.sign()?;
        let number = c.spaced(Cursor::number)?;
        let in_kilobases = c.spaced(|c| c.eat("kb"));
        Some(sign * number * in_kilobases.map_or(1, |()| 1000))
    })
}

/// Reads `IVS9+2`, `IVS-II-1`, `IVS2(+1)`, `IVS10nt-11`, `intron 3, +45` or `Ex2+860`.
fn legacy_position(c: &mut Cursor) -> Option<Position> {
    let origin = match c.peek() {
        b'I' | b'i' => {
            c.eat_folded("ivs").or_else(|| c.eat_folded("intron")).and(Some(Origin::Intron))?
        }
        _ => c.eat("Ex").and(Some(Origin::Exon))?,
    };
    c.gap();
    let number = c.number().or_else(|| roman_number(c))?;
    c.character(|mark| ",:N".contains(mark));
    let is_counted = c.spaced(|c| c.eat("nt")).is_some();
    let offset = offset(c)
        .or_else(|| c.bracketed(offset))
        .or_else(|| c.spaced(|c| c.number().filter(|_| is_counted)))?;
    Some(Position { origin, number, offset })
}

/// Reads the `EX3` of `EX3del`, or the `ex3-5` of `ex3-5dup`.
pub(super) fn exon_location(c: &mut Cursor) -> Option<Location> {
    let exon = |number| Position { origin: Origin::Exon, number, offset: 0 };
    c.eat_folded("ex")?;
    let first = exon(c.number()?);
    let last = c.attempt(|c| {
        c.eat("_").or_else(|| c.dash())?;
        c.eat_folded("ex");
        c.number().map(exon)
    });
    require(c.sees(|c| c.eat_folded("del").or_else(|| c.eat_folded("dup"))))?;
    Some(last.map_or(Location::Point(first), |last| Location::Range(first, last)))
}

fn roman_number(c: &mut Cursor) -> Option<i64> {
    const NUMERALS: [&str; 10] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];
    let written = c.run(|byte| b"IVX".contains(byte))?;
    (1..).zip(NUMERALS).find_map(|(number, numeral)| (numeral == written).then_some(number))
}

/// What the words before a number say that it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Counted {
    Unsaid,
    Bases,
    Codons,
    Residues,
}

/// A position in words.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub position: Position,
    pub counted: Counted,
    pub coordinates: Option<Coordinates>,
}

impl Place {
    pub(super) fn bare(position: Position) -> Self {
        Self { position, counted: Counted::Unsaid, coordinates: None }
    }
}

const MOST_PLACE_WORDS: usize = 4;
const PLACE_WORDS: [&str; 19] = [
    "positions",
    "residues",
    "position",
    "codon",
    "residue",
    "amino",
    "acid",
    "aa",
    "nucleotide",
    "nucleotides",
    "nt",
    "np",
    "base",
    "bp",
    "pair",
    "cDNA",
    "number",
    "site",
    "mRNA",
];

/// Reads "codon 86", "amino acid position 401" or "nucleotide c.898".
pub(super) fn named_place(c: &mut Cursor) -> Option<Place> {
    c.attempt(|c| {
        let (mut counted, mut implied) = (None, None);
        for word in (0..MOST_PLACE_WORDS).map_while(|_| c.word(&PLACE_WORDS)) {
            counted = counted.max(Some(match word {
                "codon" => Counted::Codons,
                "residue" | "residues" | "amino" | "acid" | "aa" => Counted::Residues,
                "position" | "positions" | "number" | "site" => Counted::Unsaid,
                _ => Counted::Bases,
            }));
            implied = implied.or((word == "cDNA").then_some(Coordinates::Coding));
        }
        let counted = counted?;
        c.space();
        let coordinates = coordinates(c).or(implied);
        let position = position(c)?;
        Some(Place {
            position: c
                .attempt(|c| within(c, position).filter(|_| counted <= Counted::Bases))
                .unwrap_or(position),
            counted,
            coordinates,
        })
    })
}

/// Reads the end of "position +1 of intron 2", from which that position counts.
fn within(c: &mut Cursor, written: Position) -> Option<Position> {
    let preposition = c.word(&["of", "in"])?;
    let origin = match c.word(&["intron", "exon"])? {
        "intron" => Origin::Intron,
        _ => Origin::Exon,
    };
    // Larger numbers, and those "in" an exon, count along the whole sequence.
    const FARTHEST_OFFSET: i64 = 30;
    require(
        written.number.abs() <= FARTHEST_OFFSET
            && (preposition == "of" || origin == Origin::Intron),
    )?;
    Some(Position { origin, number: c.spaced(Cursor::number)?, offset: written.number })
}

/// Reads "at codon 86", "at 1245 position", "at the 128th position" or "at -31".
pub(super) fn place(c: &mut Cursor) -> Option<Place> {
    c.attempt(|c| {
        let preposition = c.word(&["at", "in", "of"])?;
        c.word(&["the"]);
        named_place(c).or_else(|| {
            c.space()?;
            let coordinates = coordinates(c);
            let position = position(c)?;
            c.attempt(|c| {
                c.run(u8::is_ascii_alphabetic).filter(|end| ["st", "nd", "rd", "th"].contains(end))
            });
            let counted = match c.word(&["position", "codon", "residue", "nucleotide", "bp"]) {
                Some("codon") => Counted::Codons,
                Some("residue") => Counted::Residues,
                Some(_) => Counted::Unsaid,
                None => require((preposition == "at" || position.number < 0) && !is_quantity(*c))
                    .and(Some(Counted::Unsaid))?,
            };
            Some(Place { position, counted, coordinates })
        })
    })
}

/// Whether the number that ends here measures something, as in "at 37 degrees".
fn is_quantity(mut c: Cursor) -> bool {
    const MEASURES: [&str; 14] = [
        "degrees",
        "C",
        "h",
        "min",
        "hours",
        "days",
        "weeks",
        "months",
        "years",
        "nm",
        "mM",
        "kb",
        "sites",
        "positions",
    ];
    let has_fraction = c.sees(|c| c.eat(".").and_then(|()| c.run(u8::is_ascii_digit)));
    has_fraction
        || c.word(&MEASURES).is_some()
        || c.spaced(|c| c.character(|next| "%°'′’".contains(next))).is_some()
}

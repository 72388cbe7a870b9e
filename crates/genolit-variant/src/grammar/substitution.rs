//! Substitutions in words: "glycine to arginine at codon 86", "Asp130 is replaced by Asn".

use super::cursor::{Cursor, require};
use super::position::{Counted, Place, named_place, place, position};
use super::unit::{Style, Unit, unit};
use super::{LOWEST_LIKELY_POSITION, Meaning, Reading};
use crate::cues::{has_stem, last_bytes};
use crate::{AminoAcid, Form, NucleotideVariant, Position, ProteinVariant, Variant};

/// Words that may stand between a change and its position.
const BEFORE_PLACE: &[&str] = &[
    "substitution",
    "substitutions",
    "transition",
    "transitions",
    "transversion",
    "change",
    "exchange",
    "mutation",
    "mutations",
    "missense",
    "nonsense",
    "point",
    "polymorphism",
    "replacement",
    "conversion",
    "variant",
    "variation",
    "alteration",
    "base",
    "single",
    "nucleotide",
    "amino",
    "acid",
    "was",
    "identified",
    "found",
    "detected",
    "located",
    "occurring",
    "shift",
    "mutant",
    "also",
];
const BEFORE_VERB: &[&str] =
    &["is", "was", "were", "are", "has", "have", "had", "been", "being", "which"];
const VERBS: &[&str] =
    &["replaced", "substituted", "changed", "mutated", "converted", "exchanged", "altered"];
const JOINING: &[&str] = &[
    "to",
    "into",
    "by",
    "with",
    "for",
    "instead",
    "replacing",
    "replaces",
    "substituting",
    "substitution",
    "replacement",
    "substitutions",
    "replacements",
    "in",
];
const MANNERS: &[&str] = &["site", "oligonucleotide", "directed", "specific", "in", "vitro"];
const CHAINS: &[&str] = &["alpha", "beta", "gamma", "delta", "epsilon"];
const BEFORE_NEW: &[&str] = &[
    "a",
    "an",
    "the",
    "either",
    "premature",
    "conserved",
    "highly",
    "evolutionarily",
    "phylogenetically",
    "invariant",
    "normal",
    "normally",
    "encoded",
    "positively",
    "negatively",
    "charged",
    "uncharged",
    "neutral",
    "residue",
];
/// Stems of the words that make "valine for glycine" a substitution.
const EXCHANGE_STEMS: &[&str] = &[
    "substitut",
    "replac",
    "chang",
    "mutat",
    "mutagen",
    "conver",
    "polymorph",
    "transition",
    "transversion",
];
const EXCHANGE_REACH: usize = 70;
const MOST_WORDS: usize = 4;

/// How the two sides are joined.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    /// An arrow, or a verb such as "replaced by".
    Certain,
    /// "to" or "into".
    To,
    /// "by" or "with".
    By,
    /// "for", which names the new side first.
    For,
    /// "instead of" or "in place of", which do so too.
    Instead,
    /// A slash, or a hyphen between three-letter codes.
    Slash,
}

/// One side of a substitution, with the position that is written beside it.
type Side = (Unit, Option<Place>);

pub(super) fn described(c: &mut Cursor) -> Option<Reading> {
    let start = *c;
    let leading = c.attempt(leading_place);
    let (left, joint, right) = match c.bracketed(sides) {
        // A bracket is part of the name only if the position stands outside it.
        Some(inside @ ((_, None), _, (_, None))) if leading.is_some() || c.sees(trailing_place) => {
            inside
        }
        Some(inside) => leading.and(Some(inside))?,
        None => c.spaced(sides)?,
    };
    let earlier = leading.or(left.1);
    require(earlier.zip(right.1).is_none_or(|(one, other)| one.position == other.position))?;
    let place = earlier.or(right.1).or_else(|| c.attempt(trailing_place));
    // "from cysteine to His207" is a path, so a position on the right alone proves little.
    let is_placed = place.is_some() && (right.1.is_none() || left.1.is_some());
    let is_reversed = matches!(joint, Joint::For | Joint::Instead);
    let (old, new) = if is_reversed { (right.0, left.0) } else { (left.0, right.0) };
    require(is_plausible(old, new, joint, is_placed, start, *c))?;
    Some(match place {
        Some(place) => (Form::Described, meaning(old, new, place)),
        None if joint == Joint::Slash => (Form::Pair, Meaning::Unplaced),
        None => (Form::Exchange, Meaning::Unplaced),
    })
}

fn sides(c: &mut Cursor) -> Option<(Side, Joint, Side)> {
    let start = *c;
    let (left, left_place) = side(c, true)?;
    let is_low =
        left_place.is_some_and(|at| (1..LOWEST_LIKELY_POSITION).contains(&at.position.number));
    let joint = joint(c, left, left_place.is_some() && !is_low, start)?;
    let (right, right_place) = c.spaced(|c| side(c, false))?;
    // "G1 to S" is the cell cycle, and "C2/D2" names loops.
    let is_phase = is_low && left.style == Style::Letter && left.base.and(right.base).is_none();
    let are_names =
        joint == Joint::Slash && right.style != Style::Code && (is_low || right_place.is_some());
    require(!is_phase && !are_names).and(Some(((left, left_place), joint, (right, right_place))))
}

/// Reads the start of "codon 358, tyrosine to histidine", "326 from Ser to Cys" or "272gly-->stop".
fn leading_place(c: &mut Cursor) -> Option<Place> {
    if let Some(place) = named_place(c) {
        c.character(|mark| mark == ',' || mark == ':');
        c.attempt(verb);
        let has_from = c.word(&["from"]).is_some();
        return require(has_from || place.counted == Counted::Codons).and(Some(place));
    }
    let place = Place::bare(Position::new(c.number()?));
    let is_coded = |c: &mut Cursor| {
        c.spaced(unit).filter(|unit| unit.style == Style::Code && !unit.is_codon)?;
        c.arrow().or_else(|| c.eat("/"))
    };
    // "192Q/R" is written tight, and with bases it is another rule's.
    let is_lettered = |c: &mut Cursor| {
        let old = unit(c).filter(|unit| unit.style == Style::Letter)?;
        let new = c.eat("/").or_else(|| c.arrow()).and_then(|()| unit(c))?;
        require(old.base.and(new.base).is_none() && place.position.number >= LOWEST_LIKELY_POSITION)
    };
    require(c.word(&["from"]).is_some() || c.sees(is_coded) || c.sees(is_lettered)).and(Some(place))
}

/// Reads "arginine", "Arg-124", "arginine (CGA)" or "arginine residue at position 158".
fn side(c: &mut Cursor, is_left: bool) -> Option<Side> {
    let found = unit(c)?;
    let may_have_chain = is_left && found.style == Style::Code && !found.is_codon;
    if !(may_have_chain && c.sees(|c| c.bracketed(chained))) {
        gloss(c);
    }
    let number = c.attempt(|c| {
        if found.style != Style::Letter {
            c.word(&["residue"]);
            c.gap();
        } else if c.dash().is_some() {
            require(found.base.is_none())?;
        }
        let number = |c: &mut Cursor| {
            c.number().or_else(|| require(may_have_chain).and_then(|()| chained(c)))
        };
        c.attempt(number)
            .or_else(|| c.bracketed(number).filter(|_| found.style != Style::Letter))
            .filter(|_| c.boundary().is_some())
    });
    let mut at = number.map(|number| Place::bare(Position::new(number)));
    if is_left {
        c.word(&["residue", "codon"]);
        gloss(c);
        // The codon of "Arg223 CGT-->Cys".
        c.spaced(|c| unit(c).filter(|codon| codon.is_codon && at.is_some()));
        at = at.or_else(|| place(c));
        gloss(c);
    } else if found.acid == Some(AminoAcid::Ter) {
        c.word(&["codon"]);
        gloss(c);
    }
    c.boundary().and(Some((found, at)))
}

/// Reads a position after the name of its subunit, as in "Tyr L162" and "Trp-beta 37".
fn chained(c: &mut Cursor) -> Option<i64> {
    let named = |c: &mut Cursor| {
        CHAINS.iter().find_map(|chain| c.eat(chain))?;
        c.gap().or(Some(()))
    };
    c.attempt(|c| {
        c.attempt(named).or_else(|| c.character(char::is_uppercase).map(drop))?;
        c.number().filter(|&number| number >= LOWEST_LIKELY_POSITION)
    })
}

/// Reads the same unit in other words: "(CGA)", "(Cys-109)" or "(N, Asn)".
fn gloss(c: &mut Cursor) -> Option<()> {
    c.bracketed(|c| {
        unit(c)?;
        c.attempt(|c| c.eat(",").and_then(|()| c.spaced(unit)));
        c.attempt(|c| {
            c.gap();
            c.number()
        });
        c.boundary()
    })
}

/// Reads the "in the active site" between a residue and what becomes of it.
fn aside(c: &mut Cursor) -> Option<()> {
    const MOST_ASIDE_WORDS: usize = 5;
    c.word(&["of", "in"])?;
    for _ in 0..MOST_ASIDE_WORDS {
        require(!c.sees(|c| c.spaced(unit).filter(|unit| unit.style != Style::Letter)))?;
        c.spaced(|c| c.run(|byte| byte.is_ascii_graphic() && !b".,;".contains(byte)))?;
        let goes_on = |c: &mut Cursor| {
            remark(c);
            c.word(BEFORE_VERB).or_else(|| c.word(&["to", "with", "by"]))
        };
        if c.sees(goes_on) {
            return Some(());
        }
    }
    None
}

/// Reads "was replaced", with any "by site-directed mutagenesis" after it.
fn verb(c: &mut Cursor) -> Option<&'static str> {
    c.words(BEFORE_VERB, MOST_WORDS);
    c.word(&["individually", "each", "separately", "also", "then", "all", "both"]);
    let verb = c.word(VERBS)?;
    c.word(&["individually", "separately", "simultaneously"]);
    c.attempt(|c| {
        c.eat(",");
        c.word(&["by", "using", "through", "via"])?;
        c.words(MANNERS, MOST_WORDS);
        c.word(&["mutagenesis"])?;
        c.eat(",").or(Some(()))
    });
    Some(verb)
}

/// Reads a remark in brackets.
fn remark<'a>(c: &mut Cursor<'a>) -> Option<&'a str> {
    c.bracketed(|c| c.run(|byte| byte.is_ascii() && !b"()".contains(byte)))
}

fn joint(c: &mut Cursor, left: Unit, is_numbered: bool, start: Cursor) -> Option<Joint> {
    if c.arrow().is_some() {
        return Some(Joint::Certain);
    }
    // "CAC(3543)TAC"
    if left.is_codon && is_numbered && c.before().ends_with(')') && c.peek().is_ascii_uppercase() {
        return Some(Joint::Certain);
    }
    if c.eat("/").is_some() {
        return Some(Joint::Slash);
    }
    let has_aside = is_numbered && c.attempt(aside).is_some();
    let verb = c.attempt(|c| {
        require(is_numbered).and_then(|()| remark(c));
        verb(c)
    });
    let is_coded_residue = is_numbered && left.style == Style::Code;
    // MEDLINE once spelled its arrow "leads to".
    if is_coded_residue && c.attempt(|c| c.word(&["leads"]).and(c.word(&["to"]))).is_some() {
        return c.gap().and(Some(Joint::Certain));
    }
    if is_coded_residue && follows_exchange(start) {
        c.eat(",");
    }
    require(!has_aside || verb.is_some() || follows_exchange(start))?;
    let joint = match c.word(JOINING) {
        Some("for") if verb.is_none() || verb == Some("substituted") => Joint::For,
        Some("replacing" | "replaces" | "substituting") => Joint::For,
        Some("instead") => c.word(&["of"]).and(Some(Joint::Instead))?,
        Some("in") => c.word(&["place"]).and(c.word(&["of"])).and(Some(Joint::Instead))?,
        Some("substitution" | "replacement" | "substitutions" | "replacements") => {
            c.word(&["for", "of", "at"]).filter(|_| !is_numbered && left.style != Style::Letter)?;
            Joint::For
        }
        Some(_) if verb.is_some() => Joint::Certain,
        Some("to" | "into") => Joint::To,
        Some(_) => Joint::By,
        None => {
            c.dash().filter(|()| left.style == Style::Code)?;
            return c.sees(hyphened_rest).then_some(Joint::Slash);
        }
    };
    // The article "a" is not the base "A".
    let article =
        |c: &mut Cursor| c.gap().filter(|()| c.peek() != b'A').and_then(|()| c.word(BEFORE_NEW));
    (0..MOST_WORDS).map_while(|_| c.attempt(article)).count();
    c.gap().and(Some(joint))
}

/// Whether "Val-Ala" goes on as a substitution does, rather than as a peptide.
fn hyphened_rest(c: &mut Cursor) -> Option<&'static str> {
    unit(c)?;
    c.word(&["substitution", "exchange", "change", "mutation", "polymorphism"])
}

fn trailing_place(c: &mut Cursor) -> Option<Place> {
    c.word(&["residue", "codon"]);
    c.bracketed(unit);
    c.words(BEFORE_PLACE, MOST_WORDS);
    c.attempt(|c| c.eat(",").filter(|()| c.sees(|c| c.word(&["at"]))));
    place(c)
        .or_else(|| c.bracketed(|c| position(c).filter(|at| at.number < 0).map(Place::bare)))
        .filter(|_| c.boundary().is_some())
}

fn follows_exchange(start: Cursor) -> bool {
    has_stem(last_bytes(start.before(), EXCHANGE_REACH), EXCHANGE_STEMS)
}

fn is_plausible(
    old: Unit,
    new: Unit,
    joint: Joint,
    is_placed: bool,
    start: Cursor,
    end: Cursor,
) -> bool {
    let are_bases = old.base.is_some() && new.base.is_some();
    let are_acids = old.acid.is_some() && new.acid.is_some();
    let differ =
        if are_bases { old.base != new.base } else { old.acid != new.acid || old.is_codon };
    let has_letter = old.style == Style::Letter || new.style == Style::Letter;
    let is_exchange = || {
        follows_exchange(start)
            || has_stem(&end.before()[start.at..], EXCHANGE_STEMS)
            || end.sees(|c| c.word(BEFORE_PLACE).filter(|&word| word != "was"))
    };
    // "L-arginine to L-ornithine" names no leucine.
    if !is_placed && !are_bases && (old.style == Style::Letter) != (new.style == Style::Letter) {
        return false;
    }
    let is_joined = match joint {
        Joint::Certain => is_placed || are_bases || !has_letter || is_exchange(),
        Joint::To if is_placed => !has_letter || are_bases || is_exchange(),
        Joint::To if old.is_codon => true,
        Joint::Instead if !has_letter && !are_bases => true,
        Joint::To | Joint::By | Joint::For | Joint::Instead => is_exchange(),
        Joint::Slash => {
            is_placed
                && old.style == new.style
                && (!has_letter || start.peek().is_ascii_digit() || is_exchange())
                || are_bases && has_letter
                || old.style == Style::Code && new.style == Style::Code && !old.is_codon
        }
    };
    (are_bases
        || are_acids && old.is_codon == new.is_codon
        || are_acids && new.acid == Some(AminoAcid::Ter))
        && differ
        && is_joined
}

fn meaning(old: Unit, new: Unit, place: Place) -> Meaning {
    let Place { position, counted, coordinates } = place;
    let may_be_residue =
        position == Position::new(position.number) && position.number > 0 && coordinates.is_none();
    match (old.base.zip(new.base), old.acid.zip(new.acid), counted) {
        // One base of a codon does not tell the amino acids.
        (Some(_), _, Counted::Codons) => Meaning::Unplaced,
        (Some((old, new)), _, Counted::Unsaid | Counted::Bases) => {
            let variant = NucleotideVariant::substitution(position, old, new);
            Meaning::Known(Variant::Nucleotide(NucleotideVariant { coordinates, ..variant }))
        }
        (_, Some(_), Counted::Unsaid) if old.is_codon => Meaning::Unplaced,
        (_, Some((old, new)), _) if may_be_residue && counted != Counted::Bases => Meaning::Known(
            Variant::Protein(ProteinVariant::substitution(old, position.number, new)),
        ),
        _ => Meaning::Unplaced,
    }
}

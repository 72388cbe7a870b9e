//! Changes to DNA and RNA in notation: HGVS and the legacy forms before it.

use super::cursor::{Cursor, is_dash, require};
use super::formal::{capture, read_mosaic_sign, read_nucleotide_edit, read_range};
use super::position::{coordinates, exon_location, is_name_and_position, position};
use super::protein::delta;
use super::unit::{bases, is_base};
use super::{LOWEST_LIKELY_POSITION, Meaning, Reading};
use crate::{
    Bases, Coordinates, Form, Location, NucleotideEdit, NucleotideVariant, Origin, Position,
    Variant,
};

/// Reads a change with or without a prefix.
pub(super) fn notation(c: &mut Cursor) -> Option<Reading> {
    let coordinates = coordinates(c);
    let is_sure = coordinates.is_some();
    let body = |c: &mut Cursor| {
        c.attempt(|c| position_first(c, coordinates))
            .or_else(|| c.attempt(|c| base_first(c, is_sure)))
            .or_else(|| c.attempt(operation_first))
    };
    let change = body(c).or_else(|| require(is_sure).and_then(|()| c.bracketed(body)))?;
    let meaning = change.map_or(Meaning::Unplaced, |(location, edit)| {
        Meaning::Known(Variant::Nucleotide(NucleotideVariant { coordinates, location, edit }))
    });
    Some((if is_sure { Form::Prefixed } else { Form::Nucleotide }, meaning))
}

const ABOVE_MOST_COUNTS: i64 = 100;

/// A change, unless it is written too loosely to have a normal form.
type Change = Option<(Location, NucleotideEdit)>;

/// An edit as written, before its location is made to fit it.
pub(super) struct Written {
    edit: Option<NucleotideEdit>,
    /// The number of reference bases that it names.
    len: Option<i64>,
}

impl Written {
    /// What "del", "dup", "inv" or "ins" does with these bases.
    pub(super) fn operation(name: &str, bases: Option<Bases>) -> Self {
        let len = bases.as_ref().map(Bases::len);
        match name {
            "del" => Self { edit: Some(NucleotideEdit::Deletion), len },
            "dup" => Self { edit: Some(NucleotideEdit::Duplication), len },
            "inv" => Self { edit: Some(NucleotideEdit::Inversion), len },
            _ => Self { edit: bases.map(NucleotideEdit::Insertion), len: None },
        }
    }

    fn replacement(old: &str, new: String) -> Self {
        let edit = match (old.as_bytes(), new.as_bytes()) {
            _ if old == new => NucleotideEdit::Unchanged,
            (&[old], &[new]) => NucleotideEdit::Substitution { old: old.into(), new: new.into() },
            _ => NucleotideEdit::DeletionInsertion(Bases::Known(new)),
        };
        Self { edit: Some(edit), len: Some(old.len() as i64) }
    }

    /// Gives "185delAG" its second position, and tells the range "2970-2972" from an intron's.
    pub(super) fn at(self, location: Location) -> Change {
        let edit = self.edit?;
        if let (Location::Uncertain(_), NucleotideEdit::Deletion, Some(len)) =
            (&location, &edit, self.len)
        {
            return Some((location, NucleotideEdit::Verbatim(format!("delN[{len}]"))));
        }
        let Location::Point(first) = location else {
            // "c.100_102delAG" contradicts itself.
            let is_consistent = self.len.zip(location.count_bases()).is_none_or(|(a, b)| a == b);
            return is_consistent.then_some((location, edit));
        };
        let location = match (dashed_range(first, self.len, &edit), self.len) {
            (Some(range), _) => range,
            (None, Some(len @ 2..)) => Location::Range(first, first.advanced(len - 1)?),
            (None, _) => location,
        };
        Some((location, edit))
    }
}

fn dashed_range(written: Position, len: Option<i64>, edit: &NucleotideEdit) -> Option<Location> {
    let (first, second) = (written.number, -written.offset);
    require(written.origin == Origin::Start && first > 0 && second > 0)?;
    let last = match (edit, len) {
        (NucleotideEdit::Insertion(_), _) => first + 1,
        (_, Some(len)) => first + len - 1,
        (_, None) => second,
    };
    // "6696-7delTC" leaves out the digits that both ends share.
    let is_written = last > first && last.to_string().ends_with(&second.to_string());
    is_written.then(|| Location::Range(Position::new(first), Position::new(last)))
}

fn position_first(c: &mut Cursor, coordinates: Option<Coordinates>) -> Option<Change> {
    let start = *c;
    let location = require(coordinates.is_some())
        .and_then(|()| c.attempt(uncertain))
        .or_else(|| c.attempt(exon_location))
        .or_else(|| require(coordinates.is_some()).and_then(|()| c.attempt(read_spaced_range)))
        .or_else(|| location(c))?;
    require(
        coordinates.is_some()
            || !matches!(location, Location::Point(at) if is_name_and_position(at)),
    )?;
    // A bare number is usually a count: "in 12 A/G carriers".
    let is_marked = coordinates.is_some()
        || !start.peek().is_ascii_digit()
        || !matches!(location, Location::Point(Position { offset: 0, .. }));
    let is_large =
        matches!(location, Location::Point(Position { number: ABOVE_MOST_COUNTS.., .. }));
    let is_tight = !c.sees(|c| c.space().or_else(|| c.eat(",")));
    let (has_prefix, is_range) = (coordinates.is_some(), matches!(location, Location::Range(..)));
    let typed_edit = |c: &mut Cursor| {
        let is_likely = is_marked || is_tight || is_large;
        c.attempt(|c| replacement(c, is_marked, is_likely))
            .or_else(|| c.attempt(|c| operation(c, is_marked || is_tight)))
            .or_else(|| c.attempt(|c| repeat_or_unchanged(c).filter(|_| has_prefix)))
            .or_else(|| c.attempt(|c| garbled_substitution(c).filter(|_| has_prefix)))
            .or_else(|| c.attempt(|c| bare_replacement(c).filter(|_| is_range)))
            .filter(|_| c.boundary().is_some())
    };
    let edit = |c: &mut Cursor| {
        require(has_prefix).and_then(|()| c.attempt(|c| mosaic(c, typed_edit))).or_else(|| {
            let mut formal = *c;
            let verbatim = require(has_prefix && is_tight)
                .and_then(|()| capture(&mut formal, read_nucleotide_edit))
                .filter(|_| formal.boundary().is_some());
            let typed = c.attempt(typed_edit);
            // A number in brackets after a sequence is more often a citation than a copy number.
            let is_cited = typed.is_some()
                && c.before().ends_with(char::is_alphabetic)
                && !c.before().ends_with('N')
                && copies(&mut { *c }).is_some();
            match verbatim.filter(|_| formal.at > c.at && !is_cited) {
                Some(written) => {
                    *c = formal;
                    Some(Written {
                        edit: Some(NucleotideEdit::Verbatim(written.into())),
                        len: None,
                    })
                }
                None => typed,
            }
        })
    };
    if is_marked && !is_tight {
        c.eat(",");
    }
    let written = c.spaced(edit).or_else(|| c.bracketed(edit))?;
    Some(written.at(location))
}

fn location(c: &mut Cursor) -> Option<Location> {
    let first = position(c)?;
    let last = c.spaced(|c| {
        c.eat("_")?;
        let last = c.spaced(position)?;
        // The end of "IVS7-151_152" is in the same intron.
        let offset = first.offset.signum() * last.number.abs();
        Some(if first.is_legacy() && !last.is_legacy() {
            Position { offset, ..first }
        } else {
            last
        })
    });
    Some(last.map_or(Location::Point(first), |last| Location::Range(first, last)))
}

/// Reads the range of "c.2012 2013insC", whose underscore was lost.
fn read_spaced_range(c: &mut Cursor) -> Option<Location> {
    let first = c.number()?;
    c.space()?;
    let last = c.number().filter(|&last| last > first && c.sees(operation_name))?;
    Some(Location::Range(Position::new(first), Position::new(last)))
}

fn uncertain(c: &mut Cursor) -> Option<Location> {
    let written = capture(c, read_range)?;
    let is_uncertain =
        written.contains(['?', '(']) || written.contains("ter") || written.contains("cen");
    require(written.contains('_') && is_uncertain)?;
    let signs = written.chars().filter(|sign| !sign.is_whitespace() && *sign != ',');
    Some(Location::Uncertain(signs.map(|sign| if is_dash(sign) { '-' } else { sign }).collect()))
}

/// Reads `=/G>A` or `=//del`.
fn mosaic(c: &mut Cursor, edit: impl FnOnce(&mut Cursor) -> Option<Written>) -> Option<Written> {
    bases(c);
    let is_chimeric = read_mosaic_sign(c)?;
    let Written { edit, len } = edit(c)?;
    let edit = edit.map(|edit| NucleotideEdit::Mosaic { edit: Box::new(edit), is_chimeric });
    Some(Written { edit, len })
}

/// Reads `G.A`, `G4A` and the other forms that a symbol font gives `G>A` in text from a PDF.
fn garbled_substitution(c: &mut Cursor) -> Option<Written> {
    let base = |c: &mut Cursor| c.character(|next| "ACGT".contains(next));
    let old = base(c)?;
    c.character(|sign| ".4N?!®\u{fffd}".contains(sign))?;
    let new = base(c).filter(|&new| new != old && c.peek() != b'[')?;
    Some(Written::replacement(&old.to_string(), new.into()))
}

/// Reads the `>CT` of the old `2240_2257>CT`.
fn bare_replacement(c: &mut Cursor) -> Option<Written> {
    c.eat(">")?;
    let edit = NucleotideEdit::DeletionInsertion(Bases::Known(bases(c)?));
    Some(Written { edit: Some(edit), len: None })
}

/// Reads `G>A`, `G/A`, `G to A`, `G-A` or `TG>AT`.
fn replacement(c: &mut Cursor, is_marked: bool, is_likely: bool) -> Option<Written> {
    let is_lower_case = c.peek().is_ascii_lowercase();
    let old = bases(c)?;
    if c.arrow().is_some() {
        // "26 GAG-->GAA" counts codons.
        let new = bases(c).filter(|new| is_marked || old.len() != 3 || new.len() != 3)?;
        return Some(Written::replacement(&old, new));
    }
    require(is_likely && (is_marked || !is_lower_case))?;
    let is_dashed = match c.word(&["to"]) {
        Some(_) => c.gap().and(Some(false))?,
        None => c
            .spaced(|c| c.character(|mark| "/<".contains(mark)))
            .map(|_| false)
            .or_else(|| c.dash().map(|()| true))?,
    };
    // The "c" of "c.388A-c.521C" is a prefix.
    require(!c.sees(|c| c.spaced(coordinates)))?;
    let new = c.spaced(bases)?;
    // "-31CC/CT" and "677C/C" are genotypes, and "Fig. 2A-C" is panels.
    let follows_digits = c.before().bytes().rev().take(8).filter(u8::is_ascii_digit).count() > 2;
    require(
        old.len() == 1
            && new.len() == 1
            && old != new
            && (!is_dashed || is_marked || follows_digits),
    )?;
    Some(Written::replacement(&old, new))
}

fn operation_name(c: &mut Cursor) -> Option<&'static str> {
    if delta(c).is_some() {
        return c.sees(|c| c.spaced(extent)).then_some("del");
    }
    ["del", "dup", "ins", "inv"].into_iter().find(|name| c.eat_folded(name).is_some())
}

/// Reads `del`, `delAG`, `del6`, `ins 5 bp`, `delGinsTT`, `delinsTT` or `ins/del`.
fn operation(c: &mut Cursor, may_be_bare: bool) -> Option<Written> {
    // A conversion is now written as a replacement by the other range.
    if let Some(source) = c.attempt(|c| {
        c.eat("con")?;
        capture(c, |c| read_range(c).filter(|&is_range| is_range))
    }) {
        let edit = NucleotideEdit::Verbatim(format!("delins{source}"));
        return Some(Written { edit: Some(edit), len: None });
    }
    let name = operation_name(c)?;
    let either = |c: &mut Cursor| c.eat("/").or_else(|| c.arrow()).and_then(|()| operation_name(c));
    if let Some(other) = c.attempt(either) {
        // "del/del" is a genotype.
        require(other != name)?;
        c.attempt(extent);
        return Some(Written { edit: None, len: None });
    }
    let removed = c.spaced(extent);
    let inserted = c.spaced(|c| {
        c.eat("/");
        c.eat_folded("ins").filter(|()| name == "del")?;
        c.spaced(extent)
    });
    match (removed, inserted) {
        (Some(Bases::Known(old)), Some(Bases::Known(new))) => Some(Written::replacement(&old, new)),
        (removed, Some(new)) => Some(Written {
            edit: Some(NucleotideEdit::DeletionInsertion(new)),
            len: removed.as_ref().map(Bases::len),
        }),
        (None, None) if !may_be_bare || name == "ins" => None,
        (removed, None) => Some(Written::operation(name, removed)),
    }
}

/// Reads the bases after "del" or "ins", or their number.
fn extent(c: &mut Cursor) -> Option<Bases> {
    let is_apart = c.before().ends_with(char::is_whitespace);
    let plain = |c: &mut Cursor| {
        if let Some(count) = c.attempt(|c| c.eat_folded("N").and_then(|()| copies(c))) {
            return Some(Bases::Counted(count));
        }
        if let Some(count) = c.number() {
            let has_unit = c.word(&["bp", "nt"]).is_some();
            return require((has_unit || !is_apart) && c.peek() != b'_')
                .and(Some(Bases::Counted(count)));
        }
        require(!is_apart || c.peek().is_ascii_uppercase())?;
        let bases = bases(c)?;
        require(!c.peek().is_ascii_alphanumeric() || c.sees(|c| c.eat_folded("ins")))?;
        Some(Bases::Known(bases))
    };
    c.attempt(plain).or_else(|| {
        let extent = require(!is_apart).and_then(|()| c.bracketed(plain))?;
        // "ins(GCG)7" and "ins(GCG)(7)" have seven copies.
        let read_count = |c: &mut Cursor| c.number().filter(|&count| count < ABOVE_MOST_COUNTS);
        let count = c.attempt(|c| {
            read_count(c)
                .or_else(|| require(c.peek() == b'(').and_then(|()| c.bracketed(read_count)))
        });
        match (extent, count) {
            (Bases::Known(bases), Some(count)) => Some(Bases::Known(bases.repeat(count as usize))),
            (extent, _) => Some(extent),
        }
    })
}

/// Reads `[23]`.
pub(super) fn copies(c: &mut Cursor) -> Option<i64> {
    c.attempt(|c| {
        c.eat("[")?;
        let copies = c.number()?;
        c.eat("]").and(Some(copies))
    })
}

fn repeat_or_unchanged(c: &mut Cursor) -> Option<Written> {
    let unit = bases(c).unwrap_or_default();
    let edit = match c.eat("=") {
        Some(()) => NucleotideEdit::Unchanged,
        None => NucleotideEdit::Repeat { unit, copies: copies(c)? },
    };
    Some(Written { edit: Some(edit), len: None })
}

/// Reads `G-308A`, `C(-344)T`, `A1224-2C` and, after a prefix, `G1714C`.
fn base_first(c: &mut Cursor, has_prefix: bool) -> Option<Change> {
    let base =
        |c: &mut Cursor| c.character(|next| u8::try_from(next).is_ok_and(|byte| is_base(&byte)));
    let old = base(c)?;
    let is_marked = !c.peek().is_ascii_digit();
    require(!c.sees(Cursor::space) || c.sees(|c| c.spaced(Cursor::sign)))?;
    let at = c.spaced(position).or_else(|| c.bracketed(position))?;
    // Without a sign or prefix it may as well be a protein's, which another rule allows for.
    require(has_prefix || (is_marked || at.offset != 0) && !is_name_and_position(at))?;
    // "C(2)C" and "G(4)C" are formulas.
    require(
        has_prefix
            || !(1..LOWEST_LIKELY_POSITION).contains(&at.number)
            || c.before().ends_with(|last: char| last.is_ascii_digit()),
    )?;
    let new = c.arrow().and_then(|()| base(c)).or_else(|| c.spaced(base))?;
    let NucleotideVariant { location, edit, .. } = NucleotideVariant::substitution(at, old, new);
    Some(Some((location, edit)))
}

/// Reads `del642T` and `insGG743`.
fn operation_first(c: &mut Cursor) -> Option<Change> {
    let name = ["del", "dup", "ins"].into_iter().find(|name| c.eat_folded(name).is_some())?;
    require(!c.peek().is_ascii_lowercase())?;
    let (bases, at) = match bases(c) {
        Some(bases) => (bases, c.number()?),
        None => c.number().and_then(|at| Some((bases(c)?, at)))?,
    };
    Some(Written::operation(name, Some(Bases::Known(bases))).at(Location::Point(Position::new(at))))
}

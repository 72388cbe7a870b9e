//! The parts of formal HGVS that have no typed value. They are validated and kept as written.

use super::cursor::{Cursor, require};
use super::position::{coordinates, position};
use super::unit::acid;
use super::{Meaning, Reading};
use crate::{AminoAcid, Form};

/// Bounds the items of a list in one name.
const MAX_ITEMS: usize = 32;
const MAX_NAME_CHARS: usize = 120;
/// The names of an effect on a whole sequence.
pub(crate) const WHOLE_SEQUENCE_NAMES: [&str; 15] = [
    "c.=", "c.?", "g.=", "g.?", "p.=", "p.?", "p.0", "p.0?", "r.=", "r.?", "r.0", "r.0?", "r.spl",
    "r.spl?", "c.0",
];

/// Returns the text that `rule` reads.
pub(super) fn capture<'a, T>(
    c: &mut Cursor<'a>,
    rule: impl FnOnce(&mut Cursor<'a>) -> Option<T>,
) -> Option<&'a str> {
    let start = c.at;
    c.attempt(rule).map(|_| &c.before()[start..])
}

fn read_enclosed(
    c: &mut Cursor,
    [open, close]: [&str; 2],
    rule: impl FnOnce(&mut Cursor) -> Option<()>,
) -> Option<()> {
    c.attempt(|c| c.eat(open).and_then(|()| rule(c)).and_then(|()| c.eat(close)))
}

/// Reads `[23]`, `[?]` or `[(80_120)]`.
pub(super) fn read_count(c: &mut Cursor) -> Option<()> {
    let read_bound = |c: &mut Cursor| c.run(u8::is_ascii_digit).map(drop).or_else(|| c.eat("?"));
    let read_range = |c: &mut Cursor| {
        read_bound(c)?;
        c.eat("_").map_or(Some(()), |()| read_bound(c))
    };
    read_enclosed(c, ["[", "]"], |c| {
        read_enclosed(c, ["(", ")"], read_range).or_else(|| read_bound(c))
    })
}

/// Reads IUPAC nucleotide codes in one case.
fn read_nucleotides(c: &mut Cursor) -> Option<()> {
    c.run(|byte| b"ACGTUBDHKMNRSVWY".contains(byte))
        .or_else(|| c.run(|b| b"acgun".contains(b)))
        .map(drop)
}

/// Reads `123`, `?`, `123+?`, `pter`, `qter` or `cen`.
fn read_bound(c: &mut Cursor) -> Option<()> {
    if ["?", "pter", "qter", "cen"].iter().any(|bound| c.eat(bound).is_some()) {
        return Some(());
    }
    require(!c.sees(Cursor::space))?;
    position(c)?;
    c.attempt(|c| c.sign().and_then(|_| c.eat("?")));
    Some(())
}

/// Reads a range whose ends may be ranges in brackets, or one such end. Returns whether it has two
/// ends.
pub(super) fn read_range(c: &mut Cursor) -> Option<bool> {
    let read_end = |c: &mut Cursor| {
        let read_interval = |c: &mut Cursor| {
            read_bound(c)?;
            c.eat("_").map_or(Some(()), |()| read_bound(c))
        };
        read_enclosed(c, ["(", ")"], read_interval).or_else(|| c.attempt(read_bound))
    };
    read_end(c)?;
    Some(c.attempt(|c| c.eat("_").and_then(|()| read_end(c))).is_some())
}

/// Reads one part of an inserted sequence: `A[26]`, `858_895inv` or `NC_000022.10:g.100_200`.
fn read_inserted_item(c: &mut Cursor) -> Option<()> {
    let read_source = |c: &mut Cursor| {
        c.attempt(|c| {
            require(c.peek().is_ascii_uppercase())?;
            c.run(|byte| byte.is_ascii_alphanumeric() || b"_.()".contains(byte))?;
            c.eat(":")?;
            coordinates(c);
            Some(())
        });
        require(read_range(c)?)?;
        c.eat("inv");
        Some(())
    };
    c.attempt(read_source).or_else(|| read_nucleotides(c))?;
    read_count(c);
    Some(())
}

fn read_inserted_sequence(c: &mut Cursor) -> Option<()> {
    let read_list = |c: &mut Cursor| {
        read_inserted_item(c)?;
        let read_next = |c: &mut Cursor| c.eat(";").and_then(|()| read_inserted_item(c));
        (0..MAX_ITEMS).map_while(|_| c.attempt(read_next)).count();
        Some(())
    };
    read_enclosed(c, ["[", "]"], read_list).or_else(|| read_inserted_item(c))
}

/// Reads a mixed or uncertain repeat, an insertion by reference, a substitution to an ambiguity
/// code, a change in length, a methylation state or a supernumerary chromosome.
pub(super) fn read_nucleotide_edit(c: &mut Cursor) -> Option<()> {
    let read_repeat = |c: &mut Cursor| {
        read_nucleotides(c);
        read_count(c)
    };
    if c.eat("delins").or_else(|| c.eat("ins")).is_some() {
        return read_inserted_sequence(c);
    }
    if c.eat("delN").or_else(|| c.eat("deln")).is_some() {
        return read_count(c);
    }
    if ["|gom", "|lom", "|met=", "sup"].iter().any(|state| c.eat(state).is_some()) {
        return Some(());
    }
    let read_base =
        |c: &mut Cursor| capture(c, read_nucleotides).filter(|base| base.len() == 1).map(drop);
    let read_substitution = |c: &mut Cursor| {
        read_base(c)?;
        c.eat(">")?;
        read_base(c)
    };
    c.attempt(read_substitution)
        .or_else(|| require((0..MAX_ITEMS).map_while(|_| c.attempt(read_repeat)).count() > 0))
}

/// Reads a three-letter code, `Xaa` included.
fn read_code(c: &mut Cursor) -> Option<()> {
    let is_code = |code: &&str| AminoAcid::all().any(|acid| acid.code() == *code) || *code == "*";
    c.eat("Xaa").or_else(|| c.attempt(|c| capture(c, acid).filter(is_code).map(drop)))
}

/// Reads `Xaa`, `Ala^Ser`, `[(70_80)]`, `insXaa[23]` or `insTer63`.
pub(super) fn read_protein_edit(c: &mut Cursor) -> Option<()> {
    let read_item = |c: &mut Cursor| {
        read_code(c).or_else(|| c.eat("X").filter(|()| c.peek() == b'['))?;
        let is_stop = c.before().ends_with("Ter") || c.before().ends_with('*');
        read_count(c).or_else(|| require(is_stop).and_then(|()| c.number()).map(drop));
        Some(())
    };
    if c.eat("delins").or_else(|| c.eat("ins")).is_some() {
        return require((0..MAX_ITEMS).map_while(|_| c.attempt(read_item)).count() > 0);
    }
    let read_alternatives = |c: &mut Cursor| {
        read_code(c)?;
        let read_next = |c: &mut Cursor| c.eat("^").and_then(|()| read_code(c));
        require((0..MAX_ITEMS).map_while(|_| c.attempt(read_next)).count() > 0)
    };
    read_count(c).or_else(|| c.eat("Xaa")).or_else(|| c.attempt(read_alternatives))
}

/// Reads `=/` or `=//`, and returns whether it is the latter, which marks a chimera.
pub(super) fn read_mosaic_sign(c: &mut Cursor) -> Option<bool> {
    c.eat("=/").map(|()| c.eat("/").is_some())
}

/// Whether the characters at the cursor continue a name, so that what was read is only its start.
pub(super) fn is_truncated(mut c: Cursor) -> bool {
    let is_sign = ["^", "::", ">", "=/"].iter().any(|sign| c.eat(sign).is_some());
    is_sign && c.peek().is_ascii_alphanumeric()
        || c.before().ends_with('=')
            && c.eat("/").is_some()
            && !c.sees(coordinates)
            && c.peek().is_ascii_alphabetic()
        || c.eat("_").is_some() && c.peek().is_ascii_digit()
}

/// Reads a word that starts like a `c.` or `p.` name and has an edit, but that no rule reads whole.
/// It is a variant without a normal form, and its tail is no variant of its own.
pub(super) fn read_malformed_name(c: &mut Cursor) -> Option<Reading> {
    let start = c.at;
    c.character(|letter| "cgmnrp".contains(letter))?;
    c.eat(".")?;
    let mut depth = 0_i32;
    for _ in 0..MAX_NAME_CHARS {
        // Another name may follow without a space.
        let is_next_name =
            ["(p.", "(c.", "+c.", "/c.", "/p."].iter().any(|next| c.rest().starts_with(next));
        let is_after_equals = c.before().ends_with(['=', '/']);
        let is_inside = |next: char| {
            depth += i32::from("([".contains(next)) - i32::from(")]".contains(next));
            let is_sign = "+-*_>?=^([)]".contains(next) || next == '/' && is_after_equals;
            depth >= 0
                && (next.is_alphanumeric() || is_sign || !next.is_ascii() && !next.is_whitespace())
        };
        if is_next_name || c.character(is_inside).is_none() {
            break;
        }
    }
    let name = c.before()[start..]
        .trim_end_matches(|last: char| !last.is_alphanumeric() && !"])".contains(last));
    let body = name.get("c.".len()..)?;
    c.at = start + name.len();
    let has_edit = body.contains(['>', '^', '='])
        || ["del", "dup", "ins"].iter().any(|edit| body.contains(edit));
    let is_name =
        body.contains(|digit: char| digit.is_ascii_digit()) && !body.starts_with(['[', '(']);
    require(has_edit && is_name).and(Some((Form::Prefixed, Meaning::Unplaced)))
}

//! Tandem repeats in words and in legacy notation.

use super::cursor::{Cursor, require};
use super::indel::size;
use super::unit::is_base;
use super::{Meaning, Reading};
use crate::Form;

/// Bounds the motifs of an interrupted repeat, and the words before "repeat".
const MAX_ITEMS: usize = 8;
#[rustfmt::skip]
const MODIFIERS: [&str; 10] = [
    "dinucleotide", "trinucleotide", "triplet", "tetranucleotide", "pentanucleotide",
    "hexanucleotide", "variable", "number", "of", "tandem",
];

/// Returns "GGGGCC" for "G4C2".
pub(crate) fn parse_counted_motif(word: &str) -> Option<String> {
    let (runs, []) = word.as_bytes().as_chunks() else { return None };
    let expand = |&[base, count]: &[u8; 2]| {
        require(is_base(&base) && matches!(count, b'2'..=b'9'))?;
        Some(char::from(base).to_string().repeat((count - b'0').into()))
    };
    require(runs.len() > 1).and_then(|()| runs.iter().map(expand).collect())
}

/// Reads `(CAG)n`, `2193(ATCT)(5-13)`, "CAG repeat", "G4C2 expansion" or "28-bp tandem repeat".
pub(super) fn read_repeat(c: &mut Cursor) -> Option<Reading> {
    let read_noun = |c: &mut Cursor| {
        c.words(&MODIFIERS, MAX_ITEMS);
        c.word(&["repeat", "repeats"])
    };
    if c.peek().is_ascii_digit() {
        let read_located =
            |c: &mut Cursor| c.number().filter(|&at| at > 99).and(read_repeat_tract(c));
        c.attempt(read_located).or_else(|| size(c).and_then(|_| read_noun(c)).map(drop))?;
    } else if c.attempt(read_repeat_tract).is_none() {
        let motif_len = read_motif(c)?;
        c.attempt(read_noun).or_else(|| {
            c.words(&MODIFIERS, MAX_ITEMS);
            c.word(&["expansion", "expansions"]).filter(|_| motif_len > 2)
        })?;
    }
    Some((Form::Repeat, Meaning::Unplaced))
}

/// Reads a motif such as "CAG" or "G4C2", and returns its length.
fn read_motif(c: &mut Cursor) -> Option<usize> {
    let read_counted = |c: &mut Cursor| parse_counted_motif(c.run(u8::is_ascii_alphanumeric)?);
    let len = c.attempt(read_counted).map(|motif| motif.len());
    len.or_else(|| Some(c.run(is_base)?.len())).filter(|&len| len > 1)
}

fn read_bracketed_motif(c: &mut Cursor) -> Option<()> {
    c.attempt(|c| {
        c.character(|open| "([".contains(open))?;
        read_motif(c)?;
        c.character(|close| ")]".contains(close)).map(drop)
    })
}

/// Reads the `n`, `14`, `(14)` or `(5-13)` after a motif.
fn read_copy_number(c: &mut Cursor) -> Option<()> {
    let read_count = |c: &mut Cursor| {
        c.eat("n").or_else(|| c.eat("exp")).or_else(|| {
            c.number()?;
            c.attempt(|c| c.dash().and_then(|()| c.number()));
            Some(())
        })
    };
    read_count(c).or_else(|| require(c.peek() == b'(').and_then(|()| c.bracketed(read_count)))
}

/// Reads `(CCTTT)14`, `[AC]n` or an interrupted tract such as `(GCG)6(GCA)3GCG`.
pub(super) fn read_repeat_tract(c: &mut Cursor) -> Option<()> {
    read_bracketed_motif(c)?;
    read_copy_number(c)?;
    let read_next = |c: &mut Cursor| {
        let read_plain = |c: &mut Cursor| c.run(is_base).and_then(|_| c.boundary());
        read_bracketed_motif(c).map(|()| _ = read_copy_number(c)).or_else(|| read_plain(c))
    };
    (0..MAX_ITEMS).map_while(|_| c.attempt(read_next)).count();
    Some(())
}

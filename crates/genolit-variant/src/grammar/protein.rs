//! Changes to proteins in notation: HGVS and the legacy forms before it.

use super::cursor::{Cursor, require};
use super::formal::{capture, read_mosaic_sign, read_protein_edit};
use super::nucleotide::copies;
use super::unit::{Style, acid, acids, bases, is_base};
use super::{LOWEST_LIKELY_POSITION, Meaning, Reading};
use crate::{AminoAcid, Form, ProteinEdit, ProteinVariant, Residue, Variant};

/// Bounds the residues of a range that names each of them.
const MAX_NAMED_RESIDUES: usize = 16;

/// Reads a change with or without a prefix.
pub(super) fn notation(c: &mut Cursor) -> Option<Reading> {
    if c.attempt(prefix).is_none() {
        return body(c, false);
    }
    let body = |c: &mut Cursor| body(c, true);
    let (_, meaning) =
        c.attempt(body).or_else(|| c.bracketed(body)).or_else(|| c.attempt(bracketed_location))?;
    Some((Form::Prefixed, meaning))
}

/// Reads `(Gln18)[25]` and `(Ala123_Pro131)Ter`.
fn bracketed_location(c: &mut Cursor) -> Option<Reading> {
    let ((old, position, _), last) =
        c.bracketed(|c| Some((residue(c, true)?, c.attempt(range_end))))?;
    let edit = c.attempt(|c| formal_edit(c, old, last.is_some())).flatten();
    let edit = edit.or_else(|| acid(c).map(|(new, _)| ProteinEdit::Substitution(new)))?;
    let edit = match last {
        Some(_) => ProteinEdit::Uncertain(Box::new(edit)),
        None => edit,
    };
    let variant = ProteinVariant { first: Residue { acid: Some(old), position }, last, edit };
    Some((Form::Prefixed, Meaning::Known(Variant::Protein(variant))))
}

/// Like [`edit`] after a prefix, but also reads mosaics and the edits without a typed value.
fn formal_edit(c: &mut Cursor, old: AminoAcid, is_range: bool) -> Option<Option<ProteinEdit>> {
    let mosaic = c.attempt(|c| {
        let is_chimeric = read_mosaic_sign(c)?;
        let edit = c.attempt(|c| edit(c, old, is_range, true)).flatten();
        let edit = edit.or_else(|| acid(c).map(|(new, _)| ProteinEdit::Substitution(new)))?;
        Some(ProteinEdit::Mosaic { edit: Box::new(edit), is_chimeric })
    });
    if mosaic.is_some() {
        return Some(mosaic);
    }
    let mut formal = *c;
    let verbatim = capture(&mut formal, read_protein_edit).filter(|_| formal.boundary().is_some());
    let typed = c.attempt(|c| edit(c, old, is_range, true));
    let Some(written) = verbatim.filter(|_| formal.at > c.at) else { return typed };
    *c = formal;
    Some(Some(ProteinEdit::Verbatim(written.replace('*', "Ter").replace("X[", "Xaa["))))
}

fn prefix(c: &mut Cursor) -> Option<()> {
    let letter = c.character(|letter| letter == 'p' || letter == 'P')?;
    if c.eat(".").is_some() {
        return require(c.space().is_none() || letter == 'p');
    }
    require(letter == 'p' && (c.peek() == b'(' || c.peek().is_ascii_uppercase()))
}

fn body(c: &mut Cursor, has_prefix: bool) -> Option<Reading> {
    c.attempt(|c| residue_first(c, has_prefix).filter(|_| c.boundary().is_some())).or_else(|| {
        let variant = c
            .attempt(|c| deletion_first(c, has_prefix))
            .or_else(|| position_first(c, has_prefix))?;
        Some((Form::Protein, Meaning::Known(Variant::Protein(variant))))
    })
}

/// Reads `Val600`, `Val-600`, `Val 600`, `Val(600)` or `V600`.
pub(super) fn residue(c: &mut Cursor, has_prefix: bool) -> Option<(AminoAcid, i64, Style)> {
    c.attempt(|c| {
        let (acid, style) = acid(c)?;
        if style != Style::Letter || has_prefix {
            c.gap();
        }
        // PubMed puts the superscript of "Y(123)F" in brackets.
        let is_tight = c.peek() == b'(';
        let position = c.number().or_else(|| {
            let position = c.bracketed(Cursor::number)?;
            let is_name =
                is_tight && position >= LOWEST_LIKELY_POSITION && c.peek().is_ascii_uppercase();
            (style != Style::Letter || is_name).then_some(position)
        })?;
        Some((acid, position, style))
    })
}

fn residue_first(c: &mut Cursor, has_prefix: bool) -> Option<Reading> {
    let is_star = !c.peek().is_ascii_alphabetic();
    let (old, position, style) = residue(c, has_prefix)?;
    require(has_prefix || !is_star)?;
    let first = Residue { acid: Some(old), position };
    let changed = c.attempt(|c| {
        let mut last = c.attempt(range_end).filter(|last| last.position > position);
        // "D487_S488_F489del" names each residue.
        for _ in 0..MAX_NAMED_RESIDUES {
            let follows = |next: &Residue| last.is_some_and(|it| it.position + 1 == next.position);
            let Some(next) = c.attempt(|c| range_end(c).filter(follows)) else { break };
            last = Some(next);
        }
        let edit = c.attempt(|c| match has_prefix {
            true => formal_edit(c, old, last.is_some()),
            false => edit(c, old, last.is_some(), false),
        })?;
        // "E4=" starts a definition.
        require(
            has_prefix
                || edit != Some(ProteinEdit::Unchanged)
                || position >= LOWEST_LIKELY_POSITION,
        )?;
        c.boundary().and(Some(edit.map(|edit| ProteinVariant { first, last, edit })))
    });
    if let Some(variant) = changed {
        return Some((
            Form::Protein,
            variant.map_or(Meaning::Unplaced, |v| Meaning::Known(Variant::Protein(v))),
        ));
    }
    let (new, new_style) = substitute(c, position, style, has_prefix)?;
    let variant = ProteinVariant::substitution(old, position, new);
    if has_prefix || style != Style::Letter || new_style != Style::Letter {
        return Some((Form::Protein, Meaning::Known(Variant::Protein(variant))));
    }
    Some((Form::Letters, Meaning::of_letters(old, position, new)))
}

fn range_end(c: &mut Cursor) -> Option<Residue> {
    c.eat("_").or_else(|| c.dash())?;
    let named = residue(c, false).map(|(acid, position, _)| Residue { acid: Some(acid), position });
    named.or_else(|| Some(Residue { acid: None, position: c.number()? }))
}

/// Reads the new amino acid of a substitution, and its position if that is repeated.
fn substitute(
    c: &mut Cursor,
    position: i64,
    old_style: Style,
    has_prefix: bool,
) -> Option<(AminoAcid, Style)> {
    let is_bracketed = c.before().ends_with(')');
    c.attempt(helix_place);
    let has_arrow = c.arrow().is_some();
    let is_dashed = !has_arrow && c.dash().is_some();
    let is_apart = !has_arrow && c.space().is_some() || is_dashed;
    let is_lower_case = c.peek().is_ascii_lowercase();
    let (new, style) = acid(c)?;
    c.attempt(|c| {
        c.gap();
        c.number()
            .or_else(|| c.bracketed(Cursor::number))
            .filter(|&again| again == position && (has_arrow || is_apart))
    });
    // "Cys2-His2" and "Cys(3)His" are zinc fingers, and "Ser-5 Thr-7" is two residues.
    require(!(is_dashed || is_bracketed) || position >= LOWEST_LIKELY_POSITION)?;
    require(!is_apart || !c.sees(|c| c.dash().or_else(|| c.eat("(")).and_then(|()| c.number())))?;
    let is_plausible = match (old_style, style) {
        _ if has_arrow || has_prefix && !is_dashed => true,
        (Style::Letter, Style::Letter) if is_apart => {
            // Some publishers put a space before a letter that is also a unit: "(Y288 C; F295 S)".
            let ends_item = position >= LOWEST_LIKELY_POSITION
                && (b",;)".contains(&c.peek()) || c.rest().starts_with(" (rs"));
            !is_dashed && (ends_item || names_variant(*c))
        }
        (Style::Letter, Style::Letter) => true,
        (Style::Letter, _) | (_, Style::Letter) => {
            new == AminoAcid::Ter && (!is_apart || is_lower_case)
                || old_style == Style::Code && !is_apart
        }
        _ => !(is_apart && is_lower_case && style == Style::Code),
    };
    require(is_plausible).and(Some((new, style)))
}

/// Reads the place in a globin's helix that stands inside "Leu29(B10)Phe".
fn helix_place(c: &mut Cursor) -> Option<()> {
    c.bracketed(|c| c.run(|byte| (b'A'..=b'H').contains(byte)).and_then(|_| c.number()))?;
    require(c.peek().is_ascii_uppercase())
}

/// Whether the next word shows that "E174 K" is one name with a stray space.
pub(super) fn names_variant(mut c: Cursor) -> bool {
    c.word(&["mutation", "mutations", "mutant", "variant", "polymorphism", "substitution"])
        .is_some()
}

/// Reads any edit but a substitution. The inner `None` is one that has no normal form.
fn edit(
    c: &mut Cursor,
    old: AminoAcid,
    is_range: bool,
    has_prefix: bool,
) -> Option<Option<ProteinEdit>> {
    if let Some(edit) = c.attempt(frameshift).or_else(|| c.attempt(extension)) {
        return Some(Some(edit));
    }
    let start = c.at;
    if let Some(edit) = c.spaced(operation) {
        // "Leu1007insC" and "P160delC" name bases at a codon.
        let named = c.before()[start..].trim_start().get("del".len()..).unwrap_or_default();
        let names_bases = !named.is_empty()
            && named.bytes().all(|byte| is_base(&byte))
            && !named.starts_with(old.letter());
        return Some(edit.filter(|_| is_range || !names_bases));
    }
    let edit = if is_range {
        let replacement = c.attempt(|c| c.arrow().and_then(|()| acids(c)));
        let unchanged =
            || require(has_prefix).and_then(|()| c.eat("=")).and(Some(ProteinEdit::Unchanged));
        replacement.map(ProteinEdit::DeletionInsertion).or_else(unchanged)
    } else {
        c.eat("=")
            .filter(|()| has_prefix || !c.sees(|c| c.spaced(|c| c.run(u8::is_ascii_digit))))
            .map(|()| ProteinEdit::Unchanged)
    };
    let prefixed = |c: &mut Cursor| {
        c.eat("?").map(|()| ProteinEdit::Unknown).or_else(|| copies(c).map(ProteinEdit::Repeat))
    };
    edit.or_else(|| require(has_prefix).and_then(|()| prefixed(c))).map(Some)
}

fn operation(c: &mut Cursor) -> Option<Option<ProteinEdit>> {
    let name = ["del", "dup", "ins"].into_iter().find(|name| c.eat_folded(name).is_some())?;
    require(c.before().ends_with(&name[1..]) || c.before().ends_with("DEL"))?;
    if name == "del" && c.eat("etion").is_some() {
        return Some(Some(ProteinEdit::Deletion));
    }
    let named = acids(c);
    let count = require(named.is_none()).and_then(|()| {
        c.number().or_else(|| {
            require(name == "ins" && c.peek() == b'(').and_then(|()| c.bracketed(Cursor::number))
        })
    });
    let is_replaced = name == "del" && c.spaced(|c| c.eat_folded("ins")).is_some();
    Some(match name {
        "del" if is_replaced => acids(c).map(ProteinEdit::DeletionInsertion),
        "del" => Some(ProteinEdit::Deletion),
        "dup" => Some(ProteinEdit::Duplication),
        _ => named
            .map(ProteinEdit::Insertion)
            .or_else(|| Some(ProteinEdit::Verbatim(format!("insXaa[{}]", count?)))),
    })
}

/// Reads `Ter23`, `*23`, `X23`, `*?`, a bare `23` or a bare `X`. The outer `None` is no place at
/// all, and the inner one a question mark.
fn stop_place(c: &mut Cursor) -> Option<Option<i64>> {
    let has_stop = c.spaced(|c| acid(c).filter(|&(acid, _)| acid == AminoAcid::Ter)).is_some()
        || c.attempt(|c| c.eat("x").filter(|()| c.peek().is_ascii_digit())).is_some();
    let number = c.number().or_else(|| {
        require(has_stop).and_then(|()| c.attempt(|c| c.eat("+").and_then(|()| c.number())))
    });
    number.map(Some).or_else(|| c.eat("?").map(|()| None))
}

fn frameshift(c: &mut Cursor) -> Option<ProteinEdit> {
    let marker = |c: &mut Cursor| {
        c.spaced(|c| c.eat("fs").or_else(|| c.eat("Fs")).or_else(|| c.eat("frameshift")))
    };
    let new = match marker(c) {
        Some(()) => None,
        None => Some(acid(c).filter(|_| marker(c).is_some())?.0),
    };
    let stop = stop_place(c);
    // Older names add a second mark for the stop, or the bases at fault: "fs67X", "fsinsC".
    if c.eat("X").is_none() && c.eat("ins").or_else(|| c.eat("del")).is_some() {
        bases(c);
    }
    Some(match (new, stop) {
        (Some(AminoAcid::Ter), _) => ProteinEdit::Substitution(AminoAcid::Ter),
        (Some(new), Some(stop)) => ProteinEdit::Frameshift { new, stop },
        _ => ProteinEdit::ShortFrameshift,
    })
}

fn extension(c: &mut Cursor) -> Option<ProteinEdit> {
    if c.eat("ext").is_some() {
        c.eat("Met");
        c.dash()?;
        return c.number().map(ProteinEdit::StartExtension);
    }
    let (new, _) = acid(c)?;
    c.eat("ext")?;
    Some(ProteinEdit::StopExtension { new, stop: stop_place(c).flatten() })
}

/// Reads a capital delta, as a sign or spelled out. "delTA" deletes T and A.
pub(super) fn delta(c: &mut Cursor) -> Option<()> {
    c.character(|sign| "Δ∆△".contains(sign))
        .map(drop)
        .or_else(|| c.eat("delta"))
        .or_else(|| c.eat("Delta"))
}

/// Reads `ΔF508`, `delta F508` and `delPhe508`.
fn deletion_first(c: &mut Cursor, has_prefix: bool) -> Option<ProteinVariant> {
    /// "ΔE9" lacks an exon.
    const LOWEST_POSITION: i64 = 20;
    delta(c).or_else(|| c.eat_folded("del"))?;
    c.gap();
    let (acid, position, style) = residue(c, false)?;
    // "ΔN63" and "ΔC40" lack a terminus, and "delT642" a base.
    let is_doubtful = position < LOWEST_POSITION || "NCAGT".contains(acid.letter());
    require(has_prefix || style != Style::Letter || !is_doubtful)?;
    let first = Residue { acid: Some(acid), position };
    Some(ProteinVariant { first, last: c.attempt(range_end), edit: ProteinEdit::Deletion })
}

/// Reads `1007fs`, `990delM`, `157delMTTTVP` and, after a prefix, `11_12insAAAA`.
fn position_first(c: &mut Cursor, has_prefix: bool) -> Option<ProteinVariant> {
    let mut first = Residue { acid: None, position: c.number()? };
    if first.position >= LOWEST_LIKELY_POSITION && c.rest().starts_with("fs") {
        return frameshift(c).map(|edit| ProteinVariant { first, last: None, edit });
    }
    let mut last = c.attempt(range_end);
    let name = ["del", "dup", "ins"].into_iter().find(|name| c.eat(name).is_some())?;
    let named = acids(c).unwrap_or_default();
    require(has_prefix || named.iter().any(|acid| !"ACGTN".contains(acid.letter())))?;
    if name == "ins" {
        require(!named.is_empty())?;
        return Some(ProteinVariant { first, last, edit: ProteinEdit::Insertion(named) });
    }
    first.acid = named.first().copied();
    if let [_, .., acid] = named[..] {
        last =
            Some(Residue { acid: Some(acid), position: first.position + named.len() as i64 - 1 });
    }
    let edit = if name == "del" { ProteinEdit::Deletion } else { ProteinEdit::Duplication };
    Some(ProteinVariant { first, last, edit })
}

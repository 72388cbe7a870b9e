//! Lists of variants that share a residue, a replacement or a gene.

use genolit_core::Span;

use super::cursor::{Cursor, require};
use super::name::{read_allele_number, read_star};
use super::protein::residue;
use super::unit::{Style, unit};
use super::{LOWEST_LIKELY_POSITION, Match, Meaning};
use crate::cues::{first_bytes, has_stem, last_bytes};
use crate::{AminoAcid, Form, ProteinEdit, ProteinVariant, Variant};

/// One for each other amino acid.
pub(crate) const MOST_LISTED: usize = 19;
/// How many bytes from a list a word about it, such as "respectively", may stand.
const LIST_REACH: usize = 30;

fn substitution(found: &Match) -> Option<(AminoAcid, i64, AminoAcid)> {
    match &found.meaning {
        Meaning::Known(Variant::Protein(ProteinVariant {
            first,
            edit: ProteinEdit::Substitution(new),
            ..
        })) => Some((first.acid?, first.position, *new)),
        _ => None,
    }
}

fn listed(span: Span, old: AminoAcid, position: i64, new: AminoAcid) -> Match {
    let variant = Variant::Protein(ProteinVariant::substitution(old, position, new));
    Match { span, form: Form::Listed, meaning: Meaning::Known(variant) }
}

/// Reads a comma, "and", "or", or a comma and one of those, with the space after.
fn separator(c: &mut Cursor) -> Option<()> {
    let comma = c.eat(",");
    let conjunction = c.word(&["and", "or"]);
    c.space();
    require(comma.is_some() || conjunction.is_some())
}

/// Adds a match to those before it, with the other items of any list that it belongs to.
pub(crate) fn push_with_list(text: &str, matches: &mut Vec<Match>, mut found: Match) {
    if let Some(items) = shared_letters(text, &found) {
        return matches.extend(items);
    }
    let residues = earlier_residues(text, matches, &found);
    let readers = [further_replacements, further_positions, read_star_alleles];
    let mut lists = readers.into_iter().map(|read_list| read_list(text, &found));
    let mut further = lists.find(|items| !items.is_empty()).unwrap_or_default();
    if let Some((old, position, new)) = substitution(&found) {
        let end = further.last().unwrap_or(&found).span.end;
        // "To Phe or Ala" gives each residue both, and "to Phe and Ala" pairs them.
        let is_paired = residues.len() == further.len()
            && (text[found.span.end..end].contains(" and ")
                || has_stem(first_bytes(&text[end..], LIST_REACH), &["respectively"]));
        let mut news = vec![new; residues.len()];
        if is_paired && !further.is_empty() {
            news = [new]
                .into_iter()
                .chain(further.drain(..).filter_map(|item| Some(substitution(&item)?.2)))
                .collect();
            found.meaning = listed(found.span, old, position, news[news.len() - 1]).meaning;
        }
        let first = matches.len() - residues.len();
        for ((item, (old, position)), new) in matches[first..].iter_mut().zip(residues).zip(news) {
            *item = listed(item.span, old, position, new);
        }
    }
    matches.push(found);
    matches.extend(further);
}

/// Returns the further alleles in "CYP2D6*1/*4" and "CYP2C19*2, *3 and *17".
fn read_star_alleles(text: &str, first: &Match) -> Vec<Match> {
    let Meaning::Known(Variant::StarAllele { gene, .. }) = &first.meaning else {
        return Vec::new();
    };
    let mut cursor = Cursor::new(text, first.span.end);
    let read_item = |c: &mut Cursor| {
        c.attempt(|c| c.spaced(|c| c.eat("/")).or_else(|| separator(c)));
        c.space();
        let start = c.at;
        read_star(c)?;
        let allele = read_allele_number(c).filter(|_| c.peek() != b'%')?;
        let meaning = Meaning::Known(Variant::StarAllele { gene: gene.clone(), allele });
        Some(Match { span: Span::new(start, c.at), form: Form::StarAllele, meaning })
    };
    (0..MOST_LISTED).map_while(|_| cursor.attempt(read_item)).collect()
}

/// The two changes of "C77/95A", of which `found` is the start.
fn shared_letters(text: &str, found: &Match) -> Option<[Match; 2]> {
    require(found.form == Form::Allele)?;
    let mut cursor = Cursor::new(text, found.span.start);
    let (old, first, _) = residue(&mut cursor, false)
        .filter(|&(_, at, style)| style == Style::Letter && at >= LOWEST_LIKELY_POSITION)?;
    cursor.eat("/")?;
    let start = cursor.at;
    let second = cursor.number().filter(|&second| second > first)?;
    let new = unit(&mut cursor)?.acid.filter(|&new| new != old)?;
    cursor.boundary()?;
    require(
        has_stem(first_bytes(cursor.rest(), LIST_REACH), &["muta"])
            || has_stem(last_bytes(&text[..found.span.start], LIST_REACH), &["muta"]),
    )?;
    Some([
        listed(found.span, old, first, new),
        listed(Span::new(start, cursor.at), old, second, new),
    ])
}

/// The further positions in "cysteine to serine at positions 3 and 6".
fn further_positions(text: &str, found: &Match) -> Vec<Match> {
    let is_plural =
        found.form == Form::Described && has_stem(&text[found.span], &["positions", "residues"]);
    let Some((old, _, new)) = substitution(found).filter(|_| is_plural) else { return Vec::new() };
    let mut cursor = Cursor::new(text, found.span.end);
    let item = |c: &mut Cursor| {
        separator(c)?;
        let start = c.at;
        let position = c.number()?;
        c.boundary().map(|()| listed(Span::new(start, c.at), old, position, new))
    };
    (0..MOST_LISTED).map_while(|_| cursor.attempt(item)).collect()
}

/// The further replacements in "Trp109 to Phe or Tyr" and "G12D/V".
fn further_replacements(text: &str, found: &Match) -> Vec<Match> {
    let Some((old, position, _)) = substitution(found) else { return Vec::new() };
    let written = &text[found.span];
    let is_letters = written.bytes().nth_back(1).is_some_and(|byte| byte.is_ascii_digit());
    let is_spelled =
        found.form == Form::Described || written.contains(['>', '→']) || written.contains("--");
    let mut cursor = Cursor::new(text, found.span.end);
    let item = |c: &mut Cursor| {
        if is_letters {
            c.eat("/")?
        } else {
            c.eat("/").or_else(|| require(is_spelled).and_then(|()| separator(c)))?
        };
        c.attempt(|c| c.word(&["to", "by", "with"]).and_then(|_| c.space()));
        let start = c.at;
        let new = unit(c)
            .filter(|new| (new.style == Style::Letter) == is_letters && !new.is_codon)?
            .acid?;
        // Anything that goes on is a residue or a change of its own.
        let goes_on = c.sees(|c| {
            c.spaced(|c| c.character(|next| next.is_ascii_digit() || "-(>→".contains(next)))
                .filter(|&next| next != '(' || c.peek().is_ascii_digit())
        }) || c.sees(|c| c.word(&["at", "to", "for", "residue"]));
        require(!goes_on && new != old).map(|()| listed(Span::new(start, c.at), old, position, new))
    };
    (0..MOST_LISTED).map_while(|_| cursor.attempt(item)).collect()
}

/// The other residues of "Pro172 and Gly131 to Asp", which are the last of the `earlier` matches.
fn earlier_residues(text: &str, earlier: &[Match], found: &Match) -> Vec<(AminoAcid, i64)> {
    let mut next_start = found.span.start;
    let items = earlier
        .iter()
        .rev()
        .take_while(|item| found.form == Form::Described && item.form == Form::Allele);
    let mut residues: Vec<_> = items
        .map_while(|item| {
            let mut cursor = Cursor::new(text, item.span.start);
            let (old, position, _) = residue(&mut cursor, false)?;
            separator(&mut cursor).filter(|()| cursor.at == next_start)?;
            next_start = item.span.start;
            Some((old, position))
        })
        .collect();
    residues.reverse();
    residues
}

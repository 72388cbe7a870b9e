//! The rules. Each reads from a cursor and knows nothing of the rest of the document.

mod cursor;
mod formal;
mod indel;
mod list;
mod name;
mod nucleotide;
mod position;
mod protein;
mod repeat;
mod substitution;
mod unit;

use self::cursor::Cursor;
pub(crate) use self::cursor::is_dash;
pub(crate) use self::formal::WHOLE_SEQUENCE_NAMES;
pub(crate) use self::indel::{MEASURES, NUMBER_WORDS, OPERATIONS};
pub(crate) use self::list::{MOST_LISTED, push_with_list};
pub(crate) use self::repeat::parse_counted_motif;
pub(crate) use self::unit::{BASE_NAMES, is_base};
use genolit_core::Span;

use crate::{AminoAcid, Form, NucleotideVariant, Position, ProteinVariant, Variant};

/// What a match says by itself.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Meaning {
    Known(Variant),
    /// "A123G", which only context can settle.
    Either(NucleotideVariant, ProteinVariant),
    /// The letter of a base or amino acid at a position.
    Allele(Position, char),
    /// A change without the facts for a normal form.
    Unplaced,
}

impl Meaning {
    fn of_letters(old: AminoAcid, position: i64, new: AminoAcid) -> Self {
        let protein = ProteinVariant::substitution(old, position, new);
        let (old, new) = (old.letter(), new.letter());
        if "ACGT".contains(old) && "ACGT".contains(new) {
            Self::Either(
                NucleotideVariant::substitution(Position::new(position), old, new),
                protein,
            )
        } else {
            Self::Known(Variant::Protein(protein))
        }
    }
}

/// Lower numbers after a letter or code more often count atoms, loops or phases than residues.
const LOWEST_LIKELY_POSITION: i64 = 10;

type Reading = (Form, Meaning);

/// A stretch of text that a rule can read.
#[derive(Clone, Debug)]
pub(crate) struct Match {
    pub span: Span,
    pub form: Form,
    pub meaning: Meaning,
}

/// Of two that read equally far, the earlier wins.
const RULES: [fn(&mut Cursor) -> Option<Reading>; 8] = [
    name::rs_number,
    nucleotide::notation,
    protein::notation,
    name::star_allele,
    substitution::described,
    indel::indel,
    repeat::read_repeat,
    name::allele,
];

/// The longest match that starts at `start` and does not end inside a word.
pub(crate) fn longest_match(text: &str, start: usize) -> Option<Match> {
    let mut best: Option<Match> = None;
    for rule in RULES {
        let mut cursor = Cursor::new(text, start);
        let Some((form, meaning)) = rule(&mut cursor) else { continue };
        // Genotypes are often attached to these: "rs4680AA", "CYP2B6*6TT".
        let may_go_on = matches!(form, Form::RsNumber | Form::StarAllele);
        let is_whole = may_go_on || cursor.boundary().is_some();
        if is_whole && best.as_ref().is_none_or(|best| cursor.at > best.span.end) {
            best = Some(Match { span: Span::new(start, cursor.at), form, meaning });
        }
    }
    let is_whole = |best: &Match| {
        best.form == Form::Prefixed && !formal::is_truncated(Cursor::new(text, best.span.end))
    };
    let mut cursor = Cursor::new(text, start);
    if !best.as_ref().is_some_and(is_whole)
        && let Some((form, meaning)) = formal::read_malformed_name(&mut cursor)
        && best.as_ref().is_none_or(|best| cursor.at > best.span.end)
    {
        return Some(Match { span: Span::new(start, cursor.at), form, meaning });
    }
    best
}

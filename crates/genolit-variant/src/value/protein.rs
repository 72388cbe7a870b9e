//! Changes to proteins.

use std::fmt;

use super::AminoAcid;

/// A change to a protein. It displays without its prefix.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ProteinVariant {
    /// The first residue that changes; for an insertion, the one before it.
    pub first: Residue,
    /// The last, if there are several.
    pub last: Option<Residue>,
    /// What happens to them.
    pub edit: ProteinEdit,
}

/// A place in the reference protein.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Residue {
    /// What stands there, where the text says so.
    pub acid: Option<AminoAcid>,
    /// Its number.
    pub position: i64,
}

/// What happens to the residues.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProteinEdit {
    /// It becomes another amino acid, or a stop.
    Substitution(AminoAcid),
    /// `=`
    Unchanged,
    /// `?`
    Unknown,
    /// `del`
    Deletion,
    /// `dup`
    Duplication,
    /// `ins`
    Insertion(Vec<AminoAcid>),
    /// `delins`
    DeletionInsertion(Vec<AminoAcid>),
    /// `fs`, in HGVS's short form.
    ShortFrameshift,
    /// `ProfsTer23`
    Frameshift {
        /// The first new amino acid.
        new: AminoAcid,
        /// The place of the new frame's stop, if it has one.
        stop: Option<i64>,
    },
    /// `ext-5`: translation starts this many codons earlier.
    StartExtension(i64),
    /// `GlnextTer17`
    StopExtension {
        /// What the stop becomes.
        new: AminoAcid,
        /// The place of the new stop, if known.
        stop: Option<i64>,
    },
    /// They are there this many times, as in `Gln18[23]`.
    Repeat(i64),
    /// `=/Cys` or `=//Cys`: only some cells have the edit.
    Mosaic {
        /// What happens in those cells.
        edit: Box<ProteinEdit>,
        /// Whether they come from another zygote.
        is_chimeric: bool,
    },
    /// Any other valid HGVS edit, as written: `Ala^Ser`, `insXaa[23]`, `[(70_80)]`.
    Verbatim(String),
    /// The edit is at an unknown position between the two residues, as in `(Ala123_Pro131)Ter`.
    Uncertain(Box<ProteinEdit>),
}

impl ProteinVariant {
    /// One amino acid in place of another, under the name that HGVS gives that change.
    pub(crate) fn substitution(old: AminoAcid, position: i64, new: AminoAcid) -> Self {
        let edit = match old {
            _ if old == new => ProteinEdit::Unchanged,
            AminoAcid::Ter => ProteinEdit::StopExtension { new, stop: None },
            _ => ProteinEdit::Substitution(new),
        };
        Self { first: Residue { acid: Some(old), position }, last: None, edit }
    }

    /// HGVS names the residues at both ends, and both neighbours of an insertion.
    pub(super) fn is_complete(&self) -> bool {
        let are_neighbours = self.last.is_some_and(|last| last.position == self.first.position + 1);
        let is_valid = match &self.edit {
            ProteinEdit::Insertion(_) => are_neighbours,
            ProteinEdit::Verbatim(written) if written.starts_with("ins") => are_neighbours,
            // A stop at the first changed residue is a substitution.
            ProteinEdit::Frameshift { stop, .. } => *stop != Some(1),
            _ => true,
        };
        is_valid && self.first.acid.is_some() && self.last.is_none_or(|last| last.acid.is_some())
    }
}

impl fmt::Display for ProteinVariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last {
            Some(last) if matches!(self.edit, ProteinEdit::Uncertain(_)) => {
                write!(f, "({}_{last}){}", self.first, self.edit)
            }
            Some(last) => write!(f, "{}_{last}{}", self.first, self.edit),
            None => write!(f, "{}{}", self.first, self.edit),
        }
    }
}

impl fmt::Display for Residue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.acid.map_or("", AminoAcid::code), self.position)
    }
}

impl fmt::Display for ProteinEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codes = |acids: &[AminoAcid]| acids.iter().map(|acid| acid.code()).collect::<String>();
        let place = |stop: Option<i64>| stop.map_or("?".to_owned(), |stop| stop.to_string());
        match self {
            Self::Substitution(new) => write!(f, "{new}"),
            Self::Unchanged => f.write_str("="),
            Self::Unknown => f.write_str("?"),
            Self::Deletion => f.write_str("del"),
            Self::Duplication => f.write_str("dup"),
            Self::Insertion(acids) => write!(f, "ins{}", codes(acids)),
            Self::DeletionInsertion(acids) => write!(f, "delins{}", codes(acids)),
            Self::ShortFrameshift => f.write_str("fs"),
            Self::Frameshift { new, stop } => write!(f, "{new}fsTer{}", place(*stop)),
            Self::StartExtension(codons) => write!(f, "ext-{codons}"),
            Self::StopExtension { new, stop } => write!(f, "{new}extTer{}", place(*stop)),
            Self::Repeat(copies) => write!(f, "[{copies}]"),
            Self::Mosaic { edit, is_chimeric: false } => write!(f, "=/{edit}"),
            Self::Mosaic { edit, is_chimeric: true } => write!(f, "=//{edit}"),
            Self::Verbatim(written) => f.write_str(written),
            Self::Uncertain(edit) => write!(f, "{edit}"),
        }
    }
}

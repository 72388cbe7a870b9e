//! Changes to DNA and RNA.

use std::fmt;

/// A change to DNA or RNA. It displays without its prefix.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NucleotideVariant {
    /// What its positions count, where the text says so.
    pub coordinates: Option<Coordinates>,
    /// The bases that change; for an insertion, those on either side.
    pub location: Location,
    /// What happens to them.
    pub edit: NucleotideEdit,
}

/// The kind of sequence along which positions are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coordinates {
    /// `c.`
    Coding,
    /// `g.`
    Genomic,
    /// `m.`
    Mitochondrial,
    /// `n.`
    NonCoding,
    /// `r.`
    Rna,
    /// `o.`
    Circular,
}

impl Coordinates {
    /// The letter of its HGVS prefix.
    pub const fn letter(self) -> char {
        match self {
            Self::Coding => 'c',
            Self::Genomic => 'g',
            Self::Mitochondrial => 'm',
            Self::NonCoding => 'n',
            Self::Rna => 'r',
            Self::Circular => 'o',
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        use Coordinates::*;
        let all = [Coding, Genomic, Mitochondrial, NonCoding, Rna, Circular];
        all.into_iter().find(|coordinates| coordinates.letter() == letter)
    }
}

/// Where a change lies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// One base.
    Point(Position),
    /// The first and last base.
    Range(Position, Position),
    /// A range whose ends are not known exactly, as written: `(4071+1_4072-1)_(5154+1_?)`.
    Uncertain(String),
}

/// The place of a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// What `number` counts from.
    pub origin: Origin,
    /// The base's number, negative before the start; or the intron's or exon's.
    pub number: i64,
    /// The distance from there into an intron, or 0.
    pub offset: i64,
}

/// What a position counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// The sequence's first base, or its start codon.
    Start,
    /// The stop codon, as in `*32`.
    Stop,
    /// An end of an intron, as in the legacy `IVS9+2`.
    Intron,
    /// An end of an exon, as in the legacy `Ex2+860`.
    Exon,
}

/// What happens to the bases at a location.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NucleotideEdit {
    /// One base becomes another. Both are capitals.
    Substitution {
        /// The reference base.
        old: char,
        /// The variant base.
        new: char,
    },
    /// `del`
    Deletion,
    /// `dup`
    Duplication,
    /// `inv`
    Inversion,
    /// `ins`
    Insertion(Bases),
    /// `delins`
    DeletionInsertion(Bases),
    /// A unit is there this many times, as in `CAG[23]`.
    Repeat {
        /// The repeated bases; empty where only the location tells them.
        unit: String,
        /// The number of copies.
        copies: i64,
    },
    /// `=`
    Unchanged,
    /// `=/G>A` or `=//G>A`: only some cells have the edit.
    Mosaic {
        /// What happens in those cells.
        edit: Box<NucleotideEdit>,
        /// Whether they come from another zygote.
        is_chimeric: bool,
    },
    /// Any other valid HGVS edit, as written: `CAG[12]CAT[1]`, `ins858_895inv`, `|gom`.
    Verbatim(String),
}

/// Inserted bases.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Bases {
    /// These, in capitals.
    Known(String),
    /// This many.
    Counted(i64),
}

impl Bases {
    pub(crate) fn len(&self) -> i64 {
        match self {
            Self::Known(bases) => bases.len() as i64,
            Self::Counted(count) => *count,
        }
    }
}

impl Position {
    /// The base with this number.
    pub const fn new(number: i64) -> Self {
        Self { origin: Origin::Start, number, offset: 0 }
    }

    /// The position that many bases on, unless the way there leaves an intron.
    pub(crate) fn advanced(self, bases: i64) -> Option<Self> {
        if self.offset != 0 {
            let offset = self.offset + bases;
            return (offset.signum() == self.offset.signum()).then_some(Self { offset, ..self });
        }
        // There is no base 0.
        let skips_zero = self.number < 0 && self.number + bases >= 0;
        Some(Self { number: self.number + bases + i64::from(skips_zero), ..self })
    }

    pub(crate) fn is_legacy(self) -> bool {
        matches!(self.origin, Origin::Intron | Origin::Exon)
    }
}

impl NucleotideVariant {
    /// A change of one base, whose coordinate type is not known.
    pub(crate) fn substitution(position: Position, old: char, new: char) -> Self {
        let edit = if old == new {
            NucleotideEdit::Unchanged
        } else {
            NucleotideEdit::Substitution { old, new }
        };
        Self { coordinates: None, location: Location::Point(position), edit }
    }

    /// Whether HGVS allows this name. It has no IVS positions, no signs in `g.` positions and no
    /// descending ranges, and it places an insertion between two neighbouring bases.
    pub(super) fn is_complete(&self) -> bool {
        use Coordinates::{Circular, Genomic, Mitochondrial};
        let Some([first, last]) = self.location.get_ends() else { return true };
        let is_circular = matches!(self.coordinates, Some(Mitochondrial | Circular));
        let is_valid = |position: Position| match is_circular || self.coordinates == Some(Genomic) {
            true => position.is_in_cds(),
            false => !position.is_legacy(),
        };
        let get_order = |at: Position| (at.origin == Origin::Stop, at.number, at.offset);
        let is_range = matches!(self.location, Location::Range(..));
        let is_ordered =
            !is_range || get_order(first) < get_order(last) || is_circular && first != last;
        let edit = match &self.edit {
            NucleotideEdit::Mosaic { edit, .. } => edit,
            edit => edit,
        };
        let are_neighbours = is_range && self.location.count_bases().is_none_or(|count| count == 2);
        let fits_location = match edit {
            NucleotideEdit::Substitution { .. } => !is_range,
            NucleotideEdit::Inversion => is_range,
            NucleotideEdit::Insertion(_) => are_neighbours,
            NucleotideEdit::Verbatim(written) if written.starts_with("ins") => are_neighbours,
            _ => true,
        };
        is_valid(first) && is_valid(last) && is_ordered && fits_location
    }
}

impl fmt::Display for NucleotideVariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.coordinates == Some(Coordinates::Rna)
            && !matches!(self.edit, NucleotideEdit::Verbatim(_))
        {
            let edit = self.edit.to_string().to_ascii_lowercase().replace('t', "u");
            write!(f, "{}{edit}", self.location)
        } else {
            write!(f, "{}{}", self.location, self.edit)
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(position) => write!(f, "{position}"),
            Self::Range(first, last) => write!(f, "{first}_{last}"),
            Self::Uncertain(written) => f.write_str(written),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = match self.origin {
            Origin::Start => "",
            Origin::Stop => "*",
            Origin::Intron => "IVS",
            Origin::Exon => "Ex",
        };
        write!(f, "{origin}{}", self.number)?;
        if self.offset == 0 { Ok(()) } else { write!(f, "{:+}", self.offset) }
    }
}

impl fmt::Display for NucleotideEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Substitution { old, new } => write!(f, "{old}>{new}"),
            Self::Deletion => f.write_str("del"),
            Self::Duplication => f.write_str("dup"),
            Self::Inversion => f.write_str("inv"),
            Self::Insertion(bases) => write!(f, "ins{bases}"),
            Self::DeletionInsertion(bases) => write!(f, "delins{bases}"),
            Self::Repeat { unit, copies } => write!(f, "{unit}[{copies}]"),
            Self::Unchanged => f.write_str("="),
            Self::Mosaic { edit, is_chimeric: false } => write!(f, "=/{edit}"),
            Self::Mosaic { edit, is_chimeric: true } => write!(f, "=//{edit}"),
            Self::Verbatim(written) => f.write_str(written),
        }
    }
}

impl fmt::Display for Bases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(bases) => f.write_str(bases),
            Self::Counted(count) => write!(f, "N[{count}]"),
        }
    }
}

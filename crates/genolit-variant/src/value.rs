//! Variants as typed values that print in normal form.

mod amino_acid;
mod consequence;
mod nucleotide;
mod protein;

use std::fmt;

pub use self::amino_acid::AminoAcid;
pub(crate) use self::consequence::MAX_CODON_DISTANCE;
pub use self::nucleotide::{
    Bases, Coordinates, Location, NucleotideEdit, NucleotideVariant, Origin, Position,
};
pub use self::protein::{ProteinEdit, ProteinVariant, Residue};

/// A variant that a text identifies. It displays as HGVS where it can, and otherwise as the
/// nearest thing to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// A change to DNA or RNA.
    Nucleotide(NucleotideVariant),
    /// A change to a protein.
    Protein(ProteinVariant),
    /// An entry of dbSNP.
    RsNumber(u64),
    /// A named haplotype, such as CYP2C19*2.
    StarAllele {
        /// The gene's symbol as written.
        gene: String,
        /// What follows the star.
        allele: String,
    },
    /// An effect on a whole sequence, with its prefix: `p.?`, `p.0`, `r.spl`. Only
    /// [`parse`](crate::parse) returns it, since in a text it identifies no variant.
    Unlocated(&'static str),
}

impl Variant {
    /// Current HGVS without a reference sequence, if the text gave all that HGVS asks for.
    pub fn hgvs(&self) -> Option<String> {
        match self {
            Self::Nucleotide(variant) if variant.is_complete() => {
                Some(format!("{}.{variant}", variant.coordinates?.letter()))
            }
            Self::Protein(variant) if variant.is_complete() => Some(format!("p.{variant}")),
            Self::Unlocated(name) => Some((*name).to_owned()),
            _ => None,
        }
    }

    /// Whether this change to coding DNA can give that change to the protein, if both lie at one
    /// codon. It goes by the genetic code alone, without a reference sequence.
    pub fn can_cause(&self, effect: &Self) -> bool {
        let (Self::Nucleotide(dna), Self::Protein(protein)) = (self, effect) else { return false };
        let new_acid = match protein.edit {
            ProteinEdit::Substitution(new) => Some(new),
            ProteinEdit::Unchanged => protein.first.acid,
            _ => None,
        };
        match (&dna.location, &dna.edit, protein.first.acid.zip(new_acid)) {
            (Location::Point(at), &NucleotideEdit::Substitution { old, new }, acids) => {
                let index = (at.number - 1).rem_euclid(3) as usize;
                acids.is_some_and(|(before, after)| before.can_become(after, index, old, new))
            }
            _ => new_acid.is_none_or(|acid| acid == AminoAcid::Ter),
        }
    }

    /// The normal form without its prefix. An rs number has none.
    pub fn change(&self) -> Option<String> {
        match self {
            Self::Nucleotide(variant) => Some(variant.to_string()),
            Self::Protein(variant) => Some(variant.to_string()),
            Self::StarAllele { .. } => Some(self.to_string()),
            Self::Unlocated(name) => name.split_once('.').map(|(_, change)| change.to_owned()),
            Self::RsNumber(_) => None,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nucleotide(variant) => match variant.coordinates {
                Some(coordinates) => write!(f, "{}.{variant}", coordinates.letter()),
                None => write!(f, "{variant}"),
            },
            Self::Protein(variant) => write!(f, "p.{variant}"),
            Self::Unlocated(name) => f.write_str(name),
            Self::RsNumber(number) => write!(f, "rs{number}"),
            Self::StarAllele { gene, allele } => write!(f, "{gene}*{allele}"),
        }
    }
}

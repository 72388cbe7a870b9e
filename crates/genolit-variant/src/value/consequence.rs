//! What a change does to a sequence, as far as its name tells.

use super::{
    AminoAcid, Location, NucleotideEdit, NucleotideVariant, Origin, Position, ProteinEdit,
    ProteinVariant, Residue, Variant,
};

/// A frameshift or deletion may first change a residue this many codons from its DNA change.
pub(crate) const MAX_CODON_DISTANCE: i64 = 12;

impl Position {
    pub(crate) fn is_in_cds(self) -> bool {
        self.origin == Origin::Start && self.number > 0 && self.offset == 0
    }

    /// Returns the number of the codon that contains this base of a coding sequence.
    pub(crate) fn compute_codon(self) -> i64 {
        (self.number + 2) / 3
    }
}

impl Location {
    /// Returns the first and last position, unless they are uncertain.
    pub(crate) fn get_ends(&self) -> Option<[Position; 2]> {
        match *self {
            Self::Point(position) => Some([position; 2]),
            Self::Range(first, last) => Some([first, last]),
            Self::Uncertain(_) => None,
        }
    }

    /// Returns the number of bases, if the positions tell it.
    pub(crate) fn count_bases(&self) -> Option<i64> {
        let [first, last] = self.get_ends()?;
        let is_contiguous = first.origin == last.origin
            && first.origin != Origin::Exon
            && (first.number == last.number || first.offset == 0 && last.offset == 0);
        // There is no base 0.
        let has_zero = first.number < 0 && last.number > 0;
        let distance = last.number - first.number + last.offset - first.offset;
        is_contiguous.then_some(distance + 1 - i64::from(has_zero))
    }
}

impl NucleotideVariant {
    /// Returns the reference base and the variant base of a substitution.
    pub(crate) fn get_substitution(&self) -> Option<(char, char)> {
        match self.edit {
            NucleotideEdit::Substitution { old, new } => Some((old, new)),
            _ => None,
        }
    }

    /// Returns the number of bases gained, which is negative for a deletion.
    pub(crate) fn compute_length_change(&self) -> Option<i64> {
        match &self.edit {
            NucleotideEdit::Substitution { .. } | NucleotideEdit::Inversion => Some(0),
            NucleotideEdit::Deletion => self.location.count_bases().map(|count| -count),
            NucleotideEdit::Duplication => self.location.count_bases(),
            NucleotideEdit::Insertion(bases) => Some(bases.len()),
            NucleotideEdit::DeletionInsertion(bases) => {
                Some(bases.len() - self.location.count_bases()?)
            }
            _ => None,
        }
    }

    /// Whether this coding change and `protein` can describe one variant in one numbering.
    pub(crate) fn agrees_with(&self, protein: &ProteinVariant) -> bool {
        let Some([first, _]) = self.location.get_ends().filter(|ends| ends[0].is_in_cds()) else {
            return false;
        };
        let distance = (first.compute_codon() - protein.first.position).abs();
        match (self.get_substitution(), protein.get_substitution()) {
            (Some((old, new)), Some((before, after))) => {
                distance == 0 && before.can_become(after, (first.number - 1) as usize % 3, old, new)
            }
            (Some(_), None) => distance == 0 && protein.edit == ProteinEdit::Unknown,
            (None, _) => distance <= MAX_CODON_DISTANCE && self.has_consequence_type(protein),
        }
    }

    /// Whether the length change of this indel fits the type of `protein`.
    pub(crate) fn has_consequence_type(&self, protein: &ProteinVariant) -> bool {
        use ProteinEdit::*;
        self.compute_length_change().is_some_and(|gain| match protein.edit {
            Substitution(AminoAcid::Ter) | Unknown | StopExtension { .. } => true,
            Substitution(_) | Unchanged => gain == 0,
            ShortFrameshift | Frameshift { .. } => gain % 3 != 0,
            Deletion => gain % 3 == 0 && gain < 0,
            _ => gain % 3 == 0,
        })
    }
}

impl ProteinVariant {
    /// Returns the residue before and after a change of one residue, silent or not.
    pub(crate) fn get_substitution(&self) -> Option<(AminoAcid, AminoAcid)> {
        let old = self.first.acid.filter(|_| self.last.is_none())?;
        match self.edit {
            ProteinEdit::Substitution(new) | ProteinEdit::StopExtension { new, .. } => {
                Some((old, new))
            }
            ProteinEdit::Unchanged => Some((old, old)),
            _ => None,
        }
    }

    /// Returns this missense change with its two residues exchanged.
    pub(crate) fn swap_residues(&self) -> Option<Self> {
        let (old, new) = self.get_substitution()?;
        let is_missense = old != new && old != AminoAcid::Ter && new != AminoAcid::Ter;
        is_missense.then(|| Self::substitution(new, self.first.position, old))
    }

    /// Returns this change with `offset` added to its positions.
    pub(crate) fn shift(&self, offset: i64) -> Self {
        let shift = |residue: Residue| Residue { position: residue.position + offset, ..residue };
        Self { first: shift(self.first), last: self.last.map(shift), edit: self.edit.clone() }
    }

    /// Returns this change without the parts that papers may omit, such as a new stop position.
    pub(crate) fn shorten(&self) -> Self {
        let edit = match self.edit {
            ProteinEdit::Frameshift { .. } => ProteinEdit::ShortFrameshift,
            ProteinEdit::StopExtension { new, .. } => {
                ProteinEdit::StopExtension { new, stop: None }
            }
            ref edit => edit.clone(),
        };
        Self { edit, ..*self }
    }
}

impl Variant {
    /// Returns the change that a mosaic or chimeric variant has in some cells, or else `self`.
    pub(crate) fn remove_mosaicism(mut self) -> Self {
        match &mut self {
            Self::Nucleotide(NucleotideVariant { edit: outer, .. }) => {
                if let NucleotideEdit::Mosaic { edit, .. } = outer {
                    *outer = (**edit).clone();
                }
            }
            Self::Protein(ProteinVariant { edit: outer, .. }) => {
                if let ProteinEdit::Mosaic { edit, .. } = outer {
                    *outer = (**edit).clone();
                }
            }
            _ => {}
        }
        self
    }

    pub(crate) fn as_nucleotide(&self) -> Option<&NucleotideVariant> {
        if let Self::Nucleotide(variant) = self { Some(variant) } else { None }
    }

    pub(crate) fn as_protein(&self) -> Option<&ProteinVariant> {
        if let Self::Protein(variant) = self { Some(variant) } else { None }
    }

    /// For a substitution between A, C, G and T, returns the same letters read at the other level:
    /// `p.Gly12Ala` for `12G>A`, and the reverse.
    pub(crate) fn switch_level(&self) -> Option<Self> {
        match self {
            Self::Nucleotide(variant) => {
                let (old, new) = variant.get_substitution()?;
                let [position, _] =
                    variant.location.get_ends().filter(|ends| ends[0].is_in_cds())?;
                let (old, new) = AminoAcid::from_letter(old).zip(AminoAcid::from_letter(new))?;
                Some(Self::Protein(ProteinVariant::substitution(old, position.number, new)))
            }
            Self::Protein(variant) => {
                let (old, new) = variant.get_substitution()?;
                let (old, new) = (old.letter(), new.letter());
                let position = Position::new(variant.first.position);
                ("ACGT".contains(old) && "ACGT".contains(new))
                    .then(|| Self::Nucleotide(NucleotideVariant::substitution(position, old, new)))
            }
            _ => None,
        }
    }
}

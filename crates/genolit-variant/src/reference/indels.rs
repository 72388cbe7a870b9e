//! Applies the HGVS 3′ rule to indels, and translates in-frame ones, from the protein sequence.
//!
//! The tables have no nucleotide sequences. A base is known where all codons of its residue share
//! it, so a DNA indel moves only as far as the protein proves both names equivalent.

use std::ops::RangeInclusive;

use super::comparison::Fit;
use super::sequences::Gene;
use crate::{
    AminoAcid, Bases, Coordinates, Location, NucleotideEdit, NucleotideVariant, Position,
    ProteinEdit, ProteinVariant, Residue, Variant,
};

/// An indel in a sequence of `T`.
#[derive(Clone, Debug, PartialEq)]
enum Indel<T> {
    /// The first and last deleted position.
    Deletion(i64, i64),
    Duplication(i64, i64),
    /// The position before the insertion, and the inserted symbols.
    Insertion(i64, Vec<T>),
}

impl<T: Copy + PartialEq> Indel<T> {
    /// Returns the equivalent indel at the highest position. An insertion that repeats the symbols
    /// before it becomes a duplication. `get_symbol` returns `None` where the sequence is unknown.
    fn shift_right(self, get_symbol: impl Fn(i64) -> Option<T>) -> Self {
        let count_steps = |first: i64, last: i64| {
            let is_repeated = |&step: &i64| {
                get_symbol(first + step).is_some_and(|it| get_symbol(last + step + 1) == Some(it))
            };
            (0..).take_while(is_repeated).count() as i64
        };
        match self {
            Self::Deletion(first, last) => {
                let steps = count_steps(first, last);
                Self::Deletion(first + steps, last + steps)
            }
            Self::Duplication(first, last) => {
                let steps = count_steps(first, last);
                Self::Duplication(first + steps, last + steps)
            }
            Self::Insertion(start, mut symbols) => {
                let following = (start + 1..).zip(symbols.iter().cycle());
                let steps = following.take_while(|&(at, &it)| get_symbol(at) == Some(it)).count();
                let len = symbols.len().max(1);
                symbols.rotate_left(steps % len);
                let last = start + steps as i64;
                let first = last + 1 - len as i64;
                match (first..=last).map(get_symbol).eq(symbols.iter().copied().map(Some)) {
                    true => Self::Duplication(first, last),
                    false => Self::Insertion(last, symbols),
                }
            }
        }
    }

    /// Returns the same indel with the sign of every position inverted.
    fn mirror(self) -> Self {
        match self {
            Self::Deletion(first, last) => Self::Deletion(-last, -first),
            Self::Duplication(first, last) => Self::Duplication(-last, -first),
            Self::Insertion(start, symbols) => {
                Self::Insertion(-start - 1, symbols.into_iter().rev().collect())
            }
        }
    }

    fn get_ends(&self) -> [i64; 2] {
        match *self {
            Self::Deletion(first, last) | Self::Duplication(first, last) => [first, last],
            Self::Insertion(start, _) => [start, start + 1],
        }
    }
}

impl Indel<char> {
    /// Returns `None` unless `dna` is a `c.` indel within the coding sequence.
    fn from_dna(dna: &NucleotideVariant) -> Option<Self> {
        let [first, last] = dna.location.get_ends()?.map(|at| at.is_in_cds().then_some(at.number));
        let (first, last) = first.zip(last).filter(|(first, last)| first <= last)?;
        match &dna.edit {
            _ if dna.coordinates != Some(Coordinates::Coding) => None,
            NucleotideEdit::Deletion => Some(Self::Deletion(first, last)),
            NucleotideEdit::Duplication => Some(Self::Duplication(first, last)),
            NucleotideEdit::Insertion(Bases::Known(bases)) if last == first + 1 => {
                Some(Self::Insertion(first, bases.chars().collect()))
            }
            _ => None,
        }
    }

    fn into_dna(self) -> NucleotideVariant {
        let location = match self.get_ends().map(Position::new) {
            [first, last] if first == last => Location::Point(first),
            [first, last] => Location::Range(first, last),
        };
        let edit = match self {
            Self::Deletion(..) => NucleotideEdit::Deletion,
            Self::Duplication(..) => NucleotideEdit::Duplication,
            Self::Insertion(_, bases) => {
                NucleotideEdit::Insertion(Bases::Known(String::from_iter(bases)))
            }
        };
        NucleotideVariant { coordinates: Some(Coordinates::Coding), location, edit }
    }
}

impl Gene<'_> {
    /// Returns the most 3′ name of a `p.` or `c.` indel that the protein sequence proves equivalent.
    /// Any other `variant`, and one that does not fit the gene, is returned unchanged.
    pub fn shift_indel(self, variant: &Variant) -> Variant {
        let shifted = match variant {
            Variant::Protein(protein) => self.shift_protein_indel(protein).map(Variant::Protein),
            Variant::Nucleotide(dna) => self.shift_dna_indel(dna, false).map(Variant::Nucleotide),
            _ => None,
        };
        shifted.unwrap_or_else(|| variant.clone())
    }

    /// Shifts a coding indel within its exon: towards the 3′ end of the transcript, or towards the
    /// 5′ end if `is_reverse`.
    pub(crate) fn shift_dna_indel(
        self,
        dna: &NucleotideVariant,
        is_reverse: bool,
    ) -> Option<NucleotideVariant> {
        let (indel, protein) = (Indel::from_dna(dna)?, self.get_mane_protein()?);
        let [first, last] = indel.get_ends();
        let exon = self.find_coding_exon(first)?;
        let get_base = |number: i64| {
            let codon = exon.contains(&number).then(|| Position::new(number).compute_codon())?;
            protein.get_residue(codon)?.find_shared_base((number - 1) as usize % 3)
        };
        let shifted = match is_reverse {
            _ if !exon.contains(&last) => return None,
            true => indel.mirror().shift_right(|number| get_base(-number)).mirror(),
            false => indel.shift_right(get_base),
        };
        let is_in_exon = shifted.get_ends().iter().all(|number| exon.contains(number));
        is_in_exon.then(|| shifted.into_dna())
    }

    /// Returns the coding numbers of the exon with the base `number`. Without an exon table, the
    /// coding sequence counts as one exon.
    fn find_coding_exon(self, number: i64) -> Option<RangeInclusive<i64>> {
        self.get_transcript().map_or(Some(1..=i64::MAX), |it| it.find_coding_exon(number))
    }

    fn shift_protein_indel(self, variant: &ProteinVariant) -> Option<ProteinVariant> {
        let (first, last) =
            (variant.first.position, variant.last.unwrap_or(variant.first).position);
        let indel = match &variant.edit {
            ProteinEdit::Deletion => Indel::Deletion(first, last),
            ProteinEdit::Duplication => Indel::Duplication(first, last),
            ProteinEdit::Insertion(acids) if last == first + 1 => {
                Indel::Insertion(first, acids.clone())
            }
            _ => return None,
        };
        let is_match = self.get_protein()?.compare(variant) == Fit::Match;
        self.name_protein_indel(is_match.then_some(indel)?)
    }

    /// Returns the HGVS name of `indel` on the preferred protein.
    fn name_protein_indel(self, indel: Indel<AminoAcid>) -> Option<ProteinVariant> {
        let protein = self.get_protein()?;
        let indel = indel.shift_right(|position| protein.get_residue(position));
        let [first, last] = indel
            .get_ends()
            .map(|position| Some(Residue { acid: Some(protein.get_residue(position)?), position }));
        let edit = match indel {
            Indel::Deletion(..) => ProteinEdit::Deletion,
            Indel::Duplication(..) => ProteinEdit::Duplication,
            Indel::Insertion(_, acids) => ProteinEdit::Insertion(acids),
        };
        let (first, last) = first.zip(last)?;
        Some(ProteinVariant { first, last: (last != first).then_some(last), edit })
    }

    /// Returns the effect of an in-frame `c.` deletion or duplication, if it is a deletion or
    /// duplication of whole residues for every choice of codons.
    pub(super) fn translate_indel(self, dna: &NucleotideVariant) -> Option<ProteinVariant> {
        let (indel, protein) = (Indel::from_dna(dna)?, self.get_mane_protein()?);
        let [first, last] = indel.get_ends();
        let (len, phase) = (last + 1 - first, (first - 1) as usize % 3);
        // The codons that contain the first base and the base after the last.
        let [left, right] = [first, last + 1].map(|number| Position::new(number).compute_codon());
        // An indel that reaches the end of an exon may change splicing.
        let exon = self.find_coding_exon(first - 1)?;
        if len % 3 != 0 || left == 1 || right > protein.residue_count() || last >= *exon.end() {
            return None;
        }
        let (left_acid, right_acid) = protein.get_residue(left).zip(protein.get_residue(right))?;
        // The junction joins the start of one of these codons to the end of the other.
        let indel = match indel {
            Indel::Deletion(..) => match left_acid.join_codons(right_acid, phase)? {
                acid if acid == right_acid => Indel::Deletion(left, right - 1),
                acid if acid == left_acid => Indel::Deletion(left + 1, right),
                _ => return None,
            },
            _ => match right_acid.join_codons(left_acid, phase)? {
                acid if acid == left_acid => Indel::Duplication(left, right - 1),
                acid if acid == right_acid => Indel::Duplication(left + 1, right),
                _ => return None,
            },
        };
        self.name_protein_indel(indel)
    }
}

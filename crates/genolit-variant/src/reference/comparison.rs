//! Compares a variant with a gene's sequences, and translates between DNA and protein changes.

use super::sequences::{Gene, Protein, ProteinStatus};
use crate::{
    AminoAcid, Coordinates, Location, NucleotideEdit, NucleotideVariant, Origin, Position,
    ProteinVariant, Variant,
};

/// The number of residues on each side by which a position is located in another isoform.
const FLANK_LEN: i64 = 5;
/// The offsets that a signal peptide, a propeptide or the first methionine can explain.
const LEGACY_OFFSETS: std::ops::RangeInclusive<i64> = 1..=60;

/// How well a variant fits a gene's MANE Select transcript and preferred protein.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fit {
    /// The residue differs, no codon of the residue has the base, the position is beyond the coding
    /// sequence, or an intron offset counts from no exon boundary.
    Mismatch,
    /// The table has no data to compare it with.
    Unknown,
    /// Its position exists, but it states nothing that can be compared.
    Plausible,
    /// The residue, the codon or the exon boundary agrees.
    Match,
}

impl Gene<'_> {
    /// Compares `variant` with this gene. A nucleotide change without a prefix is read as `c.`.
    pub fn compare(self, variant: &Variant) -> Fit {
        match variant {
            Variant::Protein(variant) => {
                self.get_protein().map_or(Fit::Unknown, |protein| protein.compare(variant))
            }
            Variant::Nucleotide(variant) => self.compare_nucleotides(variant),
            _ => Fit::Unknown,
        }
    }

    fn compare_nucleotides(self, variant: &NucleotideVariant) -> Fit {
        let Some([first, last]) = variant.location.get_ends() else { return Fit::Unknown };
        match variant.coordinates {
            None | Some(Coordinates::Mitochondrial) if self.is_mitochondrial() => {
                if self.contains(first.number) { Fit::Plausible } else { Fit::Unknown }
            }
            Some(Coordinates::Mitochondrial) => Fit::Mismatch,
            None | Some(Coordinates::Coding) => {
                self.compare_position(variant, first).min(self.compare_position(variant, last))
            }
            Some(_) => Fit::Unknown,
        }
    }

    fn compare_position(self, variant: &NucleotideVariant, position: Position) -> Fit {
        if position.is_legacy() {
            return Fit::Unknown;
        }
        if position.offset != 0 {
            return match self.get_transcript().map(|exons| exons.map_to_chromosome(position)) {
                Some(Some(_)) => Fit::Match,
                Some(None) => Fit::Mismatch,
                None => Fit::Unknown,
            };
        }
        // Without a prefix, a negative position may count from the transcription start site.
        if position.origin == Origin::Stop || position.number < 0 {
            let is_coding = variant.coordinates.is_some() || position.origin == Origin::Stop;
            return if is_coding { Fit::Plausible } else { Fit::Unknown };
        }
        let Some(protein) = self.get_mane_protein() else {
            return match self.get_transcript() {
                Some(exons) if position.number <= exons.cds_len() => Fit::Plausible,
                Some(_) => Fit::Mismatch,
                None => Fit::Unknown,
            };
        };
        let codon = position.compute_codon();
        match (&variant.edit, protein.get_residue(codon)) {
            _ if codon > protein.residue_count() + 1 => Fit::Mismatch,
            (NucleotideEdit::Substitution { .. }, Some(acid)) if acid != AminoAcid::Sec => {
                if self.translate(variant).is_empty() { Fit::Mismatch } else { Fit::Match }
            }
            _ => Fit::Plausible,
        }
    }

    /// Returns the protein changes that a coding substitution can cause. The tables have no
    /// nucleotide sequences, so every codon of the reference residue is considered. An in-frame
    /// deletion or duplication has a result only if all codons give the same.
    pub fn translate(self, variant: &NucleotideVariant) -> Vec<ProteinVariant> {
        let translate = || {
            let (Location::Point(position), &NucleotideEdit::Substitution { old, new }) =
                (&variant.location, &variant.edit)
            else {
                return None;
            };
            let codon = position.is_in_cds().then(|| position.compute_codon())?;
            let acid = self.get_mane_protein()?.get_residue(codon)?;
            let index = (position.number - 1) as usize % 3;
            let results =
                AminoAcid::all().filter(|&result| acid.can_become(result, index, old, new));
            Some(results.map(|result| ProteinVariant::substitution(acid, codon, result)).collect())
        };
        translate().unwrap_or_else(|| Vec::from_iter(self.translate_indel(variant)))
    }

    /// Converts `variant`, which matches another isoform, to the numbering of the preferred one.
    pub(crate) fn convert_from_isoform(self, variant: &ProteinVariant) -> Option<ProteinVariant> {
        let (preferred, position) = (self.get_protein()?, variant.first.position);
        let mut isoforms = self.list_proteins().skip(1);
        let isoform = isoforms.find(|isoform| isoform.compare(variant) == Fit::Match)?;
        let has_same_flanks = |&target: &i64| {
            (-FLANK_LEN..=FLANK_LEN).all(|distance| {
                preferred.get_residue(target + distance) == isoform.get_residue(position + distance)
            })
        };
        let mut targets = (1..=preferred.residue_count()).filter(has_same_flanks);
        let shifted = variant.shift(targets.next()? - position);
        (targets.next().is_none() && preferred.compare(&shifted) == Fit::Match).then_some(shifted)
    }

    /// Returns the legacy numbering offset under which most of `mismatches` match, with the number
    /// of distinct positions that it explains. Returns `None` if two offsets are equally good.
    pub(crate) fn infer_offset(self, mismatches: &[&ProteinVariant]) -> Option<(i64, usize)> {
        let protein = self.get_protein()?;
        let mut residues = Vec::from_iter(mismatches.iter().map(|variant| variant.first));
        residues.sort_by_key(|residue| (residue.position, residue.acid.map(AminoAcid::letter)));
        residues.dedup();
        let mut counts = Vec::from_iter(LEGACY_OFFSETS.map(|offset| {
            let matches = residues.iter().filter(|residue| {
                residue.acid.is_some()
                    && protein.get_residue(residue.position + offset) == residue.acid
            });
            (matches.count(), offset)
        }));
        counts.sort_unstable();
        let &[(second_count, _), (count, offset)] = counts.last_chunk()?;
        (count > second_count).then_some((offset, count))
    }

    /// Whether the preferred protein has the numbering of the MANE Select transcript.
    pub(crate) fn has_mane_protein(self) -> bool {
        self.get_mane_protein().is_some()
    }

    pub(super) fn get_mane_protein(&self) -> Option<Protein<'_>> {
        self.get_protein().filter(|protein| protein.status >= ProteinStatus::SameLength)
    }
}

impl Protein<'_> {
    pub(super) fn compare(&self, variant: &ProteinVariant) -> Fit {
        let fits = [variant.first].into_iter().chain(variant.last).map(|residue| {
            match (residue.acid, self.get_residue(residue.position)) {
                _ if residue.position > self.residue_count() + 1 => Fit::Mismatch,
                (Some(stated), Some(actual)) if stated == actual => Fit::Match,
                (Some(_), Some(_)) => Fit::Mismatch,
                _ => Fit::Unknown,
            }
        });
        fits.min().unwrap_or(Fit::Unknown)
    }
}

/// Returns the single-base `c.` substitutions that can cause `variant`, from any codon.
pub(crate) fn list_causal_substitutions(variant: &ProteinVariant) -> Vec<NucleotideVariant> {
    let Some((before, after)) = variant.get_substitution() else { return Vec::new() };
    let mut causes = Vec::new();
    for (index, number) in (0..3).zip(3 * variant.first.position - 2..) {
        for (old, new) in "ACGT".chars().flat_map(|old| "ACGT".chars().map(move |new| (old, new))) {
            if old != new && before.can_become(after, index, old, new) {
                let cause = NucleotideVariant::substitution(Position::new(number), old, new);
                causes.push(NucleotideVariant { coordinates: Some(Coordinates::Coding), ..cause });
            }
        }
    }
    causes
}

//! Resolves one name of a variant in one gene: checks it, renumbers it and looks it up.

use genolit_core::ReferenceCheck;

use super::description::{Description, Subject};
use super::naming::format_star_allele;
use super::spellings::list_other_spellings;
use crate::reference::catalog::{Entry, Name, format_key};
use crate::reference::comparison::list_causal_substitutions;
use crate::{
    Catalog, Coordinates, Fit, Gene, Location, NucleotideVariant, Origin, ProteinStatus,
    ProteinVariant, Variant,
};

/// An alias needs this count to overrule a reading that matches the reference as written.
const MIN_OVERRULING_COUNT: u32 = 5;
/// The maximum distance in bases between a pathogenic substitution and an alias with one occurrence.
const MAX_SINGLETON_ALIAS_DISTANCE: i64 = 500;
/// The largest expected difference between a legacy intron number and that in MANE.
const MAX_INTRON_OFFSET: i64 = 3;
/// The prefixes of the accessions that fix a numbering of `c.` or `p.` positions.
const NUMBERED_ACCESSIONS: [&str; 7] = ["NM_", "NR_", "XM_", "XR_", "ENST", "NP_", "XP_"];

/// The reference sequence that is written with a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum StatedSequence {
    #[default]
    None,
    Mane,
    /// Another transcript or protein.
    Other,
    /// A GRCh38 chromosome or the mitochondrial genome, where no transcript maps the position.
    Chromosome,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Resolution {
    pub check: Option<ReferenceCheck>,
    /// The change in current numbering, if it fits the reference.
    pub current: Option<Variant>,
    /// Its catalog entry, with that entry's index.
    pub entry: Option<(usize, Entry)>,
    pub stated_sequence: StatedSequence,
    /// The id of a star allele that the catalog does not reduce to one variant. It is a haplotype,
    /// so it keeps this id when a paper writes it with one of its variants.
    pub haplotype_id: Option<String>,
}

/// A human gene with the catalog of its variants.
#[derive(Clone, Copy)]
pub(super) struct Resolver<'a> {
    pub gene: Gene<'a>,
    pub catalog: &'a Catalog,
}

impl<'a> Resolver<'a> {
    /// Returns the gene's name that spells `variant` most closely.
    ///
    /// Papers write the alleles of a polymorphism in either order and on either strand. That does
    /// not apply to a pathogenic variant, to a name on a `stated` sequence, or to a name that fits
    /// the reference as written.
    fn find_name(self, variant: &Variant, stated: StatedSequence) -> Option<Name<&'a str>> {
        let find_name = |spelling: &Variant| self.catalog.find_name(self.gene.id(), spelling);
        find_name(variant).or_else(|| {
            let is_exact = stated != StatedSequence::None
                || is_explicit(variant) && self.gene.compare(variant) == Fit::Match;
            let spellings = if is_exact { Vec::new() } else { list_other_spellings(variant) };
            let name = spellings.iter().find_map(find_name)?;
            (!self.catalog.is_pathogenic(name.entry_index)).then_some(name)
        })
    }

    /// Returns the rs number of `description` if many papers give it that number.
    pub fn find_frequent_rs_number(self, description: &Description) -> Option<u32> {
        let name = self.catalog.find_name(self.gene.id(), description.get_variant()?)?;
        let is_frequent = name.count >= MIN_OVERRULING_COUNT;
        is_frequent.then(|| self.catalog.get_entry(name.entry_index).rs_number)?
    }

    /// `document_offset` is a legacy protein numbering that the document is known to use.
    pub fn resolve(self, description: &Description, document_offset: Option<i64>) -> Resolution {
        let Some(variant) = description.get_variant() else { return Resolution::default() };
        let mut stated_sequence = match description.accession.as_deref() {
            Some(accession) if self.gene.has_accession(accession) => StatedSequence::Mane,
            Some(accession) if is_numbered_accession(accession) => StatedSequence::Other,
            _ if description.locate_on_chromosome().is_some() => StatedSequence::Chromosome,
            _ => StatedSequence::None,
        };
        let mut variant = variant.clone();
        if let Some(coding) = self.convert_to_coding(description) {
            (variant, stated_sequence) = (Variant::Nucleotide(coding), StatedSequence::Mane);
        } else if let Variant::Nucleotide(dna) = &mut variant
            && dna.coordinates == Some(Coordinates::Rna)
            && dna.get_substitution().is_some()
        {
            dna.coordinates = Some(Coordinates::Coding);
        }
        let fit = self.gene.compare(&variant);
        let mut resolution = self
            .resolve_known_name(&variant, fit, stated_sequence)
            .or_else(|| self.resolve_shifted_name(&variant, fit, stated_sequence))
            .or_else(|| self.resolve_intron_name(&variant, stated_sequence))
            .unwrap_or_else(|| {
                self.resolve_by_sequence(&variant, fit, stated_sequence, document_offset)
            });
        // Only the numbering of MANE is current, although another one also gives an identity.
        let is_current = match (&variant, &resolution.entry) {
            (Variant::Nucleotide(_), Some((_, entry))) => entry.is_on_mane,
            (Variant::Nucleotide(_), None) => true,
            _ => self.gene.has_mane_protein(),
        };
        resolution.check.take_if(|check| *check == ReferenceCheck::Renumbered && !is_current);
        resolution.stated_sequence = stated_sequence;
        if let (Variant::StarAllele { gene, allele }, None) = (&variant, &resolution.entry) {
            resolution.haplotype_id = Some(format_star_allele(gene, allele, Some(self.gene)));
        }
        resolution
    }

    fn convert_to_coding(self, description: &Description) -> Option<NucleotideVariant> {
        let (chromosome, dna) = description.locate_on_chromosome()?;
        let is_in_gene = self.gene.chromosome() == Some(chromosome)
            && self.gene.contains(dna.location.get_ends()?[0].number);
        self.gene.get_transcript().filter(|_| is_in_gene)?.convert_to_coding(dna)
    }

    fn resolve_known_name(
        self,
        variant: &Variant,
        fit: Fit,
        stated: StatedSequence,
    ) -> Option<Resolution> {
        let name = self.find_name(variant, stated)?;
        let entry = self.catalog.get_entry(name.entry_index);
        if name.count == 1 && entry.is_pathogenic && is_distant_alias(variant, &entry) {
            return None;
        }
        // tmVar looks a legacy name up as written, and finds a variant of another isoform.
        if let Variant::Protein(protein) = variant
            && (fit, entry.is_confirmed) == (Fit::Mismatch, false)
            && self
                .list_shifted(protein, None)
                .any(|it| self.find_entry(&Variant::Protein(it)).is_some())
        {
            return None;
        }
        let current = match variant {
            Variant::Protein(_) => entry.protein.clone().map(Variant::Protein),
            Variant::Nucleotide(_) => entry.dna.clone().map(Variant::Nucleotide),
            _ => None,
        };
        let is_literal =
            current.as_ref().is_some_and(|current| format_key(current) == format_key(variant));
        let is_overruling = name.count >= MIN_OVERRULING_COUNT && stated != StatedSequence::Mane;
        // The name may also denote another change than the catalog's.
        let is_ambiguous = match stated {
            StatedSequence::Other => variant.as_nucleotide().is_some(),
            StatedSequence::Mane if fit == Fit::Mismatch => !is_literal,
            _ => !is_literal && fit == Fit::Match && is_explicit(variant),
        };
        if is_ambiguous && !is_overruling {
            return None;
        }
        let is_comparable = entry.is_confirmed && entry.gene_id == self.gene.id();
        let mut current = current.filter(|_| is_comparable || is_literal && is_explicit(variant));
        let is_same_position = current.as_ref().is_some_and(|current| match (current, variant) {
            (Variant::Protein(left), Variant::Protein(right)) => {
                left.first.position == right.first.position
            }
            (Variant::Nucleotide(left), Variant::Nucleotide(right)) => {
                left.location == right.location
            }
            _ => false,
        });
        let check = match &current {
            Some(_) if fit == Fit::Match && is_literal => Some(ReferenceCheck::Match),
            Some(_) if is_same_position => self.report_mismatch(variant, fit, stated),
            Some(_) => Some(ReferenceCheck::Renumbered),
            None => None,
        };
        // The catalog has the short form of a frameshift.
        if let (Some(Variant::Protein(current)), Variant::Protein(written)) =
            (&mut current, variant)
            && written.get_substitution().is_none()
        {
            *current = written.shift(current.first.position - written.first.position);
        }
        let entry = Some((name.entry_index, entry));
        Some(Resolution { check, current, entry, ..Resolution::default() })
    }

    /// Resolves an indel by its most 3′ name, under which the catalog also stores its aliases.
    fn resolve_shifted_name(
        self,
        variant: &Variant,
        fit: Fit,
        stated: StatedSequence,
    ) -> Option<Resolution> {
        let is_shiftable = fit >= Fit::Plausible && stated != StatedSequence::Other;
        let shifted = is_shiftable.then(|| self.gene.shift_indel(variant))?;
        (shifted != *variant).then(|| self.resolve_known_name(&shifted, fit, stated))?
    }

    /// Resolves a name such as `IVS7-2A>G`. Old papers may number the introns otherwise than MANE
    /// does. So either that transcript must be stated, or the change must be known in this intron
    /// and in none of its neighbours.
    fn resolve_intron_name(self, variant: &Variant, stated: StatedSequence) -> Option<Resolution> {
        let convert = |offset| self.convert_intron_name(variant, offset);
        let current = convert(0)?;
        let entry = self.find_entry(&current);
        let mut others = (1..=MAX_INTRON_OFFSET).flat_map(|it| [-it, it]).filter_map(convert);
        let is_certain = stated == StatedSequence::Mane
            || entry.is_some() && others.all(|other| self.find_entry(&other).is_none());
        let (check, current) = (Some(ReferenceCheck::Renumbered), Some(current));
        is_certain.then(|| Resolution { check, current, entry, ..Resolution::default() })
    }

    /// Converts the `IVS` positions of `variant` to `c.` positions on the MANE Select transcript,
    /// after adding `intron_offset` to the intron's number.
    pub fn convert_intron_name(self, variant: &Variant, intron_offset: i64) -> Option<Variant> {
        let dna = variant.as_nucleotide()?;
        let ends = dna.location.get_ends()?;
        let is_legacy = ends.iter().all(|position| position.origin == Origin::Intron);
        let transcript = is_legacy.then(|| self.gene.get_transcript())??;
        let [first, last] =
            ends.map(|at| transcript.locate_in_intron(at.number + intron_offset, at.offset));
        let location =
            if first == last { Location::Point(first?) } else { Location::Range(first?, last?) };
        let coordinates = Some(Coordinates::Coding);
        let converted = NucleotideVariant { coordinates, location, edit: dna.edit.clone() };
        Some(Variant::Nucleotide(converted)).filter(|converted| converted.hgvs().is_some())
    }

    fn resolve_by_sequence(
        self,
        variant: &Variant,
        fit: Fit,
        stated: StatedSequence,
        document_offset: Option<i64>,
    ) -> Resolution {
        let (check, current) = match variant {
            Variant::Protein(protein) if fit == Fit::Mismatch => {
                match self
                    .renumber(protein, document_offset)
                    .filter(|_| stated != StatedSequence::Mane)
                {
                    Some(current) => {
                        (Some(ReferenceCheck::Renumbered), Some(Variant::Protein(current)))
                    }
                    None => (self.report_mismatch(variant, fit, stated), None),
                }
            }
            Variant::Nucleotide(_) if stated == StatedSequence::Other => (None, None),
            _ if fit >= Fit::Plausible => {
                let is_match = fit == Fit::Match && is_explicit(variant);
                (is_match.then_some(ReferenceCheck::Match), Some(variant.clone()))
            }
            _ => (self.report_mismatch(variant, fit, stated), None),
        };
        let current = current.map(|current| self.gene.shift_indel(&current));
        let entry = current.as_ref().and_then(|current| self.find_entry(current));
        Resolution { check, current, entry, ..Resolution::default() }
    }

    /// Converts `variant`, which does not match as written, from a legacy numbering.
    pub fn renumber(
        self,
        variant: &ProteinVariant,
        document_offset: Option<i64>,
    ) -> Option<ProteinVariant> {
        let mut matches = self.list_shifted(variant, document_offset);
        match matches.next() {
            Some(first) => matches.all(|other| other == first).then_some(first),
            None => self.gene.convert_from_isoform(variant),
        }
    }

    /// Returns `variant` after each legacy offset that makes it match.
    fn list_shifted(
        self,
        variant: &ProteinVariant,
        document_offset: Option<i64>,
    ) -> impl Iterator<Item = ProteinVariant> {
        let offsets = document_offset.into_iter().chain(self.catalog.list_offsets(self.gene.id()));
        offsets.map(|offset| variant.shift(offset)).filter(move |shifted| {
            self.gene.compare(&Variant::Protein(shifted.clone())) == Fit::Match
        })
    }

    /// A mismatch is reported only against a sequence that is surely the one that `variant` means.
    fn report_mismatch(
        self,
        variant: &Variant,
        fit: Fit,
        stated: StatedSequence,
    ) -> Option<ReferenceCheck> {
        let is_intronic = variant
            .as_nucleotide()
            .and_then(|dna| dna.location.get_ends())
            .is_some_and(|ends| ends.iter().any(|position| position.offset != 0));
        let is_exact = self.gene.get_protein().is_some_and(|p| p.status == ProteinStatus::Exact);
        let is_certain = match stated {
            StatedSequence::Mane => is_intronic || is_exact,
            StatedSequence::None => !is_intronic && is_exact,
            StatedSequence::Other | StatedSequence::Chromosome => false,
        };
        (fit == Fit::Mismatch && is_certain && is_explicit(variant))
            .then_some(ReferenceCheck::Mismatch)
    }

    /// Returns the entry of a change in `current` numbering, which the catalog may have only at the
    /// other level.
    pub fn find_entry(self, current: &Variant) -> Option<(usize, Entry)> {
        let find_literal = |variant: Variant| {
            let index = self.catalog.find_name(self.gene.id(), &variant)?.entry_index;
            let entry = self.catalog.get_entry(index);
            let literal = match variant {
                Variant::Protein(_) => Variant::Protein(entry.protein.clone()?),
                _ => Variant::Nucleotide(entry.dna.clone()?),
            };
            (format_key(&literal) == format_key(&variant)).then_some((index, entry))
        };
        find_literal(current.clone()).or_else(|| {
            let mut entries = match current {
                Variant::Protein(protein) => {
                    let causes = list_causal_substitutions(protein).into_iter();
                    let entries = causes.map(Variant::Nucleotide).filter_map(find_literal);
                    Vec::from_iter(entries.filter(|(_, entry)| {
                        entry.protein.as_ref().is_none_or(|known| *known == protein.shorten())
                    }))
                }
                Variant::Nucleotide(dna) => {
                    let effects = self.gene.translate(dna).into_iter();
                    let entries = effects.map(Variant::Protein).filter_map(find_literal);
                    Vec::from_iter(entries.filter(|(_, entry)| entry.dna.is_none()))
                }
                _ => Vec::new(),
            };
            entries.pop().filter(|_| entries.is_empty())
        })
    }

    /// Switches `description` to its alternative reading if the reference supports that better, and
    /// then returns it.
    pub fn select_reading(self, description: &mut Description) -> Option<&Variant> {
        let is_preferred = self.prefers_alternative(description);
        description.subject = Subject::Change(description.alternative.take_if(|_| is_preferred)?);
        description.get_variant()
    }

    fn prefers_alternative(self, description: &Description) -> bool {
        let Some((variant, alternative)) =
            description.get_variant().zip(description.alternative.as_ref())
        else {
            return false;
        };
        let count =
            |variant| self.catalog.find_name(self.gene.id(), variant).map_or(0, |n| n.count);
        let is_matching_protein = |variant: &Variant| {
            variant.as_protein().is_some_and(|protein| {
                self.gene.compare(variant) == Fit::Match || self.renumber(protein, None).is_some()
            })
        };
        match (count(variant), count(alternative)) {
            // A residue matches by chance far less often than a base does.
            (0, 0) => is_matching_protein(alternative),
            (own, other) if is_matching_protein(variant) => {
                other > MIN_OVERRULING_COUNT * (own + 1)
            }
            // tmVar also files protein changes under DNA.
            (own, other) if is_matching_protein(alternative) => MIN_OVERRULING_COUNT * other > own,
            (own, other) => other > own,
        }
    }
}

/// Whether `variant` and `entry` are coding substitutions that are further apart than
/// [`MAX_SINGLETON_ALIAS_DISTANCE`].
fn is_distant_alias(variant: &Variant, entry: &Entry) -> bool {
    let get_number = |dna: &NucleotideVariant| {
        let [position, _] = dna.location.get_ends()?;
        let is_coding = position.is_in_cds() && dna.coordinates != Some(Coordinates::Genomic);
        (is_coding && dna.get_substitution().is_some()).then_some(position.number)
    };
    let written = variant.as_nucleotide().and_then(get_number);
    let numbers = written.zip(entry.dna.as_ref().and_then(get_number));
    numbers.is_some_and(|(left, right)| (left - right).abs() > MAX_SINGLETON_ALIAS_DISTANCE)
}

pub(super) fn is_numbered_accession(accession: &str) -> bool {
    NUMBERED_ACCESSIONS.iter().any(|prefix| accession.starts_with(prefix))
}

/// Whether `variant` claims current numbering, as `c.677C>T` does and `677C>T` does not.
pub(super) fn is_explicit(variant: &Variant) -> bool {
    variant.as_nucleotide().is_none_or(|dna| dna.coordinates == Some(Coordinates::Coding))
}

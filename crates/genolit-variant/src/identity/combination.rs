//! Combines the resolved names of one variant into its identity.

use genolit_core::ReferenceCheck;

use super::description::{Description, Subject};
use super::naming::{format_change_id, format_entry_id, format_genomic, format_star_allele};
use super::repeats::format_repeat;
use super::resolution::{Resolution, Resolver, StatedSequence, is_explicit, is_numbered_accession};
use crate::reference::catalog::{Entry, format_key};
use crate::reference::comparison::list_causal_substitutions;
use crate::{Coordinates, Fit, Gene, NucleotideVariant, ProteinVariant, Reference, Variant};

/// The gene of a variant.
#[derive(Clone, Copy, Debug)]
pub(super) enum Locus<'a> {
    Human(Gene<'a>),
    /// The id of a gene that is not in the reference.
    Other(&'a str),
    Unknown,
}

impl<'a> Locus<'a> {
    pub fn get_human_gene(self) -> Option<Gene<'a>> {
        if let Self::Human(gene) = self { Some(gene) } else { None }
    }
}

/// All that is known about one variant.
#[derive(Clone, Debug, Default)]
pub(super) struct Combination {
    pub id: Option<String>,
    /// One for each description.
    pub resolutions: Vec<Resolution>,
    /// The change on the MANE Select transcript that the descriptions state.
    pub dna: Option<NucleotideVariant>,
    /// The change on the preferred protein that they state or imply.
    pub protein: Option<ProteinVariant>,
    /// Its catalog entry, with that entry's index.
    pub entry: Option<(usize, Entry)>,
    pub genomic: Option<String>,
}

/// `descriptions` denote one variant at `locus`. `document_offset` is a legacy protein numbering
/// that their document uses.
pub(super) fn combine(
    reference: &Reference,
    locus: Locus,
    descriptions: &[Description],
    document_offset: Option<i64>,
) -> Combination {
    let resolver =
        locus.get_human_gene().map(|gene| Resolver { gene, catalog: reference.catalog() });
    let resolutions = descriptions.iter().map(|description| {
        resolver.map(|resolver| resolver.resolve(description, document_offset)).unwrap_or_default()
    });
    let mut combination = Combination { resolutions: resolutions.collect(), ..Default::default() };
    if let Some(resolver) = resolver {
        combination.corroborate(resolver, descriptions);
        combination.select_changes(resolver.gene);
    }
    let rs_number = descriptions.iter().find_map(Description::get_rs_number);
    combination.entry = combination.select_entry(reference, locus, rs_number);
    combination.genomic = combination.derive_genomic(reference, locus, descriptions);
    combination.id = combination.format_id(reference, locus, descriptions, rs_number);
    combination
}

impl Combination {
    /// Returns the catalog's allele at `index`.
    pub fn from_entry(reference: &Reference, index: usize) -> Self {
        let entry = reference.catalog().get_entry(index);
        let id = format_entry_id(reference, &entry);
        let combination = Self { id, entry: Some((index, entry)), ..Self::default() };
        Self { genomic: combination.derive_genomic(reference, Locus::Unknown, &[]), ..combination }
    }

    /// Lets a DNA change and a protein change that agree vouch for each other's numbering.
    fn corroborate(&mut self, resolver: Resolver, descriptions: &[Description]) {
        let variants = || descriptions.iter().map(Description::get_variant).enumerate();
        let find_dna = variants().find_map(|(index, variant)| {
            let is_coding = resolver.gene.compare(variant?) >= Fit::Plausible;
            variant?.as_nucleotide().filter(|_| is_coding).map(|dna| (index, dna))
        });
        let find_protein = variants().find_map(|(index, p)| Some((index, p?.as_protein()?)));
        let Some(((dna_index, dna), (protein_index, protein))) = find_dna.zip(find_protein) else {
            return;
        };
        let accept = |resolution: &mut Resolution, current: Variant| {
            resolution.entry = resolution.entry.take().or_else(|| resolver.find_entry(&current));
            resolution.current = Some(current);
        };
        let resolutions = &mut self.resolutions;
        if resolutions[protein_index].check == Some(ReferenceCheck::Match) {
            if resolutions[dna_index].current.is_none() && dna.agrees_with(protein) {
                let current = resolver.gene.shift_indel(&Variant::Nucleotide(dna.clone()));
                accept(&mut resolutions[dna_index], current);
            }
        } else if resolutions[protein_index].current.is_none()
            && resolutions[dna_index].check == Some(ReferenceCheck::Match)
            && let Some(current) = resolver
                .gene
                .translate(dna)
                .into_iter()
                .filter(|effect| effect.get_substitution().is_some())
                .find(|effect| effect.get_substitution() == protein.get_substitution())
        {
            resolutions[protein_index].check = Some(ReferenceCheck::Renumbered);
            accept(&mut resolutions[protein_index], Variant::Protein(current));
        }
    }

    fn select_changes(&mut self, gene: Gene) {
        let currents = self.resolutions.iter().filter_map(|resolution| resolution.current.as_ref());
        let protein = currents.clone().find_map(Variant::as_protein).map(ProteinVariant::shorten);
        // A change without a prefix that contradicts the protein change has another numbering.
        let changes = currents.filter(|current| {
            current.as_nucleotide().is_some_and(|dna| {
                is_explicit(current) || protein.as_ref().is_none_or(|p| dna.agrees_with(p))
            })
        });
        let dna = changes.min_by_key(|current| !is_explicit(current));
        self.dna = dna
            .and_then(Variant::as_nucleotide)
            .map(|dna| NucleotideVariant { coordinates: Some(Coordinates::Coding), ..dna.clone() });
        let mut effects = self.dna.as_ref().map(|dna| gene.translate(dna)).unwrap_or_default();
        let implied = effects.pop().filter(|_| effects.is_empty());
        self.protein = protein.or(implied);
    }

    fn select_entry(
        &self,
        reference: &Reference,
        locus: Locus,
        rs_number: Option<u64>,
    ) -> Option<(usize, Entry)> {
        let named = self.resolutions.iter().filter_map(|resolution| resolution.entry.as_ref());
        let named = named.filter(|(_, entry)| !self.contradicts(entry)).min_by_key(|(_, entry)| {
            let has_other_number =
                rs_number.is_some() && entry.rs_number.map(u64::from) != rs_number;
            (has_other_number, !entry.is_confirmed, entry.dna.is_none())
        });
        if let Some(entry) = named {
            return Some(entry.clone());
        }
        let catalog = reference.catalog();
        let alleles =
            catalog.find_alleles(rs_number?).map(|index| (index, catalog.get_entry(index)));
        let has_change = self.dna.is_some() || self.protein.is_some();
        alleles.into_iter().find(|(_, entry)| {
            let is_same_gene =
                locus.get_human_gene().is_some_and(|gene| gene.id() == entry.gene_id);
            entry.is_default && !(has_change && is_same_gene && self.contradicts(entry))
        })
    }

    /// Whether the stated changes are another allele than the confirmed ones of `entry`.
    fn contradicts(&self, entry: &Entry) -> bool {
        let differs_in_dna =
            self.dna.as_ref().zip(entry.dna.as_ref()).is_some_and(|(own, known)| {
                own.get_substitution().is_some() && own.location == known.location && own != known
                    || own.compute_length_change() != known.compute_length_change()
                    || own.get_substitution().is_some() != known.get_substitution().is_some()
            });
        let proteins = self.protein.as_ref().zip(entry.protein.as_ref());
        let differs_in_protein = proteins.is_some_and(|(own, known)| {
            own.get_substitution().is_some() && known.get_substitution().is_some() && own != known
        });
        entry.is_confirmed && (differs_in_dna || differs_in_protein)
    }

    /// Returns the GRCh38 name, if the transcript that the DNA change is numbered on is certain.
    fn derive_genomic(
        &self,
        reference: &Reference,
        locus: Locus,
        descriptions: &[Description],
    ) -> Option<String> {
        if let Some((chromosome, dna)) =
            descriptions.iter().find_map(Description::locate_on_chromosome)
        {
            return Some(format!("{chromosome}:{}", Variant::Nucleotide(dna.clone()).hgvs()?));
        }
        let has_check = |check| self.resolutions.iter().any(|name| name.check == Some(check));
        if let Some((gene, dna)) = locus.get_human_gene().zip(self.dna.as_ref()) {
            let is_stated = |stated| {
                self.resolutions.iter().any(|name| {
                    let current = name.current.as_ref().and_then(Variant::as_nucleotide);
                    name.stated_sequence == stated
                        && current.is_some_and(|c| c.location == dna.location)
                })
            };
            let mut proteins =
                self.resolutions.iter().filter_map(|name| name.current.as_ref()?.as_protein());
            let is_at_boundary = dna.location.get_ends().is_some_and(|ends| ends[0].offset != 0)
                && has_check(ReferenceCheck::Match);
            let is_certain = is_stated(StatedSequence::Mane)
                || gene.is_mitochondrial()
                || !is_stated(StatedSequence::Other)
                    && (is_at_boundary
                        || gene.has_mane_protein()
                            && proteins.any(|protein| dna.agrees_with(protein)));
            if is_certain {
                return format_genomic(gene, dna);
            }
        }
        // The codon of an old protein sequence may not have the base, although the exons are right.
        let on_mane = descriptions.iter().zip(&self.resolutions).find_map(|(description, name)| {
            let is_on_mane = name.stated_sequence == StatedSequence::Mane && name.check.is_none();
            description.get_change_in(Coordinates::Coding).filter(|_| is_on_mane)
        });
        if let Some((gene, dna)) = locus.get_human_gene().zip(on_mane) {
            return format_genomic(gene, dna);
        }
        let (_, entry) = self.entry.as_ref().filter(|(_, entry)| entry.is_on_mane)?;
        let names_only_protein = self.dna.is_none()
            && descriptions.iter().all(|description| {
                description.named_gene_id.is_none()
                    && description.get_variant().is_some_and(|name| name.as_protein().is_some())
            });
        let has_several_causes = self
            .protein
            .as_ref()
            .is_some_and(|protein| list_causal_substitutions(protein).len() > 1);
        let dna = entry.dna.as_ref().filter(|&known| {
            self.dna.as_ref().is_none_or(|own| own == known)
                && !(names_only_protein && has_several_causes)
        });
        format_genomic(reference.sequences().get_gene(entry.gene_id)?, dna?)
    }

    /// Whether any name shows that the change is in current numbering. A position without a prefix
    /// may be a legacy one, even if its base fits the codon, as half of all wrong ones do.
    fn is_numbering_known(&self, gene: Gene) -> bool {
        // An intron offset that fits an exon boundary, or a `*`, shows it.
        let is_noncoding = |dna: &NucleotideVariant| {
            dna.location.get_ends().is_some_and(|[first, _]| !first.is_in_cds())
        };
        gene.is_mitochondrial()
            || self.dna.as_ref().is_none_or(is_noncoding)
            || self.resolutions.iter().any(|name| {
                name.stated_sequence == StatedSequence::Mane
                    || name.current.as_ref().is_some_and(is_explicit)
            })
    }

    fn format_id(
        &self,
        reference: &Reference,
        locus: Locus,
        descriptions: &[Description],
        rs_number: Option<u64>,
    ) -> Option<String> {
        let gene = locus.get_human_gene();
        let change_id =
            gene.and_then(|gene| format_change_id(gene, self.dna.as_ref(), self.protein.as_ref()));
        if let Some((_, entry)) = &self.entry {
            return format_entry_id(reference, entry).or(change_id);
        }
        let change_id =
            change_id.filter(|_| gene.is_some_and(|gene| self.is_numbering_known(gene)));
        // Outside the coding sequence, papers more often give an rs number than a position.
        let is_coding = self.protein.is_some()
            || self.dna.as_ref().and_then(|dna| dna.location.get_ends()).is_some_and(|ends| {
                ends[0].is_in_cds() || gene.is_some_and(Gene::is_mitochondrial)
            });
        let rs_id = rs_number.map(|number| Variant::RsNumber(number).to_string());
        let ids = if is_coding { change_id.or(rs_id) } else { rs_id.or(change_id) };
        ids.or_else(|| format_written_id(locus, descriptions))
    }
}

/// Returns the id of a variant that the reference cannot confirm, from its name as written.
fn format_written_id(locus: Locus, descriptions: &[Description]) -> Option<String> {
    let owner = match locus {
        Locus::Human(gene) => Some(gene.symbol()),
        Locus::Other(id) => Some(id),
        Locus::Unknown => None,
    };
    let format_id = |description: &Description| {
        let variant = match &description.subject {
            Subject::Change(Variant::Unlocated(_)) => return None,
            Subject::Change(variant) => variant,
            Subject::Label(label) => return Some((0, format!("{}:{label}", owner?))),
            Subject::Repeat(motif) => {
                let repeat = format_repeat(motif, locus.get_human_gene().map(Gene::id));
                return Some((4, format!("{}:{repeat}", owner?)));
            }
        };
        let accession = description.accession.as_deref().unwrap_or_default();
        Some(match variant {
            Variant::StarAllele { gene, allele } => {
                (0, format_star_allele(gene, allele, locus.get_human_gene()))
            }
            Variant::Protein(protein) => {
                let rank = if protein.get_substitution().is_some() { 1 } else { 3 };
                (rank, format!("{}:p.{}", owner?, protein.shorten()))
            }
            _ if description.get_change_in(Coordinates::Mitochondrial).is_some() => {
                (0, variant.to_string())
            }
            _ if accession.starts_with("NC_")
                && description.get_change_in(Coordinates::Genomic).is_some() =>
            {
                (3, format!("{accession}:{variant}"))
            }
            _ if is_numbered_accession(accession) => {
                (2, format!("{}:{variant}", accession.split('.').next()?))
            }
            Variant::Nucleotide(dna) if dna.coordinates.is_some() && variant.hgvs().is_some() => {
                (2, format!("{}:{variant}", owner?))
            }
            _ => (3, format!("{}:{}", owner?, format_key(variant))),
        })
    };
    descriptions.iter().filter_map(format_id).min().map(|(_, id)| id)
}

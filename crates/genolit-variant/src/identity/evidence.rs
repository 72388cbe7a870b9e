//! What the reference says about the gene of a variant.

use genolit_core::{Document, Mention};

use super::description::{Description, Subject};
use super::repeats::list_repeat_genes;
use super::resolution::{Resolver, is_explicit};
use super::spellings::list_other_spellings;
use crate::reference::sequences::MITOCHONDRIAL_GENOME;
use crate::{Coordinates, Fit, Found, Gene, Reference, Variant};

/// Bounds the work for a variant with many spellings.
const MAX_DESCRIPTIONS: usize = 8;
/// A name is well known if one gene has it this often, and in `MIN_DOMINANT_PERCENT` of all cases.
const MIN_WELL_KNOWN_COUNT: u32 = 100;
const MIN_DOMINANT_PERCENT: u64 = 90;

/// How strongly the reference supports a gene as that of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// The gene's protein has another residue there, in every known numbering.
    ResidueMismatch,
    /// The DNA change does not fit its transcript, or the rs number is known in another gene.
    Unlikely,
    /// There is nothing to compare.
    Neutral,
    /// The DNA change fits its codon or exon boundary.
    BaseMatch,
    /// The gene's protein has that residue there.
    ResidueMatch,
    /// The variant is known in this gene.
    Known,
}

/// The mentions of one variant, for comparison with candidate genes.
#[derive(Debug)]
pub struct GeneEvidence<'a> {
    reference: &'a Reference,
    descriptions: Vec<Description>,
    /// For each description, the ids of the genes in which the catalog has it.
    known_gene_ids: Vec<Vec<u32>>,
}

impl<'a> GeneEvidence<'a> {
    /// `mentions` of `doc` denote one variant, and have their normal forms.
    pub fn new<'m>(
        reference: &'a Reference,
        doc: &Document,
        mentions: impl IntoIterator<Item = &'m Mention>,
    ) -> Self {
        let mut descriptions = Vec::new();
        for description in mentions.into_iter().filter_map(|m| Description::from_mention(doc, m)) {
            if descriptions.len() < MAX_DESCRIPTIONS && !descriptions.contains(&description) {
                descriptions.push(description);
            }
        }
        Self::from_descriptions(reference, descriptions)
    }

    /// Returns the evidence of one match of the grammar in `text`.
    pub(super) fn from_match(reference: &'a Reference, text: &str, found: &Found) -> Self {
        let description =
            found.variant.clone().map(|it| Description::from_variant(it, text, found.span));
        Self::from_descriptions(reference, Vec::from_iter(description))
    }

    pub(super) fn from_descriptions(
        reference: &'a Reference,
        descriptions: Vec<Description>,
    ) -> Self {
        let known_gene_ids =
            descriptions.iter().map(|name| list_known_genes(reference, name)).collect();
        Self { reference, descriptions, known_gene_ids }
    }

    /// Returns the gene that a mention determines by itself: by a common name, a MANE Select
    /// transcript, or a GRCh38 or mitochondrial position.
    pub fn find_stated_gene(&self) -> Option<Gene<'a>> {
        self.descriptions
            .iter()
            .find_map(|description| description.find_stated_gene(self.reference))
    }

    /// Whether the variant is in the mitochondrial genome, and so in no nuclear gene.
    pub fn is_mitochondrial(&self) -> bool {
        self.descriptions
            .iter()
            .any(|name| name.get_change_in(Coordinates::Mitochondrial).is_some())
    }

    /// Returns the support for `gene`: the best of any mention, unless only a base matches and a
    /// residue does not.
    pub fn compute_support(&self, gene: Gene) -> Support {
        let supports = self.descriptions.iter().zip(&self.known_gene_ids).map(|(name, ids)| {
            let is_stated = name.accession.as_ref().is_some_and(|name| gene.has_accession(name));
            match name.get_rs_number() {
                _ if is_stated || ids.contains(&gene.id()) => Support::Known,
                Some(_) if !ids.is_empty() => Support::Unlikely,
                _ => self.compare(name, gene),
            }
        });
        let supports = Vec::from_iter(supports.filter(|&support| support != Support::Neutral));
        match supports.iter().max() {
            Some(&best) if best >= Support::ResidueMatch => best,
            _ => supports.into_iter().min().unwrap_or(Support::Neutral),
        }
    }

    fn compare(&self, description: &Description, gene: Gene) -> Support {
        let catalog = self.reference.catalog();
        let Some(variant) = description.get_variant() else { return Support::Neutral };
        match (variant, gene.compare(variant)) {
            (Variant::Protein(_), Fit::Match) => Support::ResidueMatch,
            (Variant::Protein(protein), Fit::Mismatch) => {
                match (Resolver { gene, catalog }).renumber(protein, None) {
                    Some(_) => Support::ResidueMatch,
                    // Papers write the alleles of a polymorphism in either order.
                    None if protein.swap_residues().is_some_and(|swapped| {
                        gene.compare(&Variant::Protein(swapped)) == Fit::Match
                    }) =>
                    {
                        Support::Neutral
                    }
                    None if description.alternative.is_some() => Support::Unlikely,
                    None => Support::ResidueMismatch,
                }
            }
            (_, Fit::Match) => Support::BaseMatch,
            // A position without a prefix often has a legacy numbering.
            (Variant::Nucleotide(dna), Fit::Mismatch) if dna.coordinates.is_some() => {
                Support::Unlikely
            }
            _ => Support::Neutral,
        }
    }

    /// Whether a mention names a residue of the protein.
    pub fn has_protein_change(&self) -> bool {
        self.descriptions
            .iter()
            .any(|name| name.get_variant().is_some_and(|v| v.as_protein().is_some()))
    }

    /// Whether every name is written as papers write a pathogen's variants: as a protein change, or
    /// as letters that may be one, such as "A1762T".
    pub fn may_be_microbial(&self) -> bool {
        let is_microbial = |name: &Description| {
            name.get_variant()
                .into_iter()
                .chain(&name.alternative)
                .any(|it| it.as_protein().is_some())
        };
        !self.descriptions.is_empty() && self.descriptions.iter().all(is_microbial)
    }

    /// Returns the genes in which the variant is known. A gene may occur several times.
    pub fn list_known_genes(&self) -> impl Iterator<Item = Gene<'a>> {
        self.known_gene_ids
            .iter()
            .flatten()
            .filter_map(|&id| self.reference.sequences().get_gene(id))
    }

    /// Returns the distinct ids of the genes in which the variant's protein change is known. It omits
    /// a gene whose catalog entry the reference does not confirm.
    pub fn list_known_gene_ids(&self) -> Vec<u32> {
        let known = self.descriptions.iter().zip(&self.known_gene_ids);
        let known =
            known.filter(|(name, _)| name.get_variant().is_some_and(|v| v.as_protein().is_some()));
        let catalog = self.reference.catalog();
        let mut ids = Vec::new();
        for (description, gene_ids) in known {
            ids.extend(gene_ids.iter().copied().filter(|&gene_id| {
                let name = description
                    .get_variant()
                    .and_then(|variant| catalog.find_name(gene_id, variant));
                name.is_none_or(|name| catalog.is_confirmed(name.entry_index))
            }));
        }
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// Returns the gene at the position of a substitution without a prefix, such as "G8363A", if
    /// that position counts along the mitochondrial genome.
    pub fn locate_in_mitochondrion(&self) -> Option<Gene<'a>> {
        let mut changes =
            self.descriptions.iter().filter_map(|name| name.get_variant()?.as_nucleotide());
        let dna =
            changes.find(|dna| dna.coordinates.is_none() && dna.get_substitution().is_some())?;
        let [position, _] = dna.location.get_ends().filter(|ends| ends[0].is_in_cds())?;
        match self.reference.sequences().find_by_position(MITOCHONDRIAL_GENOME, position.number)[..]
        {
            [gene] => Some(gene),
            _ => None,
        }
    }

    /// Returns the gene that nearly all papers mean by one of the variant's names.
    pub fn find_well_known_gene(&self) -> Option<Gene<'a>> {
        let gene_id = self.descriptions.iter().find_map(|name| self.find_dominant_gene(name))?;
        self.reference.sequences().get_gene(gene_id)
    }

    fn find_dominant_gene(&self, description: &Description) -> Option<u32> {
        let catalog = self.reference.catalog();
        match &description.subject {
            Subject::Repeat(motif) => {
                // A short motif also has many loci that cause no disease.
                let genes = list_repeat_genes(motif);
                genes.first().copied().filter(|_| genes.len() == 1 && motif.len() > "CCTG".len())
            }
            &Subject::Change(Variant::RsNumber(number)) => {
                let mut entries =
                    catalog.find_alleles(number).map(|index| catalog.get_entry(index));
                Some(entries.find(|entry| entry.is_confirmed)?.gene_id)
            }
            Subject::Change(Variant::StarAllele { .. }) | Subject::Label(_) => None,
            Subject::Change(variant) => {
                let top = catalog.find_names(variant).next()?;
                let entry = catalog.get_entry(top.entry_index);
                // The sources list a name under each gene that overlaps its position.
                let others =
                    catalog.find_names(variant).filter(|n| n.entry_index != top.entry_index);
                let total = u64::from(top.count) + others.map(|n| u64::from(n.count)).sum::<u64>();
                let is_dominant = 100 * u64::from(top.count) >= MIN_DOMINANT_PERCENT * total;
                (entry.is_confirmed && is_dominant && top.count >= MIN_WELL_KNOWN_COUNT)
                    .then_some(entry.gene_id)
            }
        }
    }
}

/// Returns the ids of the genes in which the variant of `description` is known.
fn list_known_genes(reference: &Reference, description: &Description) -> Vec<u32> {
    let catalog = reference.catalog();
    match &description.subject {
        Subject::Label(_) => Vec::new(),
        Subject::Repeat(motif) => list_repeat_genes(motif),
        &Subject::Change(Variant::RsNumber(number)) => {
            let names = catalog.find_alleles(number).flat_map(|index| catalog.list_names(index));
            names.map(|name| name.gene_id).collect()
        }
        Subject::Change(variant) => {
            let is_exact = variant.as_nucleotide().is_some() && is_explicit(variant);
            let spellings = if is_exact { Vec::new() } else { list_other_spellings(variant) };
            let respelled = spellings.iter().flat_map(|name| catalog.find_names(name));
            let respelled = respelled.filter(|it| !catalog.is_pathogenic(it.entry_index));
            let written = [variant].into_iter().chain(&description.alternative);
            let names = written.flat_map(|name| catalog.find_names(name)).chain(respelled);
            names.map(|name| name.gene_id).collect()
        }
    }
}

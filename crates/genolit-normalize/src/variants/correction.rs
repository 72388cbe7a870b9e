//! Replaces a variant's gene with a human gene that the reference supports better, if the text
//! points to it: by the same name, by orthology, or by a disease.

use genolit_core::{Kind, Mention};
use genolit_variant::{Gene as HumanGene, GeneEvidence, Reference, Support};

use super::genes::{GeneIndex, sample_spans};
use crate::candidates::Vocabularies;
use crate::corpus_statistics::CountKey;
use crate::features::MAX_SAMPLED_MENTIONS;
use crate::ids::HUMAN;
use crate::text::spans::get_text;

/// Bounds the diseases of a document that are compared with a gene.
const MAX_DISEASES: usize = 16;

pub(super) struct GeneCorrector<'a> {
    index: &'a GeneIndex<'a>,
    reference: &'a Reference,
    vocabularies: &'a Vocabularies,
    /// The distinct ids of the document's first diseases.
    disease_ids: Vec<String>,
    /// Whether the document names a species without genes in the lexicon. An unlinked or unnamed
    /// gene may then be of that species.
    has_unlisted_species: bool,
}

impl<'a> GeneCorrector<'a> {
    pub fn new(
        index: &'a GeneIndex<'a>,
        reference: &'a Reference,
        vocabularies: &'a Vocabularies,
        mentions: &[Mention],
    ) -> Self {
        let mut disease_ids = Vec::new();
        for link in mentions.iter().filter(|it| it.is(Kind::Disease)).flat_map(|it| &it.links) {
            if disease_ids.len() < MAX_DISEASES && !disease_ids.contains(&link.id) {
                disease_ids.push(link.id.clone());
            }
        }
        let taxa = mentions.iter().flat_map(Mention::ids);
        let mut taxa = taxa.filter_map(|id| id.strip_prefix("NCBITaxon:")?.parse().ok());
        let has_unlisted_species = taxa.any(|taxon| !vocabularies.has_genes_of(taxon));
        Self { index, reference, vocabularies, disease_ids, has_unlisted_species }
    }

    /// Returns the gene that replaces `selected`, an index into the document's genes, for the
    /// variant with `evidence` whose mention indices are `group`.
    pub fn find_replacement(
        &self,
        selected: usize,
        evidence: &GeneEvidence<'a>,
        mentions: &[Mention],
        group: &[usize],
    ) -> Option<HumanGene<'a>> {
        let Some(id) = &self.index.genes[selected].id else {
            let gene = self.find_by_name(selected, evidence, Support::ResidueMatch);
            return gene.filter(|_| !self.has_unlisted_species);
        };
        match self.reference.find_gene(id) {
            Some(gene) if evidence.compute_support(gene) >= Support::ResidueMatch => None,
            Some(_) => self.find_by_name(selected, evidence, Support::Known),
            None => self.find_ortholog(selected, evidence, mentions, group),
        }
    }

    /// Returns the only human gene with `min_support` that has one of the names of `selected`, as
    /// SLC19A1 has the name of RFC1.
    fn find_by_name(
        &self,
        selected: usize,
        evidence: &GeneEvidence,
        min_support: Support,
    ) -> Option<HumanGene<'a>> {
        let names = self.index.genes[selected].spans.iter().take(MAX_SAMPLED_MENTIONS);
        let mut names = Vec::from_iter(names.map(|&span| get_text(self.index.doc, span)));
        names.dedup();
        let entries = names.into_iter().flat_map(|name| self.vocabularies.lexicon.lookup(name));
        let entries = entries.map(|hit| hit.entry).filter(|entry| entry.taxon() == Some(HUMAN));
        let genes = entries.filter_map(|entry| self.reference.find_gene(&entry.id()));
        find_only_gene(genes.filter(|&gene| evidence.compute_support(gene) >= min_support))
    }

    /// Returns the only gene in which the variant is known, and that papers name together with one
    /// of the document's diseases.
    pub fn find_by_disease(&self, evidence: &GeneEvidence<'a>) -> Option<HumanGene<'a>> {
        find_only_gene(evidence.list_known_genes().filter(|gene| {
            let (gene_id, corpus) = (format!("NCBIGene:{}", gene.id()), &self.vocabularies.corpus);
            let mut diseases = self.disease_ids.iter().filter(|_| !self.has_unlisted_species);
            diseases.any(|disease| corpus.get_count(CountKey::Association(&gene_id, disease)) > 0)
        }))
    }

    /// Returns the human ortholog of `selected` if the variant matches it. A paper on an animal model
    /// also reports patients' variants, and the linker selects one species for each name. The
    /// animal's own symbol beside the variant, as in "Kras G12D", keeps the animal's gene.
    fn find_ortholog(
        &self,
        selected: usize,
        evidence: &GeneEvidence,
        mentions: &[Mention],
        group: &[usize],
    ) -> Option<HumanGene<'a>> {
        let (doc, gene) = (self.index.doc, &self.index.genes[selected]);
        let ortholog = self.reference.find_gene(gene.human_id.as_ref()?)?;
        let has_own_symbol = sample_spans(mentions, group).any(|span| {
            let sentence = doc.sentence_at(span);
            let nearest = gene.spans.partition_point(|it| it.start < span.start).saturating_sub(1);
            let neighbours = gene.spans[nearest..].iter().take(2);
            let nearest = neighbours.min_by_key(|&&it| doc.sentence_at(it) != sentence);
            let name = nearest.map_or("", |&it| get_text(doc, it));
            name == gene.name || is_rodent_symbol(name)
        });
        let is_match = evidence.compute_support(ortholog) >= Support::BaseMatch;
        (is_match && !has_own_symbol).then_some(ortholog)
    }
}

/// Returns the first of `genes` if all are equal.
pub(super) fn find_only_gene<'a>(
    mut genes: impl Iterator<Item = HumanGene<'a>>,
) -> Option<HumanGene<'a>> {
    genes.next().filter(|&first| genes.all(|gene| gene == first))
}

/// Whether `name` is capitalized like "Dyx1c1".
fn is_rodent_symbol(name: &str) -> bool {
    name.strip_prefix(char::is_uppercase).is_some_and(|rest| {
        rest.contains(char::is_lowercase)
            && !rest.contains(|it: char| it.is_uppercase() || it == ' ')
    })
}

//! A document with its names, as the rules and rankers read it.

use std::cell::OnceCell;

use genolit_core::{Document, Kind};

use super::associations::Associations;
use super::cooccurrence::CooccurringNames;
use super::gene_terms::GeneTerms;
use crate::candidates::Vocabularies;
use crate::ids::{contains_gene, find_gene, parse_gene_number};
use crate::names::Name;
use crate::stages::Stages;
use crate::text::stems::StemSet;

/// The read-only inputs for linking one document.
pub(crate) struct DocumentContext<'a> {
    pub vocabularies: &'a Vocabularies,
    pub stages: Stages,
    pub doc: &'a Document,
    /// The numbers of the genes that gene2pubmed lists for the paper, in ascending order.
    pub cited_genes: &'a [u32],
    /// The numbers of the candidates that stand for `cited_genes`, in ascending order.
    pub cited_candidates: Vec<u32>,
    pub names: &'a [Name],
    pub cooccurring: CooccurringNames<'a>,
    stems: OnceCell<StemSet>,
    gene_terms: OnceCell<GeneTerms>,
    pub associations: Associations<'a>,
}

impl<'a> DocumentContext<'a> {
    /// Returns a context without names, which [`Self::with_names`] adds.
    pub fn new(
        vocabularies: &'a Vocabularies,
        stages: Stages,
        doc: &'a Document,
        cited_genes: &'a [u32],
    ) -> Self {
        let mut cited_candidates = Vec::from_iter(cited_genes.iter().map(|&number| {
            let gene = find_gene(&vocabularies.lexicon, number);
            let id = gene.map(|gene| vocabularies.get_representative(gene).id());
            id.as_deref().and_then(parse_gene_number).unwrap_or(number)
        }));
        cited_candidates.sort_unstable();
        cited_candidates.dedup();
        let (names, cooccurring, stems, gene_terms, associations) = Default::default();
        Self {
            vocabularies,
            stages,
            doc,
            cited_genes,
            cited_candidates,
            names,
            cooccurring,
            stems,
            gene_terms,
            associations,
        }
    }

    pub fn with_names(self, names: &'a [Name]) -> Self {
        let (cooccurring, associations) = (CooccurringNames::new(names), Associations::new(names));
        Self { names, cooccurring, associations, ..self }
    }

    pub fn gene_names(&self) -> impl Iterator<Item = &'a Name> + use<'a> {
        self.names.iter().filter(|name| name.kind == Kind::Gene)
    }

    /// Whether gene2pubmed lists the gene `id`, or a gene of its ortholog group, for the paper.
    pub fn is_cited(&self, id: &str) -> bool {
        contains_gene(&self.cited_candidates, id)
    }

    /// The stems of the document's tokens, computed on first use.
    pub fn stems(&self) -> &StemSet {
        self.stems.get_or_init(|| StemSet::from_document(self.doc))
    }

    /// The document's gene names and map locations, computed on first use.
    pub fn gene_terms(&self) -> &GeneTerms {
        self.gene_terms.get_or_init(|| GeneTerms::new(self.doc, self.gene_names()))
    }
}

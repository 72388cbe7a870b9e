//! A candidate concept, and the set of candidates of one name.

use std::sync::OnceLock;

use genolit_core::{Label, Link};
use genolit_lexicon::EntryRef;
use genolit_maxent::Feature;

use super::evidence::Evidence;

/// An entry, with the lexicon that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryLocation {
    Vocabulary(EntryRef),
    Corpus(EntryRef),
}

/// A match between a name and one gene of an ortholog group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OrthologMatch {
    pub entry: EntryRef,
    pub taxon: u32,
    /// See [`Evidence::grade_spelling`].
    pub grade: u8,
}

/// A concept that a name may denote, with the best evidence for it.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub id: Label,
    pub location: EntryLocation,
    /// The ontology term that the name matched, if the candidate is that term's MeSH heading.
    pub term: Option<EntryRef>,
    /// Whether the name is the preferred name of `term`, or one that the heading lacks.
    pub is_term_name: bool,
    /// The hash of a gene's uppercase symbol, which its orthologs share, or else of the id.
    pub group: Feature,
    /// The first three bytes of a gene's symbol, which its paralogs tend to share.
    pub symbol_prefix: u32,
    pub taxon: Option<u32>,
    /// The highest number of papers about the gene or any of its orthologs.
    pub paper_count: u32,
    /// The number of corpus documents that contain the concept.
    pub document_count: u16,
    /// Whether the ranker was trained on ids of the candidate's vocabulary.
    pub is_rankable: bool,
    pub evidence: Evidence,
    /// The number of distinct look-ups that returned the candidate.
    pub match_count: u8,
    /// For an ortholog group, the genes that the name matched.
    pub matches: Vec<OrthologMatch>,
    /// For an ortholog group, the species that has the name, unless it is a default one. The
    /// candidate then counts only in a document that may be about that species.
    pub source_taxon: Option<u32>,
    /// A disease heading's probability by the embedding of the name, or zero if it is low.
    pub semantic_probability: f32,
    /// Built on first use, by [`get_link`](super::get_link).
    pub link: OnceLock<Box<Link>>,
    /// For a candidate with an ontology term that MeSH lacks, the link of that term's preferred name.
    pub term_link: OnceLock<Option<Box<Link>>>,
}

/// The candidates of one name, and what the vocabularies and corpora record about the name.
#[derive(Clone, Debug, Default)]
pub(crate) struct CandidateSet {
    pub candidates: Vec<Candidate>,
    /// The lexicon key of the name, in the singular unless it is a gene's.
    pub key: Label,
    /// Whether FamPlex or a user vocabulary lists the name as a family or complex.
    pub is_listed_family: bool,
    /// Whether MeSH lists the name as a protein or class of proteins.
    pub is_protein_heading: bool,
    /// The number of corpus documents that contain the name.
    pub name_count: u16,
    /// The number of documents with each `GeneAnnotation`. All zero if it is always `Gene`.
    pub annotation_counts: [u16; 3],
    /// Whether appending a number or letter gives a gene name, as for "syntaxin".
    pub has_members: bool,
    /// The diseases that have this gene symbol as a name.
    pub homonymous_diseases: Vec<EntryRef>,
    /// Whether the embedding has scored the candidates.
    pub has_semantic_scores: bool,
    /// Whether the name is that of a sign or symptom.
    pub is_phenotype: bool,
}

impl CandidateSet {
    /// Whether the corpora annotate the name as a family more often than as a gene.
    pub fn is_annotated_as_family(&self) -> bool {
        let [gene_count, family_count, _] = self.annotation_counts;
        family_count > gene_count
    }

    pub fn has_exact_match(&self) -> bool {
        self.list_general_candidates().any(|candidate| candidate.evidence.is_exact())
    }

    pub fn has_full_match(&self) -> bool {
        self.list_general_candidates().any(|candidate| candidate.evidence.is_full())
    }

    /// Returns the candidates that count in every document.
    pub fn list_general_candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.source_taxon.is_none())
    }

    /// Adds `candidate`, or merges it with the one that has the same id and source taxon.
    pub fn insert(&mut self, mut candidate: Candidate) {
        let is_same = |known: &&mut Candidate| {
            known.id == candidate.id && known.source_taxon == candidate.source_taxon
        };
        let Some(best) = self.candidates.iter_mut().find(is_same) else {
            return self.candidates.push(candidate);
        };
        if candidate.evidence.is_better_than(&best.evidence) {
            std::mem::swap(best, &mut candidate);
        }
        best.matches.append(&mut candidate.matches);
        let (kept, discarded) = (&mut best.evidence, candidate.evidence);
        if kept.match_type == discarded.match_type && kept.difference == discarded.difference {
            kept.sense_count = kept.sense_count.max(discarded.sense_count);
            kept.machine = kept.machine.max(discarded.machine);
            kept.papers = kept.papers.max(discarded.papers);
            kept.is_user_defined |= discarded.is_user_defined;
            best.is_term_name &= candidate.is_term_name || discarded.role.is_none();
            best.term = best.term.or(candidate.term);
            best.match_count = best.match_count.max(candidate.match_count);
        } else {
            best.match_count = best.match_count.saturating_add(candidate.match_count);
        }
        best.paper_count = best.paper_count.max(candidate.paper_count);
        best.document_count = best.document_count.max(candidate.document_count);
    }
}

//! Disambiguation: selects one of a name's candidates, or NIL, by the document context.
//!
//! [`build_ranking`] merges the candidates of the name's forms, prunes them by `rules`, and adds
//! the `semantic_similarity` of Li et al. [`select_candidate`] then applies the thresholds of
//! `decision` to the probabilities that `scoring` computes from `features`.

mod decision;
pub(crate) mod features;
mod ranking;
mod rules;
mod scoring;
mod semantic_similarity;
mod shared_symbols;

pub(crate) use decision::{Decision, select_candidate, select_term_heading};
pub(crate) use ranking::CandidateRanking;
pub(crate) use scoring::explain_score;
pub(crate) use semantic_similarity::SimilarityBuffers;

use crate::candidates::Candidate;
use crate::context::DocumentContext;
use crate::names::Name;
use crate::species::selection::SpeciesContext;

/// Returns the candidates of `name` that remain in `context`. With a `taxon`, the genes of other
/// species are excluded.
pub(crate) fn build_ranking<'a>(
    context: &'a DocumentContext<'a>,
    name: &'a Name,
    taxon: Option<u32>,
    buffers: &mut SimilarityBuffers,
) -> CandidateRanking<'a> {
    let is_admitted =
        |gene: &Candidate| taxon.is_none() || gene.taxon.is_none() || gene.taxon == taxon;
    complete_ranking(CandidateRanking::new(context, name, is_admitted), buffers)
}

/// Returns the ortholog groups of the gene `name` that remain in its document.
pub(crate) fn build_group_ranking<'a>(
    species: &SpeciesContext<'a>,
    name: &'a Name,
    buffers: &mut SimilarityBuffers,
) -> CandidateRanking<'a> {
    let is_admitted = |group: &Candidate| species.admits(group.source_taxon);
    complete_ranking(CandidateRanking::new(species.context, name, is_admitted), buffers)
}

fn complete_ranking<'a>(
    mut ranking: CandidateRanking<'a>,
    buffers: &mut SimilarityBuffers,
) -> CandidateRanking<'a> {
    rules::prune_candidates(&mut ranking);
    semantic_similarity::score_tied_genes(&mut ranking, buffers);
    ranking
}

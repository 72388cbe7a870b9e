//! The features of the candidate rankers.
//!
//! This module and its submodules are append-only, since stored models read them: see
//! [`crate::features`].

mod gene;
mod gene_name;
mod matching;
mod priors;
mod recognition;

use genolit_core::{Kind, Mention};
use genolit_lexicon::Case;
use genolit_maxent::Features;

use super::ranking::{CandidateRanking, MergedCandidate};
use crate::candidates::{Candidate, EntryLocation};
use crate::features::bucket_count;
use crate::text::spans::is_in_title;

/// Adds the features that all candidates share, which weigh them against NIL.
pub(crate) fn add_name_features(
    ranking: &CandidateRanking,
    mentions: &[Mention],
    out: &mut Features,
) {
    let CandidateRanking { context, name, .. } = ranking;
    let symbol = name.symbol();
    out.add("mentions", bucket_count(name.mention_count() as u32));
    out.add("case and length", (Case::of(symbol) as u8, symbol.len().min(6)));
    out.add("in title", is_in_title(context.doc, mentions[name.mention_indices[0]].span));
    out.add("last word", name.last_word());
    if name.kind == Kind::Gene {
        gene_name::add_features(context, name, mentions, out);
    } else {
        recognition::add_uncertainty_features(name, mentions, false, out);
    }
}

/// Adds the features of one `candidate` of `ranking`.
pub(crate) fn add_candidate_features(
    ranking: &CandidateRanking,
    candidate: &MergedCandidate,
    out: &mut Features,
) {
    let CandidateRanking { context, name, .. } = ranking;
    let best = candidate.best;
    let match_type = best.evidence.match_type;
    matching::add_features(ranking, candidate, out);
    out.add("matches", (match_type.name(), best.match_count.min(4)));
    out.add(
        "documents in corpora",
        (match_type.is_full(), bucket_count(best.document_count.into())),
    );
    let other_name_count = context.cooccurring.count_other_names(best);
    out.add("other names for it", (match_type.name(), other_name_count.min(2)));
    let name_count = name.candidate_set.name_count;
    out.add("uses of the name", (match_type.name(), bucket_count(name_count.into())));
    add_comparison_features(ranking, best, out);
    if name.kind == Kind::Gene {
        gene::add_features(ranking, candidate, out);
    } else {
        add_term_features(ranking, best, out);
    }
    priors::add_features(ranking, candidate, out);
}

/// Compares `candidate` with the other rankable candidates. Its peers have the same match type.
fn add_comparison_features(ranking: &CandidateRanking, candidate: &Candidate, out: &mut Features) {
    let (evidence, type_name) = (&candidate.evidence, candidate.evidence.match_type.name());
    let others = || {
        ranking.best_matches().filter(|other| other.is_rankable && !std::ptr::eq(*other, candidate))
    };
    let peers = || others().filter(|other| other.evidence.match_type.name() == type_name);
    out.add("route, best other route", (type_name, matching::get_type_name(others().next())));
    out.add("peers", (type_name, peers().count().min(3)));
    let has_better = others().any(|other| other.evidence.is_better_than(evidence));
    out.add("another matches better", (type_name, has_better));
    if let Some(max) = others().map(|other| other.evidence.similarity()).reduce(f32::max) {
        out.add_real("less close than another", (), (max - evidence.similarity()).max(0.0));
    }
    if let Some(max) = peers().map(|peer| peer.evidence.sense_count).max() {
        out.add("used more than peers", (type_name, evidence.sense_count.cmp(&max) as i32));
    }
    if ranking.name.kind == Kind::Gene
        && let Some(max) = peers().map(|peer| peer.paper_count).max()
    {
        let log_ratio = (candidate.paper_count as f32 + 3.0).ln() - (max as f32 + 3.0).ln();
        out.add_real("more papers than peers", log_ratio > 0.0, log_ratio.clamp(-4.0, 4.0));
    }
    let count_names = |candidate| ranking.context.cooccurring.count_names(candidate);
    if let Some(max) = peers().map(count_names).max() {
        out.add("more names than peers", count_names(candidate).cmp(&max) as i32);
    }
}

/// Adds the features of a `candidate` that is not a gene.
fn add_term_features(ranking: &CandidateRanking, candidate: &Candidate, out: &mut Features) {
    let CandidateRanking { context, name, candidates } = ranking;
    let (id, match_type) = (candidate.id.as_str(), candidate.evidence.match_type);
    out.add("only in corpora", matches!(candidate.location, EntryLocation::Corpus(_)));
    if !match_type.is_full() {
        let last_word = name.text.rsplit(' ').next().unwrap_or_default();
        out.add("loosely matched", id);
        out.add("route, last word", (match_type.name(), last_word));
    } else if name.kind == Kind::Disease && candidates.len() > 1 {
        // MeSH has separate headings for drug-induced diseases.
        out.add("text says induced", (id, context.stems().contains("induced")));
    }
}

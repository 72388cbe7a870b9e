//! The merged candidates of a name's long and short forms.

use smallvec::SmallVec;

use crate::candidates::{Candidate, CandidateSet};
use crate::context::DocumentContext;
use crate::names::Name;

/// Only this many of the best matches are ranked.
const MAX_CANDIDATES: usize = 24;

/// One concept, with its match for each form of the name.
#[derive(Clone, Copy)]
pub(crate) struct MergedCandidate<'a> {
    /// The match of `Name::text`.
    pub long_form: Option<&'a Candidate>,
    pub short_form: Option<&'a Candidate>,
    /// The one of the two with the more reliable match type.
    pub best: &'a Candidate,
    /// Set only for genes that tie for the best match type.
    pub semantic_similarity: Option<f32>,
}

impl MergedCandidate<'_> {
    pub fn matches_both_forms(&self) -> bool {
        self.long_form.is_some() && self.short_form.is_some()
    }
}

/// The candidates of one name in one document.
pub(crate) struct CandidateRanking<'a> {
    pub context: &'a DocumentContext<'a>,
    pub name: &'a Name,
    /// Sorted by match type, then by descending paper count.
    pub candidates: Vec<MergedCandidate<'a>>,
}

impl<'a> CandidateRanking<'a> {
    pub(super) fn new(
        context: &'a DocumentContext<'a>,
        name: &'a Name,
        is_admitted: impl Fn(&Candidate) -> bool,
    ) -> Self {
        // An ortholog group has one candidate for each source taxon, of which the best is kept.
        let select_admitted = |set: &'a CandidateSet| {
            let mut admitted = SmallVec::<&Candidate, 16>::new();
            for candidate in set.candidates.iter().filter(|candidate| is_admitted(candidate)) {
                match admitted.iter_mut().find(|known| known.id == candidate.id) {
                    Some(known) if candidate.evidence.is_better_than(&known.evidence) => {
                        *known = candidate;
                    }
                    Some(_) => {}
                    None => admitted.push(candidate),
                }
            }
            admitted.into_iter()
        };
        let merge = |best, long_form, short_form| MergedCandidate {
            long_form,
            short_form,
            best,
            semantic_similarity: None,
        };
        let long_matches = select_admitted(&name.candidate_set);
        let mut candidates = Vec::from_iter(long_matches.map(|long| merge(long, Some(long), None)));
        for short in name.short_form_set.iter().flat_map(|set| select_admitted(set)) {
            match candidates.iter_mut().find(|merged| merged.best.id == short.id) {
                Some(merged) if short.evidence.match_type < merged.best.evidence.match_type => {
                    (merged.best, merged.short_form) = (short, Some(short));
                }
                Some(merged) => merged.short_form = Some(short),
                None => candidates.push(merge(short, None, Some(short))),
            }
        }
        candidates.sort_by_key(|MergedCandidate { best, .. }| {
            (best.evidence.match_type, std::cmp::Reverse(best.paper_count))
        });
        candidates.truncate(MAX_CANDIDATES);
        Self { context, name, candidates }
    }

    /// Iterates over the best match of each candidate.
    pub fn best_matches(&self) -> impl Iterator<Item = &'a Candidate> + Clone {
        self.candidates.iter().map(|merged| merged.best)
    }
}

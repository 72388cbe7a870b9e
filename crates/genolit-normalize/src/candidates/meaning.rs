//! Candidates by meaning: the disease headings that an embedding of the name's words retrieves.

use genolit_lexicon::{Case, Key, Role};

use super::evidence::{Evidence, MatchType};
use super::search::Search;
use crate::similarity::{Difference, JaroWinklerPattern};

/// The number of headings whose probabilities are recorded.
const HEADING_COUNT: usize = 8;
/// The number of headings that may become candidates.
const MAX_NEW_CANDIDATES: usize = 4;
const MIN_PROBABILITY: f32 = 0.03;

/// Sets the embedding's probability of each candidate. If `adds_candidates`, the most probable
/// headings are added first. An acronym, or a name with one exact candidate, is not scored.
pub(super) fn add_semantic_matches(search: &mut Search, adds_candidates: bool) {
    let &mut Search { vocabularies, name, key, .. } = search;
    let is_unambiguous =
        matches!(&search.result.candidates[..], [only] if only.evidence.is_exact());
    if is_unambiguous && !adds_candidates || Case::of(name) == Case::Upper && !name.contains(' ') {
        return;
    }
    let headings = vocabularies.corpus.priors.headings.find_headings(key, HEADING_COUNT);
    for (rank, (id, probability)) in headings.enumerate() {
        let is_new = search.result.candidates.iter().all(|candidate| candidate.id != id);
        if is_new
            && adds_candidates
            && rank < MAX_NEW_CANDIDATES
            && probability >= MIN_PROBABILITY
            && let Some(heading) = vocabularies.lexicon.find(id)
        {
            let pattern = JaroWinklerPattern::new(key.as_str());
            let difference = Difference::new(key, &pattern, Key::new(heading.name()).as_str());
            let evidence =
                Evidence::from_difference(MatchType::Semantic, Role::Preferred, difference);
            search.result.candidates.push(search.create_candidate(heading, evidence));
        }
        let mut candidates = search.result.candidates.iter_mut();
        if let Some(candidate) = candidates.find(|candidate| candidate.id == id) {
            candidate.semantic_probability = probability;
        }
        search.result.has_semantic_scores = true;
    }
}

//! Exact matching, on the name as written and on its rewritten spellings.

use genolit_core::Kind;
use genolit_lexicon::{Case, Entry, Hit, Key};

use super::candidate::{Candidate, CandidateSet};
use super::disease_terms::MAX_CASE_SENSITIVE_LEN;
use super::evidence::MatchType;
use super::search::Search;
use super::spelling::rewrite_name;
use crate::corpus_statistics::{CountKey, GeneAnnotation};
use crate::ids::MESH_PREFIX;

/// The suffixes that turn a family's name into that of its second member.
const SECOND_MEMBER_SUFFIXES: [&str; 3] = ["2", "B", "beta"];

/// Adds the exact matches of the name, and returns the vocabularies' hits of all entity types.
pub(super) fn add_exact_matches<'a>(search: &mut Search<'a>) -> Vec<Hit<'a>> {
    let key = search.key.as_str();
    let hits = search.find_hits(key);
    record_name_properties(search, &hits);
    search.add_hits(key, hits.iter().copied(), MatchType::Exact, None);
    hits
}

/// Keeps only the candidates whose name or description equals the name verbatim.
pub(super) fn retain_verbatim_matches(Search { vocabularies, name, result, .. }: &mut Search) {
    let is_verbatim = |entry: Entry| entry.name() == *name || entry.description() == *name;
    result
        .candidates
        .retain(|candidate| vocabularies.get_entry(candidate).is_some_and(is_verbatim));
}

/// Adds the exact matches of the name's other spellings, unless they cannot improve the result.
pub(super) fn add_rewritten_matches(search: &mut Search) {
    let is_resolved = match search.kind {
        // An alias of one gene is often a spelling of another gene's symbol.
        Kind::Gene => {
            let mut genes = search.result.list_general_candidates();
            genes.any(|gene| gene.paper_count > 0 && gene.evidence.is_official())
        }
        Kind::CellLine if search.vocabularies.groups_orthologs() => false,
        _ => search.has_rankable_match(),
    };
    if !is_resolved {
        rewrite_name(search.kind, search.name, |rule, key| {
            search.add_matches(key.as_str(), MatchType::Rewritten(rule), None);
        });
    }
}

/// Adds the matches of a plural disease name's singular, unless the plural's `hits` include a
/// disease. Returns the hits of the form that applies.
pub(super) fn fall_back_to_singular<'a>(
    search: &mut Search<'a>,
    hits: Vec<Hit<'a>>,
    is_extended: bool,
) -> Vec<Hit<'a>> {
    if hits.iter().any(|hit| hit.entry.kind() == search.kind) {
        return hits;
    }
    let singular = search.result.key.clone();
    let hits = if singular == search.key.as_str() { hits } else { search.find_hits(&singular) };
    if is_extended && !hits.is_empty() {
        search.add_hits(&singular, hits.iter().copied(), MatchType::Rewritten("singular"), None);
    }
    hits
}

/// If the name is the preferred name of a chemical, removes the others. Corpora link "glutamine" to
/// glutamic acid.
pub(super) fn retain_preferred_matches(Search { vocabularies, key, result: set, .. }: &mut Search) {
    // The singular of a class's name is that of one member: "glutamate" is not "Glutamates".
    let is_verbatim = |entry: Entry| Key::new(entry.name()).as_str() == key.as_str();
    let is_preferred = |chemical: &Candidate| {
        chemical.evidence.is_official() && vocabularies.get_entry(chemical).is_some_and(is_verbatim)
    };
    if set.key.len() > MAX_CASE_SENSITIVE_LEN && set.candidates.iter().any(is_preferred) {
        set.candidates
            .retain(|chemical| is_preferred(chemical) || chemical.evidence.is_user_defined);
    }
}

/// Removes MeSH's few cell lines if another vocabulary has the name too.
pub(super) fn retain_cellosaurus_matches(CandidateSet { candidates, .. }: &mut CandidateSet) {
    if candidates.iter().any(|line| !line.id.starts_with(MESH_PREFIX)) {
        candidates.retain(|line| !line.id.starts_with(MESH_PREFIX));
    }
}

/// Sets the fields of the result that describe the name rather than a candidate.
fn record_name_properties(search: &mut Search, hits: &[Hit]) {
    let &mut Search { vocabularies, kind, name, key, ref mut result } = search;
    let corpus = &vocabularies.corpus;
    result.name_count = corpus.get_count(CountKey::Name(kind, key.as_str()));
    if kind == Kind::Gene {
        result.annotation_counts = GeneAnnotation::ALL
            .map(|annotation| corpus.get_count(CountKey::Annotation(key.as_str(), annotation)));
        let mut member_key = Key::default();
        result.has_members = SECOND_MEMBER_SUFFIXES.into_iter().any(|suffix| {
            member_key.clone_from(key);
            member_key.push(suffix);
            vocabularies.contains_key(Kind::Gene, &member_key)
        });
    }
    for hit in hits {
        result.is_phenotype |= hit.entry.kind() == Kind::Phenotype;
        let is_family = hit.entry.kind() == Kind::GeneFamily;
        result.is_listed_family |= is_family && hit.entry.prefix() != MESH_PREFIX;
        result.is_protein_heading |= is_family && hit.entry.prefix() == MESH_PREFIX;
        if (kind, hit.entry.kind()) == (Kind::Gene, Kind::Disease)
            && Case::of(name) == Case::Upper
            && (hit.case == Case::Upper || name.bytes().any(|byte| byte.is_ascii_digit()))
        {
            result.homonymous_diseases.push(hit.entry.place());
        }
    }
}

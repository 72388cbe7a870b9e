//! Approximate matching: similar spellings, subsets of the name's words, and organ diseases.

use std::sync::Arc;

use genolit_core::Kind;
use genolit_lexicon::{Case, Key, singular};

use super::evidence::MatchType;
use super::search::Search;
use crate::similarity::{Difference, JaroWinklerPattern};
use crate::text::word_lists::{DISEASE_HEADS, DISEASE_SYNONYMS, is_member_suffix};

/// The number of nearest neighbours that each lexicon returns.
const NEIGHBOUR_COUNT: usize = 5;
const MAX_KEYS_PER_MATCH_TYPE: usize = 3;
const MIN_SIMILARITY: f32 = 0.55;
/// A name without a word of this length is a symbol, and symbols are never matched by similarity.
const MIN_DESCRIPTIVE_WORD_LEN: usize = 6;
/// A name with more words gets no partial matches.
const MAX_PARTIAL_MATCH_WORDS: usize = 10;

/// Adds the most similar keys of each match type. `is_extended` enables partial and organ matches.
pub(super) fn add_approximate_matches(search: &mut Search, is_extended: bool) {
    let mut keys = propose_keys(search, is_extended);
    keys.sort();
    keys.dedup_by(|(later, _), (earlier, _)| later == earlier);
    let pattern = JaroWinklerPattern::new(search.key.as_str());
    let mut matches = Vec::from_iter(keys.iter().filter_map(|&(ref key, match_type)| {
        let difference = Difference::new(search.key, &pattern, key);
        (match_type != MatchType::Similar || is_same_concept(search.kind, &difference))
            .then_some((match_type, key, difference))
    }));
    matches.sort_by(|(left_type, _, left), (right_type, _, right)| {
        left_type.cmp(right_type).then(right.similarity().total_cmp(&left.similarity()))
    });
    for same_type in matches.chunk_by(|(left_type, ..), (right_type, ..)| left_type == right_type) {
        for (match_type, key, difference) in same_type.iter().take(MAX_KEYS_PER_MATCH_TYPE) {
            search.add_matches(key, *match_type, Some(&Arc::new(difference.clone())));
        }
    }
}

/// Whether two names with this `difference` can be spellings of one concept, rather than siblings.
fn is_same_concept(kind: Kind, difference: &Difference) -> bool {
    let is_sibling = match kind {
        Kind::Gene => difference.changes_suffix() || difference.changes_related_gene_word(),
        _ => difference.is_more_specific(),
    };
    difference.similarity() >= MIN_SIMILARITY && !is_sibling
}

fn propose_keys(search: &Search, is_extended: bool) -> Vec<(String, MatchType)> {
    let &Search { vocabularies, kind, name, key, .. } = search;
    let is_uppercase = Case::of(name) == Case::Upper;
    let mut keys = Vec::new();
    let mut add_keys = |proposed: Vec<String>, match_type| {
        keys.extend(proposed.into_iter().map(|key| (key, match_type)));
    };
    // The disease "SCA6" must not match "SCA".
    if is_extended && (kind == Kind::Gene || !is_uppercase) {
        add_keys(find_partial_keys(search), MatchType::Partial);
        add_keys(find_organ_keys(search), MatchType::Organ);
    }
    let is_descriptive = key.words().any(|word| word.len() >= MIN_DESCRIPTIVE_WORD_LEN)
        && (!is_uppercase || name.contains(' '));
    // A known name is not a misspelling of another.
    if is_descriptive
        && !search.result.has_exact_match()
        && matches!(kind, Kind::Gene | Kind::Disease)
    {
        for lexicon in [&vocabularies.lexicon, &vocabularies.corpus.names] {
            add_keys(lexicon.neighbours(key, kind, NEIGHBOUR_COUNT), MatchType::Similar);
        }
    }
    keys
}

/// Returns the known keys among the name's longest word n-grams, and among the forms of the name
/// without one inner word.
fn find_partial_keys(search: &Search) -> Vec<String> {
    let words: Vec<&str> = match search.kind {
        Kind::Gene => split_gene_name(search.name),
        _ => search.key.words().collect(),
    };
    if words.len() > MAX_PARTIAL_MATCH_WORDS {
        return Vec::new();
    }
    let (mut keys, mut key, mut covered_end) = (Vec::new(), Key::default(), 0);
    let mut add_if_known = |runs: [&[&str]; 2]| {
        key.set("");
        runs.into_iter().flatten().for_each(|word| key.push(word));
        let stem = singular(key.as_str()).map_or(key.as_str(), |(stem, _)| stem);
        let is_known = stem.len() > 2
            && !DISEASE_HEADS.contains(stem)
            && search.vocabularies.contains_key(search.kind, &key);
        keys.extend(is_known.then(|| key.as_str().to_owned()));
        is_known
    };
    for start in 0..words.len() {
        let mut ends = (covered_end.max(start) + 1..=words.len() - usize::from(start == 0)).rev();
        covered_end =
            ends.find(|&end| add_if_known([&words[start..end], &[]])).unwrap_or(covered_end);
        if start > 0 && start + 1 < words.len() {
            add_if_known([&words[..start], &words[start + 1..]]);
        }
    }
    keys
}

/// Returns the key of "kidney disease" for "renal tubular damage".
fn find_organ_keys(search: &Search) -> Vec<String> {
    let words = search.key.words().filter(|word| search.kind == Kind::Disease && word.len() > 2);
    let organs = words.flat_map(|word| {
        DISEASE_SYNONYMS.get_synonyms(word).map(|synonym| synonym as &str).chain([word])
    });
    let keys = organs.map(|organ| Key::new(&format!("{organ} disease")));
    keys.filter(|key| search.vocabularies.contains_key(search.kind, key))
        .map(|key| key.as_str().into())
        .collect()
}

/// Splits a gene `name` into words, leaving each number or letter joined to the preceding word.
fn split_gene_name(name: &str) -> Vec<&str> {
    let is_word_start = |&offset: &usize| {
        let word = name[offset..].split([' ', '-', '/', '(', ')']).next().unwrap_or_default();
        word.len() > 2 && !is_member_suffix(word)
    };
    let breaks = name.match_indices([' ', '-', '/', '(']).map(|(offset, _)| offset + 1);
    let starts = Vec::from_iter([0].into_iter().chain(breaks.filter(is_word_start)));
    let ends = starts.iter().copied().skip(1).chain([name.len()]);
    starts.iter().zip(ends).map(|(&start, end)| &name[start..end]).collect()
}

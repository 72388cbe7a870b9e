//! Proposes the cited genes that no name matches as candidates for the unresolved gene names.

use std::sync::Arc;

use genolit_core::Kind;
use genolit_lexicon::{Entry, Key, Role};

use crate::candidates::{Evidence, MAX_NAME_BYTES, MatchType, Vocabularies};
use crate::ids::{contains_gene, find_gene, parse_gene_number};
use crate::names::Name;
use crate::similarity::{Difference, JaroWinklerPattern};

/// A paper with more unmatched cited genes is a screen, which names few of them.
const MAX_UNMATCHED_GENES: usize = 6;

/// Adds each of `cited_genes` that none of `names` fully matches to the candidates of each gene
/// name that fully matches none of `cited_genes`.
pub(crate) fn add_cited_candidates(
    vocabularies: &Vocabularies,
    names: &mut [Name],
    cited_genes: &[u32],
) {
    if cited_genes.is_empty() {
        return;
    }
    let matches = names.iter().flat_map(Name::full_matches);
    let mut matched = Vec::from_iter(matches.filter_map(|gene| parse_gene_number(&gene.id)));
    matched.sort_unstable();
    let unmatched = cited_genes.iter().filter(|number| matched.binary_search(number).is_err());
    let unmatched = unmatched.filter_map(|&number| find_gene(&vocabularies.lexicon, number));
    let unmatched = Vec::from_iter(unmatched.take(MAX_UNMATCHED_GENES + 1));
    if !(1..=MAX_UNMATCHED_GENES).contains(&unmatched.len()) {
        return;
    }
    let is_unresolved = |name: &&mut Name| {
        name.kind == Kind::Gene
            && name.text.len() <= MAX_NAME_BYTES
            && !name.full_matches().any(|gene| contains_gene(cited_genes, &gene.id))
    };
    for name in names.iter_mut().filter(is_unresolved) {
        for &gene in &unmatched {
            let difference = find_min_difference(name, gene);
            let evidence =
                Evidence::from_difference(MatchType::Cited, Role::Description, difference);
            let candidate = vocabularies.create_candidate(Kind::Gene, gene, evidence);
            if name.candidate_set.candidates.iter().all(|known| known.id != candidate.id) {
                Arc::make_mut(&mut name.candidate_set).candidates.push(candidate);
            }
        }
    }
}

/// Returns the smallest difference between a form of `name` and the symbol or description of
/// `gene`.
fn find_min_difference(name: &Name, gene: Entry) -> Difference {
    let targets = [gene.name(), gene.description()].map(Key::new);
    let differences = name.forms().flat_map(|form| {
        let key = Key::new(form);
        let pattern = JaroWinklerPattern::new(key.as_str());
        targets.each_ref().map(|target| Difference::new(&key, &pattern, target.as_str()))
    });
    differences
        .max_by(|left, right| left.similarity().total_cmp(&right.similarity()))
        .unwrap_or_default()
}

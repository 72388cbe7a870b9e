//! Tells a negation that holds for one subgroup from a negation of the whole relation.

use genolit_claim::SubgroupResults;

use super::decision::AssertionRules;
use super::statements::Statement;
use crate::candidates::set::CandidateSet;
use crate::features::extractor::FeatureExtractor;

/// Returns the subgroups in which `statement` negates its relation, and those in which it reports it.
pub(super) fn find_subgroup_results(
    rules: &AssertionRules,
    extractor: &mut FeatureExtractor,
    set: &CandidateSet,
    statement: Statement,
) -> SubgroupResults {
    let mentions = match statement {
        Statement::Explicit(index) => set.mention_pairs[index].mentions,
        Statement::Implicit { mentions, own_position } => [mentions[own_position]; 2],
    };
    let sentence = statement.get_sentence(set);
    let analysis = extractor.analyze_sentence(rules.config, rules.document, set, sentence);
    let spans = mentions.map(|mention| set.mentions[mention].span);
    analysis.claims.find_subgroup_results(analysis.graph.tree(), &spans)
}

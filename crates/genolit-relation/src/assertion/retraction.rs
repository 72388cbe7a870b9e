//! Detects a sentence that takes back the finding of the one before it.

use genolit_maxent::Feature;

use super::decision::AssertionRules;
use super::statements::Statement;
use super::subgroups::find_subgroup_results;
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::features::extractor::{FeatureExtractor, SentenceAnalysis};

const DEMONSTRATIVES: [Feature; 2] = [Feature::new("this"), Feature::new("these")];
/// The demonstrative is among this many first words.
const MAX_OPENING_WORDS: usize = 5;

/// Returns whether the sentence of `statement` is followed by one such as
/// "However, this association was not replicated", which mentions neither type of `pair`. It
/// takes nothing back if it concerns only another subgroup than `statement` does.
pub(super) fn is_retracted(
    rules: &AssertionRules,
    extractor: &mut FeatureExtractor,
    set: &CandidateSet,
    pair: &EntityPair,
    statement: Statement,
) -> bool {
    let (next, types) = (statement.get_sentence(set) + 1, set.type_indices(pair));
    set.sentences.contains(&next)
        && (set.sentence_words(next - set.sentences.start).iter().take(MAX_OPENING_WORDS))
            .any(|word| DEMONSTRATIVES.contains(word))
        && !set.mentions_in(next).iter().any(|mention| types.contains(&mention.type_index))
        && {
            let SentenceAnalysis { claims, graph, .. } =
                extractor.analyze_sentence(rules.config, rules.document, set, next);
            claims.is_retraction() && {
                let negated = claims.find_subgroup_results(graph.tree(), &[]).negated;
                !find_subgroup_results(rules, extractor, set, statement)
                    .affirmed
                    .has_alternative_to(negated)
            }
        }
}

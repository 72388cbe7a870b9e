//! Names the features that contributed most to a score.

use genolit_core::{Document, Reason};
use genolit_maxent::Features;

use crate::candidates::set::{CandidateSet, MentionPair};
use crate::features::dense::matrix::get_category;
use crate::features::extractor::FeatureExtractor;
use crate::model::{RelationModel, ScoringBuffers};

/// The maximum number of lexical features, and of dense features, in an explanation.
const MAX_REASONS: usize = 5;

/// Returns the lexical features of `pair` with the largest contributions.
pub(super) fn explain_lexical_features(
    model: &RelationModel,
    extractor: &mut FeatureExtractor,
    set: &CandidateSet,
    pair: &MentionPair,
) -> Vec<Reason> {
    let mut features = Features::named();
    extractor.add_features(&model.config, set, pair, &mut features);
    let weights = model.lexical_classifier.contributions(&features, 1);
    // A typed copy is reported under the name of its original.
    let name_count = features.names().len() / if model.config.has_typed_copies() { 2 } else { 1 };
    select_largest(features.names()[..name_count].iter().cycle().cloned().zip(weights))
}

/// Returns the dense features of the pair at `pair_index` with the largest contributions.
pub(super) fn explain_dense_features(
    model: &RelationModel,
    document: &Document,
    set: &CandidateSet,
    buffers: &ScoringBuffers,
    pair_index: usize,
) -> Vec<Reason> {
    let pair = &set.pairs[pair_index];
    // The values come from the stored row, because the second pass has since changed the scores.
    let second_pass_row = buffers.pass_inputs[1].pair_indices.binary_search(&pair_index);
    let (pass, row_index) = second_pass_row.map_or((0, pair_index), |row_index| (1, row_index));
    let row = buffers.pass_inputs[pass].get_row(row_index);
    let mut weights = vec![0.0; row.len()];
    if let Some(networks) = &model.networks {
        networks.pair.add_contributions(row, get_category(set, pair), &mut weights);
    }
    model.passes[..=pass].iter().for_each(|trees| trees.add_contributions(row, &mut weights));
    let columns = buffers.matrix_builder.list_column_names(set, pair);
    let names = columns.iter().zip(row).map(|(column, &value)| {
        let prefix = column.argument.map_or_else(String::new, |position| {
            let concept = set.entities[pair.entities[position]].concept;
            format!("{}, ", document.concepts()[concept].argument.name)
        });
        format!("{prefix}{}: {}", column.name, (value * 100.0).round() / 100.0)
    });
    select_largest(names.zip(weights))
}

/// Sorts `reasons` by descending absolute weight.
pub(super) fn sort_reasons(reasons: &mut [Reason]) {
    reasons.sort_by(|left, right| right.weight.abs().total_cmp(&left.weight.abs()));
}

/// Sums the weights of equal names, and returns the [`MAX_REASONS`] largest sums.
fn select_largest(contributions: impl Iterator<Item = (String, f32)>) -> Vec<Reason> {
    let mut reasons: Vec<Reason> = Vec::new();
    for (feature, weight) in contributions.filter(|&(_, weight)| weight != 0.0) {
        match reasons.iter_mut().find(|reason| reason.feature == feature) {
            Some(reason) => reason.weight += weight,
            None => reasons.push(Reason { feature, weight }),
        }
    }
    sort_reasons(&mut reasons);
    reasons.truncate(MAX_REASONS);
    reasons
}

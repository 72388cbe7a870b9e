//! Builds the row-major matrices of dense features for the two passes.

use super::consistency::ConsistencyColumns;
pub(crate) use super::consistency::compute_prior;
use super::extended::ExtendedColumns;
use super::first_pass::{SharedColumns, push_first_pass};
use super::row::{ColumnName, Row};
use super::second_pass::push_second_pass;
use super::statistics::SetStatistics;
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::candidates::types::MAX_TYPE_COUNT;
use crate::features::config::FeatureConfig;

/// Returns the networks' category of `pair`: its two types, and whether they share a sentence.
pub(crate) fn get_category(set: &CandidateSet, pair: &EntityPair) -> u32 {
    let [left, right] = set.type_indices(pair);
    (2 * (left * MAX_TYPE_COUNT + right) + usize::from(pair.mention_pairs.is_empty())) as u32
}

/// Computes the dense features of one candidate set at a time.
#[derive(Default)]
pub(crate) struct MatrixBuilder {
    statistics: SetStatistics,
    shared: SharedColumns,
    /// `None` for a model without the extended features.
    extended: Option<ExtendedColumns>,
    /// `None` for a model without networks.
    consistency: Option<ConsistencyColumns>,
}

impl MatrixBuilder {
    /// Prepares for `set`, whose mention pairs and salience must be scored.
    pub(crate) fn load_set(&mut self, config: &FeatureConfig, set: &CandidateSet) {
        self.statistics.load_set(set);
        self.shared.load_set(set, &self.statistics);
        if config.has_extended_features {
            self.extended.get_or_insert_default().load_set(set, &self.statistics);
        } else {
            self.extended = None;
        }
        if config.has_networks {
            let type_count = config.types.relation_labels().len();
            self.consistency.get_or_insert_default().load_set(set, &self.statistics, type_count);
        } else {
            self.consistency = None;
        }
    }

    /// Appends a first-pass row for each pair of `set`.
    pub(crate) fn append_first_pass(&self, set: &CandidateSet, rows: &mut Vec<f32>) {
        for pair in &set.pairs {
            self.push_first_row(set, pair, rows);
        }
    }

    /// Appends a second-pass row for each of `pair_indices`. The pairs of `set` must have their
    /// first-pass scores, and `first_rows` must hold the first-pass rows of all of them.
    pub(crate) fn append_second_pass(
        &mut self,
        set: &CandidateSet,
        pair_indices: impl Iterator<Item = usize>,
        first_rows: &[f32],
        rows: &mut Vec<f32>,
    ) {
        self.statistics.load_scores(set);
        for index in pair_indices {
            let column_count = first_rows.len() / set.pairs.len();
            rows.extend_from_slice(&first_rows[index * column_count..][..column_count]);
            push_second_pass(set, &self.statistics, &set.pairs[index], rows);
        }
    }

    /// Returns the names of the columns of a second-pass row.
    pub(crate) fn list_column_names(
        &self,
        set: &CandidateSet,
        pair: &EntityPair,
    ) -> Vec<ColumnName> {
        let mut names = Vec::new();
        self.push_first_row(set, pair, &mut names);
        push_second_pass(set, &self.statistics, pair, &mut names);
        names
    }

    fn push_first_row(&self, set: &CandidateSet, pair: &EntityPair, row: &mut impl Row) {
        push_first_pass(set, &self.statistics, &self.shared, pair, row);
        if let Some(extended) = &self.extended {
            extended.push_first_pass(set, &self.statistics, pair, row);
        }
        if let Some(consistency) = &self.consistency {
            consistency.push_columns(set, pair, row);
        }
    }
}

//! The trees, and how they score rows. The layout of these structs is part of stored models.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

pub(super) const DEPTH: usize = 5;
pub(super) const LEAF_COUNT: usize = 1 << DEPTH;
/// Rows are scored in blocks of this size, column by column, which the compiler vectorizes.
const BLOCK_SIZE: usize = 8;
/// The leaf indices of this many trees are computed in vector registers before any is read as a scalar.
const TREES_PER_CHUNK: usize = 32;
/// Training gives leaf values of a far smaller magnitude than this.
const MAX_LEAF_MAGNITUDE: f32 = 1e3;

/// Tests whether the value in `column` exceeds `threshold`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Split {
    pub(super) column: u16,
    pub(super) threshold: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tree {
    /// The result of the first split is the highest bit of the leaf index.
    pub(super) splits: [Split; DEPTH],
    pub(super) leaves: [f32; LEAF_COUNT],
}

impl Tree {
    fn find_leaf(&self, row: &[f32]) -> usize {
        self.splits.iter().fold(0, |leaf, split| {
            let value = row.get(usize::from(split.column)).copied().unwrap_or(0.0);
            leaf << 1 | usize::from(value > split.threshold)
        })
    }
}

/// An ensemble of trees whose sum is added to a row's log odds. The default has no trees.
///
/// A column that a row lacks has the value 0. A NaN is below every threshold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BoostedTrees {
    pub(super) trees: Vec<Tree>,
}

impl BoostedTrees {
    /// Returns the number of trees.
    pub fn tree_count(&self) -> usize {
        self.trees.len()
    }

    /// Adds the sum of the trees to each element of `log_odds`. `rows` holds one row for each
    /// element, all of the same length.
    pub fn add_log_odds(&self, rows: &[f32], log_odds: &mut [f32]) {
        let Some(column_count @ 1..) = rows.len().checked_div(log_odds.len()) else { return };
        let mut columns = vec![[0.0; BLOCK_SIZE]; column_count];
        for (block, log_odds) in
            rows.chunks(column_count * BLOCK_SIZE).zip(log_odds.chunks_mut(BLOCK_SIZE))
        {
            for (lane, row) in block.chunks(column_count).enumerate() {
                columns.iter_mut().zip(row).for_each(|(column, &value)| column[lane] = value);
            }
            let sums = sum_leaves(&self.trees, &columns);
            log_odds.iter_mut().zip(sums).for_each(|(total, sum)| *total += sum);
        }
    }

    /// Adds each column's effect on the log odds of `row` to its element of `contributions`.
    ///
    /// The effect of a split is half of the difference that inverting its result would make.
    pub fn add_contributions(&self, row: &[f32], contributions: &mut [f32]) {
        for tree @ Tree { splits, leaves } in &self.trees {
            let leaf = tree.find_leaf(row);
            for (bit, split) in splits.iter().rev().enumerate() {
                if let Some(total) = contributions.get_mut(usize::from(split.column)) {
                    *total += (leaves[leaf] - leaves[leaf ^ 1 << bit]) / 2.0;
                }
            }
        }
    }

    /// Returns whether every leaf value lies strictly between -1000 and 1000, so that all sums are
    /// finite. Check this after deserializing.
    pub fn has_valid_leaves(&self) -> bool {
        self.trees.iter().flat_map(|tree| tree.leaves).all(|leaf| leaf.abs() < MAX_LEAF_MAGNITUDE)
    }
}

/// Returns the sum of the leaf values of `trees` for each row of a block, given by `columns`.
#[multiversion(targets("x86_64+avx2"))]
fn sum_leaves(trees: &[Tree], columns: &[[f32; BLOCK_SIZE]]) -> [f32; BLOCK_SIZE] {
    let mut sums = [0.0; BLOCK_SIZE];
    let mut leaves = [[0u32; BLOCK_SIZE]; TREES_PER_CHUNK];
    for chunk in trees.chunks(TREES_PER_CHUNK) {
        for index in 0..chunk.len() {
            let mut leaf = [0; BLOCK_SIZE];
            for &Split { column, threshold } in &chunk[index].splits {
                let values = columns.get(usize::from(column)).unwrap_or(&[0.0; BLOCK_SIZE]);
                for lane in 0..BLOCK_SIZE {
                    leaf[lane] = 2 * leaf[lane] + u32::from(values[lane] > threshold);
                }
            }
            leaves[index] = leaf;
        }
        for index in 0..chunk.len() {
            for lane in 0..BLOCK_SIZE {
                sums[lane] += chunk[index].leaves[leaves[index][lane] as usize % LEAF_COUNT];
            }
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;

    /// Returns a tree that splits column `n` at 0.5 on level `n`, with each leaf's index as its value.
    fn build_counting_tree() -> BoostedTrees {
        let splits = array::from_fn(|level| Split { column: level as u16, threshold: 0.5 });
        BoostedTrees { trees: vec![Tree { splits, leaves: array::from_fn(|leaf| leaf as f32) }] }
    }

    #[test]
    fn block_scores_equal_row_by_row_scores() {
        let mut rng = fastrand::Rng::with_seed(1);
        // Splits also refer to columns that the rows lack.
        let mut build_tree = |_| Tree {
            splits: array::from_fn(|_| Split { column: rng.u16(..6), threshold: rng.f32() - 0.2 }),
            leaves: array::from_fn(|_| rng.f32() - 0.5),
        };
        let model = BoostedTrees { trees: (0..20).map(&mut build_tree).collect() };
        for row_count in 0..3 * BLOCK_SIZE {
            let rows = Vec::from_iter((0..4 * row_count).map(|_| rng.f32()));
            let mut actual = vec![1.0; row_count];
            model.add_log_odds(&rows, &mut actual);
            let expected = rows.chunks(4).map(|row| {
                1.0 + model.trees.iter().map(|tree| tree.leaves[tree.find_leaf(row)]).sum::<f32>()
            });
            assert_eq!(actual, Vec::from_iter(expected));
        }
    }

    #[test]
    fn the_first_split_is_the_highest_bit_and_nan_is_below_the_threshold() {
        let mut log_odds = [0.0];
        build_counting_tree().add_log_odds(&[1.0, 0.5, f32::NAN, 1.0], &mut log_odds);
        assert_eq!(log_odds, [18.0]);
    }

    #[test]
    fn a_contribution_is_half_the_effect_of_inverting_a_split() {
        let mut contributions = [0.0; 4];
        build_counting_tree().add_contributions(&[1.0, 0.0, 0.0, 1.0], &mut contributions);
        assert_eq!(contributions, [8.0, -4.0, -2.0, 1.0]);
    }

    #[test]
    fn huge_and_nan_leaves_are_invalid() {
        let mut model = build_counting_tree();
        assert!(model.has_valid_leaves());
        for value in [f32::NAN, f32::NEG_INFINITY, 1e3] {
            model.trees[0].leaves[7] = value;
            assert!(!model.has_valid_leaves(), "{value}");
        }
    }
}

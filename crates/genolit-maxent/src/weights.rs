use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use crate::buckets::BucketMap;
use crate::{Directory, Feature, Features};

/// Keeps a forged model from asking for more memory than any real one needs.
const MAX_CELLS: usize = 1 << 28;
/// The most labels that a model may have.
pub(crate) const MAX_LABELS: usize = 1024;
/// The number of scores that are summed in one register.
const LANES: usize = 8;

/// A row of weights for each feature, so that scoring all labels is a sum of rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Weights {
    features: Vec<Feature>,
    rows: Rows,
}

#[derive(Clone, Debug, PartialEq)]
enum Rows {
    /// Two classes are the common case, and their one weight lies in the hash table itself.
    Scalar(BucketMap<f32>),
    /// `cells` has the rows in the order of the features, and then `LANES` zeros.
    Vector { directory: Directory, width: usize, cells: Vec<f32> },
}

impl Weights {
    /// `cells` has a row of `width` weights for each of `features`.
    fn new(features: Vec<Feature>, width: usize, mut cells: Vec<f32>) -> Self {
        let keys = features.iter().map(|feature| feature.bits());
        let rows = if width == 1 {
            Rows::Scalar(BucketMap::new(keys.zip(cells)))
        } else {
            cells.reserve_exact(LANES);
            cells.extend([0.0; LANES]);
            Rows::Vector { directory: Directory::new(keys), width, cells }
        };
        Self { features, rows }
    }

    /// Keeps the features that have a weight other than zero.
    #[cfg(feature = "train")]
    pub(crate) fn from_rows(width: usize, rows: impl Iterator<Item = (Feature, Vec<f32>)>) -> Self {
        let (features, rows): (Vec<_>, Vec<_>) =
            rows.filter(|(_, row)| row.iter().any(|&weight| weight != 0.0)).unzip();
        Self::new(features, width, rows.iter().flat_map(|row| &row[..width]).copied().collect())
    }

    /// The length of a row.
    pub fn width(&self) -> usize {
        match self.rows {
            Rows::Scalar(_) => 1,
            Rows::Vector { width, .. } => width,
        }
    }

    /// The features that have a row.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// The feature's weights, unless they are all zero.
    #[inline]
    pub fn row(&self, feature: Feature) -> Option<&[f32]> {
        match &self.rows {
            Rows::Scalar(weights) => weights.get(feature.bits()).map(std::slice::from_ref),
            Rows::Vector { directory, width, cells } => {
                cells[directory.get(feature.bits())? * width..].get(..*width)
            }
        }
    }

    /// Adds each feature's row, times its strength, to `scores`.
    pub fn add_scores(&self, features: &Features, scores: &mut [f32]) {
        match (&self.rows, scores) {
            (Rows::Scalar(weights), [score, ..]) => add_scalars(weights, features, score),
            (Rows::Scalar(_), []) => {}
            (Rows::Vector { directory, width, cells }, scores) => {
                add_vectors(directory, *width, cells, features, scores);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add_scalars(weights: &BucketMap<f32>, features: &Features, score: &mut f32) {
    let entries = features.entries();
    entries.iter().for_each(|(feature, _)| weights.prefetch(feature.bits()));
    let mut sum = *score;
    for (feature, value) in entries {
        sum += value * weights.get(feature.bits()).unwrap_or(&0.0);
    }
    *score = sum;
}

#[multiversion(targets("x86_64+avx2"))]
fn add_vectors(
    directory: &Directory,
    width: usize,
    cells: &[f32],
    features: &Features,
    scores: &mut [f32],
) {
    let get_key = |(feature, _): &(Feature, f32)| feature.bits();
    let score_count = width.min(scores.len());
    directory.for_each_run(features.entries(), get_key, cells, width, |entries, hits| {
        for (block, scores) in scores[..score_count].chunks_mut(LANES).enumerate() {
            // Lanes past the end of a row sum the start of the next one, and are discarded.
            let mut sums = [0.0; LANES];
            sums[..scores.len()].copy_from_slice(scores);
            for hit in hits {
                let weights = &cells[hit.number as usize * width + block * LANES..][..LANES];
                let value = entries[hit.item_index as usize].1;
                sums = std::array::from_fn(|lane| sums[lane] + value * weights[lane]);
            }
            scores.copy_from_slice(&sums[..scores.len()]);
        }
    });
}

/// Only the weights that are not zero, each with its place in the flattened rows.
#[derive(Serialize, Deserialize)]
struct Stored {
    features: Vec<Feature>,
    width: usize,
    cells: Vec<(u32, f32)>,
}

impl From<Weights> for Stored {
    fn from(weights: Weights) -> Self {
        let rows = weights.features.iter().filter_map(|&feature| weights.row(feature));
        let cells = (0..).zip(rows.flatten().copied()).filter(|&(_, weight)| weight != 0.0);
        Self { cells: cells.collect(), width: weights.width(), features: weights.features }
    }
}

impl TryFrom<Stored> for Weights {
    type Error = &'static str;

    fn try_from(Stored { features, width, cells }: Stored) -> Result<Self, Self::Error> {
        if !(1..=MAX_LABELS).contains(&width) || features.len() > MAX_CELLS / width {
            return Err("the weight matrix has an impossible size");
        }
        let mut dense = Vec::with_capacity(features.len() * width + LANES);
        dense.resize(features.len() * width, 0.0);
        for (index, weight) in cells {
            let cell = dense.get_mut(index as usize).filter(|_| weight.is_finite());
            *cell.ok_or("a weight is misplaced or not finite")? = weight;
        }
        Ok(Self::new(features, width, dense))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_the_sums_of_a_plain_loop() {
        let mut rng = fastrand::Rng::with_seed(1);
        for width in [1, 2, LANES, 2 * LANES + 3] {
            let keys = Vec::from_iter((0..500).map(|index| Feature::new("input").with(index)));
            let cells = Vec::from_iter((0..keys.len() * width).map(|_| rng.f32() - 0.5));
            let weights = Weights::new(keys, width, cells.clone());
            let (mut features, mut expected) = (Features::new(), vec![0.5; width]);
            for (index, value) in (0..300).map(|_| (rng.usize(..1000), rng.f32())) {
                features.add_real("input", index, value);
                let row = cells.chunks(width).nth(index).unwrap_or_default();
                expected.iter_mut().zip(row).for_each(|(sum, weight)| *sum += value * weight);
            }
            let mut actual = vec![0.5; width];
            weights.add_scores(&features, &mut actual);
            assert_eq!(actual, expected);
            assert_eq!(Weights::try_from(Stored::from(weights.clone())), Ok(weights));
        }
    }

    #[test]
    fn refuses_stored_weights_that_do_not_fit() {
        let load = |width: usize, cell: u32| {
            let json =
                format!(r#"{{"features": [7], "width": {width}, "cells": [[{cell}, 0.5]]}}"#);
            serde_json::from_str::<Weights>(&json)
        };
        let weights = load(2, 1).unwrap();
        assert_eq!(weights.row(weights.features()[0]), Some(&[0.0, 0.5][..]));
        assert!(load(2, 2).is_err());
        assert!(load(0, 0).is_err());
        assert!(load(usize::MAX, 0).is_err());
    }
}

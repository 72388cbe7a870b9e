//! Vector arithmetic that the networks share.

use genolit_maxent::{Directory, Feature, Features};
use multiversion::multiversion;

/// Adds `scale` times each of `terms` to its element of `sums`.
#[inline(always)]
pub(crate) fn add_scaled(sums: &mut [f32], terms: &[f32], scale: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}

/// Returns `start` plus the row of each of `features` times its value. `directory` maps a feature to
/// its index in `rows`.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn add_rows<Weight: Copy + Into<f32>, const WIDTH: usize>(
    directory: &Directory,
    rows: &[[Weight; WIDTH]],
    features: &Features,
    start: [f32; WIDTH],
) -> [f32; WIDTH] {
    let mut sums = start;
    let get_key = |entry: &(Feature, f32)| entry.0.bits();
    directory.for_each_row(features.entries(), get_key, rows, |&(_, value), row| {
        let (previous, row) = (sums, *row);
        sums = std::array::from_fn(|column| previous[column] + value * row[column].into());
    });
    sums
}

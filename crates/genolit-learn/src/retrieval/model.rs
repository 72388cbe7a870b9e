//! The quantized vectors, and the search. The byte layout is part of stored models.

use genolit_core::Blob;
use genolit_maxent::{Feature, find_by_hash};
use multiversion::multiversion;
use wide::i32x8;

pub(super) const DIMENSION: usize = 64;
/// The stored value of a vector component of 1.
pub(super) const SCALE: f32 = 48.0;
/// A class whose score is this far below the best adds nothing to the softmax's denominator.
const MAX_SCORE_GAP: f32 = 12.0;

const FEATURE_ROW_LEN: usize = size_of::<u64>() + DIMENSION;

/// Feature and class vectors. See the [module docs](super).
#[derive(Clone, Debug, Default)]
pub struct Retriever {
    /// Rows of a little-endian feature hash and its vector, in ascending order of the hash.
    features: Blob,
    /// One vector for each class.
    classes: Blob,
}

impl Retriever {
    /// Opens the output of [`Self::sections`]. Any bytes are valid; an incomplete row is ignored.
    pub fn from_sections([features, classes]: [Blob; 2]) -> Self {
        Self { features, classes }
    }

    /// The bytes to store.
    pub fn sections(&self) -> [Blob; 2] {
        [self.features.clone(), self.classes.clone()]
    }

    /// Returns up to `limit` classes with their probabilities, most probable first. Returns none if
    /// no feature of `bag` is known.
    pub fn find_classes(&self, bag: &[Feature], limit: usize) -> Vec<(usize, f32)> {
        let (mut sum, mut known_count) = ([0_i16; DIMENSION], 0);
        // The sum of this many components fits in an `i16`.
        for vector in bag.iter().filter_map(|&feature| self.find_vector(feature)).take(255) {
            sum.iter_mut().zip(vector).for_each(|(sum, &byte)| *sum += i16::from(byte as i8));
            known_count += 1;
        }
        if known_count == 0 {
            return Vec::new();
        }
        let (products, max) = compute_dot_products(&sum, self.classes.as_chunks().0);
        let unit = 1.0 / (SCALE * SCALE * (known_count as f32).sqrt());
        let min = max - (MAX_SCORE_GAP / unit) as i32;
        let compute_odds = |product: i32| ((product - max) as f32 * unit).exp();
        let (mut total, mut best) = (0.0, Vec::<(i32, u32)>::new());
        for_each_at_least(&products, min, |class, product| {
            total += compute_odds(product);
            if best.len() < limit || best.last().is_some_and(|&(lowest, _)| product > lowest) {
                best.insert(best.partition_point(|&(other, _)| other >= product), (product, class));
                best.truncate(limit);
            }
        });
        best.iter()
            .map(|&(product, class)| (class as usize, compute_odds(product) / total))
            .collect()
    }

    fn find_vector(&self, feature: Feature) -> Option<&[u8]> {
        let (rows, _) = self.features.as_chunks::<FEATURE_ROW_LEN>();
        let get_hash =
            |row: &[u8; FEATURE_ROW_LEN]| row.first_chunk().map_or(0, |&it| u64::from_le_bytes(it));
        Some(&find_by_hash(rows, feature.bits(), get_hash)?[size_of::<u64>()..])
    }
}

/// Calls `visit` in order with the index and the value of each of `values` that is at least `min`.
/// A branch for each value would be unpredictable.
fn for_each_at_least(values: &[i32], min: i32, mut visit: impl FnMut(u32, i32)) {
    const BLOCK_LEN: usize = u64::BITS as usize;
    let (blocks, rest) = values.as_chunks::<BLOCK_LEN>();
    for (block, start) in blocks.iter().zip((0..).step_by(BLOCK_LEN)) {
        let compare = |&lanes| i32x8::from_array(lanes).simd_ge(i32x8::splat(min)).to_bitmask();
        let masks = block.as_chunks().0.iter().map(compare);
        let mut matches = masks.rfold(0, |bits, mask| bits << 8 | u64::from(mask));
        while let Some(offset) = matches.lowest_one() {
            visit(start + offset, block[offset as usize]);
            matches &= matches - 1;
        }
    }
    for (index, &value) in (values.len() - rest.len()..).zip(rest).filter(|entry| *entry.1 >= min) {
        visit(index as u32, value);
    }
}

/// Returns the product of `query` with each of `vectors`, and the highest of those.
#[multiversion(targets("x86_64+avx2"))]
fn compute_dot_products(query: &[i16; DIMENSION], vectors: &[[u8; DIMENSION]]) -> (Vec<i32>, i32) {
    let mut products = vec![0; vectors.len()];
    for (product, vector) in products.iter_mut().zip(vectors) {
        let mut sum = 0;
        for (&left, &right) in query.iter().zip(vector) {
            sum += i32::from(left) * i32::from(right as i8);
        }
        *product = sum;
    }
    let max = products.iter().copied().reduce(i32::max).unwrap_or(0);
    (products, max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_a_softmax_in_double_precision() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let mut generate_vector = |_| [0; DIMENSION].map(|_| rng.i8(-40..40));
            let classes = Vec::from_iter((0..30).map(&mut generate_vector));
            let vectors = Vec::from_iter((0..4).map(generate_vector));
            let mut bag = Vec::from_iter((0..4).map(|index| Feature::new("word").with(index)));
            bag.sort_by_key(|feature| feature.bits());
            let rows = bag.iter().zip(&vectors).flat_map(|(feature, vector)| {
                feature.bits().to_le_bytes().into_iter().chain(vector.map(|value| value as u8))
            });
            let class_bytes = classes.as_flattened().iter().map(|&value| value as u8);
            let sections = [Vec::from_iter(rows), Vec::from_iter(class_bytes)].map(Blob::from);

            let odds = Vec::from_iter(classes.iter().map(|class| {
                let pairs = vectors.iter().flat_map(|vector| vector.iter().zip(class));
                let product: f64 = pairs.map(|(&a, &b)| f64::from(a) * f64::from(b)).sum();
                (product / f64::from(SCALE * SCALE) / 2.0).exp()
            }));
            bag.push(Feature::new("unknown"));
            let actual = Retriever::from_sections(sections).find_classes(&bag, 3);
            for (rank, &(class, probability)) in actual.iter().enumerate() {
                let expected = odds[class] / odds.iter().sum::<f64>();
                assert!((f64::from(probability) - expected).abs() < 1e-4);
                assert_eq!(odds.iter().filter(|&&other| other > odds[class]).count(), rank);
            }
            assert_eq!(actual.len(), 3);
        }
    }

    #[test]
    fn truncated_sections_give_no_classes() {
        let retriever = Retriever::from_sections([vec![1; 9], vec![2; 9]].map(Blob::from));
        assert_eq!(retriever.find_classes(&[Feature::new("word")], 3), []);
    }
}

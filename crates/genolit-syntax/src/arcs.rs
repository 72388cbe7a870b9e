//! Scores for every arc of a sentence. A word's arc to itself makes it the root.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use multiversion::multiversion;
use wide::f32x8;

use crate::network::{DEPENDENT_REACH, HEAD_REACH, KEY, QUERY};

/// The heads that are scored together.
const LANES: usize = 32;
const CLASS_OF_LENGTH: [u8; 17] = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 7];
/// The shortest length of the last class.
const LONGEST_CLASS: usize = CLASS_OF_LENGTH.len() - 1;
const REACH_COUNT: usize = HEAD_REACH.end - HEAD_REACH.start;

/// The class of an arc's direction and length, below 16.
#[inline]
pub(crate) fn reach(dependent: usize, head: usize) -> usize {
    let class = CLASS_OF_LENGTH[dependent.abs_diff(head).min(LONGEST_CLASS)];
    2 * usize::from(class) + usize::from(head > dependent)
}

/// Returns the classes of the arcs from `dependent` to each of `LANES` heads from `first_head` on.
#[inline(always)]
fn get_reaches(dependent: usize, first_head: usize) -> &'static [u8] {
    const CENTER: usize = LONGEST_CLASS + LANES;
    static REACH_BY_HEAD: LazyLock<[u8; 2 * CENTER]> =
        LazyLock::new(|| std::array::from_fn(|head| reach(CENTER, head) as u8));
    let offset = (CENTER + first_head).saturating_sub(dependent).min(2 * CENTER - LANES);
    &REACH_BY_HEAD[offset..][..LANES]
}

/// Fills `scores` with a row for each dependent, from `outputs` with rows of `width` numbers.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn score(outputs: &[f32], width: usize, scores: &mut Vec<f32>) {
    let len = outputs.len() / width;
    scores.resize(len * len, 0.0);
    // Keys are turned on their side, so that a query meets many of them at once.
    let mut keys = [[0.0; LANES]; KEY.end - KEY.start];
    let mut reaches = [[0.0; REACH_COUNT]; LANES];
    for (group, heads) in outputs.chunks(LANES * width).enumerate() {
        for (lane, head) in heads.chunks_exact(width).enumerate() {
            keys.iter_mut().zip(&head[KEY]).for_each(|(keys, &key)| keys[lane] = key);
            reaches[lane].copy_from_slice(&head[HEAD_REACH]);
        }
        for (dependent, row) in outputs.chunks_exact(width).enumerate() {
            let products = multiply(&row[QUERY], &keys);
            let scores = &mut scores[dependent * len..][group * LANES..len];
            let (own, classes) = (&row[DEPENDENT_REACH], get_reaches(dependent, group * LANES));
            for (((score, product), head), &class) in
                scores.iter_mut().zip(&products).zip(&reaches).zip(classes)
            {
                let class = usize::from(class) % REACH_COUNT;
                *score = product + own[class] + head[class];
            }
        }
    }
}

#[inline(always)]
fn multiply(query: &[f32], keys: &[[f32; LANES]]) -> [f32; LANES] {
    let mut sums = [0.0; LANES];
    for (query, keys) in query.iter().zip(keys) {
        sums.iter_mut().zip(keys).for_each(|(sum, key)| *sum += query * key);
    }
    sums
}

/// The place of the first of the highest scores, or 0 if there is none.
#[inline]
pub(crate) fn best(scores: impl IntoIterator<Item = f32>) -> usize {
    let higher = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    scores.into_iter().enumerate().fold((0, f32::NEG_INFINITY), higher).0
}

/// The same for a slice, several scores at a time.
pub(crate) fn best_of(scores: &[f32]) -> usize {
    const BLOCK_LEN: usize = 8;
    let Some(&last) = scores.last_chunk::<BLOCK_LEN>() else { return best(scores.iter().copied()) };
    // The last block overlaps the one before it, which spares a scalar loop.
    let blocks = scores.as_chunks::<BLOCK_LEN>().0;
    let keep_higher = |lanes: f32x8, &block| lanes.fast_max(f32x8::from_array(block));
    let lanes = blocks.iter().fold(f32x8::from_array(last), keep_higher).to_array();
    let highest = f32x8::splat(
        lanes
            .into_iter()
            .fold(f32::NEG_INFINITY, |highest, lane| if lane > highest { lane } else { highest }),
    );
    let find_highest = |later: usize, (start, block): (usize, [f32; BLOCK_LEN])| {
        let matches = f32x8::from_array(block).simd_eq(highest).to_bitmask();
        select_unpredictable(matches != 0, start + matches.trailing_zeros() as usize, later)
    };
    let blocks = blocks.iter().enumerate().map(|(index, &block)| (index * BLOCK_LEN, block));
    blocks.rfold(find_highest(0, (scores.len() - BLOCK_LEN, last)), find_highest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vectorized_maximum_is_the_scalar_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in (0..60).flat_map(|len| [len; 10]) {
            let scores = Vec::from_iter((0..len).map(|_| f32::from(rng.i8(-9..9))));
            assert_eq!(best_of(&scores), best(scores.iter().copied()));
        }
    }

    #[test]
    fn the_table_of_classes_agrees_with_the_definition() {
        for (dependent, head) in (0..150).flat_map(|left| (0..150).map(move |right| (left, right)))
        {
            let actual = get_reaches(dependent, head / LANES * LANES)[head % LANES];
            assert_eq!(usize::from(actual), reach(dependent, head));
        }
    }
}

//! The best projective tree with one root, by Eisner's dynamic programme.
//!
//! A *complete* span is a head at one end with all its descendants on that side. An *arc* span
//! has an arc between its ends. Tables have a row per span length, so that neighbouring spans are
//! filled together in vector registers.

use multiversion::multiversion;

use crate::arcs::best;

const LANES: usize = 16;

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// Complete, with the head first.
    Rightward,
    /// Complete, with the head last.
    Leftward,
    /// The first word heads the last.
    RightArc,
    /// The last word heads the first.
    LeftArc,
}

/// A span from word `start` to word `start + length`.
#[derive(Clone, Copy, Debug)]
struct Item {
    shape: Shape,
    start: usize,
    length: usize,
}

impl Item {
    /// The two items that it is made of, for each `split` below its length.
    #[inline(always)]
    fn parts(self, split: usize) -> [Self; 2] {
        let Self { shape, start, length } = self;
        let (left, left_length, right, offset) = match shape {
            Shape::Rightward => (Shape::RightArc, split + 1, Shape::Rightward, split + 1),
            Shape::Leftward => (Shape::Leftward, split, Shape::LeftArc, split),
            Shape::RightArc | Shape::LeftArc => {
                (Shape::Rightward, split, Shape::Leftward, split + 1)
            }
        };
        [
            Self { shape: left, start, length: left_length },
            Self { shape: right, start: start + offset, length: length - offset },
        ]
    }
}

/// The tables, which are reused from sentence to sentence.
#[derive(Debug, Default)]
pub(crate) struct Chart {
    tables: [Vec<f32>; 4],
    stride: usize,
    pending: Vec<Item>,
}

impl Chart {
    /// Finds each word's head, which for the root is itself. `scores` has a row for each of one or
    /// more dependents. Whatever they are, the result is a tree.
    pub(crate) fn decode(&mut self, scores: &[f32], heads: &mut Vec<usize>) {
        let len = scores.len().isqrt();
        fill(self, scores, len);
        let sides = |root: usize| {
            [
                Item { shape: Shape::Leftward, start: 0, length: root },
                Item { shape: Shape::Rightward, start: root, length: len - 1 - root },
            ]
        };
        let root = best((0..len).map(|root| self.sum(sides(root)) + scores[root * len + root]));
        heads.clear();
        heads.resize(len, root);
        self.pending.extend(sides(root));
        while let Some(item @ Item { shape, start, length }) = self.pending.pop() {
            match shape {
                _ if length == 0 => continue,
                Shape::RightArc => heads[start + length] = start,
                Shape::LeftArc => heads[start] = start + length,
                Shape::Rightward | Shape::Leftward => {}
            }
            let split = best((0..length).map(|split| self.sum(item.parts(split))));
            self.pending.extend(item.parts(split));
        }
    }

    fn sum(&self, [left, right]: [Item; 2]) -> f32 {
        self.lanes(left)[0] + self.lanes(right)[0]
    }

    /// The scores of `item` and of the like items that start just after it.
    #[inline(always)]
    fn lanes(&self, item: Item) -> &[f32] {
        let at = item.length * self.stride + item.start;
        &self.tables[item.shape as usize][at..at + LANES]
    }

    #[inline(always)]
    fn set_lanes(&mut self, item: Item, scores: [f32; LANES]) {
        let at = item.length * self.stride + item.start;
        self.tables[item.shape as usize][at..at + LANES].copy_from_slice(&scores);
    }

    #[inline(always)]
    fn best_splits(&self, item: Item) -> [f32; LANES] {
        let mut highest = [f32::NEG_INFINITY; LANES];
        for split in 0..item.length {
            let [left, right] = item.parts(split);
            let (left, right) = (self.lanes(left), self.lanes(right));
            for lane in 0..LANES {
                let sum = left[lane] + right[lane];
                highest[lane] = if highest[lane] > sum { highest[lane] } else { sum };
            }
        }
        highest
    }
}

/// Lanes that run past the sentence's end hold nonsense, which no span inside it reads.
#[multiversion(targets("x86_64+avx2"))]
fn fill(chart: &mut Chart, scores: &[f32], len: usize) {
    chart.stride = len + LANES;
    for table in &mut chart.tables {
        table.resize(len * chart.stride, 0.0);
        table[..chart.stride].fill(0.0);
    }
    for length in 1..len {
        for start in (0..len - length).step_by(LANES) {
            let item = |shape| Item { shape, start, length };
            let inside = chart.best_splits(item(Shape::RightArc));
            let (mut right, mut left) = (inside, inside);
            for (lane, first) in (start..len - length).take(LANES).enumerate() {
                right[lane] += scores[(first + length) * len + first];
                left[lane] += scores[first * len + first + length];
            }
            chart.set_lanes(item(Shape::RightArc), right);
            chart.set_lanes(item(Shape::LeftArc), left);
            chart.set_lanes(item(Shape::Rightward), chart.best_splits(item(Shape::Rightward)));
            chart.set_lanes(item(Shape::Leftward), chart.best_splits(item(Shape::Leftward)));
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn is_projective_tree(heads: &[usize]) -> bool {
        let len = heads.len();
        let descends = |word: usize, from: usize| {
            std::iter::successors(Some(word), |&at| Some(heads[at])).take(len).any(|at| at == from)
        };
        let is_root = |root: usize| heads[root] == root && (0..len).all(|at| descends(at, root));
        let covers = |(word, &head): (usize, &usize)| {
            (word.min(head)..word.max(head)).all(|between| descends(between, head))
        };
        (0..len).any(is_root) && heads.iter().enumerate().all(covers)
    }

    #[test]
    fn finds_the_tree_that_brute_force_finds() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut chart, mut found) = (Chart::default(), Vec::new());
        for _ in 0..100 {
            let len = rng.usize(1..=5);
            let scores: Vec<f32> = (0..len * len).map(|_| rng.i16(..).into()).collect();
            let total = |heads: &[usize]| -> f32 {
                heads.iter().enumerate().map(|(word, head)| scores[word * len + head]).sum()
            };
            let highest = (0..len.pow(len as u32))
                .map(|code| (0..len).map(|at| code / len.pow(at as u32) % len).collect::<Vec<_>>())
                .filter(|heads| is_projective_tree(heads))
                .map(|heads| total(&heads))
                .fold(f32::MIN, f32::max);
            chart.decode(&scores, &mut found);
            assert!(is_projective_tree(&found));
            assert_eq!(total(&found), highest);
        }
    }

    #[test]
    fn any_scores_give_a_tree_that_is_found_again_when_planted() {
        let mut rng = fastrand::Rng::with_seed(2);
        let (mut chart, mut tree, mut found) = (Chart::default(), Vec::new(), Vec::new());
        for _ in 0..100 {
            let len = rng.usize(1..40);
            let mut scores: Vec<f32> =
                (0..len * len).map(|_| f32::from_bits(rng.u32(..))).collect();
            chart.decode(&scores, &mut tree);
            assert!(is_projective_tree(&tree));

            scores.fill(0.0);
            tree.iter().enumerate().for_each(|(word, head)| scores[word * len + head] = 1.0);
            chart.decode(&scores, &mut found);
            assert_eq!(found, tree);
        }
    }
}

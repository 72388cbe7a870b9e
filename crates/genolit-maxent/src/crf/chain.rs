use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::Lattice;
use super::lanes::{Block, LANES, add_scaled, exp, larger, reduce, vectorized, zip};
use crate::weights::MAX_LABELS;

/// Log potentials are held within this, so that products of a few stay in single precision.
const LOG_RANGE: f32 = 30.0;
/// Any single-precision factor leaves these within double precision.
const SAFE_PRODUCTS: std::ops::Range<f64> = 1e-200..1e200;

/// The transition weights of a CRF, which decode a [`Lattice`] of item scores.
///
/// It stands apart from the feature weights so that a caller can fill the lattice in its own way,
/// from cached or quantized rows. A step is from one label to the next, where `None` stands for
/// the start or the end of the sequence. A lattice must have the chain's number of labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Array2<f32>", into = "Array2<f32>")]
pub struct Chain {
    /// From row to column. The last row is the start and the last column the end.
    weights: Array2<f32>,
    log: Steps,
    exp: Steps,
}

/// Transitions in padded rows.
#[derive(Clone, Debug, PartialEq)]
struct Steps {
    /// A row for each label, of the steps out of it.
    outgoing: Vec<Block>,
    /// A row for each label, of the steps into it.
    incoming: Vec<Block>,
    start: Vec<Block>,
    end: Vec<Block>,
}

impl Steps {
    fn new(weights: &Array2<f32>, transform: impl Fn(f32) -> f32) -> Self {
        let labels = weights.nrows() - 1;
        let padded = |weight: &dyn Fn(usize) -> f32| -> Vec<Block> {
            let cell = |at| transform(if at < labels { weight(at) } else { Lattice::IMPOSSIBLE });
            let block = |block| std::array::from_fn(|lane| cell(block * LANES + lane));
            (0..labels.div_ceil(LANES).max(1)).map(block).collect()
        };
        let out_of = |from| padded(&|to| weights[(from, to)]);
        let into = |to| padded(&|from| weights[(from, to)]);
        Self {
            outgoing: (0..labels).flat_map(out_of).collect(),
            incoming: (0..labels).flat_map(into).collect(),
            start: out_of(labels),
            end: into(labels),
        }
    }
}

impl Chain {
    /// A chain over `0..labels` in which every step is allowed.
    pub fn new(labels: usize) -> Self {
        Self::constrained(labels, |_, _| true)
    }

    /// A chain that takes only the steps that `is_allowed`, such as those of a BIO scheme.
    pub fn constrained(
        labels: usize,
        is_allowed: impl Fn(Option<usize>, Option<usize>) -> bool,
    ) -> Self {
        let label = |index| (index < labels).then_some(index);
        Self::from_weights(Array2::from_shape_fn((labels + 1, labels + 1), |(from, to)| {
            if is_allowed(label(from), label(to)) { 0.0 } else { Lattice::IMPOSSIBLE }
        }))
    }

    /// The chain that allows the same steps, with these weights in the order of the matrix.
    #[cfg(feature = "train")]
    pub(super) fn with_weights(&self, learned: &[f32]) -> Self {
        let mut matrix = self.weights.clone();
        for (weight, &learned) in matrix.iter_mut().zip(learned) {
            if *weight > Lattice::IMPOSSIBLE {
                *weight = learned;
            }
        }
        Self::from_weights(matrix)
    }

    fn from_weights(weights: Array2<f32>) -> Self {
        Self {
            log: Steps::new(&weights, |weight| weight),
            exp: Steps::new(&weights, potential),
            weights,
        }
    }

    /// The number of labels.
    pub fn labels(&self) -> usize {
        self.weights.nrows() - 1
    }

    /// The weight of a step, which is [`Lattice::IMPOSSIBLE`] for a forbidden one.
    pub fn weight(&self, from: Option<usize>, to: Option<usize>) -> f32 {
        self.weights[(from.unwrap_or(self.labels()), to.unwrap_or(self.labels()))]
    }

    /// The labels with the highest total score.
    pub fn viterbi<'a>(&self, lattice: &'a mut Lattice) -> &'a [usize] {
        lattice.path.clear();
        if lattice.len > 0 {
            viterbi(&self.log, lattice);
        }
        &lattice.path
    }

    /// Computes the marginals, and returns the log of the sum over all labellings.
    pub fn forward_backward(&self, lattice: &mut Lattice) -> f64 {
        if lattice.len == 0 { 0.0 } else { forward_backward(&self.exp, lattice) }
    }

    /// The probability that the items from `start` on have exactly these labels, after
    /// [`Self::forward_backward`].
    pub fn probability(&self, lattice: &Lattice, start: usize, labels: &[usize]) -> f32 {
        let (Some(&first), Some(&last)) = (labels.first(), labels.last()) else { return 1.0 };
        let at = |rows: &[Block], position, label| {
            f64::from(rows.as_flattened()[lattice.cell(position, label)])
        };
        let steps = labels.windows(2).zip(start + 1..).map(|(step, position)| {
            at(&self.exp.outgoing, step[0], step[1])
                * at(&lattice.potentials, position, step[1])
                * f64::from(lattice.scales[position])
        });
        let ends = at(&lattice.forward, start, first)
            * at(&lattice.backward, start + labels.len() - 1, last);
        (ends * steps.product::<f64>()).min(1.0) as f32
    }
}

impl From<Chain> for Array2<f32> {
    fn from(chain: Chain) -> Self {
        chain.weights
    }
}

impl TryFrom<Array2<f32>> for Chain {
    type Error = &'static str;

    fn try_from(weights: Array2<f32>) -> Result<Self, Self::Error> {
        let is_sound = weights.is_square()
            && (2..=MAX_LABELS + 1).contains(&weights.nrows())
            && weights.iter().all(|weight| weight.is_finite());
        is_sound.then(|| Self::from_weights(weights)).ok_or("the transition matrix is malformed")
    }
}

#[inline(always)]
pub(super) fn potential(score: f32) -> f32 {
    let bounded = exp(-larger(-larger(score, -LOG_RANGE), -LOG_RANGE));
    if score > Lattice::IMPOSSIBLE / 2.0 { bounded } else { 0.0 }
}

/// Sets `output` to the fold of a matrix's rows, each taken with its entry of `input`.
#[inline(always)]
fn fold_rows(
    matrix: &[Block],
    input: &[f32],
    output: &mut [Block],
    initial: f32,
    step: impl Fn(&mut Block, &Block, f32),
) {
    let blocks = output.len();
    // Each fold is a chain of dependent additions, so two at once take no longer than one.
    let (pairs, rest) = output.as_chunks_mut::<2>();
    for (index, pair) in pairs.iter_mut().enumerate() {
        let [mut left, mut right] = [[initial; LANES]; 2];
        for (row, &value) in matrix.chunks_exact(blocks).zip(input) {
            step(&mut left, &row[2 * index], value);
            step(&mut right, &row[2 * index + 1], value);
        }
        *pair = [left, right];
    }
    if let [last] = rest {
        let mut folded = [initial; LANES];
        for (row, &value) in matrix.chunks_exact(blocks).zip(input) {
            step(&mut folded, &row[blocks - 1], value);
        }
        *last = folded;
    }
}

#[inline(always)]
fn combine(row: &mut [Block], other: &[Block], combine: impl Fn(f32, f32) -> f32 + Copy) {
    row.iter_mut().zip(other).for_each(|(block, other)| *block = zip(block, other, combine));
}

vectorized! {
    fn viterbi(steps: &Steps, lattice: &mut Lattice) {
        let (blocks, labels) = (lattice.blocks(), lattice.labels);
        let Lattice { scores, forward: best, path, .. } = lattice;
        best.resize(scores.len(), [0.0; LANES]);
        let mut previous: Option<&[Block]> = None;
        for (row, scores) in best.chunks_exact_mut(blocks).zip(scores.chunks_exact(blocks)) {
            match previous {
                None => row.copy_from_slice(&steps.start),
                Some(previous) => {
                    let extend = |best: &mut Block, steps: &Block, so_far: f32| {
                        *best = zip(best, steps, |best, step| larger(best, so_far + step));
                    };
                    fold_rows(&steps.outgoing, previous.as_flattened(), row, f32::MIN, extend);
                }
            }
            combine(row, scores, |so_far, score| so_far + score);
            // Keeping the best at zero keeps long sequences from losing precision.
            let top = reduce(row, larger);
            row.as_flattened_mut().iter_mut().for_each(|score| *score -= top);
            previous = Some(row);
        }
        // Finding each predecessor again is cheaper than storing one for every label.
        let mut into = &steps.end[..];
        for row in best.chunks_exact(blocks).rev() {
            let (mut label, mut top) = (0, f32::MIN);
            let totals = row.as_flattened()[..labels].iter().zip(into.as_flattened());
            for (candidate, (so_far, step)) in totals.enumerate() {
                if so_far + step > top {
                    (label, top) = (candidate, so_far + step);
                }
            }
            path.push(label);
            into = &steps.incoming[label * blocks..][..blocks];
        }
        path.reverse();
    }
}

vectorized! {
    fn forward_backward(steps: &Steps, lattice: &mut Lattice) -> f64 {
        // A constant lets the compiler unroll the loops over a row. Most chains have one of these.
        match lattice.blocks() {
            1 => compute_sums(steps, lattice, 1),
            2 => compute_sums(steps, lattice, 2),
            blocks => compute_sums(steps, lattice, blocks),
        }
    }
}

/// Fills the forward and backward sums of `lattice`, whose rows have `blocks` blocks.
#[inline(always)]
fn compute_sums(steps: &Steps, lattice: &mut Lattice, blocks: usize) -> f64 {
    let Lattice { scores, potentials, forward, backward, scales, .. } = lattice;
    potentials.resize(scores.len(), [0.0; LANES]);
    forward.resize(scores.len(), [0.0; LANES]);
    // The spare row at the end is work space.
    backward.resize(scores.len() + blocks, [0.0; LANES]);
    let (backward, spare) = backward.split_at_mut(scores.len());
    let spare = &mut spare[..blocks];
    scales.clear();

    // A logarithm is slow, so totals are multiplied for as long as their product is safe.
    let (mut log_total, mut product) = (0.0, 1.0_f64);
    let mut previous: Option<&[Block]> = None;
    let rows = forward.chunks_exact_mut(blocks).zip(potentials.chunks_exact_mut(blocks));
    for ((row, potentials), scores) in rows.zip(scores.chunks_exact(blocks)) {
        let top = reduce(scores, larger);
        for (cell, score) in potentials.as_flattened_mut().iter_mut().zip(scores.as_flattened()) {
            *cell = potential(score - top);
        }
        match previous {
            None => row.copy_from_slice(&steps.start),
            Some(last) => fold_rows(&steps.outgoing, last.as_flattened(), row, 0.0, add_scaled),
        }
        combine(row, potentials, |sum, potential| sum * potential);
        let total = larger(reduce(row, |a, b| a + b), f32::MIN_POSITIVE);
        let scale = total.recip();
        row.as_flattened_mut().iter_mut().for_each(|sum| *sum *= scale);
        scales.push(scale);
        log_total += f64::from(top);
        product *= f64::from(total);
        if !SAFE_PRODUCTS.contains(&product) {
            log_total += std::mem::replace(&mut product, 1.0).ln();
        }
        previous = Some(row);
    }

    spare.copy_from_slice(&forward[forward.len() - blocks..]);
    combine(spare, &steps.end, |sum, step| sum * step);
    let ending = larger(reduce(spare, |a, b| a + b), f32::MIN_POSITIVE);
    let rows = backward.chunks_exact_mut(blocks).zip(potentials.chunks_exact(blocks));
    for (from_end, ((row, potentials), scale)) in rows.zip(scales.iter()).rev().enumerate() {
        match from_end {
            0 => combine(row, &steps.end, |_, step| step / ending),
            _ => fold_rows(&steps.incoming, spare.as_flattened(), row, 0.0, add_scaled),
        }
        for ((spare, row), potentials) in spare.iter_mut().zip(&*row).zip(potentials) {
            *spare = zip(row, potentials, |sum, potential| sum * potential * scale);
        }
    }
    log_total + (product * f64::from(ending)).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every labelling of the lattice, with its score.
    fn brute_force(chain: &Chain, lattice: &mut Lattice) -> Vec<(Vec<usize>, f64)> {
        let (len, labels) = (lattice.len as u32, lattice.labels);
        let score_path = |code: usize| {
            let path: Vec<_> = (0..len).map(|at| code / labels.pow(at) % labels).collect();
            let (mut score, mut previous) = (0.0, None);
            for (position, &label) in path.iter().enumerate() {
                score += f64::from(lattice.scores_mut(position)[label]);
                score += f64::from(chain.weight(previous.replace(label), Some(label)));
            }
            (path, score + f64::from(chain.weight(previous, None)))
        };
        (0..labels.pow(len)).map(score_path).collect()
    }

    #[test]
    fn decoding_agrees_with_brute_force() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut lattice = Lattice::default();
        for (labels, len) in [(2, 1), (2, 7), (3, 5), (5, 4), (16, 2), (17, 3)].repeat(8) {
            let shape = (labels + 1, labels + 1);
            let chain = Chain::from_weights(Array2::from_shape_fn(shape, |(from, to)| {
                let is_forbidden = from > 0 && (1..labels).contains(&to) && rng.u8(..4) == 0;
                if is_forbidden { Lattice::IMPOSSIBLE } else { rng.f32() * 4.0 - 2.0 }
            }));
            lattice.reset(len, labels);
            (0..len).for_each(|at| lattice.scores_mut(at).fill_with(|| rng.f32() * 6.0 - 3.0));
            let all = brute_force(&chain, &mut lattice);
            let total: f64 = all.iter().map(|(_, score)| score.exp()).sum();
            let share = |start: usize, labels: &[usize]| {
                let matching = all.iter().filter(|(path, _)| path[start..].starts_with(labels));
                (matching.map(|(_, score)| score.exp()).sum::<f64>() / total) as f32
            };

            let best = &all.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
            assert_eq!(chain.viterbi(&mut lattice), best);
            assert!((chain.forward_backward(&mut lattice) - total.ln()).abs() < 1e-4);
            for start in 0..len {
                let label = rng.usize(..labels);
                assert!((lattice.marginal(start, label) - share(start, &[label])).abs() < 1e-5);
                let run = &best[start..rng.usize(start + 1..=len)];
                assert!((chain.probability(&lattice, start, run) - share(start, run)).abs() < 1e-5);
            }
        }
    }

    #[test]
    fn long_and_extreme_sequences_stay_finite() {
        let chain = Chain::constrained(2, |from, to| (from, to) != (Some(1), Some(1)));
        let mut lattice = Lattice::default();
        lattice.reset(10_001, 2);
        (0..10_001).for_each(|at| lattice.scores_mut(at)[1] = 500.0);
        assert!(chain.viterbi(&mut lattice).iter().step_by(2).all(|&label| label == 1));
        assert!(chain.forward_backward(&mut lattice).is_finite());
        assert!((lattice.marginal(5000, 0) + lattice.marginal(5000, 1) - 1.0).abs() < 1e-3);

        lattice.reset(0, 2);
        assert!(chain.viterbi(&mut lattice).is_empty());
    }
}

use super::lanes::{Block, LANES};

/// The scores of every label at every position of one sequence, and the space to decode them.
/// Keep one per thread.
#[derive(Clone, Debug, Default)]
pub struct Lattice {
    pub(super) len: usize,
    pub(super) labels: usize,
    pub(super) scores: Vec<Block>,
    /// Each score's exponential, relative to the best of its position.
    pub(super) potentials: Vec<Block>,
    /// Best path scores after Viterbi; normalized forward sums after forward-backward.
    pub(super) forward: Vec<Block>,
    /// Scaled so that forward times backward is the marginal.
    pub(super) backward: Vec<Block>,
    /// What each position's forward sums were multiplied by to normalize them.
    pub(super) scales: Vec<f32>,
    pub(super) path: Vec<usize>,
}

impl Lattice {
    /// A score that rules a label out.
    pub const IMPOSSIBLE: f32 = -1e9;

    /// Starts a sequence of `len` items, with all scores zero.
    pub fn reset(&mut self, len: usize, labels: usize) {
        (self.len, self.labels) = (len, labels);
        self.scores.clear();
        let blocks = self.blocks();
        self.scores.resize(len * blocks, [0.0; LANES]);
        let is_label = |lane| (blocks - 1) * LANES + lane < labels;
        let last = std::array::from_fn(|lane| if is_label(lane) { 0.0 } else { Self::IMPOSSIBLE });
        for row in self.scores.chunks_exact_mut(blocks) {
            row[blocks - 1] = last;
        }
    }

    /// The scores of the item at this position, one per label.
    #[inline]
    pub fn scores_mut(&mut self, position: usize) -> &mut [f32] {
        let start = self.cell(position, 0);
        &mut self.scores.as_flattened_mut()[start..start + self.labels]
    }

    /// The probability of a label at a position, after [`Chain::forward_backward`](super::Chain).
    #[inline]
    pub fn marginal(&self, position: usize, label: usize) -> f32 {
        let cell = self.cell(position, label);
        self.forward.as_flattened()[cell] * self.backward.as_flattened()[cell]
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.labels.div_ceil(LANES).max(1)
    }

    #[inline(always)]
    pub(super) fn cell(&self, position: usize, label: usize) -> usize {
        position * self.blocks() * LANES + label
    }
}

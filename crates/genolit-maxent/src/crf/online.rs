//! Training a CRF one sequence at a time.

use super::counts::{Counts, SEQUENCES_PER_BATCH};
use super::lanes::{Block, LANES, add_scaled, larger, reduce, vectorized, zip};
use super::{Chain, Crf, Lattice, Sequences};
use crate::{Feature, Progress, TrainError, Weights};

/// An item whose errors are all smaller than this teaches nothing. Most items soon are such.
const NEGLIGIBLE_ERROR: f32 = 0.005;
/// Added to each weight's sum of squared slopes, so that a small first slope makes a small step.
const DAMPING: f32 = 0.1;

/// Trains a CRF by AdaGrad (Duchi, Hazan and Singer 2011), with dropout in place of a penalty.
///
/// It needs about ten passes over the data where [`Trainer`](crate::Trainer) needs a hundred or
/// more. Dropout hides features at random, so that weak ones learn to stand in for a strong one
/// that is missing, such as the identity of an unseen word. A fit runs on one thread, keeps a whole
/// row of weights for every feature, and gives the same weights every time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OnlineTrainer {
    passes: usize,
    rate: f32,
    dropout: f32,
}

impl Default for OnlineTrainer {
    fn default() -> Self {
        Self { passes: 10, rate: 0.1, dropout: 0.3 }
    }
}

impl OnlineTrainer {
    /// How often each sequence is visited. Default 10.
    pub fn passes(self, passes: usize) -> Self {
        Self { passes, ..self }
    }

    /// The learning rate at the start, from which it falls to zero. Default 0.1.
    pub fn rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }

    /// The share of features hidden at each visit, from 0 up to but without 1. Default 0.3.
    pub fn dropout(self, dropout: f32) -> Self {
        Self { dropout, ..self }
    }

    /// Trains on the sequences whose indices are `chosen`, and calls `progress` after each pass.
    ///
    /// Leave indices out for cross-validation, or repeat them to have them visited more often.
    pub fn fit_crf(
        &self,
        sequences: &Sequences,
        chosen: impl IntoIterator<Item = usize>,
        progress: impl FnMut(Progress),
    ) -> Result<Crf, TrainError> {
        self.run_passes(None, sequences, chosen, progress)
    }

    /// As [`fit_crf`](Self::fit_crf), but starts from the weights of `initial` rather than zero.
    ///
    /// The result has the features of `sequences` only, those of the sequences that are not
    /// `chosen` included. `initial` must have the same labels.
    pub fn fine_tune_crf(
        &self,
        initial: &Crf,
        sequences: &Sequences,
        chosen: impl IntoIterator<Item = usize>,
        progress: impl FnMut(Progress),
    ) -> Result<Crf, TrainError> {
        let label_count = initial.chain.labels();
        if label_count != sequences.chain.labels() {
            let what = "the label count of the initial CRF";
            return Err(TrainError::BadNumber { what, value: label_count as f64 });
        }
        self.run_passes(Some(initial), sequences, chosen, progress)
    }

    fn run_passes(
        &self,
        initial: Option<&Crf>,
        sequences: &Sequences,
        chosen: impl IntoIterator<Item = usize>,
        mut progress: impl FnMut(Progress),
    ) -> Result<Crf, TrainError> {
        self.check()?;
        sequences.check()?;
        let mut order: Vec<_> = chosen.into_iter().filter(|&at| at < sequences.len()).collect();
        if order.is_empty() {
            return Err(TrainError::NoData);
        }
        let mut learner = Learner::new(sequences, self.dropout);
        if let Some(initial) = initial {
            learner.load_weights(initial, 1.0 - self.dropout);
        }
        let batches = order.len().div_ceil(SEQUENCES_PER_BATCH);
        for pass in 0..self.passes {
            learner.random.shuffle(&mut order);
            let mut loss = 0.0;
            for (index, batch) in order.chunks(SEQUENCES_PER_BATCH).enumerate() {
                let done = (pass * batches + index) as f32 / (self.passes * batches) as f32;
                loss += learn_batch(&mut learner, batch, self.rate * (1.0 - done));
            }
            if !loss.is_finite() {
                return Err(TrainError::BadNumber { what: "the loss", value: loss });
            }
            progress(Progress { iteration: pass + 1, max_iterations: self.passes, loss });
        }
        Ok(learner.into_crf(1.0 - self.dropout))
    }

    fn check(&self) -> Result<(), TrainError> {
        let bad = |what, value: f32| Err(TrainError::BadNumber { what, value: value.into() });
        match *self {
            Self { rate, .. } if !(0.0..f32::MAX).contains(&rate) => bad("the learning rate", rate),
            Self { dropout, .. } if !(0.0..1.0).contains(&dropout) => bad("the dropout", dropout),
            _ => Ok(()),
        }
    }
}

/// Numbers from the feature hash, which never changes, so that neither does a trained model.
struct Random(u64);

impl Random {
    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 += 1;
        const { Feature::new("random") }.with(self.0).with(0).bits()
    }

    fn shuffle(&mut self, items: &mut [usize]) {
        for last in 1..items.len() {
            items.swap(last, (self.next() % (last as u64 + 1)) as usize);
        }
    }
}

struct Learner<'a> {
    data: &'a Sequences,
    blocks: usize,
    /// A row for each feature, and the sum of the squared slopes of each weight.
    weights: Vec<Block>,
    squares: Vec<Block>,
    /// The same two for the steps.
    step_weights: Vec<f32>,
    step_squares: Vec<f32>,
    chain: Chain,
    random: Random,
    /// A feature is hidden when a random byte is below this.
    hidden_below: u8,
    /// The features of the current sequence that are not hidden, and where each item's start.
    shown: Vec<(u32, f32)>,
    shown_starts: Vec<usize>,
    lattice: Lattice,
    counts: Counts,
}

impl<'a> Learner<'a> {
    fn new(data: &'a Sequences, dropout: f32) -> Self {
        let labels = data.chain.labels();
        let blocks = labels.div_ceil(LANES);
        let (cells, steps) = (data.rows.features().len() * blocks, (labels + 1).pow(2));
        Self {
            data,
            blocks,
            weights: vec![[0.0; LANES]; cells],
            squares: vec![[0.0; LANES]; cells],
            step_weights: vec![0.0; steps],
            step_squares: vec![0.0; steps],
            chain: data.chain.with_weights(&vec![0.0; steps]),
            random: Random(0),
            hidden_below: (dropout * 256.0) as u8,
            shown: Vec::new(),
            shown_starts: Vec::new(),
            lattice: Lattice::default(),
            counts: Counts::new(labels),
        }
    }

    /// Sets the weights to those of `crf`, undoing the scaling of `into_crf`.
    fn load_weights(&mut self, crf: &Crf, keep_probability: f32) {
        let rows = self.weights.chunks_exact_mut(self.blocks);
        for (row, &feature) in rows.zip(self.data.rows.features()) {
            let initial_row = crf.weights.row(feature).unwrap_or_default();
            for (weight, initial) in row.as_flattened_mut().iter_mut().zip(initial_row) {
                *weight = initial / keep_probability;
            }
        }
        let states = (0..crf.chain.labels()).map(Some).chain([None]);
        let steps = states.clone().flat_map(|from| states.clone().map(move |to| (from, to)));
        for (weight, (from, to)) in self.step_weights.iter_mut().zip(steps) {
            let initial = crf.chain.weight(from, to);
            *weight = if initial > Lattice::IMPOSSIBLE { initial } else { 0.0 };
        }
        self.chain = self.chain.with_weights(&self.step_weights);
    }

    #[inline(always)]
    fn hide_features(&mut self, sequence: usize) {
        self.shown.clear();
        self.shown_starts.clear();
        self.shown_starts.push(0);
        for item in self.data.sequences[sequence].0.clone() {
            let (row, mut end) = (self.data.rows.row(item), self.shown.len());
            self.shown.extend_from_slice(row);
            for group in row.chunks(size_of::<u64>()) {
                // Writing every entry and keeping some avoids a branch that cannot be predicted.
                for (&entry, byte) in group.iter().zip(self.random.next().to_le_bytes()) {
                    self.shown[end] = entry;
                    end += usize::from(byte >= self.hidden_below);
                }
            }
            self.shown.truncate(end);
            self.shown_starts.push(end);
        }
    }

    #[inline(always)]
    fn score(&mut self) {
        self.lattice.reset(self.shown_starts.len() - 1, self.chain.labels());
        let rows = self.lattice.scores.chunks_exact_mut(self.blocks);
        for (scores, bounds) in rows.zip(self.shown_starts.windows(2)) {
            for (block, scores) in scores.iter_mut().enumerate() {
                let mut sum = *scores;
                for &(column, strength) in &self.shown[bounds[0]..bounds[1]] {
                    let weights = &self.weights[column as usize * self.blocks + block];
                    add_scaled(&mut sum, weights, strength);
                }
                *scores = sum;
            }
        }
    }

    #[inline(always)]
    fn update_features(&mut self, rate: f32) {
        let rows = self.counts.errors.chunks_exact(self.blocks);
        for (errors, bounds) in rows.zip(self.shown_starts.windows(2)) {
            for (block, errors) in errors.iter().enumerate() {
                if reduce(&[errors.map(f32::abs)], larger) < NEGLIGIBLE_ERROR {
                    continue;
                }
                for &(column, strength) in &self.shown[bounds[0]..bounds[1]] {
                    let cell = column as usize * self.blocks + block;
                    let slopes = errors.map(|error| error * strength);
                    let squares = zip(&self.squares[cell], &slopes, |sum, x| sum + x * x);
                    self.squares[cell] = squares;
                    add_scaled(&mut self.weights[cell], &zip(&slopes, &squares, step), -rate);
                }
            }
        }
    }

    #[inline(always)]
    fn update_steps(&mut self, rate: f32) {
        self.counts.finish_steps(&self.chain);
        let steps = self.step_weights.iter_mut().zip(&mut self.step_squares);
        for ((weight, squares), count) in steps.zip(&mut self.counts.steps) {
            let slope = std::mem::take(count) as f32;
            *squares += slope * slope;
            *weight -= rate * step(slope, *squares);
        }
        self.chain = self.chain.with_weights(&self.step_weights);
    }

    /// With no feature hidden, each must count only as much as it did on average.
    fn into_crf(self, shown_share: f32) -> Crf {
        let labels = self.chain.labels();
        let rows = self.weights.chunks_exact(self.blocks).map(|row| {
            row.as_flattened()[..labels].iter().map(|weight| weight * shown_share).collect()
        });
        let features = self.data.rows.features().iter().copied();
        Crf { weights: Weights::from_rows(labels, features.zip(rows)), chain: self.chain }
    }
}

#[inline(always)]
fn step(slope: f32, squares: f32) -> f32 {
    slope / (squares + DAMPING).sqrt()
}

vectorized! {
    fn learn_batch(learner: &mut Learner<'_>, batch: &[usize], rate: f32) -> f64 {
        let mut loss = 0.0;
        for &sequence in batch {
            learner.hide_features(sequence);
            learner.score();
            let Learner { counts, chain, lattice, data, .. } = learner;
            loss += counts.add_sequence(chain, lattice, data, sequence);
            learner.update_features(rate);
        }
        learner.update_steps(rate);
        loss
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Features, Trainer};

    fn word(word: usize) -> Features {
        let mut features = Features::new();
        features.add("word", word);
        features
    }

    /// Each word mostly has its own label, and a label tends to repeat.
    fn noisy_sequences() -> Sequences {
        let mut rng = fastrand::Rng::with_seed(4);
        let mut sequences = Sequences::new(Chain::new(3));
        for _ in 0..2000 {
            let mut label = rng.usize(..3);
            for _ in 0..4 {
                label = if rng.bool() { label } else { rng.usize(..3) };
                let shown = if rng.bool() { label } else { rng.usize(..3) };
                sequences.push_item(&word(shown), &[label]);
            }
            sequences.end_sequence(1.0);
        }
        sequences
    }

    #[test]
    fn without_dropout_it_reaches_the_optimum_of_lbfgs() {
        let sequences = noisy_sequences();
        let online = OnlineTrainer::default().dropout(0.0).rate(0.5);
        let online = online.fit_crf(&sequences, 0..sequences.len(), |_| {}).unwrap();
        let batch = Trainer::default().l2(1e-3).tolerance(0.0).fit_crf(&sequences, |_| {}).unwrap();
        let marginals = |crf: &Crf| {
            let mut lattice = Lattice::default();
            crf.score(&[0, 2, 2, 1].map(word), &mut lattice);
            crf.chain().forward_backward(&mut lattice);
            (0..12).map(|cell| lattice.marginal(cell / 3, cell % 3)).collect::<Vec<_>>()
        };
        for (online, batch) in marginals(&online).into_iter().zip(marginals(&batch)) {
            assert!((online - batch).abs() < 0.02, "{online} against {batch}");
        }
    }

    #[test]
    fn fine_tuning_starts_from_the_initial_weights() {
        let sequences = noisy_sequences();
        let trainer = OnlineTrainer::default().dropout(0.5).passes(1);
        let initial = trainer.fit_crf(&sequences, 0..sequences.len(), |_| {}).unwrap();
        let fine_tune =
            |rate| trainer.rate(rate).fine_tune_crf(&initial, &sequences, 0..50, |_| {});
        assert_eq!(fine_tune(0.0).unwrap(), initial);
        assert_ne!(fine_tune(0.1).unwrap(), initial);
        let two_labels = Sequences::new(Chain::new(2));
        let error = trainer.fine_tune_crf(&initial, &two_labels, [0], |_| {});
        assert!(matches!(error, Err(TrainError::BadNumber { value: 3.0, .. })));
    }

    #[test]
    fn learns_from_the_chosen_sequences_alone() {
        let mut sequences = Sequences::new(Chain::new(2));
        for label in [0, 1] {
            sequences.push_item(&word(7), &[label]);
            sequences.end_sequence(1.0);
        }
        for label in [0, 1] {
            let crf = OnlineTrainer::default().fit_crf(&sequences, [label], |_| {}).unwrap();
            assert_eq!(crf.tag(&[word(7)]), [label]);
        }
        let fit = |trainer: OnlineTrainer, at| trainer.fit_crf(&sequences, [at], |_| {});
        assert_eq!(fit(OnlineTrainer::default(), 2), Err(TrainError::NoData));
        assert!(fit(OnlineTrainer::default().dropout(1.0), 0).is_err());
    }
}

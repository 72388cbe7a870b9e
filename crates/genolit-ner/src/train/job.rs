//! Fits one layer: the voters of a stack, the tagger, and the rescorer of the tagger's candidates.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::example::{Example, FOLDS, Track};
use super::lessons::Lessons;
use super::{TrainError, Trainer, classifiers};
use crate::FeatureGroup::{self, Clusters, LongForms, Names, Spelling, Words};

use crate::features::Groups;
use crate::layer::Layer;
use crate::tagger::{Scratch, Tagger};

/// The feature groups of each voter in a stack. Seeing different things, they err differently.
const VOTERS: [&[FeatureGroup]; 3] =
    [&[Words, Spelling], &[Clusters, Spelling, LongForms], &[Words, Names, LongForms]];
/// With fewer mentions than this in some fold, nothing can be learned from held-out documents.
const MIN_FOLD_MENTIONS: usize = 20;
/// With calibrated scores, F is highest when the threshold is a little under half of it.
const THRESHOLD: f32 = 0.37;

/// The training of one layer.
pub(super) struct Job<'a> {
    trainer: &'a Trainer<'a>,
    examples: &'a [Example<'a>],
    pretraining_examples: &'a [Example<'a>],
    tracks: &'a [Track],
    /// Zero where the examples are too few to hold any out.
    folds: usize,
    progress: &'a (dyn Fn(f32) + Sync),
    /// How many taggers have been fitted, parts included.
    done: Mutex<f32>,
}

impl<'a> Job<'a> {
    pub(super) fn new(
        trainer: &'a Trainer,
        examples: &'a [Example],
        pretraining_examples: &'a [Example],
        tracks: &'a [Track],
        progress: &'a (dyn Fn(f32) + Sync),
    ) -> Self {
        let mut mentions = [0; FOLDS];
        examples.iter().for_each(|it| mentions[it.fold] += it.gold_on(tracks).len());
        let can_hold_out = mentions.iter().all(|&count| count >= MIN_FOLD_MENTIONS);
        let folds = if can_hold_out { FOLDS } else { 0 };
        Self {
            trainer,
            examples,
            pretraining_examples,
            tracks,
            folds,
            progress,
            done: Mutex::new(0.0),
        }
    }

    pub(super) fn run(&self) -> Result<Layer, TrainError> {
        let &Self { examples, pretraining_examples, tracks, .. } = self;
        let no_votes = vec![Vec::new(); examples.len()];
        let (mut voters, mut votes) = (Vec::new(), no_votes.clone());
        for view in self.views() {
            let lessons =
                Lessons::new(examples, pretraining_examples, tracks, self.groups(view), &no_votes)?;
            let (voter, tags) = self.cross_fit(&lessons, |voter, index, scratch| {
                voter.vote(&examples[index].reading, scratch)
            })?;
            voters.push(voter);
            votes.iter_mut().zip(tags).for_each(|(votes, tags)| votes.push(tags));
        }

        let lessons = Lessons::new(
            examples,
            pretraining_examples,
            tracks,
            self.groups(&FeatureGroup::ALL),
            &votes,
        )?;
        let (tagger, candidates) = self.cross_fit(&lessons, |tagger, index, scratch| {
            tagger.propose(&examples[index].reading, &votes[index], scratch)
        })?;
        Ok(Layer {
            labels: tracks.iter().map(|track| track.label.clone()).collect(),
            voters,
            tagger,
            rescorer: classifiers::fit_rescorer(examples, tracks, candidates)?,
            threshold: THRESHOLD,
        })
    }

    fn views(&self) -> &'static [&'static [FeatureGroup]] {
        if self.trainer.stack && self.folds > 0 { &VOTERS } else { &[] }
    }

    fn groups(&self, view: &[FeatureGroup]) -> Groups {
        view.iter().copied().filter(|group| self.trainer.groups.contains(group)).collect()
    }

    /// Returns a tagger that is fitted to all examples, and for each example what `apply` makes of
    /// it with a tagger that has not seen it.
    fn cross_fit<T: Default + Send>(
        &self,
        lessons: &Lessons,
        apply: impl Fn(&Tagger, usize, &mut Scratch) -> T + Sync,
    ) -> Result<(Tagger, Vec<T>), TrainError> {
        let hold_out = |fold| {
            let (tagger, mut scratch) = (self.fit(lessons, Some(fold))?, Scratch::default());
            let held = (0..self.examples.len()).filter(|&index| self.examples[index].fold == fold);
            Ok(held.map(|index| (index, apply(&tagger, index, &mut scratch))).collect())
        };
        let (tagger, held_out): (_, Result<Vec<Vec<_>>, TrainError>) = rayon::join(
            || self.fit(lessons, None),
            || (0..self.folds).into_par_iter().map(hold_out).collect(),
        );
        let mut results: Vec<_> = self.examples.iter().map(|_| T::default()).collect();
        held_out?.into_iter().flatten().for_each(|(index, result)| results[index] = result);
        Ok((tagger?, results))
    }

    fn fit(&self, lessons: &Lessons, held_out: Option<usize>) -> Result<Tagger, TrainError> {
        let fits = (self.views().len() + 1) * (self.folds + 1);
        lessons.fit(held_out, |share| {
            let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
            *done += share;
            (self.progress)((*done / fits as f32).min(1.0));
        })
    }
}

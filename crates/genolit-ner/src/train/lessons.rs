//! Turns documents into the CRF's training sequences, and fits taggers to them.

use std::cmp::Reverse;
use std::ops::Range;

use genolit_maxent::{Chain, Crf, Feature, Features, OnlineTrainer, Sequences};
use rustc_hash::FxHashSet;

use super::TrainError;
use super::example::{Example, Track};
use crate::features::{Groups, REACH, Votes};
use crate::reading::Reading;
use crate::table::Table;
use crate::tagger::Tagger;
use crate::tags::{OUTSIDE, Place, may_follow, tag_count};

const PASSES: usize = 10;
const PRETRAINING_PASSES: usize = 3;
/// Fine-tuning is short and slow, so that the CRF keeps most of what it was pretrained on.
const FINE_TUNING_PASSES: usize = 4;
const FINE_TUNING_RATE: f32 = 0.05;
const FINE_TUNING_DROPOUT: f32 = 0.4;
/// A small corpus is passed over until this many sentences are visited, or `MAX_PASSES` is reached.
const MIN_VISITS: usize = 50_000;
const MAX_PASSES: usize = 100;
/// From this many sentences on, features that occur fewer than `MIN_COUNT` times are dropped.
const LARGE_CORPUS: usize = 20_000;
const MIN_COUNT: usize = 2;
/// Features whose row of weights is shorter than this are dropped.
const MIN_STRENGTH: f32 = 0.01;
/// The most features that a tagger keeps.
const MAX_FEATURES: usize = 100_000;

/// One document's share of the sequences.
struct Share {
    sequences: Range<usize>,
    fold: usize,
    visits: usize,
}

impl Share {
    /// Returns the index of each sequence, once for each visit.
    fn list_visits(&self) -> impl Iterator<Item = usize> {
        std::iter::repeat_n(self.sequences.clone(), self.visits).flatten()
    }
}

/// What one tagger learns from.
pub(super) struct Lessons {
    groups: Groups,

    sequences: Sequences,
    shares: Vec<Share>,
    /// The features that take up what is peculiar to the later corpora. No tagger keeps them.
    peculiar: FxHashSet<Feature>,
    /// The CRF of the pretraining corpora, from which every fit starts.
    pretrained: Option<Crf>,
}

impl Lessons {
    /// Extracts the features and pretrains. `votes` has an entry for each of `examples`.
    pub(super) fn new(
        examples: &[Example],
        pretraining_examples: &[Example],
        tracks: &[Track],
        groups: Groups,
        votes: &[Vec<Vec<u16>>],
    ) -> Result<Self, TrainError> {
        let tags = tag_count(tracks.len());
        let mut lessons = Self {
            groups,

            sequences: Sequences::new(Chain::constrained(tags, may_follow)),
            shares: Vec::new(),
            peculiar: FxHashSet::default(),
            pretrained: None,
        };
        for (example, votes) in examples.iter().zip(votes) {
            lessons.add(example, tracks, votes);
        }
        for example in pretraining_examples {
            lessons.add(example, tracks, &[]);
        }
        if lessons.sequences.len() >= LARGE_CORPUS {
            lessons.sequences.drop_rare_features(MIN_COUNT)?;
        }
        let pretraining_shares = lessons.shares.split_off(examples.len());
        let indices = Vec::from_iter(pretraining_shares.iter().flat_map(Share::list_visits));
        if !indices.is_empty() {
            let trainer = OnlineTrainer::default().passes(PRETRAINING_PASSES);
            lessons.pretrained = Some(trainer.fit_crf(&lessons.sequences, indices, |_| {})?);
        }
        Ok(lessons)
    }

    fn add(&mut self, example: &Example, tracks: &[Track], votes: &Votes) {
        let &Example { ref reading, source, fold, corpus, .. } = example;
        // Outside its own mentions, a corpus allows the labels that it does not mark.
        let unmarked = (0..tracks.len()).filter(|&label| !example.marks(&tracks[label].label));
        let unmarked = unmarked.flat_map(|label| Place::ALL.map(|place| place.tag(label)));
        let outside: Vec<_> = [OUTSIDE].into_iter().chain(unmarked).collect();
        let gold = example.gold_on(tracks);
        let (first, mut features) = (self.sequences.len(), Features::new());
        for sequence in &reading.pieces.sequences {
            for token in sequence.clone() {
                features.clear();
                let window = token.saturating_sub(REACH)..=token + REACH;
                for other in window.filter(|other| sequence.contains(other)) {
                    let (text, word) = (reading.text(&(other..other + 1)), &reading.words[other]);
                    self.groups.add_word(text, word, token + REACH - other, &mut features);
                }
                self.groups.add_token(reading, votes, sequence, token, &mut features);
                if source > 0 {
                    self.add_peculiar(reading, source, token, &mut features);
                }
                match gold_tag(&gold, sequence, token) {
                    Some(tag) => self.sequences.push_item(&features, &[tag]),
                    None => self.sequences.push_item(&features, &outside),
                }
            }
            self.sequences.end_sequence(1.0);
        }
        self.shares.push(Share {
            sequences: first..self.sequences.len(),
            fold,
            visits: corpus.visits,
        });
    }

    fn add_peculiar(
        &mut self,
        reading: &Reading,
        source: usize,
        token: usize,
        features: &mut Features,
    ) {
        let (word, shared) = (&reading.words[token], features.entries().len());
        features.add("corpus", source);
        features.add("corpus word", (source, word.lower));
        features.add("corpus class", (source, word.medium));
        features.add("corpus shape", (source, word.shape));
        features.add("corpus names", (source, reading.marks[token].signature()));
        self.peculiar.extend(features.entries()[shared..].iter().map(|&(feature, _)| feature));
    }

    /// Fits a tagger to all but one fold, or to all. `advance` is given each step's share of that.
    pub(super) fn fit(
        &self,
        held_out: Option<usize>,
        advance: impl Fn(f32),
    ) -> Result<Tagger, TrainError> {
        let kept = self.shares.iter().filter(|it| Some(it.fold) != held_out);
        let visits = kept.flat_map(Share::list_visits);
        let sequence_count = self.shares.last().map_or(0, |share| share.sequences.end);
        let min_passes = if self.pretrained.is_some() { FINE_TUNING_PASSES } else { PASSES };
        let passes = MIN_VISITS.div_ceil(sequence_count.max(1)).clamp(min_passes, MAX_PASSES);
        let trainer = OnlineTrainer::default().passes(passes);
        let report = |_| advance(1.0 / passes as f32);
        let crf = match &self.pretrained {
            Some(initial) => trainer
                .rate(FINE_TUNING_RATE)
                .dropout(FINE_TUNING_DROPOUT)
                .fine_tune_crf(initial, &self.sequences, visits, report)?,
            None => trainer.fit_crf(&self.sequences, visits, report)?,
        };
        Ok(self.shrink(&crf))
    }

    /// Keeps the strongest features.
    fn shrink(&self, crf: &Crf) -> Tagger {
        let (weights, chain) = (crf.weights(), crf.chain().clone());
        let strength = |row: &[f32]| row.iter().map(|weight| weight * weight).sum::<f32>().sqrt();
        let shared = weights.features().iter().filter(|it| !self.peculiar.contains(it));
        let mut rows: Vec<_> = shared.filter_map(|&it| Some((it, weights.row(it)?))).collect();
        rows.retain(|(_, row)| strength(row) >= MIN_STRENGTH);
        // The bits of positive numbers are in the numbers' order.
        rows.sort_by_cached_key(|(_, row)| Reverse(strength(row).to_bits()));
        Tagger {
            groups: self.groups,
            table: Table::new(&rows, chain.labels(), MAX_FEATURES),
            chain,
            windows: Default::default(),
        }
    }
}

/// The tag of a token in a mention. A mention that runs across sentences counts as one in each.
fn gold_tag(
    gold: &[(Range<usize>, usize)],
    sequence: &Range<usize>,
    token: usize,
) -> Option<usize> {
    let (tokens, label) = gold.get(gold.partition_point(|(tokens, _)| tokens.end <= token))?;
    let within = tokens.start.max(sequence.start)..tokens.end.min(sequence.end);
    within.contains(&token).then(|| Place::of(token, &within).tag(*label))
}

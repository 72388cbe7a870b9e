//! A CRF that proposes mentions, each with its probability.

use std::ops::Range;

use genolit_core::WordTable;
use genolit_maxent::{Chain, Lattice};
use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use crate::features::{Groups, REACH, Votes, WINDOW};
use crate::names::MAX_NAME_TOKENS;
use crate::reading::Reading;
use crate::table::{self, Batch, Sums, Table};
use crate::tags::{OUTSIDE, Place};

/// Less probable spans are not proposed.
const MIN_PROBABILITY: f32 = 0.02;

/// A run of tokens that may be a mention.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub(crate) tokens: Range<usize>,
    /// An index into the layer's labels.
    pub(crate) label: usize,
    pub(crate) probability: f32,
}

impl Candidate {
    /// What candidates are sorted by.
    pub(crate) fn key(&self) -> (usize, usize, usize) {
        (self.tokens.start, self.tokens.end, self.label)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tagger {
    pub(crate) groups: Groups,
    pub(crate) table: Table,
    pub(crate) chain: Chain,
    /// For each word, what it adds to each token of the window around it.
    #[serde(skip)]
    pub(crate) windows: WordTable<Box<[Sums]>>,
}

/// One tagger's buffers on one thread.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// A row for each token, and spare rows at both ends for windows to run over.
    sums: Vec<Sums>,
    batch: Batch,
    /// The features of a word whose window is not yet known.
    word_batch: Batch,
    lattice: Lattice,
}

impl Tagger {
    /// Every span that is not improbable, sorted.
    pub(crate) fn propose(
        &self,
        reading: &Reading,
        votes: &Votes,
        scratch: &mut Scratch,
    ) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for sequence in &reading.pieces.sequences {
            self.score(reading, votes, sequence, scratch);
            self.chain.forward_backward(&mut scratch.lattice);
            self.add_candidates(&scratch.lattice, sequence, &mut candidates);
        }
        candidates.sort_unstable_by_key(Candidate::key);
        candidates
    }

    /// The best tag for each token.
    pub(crate) fn vote(&self, reading: &Reading, scratch: &mut Scratch) -> Vec<u16> {
        let mut tags = Vec::with_capacity(reading.words.len());
        for sequence in &reading.pieces.sequences {
            self.score(reading, &[], sequence, scratch);
            tags.extend(self.chain.viterbi(&mut scratch.lattice).iter().map(|&tag| tag as u16));
        }
        tags
    }

    fn score(
        &self,
        reading: &Reading,
        votes: &Votes,
        sequence: &Range<usize>,
        scratch: &mut Scratch,
    ) {
        let Scratch { sums, batch, word_batch, lattice } = scratch;
        let blocks = table::blocks(self.chain.labels());
        sums.clear();
        sums.resize((sequence.len() + 2 * REACH) * blocks, Sums::default());
        // The windows and the table's keys arrive while the other's work is done.
        self.windows.prefetch_with(&reading.pieces.word_ids[sequence.clone()], |window| window);
        for (row, token) in (REACH..).zip(sequence.clone()) {
            batch.add(row, |features| {
                self.groups.add_token(reading, votes, sequence, token, features)
            });
        }
        self.table.prefetch_keys(batch);
        self.windows.with(|windows| {
            for (position, token) in sequence.clone().enumerate() {
                let sum_window = || self.sum_window(reading, token, word_batch);
                let window = windows.get(reading.pieces.word_ids[token], sum_window);
                let around = &mut sums[position * blocks..];
                around.iter_mut().zip(window).for_each(|(sums, more)| table::add(sums, more));
            }
        });
        self.table.add_batch(batch, blocks, sums);
        lattice.reset(sequence.len(), self.chain.labels());
        let rows = &sums[REACH * blocks..][..sequence.len() * blocks];
        fill_lattice(rows, blocks, self.table.unit, lattice);
    }

    /// Returns what the word of `token` adds to each token of its window. `batch` is a scratch buffer.
    fn sum_window(&self, reading: &Reading, token: usize, batch: &mut Batch) -> Box<[Sums]> {
        let (text, word) = (reading.text(&(token..token + 1)), &reading.words[token]);
        for index in 0..WINDOW {
            batch.add(index, |features| self.groups.add_word(text, word, index, features));
        }
        self.table.prefetch_keys(batch);
        let blocks = table::blocks(self.chain.labels());
        let mut window = vec![Sums::default(); WINDOW * blocks];
        self.table.add_batch(batch, blocks, &mut window);
        window.into()
    }

    /// A span is no more probable than any of its tags, so few need to be looked at.
    fn add_candidates(
        &self,
        lattice: &Lattice,
        sequence: &Range<usize>,
        found: &mut Vec<Candidate>,
    ) {
        let may_be = |position, tag| lattice.marginal(position, tag) >= MIN_PROBABILITY;
        let mut add = |start: usize, label, tags: &[usize]| {
            let probability = self.chain.probability(lattice, start, tags);
            if probability >= MIN_PROBABILITY {
                let first = sequence.start + start;
                found.push(Candidate { tokens: first..first + tags.len(), label, probability });
            }
        };
        let mut tags = [OUTSIDE; MAX_NAME_TOKENS];
        for start in 0..sequence.len() {
            if lattice.marginal(start, OUTSIDE) > 1.0 - MIN_PROBABILITY {
                continue;
            }
            for label in 0..self.chain.labels() / Place::ALL.len() {
                let [first, inside, last, only] = Place::ALL.map(|place| place.tag(label));
                if may_be(start, only) {
                    add(start, label, &[only]);
                }
                tags[0] = first;
                for offset in 1..MAX_NAME_TOKENS.min(sequence.len() - start) {
                    if !may_be(start + offset - 1, tags[offset - 1]) {
                        break;
                    }
                    tags[offset] = last;
                    if may_be(start + offset, last) {
                        add(start, label, &tags[..=offset]);
                    }
                    tags[offset] = inside;
                }
            }
        }
    }
}

/// Sets the scores of `lattice` from `rows` of `blocks` sums, which count multiples of `unit`.
#[multiversion(targets("x86_64+avx2"))]
fn fill_lattice(rows: &[Sums], blocks: usize, unit: f32, lattice: &mut Lattice) {
    for (position, row) in rows.chunks_exact(blocks).enumerate() {
        let (scores, sums) = (lattice.scores_mut(position), row.as_flattened());
        let scale = |sums: &[i16; 8]| sums.map(|sum| f32::from(sum) * unit);
        for (scores, sums) in scores.as_chunks_mut().0.iter_mut().zip(sums.as_chunks().0) {
            *scores = scale(sums);
        }
        // The last vector overlaps the one before it, which spares a scalar loop.
        match (sums[..scores.len()].last_chunk(), scores.last_chunk_mut()) {
            (Some(sums), Some(scores)) => *scores = scale(sums),
            _ => {
                scores.iter_mut().zip(sums).for_each(|(score, &sum)| *score = f32::from(sum) * unit)
            }
        }
    }
}

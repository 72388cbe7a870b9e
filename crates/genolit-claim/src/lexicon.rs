//! Compiles `cues.txt` and matches its patterns.

use std::sync::LazyLock;

use genolit_deppath::genolit_maxent::{Directory, Feature};
use rustc_hash::FxHashMap;

use crate::cues::CueKind;

pub(crate) static LEXICON: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::compile(include_str!("cues.txt")));

/// Words that no gap may skip, since they end a clause.
const BARRIERS: [&str; 4] = [";", "but", "whereas", "although"];

/// A word's number in the lexicon.
pub(crate) type WordId = usize;

/// The id of every word that the lexicon lacks.
pub(crate) const UNLISTED: WordId = 0;

/// Some of the lexicon's words.
#[derive(Clone, Debug, Default)]
pub(crate) struct WordSet {
    /// Whether it holds each word, up to the last that it does.
    members: Vec<bool>,
}

impl WordSet {
    #[inline]
    pub(crate) fn contains(&self, word: WordId) -> bool {
        self.members.get(word) == Some(&true)
    }

    fn iter(&self) -> impl Iterator<Item = WordId> {
        (0..self.members.len()).filter(|&word| self.members[word])
    }
}

#[derive(Debug)]
struct Slot {
    /// How many other words may come before it.
    gap: usize,
    /// The only words that may fill that gap, or those that may not.
    fillers: WordSet,
    are_fillers_barred: bool,
    words: WordSet,
}

#[derive(Debug)]
struct Pattern {
    kind: CueKind,
    /// Whether it fits only at the start of a sentence or after a colon or comma.
    is_initial: bool,
    slots: Vec<Slot>,
}

#[derive(Debug, Default)]
pub(crate) struct Lexicon {
    ids: FxHashMap<&'static str, WordId>,
    sets: FxHashMap<&'static str, WordSet>,
    patterns: Vec<Pattern>,
    /// For each word, the patterns that it can start.
    starts: Vec<Vec<usize>>,
    /// For each word, the patterns that it can end.
    ends: Vec<PatternMask>,
    /// Maps the hash of each word to one less than its id.
    directory: Option<Directory>,
}

/// Has bit `index % 128` set for the pattern at each `index` of a set.
pub(crate) type PatternMask = u128;

fn get_pattern_bit(index: usize) -> PatternMask {
    1 << (index % PatternMask::BITS as usize)
}

impl Lexicon {
    /// The file is part of the crate and every test compiles it, so a fault in it may panic.
    fn compile(source: &'static str) -> Self {
        let mut lexicon = Self::default();
        for line in genolit_core::word_list::lines(source) {
            if let Some((name, words)) = line.split_once(" = ") {
                let earlier = lexicon.sets.contains_key(name).then_some(name);
                let set = lexicon.word_set(words.split(' ').chain(earlier));
                lexicon.sets.insert(name, set);
            } else {
                let (kind, pattern) = line.split_once(": ").expect("a set or a cue");
                lexicon.add_pattern(CueKind::named(kind).expect("a kind of cue"), pattern);
            }
        }
        let mut hashes = vec![0; lexicon.ids.len()];
        lexicon.ids.iter().for_each(|(word, id)| hashes[id - 1] = Feature::new(word).bits());
        lexicon.directory = Some(Directory::new(hashes.into_iter()));
        lexicon
    }

    fn word_set(&mut self, entries: impl Iterator<Item = &'static str>) -> WordSet {
        let mut words = Vec::new();
        for entry in entries {
            if entry.starts_with('@') {
                words.extend(self.sets[entry].iter());
            } else {
                let next = self.ids.len() + 1;
                words.push(*self.ids.entry(entry).or_insert(next));
            }
        }
        let mut members = vec![false; words.iter().max().map_or(0, |last| last + 1)];
        words.into_iter().for_each(|word| members[word] = true);
        WordSet { members }
    }

    fn add_pattern(&mut self, kind: CueKind, source: &'static str) {
        let (mut slots, mut gap) = (Vec::new(), "0");
        for slot in source.trim_start_matches("^ ").split(' ') {
            match slot.strip_prefix('~') {
                Some(allowed) => gap = allowed,
                None => {
                    slots.push(self.slot(std::mem::replace(&mut gap, "0"), slot));
                }
            }
        }
        self.starts.resize(self.ids.len() + 1, Vec::new());
        for word in slots[0].words.iter() {
            self.starts[word].push(self.patterns.len());
        }
        self.ends.resize(self.ids.len() + 1, 0);
        for word in slots[slots.len() - 1].words.iter() {
            self.ends[word] |= get_pattern_bit(self.patterns.len());
        }
        self.patterns.push(Pattern { kind, is_initial: source.starts_with('^'), slots });
    }

    fn slot(&mut self, gap: &'static str, words: &'static str) -> Slot {
        let are_fillers_barred = !gap.contains(':');
        let (length, listed) = gap.split_once([':', '!']).unwrap_or((gap, BARRIERS[0]));
        let barriers = BARRIERS.into_iter().filter(|_| are_fillers_barred);
        Slot {
            gap: length.parse().expect("a gap's length"),
            fillers: self.word_set(listed.split('|').chain(barriers)),
            are_fillers_barred,
            words: self.word_set(words.split('|')),
        }
    }

    pub(crate) fn id(&self, word: &str) -> WordId {
        self.ids.get(word).copied().unwrap_or(UNLISTED)
    }

    /// Appends the id of each of the words that have these `hashes` to `ids`.
    pub(crate) fn append_ids(&self, hashes: impl Iterator<Item = Feature>, ids: &mut Vec<WordId>) {
        let Some(directory) = &self.directory else { return };
        ids.extend(
            hashes.map(|hash| directory.get(hash.bits()).map_or(UNLISTED, |index| index + 1)),
        );
    }

    /// Returns the patterns whose last slot fits one of `words`. No other can match among them.
    pub(crate) fn select_patterns(&self, words: &[WordId]) -> PatternMask {
        words.iter().fold(0, |mask, &word| mask | self.ends.get(word).unwrap_or(&0))
    }

    /// A set that the file defines, such as `@verb`.
    pub(crate) fn set(&self, name: &str) -> &WordSet {
        &self.sets[name]
    }

    /// The kind of the first pattern that fits the start of `words`, with how many words it spans
    /// and how many of those come before its first gap. Only the patterns in `mask` are tried.
    pub(crate) fn cue_at(
        &self,
        words: &[WordId],
        is_initial: bool,
        mask: PatternMask,
    ) -> Option<Match> {
        let indices = self.starts.get(*words.first()?)?.iter();
        let candidates = (indices.filter(|&&index| mask & get_pattern_bit(index) != 0))
            .map(|&index| &self.patterns[index]);
        candidates.filter(|pattern| is_initial || !pattern.is_initial).find_map(|pattern| {
            let length = self.fit(&pattern.slots, words)?;
            let solid = pattern.slots.iter().take_while(|slot| slot.gap == 0).count();
            Some(Match { kind: pattern.kind, length, solid })
        })
    }

    fn fit(&self, slots: &[Slot], words: &[WordId]) -> Option<usize> {
        let Some((slot, later)) = slots.split_first() else { return Some(0) };
        for (skipped, &word) in words.iter().enumerate().take(slot.gap + 1) {
            if slot.words.contains(word)
                && let Some(rest) = self.fit(later, &words[skipped + 1..])
            {
                return Some(skipped + 1 + rest);
            }
            if slot.fillers.contains(word) == slot.are_fillers_barred {
                break;
            }
        }
        None
    }
}

/// A pattern that fits.
pub(crate) struct Match {
    pub(crate) kind: CueKind,
    /// The number of words from its first to its last.
    pub(crate) length: usize,
    /// The number of words before its first gap.
    pub(crate) solid: usize,
}

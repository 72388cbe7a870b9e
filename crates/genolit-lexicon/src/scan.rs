//! Finds every name of the lexicon among a sentence's tokens.

use std::ops::Range;

use genolit_core::{Label, Span, WordId};

use crate::automaton::State;
use crate::key::{MAX_KEY_LEN, NUMBER_SEPARATOR};
use crate::{Case, Class, Classes, Key, Lexicon, Match, singular};

/// No match is longer, which keeps a scan linear.
const MAX_MATCH_TOKENS: usize = 20;
/// A longer token is part of no name, so its key is not kept.
const MAX_TOKEN_KEY_LEN: usize = 2 * MAX_KEY_LEN;
/// Words that are names only in capitals, or as part of a longer name.
const FUNCTION_WORDS: &str = include_str!("function-words.txt");
/// Signs that no name runs across.
const BARRIERS: [char; 7] = ['=', '<', '>', ';', '%', '±', '?'];

/// A [`Match`] without its place.
#[derive(Clone, Copy, Debug, Default)]
struct Found {
    classes: u16,
    same_case: u16,
    studied: u8,
    is_plural: bool,
}

/// What depends on a token's text alone.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    /// What it is as a name of one token.
    alone: Found,
    /// Whether it has no key and a name may run across it, as across a hyphen.
    is_blank: bool,
    /// The [`input_bit`] of each byte that follows its key in a longer name.
    followers: u64,
}

impl Word {
    fn goes_on(&self) -> bool {
        self.followers != 0
    }
}

fn input_bit(byte: u8) -> u64 {
    1 << (u32::from(byte) % u64::BITS)
}

/// A token's row in the word table. Text repeats its words, and a walk is much slower.
#[derive(Default)]
pub(crate) struct TokenEntry {
    word: Word,
    key: Label,
    /// For each volume, where `key` leads from the root. Empty unless the word goes on.
    states: Box<[Option<State>]>,
}

/// Buffers for the sentence in hand.
#[derive(Default)]
pub(crate) struct Scanner {
    /// The sentence's words, each with its place in `keys`.
    words: Vec<(Word, Range<usize>)>,
    keys: Vec<u8>,
    /// The [`TokenEntry::states`] of all words.
    states: Vec<Option<State>>,
    key: Key,
}

impl Lexicon {
    /// Reports every run of `tokens` that spells a name, nested and overlapping ones included,
    /// ordered by first and then by last token. The tokens are one sentence's, and lie in `text`.
    ///
    /// A match neither starts nor ends with punctuation or a stop word, and words apart match
    /// only a name of several words, so "in a" is not the gene INA. Nor is "was" the gene WAS.
    pub fn scan(&self, text: &str, tokens: &[Span], report: impl FnMut(Match)) {
        let intern = |token: &Span| WordId::new(text.get(token.range()).unwrap_or_default());
        self.scan_interned(text, tokens, &Vec::from_iter(tokens.iter().map(intern)), report);
    }

    /// Like [`Self::scan`], given the interned text of each of `tokens` in `word_ids`.
    pub fn scan_interned(
        &self,
        text: &str,
        tokens: &[Span],
        word_ids: &[WordId],
        mut report: impl FnMut(Match),
    ) {
        let tokens = &tokens[..tokens.len().min(word_ids.len())];
        let mut report = |tokens, Found { classes, same_case, studied, is_plural }| {
            if classes != 0 {
                let (classes, same_case) = (Classes(classes), Classes(same_case));
                report(Match { tokens, classes, same_case, studied, is_plural });
            }
        };
        self.scanners.with(|scanner| {
            self.read_tokens(text, tokens, word_ids, scanner);
            let mut walks = scanner.states.chunks_mut(self.volumes.len().max(1));
            let sentence = Sentence { text, tokens, words: &scanner.words, keys: &scanner.keys };
            for (first, (word, _)) in sentence.words.iter().enumerate() {
                report(first..first + 1, word.alone);
                if let Some(states) = word.goes_on().then(|| walks.next()).flatten() {
                    self.go_on(&sentence, first, states, &mut report);
                }
            }
        });
    }

    fn read_tokens(&self, text: &str, tokens: &[Span], word_ids: &[WordId], scanner: &mut Scanner) {
        let Scanner { words, keys, states, key } = scanner;
        words.clear();
        keys.clear();
        states.clear();
        self.token_entries.prefetch_with(word_ids, |entry| &entry.states);
        self.token_entries.with(|entries| {
            for (token, &word_id) in tokens.iter().zip(word_ids) {
                let create = || self.create_entry(text.get(token.range()).unwrap_or_default(), key);
                let (entry, start) = (entries.get(word_id, create), keys.len());
                keys.extend_from_slice(entry.key.as_bytes());
                words.push((entry.word, start..keys.len()));
                for (&state, volume) in entry.states.iter().zip(&self.volumes) {
                    volume.keys.prefetch(state.unwrap_or_default());
                    states.push(state);
                }
            }
        });
    }

    /// `key` is a scratch buffer.
    fn create_entry(&self, text: &str, key: &mut Key) -> TokenEntry {
        key.set(text);
        let key = key.as_str();
        if key.is_empty() || key.len() > MAX_TOKEN_KEY_LEN {
            let is_blank = key.is_empty() && !text.contains(BARRIERS);
            return TokenEntry { word: Word { is_blank, ..Word::default() }, ..Default::default() };
        }
        let mut states = Box::from_iter(self.volumes.iter().map(|volume| Some(volume.keys.root())));
        let found = self.step(&mut states, key.as_bytes(), text, false);
        let is_name = found.classes != 0 && !is_function_word(text);
        let alone = if is_name { found } else { Found::default() };
        let walks = states.iter().zip(&self.volumes);
        let inputs = walks.filter_map(|(state, volume)| Some(volume.keys.next_inputs((*state)?)));
        let followers = inputs.flatten().fold(0, |bits, &byte| bits | input_bit(byte));
        let word = Word { alone, is_blank: false, followers };
        let states = if word.goes_on() { states } else { Box::default() };
        TokenEntry { word, key: key.into(), states }
    }

    /// Reports the names of several tokens that start with `first`, whose key led to `states`.
    fn go_on(
        &self,
        sentence: &Sentence,
        first: usize,
        states: &mut [Option<State>],
        report: &mut impl FnMut(Range<usize>, Found),
    ) {
        let Sentence { text, tokens, words, keys } = *sentence;
        let (mut is_spaced, mut in_gap, mut followers) = (false, false, words[first].0.followers);
        for last in first + 1..tokens.len().min(first + MAX_MATCH_TOKENS) {
            let (word, ref place) = words[last];
            in_gap |= tokens[last - 1].end < tokens[last].start;
            if word.is_blank {
                continue;
            }
            let Some(initial) = keys[place.clone()].first() else { return };
            is_spaced |= std::mem::take(&mut in_gap) && !initial.is_ascii_digit();
            let joins_numbers = initial.is_ascii_digit() && keys[place.start - 1].is_ascii_digit();
            let input = if joins_numbers { NUMBER_SEPARATOR } else { *initial };
            // Most walks would end at their first step, which this finds without the index.
            if std::mem::replace(&mut followers, u64::MAX) & input_bit(input) == 0 {
                return;
            }
            if joins_numbers {
                self.step(states, &[NUMBER_SEPARATOR], "", false);
            }
            let name = text.get(tokens[first].start..tokens[last].end).unwrap_or_default();
            report(first..last + 1, self.step(states, &keys[place.clone()], name, is_spaced));
            if states.iter().all(Option::is_none) {
                return;
            }
        }
    }

    /// Walks on by the key of the last token of `name`, and returns what the name is.
    #[inline]
    fn step(&self, states: &mut [Option<State>], key: &[u8], name: &str, is_spaced: bool) -> Found {
        let one = name.ends_with('s').then(|| singular(str::from_utf8(key).ok()?)).flatten();
        let (stem, ending) = one.map_or((key, ""), |(stem, ending)| (stem.as_bytes(), ending));
        let mut found = Found::default();
        for ((volume, content), state) in self.numbered_volumes().zip(states) {
            let keys = &content.keys;
            *state = state.and_then(|from| keys.walk(from, stem));
            let Some(at_stem) = *state else { continue };
            *state = keys.walk(at_stem, &key[stem.len()..]);
            if let Some(value) = state.and_then(|end| keys.value(end)) {
                found.absorb(self.meaning(volume, value, name, is_spaced));
            } else if let Some(value) =
                one.and_then(|_| keys.value(keys.walk(at_stem, ending.as_bytes())?))
            {
                let meaning = self.meaning(volume, value, name.trim_end_matches('s'), is_spaced);
                found.absorb(Found { is_plural: true, ..meaning });
            }
        }
        found
    }

    fn meaning(&self, volume: u32, value: u32, name: &str, is_spaced: bool) -> Found {
        const MAX_STUDIED: u32 = 3;
        let (mut found, case) = (Found::default(), Case::of(name));
        for hit in self.hits(volume, value) {
            let class = Class::of(&hit).map_or(0, |class| 1 << class as u16);
            found.classes |= if hit.is_phrase || !is_spaced { class } else { 0 };
            found.same_case |= if hit.agrees_with(case) { class } else { 0 };
            let studied = hit.entry.papers().max(1).ilog10().min(MAX_STUDIED);
            found.studied = found.studied.max(studied as u8);
        }
        Found { same_case: found.same_case & found.classes, ..found }
    }
}

#[derive(Clone, Copy)]
struct Sentence<'a> {
    text: &'a str,
    tokens: &'a [Span],
    words: &'a [(Word, Range<usize>)],
    keys: &'a [u8],
}

impl Found {
    /// Adds what another volume has.
    fn absorb(&mut self, other: Self) {
        if other.classes != 0 {
            self.is_plural = other.is_plural && (self.is_plural || self.classes == 0);
            self.classes |= other.classes;
            self.same_case |= other.same_case;
            self.studied = self.studied.max(other.studied);
        }
    }
}

fn is_function_word(word: &str) -> bool {
    const LONGEST: usize = 4;
    word.len() <= LONGEST
        && (word.len() == 1 || Case::of(word).is_plain())
        && FUNCTION_WORDS.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

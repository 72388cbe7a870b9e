//! Finds the names that resemble a given one, without scanning the lexicon.

use std::collections::BTreeMap;

use genolit_core::Kind;

use crate::compile::transducer;
use crate::volume::Volume;
use crate::{Key, Lexicon, singular};

/// A word in more names than this says too little to be worth its list.
const MAX_LIST_LEN: usize = 1500;
/// A word in more names than this only adds weight to those that a rarer word has found.
const MAX_LEADING_LIST_LEN: usize = 200;
const MIN_WORD_LEN: usize = 3;
/// Further words of a name add time, and no new neighbours.
const MAX_QUERY_WORDS: usize = 12;
/// Names that share fewer leading letters than this are not near in spelling.
const MIN_SHARED_PREFIX: usize = 4;
/// How many keys on each side of a name's place in the alphabet are near it.
const ALPHABETIC_REACH: u32 = 3;

impl Lexicon {
    /// The keys of this kind's names that are worth comparing with `key`: up to `limit` from each joined
    /// lexicon that share its rarest words, and those beside it in the alphabet.
    pub fn neighbours(&self, key: &Key, kind: Kind, limit: usize) -> Vec<String> {
        let mut found = Vec::new();
        for (volume, content) in self.numbered_volumes() {
            if !content.groups.iter().any(|group| group.kind == kind) {
                continue;
            }
            let has_kind =
                |&value: &u32| self.hits(volume, value).any(|hit| hit.entry.kind() == kind);
            let beside = content.alphabetic_neighbours(key);
            let mut values = content.sharing_words(key, beside.start, limit, has_kind);
            values.extend(beside.filter(has_kind));
            values.sort_unstable();
            values.dedup();
            found.extend(values.into_iter().filter_map(|value| {
                let mut key = Vec::with_capacity(2 * key.as_str().len());
                content.keys.key_at(value, &mut key);
                String::from_utf8(key).ok()
            }));
        }
        found.dedup();
        found
    }
}

impl Volume {
    /// Positions of postings around the longest start of `key` that some name has.
    fn alphabetic_neighbours(&self, key: &Key) -> std::ops::Range<u32> {
        let (mut state, mut shared) = (self.keys.root(), 0);
        for byte in key.as_str().bytes() {
            let Some(next) = self.keys.walk(state, &[byte]) else { break };
            (state, shared) = (next, shared + 1);
        }
        if shared < MIN_SHARED_PREFIX {
            return 0..0;
        }
        state.value.saturating_sub(ALPHABETIC_REACH)..state.value.saturating_add(ALPHABETIC_REACH)
    }

    /// The values of the keys that share the most informative words with `key`, best first.
    /// Among equals, those near the value `place` start as the key does, and so come first.
    fn sharing_words(
        &self,
        key: &Key,
        place: u32,
        limit: usize,
        keep: impl Fn(&u32) -> bool,
    ) -> Vec<u32> {
        let lists = search_words(key).take(MAX_QUERY_WORDS).filter_map(|word| {
            let start = self.words.get(word.as_bytes())?;
            let mut numbers = read_varints(self.word_lists.get(start as usize..)?);
            Some(((numbers.next()? as usize).min(MAX_LIST_LEN), numbers))
        });
        let mut lists = Vec::from_iter(lists);
        lists.sort_by_key(|&(len, _)| len);
        let mut shares: Vec<(u32, f32)> = Vec::new();
        for (len, gaps) in lists {
            let weight = (8.0 * MAX_LIST_LEN as f32 / len as f32).ln();
            let values = gaps.take(len).scan(0, |value: &mut u32, gap| {
                *value = value.checked_add(gap)?;
                Some(*value)
            });
            let (known, mut at) = (shares.len(), 0);
            let leads = known == 0 || len <= MAX_LEADING_LIST_LEN;
            for value in values {
                at += shares[at..known].iter().take_while(|share| share.0 < value).count();
                match shares[..known].get_mut(at) {
                    Some(share) if share.0 == value => share.1 += weight,
                    _ if leads => shares.push((value, weight)),
                    None => break,
                    Some(_) => {}
                }
            }
            // These are two sorted runs, which a stable sort merges quickly.
            shares.sort_by_key(|&(value, _)| value);
        }
        let rank = |&(value, weight): &(u32, f32)| {
            (u64::from(!weight.to_bits()) << 32 | u64::from(value.abs_diff(place)), value)
        };
        if shares.len() > 2 * limit {
            shares.select_nth_unstable_by_key(2 * limit, rank);
            shares.truncate(2 * limit);
        }
        shares.sort_unstable_by_key(rank);
        shares.into_iter().map(|(value, _)| value).filter(keep).take(limit).collect()
    }
}

/// Whether the words of this kind's names are indexed. A chemical or organism whose name is
/// nearly the same is another one.
pub(crate) fn is_searched(kind: Kind) -> bool {
    matches!(kind, Kind::Gene | Kind::Disease)
}

/// The words' transducer and lists, from phrases in ascending order of their values.
pub(crate) fn index<'a>(phrases: impl Iterator<Item = (&'a Key, u32)>) -> (Vec<u8>, Vec<u8>) {
    let mut values_of: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    for (key, value) in phrases {
        for word in search_words(key) {
            let values = values_of.entry(word).or_default();
            if values.last() != Some(&value) {
                values.push(value);
            }
        }
    }
    values_of.retain(|_, values| values.len() <= MAX_LIST_LEN);
    let mut lists = Vec::new();
    let words = transducer(values_of.iter().map(|(word, values)| {
        let start = lists.len() as u32;
        write_varint(values.len() as u32, &mut lists);
        let earlier = std::iter::once(&0).chain(values);
        values.iter().zip(earlier).for_each(|(value, last)| write_varint(value - last, &mut lists));
        (word, start)
    }));
    (words, lists)
}

/// Words are cut short, so that "deficient" finds "deficiency".
fn search_words(key: &Key) -> impl Iterator<Item = &str> {
    const STEM_LEN: usize = 8;
    key.words().filter(|word| word.len() >= MIN_WORD_LEN).map(|word| {
        let word = singular(word).map_or(word, |(stem, _)| stem);
        &word[..word.floor_char_boundary(STEM_LEN)]
    })
}

const VARINT_MORE: u8 = 0x80;

fn write_varint(mut number: u32, bytes: &mut Vec<u8>) {
    while number >= VARINT_MORE.into() {
        bytes.push(number as u8 | VARINT_MORE);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn read_varints(bytes: &[u8]) -> impl Iterator<Item = u32> {
    let mut bytes = bytes.iter();
    std::iter::from_fn(move || {
        let mut number = 0;
        for shift in (0..u32::BITS).step_by(7) {
            let byte = *bytes.next()?;
            number |= u32::from(byte & !VARINT_MORE) << shift;
            if byte < VARINT_MORE {
                break;
            }
        }
        Some(number)
    })
}

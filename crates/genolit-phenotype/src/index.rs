//! From a bag of words to the term that it names.

use std::cmp::Reverse;

use genolit_core::{Blob, word_list};

use crate::ontology::MatchMode;
use crate::packed::{PackedIntegers, PackedStrings};
use crate::spelling::{SpellingIndex, Tolerance};
use crate::split::NameSplitter;
use crate::word::{Bag, Role, WordEntry};

/// How close a text's words are to a name's, from the loosest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Related,
    Meanings,
    Stems,
    Singulars,
}

/// The kind of text, which decides how loosely a name may match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Genre {
    General,
    /// The description of a patient, in which most phrases are findings.
    Clinical,
}

/// How well a name stands for its term, from the best down. The order is part of the format.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// It overrides any term's name, so that nothing is found.
    Lookalike,
    Preferred,
    Paraphrase,
    /// It matches in [`Genre::Clinical`] only.
    ClinicalParaphrase,
    Synonym,
    Shortened,
    Near,
    Definition,
    /// A name without one of its implied words, which matches in [`Genre::Clinical`] only.
    Elliptical,
}

impl Rank {
    const ALL: [Self; 9] = {
        use Rank::*;
        [
            Lookalike,
            Preferred,
            Paraphrase,
            ClinicalParaphrase,
            Synonym,
            Shortened,
            Near,
            Definition,
            Elliptical,
        ]
    };
}

/// The hashes of a name's words, truncated. Only names with the same `related` are compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    related: u32,
    meanings: u16,
    stems: u16,
    singulars: u16,
}

impl Key {
    fn new(bag: Bag) -> Self {
        Self {
            related: (bag.related >> 16) as u32,
            meanings: bag.meanings as u16,
            stems: bag.stems as u16,
            singulars: bag.singulars as u16,
        }
    }
}

/// An indexed name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    key: Key,
    term: u32,
    rank: Rank,
    /// Whether it matches by related words, which for a rare term are mostly a coincidence.
    is_common: bool,
}

impl Name {
    const BYTE_COUNT: usize = 14;

    fn to_bytes(self) -> [u8; Self::BYTE_COUNT] {
        let Key { related, meanings, stems, singulars } = self.key;
        let value = self.term << 5 | u32::from(self.is_common) << 4 | self.rank as u32;
        let ([r0, r1, r2, r3], [v0, v1, v2, v3]) = (related.to_le_bytes(), value.to_le_bytes());
        let [[m0, m1], [t0, t1], [s0, s1]] = [meanings, stems, singulars].map(u16::to_le_bytes);
        [r0, r1, r2, r3, m0, m1, t0, t1, s0, s1, v0, v1, v2, v3]
    }

    fn from_bytes(bytes: &[u8; Self::BYTE_COUNT]) -> Self {
        let [r0, r1, r2, r3, m0, m1, t0, t1, s0, s1, v0, v1, v2, v3] = *bytes;
        let [meanings, stems, singulars] = [[m0, m1], [t0, t1], [s0, s1]].map(u16::from_le_bytes);
        let [related, value] = [[r0, r1, r2, r3], [v0, v1, v2, v3]].map(u32::from_le_bytes);
        Self {
            key: Key { related, meanings, stems, singulars },
            term: value >> 5,
            rank: Rank::ALL.get(value as usize & 15).copied().unwrap_or(Rank::Lookalike),
            is_common: value & 16 != 0,
        }
    }

    fn compare_words(&self, key: Key) -> Likeness {
        match self.key {
            _ if self.rank == Rank::Elliptical => Likeness::Related,
            own if own.singulars == key.singulars => Likeness::Singulars,
            own if own.stems == key.stems => Likeness::Stems,
            own if own.meanings == key.meanings => Likeness::Meanings,
            _ => Likeness::Related,
        }
    }

    fn is_match(&self, key: Key, genre: Genre) -> bool {
        let likeness = self.compare_words(key);
        match (self.rank, genre) {
            (Rank::Lookalike, _) => likeness == Likeness::Singulars,
            (Rank::Definition, _) => likeness >= Likeness::Stems,
            (Rank::ClinicalParaphrase | Rank::Elliptical, Genre::General) => false,
            (_, Genre::General) => likeness > Likeness::Related,
            (Rank::Elliptical, Genre::Clinical) => self.key.meanings == key.meanings,
            (rank, Genre::Clinical) => {
                likeness > Likeness::Related || self.is_common && rank < Rank::Near
            }
        }
    }
}

/// A name before it is indexed.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) bag: Bag,
    pub(crate) term: u32,
    pub(crate) rank: Rank,
}

/// The mean numbers of names for each word of [`Index::filter`] and for each bucket.
const NAMES_PER_FILTER_WORD: usize = 3;
const NAMES_PER_BUCKET: usize = 8;

/// A hash table of names, in the form in which a model file stores it.
pub(crate) struct Index {
    mode: MatchMode,
    /// A Bloom filter of the names, which are too large for the CPU's cache.
    filter: PackedIntegers,
    bucket_ends: PackedIntegers,
    /// Each [`Name`], sorted by bucket.
    names: Blob,
    /// A hash set of the truncated `related` hash of every word of any name.
    vocabulary: PackedIntegers,
    spellings: SpellingIndex,
}

impl Index {
    pub(crate) const SECTION_COUNT: usize = 6;

    /// Indexes `entries`. `is_common` tells whether a term matches by related words.
    pub(crate) fn new(mode: MatchMode, entries: &[Entry], is_common: impl Fn(u32) -> bool) -> Self {
        let mut filter = vec![0; entries.len() / NAMES_PER_FILTER_WORD + 1];
        let mut bucket_ends = vec![0; entries.len() / NAMES_PER_BUCKET + 1];
        let mut names = Vec::from_iter(entries.iter().map(|&Entry { bag, term, rank }| {
            let (filter_index, mask) = locate_in_filter(bag, filter.len());
            filter[filter_index] |= mask;
            let name = Name { key: Key::new(bag), term, rank, is_common: is_common(term) };
            (reduce_hash(bag.related, bucket_ends.len()), name)
        }));
        names.sort_unstable();
        names.dedup();
        names.iter().zip(1..).for_each(|(&(bucket, _), end)| bucket_ends[bucket] = end);
        let bucket_ends = bucket_ends.into_iter().scan(0, |last_end, end: u32| {
            *last_end = end.max(*last_end);
            Some(*last_end)
        });
        Self {
            mode,
            filter: filter.into_iter().collect(),
            bucket_ends: bucket_ends.collect(),
            names: Vec::from_iter(names.iter().flat_map(|(_, name)| name.to_bytes())).into(),
            vocabulary: PackedIntegers::default(),
            spellings: SpellingIndex::default(),
        }
    }

    /// Sets the words of the names: their `related` hashes, and the spellings of the long ones.
    pub(crate) fn with_words(
        self,
        hashes: impl IntoIterator<Item = u64>,
        spellings: SpellingIndex,
    ) -> Self {
        let hashes = hashes.into_iter().map(|hash| hash as u32).collect();
        Self { vocabulary: PackedIntegers::from_hashes(hashes), spellings, ..self }
    }

    pub(crate) fn from_sections(mode: MatchMode, sections: &[Blob]) -> Self {
        let [filter, bucket_ends, names, vocabulary, text, ends]: [Blob; Self::SECTION_COUNT] =
            std::array::from_fn(|index| sections.get(index).cloned().unwrap_or_default());
        let [filter, bucket_ends, vocabulary, ends] =
            [filter, bucket_ends, vocabulary, ends].map(PackedIntegers);
        let spellings = SpellingIndex(PackedStrings { text, ends });
        Self { mode, filter, bucket_ends, names, vocabulary, spellings }
    }

    pub(crate) fn into_sections(self) -> [Blob; Self::SECTION_COUNT] {
        let PackedStrings { text, ends } = self.spellings.0;
        [self.filter.0, self.bucket_ends.0, self.names, self.vocabulary.0, text, ends.0]
    }

    /// Returns the term and each phrase of the lines of `table`, which read `name: phrase, phrase`.
    /// Skips the lines whose name the ontology lacks.
    pub(crate) fn resolve_table(
        &self,
        table: &'static str,
        splitter: &mut NameSplitter,
    ) -> Vec<(usize, &'static str)> {
        let rows = word_list::lines(table).filter_map(|line| line.rsplit_once(": "));
        rows.filter_map(|(name, phrases)| Some((self.resolve_name(name, splitter)?, phrases)))
            .flat_map(|(term, phrases)| phrases.split(", ").map(move |phrase| (term, phrase)))
            .collect()
    }

    /// Returns the term that has a name with exactly the words of `name`.
    pub(crate) fn resolve_name(&self, name: &str, splitter: &mut NameSplitter) -> Option<usize> {
        let bag = Some(splitter.hash_phrase(name)).filter(|bag| bag.len > 0)?;
        let (term, likeness) = self.look_up(bag, Genre::General)?;
        term.filter(|_| likeness == Likeness::Singulars)
    }

    /// Returns the entry of `spelling`, marked as unknown if no name has a word of its meaning.
    pub(crate) fn describe_word(&self, spelling: &str) -> WordEntry {
        let entry = WordEntry::new(spelling, self.mode);
        let is_known = self.vocabulary.contains_hash(entry.bag.related as u32);
        let genres = [Genre::General, Genre::Clinical];
        let is_name =
            is_known && genres.iter().any(|&genre| self.look_up(entry.bag, genre).is_some());
        entry.with_role(Role::Unknown, !is_known).with_role(Role::Dependent, !is_name)
    }

    /// Returns the entry of the word of which `spelling` is a misspelling.
    pub(crate) fn correct_word(&self, spelling: &str, tolerance: Tolerance) -> Option<WordEntry> {
        Some(self.describe_word(self.spellings.correct_word(spelling, tolerance)?))
    }

    /// The term whose name is most like these words; `None` for a lookalike.
    #[inline]
    pub(crate) fn look_up(&self, bag: Bag, genre: Genre) -> Option<(Option<usize>, Likeness)> {
        let (filter_index, mask) = locate_in_filter(bag, self.filter.len());
        (self.filter.get(filter_index) & mask == mask).then(|| self.select_name(bag, genre))?
    }

    fn select_name(&self, bag: Bag, genre: Genre) -> Option<(Option<usize>, Likeness)> {
        let (key, bucket) = (Key::new(bag), reduce_hash(bag.related, self.bucket_ends.len()));
        let records = self.names.as_chunks().0.get(self.bucket_ends.get_range(bucket))?;
        let records = records.iter().filter(|bytes| bytes.starts_with(&key.related.to_le_bytes()));
        let names = records.map(Name::from_bytes).filter(|name| name.is_match(key, genre));
        let name = names.max_by_key(|name| {
            let likeness = name.compare_words(key);
            // Another form of a term's own name is closer than an inexact synonym of another.
            let is_own_name = self.mode == MatchMode::Paraphrases
                && bag.len > 1
                && name.rank <= Rank::Synonym
                && likeness >= Likeness::Stems;
            (is_own_name, likeness, Reverse(name.rank), Reverse(name.term))
        })?;
        Some((
            (name.rank != Rank::Lookalike).then_some(name.term as usize),
            name.compare_words(key),
        ))
    }
}

/// Maps the high bits of `hash` to an index below `length`.
#[inline]
fn reduce_hash(hash: u64, length: usize) -> usize {
    ((u128::from(hash) * length as u128) >> 64) as usize
}

/// Returns the index of the filter's word for `bag`, and its three bits.
#[inline]
fn locate_in_filter(bag: Bag, word_count: usize) -> (usize, u32) {
    let hash = bag.related;
    (
        reduce_hash(hash, word_count),
        1 << (hash % 32) | 1 << ((hash >> 5) % 32) | 1 << ((hash >> 10) % 32),
    )
}

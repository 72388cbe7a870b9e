//! Hashed names, word statistics and abbreviation senses that a model stores with its weights.

#[cfg(feature = "train")]
mod builder;
mod key;
mod table;

use std::fmt;
use std::ops::Range;

#[cfg(feature = "train")]
pub use builder::GazetteerBuilder;
use genolit_core::{Blob, ModelError, ModelFile};
use genolit_maxent::Feature;

use key::{NameHash, TokenKey, TokenRole};
use table::{BloomFilter, HashTable};

/// The maximum number of tokens in a match, which keeps a scan linear.
const MAX_MATCH_TOKENS: usize = 24;

/// The class of a gazetteer name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameClass {
    // Stored models hold these by position, and `NameClasses` has no bit for another.
    /// A gene, protein or family.
    Gene,
    /// A disease or symptom.
    Disease,
    /// A chemical or drug.
    Chemical,
    /// An organism.
    Species,
    /// A cell line.
    CellLine,
    /// A test, scale, treatment or device.
    Procedure,
    /// Any other concept, such as an organ or a biological process.
    Other,
}

/// The classes of one name: a bit for each [`NameClass`], and then one for each of the first three
/// classes that another recognizer predicted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NameClasses(pub(crate) u16);

impl NameClasses {
    const PREDICTED_SHIFT: u16 = NameClass::Other as u16 + 1;

    pub(crate) fn contains(self, class: NameClass) -> bool {
        self.0 >> class as u16 & 1 == 1
    }

    /// Returns the bits of `Procedure` and `Other`.
    pub(crate) fn get_concept_bits(self) -> u8 {
        (self.0 >> NameClass::Procedure as u16 & 0b11) as u8
    }

    /// Returns the bits of the predicted classes.
    pub(crate) fn get_predicted_bits(self) -> u8 {
        (self.0 >> Self::PREDICTED_SHIFT & 0b111) as u8
    }
}

/// How a word is used in the gazetteer's names. Zero means that it is in none.
///
/// From the lowest bit, it has two bits each for: the fraction of those names that are genes,
/// diseases, chemicals and anything else; the fraction that end with the word; and their count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WordProfile(pub(crate) u16);

impl WordProfile {
    pub(crate) const CLASS_COUNT: usize = 4;

    /// Returns the quantized fraction at `field_index`, from 0 to 3.
    pub(crate) fn get_field(self, field_index: usize) -> u8 {
        (self.0 >> (2 * field_index) & 0b11) as u8
    }

    /// Returns the four class fractions as one number.
    pub(crate) fn get_class_fractions(self) -> u8 {
        self.0 as u8
    }
}

/// The most frequent long form of an abbreviation in unlabelled text. Zero means that it has none.
///
/// The low bits are one more than the medium cluster of the long form's head word, and the high
/// three are one more than the long form's first [`NameClass`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct AbbreviationSense(pub(crate) u16);

impl AbbreviationSense {
    const CLUSTER_BITS: u16 = 9;

    pub(crate) fn get_cluster(self) -> u16 {
        self.0 & ((1 << Self::CLUSTER_BITS) - 1)
    }

    pub(crate) fn get_class(self) -> u16 {
        self.0 >> Self::CLUSTER_BITS
    }
}

/// What a gazetteer holds about one token, which is cached per word.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WordEntry {
    key: TokenKey,
    /// The classes of the token as a name of its own.
    classes: NameClasses,
    is_prefix: bool,
    pub(crate) profile: WordProfile,
    pub(crate) sense: AbbreviationSense,
}

/// A run of tokens that spells a gazetteer name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GazetteerMatch {
    pub(crate) tokens: Range<usize>,
    pub(crate) classes: NameClasses,
}

/// Names without ids, the words that they consist of, and the usual senses of abbreviations.
///
/// It supplements the lexicon as a source of features. It stores hashes only, at about five bytes
/// an entry, so that a [`MentionModel`](crate::MentionModel) can hold its own copy. Clones share
/// their bytes.
#[derive(Clone)]
pub struct Gazetteer {
    table: HashTable,
    /// The names and all their prefixes. A scan stops at the first run of tokens that is not in it.
    prefixes: BloomFilter,
}

impl fmt::Debug for Gazetteer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gazetteer").field("entry_count", &self.table.len()).finish_non_exhaustive()
    }
}

impl Gazetteer {
    pub(crate) fn get_sections(&self) -> [Blob; 3] {
        [&self.table.bucket_ends, &self.table.entries, &self.prefixes.bytes].map(Blob::clone)
    }

    /// Reads the sections of `file` from `first_section` on. Look-ups check every index, so any
    /// content is valid.
    pub(crate) fn from_sections(
        file: &ModelFile,
        first_section: usize,
    ) -> Result<Self, ModelError> {
        let read_section = |offset| file.section(first_section + offset);
        Ok(Self {
            table: HashTable { bucket_ends: read_section(0)?, entries: read_section(1)? },
            prefixes: BloomFilter { bytes: read_section(2)? },
        })
    }

    pub(crate) fn look_up_word(&self, text: &str) -> WordEntry {
        let key = TokenKey::new(text);
        if key.role != TokenRole::Content {
            return WordEntry { key, ..WordEntry::default() };
        }
        let hash = NameHash::default().append(key);
        let is_prefix = self.prefixes.may_contain(hash.to_name_key(false));
        let get_classes = || self.table.get(hash.to_name_key(key::is_plain_word(text)));
        WordEntry {
            key,
            classes: NameClasses(if is_prefix { get_classes() } else { 0 }),
            is_prefix,
            profile: WordProfile(self.table.get(hash.to_word_key())),
            sense: AbbreviationSense(self.table.get(hash_abbreviation(text))),
        }
    }

    /// Returns the matches within each of `sentences`, ordered by first and then by last token.
    ///
    /// All names grow by one word in each round, so that their look-ups wait for memory together.
    pub(crate) fn scan<'a>(
        &self,
        sentences: &[Range<usize>],
        get_entry: impl Fn(usize) -> &'a WordEntry,
    ) -> Vec<GazetteerMatch> {
        let token_count = sentences.iter().map(Range::len).sum();
        let (mut matches, mut prefixes) =
            (Vec::with_capacity(token_count), Vec::with_capacity(token_count));
        for sentence in sentences {
            for start in sentence.clone() {
                let (first, tokens) = (get_entry(start), start..start + 1);
                if first.classes.0 != 0 {
                    matches.push(GazetteerMatch { tokens: tokens.clone(), classes: first.classes });
                }
                if first.is_prefix {
                    let max_end = sentence.end.min(start + MAX_MATCH_TOKENS);
                    let hash = NameHash::default().append(first.key);
                    prefixes.push(Prefix { tokens, max_end, hash });
                }
            }
        }
        while !prefixes.is_empty() {
            prefixes.retain_mut(|prefix| prefix.extend(&get_entry));
            prefixes.iter().for_each(|prefix| self.prefixes.prefetch(prefix.get_key()));
            prefixes.retain(|prefix| self.prefixes.may_contain(prefix.get_key()));
            self.table.prefetch(prefixes.iter().map(Prefix::get_key));
            matches.extend(prefixes.iter().filter_map(|prefix| {
                let classes = NameClasses(self.table.get(prefix.get_key()));
                (classes.0 != 0).then(|| GazetteerMatch { tokens: prefix.tokens.clone(), classes })
            }));
        }
        // Each round gave a sorted run, which a stable sort merges.
        matches.sort_by_key(|name| name.tokens.start);
        matches
    }
}

/// A run of tokens that may start a name.
struct Prefix {
    tokens: Range<usize>,
    /// The highest value that `tokens.end` may take.
    max_end: usize,
    hash: NameHash,
}

impl Prefix {
    /// Appends the tokens up to the next content word. Returns whether there is one.
    #[inline]
    fn extend<'a>(&mut self, get_entry: impl Fn(usize) -> &'a WordEntry) -> bool {
        while self.tokens.end < self.max_end {
            let key = get_entry(self.tokens.end).key;
            (self.hash, self.tokens.end) = (self.hash.append(key), self.tokens.end + 1);
            if matches!(key.role, TokenRole::Barrier | TokenRole::Content) {
                return key.role == TokenRole::Content;
            }
        }
        false
    }

    #[inline]
    fn get_key(&self) -> Feature {
        self.hash.to_name_key(false)
    }
}

fn hash_abbreviation(text: &str) -> Feature {
    const { Feature::new("abbreviation") }.with(text)
}

/// Returns the index of the head of a noun phrase: the word before its first preposition, or else
/// its last word. `words` is not empty.
pub(crate) fn find_head_index<'a>(words: impl ExactSizeIterator<Item = &'a str>) -> usize {
    let last_index = words.len() - 1;
    let is_preposition = |word| matches!(word, "of" | "for" | "in" | "with" | "to" | "on");
    words.skip(1).position(is_preposition).unwrap_or(last_index)
}

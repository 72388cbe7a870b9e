//! The stored form of one compiled set of records, which is read in place.
//!
//! Nothing here trusts the bytes: whatever lies out of range reads as absent or empty.

use std::cmp::Ordering;

use genolit_core::{Blob, Kind};
use serde::{Deserialize, Serialize};

use crate::automaton::Automaton;
use crate::{Case, Role};

/// What many entries share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Group {
    /// The start of their ids, colon included.
    pub prefix: String,
    pub kind: Kind,
    pub taxon: Option<u32>,
}

/// The fixed-width part of an entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    /// Where its fields end in the text; they start where those of the entry before end.
    pub text_end: u32,
    pub group: u16,
    pub papers: u16,
}

impl Row {
    pub const LEN: usize = 8;

    pub fn pack(self) -> [u8; Self::LEN] {
        (u64::from(self.text_end) | u64::from(self.group) << 32 | u64::from(self.papers) << 48)
            .to_le_bytes()
    }

    fn unpack(bytes: [u8; Self::LEN]) -> Self {
        let bits = u64::from_le_bytes(bytes);
        Self { text_end: bits as u32, group: (bits >> 32) as u16, papers: (bits >> 48) as u16 }
    }
}

/// The tab-separated fields of an entry's text, in order.
#[derive(Clone, Copy)]
pub(crate) enum Field {
    LocalId,
    Name,
    Description,
    Chromosome,
    Location,
    Xrefs,
    Parents,
    /// Empty in files from before this field, since trailing empty fields are not stored.
    Orthologs,
}

/// One way in which a key names an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Posting {
    pub entry: u32,
    pub role: Role,
    pub case: Case,
    /// Whether the name has a space or other break between two letters.
    pub is_phrase: bool,
    /// Whether it ends its key's postings.
    pub is_last: bool,
}

impl Posting {
    pub const LEN: usize = 4;
    pub const MAX_ENTRIES: usize = 1 << 24;

    pub fn pack(self) -> [u8; Self::LEN] {
        let [low, middle, high, _] = self.entry.to_le_bytes();
        let flags = self.role as u8
            | (self.case as u8) << 2
            | u8::from(self.is_phrase) << 4
            | u8::from(self.is_last) << 5;
        [low, middle, high, flags]
    }

    fn unpack([low, middle, high, flags]: [u8; Self::LEN]) -> Self {
        Self {
            entry: u32::from_le_bytes([low, middle, high, 0]),
            role: Role::ALL[usize::from(flags & 3)],
            case: Case::ALL[usize::from(flags >> 2 & 3)],
            is_phrase: flags >> 4 & 1 == 1,
            is_last: flags >> 5 & 1 == 1,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Volume {
    pub groups: Vec<Group>,
    /// From each key to the position of its first posting.
    pub keys: Automaton,
    pub postings: Blob,
    /// One per entry, sorted by the prefix of its id and then by the rest.
    pub rows: Blob,
    pub text: Blob,
    /// From each word of a phrase to its place in `word_lists`.
    pub words: Automaton,
    /// For each word, a count and the gaps between the values of the keys that have it.
    pub word_lists: Blob,
}

impl Volume {
    pub const SECTIONS: usize = 6;

    pub fn from_sections(groups: Vec<Group>, sections: [Blob; Self::SECTIONS]) -> Option<Self> {
        let [keys, postings, rows, text, words, word_lists] = sections;
        let (keys, words) = (Automaton::new(keys)?, Automaton::new(words)?);
        Some(Self { groups, keys, postings, rows, text, words, word_lists })
    }

    pub fn sections(&self) -> [&Blob; Self::SECTIONS] {
        let Self { keys, postings, rows, text, words, word_lists, .. } = self;
        [keys.bytes(), postings, rows, text, words.bytes(), word_lists]
    }

    pub fn len(&self) -> u32 {
        (self.rows.len() / Row::LEN).min(Posting::MAX_ENTRIES) as u32
    }

    /// The postings of the key with this value.
    pub fn postings(&self, value: u32) -> impl Iterator<Item = Posting> {
        let (all, _) = self.postings.as_chunks();
        let mut ended = false;
        let rest = all.get(value as usize..).unwrap_or_default();
        rest.iter()
            .map(|&bytes| Posting::unpack(bytes))
            .take_while(move |posting| !std::mem::replace(&mut ended, posting.is_last))
    }

    pub fn row(&self, entry: u32) -> Option<Row> {
        self.rows.as_chunks().0.get(entry as usize).copied().map(Row::unpack)
    }

    /// The index of the entry with this id.
    pub fn find(&self, prefix: &str, local_id: &str) -> Option<u32> {
        self.groups.iter().find(|group| group.prefix == prefix)?;
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let entry = low.midpoint(high);
            let group = self.groups.get(usize::from(self.row(entry)?.group))?;
            let own_id = || self.fields(entry).iter().take_while(|&&byte| byte != b'\t');
            let order = group.prefix.as_str().cmp(prefix);
            match order.then_with(|| own_id().cmp(local_id.as_bytes())) {
                Ordering::Less => low = entry + 1,
                Ordering::Equal => return Some(entry),
                Ordering::Greater => high = entry,
            }
        }
        None
    }

    fn fields(&self, entry: u32) -> &[u8] {
        let text_end = |entry| self.row(entry).map_or(0, |row| row.text_end as usize);
        let start = entry.checked_sub(1).map_or(0, text_end);
        self.text.get(start..text_end(entry)).unwrap_or_default()
    }

    pub fn field(&self, entry: u32, field: Field) -> &str {
        let bytes = self.fields(entry).split(|&byte| byte == b'\t').nth(field as usize);
        bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }
}

/// An id's prefix, colon included, and the rest.
pub(crate) fn split_id(id: &str) -> (&str, &str) {
    id.split_at(id.find(':').map_or(0, |colon| colon + 1))
}

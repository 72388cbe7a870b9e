//! Groups records into papers, and selects the record that represents each paper.

use rustc_hash::{FxHashMap, FxHashSet};

use super::key::{PaperAlias, RecordKey};
use crate::Document;

/// What became of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaperStatus {
    /// It represents a paper that counts as evidence.
    Current,
    /// Another record of the same paper takes precedence.
    Replaced,
    /// A deletion names its paper.
    Deleted,
    /// A record of its paper is marked as retracted.
    Retracted,
}

/// The outcome of [`PaperIndex::insert`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Insertion<T> {
    /// The status of the inserted record. Later records may change it.
    pub status: PaperStatus,
    /// The values of the records that were replaced, which may include the inserted one.
    pub replaced: Vec<T>,
}

/// Holds one value for each paper, however many records of it are inserted.
///
/// Records are one paper if they share a PubMed id, a PMC id, a DOI, or their title and abstract,
/// and no more reliable id differs. The highest version represents the paper, and among equal
/// versions the last one inserted, except that a citation without an abstract does not replace one
/// with an abstract. A retraction or deletion applies to all of a paper's records, in any order.
///
/// ```
/// use genolit_core::{Document, PaperIndex, PaperStatus, RecordKey};
///
/// let mut papers = PaperIndex::default();
/// let (old, new) = (Document::new("7", "Old."), Document::new("7", "New."));
/// for doc in [old, new, Document::new("8", "Other."), Document::deletion("8")] {
///     papers.insert(RecordKey::new(&doc), doc);
/// }
/// let texts: Vec<_> = papers.iter().map(|(status, doc)| (status, doc.text())).collect();
/// assert_eq!(texts, [(PaperStatus::Current, "New."), (PaperStatus::Deleted, "Other.")]);
/// ```
#[derive(Debug)]
pub struct PaperIndex<T> {
    slots: Vec<Slot<T>>,
    /// The slot of the paper that was last inserted with each alias.
    slot_by_alias: FxHashMap<PaperAlias, usize>,
    deleted_aliases: FxHashSet<PaperAlias>,
    /// Applies a retraction to the rows that are sections of its paper.
    retracted_pmids: FxHashSet<u32>,
    record_count: usize,
}

#[derive(Debug)]
enum Slot<T> {
    Paper(Paper<T>),
    /// The paper was merged into the one at this lower index.
    Merged(usize),
}

#[derive(Debug)]
struct Paper<T> {
    /// The representing record's key, merged with those of the paper's other records.
    key: RecordKey,
    /// The representing record's position in insertion order.
    record_number: usize,
    value: T,
}

impl<T> Default for PaperIndex<T> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            slot_by_alias: FxHashMap::default(),
            deleted_aliases: FxHashSet::default(),
            retracted_pmids: FxHashSet::default(),
            record_count: 0,
        }
    }
}

impl<T> PaperIndex<T> {
    /// Adds a record. The `value` of a deletion is dropped.
    pub fn insert(&mut self, key: RecordKey, value: T) -> Insertion<T> {
        let mut replaced = Vec::new();
        if key.status.is_deleted {
            self.deleted_aliases.extend(key.aliases());
            return Insertion { status: PaperStatus::Deleted, replaced };
        }
        self.retracted_pmids.extend(key.pmid().filter(|_| key.status.is_retracted));
        self.record_count += 1;
        let mut paper = Paper { key, record_number: self.record_count, value };
        let mut merged_indices = Vec::new();
        for alias in key.aliases() {
            let Some(index) = self.find_paper(&paper.key, alias) else { continue };
            // The target is set below, once it is known.
            let Slot::Paper(mut other) =
                std::mem::replace(&mut self.slots[index], Slot::Merged(index))
            else {
                continue;
            };
            let precedence = other.key.compare_precedence(&paper.key);
            if precedence.then(other.record_number.cmp(&paper.record_number)).is_gt() {
                std::mem::swap(&mut paper, &mut other);
            }
            paper.key.merge(&other.key);
            replaced.push(other.value);
            merged_indices.push(index);
        }
        let target = merged_indices.iter().copied().min().unwrap_or(self.slots.len());
        for index in merged_indices {
            self.slots[index] = Slot::Merged(target);
        }
        self.slot_by_alias.extend(key.aliases().map(|alias| (alias, target)));

        let is_replaced = paper.record_number != self.record_count;
        let status = if is_replaced { PaperStatus::Replaced } else { self.get_status(&paper.key) };
        match self.slots.get_mut(target) {
            Some(slot) => *slot = Slot::Paper(paper),
            None => self.slots.push(Slot::Paper(paper)),
        }
        Insertion { status, replaced }
    }

    /// Deletes the paper with this `id`, as inserting a [`Document::deletion`] does.
    pub fn delete(&mut self, id: &str) {
        self.deleted_aliases.extend(RecordKey::new(&Document::deletion(id)).aliases());
    }

    /// Whether the record with this `key` can change the status of another record.
    ///
    /// To bound memory, a caller need not insert a record for which this is false and whose value
    /// it does not need.
    pub fn affects_other_records(&self, key: &RecordKey) -> bool {
        key.affects_later_records()
            || key.aliases().any(|alias| self.find_paper(key, alias).is_some())
    }

    /// Returns each paper's status and value, in the order of the papers' first records. No status
    /// is [`PaperStatus::Replaced`].
    pub fn iter(&self) -> impl Iterator<Item = (PaperStatus, &T)> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Paper(paper) => Some((self.get_status(&paper.key), &paper.value)),
            Slot::Merged(_) => None,
        })
    }

    /// Returns the index of the slot that has `alias` and is the same paper as `key`.
    fn find_paper(&self, key: &RecordKey, alias: PaperAlias) -> Option<usize> {
        let mut index = *self.slot_by_alias.get(&alias)?;
        loop {
            match &self.slots[index] {
                Slot::Paper(paper) => return key.is_same_paper(&paper.key, alias).then_some(index),
                Slot::Merged(target) if *target < index => index = *target,
                // The current insertion has already merged it.
                Slot::Merged(_) => return None,
            }
        }
    }

    fn get_status(&self, key: &RecordKey) -> PaperStatus {
        let mut aliases = key.aliases().chain(key.pmid().map(PaperAlias::Pmid));
        if aliases.any(|alias| self.deleted_aliases.contains(&alias)) {
            PaperStatus::Deleted
        } else if key.status.is_retracted
            || key.pmid().is_some_and(|pmid| self.retracted_pmids.contains(&pmid))
        {
            PaperStatus::Retracted
        } else {
            PaperStatus::Current
        }
    }
}

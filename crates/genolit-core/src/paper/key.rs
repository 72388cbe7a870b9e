//! The aliases of one record, and the rule that decides whether two records are one paper.

use std::cmp::Ordering;

use super::fingerprint::{
    TitleWords, compute_hash, hash_content, hash_id_and_text, hash_opening, split_title,
};
use super::ids::{IdType, PaperIds};
use super::status::RecordStatus;
use crate::Document;

/// The version of a record that states none.
const FIRST_VERSION: u32 = 1;
/// The least overlap between the titles of records that share a DOI and are one paper.
const MIN_TITLE_OVERLAP: f32 = 0.66;

/// A value that records of one paper may share. Strings are hashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PaperAlias {
    /// A PubMed id.
    Pmid(u32),
    /// A PMC id.
    Pmcid(u32),
    /// A DOI.
    Doi(u64),
    /// An id that is not a database id, together with the exact text.
    LocalIdAndText(u64),
    /// An id that is not a database id.
    LocalId(u64),
    /// The normalized title and body.
    Content(u64),
}

impl PaperAlias {
    /// Packs its type into the top three bits, and its value into the others. Files may store the
    /// result, which is the same in every release.
    pub fn to_bits(self) -> u64 {
        let (tag, value) = match self {
            Self::Pmid(number) => (0, u64::from(number)),
            Self::Pmcid(number) => (1, u64::from(number)),
            Self::Doi(hash) => (2, hash),
            Self::LocalIdAndText(hash) => (3, hash),
            Self::LocalId(hash) => (4, hash),
            Self::Content(hash) => (5, hash),
        };
        tag << 61 | value & (u64::MAX >> 3)
    }
}

/// The identity and status of one record, in a fixed size and without its text.
///
/// The default key matches no other.
#[derive(Clone, Copy, Debug, Default)]
pub struct RecordKey {
    pmid: Option<u32>,
    pmcid: Option<u32>,
    doi: Option<u64>,
    local_id: Option<u64>,
    local_id_and_text: Option<u64>,
    content: Option<u64>,
    /// The first words after the title.
    opening: Option<u64>,
    /// The PubMed id that a file name spells.
    presumed_pmid: Option<u32>,
    /// Empty unless the DOI is stated apart from the id.
    title_words: TitleWords,
    /// Whether the record states database ids or its id's type. Two records that state neither
    /// are distinguished by their ids alone.
    has_metadata: bool,
    /// Whether it is a citation without an abstract.
    is_title_only: bool,
    pub(super) status: RecordStatus,
}

impl RecordKey {
    /// Computes the key of `doc`.
    pub fn new(doc: &Document) -> Self {
        let (stated, status) = (doc.paper_ids(), doc.record_status());
        let mut ids = stated.clone();
        let inferred = Some(PaperIds::infer(doc.id()))
            .filter(|inferred| doc.id_type() == IdType::Inferred && !inferred.is_empty());
        inferred.iter().for_each(|inferred| ids.extend(inferred));
        let local_id = inferred.is_none().then(|| doc.id());
        let parts = split_title(doc);
        let title = parts.map(|(title, _)| title).filter(|_| stated.doi.is_some());
        Self {
            pmid: ids.pmid,
            pmcid: ids.pmcid,
            doi: ids.doi.as_deref().map(compute_hash),
            local_id: local_id.map(compute_hash),
            local_id_and_text: local_id.map(|id| hash_id_and_text(id, doc.text())),
            content: parts.and_then(|(title, body)| hash_content(title, body)),
            opening: hash_opening(parts.map_or(doc.text(), |(_, body)| body)),
            presumed_pmid: doc.presumed_pmid(),
            title_words: title.map(TitleWords::new).unwrap_or_default(),
            has_metadata: !stated.is_empty() || doc.id_type() != IdType::Inferred,
            is_title_only: !stated.is_empty()
                && parts.is_some_and(|(_, body)| body.trim().is_empty()),
            status,
        }
    }

    /// The PubMed id under which retractions and deletions apply to the record.
    pub fn pmid(&self) -> Option<u32> {
        self.pmid.or(self.presumed_pmid)
    }

    /// Whether the record is a deletion.
    pub fn is_deletion(&self) -> bool {
        self.status.is_deleted
    }

    /// Whether the record, or one that was merged into it, is marked as retracted.
    pub fn is_retracted(&self) -> bool {
        self.status.is_retracted
    }

    /// Marks the record as retracted.
    pub fn mark_retracted(&mut self) {
        self.status.is_retracted = true;
    }

    /// Compares two records of one paper. The greater one replaces the other.
    pub fn compare_precedence(&self, other: &Self) -> Ordering {
        // Within one database, a later record replaces an earlier one even without its abstract.
        let are_versioned = self.status.version.is_some() && other.status.version.is_some();
        let get_rank = |key: &Self| (key.get_version(), are_versioned || !key.is_title_only);
        get_rank(self).cmp(&get_rank(other))
    }

    fn get_version(&self) -> u32 {
        self.status.version.unwrap_or(FIRST_VERSION)
    }

    /// Whether it can change the status of a record of the same paper that is added later.
    pub(super) fn affects_later_records(&self) -> bool {
        self.status.is_retracted || self.status.is_deleted || self.get_version() > FIRST_VERSION
    }

    /// Returns its aliases, the most reliable first.
    pub fn aliases(&self) -> impl Iterator<Item = PaperAlias> + use<> {
        let aliases = [
            self.pmid.map(PaperAlias::Pmid),
            self.pmcid.map(PaperAlias::Pmcid),
            self.doi.map(PaperAlias::Doi),
            self.local_id_and_text.map(PaperAlias::LocalIdAndText),
            self.local_id.map(PaperAlias::LocalId),
            self.content.map(PaperAlias::Content),
        ];
        aliases.into_iter().flatten()
    }

    /// Whether `self` and `other`, which share `alias`, are one paper.
    pub fn is_same_paper(&self, other: &Self, alias: PaperAlias) -> bool {
        let pmids_agree = is_compatible(self.pmid, other.pmid);
        let pmcids_agree = pmids_agree && is_compatible(self.pmcid, other.pmcid);
        let all_ids_agree = pmcids_agree && is_compatible(self.doi, other.doi);
        let openings_agree = is_compatible(self.opening, other.opening);
        let are_local_rows = self.local_id != other.local_id
            && [self, other]
                .iter()
                .all(|key| key.local_id.is_some() && key.status.version.is_none());
        match alias {
            // Rows with their own ids may be the sections of one paper, and none replaces another.
            _ if are_local_rows && !openings_agree => false,
            PaperAlias::Pmid(_) => true,
            PaperAlias::Pmcid(_) => pmids_agree,
            // All abstracts of a conference supplement may share one DOI.
            PaperAlias::Doi(_) => {
                let min_overlap = if openings_agree { MIN_TITLE_OVERLAP } else { 1.0 };
                pmcids_agree && self.title_words.compute_overlap(other.title_words) >= min_overlap
            }
            PaperAlias::LocalIdAndText(_) => all_ids_agree,
            PaperAlias::LocalId(_) => {
                all_ids_agree && self.status.version.or(other.status.version).is_some()
            }
            PaperAlias::Content(_) => all_ids_agree && (self.has_metadata || other.has_metadata),
        }
    }

    /// Adds the ids and the retraction flag of `replaced`, another record of the same paper.
    pub fn merge(&mut self, replaced: &Self) {
        if self.doi.is_none() {
            (self.doi, self.title_words) = (replaced.doi, replaced.title_words);
        }
        self.pmid = self.pmid.or(replaced.pmid);
        self.pmcid = self.pmcid.or(replaced.pmcid);
        self.local_id = self.local_id.or(replaced.local_id);
        self.presumed_pmid = self.presumed_pmid.or(replaced.presumed_pmid);
        self.has_metadata |= replaced.has_metadata;
        self.status.version =
            self.status.version.or(replaced.status.version.map(|_| FIRST_VERSION));
        self.status.is_retracted |= replaced.status.is_retracted;
    }

    /// Encodes it in a layout that is the same in every release: a 16-bit mask of the fields that
    /// are present, a byte of flags, and each present field as 64 bits. All are little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let RecordStatus { version, is_retracted, is_deleted } = self.status;
        let [pmid, pmcid, presumed_pmid, version] =
            [self.pmid, self.pmcid, self.presumed_pmid, version].map(|field| field.map(u64::from));
        let [low, high] = self.title_words.0.map(|block| (block != 0).then_some(block));
        #[rustfmt::skip]
        let fields = [
            pmid, pmcid, presumed_pmid, version, self.doi, self.local_id, self.local_id_and_text,
            self.content, self.opening, low, high,
        ];
        let mask = fields.iter().rfold(0, |mask, field| mask << 1 | u16::from(field.is_some()));
        let flags = [self.has_metadata, self.is_title_only, is_retracted, is_deleted];
        let mut bytes = mask.to_le_bytes().to_vec();
        bytes.push(flags.into_iter().rfold(0, |bits, flag| bits << 1 | u8::from(flag)));
        bytes.extend(fields.into_iter().flatten().flat_map(u64::to_le_bytes));
        bytes
    }

    /// The inverse of [`Self::to_bytes`]. Returns `None` if `bytes` has another layout.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[mask_low, mask_high, flags], payload) = bytes.split_first_chunk()?;
        let mask = u16::from_le_bytes([mask_low, mask_high]);
        let mut values = payload.as_chunks().0.iter().copied().map(u64::from_le_bytes);
        let fields: [_; 11] =
            std::array::from_fn(|bit| if mask >> bit & 1 == 1 { values.next() } else { None });
        let [pmid, pmcid, presumed_pmid, version] =
            std::array::from_fn(|index| fields[index].map(|value| value as u32));
        let [.., doi, local_id, local_id_and_text, content, opening, low, high] = fields;
        let [has_metadata, is_title_only, is_retracted, is_deleted] =
            std::array::from_fn(|bit| flags >> bit & 1 == 1);
        let key = Self {
            pmid,
            pmcid,
            doi,
            local_id,
            local_id_and_text,
            content,
            opening,
            presumed_pmid,
            title_words: TitleWords([low, high].map(Option::unwrap_or_default)),
            has_metadata,
            is_title_only,
            status: RecordStatus { version, is_retracted, is_deleted },
        };
        (key.to_bytes() == bytes).then_some(key)
    }
}

/// Whether the values are equal, or one is missing.
fn is_compatible<T: PartialEq>(left: Option<T>, right: Option<T>) -> bool {
    left.zip(right).is_none_or(|(left, right)| left == right)
}

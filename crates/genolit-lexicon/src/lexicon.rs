//! The compiled index.

use std::fmt;

use genolit_core::{Blob, Format, Kind, Model, ModelError, ModelFile, Pool, WordTable};

use crate::id_cache::IdCache;
use crate::scan::{Scanner, TokenEntry};
use crate::volume::{Group, Volume, split_id};
use crate::{Entry, EntryRef, Hit, Key};

/// Vocabularies compiled for looking names up and for scanning text.
///
/// Loading one copies nothing, and clones share their bytes.
#[derive(Default)]
pub struct Lexicon {
    pub(crate) volumes: Vec<Volume>,
    recent_ids: IdCache,
    pub(crate) scanners: Pool<Scanner>,
    pub(crate) token_entries: WordTable<TokenEntry>,
}

impl fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lexicon").field("entry_count", &self.len()).finish_non_exhaustive()
    }
}

impl Lexicon {
    pub(crate) fn of(volumes: Vec<Volume>) -> Self {
        Self { volumes, ..Self::default() }
    }

    /// One lexicon with the entries of both. Where they share an id, [`find`](Self::find) gives
    /// this one's entry.
    pub fn join(&self, other: &Self) -> Self {
        Self::of([&self.volumes[..], &other.volumes].concat())
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.volumes.iter().map(|volume| volume.len() as usize).sum()
    }

    /// Whether it has no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every entry.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.numbered_volumes().flat_map(move |(volume, content)| {
            (0..content.len()).filter_map(move |index| self.entry(EntryRef { volume, index }))
        })
    }

    /// The entry at a place that this lexicon gave.
    pub fn entry(&self, place: EntryRef) -> Option<Entry<'_>> {
        Entry::new(self.volumes.get(place.volume as usize)?, place)
    }

    /// The entry with this id.
    pub fn find(&self, id: &str) -> Option<Entry<'_>> {
        let slot = self.recent_ids.get_slot(id);
        let cached = slot.load().and_then(|reference| self.entry(reference));
        cached.filter(|entry| entry.has_id(id)).or_else(|| {
            let (prefix, local_id) = split_id(id);
            let (volume, index) = self
                .numbered_volumes()
                .find_map(|(volume, content)| Some((volume, content.find(prefix, local_id)?)))?;
            slot.store(EntryRef { volume, index });
            self.entry(EntryRef { volume, index })
        })
    }

    /// What a name may mean, however it is spelled. An entry that has the name in several
    /// spellings comes once for each.
    pub fn lookup(&self, name: &str) -> Vec<Hit<'_>> {
        self.lookup_key(Key::new(name).as_str()).collect()
    }

    /// The same for the text of a [`Key`], without allocating.
    pub fn lookup_key(&self, key: &str) -> impl Iterator<Item = Hit<'_>> {
        self.lookup_key_for(key, |_| true)
    }

    /// Like [`Self::lookup_key`], but skips each joined lexicon that has no kind for which
    /// `is_needed`. The others give their entries of every kind.
    pub fn lookup_key_for(
        &self,
        key: &str,
        is_needed: impl Fn(Kind) -> bool,
    ) -> impl Iterator<Item = Hit<'_>> {
        self.numbered_volumes()
            .filter(move |(_, content)| content.groups.iter().any(|group| is_needed(group.kind)))
            .filter_map(move |(volume, content)| Some((volume, content.keys.get(key.as_bytes())?)))
            .flat_map(|(volume, value)| self.hits(volume, value))
    }

    /// Calls `visit` with each hit for which `is_included` holds, and the text of its [`Key`].
    pub fn for_each_name<'a>(
        &'a self,
        is_included: impl Fn(&Hit<'a>) -> bool,
        mut visit: impl FnMut(Hit<'a>, &str),
    ) {
        let mut key = Vec::new();
        for (volume, content) in self.numbered_volumes() {
            let mut value = 0;
            while let posting_count @ 1.. = content.postings(value).count() {
                key.clear();
                for hit in self.hits(volume, value).filter(&is_included) {
                    if key.is_empty() {
                        content.keys.key_at(value, &mut key);
                    }
                    visit(hit, &String::from_utf8_lossy(&key));
                }
                value += posting_count as u32;
            }
        }
    }

    /// The NCBI Taxonomy numbers of the species whose genes it holds, ascending.
    pub fn taxa(&self) -> Vec<u32> {
        let groups = self.volumes.iter().flat_map(|volume| &volume.groups);
        let mut taxa: Vec<u32> = groups.filter_map(|group| group.taxon).collect();
        taxa.sort_unstable();
        taxa.dedup();
        taxa
    }

    pub(crate) fn numbered_volumes(&self) -> impl Iterator<Item = (u32, &Volume)> {
        (0..).zip(&self.volumes)
    }

    pub(crate) fn hits(&self, volume: u32, value: u32) -> impl Iterator<Item = Hit<'_>> {
        let content = &self.volumes[volume as usize];
        content.postings(value).filter_map(move |posting| {
            let entry = Entry::new(content, EntryRef { volume, index: posting.entry })?;
            Some(Hit {
                entry,
                role: posting.role,
                case: posting.case,
                is_phrase: posting.is_phrase,
            })
        })
    }
}

impl Clone for Lexicon {
    fn clone(&self) -> Self {
        Self::of(self.volumes.clone())
    }
}

impl Model for Lexicon {
    const FORMAT: Format = Format { kind: "lexicon", version: 1 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        let groups: Vec<_> = self.volumes.iter().map(|volume| &volume.groups).collect();
        let sections = self.volumes.iter().flat_map(Volume::sections).cloned();
        Ok(sections.fold(ModelFile::new(&groups)?, ModelFile::with_section))
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        let groups_by_volume: Vec<Vec<Group>> = match file.version() {
            1 => file.payload()?,
            other => return Err(Self::FORMAT.reject_version(other)),
        };
        let mut volumes = Vec::new();
        for groups in groups_by_volume {
            let mut sections: [Blob; Volume::SECTIONS] = Default::default();
            for (index, section) in (volumes.len() * Volume::SECTIONS..).zip(&mut sections) {
                *section = file.section(index)?;
            }
            let volume = Volume::from_sections(groups, sections);
            volumes.push(volume.ok_or_else(|| ModelError::Invalid("an index has no root".into()))?);
        }
        Ok(Self::of(volumes))
    }
}

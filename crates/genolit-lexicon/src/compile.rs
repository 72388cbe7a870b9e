//! Turns records into the stored form.

use std::collections::{BTreeMap, BTreeSet};

use genolit_core::{Blob, Kind};

use crate::key::MAX_KEY_LEN;
use crate::volume::{Group, Posting, Row, Volume, split_id};
use crate::{Case, Error, Key, Lexicon, Record, similar, singular};

/// A key with what it means, and the words of its first name that is a phrase.
#[derive(Default)]
struct Name {
    postings: Vec<Posting>,
    phrase: Option<Key>,
}

impl Lexicon {
    /// Compiles records. Those with one id and kind are merged, and the first gives the name.
    pub fn compile(mut records: Vec<Record>) -> Result<Self, Error> {
        records.sort_by(|a, b| (split_id(&a.id), a.kind).cmp(&(split_id(&b.id), b.kind)));
        records.dedup_by(merge_into_earlier);
        within_limit("entries", records.len(), Posting::MAX_ENTRIES)?;
        let groups = Vec::from_iter(records.iter().map(group_of).collect::<BTreeSet<_>>());
        within_limit("species and id prefixes", groups.len(), u16::MAX.into())?;
        let (rows, text) = pack_entries(&records, &groups)?;

        let names = gather_names(&records);
        let (mut postings, mut values) = (Vec::new(), Vec::new());
        for name in names.values() {
            values.push((postings.len() / Posting::LEN) as u32);
            postings.extend(name.postings.iter().flat_map(|posting| posting.pack()));
        }
        within_limit("bytes of names", postings.len(), u32::MAX as usize)?;
        let keys = transducer(names.keys().zip(values.iter().copied()));
        let phrases = names.values().zip(values);
        let (words, word_lists) = similar::index(
            phrases.filter_map(|(name, value)| Some((name.phrase.as_ref()?, value))),
        );

        let sections = [keys, postings, rows, text, words, word_lists].map(Blob::from);
        Ok(Self::of(Volume::from_sections(groups, sections).into_iter().collect()))
    }
}

/// The bytes of an fst from distinct keys in ascending order.
pub(crate) fn transducer<K: AsRef<[u8]>>(pairs: impl Iterator<Item = (K, u32)>) -> Vec<u8> {
    let map = fst::Map::from_iter(pairs.map(|(key, value)| (key, value.into())));
    map.expect("the keys come from an ordered map").into_fst().into_inner()
}

fn within_limit(what: &'static str, found: usize, limit: usize) -> Result<(), Error> {
    if found <= limit { Ok(()) } else { Err(Error::TooLarge { what, limit }) }
}

fn merge_into_earlier(later: &mut Record, earlier: &mut Record) -> bool {
    let is_same = later.id == earlier.id && later.kind == earlier.kind;
    if is_same {
        earlier.synonyms.push((std::mem::take(&mut later.name), crate::Role::Synonym));
        earlier.synonyms.append(&mut later.synonyms);
        earlier.xrefs.append(&mut later.xrefs);
        earlier.parents.append(&mut later.parents);
        earlier.orthologs.append(&mut later.orthologs);
    }
    is_same
}

fn group_of(record: &Record) -> Group {
    Group { prefix: split_id(&record.id).0.to_owned(), kind: record.kind, taxon: record.taxon }
}

fn pack_entries(records: &[Record], groups: &[Group]) -> Result<(Vec<u8>, Vec<u8>), Error> {
    let (mut rows, mut text) = (Vec::new(), Vec::new());
    for record in records {
        let Record { id, name, description, chromosome, location, .. } = record;
        let (xrefs, parents) = (id_list(&record.xrefs), id_list(&record.parents));
        let orthologs = Vec::from_iter(record.orthologs.iter().map(u32::to_string)).join("|");
        let fields =
            [split_id(id).1, name, description, chromosome, location, &xrefs, &parents, &orthologs];
        let line = fields.map(|field| field.replace(char::is_control, " ")).join("\t");
        text.extend_from_slice(line.trim_end_matches('\t').as_bytes());
        within_limit("bytes of entries", text.len(), u32::MAX as usize)?;

        let own_group = group_of(record);
        let row = Row {
            text_end: text.len() as u32,
            group: groups.partition_point(|group| *group < own_group) as u16,
            papers: record.papers.try_into().unwrap_or(u16::MAX),
        };
        rows.extend(row.pack());
    }
    Ok((rows, text))
}

/// The distinct ids in their first order.
fn id_list(ids: &[String]) -> String {
    let mut seen = BTreeSet::new();
    ids.iter().map(String::as_str).filter(|id| seen.insert(*id)).collect::<Vec<_>>().join("|")
}

fn gather_names(records: &[Record]) -> BTreeMap<String, Name> {
    let mut names: BTreeMap<String, Name> = BTreeMap::new();
    for (entry, record) in (0..).zip(records) {
        for (text, role) in record.names() {
            let key = Key::new(text);
            if key.as_str().is_empty() || key.as_str().len() > MAX_KEY_LEN {
                continue;
            }
            let (case, is_phrase) = (Case::of(text), is_phrase(text));
            let posting = Posting { entry, role, case, is_phrase, is_last: false };
            // MeSH names most things in the plural, and papers do not.
            if record.kind != Kind::Gene
                && text.ends_with('s')
                && let Some((stem, ending)) = singular(key.as_str())
            {
                names.entry([stem, ending].concat()).or_default().postings.push(posting);
            }
            let name = names.entry(key.as_str().to_owned()).or_default();
            name.postings.push(posting);
            if is_phrase && similar::is_searched(record.kind) {
                name.phrase.get_or_insert(key);
            }
        }
    }
    names.values_mut().for_each(|name| keep_distinct(&mut name.postings));
    names
}

fn is_phrase(name: &str) -> bool {
    name.split([' ', '-', '/']).filter(|part| part.contains(char::is_alphabetic)).count() > 1
}

/// Keeps an entry's strongest role for each spelling, and marks the end.
fn keep_distinct(postings: &mut Vec<Posting>) {
    let spelling = |posting: &Posting| {
        let is_words = posting.is_phrase && posting.case.is_plain();
        (posting.entry, posting.is_phrase, if is_words { Case::Lower } else { posting.case })
    };
    postings.sort_by_key(|posting| (spelling(posting), posting.role));
    postings.dedup_by_key(|posting| spelling(posting));
    if let Some(last) = postings.last_mut() {
        last.is_last = true;
    }
}

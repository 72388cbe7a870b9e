//! The entries among which a curator searches for the right gene, disease or phenotype.

use std::fmt::{self, Write};

use genolit_core::Kind;
use genolit_formats::sanitize_text;
use genolit_lexicon::{Entry, EntryRef, Hit, Lexicon, Role};
use rustc_hash::FxHashMap;

use crate::html::pack_bytes;

const KINDS: [Kind; 3] = [Kind::Gene, Kind::Disease, Kind::Phenotype];
const HUMAN_TAXON: u32 = 9606;
/// Longer synonyms are rarely typed, and would double the size.
const MAX_SYNONYM_BYTES: usize = 32;

/// The searchable entries of a [`Report`](crate::Report), packed.
#[derive(Default)]
pub struct Vocabulary {
    /// For each of [`KINDS`], lines with an entry's id, name, equivalents, description, number of
    /// papers and normalized synonyms, separated by tabs.
    pub(crate) tables: [String; KINDS.len()],
}

impl Vocabulary {
    /// Takes the human genes, the diseases and the phenotypes of `standard`, and every gene, disease
    /// and phenotype of `own`.
    pub fn new(standard: &Lexicon, own: &Lexicon) -> Self {
        let mut tables = KINDS.map(|_| String::new());
        append_entries(&mut tables, own, |_| true);
        append_entries(&mut tables, standard, |entry| match entry.kind() {
            Kind::Gene => entry.taxon() == Some(HUMAN_TAXON) && entry.papers() > 0,
            // Mondo has the terms of the Disease Ontology.
            _ => entry.prefix() != "DOID:",
        });
        Self { tables: tables.map(|table| pack_bytes(table.as_bytes())) }
    }
}

impl fmt::Debug for Vocabulary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let packed_bytes: usize = self.tables.iter().map(String::len).sum();
        f.debug_struct("Vocabulary").field("packed_bytes", &packed_bytes).finish()
    }
}

fn append_entries(tables: &mut [String], lexicon: &Lexicon, is_included: impl Fn(Entry) -> bool) {
    let mut synonyms = FxHashMap::<EntryRef, String>::default();
    let is_synonym = |hit: &Hit| {
        hit.role == Role::Synonym && KINDS.contains(&hit.entry.kind()) && is_included(hit.entry)
    };
    lexicon.for_each_name(is_synonym, |hit, key| {
        let list = synonyms.entry(hit.entry.place()).or_default();
        if key.len() <= MAX_SYNONYM_BYTES && !list.ends_with(key) {
            list.extend([" ", key]);
        }
    });
    for entry in lexicon.entries() {
        let index = KINDS.iter().position(|&kind| kind == entry.kind());
        let Some(index) = index.filter(|_| is_included(entry)) else { continue };
        let ids = list_ids(lexicon, entry);
        let [name, description] = [entry.name(), entry.description()].map(sanitize_text);
        let synonyms = synonyms.get(&entry.place()).map_or("", |list| list.trim_start());
        let (id, equivalents, paper_count) = (&ids[0], ids[1..].join(" "), entry.papers());
        writeln!(
            tables[index],
            "{id}\t{name}\t{equivalents}\t{description}\t{paper_count}\t{synonyms}"
        )
        .expect("writing to a string cannot fail");
    }
}

/// Returns the id by which relations name `entry`, and then its equivalents. As in linked mentions,
/// a disease goes by its MeSH heading if it has one.
fn list_ids(lexicon: &Lexicon, entry: Entry) -> Vec<String> {
    let find_only_xref = |prefix: &str| {
        let mut ids = entry.xrefs().filter(|id| id.starts_with(prefix));
        ids.next().filter(|_| ids.next().is_none()).map(str::to_owned)
    };
    let ids = match entry.kind() {
        Kind::Gene => [None, Some(entry.id()), find_only_xref("HGNC:")],
        Kind::Disease if entry.prefix() == "MESH:" => {
            [None, Some(entry.id()), find_only_xref("MONDO:")]
        }
        Kind::Disease => {
            let heading = find_only_xref("MESH:").filter(|id| lexicon.find(id).is_some());
            [heading, Some(entry.id()), find_only_xref("OMIM")]
        }
        _ => [None, Some(entry.id()), None],
    };
    ids.into_iter().flatten().collect()
}

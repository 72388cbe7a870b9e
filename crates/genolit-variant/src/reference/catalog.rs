//! The table of known variants: one entry per allele, with its rs number and its names.

use std::cmp::Reverse;

use genolit_core::{Format, Model, ModelError, ModelFile};

use super::column::{Column, Layout, StringColumn};
use crate::{NucleotideVariant, ProteinVariant, Variant, parse};

const IS_CONFIRMED: u32 = 1;
const IS_DEFAULT: u32 = 2;
const IS_ON_MANE: u32 = 4;
const IS_PATHOGENIC: u32 = 8;

/// One allele of a known variant.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    pub gene_id: u32,
    pub rs_number: Option<u32>,
    pub dna: Option<NucleotideVariant>,
    /// The change on the preferred protein, in its short form.
    pub protein: Option<ProteinVariant>,
    /// Whether a curated source or the protein sequence supports its numbering.
    pub is_confirmed: bool,
    /// Whether `dna` is surely numbered on the MANE Select transcript.
    pub is_on_mane: bool,
    /// Whether it is the allele that its rs number alone denotes.
    pub is_default: bool,
    /// Whether a source classifies it as pathogenic. Its reference allele is then beyond doubt.
    pub is_pathogenic: bool,
}

impl Entry {
    /// Returns the keys of `dna` and `protein`. That of an absent one is empty.
    pub fn format_keys(&self) -> [String; 2] {
        [self.dna.clone().map(Variant::Nucleotide), self.protein.clone().map(Variant::Protein)]
            .map(|variant| variant.as_ref().map(format_key).unwrap_or_default())
    }
}

/// A spelling of an entry.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name<K> {
    /// The result of [`format_key`].
    pub key: K,
    pub gene_id: u32,
    /// The number of times that the sources have it.
    pub count: u32,
    pub entry_index: usize,
}

/// Returns the string under which `variant` is indexed. It has no prefix, since the sources do not
/// distinguish `c.` from legacy numbering.
pub(crate) fn format_key(variant: &Variant) -> String {
    match variant {
        Variant::Nucleotide(variant) => format!("{}{}", variant.location, variant.edit),
        Variant::Protein(variant) => variant.shorten().to_string(),
        Variant::StarAllele { allele, .. } => format!("*{allele}"),
        Variant::RsNumber(_) | Variant::Unlocated(_) => variant.to_string(),
    }
}

/// Known human variants, with their rs numbers and the names that papers use for them.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Sorted and distinct. The first is empty, and stands for no key.
    keys: StringColumn,
    /// Sorted and distinct. The other columns hold indices into it.
    gene_ids: Column,
    /// One row per entry, ascending by rs number, which is 0 if there is none.
    rs_numbers: Column,
    entry_genes: Column,
    dna_keys: Column,
    protein_keys: Column,
    flags: Column,
    /// One row per name, ascending by key and then descending by count.
    name_keys: Column,
    name_genes: Column,
    name_counts: Column,
    name_entries: Column,
    /// Name indices, sorted by entry.
    name_order: Column,
    /// One row per legacy numbering, ascending by gene id.
    offset_gene_ids: Column,
    offsets: Column,
}

impl Catalog {
    /// `entries` must be sorted by rs number, and `offsets` by gene id.
    pub(super) fn new(
        entries: &[Entry],
        mut names: Vec<Name<String>>,
        offsets: &[(u32, u32)],
    ) -> Self {
        let entry_keys = Vec::from_iter(entries.iter().map(Entry::format_keys));
        names.sort_by_cached_key(|name| (name.key.clone(), Reverse(name.count), name.gene_id));
        let keys = entry_keys.iter().flatten().chain(names.iter().map(|name| &name.key));
        let keys = sort_distinct(keys.map(String::as_str).chain([""]));
        let gene_ids = entries.iter().map(|entry| entry.gene_id);
        let gene_ids = sort_distinct(gene_ids.chain(names.iter().map(|name| name.gene_id)));
        let find_key = |key: &str| keys.partition_point(|&earlier| earlier < key) as u32;
        let find_gene = |id: u32| gene_ids.partition_point(|&earlier| earlier < id) as u32;
        let mut name_order = Vec::from_iter(0..names.len() as u32);
        name_order.sort_by_key(|&index| names[index as usize].entry_index);
        let encode_flags = |entry: &Entry| {
            u32::from(entry.is_confirmed) * IS_CONFIRMED
                + u32::from(entry.is_default) * IS_DEFAULT
                + u32::from(entry.is_on_mane) * IS_ON_MANE
                + u32::from(entry.is_pathogenic) * IS_PATHOGENIC
        };
        Self {
            keys: StringColumn::new(&keys),
            gene_ids: gene_ids.iter().copied().collect(),
            rs_numbers: entries.iter().map(|entry| entry.rs_number.unwrap_or(0)).collect(),
            entry_genes: entries.iter().map(|entry| find_gene(entry.gene_id)).collect(),
            dna_keys: entry_keys.iter().map(|[dna, _]| find_key(dna)).collect(),
            protein_keys: entry_keys.iter().map(|[_, protein]| find_key(protein)).collect(),
            flags: entries.iter().map(encode_flags).collect(),
            name_keys: names.iter().map(|name| find_key(&name.key)).collect(),
            name_genes: names.iter().map(|name| find_gene(name.gene_id)).collect(),
            name_counts: names.iter().map(|name| name.count).collect(),
            name_entries: names.iter().map(|name| name.entry_index as u32).collect(),
            name_order: name_order.into_iter().collect(),
            offset_gene_ids: offsets.iter().map(|&(gene_id, _)| gene_id).collect(),
            offsets: offsets.iter().map(|&(_, offset)| offset).collect(),
        }
    }

    /// The number of alleles.
    pub fn entry_count(&self) -> usize {
        self.rs_numbers.len()
    }

    /// The number of pairs of a gene and a spelling.
    pub fn name_count(&self) -> usize {
        self.name_keys.len()
    }

    pub(crate) fn get_entry(&self, index: usize) -> Entry {
        let parse_key = |prefix: &str, keys: &Column| {
            let key = Some(self.keys.get(keys.get_index(index))).filter(|key| !key.is_empty())?;
            parse(&[prefix, key].concat())
        };
        Entry {
            gene_id: self.gene_ids.get(self.entry_genes.get_index(index)),
            rs_number: Some(self.rs_numbers.get(index)).filter(|&number| number > 0),
            dna: parse_key("c.", &self.dna_keys).and_then(|dna| dna.as_nucleotide().cloned()),
            protein: parse_key("p.", &self.protein_keys).and_then(|p| p.as_protein().cloned()),
            is_confirmed: self.is_confirmed(index),
            is_on_mane: self.flags.get(index) & IS_ON_MANE != 0,
            is_default: self.flags.get(index) & IS_DEFAULT != 0,
            is_pathogenic: self.is_pathogenic(index),
        }
    }

    /// Returns [`Entry::is_confirmed`] of the entry at `index`, without parsing its names.
    pub(crate) fn is_confirmed(&self, index: usize) -> bool {
        self.flags.get(index) & IS_CONFIRMED != 0
    }

    /// Returns [`Entry::is_pathogenic`] of the entry at `index`, without parsing its names.
    pub(crate) fn is_pathogenic(&self, index: usize) -> bool {
        self.flags.get(index) & IS_PATHOGENIC != 0
    }

    /// Returns the indices of the entries with this `rs_number`.
    pub(crate) fn find_alleles(&self, rs_number: u64) -> std::ops::Range<usize> {
        if rs_number == 0 { 0..0 } else { self.rs_numbers.find_range(rs_number, u64::from) }
    }

    /// Returns the names that spell `variant` in any gene, the most frequent first.
    pub(crate) fn find_names<'a>(
        &'a self,
        variant: &Variant,
    ) -> impl Iterator<Item = Name<&'a str>> + use<'a> {
        let key = self.keys.find(&format_key(variant));
        let indices = key.map(|key| self.name_keys.find_range(key, |key| key as usize));
        indices.unwrap_or_default().map(|index| self.get_name(index))
    }

    pub(crate) fn find_name(&self, gene_id: u32, variant: &Variant) -> Option<Name<&str>> {
        self.find_names(variant).find(|name| name.gene_id == gene_id)
    }

    pub(crate) fn list_names(&self, entry_index: usize) -> impl Iterator<Item = Name<&str>> {
        let get_entry = |name| self.name_entries.get_index(name as usize);
        let rows = self.name_order.find_range(entry_index, get_entry);
        rows.map(|row| self.get_name(self.name_order.get_index(row)))
    }

    /// Returns the amounts by which the gene's legacy protein numberings are lower than today's.
    pub(crate) fn list_offsets(&self, gene_id: u32) -> impl Iterator<Item = i64> {
        self.offset_gene_ids.find_range(gene_id, |id| id).map(|row| self.offsets.get(row).into())
    }

    fn get_name(&self, index: usize) -> Name<&str> {
        Name {
            key: self.keys.get(self.name_keys.get_index(index)),
            gene_id: self.gene_ids.get(self.name_genes.get_index(index)),
            count: self.name_counts.get(index),
            entry_index: self.name_entries.get_index(index),
        }
    }

    fn list_columns(&mut self) -> Layout<'_> {
        let numbers = vec![
            &mut self.gene_ids,
            &mut self.rs_numbers,
            &mut self.entry_genes,
            &mut self.dna_keys,
            &mut self.protein_keys,
            &mut self.flags,
            &mut self.name_keys,
            &mut self.name_genes,
            &mut self.name_counts,
            &mut self.name_entries,
            &mut self.name_order,
            &mut self.offset_gene_ids,
            &mut self.offsets,
        ];
        Layout { strings: vec![&mut self.keys], numbers }
    }
}

fn sort_distinct<T: Ord>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    values.dedup();
    values
}

impl Model for Catalog {
    const FORMAT: Format = Format { kind: "variants", version: 1 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        self.clone().list_columns().encode()
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        let mut catalog = Self::default();
        match file.version() {
            1 => catalog.list_columns().decode(file).and(Ok(catalog)),
            version => Err(Self::FORMAT.reject_version(version)),
        }
    }
}

//! Compiles noisy observations of variant names into a [`Catalog`].

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::alleles::{Spelling, split_alleles};
use super::catalog::{Catalog, Entry, Name, format_key};
use super::comparison::Fit;
use super::sequences::Sequences;
use crate::{ProteinVariant, Variant};

/// A gene has a legacy numbering if this many of its variants have an alias with one offset.
const MIN_ALIASED_VARIANTS: usize = 3;
/// It also has one if an offset explains this many mismatching residues, and a third of them all.
const MIN_EXPLAINED_RESIDUES: usize = 5;
/// Either way, one in this many occurrences of the gene's protein names must use the numbering. Each
/// offset also renumbers one in twenty wrong names by chance.
const MAX_OFFSET_RARITY: u32 = 20;

/// A source's statement that some names denote one variant.
#[derive(Clone, Debug)]
pub struct Observation {
    /// The NCBI Gene id of the variant's gene.
    pub gene_id: u32,
    /// The variant's rs number, if the source states it.
    pub rs_number: Option<u32>,
    /// Its names, in any numbering.
    pub names: Vec<Variant>,
    /// The number of occurrences.
    pub count: u32,
    /// Its weight against the observations that give one of the names another rs number.
    pub weight: u32,
    /// Whether the source is curated, and uses the numbering of the MANE Select transcript.
    pub is_curated: bool,
    /// Whether the source classifies the variant as pathogenic.
    pub is_pathogenic: bool,
}

/// A gene id and the result of [`format_key`].
type NameKey = (u32, String);

/// The names of one rs number, or else those that are observed with one name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum ClusterKey {
    Name(NameKey),
    RsNumber(u32),
}

impl Catalog {
    /// Compiles the `observations` on genes of `sequences`. If a name has several rs numbers with
    /// equal support, `get_popularity` selects one.
    pub fn compile(
        sequences: &Sequences,
        observations: &[Observation],
        get_popularity: impl Fn(u32) -> u32,
    ) -> Self {
        let mut clusters = BTreeMap::new();
        let (numbered, unnumbered): (Vec<_>, Vec<_>) =
            observations.iter().partition(|observation| observation.rs_number.is_some());
        for observation in numbered {
            let key = ClusterKey::RsNumber(observation.rs_number.unwrap_or_default());
            add_spellings(clusters.entry(key).or_default(), sequences, observation);
        }
        let owners = select_owners(&clusters, &get_popularity);
        for observation in unnumbered {
            let keys = observation.names.iter().map(|name| (observation.gene_id, format_key(name)));
            let owner = keys.clone().find_map(|key| Some(owners.get(&key)?.0.clone()));
            if let Some(key) = owner.or_else(|| keys.min().map(ClusterKey::Name)) {
                add_spellings(clusters.entry(key).or_default(), sequences, observation);
            }
        }
        let owners = select_owners(&clusters, &get_popularity);

        let (mut entries, mut names, mut offsets) = (Vec::new(), Vec::new(), Offsets::default());
        let mut derived_names = BTreeSet::new();
        for (cluster_key, cluster) in &clusters {
            let is_supported = |&(key, spelling): &(&NameKey, &Spelling)| {
                spelling.is_curated || 2 * spelling.weight > owners[key].1
            };
            let mut members = Vec::from_iter(cluster.iter().filter(is_supported));
            members.sort_by_key(|(_, spelling)| Reverse(spelling.count));
            let spellings = Vec::from_iter(members.iter().map(|&(_, spelling)| spelling.clone()));
            let rs_number = match *cluster_key {
                ClusterKey::RsNumber(number) => Some(number),
                ClusterKey::Name(_) => None,
            };
            for allele in split_alleles(&spellings) {
                if rs_number.is_none() && (!allele.entry.is_confirmed || allele.members.len() < 2) {
                    continue;
                }
                for (key, spelling) in allele.members.iter().map(|&index| members[index]) {
                    offsets.add_spelling(&allele.entry, spelling);
                    if owners[key].0 == *cluster_key {
                        let ((gene_id, key), count) = (key.clone(), spelling.count);
                        names.push(Name { key, gene_id, count, entry_index: entries.len() });
                    }
                }
                // A protein indel, unlike a substitution, cannot be traced back to its DNA change.
                if let Some(protein) = &allele.entry.protein
                    && protein.get_substitution().is_none()
                    && let name = (allele.entry.gene_id, protein.to_string())
                    && !owners.contains_key(&name)
                    && derived_names.insert(name.clone())
                {
                    let (gene_id, key) = name;
                    names.push(Name { key, gene_id, count: 1, entry_index: entries.len() });
                }
                entries.push(Entry { rs_number, ..allele.entry });
            }
        }
        Self::new(&entries, names, &offsets.select_offsets(sequences))
    }
}

type Cluster<'a> = BTreeMap<NameKey, Spelling<'a>>;

fn add_spellings<'a>(cluster: &mut Cluster<'a>, sequences: &'a Sequences, source: &Observation) {
    let Some(gene) = sequences.get_gene(source.gene_id) else { return };
    for variant in &source.names {
        let variant = gene.shift_indel(variant);
        let spelling = cluster.entry((source.gene_id, format_key(&variant)));
        let spelling = spelling.or_insert_with(|| Spelling::new(gene, variant.clone()));
        spelling.is_pathogenic |= source.is_pathogenic;
        spelling.count += source.count;
        spelling.weight += source.weight;
        if source.is_curated {
            (spelling.variant, spelling.is_curated) = (variant, true);
        }
    }
}

/// Returns the best-supported cluster of each name, with its weight.
fn select_owners(
    clusters: &BTreeMap<ClusterKey, Cluster>,
    get_popularity: &impl Fn(u32) -> u32,
) -> BTreeMap<NameKey, (ClusterKey, u32)> {
    let rank = |key: &ClusterKey, weight: u32| match *key {
        ClusterKey::RsNumber(number) => (weight, Some(get_popularity(number))),
        ClusterKey::Name(_) => (weight, None),
    };
    let mut owners = BTreeMap::new();
    for (cluster_key, cluster) in clusters {
        for (key, spelling) in cluster {
            let candidate = (cluster_key.clone(), spelling.weight);
            let owner = owners.entry(key.clone()).or_insert_with(|| candidate.clone());
            if rank(&candidate.0, candidate.1) > rank(&owner.0, owner.1) {
                *owner = candidate;
            }
        }
    }
    owners
}

/// The evidence for each gene's legacy protein numberings.
#[derive(Default)]
struct Offsets {
    /// For each gene id and offset, the current positions that have an alias with that offset.
    aliased_positions: BTreeMap<(u32, u32), Vec<i64>>,
    /// For each gene id, the protein names that do not match, with their counts.
    mismatches: BTreeMap<u32, Vec<(ProteinVariant, u32)>>,
    /// For each gene id, the occurrences of all protein names.
    totals: BTreeMap<u32, u32>,
}

impl Offsets {
    fn add_spelling(&mut self, entry: &Entry, Spelling { gene, variant, count, .. }: &Spelling) {
        *self.totals.entry(gene.id()).or_default() += variant.as_protein().map_or(0, |_| *count);
        let Some(legacy) = variant.as_protein().filter(|_| gene.compare(variant) == Fit::Mismatch)
        else {
            return;
        };
        self.mismatches.entry(gene.id()).or_default().push((legacy.clone(), *count));
        if let Some(current) = entry.protein.as_ref().filter(|_| entry.gene_id == gene.id())
            && let Ok(offset @ 1..) = u32::try_from(current.first.position - legacy.first.position)
        {
            let positions = self.aliased_positions.entry((gene.id(), offset)).or_default();
            if !positions.contains(&current.first.position) {
                positions.push(current.first.position);
            }
        }
    }

    fn select_offsets(self, sequences: &Sequences) -> Vec<(u32, u32)> {
        let aliased = self.aliased_positions.into_iter();
        let aliased = aliased.filter(|(_, positions)| positions.len() >= MIN_ALIASED_VARIANTS);
        let inferred = self.mismatches.iter().filter_map(|(&gene_id, mismatches)| {
            let names = Vec::from_iter(mismatches.iter().map(|(name, _)| name));
            let (offset, count) = sequences.get_gene(gene_id)?.infer_offset(&names)?;
            (count >= MIN_EXPLAINED_RESIDUES && 3 * count >= mismatches.len())
                .then_some((gene_id, offset as u32))
        });
        let mut offsets = Vec::from_iter(aliased.map(|(key, _)| key).chain(inferred));
        offsets.retain(|&(gene_id, offset)| {
            let explained = self.mismatches[&gene_id].iter().filter(|(name, _)| {
                let shifted = Variant::Protein(name.shift(offset.into()));
                sequences.get_gene(gene_id).is_some_and(|it| it.compare(&shifted) == Fit::Match)
            });
            MAX_OFFSET_RARITY * explained.map(|(_, count)| count).sum::<u32>()
                >= self.totals[&gene_id]
        });
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    }
}

//! An index from candidates to the names in a document that match them. A feature input.

use genolit_core::Kind;
use genolit_maxent::Feature;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::candidates::Candidate;
use crate::names::Name;

/// Bounds the work in a paper that lists hundreds of members of one gene family.
const MAX_PREFIX_MATCHES: usize = 64;

/// A match between a gene name and a candidate.
pub(crate) struct GeneMatch<'a> {
    symbol_prefix: u32,
    pub group: Feature,
    pub is_full: bool,
    pub name: &'a Name,
}

#[derive(Default)]
pub(crate) struct CooccurringNames<'a> {
    /// The number of names that fully match each `Candidate::group`.
    name_counts: FxHashMap<Feature, u32>,
    /// The gene groups whose official symbol is one of the names.
    official_groups: FxHashSet<Feature>,
    /// Sorted by symbol prefix.
    gene_matches: Vec<GeneMatch<'a>>,
    /// The key of each gene name's symbol, sorted.
    pub gene_keys: Vec<&'a str>,
    /// The key of each disease name, in order of first mention.
    pub disease_keys: Vec<&'a str>,
    /// The number of mentions of the most frequent gene name.
    pub max_gene_mention_count: usize,
}

impl<'a> CooccurringNames<'a> {
    pub fn new(names: &'a [Name]) -> Self {
        let (mut index, mut groups) = (Self::default(), Vec::new());
        for name in names {
            for Candidate { group, taxon, evidence, source_taxon, .. } in name.full_matches() {
                let is_direct = !evidence.is_via_ortholog && source_taxon.is_none();
                if taxon.is_some() && evidence.is_official() && is_direct {
                    index.official_groups.insert(*group);
                }
                groups.push(*group);
            }
            groups.sort_unstable();
            groups.dedup();
            groups.drain(..).for_each(|group| *index.name_counts.entry(group).or_default() += 1);
            if name.kind == Kind::Gene {
                index.add_gene_name(name);
            } else if name.kind == Kind::Disease {
                index.disease_keys.push(name.key());
            }
        }
        let get_sort_key = |&GeneMatch { symbol_prefix, group, is_full, name }: &GeneMatch| {
            (symbol_prefix, group, std::ptr::from_ref(name), is_full)
        };
        index.gene_matches.sort_unstable_by_key(get_sort_key);
        index.gene_matches.dedup_by_key(|gene_match| get_sort_key(gene_match));
        index.gene_keys.sort_unstable();
        index
    }

    fn add_gene_name(&mut self, name: &'a Name) {
        let inexact = name.candidate_set.candidates.iter().filter(|gene| !gene.evidence.is_full());
        self.gene_matches.extend(name.full_matches().chain(inexact).map(|gene| GeneMatch {
            symbol_prefix: gene.symbol_prefix,
            group: gene.group,
            is_full: gene.evidence.is_full(),
            name,
        }));
        self.gene_keys.push(&name.symbol_set().key);
        self.max_gene_mention_count = self.max_gene_mention_count.max(name.mention_count());
    }

    /// Returns the number of names that fully match `candidate` or an ortholog of it.
    pub fn count_names(&self, candidate: &Candidate) -> u32 {
        self.name_counts.get(&candidate.group).copied().unwrap_or(0)
    }

    /// Like [`Self::count_names`], without the name that `candidate` was generated for.
    pub fn count_other_names(&self, candidate: &Candidate) -> u32 {
        self.count_names(candidate).saturating_sub(candidate.evidence.is_full().into())
    }

    /// Whether one of the names is the official symbol of `gene` or of an ortholog.
    pub fn has_official_symbol(&self, gene: &Candidate) -> bool {
        self.official_groups.contains(&gene.group)
    }

    /// Returns the matches of all genes that share the symbol prefix of `gene`.
    pub fn find_prefix_matches(&self, gene: &Candidate) -> impl Iterator<Item = &GeneMatch<'a>> {
        let prefix = gene.symbol_prefix;
        let start = self.gene_matches.partition_point(|gene| gene.symbol_prefix < prefix);
        let matches = self.gene_matches[start..].iter().take(MAX_PREFIX_MATCHES);
        matches.take_while(move |gene| gene.symbol_prefix == prefix)
    }
}

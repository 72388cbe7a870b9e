//! From what a user types to the ids that papers are searched for.

use std::cmp::Reverse;
use std::sync::OnceLock;

use genolit_core::Kind;
use genolit_formats::sanitize_text;
use genolit_lexicon::{Case, Entry, Hit, Key, Lexicon, Role};
use rapidfuzz::distance::osa;
use rustc_hash::{FxHashMap, FxHashSet};

use super::hierarchy::{Hierarchy, key};
use crate::Error;

const HUMAN: u32 = 9606;
/// Prefixes that users leave out, or write in another case.
const PREFIXES: [&str; 5] = ["MESH:", "MONDO:", "OMIM:", "NCBIGene:", "HP:"];
const SUGGESTIONS: usize = 5;
/// How many names that share a word with an unknown one are compared with it.
const NEIGHBOURS: usize = 50;
/// The share of its letters that a suggestion has in common with an unknown name, at least.
const MIN_SIMILARITY: f64 = 0.5;

/// A concept that a user may have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// Its id.
    pub id: String,
    /// Its preferred name.
    pub name: String,
}

impl From<Entry<'_>> for Suggestion {
    fn from(entry: Entry) -> Self {
        Self { id: entry.id(), name: entry.name().to_owned() }
    }
}

/// The disease whose genes are ranked, or the gene whose diseases are.
#[derive(Clone, Debug)]
pub struct Focus {
    kind: Kind,
    concept: Suggestion,
    included: Vec<Suggestion>,
    ids: FxHashSet<String>,
    /// Those of `ids` that are syndromes which only have the disease as a feature.
    syndrome_ids: FxHashSet<String>,
}

impl Focus {
    /// Creates a focus on one `concept`, without subtypes.
    pub fn new(kind: Kind, concept: Suggestion) -> Self {
        Self {
            kind,
            ids: [concept.id.clone()].into_iter().collect(),
            concept,
            included: Vec::new(),
            syndrome_ids: FxHashSet::default(),
        }
    }

    /// [`Kind::Gene`], [`Kind::Disease`] or [`Kind::Phenotype`].
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its id.
    pub fn id(&self) -> &str {
        &self.concept.id
    }

    /// Its preferred name.
    pub fn name(&self) -> &str {
        &self.concept.name
    }

    /// Widens it by another concept, such as the one that a linker gives its name in papers.
    pub fn include(&mut self, other: Self) {
        self.syndrome_ids.retain(|id| !other.ids.contains(id) || other.syndrome_ids.contains(id));
        self.syndrome_ids
            .extend(other.syndrome_ids.into_iter().filter(|id| !self.ids.contains(id)));
        self.ids.extend(other.ids);
        self.included.push(other.concept);
    }

    /// The concepts that [`Self::include`] has added.
    pub fn included(&self) -> &[Suggestion] {
        &self.included
    }

    /// Adds the `ids` of subtypes or equivalents.
    pub fn include_ids(&mut self, ids: impl IntoIterator<Item = String>) {
        self.ids.extend(ids);
    }

    /// Iterates over every id that it [covers](Self::covers), in no particular order.
    pub fn iter_ids(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().flat_map(|id| {
            let local_id = PREFIXES.into_iter().find_map(|prefix| id.strip_prefix(prefix));
            local_id.into_iter().chain([id.as_str()])
        })
    }

    /// Returns whether it covers `id` only as a syndrome that has the disease among its features.
    pub(super) fn is_syndrome(&self, id: &str) -> bool {
        self.syndrome_ids.contains(id)
    }

    /// Whether an id is its own, or a subtype's. Corpora's ids without a prefix count too.
    pub fn covers(&self, id: &str) -> bool {
        let with = |prefix| self.ids.contains(&[prefix, id].concat());
        self.ids.contains(id) || (!id.contains(':') && PREFIXES.into_iter().any(with))
    }
}

/// Finds diseases, with their subtypes, and genes in a lexicon.
#[derive(Debug)]
pub struct Catalog<'a> {
    lexicon: &'a Lexicon,
    hierarchy: Hierarchy,
    children: OnceLock<FxHashMap<u32, Vec<Entry<'a>>>>,
}

impl<'a> Catalog<'a> {
    /// A catalog of the lexicon that the papers are linked to.
    pub fn new(lexicon: &'a Lexicon) -> Self {
        Self { lexicon, hierarchy: Hierarchy::default(), children: OnceLock::new() }
    }

    /// Adds parents to those that the lexicon's entries have.
    #[must_use]
    pub fn with_hierarchy(self, hierarchy: Hierarchy) -> Self {
        Self { hierarchy, ..Self::new(self.lexicon) }
    }

    /// The disease of this name or id, with all below it in each vocabulary that has it.
    pub fn disease(&self, query: &str) -> Result<Focus, Error> {
        let found = self.find(query, Kind::Disease).or_else(|unknown| {
            // A sign or trait that no disease vocabulary has.
            self.find(query, Kind::Phenotype).map_err(|_| unknown)
        })?;
        let equivalents =
            found.iter().flat_map(|it| it.xrefs()).filter_map(|it| self.lexicon.find(it));
        let roots = Vec::from_iter(found.iter().copied().chain(equivalents));
        let ids = self.collect_descendants(&roots, |_| true);
        // MeSH files a syndrome under each of its features. Mondo tells those from its true parents.
        let mut syndrome_ids = FxHashSet::default();
        if roots.iter().any(|root| root.prefix() == "MONDO:") {
            let subtype_ids = self.collect_descendants(&roots, |entry| {
                count_headings(entry) < 2 || !entry.xrefs().any(|id| id.starts_with("MONDO:"))
            });
            syndrome_ids.extend(ids.difference(&subtype_ids).cloned());
        }
        Ok(Focus { ids, syndrome_ids, ..Focus::new(Kind::Disease, found[0].into()) })
    }

    /// Returns the ids of `roots` and of their descendants through entries for which `is_followed` holds.
    fn collect_descendants(
        &self,
        roots: &[Entry<'a>],
        is_followed: impl Fn(Entry) -> bool,
    ) -> FxHashSet<String> {
        let mut pending = roots.to_vec();
        let (mut visited, mut ids) = (FxHashSet::default(), FxHashSet::default());
        // A subtype's equivalents count, but not what lies below those: crossing between the
        // vocabularies at every step would drift into unrelated diseases.
        while let Some(entry) = pending.pop() {
            if visited.insert(entry.place()) {
                let id = entry.id();
                let children = self.children().get(&key(&id)).into_iter().flatten();
                pending.extend(children.filter(|&&child| is_followed(child)));
                ids.extend(entry.xrefs().map(str::to_owned).chain([id]));
            }
        }
        ids
    }

    /// The gene of this symbol, name or id. A symbol means the human gene unless it is written as
    /// another species' is. A ranking for a human gene includes its orthologs.
    pub fn gene(&self, query: &str) -> Result<Focus, Error> {
        self.find_without_subtypes(query, Kind::Gene)
    }

    /// Returns the phenotype of this name or id, without subtypes.
    pub fn find_phenotype(&self, query: &str) -> Result<Focus, Error> {
        self.find_without_subtypes(query, Kind::Phenotype)
    }

    fn find_without_subtypes(&self, query: &str, kind: Kind) -> Result<Focus, Error> {
        let found = self.find(query, kind)?;
        let ids = found.iter().map(|entry| entry.id()).collect();
        Ok(Focus { ids, ..Focus::new(kind, found[0].into()) })
    }

    fn children(&self) -> &FxHashMap<u32, Vec<Entry<'a>>> {
        self.children.get_or_init(|| {
            let mut children: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for entry in self.lexicon.entries().filter(|entry| entry.kind() == Kind::Disease) {
                if is_indexed_by_features(entry) {
                    continue;
                }
                let parents = entry.parents().map(key).chain(self.hierarchy.parents(&entry.id()));
                parents.for_each(|parent| children.entry(parent).or_default().push(entry));
            }
            children
        })
    }

    /// The entries of one concept; never none.
    fn find(&self, query: &str, kind: Kind) -> Result<Vec<Entry<'a>>, Error> {
        let query = query.trim();
        let mut hits = self.lexicon.lookup(query);
        hits.retain(|hit| hit.entry.kind() == kind);
        let found = match hits.is_empty() || query.contains(':') {
            true => self.by_id(query, kind),
            false => Vec::new(),
        };
        if !found.is_empty() {
            return Ok(found);
        }
        let standing = |hit: &Hit| standing(hit, query);
        let Some(best) = hits.iter().map(standing).min() else {
            // No name is like an id of a database that is not known.
            let suggestions =
                if query.contains(':') { Vec::new() } else { self.suggestions(query, kind) };
            let kind = match kind {
                Kind::Gene => "gene",
                Kind::Phenotype => "phenotype",
                _ => "disease",
            };
            return Err(Error::Unknown { kind, query: sanitize_text(query), suggestions });
        };
        let best_hits = hits.iter().filter(|hit| standing(hit) == best);
        let mut found: Vec<_> = best_hits.clone().map(|hit| hit.entry).collect();
        found.sort_by_key(|entry| (entry.prefix() != PREFIXES[0], entry.place()));
        found.dedup_by_key(|entry| entry.place());
        let meanings = distinct(found.iter().copied());
        // Vocabularies that give one full name to a disease mean the same, linked or not.
        let is_full_name =
            kind != Kind::Gene && best_hits.clone().all(|it| it.role == Role::Preferred);
        if meanings.len() > 1 && !is_full_name {
            return Err(Error::Ambiguous { query: sanitize_text(query), meanings });
        }
        Ok(found)
    }

    fn by_id(&self, query: &str, kind: Kind) -> Vec<Entry<'a>> {
        let (prefix, local) = query.split_once([':', '_']).unwrap_or(("", query));
        let fits = |known: &&str| {
            prefix.is_empty() || known.trim_end_matches(':').eq_ignore_ascii_case(prefix)
        };
        let spelled = |known: &str| [known, &local.trim().to_ascii_uppercase()].concat();
        let ids: Vec<_> = PREFIXES.into_iter().filter(fits).map(spelled).collect();
        let ids = || ids.iter().map(String::as_str).chain([query]);
        let is_wanted = |entry: &Entry| entry.kind() == kind;
        if let Some(entry) = ids().filter_map(|id| self.lexicon.find(id)).find(is_wanted) {
            return vec![entry];
        }
        let cites =
            |entry: &Entry| entry.xrefs().any(|xref| ids().any(|id| id.eq_ignore_ascii_case(xref)));
        self.lexicon.entries().filter(is_wanted).filter(cites).collect()
    }

    /// Misspelled words escape the index, so every preferred name is compared as well.
    fn suggestions(&self, query: &str, kind: Kind) -> Vec<Suggestion> {
        let key = Key::new(query);
        let comparator = osa::BatchComparator::new(key.as_str().bytes());
        let mut scored = Vec::new();
        let mut offer = |name: &str, entry: Entry<'a>| {
            let part = if name.contains(key.as_str()) { MIN_SIMILARITY } else { 0.0 };
            let similarity = part + (1.0 - part) * comparator.normalized_similarity(name.bytes());
            if entry.kind() == kind && similarity >= MIN_SIMILARITY && !key.as_str().is_empty() {
                scored.push((similarity, entry));
            }
        };
        for name in self.lexicon.neighbours(&key, kind, NEIGHBOURS) {
            self.lexicon.lookup_key(&name).for_each(|hit| offer(&name, hit.entry));
        }
        let mut name = Key::new("");
        for entry in self.lexicon.entries().filter(|entry| entry.kind() == kind) {
            name.set(entry.name());
            offer(name.as_str(), entry);
        }
        scored
            .sort_by(|(one, a), (other, b)| other.total_cmp(one).then(b.papers().cmp(&a.papers())));
        let best = scored.into_iter().map(|(_, entry)| entry).take(NEIGHBOURS);
        distinct(best).into_iter().take(SUGGESTIONS).collect()
    }
}

/// Returns whether `entry` is a MeSH supplementary record with several headings. Those are its features,
/// as ciliary motility disorders, encephalocele and polycystic kidneys are Meckel syndrome's. It is a
/// subtype only of what Mondo places it under.
fn is_indexed_by_features(entry: Entry) -> bool {
    entry.local_id().starts_with('C') && count_headings(entry) > 1
}

/// Counts the parents of a MeSH record within MeSH. Any other entry has none.
fn count_headings(entry: Entry) -> usize {
    entry
        .parents()
        .filter(|parent| entry.prefix() == "MESH:" && parent.starts_with("MESH:"))
        .count()
}

/// Lower is better: official names first, and among genes the species that is spelled so.
fn standing(hit: &Hit, query: &str) -> impl Ord + use<> {
    let is_other_species = hit.entry.taxon().is_some_and(|taxon| taxon != HUMAN);
    let is_spelled_so = hit.entry.name() == query && hit.entry.kind() == Kind::Gene;
    let is_symbol_alike = !Case::of(query).is_plain() && hit.agrees_with(Case::of(query));
    let role = [Role::Preferred, Role::Description, Role::Synonym].map(|role| hit.role != role);
    (Reverse(is_spelled_so), is_other_species, role, Reverse(is_symbol_alike))
}

/// The entries, less those that are equivalent to an earlier one.
fn distinct<'a>(entries: impl Iterator<Item = Entry<'a>>) -> Vec<Suggestion> {
    let cites = |one: Entry, other: Entry| one.xrefs().any(|id| other.has_id(id));
    let mut kept: Vec<Entry> = Vec::new();
    for entry in entries {
        let is_same =
            |&it: &Entry| it.place() == entry.place() || cites(it, entry) || cites(entry, it);
        if !kept.iter().any(is_same) {
            kept.push(entry);
        }
    }
    kept.into_iter().map(Suggestion::from).collect()
}

//! The lexicons in which names are looked up.

use std::sync::OnceLock;

use genolit_core::{Kind, Label};
use genolit_lexicon::{Entry, Hit, Key, Lexicon};
use genolit_maxent::Feature;

use super::candidate::{Candidate, EntryLocation, OrthologMatch};
use super::evidence::Evidence;
use super::spelling::rewrite_name;
use crate::corpus_statistics::{CorpusStatistics, CountKey};
use crate::ids::{MESH_PREFIX, is_default_taxon};
use crate::orthologs::find_representative;

/// The candidates and rules that a model was trained with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Generation {
    /// Li et al. and format version 1: a gene candidate is the gene of one species.
    #[default]
    SingleGenes,
    /// A gene candidate is an ortholog group. The rules for taxa, chemicals and cell lines that were
    /// added with the groups apply too.
    OrthologGroups,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabularies {
    /// The user vocabularies, followed by the standard ones.
    pub lexicon: Lexicon,
    user_lexicon: Lexicon,
    pub corpus: CorpusStatistics,
    pub generation: Generation,
    /// The taxa that have genes in `lexicon`, in ascending order.
    taxa: Vec<u32>,
}

impl Vocabularies {
    pub fn new(lexicon: Lexicon) -> Self {
        Self { taxa: lexicon.taxa(), lexicon, ..Self::default() }
    }

    pub fn add_user_lexicon(&mut self, lexicon: &Lexicon) {
        self.user_lexicon = lexicon.join(&self.user_lexicon);
        self.lexicon = lexicon.join(&self.lexicon);
        self.taxa = self.lexicon.taxa();
    }

    pub fn groups_orthologs(&self) -> bool {
        self.generation == Generation::OrthologGroups
    }

    pub fn has_genes_of(&self, taxon: u32) -> bool {
        self.taxa.binary_search(&taxon).is_ok()
    }

    /// Returns what `key` may mean: every entry that suits a mention of type `kind`, if one is given,
    /// and possibly others. An entry without a name only adds synonyms to the earlier entry with its
    /// id, which is returned in its place.
    pub fn lookup_key(&self, key: &str, kind: Option<Kind>) -> impl Iterator<Item = Hit<'_>> {
        let is_needed = move |entry_kind| kind.is_none_or(|kind| may_denote(kind, entry_kind));
        self.lexicon.lookup_key_for(key, is_needed).filter_map(|mut hit| {
            if hit.entry.name().is_empty() {
                hit.entry = self.find_named_entry(&hit.entry.id())?;
            }
            Some(hit)
        })
    }

    pub fn find_named_entry(&self, id: &str) -> Option<Entry<'_>> {
        self.lexicon.find(id).filter(|entry| !entry.name().is_empty())
    }

    /// Returns the entry that stands for `entry` as a candidate.
    pub fn get_representative<'a>(&'a self, entry: Entry<'a>) -> Entry<'a> {
        match entry.kind() {
            Kind::Gene if self.groups_orthologs() => find_representative(&self.lexicon, entry),
            Kind::Disease => self.find_original_record(entry).unwrap_or(entry),
            _ => entry,
        }
    }

    /// MeSH has several supplementary records for some rare diseases. Returns the first one that the
    /// Mondo term of `record` cites.
    fn find_original_record(&self, record: Entry) -> Option<Entry<'_>> {
        let is_supplementary =
            |entry: &Entry| entry.prefix() == MESH_PREFIX && entry.local_id().starts_with('C');
        let term_id = Some(record).filter(is_supplementary)?.xrefs().next()?;
        self.find_heading(self.lexicon.find(term_id)?).filter(is_supplementary)
    }

    /// Returns the species that a document must be about for the names of `entry` to count.
    fn get_source_taxon(&self, entry: Entry) -> Option<u32> {
        entry.taxon().filter(|&taxon| self.groups_orthologs() && !is_default_taxon(taxon))
    }

    /// Whether `entry`, which is from `self.lexicon`, belongs to a user vocabulary.
    pub fn is_user_entry(&self, entry: Entry) -> bool {
        // The user's volumes come first, so their references are the same in both lexicons.
        self.user_lexicon.entry(entry.place()).is_some()
    }

    pub fn get_entry(&self, candidate: &Candidate) -> Option<Entry<'_>> {
        match candidate.location {
            EntryLocation::Vocabulary(reference) => self.lexicon.entry(reference),
            EntryLocation::Corpus(reference) => self.corpus.names.entry(reference),
        }
    }

    /// Returns the ontology term that `candidate` is the MeSH heading of, if the name matched one.
    pub fn get_matched_term(&self, candidate: &Candidate) -> Option<Entry<'_>> {
        self.lexicon.entry(candidate.term?)
    }

    /// Returns `entry` if it is a MeSH heading, or else the heading that it cross-references.
    pub fn find_heading<'a>(&'a self, entry: Entry<'a>) -> Option<Entry<'a>> {
        if entry.prefix() == MESH_PREFIX {
            return Some(entry);
        }
        let ids = entry.xrefs().filter(|id| id.starts_with(MESH_PREFIX));
        ids.filter_map(|id| self.lexicon.find(id)).find(|heading| heading.kind() == entry.kind())
    }

    /// Returns the `matched` entry as a candidate for a mention of type `kind`.
    pub fn create_candidate(&self, kind: Kind, matched: Entry, evidence: Evidence) -> Candidate {
        let entry = self.get_representative(matched);
        let id = entry.id();
        let ortholog_match = matched.taxon().filter(|_| self.groups_orthologs()).map(|taxon| {
            OrthologMatch { entry: matched.place(), taxon, grade: evidence.grade_spelling() }
        });
        let group = match entry.kind() {
            Kind::Gene if !self.groups_orthologs() => {
                Feature::new(&entry.name().to_ascii_uppercase())
            }
            _ => Feature::new(&id),
        };
        let prefix = entry.name().bytes().take(3).map(|byte| byte.to_ascii_uppercase());
        Candidate {
            id: Label::from(id.as_str()),
            location: EntryLocation::Vocabulary(entry.place()),
            term: None,
            is_term_name: false,
            group,
            symbol_prefix: prefix.fold(0, |packed, byte| packed << 8 | u32::from(byte)),
            taxon: entry.taxon(),
            paper_count: entry.papers(),
            document_count: self.corpus.get_count(CountKey::Concept(&id)),
            is_rankable: kind != Kind::Disease || entry.prefix() == MESH_PREFIX,
            evidence,
            match_count: 1,
            matches: Vec::from_iter(ortholog_match),
            source_taxon: self.get_source_taxon(matched),
            semantic_probability: 0.0,
            link: OnceLock::new(),
            term_link: OnceLock::new(),
        }
    }

    /// Whether `name`, or a rewritten spelling of it, is a known name of type `kind`.
    pub fn contains_name(&self, kind: Kind, name: &str) -> bool {
        let mut is_known = self.contains_key(kind, &Key::new(name));
        if !is_known {
            rewrite_name(kind, name, |_, key| is_known = is_known || self.contains_key(kind, key));
        }
        is_known
    }

    pub fn contains_key(&self, kind: Kind, key: &Key) -> bool {
        let key = key.as_str();
        let is_general =
            |entry: Entry| self.get_source_taxon(entry).is_none() || self.is_user_entry(entry);
        let is_in = |lexicon: &Lexicon| {
            lexicon
                .lookup_key_for(key, |entry_kind| may_denote(kind, entry_kind))
                .any(|hit| is_compatible(kind, hit.entry) && is_general(hit.entry))
        };
        let CorpusStatistics { names, priors, .. } = &self.corpus;
        is_in(&self.lexicon)
            || self.corpus.get_count(CountKey::Name(kind, key)) > 0 && is_in(names)
            || self.corpus.get_count(CountKey::MachineName(kind, key)) > 0 && is_in(&priors.names)
    }
}

/// Whether entries of `entry_kind` can lead to a candidate for a mention of type `kind`.
fn may_denote(kind: Kind, entry_kind: Kind) -> bool {
    kind == entry_kind
        || matches!(
            (kind, entry_kind),
            (Kind::Chemical, Kind::GeneFamily) | (Kind::Disease, Kind::Phenotype)
        )
}

/// Whether a mention of type `kind` can be linked to `entry`. Some drugs are MeSH proteins.
pub(super) fn is_compatible(kind: Kind, entry: Entry) -> bool {
    entry.kind() == kind
        || (kind, entry.kind()) == (Kind::Chemical, Kind::GeneFamily)
            && entry.prefix() == MESH_PREFIX
}

//! The state that the candidate generators share, and the look-up that turns keys into candidates.

use std::cell::LazyCell;
use std::sync::Arc;

use genolit_core::Kind;
use genolit_lexicon::{Case, Entry, Hit, Key, Lexicon, Role, singular};

use super::candidate::{Candidate, CandidateSet, EntryLocation};
use super::disease_terms::adds_qualifier;
use super::evidence::{Evidence, MachineCounts, MatchType, PaperCounts};
use super::vocabularies::{Vocabularies, is_compatible};
use crate::corpus_statistics::CountKey;
use crate::similarity::Difference;

/// Bounds the work for a name that thousands of entries share.
pub(super) const MAX_HITS: usize = 2000;
/// How many levels above a disease term are searched for a MeSH heading.
const MAX_ANCESTOR_DEPTH: u8 = 2;
const MAX_PARENTS: usize = 8;

/// The search for the candidates of one name.
pub(super) struct Search<'a> {
    pub vocabularies: &'a Vocabularies,
    pub kind: Kind,
    pub name: &'a str,
    pub key: &'a Key,
    pub result: CandidateSet,
}

impl<'a> Search<'a> {
    /// `key` is the lexicon key of `name`.
    pub fn new(vocabularies: &'a Vocabularies, kind: Kind, name: &'a str, key: &'a Key) -> Self {
        let singular_key = match singular(key.as_str()) {
            Some((stem, ending)) if kind != Kind::Gene && name.ends_with('s') => {
                [stem, ending].concat().as_str().into()
            }
            _ => key.as_str().into(),
        };
        let result = CandidateSet { key: singular_key, ..CandidateSet::default() };
        Self { vocabularies, kind, name, key, result }
    }

    /// Whether the result has a full match that the ranker can score.
    pub fn has_rankable_match(&self) -> bool {
        let mut candidates = self.result.list_general_candidates();
        candidates.any(|candidate| candidate.is_rankable && candidate.evidence.is_full())
    }

    pub fn find_hits(&self, key: &str) -> Vec<Hit<'a>> {
        self.vocabularies.lookup_key(key, None).take(MAX_HITS).collect()
    }

    pub fn create_candidate(&self, entry: Entry, evidence: Evidence) -> Candidate {
        self.vocabularies.create_candidate(self.kind, entry, evidence)
    }

    /// Adds the candidates that the vocabularies and the corpora have under `key`.
    pub fn add_matches(
        &mut self,
        key: &str,
        match_type: MatchType,
        difference: Option<&Arc<Difference>>,
    ) {
        let hits = self.vocabularies.lookup_key(key, Some(self.kind)).take(MAX_HITS);
        self.add_hits(key, hits, match_type, difference);
    }

    /// Like [`Self::add_matches`], given the vocabularies' `hits` for `key`.
    pub fn add_hits(
        &mut self,
        key: &str,
        hits: impl Iterator<Item = Hit<'a>>,
        match_type: MatchType,
        difference: Option<&Arc<Difference>>,
    ) {
        let (vocabularies, kind, case) = (self.vocabularies, self.kind, Case::of(self.name));
        let (corpus, is_exact) = (&vocabularies.corpus, match_type == MatchType::Exact);
        let name_count = corpus.get_count(CountKey::Name(kind, key));
        let total = LazyCell::new(|| match kind {
            Kind::Gene => corpus.get_count(CountKey::PaperWithName(key)),
            _ => 0,
        });
        let get_id = |entry: Entry| match kind {
            Kind::Gene => vocabularies.get_representative(entry).id(),
            _ => entry.id(),
        };
        let count_papers_about = |gene: Entry| match *total {
            0 => 0,
            _ => corpus.get_count(CountKey::PaperAboutGene(key, &get_id(gene))),
        };
        let machine_total = corpus.get_count(CountKey::MachineName(kind, key));
        let create_evidence = |hit: &Hit| Evidence {
            match_type,
            role: Some(hit.role),
            is_symbol: hit.is_gene_symbol(),
            has_same_case: hit.agrees_with(case),
            is_via_ortholog: false,
            is_user_defined: false,
            sense_count: 0,
            name_count,
            papers: PaperCounts { about_gene: count_papers_about(hit.entry), total: *total },
            machine: MachineCounts { sense: 0, total: machine_total },
            difference: difference.cloned(),
        };
        for hit in hits {
            let is_user_entry = vocabularies.is_user_entry(hit.entry);
            // Signs and symptoms count as diseases.
            let is_phenotype = (kind, hit.entry.kind()) == (Kind::Disease, Kind::Phenotype);
            if is_compatible(kind, hit.entry) || (is_user_entry && is_phenotype) {
                let is_user_defined = is_exact && is_user_entry;
                self.add_entry(hit.entry, Evidence { is_user_defined, ..create_evidence(&hit) });
            } else if is_phenotype && is_exact && hit.role != Role::Preferred {
                let preferred = Key::new(hit.entry.name());
                self.add_matches(
                    preferred.as_str(),
                    MatchType::Rewritten("phenotype's name"),
                    None,
                );
            }
        }
        let list_hits = |names: &'a Lexicon, count: u16| {
            let hits = (count > 0).then(|| names.lookup_key(key)).into_iter().flatten();
            hits.filter(|hit| hit.entry.kind() == kind).take(MAX_HITS)
        };
        for mut hit in list_hits(&corpus.names, name_count) {
            let (reference, entry) =
                (hit.entry.place(), vocabularies.find_named_entry(&hit.entry.id()));
            if entry.is_none() && kind == Kind::Gene {
                continue;
            }
            hit.entry = entry.unwrap_or(hit.entry);
            let sense_count = corpus.get_count(CountKey::Sense(key, &get_id(hit.entry)));
            let evidence = Evidence { role: None, sense_count, ..create_evidence(&hit) };
            let mut candidate = self.create_candidate(hit.entry, evidence);
            if entry.is_none() {
                candidate.location = EntryLocation::Corpus(reference);
            }
            self.result.insert(candidate);
        }
        for mut hit in list_hits(&corpus.priors.names, machine_total) {
            let Some(entry) = vocabularies.find_named_entry(&hit.entry.id()) else { continue };
            hit.entry = entry;
            let mut evidence = Evidence { role: None, ..create_evidence(&hit) };
            evidence.machine.sense = corpus.get_count(CountKey::MachineSense(key, &get_id(entry)));
            let candidate = self.create_candidate(entry, evidence);
            // The machine labels' species is a guess, and no evidence of a spelling.
            self.result.insert(Candidate { matches: Vec::new(), ..candidate });
        }
    }

    /// Adds the MeSH heading of `entry`, or else `entry` and, for a disease, its ancestors'
    /// headings.
    fn add_entry(&mut self, entry: Entry<'a>, evidence: Evidence) {
        if let Some(heading) = self.vocabularies.find_heading(entry) {
            let is_term_name = evidence.is_full()
                && entry.place() != heading.place()
                && !adds_qualifier(entry.name(), self.name);
            let term = is_term_name.then_some(entry.place());
            let heading = self.create_candidate(heading, evidence);
            return self.result.insert(Candidate { term, is_term_name, ..heading });
        }
        // A loose synonym does not identify a term, and no ranker is trained to tell when it does.
        if self.kind == Kind::Disease
            && evidence.role == Some(Role::Related)
            && !self.vocabularies.is_user_entry(entry)
        {
            return;
        }
        let candidate = self.create_candidate(entry, evidence.clone());
        if candidate.is_rankable || evidence.is_full() {
            self.result.insert(candidate);
        }
        if self.kind == Kind::Disease && evidence.is_exact() && !evidence.is_user_defined {
            self.add_ancestors(entry, entry, 1, &evidence);
        }
    }

    /// Adds the headings of the parents of `child`, which are `depth` levels above `term`.
    fn add_ancestors(&mut self, term: Entry<'a>, child: Entry<'a>, depth: u8, evidence: &Evidence) {
        let lexicon = &self.vocabularies.lexicon;
        for parent in child.parents().take(MAX_PARENTS).filter_map(|id| lexicon.find(id)) {
            if let Some(heading) = self.vocabularies.find_heading(parent) {
                let evidence =
                    Evidence { match_type: MatchType::Broader(depth), ..evidence.clone() };
                let heading = self.create_candidate(heading, evidence);
                self.result.insert(Candidate { term: Some(term.place()), ..heading });
            } else if depth < MAX_ANCESTOR_DEPTH {
                self.add_ancestors(term, parent, depth + 1, evidence);
            }
        }
    }
}

//! How often the unlabelled papers name a candidate together with a document's other concepts.
//! A feature input.

use genolit_core::Kind;

use crate::candidates::Candidate;
use crate::corpus_statistics::{CorpusStatistics, CountKey};
use crate::names::Name;

/// Only this many of the most frequent genes and diseases represent a document.
const MAX_CONCEPTS: usize = 6;

/// The ids of a document's unambiguous genes and diseases.
#[derive(Default)]
pub(crate) struct Associations<'a> {
    pub genes: Vec<&'a str>,
    pub diseases: Vec<&'a str>,
}

impl<'a> Associations<'a> {
    pub fn new(names: &'a [Name]) -> Self {
        let mut names = Vec::from_iter(names);
        names.sort_by_key(|name| std::cmp::Reverse(name.mention_count()));
        let [genes, diseases] = [Kind::Gene, Kind::Disease].map(|kind| {
            let mut ids = Vec::new();
            let names = names.iter().filter(|name| name.kind == kind);
            for concept in names.filter_map(|name| find_unambiguous_concept(name)) {
                if ids.len() < MAX_CONCEPTS && !ids.contains(&concept.id.as_str()) {
                    ids.push(concept.id.as_str());
                }
            }
            ids
        });
        Self { genes, diseases }
    }

    /// Returns the highest number of papers that name the concept `id` of type `kind` with one of
    /// the document's diseases, if it is a gene, or with one of its genes. Returns `None` if the
    /// document has none.
    pub fn count_papers(&self, statistics: &CorpusStatistics, kind: Kind, id: &str) -> Option<u16> {
        let get_count = |gene, disease| statistics.get_count(CountKey::Association(gene, disease));
        match kind {
            Kind::Gene => self.diseases.iter().map(|disease| get_count(id, disease)).max(),
            Kind::Disease => self.genes.iter().map(|gene| get_count(gene, id)).max(),
            _ => None,
        }
    }
}

/// Returns the concept of which `name` is the official or the only exact name.
fn find_unambiguous_concept(name: &Name) -> Option<&Candidate> {
    let candidates = name.candidate_set.candidates.iter();
    let mut exact = candidates.filter(|it| it.evidence.is_exact() && it.source_taxon.is_none());
    let official = exact.clone().find(|candidate| candidate.evidence.is_official());
    official.or_else(|| exact.next().filter(|_| exact.next().is_none()))
}

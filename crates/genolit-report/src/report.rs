//! Gathers papers into a page.

use std::collections::{BTreeMap, HashSet};

use genolit_core::{Assertion, Kind, PaperIndex, PaperStatus};
use genolit_formats::{OutputFormat, VARIANT_COLUMNS};
use genolit_rank::{Literature, Retractions};
use serde::Serialize;

use crate::paper::Entry;
use crate::{Paper, Vocabulary, html};

/// The most that a page's packed papers may take, which is about 30,000 abstracts.
pub const MAX_PACKED_BYTES: usize = 125_000_000;

/// The papers are more than a browser would open with ease.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a report holds up to {} MB, and is full after {papers} papers; make several smaller ones",
    MAX_PACKED_BYTES / 1_000_000
)]
pub struct TooLarge {
    /// How many papers did fit.
    pub papers: usize,
}

/// What a report holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Its papers.
    pub papers: usize,
    /// Their relations.
    pub relations: usize,
    /// The ids of those that were retracted or deleted. They are shown, but not ranked.
    pub withdrawn: Vec<String>,
    /// Records that were set aside for another of the same paper.
    pub superseded: usize,
}

/// The papers of one page.
#[derive(Debug, Default)]
pub struct Report {
    title: String,
    papers: PaperIndex<Paper>,
    /// Present if the ids are PubMed's.
    retractions: Option<Retractions>,
    vocabulary: Vocabulary,
    superseded: usize,
    packed_bytes: usize,
}

/// What the page unpacks when it opens.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Index<'a> {
    title: &'a str,
    has_pubmed_ids: bool,
    /// What each mention type means, where it is known.
    kinds: BTreeMap<&'a str, &'static str>,
    variant_columns: &'a [&'a str],
    individuals_header: &'a str,
    /// The factor of a vote's weight for each assertion.
    assertion_weights: BTreeMap<Assertion, f32>,
    withdrawn: Vec<&'a str>,
    papers: Vec<IndexEntry<'a>>,
}

#[derive(Serialize)]
struct IndexEntry<'a> {
    /// Unique within the page.
    id: &'a str,
    #[serde(flatten)]
    entry: &'a Entry,
}

impl Report {
    /// A report without papers.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Replaces its title.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Takes ids that are numbers for PubMed's: links to them, and rules out these retractions.
    #[must_use]
    pub fn with_pubmed_ids(self, retractions: Retractions) -> Self {
        Self { retractions: Some(retractions), ..self }
    }

    /// Sets the entries that a curator can select. Without them, ids have to be typed.
    #[must_use]
    pub fn with_vocabulary(self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary, ..self }
    }

    /// Adds a record or a deletion. [`PaperIndex`] has the rule for records of one paper.
    pub fn add(&mut self, mut paper: Paper) -> Result<(), TooLarge> {
        if !paper.key.is_deletion() {
            if self.packed_bytes + paper.content.len() > MAX_PACKED_BYTES {
                return Err(TooLarge { papers: self.papers.iter().count() });
            }
            self.packed_bytes += paper.content.len();
        }
        if let Some(retractions) = &self.retractions {
            retractions.mark_record(&mut paper.key);
        }
        for replaced in self.papers.insert(paper.key, paper).replaced {
            self.superseded += 1;
            self.packed_bytes -= replaced.content.len();
        }
        Ok(())
    }

    /// Deletes the paper with this id, whether it is added before or after this call.
    pub fn withdraw(&mut self, id: &str) {
        self.papers.delete(id);
    }

    /// What it holds so far.
    pub fn tally(&self) -> Tally {
        let withdrawn = self.papers.iter().filter(|(status, _)| *status != PaperStatus::Current);
        Tally {
            papers: self.papers.iter().count(),
            relations: self.papers.iter().map(|(_, paper)| paper.entry.relations.len()).sum(),
            withdrawn: withdrawn.map(|(_, paper)| paper.entry.id.clone()).collect(),
            superseded: self.superseded,
        }
    }

    /// The whole page. The same papers give the same bytes.
    pub fn to_html(&self) -> String {
        let (statuses, papers): (Vec<_>, Vec<_>) = self.papers.iter().unzip();
        let ids = assign_unique_ids(&papers);
        let withdrawn = (0..papers.len()).filter(|&index| statuses[index] != PaperStatus::Current);
        let types = papers.iter().flat_map(|paper| &paper.mention_types);
        let index = Index {
            title: &self.title,
            has_pubmed_ids: self.retractions.is_some(),
            kinds: types
                .filter_map(|label| Some((label.as_str(), Kind::of(label)?.name())))
                .collect(),
            variant_columns: &VARIANT_COLUMNS,
            individuals_header: OutputFormat::Individuals.header(),
            assertion_weights: [Assertion::Affirmed, Assertion::Negated, Assertion::Hedged]
                .map(|assertion| (assertion, Literature::get_assertion_weight(assertion)))
                .into(),
            withdrawn: withdrawn.map(|index| ids[index].as_str()).collect(),
            papers: ids
                .iter()
                .zip(&papers)
                .map(|(id, paper)| IndexEntry { id, entry: &paper.entry })
                .collect(),
        };
        let index = serde_json::to_vec(&index).expect("the index has only strings and numbers");
        let contents = papers.iter().map(|paper| paper.content.as_str());
        html::render_page(&html::pack_bytes(&index), &self.vocabulary.tables, contents)
    }
}

/// Returns the id of each of `papers`, with a number appended where an earlier paper has it, as
/// when a row number equals a PubMed id.
fn assign_unique_ids(papers: &[&Paper]) -> Vec<String> {
    let mut assigned_ids = HashSet::new();
    let mut last_numbers = BTreeMap::<&str, usize>::new();
    let ids = papers.iter().map(|paper| {
        let mut id = paper.entry.id.clone();
        while !assigned_ids.insert(id.clone()) {
            let number = last_numbers.entry(&paper.entry.id).or_insert(1);
            *number += 1;
            id = format!("{} ({number})", paper.entry.id);
        }
        id
    });
    ids.collect()
}

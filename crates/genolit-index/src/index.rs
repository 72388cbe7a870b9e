//! A reader of an index.

use std::path::Path;

use genolit_core::Kind;
use genolit_rank::{Focus, Partner, Suggestion, Tally};
use rusqlite::{Connection, params};

use crate::database::{self, encode_alias, encode_list};
use crate::{Error, InputDigest, Query, SearchResults, ranking};

/// Reads an index. Each call sees the papers that were committed when it began.
#[derive(Debug)]
pub struct Index {
    pub(crate) connection: Connection,
}

/// A concept that papers in an index mention.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexedConcept {
    /// Its id.
    pub id: String,
    /// Its name in the first paper that mentioned it.
    pub name: String,
    /// How many papers mention it.
    pub paper_count: u32,
}

impl From<&IndexedConcept> for Suggestion {
    fn from(concept: &IndexedConcept) -> Self {
        Self { id: concept.id.clone(), name: concept.name.clone() }
    }
}

impl Index {
    /// Opens the index at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { connection: database::open_for_reading(path.as_ref())? })
    }

    /// Returns the number of papers, including retracted and deleted ones.
    pub fn count_papers(&self) -> Result<usize, Error> {
        let sql = "SELECT paper_count FROM totals";
        Ok(self.connection.query_row(sql, [], |row| row.get::<_, u32>(0))? as usize)
    }

    /// Selects the papers that match every filter of `query`, except deleted ones. A query without
    /// filters selects all, in the order in which they were added.
    pub fn search<'a>(&'a mut self, query: &'a Query) -> Result<SearchResults<'a>, Error> {
        SearchResults::new(self.connection.transaction()?, query)
    }

    /// Ranks the genes of a disease, or the diseases of a gene, as [`genolit_rank::Literature`]
    /// does, with up to `quote_count` quotes for and against each. Relations that score below
    /// `min_score` are left out.
    pub fn rank(
        &self,
        focus: &Focus,
        quote_count: usize,
        min_score: Option<f32>,
    ) -> Result<(Vec<Partner>, Tally), Error> {
        let snapshot = self.connection.unchecked_transaction()?;
        let literature = ranking::collect_literature(&snapshot, focus, quote_count, min_score)?;
        let mut tally = literature.tally();
        tally.record_count = self.count_papers()?;
        Ok((literature.ranking(), tally))
    }

    /// Whether it holds the result of the input with this `digest`.
    pub fn contains_input(&self, digest: InputDigest) -> Result<bool, Error> {
        contains_input(&self.connection, digest)
    }

    /// Returns the concepts of this `kind` whose id or name is `text`, ignoring ASCII case. The
    /// most frequent is first. It scans all concepts.
    pub fn find_concepts(&self, kind: Kind, text: &str) -> Result<Vec<IndexedConcept>, Error> {
        self.select_concepts(kind, "(id = ?2 COLLATE NOCASE OR name = ?2 COLLATE NOCASE)", text)
    }

    /// Returns the concepts of this `kind` whose id ends with `suffix`. The most frequent is first.
    /// It scans all concepts.
    pub fn find_concepts_by_suffix(
        &self,
        kind: Kind,
        suffix: &str,
    ) -> Result<Vec<IndexedConcept>, Error> {
        self.select_concepts(kind, "substr(id, -length(?2)) = ?2", suffix)
    }

    fn select_concepts(
        &self,
        kind: Kind,
        condition: &'static str,
        value: &str,
    ) -> Result<Vec<IndexedConcept>, Error> {
        let mut statement = self.connection.prepare(&format!(
            "SELECT id, name, count(*) FROM concepts CROSS JOIN mentions USING (concept_id)
             WHERE type = ?1 AND {condition} GROUP BY concept_id ORDER BY 3 DESC, id"
        ))?;
        let concepts = statement.query_map(params![kind.name(), value], |row| {
            Ok(IndexedConcept { id: row.get(0)?, name: row.get(1)?, paper_count: row.get(2)? })
        })?;
        Ok(concepts.collect::<Result<_, _>>()?)
    }
}

pub(crate) fn contains_input(connection: &Connection, digest: InputDigest) -> Result<bool, Error> {
    let aliases = Vec::from_iter(digest.key.aliases().map(encode_alias));
    let mut statement = connection.prepare_cached(
        "SELECT 1 FROM json_each(?) AS input CROSS JOIN papers ON paper_id =
         (SELECT paper_id FROM aliases WHERE alias = input.value ORDER BY sequence_number DESC LIMIT 1)
         WHERE input_digest = ?",
    )?;
    Ok(statement.exists(params![encode_list(&aliases), digest.value])?)
}

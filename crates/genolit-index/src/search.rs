//! Selects and orders the papers that match a query.

mod highlight;
mod hit;

use genolit_core::Document;
use rusqlite::{Connection, Row, Transaction};
use rustc_hash::FxHashMap;

use self::highlight::Highlighter;
use self::hit::ConceptMatch;
pub use self::hit::{Excerpt, Hit, Match};
use crate::Error;
use crate::database::encode_list;
use crate::query::{ConceptFilter, Query, TextFilter};
use crate::record::{Layers, decode_result};
use crate::terms::Occurrence;

/// The factors for a concept that a paper only denies, and for a gene of which it mentions only
/// an ortholog.
const NEGATED_FACTOR: f32 = 0.1;
const ORTHOLOG_FACTOR: f32 = 0.5;

/// The score of each `paper_id`.
type Scores = FxHashMap<i64, f32>;
/// The database id of each `concept_id` that a filter matches.
type ConceptIds = FxHashMap<i64, String>;

/// The papers that match a query, best first, with retracted ones last.
///
/// It holds a read transaction, so that a writer cannot change them. A writer that starts
/// meanwhile waits until it is dropped.
#[derive(Debug)]
pub struct SearchResults<'a> {
    snapshot: Transaction<'a>,
    query: &'a Query,
    /// One map for each concept filter of `query`.
    concept_ids: Vec<ConceptIds>,
    papers: Vec<ScoredPaper>,
}

#[derive(Debug)]
struct ScoredPaper {
    paper_id: i64,
    score: f32,
    is_retracted: bool,
}

impl<'a> SearchResults<'a> {
    pub(crate) fn new(snapshot: Transaction<'a>, query: &'a Query) -> Result<Self, Error> {
        let concept_ids = query
            .concepts
            .iter()
            .map(|filter| select_concepts(&snapshot, filter))
            .collect::<Result<Vec<_>, _>>()?;
        let papers = select_papers(&snapshot, &concept_ids, query.text.as_ref())?;
        Ok(Self { snapshot, query, concept_ids, papers })
    }

    /// Returns the number of papers.
    pub fn len(&self) -> usize {
        self.papers.len()
    }

    /// Whether no paper matches.
    pub fn is_empty(&self) -> bool {
        self.papers.is_empty()
    }

    /// Returns the best `limit` papers with their evidence.
    pub fn load_hits(&self, limit: usize) -> Result<Vec<Hit>, Error> {
        let highlighter = self.query.text.as_ref().map(Highlighter::new).transpose()?;
        let load_hit = |paper: &ScoredPaper| {
            let document = self.load_document(paper, Layers::TextOnly)?;
            let concept_matches = self.load_matches(paper.paper_id, document.text())?;
            let text_spans =
                highlighter.as_ref().map(|highlighter| highlighter.find_spans(document.text()));
            let text_spans = text_spans.transpose()?.unwrap_or_default();
            Ok(Hit::new(
                &document,
                paper.score,
                &self.query.concepts,
                &concept_matches,
                &text_spans,
            ))
        };
        self.papers.iter().take(limit).map(load_hit).collect()
    }

    /// Iterates over the papers with all their stored annotations.
    pub fn iter_documents(&self) -> impl Iterator<Item = Result<Document, Error>> {
        self.papers.iter().map(|paper| self.load_document(paper, Layers::All))
    }

    /// Returns the mentions in a paper that match a concept filter, by filter and then in text order.
    fn load_matches(&self, paper_id: i64, text: &str) -> Result<Vec<ConceptMatch<'_>>, Error> {
        let mut select_ids =
            self.snapshot.prepare_cached("SELECT concept_id FROM mentions WHERE paper_id = ?")?;
        let mut select_occurrences = (self.snapshot).prepare_cached(
            "SELECT occurrences FROM mentions WHERE concept_id = ? AND paper_id = ?",
        )?;
        let mut matches = Vec::new();
        for concept_id in select_ids.query_map([paper_id], |row| row.get(0))? {
            let concept_id = concept_id?;
            for (filter_index, concept_ids) in self.concept_ids.iter().enumerate() {
                let Some(id) = concept_ids.get(&concept_id) else { continue };
                let json: String =
                    select_occurrences.query_row([concept_id, paper_id], |row| row.get(0))?;
                let occurrences = serde_json::from_str::<Vec<Occurrence>>(&json)
                    .ok()
                    .filter(|occurrences| {
                        occurrences.iter().all(|occurrence| occurrence.is_within(text))
                    })
                    .ok_or_else(|| {
                        Error::Corrupt(format!("invalid occurrences for paper_id {paper_id}"))
                    })?;
                matches.extend(occurrences.into_iter().map(|occurrence| ConceptMatch {
                    filter_index,
                    id,
                    occurrence,
                }));
            }
        }
        matches.sort_by_key(|ConceptMatch { filter_index, id, occurrence }| {
            (*filter_index, occurrence.span(), *id)
        });
        matches.dedup_by_key(|ConceptMatch { filter_index, occurrence, .. }| {
            (*filter_index, occurrence.span())
        });
        Ok(matches)
    }

    fn load_document(&self, paper: &ScoredPaper, layers: Layers) -> Result<Document, Error> {
        let sql =
            "SELECT id, zlib_json FROM papers JOIN results USING (paper_id) WHERE paper_id = ?";
        let mut statement = self.snapshot.prepare_cached(sql)?;
        let (id, zlib_json) =
            statement.query_row([paper.paper_id], |row| <(String, Vec<u8>)>::try_from(row))?;
        let mut document = decode_result(paper.paper_id, &zlib_json, layers)?;
        let mut status = document.record_status();
        status.is_retracted = paper.is_retracted;
        document.set_record_status(status);
        document.set_id(id);
        Ok(document)
    }
}

fn select_concepts(connection: &Connection, filter: &ConceptFilter) -> Result<ConceptIds, Error> {
    let mut statement = connection.prepare(
        "SELECT concept_id, id FROM concepts WHERE id IN (SELECT value FROM json_each(?1))
         AND +type IN (SELECT value FROM json_each(?2))",
    )?;
    let rows = statement.query_map(filter.encode_parameters(), |row| row.try_into())?;
    Ok(rows.collect::<Result<_, _>>()?)
}

fn select_papers(
    connection: &Connection,
    concept_ids: &[ConceptIds],
    text: Option<&TextFilter>,
) -> Result<Vec<ScoredPaper>, Error> {
    let concept_scores = concept_ids.iter().map(|ids| score_concept(connection, ids));
    let text_scores = text.into_iter().map(|filter| score_text(connection, filter));
    let mut totals: Option<Scores> = None;
    for scores in concept_scores.chain(text_scores) {
        let mut scores = scores?;
        if let Some(totals) = totals {
            scores.retain(|paper_id, score| {
                totals.get(paper_id).map(|total| *score += total).is_some()
            });
        }
        totals = Some(scores);
    }
    let mut scores = match totals {
        Some(totals) => Vec::from_iter(totals),
        None => (connection.prepare("SELECT paper_id, 0.0 FROM papers")?)
            .query_map([], |row| row.try_into())?
            .collect::<Result<_, _>>()?,
    };
    scores.sort_unstable_by_key(|&(paper_id, _)| paper_id);

    let sql = "SELECT status = 'deleted', status = 'retracted' FROM papers WHERE paper_id = ?";
    let (mut select_status, mut papers) = (connection.prepare(sql)?, Vec::new());
    for (paper_id, score) in scores {
        if let (false, is_retracted) = select_status.query_row([paper_id], |row| row.try_into())? {
            papers.push(ScoredPaper { paper_id, score, is_retracted });
        }
    }
    papers.sort_by(|left, right| {
        left.is_retracted.cmp(&right.is_retracted).then(right.score.total_cmp(&left.score))
    });
    Ok(papers)
}

/// Scores each paper by the best of `concept_ids` that it mentions.
fn score_concept(connection: &Connection, concept_ids: &ConceptIds) -> Result<Scores, Error> {
    let mut statement = connection.prepare(
        "SELECT paper_id, mention_count, negated_count, ortholog_count, in_title, in_association
         FROM mentions WHERE concept_id IN (SELECT value FROM json_each(?)) AND mention_count > 0",
    )?;
    let mut scores = Scores::default();
    for row in
        statement.query_map([encode_list(&Vec::from_iter(concept_ids.keys()))], score_posting)?
    {
        let (paper_id, score) = row?;
        scores.entry(paper_id).and_modify(|best| *best = best.max(score)).or_insert(score);
    }
    Ok(scores)
}

fn score_posting(row: &Row) -> rusqlite::Result<(i64, f32)> {
    let (paper_id, mention_count, negated_count, ortholog_count, in_title, in_association) =
        <(i64, u32, u32, u32, bool, bool)>::try_from(row)?;
    let mut score =
        (mention_count as f32).ln_1p() + f32::from(in_title) + f32::from(in_association);
    if negated_count == mention_count {
        score *= NEGATED_FACTOR;
    }
    if ortholog_count == mention_count {
        score *= ORTHOLOG_FACTOR;
    }
    Ok((paper_id, score))
}

/// Scores each paper by BM25, on the logarithmic scale of the other filters.
fn score_text(connection: &Connection, filter: &TextFilter) -> Result<Scores, Error> {
    let sql = "SELECT rowid, -bm25(paper_text) FROM paper_text WHERE paper_text MATCH ?";
    let mut statement = connection.prepare(sql)?;
    let rows = statement.query_map([filter.format_expression()], |row| {
        Ok((row.get(0)?, row.get::<_, f32>(1)?.ln_1p()))
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

//! Describes a matching paper: its spellings of the query, and its best sentences or table rows.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use genolit_core::{Document, Passage, Section, Span};
use genolit_formats::{CodePoints, format_title, quote_mentions, sanitize_text};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::query::ConceptFilter;
use crate::terms::Occurrence;

/// How much of its sentence an excerpt shows on each side of a match.
const CONTEXT_BYTES: usize = 250;
const MAX_MARKED_SPANS: usize = 12;
const MAX_CELL_BYTES: usize = 120;
const MAX_ROW_CELLS: usize = 40;

/// A paper that matches a query. It serializes as a line of `genolit search --to jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// The paper's id.
    pub document: String,
    /// Its title, or else the start of its text.
    pub title: String,
    /// Its relevance. Scores are comparable within one query.
    pub score: f32,
    /// Whether it is retracted.
    pub retracted: bool,
    /// Each distinct spelling that matches a filter, in the order of the filters and then of the text.
    pub matches: Vec<Match>,
    /// The best sentence or table row, followed by the best for each filter that it does not show.
    pub evidence: Vec<Excerpt>,
}

/// A spelling in a paper that matches a filter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// `variant`, `gene`, `disease`, `phenotype` or `text`.
    pub filter: String,
    /// The paper's own spelling.
    pub text: String,
    /// The id by which it matches, such as a subtype's. Absent for a text filter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The species of a non-human gene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taxon: Option<String>,
    /// Whether the paper denies it, as in "no seizures".
    pub negated: bool,
}

/// A sentence or a table row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Excerpt {
    /// Its text on one line, with matches marked «thus» and cells separated by ` | `.
    pub text: String,
    /// Its start in the paper's text, in code points.
    pub start: usize,
    /// Its exclusive end.
    pub end: usize,
    /// The 0-based index of its table, if it is a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<usize>,
    /// Its 1-based page in a PDF.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
}

/// A mention that matches the concept filter at `filter_index` by `id`.
#[derive(Debug)]
pub(super) struct ConceptMatch<'a> {
    pub filter_index: usize,
    pub id: &'a str,
    pub occurrence: Occurrence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Location {
    Sentence(usize),
    Row {
        table: usize,
        row: usize,
    },
    /// A match in a paper that has no sentences.
    Offset(usize),
}

/// The matches in one sentence or row.
#[derive(Debug, Default)]
struct Candidate {
    spans: Vec<Span>,
    filter_indices: BTreeSet<usize>,
    /// The distinct matches of the text filter, in lower case.
    words: BTreeSet<String>,
    has_affirmed_match: bool,
    has_tie_argument: bool,
}

impl Hit {
    pub(super) fn new(
        document: &Document,
        score: f32,
        filters: &[ConceptFilter],
        concept_matches: &[ConceptMatch],
        text_spans: &[Span],
    ) -> Self {
        let (mut matches, mut candidates) = (Vec::new(), BTreeMap::<_, Candidate>::new());
        for &ConceptMatch { filter_index, id, ref occurrence } in concept_matches {
            let (span, negated) = (occurrence.span(), occurrence.is_negated());
            matches.push(Match {
                filter: filters[filter_index].format_name(),
                text: sanitize_text(&document.text()[span]),
                id: Some(id.to_owned()),
                taxon: occurrence.taxon().map(str::to_owned),
                negated,
            });
            let candidate = candidates.entry(locate_span(document, span)).or_default();
            candidate.spans.push(span);
            candidate.filter_indices.insert(filter_index);
            candidate.has_affirmed_match |= !negated;
            candidate.has_tie_argument |= occurrence.is_in_association();
        }
        for &span in text_spans {
            let text = sanitize_text(&document.text()[span]);
            let candidate = candidates.entry(locate_span(document, span)).or_default();
            candidate.spans.push(span);
            candidate.filter_indices.insert(filters.len());
            candidate.words.insert(text.to_lowercase());
            matches.push(Match {
                filter: "text".to_owned(),
                text,
                id: None,
                taxon: None,
                negated: false,
            });
        }
        let mut spellings = FxHashSet::default();
        matches.retain(|Match { filter, text, taxon, negated, .. }| {
            spellings.insert((filter.clone(), text.clone(), taxon.clone(), *negated))
        });
        Self {
            document: document.id().to_owned(),
            title: format_title(document),
            score: (score * 1000.0).round() / 1000.0,
            retracted: document.record_status().is_retracted,
            matches,
            evidence: select_excerpts(document, candidates),
        }
    }
}

fn locate_span(document: &Document, span: Span) -> Location {
    match document.passage_at(span) {
        Some(Passage { table: Some(table), cell: Some(cell), .. }) => {
            Location::Row { table: *table, row: cell.rows.start }
        }
        _ => document.sentence_at(span).map_or(Location::Offset(span.start), Location::Sentence),
    }
}

/// Takes the best candidate, and then each next best that shows a filter not yet shown.
fn select_excerpts(document: &Document, candidates: BTreeMap<Location, Candidate>) -> Vec<Excerpt> {
    let mut candidates = Vec::from_iter(candidates);
    candidates.sort_by_key(|(location, candidate)| {
        let is_finding = match *location {
            Location::Sentence(index) => {
                matches!(
                    document.sentences()[index].section,
                    Some(Section::Results | Section::Conclusions)
                )
            }
            Location::Row { .. } => true,
            Location::Offset(_) => false,
        };
        let Candidate { filter_indices, words, has_affirmed_match, has_tie_argument, .. } =
            candidate;
        Reverse((
            filter_indices.len(),
            words.len(),
            *has_affirmed_match,
            *has_tie_argument,
            is_finding,
        ))
    });
    let (mut shown_filters, offsets) = (BTreeSet::new(), CodePoints::new(document.text()));
    let mut excerpts = Vec::new();
    for (location, Candidate { mut spans, mut filter_indices, .. }) in candidates {
        if filter_indices.is_subset(&shown_filters) {
            continue;
        }
        shown_filters.append(&mut filter_indices);
        spans.truncate(MAX_MARKED_SPANS);
        let quote_spans = || quote_mentions(document, &spans, CONTEXT_BYTES);
        let (text, span, table) = match location {
            Location::Sentence(index) => (quote_spans(), document.sentences()[index].span, None),
            Location::Offset(_) => (quote_spans(), spans[0], None),
            Location::Row { table, row } => {
                let (text, span) = format_row(document, table, row, &spans);
                (text, span, Some(table))
            }
        };
        let [start, end] = offsets.convert_span(span);
        let page = document.passage_at(spans[0]).and_then(|passage| passage.page);
        excerpts.push(Excerpt { text, start, end, table, page });
    }
    excerpts
}

/// Returns the text of a table row with `spans` marked, and the span of the cells that start in it.
fn format_row(document: &Document, table: usize, row: usize, spans: &[Span]) -> (String, Span) {
    let (mut texts, mut row_span) = (Vec::new(), spans[0]);
    for passage in document.passages().iter().filter(|passage| passage.table == Some(table)) {
        let Some(cell) = passage.cell.as_ref().filter(|cell| cell.rows.contains(&row)) else {
            continue;
        };
        if cell.rows.start == row {
            row_span = row_span.cover(passage.span);
        }
        let cell_spans =
            Vec::from_iter(spans.iter().copied().filter(|span| span.overlaps(passage.span)));
        let text = &document.text()[passage.span];
        let prefix = &text[..text.floor_char_boundary(MAX_CELL_BYTES)];
        if !cell_spans.is_empty() {
            texts.push((cell.columns.start, quote_mentions(document, &cell_spans, MAX_CELL_BYTES)));
        } else if texts.len() < MAX_ROW_CELLS {
            let ellipsis = if prefix.len() < text.len() { "…" } else { "" };
            texts.push((cell.columns.start, sanitize_text(prefix) + ellipsis));
        }
    }
    texts.sort_by_key(|&(column, _)| column);
    (Vec::from_iter(texts.into_iter().map(|(_, text)| text)).join(" | "), row_span)
}

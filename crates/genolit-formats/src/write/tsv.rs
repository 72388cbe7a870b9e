//! The relation table, as typed rows and as TSV.

use std::io::{self, Write};
use std::sync::LazyLock;

use genolit_core::{Document, Relation};

use super::quotation::quote_mentions;
use super::spreadsheet::Dialect;
use crate::common::offsets::CodePoints;
use crate::common::text::round_score;

/// The maximum length of the quoted context on each side of a mention.
const CONTEXT_BYTES: usize = 400;

/// One value in the relation table. All values of a column have the same variant.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Text.
    Text(Option<String>),
    /// An offset in code points.
    Integer(Option<i64>),
    /// A score or a statistic.
    Real(Option<f64>),
    /// A boolean.
    Flag(Option<bool>),
}

use Value::{Flag, Integer, Real, Text};

/// The name of each column of the table of relations, and its empty value.
pub const RELATION_COLUMNS: [(&str, Value); 27] = [
    ("document", Text(None)),
    ("type", Text(None)),
    ("assertion", Text(None)),
    ("novel", Flag(None)),
    ("score", Real(None)),
    ("subject_type", Text(None)),
    ("subject_id", Text(None)),
    ("subject_name", Text(None)),
    ("object_type", Text(None)),
    ("object_id", Text(None)),
    ("object_name", Text(None)),
    ("odds_ratio", Real(None)),
    ("hazard_ratio", Real(None)),
    ("ci_low", Real(None)),
    ("ci_high", Real(None)),
    ("p_value", Real(None)),
    ("retracted", Flag(None)),
    ("section", Text(None)),
    ("subject_start", Integer(None)),
    ("subject_end", Integer(None)),
    ("object_start", Integer(None)),
    ("object_end", Integer(None)),
    ("evidence", Text(None)),
    ("subject_variant_id", Text(None)),
    ("object_variant_id", Text(None)),
    ("attribution", Text(None)),
    ("mechanism", Text(None)),
];

/// The values of one relation, in the order of [`RELATION_COLUMNS`].
pub type RelationRow = [Value; RELATION_COLUMNS.len()];

/// Returns one row per relation, with its best evidence.
pub fn build_relation_rows(document: &Document) -> Vec<RelationRow> {
    let offsets = CodePoints::new(document.text());
    document.relations().iter().map(|relation| build_row(document, relation, &offsets)).collect()
}

fn build_row(document: &Document, relation: &Relation, offsets: &CodePoints) -> RelationRow {
    let text = |text: &str| Text(Some(text.to_owned()));
    let Relation { subject, object, evidence, .. } = relation;
    let spans =
        [evidence[0].subject, evidence[0].object].map(|index| document.mentions()[index].span);
    let [[subject_start, subject_end], [object_start, object_end]] =
        spans.map(|span| offsets.convert_span(span).map(|offset| Integer(offset.try_into().ok())));
    let [subject_variant_id, object_variant_id] = [evidence[0].subject, evidence[0].object]
        .map(|index| document.mentions()[index].variant.as_ref()?.variant_id.clone())
        .map(Text);
    let statistics = relation.statistics.unwrap_or_default();
    let sentence_section =
        document.sentence_at(spans[0]).and_then(|index| document.sentences()[index].section);
    let section = sentence_section.or_else(|| document.passage_at(spans[0])?.section);
    // Converts through decimal text, so that 0.93 does not widen to 0.9300000071525574.
    let score = relation.score.and_then(|score| round_score(score).to_string().parse().ok());
    [
        text(document.id()),
        text(&relation.label),
        text(relation.assertion.name()),
        Flag(relation.novel),
        Real(score),
        text(&subject.label),
        text(&subject.id),
        text(&subject.name),
        text(&object.label),
        text(&object.id),
        text(&object.name),
        Real(statistics.odds_ratio),
        Real(statistics.hazard_ratio),
        Real(statistics.ci.map(|[low, _]| low)),
        Real(statistics.ci.map(|[_, high]| high)),
        Real(statistics.p_value),
        Flag(Some(document.record_status().is_retracted)),
        Text(section.map(|section| section.name().to_owned())),
        subject_start,
        subject_end,
        object_start,
        object_end,
        Text(Some(quote_mentions(document, &spans, CONTEXT_BYTES))),
        subject_variant_id,
        object_variant_id,
        Text(relation.attribution.map(|attribution| attribution.name().to_owned())),
        Text(relation.mechanism.map(|mechanism| mechanism.name().to_owned())),
    ]
}

pub(crate) fn get_header() -> &'static str {
    static HEADER: LazyLock<String> =
        LazyLock::new(|| Dialect::Tsv.format_line(RELATION_COLUMNS.map(|(name, _)| name)));
    &HEADER
}

pub(crate) fn write_document(document: &Document, out: &mut Vec<u8>) -> io::Result<()> {
    let format_cell = |value| match value {
        Text(text) => text,
        Integer(number) => number.map(|number| number.to_string()),
        // `{:?}` uses an exponent for very small numbers.
        Real(number) => number.map(|number| format!("{number:?}")),
        Flag(flag) => flag.map(|flag| flag.to_string()),
    };
    build_relation_rows(document).into_iter().try_for_each(|row| {
        let cells = row.map(|value| format_cell(value).unwrap_or_default());
        out.write_all(Dialect::Tsv.format_line(cells.each_ref().map(String::as_str)).as_bytes())
    })
}

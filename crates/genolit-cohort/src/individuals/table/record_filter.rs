//! Tells a table's own persons from its totals, subheadings and cited patients.

use genolit_core::{Passage, PassageKind, Span};

use super::layout::{PatientTable, Record};
use crate::individuals::citations::has_citation;
use crate::individuals::words::{Role, Words};
use crate::tables::orientation::{FieldType, is_own_patient, is_person_label};

pub(super) const MAX_LABEL_BYTES: usize = 60;
/// A row or column with one of these words in its label describes a group.
#[rustfmt::skip]
const SUMMARY_WORDS: &[&str] = &[
    "total", "totals", "frequency", "summary", "literature", "previous", "previously", "reported", "published",
    "control", "controls", "mean", "median", "all", "normal", "reference", "range", "%", "=", "hpo", "patients",
    "cases", "syndrome", "disease", "deficiency", "abbreviations",
];

pub(super) struct RecordFilter<'a> {
    text: &'a str,
    table: &'a PatientTable<'a>,
    /// Whether some record says that it is this paper's, as with "present study".
    has_own_marks: bool,
    /// Whether some record's label is such a mark: "Our patient".
    has_own_label: bool,
    /// Whether the caption speaks only of other papers' patients.
    is_review: bool,
}

fn is_own_mark(cell: &str) -> bool {
    is_own_patient(cell) && !cell.eq_ignore_ascii_case("proband")
}

impl<'a> RecordFilter<'a> {
    pub(super) fn new(text: &'a str, table: &'a PatientTable<'a>, passages: &[Passage]) -> Self {
        let caption = passages.iter().find(|passage| passage.kind == PassageKind::Caption);
        let is_review = caption.is_some_and(|caption| {
            let words = Words::new(text, caption.span).items;
            words.iter().any(|word| word.is(&["previously", "literature", "published"]))
                && !words.iter().any(|word| {
                    word.is(&["our", "this", "present", "current", "here", "new", "and", "versus"])
                        || word.has_prefix("compar")
                        || word.has(Role::Index)
                })
        });
        let mut labels = table.records.iter().filter_map(|record| record[table.label_field]);
        let has_own_label = labels.any(|label| is_own_mark(&text[label]));
        let mut filter = Self { text, table, has_own_marks: false, has_own_label, is_review };
        filter.has_own_marks = table.records.iter().any(|record| filter.has_own_mark(record));
        filter
    }

    /// Returns the cells that may name the source of `record`: those up to its label, and its
    /// reference.
    fn list_source_cells(&self, record: &Record) -> impl Iterator<Item = Span> {
        let leading = record[..=self.table.label_field].iter().copied();
        leading.chain([self.table.find_cell(record, FieldType::Citation)]).flatten()
    }

    fn has_own_mark(&self, record: &Record) -> bool {
        self.list_source_cells(record).any(|span| is_own_mark(&self.text[span]))
    }

    /// Whether `record`, which has `label`, describes one of the paper's own persons.
    pub(super) fn is_own_person(&self, record: &Record, label: Span) -> bool {
        let (words, is_label) = (Words::new(self.text, label), is_person_label(&self.text[label]));
        let is_summary = words.items.iter().any(|word| word.is(SUMMARY_WORDS)) && !is_label;
        let is_subheading = record.iter().flatten().all(|&span| span == label);
        let reference = self.table.find_cell(record, FieldType::Citation);
        let has_year = reference.is_some_and(|span| {
            let is_year = |number: u16| (1900..2100).contains(&number);
            Words::new(self.text, span)
                .items
                .iter()
                .any(|word| word.text.parse().is_ok_and(is_year))
        });
        let is_relative = words.has(Role::Relative);
        let is_cited = self.is_review
            || has_year
            || self
                .list_source_cells(record)
                .any(|span| has_citation(&Words::new(self.text, span)))
            || self.has_own_marks
                && !is_relative
                && (self.has_own_label || reference.is_some() || !is_label);
        !is_summary
            && !is_subheading
            && label.len() <= MAX_LABEL_BYTES
            && (!is_cited || self.has_own_mark(record))
    }
}

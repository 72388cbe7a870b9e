//! Finds the fields and records of a patient table, and the field that labels its persons.

use genolit_core::{Cell, Document, Kind, Passage, Span};

use super::cells::{CellValue, classify_cell, parse_sex};
use crate::individuals::mentions::list_mentions;
use crate::individuals::words::Words;
use crate::labels::match_label;
use crate::tables::orientation::{FieldType, is_person_label, orient_cells, transpose_cells};

/// Fields further right are not read, which bounds the work for a patient.
const MAX_FIELDS: usize = 512;
/// The number of leading fields that may hold the labels.
const MAX_LABEL_FIELD: usize = 3;
/// The minimum number of `+` and `-` marks in a column that only a code names.
const MIN_MARK_COUNT: usize = 4;

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) field_type: FieldType,
    pub(super) header: &'a str,
}

impl Field<'_> {
    /// Whether it holds one of two alleles: "Allele 1", "Second mutation" or "Paternal".
    pub(super) fn is_one_allele(&self) -> bool {
        let header = self.header.to_lowercase();
        let mut numbers = header.split(|character: char| !character.is_ascii_digit());
        let is_numbered = numbers
            .find(|number| !number.is_empty())
            .is_some_and(|first| matches!(first, "1" | "2"))
            || ["first", "second"].iter().any(|ordinal| header.starts_with(ordinal));
        is_numbered && self.field_type == FieldType::Variant || header.contains("aternal")
    }
}

/// The cells of one row, by field.
pub(super) type Record = Vec<Option<Span>>;

pub(super) struct PatientTable<'a> {
    pub(super) fields: Vec<Field<'a>>,
    pub(super) records: Vec<Record>,
    /// The row of HPO ids below the headers, if there is one.
    pub(super) id_record: Option<Record>,
    pub(super) label_field: usize,
}

impl<'a> PatientTable<'a> {
    /// Returns `None` unless `passages` are a table with one row or column for each person.
    pub(super) fn new(doc: &'a Document, passages: &[Passage]) -> Option<Self> {
        let text = doc.text();
        let mut table = Self::from_cells(text, &orient_cells(text, passages))?;
        table.mark_family_field(text);
        match table.find_label_field(text) {
            Some(label_field) => Some(Self { label_field, ..table }),
            None => Self::from_coded_columns(doc, passages),
        }
    }

    fn from_cells(text: &'a str, cells: &[(Cell, &Passage)]) -> Option<Self> {
        let field_count =
            cells.iter().map(|(cell, _)| cell.columns.start + 1).max()?.min(MAX_FIELDS);
        let first_row = cells[0].0.rows.start;
        let headers =
            cells.iter().take_while(|(cell, _)| cell.is_header || cell.rows.start == first_row);
        let mut fields = vec![Field { field_type: FieldType::Other, header: "" }; field_count];
        let has_controls =
            headers.clone().any(|(_, passage)| text[passage.span].eq_ignore_ascii_case("control"));
        for (cell, passage) in headers.clone() {
            let header = &text[passage.span];
            // Beside "Control", "Case" heads counts.
            let is_count = has_controls && header.eq_ignore_ascii_case("case");
            let field_type =
                if is_count { FieldType::Other } else { FieldType::from_header(header) };
            for field in fields.iter_mut().take(cell.columns.end).skip(cell.columns.start) {
                field.header = header;
                if field_type != FieldType::Other {
                    field.field_type = field_type;
                }
            }
        }
        let mut records = collect_records(&cells[headers.count()..], field_count);
        let is_id = |span: &&Span| text[**span].starts_with("HP:") && !text[**span].contains(' ');
        let has_ids =
            records.first().is_some_and(|record| record.iter().flatten().filter(is_id).count() > 1);
        let id_record = has_ids.then(|| records.remove(0));
        Some(Self { fields, records, id_record, label_field: 0 })
    }

    /// Reads a table whose columns of marks are headed by codes such as "S24", which name no gene.
    fn from_coded_columns(doc: &'a Document, passages: &[Passage]) -> Option<Self> {
        let text = doc.text();
        let cells = passages.iter().filter_map(|passage| Some((passage.cell.clone()?, passage)));
        let mut cells = Vec::from_iter(cells);
        transpose_cells(&mut cells, 1);
        let mut table = Self::from_cells(text, &cells)?;
        table.records.retain(|record| {
            let is_code = record[0].is_some_and(|label| {
                let mut mentions = list_mentions(doc, label);
                match_label(&text[label]) == Some(&text[label])
                    && text[label].starts_with(char::is_alphabetic)
                    && !mentions.any(|(_, mention)| {
                        mention.is(Kind::Variant)
                            || mention.is(Kind::Gene) && !mention.links.is_empty()
                    })
            });
            let marks = record.iter().flatten().filter(|&&span| {
                matches!(
                    classify_cell(&Words::new(text, span)),
                    CellValue::Present | CellValue::Absent
                )
            });
            is_code && marks.count() >= MIN_MARK_COUNT
        });
        (!table.records.is_empty()).then_some(table)
    }

    fn list_values(&self, text: &'a str, field: usize) -> impl Iterator<Item = &'a str> {
        self.records.iter().filter_map(move |record| Some(&text[record[field]?]))
    }

    /// A header row above the patients' labels may group them by family.
    fn mark_family_field(&mut self, text: &'a str) {
        let is_family = |value: &str| {
            value.to_lowercase().starts_with("family") && value.split_whitespace().count() == 2
        };
        if self.fields.len() > 1
            && self.list_values(text, 0).any(is_family)
            && (self.fields[1].header.is_empty() || self.list_values(text, 1).any(is_person_label))
        {
            self.fields[0].field_type = FieldType::Family;
        }
    }

    fn find_label_field(&self, text: &'a str) -> Option<usize> {
        let fields = &self.fields;
        let find_field =
            |field_type| fields.iter().position(|field| field.field_type == field_type);
        let is_sex = |value: &str| parse_sex(&Words::from_text(value)).is_some();
        let has_sex = find_field(FieldType::Sex)
            .is_some_and(|field| self.list_values(text, field).any(is_sex));
        // "Patients" mostly heads a count.
        let named = find_field(FieldType::Label).filter(|&field| {
            has_sex || !fields[field].header.to_lowercase().trim_end().ends_with('s')
        });
        let labelled = (0..fields.len().min(MAX_LABEL_FIELD)).find(|&field| {
            fields[field].field_type != FieldType::Family
                && self.list_values(text, field).any(is_person_label)
        });
        let follows_family = fields[0].field_type == FieldType::Family
            && fields.get(1).is_some_and(|field| field.header.is_empty());
        named.or(labelled).or(has_sex.then_some(usize::from(follows_family)))
    }

    /// Returns the first cell of `record` whose field has `field_type`.
    pub(super) fn find_cell(&self, record: &Record, field_type: FieldType) -> Option<Span> {
        record[self.fields.iter().position(|field| field.field_type == field_type)?]
    }

    /// Returns the non-empty cells of `record` other than its label, each with its field's index.
    pub(super) fn list_cells(&self, record: &Record) -> impl Iterator<Item = (usize, Span)> {
        let cells = record.iter().enumerate().filter_map(|(field, span)| Some((field, (*span)?)));
        cells.filter(|&(_, span)| Some(span) != record[self.label_field])
    }
}

/// Returns the rows of `cells`, each with the cells that span down into it.
fn collect_records(cells: &[(Cell, &Passage)], field_count: usize) -> Vec<Record> {
    let mut open_cells = vec![(0, Span::default()); field_count];
    let rows = cells.chunk_by(|left, right| left.0.rows.start == right.0.rows.start);
    let create_record = |row: &[(Cell, &Passage)]| {
        for (cell, passage) in row {
            let fields = open_cells.iter_mut().take(cell.columns.end).skip(cell.columns.start);
            fields.for_each(|field| *field = (cell.rows.end, passage.span));
        }
        open_cells.iter().map(|&(end, span)| (end > row[0].0.rows.start).then_some(span)).collect()
    };
    rows.map(create_record).collect()
}

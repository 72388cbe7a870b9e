//! Reads the observed and excluded phenotypes of a patient table.

use genolit_core::{Document, OntologyTerm, Passage, Span};

use super::cells::{CellValue, classify_cell};
use super::headers::{Header, HeaderTerm, MAX_PHRASE_BYTES, list_ids, list_outer_mentions};
use super::layout::{PatientTable, Record};
use super::legend::Legend;
use crate::individuals::mentions::{create_feature, list_mentions};
use crate::individuals::registry::{Feature, Source};
use crate::individuals::terms::TermIndex;
use crate::individuals::words::{Role, Words};
use crate::tables::orientation::FieldType;

/// The maximum number of a field's findings that a cell excludes.
const MAX_FIELD_TERMS: usize = 48;
/// A field with no more findings than this is categorical: each cell lists all that apply.
const MAX_CATEGORY_COUNT: usize = 10;
/// The maximum number of words in a cell that only qualifies its header: "left side".
const MAX_QUALIFIER_LENGTH: usize = 6;

pub(super) struct FeatureReader<'a> {
    doc: &'a Document,
    terms: &'a TermIndex,
    table: &'a PatientTable<'a>,
    legend: Legend<'a>,
}

/// What one cell states.
struct CellFeatures {
    span: Span,
    value: CellValue,
    features: Vec<Feature>,
}

impl CellFeatures {
    fn add_term(&mut self, id: &str, name: &str, is_excluded: bool) {
        let term = OntologyTerm { id: id.to_owned(), name: name.to_owned(), evidence: self.span };
        self.features.push(Feature { term, is_excluded, source: Source::Table });
    }

    fn list_observed(&self) -> impl Iterator<Item = &OntologyTerm> {
        self.features.iter().filter(|feature| !feature.is_excluded).map(|feature| &feature.term)
    }
}

impl<'a> FeatureReader<'a> {
    pub(super) fn new(
        doc: &'a Document,
        terms: &'a TermIndex,
        table: &'a PatientTable<'a>,
        passages: &[Passage],
    ) -> Self {
        Self { doc, terms, table, legend: Legend::new(doc, passages) }
    }

    /// Returns the features of each of `rows`, which pair a person's index with a record.
    pub(super) fn read_records(&self, rows: &[(usize, &Record)]) -> Vec<Vec<Feature>> {
        let (text, table) = (self.doc.text(), self.table);
        let mut features = vec![Vec::new(); rows.len()];
        for (index, field) in table.fields.iter().enumerate().filter(|_| !rows.is_empty()) {
            let id_span = table.id_record.as_ref().and_then(|record| record[index]);
            let id_cell = id_span.map_or("", |span| &text[span]);
            let is_phenotypic = field.field_type == FieldType::Other
                && index != table.label_field
                && !field.header.eq_ignore_ascii_case("title");
            if !is_phenotypic && !id_cell.starts_with("HP:") {
                continue;
            }
            let header = Header::new(field.header, id_cell, &self.legend, self.terms);
            let cells = rows.iter().enumerate().filter_map(|(row, (_, record))| {
                let span = record[index].filter(|&span| Some(span) != record[table.label_field])?;
                Some((row, self.read_cell(field.header, &header, span)))
            });
            let mut cells = Vec::from_iter(cells);
            self.exclude_field_terms(&header, &mut cells);
            cells.into_iter().for_each(|(row, cell)| features[row].extend(cell.features));
        }
        features
    }

    fn read_cell(&self, header_text: &str, header: &Header, span: Span) -> CellFeatures {
        let (text, words) = (&self.doc.text()[span], Words::new(self.doc.text(), span));
        let mut cell = CellFeatures { span, value: classify_cell(&words), features: Vec::new() };
        if cell.value == CellValue::Unknown {
            return cell;
        }
        let mentions = list_mentions(self.doc, span);
        cell.features
            .extend(mentions.filter_map(|(_, mention)| create_feature(mention, Source::Table)));
        let is_negated = cell.value == CellValue::Absent
            || words.has(Role::Negation)
            || words.items.iter().any(|word| word.is(&["normal"]));
        for (id, name) in list_ids(text, self.terms) {
            let is_stated = cell.features.iter().any(|feature| feature.term.id == id);
            if !is_stated {
                cell.add_term(id, name, cell.value == CellValue::Absent);
            }
        }
        if text.len() <= MAX_PHRASE_BYTES {
            let expanded = self.legend.expand(text, header_text);
            if let Some(expanded) = expanded.as_deref().filter(|_| !is_negated) {
                self.add_phrase(&mut cell, expanded, None);
            }
            self.add_joint_terms(
                &mut cell,
                header,
                expanded.as_deref().unwrap_or(text),
                is_negated,
            );
        }
        let is_qualifier = words.len() <= MAX_QUALIFIER_LENGTH
            && words.get(0).text.starts_with(char::is_alphabetic)
            && !words.has(Role::Death)
            && cell.features.is_empty();
        if cell.value != CellValue::Text || is_qualifier && !is_negated {
            self.add_header_terms(&mut cell, header, text);
        }
        cell
    }

    /// Adds the terms of `header`, which the cell with `text` marks as present or absent.
    fn add_header_terms(&self, cell: &mut CellFeatures, header: &Header, text: &str) {
        if cell.value == CellValue::Absent {
            return header.terms.iter().for_each(|term| cell.add_term(&term.id, &term.name, true));
        }
        // A mark under "A or B" does not say which of the two is present, unless it names one.
        let text = text.to_lowercase();
        let named = header.terms.iter().position(|term| term.text.starts_with(text.trim()));
        let is_described = |term: &HeaderTerm| {
            cell.list_observed()
                .any(|own| own.id == term.id || self.terms.is_below(&own.id, &term.id))
        };
        let selected = match header.has_alternatives {
            true if header.terms.iter().any(is_described) => &[],
            true => header.terms.get(named.unwrap_or(0)).map_or(&[][..], std::slice::from_ref),
            false => &header.terms[..],
        };
        selected.iter().for_each(|term| cell.add_term(&term.id, &term.name, false));
    }

    /// Adds the terms that the header and the cell name together: "Nasal bridge" and "wide", or
    /// "Height" and "-3 SD".
    fn add_joint_terms(
        &self,
        cell: &mut CellFeatures,
        header: &Header,
        text: &str,
        is_negated: bool,
    ) {
        if !text.contains(char::is_alphanumeric) {
            return;
        }
        let has_number = text.contains(|character: char| character.is_ascii_digit());
        for subject in &header.subjects {
            if header.terms.is_empty() && (has_number || is_negated) {
                // Units and times interrupt a name: "Glycine µM", "Height at last examination".
                let subject = trim_unit(subject);
                let phrase = match &header.reference_range {
                    Some(range) => format!("{subject} {text} (normal {range})"),
                    None => format!("{subject} {text}"),
                };
                self.add_phrase(cell, &phrase, Some(subject.len()));
            }
            // "Speech: absent" is a finding, and "Seizures: absent" is none.
            if is_negated && !(header.terms.is_empty() && text.eq_ignore_ascii_case("absent")) {
                continue;
            }
            let parts = text.split([',', ';', '(', ')']).flat_map(|part| part.split(" and "));
            for part in parts.map(str::trim).filter(|part| part.starts_with(char::is_alphabetic)) {
                // "Large earlobe" under "Ear" says nothing of the ear's size.
                if self.terms.matcher.find_in_description(part).is_empty() {
                    self.add_phrase(cell, &format!("{part} {subject}"), Some(part.len()));
                }
            }
        }
    }

    /// Adds the terms of `phrase`: all of them, or those that span the byte offset `boundary`.
    fn add_phrase(&self, cell: &mut CellFeatures, phrase: &str, boundary: Option<usize>) {
        let mentions = self.terms.matcher.find_in_description(phrase);
        let joint = list_outer_mentions(&mentions).filter(|mention| {
            boundary.is_none_or(|offset| mention.span.start < offset && offset < mention.span.end)
        });
        for feature in joint.filter_map(|mention| create_feature(mention, Source::Table)) {
            cell.add_term(&feature.term.id, &feature.term.name, feature.is_excluded);
        }
    }

    /// A field lists each person's findings of one kind. A cell that says "normal" therefore
    /// excludes what the field states for the other persons, as does any value of a categorical field.
    fn exclude_field_terms(&self, header: &Header, cells: &mut [(usize, CellFeatures)]) {
        let mut field_terms: Vec<OntologyTerm> = Vec::new();
        for term in cells.iter().flat_map(|(_, cell)| cell.list_observed()) {
            let is_new = field_terms.len() < MAX_FIELD_TERMS
                && field_terms.iter().all(|known| known.id != term.id)
                && header.terms.iter().all(|own| own.id != term.id)
                && !self.terms.is_category(&term.id, &term.name);
            field_terms.extend(is_new.then(|| term.clone()));
        }
        // "Seizures: no" already excludes each type of seizure.
        let specific = Vec::from_iter(
            header.terms.iter().filter(|term| !self.terms.is_category(&term.id, &term.name)),
        );
        let is_categorical = !header.is_residual && field_terms.len() <= MAX_CATEGORY_COUNT;
        for (_, cell) in cells {
            let own_ids = Vec::from_iter(cell.list_observed().map(|term| term.id.clone()));
            let is_complete =
                cell.value == CellValue::Absent || is_categorical && !own_ids.is_empty();
            for term in field_terms.iter().filter(|_| is_complete) {
                let is_possible =
                    own_ids.iter().any(|id| *id == term.id || self.terms.is_below(&term.id, id));
                let is_implied = cell.value == CellValue::Absent
                    && specific.iter().any(|own| self.terms.is_below(&term.id, &own.id));
                let is_unrelated = !specific.is_empty()
                    && specific.iter().all(|own| !self.terms.is_below(&term.id, &own.id));
                if !is_possible && !is_implied && !is_unrelated {
                    cell.add_term(&term.id, &term.name, true);
                }
            }
        }
    }
}

/// Returns `subject` without a trailing unit, or a time other than birth.
fn trim_unit(subject: &str) -> &str {
    let subject = subject.split(" at last").next().unwrap_or(subject);
    let is_unit = |word: &str| {
        word.starts_with(['µ', 'μ']) || ["mmol", "mg", "mM", "U", "IU", "g"].contains(&word)
    };
    subject.rsplit_once(' ').filter(|(_, last)| is_unit(last)).map_or(subject, |(name, _)| name)
}

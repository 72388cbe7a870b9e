//! Reads patient tables, in either orientation.

mod alleles;
mod attributes;
mod cells;
mod features;
mod flattened;
mod headers;
mod layout;
mod legend;
mod record_filter;

use genolit_core::{Attribute, Document, Passage};
use rustc_hash::FxHashMap;

use self::alleles::{add_alleles, has_two_alleles};
use self::attributes::add_attributes;
use self::features::FeatureReader;
use self::flattened::find_flattened_tables;
use self::layout::{PatientTable, Record};
use self::record_filter::{MAX_LABEL_BYTES, RecordFilter};
use super::registry::Registry;
use super::terms::TermIndex;
use super::words::{Role, Words};
use crate::labels::ends_with_pedigree_number;
use crate::tables::orientation::{FieldType, is_own_patient};

pub(super) fn read_tables(doc: &Document, terms: &TermIndex, registry: &mut Registry) {
    for passages in doc.passages().chunk_by(|left, right| left.table == right.table) {
        if passages[0].table.is_some() {
            read_table(doc, terms, passages, registry);
            continue;
        }
        let tables =
            passages.iter().flat_map(|passage| find_flattened_tables(doc.text(), passage.span));
        tables.for_each(|cells| read_table(doc, terms, &cells, registry));
    }
}

fn read_table(doc: &Document, terms: &TermIndex, passages: &[Passage], registry: &mut Registry) {
    let Some(table) = PatientTable::new(doc, passages) else { return };
    let rows =
        register_persons(doc, &table, &RecordFilter::new(doc.text(), &table, passages), registry);
    let features = FeatureReader::new(doc, terms, &table, passages).read_records(&rows);
    for (&(index, record), features) in rows.iter().zip(features) {
        let person = &mut registry.persons[index];
        person.features.extend(features);
        add_attributes(doc, &table, record, person);
        add_alleles(doc, &table, record, person);
    }
}

/// Adds the persons of `table` to `registry`, and returns each one's index with its records.
fn register_persons<'t>(
    doc: &Document,
    table: &'t PatientTable,
    filter: &RecordFilter,
    registry: &mut Registry,
) -> Vec<(usize, &'t Record)> {
    let (text, mut rows) = (doc.text(), Vec::new());
    let (mut previous, mut family, mut label_by_person) = (None, None, FxHashMap::default());
    for record in &table.records {
        family = table.find_cell(record, FieldType::Family).or(family);
        let has_sex = table.find_cell(record, FieldType::Sex).is_some();
        let Some(label) = record[table.label_field] else {
            // A second allele on a row of its own.
            let is_allele = !has_sex
                && !has_two_alleles(doc, table, record)
                && table.find_cell(record, FieldType::Variant).is_some();
            rows.extend(previous.filter(|_| is_allele).map(|index| (index, record)));
            continue;
        };
        previous = None;
        if !filter.is_own_person(record, label) {
            continue;
        }
        let (name, words) = (&text[label], Words::new(text, label));
        let family = family.filter(|&span| span != label && span.len() <= MAX_LABEL_BYTES);
        // A repeated label with a sex of its own is another person.
        let known = registry.find_label(name, family.map(|span| &text[span])).filter(|index| {
            label_by_person.get(index).is_none_or(|&first| first == label || !has_sex)
        });
        let is_relative = words.has(Role::Relative) && !words.has(Role::Siblings);
        let index = known.unwrap_or_else(|| match is_relative || ends_with_pedigree_number(name) {
            true if !words.has(Role::Index) && !words.get(0).is(&["patient"]) => {
                registry.add_member(name)
            }
            _ => registry.add_patient(name),
        });
        if known.is_none() && !is_own_patient(name) {
            registry.add_label(index, text, label, family);
        }
        label_by_person.insert(index, label);
        let person = &mut registry.persons[index];
        (person.is_specific, person.is_in_table, previous) = (true, true, Some(index));
        person.record.references.push(label);
        if let Some(word) = words.items.iter().find(|word| word.has(Role::Healthy)) {
            person.record.affected = Some(Attribute::new(false, word.span));
        }
        rows.push((index, record));
    }
    rows
}

//! Reads a person's sex, ages, status and diagnosis from a record of a patient table.

use genolit_core::{Attribute, Document, Kind};

use super::cells::{CellValue, classify_cell, parse_sex};
use super::layout::{PatientTable, Record};
use crate::individuals::ages::{Age, DAYS_PER_YEAR, match_duration, parse_unit};
use crate::individuals::attributes::add_family_facts;
use crate::individuals::mentions::list_mentions;
use crate::individuals::registry::Person;
use crate::individuals::words::{Role, Words};
use crate::tables::orientation::FieldType;

pub(super) fn add_attributes(
    doc: &Document,
    table: &PatientTable,
    record: &Record,
    person: &mut Person,
) {
    for (field_index, span) in table.list_cells(record) {
        let field = &table.fields[field_index];
        if field.field_type == FieldType::Other {
            continue;
        }
        let words = &Words::new(doc.text(), span);
        let value = classify_cell(words);
        let flag = matches!(value, CellValue::Present | CellValue::Absent)
            .then(|| Attribute::new(value == CellValue::Present, span));
        let individual = &mut person.record;
        match field.field_type {
            FieldType::Sex => individual.sex = individual.sex.take().or(parse_sex(words)),
            FieldType::Onset => {
                person.onset = person.onset.take().or_else(|| parse_age(field.header, words));
            }
            FieldType::Age => {
                parse_age(field.header, words).into_iter().for_each(|age| person.add_age(age))
            }
            FieldType::Consanguinity => individual.consanguinity = flag,
            FieldType::Inheritance => add_family_facts(individual, words),
            FieldType::Deceased | FieldType::Alive => {
                let is_dead = words.has(Role::Death) || words.get(0).is(&["dead"]);
                let stated =
                    (is_dead || words.get(0).is(&["alive"])).then(|| Attribute::new(is_dead, span));
                let flag = flag.filter(|_| field.field_type == FieldType::Deceased);
                individual.deceased = stated.or(flag).or(individual.deceased.take());
            }
            FieldType::Status | FieldType::Diagnosis => {
                let is_healthy = words.get(0).has(Role::Healthy);
                let stated = (is_healthy || words.get(0).has(Role::Affected))
                    .then(|| Attribute::new(!is_healthy, span));
                let flag = flag.filter(|_| field.field_type == FieldType::Status);
                individual.affected = stated.or(flag).or(individual.affected.take());
                let diseases =
                    list_mentions(doc, span).filter(|(_, mention)| mention.is(Kind::Disease));
                person.diseases.extend(diseases.map(|(index, _)| index));
            }
            _ => {}
        }
    }
}

/// Parses the age in a cell. A number without a unit has that of `header`, or else is in years.
fn parse_age(header: &str, words: &Words) -> Option<Age> {
    let unit = Words::from_text(header).items.into_iter().find_map(parse_unit);
    let start = usize::from(words.get(0).text == "P");
    let (age, end) = match_duration(words, start, Some(unit.unwrap_or(DAYS_PER_YEAR)))?;
    // "3-5" is a range, and "2nd" is no number.
    let is_whole =
        !words.get(end).is_dash() && !words.get(end).text.starts_with(char::is_alphabetic);
    (is_whole || end > start + 1).then_some(age)
}

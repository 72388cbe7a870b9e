//! Reads a person's alleles from a record of a patient table.

use genolit_core::{Attribute, Document, Kind, Span, Zygosity};

use super::layout::{PatientTable, Record};
use crate::individuals::genotype::{find_origin, find_phase, match_zygosity};
use crate::individuals::mentions::list_mentions;
use crate::individuals::registry::{AlleleFact, Person, Source};
use crate::individuals::words::Words;
use crate::tables::orientation::FieldType;

const MAX_CELL_VARIANTS: usize = 16;

/// Whether `record` has a variant under both "Allele 1" and "Allele 2", and so is a whole genotype.
pub(super) fn has_two_alleles(doc: &Document, table: &PatientTable, record: &Record) -> bool {
    let mut cells = table.list_cells(record).filter(|&(field, span)| {
        list_mentions(doc, span).any(|(_, mention)| mention.is(Kind::Variant))
            && table.fields[field].is_one_allele()
    });
    cells.nth(1).is_some()
}

pub(super) fn add_alleles(
    doc: &Document,
    table: &PatientTable,
    record: &Record,
    person: &mut Person,
) {
    let text = doc.text();
    let shared_cells = [FieldType::Zygosity, FieldType::Inheritance]
        .into_iter()
        .filter_map(|field_type| table.find_cell(record, field_type));
    let shared = Vec::from_iter(shared_cells.flat_map(|span| Words::new(text, span).items));
    let (first_fact, mut allele_cells) = (person.alleles.len(), Vec::<Span>::new());
    for (field, span) in
        table.fields.iter().zip(record).filter_map(|(field, span)| Some((field, (*span)?)))
    {
        let variants = list_mentions(doc, span).filter(|(_, mention)| mention.is(Kind::Variant));
        if variants.clone().next().is_none() {
            continue;
        }
        let header = field.header.to_lowercase();
        if matches!(field.field_type, FieldType::OtherVariants | FieldType::FamilyHistory)
            || header.starts_with("other")
            || header.starts_with("additional")
        {
            continue;
        }
        let words = Words::new(text, span).items;
        // The same change under "Allele 1" and "Allele 2".
        let is_one_allele = field.is_one_allele();
        let repeated = allele_cells.iter().copied().find(|&first| {
            is_one_allele && first != span && text[first].trim() == text[span].trim()
        });
        allele_cells.extend(is_one_allele.then_some(span));
        let stated = words.iter().chain(&shared).find_map(|&word| match_zygosity(word));
        let zygosity = stated.or(repeated.map(|_| Attribute::new(Zygosity::Homozygous, span)));
        if let Some(first) = repeated {
            let facts = person.alleles[first_fact..].iter_mut();
            for fact in facts.filter(|fact| first.contains(doc.mentions()[fact.mention].span)) {
                fact.zygosity.clone_from(&zygosity);
            }
        }
        let phase = find_phase(&words).or_else(|| find_phase(&shared));
        let origin = find_origin(&words, true).or_else(|| find_origin(&shared, true));
        person.alleles.extend(variants.take(MAX_CELL_VARIANTS).map(|(mention, _)| {
            let (zygosity, phase, origin) = (zygosity.clone(), phase.clone(), origin.clone());
            AlleleFact {
                mention,
                source: Source::Table,
                zygosity,
                phase,
                origin,
                is_implicit: false,
            }
        }));
    }
}

//! Writes the table of individuals: one row per person and variant.

use std::io::{self, Write};
use std::sync::LazyLock;

use genolit_core::{Allele, Attribute, Document, Individual, OntologyTerm};

use super::quotation::quote_mentions;
use super::spreadsheet::Dialect;
use super::variants::BYTE_ORDER_MARK;

#[rustfmt::skip]
const COLUMNS: [&str; 28] = [
    "paper", "individual", "family", "affected", "sex", "age", "onset", "deceased", "diagnosis",
    "diagnosis_id", "gene", "gene_id", "transcript", "dna_change", "protein_change", "variant_id",
    "zygosity", "phase", "origin", "observed", "observed_ids", "excluded", "excluded_ids",
    "consanguinity", "inheritance", "segregation", "retracted", "evidence",
];

/// The maximum length of the quoted context on each side of the evidence.
const CONTEXT_BYTES: usize = 400;

pub(crate) fn get_header() -> &'static str {
    static HEADER: LazyLock<String> =
        LazyLock::new(|| BYTE_ORDER_MARK.to_owned() + &Dialect::Csv.format_line(COLUMNS));
    &HEADER
}

pub(crate) fn write_document(document: &Document, out: &mut Vec<u8>) -> io::Result<()> {
    for individual in document.individuals() {
        if individual.genotype.is_empty() {
            write_row(document, individual, &Allele::default(), out)?;
        }
        for allele in &individual.genotype {
            write_row(document, individual, allele, out)?;
        }
    }
    Ok(())
}

fn write_row(
    document: &Document,
    individual: &Individual,
    allele: &Allele,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let evidence = Some(allele.evidence).filter(|span| !span.is_empty());
    let evidence = evidence.or(individual.references.first().copied());
    let diagnosis = individual.diagnosis.as_ref();
    out.write_all(
        Dialect::Csv
            .format_line([
                document.id(),
                &individual.label,
                format_value(&individual.family, String::as_str),
                format_flag(&individual.affected),
                format_value(&individual.sex, |sex| sex.name()),
                format_value(&individual.age, String::as_str),
                format_value(&individual.onset, String::as_str),
                format_flag(&individual.deceased),
                diagnosis.map_or("", |term| &term.name),
                diagnosis.map_or("", |term| &term.id),
                allele.gene_name.as_deref().unwrap_or_default(),
                allele.gene.as_deref().unwrap_or_default(),
                allele.transcript.as_deref().unwrap_or_default(),
                allele.dna_change.as_deref().unwrap_or_default(),
                allele.protein_change.as_deref().unwrap_or_default(),
                allele.variant_id.as_deref().unwrap_or_default(),
                format_value(&allele.zygosity, |zygosity| zygosity.name()),
                format_value(&allele.phase, |phase| phase.name()),
                format_value(&allele.origin, |origin| origin.name()),
                &join_terms(&individual.observed, |term| &term.name),
                &join_terms(&individual.observed, |term| &term.id),
                &join_terms(&individual.excluded, |term| &term.name),
                &join_terms(&individual.excluded, |term| &term.id),
                format_flag(&individual.consanguinity),
                format_value(&individual.inheritance, String::as_str),
                format_flag(&individual.segregation),
                if document.record_status().is_retracted { "yes" } else { "" },
                &evidence
                    .map(|span| quote_mentions(document, &[span], CONTEXT_BYTES))
                    .unwrap_or_default(),
            ])
            .as_bytes(),
    )
}

fn format_value<T>(attribute: &Option<Attribute<T>>, format: fn(&T) -> &str) -> &str {
    attribute.as_ref().map_or("", |attribute| format(&attribute.value))
}

fn format_flag(attribute: &Option<Attribute<bool>>) -> &str {
    format_value(attribute, |&value| if value { "yes" } else { "no" })
}

fn join_terms(terms: &[OntologyTerm], get_field: fn(&OntologyTerm) -> &str) -> String {
    Vec::from_iter(terms.iter().map(get_field)).join("; ")
}

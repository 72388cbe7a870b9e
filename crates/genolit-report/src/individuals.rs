//! A paper's individuals in the page's index, and their lines in the export formats.

use std::collections::BTreeSet;

use genolit_core::{Document, Individual, Span};
use genolit_formats::{CodePoints, OutputFormat};
use serde::Serialize;

/// Longer evidence is a sentence, and no spelling of a name.
const MAX_SPELLING_BYTES: usize = 60;

#[derive(Debug, Serialize)]
pub(crate) struct IndividualRow {
    /// Its spans count code points.
    individual: Individual,
    /// How the paper writes its diagnosis, variants and observed phenotypes.
    spellings: BTreeSet<String>,
}

/// The output of the writers for one individual.
#[derive(Debug, Serialize)]
pub(crate) struct IndividualExport {
    /// One CSV line for each allele, or one line if there is no allele.
    csv: String,
    /// Empty if the individual is not affected.
    phenopacket: String,
}

pub(crate) fn build_individual_rows(
    document: &Document,
    offsets: &CodePoints,
) -> Vec<IndividualRow> {
    let build_row = |individual: &Individual| {
        let terms = individual.diagnosis.iter().chain(&individual.observed);
        let alleles = individual.genotype.iter().map(|allele| allele.evidence);
        let spans = terms.map(|term| term.evidence).chain(alleles);
        let spellings = spans
            .filter(|span| span.len() <= MAX_SPELLING_BYTES)
            .map(|span| document.text()[span].to_lowercase())
            .collect();
        let mut individual = individual.clone();
        for span in individual.spans_mut() {
            let [start, end] = offsets.convert_span(*span);
            *span = Span::new(start, end);
        }
        IndividualRow { individual, spellings }
    };
    document.individuals().iter().map(build_row).collect()
}

pub(crate) fn build_individual_exports(document: &Document) -> Vec<IndividualExport> {
    if document.individuals().is_empty() {
        return Vec::new();
    }
    let mut copy = document.clone();
    let build_export = |individual: &Individual| {
        copy.set_individuals(vec![individual.clone()]).expect("the individual is the document's");
        let [csv, phenopacket] =
            [OutputFormat::Individuals, OutputFormat::Phenopackets].map(|format| {
                let mut bytes = Vec::new();
                format.write(&copy, &mut bytes);
                String::from_utf8(bytes).expect("the writers produce UTF-8")
            });
        IndividualExport { csv, phenopacket }
    };
    document.individuals().iter().map(build_export).collect()
}

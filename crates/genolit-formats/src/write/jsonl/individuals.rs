//! Writes the `individuals` of a document. The reader deserializes them by their field names.

use genolit_core::{Allele, Attribute, Individual, Span};
use serde::Serialize;

use super::object::ObjectWriter;
use crate::common::offsets::CodePoints;

pub(super) fn write_individual(
    json: &mut ObjectWriter,
    individual: &Individual,
    offsets: &CodePoints,
) {
    let mut individual = individual.clone();
    for span in individual.spans_mut() {
        let [start, end] = offsets.convert_span(*span);
        *span = Span::new(start, end);
    }
    json.write_string("label", individual.label.as_str());
    json.write_value("references", Some(&individual.references));
    write_attribute(json, "family", &individual.family);
    write_attribute(json, "sex", &individual.sex);
    write_attribute(json, "affected", &individual.affected);
    write_attribute(json, "age", &individual.age);
    write_attribute(json, "onset", &individual.onset);
    write_attribute(json, "deceased", &individual.deceased);
    write_attribute(json, "consanguinity", &individual.consanguinity);
    write_attribute(json, "inheritance", &individual.inheritance);
    write_attribute(json, "segregation", &individual.segregation);
    json.write_value("diagnosis", individual.diagnosis.as_ref());
    json.write_objects("genotype", &individual.genotype, write_allele);
    json.write_value("observed", Some(&individual.observed));
    json.write_value("excluded", Some(&individual.excluded));
}

fn write_allele(json: &mut ObjectWriter, allele: &Allele) {
    json.write_value("evidence", Some(allele.evidence));
    json.write_string("gene", allele.gene.as_deref());
    json.write_string("gene_name", allele.gene_name.as_deref());
    json.write_string("transcript", allele.transcript.as_deref());
    json.write_string("dna_change", allele.dna_change.as_deref());
    json.write_string("protein_change", allele.protein_change.as_deref());
    json.write_string("variant_id", allele.variant_id.as_deref());
    json.write_string("genomic", allele.genomic.as_deref());
    write_attribute(json, "zygosity", &allele.zygosity);
    write_attribute(json, "phase", &allele.phase);
    write_attribute(json, "origin", &allele.origin);
}

fn write_attribute(
    json: &mut ObjectWriter,
    key: &'static str,
    attribute: &Option<Attribute<impl Serialize>>,
) {
    json.write_value(key, attribute.as_ref());
}

//! Writes each affected individual as a GA4GH Phenopacket v2, in protobuf's JSON mapping.

use std::io::{self, Write};

use genolit_core::{Allele, Attribute, Document, Individual, OntologyTerm, Zygosity};

use super::jsonl::object::{ObjectWriter, write_object};

/// The schema requires a creation time. A constant keeps the output reproducible.
const CREATED: &str = "1970-01-01T00:00:00Z";
/// The schema requires a disease in each diagnosis. Mondo's root stands for an unknown one.
const UNKNOWN_DISEASE: (&str, &str) = ("MONDO:0000001", "disease");

/// The prefix, name, URL and IRI prefix of each vocabulary that a phenopacket may cite.
#[rustfmt::skip]
const RESOURCES: &[[&str; 4]] = &[
    ["HP", "Human Phenotype Ontology", "http://purl.obolibrary.org/obo/hp.owl", "http://purl.obolibrary.org/obo/HP_"],
    ["MONDO", "Mondo Disease Ontology", "http://purl.obolibrary.org/obo/mondo.owl", "http://purl.obolibrary.org/obo/MONDO_"],
    ["GENO", "Genotype Ontology", "http://purl.obolibrary.org/obo/geno.owl", "http://purl.obolibrary.org/obo/GENO_"],
    ["HGNC", "HUGO Gene Nomenclature Committee", "https://www.genenames.org", "https://identifiers.org/hgnc:"],
    ["NCBIGene", "NCBI Gene", "https://www.ncbi.nlm.nih.gov/gene", "https://identifiers.org/ncbigene:"],
    ["MESH", "Medical Subject Headings", "https://www.nlm.nih.gov/mesh", "https://identifiers.org/mesh:"],
    ["OMIM", "Online Mendelian Inheritance in Man", "https://omim.org", "https://omim.org/entry/"],
];

pub(crate) fn write_document(document: &Document, out: &mut Vec<u8>) -> io::Result<()> {
    for individual in document.individuals().iter().filter(|individual| individual.is_affected()) {
        write_object(out, |json| write_phenopacket(json, document, individual));
        writeln!(out)?;
    }
    Ok(())
}

fn write_phenopacket(json: &mut ObjectWriter, document: &Document, individual: &Individual) {
    let id = format!("{}_{}", document.id(), individual.label).replace(char::is_whitespace, "_");
    json.write_string("id", id.as_str());
    json.write_object("subject", |json| {
        json.write_string("id", individual.label.as_str());
        write_age(json, "timeAtLastEncounter", &individual.age);
        if let Some(deceased) = &individual.deceased {
            let status = if deceased.value { "DECEASED" } else { "ALIVE" };
            json.write_object("vitalStatus", |json| json.write_string("status", status));
        }
        let sex = individual.sex.as_ref().map(|sex| sex.value.name().to_uppercase());
        json.write_string("sex", sex.as_deref());
    });
    let observed = individual.observed.iter().map(|term| (term, false));
    let features: Vec<(&OntologyTerm, bool)> =
        observed.chain(individual.excluded.iter().map(|term| (term, true))).collect();
    json.write_objects("phenotypicFeatures", &features, |json, &(term, is_excluded)| {
        json.write_string("description", &document.text()[term.evidence]);
        write_class(json, "type", (&term.id, &term.name));
        json.write_value("excluded", is_excluded.then_some(true));
    });
    let disease = individual.diagnosis.as_ref().map(|term| (&*term.id, &*term.name));
    if !individual.genotype.is_empty() {
        json.write_objects("interpretations", &[()], |json, ()| {
            json.write_string("id", id.as_str());
            json.write_string("progressStatus", "UNKNOWN_PROGRESS");
            json.write_object("diagnosis", |json| {
                write_class(json, "disease", disease.unwrap_or(UNKNOWN_DISEASE));
                let alleles = Vec::from_iter(individual.genotype.iter().zip(1..));
                json.write_objects("genomicInterpretations", &alleles, |json, (allele, number)| {
                    json.write_string("subjectOrBiosampleId", individual.label.as_str());
                    json.write_string("interpretationStatus", "UNKNOWN_STATUS");
                    json.write_object("variantInterpretation", |json| {
                        json.write_object("variationDescriptor", |json| {
                            json.write_string("id", &*format!("{id}_variant_{number}"));
                            json.write_string("label", &document.text()[allele.evidence]);
                            write_descriptor(json, allele);
                        });
                    });
                });
            });
        });
    }
    if disease.is_some() || individual.onset.is_some() {
        json.write_objects("diseases", &[()], |json, ()| {
            write_class(json, "term", disease.unwrap_or(UNKNOWN_DISEASE));
            write_age(json, "onset", &individual.onset);
        });
    }
    json.write_object("metaData", |json| write_metadata(json, document));
}

fn write_descriptor(json: &mut ObjectWriter, allele: &Allele) {
    if let Some((id, symbol)) = allele.gene.as_deref().zip(allele.gene_name.as_deref()) {
        json.write_object("geneContext", |json| {
            json.write_string("valueId", id);
            json.write_string("symbol", symbol);
        });
    }
    let names = [&allele.dna_change, &allele.protein_change, &allele.genomic];
    let expressions = Vec::from_iter(names.into_iter().flatten());
    json.write_objects("expressions", &expressions, |json, name| {
        let change = name.rsplit(':').next().unwrap_or_default();
        let coordinate_type = change.split('.').next().unwrap_or_default();
        json.write_string("syntax", &*format!("hgvs.{coordinate_type}"));
        match allele.transcript.as_ref().filter(|_| name.starts_with(['c', 'n'])) {
            Some(transcript) => json.write_string("value", &*format!("{transcript}:{name}")),
            None => json.write_string("value", name.as_str()),
        }
    });
    json.write_string("moleculeContext", "unspecified_molecule_context");
    if let Some(zygosity) = &allele.zygosity {
        let id = match zygosity.value {
            Zygosity::Hemizygous => "GENO:0000134",
            Zygosity::Heterozygous => "GENO:0000135",
            Zygosity::Homozygous => "GENO:0000136",
            _ => return,
        };
        write_class(json, "allelicState", (id, zygosity.value.name()));
    }
}

fn write_metadata(json: &mut ObjectWriter, document: &Document) {
    json.write_string("created", CREATED);
    json.write_string("createdBy", "genolit");
    json.write_objects("resources", RESOURCES, |json, &[prefix, name, url, iri_prefix]| {
        json.write_string("id", &*prefix.to_lowercase());
        json.write_string("name", name);
        json.write_string("url", url);
        json.write_string("version", "unspecified");
        json.write_string("namespacePrefix", prefix);
        json.write_string("iriPrefix", iri_prefix);
    });
    json.write_string("phenopacketSchemaVersion", "2.0");
    let fields = crate::common::identity::get_fields(document);
    let ids = fields.filter(|(name, _)| ["pmid", "pmcid", "doi"].contains(name));
    json.write_objects("externalReferences", &Vec::from_iter(ids), |json, (name, value)| {
        json.write_string("id", &*format!("{}:{value}", name.to_uppercase()));
        json.write_string(
            "description",
            document.record_status().is_retracted.then_some("retracted"),
        );
    });
}

fn write_class(json: &mut ObjectWriter, key: &'static str, (id, label): (&str, &str)) {
    json.write_object(key, |json| {
        json.write_string("id", id);
        json.write_string("label", label);
    });
}

fn write_age(json: &mut ObjectWriter, key: &'static str, age: &Option<Attribute<String>>) {
    if let Some(age) = age {
        json.write_object(key, |json| {
            json.write_object("age", |json| json.write_string("iso8601duration", &*age.value));
        });
    }
}

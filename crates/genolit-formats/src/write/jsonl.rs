//! Writes JSON Lines. Offsets count code points.

mod individuals;
pub(super) mod object;

use std::io::{self, Write};

use genolit_core::{
    Argument, Attribution, Document, KeyGene, Link, Mechanism, Mention, Passage, Relation, Section,
    Span,
};

use self::object::{ObjectWriter, write_object};
use crate::common::identity;
use crate::common::offsets::CodePoints;
use crate::common::text::round_score;

/// The estimated output size per mention and per relation, for preallocation.
const MENTION_BYTES: usize = 200;
const RELATION_BYTES: usize = 500;

pub(crate) fn write_document(document: &Document, out: &mut Vec<u8>) -> io::Result<()> {
    let (text, offsets) = (document.text(), &CodePoints::new(document.text()));
    let annotation_bytes =
        document.mentions().len() * MENTION_BYTES + document.relations().len() * RELATION_BYTES;
    out.reserve(2 * text.len() + annotation_bytes);
    write_object(out, |json| {
        json.write_string("id", document.id());
        json.write_value("version", document.record_status().version);
        json.write_value("retracted", document.record_status().is_retracted.then_some(true));
        json.write_value("deleted", document.is_deleted().then_some(true));
        json.write_string("text", text);
        json.write_objects("passages", document.passages(), |json, passage| {
            write_passage(json, passage, offsets)
        });
        json.write_objects("sentences", document.sentences(), |json, sentence| {
            write_span(json, sentence.span, offsets);
            json.write_string("section", sentence.section.map(Section::name));
        });
        json.write_objects("abbreviations", document.abbreviations(), |json, abbreviation| {
            json.write_string("short", &text[abbreviation.short]);
            json.write_string("long", &text[abbreviation.long]);
            json.write_value("short_span", Some(offsets.convert_span(abbreviation.short)));
            json.write_value("long_span", Some(offsets.convert_span(abbreviation.long)));
        });
        json.write_objects("mentions", document.mentions(), |json, mention| {
            write_mention(json, mention, text, offsets)
        });
        json.write_objects("relations", document.relations(), write_relation);
        if let Some(rejected) = document.rejected_relations() {
            json.write_objects("rejected", rejected, write_relation);
        }
        json.write_objects("key_genes", document.key_genes(), write_key_gene);
        if !document.individuals().is_empty() {
            json.write_objects("individuals", document.individuals(), |json, individual| {
                individuals::write_individual(json, individual, offsets)
            });
        }
        if !document.curation().is_empty() {
            let mut curation = document.curation().clone();
            for span in curation.spans_mut() {
                let [start, end] = offsets.convert_span(*span);
                *span = Span::new(start, end);
            }
            json.write_value("curation", Some(curation));
        }
        for (name, value) in identity::get_fields(document) {
            json.write_string(name, value.as_str());
        }
    });
    writeln!(out)
}

fn write_span(json: &mut ObjectWriter, span: Span, offsets: &CodePoints) {
    let [start, end] = offsets.convert_span(span);
    json.write_value("start", Some(start));
    json.write_value("end", Some(end));
}

fn write_passage(json: &mut ObjectWriter, passage: &Passage, offsets: &CodePoints) {
    write_span(json, passage.span, offsets);
    json.write_string("kind", passage.kind.name());
    json.write_string("heading", passage.heading.as_deref());
    json.write_string("section", passage.section.map(Section::name));
    json.write_value("page", passage.page);
    json.write_value("table", passage.table);
    if let Some(cell) = &passage.cell {
        json.write_object("cell", |json| {
            json.write_value("rows", Some([cell.rows.start, cell.rows.end]));
            json.write_value("columns", Some([cell.columns.start, cell.columns.end]));
            json.write_value("header", Some(cell.is_header));
        });
    }
}

fn write_mention(json: &mut ObjectWriter, mention: &Mention, text: &str, offsets: &CodePoints) {
    write_span(json, mention.span, offsets);
    json.write_string("text", &text[mention.span]);
    json.write_string("type", mention.label.as_str());
    json.write_strings("ids", mention.ids());
    json.write_string("name", mention.links.first().and_then(|link| link.name.as_deref()));
    if mention.links.iter().any(|link| link.score.is_some() || link.orthology.is_some()) {
        json.write_objects("links", &mention.links, write_link);
    }
    json.write_string("local_id", mention.local_id.as_deref());
    if !mention.fragments.is_empty() {
        let fragments = mention.fragments.iter().map(|&fragment| offsets.convert_span(fragment));
        json.write_value("fragments", Some(Vec::from_iter(fragments)));
    }
    if let Some(variant) = &mention.variant {
        json.write_string("hgvs", variant.hgvs.as_deref());
        json.write_string("change", variant.change.as_deref());
        json.write_string("gene", variant.gene.as_deref());
        json.write_string("gene_name", variant.gene_name.as_deref());
        json.write_string("transcript", variant.transcript.as_deref());
        json.write_string("location", variant.location.as_deref());
        json.write_string("zygosity", variant.zygosity.as_deref());
        json.write_string("origin", variant.origin.as_deref());
        json.write_string("significance", variant.significance.as_deref());
        json.write_string("variant_id", variant.variant_id.as_deref());
        json.write_value("id_source", variant.id_source);
        json.write_value("reference", variant.reference);
        json.write_string("hgvs_current", variant.hgvs_current.as_deref());
        json.write_string("genomic", variant.genomic.as_deref());
    }
    json.write_value("negated", mention.negated);
    json.write_value("score", mention.score.map(round_score));
}

fn write_link(json: &mut ObjectWriter, link: &Link) {
    json.write_string("id", link.id.as_str());
    json.write_value("score", link.score.map(round_score));
    if let Some(orthology) = &link.orthology {
        json.write_string("taxon", orthology.taxon.as_str());
        json.write_string("human_ortholog", orthology.human_id.as_deref());
        json.write_string("human_ortholog_name", orthology.human_name.as_deref());
    }
}

fn write_relation(json: &mut ObjectWriter, relation: &Relation) {
    json.write_string("type", relation.label.as_str());
    json.write_string("assertion", relation.assertion.name());
    json.write_value("novel", relation.novel);
    json.write_string("attribution", relation.attribution.map(Attribution::name));
    json.write_string("mechanism", relation.mechanism.map(Mechanism::name));
    json.write_value("score", relation.score.map(round_score));
    json.write_object("subject", |json| write_argument(json, &relation.subject));
    json.write_object("object", |json| write_argument(json, &relation.object));
    json.write_objects("evidence", &relation.evidence, |json, pair| {
        json.write_value("subject", Some(pair.subject));
        json.write_value("object", Some(pair.object));
        json.write_string("path", pair.path.as_deref());
    });
    if let Some(statistics) = relation.statistics {
        json.write_object("statistics", |json| {
            json.write_value("odds_ratio", statistics.odds_ratio);
            json.write_value("hazard_ratio", statistics.hazard_ratio);
            json.write_value("ci", statistics.ci);
            json.write_value("p_value", statistics.p_value);
        });
    }
    if !relation.reasons.is_empty() {
        json.write_objects("reasons", &relation.reasons, |json, reason| {
            json.write_string("feature", reason.feature.as_str());
            json.write_value("weight", Some(round_score(reason.weight)));
        });
    }
}

fn write_argument(json: &mut ObjectWriter, Argument { label, id, name }: &Argument) {
    json.write_string("type", label.as_str());
    json.write_string("id", id.as_str());
    json.write_string("name", name.as_str());
}

fn write_key_gene(json: &mut ObjectWriter, KeyGene { id, name, disease, score }: &KeyGene) {
    json.write_string("id", id.as_str());
    json.write_string("name", name.as_str());
    json.write_string("disease", disease.as_deref());
    json.write_value("score", Some(round_score(*score)));
}

//! Converts a document to the BioC data model. Offsets count code points.

use genolit_core::{
    Attribution, Document, Evidence, Mechanism, Mention, Passage, PassageKind, Relation, Span,
};

use crate::common::assertion::filter_non_negated;
use crate::common::bioc::{self, Infons};
use crate::common::enum_names::format_name;
use crate::common::offsets::CodePoints;
use crate::common::text::round_score;
use crate::common::{concept_ids, identity};
use crate::write::pubtator::format_concept_columns;

pub(super) fn convert_document(document: &Document) -> bioc::Document {
    let (text, offsets) = (document.text(), &CodePoints::new(document.text()));
    let mut record = bioc::Document { id: document.id().to_owned(), ..Default::default() };
    record.infons.set("version", document.record_status().version);
    record.infons.set("retracted", document.record_status().is_retracted.then_some(true));
    record.infons.set("deleted", document.is_deleted().then_some(true));
    for (key, value) in identity::get_fields(document) {
        record.infons.set(key, Some(value));
    }
    let passages = cover_text(document);
    record.passages =
        passages.iter().map(|passage| convert_passage(passage, text, offsets)).collect();
    let identifiers = format_concept_columns(document);
    for (index, (mention, identifier)) in document.mentions().iter().zip(identifiers).enumerate() {
        // The DTD has no document-level annotations, so a mention belongs to the passage in which
        // it starts.
        let start_count =
            passages.partition_point(|passage| passage.span.start <= mention.span.start);
        let annotation = convert_mention(index, mention, &identifier, text, offsets);
        record.passages[start_count.saturating_sub(1)].annotations.push(annotation);
    }
    record.relations = filter_non_negated(document).enumerate().map(convert_relation).collect();
    record
}

/// Returns the passages, with a paragraph for any non-blank text outside them. The result is never
/// empty, as the DTD requires.
fn cover_text(document: &Document) -> Vec<Passage> {
    let text = document.text();
    let cover_gap = |start: usize, end: usize| {
        let content = text[start..end].trim_start();
        let span = Span::new(end - content.len(), end - content.len() + content.trim_end().len());
        (!span.is_empty()).then(|| Passage::new(span, PassageKind::Paragraph))
    };
    let (mut passages, mut previous_end) = (Vec::new(), 0);
    for passage in document.passages() {
        passages.extend(cover_gap(previous_end, passage.span.start));
        passages.push(passage.clone());
        previous_end = passage.span.end;
    }
    passages.extend(cover_gap(previous_end, text.len()));
    if passages.is_empty() {
        passages.push(Passage::new(Span::new(0, text.len()), PassageKind::Paragraph));
    }
    passages
}

fn convert_passage(passage: &Passage, text: &str, offsets: &CodePoints) -> bioc::Passage {
    let mut infons = Infons::default();
    infons.set("type", Some(passage.kind.name()));
    infons.set("heading", passage.heading.as_ref());
    infons.set("section", passage.section.map(|section| section.name()));
    infons.set("table", passage.table);
    if let Some(cell) = &passage.cell {
        infons.set("rows", Some(format!("{:?}", cell.rows)));
        infons.set("columns", Some(format!("{:?}", cell.columns)));
        infons.set("header", Some(cell.is_header));
    }
    let [offset, _] = offsets.convert_span(passage.span);
    bioc::Passage { infons, offset, text: text[passage.span].to_owned(), ..Default::default() }
}

fn convert_mention(
    index: usize,
    mention: &Mention,
    identifier: &str,
    text: &str,
    offsets: &CodePoints,
) -> bioc::Annotation {
    let mut infons = Infons::default();
    let identifier = Some(identifier).filter(|identifier| !identifier.is_empty());
    infons.set("type", Some(&mention.label));
    infons.set("identifier", identifier);
    for (link_index, link) in mention.links.iter().enumerate() {
        let format_key = |name| bioc::format_link_key(name, link_index, mention.links.len());
        let equivalents: Vec<_> = link.equivalents.iter().map(|id| id.replace(',', "_")).collect();
        infons.set(format_key("name"), link.name.as_ref());
        infons.set(format_key("link_score"), link.score.map(round_score));
        if let Some(orthology) = &link.orthology {
            infons.set(format_key("taxon"), Some(&orthology.taxon));
            infons.set(format_key("human_ortholog"), orthology.human_id.as_ref());
            infons.set(format_key("human_ortholog_name"), orthology.human_name.as_ref());
        }
        infons.set(
            format_key("equivalents"),
            (!equivalents.is_empty()).then(|| equivalents.join(",")),
        );
    }
    // Marks an identifier that is a key within the document and no database id.
    let local_id = mention.local_id.as_deref().or(identifier);
    infons.set("local_id", local_id.filter(|_| mention.links.is_empty()));
    if let Some(mut variant) = mention.variant.as_deref().cloned() {
        for (key, value) in bioc::list_variant_infons(&mut variant) {
            infons.set(key, value.take());
        }
        infons.set(bioc::ID_SOURCE, variant.id_source.and_then(format_name));
        infons.set(bioc::REFERENCE_CHECK, variant.reference.and_then(format_name));
    }
    infons.set("negated", mention.negated);
    infons.set("score", mention.score.map(round_score));
    let spans = match &mention.fragments[..] {
        [] => std::slice::from_ref(&mention.span),
        fragments => fragments,
    };
    let convert_span = |&span| {
        let [start, end] = offsets.convert_span(span);
        bioc::Location { offset: start, length: end - start }
    };
    bioc::Annotation {
        id: index.to_string(),
        infons,
        text: text[mention.span].to_owned(),
        locations: spans.iter().map(convert_span).collect(),
    }
}

/// The infons follow BioRED. The nodes are the best evidence, because other programs expect two.
fn convert_relation((index, relation): (usize, &Relation)) -> bioc::Relation {
    let mut infons = Infons::default();
    infons.set("type", Some(&relation.label));
    infons.set("entity1", Some(concept_ids::escape(&relation.subject.id)));
    infons.set("entity2", Some(concept_ids::escape(&relation.object.id)));
    infons.set("assertion", Some(relation.assertion.name()));
    infons.set("novel", relation.novel.map(|novel| if novel { "Novel" } else { "No" }));
    infons.set("attribution", relation.attribution.map(Attribution::name));
    infons.set("mechanism", relation.mechanism.map(Mechanism::name));
    infons.set("score", relation.score.map(round_score));
    let statistics = relation.statistics.unwrap_or_default();
    for (key, value) in [
        ("odds_ratio", statistics.odds_ratio),
        ("hazard_ratio", statistics.hazard_ratio),
        ("ci_low", statistics.ci.map(|[low, _]| low)),
        ("ci_high", statistics.ci.map(|[_, high]| high)),
        ("p_value", statistics.p_value),
    ] {
        // `{:?}` uses an exponent for very small numbers.
        infons.set(key, value.map(|value| format!("{value:?}")));
    }
    let (best, others) = relation.evidence.split_first().expect("a relation has evidence");
    let format_pair = |pair: &Evidence| format!("{},{}", pair.subject, pair.object);
    let other_pairs: Vec<String> = others.iter().map(format_pair).collect();
    infons.set("other_evidence", (!others.is_empty()).then(|| other_pairs.join(" ")));
    let nodes = [(best.subject, "subject"), (best.object, "object")]
        .map(|(mention, role)| bioc::Node { refid: mention.to_string(), role: role.to_owned() });
    bioc::Relation { id: format!("R{index}"), infons, nodes: nodes.into() }
}

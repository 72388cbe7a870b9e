//! Restores a document from saved output.

use std::borrow::Cow;

use genolit_core::{
    Abbreviation, Argument, Assertion, Attribution, Cell, Curation, Document, Evidence, Individual,
    KeyGene, Link, Mechanism, Mention, Orthology, Passage, PassageKind, Reason, RecordStatus,
    Relation, Segmentation, Statistics, VariantDetails,
};
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::model;
use super::object::{Object, ParseResult};
use crate::common::offsets::{OffsetResolver, QuotedSpan};
use crate::common::text::{round_score, validate_score};
use crate::read::identity::is_true_flag;
use crate::read::sections;

fn parse_list<'a, T: Deserialize<'a>>(record: &Object<'a>, key: &str) -> ParseResult<Vec<T>> {
    let list = record.get(key).map(Option::unwrap_or_default);
    list.map_err(|cause| format!("\"{key}\" as genolit writes them ({cause})"))
}

fn check_score(saved: f32) -> ParseResult<f32> {
    validate_score(saved).ok_or_else(|| format!("a score from 0 to 1, not {saved:?}"))
}

fn into_owned(text: Option<Cow<str>>) -> Option<String> {
    text.map(Cow::into_owned)
}

pub(super) fn restore_passages(id: &str, text: String, record: &Object) -> ParseResult<Document> {
    const EXPECTED: &str = "passages that lie in the text, in order";
    let resolver = OffsetResolver::new(&text);
    let restore = |saved: model::Passage| {
        use PassageKind::{Abstract, Caption, Heading, Title};
        let kinds = [Title, Abstract, Heading, Caption, PassageKind::Cell];
        let kind = kinds.into_iter().find(|kind| kind.name() == saved.kind);
        let span = resolver.resolve_range([saved.start, saved.end]).ok_or(EXPECTED)?;
        let mut passage = Passage::new(span, kind.unwrap_or(PassageKind::Paragraph));
        passage.page = saved.page;
        passage.heading = into_owned(saved.heading);
        passage.section = saved.section.and_then(|name| sections::parse_section(&name));
        (passage.table, passage.cell) = (saved.table, saved.cell.map(convert_cell));
        Ok(passage)
    };
    let passages: Vec<_> =
        parse_list(record, "passages")?.into_iter().map(restore).collect::<ParseResult<_>>()?;
    if passages.is_empty() && !text.trim().is_empty() {
        return Ok(Document::new(id, text));
    }
    Document::with_passages(id, text, passages).map_err(|_| EXPECTED.to_owned())
}

fn convert_cell(model::Cell { rows, columns, header }: model::Cell) -> Cell {
    Cell { rows: rows[0]..rows[1], columns: columns[0]..columns[1], is_header: header }
}

pub(super) fn read_status(record: &Object) -> RecordStatus {
    let mut status = RecordStatus::default();
    status.version = record.get("version").unwrap_or_default();
    status.is_retracted = record.get("retracted") == Ok(Some(true))
        || record
            .get_id_field("retracted")
            .ok()
            .flatten()
            .is_some_and(|value| is_true_flag(&value));
    status
}

/// Each sentence becomes one token, because tokens are not saved.
pub(super) fn restore_sentences(document: &mut Document, record: &Object) -> ParseResult<()> {
    const EXPECTED: &str = "sentences and abbreviations that lie in the text, in order";
    let saved: Vec<model::Sentence> = parse_list(record, "sentences")?;
    if saved.is_empty() {
        return Ok(());
    }
    let resolver = OffsetResolver::new(document.text());
    let restore = |model::Sentence { start, end, section }| {
        Some((
            resolver.resolve_range([start, end])?,
            section.and_then(|name| sections::parse_section(&name)),
        ))
    };
    let sentences: Vec<_> =
        saved.into_iter().map(restore).collect::<Option<_>>().ok_or(EXPECTED)?;
    let mut segmentation = Segmentation::without_tokens(sentences, Vec::new());
    for model::Abbreviation { short_span, long_span } in parse_list(record, "abbreviations")? {
        if let Some(spans) = short_span.zip(long_span) {
            let [short, long] =
                <[_; 2]>::from(spans).map(|range| resolver.resolve_range(range).ok_or(EXPECTED));
            segmentation.abbreviations.push(Abbreviation { short: short?, long: long? });
        }
    }
    document.set_segmentation(segmentation).map_err(|_| EXPECTED.to_owned())
}

pub(super) fn restore_annotations(
    document: &mut Document,
    record: &Object,
    mut warn: impl FnMut(String),
) -> ParseResult<()> {
    const EXPECTED_EVIDENCE: &str = "indices into \"mentions\" as each \"evidence\"";
    let restore = |key| {
        parse_list(record, key)?.into_iter().map(convert_relation).collect::<ParseResult<Vec<_>>>()
    };
    let (relations, rejected) = (restore("relations")?, restore("rejected")?);
    let arguments = relations
        .iter()
        .chain(&rejected)
        .flat_map(|relation| [&relation.subject, &relation.object]);
    let related: FxHashSet<&str> = arguments.map(|argument| &*argument.id).collect();
    let saved: Vec<model::Mention> = parse_list(record, "mentions")?;
    let mut mentions = Vec::new();
    if !saved.is_empty() {
        let resolver = OffsetResolver::new(document.text());
        for saved in saved {
            mentions.push(convert_mention(saved, &resolver, &related, &mut warn)?);
        }
    }
    restore_local_ids(&mut mentions, &relations);
    restore_local_ids(&mut mentions, &rejected);
    document.set_mentions(mentions).map_err(|_| "fragments that are in order and not empty")?;
    document.set_relations(relations).map_err(|_| EXPECTED_EVIDENCE)?;
    if record.has("rejected") {
        document.set_rejected_relations(rejected).map_err(|_| EXPECTED_EVIDENCE)?;
    }
    document.set_key_genes(
        parse_list(record, "key_genes")?
            .into_iter()
            .map(convert_key_gene)
            .collect::<ParseResult<_>>()?,
    );
    restore_individuals(document, record)?;
    restore_curation(document, record)?;
    document.remove_rejected_mentions();
    Ok(())
}

/// Restores only what a curator has decided, for a document that is to be annotated again.
pub(super) fn restore_decisions(
    document: &mut Document,
    record: &Object,
    warn: impl FnMut(String),
) -> ParseResult<()> {
    if !record.has("rejected") {
        return restore_curation(document, record);
    }
    restore_annotations(document, record, warn)?;
    let curation = Curation::from_review(document);
    document.take_mentions();
    document.set_curation(curation).map_err(|error| error.to_string())
}

fn restore_curation(document: &mut Document, record: &Object) -> ParseResult<()> {
    const EXPECTED: &str = "offsets within the text in \"curation\"";
    let curation: Option<Curation> = record
        .get("curation")
        .map_err(|cause| format!("\"curation\" as genolit writes it ({cause})"))?;
    let Some(mut curation) = curation else { return Ok(()) };
    let resolver = OffsetResolver::new(document.text());
    for span in curation.spans_mut() {
        *span = resolver.resolve_range([span.start, span.end]).ok_or(EXPECTED)?;
    }
    document.set_curation(curation).map_err(|_| EXPECTED.to_owned())
}

fn restore_individuals(document: &mut Document, record: &Object) -> ParseResult<()> {
    const EXPECTED: &str = "offsets within the text in \"individuals\"";
    let mut individuals: Vec<Individual> = parse_list(record, "individuals")?;
    if individuals.is_empty() {
        return Ok(());
    }
    let resolver = OffsetResolver::new(document.text());
    for span in individuals.iter_mut().flat_map(Individual::spans_mut) {
        *span = resolver.resolve_range([span.start, span.end]).ok_or(EXPECTED)?;
    }
    document.set_individuals(individuals).map_err(|_| EXPECTED.to_owned())
}

fn convert_mention(
    saved: model::Mention,
    resolver: &OffsetResolver,
    related: &FxHashSet<&str>,
    warn: impl FnOnce(String),
) -> ParseResult<Mention> {
    let describe_bounds = || format!("offsets within the text, not {}..{}", saved.start, saved.end);
    let quote =
        QuotedSpan { ranges: vec![[saved.start, saved.end]], text: saved.text.into_owned() };
    let spans = resolver.resolve_quote(&quote, warn);
    let mut mention = Mention::new(*spans.first().ok_or_else(describe_bounds)?, &*saved.label);

    let fragments = saved.fragments.into_iter().map(|range| resolver.resolve_range(range));
    mention.fragments = fragments.collect::<Option<_>>().ok_or("fragments within the text")?;
    mention.links = group_links(saved.ids, related);
    restore_link_details(&mut mention.links, saved.links)?;
    if let Some(link) = mention.links.first_mut() {
        link.name = into_owned(saved.name);
    }
    mention.local_id = into_owned(saved.local_id);
    (mention.negated, mention.score) = (saved.negated, saved.score.map(check_score).transpose()?);
    let mut variant = VariantDetails::default();
    (variant.hgvs, variant.change) = (into_owned(saved.hgvs), into_owned(saved.change));
    (variant.gene, variant.gene_name) = (into_owned(saved.gene), into_owned(saved.gene_name));
    variant.transcript = into_owned(saved.transcript);
    (variant.location, variant.zygosity) = (into_owned(saved.location), into_owned(saved.zygosity));
    (variant.origin, variant.significance) =
        (into_owned(saved.origin), into_owned(saved.significance));
    (variant.variant_id, variant.id_source) = (into_owned(saved.variant_id), saved.id_source);
    (variant.reference, variant.hgvs_current) = (saved.reference, into_owned(saved.hgvs_current));
    variant.genomic = into_owned(saved.genomic);
    mention.variant = (variant != VariantDetails::default()).then(|| Box::new(variant));
    Ok(mention)
}

/// Gives `links` their `saved` scores and orthologs, which are in the same order. The details of an
/// id that an editor has replaced are dropped.
fn restore_link_details(links: &mut [Link], saved: Vec<model::Link>) -> ParseResult<()> {
    for (link, saved) in links.iter_mut().zip(saved).filter(|(link, saved)| link.id == saved.id) {
        link.score = saved.score.map(check_score).transpose()?;
        link.orthology = into_owned(saved.taxon).map(|taxon| {
            let [human_id, human_name] =
                [saved.human_ortholog, saved.human_ortholog_name].map(into_owned);
            Box::new(Orthology { taxon, human_id, human_name })
        });
    }
    Ok(())
}

/// Groups a flat list of ids into links. An id from a different vocabulary than its predecessor is
/// an equivalent, unless a relation refers to it.
fn group_links(ids: Vec<Cow<str>>, related: &FxHashSet<&str>) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    for id in ids {
        let is_equivalent = |link: &&mut Link| match (link.id.split_once(':'), id.split_once(':')) {
            (Some((link_vocabulary, _)), Some((vocabulary, _))) => {
                link_vocabulary != vocabulary && !related.contains(&*id)
            }
            _ => false,
        };
        match links.last_mut().filter(is_equivalent) {
            Some(link) => link.equivalents.push(id.into_owned()),
            None => links.push(Link::new(id)),
        }
    }
    links
}

/// Recovers `local_id` from relation arguments, for files from programs that omit it.
fn restore_local_ids(mentions: &mut [Mention], relations: &[Relation]) {
    for relation in relations {
        for pair in &relation.evidence {
            for (index, argument) in
                [(pair.subject, &relation.subject), (pair.object, &relation.object)]
            {
                let unlinked = mentions.get_mut(index).filter(|mention| mention.links.is_empty());
                if let Some(mention) = unlinked.filter(|_| argument.id != format!("#{index}")) {
                    mention.local_id.get_or_insert_with(|| argument.id.clone());
                }
            }
        }
    }
}

fn convert_relation(saved: model::Relation) -> ParseResult<Relation> {
    let evidence = saved.evidence.into_iter().map(|pair| Evidence {
        subject: pair.subject,
        object: pair.object,
        path: into_owned(pair.path),
    });
    let (subject, object) = (convert_argument(saved.subject), convert_argument(saved.object));
    let mut relation = Relation::new(&*saved.label, subject, object, evidence.collect());
    if let Some(name) = saved.assertion {
        relation.assertion =
            Assertion::from_name(&name).ok_or("affirmed, negated or hedged as \"assertion\"")?;
    }
    if let Some(name) = saved.attribution {
        let attribution = Attribution::from_name(&name).ok_or("own or cited as \"attribution\"")?;
        relation.attribution = Some(attribution);
    }
    if let Some(name) = saved.mechanism {
        let expected = "causal, risk, protective, expression or drug_response as \"mechanism\"";
        relation.mechanism = Some(Mechanism::from_name(&name).ok_or(expected)?);
    }
    (relation.novel, relation.score) = (saved.novel, saved.score.map(check_score).transpose()?);
    relation.statistics = saved.statistics.map(convert_statistics);
    if saved.reasons.iter().any(|reason| !round_score(reason.weight).is_finite()) {
        return Err("a finite \"weight\"".to_owned());
    }
    let reason =
        |saved: model::Reason| Reason { feature: saved.feature.into(), weight: saved.weight };
    relation.reasons = saved.reasons.into_iter().map(reason).collect();
    Ok(relation)
}

fn convert_argument(model::Argument { label, id, name }: model::Argument) -> Argument {
    Argument { label: (&*label).into(), id: id.into(), name: name.into() }
}

fn convert_statistics(saved: model::Statistics) -> Statistics {
    let model::Statistics { odds_ratio, hazard_ratio, ci, p_value } = saved;
    Statistics { odds_ratio, hazard_ratio, ci, p_value }
}

fn convert_key_gene(saved: model::KeyGene) -> ParseResult<KeyGene> {
    let (id, name, disease) = (saved.id.into(), saved.name.into(), into_owned(saved.disease));
    Ok(KeyGene { id, name, disease, score: check_score(saved.score)? })
}

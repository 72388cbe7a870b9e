//! The linked corpora as training examples.

use anyhow::Result;
use genolit::Kind::{CellLine, Chemical, Disease, Gene, GeneFamily, Species};
use genolit::normalize::Lesson;
use genolit::{Document, Kind, Link, Mention};

use super::current_ids::CurrentIds;
use super::unseen;
use crate::workshop::Workshop;

struct Source {
    file: &'static str,
    /// The entity types whose ids are learned from it.
    kinds: &'static [Kind],
    /// Whether it annotates every mention of `kinds`, and so also teaches when to give no id.
    is_exhaustive: bool,
    weight: f32,
}

impl Source {
    const fn new(file: &'static str, kinds: &'static [Kind]) -> Self {
        Self { file, kinds, is_exhaustive: true, weight: 1.0 }
    }
}

const ALL: &[Kind] = &[Gene, Disease, Chemical, Species, CellLine];
const SOURCES: &[Source] = &[
    Source::new("biored/train.pubtator", ALL),
    Source::new("biored/dev.pubtator", ALL),
    // The corpus that is strictest about families and species.
    Source { weight: 3.0, ..Source::new("gnormplus/train.pubtator", &[Gene, GeneFamily]) },
    Source::new("nlm-gene/train.pubtator", &[Gene, GeneFamily]),
    Source::new("tmvar3/train.pubtator", &[Gene, Species]),
    Source { is_exhaustive: false, ..Source::new("bc6pm/train.pubtator.gz", &[Gene]) },
    Source::new("ncbi-disease/train.pubtator", &[Disease]),
    Source::new("ncbi-disease/dev.pubtator", &[Disease]),
    Source::new("bc5cdr/train.pubtator", &[Disease, Chemical]),
    Source::new("nlm-chem/train.pubtator.gz", &[Chemical]),
    Source::new("s800/train.pubtator", &[Species]),
    Source::new("bioid/extra.pubtator.gz", &[CellLine]),
];

/// Returns the file name of each example's corpus, and the examples.
pub fn read_examples(
    workshop: &Workshop,
    current_ids: &CurrentIds,
) -> Result<(Vec<&'static str>, Vec<Lesson>)> {
    let (mut corpora, mut examples) = (Vec::new(), Vec::new());
    for source in SOURCES.iter().filter(|it| workshop.with_dev || !it.file.contains("/dev.")) {
        let documents = workshop.documents(&format!("corpora/{}", source.file))?;
        let created = documents.into_iter().map(|doc| create_example(doc, source));
        examples.extend(created.collect::<Result<Vec<_>>>()?);
        corpora.resize(examples.len(), source.file);
    }
    unseen::find_mentions(workshop, &mut examples)?;
    current_ids.replace_retired_ids(&mut examples)?;
    examples.iter_mut().try_for_each(drop_unsure_diseases)?;
    Ok((corpora, examples))
}

fn create_example(mut gold: Document, source: &Source) -> Result<Lesson> {
    let mut annotated = gold.take_mentions();
    annotated.retain_mut(|mention| standardize(mention, source.kinds));
    gold.set_mentions(annotated)?;
    let kinds = if source.is_exhaustive { source.kinds.to_vec() } else { Vec::new() };
    Ok(Lesson { gold, kinds, found: Vec::new(), weight: source.weight })
}

/// A disease with only an OMIM id may well have a MeSH heading that the corpus does not give.
fn drop_unsure_diseases(example: &mut Lesson) -> Result<()> {
    let is_omim = |link: &Link| !link.id.trim_start_matches("MESH:").starts_with(['C', 'D']);
    let mut gold = example.gold.take_mentions();
    for unsure in gold.extract_if(.., |it| it.is(Disease) && it.links.iter().any(is_omim)) {
        example.found.retain(|mention| !mention.span.overlaps(unsure.span));
    }
    Ok(example.gold.set_mentions(gold)?)
}

/// Returns the prefix that the corpora omit from the ids of `kind`.
pub fn get_id_prefix(kind: Kind) -> Option<&'static str> {
    match kind {
        Gene | GeneFamily => Some("NCBIGene:"),
        Disease | Chemical => Some("MESH:"),
        Species => Some("NCBITaxon:"),
        CellLine => Some("Cellosaurus:"),
        _ => None,
    }
}

/// Gives a corpus's ids their prefixes, and returns whether the mention is learned from.
fn standardize(mention: &mut Mention, kinds: &[Kind]) -> bool {
    if mention.label == "CompositeMention" || mention.label == "Modifier" {
        mention.label = Disease.into();
    }
    let links = std::mem::take(&mut mention.links);
    if mention.is(Kind::Variant) {
        let mut parts = links.iter().flat_map(|link| link.id.split([';', ',']));
        let gene = parts.find_map(|part| part.strip_prefix("Gene:"));
        mention.variant.get_or_insert_default().gene = gene.map(|id| format!("NCBIGene:{id}"));
        return true;
    }
    let Some((kind, prefix)) = mention.kind().and_then(|kind| Some((kind, get_id_prefix(kind)?)))
    else {
        return false;
    };
    // "281640(Tax:9913)" is one gene, and "D1+D2" two diseases.
    let ids = links.iter().flat_map(|link| link.id.split('(').next().unwrap_or("").split('+'));
    let bare = ids.filter_map(|id| id.trim().rsplit(':').next()).filter(|id| !id.is_empty());
    mention.links = bare.map(|id| Link::new(format!("{prefix}{id}"))).collect();
    kinds.contains(if kind == GeneFamily { &Gene } else { &kind })
}

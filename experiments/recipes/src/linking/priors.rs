//! What the linker learns without gold labels: from machine labels, synonym sets and unlabelled text.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use genolit::normalize::{Lesson, NameCount};
use genolit::{Document, Kind, Models, Pipeline, Settings};
use rayon::prelude::*;

use super::current_ids::CurrentIds;
use super::examples::get_id_prefix;
use crate::lexicon::read_terms;
use crate::lexicon::sources::{NAME_TABLES, read_table};
use crate::workshop::Workshop;

const PAPERS: [&str; 3] =
    ["unlabelled/genetics.jsonl.gz", "unlabelled/other.jsonl.gz", "silver/pubtator3.pubtator.gz"];
/// How many levels above an ontology term are searched for a MeSH descriptor.
const MAX_ANCESTOR_DEPTH: usize = 2;

/// Returns how often PubTator links each name to each current id.
pub fn read_name_counts(workshop: &Workshop, current_ids: &CurrentIds) -> Result<Vec<NameCount>> {
    let mut counts = Vec::new();
    for table in NAME_TABLES {
        for [label, name, id, count] in read_table(workshop, table)? {
            // PubTator links gene names by the same dictionary, and so repeats its errors.
            let Some(kind) = Kind::of(&label).filter(|&kind| kind != Kind::Gene) else { continue };
            let Some(prefix) = get_id_prefix(kind) else { continue };
            let is_single = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let is_mesh = id.starts_with(['C', 'D']);
            let id = format!("{prefix}{id}");
            if is_single && (is_mesh || prefix != "MESH:") && !current_ids.is_retired(&id) {
                counts.push(NameCount { kind, name, id, document_count: count.parse()? });
            }
        }
    }
    Ok(counts)
}

/// Returns the abstracts that are not among `examples`, with the mentions that the recognizer finds.
pub fn read_papers(
    workshop: &Workshop,
    models: &Models,
    examples: &[Lesson],
) -> Result<Vec<Document>> {
    let mut finder = Pipeline::mentions_only(models, &Settings::default())?;
    finder.normalizers.clear();
    let mut papers = Vec::new();
    for file in PAPERS {
        papers.extend(workshop.documents(file)?);
    }
    let mut ids = BTreeSet::from_iter(examples.iter().map(|it| it.gold.id().to_owned()));
    papers.retain(|paper| ids.insert(paper.id().to_owned()));
    papers.par_iter_mut().try_for_each(|paper| {
        paper.take_mentions();
        finder.annotate(paper).map(drop)
    })?;
    Ok(papers)
}

/// Returns pairs of a disease name and the id of the MeSH descriptor that equals or contains it.
pub fn list_heading_names(
    workshop: &Workshop,
    name_counts: &[NameCount],
) -> Result<Vec<(String, String)>> {
    let (terms, additions) = read_terms(workshop)?;
    let mut links: HashMap<&str, (Vec<&str>, Vec<&str>)> = HashMap::new();
    for record in terms.iter().filter(|it| it.kind == Kind::Disease) {
        let (equivalents, parents) = links.entry(&record.id).or_default();
        equivalents
            .extend(record.xrefs.iter().map(String::as_str).filter(|it| it.starts_with("MESH:")));
        parents.extend(record.parents.iter().map(String::as_str));
    }
    let find_descriptor = |id: &str| {
        let mut level = vec![id];
        for _ in 0..=MAX_ANCESTOR_DEPTH {
            let known = level.iter().filter_map(|id| links.get(id));
            let equivalents = known.flat_map(|(equivalents, _)| equivalents.iter().copied());
            level.extend(Vec::from_iter(equivalents));
            if let Some(id) = level.iter().find(|id| id.starts_with("MESH:D")) {
                return Some((*id).to_owned());
            }
            let known = level.iter().filter_map(|id| links.get(id));
            level = known.flat_map(|(_, parents)| parents.iter().copied()).collect();
        }
        None
    };
    let mut names_by_id: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for record in terms.iter().chain(&additions).filter(|it| it.kind == Kind::Disease) {
        let synonyms = record.synonyms.iter().map(|(name, _)| name.as_str());
        names_by_id.entry(&record.id).or_default().extend(synonyms.chain([record.name.as_str()]));
    }
    for NameCount { kind, name, id, .. } in name_counts {
        if *kind == Kind::Disease {
            names_by_id.entry(id).or_default().insert(name);
        }
    }
    let pairs = names_by_id.into_iter().filter_map(|(id, names)| {
        let descriptor = find_descriptor(id)?;
        let phrases = names.into_iter().filter(|name| name.contains(char::is_lowercase));
        Some(phrases.map(move |name| (name.to_owned(), descriptor.clone())))
    });
    Ok(pairs.flatten().collect())
}

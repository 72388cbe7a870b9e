//! The retracted papers, the disease hierarchy, the section model and the key-gene ranker.

use std::io::read_to_string;

use anyhow::Result;
use genolit::lexicon::{read_mesh, read_vocabulary};
use genolit::rank::{
    DEFAULT_SIMILARITY, Headings, Hierarchy, Lesson, RankerTrainer, Retractions, SectionModel,
    Templates,
};
use genolit::relation::{self, Classifier, RelationModel};
use genolit::stages::ranking::{HIERARCHY, RANKER, RETRACTIONS, SECTIONS};
use genolit::stages::relations::RELATIONS;
use genolit::tokenize::BiomedicalTokenizer;
use genolit::{Document, Kind, Pipeline, RelationExtractor, stages};
use rayon::prelude::*;

use crate::workshop::Workshop;

const FOLDS: usize = 3;

/// Builds the section model, whose roles the relation model reads.
pub fn build_sections(workshop: &Workshop) -> Result<()> {
    let mut headings = Headings::default();
    let list = workshop.open("corpora/sections/nlm-heading-categories.txt")?;
    headings.add_list(&read_to_string(list)?)?;
    let sections = SectionModel::train(&workshop.corpus("sections", "jsonl.gz")?, headings, || {})?;
    let sources = "Trained on structured PubMed abstracts, with the US National Library of \
        Medicine's list of their headings.";
    workshop.save("ranking", SECTIONS, &sections, sources)
}

pub fn build(workshop: &Workshop) -> Result<()> {
    let retracted = read_to_string(workshop.open("vocabularies/retracted-pmids.txt.gz")?)?;
    let retracted: Retractions =
        retracted.lines().map(str::parse::<u32>).collect::<Result<_, _>>()?;
    workshop.save("ranking", RETRACTIONS, &retracted, "PubMed's retracted papers, 2024.")?;

    workshop.save("ranking", HIERARCHY, &hierarchy(workshop)?, "MeSH; Mondo")?;

    let sections = workshop.models()?.load(SECTIONS)?;
    let truth = workshop.corpus("biored", "pubtator")?;
    let found = as_unseen(workshop, &truth, sections)?;
    let lessons: Vec<_> =
        truth.iter().zip(&found).map(|(truth, found)| Lesson { truth, found }).collect();
    let templates = Templates::generate(&truth, DEFAULT_SIMILARITY);
    let ranker = RankerTrainer::new(templates).fit(&lessons)?;
    workshop.save("ranking", RANKER, &ranker, "Trained on BioRED (Luo et al. 2022).")
}

/// The parents of diseases that the lexicon has left out.
fn hierarchy(workshop: &Workshop) -> Result<Hierarchy> {
    let read = |name| anyhow::Ok(read_to_string(workshop.open(&format!("vocabularies/{name}"))?)?);
    let mesh = read_mesh(&read("mesh-descriptors.tsv.gz")?, &read("mesh-supplementary.tsv.gz")?);
    let mondo = read_vocabulary(&read("mondo.obo.gz")?, None)?;
    let lexicon = stages::linking::lexicon(&workshop.models()?)?;
    let is_bare = |id: &str| lexicon.find(id).is_some_and(|entry| entry.parents().next().is_none());
    let records = mesh.iter().chain([&mondo]).flat_map(|parsed| &parsed.items);
    let diseases = records.filter(|record| record.kind == Kind::Disease && is_bare(&record.id));
    Ok(Hierarchy::new(
        diseases.flat_map(|child| child.parents.iter().map(|parent| [&*child.id, &**parent])),
    ))
}

/// The papers with their own mentions, as the pipeline would annotate them if they were new.
///
/// The built-in relation model knows BioRED by heart, so each paper's relations come from a model
/// that was trained on the other folds.
fn as_unseen(
    workshop: &Workshop,
    truth: &[Document],
    sections: SectionModel,
) -> Result<Vec<Document>> {
    let models = workshop.models()?;
    let mut pipeline = Pipeline::new(BiomedicalTokenizer);
    pipeline.section_tagger = Some(Box::new(sections));
    pipeline.parser = stages::syntax::parser(&models)?;
    (pipeline.given_mentions, pipeline.parse_all) = (true, true);
    let mut found = truth.to_vec();
    found.par_iter_mut().try_for_each(|doc| pipeline.annotate(doc))?;

    let mut parsed = truth.to_vec();
    for (doc, annotated) in parsed.iter_mut().zip(&found) {
        for (index, sentence) in annotated.sentences().iter().enumerate() {
            sentence.parse.iter().try_for_each(|parse| doc.set_parse(index, parse.clone()))?;
        }
    }
    let trainer = relation::Trainer::new(models.load::<RelationModel>(RELATIONS)?.schema().clone());
    for fold in 0..FOLDS {
        let others = parsed.iter().enumerate().filter(|(at, _)| at % FOLDS != fold);
        let others: Vec<_> = others.map(|(_, doc)| doc.clone()).collect();
        let classifier = Classifier::new(trainer.fit(&others, || {})?.model);
        for doc in found.iter_mut().skip(fold).step_by(FOLDS) {
            doc.set_relations(classifier.extract(doc))?;
        }
    }
    Ok(found)
}

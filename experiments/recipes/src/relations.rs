//! The relation model: BioRED's relations, under genolit's own type names.

mod claims;

use std::collections::HashSet;
use std::io::BufRead;

use anyhow::{Context, Result};
use genolit::eval::Counts;
use genolit::relation::{HeldOut, Report, Trainer};
use genolit::stages::relations::RELATIONS;
use genolit::{Document, Kind, Label, Layer, Pipeline, RelationRule, Schema, Settings, stages};
use rayon::prelude::*;

use crate::workshop::Workshop;

const PROVENANCE: &str = "Trained on BioRED (Luo et al. 2022; directions by Lai et al. 2025), \
    with wordings from GAD (Bravo et al. 2015), PGR (Sousa et al. 2020), BioInfer (Pyysalo et al. \
    2007), BC5CDR (Li et al. 2016), DrugProt, ChemDisGene, EMU, CIViCmine, CancerMine and \
    PubTator 3's predictions (NCBI); the roles of sentences from structured PubMed abstracts (NLM); \
    and model-labelled claims.";

/// Just above the threshold of the best F-score, for curators would rather miss than be misled.
const THRESHOLD: f32 = 0.4;

/// A corpus other than BioRED. Those on which genolit's training is scored are left out, since every
/// user's model builds on this one.
struct OtherCorpus {
    path: &'static str,
    /// The weight of its examples for the lexical classifier, if that learns from it.
    lexical_weight: Option<f32>,
    /// Whether its relation types follow BioRED's conventions.
    has_types: bool,
}

const fn define_corpus(
    path: &'static str,
    lexical_weight: Option<f32>,
    has_types: bool,
) -> OtherCorpus {
    OtherCorpus { path, lexical_weight, has_types }
}

/// The pair encoder is pretrained on all of these.
const OTHER_CORPORA: [OtherCorpus; 10] = [
    define_corpus("corpora/gad/train.pubtator", Some(0.5), false),
    define_corpus("corpora/pgr/train.pubtator", Some(0.5), false),
    define_corpus("corpora/ppi/bioinfer.pubtator", Some(0.3), false),
    define_corpus("corpora/bc5cdr/train.pubtator", Some(0.3), true),
    define_corpus("corpora/drugprot/train.pubtator.gz", None, true),
    define_corpus("corpora/chemdisgene/train.pubtator.gz", None, true),
    define_corpus("corpora/biorex/emu.pubtator.gz", None, false),
    define_corpus("corpora/civicmine/train.pubtator.gz", None, false),
    define_corpus("corpora/cancermine/train.pubtator.gz", None, false),
    define_corpus("silver/pubtator3.pubtator.gz", None, true),
];

/// The kinds that are related, subject first. BioRED all but never relates a variant to a gene or
/// to another variant.
const SIDES: [[Kind; 2]; 7] = [
    [Kind::Gene, Kind::Disease],
    [Kind::Variant, Kind::Disease],
    [Kind::Gene, Kind::Gene],
    [Kind::Gene, Kind::Chemical],
    [Kind::Variant, Kind::Chemical],
    [Kind::Chemical, Kind::Disease],
    [Kind::Chemical, Kind::Chemical],
];

pub fn build(workshop: &Workshop) -> Result<()> {
    let models = workshop.models()?;
    let parser = stages::syntax::parser(&models)?.context("build the syntax stage first")?;
    let mut gold = workshop.corpus("biored", "pubtator")?;
    put_subjects_first(workshop, &mut gold)?;
    let mut trainer = Trainer::new(schema(&gold));
    let parse = |mut documents: Vec<Document>| {
        documents.par_iter_mut().try_for_each(|doc| trainer.parse(doc, parser.as_ref()))?;
        anyhow::Ok(documents)
    };
    let [with_given_mentions, recognizer] = [true, false].map(|given_mentions| {
        let mut settings = Settings::default();
        settings.given_mentions = given_mentions;
        let builder = Pipeline::builder().models(models.clone()).settings(settings);
        builder.stop_after(Layer::Links).remove_stage("cohort-mentions").build()
    });
    let (with_given_mentions, recognizer) = (with_given_mentions?, recognizer?);
    let biored = gold.par_iter().map(|gold| annotate_gold(gold, &with_given_mentions));
    let biored = parse(biored.collect::<Result<_>>()?)?;
    let others = OTHER_CORPORA.iter().map(|corpus| parse(read_other_corpus(workshop, corpus)?));
    let others = others.collect::<Result<Vec<_>>>()?;
    let labelled = claims::attach_labels(parse(claims::read_documents(workshop, &recognizer)?)?)?;

    for (documents, corpus) in others.iter().zip(&OTHER_CORPORA) {
        trainer = trainer.pretraining(documents);
        if let Some(weight) = corpus.lexical_weight {
            trainer = trainer.auxiliary(documents, weight);
        }
    }
    let structured = workshop.documents("corpora/sections/train.jsonl.gz")?;
    let trainer = trainer.structured_abstracts(&structured);
    let trained = trainer.fit(&biored, || {})?;
    print_cross_validation(&trained.report);
    let mut model = trained.model.with_threshold(THRESHOLD);
    claims::print_cross_validation(&model.fit_claims(&labelled)?);
    workshop.save("relations", RELATIONS, &model, PROVENANCE)
}

/// Prints the cross-validated F-score of BioRED's pairs, by the best statement and by all layers.
fn print_cross_validation(report: &Report) {
    let compute_f_score = |is_accepted: &dyn Fn(&HeldOut) -> bool| {
        let count = |is_related, expected| {
            let pairs = report.pairs.iter().filter(|pair| pair.is_related == is_related);
            pairs.filter(|pair| is_accepted(pair) == expected).count()
        };
        let missed = count(true, false) + report.out_of_reach;
        100.0 * Counts { right: count(true, true), spurious: count(false, true), missed }.f1()
    };
    let first_layer = compute_f_score(&|pair| pair.by_wording >= Some(THRESHOLD));
    let all_layers = compute_f_score(&|pair| pair.score >= THRESHOLD);
    eprintln!(
        "cross-validated F of pairs: {first_layer:.1} by layer 1, {all_layers:.1} by all layers"
    );
}

/// Returns `gold` with the sentence roles, negation flags and variants' genes that `pipeline` gives it.
fn annotate_gold(gold: &Document, pipeline: &Pipeline) -> Result<Document> {
    let mut doc = gold.clone();
    pipeline.annotate(&mut doc)?;
    doc.set_relations(gold.relations().to_vec())?;
    Ok(doc)
}

/// Reads `corpus` without the abstracts that it shares with BioRED, whose own labels for those must
/// stay unseen or stand alone.
fn read_other_corpus(workshop: &Workshop, corpus: &OtherCorpus) -> Result<Vec<Document>> {
    let mut biored_ids = HashSet::new();
    for split in ["train", "dev"] {
        for line in workshop.open(&format!("corpora/biored/{split}.pubtator"))?.lines() {
            biored_ids.extend(line?.split_once("|t|").map(|(id, _)| id.to_owned()));
        }
    }
    let mut documents = workshop.documents(corpus.path)?;
    documents.retain(|doc| doc.id().split('-').next().is_none_or(|id| !biored_ids.contains(id)));
    // PubTator gives no relations for most of its records, whether or not they state any.
    documents.retain(|doc| !corpus.path.starts_with("silver/") || !doc.relations().is_empty());
    for doc in &mut documents {
        let mut relations = doc.relations().to_vec();
        relations.retain(|relation| relation.label != "No_Association");
        for relation in &mut relations {
            if !corpus.has_types {
                relation.label = "Related".into();
            } else if relation.label == "CID" {
                relation.label = "Positive_Correlation".into();
            }
        }
        doc.set_relations(relations)?;
    }
    Ok(documents)
}

fn schema(biored: &[Document]) -> Schema {
    let kinds = SIDES.as_flattened().iter().chain(&[Kind::Species, Kind::CellLine]);
    let rule = |rule: RelationRule| {
        let (one, other) = (Kind::of(&rule.subject)?, Kind::of(&rule.object)?);
        let sides = SIDES.into_iter().find(|&sides| sides == [one, other] || sides == [other, one]);
        let [subject, object] = sides?.map(Label::from);
        Some(RelationRule { label: rule.label, subject, object })
    };
    Schema {
        mentions: kinds.copied().map(Label::from).collect(),
        relations: Schema::infer(biored).relations.into_iter().filter_map(rule).collect(),
    }
}

/// BioRED lists a relation's concepts in any order, and a later table names the subjects.
fn put_subjects_first(workshop: &Workshop, biored: &mut [Document]) -> Result<()> {
    let mut reversed = HashSet::new();
    for line in workshop.open("corpora/biored/directions.tsv")?.lines() {
        if let [paper, one, other, subject] = line?.split('\t').collect::<Vec<_>>()[..] {
            let object = if subject == one { other } else { one };
            reversed.insert([paper, object, subject].map(str::to_owned));
        }
    }
    for doc in biored {
        let mut relations = doc.relations().to_vec();
        for relation in &mut relations {
            let key = [doc.id(), &relation.subject.id, &relation.object.id].map(str::to_owned);
            if reversed.contains(&key) {
                std::mem::swap(&mut relation.subject, &mut relation.object);
                for evidence in &mut relation.evidence {
                    std::mem::swap(&mut evidence.subject, &mut evidence.object);
                }
            }
        }
        doc.set_relations(relations)?;
    }
    Ok(())
}

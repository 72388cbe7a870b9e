//! Corpora in which a relation joins two concepts of an abstract.

use std::sync::LazyLock;

use genolit_core::{
    Document, Kind, Link, Mention, Model, Passage, PassageKind, RelationExtractor, Schema, Section,
    Span,
};
use genolit_relation::{Classifier, Level, RelationModel, Trainer};

use crate::{annotate_relations, build_document, summarize_relations, train_model};

/// Builds abstracts in which a disease is related to a gene, and to a variant in another sentence.
pub fn build_corpus() -> Vec<Document> {
    let mut rng = fastrand::Rng::with_seed(3);
    let build_paper = |id: usize| {
        let mut body = [
            "Loss of G1 causes D1.",
            "We found V1 in G1.",
            "Then G2 was weighed long before anyone had D1.",
            "Some had D2.",
        ];
        rng.shuffle(&mut body);
        let text = format!("G1 causes D1. {}", body.join(" "));
        annotate_relations(
            build_document(&id.to_string(), &text),
            &[["G1", "Link", "D1"], ["V1", "Link", "D1"]],
        )
    };
    (0..80).map(build_paper).collect()
}

pub static MODEL: LazyLock<RelationModel> = LazyLock::new(|| train_model(&build_corpus()));

fn extract_summaries(document: &Document) -> Vec<String> {
    summarize_relations(&Classifier::new(MODEL.clone()).extract(document))
}

/// Summarizes the assertion on every candidate pair of `document`, whatever its score.
pub fn list_assertions(document: &Document) -> Vec<String> {
    summarize_relations(&Classifier::new(MODEL.clone()).min_score(Some(0.0)).extract(document))
}

#[test]
fn relates_concepts_across_sentences() {
    assert_eq!(MODEL.level(), Level::Concepts);
    let text = "G5 causes D5. We found V5 in G5. Some had D6. Loss of G5 causes D5.";
    assert_eq!(
        extract_summaries(&build_document("new", text)),
        ["G5 Link D5 affirmed", "V5 Link D5 affirmed"]
    );
}

#[test]
fn requests_the_parses_of_sentences_with_a_pair() {
    let document =
        build_document("new", "G5 causes D5. We found V5 in G5. Some had D6. Then V5 causes D6.");
    assert_eq!(Classifier::new(MODEL.clone()).sentences_to_parse(&document), [0, 3]);
}

#[test]
fn a_finding_or_negation_supersedes_an_aim() {
    let aim = "We tested whether G1 causes D1.";
    let extract_after_aim =
        |text: &str| list_assertions(&build_document("new", &format!("{aim} {text}")));
    assert_eq!(extract_after_aim("It rained."), ["G1 Link D1 hedged"]);
    assert_eq!(extract_after_aim("Indeed G1 causes D1."), ["G1 Link D1 affirmed"]);
    assert_eq!(extract_after_aim("But G1 does not cause D1."), ["G1 Link D1 negated"]);
}

#[test]
fn each_assertion_has_its_own_evidence() {
    let document = build_document("new", "In men G1 causes D1. In women G1 does not cause D1.");
    let relations = Classifier::new(MODEL.clone()).min_score(Some(0.0)).extract(&document);
    assert_eq!(summarize_relations(&relations), ["G1 Link D1 affirmed", "G1 Link D1 negated"]);
    let list_subjects =
        |index: usize| Vec::from_iter(relations[index].evidence.iter().map(|pair| pair.subject));
    assert_eq!([0, 1].map(list_subjects), [[0], [2]]);
}

#[test]
fn a_cross_sentence_pair_takes_the_stance_on_its_rarer_entity() {
    let extract_with = |text: &str| {
        list_assertions(&build_document("new", &format!("D1 is rare. So is D1. {text}")))
    };
    assert_eq!(extract_with("Then V1 raised the risk."), ["V1 Link D1 affirmed"]);
    assert_eq!(extract_with("Then V1 showed no association."), ["V1 Link D1 negated"]);
    assert_eq!(extract_with("Then V1 was weighed."), ["V1 Link D1 hedged"]);
}

#[test]
fn a_sentence_classified_as_a_method_is_no_finding() {
    let build_abstract = |_| {
        let mut passages =
            [0..16, 17..32].map(|range| Passage::new(range.into(), PassageKind::Abstract));
        passages[0].heading = Some("METHODS".to_owned());
        passages[1].section = Some(Section::Results);
        let text = "We pipetted all. It rose higher.";
        let mut document = Document::with_passages("s", text, passages.to_vec()).unwrap();
        document.set_segmentation(genolit_tokenize::segment(text)).unwrap();
        document
    };
    let (corpus, abstracts) = (build_corpus(), Vec::from_iter((0..100).map(build_abstract)));
    let trainer = Trainer::new(Schema::infer(&corpus)).structured_abstracts(&abstracts);
    let classifier =
        Classifier::new(trainer.fit(&corpus, || {}).unwrap().model).min_score(Some(0.0));
    let extract_text =
        |text| summarize_relations(&classifier.extract(&build_document("new", text)));
    assert_eq!(extract_text("We pipetted all G1 into D1."), ["G1 Link D1 hedged"]);
    assert_eq!(extract_text("It rose higher with G1 in D1."), ["G1 Link D1 affirmed"]);
}

#[test]
fn a_phenotype_counts_as_a_disease_but_not_twice() {
    let build_phenotype = |start, end, id| {
        let mut mention = Mention::new(Span::new(start, end), Kind::Phenotype);
        mention.links.push(Link::new(id));
        mention
    };
    let mut document = build_document("new", "G1 causes D1 and short neck.");
    let mut mentions = document.take_mentions();
    mentions.extend([
        build_phenotype(10, 12, "HP:1"),
        build_phenotype(17, 27, "HP:2"),
        build_phenotype(23, 27, "HP:3"),
    ]);
    document.set_mentions(mentions).unwrap();
    assert_eq!(list_assertions(&document), ["G1 Link D1 affirmed", "G1 Link HP:2 affirmed"]);
}

#[test]
fn the_score_is_scaled_by_mention_confidence() {
    let compute_score = |confidence| {
        let mut document = build_document("new", "G1 causes D1.");
        let mut mentions = document.take_mentions();
        mentions[0].score = confidence;
        document.set_mentions(mentions).unwrap();
        Classifier::new(MODEL.clone()).min_score(Some(0.0)).extract(&document)[0].score.unwrap()
    };
    assert_eq!(compute_score(Some(0.5)), compute_score(None) / 2.0);
}

#[test]
fn the_model_does_not_depend_on_the_thread_count() {
    let train_with_threads = |thread_count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        pool.install(|| train_model(&build_corpus()).to_bytes("").unwrap())
    };
    assert!(train_with_threads(1) == train_with_threads(3));
}

#[test]
fn an_anaphor_stands_for_its_antecedent() {
    let classifier = Classifier::new(MODEL.clone());
    let list_parsed = |text| classifier.sentences_to_parse(&build_document("new", text));
    assert_eq!(list_parsed("D1 is rare. Loss of G1 causes the disorder."), [1]);
    assert_eq!(list_parsed("We cloned G1. Loss of this gene causes D1."), [1]);
    for text in [
        "We cloned G1 and G2. Loss of this gene causes D1.",
        "We cloned G1. Loss of the gene for a kinase causes D1.",
        "We cloned G1. It rained. It snowed. Loss of this gene causes D1.",
    ] {
        assert!(list_parsed(text).is_empty(), "{text}");
    }
    let document = build_document("new", "D1 is rare. Loss of G1 causes the disorder.");
    let relations = classifier.min_score(Some(0.0)).extract(&document);
    assert_eq!(summarize_relations(&relations), ["G1 Link D1 affirmed"]);
    assert_eq!((relations[0].evidence[0].subject, relations[0].evidence[0].object), (1, 0));
}

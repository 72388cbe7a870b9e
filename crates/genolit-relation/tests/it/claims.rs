//! The pair encoder, and the classifiers of claim, attribution and mechanism.

use std::sync::LazyLock;

use genolit_core::Attribution::{Cited, Own};
use genolit_core::Mechanism::{Causal, Protective};
use genolit_core::{Attribution, Mechanism, Model, RelationExtractor, Schema};
use genolit_relation::{Claim, ClaimLabel, Classifier, RelationModel, Trainer};

use crate::concepts::build_corpus;
use crate::{annotate_relations, build_document};

const STATEMENTS: [(&str, Claim, Option<Attribution>, Option<Mechanism>); 6] = [
    ("Here we show that G1 causes D1.", Claim::Finding, Some(Own), Some(Causal)),
    ("It is known that G1 causes D1.", Claim::Finding, Some(Cited), Some(Causal)),
    ("Here we show that G1 protects against D1.", Claim::Finding, Some(Own), Some(Protective)),
    ("Perhaps G1 may cause D1.", Claim::Hedge, None, None),
    ("Here we show that G1 does not cause D1.", Claim::Negation, None, None),
    ("G1 alters clearance in adults who have D1.", Claim::Unrelated, None, None),
];

/// A model with an encoder and claim classifiers, after a round trip through its stored form.
pub static MODEL: LazyLock<RelationModel> = LazyLock::new(|| {
    let corpus = build_corpus();
    let document = build_document("other", "G1 triggers D1. G2 bypasses D2.");
    let pretraining = vec![annotate_relations(document, &[["G1", "Unknown", "D1"]]); 200];
    let trainer = Trainer::new(Schema::infer(&corpus)).pretraining(&pretraining);
    let mut model = trainer.fit(&corpus, || {}).unwrap().model;
    let labelled =
        STATEMENTS.iter().cycle().take(120).map(|&(text, claim, attribution, mechanism)| {
            let label = ClaimLabel { sentence: 0, mentions: [0, 1], claim, attribution, mechanism };
            (build_document("labelled", text), vec![label])
        });
    assert_eq!(model.fit_claims(&Vec::from_iter(labelled)).unwrap().len(), 120);
    RelationModel::from_bytes(model.to_bytes("").unwrap()).unwrap()
});

fn describe_claims(text: &str) -> Vec<String> {
    let classifier = Classifier::new(MODEL.clone()).min_score(Some(0.0));
    Vec::from_iter(classifier.extract(&build_document("new", text)).iter().map(|relation| {
        format!("{} {:?} {:?}", relation.assertion.name(), relation.attribution, relation.mechanism)
    }))
}

#[test]
fn the_encoder_learns_wordings_from_the_pretraining_corpus() {
    let classifier = Classifier::new(MODEL.clone()).min_score(Some(0.0));
    let compute_score = |text| classifier.extract(&build_document("new", text))[0].score;
    assert!(compute_score("G7 triggers D7.") > compute_score("G7 bypasses D7."));
}

#[test]
fn a_finding_gets_its_attribution_and_mechanism() {
    for (text, expected) in [
        ("Here we show that G7 causes D7.", "affirmed Some(Own) Some(Causal)"),
        ("It is known that G7 causes D7.", "affirmed Some(Cited) Some(Causal)"),
        ("Here we show that G7 protects against D7.", "affirmed Some(Own) Some(Protective)"),
        ("Perhaps G7 may cause D7.", "hedged None None"),
        ("G7 alters clearance in adults who have D7.", "hedged None None"),
    ] {
        assert_eq!(describe_claims(text), [expected], "{text}");
    }
}

#[test]
fn a_relation_that_is_both_cited_and_shown_is_the_papers_own() {
    let text = "It is known that G7 causes D7. Here we show that G7 causes D7.";
    assert_eq!(describe_claims(text), ["affirmed Some(Own) Some(Causal)"]);
}

#[test]
fn overrides_hold_against_the_classifier() {
    for (text, expected) in [
        ("Here we show that the link of G7 with D7 was statistically non-significant.", "negated"),
        ("Here we show that smoking causes D7 independently of G7.", "hedged"),
        ("We enrolled adults with D7 secondary to loss of G7.", "affirmed"),
    ] {
        assert!(describe_claims(text)[0].starts_with(expected), "{text}");
    }
}

#[test]
fn mentions_that_respectively_separates_get_no_relation() {
    assert_eq!(describe_claims("G1 and G2 cause D1 and D2, respectively.").len(), 2);
}

#[test]
fn a_finding_that_the_next_sentence_takes_back_is_hedged() {
    let describe =
        |next| describe_claims(&format!("Here we show that G7 causes D7. {next}")).remove(0);
    assert_eq!(describe("However, this association was not replicated."), "hedged None None");
    assert!(describe("This was not replicated for G8.").starts_with("affirmed"));
    assert!(describe("This was replicated.").starts_with("affirmed"));
}

#[test]
fn a_negation_for_one_subgroup_does_not_negate_the_relation() {
    for (text, expected) in [
        ("Here we show that G7 does not cause D7 in women, but it does in men.", "affirmed"),
        ("Here we show that G7 causes D7. This was not replicated in women.", "affirmed"),
        ("Here we show that G7 does not cause D7 in women.", "negated"),
        (
            "Here we show that G7 does not cause D7 in women. G7 was linked to height in men.",
            "negated",
        ),
        ("Here we show that G7 does not cause D7 in women. D7 risk was higher in men.", "negated"),
        ("Here we show that G7 causes D7 in women. This was not replicated in women.", "hedged"),
        ("Here we show that G7 causes D7. This was not replicated in men or women.", "hedged"),
    ] {
        assert!(describe_claims(text)[0].starts_with(expected), "{text}");
    }
    let text = "Here we show that G7 does not cause D7 in women. G7 raised the risk in men.";
    assert!(!describe_claims(text)[0].starts_with("negated"));
}

#[test]
fn a_ratio_alone_states_a_relation() {
    let classifier = Classifier::new(MODEL.clone());
    let count_relations = |text| classifier.extract(&build_document("new", text)).len();
    assert_eq!(count_relations("G2 bypasses D2 (odds ratio 1.5)."), 1);
    assert_eq!(count_relations("G2 bypasses D2."), 0);
}

#[test]
fn the_network_relates_concepts_across_sentences_and_explains_its_score() {
    let text = "G5 causes D5. We found V5 in G5. Some had D6. Loss of G5 causes D5.";
    let relations =
        Classifier::new(MODEL.clone()).explain(true).extract(&build_document("new", text));
    let pairs = relations.iter().map(|relation| [&relation.subject.id, &relation.object.id]);
    assert_eq!(Vec::from_iter(pairs), [["G5", "D5"], ["V5", "D5"]]);
    assert!(!relations[1].reasons.is_empty());
}

//! Corrections from a curator's decisions.

use std::collections::BTreeMap;

use genolit_core::{Document, Format, Link, Model, ModelFile, Relation, RelationExtractor};
use genolit_maxent::{Feature, MaxEnt};
use genolit_relation::{Classifier, Corrections, TrainError};

use crate::concepts::MODEL;
use crate::{build_document, summarize_relations};

fn build_classifier(corrections: Option<Corrections>) -> Classifier {
    Classifier::new(MODEL.clone()).corrected(corrections).min_score(Some(0.0))
}

/// Builds a review of `text`, in which `decide` accepts, rejects or skips each relation.
fn build_review(text: &str, decide: impl Fn(&Relation) -> Option<bool>) -> Document {
    review_document(build_document("review", text), decide)
}

fn review_document(mut document: Document, decide: impl Fn(&Relation) -> Option<bool>) -> Document {
    let candidates = build_classifier(None).extract(&document);
    let select = |is_accepted| {
        candidates
            .iter()
            .filter(|relation| decide(relation) == Some(is_accepted))
            .cloned()
            .collect()
    };
    document.set_relations(select(true)).unwrap();
    document.set_rejected_relations(select(false)).unwrap();
    document
}

fn learn_corrections(reviews: &[Document]) -> Corrections {
    build_classifier(None).learn(reviews).unwrap().corrections
}

fn list_scores(corrections: Option<Corrections>, text: &str) -> Vec<f32> {
    let relations = build_classifier(corrections).extract(&build_document("new", text));
    relations.iter().map(|relation| relation.score.unwrap()).collect()
}

fn build_text(number: usize) -> String {
    format!("G{number} causes D{number}. We found V{number} in G{number}.")
}

#[test]
fn a_decision_holds_in_its_own_paper_and_survives_storage() {
    let corrections = learn_corrections(&[build_review(&build_text(1), |relation| {
        Some(relation.subject.id == "G1")
    })]);
    let stored = Corrections::from_bytes(corrections.to_bytes("").unwrap()).unwrap();
    assert_eq!(list_scores(Some(stored.clone()), &build_text(1)), [1.0, 0.0]);
    let corrected = Classifier::new(MODEL.clone()).corrected(Some(stored));
    assert_eq!(
        summarize_relations(&corrected.extract(&build_document("", &build_text(1)))),
        ["G1 Link D1 affirmed"]
    );
}

#[test]
fn rejections_alone_lower_similar_relations_but_not_the_undecided() {
    let decide = |relation: &Relation| relation.subject.id.starts_with('V').then_some(false);
    let reviews = Vec::from_iter((0..100).map(|number| build_review(&build_text(number), decide)));
    let [gene, variant] = list_scores(Some(learn_corrections(&reviews)), &build_text(99))[..]
    else {
        panic!()
    };
    assert!(gene > 0.9 && variant < 0.5, "{gene} {variant}");
}

#[test]
fn an_accepted_negation_does_not_change_affirmed_scores() {
    let corrections =
        learn_corrections(&[build_review("G1 does not cause D1. It rained.", |_| Some(true))]);
    let [before, after] = [None, Some(corrections.clone())]
        .map(|corrections| list_scores(corrections, &build_text(1)));
    assert!(before.iter().zip(after).all(|(before, after)| (before - after).abs() < 1e-3));
    let negated_text = "G2 does not cause D2. It rained.";
    assert!(list_scores(Some(corrections), negated_text) > list_scores(None, negated_text));
}

#[test]
fn a_later_round_adds_only_what_is_new() {
    let first = [build_review(&build_text(1), |_| Some(false))];
    let add_round = |reviews: &[Document]| {
        Some(build_classifier(Some(learn_corrections(&first))).learn(reviews).unwrap().corrections)
    };
    assert_eq!(
        list_scores(add_round(&first), &build_text(9)),
        list_scores(Some(learn_corrections(&first)), &build_text(9))
    );
    assert_eq!(
        list_scores(add_round(&[build_review(&build_text(2), |_| Some(false))]), &build_text(1)),
        [0.0, 0.0]
    );
    assert_eq!(
        list_scores(add_round(&[build_review(&build_text(1), |_| Some(true))]), &build_text(1)),
        [1.0, 1.0]
    );
}

#[test]
fn reviews_without_a_decision_are_an_error() {
    let result = build_classifier(None).learn(&[build_review(&build_text(1), |_| None)]);
    assert_eq!(result.unwrap_err(), TrainError::NoDecisions);
}

/// Returns a document in which each mention in `links` has those ids in place of its own text.
fn build_relinked(text: &str, links: &[(&str, &[&str])]) -> Document {
    let mut document = build_document("relinked", text);
    let mut mentions = document.mentions().to_vec();
    for mention in &mut mentions {
        if let Some((_, ids)) = links.iter().find(|(name, _)| *name == &text[mention.span]) {
            mention.links = ids.iter().copied().map(Link::new).collect();
        }
    }
    document.set_mentions(mentions).unwrap();
    document
}

/// Returns each decided relation as "subject object score", after a round trip through storage.
fn list_decided(corrections: &Corrections, document: &Document) -> Vec<String> {
    let stored = Corrections::from_bytes(corrections.to_bytes("").unwrap()).unwrap();
    let relations = build_classifier(Some(stored)).extract(document);
    let describe = |relation: &Relation| {
        let score = relation.score.filter(|score| [0.0, 1.0].contains(score))?;
        Some(format!("{} {} {score}", relation.subject.id, relation.object.id))
    };
    relations.iter().filter_map(describe).collect()
}

fn reject_object(id: &str) -> impl Fn(&Relation) -> Option<bool> {
    move |relation| (relation.object.id == id).then_some(false)
}

#[test]
fn decisions_survive_changes_of_white_space_and_document_id() {
    let text = "Über G1 causes D1. We found V1 in G1.";
    let corrections =
        learn_corrections(&[build_review(text, |relation| Some(relation.subject.id == "G1"))]);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let mut append_space =
            |word| [word, rng.choice([" ", "  ", "\r\n", "\u{a0}", "\t"]).unwrap()];
        let changed: String = text.split(' ').flat_map(&mut append_space).collect();
        let document = build_relinked(&format!("\n{changed}"), &[("D1", &["new"])]);
        assert_eq!(list_decided(&corrections, &document), ["G1 new 1", "V1 new 0"], "{changed:?}");
    }
}

#[test]
fn papers_with_one_document_id_share_no_decisions() {
    let corrections =
        learn_corrections(&[build_review("G1 causes D1. It rained.", |_| Some(false))]);
    assert_eq!(
        list_decided(&corrections, &build_document("review", "G1 causes D1. It snowed.")),
        [""; 0]
    );
}

#[test]
fn a_rejection_follows_its_mentions_when_ids_are_replaced_added_or_removed() {
    let text = "G1 causes D1. G1 causes D2.";
    let linked = learn_corrections(&[build_review(text, reject_object("D1"))]);
    let replaced = build_relinked(text, &[("G1", &["gene"]), ("D1", &["disease"])]);
    assert_eq!(list_decided(&linked, &replaced), ["gene disease 0"]);
    let unlinked = build_relinked(text, &[("D1", &[])]);
    assert_eq!(list_decided(&linked, &unlinked), ["G1 #1 0"]);
    let corrections = learn_corrections(&[review_document(unlinked, reject_object("#1"))]);
    assert_eq!(list_decided(&corrections, &replaced), ["gene disease 0"]);
}

#[test]
fn a_mention_index_does_not_identify_an_argument() {
    let mut document = build_relinked("G1 causes D1. G1 causes D2.", &[("D1", &[]), ("D2", &[])]);
    let corrections = learn_corrections(&[review_document(document.clone(), reject_object("#1"))]);
    document.set_mentions(document.mentions()[2..].to_vec()).unwrap();
    assert_eq!(
        summarize_relations(&build_classifier(None).extract(&document)),
        ["G1 Link #1 affirmed"]
    );
    assert_eq!(list_decided(&corrections, &document), [""; 0]);
}

#[test]
fn a_decision_does_not_spread_to_other_concepts_of_its_mention() {
    let text = "G1 causes D1. It rained.";
    let build = |ids| build_relinked(text, &[("D1", ids)]);
    let single = learn_corrections(&[review_document(build(&["a"]), reject_object("a"))]);
    assert_eq!(list_decided(&single, &build(&["a", "b"])), ["G1 a 0"]);
    let composite = learn_corrections(&[review_document(build(&["a", "b"]), reject_object("a"))]);
    assert_eq!(list_decided(&composite, &build(&["c", "b"])), ["G1 c 0"]);
    assert_eq!(list_decided(&composite, &build(&["b"])), [""; 0]);
}

#[test]
fn a_merged_concept_is_rejected_only_by_its_best_evidence_and_an_acceptance_prevails() {
    let text = "G1 causes D1. Then G1 was weighed long before anyone had D2.";
    let merged = build_relinked(text, &[("D1", &["merged"]), ("D2", &["merged"])]);
    let decide = |first, second| {
        let get_decision =
            |relation: &Relation| if relation.object.id == "D1" { first } else { second };
        list_decided(&learn_corrections(&[build_review(text, get_decision)]), &merged)
    };
    assert_eq!(decide(Some(false), None), ["G1 merged 0"]);
    assert_eq!(decide(None, Some(false)), [""; 0]);
    assert_eq!(decide(Some(true), Some(false)), ["G1 merged 1"]);
}

#[test]
fn a_later_decision_overrides_one_under_an_earlier_id() {
    let text = "G1 causes D1. It rained.";
    let relinked = build_relinked(text, &[("D1", &["new"])]);
    let reviews =
        [build_review(text, |_| Some(true)), review_document(relinked.clone(), |_| Some(false))];
    let learned = build_classifier(None).learn(&reviews).unwrap();
    assert_eq!((learned.accepted, learned.rejected, learned.out_of_reach), (0, 1, 0));
    assert_eq!(list_decided(&learned.corrections, &relinked), ["G1 new 0"]);
}

#[test]
fn a_decision_on_a_relation_type_outside_the_schema_is_not_applied() {
    let mut document = build_review(&build_text(1), |relation| Some(relation.subject.id == "G1"));
    let mut rejected = document.rejected_relations().unwrap().to_vec();
    rejected[0].label = Relation::HAS_DISEASE.into();
    document.set_rejected_relations(rejected).unwrap();
    let learned = build_classifier(None).learn(std::slice::from_ref(&document)).unwrap();
    assert_eq!(learned.out_of_reach, 1);
    assert_eq!(list_decided(&learned.corrections, &document), ["G1 D1 1"]);
}

#[test]
fn version_1_decisions_hold_through_later_rounds() {
    let key = Feature::new(&build_text(1)).with(("D1", "G1", 0usize));
    let rounds: [Vec<(MaxEnt, f32, [f32; 2])>; 2] = Default::default();
    let file = ModelFile::new(&(MODEL.schema(), rounds, BTreeMap::from([(key, false)]))).unwrap();
    let bytes = file.to_bytes(Format { kind: "reviews", version: 1 }, "").unwrap();
    let version_1 = Corrections::from_bytes(bytes).unwrap();
    let add_round =
        |review| build_classifier(Some(version_1.clone())).learn(&[review]).unwrap().corrections;
    let document = build_document("first", &build_text(1));
    assert_eq!(list_decided(&version_1, &document), ["G1 D1 0"]);
    assert_eq!(
        list_decided(&add_round(build_review(&build_text(2), |_| Some(true))), &document),
        ["G1 D1 0"]
    );
    let overridden = add_round(build_review(&build_text(1), |_| Some(true)));
    assert_eq!(list_decided(&overridden, &document), ["G1 D1 1", "V1 D1 1"]);

    // Repeating a hashed decision makes it survive relinking, and is not learned a second time.
    let repeated = add_round(build_review(&build_text(1), |relation| {
        (relation.subject.id == "G1").then_some(false)
    }));
    assert_eq!(
        list_decided(&repeated, &build_relinked(&build_text(1), &[("D1", &["new"])])),
        ["G1 new 0"]
    );
    assert_eq!(
        list_scores(Some(repeated), &build_text(9)),
        list_scores(Some(version_1.clone()), &build_text(9))
    );
}

#[test]
fn an_accepted_relation_keeps_its_evidence_when_a_nearer_mention_gets_its_id() {
    let text = "In D1 or D2 we saw that G1 causes it. It rained.";
    let review = build_review(text, |relation| (relation.object.id == "D1").then_some(true));
    let expected = &review.relations()[0].evidence[0];
    let mut relinked = build_document("review", text);
    let mut mentions = relinked.take_mentions();
    mentions[1].links = vec![Link::new("D1")];
    relinked.set_mentions(mentions).unwrap();
    let get_best_object =
        |corrections| build_classifier(corrections).extract(&relinked)[0].evidence[0].object;
    assert_ne!(get_best_object(None), expected.object);
    assert_eq!(
        get_best_object(Some(learn_corrections(std::slice::from_ref(&review)))),
        expected.object
    );
}

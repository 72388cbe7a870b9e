//! A review's corrections and decisions, when it is read and when its paper is annotated again.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// The pipeline reads a copy of this text without the ligature, in which offsets differ.
const TEXT: &str = "We conﬁrm that the β-cell gene MLH1 causes Lynch syndrome. \
    The MLH1 variant c.350C>T was found once. BRCA1 mutations cause breast cancer.";

/// Returns the code points of the first `phrase` in [`TEXT`].
fn find_span(phrase: &str) -> Value {
    let start = TEXT[..TEXT.find(phrase).unwrap()].chars().count();
    json!({"start": start, "end": start + phrase.chars().count()})
}

/// Returns a sandbox with the paper, and a review of it that has no decision.
fn create_review() -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    let mut review =
        sandbox.write("in.txt", TEXT).run_ok("extract in.txt").parse_documents().remove(0);
    review["rejected"] = json!([]);
    (sandbox, review)
}

fn train_and_rerun(sandbox: &Sandbox, review: &Value) -> Value {
    sandbox.write("reviews.jsonl", review.to_string());
    sandbox.run_ok("train relations reviews.jsonl -o models");
    sandbox.write("wrapped.txt", TEXT.replace(". ", ".\r\n\r\n"));
    sandbox.run_ok("extract wrapped.txt --models models").parse_documents().remove(0)
}

fn list_associations(document: &Value) -> Vec<String> {
    let relations = document["relations"].as_array().unwrap().iter();
    let associations = relations.filter(|relation| {
        relation["subject"]["type"] == "Gene" && relation["object"]["type"] == "Disease"
    });
    let mut names = Vec::from_iter(
        associations.map(|relation| relation["subject"]["name"].as_str().unwrap().to_owned()),
    );
    names.sort();
    names.dedup();
    names
}

#[test]
fn a_later_correction_replaces_or_continues_an_earlier_one() {
    let (sandbox, mut review) = create_review();
    review["relations"] = json!([]);
    for (replaced_id, id, name) in [
        ("NCBIGene:672", "NCBIGene:675", "BRCA2"),
        ("NCBIGene:675", "NCBIGene:79728", "PALB2"),
        ("NCBIGene:672", "NCBIGene:472", "ATM"),
    ] {
        review["curation"] = json!({"links": [{
            "type": "Gene",
            "spans": [find_span("BRCA1")],
            "replaces": [replaced_id],
            "target": {"id": id, "name": name},
        }]});
        let names = list_associations(&train_and_rerun(&sandbox, &review));
        assert!(
            names.contains(&name.to_owned()) && !names.contains(&"BRCA1".to_owned()),
            "{names:?}"
        );
    }
}

#[test]
fn a_corrected_diagnosis_stays_a_diagnosis() {
    let text = "The MLH1 variant c.350C>T was found in a 40-year-old woman with colorectal cancer.";
    let sandbox = Sandbox::new();
    let mut review =
        sandbox.write("in.txt", text).run_ok("extract in.txt").parse_documents().remove(0);
    review["curation"] = json!({"links": [{
        "type": "Disease",
        "spans": [review["individuals"][0]["diagnosis"]["evidence"]],
        "replaces": ["MESH:D015179", "MONDO:0005575", "OMIM:114500"],
        "target": {"id": "MESH:D003110", "name": "colon cancer", "equivalents": ["MONDO:0021063"]},
    }]});
    sandbox.write("reviews.jsonl", review.to_string());
    let table = sandbox.run_ok("extract reviews.jsonl --to individuals").stdout;
    assert!(table.contains(",colon cancer,MONDO:0021063,"), "{table}");
}

#[test]
fn a_rejected_relation_stays_out_of_a_text_with_ligatures() {
    let (sandbox, mut review) = create_review();
    let relations = review["relations"].take();
    let is_rejected = |relation: &&Value| relation["subject"]["name"] == "BRCA1";
    review["rejected"] =
        relations.as_array().unwrap().iter().filter(is_rejected).cloned().collect();
    review["relations"] = json!([]);
    assert_eq!(list_associations(&train_and_rerun(&sandbox, &review)), ["MLH1"]);
    for command in ["extract reviews.jsonl", "extract reviews.jsonl --given-mentions"] {
        let annotated = sandbox.run_ok(command).parse_documents().remove(0);
        assert_eq!(list_associations(&annotated), ["MLH1"], "{command}");
    }
}

#[test]
fn a_decided_mention_keeps_its_stored_span() {
    let (sandbox, mut review) = create_review();
    // An earlier recognizer took "cancer" where this one takes "breast cancer".
    let mentions = review["mentions"].as_array_mut().unwrap().iter_mut();
    for mention in mentions.filter(|mention| mention["text"] == "breast cancer") {
        (mention["start"], mention["text"]) =
            (find_span("cancer")["start"].take(), json!("cancer"));
    }
    let rerun = train_and_rerun(&sandbox, &review);
    for document in [rerun, sandbox.run_ok("extract reviews.jsonl").parse_documents().remove(0)] {
        let mut relations = document["relations"].as_array().unwrap().iter();
        let relation = relations.find(|relation| {
            relation["subject"]["name"] == "BRCA1" && relation["object"]["type"] == "Disease"
        });
        let index = relation.unwrap()["evidence"][0]["object"].as_u64().unwrap() as usize;
        assert_eq!(document["mentions"][index]["text"], "cancer");
    }
}

#[test]
fn removing_a_rejected_variant_keeps_the_other_evidence() {
    let (sandbox, mut review) = create_review();
    let decision =
        json!({"decision": "rejected", "name": "c.350C>T", "spans": [find_span("c.350C>T")]});
    review["curation"] = json!({"variants": [decision]});
    let rerun = train_and_rerun(&sandbox, &review);
    let converted = sandbox.run_ok("convert reviews.jsonl --to jsonl").parse_documents().remove(0);
    assert_eq!(converted["curation"]["variants"], review["curation"]["variants"]);
    for document in [rerun, converted] {
        let mentions = document["mentions"].as_array().unwrap();
        assert!(mentions.iter().all(|mention| mention["type"] != "Variant"));
        let mut relations = document["relations"].as_array().unwrap().iter();
        let last = relations.rfind(|relation| relation["subject"]["name"] == "BRCA1").unwrap();
        assert_eq!(
            mentions[last["evidence"][0]["subject"].as_u64().unwrap() as usize]["text"],
            "BRCA1"
        );
    }
}

#[test]
fn rejecting_one_sibling_keeps_the_group_apart_from_the_other() {
    let text = "Two siblings with Dravet syndrome.\nPatient 1 is a 5-year-old girl with seizures \
        and ataxia. She carried the de novo SCN1A variant c.2836C>T (p.Arg946Cys). Patient 2 is a \
        7-year-old boy with microcephaly. He was heterozygous for SCN1A c.664C>T (p.Arg222Ter).";
    let sandbox = Sandbox::new();
    sandbox.write("in.jsonl", json!({"id": "case", "text": text}).to_string());
    let mut review = sandbox.run_ok("extract in.jsonl").parse_documents().remove(0);
    let spans = review["individuals"][0]["references"].clone();
    review["curation"] =
        json!({"individuals": [{"decision": "rejected", "name": "Patient 1", "spans": spans}]});
    sandbox.write("reviews.jsonl", review.to_string());
    let relations = sandbox.run_ok("extract reviews.jsonl --to tsv").stdout;
    assert!(relations.contains("Has_Size"), "{relations}");
    let variants = sandbox.run_ok("extract reviews.jsonl --to variants").stdout;
    assert!(variants.contains(",He,,7-year-old,"), "{variants}");
}

#[test]
fn an_invalid_curation_fails_only_its_record() {
    let (sandbox, review) = create_review();
    let spans = json!([{"start": 5, "end": 9999}]);
    for curation in
        [json!({"variants": [{"decision": "rejected", "name": "", "spans": spans}]}), json!(3)]
    {
        let mut invalid = review.clone();
        invalid["curation"] = curation;
        let run = sandbox
            .write("reviews.jsonl", format!("{invalid}\n{review}\n"))
            .run("convert reviews.jsonl --to jsonl");
        assert!(run.status == 1 && run.stderr.contains("\"curation\""), "{run:?}");
        assert_eq!(run.parse_documents().len(), 1);
    }
}

//! Documents round-trip through serde, and invalid ones are rejected. The text is invented.

use genolit_core::{
    Abbreviation, Assertion, Attribution, Cell, Document, Evidence, IdType, KeyGene, Kind, Link,
    Markup, Mechanism, Mention, PaperIds, Parse, Passage, PassageKind, Reason, RecordStatus,
    Relation, Section, Segmentation, Sentence, Span, Statistics, Word,
};
use serde_json::{Value, json};

/// Returns a document in which every layer has a value.
fn create_document() -> Document {
    let mut passage = Passage::new(Span::new(0, 15), PassageKind::Cell);
    passage.cell = Some(Cell { rows: 0..1, columns: 0..2, is_header: false });
    let mut doc = Document::with_passages("7", "β1 causes gout", vec![passage]).unwrap();
    let tokens = [0..3, 4..10, 11..15].map(Span::from);
    let mut sentence = Sentence::new(Span::new(0, 15), 0..3);
    sentence.section = Some(Section::Results);
    let words =
        [Some(1), None, Some(1)].map(|head| Word { head, tag: "NN".into(), ..Word::default() });
    sentence.parse = Parse::new(words.into());
    let abbreviations = vec![Abbreviation { short: tokens[0], long: tokens[1] }];
    let segmentation =
        Segmentation { tokens: tokens.into(), sentences: vec![sentence], abbreviations };
    doc.set_segmentation(segmentation).unwrap();

    let mut variant = Mention::new(tokens[0], Kind::Variant);
    variant.fragments = vec![Span::new(0, 2), Span::new(2, 3)];
    variant.links.push(Link::new("dbSNP:rs1"));
    variant.variant.get_or_insert_default().zygosity = Some("homozygous".into());
    doc.set_mentions(vec![variant, Mention::new(tokens[2], Kind::Disease)]).unwrap();
    let [subject, object] = [0, 1].map(|index| doc.concepts()[index].argument.clone());
    let mut relation = Relation::new("Association", subject, object, vec![Evidence::new(0, 1)]);
    (relation.assertion, relation.score) = (Assertion::Hedged, Some(0.3));
    relation.statistics = Some(Statistics { ci: Some([1.5, 2.0]), ..Statistics::default() });
    (relation.attribution, relation.mechanism) = (Some(Attribution::Own), Some(Mechanism::Causal));
    relation.reasons.push(Reason { feature: "causes".into(), weight: 0.7 });
    doc.set_relations(vec![relation.clone()]).unwrap();
    doc.set_rejected_relations(vec![relation]).unwrap();
    doc.set_key_genes(vec![KeyGene {
        id: "1".into(),
        name: "β1".into(),
        disease: None,
        score: 0.5,
    }]);

    let (mut markup, mut status) = (Markup::default(), RecordStatus::default());
    markup.fields.push(("source".into(), "invented".into()));
    (status.version, status.is_retracted) = (Some(2), true);
    doc.set_markup(markup);
    doc.set_record_status(status);
    doc.set_id_type(IdType::Local);
    doc.set_paper_ids(PaperIds::infer("PMC12"));
    doc
}

#[test]
fn documents_round_trip_through_json_and_bincode() {
    for doc in [create_document(), Document::new("", ""), Document::deletion("8")] {
        let json = serde_json::to_string(&doc).unwrap();
        assert_eq!(serde_json::from_str::<Document>(&json).unwrap(), doc);

        let config = bincode::config::standard();
        let bytes = bincode::serde::encode_to_vec(&doc, config).unwrap();
        let (decoded, _): (Document, _) =
            bincode::serde::decode_from_slice(&bytes, config).unwrap();
        assert_eq!(decoded, doc);
        assert_eq!(decoded.concepts(), doc.concepts());
    }
}

#[test]
fn invalid_layers_are_rejected_with_their_cause() {
    for (pointer, value, expected) in [
        ("/text", json!("short"), "passage at bytes 0..15"),
        ("/segmentation/tokens/0/start", json!(1), "token at bytes 1..3"),
        ("/segmentation/abbreviations/0/long/end", json!(99), "abbreviation at bytes 4..99"),
        ("/segmentation/sentences/0/tokens/end", json!(2), "every token"),
        ("/segmentation/sentences/0/parse", json!([]), "sentence 0"),
        ("/segmentation/sentences/0/parse/0/head", json!(3), "out of range"),
        ("/segmentation/sentences/0/parse/1/head", json!(0), "cycle"),
        ("/mentions/1/span/end", json!(4), "mention at bytes 11..4"),
        ("/mentions/0/fragments/0/end", json!(1), "fragment at bytes 0..1"),
        ("/relations/0/evidence/0/object", json!(2), "relation 0"),
        ("/rejected/0/evidence", json!([]), "relation 0"),
    ] {
        let mut forged = serde_json::to_value(create_document()).unwrap();
        *forged.pointer_mut(pointer).unwrap() = value;
        let message = serde_json::from_value::<Document>(forged).unwrap_err().to_string();
        assert!(message.contains(expected), "{pointer}: {message}");
    }
}

fn mutate_integers(value: &mut Value, rng: &mut fastrand::Rng) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| mutate_integers(item, rng)),
        Value::Object(fields) => fields.values_mut().for_each(|field| mutate_integers(field, rng)),
        _ if value.is_u64() && rng.u8(..20) == 0 => {
            *value = json!(if rng.u8(..8) == 0 { usize::MAX } else { rng.usize(..18) });
        }
        _ => {}
    }
}

#[test]
fn every_accepted_mutation_has_valid_spans_and_indices() {
    let original = serde_json::to_value(create_document()).unwrap();
    let (mut rng, mut accepted_count) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let mut forged = original.clone();
        mutate_integers(&mut forged, &mut rng);
        let Ok(doc) = serde_json::from_value::<Document>(forged) else { continue };
        accepted_count += 1;
        let spans = doc.mentions().iter().map(|mention| &mention.span).chain(doc.tokens());
        assert!(spans.into_iter().all(|span| doc.text().get(span.range()).is_some()));
        for sentence in doc.sentences() {
            let words = sentence.parse.as_ref().unwrap().words();
            assert_eq!(words.len(), doc.tokens()[sentence.tokens.clone()].len());
            assert!(words.iter().filter_map(|word| word.head).all(|head| head < words.len()));
        }
        for pair in doc.relations().iter().flat_map(|relation| &relation.evidence) {
            assert!(pair.subject.max(pair.object) < doc.mentions().len());
        }
    }
    assert!((100..1900).contains(&accepted_count), "{accepted_count}");
}

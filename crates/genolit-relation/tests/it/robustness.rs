//! Malformed documents and corrupt models.

use genolit_core::{Document, Kind, Link, Mention, Model, Parse, RelationExtractor, Span, Word};
use genolit_relation::{Classifier, RelationModel, Rules, relation_terms};

use crate::concepts::MODEL;
use crate::{build_document, claims, mentions, summarize_relations, train_model};

fn build_extractors() -> [Box<dyn RelationExtractor>; 4] {
    let build_classifier =
        |model| Box::new(Classifier::new(model).min_score(Some(0.0)).explain(true));
    let rules = Box::new(Rules::for_model(&MODEL, relation_terms()));
    [
        build_classifier(MODEL.clone()),
        build_classifier(claims::MODEL.clone()),
        build_classifier(train_model(&mentions::build_corpus())),
        rules,
    ]
}

/// Builds a document whose mentions split tokens, cross sentences or cover only spaces. Some of
/// its sentences have a random parse.
fn generate_document(rng: &mut fastrand::Rng) -> Document {
    let words = [
        "A",
        "causes",
        "not",
        "β",
        "and",
        "with",
        "between",
        "/",
        ". The",
        "respectively",
        "the gene",
        "this disease",
    ];
    let text = Vec::from_iter((0..rng.usize(1..40)).map(|_| words[rng.usize(..words.len())]));
    let mut document = build_document("random", &text.join(" "));
    let bounds = Vec::from_iter(
        document.text().char_indices().map(|(offset, _)| offset).chain([document.text().len()]),
    );
    let mut mentions = Vec::new();
    for _ in 0..rng.usize(..10) {
        let start = rng.usize(..bounds.len() - 1);
        let span =
            Span::new(bounds[start], bounds[(start + rng.usize(1..9)).min(bounds.len() - 1)]);
        let kinds = [Kind::Gene, Kind::Variant, Kind::Disease, Kind::Phenotype, Kind::Species];
        let mut mention = Mention::new(span, kinds[rng.usize(..kinds.len())]);
        mention.links.extend((0..rng.usize(..3)).map(|_| Link::new(rng.usize(..6).to_string())));
        mentions.push(mention);
    }
    document.set_mentions(mentions).unwrap();
    for sentence in (0..document.sentences().len()).step_by(2) {
        let roles = ["nsubj", "dobj", "prep", "pobj", "conj", "advcl", "neg"];
        let build_word = |index: usize| Word {
            head: (index > 0).then(|| rng.usize(..index)),
            dependency: roles[rng.usize(..roles.len())].into(),
            ..Word::default()
        };
        let words = (0..document.sentences()[sentence].tokens.len()).map(build_word).collect();
        document.set_parse(sentence, Parse::new(words).unwrap()).unwrap();
    }
    document
}

#[test]
fn any_document_gives_well_formed_relations_regardless_of_earlier_documents() {
    let (mut rng, extractors) = (fastrand::Rng::with_seed(5), build_extractors());
    for _ in 0..400 {
        let (mut document, unrelated) = (generate_document(&mut rng), generate_document(&mut rng));
        for extractor in &extractors {
            let relations = extractor.extract(&document);
            extractor.extract(&unrelated);
            assert_eq!(extractor.extract(&document), relations);

            let concepts = document.concepts();
            for relation in &relations {
                assert!(relation.score.is_none_or(|score| (0.0..=1.0).contains(&score)));
                let find_concept = |argument| {
                    concepts.iter().find(|concept| concept.argument == argument).unwrap()
                };
                let arguments =
                    [relation.subject.clone(), relation.object.clone()].map(find_concept);
                for evidence in &relation.evidence {
                    assert!(arguments[0].mentions.contains(&evidence.subject));
                    assert!(arguments[1].mentions.contains(&evidence.object));
                }
            }
            document.set_relations(relations).unwrap();
        }
    }
}

#[test]
fn text_without_tokens_has_no_relations() {
    for extractor in build_extractors() {
        assert!(extractor.extract(&Document::new("unsegmented", "G1 causes D1.")).is_empty());
        assert!(extractor.extract(&build_document("empty", "")).is_empty());
    }
}

#[test]
fn dense_and_long_texts_have_bounded_candidates() {
    let classifier = Classifier::new(MODEL.clone()).min_score(Some(0.0));
    for separator in [" ", ". "] {
        let pairs = Vec::from_iter((0..500).map(|n| format!("G{n} causes D{n}")));
        let relations = classifier.extract(&build_document("long", &pairs.join(separator)));
        assert!((450..500 * 40).contains(&relations.len()), "{}", relations.len());
    }
}

#[test]
fn a_very_long_line_is_read_in_windows() {
    let filler = "and so on ".repeat(10_000);
    let text = format!("G1 causes D1 {filler} G2 causes D2 {filler} G3 causes D3. G4 causes D4.");
    let relations =
        Classifier::new(MODEL.clone()).min_score(Some(0.0)).extract(&build_document("", &text));
    assert_eq!(
        summarize_relations(&relations),
        [1, 2, 3, 4].map(|n| format!("G{n} Link D{n} affirmed"))
    );
}

#[test]
fn a_very_long_line_of_mentions_gives_one_relation_for_its_pair() {
    let document = build_document("long", &"G1 causes D1 ".repeat(10_000));
    let relations = Classifier::new(MODEL.clone()).min_score(Some(0.0)).extract(&document);
    assert_eq!(summarize_relations(&relations), ["G1 Link D1 affirmed"]);
}

#[test]
fn a_forged_model_is_rejected_or_runs_without_panic() {
    let file = MODEL.encode().unwrap().to_bytes(RelationModel::FORMAT, "").unwrap();
    let (mut rng, document) =
        (fastrand::Rng::with_seed(9), build_document("1", "G1 causes D1. V1 too."));
    let mut rejected_count = 0;
    for _ in 0..300 {
        let mut forged = file.clone();
        forged[rng.usize(24..file.len())] = rng.u8(..);
        let checksum = crc32fast::hash(&forged[24..]);
        forged[12..16].copy_from_slice(&checksum.to_le_bytes());
        match RelationModel::from_bytes(forged) {
            Ok(model) => drop(Classifier::new(model).explain(true).extract(&document)),
            Err(_) => rejected_count += 1,
        }
    }
    assert!((1..300).contains(&rejected_count));
}

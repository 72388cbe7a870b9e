use genolit_core::{Assertion, Document, Kind, Mention, Model, Ranker, Span};
use genolit_rank::{DEFAULT_SIMILARITY, Error, KeyGeneRanker, Lesson, RankerTrainer, Templates};

use crate::{paper, relate, segmented};

fn corpus() -> Vec<Document> {
    let annotated = |number: usize| {
        let adverb = ["strongly", "clearly", "also"][number % 3];
        let noun = ["late", "severe", "mild", "early"][number % 4];
        let text = format!("G1 was measured in D1. G2 {adverb} is associated with {noun} D1.");
        let mut doc = paper("", &text);
        relate(&mut doc, ["G2", "D1"], |_| {});
        relate(&mut doc, ["G1", "D1"], |relation| relation.novel = Some(false));
        doc
    };
    (0..24).map(annotated).collect()
}

fn train(whole_paper: bool) -> KeyGeneRanker {
    let truth = corpus();
    let found: Vec<_> = truth.iter().map(|doc| paper("", doc.text())).collect();
    let lessons: Vec<_> =
        truth.iter().zip(&found).map(|(truth, found)| Lesson { truth, found }).collect();
    let trainer = RankerTrainer::new(Templates::generate(&truth, DEFAULT_SIMILARITY));
    trainer.whole_paper(whole_paper).fit(&lessons).unwrap()
}

#[test]
fn generates_the_template_of_true_relations() {
    let templates = Templates::generate(&corpus(), DEFAULT_SIMILARITY).to_string();
    assert_eq!(templates.lines().next(), Some("<gene> * is associated with * <disease> ."));
    assert!(!templates.contains("measured"));
    assert!(Templates::generate(&corpus(), 100).is_empty());
}

#[test]
fn ranks_every_gene_and_survives_storage() {
    let doc = paper("", "G7 was measured in D2. G8 is associated with D2. G9 is long.");
    for whole_paper in [false, true] {
        let bytes = train(whole_paper).to_bytes("").unwrap();
        assert_eq!(bytes, train(whole_paper).to_bytes("").unwrap());
        let ranked = KeyGeneRanker::from_bytes(bytes).unwrap().rank(&doc);
        assert_eq!((ranked.len(), ranked[0].name.as_str()), (3, "G8"));
        assert_eq!(ranked[0].disease.as_deref(), Some("MESH:D2"));
    }
}

#[test]
fn an_edited_template_counts_without_training() {
    let doc = paper("", "G1 very often underlies D1.");
    let score = |text: &str| train(false).with_templates(text.parse().unwrap()).rank(&doc)[0].score;
    assert!(score("<gene> * Underlies <disease>") > score("<gene> underlies <disease>"));
}

#[test]
fn a_denial_ties_a_gene_to_no_disease() {
    let mut doc = paper("", "G1 is associated with D1.");
    relate(&mut doc, ["G1", "D1"], |relation| relation.assertion = Assertion::Negated);
    assert_eq!(train(true).rank(&doc)[0].disease, None);
}

#[test]
fn refuses_a_corpus_without_key_genes() {
    let doc = paper("", "G1 was measured in D1.");
    let lessons = [Lesson { truth: &doc, found: &doc }];
    assert_eq!(
        RankerTrainer::new(Templates::default()).fit(&lessons).err(),
        Some(Error::NoKeyGenes)
    );
}

#[test]
fn takes_any_mentions() {
    let (ranker, mut rng) = (train(true), fastrand::Rng::with_seed(3));
    let text = "  β1 is linked to ataxia.  It was not. \n\n Née à Paris";
    for round in 0..300 {
        let mut doc = Document::new("", text);
        if round % 10 > 0 {
            doc = segmented(doc);
        }
        let mentions = (0..6).filter_map(|number| {
            let [start, end] = [(); 2].map(|()| text.floor_char_boundary(rng.usize(..=text.len())));
            let kind = [Kind::Gene, Kind::Disease, Kind::Variant][number % 3];
            (start < end).then(|| Mention::new(Span::new(start, end), kind))
        });
        doc.set_mentions(mentions.collect()).unwrap();
        let ranked = ranker.rank(&doc);
        assert_eq!(ranked.len(), doc.mentions().iter().filter(|it| it.is(Kind::Gene)).count());
        assert!(ranked.iter().all(|gene| (0.0..=1.0).contains(&gene.score)));
    }
    assert_eq!(ranker.rank(&paper("", &"G1 , D1 , ".repeat(20_000))).len(), 1);
}

/// Reading the disease's mentions anew for each gene would take billions of steps.
#[test]
fn ranks_a_long_list_of_genes_with_one_disease() {
    let text: String = (0..40_000).map(|gene| format!("G{gene} and D1.\n\n")).collect();
    assert_eq!(train(true).rank(&paper("", &text)).len(), 40_000);
}

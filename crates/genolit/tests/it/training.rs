//! Training through the library. The corpus is invented.
#![cfg(all(feature = "built-in", feature = "train"))]

use genolit::relation::Framing;
use genolit::training::{
    CrossValidationOptions, MentionTrainingOptions, RelationTrainingOptions, Trainer, TrainingError,
};
use genolit::{
    Document, Evidence, Mention, Models, Pipeline, PipelineWarning, Relation, Span, eval,
};

/// A sentence whose first word is a `Drug` and whose last is a `Target`.
fn create_document(id: usize, text: &str, is_related: bool) -> Document {
    let mut document = Document::new(id.to_string(), text);
    let drug = Mention::new(Span::new(0, text.find(' ').unwrap()), "Drug");
    let target = Mention::new(Span::new(text.rfind(' ').unwrap() + 1, text.len()), "Target");
    document.set_mentions(vec![drug, target]).unwrap();
    let [subject, object] = [0, 1].map(|index| document.concepts()[index].argument.clone());
    let relation = Relation::new("Quells", subject, object, vec![Evidence::new(0, 1)]);
    document.set_relations(Vec::from_iter(is_related.then_some(relation))).unwrap();
    document
}

fn create_corpus() -> Vec<Document> {
    let texts = ["Abcimab quells XYZ1", "Abcimab was shelved long before anyone weighed XYZ1"];
    (0..40).map(|id| create_document(id, texts[id % 2], id % 2 == 0)).collect()
}

#[test]
fn trained_stages_run_from_memory_and_report_the_stages_that_they_disable() {
    let corpus = create_corpus();
    let trainer = Trainer::new(Models::built_in());
    let models =
        trainer.train_mentions(&corpus, &MentionTrainingOptions::default()).unwrap().models;
    let mut options = RelationTrainingOptions::default();
    options.framing = Some(Framing::Reranking);
    let output = Trainer::new(models).train_relations(&corpus, &options).unwrap();
    assert_eq!((output.path, output.warnings), (None, vec![]));

    let (sender, warnings) = std::sync::mpsc::channel();
    let builder = Pipeline::builder().models(output.models);
    let pipeline =
        builder.on_warning(move |warning| sender.send(warning).unwrap()).build().unwrap();
    assert_eq!(pipeline.run("Abcimab quells XYZ1").unwrap().relations()[0].label, "Quells");
    let expected = PipelineWarning::StagesDisabled {
        model_name: "relations.model",
        stage_names: vec!["table-relations"],
    };
    assert_eq!(warnings.try_iter().last(), Some(expected));
}

#[test]
fn a_model_of_partial_input_replaces_no_earlier_file() {
    let (directory, corpus) = (tempfile::tempdir().unwrap(), create_corpus());
    let train = |corpus: &[Document], is_partial| {
        let trainer = Trainer::new(Models::built_in()).output_directory(directory.path());
        let output = trainer.partial_input(is_partial).train_relations(corpus, &Default::default());
        output.unwrap().path.unwrap()
    };
    let complete_path = train(&corpus, false);
    let expected = std::fs::read(&complete_path).unwrap();
    assert!(train(&corpus[..20], true).ends_with("relations.model.partial"));
    assert_eq!(std::fs::read(&complete_path).unwrap(), expected);
}

#[test]
fn cross_validation_predicts_each_document_without_having_trained_on_it() {
    let mut corpus = create_corpus();
    let mut relations = corpus[0].take_relations();
    relations[0].label = "Unique".into();
    corpus[0].set_relations(relations).unwrap();
    let mut options = CrossValidationOptions::default();
    options.fold_count = 2;
    options.settings.given_mentions = true;
    let trainer = Trainer::new(Models::built_in());
    let predicted = trainer.cross_validate(&corpus, &options).unwrap();

    assert!(predicted.iter().map(Document::id).eq(corpus.iter().map(Document::id)));
    assert_eq!(predicted[0].relations()[0].label, "Quells");
    assert_eq!(eval::relations(&corpus, &predicted).pairs.total().f1(), 1.0);

    options.fold_count = corpus.len() + 1;
    assert!(matches!(
        trainer.cross_validate(&corpus, &options),
        Err(TrainingError::InvalidOptions(_))
    ));
}

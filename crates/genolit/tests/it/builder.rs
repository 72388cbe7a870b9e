//! Building pipelines from named stages. All texts and vocabularies are invented.
#![cfg(feature = "built-in")]

use std::sync::{Arc, Mutex};

use genolit::relation::RelationModel;
use genolit::stages::linking::LinkingMethod;
use genolit::stages::{mentions, relations};
use genolit::tokenize::BiomedicalTokenizer;
use genolit::{
    BoxError, Document, DocumentError, Error, Kind, LabelMap, Layer, Link, Mention, Models,
    Pipeline, PipelineBuilder, PipelineWarning, Recognizer, Settings, Span, Stage, StageGroup,
};

const FINDING: &str = "MLH1 mutations cause Lynch syndrome.";
const CASE_REPORT: &str = "A 7-year-old girl with cystic fibrosis carried CFTR c.350G>A.";

/// Marks the gene and the disease of [`FINDING`].
struct FixedRecognizer;

impl Recognizer for FixedRecognizer {
    fn recognize(&self, _: &Document, mentions: &mut Vec<Mention>) {
        mentions.push(Mention::new(Span::new(0, 4), Kind::Gene));
        mentions.push(Mention::new(Span::new(21, 35), Kind::Disease));
    }
}

/// A general stage that is defined by its needs and a function of the batch.
struct BatchStage<F>(&'static [Layer], F);

impl<F> Stage for BatchStage<F>
where
    F: Fn(&mut [&mut Document]) -> Vec<Result<(), BoxError>> + Send + Sync,
{
    fn needs(&self) -> &[Layer] {
        self.0
    }

    fn process(&self, document: &mut Document) -> Result<(), BoxError> {
        self.process_batch(&mut [document]).remove(0)
    }

    fn process_batch(&self, documents: &mut [&mut Document]) -> Vec<Result<(), BoxError>> {
        (self.1)(documents)
    }
}

fn create_stage(
    needs: &'static [Layer],
    process: impl Fn(&mut Document) -> Result<(), BoxError> + Send + Sync + 'static,
) -> impl Stage {
    BatchStage(needs, move |batch: &mut [&mut Document]| {
        batch.iter_mut().map(|document| process(document)).collect()
    })
}

fn build_with_warnings(builder: PipelineBuilder) -> (Pipeline, Arc<Mutex<Vec<PipelineWarning>>>) {
    let warnings = Arc::<Mutex<Vec<_>>>::default();
    let sink = Arc::clone(&warnings);
    (
        builder.on_warning(move |warning| sink.lock().unwrap().push(warning)).build().unwrap(),
        warnings,
    )
}

#[test]
fn a_replaced_recognizer_feeds_the_later_stages_without_loading_its_model() {
    let models = Models::built_in().with_bytes(mentions::GENERAL_FILE, b"invalid".to_vec());
    let builder = Pipeline::builder().models(models).replace_stage("ner", FixedRecognizer);
    let document = builder.build().unwrap().run(FINDING).unwrap();
    let relation = &document.relations()[0];
    assert_eq!((&*relation.subject.id, &*relation.object.id), ("NCBIGene:4292", "MESH:D003123"));
}

#[test]
fn invalid_plans_are_errors_at_build_time() {
    let needs_links = || create_stage(&[Layer::Links], |_| Ok(()));
    let builder = Pipeline::builder;
    for (builder, expected) in [
        (
            builder().remove_stage("nre"),
            "there is no stage named \"nre\"; the stages are tokenizer,",
        ),
        (
            builder().remove_stage("tokenizer"),
            "expected one stage that implements Tokenizer, found 0",
        ),
        (builder().add_stage("second", BiomedicalTokenizer), "implements Tokenizer, found 2"),
        (builder().add_stage("ner", FixedRecognizer), "another stage has this name"),
        (
            builder().insert_stage_after("parser", "late", FixedRecognizer),
            "cannot follow \"parser\"",
        ),
        (builder().insert_stage_after("hgvs", "early", needs_links()), "\"early\" needs links"),
        (builder().remove_stage("linker").add_stage("last", needs_links()), "\"last\" needs links"),
    ] {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn general_stages_run_at_their_positions_and_see_the_layers_before_them() {
    let states = Arc::<Mutex<Vec<_>>>::default();
    let record_state = |needs| {
        let states = Arc::clone(&states);
        create_stage(needs, move |document| {
            states.lock().unwrap().push([
                document.is_segmented(),
                !document.mentions().is_empty(),
                document.mentions().iter().any(|mention| !mention.links.is_empty()),
                document.sentences().get(1).is_some_and(|sentence| sentence.parse.is_some()),
                !document.relations().is_empty(),
            ]);
            Ok(())
        })
    };
    let pipeline = Pipeline::builder()
        .insert_stage_before("tokenizer", "0", record_state(&[]))
        .insert_stage_after("tokenizer", "1", record_state(&[Layer::Tokens]))
        .insert_stage_after("ner", "2", record_state(&[Layer::Mentions]))
        .insert_stage_after("linker", "3", record_state(&[Layer::Links]))
        .insert_stage_before("relations", "4", record_state(&[Layer::Parses]))
        .add_stage("5", record_state(&[Layer::KeyGenes]))
        .build()
        .unwrap();
    let document = pipeline.run(format!("{FINDING} Nothing else follows.")).unwrap();

    let expected = (0..6).map(|count| std::array::from_fn::<_, 5, _>(|layer| layer < count));
    assert_eq!(*states.lock().unwrap(), Vec::from_iter(expected));
    assert_eq!(document.relations().len(), 1);
}

#[test]
fn a_failing_stage_names_itself_and_the_document_and_loses_no_other() {
    let reject_second = |document: &mut Document| match document.id() {
        "2" => Err("the service is unavailable".into()),
        _ => Ok(()),
    };
    let builder =
        Pipeline::builder().insert_stage_after("ner", "remote", create_stage(&[], reject_second));
    let mut actual = Vec::new();
    let documents = ["1", "2", "3"].map(|id| Document::new(id, FINDING));
    let result = builder.build().unwrap().annotate_stream(documents, |document| {
        actual.push(
            document.map(|document| document.relations().len()).map_err(|error| error.to_string()),
        );
        Ok::<(), DocumentError>(())
    });
    let message = "document 2: stage \"remote\" failed: the service is unavailable";
    assert!(result.is_ok());
    assert_eq!(actual, [Ok(1), Err(message.to_owned()), Ok(1)]);
}

#[test]
fn a_recognizer_gets_the_whole_batch_and_its_invalid_mention_fails_one_document() {
    /// Gives each document a mention that is as long as the batch.
    struct BatchRecognizer;

    impl Recognizer for BatchRecognizer {
        fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
            self.recognize_batch(&mut [(doc, mentions)]);
        }

        fn recognize_batch(&self, batch: &mut [(&Document, &mut Vec<Mention>)]) {
            let mention = Mention::new(Span::new(0, batch.len()), Kind::Gene);
            batch.iter_mut().for_each(|(_, mentions)| mentions.push(mention.clone()));
        }
    }

    let mut pipeline = Pipeline::builder().stop_after(Layer::Tokens).build().unwrap();
    pipeline.recognizers.push(Box::new(Arc::new(BatchRecognizer)));
    let mut batch = ["APC", "X", "MLH1"].map(|text| Document::new("", text));
    let results = pipeline.annotate_batch(&mut batch);
    assert!(matches!(results[..], [Ok(()), Err(_), Ok(())]));
    assert_eq!(batch[2].mentions()[0].span, Span::new(0, 3));
}

#[test]
fn a_batch_stage_with_too_few_results_fails_its_batch() {
    let stage = BatchStage(&[], |_: &mut [&mut Document]| vec![Ok(())]);
    let builder = Pipeline::builder().stop_after(Layer::Tokens).add_stage("short", stage);
    let results =
        builder.build().unwrap().annotate_batch(&mut [Document::default(), Document::default()]);
    assert!(matches!(
        results[..],
        [Err(Error::StageFailed { .. }), Err(Error::StageFailed { .. })]
    ));
}

#[test]
fn a_vocabulary_is_compiled_from_text_and_its_invalid_lines_are_reported() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("terms.tsv");
    std::fs::write(&path, "id\tname\ttype\nLAB:1\tQuillby syndrome\tDisease\nLAB:2\tx\tPlanet\n")
        .unwrap();
    let (pipeline, warnings) = build_with_warnings(Pipeline::builder().vocabulary(&path));

    let document = pipeline.run("MLH1 mutations cause Quillby syndrome.").unwrap();
    assert_eq!(document.relations()[0].object.id, "LAB:1");
    assert!(matches!(warnings.lock().unwrap()[..], [PipelineWarning::InvalidLine { .. }]));
    let unread = Pipeline::builder().vocabulary(&path).stop_after(Layer::Tokens);
    assert!(matches!(unread.build(), Err(Error::Setting(_))));
}

#[test]
fn a_copy_of_a_general_model_runs_the_same_stages_under_either_name() {
    let built_in = Models::built_in();
    let relation_model: RelationModel = built_in.load(relations::RELATIONS).unwrap();
    let mention_model: genolit::ner::MentionModel = built_in.load(mentions::GENERAL_FILE).unwrap();
    let copies = built_in.with_model(relations::RELATIONS, &relation_model).unwrap();
    let copies = copies.with_model(mentions::OWN_FILE, &mention_model).unwrap();
    let (pipeline, warnings) = build_with_warnings(Pipeline::builder().models(copies));

    let expected = Pipeline::pretrained().unwrap().run(CASE_REPORT).unwrap();
    assert!(expected.relations().iter().any(|relation| relation.label == "Has_Age"));
    assert_eq!(pipeline.run(CASE_REPORT).unwrap(), expected);
    assert_eq!(*warnings.lock().unwrap(), []);
}

#[test]
fn given_labels_match_in_any_case_or_through_a_map_and_unused_ones_are_reported_once() {
    let mut settings = Settings::default();
    settings.given_mentions = true;
    settings.label_map = LabelMap::from_iter([("Condition", "Disease")]);
    let (pipeline, warnings) = build_with_warnings(Pipeline::builder().settings(settings));
    let count_relations = |labels: [&str; 2]| {
        let spans = [Span::new(0, 4), Span::new(21, 35)];
        let mentions = [0, 1].map(|index| {
            let mut mention = Mention::new(spans[index], labels[index]);
            mention.links.push(Link::new(["4292", "D003123"][index]));
            mention
        });
        let mut document = Document::new("1", FINDING);
        document.set_mentions(mentions.to_vec()).unwrap();
        pipeline.annotate(&mut document).unwrap();
        assert_eq!(document.mentions()[0].label, labels[0]);
        document.relations().len()
    };

    assert_eq!([["GENE", "DISEASE"], ["gene", "CONDITION"]].map(count_relations), [1, 1]);
    assert_eq!([["Locus", "Disease"]; 2].map(count_relations), [0, 0]);
    assert_eq!(*warnings.lock().unwrap(), [PipelineWarning::UnusedLabel("Locus".into())]);
}

#[test]
fn the_published_linking_rule_needs_no_model() {
    let models = Models::built_in().with_bytes("linking.model", b"invalid".to_vec());
    let mut settings = Settings::default();
    assert!(matches!(Pipeline::load(&models, settings.clone()), Err(Error::Model { .. })));
    settings.linking.method = LinkingMethod::Published;
    let document = Pipeline::load(&models, settings).unwrap().run(FINDING).unwrap();
    assert_eq!(document.mentions()[0].links[0].id, "NCBIGene:4292");
}

#[test]
fn an_oversized_document_is_refused() {
    struct DenseRecognizer;
    impl Recognizer for DenseRecognizer {
        fn recognize(&self, _: &Document, mentions: &mut Vec<Mention>) {
            let mention = Mention::new(Span::new(0, 1), Kind::Gene);
            mentions.resize(genolit::MAX_DOCUMENT_MENTIONS + 1, mention);
        }
    }
    let mut pipeline = Pipeline::new(BiomedicalTokenizer);
    pipeline.recognizers.push(Box::new(DenseRecognizer));
    let dense_line = format!("{}\n\n", "a b ".repeat(500));
    for (text, expected) in [
        ("x".repeat(genolit::MAX_DOCUMENT_BYTES + 1), "bytes"),
        (dense_line.repeat(genolit::MAX_DOCUMENT_TOKENS / 1000 + 1), "tokens"),
        ("x".to_owned(), "mentions"),
    ] {
        let error = pipeline.run(text).unwrap_err();
        assert!(
            matches!(error, Error::DocumentTooLarge { unit, .. } if unit == expected),
            "{error}"
        );
    }
}

#[test]
fn a_general_stage_that_provides_mentions_runs_before_the_linker() {
    struct FallibleRecognizer;
    impl Stage for FallibleRecognizer {
        fn provides(&self) -> &[Layer] {
            &[Layer::Mentions]
        }

        fn process(&self, document: &mut Document) -> Result<(), BoxError> {
            let mut mentions = Vec::new();
            FixedRecognizer.recognize(document, &mut mentions);
            Ok(document.set_mentions(mentions)?)
        }
    }
    let pipeline = Pipeline::builder().add_stage("remote", FallibleRecognizer).build().unwrap();
    assert_eq!(pipeline.run(FINDING).unwrap().relations()[0].subject.id, "NCBIGene:4292");
    assert!(pipeline.annotate(&mut Document::new("1", "")).is_err());
    assert!(pipeline.annotate(&mut Document::deletion("1")).is_ok());

    let late = Pipeline::builder().insert_stage_after("relations", "remote", FallibleRecognizer);
    assert!(matches!(late.build(), Err(Error::InvalidStage { .. })));
}

#[test]
fn own_ids_are_marked_without_the_list_of_retractions() {
    let mut settings = Settings::default();
    settings.own_ids = true;
    let pipeline =
        Pipeline::builder().settings(settings).stop_after(Layer::Tokens).build().unwrap();
    let mut document = Document::new("12345678", FINDING);
    pipeline.annotate(&mut document).unwrap();
    assert_eq!(document.presumed_pmid(), None);
}

#[test]
fn a_document_with_too_many_candidate_pairs_is_refused_before_relations_are_sought() {
    let mut settings = Settings::default();
    settings.given_mentions = true;
    // Each sentence of 60 mentions has 1,770 pairs.
    let sentence = format!("{}.\n\n", "Q ".repeat(60));
    let mut document = Document::new("1", sentence.repeat(genolit::MAX_DOCUMENT_PAIRS / 1770 + 1));
    let starts = document.text().match_indices('Q').map(|(start, _)| start);
    let mentions = starts.map(|start| Mention::new(Span::new(start, start + 1), Kind::Gene));
    document.set_mentions(mentions.collect()).unwrap();
    let result = Pipeline::load(&Models::built_in(), settings).unwrap().annotate(&mut document);
    assert!(matches!(result, Err(Error::DocumentTooLarge { unit: "pairs of mentions", .. })));
}

#[test]
fn a_selected_stage_group_gives_the_results_of_the_whole_pipeline() {
    let text = format!("{FINDING} {CASE_REPORT}");
    let run = |group: StageGroup| {
        let mut settings = Settings::default();
        settings.stages = vec![group];
        Pipeline::builder().settings(settings).build().unwrap().run(text.as_str()).unwrap()
    };
    let expected = Pipeline::pretrained().unwrap().run(text.as_str()).unwrap();
    let list_ids = |document: &Document| {
        let genes = document.mentions().iter().filter(|mention| mention.is(Kind::Gene));
        Vec::from_iter(genes.flat_map(Mention::ids).map(String::from))
    };
    assert!(!list_ids(&expected).is_empty() && !expected.individuals().is_empty());

    let [tokens, mentions, links, parses] =
        [StageGroup::Tokens, StageGroup::Mentions, StageGroup::Links, StageGroup::Parses].map(run);
    assert!(tokens.tokens() == expected.tokens() && tokens.mentions().is_empty());
    assert!(!mentions.mentions().is_empty() && list_ids(&mentions).is_empty());
    assert!(list_ids(&links) == list_ids(&expected) && links.relations().is_empty());
    assert!(parses.sentences().iter().all(|sentence| sentence.parse.is_some()));
    assert!(parses.mentions().is_empty());

    let [relations, individuals, key_genes] =
        [StageGroup::Relations, StageGroup::Individuals, StageGroup::KeyGenes].map(run);
    assert_eq!(relations.relations(), expected.relations());
    assert!(relations.individuals().is_empty() && relations.key_genes().is_empty());
    assert_eq!(individuals.individuals(), expected.individuals());
    assert_eq!(key_genes.key_genes(), expected.key_genes());
}

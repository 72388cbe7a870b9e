//! Trains small models and runs them. All texts and names here are invented.

use std::sync::{LazyLock, Mutex};

use genolit_clusters::Clusters;
use genolit_core::{Document, Kind, Mention, Model, ModelFile, Span};
use genolit_lexicon::{Lexicon, Record};
use genolit_ner::{
    Corpus, CrfRecognizer, GazetteerBuilder, MentionModel, NameClass, TrainError, Trainer,
};

/// Reads text in which `[Label words]` marks a mention. Marks may nest.
fn document(marked: &str) -> Document {
    let (mut text, mut open, mut mentions) = (String::new(), Vec::new(), Vec::new());
    let mut characters = marked.chars();
    while let Some(character) = characters.next() {
        match character {
            '[' => {
                let label: String = characters.by_ref().take_while(|&it| it != ' ').collect();
                open.push((text.len(), label));
            }
            ']' => {
                let (start, label) = open.pop().unwrap();
                mentions.push(Mention::new(Span::new(start, text.len()), &*label));
            }
            _ => text.push(character),
        }
    }
    let mut doc = Document::new("invented", text);
    doc.set_segmentation(genolit_tokenize::segment(doc.text())).unwrap();
    doc.set_mentions(mentions).unwrap();
    doc
}

/// Documents made from templates, in which each `#` and each `%` is one new name per document.
fn corpus(count: usize, templates: &[&str]) -> Vec<Document> {
    let mut rng = fastrand::Rng::with_seed(7);
    let filled = templates.iter().cycle().take(count).map(|template| {
        let mut name = || (0..5).map(|_| rng.uppercase()).collect::<String>();
        document(&template.replace('#', &name()).replace('%', &name()))
    });
    filled.collect()
}

static NO_NAMES: LazyLock<(Lexicon, Clusters)> = LazyLock::new(Default::default);

fn trainer() -> Trainer<'static> {
    Trainer::new(&NO_NAMES.0, &NO_NAMES.1)
}

fn train(trainer: Trainer, documents: &[Document]) -> MentionModel {
    trainer.fit(&[Corpus::new(documents)], |_| {}).unwrap()
}

fn recognizer(model: MentionModel) -> CrfRecognizer {
    let stored = MentionModel::from_bytes(model.to_bytes("invented").unwrap()).unwrap();
    CrfRecognizer::new(stored, Lexicon::default())
}

#[track_caller]
fn assert_finds(recognizer: &CrfRecognizer, marked: &str) {
    let doc = document(marked);
    let shown = |mentions: &[Mention]| {
        let mut all: Vec<_> = mentions
            .iter()
            .map(|it| (it.span.start, &doc.text()[it.span], it.label.clone()))
            .collect();
        all.sort();
        all
    };
    assert_eq!(shown(&recognizer.find(&doc)), shown(doc.mentions()));
}

/// Only the first sentence tells what a name is; the second is the same for both kinds of name.
const REPEATS: [&str; 2] = [
    "The [Gene #] gene was read at site %. We saw [Gene #] there. We saw % there.",
    "Site % lacks the [Gene #] gene. We saw % there. We saw [Gene #] there.",
];

static REPEATS_MODEL: LazyLock<MentionModel> =
    LazyLock::new(|| train(trainer(), &corpus(60, &REPEATS)));

#[test]
fn a_name_is_treated_alike_throughout_a_document() {
    assert_finds(
        &recognizer(REPEATS_MODEL.clone()),
        "We saw QQQQA there. We saw [Gene QQQQB] there. Site QQQQA lacks the [Gene QQQQB] gene.",
    );
}

#[test]
fn an_abbreviation_takes_its_long_forms_type() {
    let documents = ["amber", "birch", "cedar", "delta", "ember", "fjord"].map(|word| {
        let first = word[..1].to_uppercase();
        [("Disease", "fever"), ("Drug", "fluid")].map(|(label, head)| {
            let short = format!("[{label} {first}F]");
            document(&format!("We met [{label} {word} {head}] ({short}). Then {short} came."))
        })
    });
    let recognizer = recognizer(train(trainer(), documents.as_flattened()));
    assert_finds(&recognizer, "We met [Drug zinc fluid] ([Drug ZF]). Then [Drug ZF] came.");
    assert_finds(
        &recognizer,
        "We met [Disease zinc fever] ([Disease ZF]). Then [Disease ZF] came.",
    );
}

#[test]
fn a_stored_gazetteer_finds_unseen_names() {
    let documents = corpus(30, &["We saw [Gene #] and %.", "We saw % and [Gene #]."]);
    let mut builder = GazetteerBuilder::new(&NO_NAMES.0, &NO_NAMES.1);
    for name in documents.iter().map(|doc| &doc.text()[doc.mentions()[0].span]).chain(["QQQQB"]) {
        builder.add_name(name, NameClass::Gene);
    }
    let recognizer = recognizer(train(trainer().gazetteer(&builder.build()), &documents));
    assert_finds(&recognizer, "We saw QQQQA and [Gene QQQQB].");
    assert_finds(&recognizer, "We saw [Gene QQQQB] and QQQQA.");
}

#[test]
fn pretraining_teaches_contexts_but_adds_no_label() {
    let documents = corpus(3, &["The [Gene #] gene was read."]);
    let noisy = corpus(400, &["We silenced [Gene #] in [Tissue %] today.", "We met # today."]);
    let corpora = [Corpus::new(&documents), Corpus::new(&noisy).pretraining(true)];
    let model = trainer().fit(&corpora, |_| {}).unwrap();
    assert_eq!(model.labels(), ["Gene"]);
    assert_finds(&recognizer(model), "We silenced [Gene QQQQA] in QQQQB today.");
    assert_eq!(trainer().fit(&corpora[1..], |_| {}).err(), Some(TrainError::NoMentions));
}

#[test]
fn unmarked_text_is_no_negative_example_for_a_partial_label() {
    let complete = corpus(3, &["We saw [Gene #] there."]);
    let partial = corpus(60, &["We saw # there.", "We saw # there.", "We saw [Gene #] there."]);
    let corpora = [Corpus::new(&complete), Corpus::new(&partial).partial_labels(["Gene"])];
    let mentions =
        recognizer(trainer().fit(&corpora, |_| {}).unwrap()).find(&document("We saw QQQQA there."));
    assert!(matches!(&mentions[..], [mention] if mention.score > Some(0.8)), "{mentions:?}");
}

#[test]
fn the_lexicon_finds_names_that_training_never_saw() {
    let documents = corpus(30, &["We saw [Gene #] and %.", "We saw % and [Gene #]."]);
    let marked = documents.iter().map(|doc| &doc.text()[doc.mentions()[0].span]);
    let records = marked.chain(["QQQQB"]).map(|name| Record::new(name, Kind::Gene, name));
    let lexicon = Lexicon::compile(records.collect::<Vec<_>>()).unwrap();
    let model = train(Trainer::new(&lexicon, &Clusters::default()), &documents);
    assert_finds(&CrfRecognizer::new(model, lexicon), "We saw QQQQA and [Gene QQQQB].");
}

#[test]
fn learns_mentions_nested_in_other_labels_and_in_their_own() {
    let template = "We met [Cohort [Disease late [Disease [Organ #] cancer]] patients] at %.";
    let model = train(trainer(), &corpus(10, &[template]));
    assert_eq!(model.labels(), ["Cohort", "Disease", "Organ"]);
    assert_finds(&recognizer(model), &template.replace('#', "QQQQA").replace('%', "QQQQB"));
}

#[test]
fn a_corpus_does_not_speak_against_labels_that_it_does_not_mark() {
    let both = corpus(4, &["The [Gene #] gene binds [Drug aspirin]."]);
    let genes = corpus(60, &["The [Gene #] gene binds aspirin.", "Cells lack [Gene #]."]);
    let model = trainer().fit(&[Corpus::new(&both), Corpus::new(&genes)], |_| {}).unwrap();
    let expected = "The [Gene QQQQA] gene binds [Drug aspirin]. Cells lack [Gene QQQQB].";
    assert_finds(&recognizer(model), expected);
}

#[test]
fn a_subtype_is_learned_from_the_corpus_that_marks_it() {
    let merged = corpus(10, &["Cells lack [Gene #] and [Gene % kinases]."]);
    let apart = corpus(10, &["Cells lack [Gene #] and [Family % kinases]."]);
    let corpora = [Corpus::new(&merged), Corpus::new(&apart)];
    let model = trainer().subtype("Family", "Gene").fit(&corpora, |_| {}).unwrap();
    assert_finds(&recognizer(model), "Cells lack [Gene QQQQA] and [Family QQQQB kinases].");
}

#[test]
fn a_stack_reports_its_progress_and_does_not_depend_on_threads() {
    let documents = corpus(44, &["The [Gene #] gene is no [Gene %] gene."]);
    let shares = Mutex::new(Vec::new());
    let fit = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let progress = |share| shares.lock().unwrap().push(share);
        pool.install(|| trainer().stack(true).fit(&[Corpus::new(&documents)], progress)).unwrap()
    };
    let model = fit(3);
    let reported = shares.lock().unwrap().clone();
    assert!(reported.is_sorted() && reported[reported.len() - 1] > 0.99);
    assert!(model.to_bytes("").unwrap() == fit(1).to_bytes("").unwrap());
    assert_finds(&recognizer(model), "The [Gene QQQQA] gene is no [Gene QQQQB] gene.");
}

#[test]
fn learns_from_mentions_that_cut_tokens_or_cross_sentences() {
    let documents = corpus(6, &["It was pre[Gene #] here. Then [Note it ends. It goes] on."]);
    let expected = "It was [Gene preQQQQA] here. Then [Note it ends.] [Note It goes] on.";
    assert_finds(&recognizer(train(trainer(), &documents)), expected);
}

#[test]
fn refuses_what_cannot_be_learned_from() {
    let fit = |doc| trainer().fit(&[Corpus::new(&[doc])], |_| {}).unwrap_err();
    assert_eq!(fit(document("No marks.")), TrainError::NoMentions);
    assert_eq!(fit(Document::new("raw", "Text.")), TrainError::NotSegmented("raw".into()));
    let many: String = (0..101).map(|label| format!("[L{label} a] ")).collect();
    assert_eq!(fit(document(&many)), TrainError::TooManyLabels(101));
}

#[test]
fn odd_texts_give_sound_mentions_whatever_was_read_before() {
    let pieces =
        ["The ", " gene", " (", ")", "AB", "a b ", "β", "-", ". ", "\n", "anti-", "V600E", "İ"];
    let mut rng = fastrand::Rng::with_seed(2);
    let mut texts: Vec<String> = (0..200)
        .map(|len| (0..len % 40).map(|_| pieces[rng.usize(..pieces.len())]).collect())
        .collect();
    texts.push("the ABCDE gene ".repeat(5000));
    let (used, other) = (recognizer(REPEATS_MODEL.clone()), recognizer(REPEATS_MODEL.clone()));
    let mut documents: Vec<_> = texts.iter().map(|text| document(text)).collect();
    let found: Vec<_> = documents.iter().map(|doc| used.find(doc)).collect();
    assert_eq!(found[found.len() - 1].len(), 5000);
    for (doc, mentions) in documents.iter_mut().zip(found).rev() {
        assert_eq!(other.find(doc), mentions);
        assert!(mentions.iter().all(|it| (0.0..=1.0).contains(&it.score.unwrap())));
        assert!(mentions.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
        doc.set_mentions(mentions).unwrap();
    }
    assert!(used.find(&Document::new("unsegmented", "The ABCDE gene")).is_empty());
}

#[test]
fn weights_that_do_not_fit_are_refused() {
    for section in [vec![], vec![0; 160]] {
        let forged = ModelFile::new(&*REPEATS_MODEL).unwrap().with_section(section);
        let bytes = forged.to_bytes(MentionModel::FORMAT, "").unwrap();
        assert!(MentionModel::from_bytes(bytes).is_err());
    }
}

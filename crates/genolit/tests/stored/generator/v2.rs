//! Writes `files/v2` and `expected/v2`. It is built against commit a50fa0c, not against this
//! workspace; see the README in the parent directory.

mod corpus;
#[path = "../frozen.rs"]
mod frozen;
#[path = "../outputs.rs"]
mod outputs;

use std::fs;
use std::path::{Path, PathBuf};

use genolit::lexicon::Lexicon;
use genolit::phenotype::{Ontology, Term};
use genolit::relation::{Claim, ClaimLabel, Classifier, RelationModel};
use genolit::stages::curation::CurationStore;
use genolit::variant::{Catalog, GeneRecord, Observation, ProteinStatus, Sequences, parse};
use genolit::{Attribution, Document, Kind, Mechanism, Model, RelationExtractor, Schema};
use genolit::{clusters, ner, normalize, relation, syntax};

fn main() {
    let root = PathBuf::from(std::env::args().nth(1).unwrap());
    let (files, directory) = (root.join("files"), &root.join("files/v2"));
    let parser: syntax::DependencyParser = genolit::Models::built_in().load("syntax.model").unwrap();
    let lexicon = Lexicon::from_path(files.join("invented.lexicon")).unwrap();
    let records = corpus::create_records();
    let samples = (10..90).map(|index| corpus::create_sample(index, &records, &parser));
    let documents = Vec::from_iter(samples.map(|it| it.relate_concepts(it.doc.clone())));

    let clusters = clusters::Clusters::from_path(files.join("clusters.model")).unwrap();
    save_model(&train_recognizer(&documents[..8], &lexicon, &clusters), directory, "mentions");
    save_model(&train_linker(&documents, &lexicon), directory, "linking");
    let model = train_relations(&documents[..25]);
    save_model(&model, directory, "relations-concepts");
    let classifier = Classifier::new(model).min_score(Some(0.1));
    let mut reviews = frozen::read_documents(&files)[1..4].to_vec();
    for doc in &mut reviews {
        let relations = classifier.extract(doc);
        let select = |offset| relations.iter().skip(offset).step_by(3).cloned().collect();
        doc.set_relations(select(0)).unwrap();
        doc.set_rejected_relations(select(1)).unwrap();
    }
    save_model(&classifier.learn(&reviews).unwrap().corrections, directory, "reviews");
    let mut store = CurationStore::default();
    for review in genolit::formats::read_all(files.join("reviews.jsonl")).unwrap() {
        store.add_review(&review);
    }
    save_model(&store, directory, "curation");
    save_tables(directory);

    let fixtures = outputs::Fixtures::open(files).with_models("v2");
    for name in ["mentions", "linking", "phenotypes", "relations-concepts", "reviews"] {
        fs::write(root.join(format!("expected/v2/{name}.txt")), fixtures.render_output(name)).unwrap();
    }
}

fn save_model(model: &impl Model, directory: &Path, name: &str) {
    let provenance = "Trained by commit a50fa0c on invented abstracts.";
    model.save(directory.join(format!("{name}.model")), provenance).unwrap();
}

fn train_recognizer(
    documents: &[Document],
    lexicon: &Lexicon,
    clusters: &clusters::Clusters,
) -> ner::MentionModel {
    let mut builder = ner::GazetteerBuilder::new(lexicon, clusters);
    builder.add_name("Western blot", ner::NameClass::Procedure);
    builder.add_name("vorlic gland", ner::NameClass::Other);
    builder.add_predicted_name("Zorper syndrome", ner::NameClass::Disease);
    for entry in lexicon.entries().filter(|entry| entry.kind() == Kind::Disease) {
        builder.count_words(entry.name(), ner::NameClass::Disease);
    }
    documents.iter().for_each(|doc| builder.add_abbreviations(doc));
    let gazetteer = builder.build();
    let corpora = [ner::Corpus::new(documents).labels([Kind::Gene, Kind::Disease])];
    ner::Trainer::new(lexicon, clusters).gazetteer(&gazetteer).fit(&corpora, |_| {}).unwrap()
}

fn train_linker(documents: &[Document], lexicon: &Lexicon) -> normalize::LinkModel {
    use Kind::{CellLine, Chemical, Disease, Gene, GeneFamily, Species, Variant};
    let (labelled, unlabelled) = documents.split_at(documents.len() / 2);
    let examples = Vec::from_iter(labelled.iter().map(|gold| normalize::Lesson {
        gold: gold.clone(),
        kinds: vec![Gene, GeneFamily, Variant, Disease, Chemical, Species, CellLine],
        found: frozen::unlink_mentions(gold),
        weight: 1.0,
    }));
    let diseases = lexicon.entries().filter(|entry| entry.kind() == Disease);
    let names = Vec::from_iter(diseases.map(|entry| (entry.name().to_owned(), entry.id())));
    let counts = Vec::from_iter(names.iter().cloned().map(|(name, id)| normalize::NameCount {
        kind: Disease,
        name,
        id,
        document_count: 3,
    }));
    let citations = Default::default();
    let priors = normalize::LinkPriors::default().with_papers(lexicon, unlabelled.iter(), &citations);
    let priors = priors.unwrap().with_name_counts(lexicon, &counts).unwrap().with_disease_names(&names);
    normalize::LinkModel::train_with_priors(lexicon, &examples, &priors, &citations).unwrap()
}

fn train_relations(corpus: &[Document]) -> RelationModel {
    let trainer = relation::Trainer::new(Schema::infer(corpus)).pretraining(corpus);
    let mut model = trainer.fit(corpus, || {}).unwrap().model;
    let labelled = Vec::from_iter(corpus.iter().map(|doc| {
        let labels = doc.relations().iter().enumerate().filter_map(|(index, relation)| {
            let mentions = [relation.evidence[0].subject, relation.evidence[0].object];
            let sentence = doc.sentence_at(doc.mentions()[mentions[0]].span)?;
            Some(ClaimLabel {
                sentence,
                mentions,
                claim: if index % 4 == 3 { Claim::ALL[1] } else { Claim::Finding },
                attribution: Some(if sentence < 3 { Attribution::Cited } else { Attribution::Own }),
                mechanism: (index % 2 == 0).then_some(Mechanism::Causal),
            })
        });
        (doc.clone(), labels.collect())
    }));
    model.fit_claims(&labelled).unwrap();
    model
}

fn save_tables(directory: &Path) {
    let names = ["phenotypic abnormality", "dwarfing", "weakness of muscles"];
    let terms = names.iter().enumerate().map(|(index, &name)| Term {
        id: format!("HP:900000{index}"),
        name: name.into(),
        synonyms: Vec::new(),
        near_synonyms: Vec::new(),
        parents: Vec::from_iter((index > 0).then(|| "HP:9000000".into())),
    });
    let ontology = Ontology::new(terms.collect(), Some("HP:9000000"));
    save_model(&ontology.with_definitions([("HP:9000001", "Short stature.")]), directory, "phenotypes");

    let sequences = Sequences::compile(vec![GeneRecord {
        id: 9101,
        symbol: "ZORP1".into(),
        accessions: ["NM_900001.3", "ENST00000900001.2", "NP_900001.1"].map(String::from),
        chromosome: "NC_000005.10".into(),
        is_reverse: false,
        bounds: [1000, 1200],
        cds: [1010, 1114],
        exons: vec![1000..=1018, 1106..=1200],
        proteins: vec![(ProteinStatus::Exact, "MKLVW".into())],
    }]);
    let observation = Observation {
        gene_id: 9101,
        rs_number: Some(900),
        names: ["c.4A>G", "p.Lys2Glu"].map(|name| parse(name).unwrap()).into(),
        count: 3,
        weight: 3,
        is_curated: true,
        is_pathogenic: true,
    };
    save_model(&Catalog::compile(&sequences, &[observation], |_| 0), directory, "variants");
    save_model(&sequences, directory, "sequences");
}

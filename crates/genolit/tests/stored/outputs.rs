//! Runs each stored file on the frozen annotations and renders its output as lines of text.
//!
//! Scores are printed in the shortest form that round-trips, so equal lines mean equal bits.

use std::collections::BTreeSet;
use std::path::PathBuf;

use genolit::clusters::{Clusters, WordVectors};
use genolit::cohort::Cohorts;
use genolit::lexicon::Lexicon;
use genolit::ner::CrfRecognizer;
use genolit::normalize::Linker;
use genolit::phenotype::PhenotypeMatcher;
use genolit::rank::{Catalog, KeyGeneRanker, Retractions, SectionModel};
use genolit::relation::Classifier;
use genolit::syntax::DependencyParser;
use genolit::{
    Document, Kind, Mention, Model, Normalizer, Parser, Ranker, Recognizer, RelationExtractor,
    SectionTagger,
};

use crate::frozen;

/// The stored files and the frozen documents.
pub struct Fixtures {
    directory: PathBuf,
    model_directory: PathBuf,
    documents: Vec<Document>,
}

impl Fixtures {
    pub fn open(directory: PathBuf) -> Self {
        let model_directory = directory.clone();
        Self { documents: frozen::read_documents(&directory), directory, model_directory }
    }

    /// Reads the models from `subdirectory`, and keeps the documents and the lexicon.
    pub fn with_models(self, subdirectory: &str) -> Self {
        Self { model_directory: self.directory.join(subdirectory), ..self }
    }

    /// Returns the output that `expected/{name}.txt` records.
    pub fn render_output(&self, name: &str) -> String {
        let lines = match name {
            "lexicon" => self.render_lexicon(),
            "clusters" => self.render_clusters(),
            "vectors" => self.render_vectors(),
            "syntax" => self.render_parses(),
            "sections" => self.render_sections(),
            "mentions" | "mentions-stacked" => self.render_mentions(name),
            "linking" => self.render_links(),
            "phenotypes" => self.render_phenotypes(),
            "gazetteer" => self.render_gazetteer_matches(),
            "ranker" => self.render_key_genes(),
            "hierarchy" => self.render_hierarchy(),
            "retractions" => self.render_retractions(),
            "reviews" => {
                let classifier = Classifier::new(self.load_model("relations-concepts"));
                render_relations(classifier.corrected(Some(self.load_model(name))), &self.documents)
            }
            "relations-uppercase" => {
                let documents = Vec::from_iter(self.documents.iter().map(frozen::uppercase_labels));
                render_relations(Classifier::new(self.load_model(name)), &documents)
            }
            _ => render_relations(Classifier::new(self.load_model(name)), &self.documents),
        };
        lines.join("\n") + "\n"
    }

    fn load_model<M: Model>(&self, name: &str) -> M {
        M::from_path(self.model_directory.join(format!("{name}.model"))).unwrap()
    }

    fn load_lexicon(&self) -> Lexicon {
        Lexicon::from_path(self.directory.join("invented.lexicon")).unwrap()
    }

    fn collect_words(&self) -> BTreeSet<&str> {
        let doc = &self.documents[0];
        (0..doc.tokens().len()).map(|token_index| doc.token_text(token_index)).collect()
    }

    fn render_lexicon(&self) -> Vec<String> {
        let lexicon = self.load_lexicon();
        let entries = lexicon.entries().map(|entry| {
            let names = (entry.id(), entry.kind(), entry.name(), entry.description());
            let locus = (entry.taxon(), entry.chromosome(), entry.location());
            let links = (Vec::from_iter(entry.xrefs()), Vec::from_iter(entry.parents()));
            format!("{names:?} {locus:?} {} {links:?}", entry.papers())
        });
        let names = self
            .documents
            .iter()
            .flat_map(|doc| doc.mentions().iter().map(|mention| &doc.text()[mention.span]));
        let lookups = BTreeSet::from_iter(names).into_iter().map(|name| {
            let hits = lexicon.lookup(name).into_iter();
            let hits = hits.map(|hit| (hit.entry.id(), hit.role.name()));
            format!("{name} {:?}", Vec::from_iter(hits))
        });
        entries.chain(lookups).collect()
    }

    fn render_clusters(&self) -> Vec<String> {
        let clusters: Clusters = self.load_model("clusters");
        let render_word = |word| {
            let classes = clusters.get(word).map(|ids| [ids.coarse, ids.medium, ids.fine]);
            format!("{word} {classes:?}")
        };
        self.collect_words().into_iter().map(render_word).collect()
    }

    fn render_vectors(&self) -> Vec<String> {
        let vectors: WordVectors = self.load_model("vectors");
        let render_word = |word| format!("{word} {:?}", vectors.get(word).map(Vec::from_iter));
        self.collect_words().into_iter().step_by(10).map(render_word).collect()
    }

    fn render_parses(&self) -> Vec<String> {
        let parser: DependencyParser = self.load_model("syntax");
        let mut lines = Vec::new();
        for doc in &self.documents[..4] {
            for sentence in doc.sentences() {
                let parse = parser.parse(doc, sentence);
                let words = parse.words().iter().map(|word| {
                    let head = word.head.map_or(0, |head| head + 1);
                    format!("{}/{}/{}/{head}", word.lemma, word.tag, word.dependency)
                });
                lines.push(Vec::from_iter(words).join(" "));
            }
        }
        lines
    }

    fn render_sections(&self) -> Vec<String> {
        let model: SectionModel = self.load_model("sections");
        let render_document = |doc: &Document| format!("{} {:?}", doc.id(), model.sections(doc));
        self.documents.iter().map(render_document).collect()
    }

    fn render_mentions(&self, name: &str) -> Vec<String> {
        let recognizer = CrfRecognizer::new(self.load_model(name), self.load_lexicon());
        self.render_each_mention(|doc| recognizer.find(doc))
    }

    fn render_links(&self) -> Vec<String> {
        let linker = Linker::new(self.load_lexicon()).with_model(self.load_model("linking"));
        let mut lines = self.render_each_mention(|doc| {
            let mut mentions = frozen::unlink_mentions(doc);
            linker.normalize(doc, &mut mentions);
            mentions
        });
        // Only `explain` exposes probabilities. It tokenizes its context itself.
        for doc in &self.documents {
            let names = doc.mentions().iter().filter_map(|mention| {
                let kind = mention.kind().filter(|&kind| kind != Kind::Variant)?;
                Some((&doc.text()[mention.span], kind))
            });
            for (name, kind) in BTreeSet::from_iter(names) {
                for explanation in linker.explain(name, kind, doc.text()) {
                    let choices = explanation.choices.iter();
                    let scores =
                        Vec::from_iter(choices.map(|choice| (&choice.link.id, choice.probability)));
                    lines.push(format!("{} {name} {:?} {scores:?}", doc.id(), explanation.species));
                }
            }
        }
        lines
    }

    fn render_phenotypes(&self) -> Vec<String> {
        let matcher = PhenotypeMatcher::new(self.load_model("phenotypes"));
        self.render_each_mention(|doc| find_mentions(&matcher, doc))
    }

    fn render_gazetteer_matches(&self) -> Vec<String> {
        let cohorts = Cohorts::new(self.load_model("gazetteer"));
        self.render_each_mention(|doc| {
            let mut mentions = find_mentions(&cohorts, doc);
            mentions.retain(|mention| mention.is(Kind::Ethnicity) || mention.is(Kind::BodyPart));
            mentions
        })
    }

    fn render_each_mention(&self, find: impl Fn(&Document) -> Vec<Mention>) -> Vec<String> {
        let mut lines = Vec::new();
        for doc in &self.documents {
            lines.extend(find(doc).iter().map(|mention| {
                let Mention { span, label, score, .. } = mention;
                let gene = mention.variant.as_ref().and_then(|variant| variant.gene.as_deref());
                let ids = Vec::from_iter(mention.ids().chain(gene));
                format!("{} {span} {} {label} {score:?} {ids:?}", doc.id(), &doc.text()[*span])
            }));
        }
        lines
    }

    fn render_key_genes(&self) -> Vec<String> {
        let ranker: KeyGeneRanker = self.load_model("ranker");
        let mut lines = Vec::new();
        for doc in &self.documents {
            lines.extend(
                ranker.rank(doc).iter().map(|gene| {
                    format!("{} {} {:?} {}", doc.id(), gene.id, gene.disease, gene.score)
                }),
            );
        }
        lines
    }

    fn render_hierarchy(&self) -> Vec<String> {
        let lexicon = self.load_lexicon();
        let catalog = Catalog::new(&lexicon).with_hierarchy(self.load_model("hierarchy"));
        let diseases = lexicon.entries().filter(|entry| entry.kind() == Kind::Disease);
        let ids = Vec::from_iter(diseases.map(|entry| entry.id()));
        let render_subtypes = |id: &String| {
            let disease = catalog.disease(id).unwrap();
            format!("{id} {:?}", Vec::from_iter(ids.iter().filter(|id| disease.covers(id))))
        };
        ids.iter().map(render_subtypes).collect()
    }

    fn render_retractions(&self) -> Vec<String> {
        let retractions: Retractions = self.load_model("retractions");
        let ids = ["7", "8", "12", "99000001", "99000002"];
        ids.map(|id| format!("{id} {}", retractions.contains(id))).into()
    }
}

fn find_mentions(recognizer: &impl Recognizer, doc: &Document) -> Vec<Mention> {
    let mut mentions = Vec::new();
    recognizer.recognize(doc, &mut mentions);
    mentions
}

/// Renders every candidate pair. Assertions are omitted, because rules and not models decide them.
fn render_relations(classifier: Classifier, documents: &[Document]) -> Vec<String> {
    let mut lines = vec![format!("threshold {}", classifier.model().threshold())];
    let classifier = classifier.min_score(Some(0.0));
    for doc in documents {
        lines.extend(classifier.extract(doc).iter().map(|relation| {
            let (subject, object) = (&relation.subject.id, &relation.object.id);
            let (label, score, novel) = (&relation.label, relation.score.unwrap(), relation.novel);
            format!("{} {subject} {label} {object} {score} {novel:?}", doc.id())
        }));
    }
    lines
}

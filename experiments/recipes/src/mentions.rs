//! The general recognizer, pretrained on large corpora and fine-tuned on those closest to BioRED.

mod augmentation;
mod gazetteer;

use std::collections::HashSet;

use anyhow::Result;
use genolit::Kind::{self, CellLine, Chemical, Disease, Gene, GeneFamily, Species, Variant};
use genolit::clusters::Clusters;
use genolit::lexicon::Lexicon;
use genolit::ner::{Corpus, Gazetteer, MentionModel, Trainer};
use genolit::stages::linking::lexicon;
use genolit::stages::mentions::GENERAL_FILE;
use genolit::stages::syntax::CLUSTERS;
use genolit::{Document, Mention};

use crate::workshop::Workshop;

const BIORED_KINDS: &[Kind] = &[Gene, Variant, Disease, Chemical, Species, CellLine];

/// A corpus, and the kinds of mention that are learned from it.
struct Source {
    /// The path of its training split in the data directory.
    path: &'static str,
    kinds: &'static [Kind],
    /// Those of `kinds` of which only some mentions are marked.
    partial_kinds: &'static [Kind],
    dev_path: Option<&'static str>,
    visits: usize,
    is_pretraining: bool,
    is_useful: fn(&Document) -> bool,
}

impl Source {
    const fn new(path: &'static str, kinds: &'static [Kind]) -> Self {
        Self {
            path,
            kinds,
            partial_kinds: &[],
            dev_path: None,
            visits: 1,
            is_pretraining: false,
            is_useful: |_| true,
        }
    }

    const fn for_pretraining(path: &'static str, kinds: &'static [Kind]) -> Self {
        Self { is_pretraining: true, ..Self::new(path, kinds) }
    }

    fn create_corpus<'a>(&self, documents: &'a [Document]) -> Corpus<'a> {
        Corpus::new(documents)
            .labels(self.kinds.iter().copied())
            .partial_labels(self.partial_kinds.iter().copied())
            .visits(self.visits)
            .pretraining(self.is_pretraining)
    }
}

/// PubTator's labels. It omits the genes and families that it cannot link.
const SILVER: Source = Source {
    partial_kinds: &[Gene],
    ..Source::for_pretraining("silver/pubtator3.pubtator.gz", BIORED_KINDS)
};

/// The first corpus sets the conventions. An abstract counts only in the first one that has it.
const SOURCES: &[Source] = &[
    Source {
        dev_path: Some("corpora/biored/dev.pubtator"),
        visits: 3,
        ..Source::new("corpora/biored/train.pubtator", BIORED_KINDS)
    },
    Source::new("corpora/gnormplus/train.pubtator", &[Gene, GeneFamily]),
    Source::new("corpora/nlm-gene/train.pubtator", &[Gene, GeneFamily]),
    Source {
        visits: 2,
        ..Source::for_pretraining("corpora/bc5cdr/train.pubtator", &[Disease, Chemical])
    },
    Source {
        dev_path: Some("corpora/ncbi-disease/dev.pubtator"),
        ..Source::new("corpora/ncbi-disease/train.pubtator", &[Disease])
    },
    Source::new("corpora/tmvar3/train.pubtator", &[Variant, Gene, Disease, Species, CellLine]),
    Source::for_pretraining("corpora/seth/train.pubtator", &[Variant]),
    Source::for_pretraining("corpora/s800/train.pubtator", &[Species]),
    Source {
        is_useful: has_cell_line,
        ..Source::for_pretraining("corpora/bioid/train.pubtator", &[CellLine])
    },
    Source {
        is_useful: has_cell_line,
        ..Source::for_pretraining("corpora/bioid/extra.pubtator.gz", &[CellLine])
    },
    Source::for_pretraining("corpora/drugprot/train.pubtator.gz", &[Gene, Chemical]),
    Source::for_pretraining("corpora/nlm-chem/train.pubtator.gz", &[Chemical]),
    Source::for_pretraining("corpora/regel/train.pubtator.gz", &[Gene, Disease, Species]),
    Source {
        partial_kinds: &[Gene],
        ..Source::for_pretraining(
            "corpora/chemdisgene/train.pubtator.gz",
            &[Gene, Disease, Chemical],
        )
    },
    Source {
        partial_kinds: &[Gene],
        ..Source::for_pretraining("corpora/bc6pm/train.pubtator.gz", &[Gene])
    },
    SILVER,
];

/// The inputs of the recognizer's training.
pub struct MentionData {
    pub lexicon: Lexicon,
    clusters: Clusters,
    gazetteer: Gazetteer,
    /// The documents of each of `SOURCES`.
    documents: Vec<Vec<Document>>,
    generated: Vec<Document>,
    negatives: Vec<Document>,
}

impl MentionData {
    pub fn read(workshop: &Workshop) -> Result<Self> {
        let models = workshop.models()?;
        let (lexicon, clusters) = (lexicon(&models)?, models.load(CLUSTERS)?);
        let gazetteer = gazetteer::build_gazetteer(workshop, &lexicon, &clusters)?;
        let documents = read_sources(workshop)?;
        let [.., silver_documents] = &documents[..] else { unreachable!("SOURCES is not empty") };
        let generated = augmentation::generate_sentences(workshop, silver_documents, &lexicon)?;
        let negatives = augmentation::select_test_sentences(silver_documents, &lexicon)?;
        Ok(Self { lexicon, clusters, gazetteer, documents, generated, negatives })
    }

    /// Trains the recognizer on the documents whose ids are not in `held_out_ids`.
    pub fn train_model(&self, held_out_ids: &HashSet<&str>) -> Result<MentionModel> {
        let splits = Vec::from_iter(self.documents.iter().map(|documents| {
            Vec::from_iter(documents.iter().filter(|it| !held_out_ids.contains(it.id())).cloned())
        }));
        let corpora =
            SOURCES.iter().zip(&splits).map(|(source, split)| source.create_corpus(split));
        let corpora = Vec::from_iter(corpora.chain([
            SILVER.create_corpus(&self.generated).pretraining(false),
            Corpus::new(&self.negatives).labels(BIORED_KINDS.iter().copied()),
        ]));
        let trainer = Trainer::new(&self.lexicon, &self.clusters).gazetteer(&self.gazetteer);
        Ok(trainer.subtype(GeneFamily, Gene).fit(&corpora, |_| {})?)
    }
}

pub fn build(workshop: &Workshop) -> Result<()> {
    let model = MentionData::read(workshop)?.train_model(&HashSet::new())?;
    let paths = Vec::from_iter(SOURCES.iter().map(|source| source.path)).join(", ");
    let splits = if workshop.with_dev { "with" } else { "without" };
    let provenance = format!(
        "Trained on {paths}, {splits} their development splits. Names from {}.",
        gazetteer::SOURCES
    );
    workshop.save("mentions", GENERAL_FILE, &model, &provenance)
}

/// Returns the documents of each source, with genolit's labels.
fn read_sources(workshop: &Workshop) -> Result<Vec<Vec<Document>>> {
    let mut seen_ids = HashSet::new();
    let mut corpora = Vec::new();
    for source in SOURCES {
        let mut documents = workshop.documents(source.path)?;
        let dev = source.dev_path.map(|path| workshop.documents(path)).transpose()?;
        if workshop.with_dev {
            documents.extend(dev.into_iter().flatten());
        } else {
            seen_ids.extend(dev.iter().flatten().map(|document| document.id().to_owned()));
        }
        documents.retain(|document| {
            (source.is_useful)(document) && seen_ids.insert(document.id().to_owned())
        });
        for document in &mut documents {
            let mentions = document.mentions().iter();
            let relabelled = mentions.filter_map(|mention| relabel_mention(mention, source));
            document.set_mentions(relabelled.collect())?;
        }
        corpora.push(documents);
    }
    Ok(corpora)
}

/// NCBI Disease's labels, such as `Modifier`, tell only how a disease is mentioned.
fn relabel_mention(mention: &Mention, source: &Source) -> Option<Mention> {
    let kind = mention.kind().or((source.kinds == [Disease]).then_some(Disease))?;
    Some(Mention::new(mention.span, kind))
}

/// Most captions name no cells at all, or only a type such as "fibroblasts".
fn has_cell_line(caption: &Document) -> bool {
    let mut texts = caption.mentions().iter().map(|mention| &caption.text()[mention.span]);
    texts.any(|text| text.contains(char::is_uppercase))
}

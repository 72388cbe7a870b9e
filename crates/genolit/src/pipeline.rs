//! The pipeline: its stages, how it is built, and how documents pass through it.

mod batch;
mod builder;
pub(crate) mod limits;
mod merge;
mod normalization;
mod retractions;
mod stage;
mod standard;
mod stream;
mod warning;

use std::fmt;

use genolit_core::{
    Document, LabelMap, Normalizer, Parser, Ranker, Recognizer, RelationExtractor, SectionTagger,
    Tokenizer,
};

pub use self::builder::PipelineBuilder;
pub use self::limits::{
    MAX_DOCUMENT_BYTES, MAX_DOCUMENT_MENTIONS, MAX_DOCUMENT_PAIRS, MAX_DOCUMENT_TOKENS,
    MAX_SENTENCE_BYTES, MAX_SENTENCE_MENTIONS,
};
use self::stage::PositionedStage;
pub use self::stage::{AnyStage, IntoStage, Stage};
pub use self::stream::map_batches;
pub use self::warning::PipelineWarning;
use self::warning::UnusedLabelCheck;
use crate::Error;
use crate::stages::curation::CurationStore;

/// The stages that a document passes through.
///
/// [`Pipeline::pretrained`] has the standard stages, and [`Pipeline::builder`] adds, removes or
/// replaces them by name. The public fields hold the stages of each trait in the order in which
/// they run; unlike the builder, a change to a field is not checked against the stages' needs.
#[non_exhaustive]
pub struct Pipeline {
    /// Finds tokens, sentences and abbreviations.
    pub tokenizer: Box<dyn Tokenizer>,
    /// Gives each sentence its role.
    pub section_tagger: Option<Box<dyn SectionTagger>>,
    /// Find mentions; each sees what the ones before it found.
    pub recognizers: Vec<Box<dyn Recognizer>>,
    /// Link and describe the mentions.
    pub normalizers: Vec<Box<dyn Normalizer>>,
    /// Parses the sentences that later stages ask for.
    pub parser: Option<Box<dyn Parser>>,
    /// Find relations.
    pub extractors: Vec<Box<dyn RelationExtractor>>,
    /// Orders the document's genes.
    pub ranker: Option<Box<dyn Ranker>>,
    /// Keep the mentions that a document comes with, and their ids, and look for no others.
    pub given_mentions: bool,
    /// Parse every sentence.
    pub parse_all: bool,
    /// Give the stages a copy of the text without ligatures, hyphenation and hard wraps, and map
    /// their spans back. On by default. Turn it off for a stage that brings offsets from outside.
    pub normalize_text: bool,
    /// The implementations of [`Stage`], which run between the stages of the fields above.
    general_stages: Vec<PositionedStage>,
    stage_names: Vec<String>,
    curation_store: Option<CurationStore>,
    own_ids: bool,
    label_map: LabelMap,
    unused_label_check: Option<UnusedLabelCheck>,
}

impl Pipeline {
    /// Creates a pipeline that only tokenizes.
    pub fn new(tokenizer: impl Tokenizer + 'static) -> Self {
        Self {
            tokenizer: Box::new(tokenizer),
            section_tagger: None,
            recognizers: Vec::new(),
            normalizers: Vec::new(),
            parser: None,
            extractors: Vec::new(),
            ranker: None,
            given_mentions: false,
            parse_all: false,
            normalize_text: true,
            general_stages: Vec::new(),
            stage_names: Vec::new(),
            curation_store: None,
            own_ids: false,
            label_map: LabelMap::default(),
            unused_label_check: None,
        }
    }

    /// The names of the stages that the builder put in it, in the order in which they run.
    pub fn stage_names(&self) -> impl Iterator<Item = &str> {
        self.stage_names.iter().map(String::as_str)
    }

    /// Annotates `text` as one document with an empty id.
    pub fn run(&self, text: impl Into<String>) -> Result<Document, Error> {
        let mut document = Document::new("", text);
        self.annotate(&mut document)?;
        Ok(document)
    }

    /// Replaces the annotations of `document` with what the stages find.
    pub fn annotate(&self, document: &mut Document) -> Result<(), Error> {
        self.annotate_batch(std::slice::from_mut(document)).into_iter().collect()
    }
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pipeline")
            .field("stage_names", &self.stage_names)
            .field("given_mentions", &self.given_mentions)
            .field("parse_all", &self.parse_all)
            .finish_non_exhaustive()
    }
}

//! The types in which genolit's stages meet.
//!
//! A [`Document`] owns a text that never changes. Every annotation points into that text with a
//! [`Span`] of bytes, so mentions may overlap and nest, and readers and writers alone deal in other
//! units. The stage traits, from [`Tokenizer`] to [`Ranker`], read a document and return what they
//! found; the document checks it on the way in, so later stages can index without fear.
//!
//! ```
//! use genolit_core::{Document, Kind, Link, Mention, Span};
//!
//! let mut doc = Document::new("1", "MLH1 causes Lynch syndrome.");
//! let mut gene = Mention::new(Span::new(0, 4), Kind::Gene);
//! gene.links.push(Link::new("NCBIGene:4292"));
//! doc.set_mentions(vec![gene])?;
//!
//! assert_eq!(doc.concepts()[0].argument.name, "MLH1");
//! # Ok::<(), genolit_core::AnnotationError>(())
//! ```
//!
//! Trained models and compiled vocabularies implement [`Model`], which stores them in one
//! versioned, checksummed container.

mod atomic;
mod concept;
mod curation;
mod document;
mod document_error;
mod individual;
mod label;
mod label_map;
mod layer;
mod memo;
mod mention;
mod model;
mod paper;
mod passage;
mod pool;
mod relation;
mod schema;
mod sentence;
mod span;
mod stage;
mod temporary;
mod token_index;
mod variant;
pub mod word_list;
mod words;

pub use atomic::{AtomicFile, CommitOutcome, Completeness, check_writable, write_atomically};
pub use concept::Concept;
pub use curation::{
    Curation, DecidedArgument, Decision, EntityDecision, LinkCorrection, RelationDecision,
    VocabularyEntry,
};
pub use document::{AnnotationError, Document, KeyGene};
pub use document_error::{BoxError, DocumentError};
pub use individual::{
    Allele, AlleleOrigin, Attribute, Individual, OntologyTerm, Phase, Sex, Zygosity,
};
pub use label::{Kind, Label};
pub use label_map::LabelMap;
pub use layer::Layer;
pub use mention::{Link, Markup, Mention, Orthology};
pub use model::{Blob, Format, Model, ModelError, ModelFile};
pub use paper::{
    IdType, Insertion, PaperAlias, PaperIds, PaperIndex, PaperStatus, RecordKey, RecordStatus,
    is_retraction_title, is_retraction_type,
};
pub use passage::{Cell, Passage, PassageKind};
pub use pool::Pool;
pub use relation::{
    Argument, Assertion, Attribution, Evidence, Mechanism, Reason, Relation, Statistics,
};
pub use schema::{RelationRule, Schema};
pub use sentence::{Abbreviation, Parse, Section, Segmentation, Sentence, Word};
pub use span::Span;
pub use stage::{
    Normalizer, Parser, Ranker, Recognizer, RelationExtractor, SectionTagger, Tokenizer,
};
pub use temporary::{TemporaryPath, remove_temporary_paths};
pub use variant::{IdSource, ReferenceCheck, VariantDetails};
pub use words::{FREQUENT_WORD_COUNT, WordId, WordTable, WordValues};

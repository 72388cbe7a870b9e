//! Reads biomedical papers and reports which genes and variants are tied to which diseases and
//! phenotypes, with the evidence. The models are built in.
//!
//! ```
//! let pipeline = genolit::Pipeline::pretrained()?;
//! let doc = pipeline.run("Germline mutations in MLH1 cause Lynch syndrome.")?;
//! for relation in doc.relations() {
//!     println!("{relation}");
//! }
//! assert_eq!(doc.relations()[0].subject.id, "NCBIGene:4292");
//! # Ok::<(), genolit::Error>(())
//! ```
//!
//! A [`Pipeline`] is `Send + Sync`: load it once and share it among threads.
//! [`Pipeline::annotate_stream`] takes any number of documents through it in parallel, and
//! [`Pipeline::builder`] adds vocabularies and stages of your own. The stages meet only in the
//! traits and types at the root of this crate, so you can also depend on one stage's crate alone.
//!
//! | Feature | Adds |
//! |---|---|
//! | `built-in` (default) | The models of all stages: the seven features below |
//! | `mentions`, `phenotypes`, `linking`, `syntax`, `relations`, `cohorts`, `ranking` | The models of one stage. The standard pipeline leaves out a stage whose feature is off |
//! | `index` | The `index` module: an SQLite index of papers, and search |
//! | `parquet` (default) | Parquet output by [`Writer`] |
//! | `report` | The `report` module: the page in which curators review. It implies `index` |
//! | `train` | The `training` module, and each stage's trainer |

mod error;
#[cfg(feature = "index")]
pub mod index;
mod models;
mod pipeline;
#[cfg(feature = "report")]
pub mod report;
pub mod stages;
#[cfg(feature = "train")]
pub mod training;

pub use error::Error;
pub use genolit_claim as claim;
pub use genolit_clusters as clusters;
pub use genolit_cohort as cohort;
pub use genolit_cohort::tables as table;
pub use genolit_core::*;
pub use genolit_deppath as deppath;
pub use genolit_eval as eval;
pub use genolit_formats as formats;
pub use genolit_formats::{
    EncodedDocument, Encoder, MultiReader, Omissions, WriteError, Writer, WriterFormat,
};
pub use genolit_learn as learn;
pub use genolit_lexicon as lexicon;
pub use genolit_maxent as maxent;
pub use genolit_ner as ner;
pub use genolit_normalize as normalize;
pub use genolit_phenotype as phenotype;
pub use genolit_rank as rank;
pub use genolit_relation as relation;
pub use genolit_syntax as syntax;
pub use genolit_tokenize as tokenize;
pub use genolit_variant as variant;
pub use models::Models;
pub use pipeline::{
    AnyStage, IntoStage, MAX_DOCUMENT_BYTES, MAX_DOCUMENT_MENTIONS, MAX_DOCUMENT_PAIRS,
    MAX_DOCUMENT_TOKENS, MAX_SENTENCE_BYTES, MAX_SENTENCE_MENTIONS, Pipeline, PipelineBuilder,
    PipelineWarning, Stage, map_batches,
};
pub use stages::{Settings, StageGroup};

//! Which genes a paper is about, and which genes a literature ties to a disease.
//!
//! - A [`SectionModel`] gives each sentence its role, from background to conclusions.
//! - A [`KeyGeneRanker`] orders one paper's genes, with the help of those roles and of
//!   [`Templates`].
//! - A [`Literature`] adds up what many papers say about a disease or a gene, which a [`Catalog`]
//!   finds by name.
//!
//! ```
//! use genolit_formats::{ReadOptions, Reader};
//! use genolit_lexicon::{Lexicon, read_vocabulary};
//! use genolit_rank::{Catalog, Literature};
//!
//! let papers = "1|t|MLH1 causes Lynch syndrome.\n1|a|\n\
//!     1\t0\t4\tMLH1\tGene\t4292\n1\t12\t26\tLynch syndrome\tDisease\tD003123\n\
//!     1\tAssociation\t4292\tD003123\n";
//! let lexicon = Lexicon::compile(read_vocabulary("MESH:D003123\tLynch syndrome", Some(genolit_core::Kind::Disease))?.items)?;
//! let focus = Catalog::new(&lexicon).disease("lynch syndrome")?;
//!
//! let mut literature = Literature::new(3);
//! for doc in Reader::new("papers", papers.as_bytes(), ReadOptions::default())? {
//!     literature.add(focus.findings(&doc?));
//! }
//! let best = &literature.ranking()[0];
//! assert_eq!((best.name.as_str(), best.supporting), ("MLH1", 1));
//! assert_eq!(best.evidence[0].text, "«MLH1» causes «Lynch syndrome».");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Design
//!
//! - Roles are given from tokens alone, before any other stage, so that all of those can use them.
//! - The ranker reads the parses that relation extraction asked for, and asks for none. It knows
//!   mentions by their kind and relations by their sides, so it runs after any recognizer and
//!   extractor.
//! - Reading a paper ([`Focus::findings`]) is apart from adding it up ([`Literature::add`]), so
//!   that papers can be read in parallel and dropped at once.
//!
//! Training needs the `train` feature.
//!
//! # Source
//!
//! The section CRF, the templates and the pair model follow Tsai et al. (2009), *HypertenGene:
//! extracting key hypertension genes from biomedical literature with position and
//! automatically-generated template features*.

mod error;
mod literature;
mod metrics;
mod ranker;
mod sections;
mod templates;
mod words;

pub use error::Error;
pub use literature::{
    Association, Catalog, Findings, Focus, Hierarchy, InputPreparer, Literature, Partner, Quote,
    Retractions, Side, Suggestion, Tally, Tie, is_saved_result,
};
pub use metrics::interpolated_auc;
pub use ranker::KeyGeneRanker;
#[cfg(feature = "train")]
pub use ranker::{Lesson, RankerTrainer, true_key_genes};
pub use sections::{Headings, SectionModel};
#[cfg(feature = "train")]
pub use templates::DEFAULT_SIMILARITY;
pub use templates::Templates;

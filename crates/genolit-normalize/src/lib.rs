//! Entity linking: gives genes, diseases, chemicals and species their database ids, and variants
//! their genes.
//!
//! A [`Linker`] is a pipeline's [`Normalizer`](genolit_core::Normalizer), and also links bare
//! names:
//!
//! ```
//! use genolit_normalize::Linker;
//! use genolit_normalize::genolit_core::Kind;
//! use genolit_normalize::genolit_lexicon::{Lexicon, read_vocabulary};
//!
//! let genes = "id\tname\tsynonyms\tmap_location\n\
//!              NCBIGene:11136\tSLC7A9\tBAT1\t19q13.11\n\
//!              NCBIGene:7919\tDDX39B\tBAT1\t6p21.33\n";
//! let linker = Linker::new(Lexicon::compile(read_vocabulary(genes, None)?.items)?);
//!
//! let links = linker.link("BAT1", Kind::Gene, "BAT1 maps to 6p21.3.");
//! assert_eq!(links[0].id, "NCBIGene:7919");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Design
//!
//! Without a model it follows Li et al., "A Multistage Gene Normalization System Integrating
//! Multiple Effective Methods". [`Stages`] switches each stage off.
//!
//! | Stage | Source module |
//! |---|---|
//! | Filters on gene mentions | `filters` |
//! | Exact and approximate ([`jaro_winkler`]) matching | `candidates::{exact, approximate}` |
//! | Disambiguation by [`Munkres`] assignment | `disambiguation::semantic_similarity` |
//! | Filter on family names | `filters` |
//!
//! With a [`LinkModel`] the same signals are the features of a ranker, which may also select NIL
//! (no id). The unit of work is a name rather than a mention, since a paper uses each name in one
//! sense. A name's candidates do not depend on the document and are cached; only their ranking
//! does. A gene name is first linked to a group of orthologs, and each of its mentions then to the
//! group's gene of the most probable species. A gene of a species that is not loaded gets NIL rather
//! than the id of its human ortholog.
//!
//! Stored models depend on the modules named `features`, which are append-only, and on `storage`.
//! The modules named `rules` and `decision` hold the rules and thresholds that can be tuned.

mod candidates;
mod context;
mod coordinated_genes;
mod corpus_statistics;
mod corrections;
mod count_table;
mod disambiguation;
mod features;
mod filters;
mod gene2pubmed;
mod genes;
mod ids;
mod linker;
mod model;
mod names;
mod orthologs;
mod priors;
mod query;
mod scorer;
mod similarity;
mod span_corrector;
mod species;
mod stages;
mod storage;
mod text;
#[cfg(feature = "train")]
mod train;
mod variants;

pub use coordinated_genes::CoordinatedGenes;
pub use gene2pubmed::{Citations, CitedGenes};
pub use linker::Linker;
pub use model::LinkModel;
pub use priors::LinkPriors;
pub use query::{Choice, Explanation};
pub use similarity::{Munkres, jaro_winkler};
pub use span_corrector::SpanCorrector;
pub use stages::{Disambiguation, Stages};
#[cfg(feature = "train")]
pub use train::{Lesson, NameCount, TrainError};
pub use variants::VariantLinker;

// Re-exported so that a program needs no other dependency to name the types in this API.
pub use {genolit_core, genolit_lexicon};

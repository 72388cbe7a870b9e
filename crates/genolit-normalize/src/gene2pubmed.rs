//! NCBI's gene2pubmed, which lists the genes that each paper is about: its "cited" genes.
//!
//! A paper nearly always names its cited genes, so they get extra recall in recognition and in
//! candidate generation.

mod candidates;
mod citations;
pub(crate) mod recognizer;

pub(crate) use candidates::add_cited_candidates;
pub use citations::Citations;
pub use recognizer::CitedGenes;
#[cfg(feature = "train")]
pub(crate) use recognizer::add_cited_mentions;

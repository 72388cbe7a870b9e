//! The human genes, MANE transcripts and proteins built into genolit, from NCBI, EMBL-EBI, UniProt
//! and Ensembl.
//!
//! `genolit_variant::Reference::built_in` loads this file. Its sources keep their own terms, which
//! the package's README lists.
//!
//! ```
//! assert!(genolit_models_sequences::SEQUENCES.starts_with(b"GENOLIT"));
//! ```

/// The content of `sequences.model`.
pub static SEQUENCES: &[u8] = include_bytes!("../data/sequences.model");

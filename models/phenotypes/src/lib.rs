//! The phenotype ontology built into genolit: the names, short definitions and parents of the Human
//! Phenotype Ontology's phenotypic abnormalities, release 2025-01-16, by the HPO Consortium,
//! with their compiled index.
//!
//! `genolit::Models::built_in` loads these files. Their sources keep their own terms, which the
//! package's README lists.
//!
//! ```
//! for (name, bytes) in genolit_models_phenotypes::FILES {
//!     println!("{name}: {} bytes", bytes.len());
//!     assert!(bytes.starts_with(b"GENOLIT"));
//! }
//! ```

/// Each built-in file's name and content.
pub static FILES: &[(&str, &[u8])] =
    &[("phenotypes.model", include_bytes!("../data/phenotypes.model"))];

//! The known human variants built into genolit, with their rs numbers and aliases, from tmVar 3,
//! ClinVar and UniProt.
//!
//! `genolit_variant::Reference::built_in` loads this file. Its sources keep their own terms, which
//! the package's README lists.
//!
//! ```
//! assert!(genolit_models_variants::CATALOG.starts_with(b"GENOLIT"));
//! ```

/// The content of `variants.model`.
pub static CATALOG: &[u8] = include_bytes!("../data/variants.model");

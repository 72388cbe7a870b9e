//! The model organism genes and taxa built into genolit.
//!
//! `genolit::Models::built_in` loads these files. Their sources keep their own terms, which the
//! package's README lists.
//!
//! ```
//! for (name, bytes) in genolit_models_organisms::FILES {
//!     println!("{name}: {} bytes", bytes.len());
//!     assert!(bytes.starts_with(b"GENOLIT"));
//! }
//! ```

/// Each built-in file's name and content.
pub static FILES: &[(&str, &[u8])] =
    &[("organisms.lexicon", include_bytes!("../data/organisms.lexicon"))];

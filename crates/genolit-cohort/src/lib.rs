//! Who carried a variant: how many patients, how old, from where and with what disease.
//!
//! [`Cohorts`] relates patients and cohorts to their descriptions, in the schema of
//! Verspoor et al. (2013), "Annotating the biomedical literature for the human variome".
//! [`DetailMarker`] reads what a paper says of each variant. [`tables::Tables`] reads both from
//! the rows of tables. [`IndividualResolver`] builds one record for each patient. All take genes, variants and diseases from earlier stages.
//!
//! ```
//! use genolit_cohort::Cohorts;
//! use genolit_core::{Document, Recognizer, RelationExtractor, Tokenizer};
//!
//! let mut doc = Document::new("1", "We screened 48 Finnish patients.");
//! doc.set_segmentation(genolit_tokenize::BiomedicalTokenizer.segment(&doc))?;
//! let (cohorts, mut mentions) = (Cohorts::default(), Vec::new());
//! cohorts.recognize(&doc, &mut mentions);
//! doc.set_mentions(mentions)?;
//!
//! let facts = cohorts.extract(&doc);
//! assert_eq!((facts[0].label.as_str(), facts[0].object.name.as_str()), ("Has_Size", "48"));
//! assert_eq!(facts[1].object.name, "Finnish");
//! # Ok::<(), genolit_core::AnnotationError>(())
//! ```
//!
//! # Design
//!
//! - The only annotated corpus is ten papers on colorectal cancer, in which tumours and cell lines
//!   count as cohorts too. How papers describe people hardly depends on the disease, so grammars
//!   carry over where a model of that corpus would not. They need no parse.
//! - A number or an adjective is reported only if it is in a relation, and people only if
//!   something is said of them.
//! - A case report spreads one patient over many sentences, so "a 5-year-old girl", "she" and "the
//!   proband" share a `local_id` and are one concept.

mod individuals;
mod labels;
mod schema;
pub mod tables;
mod text;
mod variant_details;

pub use individuals::IndividualResolver;
pub use schema::{CHARACTERISTICS, schema, variome_schema};
pub use text::{Cohorts, Gazetteer};
pub use variant_details::DetailMarker;

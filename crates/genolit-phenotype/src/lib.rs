//! Finds Human Phenotype Ontology terms in text, and tells which findings a text denies.
//!
//! ```
//! use genolit_phenotype::{Ontology, PhenotypeMatcher, Term};
//!
//! let term = |id: &str, name: &str| Term { id: id.into(), name: name.into(), ..Term::default() };
//! let terms = vec![term("HP:0009381", "Short finger"), term("HP:0001831", "Short toe")];
//! let matcher = PhenotypeMatcher::new(Ontology::new(terms, None));
//!
//! let mentions = matcher.find("She had short fingers and toes.");
//! let ids: Vec<_> = mentions.iter().flat_map(|mention| mention.ids()).collect();
//! assert_eq!(ids, ["HP:0009381", "HP:0001831"]);
//! ```
//!
//! There is too little annotated text to learn 18,000 terms from, so this is a matcher. A name is
//! an unordered bag of word stems, in which words of like meaning count as one. "Hypoplastic
//! kidneys" and "hypoplasia of the kidney" thus both find *Renal hypoplasia* with one hash look-up
//! each. Where several names share a bag, the one closest to the text's own words wins.
//! Further passes find discontinuous names ("the neck was short"), normal findings ("hearing was
//! normal") and measurements ("height -3.1 SD"). In the description of a patient, where most phrases
//! are findings, a name may also be a subset of a phrase's words, or clinical shorthand.

mod acronym;
mod analyte;
mod compiler;
mod context;
mod definition;
mod denial;
mod discontinuous;
mod hierarchy;
mod index;
mod matcher;
mod measurement;
mod milestone;
mod normal;
mod ontology;
mod packed;
mod phrase;
mod quantity;
mod search;
mod source;
mod spelling;
mod split;
mod stem;
mod storage;
mod subset;
#[cfg(test)]
mod tests;
mod word;

pub use denial::DenialMarker;
pub use hierarchy::Hierarchy;
pub use matcher::PhenotypeMatcher;
pub use ontology::{Ontology, Term};

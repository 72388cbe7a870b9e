//! Resolves each person of a paper across its text, captions and tables.
//!
//! [`table`] and [`text`] add facts to the persons of one [`registry`], which identifies them by
//! label, kinship, sex and age. [`assembly`] reconciles each person's facts into an [`Individual`].

mod ages;
mod assembly;
mod attributes;
mod citations;
mod coreference;
mod description;
mod families;
mod genotype;
mod kinship;
mod mentions;
mod references;
mod registry;
mod sibships;
mod table;
mod terms;
mod text;
mod words;

use std::sync::Arc;

use genolit_core::{Document, Individual};
use genolit_phenotype::PhenotypeMatcher;

use self::registry::Registry;
use self::terms::TermIndex;

/// Builds a record for each patient of a paper and for each described relative.
///
/// It reads the sentences and the linked mentions of a document, and needs no parse.
#[derive(Debug)]
pub struct IndividualResolver {
    terms: TermIndex,
}

impl IndividualResolver {
    /// Creates the stage. `matcher` links table headers and supplies the ontology's hierarchy.
    pub fn new(matcher: Arc<PhenotypeMatcher>) -> Self {
        Self { terms: TermIndex::new(matcher) }
    }

    /// Returns the individuals of `doc`, whose mentions are sorted by span.
    pub fn resolve_individuals(&self, doc: &Document) -> Vec<Individual> {
        let mut registry = Registry::default();
        table::read_tables(doc, &self.terms, &mut registry);
        let variants = text::read_text(doc, &mut registry);
        assembly::assemble_individuals(doc, &self.terms, registry, &variants)
    }
}

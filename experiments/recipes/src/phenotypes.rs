//! The Human Phenotype Ontology, reduced to what the matcher needs.

use anyhow::Result;
use genolit::lexicon::{Scope, read_obo};
use genolit::phenotype::{Ontology, Term};
use genolit::stages::PHENOTYPES_FILE;

use crate::workshop::Workshop;

/// The other branches hold modes of inheritance, frequencies and modifiers.
const PHENOTYPIC_ABNORMALITY: &str = "HP:0000118";

pub fn build(workshop: &Workshop) -> Result<()> {
    let obo = std::io::read_to_string(workshop.open("vocabularies/hp.obo.gz")?)?;
    let mut current = read_obo(&obo).items;
    current.retain(|term| !term.is_obsolete);
    let terms = current.iter().cloned().map(|term| {
        let names = |exact: bool| {
            let wanted = term.synonyms.iter().filter(|it| (it.scope == Scope::Exact) == exact);
            wanted.map(|synonym| synonym.text.clone()).collect()
        };
        let (synonyms, near_synonyms) = (names(true), names(false));
        Term { id: term.id, name: term.name, synonyms, near_synonyms, parents: term.is_a }
    });
    let definitions = current.iter().map(|term| (term.id.as_str(), term.definition.as_str()));
    let ontology =
        Ontology::new(terms.collect(), Some(PHENOTYPIC_ABNORMALITY)).with_definitions(definitions);
    let version = obo.lines().find_map(|line| line.strip_prefix("data-version: "));
    let provenance = format!("The Human Phenotype Ontology, {}.", version.unwrap_or("undated"));
    workshop.save("phenotypes", PHENOTYPES_FILE, &ontology, &provenance)
}

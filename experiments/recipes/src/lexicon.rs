//! The built-in vocabularies. The recognizer and the linker read the genes and the terms; only the
//! linker reads the organisms and the synonyms.

mod chemicals;
mod diseases;
mod entry_terms;
mod genes;
mod organisms;
mod orthologs;
mod protein_names;
pub mod sources;

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use genolit::Kind;
use genolit::lexicon::{Key, Lexicon, Record, Role};
use genolit::stages::linking::{GENES_FILE, ORGANISMS_FILE, SYNONYMS_FILE, TERMS_FILE};

use self::entry_terms::EntryTerms;
use crate::workshop::Workshop;

pub fn build(workshop: &Workshop) -> Result<()> {
    let [mut genes, mut organisms] = genes::read_genes(workshop)?;
    genes.extend(sources::read_families(workshop)?);
    let credits = "NCBI Gene and HGNC (human, mouse; paper counts from gene2pubmed); HCOP; FamPlex; \
                   protein names from MeSH and from the BioCreative II lexicon";
    workshop.save("lexicon", GENES_FILE, &Lexicon::compile(genes)?, credits)?;

    let (terms, additions) = read_terms(workshop)?;
    organisms.extend(select_new_names(&terms, organisms::read_taxa(workshop)?));
    let credits = "NCBI Gene (zebrafish, fly, yeast); RGD (rat); HCOP; NCBI Taxonomy";
    workshop.save("organisms", ORGANISMS_FILE, &Lexicon::compile(organisms)?, credits)?;

    let mut synonyms = select_new_names(&terms, additions);
    synonyms.extend(organisms::read_cell_lines(workshop)?);
    let credits = "MeSH; Mondo; Disease Ontology; NCI Thesaurus; ChEBI; Cellosaurus";
    workshop.save("synonyms", SYNONYMS_FILE, &Lexicon::compile(synonyms)?, credits)?;

    let credits = "MeSH; Mondo; Disease Ontology; Human Phenotype Ontology 2025-01-16";
    workshop.save("linking", TERMS_FILE, &Lexicon::compile(terms)?, credits)
}

/// Returns the records that the recognizer reads, and those that add names or entries to them.
pub fn read_terms(workshop: &Workshop) -> Result<(Vec<Record>, Vec<Record>)> {
    let [mut terms, mut supplementary] = sources::read_mesh_records(workshop)?;
    let entry_terms = EntryTerms::read(workshop)?;
    let mut additions = entry_terms.apply(&mut terms);
    additions.extend(chemicals::select_chemicals(workshop, &terms, &supplementary)?);
    supplementary.retain_mut(chemicals::trim_supplementary);
    terms.append(&mut supplementary);

    let (ontology, scoped_names) = diseases::read_ontology(workshop, &mut terms)?;
    additions.extend(scoped_names);
    terms.extend(ontology);
    terms.extend(sources::read_records(workshop, "hp.obo.gz")?);
    terms.iter_mut().for_each(trim_term);
    Ok((terms, additions))
}

/// Keeps the cross-references that links show, and the parents that linking climbs.
fn trim_term(record: &mut Record) {
    const KEPT_PREFIXES: [&str; 4] = ["MESH:", "MONDO:", "OMIM:", "OMIMPS:"];
    record.xrefs.retain(|id| KEPT_PREFIXES.iter().any(|prefix| id.starts_with(prefix)));
    if record.kind != Kind::Disease {
        record.parents.clear();
    }
}

/// Removes from `additions` what `base` already has. A record whose id is in `base` is left without
/// a name of its own, which makes the linker resolve its synonyms to the entry in `base`.
fn select_new_names(base: &[Record], mut additions: Vec<Record>) -> Vec<Record> {
    let mut keys_by_id: HashMap<&str, HashSet<String>> = HashMap::new();
    for record in base {
        keys_by_id.entry(&record.id).or_default().extend(sources::list_keys(record));
    }
    additions.retain_mut(|record| {
        let Some(known_keys) = keys_by_id.get(record.id.as_str()) else {
            return !record.name.is_empty();
        };
        record.synonyms.push((std::mem::take(&mut record.name), Role::Synonym));
        record
            .synonyms
            .retain(|(name, _)| !name.is_empty() && !known_keys.contains(Key::new(name).as_str()));
        !record.synonyms.is_empty()
    });
    // Of the records with one id, the first gives the name.
    additions.sort_by_key(|record| record.name.is_empty());
    additions
}

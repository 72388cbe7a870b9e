//! Names of human proteins that NCBI Gene's current file lacks.

use std::collections::{HashMap, HashSet};
use std::io::BufRead;

use anyhow::Result;
use genolit::lexicon::{Record, Role};

use super::sources::{get_key, list_keys, read_table};
use crate::workshop::Workshop;

/// BioCreative II's vocabulary: an NCBI Gene number, then its names in NCBI Gene, HGNC and UniProt.
const BIOCREATIVE_LEXICON: &str = "corpora/bc2gn/lexicon.tsv.gz";
const MESH_SUFFIXES: [&str; 3] = [" protein, human", ", human", " human"];
const UNIPROT_SUFFIXES: [&str; 3] = [", mitochondrial precursor", " precursor", " protein"];
/// Papers do not repeat a longer name to the letter.
const MAX_NAME_LEN: usize = 45;
/// A name with a longer number is an accession.
const MAX_DIGITS: usize = 3;

/// Adds BioCreative II's and MeSH's names to `human_genes`. Symbols get `Role::Related` too, since
/// they are obsolete ones.
pub fn add_protein_names(workshop: &Workshop, human_genes: &mut [&mut Record]) -> Result<()> {
    // The key is a gene's id or its symbol.
    let mut names_by_gene: HashMap<String, Vec<String>> = HashMap::new();
    for line in workshop.open(BIOCREATIVE_LEXICON)?.lines() {
        let line = line?;
        let Some((number, names)) = line.split_once('\t') else { continue };
        let names = names.split('\t').map(|name| strip_suffix(name, &UNIPROT_SUFFIXES));
        names_by_gene.insert(format!("NCBIGene:{number}"), names.collect());
    }
    for [_, name, synonyms] in read_table(workshop, "vocabularies/mesh-supplementary.tsv.gz")? {
        if let Some(symbol) = name.strip_suffix(MESH_SUFFIXES[0]) {
            let names = synonyms.split_terminator('|').map(|it| strip_suffix(it, &MESH_SUFFIXES));
            names_by_gene.insert(symbol.to_owned(), names.collect());
        }
    }
    let official_keys = HashSet::<_>::from_iter(human_genes.iter().map(|it| get_key(&it.name)));
    for gene in human_genes {
        let mut keys = HashSet::<_>::from_iter(list_keys(gene));
        let names = [&gene.id, &gene.name].map(|key| names_by_gene.remove(key));
        let names = names.into_iter().flatten().flatten().filter(|name| {
            is_usable(name) && !official_keys.contains(&get_key(name)) && keys.insert(get_key(name))
        });
        gene.synonyms.extend(names.map(|name| (name, Role::Related)));
    }
    Ok(())
}

fn strip_suffix(name: &str, suffixes: &[&str]) -> String {
    suffixes.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name).to_owned()
}

fn is_usable(name: &str) -> bool {
    let mut numbers = name.split(|character: char| !character.is_ascii_digit());
    name.len() <= MAX_NAME_LEN
        && !name.contains([':', '_', '(', ','])
        && !name.starts_with("Hypothetical")
        && numbers.all(|number| number.len() <= MAX_DIGITS)
}

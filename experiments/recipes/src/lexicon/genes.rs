//! The genes of the six built-in species, without the names that no paper uses.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use genolit::lexicon::{Record, Role};
use genolit::normalize::Citations;

use super::orthologs::{assign_orthologs, parse_gene_number};
use super::protein_names::add_protein_names;
use super::sources::{get_key, list_keys, read_records, read_table};
use crate::workshop::Workshop;

const SPECIES: [&str; 6] = ["human", "mouse-2021", "rat", "zebrafish", "fly", "yeast"];
const HUMAN: u32 = 9606;
const MOUSE: u32 = 10090;
const MAX_PAPERS_OF_OBSCURE: u32 = 4;
/// Starts of the synonyms and designations that are names of clones and sequence records.
const CLONE_PREFIXES: [&str; 16] = [
    "FLJ",
    "DKFZ",
    "MGC",
    "OTTHUMP",
    "OTTMUS",
    "ENSMUS",
    "RIKEN cDNA",
    "uncharacterized ",
    "predicted gene",
    "LOW QUALITY",
    "similar to ",
    "hypothetical ",
    "anon-",
    "lethal (",
    "transfer RNA",
    "U6 spliceosomal",
];
/// Starts of the serial symbols of genes without a name.
const PLACEHOLDER_PREFIXES: [&str; 6] = ["LOC", "Gm", "RGD", "AABR", "ENSRNOG", "CR"];

/// Returns the human and mouse genes, and those of the other species.
pub fn read_genes(workshop: &Workshop) -> Result<[Vec<Record>; 2]> {
    let mut genes = Vec::new();
    for species in SPECIES {
        genes.extend(read_records(workshop, &format!("{species}.gene_info.gz"))?);
    }
    let (citations, _) = Citations::read(workshop.open("vocabularies/human.gene2pubmed.gz")?)?;
    citations.count_papers(&mut genes);
    // Obscure genes keep the names that they have.
    let is_studied =
        |gene: &&mut Record| gene.taxon == Some(HUMAN) && gene.papers > MAX_PAPERS_OF_OBSCURE;
    add_protein_names(workshop, &mut Vec::from_iter(genes.iter_mut().filter(is_studied)))?;
    genes.retain_mut(trim_gene);
    remove_borrowed_names(&mut genes);
    assign_orthologs(workshop, &mut genes)?;
    let (mut common, mut others): (Vec<_>, Vec<_>) =
        genes.into_iter().partition(|gene| matches!(gene.taxon, Some(HUMAN | MOUSE)));
    // Mouse genes without an ortholog or another name are mostly predicted ones.
    let trait_loci = read_trait_loci(workshop)?;
    common.retain(|gene| {
        gene.taxon == Some(HUMAN)
            || !gene.orthologs.is_empty()
            || !gene.synonyms.is_empty() && !trait_loci.contains(&gene.id)
    });
    let human_keys: HashMap<u32, HashSet<String>> = common
        .iter()
        .filter(|gene| gene.taxon == Some(HUMAN))
        .filter_map(|gene| Some((parse_gene_number(gene)?, list_keys(gene).collect())))
        .collect();
    others.retain_mut(|gene| trim_model_organism_gene(gene, &human_keys));
    common.iter_mut().filter(|gene| gene.taxon == Some(MOUSE)).for_each(|gene| {
        // The map location in centimorgans follows the cytogenetic one.
        gene.location.truncate(gene.location.find('|').unwrap_or(gene.location.len()));
    });
    Ok([common, others])
}

/// Returns the ids of the mouse records that are mapped traits or markers rather than genes. Their
/// symbols, such as "Iba1", are also common names of genes.
fn read_trait_loci(workshop: &Workshop) -> Result<HashSet<String>> {
    let rows = read_table::<10>(workshop, "vocabularies/mouse-2021.gene_info.gz")?.into_iter();
    let loci = rows.filter(|[.., gene_type]| gene_type == "unknown");
    Ok(loci.map(|[_, number, ..]| format!("NCBIGene:{number}")).collect())
}

/// An unnamed human locus is often described by a named gene's name, as in "cytochrome P450 2D6".
fn remove_borrowed_names(genes: &mut [Record]) {
    let human_genes = genes.iter_mut().filter(|gene| gene.taxon == Some(HUMAN));
    let (loci, named): (Vec<_>, Vec<_>) = human_genes.partition(|it| is_serial(&it.name, "LOC"));
    let keys = HashSet::<_>::from_iter(named.iter().flat_map(|gene| list_keys(gene)));
    for locus in loci {
        locus.synonyms.retain(|(name, _)| !keys.contains(&get_key(name)));
        if keys.contains(&get_key(&locus.description)) {
            locus.description.clear();
        }
    }
}

/// Whether `name` is `prefix` and a number.
fn is_serial(name: &str, prefix: &str) -> bool {
    let number = name.strip_prefix(prefix).unwrap_or_default();
    !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// Drops the names that no paper uses, and returns whether `gene` has any other.
fn trim_gene(gene: &mut Record) -> bool {
    let is_clone = |name: &str| CLONE_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    gene.synonyms.retain(|(name, _)| !is_clone(name));
    let is_placeholder = gene.name.ends_with("Rik")
        || PLACEHOLDER_PREFIXES.iter().any(|prefix| {
            // CR1 and CR2 are named genes.
            is_serial(&gene.name, prefix) && (gene.name.len() > 3 || *prefix == "Gm")
        });
    let is_known = gene.papers > 2;
    // "Ribosomal protein L21 pseudogene 119" would only crowd the real gene's neighbours.
    if is_clone(&gene.description) || (gene.description.contains("pseudogene") && !is_known) {
        gene.description.clear();
        gene.synonyms.retain(|(name, _)| !name.contains(' '));
    }
    let is_kept =
        !is_placeholder || is_known || !gene.synonyms.is_empty() && !gene.description.is_empty();
    // The full name of an obscure gene is still found, but takes no room as text.
    if gene.taxon == Some(HUMAN) && gene.papers <= MAX_PAPERS_OF_OBSCURE {
        gene.synonyms.push((std::mem::take(&mut gene.description), Role::Description));
    }
    is_kept
}

/// Drops the accessions among the names of `gene`, and the phrases that lead to it through its human
/// ortholog. Returns whether the gene has a name that papers use.
fn trim_model_organism_gene(gene: &mut Record, human_keys: &HashMap<u32, HashSet<String>>) -> bool {
    const MAX_NAME_LEN: usize = 40;
    const MAX_DIGITS: usize = 4;
    let ortholog_keys = match gene.orthologs[..] {
        [number] => human_keys.get(&number),
        _ => None,
    };
    let is_accession = |name: &str| {
        name.contains([':', '\\', '_'])
            || name.contains("-P") && !name.contains(' ')
            || name.contains('(') && !name.contains(' ') && name.starts_with("l(")
            || name.bytes().filter(u8::is_ascii_digit).count() >= MAX_DIGITS
    };
    let is_useful = |name: &str| {
        name.len() <= MAX_NAME_LEN
            && !is_accession(name)
            && !(name.contains(' ')
                && ortholog_keys.is_some_and(|keys| keys.contains(&get_key(name))))
    };
    gene.synonyms.retain(|(name, _)| is_useful(name));
    // The group's human gene supplies the description, so this one is kept only as a name.
    if !is_useful(&gene.description) {
        gene.description.clear();
    } else if ortholog_keys.is_some() {
        gene.synonyms.push((std::mem::take(&mut gene.description), Role::Description));
    }
    gene.chromosome.clear();
    gene.location.clear();
    let has_names = !gene.synonyms.is_empty() || !gene.description.is_empty();
    !gene.orthologs.is_empty() || has_names && !is_accession(&gene.name)
}

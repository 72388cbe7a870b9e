//! The recognizer's gazetteer: names that its lexicon lacks, and the senses of abbreviations.

use std::collections::HashMap;
use std::io::read_to_string;

use anyhow::Result;
use genolit::Kind;
use genolit::clusters::Clusters;
use genolit::lexicon::{Case, Lexicon, read_vocabulary};
use genolit::ner::NameClass::{CellLine, Chemical, Disease, Gene, Other, Procedure, Species};
use genolit::ner::{Gazetteer, GazetteerBuilder, NameClass};

use crate::workshop::Workshop;

pub const SOURCES: &str = "MeSH, Mondo, Disease Ontology, NCIt, ChEBI, Cellosaurus, NCBI Taxonomy, \
    NCBI Gene, RGD, HGNC and PubTator";

/// MeSH tree branches and their classes. The first that a descriptor is under decides, and any
/// other descriptor is `Other`.
const MESH_BRANCHES: [(&str, NameClass); 11] = [
    ("C", Disease),
    ("F03", Disease),
    ("D08.811", Gene),
    ("D12.776.124.486.485.114.224", Chemical),
    // Other antibodies are named as laboratory tests.
    ("D12.776.124.486.485.114", Procedure),
    ("D12.776", Gene),
    ("D12.644.276", Gene),
    ("D", Chemical),
    ("B", Species),
    ("A11.251.210", CellLine),
    ("E", Procedure),
];
/// The recognizer's lexicon has the genes of these, so they only contribute word statistics.
const LEXICON_SPECIES: [&str; 2] = ["human", "mouse-2021"];
const OTHER_SPECIES: [&str; 4] = ["rat", "zebrafish", "fly", "yeast"];
/// Starts of gene names that are clone or locus numbers.
const PLACEHOLDER_PREFIXES: [&str; 5] = ["LOC", "CG", "CR", "RGD", "AABR"];
const MAX_NAME_WORD_COUNT: usize = 12;
/// Longer names of proteins and chemicals are rarely repeated to the letter.
const MAX_SUBSTANCE_WORD_COUNT: usize = 4;
const MAX_SUBSTANCE_NAME_LENGTH: usize = 32;
/// A cell line whose name is a plain word or has under three characters needs this many papers.
const MIN_AMBIGUOUS_CELL_LINE_PAPER_COUNT: u32 = 10;
const MIN_CELL_LINE_PAPER_COUNT: u32 = 2;
/// A name that PubTator labelled in fewer documents is often an error.
const MIN_PREDICTED_DOCUMENT_COUNT: u32 = 2;

pub fn build_gazetteer(
    workshop: &Workshop,
    lexicon: &Lexicon,
    clusters: &Clusters,
) -> Result<Gazetteer> {
    let mut builder = GazetteerBuilder::new(lexicon, clusters);
    add_mesh(workshop, &mut builder)?;
    add_genes(workshop, &mut builder)?;
    for_each_row(workshop, "vocabularies/disease-names", |[_, name, _, _]| {
        add_term(&mut builder, name, Disease);
    })?;
    for (table, class) in [("chebi-mesh-names", Chemical), ("hgnc-groups", Gene)] {
        for_each_row(workshop, &format!("vocabularies/{table}"), |[_, name, synonyms]| {
            split_names(name, synonyms).for_each(|name| add_term(&mut builder, name, class));
        })?;
    }
    for_each_row(workshop, "vocabularies/taxonomy-names", |[_, name, common_names, acronyms]| {
        let names = split_names(name, common_names).chain(acronyms.split_terminator('|'));
        let binomials = names.filter(|name| name.split(' ').count() <= 3);
        binomials.for_each(|name| add_term(&mut builder, name, Species));
    })?;
    for_each_row(workshop, "vocabularies/cellosaurus", |[_, name, synonyms, paper_count]| {
        let paper_count = paper_count.parse().unwrap_or(0);
        for name in split_names(name, synonyms).filter(|name| is_cell_line(name, paper_count)) {
            add_term(&mut builder, name, CellLine);
        }
    })?;
    for table in ["silver/pubtator3-names", "silver/pubtator-central-covid-names"] {
        for_each_row(workshop, table, |[label, name, _, document_count]| {
            let class = match Kind::of(label) {
                Some(Kind::Gene) => Gene,
                Some(Kind::Disease) => Disease,
                Some(Kind::Chemical) => Chemical,
                _ => return,
            };
            if document_count.parse().unwrap_or(0) >= MIN_PREDICTED_DOCUMENT_COUNT {
                builder.add_predicted_name(name, class);
            }
        })?;
    }
    for part in crate::clusters::PARTS {
        for document in workshop.documents(&format!("unlabelled/{part}.jsonl.gz"))? {
            builder.add_abbreviations(&document);
        }
    }
    Ok(builder.build())
}

/// Calls `on_row` with the first `N` cells of each row after the header of `{table}.tsv.gz`.
pub fn for_each_row<const N: usize>(
    workshop: &Workshop,
    table: &str,
    mut on_row: impl FnMut([&str; N]),
) -> Result<()> {
    for line in read_to_string(workshop.open(&format!("{table}.tsv.gz"))?)?.lines().skip(1) {
        let mut cells = line.split('\t');
        on_row(std::array::from_fn(|_| cells.next().unwrap_or_default()));
    }
    Ok(())
}

fn split_names<'a>(name: &'a str, synonyms: &'a str) -> impl Iterator<Item = &'a str> {
    [name].into_iter().chain(synonyms.split_terminator('|'))
}

fn add_mesh(workshop: &Workshop, builder: &mut GazetteerBuilder) -> Result<()> {
    let mut class_by_id = HashMap::new();
    for_each_row(workshop, "vocabularies/mesh-descriptors", |[id, _, _, tree_numbers]| {
        let is_under = |branch| tree_numbers.split('|').any(|number| number.starts_with(branch));
        let branch = MESH_BRANCHES.iter().find(|(branch, _)| is_under(*branch));
        class_by_id.insert(id.to_owned(), branch.map_or(Other, |&(_, class)| class));
    })?;
    for_each_row(workshop, "vocabularies/mesh-entry-terms", |[id, term, _, _, is_permuted]| {
        if let Some(&class) = class_by_id.get(id).filter(|_| is_permuted != "Y") {
            add_term(builder, term, class);
        }
    })?;
    for_each_row(workshop, "vocabularies/mesh-supplementary", |[_, name, synonyms, headings]| {
        let Some(&class) = headings.split(',').find_map(|id| class_by_id.get(id)) else { return };
        for name in split_names(name, synonyms) {
            match class {
                Disease => add_term(builder, name, class),
                _ => builder.count_words(name, class),
            }
        }
    })
}

fn add_genes(workshop: &Workshop, builder: &mut GazetteerBuilder) -> Result<()> {
    let is_placeholder = |name: &str| {
        let is_numbered = |prefix| {
            name.strip_prefix(prefix).is_some_and(|rest: &str| rest.starts_with(char::is_numeric))
        };
        name.contains([':', '\\', '_']) || PLACEHOLDER_PREFIXES.into_iter().any(is_numbered)
    };
    for species in LEXICON_SPECIES.into_iter().chain(OTHER_SPECIES) {
        let text = read_to_string(workshop.open(&format!("vocabularies/{species}.gene_info.gz"))?)?;
        for gene in read_vocabulary(&text, None)?.items {
            if is_placeholder(&gene.name) {
                continue;
            }
            builder.count_words(&gene.description, Gene);
            gene.synonyms.iter().for_each(|(name, _)| builder.count_words(name, Gene));
            if OTHER_SPECIES.contains(&species) {
                builder.add_name(&gene.name, Gene);
            }
        }
    }
    Ok(())
}

fn is_cell_line(name: &str, paper_count: u32) -> bool {
    let is_word = name.chars().all(char::is_alphabetic) && Case::of(name).is_plain();
    let min_paper_count = match is_word || name.len() < 3 {
        true => MIN_AMBIGUOUS_CELL_LINE_PAPER_COUNT,
        false => MIN_CELL_LINE_PAPER_COUNT,
    };
    paper_count >= min_paper_count && name.contains(char::is_alphabetic)
}

/// Adds a vocabulary term in the word order of running text, and a disease also without its number.
fn add_term(builder: &mut GazetteerBuilder, term: &str, class: NameClass) {
    let name = uninvert_term(term);
    let word_count = name.split(' ').count();
    let is_too_long = match class {
        Gene | Chemical => {
            word_count > MAX_SUBSTANCE_WORD_COUNT || name.len() > MAX_SUBSTANCE_NAME_LENGTH
        }
        _ => word_count > MAX_NAME_WORD_COUNT,
    };
    if is_too_long || name.contains(['(', '[', ';', ':']) {
        return builder.count_words(&name, class);
    }
    builder.add_name(&name, class);
    if class == Disease
        && let Some((series_name, number)) = name.rsplit_once(' ')
        && is_subtype_number(number)
    {
        let series_name = series_name.strip_suffix(" type").unwrap_or(series_name);
        if series_name.contains(' ') {
            builder.add_name(series_name, class);
        }
    }
}

/// Turns "tremor, familial, 1" into "familial tremor 1". A list that ends with "and" is unchanged.
fn uninvert_term(term: &str) -> String {
    let mut parts = Vec::from_iter(term.split(", "));
    if parts[1..].iter().any(|part| part.starts_with("and ") || part.contains(" and ")) {
        return term.to_owned();
    }
    let is_suffix = |part: &mut &str| {
        let part = part.to_lowercase();
        is_subtype_number(&part) || part.starts_with("type ") || part.starts_with("with ")
    };
    let suffixes = Vec::from_iter(parts.extract_if(1.., is_suffix));
    parts.reverse();
    [parts, suffixes].concat().join(" ")
}

fn is_subtype_number(word: &str) -> bool {
    word.len() <= 3 && word.starts_with(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uninverts_terms_but_not_lists() {
        assert_eq!(
            uninvert_term("tremor, essential, familial, 2A"),
            "familial essential tremor 2A"
        );
        assert_eq!(uninvert_term("Ataxia, Spinal, Type 3"), "Spinal Ataxia Type 3");
        assert_eq!(uninvert_term("ataxia, tremor, and deafness"), "ataxia, tremor, and deafness");
    }
}

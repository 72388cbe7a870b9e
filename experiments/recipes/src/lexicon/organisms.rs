//! Taxa and cell lines.

use anyhow::Result;
use genolit::Kind;
use genolit::lexicon::Record;

use super::sources::read_table;
use crate::workshop::Workshop;

/// Most of Cellosaurus is biobank samples, which at most one paper names.
const MIN_CELL_LINE_PAPERS: u32 = 2;

/// Returns NCBI's taxa with their scientific names, common names and acronyms.
pub fn read_taxa(workshop: &Workshop) -> Result<Vec<Record>> {
    let rows = read_table(workshop, "vocabularies/taxonomy-names.tsv.gz")?;
    // A longer name, or one with a digit, is that of a strain or an isolate.
    let is_species = |name: &str| {
        name.split(' ').count() <= 3 && !name.contains(|letter: char| letter.is_ascii_digit())
    };
    let taxa = rows.into_iter().filter(|[_, name, _, acronyms]| {
        is_species(name) || !acronyms.is_empty() && name.contains("virus")
    });
    let records = taxa.map(|[taxon, name, common_names, acronyms]| {
        let synonyms = common_names.split_terminator('|').chain(acronyms.split_terminator('|'));
        Record::new(format!("NCBITaxon:{taxon}"), Kind::Species, name).with_synonyms(synonyms)
    });
    Ok(records.collect())
}

pub fn read_cell_lines(workshop: &Workshop) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for [id, name, synonyms, papers] in read_table(workshop, "vocabularies/cellosaurus.tsv.gz")? {
        let mut record = Record::new(format!("Cellosaurus:{id}"), Kind::CellLine, name)
            .with_synonyms(synonyms.split_terminator('|'));
        record.papers = papers.parse()?;
        records.extend((record.papers >= MIN_CELL_LINE_PAPERS).then_some(record));
    }
    Ok(records)
}

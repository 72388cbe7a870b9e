//! Reads the vocabulary files.

use std::io::{BufRead, read_to_string};

use anyhow::{Result, bail};
use genolit::lexicon::{Key, Parsed, Record, read_famplex, read_mesh, read_vocabulary};

use crate::workshop::Workshop;

/// PubTator's counts of the documents that link a name to an id.
pub const NAME_TABLES: [&str; 2] =
    ["silver/pubtator3-names.tsv.gz", "silver/pubtator-central-covid-names.tsv.gz"];

fn read_text(workshop: &Workshop, name: &str) -> Result<String> {
    Ok(read_to_string(workshop.open(&format!("vocabularies/{name}"))?)?)
}

/// Reads a gene_info or OBO file.
pub fn read_records(workshop: &Workshop, name: &str) -> Result<Vec<Record>> {
    check_records(read_vocabulary(&read_text(workshop, name)?, None)?)
}

pub fn read_families(workshop: &Workshop) -> Result<Vec<Record>> {
    check_records(read_famplex(&read_text(workshop, "famplex-names.tsv")?))
}

/// Returns MeSH's descriptors and its supplementary concepts.
pub fn read_mesh_records(workshop: &Workshop) -> Result<[Vec<Record>; 2]> {
    let [descriptors, supplementary] = read_mesh(
        &read_text(workshop, "mesh-descriptors.tsv.gz")?,
        &read_text(workshop, "mesh-supplementary.tsv.gz")?,
    );
    Ok([check_records(descriptors)?, check_records(supplementary)?])
}

/// Returns the first `N` cells of each row below the header of the tab-separated file at `path`.
pub fn read_table<const N: usize>(workshop: &Workshop, path: &str) -> Result<Vec<[String; N]>> {
    let rows = workshop.open(path)?.lines().skip(1).map(|line| {
        let line = line?;
        let mut cells = line.split('\t');
        Ok(std::array::from_fn(|_| cells.next().unwrap_or_default().to_owned()))
    });
    rows.collect()
}

/// Returns the lexicon key of each name of `record`.
pub fn list_keys(record: &Record) -> impl Iterator<Item = String> {
    let synonyms = record.synonyms.iter().map(|(name, _)| name);
    [&record.name, &record.description].into_iter().chain(synonyms).map(|name| get_key(name))
}

pub fn get_key(name: &str) -> String {
    Key::new(name).as_str().to_owned()
}

/// Mondo is published with a few garbled synonyms. More bad lines than that mean a damaged file.
fn check_records(parsed: Parsed<Record>) -> Result<Vec<Record>> {
    const MAX_BAD_LINES: usize = 100;
    match parsed.bad_lines.first().filter(|_| parsed.bad_lines.len() > MAX_BAD_LINES) {
        Some(bad) => bail!("a vocabulary is damaged: {bad}"),
        None => Ok(parsed.items),
    }
}

//! The human reference sequences, and the catalog of known variants.

mod genes;
mod mining;
mod sources;
mod verification;

use std::collections::HashMap;

use anyhow::Result;
use genolit::stages::linking::{SEQUENCES_FILE, VARIANTS_FILE};
use genolit::variant::{Catalog, Sequences};

use crate::workshop::Workshop;

pub fn build(workshop: &Workshop) -> Result<()> {
    let sequences = Sequences::compile(genes::read_genes(workshop)?);
    let provenance = "NCBI Gene, RefSeq and MANE 1.5 (public domain); HGNC (CC0); UniProt (CC BY 4.0); \
        exons derived from Ensembl 102 by eweitz/ideogram (CC0).";
    workshop.save("sequences", SEQUENCES_FILE, &sequences, provenance)?;

    let mut observations = sources::read_tmvar(workshop, &sequences)?;
    let well_known = sources::read_well_known(&sequences)?;
    sources::drop_mitochondrial_names(&mut observations, &well_known);
    let papers = mining::read_unlabelled_papers(workshop)?;
    sources::drop_failed_lookups(&mut observations, &sequences, &papers);
    observations.extend(sources::read_clinvar(workshop, &sequences)?);
    observations.extend(sources::read_uniprot(workshop, &sequences)?);
    verification::verify_names(workshop, &sequences, &well_known, &observations, &papers)?;
    observations.extend(well_known);
    observations.extend(mining::mine_aliases(workshop, &sequences, &observations, &papers)?);
    let mut popularity = HashMap::new();
    for_each_row(workshop, "reference/rs-counts.tsv.gz", |[rs_number, count]| {
        popularity.insert(parse_rs_number(rs_number)?, count.parse().ok()?)
    })?;
    let get_popularity = |number| popularity.get(&number).copied().unwrap_or(0);
    let catalog = Catalog::compile(&sequences, &observations, get_popularity);
    eprintln!("{} alleles, {} names", catalog.entry_count(), catalog.name_count());
    let provenance = "tmVar 3 and ClinVar 2024-12 (public domain); UniProt (CC BY 4.0); aliases mined \
        from unlabelled papers; a model-written table of well-known variants, checked against these.";
    workshop.save("variants", VARIANTS_FILE, &catalog, provenance)
}

/// Calls `visit` with the first `N` fields of each row after the header of the file `name`.
fn for_each_row<const N: usize, T>(
    workshop: &Workshop,
    name: &str,
    mut visit: impl FnMut([&str; N]) -> Option<T>,
) -> Result<()> {
    let table = std::io::read_to_string(workshop.open(name)?)?;
    table.lines().skip(1).for_each(|line| _ = visit(split_fields(line)));
    Ok(())
}

/// Returns the first `N` tab-separated fields of `line`. Missing ones are empty.
fn split_fields<const N: usize>(line: &str) -> [&str; N] {
    let mut fields = line.split('\t');
    std::array::from_fn(|_| fields.next().unwrap_or_default())
}

fn parse_rs_number(text: &str) -> Option<u32> {
    text.strip_prefix("rs")?.parse().ok()
}

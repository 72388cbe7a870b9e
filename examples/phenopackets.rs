//! Turns a case report into GA4GH Phenopackets, one line of JSON for each affected individual.
//!
//! ```text
//! cargo run --release -p genolit-examples --example phenopackets [report.txt]
//! ```

use std::io::Write;

use genolit::formats::OutputFormat;
use genolit::{Document, Pipeline};

const INVENTED: &str = "The proband is a 7-year-old girl, born to consanguineous parents. \
    Examination showed hypotonia and short stature. She had no seizures. Sequencing of PAH \
    revealed the homozygous variant NM_000277.3:c.1222C>T. Both parents were heterozygous.";

fn main() -> anyhow::Result<()> {
    let text = match std::env::args().nth(1) {
        Some(path) => std::fs::read_to_string(path)?,
        None => INVENTED.to_owned(),
    };
    let mut document = Document::new("case-report", text);
    Pipeline::pretrained()?.annotate(&mut document)?;

    for individual in document.individuals() {
        let (allele_count, term_count) = (individual.genotype.len(), individual.observed.len());
        eprintln!("{}: {allele_count} variants, {term_count} observed terms", individual.label);
    }
    let mut lines = Vec::new();
    OutputFormat::Phenopackets.write(&document, &mut lines);
    Ok(std::io::stdout().write_all(&lines)?)
}

//! Rebuilds the built-in models from public data. The same data gives the same bytes.

mod clusters;
mod cohorts;
mod lexicon;
mod linking;
mod mentions;
mod phenotypes;
mod ranking;
mod relations;
mod spellings;
mod syntax;
mod variants;
mod words;
mod workshop;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

use crate::workshop::Workshop;

/// Rebuilds genolit's built-in models from a data folder.
#[derive(Parser)]
struct Args {
    /// The folder that holds corpora/, reference/, vocabularies/ and unlabelled/
    data: PathBuf,
    /// The stages to rebuild [default: all]
    stages: Vec<Stage>,
    /// Leave the development splits out of training, so that they can be scored
    #[arg(long)]
    without_dev: bool,
    /// Print the linker's cross-validated scores rather than write its model
    #[arg(long)]
    cross_validate_linking: bool,
    /// Write to this folder, for `--models`, rather than into the model crates
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

/// Each stage may read the models of those before it.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Stage {
    Spellings,
    Words,
    Lexicon,
    Phenotypes,
    Variants,
    Clusters,
    Syntax,
    Mentions,
    Linking,
    Sections,
    Relations,
    Cohorts,
    Ranking,
}

fn main() -> Result<()> {
    let Args { data, stages, without_dev, cross_validate_linking, output } = Args::parse();
    let workshop = Workshop { data, output, with_dev: !without_dev };
    for stage in
        Stage::value_variants().iter().filter(|it| stages.is_empty() || stages.contains(it))
    {
        let build = match stage {
            Stage::Spellings => spellings::build,
            Stage::Words => words::build,
            Stage::Lexicon => lexicon::build,
            Stage::Phenotypes => phenotypes::build,
            Stage::Variants => variants::build,
            Stage::Clusters => clusters::build,
            Stage::Syntax => syntax::build,
            Stage::Mentions => mentions::build,
            Stage::Linking if cross_validate_linking => linking::cross_validate,
            Stage::Linking => linking::build,
            Stage::Sections => ranking::build_sections,
            Stage::Relations => relations::build,
            Stage::Cohorts => cohorts::build,
            Stage::Ranking => ranking::build,
        };
        let started = Instant::now();
        build(&workshop).with_context(|| format!("cannot build {stage:?}"))?;
        eprintln!("{stage:?} took {:.0?}", started.elapsed());
    }
    Ok(())
}

//! `genolit search`.

mod format;

use std::path::PathBuf;

use anyhow::{Context, Result};
use genolit::index::QueryResolver;

use crate::args::filters::{FILTER_GROUP, FilterArgs};
use crate::args::linking::VocabularyArgs;
use crate::args::listing::{ListingArgs, ListingFormat};
use crate::args::pipeline::ModelArgs;
use crate::console::Console;
use crate::output::{get_file_path, write_text};
use crate::papers::open_index;

const EXAMPLES: &str = "\
Examples:
  genolit search papers.db --variant 'MTHFR C677T'
  genolit search papers.db --gene SCN1A --phenotype seizure -o hits.tsv
  genolit search papers.db --disease 'Lynch syndrome' --text '\"founder mutation\" Finland'

A paper must match every filter. Each may be given more than once.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_group(FILTER_GROUP, |group| group.required(true)))]
pub struct Args {
    /// The file that `genolit index` wrote
    index: PathBuf,
    #[command(flatten)]
    filters: FilterArgs,
    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    models: ModelArgs,
    #[command(flatten)]
    vocabulary: VocabularyArgs,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let format = args.listing.select_format("a search result")?;
    let mut index = open_index(&args.index)?;
    let resolver = QueryResolver::new(args.models.load_models()?)
        .with_linking_options(args.vocabulary.load_options()?);
    let query = resolver.resolve_request(&args.filters.to_request(), &index)?;
    let (descriptions, output) = (query.describe_filters(), args.listing.output.as_deref());
    // A table states the query itself.
    if format != ListingFormat::Table || get_file_path(output).is_some() {
        descriptions.iter().for_each(|description| console.info(description));
    }

    let context = || format!("cannot read {}", args.index.display());
    let hits = {
        let results = index.search(&query).with_context(context)?;
        console.info(format_args!("matching papers: {}", results.len()));
        let limit = args.listing.limit_rows(results.len(), format, console);
        results.load_hits(limit).with_context(context)?
    };
    write_text(output, &format::render_hits(format, &descriptions, &hits), true, console)
}

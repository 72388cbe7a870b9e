//! `genolit report`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use genolit::index::QueryResolver;
use genolit::report::{Paper, ReportBuilder};
use genolit::{MultiReader, WriterFormat, formats};

use crate::args::filters::FilterArgs;
use crate::args::input::InputArgs;
use crate::args::pipeline::load_pipeline;
use crate::console::{Console, UsageError};
use crate::input::Documents;
use crate::output::{classify_error, write_text};
use crate::papers::{PaperArgs, format_exclusions, map_papers};

const EXAMPLES: &str = "\
Examples:
  genolit report pubmed.xml.gz -o report.html      from papers,
  genolit report results.jsonl -o report.html      or from what `extract` saved
  genolit report papers.db --gene MLH1 -o a.html   or from part of an index
  genolit train relations reviews.jsonl -o models  keep and learn the decisions that the page exports

Open the page in a browser. It is one file, and works offline.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The page to write; `-` is standard output
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    #[command(flatten)]
    filters: FilterArgs,
    #[command(flatten)]
    papers: PaperArgs,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let models = args.papers.pipeline.models.load_models()?;
    let settings = args.papers.pipeline.load_settings(console)?;
    check_page_name(&args.output)?;
    let (paths, request) = (args.input.get_paths()?, args.filters.to_request());

    let (builder, has_content) = if let Some(mut index) =
        args.papers.open_input_index(&paths, console)?
    {
        settings.validate()?;
        let mut builder = ReportBuilder::new(format_title(&paths), &models, &settings)?;
        let resolver = QueryResolver::new(models).with_linking_options(settings.linking);
        let query = resolver.resolve_request(&request, &index)?;
        query.describe_filters().iter().for_each(|description| console.info(description));
        let path = paths[0].as_path();
        builder
            .add_matches(&mut index, &query, |error| console.error(error.with_source_path(path)))
            .with_context(|| format!("cannot report on {}", path.display()))?;
        (builder, true)
    } else {
        let message = "--variant, --gene, --disease, --phenotype and --text select papers from \
                           an index; write one with `genolit index`";
        ensure!(request.is_empty(), UsageError(message.to_owned()));
        let reader = args.input.create_reader(true)?.with_saved_sentences();
        let mut builder = ReportBuilder::new(format_title(reader.files()), &models, &settings)?;
        let pipeline = load_pipeline(&models, settings, console)?;
        let mut documents = Documents::from_reader(reader, console);
        map_papers(&mut documents, &pipeline, &args.papers, console, Paper::new, |paper| {
            Ok(builder.add_paper(paper)?)
        })?;
        (builder, documents.finish())
    };

    let report = builder.build()?;
    let tally = report.tally();
    write_text(Some(&args.output), &report.to_html(), has_content, console)?;
    let exclusions = format_exclusions(tally.superseded, &tally.withdrawn);
    let summary = format!("papers: {}, relations: {}{exclusions}", tally.papers, tally.relations);
    console.info(formats::sanitize_text(&summary));
    Ok(())
}

/// Fails if `path` is a directory or has the extension of another format.
fn check_page_name(path: &Path) -> Result<()> {
    let message = "a report is a web page: name an .html file";
    ensure!(WriterFormat::from_path(path).is_none(), UsageError(message.to_owned()));
    if !path.is_dir() && matches!(formats::extension(path).as_str(), "html" | "htm") {
        return Ok(());
    }
    formats::check_output_name(path).map_err(classify_error)
}

/// Names the input without its directories, since a report is shared with others.
fn format_title(files: &[PathBuf]) -> String {
    let first = files.first().and_then(|path| path.file_name()).unwrap_or_default();
    match (first.to_string_lossy(), files.len().saturating_sub(1)) {
        (name, 0) if name == MultiReader::STANDARD_INPUT => "standard input".to_owned(),
        (name, 0) => name.into_owned(),
        (name, other_count) => format!("{name} and {other_count} more"),
    }
}

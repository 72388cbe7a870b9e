//! `genolit index`.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use genolit::index::{IndexWriter, Indexer, WriteCounts, is_index_file};
use genolit::{MultiReader, WriterFormat};

use crate::args::bulk::PipelineValues;
use crate::args::input::InputArgs;
use crate::args::pipeline::load_pipeline;
use crate::bulk::digest_pipeline;
use crate::console::{Console, UsageError};
use crate::input::Documents;
use crate::papers::{PaperArgs, open_index};

const EXAMPLES: &str = "\
Examples:
  genolit index pubmed/ -o papers.db               annotate and index papers
  genolit index results.jsonl.gz -o papers.db      or index what `extract` saved
  genolit index update.xml.gz -o papers.db         add new versions, deletions and retractions
  genolit index part1.db part2.db -o papers.db     merge indexes

After an interruption, run the same command again.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The index to create or update
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    // Before `papers`, which takes its values out of clap's matches.
    #[command(flatten)]
    pipeline_values: PipelineValues,
    #[command(flatten)]
    papers: PaperArgs,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let message = "an index is an SQLite file: give -o a name such as papers.db";
    let is_other_format = WriterFormat::from_path(&args.output).is_some()
        || args.output.extension().is_some_and(|extension| extension == "gz");
    ensure!(args.output != *"-" && !is_other_format, UsageError(message.to_owned()));
    let paths = Vec::from_iter(
        args.input.get_paths()?.into_iter().map(|path| (is_index_file(&path), path)),
    );
    let models = args.papers.pipeline.models.load_models()?;
    let settings = args.papers.pipeline.load_settings(console)?;
    let pipeline = load_pipeline(&models, settings.clone(), console)?;
    let indexer = Indexer::new(&pipeline)
        .with_settings(&settings)
        .with_retractions(args.papers.load_retractions(&models)?)
        .with_configuration(digest_pipeline(&args.pipeline_values)?);

    let output = args.output.display();
    let is_new = !args.output.exists();
    let mut writer =
        IndexWriter::open(&args.output).with_context(|| format!("cannot write {output}"))?;
    let context = || {
        format!(
            "cannot write {output}; it keeps the papers committed so far, and a rerun adds the rest"
        )
    };
    for group in paths.chunk_by(|left, right| !left.0 && !right.0) {
        if let [(true, path)] = group {
            merge_index(&mut writer, path, &args, console)?;
            continue;
        }
        let reader = MultiReader::new(group.iter().map(|(_, path)| path));
        let reader = reader.with_options(args.input.get_read_options(true)).with_saved_sentences();
        let mut documents = Documents::from_reader(reader, console);
        let mut warn_if_saved = args.papers.create_saved_result_check(console);
        let records = iter::from_fn(|| {
            let document = documents.next()?;
            warn_if_saved(&document, documents.format());
            Some((Ok(document), documents.format()))
        });
        indexer
            .add_formatted_records(&mut writer, records, |error| console.error(error))
            .with_context(context)?;
    }
    let counts = writer.finish().with_context(context)?;
    if is_new && counts == WriteCounts::default() && console.has_errors() {
        return Ok(std::fs::remove_file(&args.output)?);
    }
    let WriteCounts { added, updated, unchanged, deletions, .. } = counts;
    let paper_count = open_index(&args.output)?.count_papers()?;
    console.info(format_args!(
        "added: {added}, updated: {updated}, unchanged: {unchanged}, deletions: {deletions}; papers in {output}: {paper_count}"
    ));
    Ok(())
}

fn merge_index(
    writer: &mut IndexWriter,
    path: &Path,
    args: &Args,
    console: &Console,
) -> Result<()> {
    let source = match open_index(path) {
        Ok(source) => source,
        Err(error) => {
            console.error(format_args!("{error:#}"));
            return Ok(());
        }
    };
    let pipeline = &args.papers.pipeline;
    if pipeline.changes_findings() || pipeline.own_ids || pipeline.relations.min_score.is_some() {
        console
            .warn(format_args!("{} is merged as it is; no option applies to it", path.display()));
    }
    let context = || format!("cannot merge {} into {}", path.display(), args.output.display());
    writer.merge_index(&source).with_context(context)
}

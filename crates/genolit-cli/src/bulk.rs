//! `genolit extract` into a directory: one result for each input file, in a resumable run.

mod completion_record;
mod configuration;
mod digest;
mod inputs;
mod job;
mod output_directory;
mod output_slot;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use genolit::formats::{InputGroup, ReadOptions, list_input_groups};
use genolit::{MultiReader, Omissions, Pipeline, StageGroup, WriterFormat};

pub use self::configuration::digest_pipeline;
use self::configuration::{Configuration, compute_configuration_digest};
use self::job::{JobContext, JobResult, Outcome};
use self::output_directory::OutputDirectory;
use crate::args::bulk::{BulkArgs, Shard};
use crate::console::{Console, UsageError};
use crate::output::report_omissions;

/// A run whose arguments have been checked.
pub struct BulkRun {
    files: Vec<InputGroup>,
    shard: Option<Shard>,
    configuration: Configuration,
}

impl BulkRun {
    /// Lists the files at `paths`, and digests the configuration. Call it before the models are
    /// loaded, so that the next run notices a model that changes in between.
    pub fn plan(
        args: &BulkArgs,
        paths: &[PathBuf],
        read_options: ReadOptions,
        format: WriterFormat,
        stages: &[StageGroup],
        console: &Console,
    ) -> Result<Self> {
        let message = "Parquet is compressed already: leave out --gzip";
        ensure!(!args.gzip || format != WriterFormat::Parquet, UsageError(message.to_owned()));
        let (files, errors) = list_input_groups(paths);
        errors.iter().for_each(|error| console.error(error));
        let is_stream = |path: &PathBuf| {
            path == MultiReader::STANDARD_INPUT || path.exists() && !path.is_file()
        };
        let message = "a pipe cannot be resumed: name files to read, or one file to write";
        ensure!(
            !files.iter().flat_map(InputGroup::iter).any(is_stream),
            UsageError(message.to_owned())
        );

        let digest =
            compute_configuration_digest(&args.pipeline_values, read_options, format, stages)?;
        let configuration = Configuration { read_options, format, is_gzip: args.gzip, digest };
        Ok(Self { files, shard: args.shard, configuration })
    }

    /// Brings the results in `directory` up to date, and prints a summary.
    pub fn execute(self, pipeline: &Pipeline, directory: &Path, console: &Console) -> Result<()> {
        let Self { files, shard, configuration } = self;
        let directory = OutputDirectory::create(directory, configuration.get_file_suffix())?;
        let inputs = inputs::select_inputs(files, &directory, shard);
        let total_bytes = inputs.iter().map(|input| input.size).sum();
        let progress = console.create_progress_bar("reading", total_bytes);
        let context =
            JobContext { directory: &directory, pipeline, configuration, progress, console };

        // Each thread takes whole files, and helps with the others' files when none is left.
        let queue = Mutex::new(inputs.iter());
        let take_input = || queue.lock().ok()?.next();
        let results = rayon::broadcast(|_| {
            Vec::from_iter(
                std::iter::from_fn(take_input).filter_map(|input| context.run_job(input)),
            )
        });
        context.progress.finish_and_clear();
        let results: Vec<JobResult> = results.into_iter().flatten().collect();

        let mut omissions = Omissions::default();
        results.iter().for_each(|result| omissions.merge(result.omissions));
        report_omissions(configuration.format, omissions, console);
        console.info(format_summary(&results, inputs.len()));
        // The other results and drafts that a shard sees are those of the other shards.
        if shard.is_none() && results.len() == inputs.len() {
            let names: HashSet<_> = results.into_iter().map(|result| result.name).collect();
            let unrequested = directory
                .clean_other_results(&names)
                .context("cannot clean the output directory")?;
            if let Some(first) = unrequested.first() {
                console.warn(format_args!(
                    "the directory also holds results that this run does not ask for, \
                     such as {first} ({} in all)",
                    unrequested.len()
                ));
            }
        }
        Ok(())
    }
}

fn format_summary(results: &[JobResult], input_count: usize) -> String {
    let count_results = |outcome| results.iter().filter(|result| result.outcome == outcome).count();
    let counts = [
        (count_results(Outcome::Written), "written"),
        (count_results(Outcome::UpToDate), "up to date"),
        (count_results(Outcome::InputChanged), "redone for a changed input"),
        (
            count_results(Outcome::ConfigurationChanged),
            "redone for a changed option, model or program",
        ),
        (input_count - results.len(), "failed"),
    ];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts: String = counts.map(|(count, label)| format!(", {count} {label}")).collect();
    format!("{input_count} {}{counts}", if input_count == 1 { "file" } else { "files" })
}

//! Brings the result of one input file up to date.

use std::fs::File;

use anyhow::{Context, Result, bail, ensure};
use genolit::formats::ReadError;
use genolit::{Document, DocumentError, MultiReader, Omissions, Pipeline, Writer};
use indicatif::ProgressBar;

use super::completion_record::CompletionRecord;
use super::configuration::Configuration;
use super::digest::Digest;
use super::inputs::Input;
use super::output_directory::OutputDirectory;
use super::output_slot::OutputSlot;
use crate::console::Console;
use crate::input::{format_error, has_content, report_warnings};

/// How many of an input's error messages are stored, for later runs to repeat.
const MAX_STORED_ERRORS: usize = 20;

/// What the jobs of one run share.
pub struct JobContext<'a> {
    pub directory: &'a OutputDirectory,
    pub pipeline: &'a Pipeline,
    pub configuration: Configuration,
    pub progress: ProgressBar,
    pub console: &'a Console,
}

/// Whether and why a result was written.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Written,
    UpToDate,
    InputChanged,
    ConfigurationChanged,
}

pub struct JobResult {
    pub outcome: Outcome,
    /// The result's file name.
    pub name: String,
    pub omissions: Omissions,
}

/// What was seen while a draft was written.
#[derive(Default)]
struct DraftSummary {
    /// The first [`MAX_STORED_ERRORS`] messages, and then a count of the rest.
    errors: Vec<String>,
    has_content: bool,
    omissions: Omissions,
}

impl JobContext<'_> {
    /// Processes `input` unless its result is up to date. Reports a failure, and returns `None`.
    pub fn run_job(&self, input: &Input) -> Option<JobResult> {
        let report = |error| self.report_error(input, &format!("{error:#}"));
        self.update_result(input).map_err(report).ok()
    }

    fn update_result(&self, input: &Input) -> Result<JobResult> {
        // Taken before the file is read, so that the next run notices a change during this one.
        let input_digest = input.compute_digest()?;
        let mut slot = self.directory.lock_slot(input.identify(input_digest))?;
        let is_complete = slot.verify_outputs()?;
        let outcome = match slot.record() {
            Some(record) if record.input_digest != input_digest => Outcome::InputChanged,
            Some(record) if record.configuration_digest != self.configuration.digest => {
                Outcome::ConfigurationChanged
            }
            Some(record) if is_complete => {
                record.errors.iter().for_each(|message| self.report_error(input, message));
                self.progress.inc(input.size);
                Outcome::UpToDate
            }
            _ => Outcome::Written,
        };
        let mut omissions = Omissions::default();
        if outcome == Outcome::UpToDate {
            slot.update_source(&input.source)?;
        } else {
            slot.check_writable()?;
            let draft = self.write_draft(input, &slot)?;
            protect_earlier_result(&slot, &draft, input_digest)?;
            omissions = draft.omissions;
            slot.commit(CompletionRecord {
                source: input.source.clone(),
                input_digest,
                configuration_digest: self.configuration.digest,
                output_digests: [None; 2],
                errors: draft.errors,
            })?;
        }
        Ok(JobResult { outcome, name: slot.name().to_owned(), omissions })
    }

    /// Annotates `input` into the drafts of `slot`, and reports its bad records.
    fn write_draft(&self, input: &Input, slot: &OutputSlot) -> Result<DraftSummary> {
        let Configuration { read_options, format, is_gzip, .. } = self.configuration;
        let reader = MultiReader::from_groups([input.to_group()]).with_options(read_options);
        let mut reader = report_warnings(reader, self.console);
        let describe_failure = || format!("cannot write {}", slot.draft_path().display());
        let file = File::create(slot.draft_path()).with_context(describe_failure)?;
        let mut writer =
            if is_gzip { Writer::new_gzip(file, format) } else { Writer::new(file, format) }?;

        let (mut deleted_ids, mut document_count) = (Vec::new(), 0);
        let mut summary = DraftSummary::default();
        let records = std::iter::from_fn(|| {
            let (start, record) = (reader.bytes_read(), reader.next());
            self.progress.inc(reader.bytes_read().saturating_sub(start));
            record
        });
        let records = records.filter(|record| {
            let Ok(document) = record else { return true };
            document_count += 1;
            summary.has_content = summary.has_content || has_content(document);
            deleted_ids.extend(document.is_deleted().then(|| document.id().to_owned()));
            !document.is_deleted()
        });
        let (encoder, mut error_count) = (writer.encoder(), 0);
        let encode = |document: Document| encoder.encode(&document);
        self.pipeline.map_stream(records, encode, |result| match result {
            Ok(document) => writer.append(document).with_context(describe_failure),
            Err(error) if is_system_error(&error) => bail!("{}", error.cause()),
            Err(error) => {
                let message = format_error(&error);
                self.console.error(&message);
                error_count += 1;
                if error_count <= MAX_STORED_ERRORS {
                    let prefix = format!("{}: ", input.path.display());
                    summary
                        .errors
                        .push(message.strip_prefix(&prefix).unwrap_or(&message).to_owned());
                }
                Ok(())
            }
        })?;
        ensure!(
            document_count > 0 || error_count == 0,
            "no document could be read, so no result is written"
        );
        if error_count > MAX_STORED_ERRORS {
            summary
                .errors
                .push(format!("and {} more bad records", error_count - MAX_STORED_ERRORS));
        }
        summary.omissions = writer.finish().with_context(describe_failure)?;
        slot.write_deletions_draft(&deleted_ids)?;
        Ok(summary)
    }

    fn report_error(&self, input: &Input, message: &str) {
        self.console.error(format_args!("{}: {message}", input.path.display()));
    }
}

/// Fails if the draft is empty or partial, and would replace a result that may hold more. A partial
/// draft is then moved aside.
fn protect_earlier_result(
    slot: &OutputSlot,
    draft: &DraftSummary,
    input_digest: Digest,
) -> Result<()> {
    let result_path = slot.result_path();
    let Some(earlier) = slot.record().filter(|_| result_path.exists()) else { return Ok(()) };
    // An unchanged input was just as empty or damaged when the earlier result was written.
    let is_same_input = earlier.input_digest == input_digest;
    let kept = format!("the earlier result in {} is kept", result_path.display());
    ensure!(draft.has_content || is_same_input, "the input has no text, so {kept}");
    if !draft.errors.is_empty() && (!is_same_input || earlier.errors.is_empty()) {
        let partial_path = slot.commit_as_partial()?;
        bail!(
            "some records failed, so {kept}; the result of the rest is in {}",
            partial_path.display()
        );
    }
    Ok(())
}

/// Whether `error` comes from the disk or the network, and so may not recur in the next run.
fn is_system_error(error: &DocumentError) -> bool {
    matches!(
        error.cause().downcast_ref(),
        Some(ReadError::Truncated { cause, .. }) if cause.raw_os_error().is_some()
    )
}

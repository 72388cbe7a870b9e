//! What `index`, `rank` and `report` share: reading papers and saved results alike, and which of them count.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use genolit::formats::{InputFormat, sanitize_text};
use genolit::index::{Index, is_index_file};
use genolit::rank::{InputPreparer, Retractions, is_saved_result};
use genolit::stages::ranking::RETRACTIONS;
use genolit::{Document, Models, Pipeline, map_batches};

use crate::args::pipeline::PipelineArgs;
use crate::console::{Console, UsageError};
use crate::input::Documents;

const MAX_LISTED_IDS: usize = 5;
const SAVED_RESULTS_WARNING: &str = "saved results are not read again, so of the options that steer \
    the models only --min-score applies to them";

const DISCARDED_ANNOTATIONS_WARNING: &str = "the input's own annotations are replaced by the \
    models'; to keep its mentions, add --given-mentions, and to keep its relations too, read the \
    output of `genolit convert INPUT -o annotated.jsonl`";

#[derive(clap::Args)]
pub struct PaperArgs {
    #[command(flatten)]
    pub pipeline: PipelineArgs,
}

impl PaperArgs {
    pub fn load_retractions(&self, models: &Models) -> Result<Retractions> {
        Ok(if self.pipeline.own_ids { Retractions::default() } else { models.load(RETRACTIONS)? })
    }

    /// Returns a function that warns at the first saved result if an option does not apply to it.
    pub fn create_saved_result_check<'a>(
        &self,
        console: &'a Console,
    ) -> impl FnMut(&Document, Option<InputFormat>) + use<'a> {
        let mut must_warn = self.pipeline.changes_findings();
        move |document, format| {
            if format == Some(InputFormat::Jsonl)
                && is_saved_result(document)
                && std::mem::take(&mut must_warn)
            {
                console.warn(SAVED_RESULTS_WARNING);
            }
        }
    }

    /// Opens the index that `paths` names, if it names one. An index must be the only input.
    pub fn open_input_index(&self, paths: &[PathBuf], console: &Console) -> Result<Option<Index>> {
        let Some(path) = paths.iter().find(|path| is_index_file(path)) else { return Ok(None) };
        let message = format!(
            "{} is an index, and must be the only input; `genolit index` combines inputs",
            path.display()
        );
        ensure!(paths.len() == 1, UsageError(message));
        if self.pipeline.changes_findings() {
            console.warn(SAVED_RESULTS_WARNING);
        }
        open_index(path).map(Some)
    }
}

pub fn open_index(path: &Path) -> Result<Index> {
    Index::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Annotates each paper unless it is a saved result, and applies `map` to it, all in parallel. Passes
/// the results to `consume` in order, and reports the papers that cannot be annotated.
pub fn map_papers<T: Send>(
    documents: &mut Documents,
    pipeline: &Pipeline,
    args: &PaperArgs,
    console: &Console,
    map: impl Fn(&Document) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let map_batch = |batch: Vec<Document>| {
        let papers = pipeline.annotate_selected(batch, |_, paper| !is_saved_result(paper));
        papers.into_iter().map(|paper| paper.map(|paper| map(&paper))).collect()
    };
    let mut warn_if_saved = args.create_saved_result_check(console);
    let mut preparer = InputPreparer::new(args.pipeline.own_ids, args.pipeline.relations.min_score);
    let mut must_warn_of_annotations = true;
    let papers = iter::from_fn(|| {
        let mut document = documents.next()?;
        let has_annotations = !document.relations().is_empty()
            || !document.mentions().is_empty() && !args.pipeline.given_mentions;
        preparer.prepare_document(&mut document, documents.format() == Some(InputFormat::Jsonl));
        if has_annotations
            && !is_saved_result(&document)
            && std::mem::take(&mut must_warn_of_annotations)
        {
            console.warn(DISCARDED_ANNOTATIONS_WARNING);
        }
        warn_if_saved(&document, documents.format());
        Some(document)
    });
    map_batches(papers, map_batch, |result| {
        result.map_or_else(
            |error| {
                console.error(error);
                Ok(())
            },
            &mut consume,
        )
    })?;
    if let Some(id) = preparer.first_numbered_id().map(sanitize_text) {
        console
            .warn(format_args!("different texts have the same id, and are numbered, as in: {id}"));
    }
    Ok(())
}

/// Formats the clauses of a summary on the records that are excluded. Empty if none is.
pub fn format_exclusions(replaced_count: usize, withdrawn_ids: &[String]) -> String {
    let mut clauses = String::new();
    if replaced_count > 0 {
        clauses += &format!("; {replaced_count} replaced by another record of the same paper");
    }
    if !withdrawn_ids.is_empty() {
        let listed_ids = withdrawn_ids[..withdrawn_ids.len().min(MAX_LISTED_IDS)].join(", ");
        let ellipsis = if withdrawn_ids.len() > MAX_LISTED_IDS { ", …" } else { "" };
        clauses +=
            &format!("; {} retracted or deleted ({listed_ids}{ellipsis})", withdrawn_ids.len());
    }
    clauses
}

//! Writes and queries an index. Each call opens its own connection, so that threads and forked
//! processes share none.

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use genolit::formats::OutputFile;
use genolit::index::{
    self, Index, IndexWriter, Indexer, Query, QueryResolver, ResolveError, SearchRequest,
};
use genolit::rank::Retractions;
use genolit::report::{ReportBuilder, ReportError};
use genolit::stages::linking::LinkingOptions;
use genolit::stages::ranking::RETRACTIONS;
use genolit::{Completeness, Kind, Models, Settings};
use pyo3::prelude::*;

use crate::background::{receive_message, spawn_task};
use crate::document::Document;
use crate::errors::{convert_io_error, convert_pipeline_error, create_failure, value_error};
use crate::pipeline::Pipeline;
use crate::stream::Files;

pyo3::import_exception!(genolit._errors, IndexFileError);
pyo3::import_exception!(genolit._errors, QueryError);

#[pyclass(frozen, module = "genolit._native")]
#[derive(Debug)]
pub struct IndexFile {
    path: PathBuf,
    resolver: QueryResolver,
}

/// The counts as JSON, the failures and the warnings.
type WriteSummary<'py> = (String, Vec<Bound<'py, PyAny>>, Vec<String>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Filters {
    variant: Vec<String>,
    gene: Vec<String>,
    disease: Vec<String>,
    phenotype: Vec<String>,
    text: Vec<String>,
}

#[pymethods]
impl IndexFile {
    /// Names are resolved with the vocabularies of `pipeline`, or else with the built-in ones.
    #[new]
    fn new(path: PathBuf, pipeline: Option<&Pipeline>) -> Self {
        let (models, linking) = match pipeline {
            Some(Pipeline { models, settings, .. }) => (models.clone(), settings.linking.clone()),
            None => (Models::built_in(), LinkingOptions::default()),
        };
        Self { path, resolver: QueryResolver::new(models).with_linking_options(linking) }
    }

    /// Adds `files`, then `documents`, and then the deletions.
    fn add_records<'py>(
        &self,
        py: Python<'py>,
        pipeline: &Pipeline,
        files: Option<PyRefMut<'_, Files>>,
        documents: Vec<Py<Document>>,
        deleted_ids: Vec<String>,
        thread_count: Option<usize>,
    ) -> PyResult<WriteSummary<'py>> {
        let warnings = Arc::new(Mutex::new(Vec::new()));
        let queue = Arc::clone(&warnings);
        let mut reader = files.and_then(|mut files| files.take_reader()).map(|reader| {
            reader.on_warning(move |path, warning| {
                let message = format!("{}: {warning}", path.display());
                queue.lock().unwrap_or_else(PoisonError::into_inner).push(message);
            })
        });
        let documents = documents.iter().map(|document| document.get().inner.clone());
        let documents = Vec::from_iter(
            documents.chain(deleted_ids.into_iter().map(genolit::Document::deletion)),
        );
        let retractions = match pipeline.settings.own_ids {
            true => Retractions::default(),
            false => pipeline.models.load(RETRACTIONS).map_err(convert_pipeline_error)?,
        };
        let (path, settings) = (self.path.clone(), pipeline.settings.clone());
        let annotator = Arc::clone(&pipeline.annotator);
        // Ctrl-C returns from this call and drops `running`, which ends the input.
        let running = Arc::new(());
        let (caller, (sender, mut receiver)) = (Arc::downgrade(&running), mpsc::channel());
        spawn_task(thread_count, move || {
            let indexer = Indexer::new(&annotator.pipeline)
                .with_settings(&settings)
                .with_retractions(retractions);
            let records = iter::from_fn(|| {
                let reader = reader.as_mut().filter(|_| caller.strong_count() > 0)?;
                reader.next().map(|record| (record, reader.format()))
            });
            let mut errors = Vec::new();
            let counts = IndexWriter::open(path).and_then(|mut writer| {
                indexer.add_formatted_records(&mut writer, records, |error| errors.push(error))?;
                indexer.add_documents(&mut writer, documents, |error| errors.push(error))?;
                writer.finish()
            });
            drop(sender.send((counts, errors)));
        })?;
        let (counts, errors) = receive_message(py, &mut receiver)?;
        let counts = counts.map_err(|error| convert_index_error(&self.path, error))?;
        let failures =
            errors.iter().map(|error| create_failure(py, error)).collect::<PyResult<_>>()?;
        let mut warnings =
            std::mem::take(&mut *warnings.lock().unwrap_or_else(PoisonError::into_inner));
        warnings.extend(pipeline.annotator.take_warnings());
        Ok((serde_json::to_string(&counts).map_err(value_error)?, failures, warnings))
    }

    /// Returns the counts as JSON.
    fn merge_indexes(&self, py: Python<'_>, sources: Vec<PathBuf>) -> PyResult<String> {
        py.detach(|| {
            let to_error = |error| convert_index_error(&self.path, error);
            let sources =
                sources.iter().map(|path| open_index(path)).collect::<PyResult<Vec<_>>>()?;
            let mut writer = IndexWriter::open(&self.path).map_err(to_error)?;
            sources.iter().try_for_each(|source| writer.merge_index(source)).map_err(to_error)?;
            serde_json::to_string(&writer.finish().map_err(to_error)?).map_err(value_error)
        })
    }

    fn count_papers(&self, py: Python<'_>) -> PyResult<usize> {
        py.detach(|| {
            open_index(&self.path)?
                .count_papers()
                .map_err(|error| convert_index_error(&self.path, error))
        })
    }

    /// Returns the filters' descriptions, the number of matching papers, and the best hits as JSON.
    fn search(
        &self,
        py: Python<'_>,
        filters: Filters,
        limit: Option<usize>,
    ) -> PyResult<(Vec<String>, usize, String)> {
        let (descriptions, (total, hits)) = py.detach(|| {
            self.run_search(filters, |results| {
                Ok((results.len(), results.load_hits(limit.unwrap_or(usize::MAX))?))
            })
        })?;
        Ok((descriptions, total, serde_json::to_string(&hits).map_err(value_error)?))
    }

    fn load_documents(
        &self,
        py: Python<'_>,
        filters: Filters,
        limit: Option<usize>,
    ) -> PyResult<Vec<Document>> {
        let load = |results: &index::SearchResults| {
            let documents = results.iter_documents().take(limit.unwrap_or(usize::MAX));
            documents.map(|document| document.map(Document::from)).collect()
        };
        Ok(py.detach(|| self.run_search(filters, load))?.1)
    }

    /// Returns the ranking as JSON.
    fn rank(
        &self,
        py: Python<'_>,
        name: &str,
        is_gene: bool,
        quote_count: usize,
        min_score: Option<f32>,
    ) -> PyResult<String> {
        py.detach(|| {
            let (index, kind) =
                (open_index(&self.path)?, if is_gene { Kind::Gene } else { Kind::Disease });
            let focus = self.resolver.resolve_focus(kind, name, Some(&index));
            let focus = focus.map_err(|error| convert_resolve_error(&self.path, error))?;
            let ranking = index.rank(&focus, quote_count, min_score);
            let (rows, _) = ranking.map_err(|error| convert_index_error(&self.path, error))?;
            serde_json::to_string(&rows).map_err(value_error)
        })
    }

    /// Returns a warning for each paper that cannot be read.
    fn write_report(
        &self,
        py: Python<'_>,
        filters: Filters,
        output: PathBuf,
        own_ids: bool,
    ) -> PyResult<Vec<String>> {
        let mut settings = Settings::default();
        (settings.own_ids, settings.linking) = (own_ids, self.resolver.linking_options().clone());
        let title = self.path.file_name().unwrap_or_default().to_string_lossy();
        let mut builder = ReportBuilder::new(title, self.resolver.models(), &settings)
            .map_err(convert_pipeline_error)?;
        let (mut index, query) = py.detach(|| self.resolve_filters(filters))?;
        let (sender, mut receiver) = mpsc::channel();
        spawn_task(None, move || {
            let mut warnings = Vec::new();
            let page = builder
                .add_matches(&mut index, &query, |error| warnings.push(format!("skipped {error}")))
                .and_then(|()| Ok(builder.build()?.to_html()));
            drop(sender.send((page, warnings)));
        })?;
        let (page, warnings) = receive_message(py, &mut receiver)?;
        let page = page.map_err(|error| match error {
            ReportError::Index(error) => convert_index_error(&self.path, error),
            other => value_error(other),
        })?;
        let write_page = || {
            let mut file = OutputFile::create(&output)?;
            std::io::Write::write_all(&mut file, page.as_bytes())?;
            file.commit_with(Completeness::Complete)
        };
        py.detach(write_page).map_err(|error| convert_io_error(&output, &error))?;
        Ok(warnings)
    }
}

impl IndexFile {
    /// Opens the index, and resolves `filters` in it.
    fn resolve_filters(&self, filters: Filters) -> PyResult<(Index, Query)> {
        let mut request = SearchRequest::default();
        (request.variants, request.genes, request.texts) =
            (filters.variant, filters.gene, filters.text);
        (request.diseases, request.phenotypes) = (filters.disease, filters.phenotype);
        let index = open_index(&self.path)?;
        let query = self.resolver.resolve_request(&request, &index);
        Ok((index, query.map_err(|error| convert_resolve_error(&self.path, error))?))
    }

    /// Returns the descriptions of `filters`, and what `read` makes of the matching papers.
    fn run_search<T>(
        &self,
        filters: Filters,
        read: impl FnOnce(&index::SearchResults) -> Result<T, index::Error>,
    ) -> PyResult<(Vec<String>, T)> {
        let (mut index, query) = self.resolve_filters(filters)?;
        let value = index.search(&query).and_then(|results| read(&results));
        Ok((
            query.describe_filters(),
            value.map_err(|error| convert_index_error(&self.path, error))?,
        ))
    }
}

fn open_index(path: &Path) -> PyResult<Index> {
    Index::open(path).map_err(|error| convert_index_error(path, error))
}

fn convert_index_error(path: &Path, error: index::Error) -> PyErr {
    match error {
        index::Error::Io(error) => convert_io_error(path, &error),
        other => IndexFileError::new_err(format!("{}: {other}", path.display())),
    }
}

fn convert_resolve_error(path: &Path, error: ResolveError) -> PyErr {
    match error {
        ResolveError::Index(error) => convert_index_error(path, error),
        ResolveError::Models(error) => convert_pipeline_error(error),
        other => QueryError::new_err(other.to_string()),
    }
}

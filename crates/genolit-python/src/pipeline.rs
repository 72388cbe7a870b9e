//! The pipeline, and its options.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use genolit::stages::linking::read_citations;
use genolit::stages::relations::read_terms;
use genolit::{DocumentError, Models, Segmentation, Settings};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::document::Document;
use crate::errors::{convert_pipeline_error, create_input_error};

#[pyclass(frozen, module = "genolit._native")]
#[derive(Debug)]
pub struct Pipeline {
    pub annotator: Arc<Annotator>,
    /// What it was built from, for cross-validation.
    pub models: Models,
    pub settings: Settings,
}

/// The part of a [`Pipeline`] that background threads share.
#[derive(Debug)]
pub struct Annotator {
    pub pipeline: genolit::Pipeline,
    warnings: Arc<WarningQueue>,
}

/// Holds warnings until a Python thread issues them.
#[derive(Debug, Default)]
struct WarningQueue(Mutex<Vec<String>>);

#[pymethods]
impl Pipeline {
    #[new]
    fn new(py: Python<'_>, options: Options) -> PyResult<Self> {
        py.detach(|| {
            let warnings = Arc::new(WarningQueue::default());
            let settings = options.load_settings(&warnings)?;
            let models = Models::built_in_with(&options.models).map_err(convert_pipeline_error)?;
            let queue = Arc::clone(&warnings);
            let pipeline = genolit::Pipeline::builder()
                .models(models.clone())
                .settings(settings.clone())
                .on_warning(move |warning| queue.push(warning.to_string()))
                .build()
                .map_err(convert_pipeline_error)?;
            Ok(Self { annotator: Arc::new(Annotator { pipeline, warnings }), models, settings })
        })
    }

    /// Returns an annotated copy of `document`, computed on the calling thread.
    fn annotate(&self, py: Python<'_>, document: &Document) -> PyResult<Document> {
        let result = py.detach(|| {
            let mut copy = document.inner.clone();
            let result = self.annotator.pipeline.annotate(&mut copy);
            result.map(|()| self.annotator.compact_document(copy))
        });
        result.map(Document::from).map_err(|error| {
            create_input_error(py, &DocumentError::for_document(&document.inner, error))
        })
    }

    fn take_warnings(&self) -> Vec<String> {
        self.annotator.take_warnings()
    }
}

impl Annotator {
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Makes each sentence one token, unless all parses are kept. Tokens and parses take most of
    /// a document's memory, and only CoNLL-U shows them.
    pub fn compact_document(&self, mut document: genolit::Document) -> genolit::Document {
        if !self.pipeline.parse_all {
            let sentences =
                document.sentences().iter().map(|sentence| (sentence.span, sentence.section));
            let segmentation =
                Segmentation::without_tokens(sentences, document.abbreviations().to_vec());
            document.set_segmentation(segmentation).expect("sentences are in order and not empty");
        }
        document
    }
}

impl WarningQueue {
    fn push(&self, message: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(message);
    }
}

/// The keyword arguments of `genolit.Pipeline`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options {
    models: Vec<PathBuf>,
    lexicons: Vec<PathBuf>,
    gene2pubmed: Option<PathBuf>,
    link_by: String,
    link_without: Vec<String>,
    given_mentions: bool,
    label_map: BTreeMap<String, String>,
    own_ids: bool,
    min_score: Option<f32>,
    explain: bool,
    relations_by: String,
    terms: Option<PathBuf>,
    parse_all: bool,
    stages: Vec<String>,
}

impl Options {
    fn load_settings(&self, warnings: &WarningQueue) -> PyResult<Settings> {
        let mut settings = self.load_library_settings(warnings).map_err(convert_pipeline_error)?;
        for name in &self.link_without {
            let create_error = || PyValueError::new_err(format!("linking has no stage {name:?}"));
            settings.linking.stages =
                settings.linking.stages.without(name).ok_or_else(create_error)?;
        }
        Ok(settings)
    }

    /// Converts the options whose errors the library defines.
    fn load_library_settings(&self, warnings: &WarningQueue) -> Result<Settings, genolit::Error> {
        let mut settings = Settings::default();
        settings.given_mentions = self.given_mentions;
        settings.label_map = self
            .label_map
            .iter()
            .map(|(source, target)| (source.as_str(), target.as_str()))
            .collect();
        settings.own_ids = self.own_ids;
        settings.parse_all = self.parse_all;
        settings.stages = self.stages.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;

        let Settings { linking, relations, .. } = &mut settings;
        linking.method = self.link_by.parse()?;
        self.lexicons.iter().try_for_each(|path| linking.add_vocabulary(path))?;
        if let Some(path) = &self.gene2pubmed {
            linking.citations = read_citations(path, |message| warnings.push(message))?;
        }
        relations.method = self.relations_by.parse()?;
        relations.terms = self.terms.as_deref().map(read_terms).transpose()?;
        (relations.min_score, relations.explain) = (self.min_score, self.explain);
        Ok(settings)
    }
}

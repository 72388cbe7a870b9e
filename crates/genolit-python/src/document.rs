//! A document, and what Python asks of it.

use std::io::Cursor;

use genolit::formats::{self, InputFormat, OutputFormat, ReadOptions, Reader, Value};
use genolit::{IdType, PaperIndex, PaperStatus, RecordKey};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::value_error;

#[pyclass(frozen, module = "genolit._native")]
#[derive(Debug)]
pub struct Document {
    pub inner: genolit::Document,
}

impl From<genolit::Document> for Document {
    fn from(inner: genolit::Document) -> Self {
        Self { inner }
    }
}

#[pymethods]
impl Document {
    /// `is_position` says that `id` is a position or a row index, whatever its value.
    #[new]
    fn new(id: String, text: String, is_position: bool) -> Self {
        let mut document = genolit::Document::new(id, text);
        if is_position || IdType::classify_unlabelled(document.id()) == IdType::Local {
            document.mark_id_as_local();
        }
        document.into()
    }

    /// Reads one record of JSON Lines.
    #[classmethod]
    fn from_json(_class: &Bound<'_, PyType>, line: String, annotations: bool) -> PyResult<Self> {
        let options = ReadOptions { format: Some(InputFormat::Jsonl), annotations, encoding: None };
        let reader = Reader::new("record", Cursor::new(line), options).map_err(value_error)?;
        let record = reader.with_saved_sentences().with_deletions().next();
        let record = record.ok_or_else(|| PyValueError::new_err("expected a JSON object"))?;
        record.map(Self::from).map_err(|error| {
            let place =
                error.location().map(|location| format!("{location}: ")).unwrap_or_default();
            PyValueError::new_err(error.to_string().trim_start_matches(&place).to_owned())
        })
    }

    #[getter]
    fn id(&self) -> &str {
        self.inner.id()
    }

    #[getter]
    fn text(&self) -> &str {
        self.inner.text()
    }

    #[getter]
    fn version(&self) -> Option<u32> {
        self.inner.record_status().version
    }

    #[getter]
    fn retracted(&self) -> bool {
        self.inner.record_status().is_retracted
    }

    #[getter]
    fn deleted(&self) -> bool {
        self.inner.is_deleted()
    }

    fn json(&self) -> PyResult<String> {
        let mut line = Vec::new();
        OutputFormat::Jsonl.write(&self.inner, &mut line);
        String::from_utf8(line).map_err(value_error)
    }

    fn relation_rows(&self, py: Python<'_>) -> PyResult<Vec<Vec<Py<PyAny>>>> {
        let cell = |value| match value {
            Value::Text(text) => text.into_py_any(py),
            Value::Integer(number) => number.into_py_any(py),
            Value::Real(number) => number.into_py_any(py),
            Value::Flag(flag) => flag.into_py_any(py),
        };
        let rows = formats::build_relation_rows(&self.inner);
        rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect()
    }

    fn variant_rows(&self) -> Vec<[String; formats::VARIANT_COLUMNS.len()]> {
        formats::build_variant_rows(&self.inner)
    }

    /// A pickle holds the JSON.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String, bool))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.json()?, true)))
    }
}

/// Returns the index in `documents` of the record that represents each paper that is not deleted.
/// If only another record marks the paper as retracted, a marked copy comes with the index.
#[pyfunction]
pub fn select_current(
    py: Python<'_>,
    documents: Vec<Py<Document>>,
    deleted_ids: Vec<String>,
) -> Vec<(usize, Option<Document>)> {
    py.detach(|| {
        let mut papers = PaperIndex::default();
        for (index, document) in documents.iter().enumerate() {
            papers.insert(RecordKey::new(&document.get().inner), index);
        }
        deleted_ids.iter().for_each(|id| papers.delete(id));
        let copy_as_retracted = |document: &genolit::Document| {
            let (mut copy, mut status) = (document.clone(), document.record_status());
            status.is_retracted = true;
            copy.set_record_status(status);
            Document::from(copy)
        };
        let kept = papers.iter().filter(|(status, _)| *status != PaperStatus::Deleted);
        kept.map(|(status, &index)| {
            let document = &documents[index].get().inner;
            let lacks_flag =
                status == PaperStatus::Retracted && !document.record_status().is_retracted;
            (index, lacks_flag.then(|| copy_as_retracted(document)))
        })
        .collect()
    })
}

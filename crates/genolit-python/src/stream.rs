//! Adapts the library's callback-based streams to a Python iterator.
//!
//! The library reads and consumes on a background thread, which exchanges [`Event`]s with the
//! Python thread. A Python iterator is advanced only by the thread that asks for results.

use std::iter;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};

use genolit::DocumentError;
use genolit::formats::{MultiReader, ReadOptions};
use pyo3::exceptions::PyFileNotFoundError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::background::{receive_message, spawn_task};
use crate::document::Document;
use crate::errors::{convert_open_error, create_failure, value_error};
use crate::pipeline::{Annotator, Pipeline};

/// How many events may wait for the Python thread.
const EVENT_CAPACITY: usize = 16;
/// The most records, and about the most text, that one request takes from a Python iterator.
const MAX_CHUNK_RECORDS: usize = 64;
const MAX_CHUNK_BYTES: usize = 32 << 10;

type Record = Result<genolit::Document, DocumentError>;

#[expect(clippy::large_enum_variant, reason = "nearly all events are records")]
enum Event {
    Record(Record),
    Warning(String),
    /// Asks for the next chunk of input. An empty chunk ends the input.
    InputRequest(Sender<Vec<Record>>),
    End,
}

/// The listed files of one call, which a [`Stream`] reads.
#[pyclass(module = "genolit._native")]
#[derive(Debug)]
pub struct Files(Mutex<Option<MultiReader>>);

#[pymethods]
impl Files {
    #[new]
    fn new(
        py: Python<'_>,
        paths: Vec<PathBuf>,
        format: Option<&str>,
        annotations: bool,
    ) -> PyResult<Self> {
        let format = format.map(str::parse).transpose().map_err(value_error)?;
        let mut reader = py.detach(|| MultiReader::open(paths)).map_err(convert_open_error)?;
        if reader.files().is_empty() {
            let is_os_error = |error: &DocumentError| matches!(error.cause().downcast_ref(), Some(genolit::formats::ReadError::Io(source)) if source.raw_os_error().is_some());
            return Err(match reader.find_map(|record| record.err().filter(is_os_error)) {
                Some(error) => convert_open_error(error),
                None => PyFileNotFoundError::new_err("there is no file to read"),
            });
        }
        let reader = reader.with_options(ReadOptions { format, annotations, encoding: None });
        let reader = if annotations { reader.with_saved_sentences() } else { reader };
        Ok(Self(Mutex::new(Some(reader))))
    }
}

impl Files {
    /// Moves the reader out. It is `None` after the first call.
    pub fn take_reader(&mut self) -> Option<MultiReader> {
        get_exclusive(&mut self.0).take()
    }
}

/// A running stream. Dropping it cancels the remaining work.
#[pyclass(module = "genolit._native")]
#[derive(Debug)]
pub struct Stream {
    events: Mutex<Receiver<Event>>,
}

#[pymethods]
impl Stream {
    /// Starts on `files`, or else on the items that `read_next` is given. Without a `pipeline`,
    /// records pass through unchanged.
    #[new]
    fn new(
        files: Option<PyRefMut<'_, Files>>,
        pipeline: Option<&Pipeline>,
        thread_count: Option<usize>,
    ) -> PyResult<Self> {
        let reader = files.and_then(|mut files| files.take_reader());
        let annotator = pipeline.map(|pipeline| Arc::clone(&pipeline.annotator));
        let (sender, receiver) = mpsc::sync_channel(EVENT_CAPACITY);
        spawn_task(thread_count, move || {
            let annotator = annotator.as_deref();
            match reader {
                Some(reader) => {
                    run_stream(forward_warnings(reader, sender.clone()), annotator, &sender)
                }
                None => run_stream(request_records(&sender), annotator, &sender),
            }
        })?;
        Ok(Self { events: Mutex::new(receiver) })
    }

    /// Returns the next document, `Failure` or warning, or `None` at the end.
    fn read_next<'py>(
        &mut self,
        items: &Bound<'py, PyIterator>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let py = items.py();
        loop {
            let output = match receive_message(py, get_exclusive(&mut self.events))? {
                Event::Record(Ok(document)) => Bound::new(py, Document::from(document))?.into_any(),
                Event::Record(Err(error)) => create_failure(py, &error)?,
                Event::Warning(message) => message.into_pyobject(py)?.into_any(),
                Event::InputRequest(reply) => {
                    drop(reply.send(read_chunk(items)?));
                    continue;
                }
                Event::End => return Ok(None),
            };
            return Ok(Some(output));
        }
    }
}

/// These mutexes exist only because a Python class must be `Sync`.
fn get_exclusive<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}

/// Sends each of `records`, annotated if there is an `annotator`, until the receiver is dropped.
fn run_stream(
    mut records: impl Iterator<Item = Record>,
    annotator: Option<&Annotator>,
    sender: &SyncSender<Event>,
) {
    let send_event = |event| sender.send(event).map_err(drop);
    let result = match annotator {
        None => records.try_for_each(|record| send_event(Event::Record(record))),
        Some(annotator) => annotator.pipeline.map_stream(
            records,
            |document| annotator.compact_document(document),
            |record| {
                annotator
                    .take_warnings()
                    .into_iter()
                    .map(Event::Warning)
                    .try_for_each(send_event)?;
                send_event(Event::Record(record))
            },
        ),
    };
    if result.is_ok() {
        drop(sender.send(Event::End));
    }
}

fn forward_warnings(reader: MultiReader, sender: SyncSender<Event>) -> MultiReader {
    reader.on_warning(move |path, warning| {
        drop(sender.send(Event::Warning(format!("{}: {warning}", path.display()))));
    })
}

/// Iterates over the chunks that the Python thread sends on request.
fn request_records(sender: &SyncSender<Event>) -> impl Iterator<Item = Record> {
    let chunks = iter::from_fn(|| {
        let (reply_sender, reply) = mpsc::channel();
        sender.send(Event::InputRequest(reply_sender)).ok()?;
        reply.recv().ok().filter(|chunk| !chunk.is_empty())
    });
    chunks.flatten()
}

/// Takes the next chunk of `items`, which are native documents and `Failure`s.
fn read_chunk(items: &Bound<'_, PyIterator>) -> PyResult<Vec<Record>> {
    let (mut records, mut byte_count) = (Vec::new(), 0);
    for item in items.clone().take(MAX_CHUNK_RECORDS) {
        let item = item?;
        records.push(match item.cast::<Document>() {
            Ok(document) => {
                byte_count += document.get().inner.text().len();
                Ok(document.get().inner.clone())
            }
            Err(_) => {
                let get_text =
                    |name| PyResult::Ok(item.getattr(name)?.str()?.to_string_lossy().into_owned());
                Err(DocumentError::new(get_text("message")?).with_document_id(get_text("id")?))
            }
        });
        if byte_count >= MAX_CHUNK_BYTES {
            break;
        }
    }
    Ok(records)
}

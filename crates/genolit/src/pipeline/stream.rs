//! Parallel, ordered annotation of a stream in bounded memory.
//!
//! The calling thread reads the input and consumes the results, while rayon's current pool works
//! on batches. A caller that belongs to the pool works on batches too while it waits.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};

use genolit_core::{Document, DocumentError};
use rayon::Yield;

use super::{MAX_DOCUMENT_BYTES, Pipeline};

/// The text in a full batch, if there are several threads. It bounds each thread's memory.
const BATCH_BYTES: usize = 80 * 1024;
/// The same for one thread. A stage runs faster the longer its model stays in the processor's cache.
const SINGLE_THREAD_BATCH_BYTES: usize = 2 * BATCH_BYTES;
/// Batches grow from this size, so that a short input reaches every thread too.
const FIRST_BATCH_BYTES: usize = 8 * 1024;
const MAX_BATCH_DOCUMENTS: usize = 256;
/// How many batches each thread may run ahead of the slowest one.
const QUEUED_BATCHES_PER_THREAD: usize = 4;

/// Concurrent streams share the queue capacity, as they share the threads.
static ACTIVE_STREAM_COUNT: AtomicUsize = AtomicUsize::new(0);

impl Pipeline {
    /// Annotates `documents` in parallel, and passes each to `consume` in input order.
    ///
    /// The items are documents, or results such as those of a `MultiReader`. A record that cannot
    /// be read or annotated reaches `consume` as an error with its file and id, and the stream goes
    /// on unless `consume` returns an error. A deletion reaches it as a document without text.
    /// Only a few batches for each thread are in memory at a time.
    ///
    /// The work runs on rayon's current pool, so `ThreadPool::install` sets the thread count.
    /// `documents` and `consume` stay on the calling thread.
    ///
    /// ```
    /// use genolit::{Document, DocumentError, Pipeline};
    ///
    /// let texts = ["MLH1 mutations cause Lynch syndrome.", "CFTR causes cystic fibrosis."];
    /// let documents = texts.map(|text| Document::new("", text));
    /// let mut genes = Vec::new();
    /// Pipeline::pretrained()?.annotate_stream(documents, |document| {
    ///     genes.push(document?.key_genes()[0].name.clone());
    ///     Ok::<(), DocumentError>(())
    /// })?;
    /// assert_eq!(genes, ["MLH1", "CFTR"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn annotate_stream<E>(
        &self,
        documents: impl IntoIterator<Item: Into<Result<Document, DocumentError>>>,
        consume: impl FnMut(Result<Document, DocumentError>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.map_stream(documents, |document| document, consume)
    }

    /// Like [`Self::annotate_stream`], but applies `map` to each annotated document on its worker
    /// thread. Encode or reduce documents there when `consume` would limit many threads.
    pub fn map_stream<T: Send, E>(
        &self,
        documents: impl IntoIterator<Item: Into<Result<Document, DocumentError>>>,
        map: impl Fn(Document) -> T + Sync,
        consume: impl FnMut(Result<T, DocumentError>) -> Result<(), E>,
    ) -> Result<(), E> {
        let map_batch = |batch| self.annotate_owned(batch).map(|result| result.map(&map)).collect();
        map_batches(documents, map_batch, consume)
    }

    /// Annotates `batch` on the calling thread, and returns each document or its error.
    pub fn annotate_owned(
        &self,
        mut batch: Vec<Document>,
    ) -> impl Iterator<Item = Result<Document, DocumentError>> + use<> {
        let results = self.annotate_batch(&mut batch);
        batch.into_iter().zip(results).map(|(document, result)| match result {
            Ok(()) => Ok(document),
            Err(error) => Err(DocumentError::for_document(&document, error)),
        })
    }

    /// Like [`Self::annotate_owned`], but returns unchanged each document for whose index and
    /// content `is_selected` is false.
    pub fn annotate_selected(
        &self,
        batch: Vec<Document>,
        is_selected: impl Fn(usize, &Document) -> bool,
    ) -> Vec<Result<Document, DocumentError>> {
        let (mut selected, mut slots) = (Vec::new(), Vec::new());
        for (index, document) in batch.into_iter().enumerate() {
            if is_selected(index, &document) {
                selected.push(document);
                slots.push(None);
            } else {
                slots.push(Some(Ok(document)));
            }
        }
        let mut annotated = self.annotate_owned(selected);
        slots.into_iter().filter_map(|slot| slot.or_else(|| annotated.next())).collect()
    }
}

/// Applies `map_batch` to batches of `documents` in parallel, and passes its results and the
/// input's errors to `consume` in input order.
///
/// It is [`Pipeline::annotate_stream`] for work other than annotation, with the same bounds.
pub fn map_batches<T: Send, E>(
    documents: impl IntoIterator<Item: Into<Result<Document, DocumentError>>>,
    map_batch: impl Fn(Vec<Document>) -> Vec<Result<T, DocumentError>> + Sync,
    mut consume: impl FnMut(Result<T, DocumentError>) -> Result<(), E>,
) -> Result<(), E> {
    let mut batches = split_into_batches(documents.into_iter().map(Into::into));
    let (map_batch, is_cancelled) = (&map_batch, &AtomicBool::new(false));
    rayon::in_place_scope_fifo(|scope| {
        let _guard = ActiveStream::new(is_cancelled);
        let (mut queue, mut queued_bytes) = (VecDeque::new(), 0);
        loop {
            let capacity = compute_queue_capacity();
            // The byte limit keeps very large documents from being annotated side by side.
            while queue.len() < capacity
                && queued_bytes < MAX_DOCUMENT_BYTES.max(2 * capacity * BATCH_BYTES)
                && let Some(Batch { documents, byte_count, error }) = batches.next()
            {
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn_fifo(move |_| {
                    if !is_cancelled.load(Ordering::Relaxed) {
                        drop(sender.send(map_batch(documents)));
                    }
                });
                queue.push_back((receiver, byte_count, error));
                queued_bytes += byte_count;
            }
            let Some((receiver, byte_count, error)) = queue.pop_front() else { return Ok(()) };
            // Results are missing only if their task panicked, and the scope resumes that panic.
            let Some(results) = wait_for_results(&receiver) else { return Ok(()) };
            queued_bytes -= byte_count;
            results.into_iter().chain(error.map(Err)).try_for_each(&mut consume)?;
        }
    })
}

/// Counts a stream while it runs, and cancels its queued batches when it ends early.
struct ActiveStream<'a> {
    is_cancelled: &'a AtomicBool,
}

impl<'a> ActiveStream<'a> {
    fn new(is_cancelled: &'a AtomicBool) -> Self {
        ACTIVE_STREAM_COUNT.fetch_add(1, Ordering::Relaxed);
        Self { is_cancelled }
    }
}

impl Drop for ActiveStream<'_> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        ACTIVE_STREAM_COUNT.fetch_sub(1, Ordering::Relaxed);
    }
}

fn compute_queue_capacity() -> usize {
    let stream_count = ACTIVE_STREAM_COUNT.load(Ordering::Relaxed);
    QUEUED_BATCHES_PER_THREAD * rayon::current_num_threads().div_ceil(stream_count)
}

fn wait_for_results<T>(receiver: &Receiver<T>) -> Option<T> {
    loop {
        if let Ok(results) = receiver.try_recv() {
            return Some(results);
        }
        if rayon::yield_now() != Some(Yield::Executed) {
            return receiver.recv().ok();
        }
    }
}

#[derive(Default)]
struct Batch {
    documents: Vec<Document>,
    byte_count: usize,
    /// The input error that follows the documents.
    error: Option<DocumentError>,
}

fn split_into_batches(
    records: impl Iterator<Item = Result<Document, DocumentError>>,
) -> impl Iterator<Item = Batch> {
    let (mut records, mut total_bytes) = (records.fuse(), 0);
    std::iter::from_fn(move || {
        let thread_count = rayon::current_num_threads();
        let max_bytes = if thread_count == 1 { SINGLE_THREAD_BATCH_BYTES } else { BATCH_BYTES };
        let target_bytes = (total_bytes / thread_count / 2).clamp(FIRST_BATCH_BYTES, max_bytes);
        let mut batch = Batch::default();
        while batch.byte_count < target_bytes
            && batch.documents.len() < MAX_BATCH_DOCUMENTS
            && batch.error.is_none()
            && let Some(record) = records.next()
        {
            match record {
                Ok(document) => {
                    batch.byte_count += document.text().len();
                    batch.documents.push(document);
                }
                Err(error) => batch.error = Some(error),
            }
        }
        total_bytes += batch.byte_count;
        (!batch.documents.is_empty() || batch.error.is_some()).then_some(batch)
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::convert::Infallible;
    use std::sync::Barrier;

    use rayon::{ThreadPool, ThreadPoolBuilder};

    use super::*;

    fn create_pool(thread_count: usize) -> ThreadPool {
        ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap()
    }

    fn create_document(index: usize, byte_count: usize) -> Document {
        Document::new(index.to_string(), "x".repeat(byte_count))
    }

    fn map_to_ids(batch: Vec<Document>) -> Vec<Result<String, DocumentError>> {
        batch.iter().map(|document| Ok(document.id().to_owned())).collect()
    }

    #[test]
    fn concurrent_streams_keep_documents_and_errors_in_input_order() {
        create_pool(4).broadcast(|thread| {
            let mut rng = fastrand::Rng::with_seed(thread.index() as u64);
            let records = (0..500).map(|index| match rng.u8(..10) {
                0 => Err(DocumentError::new(index.to_string())),
                _ => Ok(create_document(index, rng.usize(..30_000))),
            });
            let mut actual = Vec::new();
            let Ok(()) = map_batches(records, map_to_ids, |result| {
                actual.push(result.unwrap_or_else(|error| error.to_string()));
                Ok::<(), Infallible>(())
            });
            assert_eq!(actual, Vec::from_iter((0..500).map(|index| index.to_string())));
        });
    }

    #[test]
    fn one_stream_uses_every_thread() {
        let barrier = Barrier::new(3);
        let documents = (0..3).map(|index| create_document(index, BATCH_BYTES));
        let mut leader_count = 0;
        let result = create_pool(3).install(|| {
            let wait_for_others = |_| vec![Ok(barrier.wait().is_leader())];
            map_batches(documents, wait_for_others, |is_leader| {
                is_leader.map(|is_leader| leader_count += usize::from(is_leader))
            })
        });
        assert!(result.is_ok());
        assert_eq!(leader_count, 1);
    }

    #[test]
    fn reads_a_bounded_amount_ahead_and_stops_at_the_consumers_error() {
        let cases = [(BATCH_BYTES, 2 * QUEUED_BATCHES_PER_THREAD), (MAX_DOCUMENT_BYTES, 1)];
        for (byte_count, max_read_count) in cases {
            create_pool(2).install(|| {
                let read_count = Cell::new(0);
                let endless = (0..).map(|index| create_document(index, byte_count));
                let documents = endless.inspect(|_| read_count.update(|count| count + 1));
                let result = map_batches(documents, map_to_ids, |id| Err(id.unwrap()));
                assert_eq!(result, Err("0".to_owned()));
                assert!(read_count.get() <= max_read_count, "read {}", read_count.get());
            });
        }
    }

    #[test]
    #[should_panic(expected = "stage bug")]
    fn a_panic_in_a_worker_reaches_the_caller() {
        let panic = |_| -> Vec<Result<(), DocumentError>> { panic!("stage bug") };
        drop(map_batches([create_document(0, 1)], panic, |result| result));
    }
}

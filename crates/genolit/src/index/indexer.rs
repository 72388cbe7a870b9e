//! Annotates papers in parallel, and writes them to an index in input order.

use std::iter;
use std::sync::{Mutex, PoisonError};

use genolit_core::{Document, DocumentError};
use genolit_formats::{InputFormat, MultiReader};
use genolit_index::{Error, Index, IndexRecord, IndexWriter, InputDigest};
use genolit_rank::{InputPreparer, Retractions, is_saved_result};

use crate::{Pipeline, map_batches};

/// Adds papers and saved results to an index. Only papers are annotated.
#[derive(Debug)]
pub struct Indexer<'a> {
    pipeline: &'a Pipeline,
    configuration: Option<u64>,
    retractions: Retractions,
    own_ids: bool,
    min_score: Option<f32>,
}

#[expect(clippy::large_enum_variant, reason = "both variants are large")]
enum PreparedInput {
    Record(IndexRecord),
    /// A paper whose result the index held at its last commit.
    Indexed(Document, InputDigest),
}

impl<'a> Indexer<'a> {
    /// Creates an indexer that annotates papers with `pipeline`.
    pub fn new(pipeline: &'a Pipeline) -> Self {
        Self {
            pipeline,
            configuration: None,
            retractions: Retractions::default(),
            own_ids: false,
            min_score: None,
        }
    }

    /// Skips each paper that was indexed under the same `configuration`, so that a rerun resumes.
    /// The number must differ whenever the program, a model or an option does.
    #[must_use]
    pub fn with_configuration(self, configuration: u64) -> Self {
        Self { configuration: Some(configuration), ..self }
    }

    /// Marks these papers as retracted in saved results too, which the pipeline does not see.
    #[must_use]
    pub fn with_retractions(self, retractions: Retractions) -> Self {
        Self { retractions, ..self }
    }

    /// Applies the pipeline's `own_ids` and `min_score` settings to saved results too.
    #[must_use]
    pub fn with_settings(self, settings: &crate::Settings) -> Self {
        Self { own_ids: settings.own_ids, min_score: settings.relations.min_score, ..self }
    }

    /// Adds the records of `reader`. Only JSON Lines holds saved results, so an annotated corpus in
    /// another format is annotated again. `on_error` gets each record that fails.
    pub fn add_files(
        &self,
        writer: &mut IndexWriter,
        reader: MultiReader,
        on_error: impl FnMut(DocumentError),
    ) -> Result<(), Error> {
        let mut reader = reader.with_saved_sentences();
        let records = iter::from_fn(|| reader.next().map(|record| (record, reader.format())));
        self.add_formatted_records(writer, records, on_error)
    }

    /// Like [`Self::add_files`], for a caller that advances the reader itself. Each item is a record
    /// with its [`MultiReader::format`].
    pub fn add_formatted_records(
        &self,
        writer: &mut IndexWriter,
        records: impl Iterator<Item = (Result<Document, DocumentError>, Option<InputFormat>)>,
        mut on_error: impl FnMut(DocumentError),
    ) -> Result<(), Error> {
        let preparer = InputPreparer::new(self.own_ids, self.min_score);
        let documents = records.map(|(record, format)| {
            let mut document = record?;
            preparer.normalize_document(&mut document, format == Some(InputFormat::Jsonl));
            Ok(document)
        });
        let reader = writer.open_reader()?;
        let committed = (reader.count_papers()? > 0).then(|| Mutex::new(reader));
        let prepare_batch = |batch| self.prepare_batch(batch, committed.as_ref());
        map_batches(documents, prepare_batch, |mut result| {
            if let Ok(PreparedInput::Indexed(document, digest)) = result {
                if writer.skip_input(digest)? {
                    return Ok(());
                }
                // An earlier record of this run has replaced its result.
                result = self.prepare_batch(vec![document], None).remove(0);
            }
            match result {
                Ok(PreparedInput::Record(record)) => writer.add_record(record)?,
                Ok(PreparedInput::Indexed(..)) => unreachable!("no index was consulted"),
                Err(error) => on_error(error),
            }
            Ok(())
        })
    }

    /// Adds `documents`. Those that have sentences or relations are saved results, and the others
    /// are annotated. `on_error` gets each record that fails.
    pub fn add_documents(
        &self,
        writer: &mut IndexWriter,
        documents: impl IntoIterator<Item: Into<Result<Document, DocumentError>>>,
        on_error: impl FnMut(DocumentError),
    ) -> Result<(), Error> {
        let records = documents.into_iter().map(|record| (record.into(), Some(InputFormat::Jsonl)));
        self.add_formatted_records(writer, records, on_error)
    }

    /// Annotates and encodes `batch`, except the papers whose results are in `committed`.
    fn prepare_batch(
        &self,
        batch: Vec<Document>,
        committed: Option<&Mutex<Index>>,
    ) -> Vec<Result<PreparedInput, DocumentError>> {
        let is_paper = |document: &Document| !is_saved_result(document) && !document.is_deleted();
        let digests = Vec::from_iter(batch.iter().map(|document| {
            let configuration = self.configuration.filter(|_| is_paper(document))?;
            Some(InputDigest::new(document, configuration))
        }));
        let indexed_digests = Vec::from_iter(digests.iter().map(|&digest| {
            let (digest, index) = digest.zip(committed)?;
            // After a failed lookup the paper is annotated, and the writer reports the cause.
            let is_indexed =
                index.lock().unwrap_or_else(PoisonError::into_inner).contains_input(digest);
            is_indexed.unwrap_or(false).then_some(digest)
        }));
        let results = self.pipeline.annotate_selected(batch, |index, document| {
            is_paper(document) && indexed_digests[index].is_none()
        });
        let prepare = |(index, result): (usize, Result<Document, DocumentError>)| {
            let mut document = result?;
            if let Some(digest) = indexed_digests[index] {
                return Ok(PreparedInput::Indexed(document, digest));
            }
            self.retractions.mark_document(&mut document);
            let record = IndexRecord::new(&document);
            Ok(PreparedInput::Record(
                digests[index].into_iter().fold(record, IndexRecord::with_input_digest),
            ))
        };
        results.into_iter().enumerate().map(prepare).collect()
    }
}

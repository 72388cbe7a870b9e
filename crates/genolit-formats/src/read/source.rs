//! The interface between [`Reader`](crate::Reader) and the reader of each format.

use std::collections::VecDeque;

use genolit_core::Document;

use super::identity::IdentityResolver;
use super::input::Input;
use crate::encoding::Encoding;
use crate::error::{ReadError, Warning};
use crate::format::InputFormat;

/// A document, or the error of its record.
pub(crate) type RecordResult = Result<Document, ReadError>;

/// The reader of one input format.
pub(crate) trait RecordSource: Send {
    /// Returns the next record. After an error, the next call resumes at the following record.
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult>;

    /// Returns the underlying input.
    fn input_mut(&mut self) -> &mut Input;

    /// Returns the format of the current member, if this is an archive.
    fn member_format(&self) -> Option<InputFormat> {
        None
    }
}

/// The records of a file that is parsed as a whole when it is opened.
pub(crate) struct LoadedRecords {
    input: Input,
    records: std::vec::IntoIter<RecordResult>,
}

impl LoadedRecords {
    pub(crate) fn new(input: Input, records: Vec<RecordResult>) -> Self {
        Self { input, records: records.into_iter() }
    }
}

impl RecordSource for LoadedRecords {
    fn next(&mut self, _: &mut ReadContext) -> Option<RecordResult> {
        self.records.next()
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.input
    }
}

/// The options and side outputs that all format readers share.
#[derive(Default)]
pub(crate) struct ReadContext {
    /// The file stem, which is the default id of a document.
    pub(crate) stem: String,
    pub(crate) annotations: bool,
    pub(crate) sentences: bool,
    pub(crate) encoding: Option<Encoding>,
    /// Whether the input is a member of an archive.
    pub(crate) is_member: bool,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) deletions: VecDeque<String>,
    pub(crate) identity: IdentityResolver,
}

/// A format's reader together with its context: the state of one file or archive member.
pub(crate) struct RecordStream {
    pub(crate) format: InputFormat,
    pub(crate) records: Box<dyn RecordSource>,
    pub(crate) context: ReadContext,
}

impl RecordStream {
    /// Creates a stream of one `document` that has been read already.
    pub(crate) fn from_document(
        document: Document,
        format: InputFormat,
        warnings: Vec<Warning>,
    ) -> Self {
        let records = LoadedRecords::new(Input::new(std::io::empty(), None), vec![Ok(document)]);
        let context = ReadContext { warnings, ..ReadContext::default() };
        Self { format, records: Box::new(records), context }
    }

    /// Returns the next record, and after the last one any I/O error that ended the input.
    pub(crate) fn read_record(&mut self) -> Option<RecordResult> {
        let mut record = self.records.next(&mut self.context);
        // An archive's members have their own readers, and JSON Lines exempts saved results.
        if let Some(Ok(document)) = &mut record
            && !matches!(self.format, InputFormat::Tar | InputFormat::Zip | InputFormat::Jsonl)
        {
            self.context.identity.resolve(document, self.format);
        }
        record.or_else(|| self.records.input_mut().take_error().map(Err))
    }
}

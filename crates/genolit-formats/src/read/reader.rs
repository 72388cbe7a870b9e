//! Opens a file or stream, and dispatches to the reader of its format.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use genolit_core::Document;

use super::archive::{ArchiveReader, TarMembers};
use super::input::{Input, open_file};
use super::lines::LineReader;
use super::pubmed_text::PubMedTextReader;
use super::source::{ReadContext, RecordResult, RecordSource, RecordStream};
use super::supplements::read_article;
use super::tagged::{Dialect, TaggedReader};
use super::{
    bibtex, bioc, brat, conllu, csv, detect, endnote_xml, jats, jsonl, plain, pubmed, pubtator,
};
use crate::encoding::Encoding;
use crate::error::{ReadError, Warning};
use crate::files::{self, BratPair};
use crate::format::InputFormat;
use crate::groups::InputGroup;

/// Options for [`Reader`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadOptions {
    /// The input format. By default it is detected from the content.
    pub format: Option<InputFormat>,
    /// Whether to read mentions, relations and parses; `true` by default. If `false`, they are not
    /// parsed, and so cause no error or warning.
    pub annotations: bool,
    /// The encoding of text files without a byte-order mark. By default it is UTF-8.
    pub encoding: Option<Encoding>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { format: None, annotations: true, encoding: None }
    }
}

/// A lazy iterator over the documents of one file.
///
/// A malformed record yields an `Err`, and iteration continues with the next record.
pub struct Reader {
    stream: RecordStream,
    bytes_read: u64,
    yields_deletions: bool,
    /// The record that follows the deletions in `context`, once it has been read.
    pending_record: Option<RecordResult>,
}

impl Reader {
    /// Opens a file, which may be gzipped. For brat, give either the `.txt` or the `.ann`.
    pub fn open(path: impl AsRef<Path>, options: ReadOptions) -> Result<Self, ReadError> {
        open_path(path.as_ref(), options).map(Self::from_stream)
    }

    /// Opens an article together with its attachments, and returns those that are separate inputs.
    /// Returns `None` if the main file of `group` is not one article.
    pub(crate) fn open_article(
        group: &InputGroup,
        options: ReadOptions,
    ) -> Option<(Self, Vec<PathBuf>)> {
        let attachments = group.attachments.iter().map(PathBuf::as_path).collect();
        let group = InputGroup { main: group.main.as_path(), attachments };
        let article = read_article(&group, |path| path, |path| open_path(path, options))?;
        let stream =
            RecordStream::from_document(article.document, article.format, article.warnings);
        Some((
            Self::from_stream(stream),
            article.separate_files.into_iter().map(Into::into).collect(),
        ))
    }

    /// Reads from a stream, which may be gzipped. `name` acts as the file name: its stem is the id
    /// of a plain text document.
    pub fn new(
        name: &str,
        bytes: impl Read + Send + 'static,
        options: ReadOptions,
    ) -> Result<Self, ReadError> {
        let (name, input) = (Path::new(name), Input::new(bytes, options.encoding));
        open_stream(name, input, options.format, create_context(name, options))
            .map(Self::from_stream)
    }

    fn from_stream(stream: RecordStream) -> Self {
        Self { stream, bytes_read: 0, yields_deletions: false, pending_record: None }
    }

    /// Also reads the sentences and abbreviations of saved JSON output. Tokens are not saved,
    /// so each sentence is one token, and the documents are unsuitable for training.
    #[must_use]
    pub fn with_saved_sentences(mut self) -> Self {
        self.stream.context.sentences = true;
        self
    }

    /// Yields each deleted id as a [`Document::deletion`] at its position in the file, instead of
    /// collecting it for [`Self::take_deletions`].
    #[must_use]
    pub fn with_deletions(self) -> Self {
        Self { yields_deletions: true, ..self }
    }

    /// Returns the input format. In an archive, this is the format of the current member.
    pub fn format(&self) -> InputFormat {
        self.stream.records.member_format().unwrap_or(self.stream.format)
    }

    /// Returns the number of bytes read so far, before decompression, for progress reporting.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Takes the warnings that have accumulated since the last call.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.stream.context.warnings)
    }

    /// Takes the ids that the input has deleted since the last call. They precede the document that
    /// was returned last.
    pub fn take_deletions(&mut self) -> Vec<String> {
        if self.yields_deletions {
            Vec::new()
        } else {
            self.stream.context.deletions.drain(..).collect()
        }
    }

    fn read_record(&mut self) -> Option<RecordResult> {
        let record = self.stream.read_record();
        self.bytes_read = self.stream.records.input_mut().raw_byte_count();
        record
    }
}

impl Iterator for Reader {
    type Item = Result<Document, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.yields_deletions {
            return self.read_record();
        }
        if self.pending_record.is_none() && self.stream.context.deletions.is_empty() {
            self.pending_record = self.read_record();
        }
        let deletion = self.stream.context.deletions.pop_front().map(Document::deletion);
        deletion.map(Ok).or_else(|| self.pending_record.take())
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.stream.format).finish_non_exhaustive()
    }
}

/// Reads a whole corpus file with its annotations. Stops at the first error and drops warnings.
pub fn read_all(path: impl AsRef<Path>) -> Result<Vec<Document>, ReadError> {
    Reader::open(path, ReadOptions::default())?.collect()
}

fn create_context(name: &Path, options: ReadOptions) -> ReadContext {
    let ReadOptions { annotations, encoding, .. } = options;
    ReadContext { stem: files::document_id(name), annotations, encoding, ..ReadContext::default() }
}

fn open_path(path: &Path, options: ReadOptions) -> Result<RecordStream, ReadError> {
    let (file, context) = (open_file(path)?, create_context(path, options));
    if options.format.map_or_else(|| BratPair::includes(path), |format| format == InputFormat::Brat)
    {
        let records =
            Box::new(brat::BratReader::open(BratPair::from_path(path), options.encoding)?);
        return Ok(RecordStream { format: InputFormat::Brat, records, context });
    }
    let seekable = file.try_clone().ok().filter(|_| path.is_file());
    let mut input = Input::new(file, options.encoding);
    input.file = seekable;
    open_stream(path, input, options.format, context)
}

/// Opens `input` in `format`, or else in the format detected from its content and `name`.
fn open_stream(
    name: &Path,
    input: Input,
    format: Option<InputFormat>,
    mut context: ReadContext,
) -> Result<RecordStream, ReadError> {
    let mut format = match format {
        Some(format) => format,
        None => detect::detect_format(input.head(), &files::extension(name))?,
    };
    let open_tagged = |input, dialect| Box::new(TaggedReader(LineReader::new(input), dialect));
    let records: Box<dyn RecordSource> = match format {
        InputFormat::Text => Box::new(plain::TextReader::new(input)),
        InputFormat::Jsonl => Box::new(jsonl::JsonlReader::new(input)),
        InputFormat::PubTator => Box::new(pubtator::PubTatorReader(LineReader::new(input))),
        InputFormat::Conllu => Box::new(conllu::ConlluReader::new(LineReader::new(input))),
        InputFormat::PubMedXml => Box::new(pubmed::PubMedReader::new(input)?),
        InputFormat::Jats => Box::new(jats::JatsReader::new(input)?),
        InputFormat::BiocXml => Box::new(bioc::BiocXmlReader::new(input)?),
        InputFormat::BiocJson => Box::new(bioc::BiocJsonReader::new(input)?),
        InputFormat::Medline => open_tagged(input, Dialect::Medline),
        InputFormat::Ris => open_tagged(input, Dialect::Ris),
        InputFormat::Ovid => open_tagged(input, Dialect::Ovid),
        InputFormat::WebOfScience => open_tagged(input, Dialect::WebOfScience),
        InputFormat::Cochrane => open_tagged(input, Dialect::Cochrane),
        InputFormat::EndNote => open_tagged(input, Dialect::EndNote),
        InputFormat::EndNoteXml => Box::new(endnote_xml::EndNoteXmlReader::new(input)?),
        InputFormat::BibTex => Box::new(bibtex::BibTexReader::new(input)?),
        InputFormat::PubMedText => Box::new(PubMedTextReader(LineReader::new(input))),
        #[cfg(feature = "pdf")]
        InputFormat::Pdf => Box::new(super::pdf::PdfReader::new(input)),
        #[cfg(not(feature = "pdf"))]
        InputFormat::Pdf => {
            let (format, advice) = ("a PDF file", "enable the Cargo feature `pdf`");
            return Err(ReadError::Unsupported { format, advice });
        }
        InputFormat::Csv => csv::open_csv(input, &context)?,
        InputFormat::Html => open_html(input, &context)?,
        InputFormat::Tar => Box::new(ArchiveReader::new(input, TarMembers::default(), open_member)),
        InputFormat::Spreadsheet | InputFormat::Docx | InputFormat::Zip => {
            open_office_file(input, &mut format, &mut context)?
        }
        InputFormat::Brat => {
            let (format, advice) = ("brat as a stream", "name the .txt file beside its .ann");
            return Err(ReadError::Unsupported { format, advice });
        }
    };
    Ok(RecordStream { format, records, context })
}

/// Opens an archive member with the options of the `parent` archive.
fn open_member(name: &Path, input: Input, parent: &ReadContext) -> Result<RecordStream, ReadError> {
    let &ReadContext { annotations, sentences, encoding, .. } = parent;
    let context = create_context(name, ReadOptions { format: None, annotations, encoding });
    open_stream(name, input, None, ReadContext { sentences, is_member: true, ..context })
}

#[cfg(feature = "html")]
fn open_html(mut input: Input, context: &ReadContext) -> Result<Box<dyn RecordSource>, ReadError> {
    input.expect_any_marker(&["<"], "<html>")?;
    let record = super::html::read_html(&input.read_to_string()?, context);
    Ok(Box::new(super::source::LoadedRecords::new(input, vec![record])))
}

#[cfg(not(feature = "html"))]
fn open_html(_: Input, _: &ReadContext) -> Result<Box<dyn RecordSource>, ReadError> {
    Err(ReadError::Unsupported { format: "an HTML page", advice: "build with the `html` feature" })
}

/// Opens an office document or a zip archive, and sets `format` to what its container holds.
#[cfg(feature = "office")]
fn open_office_file(
    mut input: Input,
    format: &mut InputFormat,
    context: &mut ReadContext,
) -> Result<Box<dyn RecordSource>, ReadError> {
    use super::archive::ZipMembers;
    use super::office::{read_docx, read_legacy_workbook, read_workbook};
    use super::package::Package;

    let records = if *format == InputFormat::Spreadsheet && !input.head().starts_with(b"PK") {
        read_legacy_workbook(&mut input, context)?
    } else {
        let mut package = Package::open(&mut input)?;
        *format = package.detect_format()?;
        match format {
            InputFormat::Spreadsheet => read_workbook(package, context)?,
            InputFormat::Docx => vec![read_docx(package, context)],
            _ => {
                // Nested archives would multiply their compression ratios.
                if context.is_member {
                    package.check_unpacked_size()?;
                }
                return Ok(Box::new(ArchiveReader::new(
                    input,
                    ZipMembers::new(package),
                    open_member,
                )));
            }
        }
    };
    Ok(Box::new(super::source::LoadedRecords::new(input, records)))
}

#[cfg(not(feature = "office"))]
fn open_office_file(
    _: Input,
    _: &mut InputFormat,
    _: &mut ReadContext,
) -> Result<Box<dyn RecordSource>, ReadError> {
    let (format, advice) = ("a Word, Excel or zip file", "build with the `office` feature");
    Err(ReadError::Unsupported { format, advice })
}

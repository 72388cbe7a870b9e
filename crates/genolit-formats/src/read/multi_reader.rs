//! Reads any number of files, directories and standard input as one stream of documents.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io, vec};

use genolit_core::{Document, DocumentError};

use super::reader::{ReadOptions, Reader};
use crate::error::{ReadError, Warning};
use crate::format::InputFormat;
use crate::groups::{InputGroup, list_input_groups};

type WarningHandler = Box<dyn FnMut(&Path, Warning) + Send>;

/// The documents of several files, in order, each with its source path.
///
/// A file, directory or record that cannot be read is an `Err`, after which the iteration goes on.
/// An id that a PubMed update file deletes is yielded as a [`Document::deletion`]. An article and its
/// supplements are one document.
///
/// ```
/// use genolit_formats::MultiReader;
///
/// # let directory = tempfile::tempdir()?;
/// # std::fs::write(directory.path().join("note.txt"), "Carriers lacked MSH6.")?;
/// let reader = MultiReader::open([directory.path()])?
///     .on_warning(|path, warning| eprintln!("{}: {warning}", path.display()));
/// for document in reader {
///     assert_eq!(document?.id(), "note");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MultiReader {
    files: Vec<PathBuf>,
    listing_errors: vec::IntoIter<DocumentError>,
    /// The files that have not been opened.
    groups: VecDeque<InputGroup>,
    current: Option<(Reader, Arc<Path>)>,
    /// The total size of the files before the current one.
    finished_bytes: u64,
    options: ReadOptions,
    reads_saved_sentences: bool,
    yields_deletions: bool,
    warning_handler: Option<WarningHandler>,
}

impl MultiReader {
    /// The path that stands for standard input.
    pub const STANDARD_INPUT: &str = "-";

    /// Lists the files at `paths`, as [`list_input_groups`] does, for reading with the default
    /// [`ReadOptions`].
    ///
    /// # Errors
    ///
    /// If one of `paths` does not exist, so that a mistyped name fails before any work is done.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, DocumentError> {
        let paths: Vec<_> = paths.into_iter().collect();
        for path in paths.iter().map(AsRef::as_ref).filter(|&path| path != Self::STANDARD_INPUT) {
            path.metadata().map_err(|error| locate_error(error.into(), path))?;
        }
        Ok(Self::new(paths))
    }

    /// Like [`Self::open`], but a missing path is an `Err` at its position in the stream.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let (groups, listing_errors) = list_input_groups(paths);
        Self { listing_errors: listing_errors.into_iter(), ..Self::from_groups(groups) }
    }

    /// Reads files that [`list_input_groups`] has listed.
    pub fn from_groups(groups: impl IntoIterator<Item = InputGroup>) -> Self {
        let groups: VecDeque<_> = groups.into_iter().collect();
        Self {
            files: groups.iter().flat_map(InputGroup::iter).cloned().collect(),
            listing_errors: vec::IntoIter::default(),
            groups,
            current: None,
            finished_bytes: 0,
            options: ReadOptions::default(),
            reads_saved_sentences: false,
            yields_deletions: true,
            warning_handler: None,
        }
    }

    /// Sets the format of the files, and whether their annotations are read.
    #[must_use]
    pub fn with_options(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// See [`Reader::with_saved_sentences`].
    #[must_use]
    pub fn with_saved_sentences(self) -> Self {
        Self { reads_saved_sentences: true, ..self }
    }

    /// Skips deletions, as a training corpus needs.
    #[must_use]
    pub fn without_deletions(self) -> Self {
        Self { yields_deletions: false, ..self }
    }

    /// Calls `handler` with each warning and its file, before the record is yielded. Without a
    /// handler, warnings are dropped.
    #[must_use]
    pub fn on_warning(self, handler: impl FnMut(&Path, Warning) + Send + 'static) -> Self {
        Self { warning_handler: Some(Box::new(handler)), ..self }
    }

    /// Every file to read, with directories expanded.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The format of the document that was just yielded.
    pub fn format(&self) -> Option<InputFormat> {
        self.current.as_ref().map(|(reader, _)| reader.format())
    }

    /// How many bytes of the files have been read, before decompression.
    pub fn bytes_read(&self) -> u64 {
        self.finished_bytes + self.current.as_ref().map_or(0, |(reader, _)| reader.bytes_read())
    }

    /// Adds up the sizes of the files. Pipes count as empty.
    pub fn compute_total_bytes(&self) -> u64 {
        self.files.iter().map(|path| get_file_size(path)).sum()
    }

    /// Opens `group`, and queues its attachments that are read separately.
    fn open_group(&mut self, group: &InputGroup) -> Result<Reader, ReadError> {
        // An explicit format applies to every file, so none is a supplement.
        let is_article = !group.attachments.is_empty() && self.options.format.is_none();
        let (reader, separate_files) =
            match is_article.then(|| Reader::open_article(group, self.options)).flatten() {
                Some((reader, separate_files)) => (Ok(reader), separate_files),
                None => (self.open_file(&group.main), group.attachments.clone()),
            };
        let sum_sizes =
            |paths: &[PathBuf]| paths.iter().map(|path| get_file_size(path)).sum::<u64>();
        self.finished_bytes +=
            sum_sizes(&group.attachments).saturating_sub(sum_sizes(&separate_files));
        separate_files
            .into_iter()
            .rev()
            .for_each(|path| self.groups.push_front(InputGroup::new(path)));
        reader
    }

    fn open_file(&self, path: &Path) -> Result<Reader, ReadError> {
        let reader = match path == Self::STANDARD_INPUT {
            true => Reader::new("stdin", io::stdin(), self.options)?,
            false => Reader::open(path, self.options)?,
        };
        let reader = reader.with_deletions();
        Ok(if self.reads_saved_sentences { reader.with_saved_sentences() } else { reader })
    }
}

impl Iterator for MultiReader {
    type Item = Result<Document, DocumentError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(error) = self.listing_errors.next() {
            return Some(Err(error));
        }
        loop {
            let Some((reader, path)) = &mut self.current else {
                let group = self.groups.pop_front()?;
                let path = &group.main;
                match self.open_group(&group) {
                    Ok(reader) => self.current = Some((reader, path.as_path().into())),
                    Err(error) => {
                        self.finished_bytes += get_file_size(path);
                        return Some(Err(locate_error(error, path)));
                    }
                }
                continue;
            };
            let (record, warnings) = (reader.next(), reader.take_warnings());
            if let Some(handler) = &mut self.warning_handler {
                warnings.into_iter().for_each(|warning| handler(path, warning));
            }
            match record {
                Some(Ok(document)) if document.is_deleted() && !self.yields_deletions => {}
                Some(Ok(mut document)) => {
                    document.set_source_path(Arc::clone(path));
                    return Some(Ok(document));
                }
                Some(Err(error)) => return Some(Err(locate_error(error, path))),
                None => {
                    self.finished_bytes += get_file_size(path).max(reader.bytes_read());
                    self.current = None;
                }
            }
        }
    }
}

impl fmt::Debug for MultiReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MultiReader")
            .field("files", &self.files)
            .field("current", &self.current)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

/// Adds `path` to `error`, and the id of its record if that is known.
fn locate_error(error: ReadError, path: &Path) -> DocumentError {
    let record_id = error.location().and_then(|location| location.record.clone());
    let error = DocumentError::new(error).with_source_path(path);
    match record_id {
        Some(id) => error.with_document_id(id),
        None => error,
    }
}

fn get_file_size(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

//! Errors and warnings, with their locations in the input.

use std::{fmt, io};

use crate::common::text::format_excerpt;
use crate::limits::MAX_RECORD_BYTES;

/// An error in a file or in one of its records. The caller adds the file name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be opened.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A companion file, such as the text of a brat `.ann`, cannot be opened.
    #[error("cannot open {name}: {cause}")]
    Companion {
        /// The name of the companion file.
        name: String,
        /// The underlying I/O error.
        cause: io::Error,
    },
    /// The input ended prematurely, as a truncated gzip file does. This error ends the stream.
    #[error("{location}: the input is truncated here: {cause}")]
    Truncated {
        /// The first incomplete line.
        location: SourceLocation,
        /// The underlying I/O or decompression error.
        cause: io::Error,
    },
    /// A tar archive is corrupt or truncated. This error ends the stream.
    #[error("the archive is truncated or corrupt near byte {offset}: expected {expected}")]
    CorruptArchive {
        /// The number of bytes read from the file.
        offset: u64,
        /// A description of the expected content.
        expected: &'static str,
    },
    /// An archive member, or one of its records, could not be read.
    #[error("{name}: {cause}")]
    InMember {
        /// The member's path in the archive.
        name: String,
        /// The member's error.
        cause: Box<ReadError>,
    },
    /// The file has an unsupported format.
    #[error("this is {format}, which cannot be read; {advice}")]
    Unsupported {
        /// The name of the detected format.
        format: &'static str,
        /// How to convert the file to a supported format.
        advice: &'static str,
    },
    /// A PDF file is scanned, encrypted, damaged or over a limit.
    #[cfg(feature = "pdf")]
    #[error(transparent)]
    Pdf(#[from] genolit_pdf::PdfError),
    /// A binary file cannot be decoded.
    #[error("this {format} is truncated or corrupt: {cause}")]
    Corrupt {
        /// The name of the format.
        format: &'static str,
        /// The decoder's message.
        cause: String,
    },
    /// A workbook, Word file, web page or archive holds no text.
    #[error("this {format} has no text to read")]
    NoText {
        /// The name of the format.
        format: &'static str,
    },
    /// A whole file exceeds a limit of size or nesting.
    #[error("{subject} is over the limit of {limit} {unit}; split it")]
    OverLimit {
        /// What was measured.
        subject: &'static str,
        /// The limit, in `unit`.
        limit: usize,
        /// The unit, such as `MiB` or `cells`.
        unit: &'static str,
    },
    /// A record contains invalid UTF-8.
    #[error(
        "{location}: the text is not UTF-8; save the file as UTF-8, or name its encoding, as in --encoding windows-1252"
    )]
    NotUtf8 {
        /// The location of the first invalid byte.
        location: SourceLocation,
    },
    /// A record exceeds [`MAX_RECORD_BYTES`], or saved output exceeds its own limit.
    #[error("{location}: the record is over the limit of {} MiB; split it", limit >> 20)]
    TooLarge {
        /// The start of the record, or the line at which it exceeded `limit`.
        location: SourceLocation,
        /// The limit, in bytes.
        limit: usize,
    },
    /// A record violates the syntax of its format.
    #[error("{location}: expected {expected}")]
    Malformed {
        /// The location of the violation.
        location: SourceLocation,
        /// A description of the expected content.
        expected: String,
    },
}

impl ReadError {
    /// Returns the location of the error, or `None` if it concerns the whole file.
    pub fn location(&self) -> Option<&SourceLocation> {
        match self {
            Self::Truncated { location, .. }
            | Self::NotUtf8 { location }
            | Self::TooLarge { location, .. }
            | Self::Malformed { location, .. } => Some(location),
            Self::InMember { cause, .. } => cause.location(),
            #[cfg(feature = "pdf")]
            Self::Pdf(_) => None,
            Self::Io(_)
            | Self::CorruptArchive { .. }
            | Self::Companion { .. }
            | Self::Corrupt { .. }
            | Self::NoText { .. }
            | Self::OverLimit { .. }
            | Self::Unsupported { .. } => None,
        }
    }

    #[cfg(feature = "office")]
    pub(crate) fn report_corrupt(format: &'static str, cause: impl fmt::Display) -> Self {
        use crate::common::text::{to_single_line, truncate_text};
        const MAX_CAUSE_BYTES: usize = 200;
        let cause =
            to_single_line(&truncate_text(&cause.to_string(), MAX_CAUSE_BYTES)).into_owned();
        Self::Corrupt { format, cause }
    }

    pub(crate) fn report_size_limit(subject: &'static str, max_bytes: usize) -> Self {
        Self::OverLimit { subject, limit: max_bytes >> 20, unit: "MiB" }
    }

    /// Attributes the error to the companion file named `companion`.
    pub(crate) fn in_companion(mut self, companion: &str) -> Self {
        if let Self::Truncated { location, .. }
        | Self::NotUtf8 { location }
        | Self::TooLarge { location, .. }
        | Self::Malformed { location, .. } = &mut self
        {
            location.companion = Some(companion.to_owned());
        }
        self
    }
}

/// A location in an input file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLocation {
    /// The 1-based line number, or 0 in a file that has no lines.
    pub line: usize,
    /// The id of the record, if known.
    pub record: Option<String>,
    /// The name of the companion file or archive member that contains the line, if any.
    pub companion: Option<String>,
}

impl SourceLocation {
    pub(crate) fn new(line: usize, record: Option<&str>) -> Self {
        Self { line, record: record.map(format_excerpt), companion: None }
    }

    pub(crate) fn report_expected(self, expected: impl Into<String>) -> ReadError {
        ReadError::Malformed { location: self, expected: expected.into() }
    }

    pub(crate) fn report_too_large(self) -> ReadError {
        ReadError::TooLarge { location: self, limit: MAX_RECORD_BYTES }
    }

    pub(crate) fn report_warning(self, message: impl Into<String>) -> Warning {
        Warning { location: self, message: message.into() }
    }
}

impl fmt::Display for SourceLocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(file) = &self.companion {
            write!(f, " of {file}")?;
        }
        if let Some(record) = &self.record {
            write!(f, " (record {record})")?;
        }
        Ok(())
    }
}

/// A recoverable problem in a record that was still read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The location of the problem.
    pub location: SourceLocation,
    /// A description of the problem and of how it was handled.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.location.line == 0 {
            self.location.companion.iter().try_for_each(|name| write!(f, "{name}: "))?;
            return f.write_str(&self.message);
        }
        write!(f, "{}: {}", self.location, self.message)
    }
}

/// The error for an unrecognized format name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no format is called `{name}`; choose from {}", known.join(", "))]
pub struct UnknownFormat {
    pub(crate) name: String,
    pub(crate) known: Vec<&'static str>,
}

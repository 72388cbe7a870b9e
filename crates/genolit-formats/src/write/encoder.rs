//! The stateless half of writing, which can run on any thread.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use genolit_core::{Document, Schema};

use super::brat_directory::BratDocument;
use super::omissions::Omissions;
#[cfg(feature = "parquet")]
use super::tsv::{RelationRow, build_relation_rows};
use crate::error::UnknownFormat;
use crate::files::{extension, file_stem};
use crate::format::OutputFormat;

/// A format that a [`Writer`](crate::Writer) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WriterFormat {
    /// A format in which each document is a run of text.
    Text(OutputFormat),
    /// The rows of [`OutputFormat::Tsv`] with typed columns. It needs the `parquet` feature.
    Parquet,
}

impl WriterFormat {
    /// Iterates over the formats that this build can write.
    pub fn iter() -> impl Iterator<Item = Self> {
        let parquet = cfg!(feature = "parquet").then_some(Self::Parquet);
        OutputFormat::ALL.iter().copied().map(Self::Text).chain(parquet)
    }

    /// Its name on a command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text(format) => format.name(),
            Self::Parquet => "parquet",
        }
    }

    /// The usual extension of its files, without a leading dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Text(OutputFormat::Table | OutputFormat::FullTable) => "txt",
            Self::Text(OutputFormat::Brat) => "ann",
            Self::Text(OutputFormat::Variants) => "csv",
            Self::Text(OutputFormat::VariantsTsv) => "variants.tsv",
            Self::Text(OutputFormat::Phenopackets) => "phenopackets.jsonl",
            Self::Text(OutputFormat::Individuals) => "individuals.csv",
            Self::Text(OutputFormat::BiocXml) => "bioc.xml",
            Self::Text(OutputFormat::BiocJson) => "bioc.json",
            _ => self.name(),
        }
    }

    /// The format that the extension of `path` stands for, ignoring a final `.gz`.
    pub fn from_path(path: &Path) -> Option<Self> {
        let is_parquet = extension(path) == Self::Parquet.extension();
        OutputFormat::from_path(path).map(Self::Text).or(is_parquet.then_some(Self::Parquet))
    }

    /// See [`OutputFormat::for_path`].
    pub(super) fn adapt_to_path(self, path: &Path) -> Self {
        match self {
            Self::Text(format) => Self::Text(format.for_path(path)),
            Self::Parquet => self,
        }
    }
}

impl From<OutputFormat> for WriterFormat {
    fn from(format: OutputFormat) -> Self {
        Self::Text(format)
    }
}

impl FromStr for WriterFormat {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        Self::iter().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            UnknownFormat { name: name.to_owned(), known: Self::iter().map(Self::name).collect() }
        })
    }
}

impl fmt::Display for WriterFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Encodes documents for [`Writer::append`](crate::Writer::append). It is `Copy` and `Sync`.
#[derive(Clone, Copy, Debug)]
pub struct Encoder {
    format: WriterFormat,
}

/// A document in the form that a [`Writer`](crate::Writer) appends.
#[derive(Debug)]
pub struct EncodedDocument {
    pub(super) format: WriterFormat,
    pub(super) payload: Payload,
    pub(super) omissions: Omissions,
}

#[derive(Debug)]
pub(super) enum Payload {
    /// The format has no representation for the document.
    Omitted,
    Text(Vec<u8>),
    /// A deleted id, for JSON Lines.
    Deletion(String),
    Brat(BratDocument),
    #[cfg(feature = "parquet")]
    Rows(Vec<RelationRow>),
}

impl Encoder {
    pub(super) fn new(format: WriterFormat) -> Self {
        Self { format }
    }

    /// Encodes `document`, and counts what the format cannot hold of it.
    pub fn encode(&self, document: &Document) -> EncodedDocument {
        let text_format = match self.format {
            WriterFormat::Text(format) => format,
            WriterFormat::Parquet => OutputFormat::Tsv,
        };
        let encode_text = || {
            let mut bytes = Vec::new();
            text_format.write(document, &mut bytes);
            bytes
        };
        let payload = match self.format {
            _ if text_format.skips(document) => Payload::Omitted,
            #[cfg(feature = "parquet")]
            WriterFormat::Parquet => Payload::Rows(build_relation_rows(document)),
            WriterFormat::Text(OutputFormat::Brat) => Payload::Brat(BratDocument {
                stem: file_stem(document.id()),
                text: document.text().to_owned(),
                annotations: encode_text(),
                schema: Schema::infer([document]),
            }),
            WriterFormat::Text(OutputFormat::Jsonl) if document.is_deleted() => {
                Payload::Deletion(document.id().to_owned())
            }
            _ => Payload::Text(encode_text()),
        };
        let omissions = text_format.find_omissions(document);
        EncodedDocument { format: self.format, payload, omissions }
    }
}

//! Reads and writes every format. All texts here are invented.

mod archive;
mod bioc;
mod brat;
mod citations;
mod conllu;
mod conversion;
mod csv;
mod exports;
#[cfg(feature = "html")]
mod html;
mod identity;
mod input;
mod jats;
mod jsonl;
mod multi_reader;
#[cfg(feature = "office")]
mod office;
#[cfg(feature = "pdf")]
mod pdf;
mod properties;
mod pubmed;
mod pubtator;
mod sheets;
mod supplements;
mod table;
mod writer;

use std::io::{Cursor, Write};

use genolit_core::Document;
use genolit_formats::{OutputFormat, ReadOptions, Reader};

/// One sample file for each single-stream format.
const SAMPLES: [&str; 17] = [
    pubtator::SAMPLE,
    jsonl::PAPER,
    conllu::SAMPLE,
    pubmed::SAMPLE,
    jats::SAMPLE,
    bioc::XML,
    bioc::JSON,
    citations::MEDLINE,
    citations::RIS,
    citations::PUBMED_TEXT,
    csv::SAMPLE,
    exports::OVID,
    exports::WEB_OF_SCIENCE,
    exports::COCHRANE,
    exports::ENDNOTE,
    exports::ENDNOTE_XML,
    exports::BIBTEX,
];
const TEXT_ONLY: ReadOptions = ReadOptions { format: None, annotations: false, encoding: None };

/// The documents that a reader returned, and its messages as text.
#[derive(Debug, Default, PartialEq)]
struct ReadOutcome {
    documents: Vec<Document>,
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl ReadOutcome {
    fn collect(reader: Result<Reader, genolit_formats::ReadError>) -> Self {
        let mut outcome = Self::default();
        match reader {
            Err(error) => outcome.errors.push(error.to_string()),
            Ok(mut reader) => {
                for record in reader.by_ref() {
                    match record {
                        Ok(document) => outcome.documents.push(document),
                        Err(error) => outcome.errors.push(error.to_string()),
                    }
                }
                outcome.warnings.extend(reader.take_warnings().iter().map(ToString::to_string));
            }
        }
        outcome
    }

    fn ids(&self) -> Vec<&str> {
        self.documents.iter().map(Document::id).collect()
    }

    /// Asserts that exactly one document was read without messages, and returns it.
    #[track_caller]
    fn expect_document(mut self) -> Document {
        assert_eq!((&self.errors, &self.warnings, self.documents.len()), (&vec![], &vec![], 1));
        self.documents.remove(0)
    }
}

fn read_with(content: impl AsRef<[u8]>, options: ReadOptions) -> ReadOutcome {
    ReadOutcome::collect(Reader::new("input", Cursor::new(content.as_ref().to_vec()), options))
}

fn read(content: impl AsRef<[u8]>) -> ReadOutcome {
    read_with(content, ReadOptions::default())
}

fn read_brat(text: &str, annotations: impl AsRef<[u8]>, options: ReadOptions) -> ReadOutcome {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("a.txt"), text).unwrap();
    std::fs::write(directory.path().join("a.ann"), annotations).unwrap();
    ReadOutcome::collect(Reader::open(directory.path().join("a.txt"), options))
}

fn write_document(format: OutputFormat, document: &Document) -> String {
    let mut out = Vec::new();
    format.write(document, &mut out);
    String::from_utf8(out).unwrap()
}

/// Serializes `documents` with the format's header and footer.
fn write_file(format: OutputFormat, documents: &[Document]) -> String {
    let mut file = Vec::new();
    let parts = documents.iter().map(|document| write_document(format, document).into_bytes());
    format.frame(parts, |bytes| file.write_all(bytes)).unwrap();
    String::from_utf8(file).unwrap()
}

fn list_mention_texts(document: &Document) -> Vec<&str> {
    document.mentions().iter().map(|mention| &document.text()[mention.span]).collect()
}

/// Returns the kind, heading and text of each passage.
fn list_passages(document: &Document) -> Vec<(&str, Option<&str>, &str)> {
    document
        .passages()
        .iter()
        .map(|passage| {
            (passage.kind.name(), passage.heading.as_deref(), &document.text()[passage.span])
        })
        .collect()
}

//! Readers and writers for biomedical papers and their annotations.
//!
//! A [`Reader`] turns a file of any [`InputFormat`], gzipped or not, into a stream of
//! [`Document`](genolit_core::Document)s. An [`OutputFormat`] turns one document into bytes.
//! A [`MultiReader`] reads many files and directories, and a [`Writer`] writes a whole file. The
//! `parquet` feature adds Parquet to its formats. The `office` feature reads spreadsheets, Word files
//! and zip archives, and the `html` feature saved web pages.
//!
//! ```
//! use genolit_formats::{OutputFormat, ReadOptions, Reader};
//!
//! let file = "7|t|A kindred.\n7|a|Carriers lacked MSH6.\n7\t27\t31\tMSH6\tGene\t2956\n";
//! let mut json = Vec::new();
//! for document in Reader::new("sample", file.as_bytes(), ReadOptions::default())? {
//!     let document = document?;
//!     assert_eq!(&document.text()[document.mentions()[0].span], "MSH6");
//!     OutputFormat::Jsonl.write(&document, &mut json);
//! }
//! assert!(json.starts_with(br#"{"id":"7","text":"A kindred. Carriers lacked MSH6.""#));
//! # Ok::<(), genolit_formats::ReadError>(())
//! ```
//!
//! # Design
//!
//! The crate has one module per format in `read/` and in `write/`. Neither imports the other; what
//! both need is in `common/`.
//!
//! - A reader splits its input into records before it parses them, so a malformed record is one
//!   `Err` in the stream and affects no other. Memory is bounded by [`MAX_RECORD_BYTES`].
//! - Formats are detected from content. A recognized but unsupported format, such as RTF, is
//!   rejected by name, because its markup would otherwise be read as plain text.
//! - Writers are stateless, so documents can be serialized in parallel and concatenated in order.
//! - Documents use byte offsets and files use character offsets. Only this crate converts them.

mod common;
mod encoding;
mod error;
mod files;
mod format;
mod groups;
mod limits;
mod read;
mod write;

pub use common::offsets::CodePoints;
pub use encoding::{Encoding, UnknownEncoding};
pub use error::{ReadError, SourceLocation, UnknownFormat, Warning};
pub use files::{companion, drop_companions, extension, file_stem, files_in, list_input_files};
pub use format::{InputFormat, OutputFormat};
#[cfg(feature = "pdf")]
pub use genolit_pdf::PdfError;
pub use groups::{InputGroup, list_input_groups};
pub use limits::{
    MAX_CELLS, MAX_PACKAGE_BYTES, MAX_PDF_BYTES, MAX_RECORD_BYTES, MAX_RESULT_BYTES,
    MAX_SUPPLEMENT_BYTES,
};
pub use read::input::open_text;
pub use read::multi_reader::MultiReader;
pub use read::reader::{ReadOptions, Reader, read_all};
pub use read::xml::MAX_XML_DEPTH;
pub use write::brat::format_annotation_conf;
pub use write::encoder::{EncodedDocument, Encoder, WriterFormat};
pub use write::error::WriteError;
pub use write::omissions::{Omission, Omissions};
pub use write::output::{OutputFile, check_output_name};
pub use write::quotation::{format_title, quote_mentions, sanitize_text};
pub use write::spreadsheet::format_tsv_line;
pub use write::tsv::{RELATION_COLUMNS, RelationRow, Value, build_relation_rows};
pub use write::variants::sources::{SourcedValue, SourcedVariantRow, build_sourced_variant_rows};
pub use write::variants::{COLUMNS as VARIANT_COLUMNS, build_variant_rows};
pub use write::writer::Writer;

//! Any bytes give documents or errors, each document can be written in every format, and what is
//! written can be read again.
//!
//! `FORMAT` names the reader. Without it, the format is told from the content.

#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use genolit::Document;
use genolit::formats::{InputFormat, OutputFormat, ReadError, ReadOptions, Reader};

static FORMAT: LazyLock<Option<InputFormat>> =
    LazyLock::new(|| std::env::var("FORMAT").ok()?.parse().ok());

/// Parts the text of a brat document from its annotations.
const FORM_FEED: u8 = 0x0c;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // One input in four is read as `extract` reads it.
    let options = ReadOptions { format: *FORMAT, annotations: bytes.len() % 4 != 3, encoding: None };
    let reader = match options.format {
        Some(InputFormat::Brat) => open_brat(bytes, options),
        _ => Reader::new("input", Cursor::new(bytes.to_vec()), options),
    };
    for doc in reader.into_iter().flat_map(Reader::with_saved_sentences).flatten() {
        OutputFormat::ALL.iter().for_each(|&format| write_and_read(format, &doc));
    }
});

fn open_brat(bytes: &[u8], options: ReadOptions) -> Result<Reader, ReadError> {
    let folder = tempfile::tempdir().unwrap();
    let mut parts = bytes.splitn(2, |&byte| byte == FORM_FEED);
    for name in ["input.txt", "input.ann"] {
        std::fs::write(folder.path().join(name), parts.next().unwrap_or_default()).unwrap();
    }
    Reader::open(folder.path().join("input.txt"), options)
}

fn write_and_read(format: OutputFormat, doc: &Document) {
    let mut file = format.header().as_bytes().to_vec();
    format.write(doc, &mut file);
    file.extend(format.footer().bytes());
    let format = match format {
        OutputFormat::Jsonl => InputFormat::Jsonl,
        OutputFormat::PubTator => InputFormat::PubTator,
        OutputFormat::BiocXml => InputFormat::BiocXml,
        OutputFormat::BiocJson => InputFormat::BiocJson,
        _ => return,
    };
    let options = ReadOptions { format: Some(format), annotations: true, encoding: None };
    let again = Reader::new("output", Cursor::new(file), options).unwrap().collect::<Vec<_>>();
    assert!(matches!(again[..], [Ok(_)]), "{format} gives {again:?} for {doc:?}");
}

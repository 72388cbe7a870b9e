//! Behaviour common to all formats: compression, encodings, detection, limits and directories.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use genolit_formats::{
    InputFormat, MAX_RECORD_BYTES, drop_companions, file_stem, files_in, open_text,
};

use super::*;

pub fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn encodings_and_line_endings_give_the_same_documents() {
    for clean in SAMPLES {
        let (first, second) = clean.as_bytes().split_at(20);
        let utf16 = || "\u{feff}".encode_utf16().chain(clean.encode_utf16());
        let saved: [Vec<u8>; 8] = [
            format!("\u{feff}{clean}").into(),
            format!("\n \n{}", clean.trim_end()).into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', "  \n").into(),
            utf16().flat_map(u16::to_le_bytes).collect(),
            gzip(utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()),
            [gzip(first), gzip(second)].concat(),
        ];
        let summarize = |document: Document| {
            let mentions = list_mention_texts(&document).join("|");
            (
                document.id().to_owned(),
                document.text().trim_end().to_owned(),
                mentions,
                document.tokens().len(),
            )
        };
        for content in saved {
            assert_eq!(
                summarize(read(content).expect_document()),
                summarize(read(clean).expect_document())
            );
        }
    }
}

#[test]
fn plain_text_is_unchanged_and_named_after_its_file() {
    let texts = [
        "",
        " Two\r\nlines β\n\n",
        "<i>ABC1</i> is rare.",
        "<5% of carriers had gout.",
        "[1] showed it; {so} did we.",
        "We searched by keyword, title, abstract, and full text.",
        "| a | t |\n|t|a|",
    ];
    for text in texts {
        let reader = Reader::new("papers/a.b.txt.gz", Cursor::new(gzip(text)), TEXT_ONLY);
        assert_eq!(ReadOutcome::collect(reader).expect_document(), Document::new("a.b", text));
    }
}

#[test]
fn rejects_unsupported_formats_by_name() {
    let files: [(&[u8], &str); 6] = [
        (b"%PDF-1.7\n", "PDF"),
        (b"{\\rtf1", "RTF"),
        (b"Rar!\x1a\x07", "RAR"),
        (b"[\n {\"id\": 1}\n]", "JSON array"),
        (b"{\n \"id\": 1\n}", "several lines"),
        (b"g\0o\0u\0t\0", "UTF-16"),
    ];
    for (content, name) in files {
        let outcome = read(content);
        assert!(outcome.documents.is_empty() && outcome.errors[0].contains(name), "{outcome:?}");
    }
}

#[test]
fn an_explicit_format_overrides_detection() {
    let as_format =
        |format| ReadOptions { format: Some(format), annotations: true, encoding: None };
    assert_eq!(
        read_with(jsonl::PAPER, as_format(InputFormat::Text)).expect_document().text(),
        jsonl::PAPER
    );
    for &format in InputFormat::ALL.iter().filter(|&&format| format != InputFormat::Text) {
        assert_eq!(read_with("Prose.", as_format(format)).errors.len(), 1, "{format}");
        assert_eq!(format.name().parse(), Ok(format));
    }
}

#[test]
fn rejects_invalid_utf8_with_its_line_number() {
    let message = "the text is not UTF-8; save the file as UTF-8, or name its encoding, as in --encoding windows-1252";
    assert_eq!(read(b"one\nna\xefve").errors, [format!("line 2: {message}")]);
    let outcome = read(b"1|t|A\n1|a|na\xefve\n\n2|t|B\n2|a|\n");
    assert_eq!(outcome.errors, [format!("line 2 (record 1): {message}")]);
    assert_eq!(outcome.ids(), ["2"]);
}

#[test]
fn a_truncated_gzip_yields_complete_documents_and_one_error() {
    let record = |id: usize| format!("{id}|t|Title {}.\n{id}|a|The end.\n\n", id * 7919);
    for count in [100, 20_000] {
        let complete = gzip((0..count).map(record).collect::<String>());
        let outcome = read(&complete[..complete.len() * 3 / 4]);
        assert!(outcome.documents.len() > count / 2);
        assert!(outcome.documents.iter().all(|document| document.text().ends_with("The end.")));
        assert!(matches!(&outcome.errors[..], [error] if error.contains("is truncated")));
    }
}

#[test]
fn rejects_an_oversized_record_and_reads_the_next() {
    let cases = [
        ("", "", 0),
        ("{\"text\": \"", "\"}\n{\"id\": 2, \"text\": \"b\"}", 1),
        ("<PubmedArticleSet><PubmedArticle>", "</PubmedArticle></PubmedArticleSet>", 0),
    ];
    for (before, after, documents) in cases {
        let long = std::io::repeat(b'a').take(MAX_RECORD_BYTES as u64 + 1);
        let content = before.as_bytes().chain(long).chain(after.as_bytes());
        let outcome = ReadOutcome::collect(Reader::new("", content, TEXT_ONLY));
        assert_eq!(outcome.errors, ["line 1: the record is over the limit of 64 MiB; split it"]);
        assert_eq!(outcome.documents.len(), documents);
    }
}

#[test]
fn saved_output_may_be_larger_than_its_input() {
    let padding = std::io::repeat(b' ').take(MAX_RECORD_BYTES as u64);
    let saved =
        r#"{"id": "1", "text": "a", "passages": []"#.as_bytes().chain(padding).chain(&b"}"[..]);
    assert_eq!(
        ReadOutcome::collect(Reader::new("a.jsonl", saved, TEXT_ONLY)).expect_document().text(),
        "a"
    );
}

#[test]
fn gives_advice_for_id_lists_and_decision_tables() {
    assert!(read("11748856\n21419447\n").warnings[0].contains("genolit fetch"));
    let table = Reader::new("a.csv", &b"\"document\",\"decision\"\r\n"[..], TEXT_ONLY);
    assert!(ReadOutcome::collect(table).errors[0].contains("training file"));
}

#[test]
fn open_text_decompresses_and_strips_the_byte_order_mark() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, gzip("\u{feff}a\tβ\n")).unwrap();
    assert_eq!(std::io::read_to_string(open_text(&file).unwrap()).unwrap(), "a\tβ\n");
}

#[test]
fn progress_counts_compressed_bytes() {
    let content = gzip(pubtator::SAMPLE);
    let mut reader = Reader::new("", Cursor::new(content.clone()), TEXT_ONLY).unwrap();
    let thread = std::thread::spawn(move || (reader.by_ref().count(), reader.bytes_read()));
    assert_eq!(thread.join().unwrap(), (1, content.len() as u64));
}

#[test]
fn lists_directory_inputs_in_order() {
    let directory = tempfile::tempdir().unwrap();
    for name in ["b.txt", "b.ann", "annotation.conf", ".hidden", ".git/x", "a/z.xml.gz"] {
        let path = directory.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, "").unwrap();
    }
    let expected = ["a/z.xml.gz", "b.txt"].map(|name| directory.path().join(name));
    assert_eq!(files_in(directory.path()).unwrap(), expected);

    let mut named = ["a.ann", "a.txt", "annotation.conf", "b.ann"].map(PathBuf::from).to_vec();
    drop_companions(&mut named);
    assert_eq!(named, [Path::new("a.txt"), Path::new("b.ann")]);
}

#[test]
fn ids_become_safe_file_names() {
    for (id, stem) in
        [("", "_"), ("..", "_.."), ("a\\b:c\n", "a_b_c_"), ("nul", "_nul"), ("β-1", "β-1")]
    {
        assert_eq!(file_stem(id), stem);
    }
    assert_eq!(file_stem(&"β".repeat(500)).len(), 200);
    assert_eq!(OutputFormat::from_path(Path::new("out.JSONL.gz")), Some(OutputFormat::Jsonl));
}

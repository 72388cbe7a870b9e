//! Each reader and writer, in documents and in bytes a second.
//!
//! The readers get the bench documents in their own format. Real PubMed and JATS records hold much
//! besides the text, so `read/corpus` also reads `GENOLIT_BENCH_CORPUS` as it is.

use std::hint::black_box;
use std::io::Write;
use std::path::{Path, PathBuf};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use genolit::formats::{InputFormat, OutputFormat, ReadOptions, Reader, files_in};
use genolit::{Document, Writer, WriterFormat};
use genolit_benches::annotated_documents;

/// A small corpus is repeated up to this many documents, so that opening a file does not count.
const MIN_DOCUMENTS: usize = 300;

fn write_all(format: OutputFormat, documents: &[Document], out: &mut Vec<u8>) {
    out.extend(format.header().bytes());
    for (index, doc) in documents.iter().enumerate() {
        out.extend(if index == 0 { "" } else { format.separator() }.bytes());
        format.write(doc, out);
    }
    out.extend(format.footer().bytes());
}

/// A document's record in a format that has no writer.
fn record(format: InputFormat, number: usize, doc: &Document) -> String {
    let text = doc.text().replace('\n', " ");
    let xml = text.replace('&', "&amp;").replace('<', "&lt;");
    match format {
        InputFormat::PubMedXml => format!(
            "<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><Abstract><AbstractText>{xml}\
             </AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n"
        ),
        InputFormat::Jats => format!("<article><body><sec><p>{xml}</p></sec></body></article>\n"),
        InputFormat::Medline => format!("PMID- 1\nTI  - A title.\nAB  - {text}\n\n"),
        InputFormat::Ris => format!("TY  - JOUR\nTI  - A title.\nAB  - {text}\nER  -\n\n"),
        InputFormat::Ovid => format!("<1>\nTI  - A title.\nAB  - {text}\n\n"),
        InputFormat::WebOfScience => format!("PT J\nTI A title.\nAB {text}\nER\n\n"),
        InputFormat::Cochrane => format!("Record #1 of 1\nTI: A title.\nAB: {text}\n\n"),
        InputFormat::EndNote => format!("%0 Journal Article\n%T A title.\n%X {text}\n\n"),
        InputFormat::EndNoteXml => format!("<record><abstract>{xml}</abstract></record>\n"),
        InputFormat::BibTex => {
            format!("@article{{a, abstract = {{{}}}}}\n", text.replace(['{', '}', '\\'], ""))
        }
        InputFormat::Html => format!("<p>{xml}</p>\n"),
        InputFormat::PubMedText => {
            format!("1. A journal.\n\nA title.\n\nDoe J.\n\n{text}\n\nPMID: 1\n\n")
        }
        InputFormat::Csv => {
            let header = if number == 0 { "id,abstract\n" } else { "" };
            format!("{header}1,\"{}\"\n", text.replace('"', "\"\""))
        }
        _ => text + "\n",
    }
}

/// Saves the documents in a format, and returns the files to read.
fn save(format: InputFormat, documents: &[Document]) -> std::io::Result<Vec<PathBuf>> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("formats").join(format.name());
    if folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    std::fs::create_dir_all(&folder)?;
    let (numbered, mut file) = (documents.iter().enumerate(), Vec::new());
    match (format, format.name().parse()) {
        (InputFormat::Brat, _) => {
            for (number, doc) in numbered {
                OutputFormat::Brat.write(doc, &mut file);
                std::fs::write(folder.join(format!("{number}.txt")), doc.text())?;
                std::fs::write(folder.join(format!("{number}.ann")), std::mem::take(&mut file))?;
            }
            return files_in(folder);
        }
        (InputFormat::Tar, _) => {
            let mut archive = tar::Builder::new(&mut file);
            for (number, doc) in numbered {
                let (xml, mut header) = (record(InputFormat::Jats, 0, doc), tar::Header::new_gnu());
                header.set_size(xml.len() as u64);
                archive.append_data(&mut header, format!("{number}.nxml"), xml.as_bytes())?;
            }
            archive.finish()?;
        }
        (_, Ok(writer)) => write_all(writer, documents, &mut file),
        (_, Err(_)) => {
            for (number, doc) in numbered {
                file.write_all(record(format, number, doc).as_bytes())?;
            }
        }
    }
    std::fs::write(folder.join("all"), file)?;
    files_in(folder)
}

/// Returns the number of documents.
fn read_all(files: &[PathBuf], format: Option<InputFormat>) -> usize {
    let options = ReadOptions { format, annotations: true, encoding: None };
    let documents = files.iter().flat_map(|file| Reader::open(file, options).expect("it opens"));
    documents.map(|doc| black_box(doc.expect("it is well formed"))).fold(0, |count, _| count + 1)
}

fn throughput(documents: usize, bytes: u64) -> Throughput {
    Throughput::ElementsAndBytes { elements: documents as u64, bytes }
}

fn readers(criterion: &mut Criterion, documents: &[Document]) {
    // These binary formats are measured through `GENOLIT_BENCH_CORPUS`.
    let skipped = [InputFormat::Pdf, InputFormat::Spreadsheet, InputFormat::Docx, InputFormat::Zip];
    let saved = InputFormat::ALL.iter().filter(|format| !skipped.contains(format)).map(|&format| {
        (format.name(), Some(format), save(format, documents).expect("the files can be written"))
    });
    let corpus = std::env::var_os("GENOLIT_BENCH_CORPUS").map(PathBuf::from);
    let mut group = criterion.benchmark_group("read");
    for (name, format, files) in saved.chain(corpus.map(|path| ("corpus", None, vec![path]))) {
        let bytes = files.iter().flat_map(|file| file.metadata()).map(|it| it.len()).sum();
        group.throughput(throughput(read_all(&files, format), bytes));
        group.bench_function(name, |bencher| bencher.iter(|| read_all(&files, format)));
    }
}

fn writers(criterion: &mut Criterion, documents: &[Document]) {
    let mut group = criterion.benchmark_group("write");
    let mut bench = |name: &str, write: &dyn Fn(&mut Vec<u8>)| {
        let mut out = Vec::new();
        write(&mut out);
        group.throughput(throughput(documents.len(), out.len() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                out.clear();
                write(black_box(&mut out));
            });
        });
    };
    for &format in OutputFormat::ALL {
        bench(format.name(), &|out| write_all(format, documents, out));
    }
    bench("parquet", &|out| {
        let mut writer = Writer::new(out, WriterFormat::Parquet).expect("the feature is enabled");
        let written = documents.iter().try_for_each(|document| writer.write_document(document));
        written.and_then(|()| writer.finish()).expect("it fits in memory");
    });
}

fn formats(criterion: &mut Criterion) {
    let documents = annotated_documents();
    let count = documents.len().max(MIN_DOCUMENTS);
    let documents: Vec<Document> = documents.into_iter().cycle().take(count).collect();
    readers(criterion, &documents);
    writers(criterion, &documents);
}

criterion_group!(benches, formats);
criterion_main!(benches);

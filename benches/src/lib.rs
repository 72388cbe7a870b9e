//! The text that the benches run on.
//!
//! By default that is a few invented abstracts, which stay in the processor's caches and so flatter
//! every stage. Set `GENOLIT_BENCH_CORPUS` to any file that genolit reads for real figures.

use criterion::Throughput;
use genolit::formats::{ReadOptions, Reader};
use genolit::{Document, Pipeline};

/// As in the Python package.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SAMPLE: &str = include_str!("../../examples/sample.pubtator");
const MAX_DOCUMENTS: usize = 1000;

/// The documents as they were read, without annotations.
pub fn raw_documents() -> Vec<Document> {
    let options = ReadOptions { annotations: false, ..ReadOptions::default() };
    let reader = match std::env::var_os("GENOLIT_BENCH_CORPUS") {
        Some(path) => Reader::open(path, options),
        None => Reader::new("sample", SAMPLE.as_bytes(), options),
    };
    let documents = reader.expect("the corpus opens").take(MAX_DOCUMENTS);
    documents.collect::<Result<_, _>>().expect("the corpus is well formed")
}

/// The documents with all that the built-in pipeline finds, and every sentence parsed.
pub fn annotated_documents() -> Vec<Document> {
    let mut pipeline = Pipeline::pretrained().expect("the built-in models load");
    pipeline.parse_all = true;
    let mut documents = raw_documents();
    for doc in &mut documents {
        pipeline.annotate(doc).expect("the built-in stages agree");
    }
    documents
}

/// Makes criterion report tokens a second over these segmented documents.
pub fn tokens(documents: &[Document]) -> Throughput {
    Throughput::Elements(documents.iter().map(|doc| doc.tokens().len() as u64).sum())
}

//! Tying the variants of tables to their rows.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use genolit::formats::{ReadOptions, Reader};
use genolit::table::Tables;
use genolit::{Document, Normalizer, Pipeline, Recognizer, RelationExtractor};

const ROWS: usize = 500;

fn cells(doc: &Document) -> u64 {
    doc.passages().iter().filter(|passage| passage.cell.is_some()).count() as u64
}

/// For a corpus that has no tables.
fn invented_table() -> Document {
    let row = |at| format!("<tr><td>P{at}</td><td>MLH1</td><td>c.{at}C>T</td><td>Asthma</td></tr>");
    let xml = format!(
        "<article><body><table>\
         <tr><th>Patient</th><th>Gene</th><th>Change</th><th>Diagnosis</th></tr>{}\
         </table></body></article>",
        String::from_iter((1..=ROWS).map(row))
    );
    let reader = Reader::new("table", std::io::Cursor::new(xml), ReadOptions::default());
    let mut doc = reader.unwrap().next().unwrap().unwrap();
    Pipeline::pretrained().unwrap().annotate(&mut doc).unwrap();
    doc
}

fn table(criterion: &mut Criterion) {
    let mut documents = genolit_benches::annotated_documents();
    documents.retain(|doc| cells(doc) > 0);
    if documents.is_empty() {
        documents.push(invented_table());
    }
    let mut group = criterion.benchmark_group("table");
    group.sample_size(20).throughput(Throughput::Elements(documents.iter().map(cells).sum()));
    group.bench_function("cells", |bencher| {
        bencher.iter_batched_ref(
            || Vec::from_iter(documents.iter().map(|doc| doc.mentions().to_vec())),
            |mentions| {
                for (doc, mentions) in documents.iter().zip(mentions) {
                    Tables.recognize(doc, mentions);
                    Tables.normalize(doc, mentions);
                    black_box(Tables.extract(doc));
                }
            },
            BatchSize::LargeInput,
        );
    });
}

criterion_group!(benches, table);
criterion_main!(benches);

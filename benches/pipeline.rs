//! The whole built-in pipeline: loading it, and running it.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use genolit::Pipeline;

const BATCH: usize = 64;

fn pipeline(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pipeline");
    group.sample_size(10).bench_function("load", |bencher| bencher.iter(Pipeline::pretrained));

    let (pipeline, documents) = (Pipeline::pretrained().unwrap(), genolit_benches::raw_documents());
    group.throughput(genolit_benches::tokens(&genolit_benches::annotated_documents()));
    group.bench_function("annotate", |bencher| {
        bencher.iter_batched_ref(
            || documents.clone(),
            |documents| documents.iter_mut().try_for_each(|doc| pipeline.annotate(doc)),
            BatchSize::LargeInput,
        );
    });
    group.bench_function("annotate in batches", |bencher| {
        bencher.iter_batched_ref(
            || documents.clone(),
            |all| all.chunks_mut(BATCH).flat_map(|batch| pipeline.annotate_batch(batch)).count(),
            BatchSize::LargeInput,
        );
    });
}

criterion_group!(benches, pipeline);
criterion_main!(benches);

//! Tests of the pipeline and of training. Those of stored files are in `../stored`.

mod builder;
mod pipeline;
mod training;

//! `genolit._native`: the calls that the Python package in `python/` is built on.
//!
//! Documents stay in Rust, and become JSON or rows only when Python asks. Every call that takes
//! time releases the interpreter lock, and the library's threads never take it.

#![cfg(feature = "python")]

mod background;
mod document;
mod errors;
mod index;
mod output;
mod pipeline;
mod stream;
mod training;

/// This is faster than the system allocator. Python's own objects keep Python's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::document::{Document, select_current};
    #[pymodule_export]
    use crate::index::IndexFile;
    #[pymodule_export]
    use crate::output::{columns, encode_documents, write_documents};
    #[pymodule_export]
    use crate::pipeline::Pipeline;
    #[pymodule_export]
    use crate::stream::{Files, Stream};
    #[pymodule_export]
    use crate::training::{Trainer, cross_validate};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

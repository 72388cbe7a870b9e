//! Everything besides its input that a result depends on.

use std::path::Path;

use anyhow::{Context, Result};
use genolit::formats::ReadOptions;
use genolit::{Models, StageGroup, WriterFormat};

use super::digest::Digest;
use crate::args::bulk::{OptionValue, PipelineValues};

#[derive(Clone, Copy)]
pub struct Configuration {
    pub read_options: ReadOptions,
    pub format: WriterFormat,
    pub is_gzip: bool,
    /// See [`compute_configuration_digest`].
    pub digest: Digest,
}

impl Configuration {
    /// Returns what each result's name ends with, such as `.jsonl.gz`.
    pub fn get_file_suffix(&self) -> String {
        format!(".{}{}", self.format.extension(), if self.is_gzip { ".gz" } else { "" })
    }
}

/// Digests the executable and the options of the pipeline, the reader and the writer.
pub fn compute_configuration_digest(
    values: &PipelineValues,
    read_options: ReadOptions,
    format: WriterFormat,
    stages: &[StageGroup],
) -> Result<Digest> {
    digest_options(values, &format!("{format} {read_options:?} {stages:?}"))
}

/// Digests all that the annotation of a document depends on.
pub fn digest_pipeline(values: &PipelineValues) -> Result<u64> {
    digest_options(values, "").map(u64::from)
}

/// A path counts by its content, not by its name.
fn digest_options(values: &PipelineValues, other_options: &str) -> Result<Digest> {
    // The executable holds both the code and the built-in models.
    let executable = std::env::current_exe().and_then(|path| Digest::from_file(&path));
    let executable = executable.context("cannot read the program's own executable")?;
    let mut digest = executable.combine(Digest::from_bytes(other_options));
    for (id, value) in &values.0 {
        digest = digest.combine(Digest::from_bytes(id)).combine(match value {
            OptionValue::Text(text) => Digest::from_bytes(text.as_encoded_bytes()),
            OptionValue::Path(directory) if directory.is_dir() => digest_models(directory)?,
            OptionValue::Path(file) => digest_file(file)?,
        });
    }
    Ok(digest)
}

fn digest_models(directory: &Path) -> Result<Digest> {
    let models = Models::default().with_folder(directory)?;
    models.names().try_fold(Digest::from_bytes(""), |digest, name| {
        Ok(digest.combine(Digest::from_bytes(name)).combine(digest_file(&directory.join(name))?))
    })
}

fn digest_file(path: &Path) -> Result<Digest> {
    Digest::from_file(path).with_context(|| format!("cannot read {}", path.display()))
}

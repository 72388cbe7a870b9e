//! The input files of a run, and their division into shards.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use genolit::formats::{self, InputGroup};

use super::digest::Digest;
use super::output_directory::{InputIdentity, OutputDirectory};
use crate::args::bulk::Shard;

pub struct Input {
    /// As the user named it.
    pub path: PathBuf,
    /// The supplements and other files that are read with it.
    attachments: Vec<PathBuf>,
    /// The path relative to the output directory, which does not depend on how it was named.
    pub source: String,
    pub size: u64,
    /// Whether another input has the same stem, ignoring letter case.
    has_stem_collision: bool,
}

impl Input {
    /// Digests the file's name, which may be a document's id, its content, its attachments and its
    /// brat companion.
    pub fn compute_digest(&self) -> io::Result<Digest> {
        let name_digest = Digest::from_bytes(get_file_name(&self.path).as_encoded_bytes());
        let mut digest = name_digest.combine(Digest::from_file(&self.path)?);
        for path in &self.attachments {
            digest = digest.combine(Digest::from_bytes(get_file_name(path).as_encoded_bytes()));
            digest = digest.combine(Digest::from_file(path)?);
        }
        let companion = formats::companion(&self.path).filter(|path| path.is_file());
        companion.map_or(Ok(digest), |path| Ok(digest.combine(Digest::from_file(&path)?)))
    }

    /// Returns the files to read.
    pub fn to_group(&self) -> InputGroup {
        let mut group = InputGroup::new(self.path.clone());
        group.attachments.clone_from(&self.attachments);
        group
    }

    /// Returns what determines the name of its result. `digest` is from [`Self::compute_digest`].
    pub fn identify(&self, digest: Digest) -> InputIdentity<'_> {
        let Self { source, has_stem_collision, .. } = self;
        InputIdentity {
            stem: self.get_stem(),
            source,
            digest,
            has_stem_collision: *has_stem_collision,
        }
    }

    fn get_stem(&self) -> String {
        formats::file_stem(&get_file_name(&self.path).to_string_lossy())
    }
}

/// Returns the files of `shard`, without duplicates and without the results in `directory`.
///
/// The files are assigned round-robin in the order of their names, so shards differ by at most one
/// file, and depend neither on the order of the arguments nor on where the files are mounted.
pub fn select_inputs(
    files: Vec<InputGroup>,
    directory: &OutputDirectory,
    shard: Option<Shard>,
) -> Vec<Input> {
    let mut relative_parents = HashMap::new();
    let mut inputs = Vec::with_capacity(files.len());
    for InputGroup { main: path, mut attachments, .. } in files {
        let parent = path.parent().unwrap_or(Path::new(""));
        let relative_parent = relative_parents
            .entry(parent.to_owned())
            .or_insert_with(|| directory.compute_relative_path(parent));
        let source = relative_parent.join(get_file_name(&path));
        attachments.retain(|path| {
            let parent = directory.compute_relative_path(path.parent().unwrap_or(Path::new("")));
            !directory.is_result(&parent.join(get_file_name(path)))
        });
        if !directory.is_result(&source) {
            inputs.push(Input {
                path,
                attachments,
                source: escape_path(&source),
                size: 0,
                has_stem_collision: false,
            });
        }
    }
    inputs.sort_unstable_by(|left, right| {
        (get_file_name(&left.path), &left.source).cmp(&(get_file_name(&right.path), &right.source))
    });
    inputs.dedup_by(|left, right| left.source == right.source);

    // Some file systems ignore letter case.
    let get_key = |input: &Input| input.get_stem().to_lowercase();
    let mut stem_counts = HashMap::<String, usize>::new();
    for input in &inputs {
        *stem_counts.entry(get_key(input)).or_default() += 1;
    }
    let Shard { index, count } = shard.unwrap_or(Shard { index: 0, count: 1 });
    let add_details = |input: Input| {
        let size =
            input.to_group().iter().flat_map(|path| path.metadata()).map(|file| file.len()).sum();
        Input { size, has_stem_collision: stem_counts[&get_key(&input)] > 1, ..input }
    };
    inputs.into_iter().skip(index).step_by(count).map(add_details).collect()
}

fn get_file_name(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}

/// Converts `path` to ASCII. Different paths stay different, also those that are not Unicode.
fn escape_path(path: &Path) -> String {
    let parts = path.iter().map(|part| part.as_encoded_bytes().escape_ascii().to_string());
    parts.collect::<Vec<_>>().join("/")
}

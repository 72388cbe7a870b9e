//! File names, and the input files in a directory.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use genolit_core::DocumentError;
use rustc_hash::FxHashSet;
use walkdir::WalkDir;

/// Well below the 255 bytes that file systems allow, to leave room for suffixes.
const MAX_STEM_BYTES: usize = 200;

/// Extensions of brat's companion files, of partial results, of indexes, and of an article's figures.
const SKIPPED_EXTENSIONS: &[&str] = &[
    "ann",
    "conf",
    "partial",
    "jpg",
    "jpeg",
    "gif",
    "png",
    "tif",
    "tiff",
    "eps",
    "mov",
    "mp4",
    "avi",
    "db",
    "db-wal",
    "db-shm",
    "db-journal",
    "sqlite",
    "sqlite-wal",
    "sqlite-shm",
    "sqlite-journal",
];

/// Returns the input files in and below `directory`, sorted by path.
///
/// Hidden files and directories are skipped, and so are images, videos, indexes, `.partial` results and
/// brat's `.ann` and `.conf` files. Symbolic links to files are followed; those to directories are
/// not, since they may form a cycle.
///
/// # Errors
///
/// If any directory is unreadable. [`list_input_files`] continues in that case.
pub fn files_in(directory: impl AsRef<Path>) -> io::Result<Vec<PathBuf>> {
    // A walk accepts a regular file as its root.
    directory.as_ref().read_dir()?;
    let (files, errors) = walk_directory(directory.as_ref());
    errors.into_iter().next().map_or(Ok(files), |(_, error)| Err(error))
}

/// Replaces each directory in `paths` by its input files, as [`files_in`] selects them, and applies
/// [`drop_companions`]. Also returns an error for each unreadable directory, and for each of
/// `paths` that is a directory without input files.
pub fn list_input_files(
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
) -> (Vec<PathBuf>, Vec<DocumentError>) {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for path in paths {
        let path = path.as_ref();
        if !path.is_dir() {
            files.push(path.to_owned());
            continue;
        }
        let (listed, mut walk_errors) = walk_directory(path);
        if listed.is_empty() && walk_errors.is_empty() {
            walk_errors.push((path.to_owned(), io::Error::other("the directory holds no file")));
        }
        files.extend(listed);
        errors.extend(walk_errors);
    }
    drop_companions(&mut files);
    let add_path = |(path, error)| DocumentError::new(error).with_source_path(path);
    (files, errors.into_iter().map(add_path).collect())
}

/// Returns the input files below `root` and the errors with their paths, both sorted by path.
fn walk_directory(root: &Path) -> (Vec<PathBuf>, Vec<(PathBuf, io::Error)>) {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    let entries = WalkDir::new(root).into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name())) {
        match entry {
            Ok(entry) => {
                let path = entry.path();
                // A broken link is kept, so that opening it reports what is missing.
                let is_file = entry.file_type().is_file() || path.is_file() || !path.exists();
                if is_file && may_hold_papers(path) {
                    files.push(entry.into_path());
                }
            }
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                errors.extend(error.into_io_error().map(|error| (path, error)));
            }
        }
    }
    files.sort();
    errors.sort_by(|left, right| left.0.cmp(&right.0));
    (files, errors)
}

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether a file in a directory or an archive is of a kind that is read.
pub(crate) fn may_hold_papers(path: &Path) -> bool {
    !SKIPPED_EXTENSIONS.contains(&extension(path).as_str())
}

/// Drops each brat `.ann` whose text is in the list too, and brat's `.conf` files beside those.
///
/// A pattern such as `corpus/*` names both files of a document, which would be read twice.
pub fn drop_companions(files: &mut Vec<PathBuf>) {
    let base = |path: &Path| uncompressed(path).with_extension("");
    let texts: FxHashSet<PathBuf> =
        files.iter().filter(|path| extension(path) == "txt").map(|path| base(path)).collect();
    files.retain(|path| match extension(path).as_str() {
        "ann" => !texts.contains(&base(path)),
        "conf" => texts.is_empty(),
        _ => true,
    });
}

/// The other file of a brat document, which reading this one reads too.
pub fn companion(path: &Path) -> Option<PathBuf> {
    let BratPair { text, annotations } =
        BratPair::includes(path).then(|| BratPair::from_path(path))?;
    Some(if text == path { annotations } else { text })
}

/// Makes a document's id safe as a file name, without an extension, on any system.
///
/// Different ids may give the same stem, as equal ids do: the caller keeps the files apart.
///
/// ```
/// assert_eq!(genolit_formats::file_stem("10.1000/x|1"), "10.1000_x_1");
/// assert_eq!(genolit_formats::file_stem("../a"), "_.._a");
/// ```
pub fn file_stem(id: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-_.+,=@()".contains(c);
    let id = &id[..id.floor_char_boundary(MAX_STEM_BYTES)];
    let mut stem: String = id.chars().map(|c| if is_safe(c) { c } else { '_' }).collect();
    if stem.is_empty() || stem.starts_with(['.', '-']) || is_windows_device(&stem) {
        stem.insert(0, '_');
    }
    stem
}

fn is_windows_device(stem: &str) -> bool {
    let name = stem.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let is_port = name.len() == 4 && (name.starts_with("COM") || name.starts_with("LPT"));
    matches!(name.as_str(), "CON" | "PRN" | "AUX" | "NUL")
        || is_port && name.ends_with(|c: char| c.is_ascii_digit())
}

/// Whether `path` ends in `.gz`, in any letter case.
pub(crate) fn is_gzip_path(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The path without a final `.gz`.
pub(crate) fn uncompressed(path: &Path) -> PathBuf {
    if is_gzip_path(path) { path.with_extension("") } else { path.to_owned() }
}

/// The extension before any `.gz`, in lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    uncompressed(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The id of a document that has only its file's name.
pub(crate) fn document_id(path: &Path) -> String {
    uncompressed(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The two files of one brat document.
pub(crate) struct BratPair {
    pub(crate) text: PathBuf,
    pub(crate) annotations: PathBuf,
}

impl BratPair {
    /// Returns the pair that `path` belongs to, whether or not the other file exists.
    pub(crate) fn from_path(path: &Path) -> Self {
        let find_sibling = |extension: &str| {
            let names = [extension.to_owned(), format!("{extension}.gz"), extension.to_uppercase()];
            let paths = names.map(|name| uncompressed(path).with_extension(name));
            paths.iter().find(|path| path.is_file()).unwrap_or(&paths[0]).clone()
        };
        match extension(path).as_str() {
            "ann" => Self { text: find_sibling("txt"), annotations: path.to_owned() },
            _ => Self { text: path.to_owned(), annotations: find_sibling("ann") },
        }
    }

    /// Returns whether `path` is an `.ann` file, or a `.txt` file with an `.ann` sibling.
    pub(crate) fn includes(path: &Path) -> bool {
        match extension(path).as_str() {
            "txt" => Self::from_path(path).annotations.is_file(),
            extension => extension == "ann",
        }
    }
}

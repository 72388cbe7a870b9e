//! Assigns supplementary files to their articles, by name.

use std::path::{Path, PathBuf};

use genolit_core::{DocumentError, IdType};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::files::{document_id, extension, list_input_files};

/// The extensions of an article's full text, best first.
const ARTICLE_EXTENSIONS: [&str; 6] = ["nxml", "xml", "html", "htm", "xhtml", "pdf"];
const XML_EXTENSION_COUNT: usize = 2;
const TABLE_EXTENSIONS: [&str; 6] = ["xlsx", "xlsm", "xls", "ods", "csv", "tsv"];
/// Words that publishers and curators put in the names of supplementary files.
#[rustfmt::skip]
const SUPPLEMENT_WORDS: &[&str] = &[
    "supp", "suppl", "supplement", "supplements", "supplementary", "supplemental", "sup", "supinfo",
    "supporting", "mmc", "moesm", "esm", "appendix", "datasheet", "sheet", "additional", "table",
    "tables", "etable", "supplementaryfiles",
];
/// The most digits in a final label such as `S1` or `s001`.
const MAX_LABEL_DIGITS: usize = 3;

/// An input file with the files that belong to it.
///
/// If `main` holds one article, its `attachments` are read into the same document. Otherwise each
/// is read by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputGroup<T = PathBuf> {
    /// The file, which may be an article.
    pub main: T,
    /// The article's supplements, and its copies in other formats.
    pub attachments: Vec<T>,
}

impl<T> InputGroup<T> {
    /// Creates a group without attachments.
    pub fn new(main: T) -> Self {
        Self { main, attachments: Vec::new() }
    }

    /// Iterates over the main file and then its attachments.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::once(&self.main).chain(&self.attachments)
    }
}

/// Lists the files at `paths` as [`list_input_files`] does, with each supplement attached to its
/// article.
pub fn list_input_groups(
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
) -> (Vec<InputGroup>, Vec<DocumentError>) {
    let paths: Vec<_> = paths.into_iter().collect();
    let named_paths: FxHashSet<&Path> = paths.iter().map(AsRef::as_ref).collect();
    let (files, errors) = list_input_files(&paths);
    let is_listed =
        |directory: &Path| directory.ancestors().any(|outer| named_paths.contains(outer));
    let groups = group_paths(&Vec::from_iter(files.iter().map(PathBuf::as_path)), is_listed);
    let add_paths = |group: InputGroup<usize>| InputGroup {
        main: files[group.main].clone(),
        attachments: group.attachments.iter().map(|&index| files[index].clone()).collect(),
    };
    (groups.into_iter().map(add_paths).collect(), errors)
}

/// Groups the indices of `paths`, in the order of the main files. `is_complete` tells whether
/// `paths` has all the files of a directory.
pub(crate) fn group_paths(
    paths: &[&Path],
    is_complete: impl Fn(&Path) -> bool,
) -> Vec<InputGroup<usize>> {
    let mut directories: FxHashMap<&Path, Vec<usize>> = FxHashMap::default();
    for (index, path) in paths.iter().enumerate() {
        directories.entry(find_article_directory(path)).or_default().push(index);
    }
    let mut groups: Vec<_> = (0..paths.len()).map(|index| Some(InputGroup::new(index))).collect();
    for (directory, indices) in directories {
        for (index, article) in assign_files(paths, &indices, directory, is_complete(directory)) {
            groups[index] = None;
            groups[article].iter_mut().for_each(|group| group.attachments.push(index));
        }
    }
    groups.into_iter().flatten().collect()
}

/// Returns the directory in which the article that `path` may belong to would be.
pub(crate) fn find_article_directory(path: &Path) -> &Path {
    let parent = path.parent().unwrap_or(Path::new(""));
    match parent.parent() {
        Some(outer) if !is_pmc_directory(parent) && has_supplement_name(parent) => outer,
        _ => parent,
    }
}

/// Returns the index of each attachment among the `indices` of one directory, with its article's.
fn assign_files(
    paths: &[&Path],
    indices: &[usize],
    directory: &Path,
    is_complete: bool,
) -> Vec<(usize, usize)> {
    let get_rank = |index: usize| {
        let extension = extension(paths[index]);
        ARTICLE_EXTENSIONS.iter().position(|known| *known == extension)
    };
    let is_supplement = |index: usize| {
        let is_xml = get_rank(index).is_some_and(|rank| rank < XML_EXTENSION_COUNT);
        !is_xml && (has_supplement_name(paths[index]) || paths[index].parent() != Some(directory))
    };
    let (supplements, mut articles): (Vec<usize>, Vec<usize>) =
        indices.iter().partition(|&&index| is_supplement(index));
    articles.retain(|&index| get_rank(index).is_some());
    articles.sort_by_key(|&index| get_rank(index));
    let mut article_by_stem = FxHashMap::default();
    for &index in &articles {
        article_by_stem.entry(document_id(paths[index])).or_insert(index);
    }

    let Some(&best) = articles.first() else { return Vec::new() };
    let others = indices.iter().copied().filter(|&index| index != best);
    let is_attachment = |index: usize| is_supplement(index) || is_unlabelled_table(paths[index]);
    let is_article_directory = if is_pmc_directory(directory) {
        articles.get(1).is_none_or(|&second| get_rank(second) != get_rank(best))
    } else {
        let is_copy = |index| get_rank(index).is_some() && is_same_stem(paths[index], paths[best]);
        is_complete
            && others.clone().any(is_attachment)
            && others.clone().all(|index| is_attachment(index) || is_copy(index))
    };
    if is_article_directory {
        return others.map(|index| (index, best)).collect();
    }

    // Elsewhere a supplement's name must start with its article's, as `paper_S1.xlsx` does.
    let find_article = |index: usize| {
        let stem = document_id(paths[index]);
        let mut ends = stem.rmatch_indices(|c: char| !c.is_alphanumeric());
        ends.find_map(|(end, _)| article_by_stem.get(&stem[..end])).map(|&article| (index, article))
    };
    supplements.into_iter().filter_map(find_article).collect()
}

pub(crate) fn is_same_stem(left: &Path, right: &Path) -> bool {
    document_id(left) == document_id(right)
}

/// Returns whether `path` has an extension of an article's text, such as `pdf`, `txt` or `json`.
pub(crate) fn may_be_article_copy(path: &Path) -> bool {
    let extension = extension(path);
    ARTICLE_EXTENSIONS.iter().chain(&["txt", "json"]).any(|known| *known == extension)
}

/// Returns whether `path` is a table that is not named after another paper's id.
fn is_unlabelled_table(path: &Path) -> bool {
    TABLE_EXTENSIONS.contains(&extension(path).as_str())
        && IdType::classify_unlabelled(&document_id(path)) == IdType::Local
}

/// Returns whether `directory` is named as PMC names an article's: `PMC123`, or `PMC123.1`.
fn is_pmc_directory(directory: &Path) -> bool {
    let name = directory.file_stem().and_then(|name| name.to_str());
    name.and_then(|name| name.strip_prefix("PMC")).is_some_and(|id| id.parse::<u64>().is_ok())
}

/// Returns whether the name of `path` has one of [`SUPPLEMENT_WORDS`], or ends in a label like `S1`.
pub(crate) fn has_supplement_name(path: &Path) -> bool {
    let stem = document_id(path).to_lowercase();
    let last_part = stem.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_label = last_part
        .strip_prefix('s')
        .is_some_and(|digits| digits.len() <= MAX_LABEL_DIGITS && digits.parse::<u16>().is_ok());
    is_label
        || stem.split(|c: char| !c.is_alphabetic()).any(|word| SUPPLEMENT_WORDS.contains(&word))
}

//! The sources of model files: built in, a directory, or memory.

mod built_in;
pub(crate) mod file_names;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use genolit_core::{Blob, Model, ModelError};

use crate::Error;

const EXTENSIONS: [&str; 2] = ["model", "lexicon"];

/// A set of model files by name. Nothing is decoded until a stage asks for it.
///
/// ```
/// use genolit::Models;
/// use genolit::rank::Retractions;
///
/// let models = Models::default().with_model("retractions.model", &Retractions::from_iter([7]))?;
/// assert!(models.load::<Retractions>("retractions.model")?.contains("7"));
/// # Ok::<(), genolit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Models {
    sources: BTreeMap<String, Source>,
    extends_built_in: bool,
}

#[derive(Clone, Debug)]
enum Source {
    Memory(Blob),
    File(PathBuf),
}

impl Models {
    /// The models that the enabled cargo features compile into the program.
    pub fn built_in() -> Self {
        let sources = built_in::FILES.iter().copied().flatten();
        let sources = sources
            .map(|&(name, bytes)| (name.to_owned(), Source::Memory(Blob::from_verified(bytes))));
        Self { sources: sources.collect(), extends_built_in: true }
    }

    /// The built-in models, replaced by those in `directories`. A file that no standard stage
    /// reads is an error.
    pub fn built_in_with(directories: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let models = directories.iter().try_fold(Self::built_in(), Self::with_folder)?;
        let is_known = |name: &str| {
            built_in::NAMES.contains(&name)
                || [file_names::OWN_FILE, file_names::REVIEWS, file_names::CURATION].contains(&name)
                || [file_names::SEQUENCES_FILE, file_names::VARIANTS_FILE].contains(&name)
        };
        if let Some(name) = models.names().find(|name| !is_known(name)) {
            return Err(Error::UnreadModel(name.to_owned()));
        }
        Ok(models)
    }

    /// Adds the model files in `directory`, which replace those of the same name.
    pub fn with_folder(mut self, directory: impl AsRef<Path>) -> Result<Self, Error> {
        let directory = directory.as_ref();
        let to_error =
            |error| Error::Model { path: directory.into(), source: ModelError::Io(error) };
        let mut is_empty = true;
        for entry in directory.read_dir().map_err(to_error)? {
            let entry = entry.map_err(to_error)?;
            let path = entry.path();
            if EXTENSIONS.iter().any(|&extension| path.extension() == Some(extension.as_ref())) {
                self.sources
                    .insert(entry.file_name().to_string_lossy().into_owned(), Source::File(path));
                is_empty = false;
            }
        }
        if is_empty { Err(Error::NoModels(directory.into())) } else { Ok(self) }
    }

    /// Adds the content of a model file under `name`, such as `relations.model`. Static bytes, as
    /// from `include_bytes!`, are not copied.
    #[must_use]
    pub fn with_bytes(mut self, name: impl Into<String>, bytes: impl Into<Blob>) -> Self {
        self.sources.insert(name.into(), Source::Memory(bytes.into()));
        self
    }

    /// Adds a model that is in memory under `name`.
    pub fn with_model(self, name: &str, model: &impl Model) -> Result<Self, Error> {
        let bytes =
            model.to_bytes("").map_err(|source| Error::Model { path: name.into(), source })?;
        Ok(self.with_bytes(name, bytes))
    }

    /// Whether there is a file called `name`.
    pub fn has(&self, name: &str) -> bool {
        self.sources.contains_key(name)
    }

    /// The names of its files.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sources.keys().map(String::as_str)
    }

    /// Reads and validates the file called `name`.
    pub fn load<M: Model>(&self, name: &str) -> Result<M, Error> {
        let (path, result) = match self.sources.get(name) {
            None => return Err(Error::MissingModel(name.to_owned())),
            Some(Source::Memory(bytes)) => (Path::new(name), M::from_bytes(bytes.clone())),
            Some(Source::File(path)) => (path.as_path(), M::from_path(path)),
        };
        result.map_err(|source| Error::Model { path: path.into(), source })
    }

    /// Returns the content of the file called `name`, without validating it.
    #[cfg(feature = "train")]
    pub(crate) fn read_bytes(&self, name: &str) -> Result<Blob, Error> {
        match self.sources.get(name) {
            None => Err(Error::MissingModel(name.to_owned())),
            Some(Source::Memory(bytes)) => Ok(bytes.clone()),
            Some(Source::File(path)) => std::fs::read(path)
                .map(Blob::from)
                .map_err(|error| Error::Model { path: path.clone(), source: error.into() }),
        }
    }

    #[cfg(feature = "train")]
    pub(crate) fn remove(&mut self, name: &str) {
        self.sources.remove(name);
    }

    /// Whether the file called `name` is absent because its cargo feature is off.
    pub(crate) fn is_compiled_out(&self, name: &str) -> bool {
        self.extends_built_in && !self.has(name)
    }
}

use std::io::BufRead;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use genolit::tokenize::BiomedicalTokenizer;
use genolit::{Document, Model, Models, Tokenizer};
use rayon::prelude::*;

const MODELS_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../models");

/// Where the recipes find their data and put their models.
pub struct Workshop {
    pub data: PathBuf,
    /// A folder for all models, in place of the model crates.
    pub output: Option<PathBuf>,
    /// Whether development splits are trained on.
    pub with_dev: bool,
}

impl Workshop {
    /// Opens a file of the data folder, which may be gzipped.
    pub fn open(&self, name: &str) -> Result<impl BufRead + use<>> {
        let path = self.data.join(name);
        genolit::formats::open_text(&path)
            .with_context(|| format!("cannot open {}", path.display()))
    }

    /// A corpus's training split, and its development split if that is trained on.
    pub fn corpus(&self, name: &str, extension: &str) -> Result<Vec<Document>> {
        let split = |split| self.documents(&format!("corpora/{name}/{split}.{extension}"));
        let mut documents = split("train")?;
        if self.with_dev {
            documents.extend(split("dev")?);
        }
        Ok(documents)
    }

    /// Reads a file of the data folder, and segments the documents that do not come segmented.
    pub fn documents(&self, name: &str) -> Result<Vec<Document>> {
        let path = self.data.join(name);
        let mut documents = genolit::formats::read_all(&path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        documents
            .par_iter_mut()
            .filter(|doc| !doc.is_segmented())
            .try_for_each(|doc| doc.set_segmentation(BiomedicalTokenizer.segment(doc)))?;
        Ok(documents)
    }

    /// The models as they now are on disk, those of this run included.
    pub fn models(&self) -> Result<Models> {
        let crates = Path::new(MODELS_DIRECTORY).read_dir()?.collect::<Result<Vec<_>, _>>()?;
        let folders = crates.iter().map(|it| it.path().join("data")).chain(self.output.clone());
        let mut filled = folders.filter(|it| it.read_dir().is_ok_and(|mut it| it.next().is_some()));
        Ok(filled.try_fold(Models::default(), Models::with_folder)?)
    }

    /// Stores a model under this file name in `models/{home}/data`.
    pub fn save(&self, home: &str, name: &str, model: &impl Model, provenance: &str) -> Result<()> {
        let folder = self.output.clone().unwrap_or_else(|| crate_data(home));
        std::fs::create_dir_all(&folder)?;
        let path = folder.join(name);
        model
            .save(&path, provenance)
            .with_context(|| format!("cannot write {}", path.display()))?;
        eprintln!("wrote {name}, {:.1} MB", path.metadata()?.len() as f64 / 1e6);
        Ok(())
    }
}

fn crate_data(home: &str) -> PathBuf {
    Path::new(MODELS_DIRECTORY).join(home).join("data")
}

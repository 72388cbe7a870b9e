//! The linkers.

use std::io;
use std::path::Path;
use std::str::FromStr;

use genolit_core::{Model, ModelError};
use genolit_lexicon::{Lexicon, read_vocabulary};
use genolit_normalize::{Citations, LinkModel, Linker, Stages, VariantLinker};
use genolit_variant::Reference;

use crate::models::file_names::OWN_FILE;
pub use crate::models::file_names::{
    GENES_FILE, LINKER_FILE, ORGANISMS_FILE, SEQUENCES_FILE, SYNONYMS_FILE, TERMS_FILE,
    VARIANTS_FILE,
};
use crate::{Error, Models};

/// The standard vocabularies as one lexicon.
pub fn lexicon(models: &Models) -> Result<Lexicon, Error> {
    Ok(models.load::<Lexicon>(GENES_FILE)?.join(&models.load(TERMS_FILE)?))
}

/// Joins `standard_lexicon` with the vocabularies in `models` that only the linker reads.
pub fn extend_lexicon(standard_lexicon: Lexicon, models: &Models) -> Result<Lexicon, Error> {
    let mut names = [ORGANISMS_FILE, SYNONYMS_FILE].into_iter().filter(|name| models.has(name));
    names.try_fold(standard_lexicon, |lexicon, name| Ok(lexicon.join(&models.load(name)?)))
}

/// How the linker chooses among a name's candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkingMethod {
    /// By the learned ranker, if the models have one.
    #[default]
    Model,
    /// By the decision rule of Li et al., which needs no training.
    Published,
}

impl FromStr for LinkingMethod {
    type Err = Error;

    /// Parses `model` or `published`.
    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "model" => Ok(Self::Model),
            "published" => Ok(Self::Published),
            _ => Err(Error::Setting("names are linked by `model` or `published`")),
        }
    }
}

/// The options of entity linking.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LinkingOptions {
    /// How the linker chooses among candidates.
    pub method: LinkingMethod,
    /// The user's own vocabularies, which add to the standard ones.
    pub vocabulary: Lexicon,
    /// The genes that gene2pubmed ties to each paper.
    pub citations: Citations,
    /// Which stages of gene normalization run.
    pub stages: Stages,
}

impl LinkingOptions {
    /// Adds a vocabulary that `genolit lexicon build` has compiled.
    pub fn add_vocabulary(&mut self, path: &Path) -> Result<(), Error> {
        let added = Lexicon::from_path(path).map_err(|source| match source {
            ModelError::NotAModel => Error::WrongFile {
                path: path.into(),
                expected: "a compiled lexicon: make one with `genolit lexicon build`",
            },
            source => Error::Model { path: path.into(), source },
        })?;
        self.vocabulary = self.vocabulary.join(&added);
        Ok(())
    }
}

/// Loads a compiled lexicon, or else compiles the vocabulary at `path`.
pub(crate) fn load_vocabulary(
    path: &Path,
    on_invalid_line: impl FnMut(String),
) -> Result<Lexicon, Error> {
    match Lexicon::from_path(path) {
        Err(ModelError::NotAModel) => {}
        result => return result.map_err(|source| Error::Model { path: path.into(), source }),
    }
    let text = genolit_formats::open_text(path).and_then(io::read_to_string);
    let text = text.map_err(|source| Error::Unreadable { path: path.into(), source })?;
    let to_error = |source| Error::Vocabulary { path: path.into(), source };
    let parsed = read_vocabulary(&text, None).map_err(to_error)?;
    parsed.bad_lines.iter().map(ToString::to_string).for_each(on_invalid_line);
    Lexicon::compile(parsed.items).map_err(to_error)
}

/// Reads NCBI's gene2pubmed file, and passes on what is wrong with its bad lines.
pub fn read_citations(path: &Path, warn: impl FnMut(String)) -> Result<Citations, Error> {
    let read = genolit_formats::open_text(path).and_then(Citations::read);
    let (citations, bad_lines) =
        read.map_err(|source| Error::Unreadable { path: path.into(), source })?;
    if citations.is_empty() {
        let expected = "a gene2pubmed file: no line has a taxon, a gene id and a PubMed id";
        return Err(Error::WrongFile { path: path.into(), expected });
    }
    bad_lines.iter().map(|bad| format!("{}: {bad}", path.display())).for_each(warn);
    Ok(citations)
}

/// Loads the standard linker, which also links bare names. It corrects no mentions if `models` has
/// a user's own recognizer.
pub fn linker(models: &Models, options: &LinkingOptions) -> Result<Linker, Error> {
    Ok(create_linker(lexicon(models)?, models, options)?.with_corrections(!models.has(OWN_FILE)))
}

/// Creates the standard linker on a `standard_lexicon` that is already open.
pub(crate) fn create_linker(
    standard_lexicon: Lexicon,
    models: &Models,
    options: &LinkingOptions,
) -> Result<Linker, Error> {
    let linker = Linker::new(extend_lexicon(standard_lexicon, models)?)
        .with_vocabulary(&options.vocabulary)
        .with_citations(options.citations.clone())
        .with_reference(load_reference(models)?)
        .with_stages(options.stages);
    Ok(match load_link_model(models, options)? {
        Some(model) => linker.with_model(model),
        None => linker,
    })
}

/// Loads the stage that gives variants their genes where the mentions and their ids are given.
pub(crate) fn load_variant_linker(
    models: &Models,
    options: &LinkingOptions,
) -> Result<VariantLinker, Error> {
    let linker = load_link_model(models, options)?.map(VariantLinker::from).unwrap_or_default();
    Ok(linker.with_reference(load_reference(models)?))
}

/// Loads the tables that variants are checked against and identified by. Those that `models` lacks
/// are the built-in ones, or empty without the `linking` feature.
pub fn load_reference(models: &Models) -> Result<Reference, Error> {
    let built_in = cfg_select! {
        feature = "linking" => Reference::built_in(),
        _ => Reference::default(),
    };
    let sequences = models.has(SEQUENCES_FILE).then(|| models.load(SEQUENCES_FILE)).transpose()?;
    let catalog = models.has(VARIANTS_FILE).then(|| models.load(VARIANTS_FILE)).transpose()?;
    Ok(match (sequences, catalog) {
        (None, None) => built_in,
        (sequences, catalog) => Reference::new(
            sequences.unwrap_or_else(|| built_in.sequences().clone()),
            catalog.unwrap_or_else(|| built_in.catalog().clone()),
        ),
    })
}

fn load_link_model(models: &Models, options: &LinkingOptions) -> Result<Option<LinkModel>, Error> {
    let is_used = options.method == LinkingMethod::Model && models.has(LINKER_FILE);
    is_used.then(|| models.load(LINKER_FILE)).transpose()
}

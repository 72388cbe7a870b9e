//! The general stage trait, and the type that holds a stage of any trait.

use std::fmt;

use genolit_cohort::IndividualResolver;
use genolit_core::{
    BoxError, Document, Layer, Normalizer, Parser, Ranker, Recognizer, RelationExtractor,
    SectionTagger, Tokenizer,
};

/// A stage that may fail, take a whole batch, or change any layer of a document.
///
/// It gets no deletions. It sees the layers of the stages before it, and writes through the document's setters. A stage
/// that needs none of this can implement a narrower trait, such as [`Recognizer`].
///
/// ```
/// use genolit::{BoxError, Document, Layer, Pipeline, Stage};
///
/// struct RequireMentions;
///
/// impl Stage for RequireMentions {
///     fn needs(&self) -> &[Layer] {
///         &[Layer::Mentions]
///     }
///
///     fn process(&self, document: &mut Document) -> Result<(), BoxError> {
///         if document.mentions().is_empty() { Err("no mentions".into()) } else { Ok(()) }
///     }
/// }
///
/// let pipeline = Pipeline::builder().add_stage("check", RequireMentions).build()?;
/// assert!(pipeline.run("MLH1 c.350C>T").is_ok());
/// assert!(pipeline.run("Nothing here.").is_err());
/// # Ok::<(), genolit::Error>(())
/// ```
pub trait Stage: Send + Sync {
    /// The layers that earlier stages must provide. The builder checks them.
    fn needs(&self) -> &[Layer] {
        &[]
    }

    /// The layers that it adds.
    fn provides(&self) -> &[Layer] {
        &[]
    }

    /// The indices of the sentences whose syntax it will read. By default these are all sentences
    /// if it needs [`Layer::Parses`], and otherwise none.
    fn sentences_to_parse(&self, document: &Document) -> Vec<usize> {
        let needs_parses = self.needs().contains(&Layer::Parses);
        (0..if needs_parses { document.sentences().len() } else { 0 }).collect()
    }

    /// Annotates one document. An error fails that document alone.
    fn process(&self, document: &mut Document) -> Result<(), BoxError>;

    /// Annotates a batch, and returns one result for each document. Override it where a batch is
    /// cheaper than its documents one by one, as on a GPU or behind a service.
    fn process_batch(&self, documents: &mut [&mut Document]) -> Vec<Result<(), BoxError>> {
        documents.iter_mut().map(|document| self.process(document)).collect()
    }
}

impl Stage for IndividualResolver {
    fn needs(&self) -> &[Layer] {
        &[Layer::Mentions]
    }

    fn process(&self, document: &mut Document) -> Result<(), BoxError> {
        Ok(document.set_individuals(self.resolve_individuals(document))?)
    }
}

/// Resolves individuals only in a document with decisions on them. Which cohort mentions a rejection
/// removes depends on the individuals that remain.
pub(super) struct CuratedIndividuals(pub(super) IndividualResolver);

impl Stage for CuratedIndividuals {
    fn needs(&self) -> &[Layer] {
        Stage::needs(&self.0)
    }

    fn process(&self, document: &mut Document) -> Result<(), BoxError> {
        match document.curation().individuals.is_empty() {
            true => Ok(()),
            false => Stage::process(&self.0, document),
        }
    }
}

/// A boxed stage of any trait.
///
/// The builder converts a stage itself. Name the variant only for a type that implements several
/// of the traits.
#[non_exhaustive]
pub enum AnyStage {
    /// Provides [`Layer::Tokens`].
    Tokenizer(Box<dyn Tokenizer>),
    /// Provides [`Layer::Sections`].
    SectionTagger(Box<dyn SectionTagger>),
    /// Provides [`Layer::Mentions`].
    Recognizer(Box<dyn Recognizer>),
    /// Provides [`Layer::Links`], unless it is a standard stage that adds other attributes.
    Normalizer(Box<dyn Normalizer>),
    /// Provides [`Layer::Parses`].
    Parser(Box<dyn Parser>),
    /// Provides [`Layer::Relations`].
    RelationExtractor(Box<dyn RelationExtractor>),
    /// Provides [`Layer::KeyGenes`].
    Ranker(Box<dyn Ranker>),
    /// Provides what it declares.
    General(Box<dyn Stage>),
}

impl AnyStage {
    /// The layer of its trait, which fixes its position in a pipeline. A general stage has none.
    pub(super) fn layer(&self) -> Option<Layer> {
        Some(match self {
            Self::Tokenizer(_) => Layer::Tokens,
            Self::SectionTagger(_) => Layer::Sections,
            Self::Recognizer(_) => Layer::Mentions,
            Self::Normalizer(_) => Layer::Links,
            Self::Parser(_) => Layer::Parses,
            Self::RelationExtractor(_) => Layer::Relations,
            Self::Ranker(_) => Layer::KeyGenes,
            Self::General(_) => return None,
        })
    }

    pub(super) fn needs(&self) -> &[Layer] {
        match self {
            Self::Tokenizer(_) => &[],
            Self::SectionTagger(_) | Self::Parser(_) => &[Layer::Tokens],
            Self::Recognizer(stage) => stage.needs(),
            Self::Normalizer(stage) => stage.needs(),
            Self::RelationExtractor(stage) => stage.needs(),
            Self::Ranker(stage) => stage.needs(),
            Self::General(stage) => stage.needs(),
        }
    }

    pub(super) fn provides(&self) -> Vec<Layer> {
        match self {
            Self::General(stage) => stage.provides().to_vec(),
            _ => Vec::from_iter(self.layer()),
        }
    }
}

impl fmt::Debug for AnyStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyStage").field("provides", &self.provides()).finish_non_exhaustive()
    }
}

/// Converts an implementation of any stage trait to an [`AnyStage`].
///
/// `Trait` keeps the implementations apart, and is always inferred.
pub trait IntoStage<Trait: ?Sized> {
    /// Boxes the stage.
    fn into_stage(self) -> AnyStage;
}

impl IntoStage<AnyStage> for AnyStage {
    fn into_stage(self) -> AnyStage {
        self
    }
}

macro_rules! impl_into_stage {
    ($($stage_trait:ident => $variant:ident),*) => {$(
        impl<T: $stage_trait + 'static> IntoStage<dyn $stage_trait> for T {
            fn into_stage(self) -> AnyStage {
                AnyStage::$variant(Box::new(self))
            }
        }
    )*};
}

impl_into_stage!(
    Tokenizer => Tokenizer,
    SectionTagger => SectionTagger,
    Recognizer => Recognizer,
    Normalizer => Normalizer,
    Parser => Parser,
    RelationExtractor => RelationExtractor,
    Ranker => Ranker,
    Stage => General
);

/// A general stage with its position among the stages in the pipeline's public fields.
pub(super) struct PositionedStage {
    pub(super) name: String,
    pub(super) stage: Box<dyn Stage>,
    /// The layer among whose stages it runs.
    pub(super) layer: Layer,
    /// How many stages of that layer's field run before it.
    pub(super) index: usize,
}

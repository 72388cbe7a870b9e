//! Assembles a pipeline from named stages, and checks their order and needs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use genolit_core::Layer;
use genolit_tokenize::BiomedicalTokenizer;

use super::Pipeline;
use super::stage::{AnyStage, IntoStage, PositionedStage};
use super::standard::{Availability, LINKER, LoadContext, NER, STANDARD_STAGES, StandardStage};
use super::warning::{PipelineWarning, UnusedLabelCheck, WarningHandler};
use crate::stages::curation::CURATION;
use crate::stages::{Settings, StageGroup, linking};
use crate::{Error, Models};

/// Builds a [`Pipeline`] from the standard stages and your own.
///
/// Only the models of the stages that remain are loaded. Any mistake, such as an unknown name or a
/// stage whose needs are not met, is an error of [`Self::build`].
///
/// ```
/// use genolit::{Layer, Pipeline};
///
/// let pipeline = Pipeline::builder().remove_stage("negation").stop_after(Layer::Links).build()?;
/// assert!(pipeline.stage_names().any(|name| name == "linker"));
/// assert!(pipeline.run("MLH1 mutations cause Lynch syndrome.")?.relations().is_empty());
///
/// let error = Pipeline::builder().remove_stage("parser").build().unwrap_err();
/// assert_eq!(error.to_string(), "stage \"relations\" needs parses, which no earlier stage provides");
/// # Ok::<(), genolit::Error>(())
/// ```
#[must_use]
pub struct PipelineBuilder {
    models: Option<Models>,
    settings: Settings,
    vocabulary_paths: Vec<PathBuf>,
    entries: Vec<Entry>,
    warning_handler: Option<WarningHandler>,
    first_error: Option<Error>,
}

struct Entry {
    name: String,
    /// The layer among whose stages it runs.
    layer: Layer,
    source: StageSource,
}

enum StageSource {
    Standard(&'static StandardStage),
    Custom(AnyStage),
}

impl Pipeline {
    /// Starts from the standard stages and the built-in models.
    pub fn builder() -> PipelineBuilder {
        let create_entry = |stage: &'static StandardStage| Entry {
            name: stage.name.to_owned(),
            layer: stage.layer,
            source: StageSource::Standard(stage),
        };
        PipelineBuilder {
            models: None,
            settings: Settings::default(),
            vocabulary_paths: Vec::new(),
            entries: STANDARD_STAGES.iter().map(create_entry).collect(),
            warning_handler: None,
            first_error: None,
        }
    }

    /// The standard stages with the built-in models.
    pub fn pretrained() -> Result<Self, Error> {
        Self::builder().build()
    }

    /// The standard stages with `models` and `settings`.
    pub fn load(models: &Models, settings: Settings) -> Result<Self, Error> {
        Self::builder().models(models.clone()).settings(settings).build()
    }

    /// The standard stages that find and link names, without sections, cohorts or relations.
    pub fn mentions_only(models: &Models, settings: &Settings) -> Result<Self, Error> {
        let settings = Settings { stages: vec![StageGroup::Links], ..settings.clone() };
        Self::builder().models(models.clone()).settings(settings).stop_after(Layer::Links).build()
    }
}

impl PipelineBuilder {
    /// Sets the models of the standard stages. The default is [`Models::built_in`].
    pub fn models(self, models: Models) -> Self {
        Self { models: Some(models), ..self }
    }

    /// Sets the options of the standard stages.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Adds a vocabulary for recognition and linking: a compiled lexicon, or a TSV, OBO, CTD or
    /// gene_info file, which is then compiled in memory.
    pub fn vocabulary(mut self, path: impl Into<PathBuf>) -> Self {
        self.vocabulary_paths.push(path.into());
        self
    }

    /// Sets the function that receives warnings, while the pipeline is built and while it runs.
    pub fn on_warning(self, handler: impl Fn(PipelineWarning) + Send + Sync + 'static) -> Self {
        Self { warning_handler: Some(Box::new(handler)), ..self }
    }

    /// Adds `stage` after the other stages of its layer. For a general [`Stage`](crate::Stage) that
    /// is the last layer that it provides or needs, or the end if it provides none.
    pub fn add_stage<T: ?Sized>(self, name: &str, stage: impl IntoStage<T>) -> Self {
        let stage = stage.into_stage();
        let layer = stage.layer().unwrap_or_else(|| {
            let provided = stage.provides().into_iter().max().unwrap_or(Layer::KeyGenes);
            stage.needs().iter().copied().fold(provided, Layer::max)
        });
        let index = self.entries.iter().take_while(|entry| entry.layer <= layer).count();
        self.insert_entry(index, layer, name, stage)
    }

    /// Adds `stage` directly before the stage called `anchor`.
    pub fn insert_stage_before<T: ?Sized>(
        self,
        anchor: &str,
        name: &str,
        stage: impl IntoStage<T>,
    ) -> Self {
        self.edit_at(anchor, |builder, index, layer| {
            builder.insert_entry(index, layer, name, stage.into_stage())
        })
    }

    /// Adds `stage` directly after the stage called `anchor`.
    pub fn insert_stage_after<T: ?Sized>(
        self,
        anchor: &str,
        name: &str,
        stage: impl IntoStage<T>,
    ) -> Self {
        self.edit_at(anchor, |builder, index, layer| {
            builder.insert_entry(index + 1, layer, name, stage.into_stage())
        })
    }

    /// Puts `stage` in the position of the stage called `name`, under that name.
    pub fn replace_stage<T: ?Sized>(self, name: &str, stage: impl IntoStage<T>) -> Self {
        self.edit_at(name, |mut builder, index, layer| {
            builder.entries.remove(index);
            builder.insert_entry(index, layer, name, stage.into_stage())
        })
    }

    /// Removes the stage called `name`.
    pub fn remove_stage(self, name: &str) -> Self {
        self.edit_at(name, |mut builder, index, _| {
            builder.entries.remove(index);
            builder
        })
    }

    /// Removes the stages of all layers after `layer`.
    pub fn stop_after(mut self, layer: Layer) -> Self {
        self.entries.retain(|entry| entry.layer <= layer);
        self
    }

    /// Loads the models, and checks that the needs of each stage are met by those before it.
    pub fn build(self) -> Result<Pipeline, Error> {
        let Self {
            models,
            mut settings,
            vocabulary_paths,
            mut entries,
            warning_handler,
            first_error,
        } = self;
        first_error.map_or(Ok(()), Err)?;
        settings.validate()?;
        validate_entries(&entries)?;
        entries.retain(|entry| match entry.source {
            StageSource::Standard(stage) if !settings.stages.is_empty() => {
                settings.stages.iter().any(|&group| stage.is_needed_for(group))
            }
            _ => true,
        });
        let warn = |warning| {
            if let Some(handler) = &warning_handler {
                handler(warning);
            }
        };
        for path in &vocabulary_paths {
            let on_invalid_line =
                |message| warn(PipelineWarning::InvalidLine { path: path.clone(), message });
            let lexicon = linking::load_vocabulary(path, on_invalid_line)?;
            settings.linking.vocabulary = settings.linking.vocabulary.join(&lexicon);
        }

        let models = models.unwrap_or_else(Models::built_in);
        let mut context =
            LoadContext::new(&models, &settings, |name| has_standard_stage(&entries, name))?;
        let schema_labels = context.list_schema_labels();
        let mut layers = BTreeSet::new();
        if settings.given_mentions {
            entries.retain(|entry| !entry.is_recognizer());
        }
        remove_unavailable_entries(&mut entries, &context).for_each(warn);
        let reads_vocabulary = !settings.given_mentions
            && [NER, LINKER].iter().any(|name| has_standard_stage(&entries, name));
        if !vocabulary_paths.is_empty() && !reads_vocabulary {
            return Err(Error::Setting(
                "a vocabulary needs the standard recognizer or linker, and no given mentions",
            ));
        }

        let mut pipeline = Pipeline::new(BiomedicalTokenizer);
        for entry in entries {
            if settings.given_mentions && entry.layer >= Layer::Mentions {
                layers.extend([Layer::Mentions, Layer::Links]);
            }
            if let Some(&layer) = entry.needs().iter().find(|layer| !layers.contains(*layer)) {
                return Err(Error::MissingLayer { name: entry.name, layer });
            }
            layers.extend(entry.provides());
            let stage = match entry.source {
                StageSource::Standard(standard) => (standard.load)(&mut context)?,
                StageSource::Custom(stage) => stage,
            };
            push_stage(&mut pipeline, entry.name, entry.layer, stage)?;
        }
        pipeline.given_mentions = settings.given_mentions;
        pipeline.parse_all = settings.parse_all || settings.stages.contains(&StageGroup::Parses);
        pipeline.curation_store =
            models.has(CURATION).then(|| models.load(CURATION)).transpose()?;
        pipeline.own_ids = settings.own_ids;
        pipeline.label_map = settings.label_map;
        pipeline.unused_label_check = schema_labels
            .zip(warning_handler)
            .map(|(labels, handler)| UnusedLabelCheck::new(labels, handler));
        Ok(pipeline)
    }

    /// Calls `edit` with the index and layer of the stage called `name`, or records an error.
    fn edit_at(mut self, name: &str, edit: impl FnOnce(Self, usize, Layer) -> Self) -> Self {
        if let Some(index) = self.entries.iter().position(|entry| entry.name == name) {
            let layer = self.entries[index].layer;
            return edit(self, index, layer);
        }
        let known_names = self.entries.iter().map(|entry| entry.name.clone()).collect();
        self.first_error.get_or_insert(Error::UnknownStage { name: name.to_owned(), known_names });
        self
    }

    /// Inserts `stage` at `index`. `default_layer` is the position of a general stage.
    fn insert_entry(
        mut self,
        index: usize,
        default_layer: Layer,
        name: &str,
        stage: AnyStage,
    ) -> Self {
        let layer = stage.layer().unwrap_or(default_layer);
        self.entries.insert(
            index,
            Entry { name: name.to_owned(), layer, source: StageSource::Custom(stage) },
        );
        self
    }
}

impl fmt::Debug for PipelineBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PipelineBuilder")
            .field("stage_names", &Vec::from_iter(self.entries.iter().map(|entry| &entry.name)))
            .field("settings", &self.settings)
            .field("vocabulary_paths", &self.vocabulary_paths)
            .finish_non_exhaustive()
    }
}

impl Entry {
    fn needs(&self) -> &[Layer] {
        match &self.source {
            StageSource::Standard(stage) => stage.needs,
            StageSource::Custom(stage) => stage.needs(),
        }
    }

    fn provides(&self) -> Vec<Layer> {
        match &self.source {
            StageSource::Standard(stage) => {
                Vec::from_iter(stage.provides_layer.then_some(stage.layer))
            }
            StageSource::Custom(stage) => stage.provides(),
        }
    }

    fn is_recognizer(&self) -> bool {
        self.provides().contains(&Layer::Mentions)
    }

    fn is_tokenizer(&self) -> bool {
        let is_general = matches!(self.source, StageSource::Custom(AnyStage::General(_)));
        self.layer == Layer::Tokens && !is_general
    }
}

fn has_standard_stage(entries: &[Entry], name: &str) -> bool {
    entries
        .iter()
        .any(|entry| entry.name == name && matches!(entry.source, StageSource::Standard(_)))
}

/// Checks that names are unique, that there is one tokenizer, and that the layers are in order.
fn validate_entries(entries: &[Entry]) -> Result<(), Error> {
    let create_error =
        |entry: &Entry, reason| Error::InvalidStage { name: entry.name.clone(), reason };
    let mut names = BTreeSet::new();
    if let Some(entry) = entries.iter().find(|entry| !names.insert(&entry.name)) {
        return Err(create_error(entry, "another stage has this name".to_owned()));
    }
    if let Some([left, right]) =
        entries.array_windows().find(|[left, right]| left.layer > right.layer)
    {
        let reason = format!(
            "a stage of {} cannot follow {:?}, a stage of {}",
            right.layer, left.name, left.layer
        );
        return Err(create_error(right, reason));
    }
    let erases_relations = |entry: &&Entry| {
        entry.layer >= Layer::Relations
            && entry.provides().iter().any(|layer| matches!(layer, Layer::Mentions | Layer::Links))
            && !entry.provides().contains(&Layer::Relations)
    };
    if let Some(entry) = entries.iter().find(erases_relations) {
        return Err(create_error(
            entry,
            "new mentions or links at this position would erase the relations".to_owned(),
        ));
    }
    match entries.iter().filter(|entry| entry.is_tokenizer()).count() {
        1 => Ok(()),
        count => Err(Error::InvalidStage {
            name: "tokenizer".to_owned(),
            reason: format!("expected one stage that implements Tokenizer, found {count}"),
        }),
    }
}

/// Removes the standard stages that do not run, and returns a warning for each model that
/// disabled some.
fn remove_unavailable_entries(
    entries: &mut Vec<Entry>,
    context: &LoadContext,
) -> impl Iterator<Item = PipelineWarning> + use<> {
    let mut disabled_by_model: BTreeMap<_, Vec<_>> = BTreeMap::new();
    entries.retain(|entry| {
        let StageSource::Standard(stage) = entry.source else { return true };
        let availability = context.get_availability(stage);
        if let Availability::DisabledBy(model_name) = availability {
            disabled_by_model.entry(model_name).or_default().push(stage.name);
        }
        matches!(availability, Availability::Enabled)
    });
    disabled_by_model.into_iter().map(|(model_name, stage_names)| PipelineWarning::StagesDisabled {
        model_name,
        stage_names,
    })
}

/// Appends `stage` to the field of its trait.
fn push_stage(
    pipeline: &mut Pipeline,
    name: String,
    layer: Layer,
    stage: AnyStage,
) -> Result<(), Error> {
    let index = match layer {
        Layer::Tokens => usize::from(pipeline.stage_names.len() > pipeline.general_stages.len()),
        Layer::Sections => pipeline.section_tagger.iter().len(),
        Layer::Mentions => pipeline.recognizers.len(),
        Layer::Links => pipeline.normalizers.len(),
        Layer::Parses => pipeline.parser.iter().len(),
        Layer::Relations => pipeline.extractors.len(),
        _ => pipeline.ranker.iter().len(),
    };
    match stage {
        AnyStage::SectionTagger(_) | AnyStage::Parser(_) | AnyStage::Ranker(_) if index > 0 => {
            let reason = format!("a pipeline has one stage of {layer}; replace that stage instead");
            return Err(Error::InvalidStage { name, reason });
        }
        AnyStage::Tokenizer(stage) => pipeline.tokenizer = stage,
        AnyStage::SectionTagger(stage) => pipeline.section_tagger = Some(stage),
        AnyStage::Recognizer(stage) => pipeline.recognizers.push(stage),
        AnyStage::Normalizer(stage) => pipeline.normalizers.push(stage),
        AnyStage::Parser(stage) => pipeline.parser = Some(stage),
        AnyStage::RelationExtractor(stage) => pipeline.extractors.push(stage),
        AnyStage::Ranker(stage) => pipeline.ranker = Some(stage),
        AnyStage::General(stage) => {
            pipeline.general_stages.push(PositionedStage {
                name: name.clone(),
                stage,
                layer,
                index,
            });
        }
    }
    pipeline.stage_names.push(name);
    Ok(())
}

//! Trains the layers of a relation model in order.

use genolit_core::{AnnotationError, Document, Parser, Schema};
use genolit_deppath::{Group, Groups, Terms};
use genolit_maxent::MaxEnt;

use super::attributes::{fit_direction, fit_novelty, fit_procedure, fit_relation_type};
use super::cross_validation::cross_fit;
use super::encoder::fit_encoder;
use super::error::TrainError;
use super::examples::{TrainingExample, build_examples, detect_level, retain_allowed_relations};
use super::lexical::LexicalTrainer;
use super::networks::fit_networks;
use super::report::Report;
use super::self_training::{SelfTraining, collect_unlabelled_pairs};
use super::stacking::{fit_passes, fit_salience};
use super::triggers::fit_triggers;
use crate::candidates::concept_index::ConceptIndex;
use crate::candidates::pairing::{Level, find_sentences_with_pairs};
use crate::candidates::types::TypeTable;
use crate::features::config::FeatureConfig;
use crate::model::RelationModel;
use crate::terms::relation_terms;
use crate::triggers::model::Framing;

/// The default feature groups of a model of concepts. Its mention pairs share the label of their
/// concepts, and further groups cost time without improving accuracy.
const CONCEPT_GROUPS: Groups = Groups::of(&[
    Group::LinkingWord,
    Group::CollapsedPath,
    Group::NearbyTerms,
    Group::FullPath,
    Group::WordSequence,
    Group::Mentions,
    Group::WordsBetween,
    Group::SurroundingWords,
    Group::PathPieces,
]);

/// Trains a [`RelationModel`] on segmented documents that have mentions and relations.
///
/// First [`parse`](Self::parse) them with the parser that will run before the model. Every allowed
/// pair without an annotation is a negative example. Training runs on the caller's rayon pool, and
/// its result does not depend on the number of threads.
#[derive(Clone, Debug)]
pub struct Trainer<'a> {
    schema: Schema,
    groups: Option<Groups>,
    terms: Terms,
    framing: Framing,
    base_model: Option<&'a RelationModel>,
    recognized: &'a [Document],
    structured_abstracts: &'a [Document],
    /// Each auxiliary corpus with the weight of its examples.
    auxiliary: Vec<(&'a [Document], f32)>,
    /// The pretraining corpora of the pair encoder.
    pretraining: Vec<&'a [Document]>,
    unlabelled: &'a [Document],
    self_training: SelfTraining,
}

/// A model with its cross-validation results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// The model.
    pub model: RelationModel,
    /// The held-out score of every candidate pair.
    pub report: Report,
}

impl<'a> Trainer<'a> {
    /// The number of times that [`fit`](Self::fit) reports progress.
    pub const STEPS: u64 = 6;

    /// Creates a trainer for the types of `schema`.
    pub fn new(schema: Schema) -> Self {
        Self {
            schema,
            groups: None,
            terms: relation_terms(),
            framing: Framing::default(),
            base_model: None,
            recognized: &[],
            structured_abstracts: &[],
            auxiliary: Vec::new(),
            pretraining: Vec::new(),
            unlabelled: &[],
            self_training: SelfTraining::default(),
        }
    }

    /// Sets the groups of path features. The default depends on the corpus's [`Level`].
    #[must_use]
    pub fn groups(self, groups: Groups) -> Self {
        Self { groups: Some(groups), ..self }
    }

    /// Sets the relation terms. The default is [`relation_terms`].
    #[must_use]
    pub fn terms(self, terms: Terms) -> Self {
        Self { terms, ..self }
    }

    /// Uses the lexical score of `base_model` as a feature, which compensates for a small corpus.
    /// The new model holds a copy of that classifier, and a model of concepts also of its claim classifiers.
    #[must_use]
    pub fn building_on(self, base_model: &'a RelationModel) -> Self {
        Self { base_model: Some(base_model), ..self }
    }

    /// Adds `copies` of the training documents, with the same ids, whose mentions come from a
    /// recognizer. They train the trees on text with missed mentions and split concepts.
    #[must_use]
    pub fn recognized(self, copies: &'a [Document]) -> Self {
        Self { recognized: copies, ..self }
    }

    /// Sets the steps of the trigger method that are used if the corpus relates mentions.
    #[must_use]
    pub fn framing(self, framing: Framing) -> Self {
        Self { framing, ..self }
    }

    /// Trains the classifier of aims and methods on segmented `documents` whose passages have a
    /// section, or a section's name as their heading. By default that classifier is copied from the
    /// [base model](Self::building_on), if there is one.
    #[must_use]
    pub fn structured_abstracts(self, documents: &'a [Document]) -> Self {
        Self { structured_abstracts: documents, ..self }
    }

    /// Adds a corpus with other annotation conventions, which trains only the lexical classifier.
    /// Any relation that is not negated is a positive example, and each example has `weight`.
    #[must_use]
    pub fn auxiliary(mut self, documents: &'a [Document], weight: f32) -> Self {
        self.auxiliary.push((documents, weight));
        self
    }

    /// Adds a corpus on which a neural pair encoder is pretrained. A model of concepts gets an encoder,
    /// and networks in place of trees, if there is such a corpus. A relation whose label the schema
    /// lacks has an unknown type, and pairs of mention types that the corpus never relates are left out.
    #[must_use]
    pub fn pretraining(mut self, documents: &'a [Document]) -> Self {
        self.pretraining.push(documents);
        self
    }

    /// Self-trains on `documents`, which must have mentions. Their relations are ignored.
    #[must_use]
    pub fn unlabelled(self, documents: &'a [Document], settings: SelfTraining) -> Self {
        Self { unlabelled: documents, self_training: settings, ..self }
    }

    /// Returns the indices of the sentences of a segmented `document` whose parse training reads.
    pub fn sentences_to_parse(&self, document: &Document) -> Vec<usize> {
        let Some(types) = TypeTable::new(&self.schema) else { return Vec::new() };
        let index = ConceptIndex::new(document, &types).with_anaphors(&types);
        find_sentences_with_pairs(&index, &types, Level::Mentions)
    }

    /// Parses the [sentences that training reads](Self::sentences_to_parse).
    pub fn parse(
        &self,
        document: &mut Document,
        parser: &dyn Parser,
    ) -> Result<(), AnnotationError> {
        self.sentences_to_parse(document).into_iter().try_for_each(|index| {
            document.set_parse(index, parser.parse(document, &document.sentences()[index]))
        })
    }

    /// Trains on `documents`, and calls `progress` after each of the [`STEPS`](Self::STEPS).
    pub fn fit(
        &self,
        documents: &[Document],
        mut progress: impl FnMut(),
    ) -> Result<Trained, TrainError> {
        let config = self.build_config(documents)?;
        let mut examples = build_examples(&config, documents, self.recognized);
        retain_allowed_relations(&config.types, &mut examples)?;
        progress();
        let lexical_classifier = self.fit_lexical(&config, &mut examples)?;
        let encoder = (config.has_encoder_features)
            .then(|| fit_encoder(&config, &self.pretraining, &mut examples));
        let framing = if config.level == Level::Mentions { self.framing } else { Framing::Off };
        let triggers = fit_triggers(&mut examples, framing)?;
        progress();
        let salience_classifier = fit_salience(&mut examples)?;
        progress();
        let passes = if config.has_networks {
            Default::default()
        } else {
            fit_passes(&config, &mut examples)
        };
        examples.retain(|example| !example.is_recognized_copy);
        let networks = config.has_networks.then(|| fit_networks(&config, &mut examples));
        progress();
        let type_classifier = fit_relation_type(&config.types, &examples)?;
        progress();
        let direction_classifier = fit_direction(&config.types, &examples)?;
        let novelty_classifier = fit_novelty(&examples)?;
        progress();

        let report = Report::new(&config.types, documents, &examples);
        let claim_classifiers = (self.base_model.filter(|_| config.level == Level::Concepts))
            .and_then(|model| model.claim_classifiers.clone());
        let model = RelationModel {
            schema: self.schema.clone(),
            config,
            lexical_classifier,
            encoder,
            claim_classifiers,
            triggers,
            salience_classifier,
            passes,
            networks,
            threshold: report.estimate_threshold(),
            type_classifier,
            direction_classifier,
            novelty_classifier,
        };
        Ok(Trained { model, report })
    }

    fn build_config(&self, documents: &[Document]) -> Result<FeatureConfig, TrainError> {
        let level = detect_level(documents);
        let has_encoder = level == Level::Concepts && !self.pretraining.is_empty();
        Ok(FeatureConfig {
            types: TypeTable::new(&self.schema).ok_or(TrainError::TooManyTypes)?,
            level,
            groups: self.groups.unwrap_or(match level {
                Level::Mentions => Groups::ALL,
                Level::Concepts => CONCEPT_GROUPS,
            }),
            terms: self.terms.clone(),
            base_classifier: self.base_model.map(|model| model.lexical_classifier.clone()),
            procedure_classifier: fit_procedure(self.structured_abstracts)?
                .or_else(|| self.base_model?.config.procedure_classifier.clone()),
            has_extended_features: level == Level::Concepts,
            has_encoder_features: has_encoder,
            has_networks: has_encoder,
        })
    }

    /// Fits the lexical classifier, and gives each mention pair of `examples` its held-out score.
    fn fit_lexical(
        &self,
        config: &FeatureConfig,
        examples: &mut [TrainingExample],
    ) -> Result<MaxEnt, TrainError> {
        let mut trainer = LexicalTrainer::new(config.level);
        for (corpus_index, &(documents, weight)) in self.auxiliary.iter().enumerate() {
            trainer.add_auxiliary(corpus_index, &build_examples(config, documents, &[]), weight);
        }
        let unlabelled = collect_unlabelled_pairs(config, self.unlabelled);
        let fitted = cross_fit(|held_out_fold| {
            let training =
                examples.iter().filter(|example| example.is_in_training_set(held_out_fold));
            self.self_training.fit_classifier(trainer.build_training_set(training), &unlabelled)
        })?;
        for TrainingExample { set, fold, .. } in examples {
            set.score_mention_pairs(|features| fitted.by_fold[*fold].probability(features, 1));
        }
        Ok(fitted.full)
    }
}

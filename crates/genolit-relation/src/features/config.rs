//! The part of a model that determines its candidates and their features.

use genolit_core::Document;
use genolit_deppath::{Groups, Terms};
use genolit_maxent::{Feature, Features, MaxEnt};

use super::procedure::add_procedure_features;
use crate::candidates::concept_index::ConceptIndex;
use crate::candidates::pairing::Level;
use crate::candidates::set::CandidateSet;
use crate::candidates::types::TypeTable;

/// A model of concepts ignores the parse of a sentence with a higher procedure score.
const MAX_PARSED_PROCEDURE_SCORE: f32 = 0.7;

/// Determines which mention pairs a text has, and their features.
#[derive(Clone, Debug)]
pub(crate) struct FeatureConfig {
    pub(crate) types: TypeTable,
    pub(crate) level: Level,
    pub(crate) groups: Groups,
    pub(crate) terms: Terms,
    /// The lexical classifier of another model, whose log odds are a feature.
    pub(crate) base_classifier: Option<MaxEnt>,
    /// Predicts whether a sentence describes a study's aim or method.
    pub(crate) procedure_classifier: Option<MaxEnt>,
    /// Whether anaphors are mentions, and the extended dense features are computed. It is false in
    /// format version 1, and for a model of mention pairs.
    pub(crate) has_extended_features: bool,
    /// Whether mention pairs get the features of the pair encoder.
    pub(crate) has_encoder_features: bool,
    /// Whether networks replace the boosted trees. It implies an encoder, and format version 3.
    pub(crate) has_networks: bool,
}

impl FeatureConfig {
    /// Returns the mentions of `document` that are candidates.
    pub(crate) fn build_index<'a>(&self, document: &'a Document) -> ConceptIndex<'a> {
        let index = ConceptIndex::new(document, &self.types);
        if self.has_extended_features { index.with_anaphors(&self.types) } else { index }
    }

    /// Returns whether the second half of the lexical features repeats the first, conjoined with
    /// the two mention types.
    pub(crate) fn has_typed_copies(&self) -> bool {
        self.level == Level::Mentions && self.types.has_multiple_type_pairs()
    }

    /// Returns the probability that a sentence with `words` describes an aim or a method, or 0 if
    /// there is no classifier for that.
    pub(super) fn score_procedure(&self, words: &[Feature], buffer: &mut Features) -> f32 {
        self.procedure_classifier.as_ref().map_or(0.0, |classifier| {
            buffer.clear();
            add_procedure_features(words, buffer);
            classifier.probability(buffer, 1)
        })
    }

    pub(super) fn uses_parse(&self, procedure_score: f32) -> bool {
        self.level == Level::Mentions || procedure_score <= MAX_PARSED_PROCEDURE_SCORE
    }

    /// Returns whether a second pass of trees rescores the pairs. After the encoder and the extended
    /// features it raises the cross-validated loss.
    pub(crate) fn has_second_pass(&self) -> bool {
        !self.has_encoder_features
    }

    /// Returns whether the trees or the networks score `set`. Those that were trained on abstracts
    /// do not apply to a single sentence, whose pairs keep their lexical scores.
    pub(crate) fn uses_dense_features(&self, set: &CandidateSet) -> bool {
        self.level == Level::Mentions || set.is_abstract()
    }
}

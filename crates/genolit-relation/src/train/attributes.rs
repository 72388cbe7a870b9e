//! Trains the classifiers of a relation's type, direction and novelty, and of aims and methods.

use genolit_core::{Document, Section};
use genolit_deppath::append_word_hashes;
use genolit_maxent::{Examples, Features, MaxEnt};

use super::cross_validation::fit_maxent;
use super::error::TrainError;
use super::examples::{GoldRelation, TrainingExample};
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::candidates::types::TypeTable;
use crate::features::context::{add_direction_features, add_novelty_features, add_type_features};
use crate::features::procedure::add_procedure_features;

const TYPE_L2: f64 = 25.0;
/// With the encoder's predictions as features, single words need less weight.
const ENCODED_TYPE_L2: f64 = 70.0;
const DIRECTION_L2: f64 = 20.0;
const NOVELTY_L2: f64 = 40.0;
/// Removes 90% of the weights without lowering accuracy.
const ATTRIBUTE_L1: f64 = 0.4;
/// Keeps a few thousand words.
const PROCEDURE_L1: f64 = 2.0;
const PROCEDURE_L2: f64 = 1.0;

/// A classifier, or `None` if there was no example for it.
type FitResult = Result<Option<MaxEnt>, TrainError>;

pub(super) fn fit_relation_type(types: &TypeTable, examples: &[TrainingExample]) -> FitResult {
    let class_count = types.relation_labels().len();
    let has_encoder = examples.iter().any(|example| !example.set.type_odds.is_empty());
    let l2 = if has_encoder { ENCODED_TYPE_L2 } else { TYPE_L2 };
    fit_attribute(examples, class_count, l2, |set, pair, gold, features| {
        add_type_features(set, pair, features);
        types.find_relation_type(&gold.label).filter(|_| class_count > 1)
    })
}

pub(super) fn fit_direction(types: &TypeTable, examples: &[TrainingExample]) -> FitResult {
    fit_attribute(examples, 2, DIRECTION_L2, |set, pair, gold, features| {
        let relation_type = types.find_relation_type(&gold.label)?;
        add_direction_features(set, pair, relation_type, features);
        let is_ambiguous = types.is_reversed(set.type_indices(pair), relation_type).is_none();
        is_ambiguous.then_some(gold.is_reversed.into())
    })
}

pub(super) fn fit_novelty(examples: &[TrainingExample]) -> FitResult {
    fit_attribute(examples, 2, NOVELTY_L2, |set, pair, gold, features| {
        add_novelty_features(set, pair, features);
        gold.novel.map(usize::from)
    })
}

/// Fits the classifier of aims and methods on the sentences of structured `abstracts`.
pub(super) fn fit_procedure(abstracts: &[Document]) -> FitResult {
    let (mut training_set, mut features) = (Examples::new(2), Features::new());
    for document in abstracts {
        for sentence in document.sentences() {
            let Some(passage) = document.passage_at(sentence.span) else { continue };
            // Authors put background and aim under either heading, but the aim comes last.
            let is_last = sentence.span.end + 1 >= passage.span.end;
            let is_procedure =
                match passage.section.or_else(|| parse_section(passage.heading.as_deref()?)) {
                    Some(Section::Methods) => true,
                    Some(Section::Objective) if is_last => true,
                    Some(Section::Background) if !is_last => false,
                    Some(Section::Results | Section::Conclusions) => false,
                    _ => continue,
                };
            features.clear();
            let mut words = Vec::new();
            append_word_hashes(document, sentence.tokens.clone(), &mut words);
            add_procedure_features(&words, &mut features);
            training_set.push(&features, is_procedure.into());
        }
    }
    (!training_set.is_empty())
        .then(|| fit_maxent(&training_set, PROCEDURE_L1, PROCEDURE_L2))
        .transpose()
}

fn parse_section(heading: &str) -> Option<Section> {
    use Section::{Background, Conclusions, Methods, Objective, Results};
    let sections = [Background, Objective, Methods, Results, Conclusions];
    sections.into_iter().find(|section| section.name().eq_ignore_ascii_case(heading))
}

/// Fits a classifier on the related pairs for which `build_example` adds features and returns a class.
fn fit_attribute(
    examples: &[TrainingExample],
    class_count: usize,
    l2: f64,
    build_example: impl Fn(&CandidateSet, &EntityPair, &GoldRelation, &mut Features) -> Option<usize>,
) -> FitResult {
    let (mut training_set, mut features) = (Examples::new(class_count), Features::new());
    for example in examples {
        for (pair, gold) in example.labelled_pairs() {
            features.clear();
            if let Some(gold) = gold
                && let Some(class) = build_example(&example.set, pair, gold, &mut features)
            {
                training_set.push(&features, class);
            }
        }
    }
    (!training_set.is_empty()).then(|| fit_maxent(&training_set, ATTRIBUTE_L1, l2)).transpose()
}

//! Converts annotated documents to candidate sets with a gold label for each pair.

use std::collections::HashMap;

use genolit_core::{Assertion, Document, Label, Relation};
use rayon::prelude::*;

use super::cross_validation::FOLD_COUNT;
use super::error::TrainError;
use crate::candidates::pairing::Level;
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::candidates::types::TypeTable;
use crate::candidates::windows::split_into_windows;
use crate::features::config::FeatureConfig;
use crate::features::extractor::FeatureExtractor;

/// Each fold consists of this many blocks of consecutive windows, since neighboring windows often
/// come from one paper.
const BLOCKS_PER_FOLD: usize = 8;

/// The annotation of a related pair.
#[derive(Clone, Debug)]
pub(super) struct GoldRelation {
    pub(super) label: Label,
    pub(super) is_negated: bool,
    /// Whether the pair's second entity is the subject.
    pub(super) is_reversed: bool,
    pub(super) novel: Option<bool>,
}

/// The candidates of one window, with their gold relations.
pub(super) struct TrainingExample {
    pub(super) set: CandidateSet,
    pub(super) document_index: usize,
    pub(super) fold: usize,
    /// Whether it repeats the text of another example, with a recognizer's mentions.
    pub(super) is_recognized_copy: bool,
    /// One entry for each pair of `set`.
    pub(super) gold: Vec<Option<GoldRelation>>,
}

impl TrainingExample {
    pub(super) fn labelled_pairs(
        &self,
    ) -> impl Iterator<Item = (&EntityPair, Option<&GoldRelation>)> {
        self.set.pairs.iter().zip(self.gold.iter().map(Option::as_ref))
    }

    /// Returns whether a MaxEnt classifier that holds out `held_out_fold` is fitted on it.
    pub(super) fn is_in_training_set(&self, held_out_fold: Option<usize>) -> bool {
        Some(self.fold) != held_out_fold && !self.is_recognized_copy
    }
}

/// Returns [`Level::Concepts`] if over a tenth of the relations have several mention pairs as evidence.
pub(super) fn detect_level(documents: &[Document]) -> Level {
    let relations = documents.iter().flat_map(Document::relations);
    let multiple_count = relations.clone().filter(|relation| relation.evidence.len() > 1).count();
    if multiple_count * 10 > relations.count() { Level::Concepts } else { Level::Mentions }
}

/// Returns an example for each window of `documents` and `recognized_copies` that has a pair.
/// Corresponding windows of documents with the same id share a fold.
pub(super) fn build_examples(
    config: &FeatureConfig,
    documents: &[Document],
    recognized_copies: &[Document],
) -> Vec<TrainingExample> {
    let all_documents = Vec::from_iter(documents.iter().chain(recognized_copies));
    let mut examples: Vec<_> = (all_documents.par_iter().enumerate())
        .map_init(FeatureExtractor::default, |extractor, (index, document)| {
            build_document_examples(config, extractor, index, document)
        })
        .flatten_iter()
        .collect();

    let mut rank_by_window = HashMap::new();
    let ranks = Vec::from_iter(examples.iter().map(|example| {
        let window = (all_documents[example.document_index].id(), example.set.sentences.start);
        let next_rank = rank_by_window.len();
        *rank_by_window.entry(window).or_insert(next_rank)
    }));
    let block_size = rank_by_window.len().div_ceil(FOLD_COUNT * BLOCKS_PER_FOLD);
    for (example, rank) in examples.iter_mut().zip(ranks) {
        example.fold = rank / block_size % FOLD_COUNT;
        example.is_recognized_copy = example.document_index >= documents.len();
    }
    examples
}

/// Removes the gold relations that `types` does not allow. Fails if that leaves none.
pub(super) fn retain_allowed_relations(
    types: &TypeTable,
    examples: &mut [TrainingExample],
) -> Result<(), TrainError> {
    for TrainingExample { set, gold, .. } in &mut *examples {
        for (pair, relation) in set.pairs.iter().zip(gold) {
            relation.take_if(|relation| {
                let relation_type = types.find_relation_type(&relation.label);
                relation_type
                    .is_none_or(|index| !types.allows_relation(set.type_indices(pair), index))
            });
        }
    }
    let has_relation = examples.iter().flat_map(|example| &example.gold).any(Option::is_some);
    if has_relation { Ok(()) } else { Err(TrainError::NoRelations) }
}

fn build_document_examples(
    config: &FeatureConfig,
    extractor: &mut FeatureExtractor,
    document_index: usize,
    document: &Document,
) -> Vec<TrainingExample> {
    let index = config.build_index(document);
    let gold_index = GoldIndex::new(document, config.level);
    let mut examples = Vec::new();
    for window in split_into_windows(&index, config.level) {
        let mut set = CandidateSet::default();
        extractor.load_window(config, &index, &window, &mut set);
        let gold =
            Vec::from_iter(set.pairs.iter().map(|pair| gold_index.find_relation(&set, pair)));
        if !gold.is_empty() {
            examples.push(TrainingExample {
                set,
                document_index,
                fold: 0,
                is_recognized_copy: false,
                gold,
            });
        }
    }
    examples
}

/// An argument of an annotated relation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum GoldArgument<'a> {
    Mention(usize),
    Concept(&'a str),
}

/// A document's annotated relations, by subject and object.
struct GoldIndex<'a> {
    document: &'a Document,
    level: Level,
    relations: HashMap<[GoldArgument<'a>; 2], &'a Relation>,
}

impl<'a> GoldIndex<'a> {
    fn new(document: &'a Document, level: Level) -> Self {
        let mut relations = HashMap::new();
        for relation in document.relations() {
            let concepts = [&relation.subject, &relation.object]
                .map(|argument| GoldArgument::Concept(&argument.id));
            let mentions = relation
                .evidence
                .iter()
                .map(|pair| [pair.subject, pair.object].map(GoldArgument::Mention));
            relations.extend(mentions.chain([concepts]).map(|arguments| (arguments, relation)));
        }
        Self { document, level, relations }
    }

    fn find_relation(&self, set: &CandidateSet, pair: &EntityPair) -> Option<GoldRelation> {
        let [left, right] = pair.entities.map(|entity| {
            let mention = set.first_mention(entity);
            match self.level {
                Level::Mentions => GoldArgument::Mention(mention.source_index),
                Level::Concepts => {
                    GoldArgument::Concept(&self.document.concepts()[mention.concept].argument.id)
                }
            }
        });
        let forward = self.relations.get(&[left, right]);
        let relation = forward.or_else(|| self.relations.get(&[right, left]))?;
        Some(GoldRelation {
            label: relation.label.clone(),
            is_negated: relation.assertion == Assertion::Negated,
            is_reversed: forward.is_none(),
            novel: relation.novel,
        })
    }
}

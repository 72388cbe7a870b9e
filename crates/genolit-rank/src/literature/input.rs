//! Prepares a mix of papers and saved results for a ranking or a report.

use std::hash::{BuildHasher, RandomState};

use genolit_core::{Document, IdType, PaperIds, Relation, Segmentation};
use rustc_hash::FxHashMap;

/// Whether a document that passed through an [`InputPreparer`] needs no annotation.
pub fn is_saved_result(doc: &Document) -> bool {
    !doc.sentences().is_empty() || !doc.relations().is_empty() || doc.rejected_relations().is_some()
}

/// Prepares the documents of one run, in input order.
#[derive(Debug, Default)]
pub struct InputPreparer {
    own_ids: bool,
    min_score: Option<f32>,
    hasher: RandomState,
    /// For the hash of each local id, how many texts have it.
    text_counts: FxHashMap<u64, usize>,
    /// For the hash of a local id and a text, the text's number among those of that id.
    text_numbers: FxHashMap<u64, usize>,
    first_numbered_id: Option<String>,
}

impl InputPreparer {
    /// With `own_ids`, no document's id is a database id, unless the record has a version.
    /// Saved relations that score below `min_score` are removed.
    pub fn new(own_ids: bool, min_score: Option<f32>) -> Self {
        Self { own_ids, min_score, ..Self::default() }
    }

    /// Numbers the id of `doc`, as in `abstract (2)`, if it is not a database id and an earlier
    /// document has it with another text. It first applies [`Self::normalize_document`].
    pub fn prepare_document(&mut self, doc: &mut Document, may_be_saved_result: bool) {
        self.normalize_document(doc, may_be_saved_result);
        let is_database_id =
            doc.id_type() == IdType::Inferred && !PaperIds::infer(doc.id()).is_empty();
        if !doc.is_deleted() && !is_database_id && doc.record_status().version.is_none() {
            self.number_id(doc);
        }
    }

    /// Applies `own_ids` and `min_score` to `doc`.
    ///
    /// Unless `may_be_saved_result`, it also removes sentences and relations, so that an annotated
    /// corpus is annotated again. Only JSON Lines holds saved results.
    pub fn normalize_document(&self, doc: &mut Document, may_be_saved_result: bool) {
        if doc.is_deleted() {
            return;
        }
        if !may_be_saved_result {
            doc.set_relations(Vec::new()).expect("an empty list has no invalid relation");
            doc.set_segmentation(Segmentation::default()).expect("an empty segmentation is valid");
        } else if let Some(min_score) = self.min_score {
            let is_kept =
                |relation: &&Relation| relation.score.is_none_or(|score| score >= min_score);
            let relations = doc.relations().iter().filter(is_kept).cloned().collect();
            doc.set_relations(relations).expect("a subset of valid relations is valid");
        }
        if self.own_ids {
            doc.mark_id_as_local();
        }
    }

    /// The first id that was numbered, with its number.
    pub fn first_numbered_id(&self) -> Option<&str> {
        self.first_numbered_id.as_deref()
    }

    fn number_id(&mut self, doc: &mut Document) {
        let text_count = self.text_counts.entry(self.hasher.hash_one(doc.id())).or_default();
        let text_hash = self.hasher.hash_one((doc.id(), doc.text()));
        let number = *self.text_numbers.entry(text_hash).or_insert_with(|| {
            *text_count += 1;
            *text_count
        });
        if number > 1 {
            doc.set_id(format!("{} ({number})", doc.id()));
            self.first_numbered_id.get_or_insert_with(|| doc.id().to_owned());
        }
    }
}

//! Learns corrections to the relation model from a curator's decisions.

use std::path::Path;

use genolit_core::{Document, Model, RelationExtractor};
use genolit_relation::TrainError;

use super::{Trainer, TrainingError, TrainingOutput};
use crate::stages::curation::{CURATION, CurationStore};
use crate::stages::relations::{RELATIONS, REVIEWS, classifier};
use crate::{Error, Models};

impl Trainer<'_> {
    /// Trains `reviews.model` and writes `curation.model`. Both also keep the decisions of the
    /// trainer's models or of its output directory.
    pub(super) fn train_from_reviews(
        &self,
        reviews: &[Document],
    ) -> Result<TrainingOutput, TrainingError> {
        if reviews.iter().any(|document| document.rejected_relations().is_none()) {
            let message = "the input mixes reviews with other documents; train on a corpus first, \
                           then on the reviews with that model";
            return Err(TrainingError::InvalidInput(message.to_owned()));
        }
        let mut notes = Vec::new();
        let models = match &self.output_directory {
            Some(directory) => merge_output_directory(&self.models, directory, &mut notes)?,
            None => self.models.clone(),
        };
        let trainer = Trainer { models, output_directory: self.output_directory.clone(), ..*self };
        let mut store = trainer.load_curation()?;
        let mut new_store = CurationStore::default();
        reviews.iter().for_each(|review| new_store.add_review(review));
        let has_decisions = !new_store.is_empty();
        store.merge(new_store);

        let classifier = classifier(&trainer.models)?;
        let reviews =
            trainer.parse_documents(reviews, |document| classifier.sentences_to_parse(document))?;
        let learned = match classifier.learn(&reviews) {
            Err(TrainError::NoDecisions) if has_decisions => None,
            result => Some(result.map_err(TrainingError::from_learner)?),
        };
        // The directory must work by itself.
        let lacks_model =
            self.output_directory.as_ref().is_some_and(|path| !path.join(RELATIONS).exists());
        if lacks_model && has_own_relation_model(&trainer.models) {
            trainer.save_file(
                RELATIONS,
                &trainer.models.read_bytes(RELATIONS)?,
                &mut Vec::new(),
            )?;
        }

        let mut stored = trainer.finish(CURATION, &store, reviews.len())?;
        let Some(learned) = learned else {
            notes.push("no decision is on a relation that the model scores".to_owned());
            stored.notes = notes;
            return Ok(stored);
        };
        let trainer = Trainer { models: stored.models, ..trainer };
        let mut output = trainer.finish(REVIEWS, &learned.corrections, reviews.len())?;
        output.warnings.append(&mut stored.warnings);
        notes.extend(stored.path.map(|path| format!("wrote {}", path.display())));
        notes.push(format!(
            "learned from {} accepted and {} rejected relations",
            learned.accepted, learned.rejected
        ));
        output.notes = notes;
        if learned.out_of_reach > 0 {
            output.warnings.push(format!(
                "{} decisions were not learned from, and hold only in their own papers: the \
                 relation model does not score those relations, as it does not those of cohorts \
                 and tables",
                learned.out_of_reach
            ));
        }
        Ok(output)
    }

    /// Returns the curation in the output directory, merged with that of the trainer's models.
    fn load_curation(&self) -> Result<CurationStore, Error> {
        let path = self.output_directory.as_ref().map(|directory| directory.join(CURATION));
        let mut store = match path.filter(|path| path.exists()) {
            Some(path) => {
                CurationStore::from_path(&path).map_err(|source| Error::Model { path, source })?
            }
            None => CurationStore::default(),
        };
        if self.models.has(CURATION) {
            store.merge(self.models.load(CURATION)?);
        }
        Ok(store)
    }
}

/// Returns `models` with the decisions that `directory` already holds. It is an error if writing
/// there would lose decisions, or put corrections beside another relation model.
fn merge_output_directory(
    models: &Models,
    directory: &Path,
    notes: &mut Vec<String>,
) -> Result<Models, TrainingError> {
    let has_other_file = |models: &Models, name| {
        let stored = std::fs::read(directory.join(name));
        stored.is_ok_and(|stored| !models.read_bytes(name).is_ok_and(|bytes| *bytes == stored))
    };
    let (mut models, path) = (models.clone(), directory.display());
    if has_other_file(&models, REVIEWS) {
        if models.has(REVIEWS) || has_own_relation_model(&models) {
            return Err(TrainingError::InvalidOptions(format!(
                "{path} holds decisions already; add to them without other models, or choose a new directory"
            )));
        }
        notes.push(format!("adding to the decisions that {path} holds"));
        models = models.with_folder(directory)?;
    }
    if has_other_file(&models, RELATIONS) {
        return Err(TrainingError::InvalidInput(format!(
            "{path} holds a relation model; add `--models {path}` to correct it, or choose another directory"
        )));
    }
    Ok(models)
}

fn has_own_relation_model(models: &Models) -> bool {
    let read_model = |models: &Models| models.read_bytes(RELATIONS).ok();
    read_model(models).is_some_and(|bytes| Some(bytes) != read_model(&Models::built_in()))
}

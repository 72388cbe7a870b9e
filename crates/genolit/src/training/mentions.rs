//! Trains the named-entity recognizer.

use genolit_core::{Document, Schema};
use genolit_ner::{Corpus, MentionModel};

use super::trainer::{map_documents, segment_document};
use super::{Trainer, TrainingError, TrainingOutput};
use crate::stages::{linking, mentions, syntax};

/// The options of [`Trainer::train_mentions`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MentionTrainingOptions {
    /// The types to learn. By default, all that the documents have.
    pub schema: Option<Schema>,
    /// Train three diverse taggers and a fourth over their tags, as Li et al. do.
    pub stack: bool,
}

impl Trainer<'_> {
    /// Trains `mentions.model`. Text without a mention is learned as no mention.
    pub fn train_mentions(
        &self,
        documents: &[Document],
        options: &MentionTrainingOptions,
    ) -> Result<TrainingOutput, TrainingError> {
        self.create_output_directory()?;
        let labels = options.schema.clone().unwrap_or_else(|| Schema::infer(documents)).mentions;
        let documents = map_documents(documents, |document| match document.is_segmented() {
            true => Ok(()),
            false => segment_document(document),
        })?;
        let lexicon = linking::lexicon(&self.models)?;
        let clusters = self.models.load(syntax::CLUSTERS)?;
        let general_model: Option<MentionModel> = (self.models.has(mentions::GENERAL_FILE))
            .then(|| self.models.load(mentions::GENERAL_FILE))
            .transpose()?;
        let corpus = Corpus::new(&documents).labels(labels.iter().cloned());
        let model = genolit_ner::Trainer::new(&lexicon, &clusters)
            .gazetteer(general_model.as_ref().and_then(MentionModel::gazetteer))
            .stack(options.stack)
            .fit(&[corpus], |fraction| self.report_fraction(fraction))
            .map_err(TrainingError::from_learner)?;

        let mut output = self.finish(mentions::OWN_FILE, &model, documents.len())?;
        let learned_labels = model.labels();
        for label in labels.iter().filter(|label| !learned_labels.contains(label)) {
            output.warnings.push(format!("the input has no mention of type {label} to learn from"));
        }
        Ok(output)
    }
}

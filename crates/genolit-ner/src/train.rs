//! Training a [`MentionModel`].

mod classifiers;
mod example;
mod job;
mod lessons;
mod nesting;

use std::collections::BTreeSet;

use genolit_clusters::Clusters;
use genolit_core::{Document, Label, Schema, WordTable};
use genolit_lexicon::Lexicon;

use crate::reading::Reading;

use crate::{FeatureGroup, Gazetteer, MentionModel};
use example::Example;
use job::Job;

/// Segmented documents in which every mention of some labels is marked.
#[derive(Clone, Debug)]
pub struct Corpus<'a> {
    documents: &'a [Document],
    labels: BTreeSet<Label>,
    partial_labels: BTreeSet<Label>,
    visits: usize,
    is_pretraining: bool,
}

impl<'a> Corpus<'a> {
    /// A corpus that marks the labels that its documents have.
    pub fn new(documents: &'a [Document]) -> Self {
        Self {
            documents,
            labels: Schema::infer(documents).mentions,
            partial_labels: BTreeSet::new(),
            visits: 1,
            is_pretraining: false,
        }
    }

    /// Learns only these labels from it. Its other mentions count as unmarked.
    pub fn labels(self, labels: impl IntoIterator<Item = impl Into<Label>>) -> Self {
        Self { labels: labels.into_iter().map(Into::into).collect(), ..self }
    }

    /// How many times it counts against other corpora. Default 1, which is also the least.
    pub fn visits(self, visits: usize) -> Self {
        Self { visits: visits.max(1), ..self }
    }

    /// Declares that only some mentions of `labels` are marked, so that unmarked text is no
    /// negative example for them.
    pub fn partial_labels(self, labels: impl IntoIterator<Item = impl Into<Label>>) -> Self {
        Self { partial_labels: labels.into_iter().map(Into::into).collect(), ..self }
    }

    /// Whether it only pretrains the CRF, which the other corpora then fine-tune. Default no.
    ///
    /// This suits a large corpus with noisy labels or other conventions. It is visited for one
    /// fit rather than for every fold, and adds no label that the other corpora lack.
    pub fn pretraining(self, is_pretraining: bool) -> Self {
        Self { is_pretraining, ..self }
    }
}

/// Why a recognizer could not be trained.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// No document has a mention with a label that is to be learned.
    #[error("the documents have no mentions to learn from")]
    NoMentions,
    /// The document with this id has not been through a tokenizer.
    #[error("document {0} is not segmented")]
    NotSegmented(String),
    /// There are more labels than a model can hold.
    #[error("the documents have {0} mention types, and a model holds at most {MAX_LABELS}")]
    TooManyLabels(usize),
    /// A CRF or classifier could not be fitted.
    #[error(transparent)]
    Learner(#[from] genolit_maxent::TrainError),
}

/// Time and memory grow with the number of labels, and beyond this would outrun a laptop.
const MAX_LABELS: usize = 100;

/// Settings for training a recognizer. It runs on the caller's rayon pool, and gives the same model
/// whatever the number of threads.
#[derive(Clone, Debug)]
pub struct Trainer<'a> {
    lexicon: &'a Lexicon,
    clusters: &'a Clusters,
    gazetteer: Option<&'a Gazetteer>,
    groups: Vec<FeatureGroup>,
    stack: bool,
    /// Each narrower label with its parent.
    subtypes: Vec<(Label, Label)>,
}

impl<'a> Trainer<'a> {
    /// A trainer that makes features from this lexicon and these clusters. Both may be empty.
    pub fn new(lexicon: &'a Lexicon, clusters: &'a Clusters) -> Self {
        let groups = FeatureGroup::ALL.to_vec();
        Self { lexicon, clusters, gazetteer: None, groups, stack: false, subtypes: Vec::new() }
    }

    /// Also makes features from `gazetteer`, which the model then stores. Default none.
    pub fn gazetteer(self, gazetteer: impl Into<Option<&'a Gazetteer>>) -> Self {
        Self { gazetteer: gazetteer.into(), ..self }
    }

    /// Leaves a group of features out of the taggers, to measure what it is worth.
    pub fn without(mut self, group: FeatureGroup) -> Self {
        self.groups.retain(|&kept| kept != group);
        self
    }

    /// Whether to train several diverse taggers, and then one over their tags. Default no.
    pub fn stack(self, stack: bool) -> Self {
        Self { stack, ..self }
    }

    /// Makes `label` a kind of `parent`. A corpus that marks only `parent` is taken to include
    /// `label` in it, and the corpora that mark both teach the difference. A parent has one subtype.
    pub fn subtype(mut self, label: impl Into<Label>, parent: impl Into<Label>) -> Self {
        let parent = parent.into();
        self.subtypes.retain(|(_, earlier)| *earlier != parent);
        self.subtypes.push((label.into(), parent));
        self
    }

    /// Learns the labels of all corpora. Where they draw spans differently, the first one wins.
    ///
    /// `progress` is given the share of the work that is done.
    pub fn fit(
        &self,
        corpora: &[Corpus],
        progress: impl Fn(f32) + Sync,
    ) -> Result<MentionModel, TrainError> {
        let (pretraining_examples, examples): (Vec<_>, Vec<_>) =
            self.examples(corpora)?.into_iter().partition(|example| example.corpus.is_pretraining);
        let plans = nesting::plan_layers(&examples);
        let labels: BTreeSet<_> = plans.iter().flatten().map(|track| &track.label).collect();
        match labels.len() {
            0 => return Err(TrainError::NoMentions),
            1..=MAX_LABELS => {}
            count => return Err(TrainError::TooManyLabels(count)),
        }
        let layers = plans.iter().enumerate().map(|(done, tracks)| {
            let progress = |share| progress((done as f32 + share) / plans.len() as f32);
            Job::new(self, &examples, &pretraining_examples, tracks, &progress).run()
        });
        let subtypes = self
            .subtypes
            .iter()
            .map(|(label, parent)| classifiers::fit_subtype(&examples, label, parent));
        Ok(MentionModel {
            clusters: self.clusters.clone(),
            gazetteer: self.gazetteer.cloned(),
            layers: layers.collect::<Result<_, _>>()?,
            subtypes: subtypes.filter_map(Result::transpose).collect::<Result<_, _>>()?,
        })
    }

    fn examples<'c>(&self, corpora: &'c [Corpus]) -> Result<Vec<Example<'c>>, TrainError> {
        let (mut examples, words) = (Vec::new(), WordTable::default());
        for (source, corpus) in corpora.iter().enumerate() {
            if let Some(doc) = corpus.documents.iter().find(|doc| !doc.is_segmented()) {
                return Err(TrainError::NotSegmented(doc.id().to_owned()));
            }
            let docs = corpus.documents.iter();
            let readings =
                Reading::read_batch(docs, self.lexicon, self.clusters, self.gazetteer, &words);
            for (index, reading) in readings.into_iter().enumerate() {
                examples.push(Example::new(reading, corpus, source, index, &self.subtypes));
            }
        }
        Ok(examples)
    }
}

//! Trains a [`LinkModel`] on linked corpora.

mod corpus_counts;
mod example;
mod folds;
mod paper_counts;
mod priors;
mod training_set;
mod variant_genes;

use std::collections::{BTreeMap, BTreeSet};

pub use example::Lesson;
use genolit_core::{Document, Kind, Mention};
use genolit_learn::calibration::Calibration;
use genolit_lexicon::Lexicon;
use genolit_maxent::Trainer;
pub use priors::NameCount;

use self::folds::Folds;
use crate::gene2pubmed::Citations;
use crate::linker::Linker;
use crate::model::LinkModel;
use crate::names::get_linkable_kind;
use crate::priors::LinkPriors;

const VARIANT_L2: f64 = 1.0;
/// Rarer features are dropped.
const MIN_FEATURE_COUNT: usize = 3;

/// Why training failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The corpus names could not be compiled into a lexicon.
    #[error(transparent)]
    Names(#[from] genolit_lexicon::Error),
    /// A classifier could not be fitted.
    #[error(transparent)]
    Classifier(#[from] genolit_maxent::TrainError),
}

impl LinkModel {
    /// Learns corpus names, a species classifier and rankers from `examples`.
    ///
    /// The model can use gene2pubmed only if `citations` covers some of `examples`; it stores none
    /// of those pairs. From the segmented, unlabelled `papers` that `citations` covers, if any, it
    /// counts how often a paper that contains a gene name is about that gene.
    pub fn train(
        lexicon: &Lexicon,
        examples: &[Lesson],
        papers: &[Document],
        citations: &Citations,
    ) -> Result<Self, TrainError> {
        let labelled_ids = BTreeSet::from_iter(examples.iter().map(|example| example.gold.id()));
        let papers = papers.iter().filter(|paper| !labelled_ids.contains(paper.id()));
        let priors = LinkPriors::default().with_papers(lexicon, papers, citations)?;
        Self::train_with_priors(lexicon, examples, &priors, citations)
    }

    /// Like [`Self::train`], with `priors` that were built without the documents of `examples`.
    pub fn train_with_priors(
        lexicon: &Lexicon,
        examples: &[Lesson],
        priors: &LinkPriors,
        citations: &Citations,
    ) -> Result<Self, TrainError> {
        let folds = Folds::new(lexicon, examples, priors, citations)?;
        let mut classifiers = folds.fit_classifiers(None)?;
        classifiers.calibrations = fit_calibrations(examples, &folds.predict_held_out()?);
        let statistics = corpus_counts::count_names(lexicon, priors, examples.iter())?;
        let mut model = Self { statistics, classifiers };

        // The variant ranker is trained on the gene links that the other classifiers predict.
        let linker = Linker::new(lexicon.clone()).with_model(model.clone());
        let trainer = Trainer::default().l2(VARIANT_L2).min_count(MIN_FEATURE_COUNT);
        model.classifiers.variant_gene_ranker =
            variant_genes::collect_pairs(&linker, examples).fit(trainer)?;
        Ok(model)
    }

    /// Returns the `found` mentions of each of `examples`, linked by a model that was trained without
    /// its document. The arguments are those of [`Self::train_with_priors`]; the links' scores are not
    /// calibrated, and `citations` is used only in training.
    pub fn cross_validate(
        lexicon: &Lexicon,
        examples: &[Lesson],
        priors: &LinkPriors,
        citations: &Citations,
    ) -> Result<Vec<Vec<Mention>>, TrainError> {
        Folds::new(lexicon, examples, priors, citations)?.predict_held_out()
    }
}

/// Fits each entity type's calibration to the distinct links in the held-out `predictions`. A link
/// is correct if the gold annotation has its id anywhere in the document.
fn fit_calibrations(examples: &[Lesson], predictions: &[Vec<Mention>]) -> Vec<(Kind, Calibration)> {
    let mut outcomes: BTreeMap<Kind, Vec<(f32, bool)>> = BTreeMap::new();
    for (example, mentions) in examples.iter().zip(predictions) {
        let gold_ids = BTreeSet::from_iter(example.gold.mentions().iter().flat_map(Mention::ids));
        let mut seen = BTreeSet::new();
        for mention in mentions {
            let Some(kind) = get_linkable_kind(mention).filter(|it| example.kinds.contains(it))
            else {
                continue;
            };
            for link in &mention.links {
                let Some(score) = link.score.filter(|it| seen.insert((&link.id, it.to_bits())))
                else {
                    continue;
                };
                let mut ids = std::iter::once(&link.id).chain(&link.equivalents);
                let is_correct = ids.any(|id| gold_ids.contains(id.as_str()));
                outcomes.entry(kind).or_default().push((score, is_correct));
            }
        }
    }
    outcomes.into_iter().map(|(kind, outcomes)| (kind, Calibration::fit(&outcomes))).collect()
}

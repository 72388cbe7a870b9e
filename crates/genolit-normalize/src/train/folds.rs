//! Divides the examples into folds, so that each is described and predicted as an unseen paper.

use genolit_core::{Kind, Mention, Normalizer};
use genolit_learn::choice::ChoiceExample;
use genolit_learn::conditional_logit::PairwiseExamples;
use genolit_learn::mlp::Mlp;
use genolit_lexicon::Lexicon;
use genolit_maxent::{Feature, Trainer};

use super::corpus_counts::count_names;
use super::example::Lesson;
use super::training_set::TrainingSet;
use super::{MIN_FEATURE_COUNT, TrainError};
use crate::corpus_statistics::CorpusStatistics;
use crate::gene2pubmed::Citations;
use crate::linker::Linker;
use crate::model::{Classifiers, LinkModel, SpeciesModel};
use crate::priors::LinkPriors;
use crate::scorer::Scorer;

/// An example's features use the corpus statistics of the other folds only.
const FOLD_COUNT: usize = 9;
/// For held-out predictions the folds form this many partitions, since each needs its own fit.
const PARTITION_COUNT: usize = 3;
const RANKER_L2: f64 = 4.0;

pub(super) struct Folds<'a> {
    lexicon: &'a Lexicon,
    examples: &'a [Lesson],
    /// For each fold, the statistics of the other folds and its own training data.
    folds: Vec<(CorpusStatistics, TrainingSet)>,
}

/// A document that several corpora contain is in one fold.
fn get_fold(example: &Lesson) -> usize {
    (Feature::new(example.gold.id()).bits() % FOLD_COUNT as u64) as usize
}

impl<'a> Folds<'a> {
    pub fn new(
        lexicon: &'a Lexicon,
        examples: &'a [Lesson],
        priors: &LinkPriors,
        citations: &Citations,
    ) -> Result<Self, TrainError> {
        let mut folds = Vec::new();
        for fold in 0..FOLD_COUNT {
            let others = examples.iter().filter(|example| get_fold(example) != fold);
            let statistics = count_names(lexicon, priors, others)?;
            let linker = create_linker(lexicon, &statistics, Classifiers::default());
            let mut training_set = TrainingSet::new(examples);
            for example in examples.iter().filter(|example| get_fold(example) == fold) {
                linker
                    .scratch
                    .with(|scratch| training_set.add_example(&linker, example, citations, scratch));
            }
            folds.push((statistics, training_set));
        }
        Ok(Self { lexicon, examples, folds })
    }

    /// Fits the rankers and the species model to the folds outside `held_out_partition`.
    pub fn fit_classifiers(
        &self,
        held_out_partition: Option<usize>,
    ) -> Result<Classifiers, TrainError> {
        let folds = self.folds.iter().enumerate();
        let folds = folds.filter(|(fold, _)| Some(fold % PARTITION_COUNT) != held_out_partition);
        let sets = folds.map(|(_, (_, set))| set);
        let mut rankers = Vec::new();
        for kind in [Kind::Gene, Kind::Disease, Kind::Chemical, Kind::Species, Kind::CellLine] {
            let examples = sets.clone().filter_map(|set| set.rankings.get(&kind)).flatten();
            let ranker = match kind {
                Kind::Gene => Mlp::fit(examples).map(Scorer::Network),
                _ => fit_linear_scorer(examples)?,
            };
            rankers.extend(ranker.map(|ranker| (kind, ranker)));
        }
        let species = Mlp::fit(sets.flat_map(|set| &set.species)).map(Scorer::Network);
        Ok(Classifiers {
            rankers,
            species: SpeciesModel::AfterGroup(species),
            ..Classifiers::default()
        })
    }

    /// Links each example with classifiers and statistics that have not seen its document.
    pub fn predict_held_out(&self) -> Result<Vec<Vec<Mention>>, TrainError> {
        let fits = (0..PARTITION_COUNT).map(|partition| self.fit_classifiers(Some(partition)));
        let fits = fits.collect::<Result<Vec<_>, _>>()?;
        let mut predictions = Vec::from_iter(self.examples.iter().map(|it| it.found.clone()));
        for (fold, (statistics, _)) in self.folds.iter().enumerate() {
            let linker =
                create_linker(self.lexicon, statistics, fits[fold % PARTITION_COUNT].clone());
            for (example, mentions) in self.examples.iter().zip(&mut predictions) {
                if get_fold(example) == fold && !example.kinds.is_empty() {
                    linker.normalize(&example.gold, mentions);
                }
            }
        }
        Ok(predictions)
    }
}

fn create_linker(
    lexicon: &Lexicon,
    statistics: &CorpusStatistics,
    classifiers: Classifiers,
) -> Linker {
    let model = LinkModel { statistics: statistics.clone(), classifiers };
    Linker::new(lexicon.clone()).with_model(model).with_corrections(true)
}

fn fit_linear_scorer<'a>(
    examples: impl Iterator<Item = &'a ChoiceExample>,
) -> Result<Option<Scorer>, TrainError> {
    let mut pairs = PairwiseExamples::default();
    examples.for_each(|example| pairs.push(example));
    Ok(pairs
        .fit(Trainer::default().l2(RANKER_L2).min_count(MIN_FEATURE_COUNT))?
        .map(Scorer::Linear))
}

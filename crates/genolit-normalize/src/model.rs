//! The learned parts of the linker. `storage` reads and writes them.

use genolit_core::Kind;
use genolit_learn::calibration::Calibration;
use genolit_learn::conditional_logit::ConditionalLogit;
use genolit_maxent::MaxEnt;

use crate::corpus_statistics::CorpusStatistics;
use crate::scorer::Scorer;

/// The names that corpora use, and the classifiers that select among candidates.
///
/// Its features do not name lexicon entries, so it works with any
/// [`Lexicon`](genolit_lexicon::Lexicon).
#[derive(Clone, Debug)]
pub struct LinkModel {
    pub(crate) statistics: CorpusStatistics,
    pub(crate) classifiers: Classifiers,
}

/// A classifier is absent if the corpora had no training examples for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Classifiers {
    /// The candidate ranker of each entity type.
    pub rankers: Vec<(Kind, Scorer)>,
    pub species: SpeciesModel,
    /// Ranks the genes that a variant may belong to.
    pub variant_gene_ranker: Option<ConditionalLogit>,
    /// Maps the probability of a selected candidate of each entity type to its link's score.
    pub calibrations: Vec<(Kind, Calibration)>,
}

/// How a gene's species is decided, which also determines what the gene ranker ranks.
#[derive(Clone, Debug)]
pub(crate) enum SpeciesModel {
    /// Format version 1: human, mouse or other is decided first, and that species' genes are ranked.
    BeforeGene(Option<MaxEnt>),
    /// Groups of orthologs are ranked, and then the species of each mention.
    AfterGroup(Option<Scorer>),
}

impl Default for SpeciesModel {
    fn default() -> Self {
        Self::AfterGroup(None)
    }
}

impl Classifiers {
    pub fn get_ranker(&self, kind: Kind) -> Option<&Scorer> {
        find_by_kind(&self.rankers, kind)
    }

    pub fn calibrate(&self, kind: Kind, probability: f32) -> f32 {
        find_by_kind(&self.calibrations, kind).map_or(probability, |map| map.apply(probability))
    }
}

fn find_by_kind<T>(values: &[(Kind, T)], kind: Kind) -> Option<&T> {
    values.iter().find_map(|(value_kind, value)| (*value_kind == kind).then_some(value))
}

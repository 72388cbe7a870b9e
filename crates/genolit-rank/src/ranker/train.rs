//! Learns a ranker from annotated abstracts.

use std::collections::BTreeSet;

use genolit_core::{Document, Kind, Pool, Relation};
use genolit_deppath::Groups;
use genolit_maxent::{Examples, Features, MaxEnt, Trainer};
use rayon::prelude::*;

use super::genes::{BestPair, Paper};
use super::pairs::{Design, PairReader};
use super::ties::is_new;
use super::{Cast, KeyGeneRanker, Stored};
use crate::words::Words;
use crate::{Error, Templates};

const FOLDS: usize = 5;
const PAIR_L2: f64 = 30.0;
const GENE_L2: f64 = 30.0;
/// With fewer examples than this, the penalty shrinks with them and rare features are kept.
const ENOUGH_EXAMPLES: usize = 1000;
const MIN_COUNT: usize = 3;

/// One paper to learn from.
#[derive(Clone, Copy, Debug)]
pub struct Lesson<'a> {
    /// The paper with its true relations.
    pub truth: &'a Document,
    /// The paper with the same mentions, as the stages before the ranker annotate it. They must
    /// not have been trained on it, or the ranker will trust them too much.
    pub found: &'a Document,
}

/// The ids of each gene and disease that a paper's own findings relate.
pub(crate) fn key_pairs(doc: &Document) -> BTreeSet<[&str; 2]> {
    fn gene_first(relation: &Relation) -> Option<[&str; 2]> {
        let (subject, object) = (&relation.subject, &relation.object);
        match [subject, object].map(|side| Kind::of(&side.label)) {
            [Some(Kind::Gene), Some(Kind::Disease)] => Some([&subject.id, &object.id]),
            [Some(Kind::Disease), Some(Kind::Gene)] => Some([&object.id, &subject.id]),
            _ => None,
        }
    }
    doc.relations().iter().filter(|relation| is_new(relation)).filter_map(gene_first).collect()
}

/// The ids of the genes that have a novel relation with a disease in an annotated paper. Where a
/// corpus does not mark novelty, any relation counts.
pub fn true_key_genes(doc: &Document) -> BTreeSet<&str> {
    key_pairs(doc).into_iter().map(|[gene, _]| gene).collect()
}

/// Learns a [`KeyGeneRanker`], on the caller's rayon pool.
#[derive(Clone, Debug)]
pub struct RankerTrainer {
    design: Design,
    reads_whole_paper: bool,
}

/// A candidate pair of a lesson.
struct Candidate {
    gene: usize,
    disease: usize,
    features: Features,
    is_key: bool,
}

impl RankerTrainer {
    /// A trainer of the full model, with these templates; see [`Templates::generate`].
    pub fn new(templates: Templates) -> Self {
        let design = Design { groups: Groups::TSAI, templates, has_positions: true };
        Self { design, reads_whole_paper: true }
    }

    /// Whether pairs have position and section features, as by default.
    #[must_use]
    pub fn positions(mut self, has_positions: bool) -> Self {
        self.design.has_positions = has_positions;
        self
    }

    /// Whether a second model reads the whole paper, as by default. Without it, a gene's score is
    /// that of its best pair, as Tsai et al. have it.
    #[must_use]
    pub fn whole_paper(self, reads_whole_paper: bool) -> Self {
        Self { reads_whole_paper, ..self }
    }

    /// Trains. The same lessons give the same model, on any number of threads.
    pub fn fit(&self, lessons: &[Lesson]) -> Result<KeyGeneRanker, Error> {
        let candidates: Vec<_> = lessons
            .par_iter()
            .map_init(PairReader::default, |it, lesson| self.read(it, lesson))
            .collect();
        if !candidates.iter().flatten().any(|candidate| candidate.is_key) {
            return Err(Error::NoKeyGenes);
        }
        let pairs = fit_pairs(candidates.iter())?;
        let genes = self.reads_whole_paper.then(|| fit_genes(lessons, &candidates, &pairs));
        let stored = Stored { design: self.design.clone(), genes: genes.transpose()?, pairs };
        Ok(KeyGeneRanker { stored, scratch: Pool::default() })
    }

    fn read(&self, reader: &mut PairReader, lesson: &Lesson) -> Vec<Candidate> {
        let (cast, truth) = (Cast::new(lesson.found), key_pairs(lesson.truth));
        let mut candidates = Vec::new();
        reader.read(&self.design, lesson.found, &cast, |gene, disease, features| {
            let (is_key, features) = (truth.contains(&cast.ids(gene, disease)), features.clone());
            candidates.push(Candidate {
                gene: gene.actor,
                disease: disease.actor,
                features,
                is_key,
            });
        });
        candidates
    }
}

fn fit_pairs<'a>(papers: impl Iterator<Item = &'a Vec<Candidate>>) -> Result<MaxEnt, Error> {
    let mut examples = Examples::new(2);
    papers.flatten().for_each(|pair| examples.push(&pair.features, pair.is_key.into()));
    fit_maxent(&examples, PAIR_L2)
}

/// Learns from pair scores that were held out, and so are as unsure as those of new papers.
fn fit_genes(
    lessons: &[Lesson],
    candidates: &[Vec<Candidate>],
    whole: &MaxEnt,
) -> Result<MaxEnt, Error> {
    let without = |fold| {
        let seen = candidates.iter().enumerate().filter(|(at, _)| at % FOLDS != fold);
        // A tiny corpus may have no pair outside a fold.
        fit_pairs(seen.map(|(_, pairs)| pairs)).unwrap_or_else(|_| whole.clone())
    };
    let by_fold: Vec<_> = (0..FOLDS).into_par_iter().map(without).collect();

    let (mut examples, mut features) = (Examples::new(2), Features::new());
    let mut words = Words::default();
    for ((lesson, pairs), model) in lessons.iter().zip(candidates).zip(by_fold.iter().cycle()) {
        let (cast, truth) = (Cast::new(lesson.found), true_key_genes(lesson.truth));
        let mut best = vec![BestPair::default(); cast.genes.len()];
        for pair in pairs {
            best[pair.gene].offer(pair.disease, model.probability(&pair.features, 1));
        }
        let paper = Paper::new(lesson.found, &cast, best);
        for (index, gene) in cast.genes.iter().enumerate() {
            paper.describe(index, &mut words, &mut features);
            examples.push(&features, truth.contains(gene.id.as_str()).into());
        }
    }
    fit_maxent(&examples, GENE_L2)
}

fn fit_maxent(examples: &Examples, l2: f64) -> Result<MaxEnt, Error> {
    let share = (examples.len() as f64 / ENOUGH_EXAMPLES as f64).min(1.0);
    let min_count = if examples.len() < ENOUGH_EXAMPLES { 1 } else { MIN_COUNT };
    Ok(Trainer::default().l2(l2 * share).min_count(min_count).fit(examples, |_| {})?)
}

//! Selects the highest-probability candidate, or NIL if it is below the threshold for the entity
//! type. Without a ranker it applies the decision rule of Li et al. All of this can be tuned.

use genolit_core::{Kind, Mention};
use genolit_lexicon::Role;
use genolit_maxent::Features;

use super::ranking::{CandidateRanking, MergedCandidate};
use super::scoring::score_candidates;
use super::shared_symbols::{adjust_probability, apply_sense_cues};
use crate::candidates::{Candidate, Evidence, MAX_CASE_SENSITIVE_LEN, MatchType};
use crate::filters::find_rejection;
use crate::model::Classifiers;
use crate::names::Name;
use crate::text::word_lists::MEASURE_ENDINGS;

/// The minimum probability of a link, tuned for F-score.
const DEFAULT_THRESHOLD: f32 = 0.34;
const GENE_THRESHOLD: f32 = 0.42;
const DISEASE_THRESHOLD: f32 = 0.39;
/// The threshold for the broader heading of a disease that is already identified.
const TERM_HEADING_THRESHOLD: f32 = 0.2;
/// The thresholds in a paper that gene2pubmed covers, for a listed gene and for any other.
const CITED_THRESHOLD: f32 = 0.1;
const UNCITED_THRESHOLD: f32 = 0.45;
/// The threshold for a listed gene that has only a [`MatchType::Cited`] match.
const CITATION_ONLY_THRESHOLD: f32 = 0.4;
/// At or above this probability a name denotes the gene, even if it was labelled as a family.
const SINGLE_GENE_THRESHOLD: f32 = 0.5;
/// The minimum Jaro-Winkler similarity of an approximate match, without a ranker.
const MIN_JARO_WINKLER: f32 = 0.9;

const USER_RULE: &str = "your vocabulary has this very name";

#[derive(Default)]
pub(crate) struct Decision {
    /// The index of the linked candidate. `None` is NIL.
    pub selected: Option<usize>,
    /// One for each candidate. Empty without a ranker.
    pub probabilities: Vec<f32>,
    /// The description of the rule that overrode the ranking, if one did.
    pub rule: Option<&'static str>,
    /// Whether the name denotes a family, which the selected gene only represents.
    pub is_family: bool,
}

impl Decision {
    /// Returns the probability of the selected candidate, if a ranker scored it.
    pub fn get_probability(&self) -> Option<f32> {
        let probability = *self.probabilities.get(self.selected?)?;
        Some(if self.rule == Some(USER_RULE) { 1.0 } else { probability })
    }
}

/// Decides the link of `ranking.name`. `species_probability` is that of the taxon to which the
/// ranking is restricted, and `features` is a scratch buffer.
pub(crate) fn select_candidate(
    classifiers: Option<&Classifiers>,
    ranking: &CandidateRanking,
    mentions: &[Mention],
    species_probability: f32,
    features: &mut Features,
) -> Decision {
    match classifiers.and_then(|model| score_candidates(model, ranking, mentions, features)) {
        Some(probabilities) => {
            select_by_probability(ranking, mentions, probabilities, species_probability)
        }
        None => {
            let rule = find_rejection(ranking.context, ranking.name, mentions);
            let selected = select_by_published_rule(ranking).filter(|_| rule.is_none());
            Decision { selected, rule, ..Decision::default() }
        }
    }
}

/// Returns the most probable heading among the candidates for one ontology term, or the term alone
/// if no heading is likely. The arguments are those of [`select_candidate`].
pub(crate) fn select_term_heading<'a>(
    classifiers: Option<&Classifiers>,
    ranking: &CandidateRanking<'a>,
    mentions: &[Mention],
    features: &mut Features,
) -> Option<&'a Candidate> {
    let Decision { selected, probabilities, .. } =
        select_candidate(classifiers, ranking, mentions, 1.0, features);
    let heading = find_best_index(ranking, |index, candidate| {
        let probability = probabilities.get(index).filter(|_| candidate.best.is_rankable);
        let probability = probability.filter(|&&probability| probability >= TERM_HEADING_THRESHOLD);
        // An ancestor or a full match is preferred to a heading that only shares words.
        probability.map(|&probability| (candidate.best.evidence.difference.is_none(), probability))
    });
    Some(ranking.candidates[heading.or(selected)?].best)
}

/// Prefers a gene that gene2pubmed lists, then the best match, then the highest semantic
/// similarity.
fn select_by_published_rule(ranking: &CandidateRanking) -> Option<usize> {
    find_best_index(ranking, |_, candidate| {
        let Candidate { id, evidence, .. } = candidate.best;
        let similarity =
            evidence.difference.as_ref().map_or(1.0, |difference| difference.jaro_winkler);
        let tier =
            (ranking.context.is_cited(id), evidence.is_exact(), candidate.matches_both_forms());
        (similarity >= MIN_JARO_WINKLER).then_some((
            tier,
            similarity,
            candidate.semantic_similarity,
        ))
    })
}

fn select_by_probability(
    ranking: &CandidateRanking,
    mentions: &[Mention],
    mut probabilities: Vec<f32>,
    species_probability: f32,
) -> Decision {
    let CandidateRanking { context, name, candidates } = ranking;
    if name.kind == Kind::Gene && context.vocabularies.groups_orthologs() {
        apply_sense_cues(ranking, &mut probabilities);
    }
    let find_most_probable = |is_eligible: &dyn Fn(&MergedCandidate) -> bool| {
        find_best_index(ranking, |index, candidate| {
            is_eligible(candidate).then(|| probabilities[index])
        })
    };
    let ranked = find_most_probable(&|candidate| {
        candidate.best.is_rankable && !is_excluded(name, candidate)
    });
    let ranked = ranked.filter(|&index| {
        let probability = match name.kind {
            Kind::Gene => adjust_probability(ranking, index, &probabilities),
            _ => probabilities[index],
        };
        // The square root weighs uncertainty about the species less than that about the gene.
        probability * species_probability.sqrt() >= get_threshold(ranking, candidates[index].best)
    });
    let (selected, rule) = match (find_most_probable(&is_user_defined), ranked) {
        (Some(index), _) => (Some(index), Some(USER_RULE)),
        (None, None) if matches!(name.kind, Kind::Disease | Kind::Chemical) => {
            let term = find_most_probable(&|candidate| is_exact_term(name, candidate));
            (term, term.map(|_| "the ranker doubts all, but a vocabulary has this very name"))
        }
        (None, None) if name.is_family() && species_probability >= DEFAULT_THRESHOLD => {
            let selected = find_most_probable(&is_majority_sense);
            let rule = selected.map(|_| "it is a family, for which corpora mostly give this gene");
            return Decision { selected, probabilities, rule, is_family: true };
        }
        (None, ranked) => (ranked, None),
    };
    let is_family = selected.is_some_and(|index| {
        probabilities[index] < SINGLE_GENE_THRESHOLD
            && represents_family(ranking, candidates[index].best, mentions)
    });
    Decision { selected, probabilities, rule, is_family }
}

/// Returns the index of the first candidate with the highest key. A key of `None` is ineligible.
fn find_best_index<Key: PartialOrd>(
    ranking: &CandidateRanking,
    get_key: impl Fn(usize, &MergedCandidate) -> Option<Key>,
) -> Option<usize> {
    let candidates = ranking.candidates.iter().enumerate();
    let keys =
        candidates.filter_map(|(index, candidate)| Some((index, get_key(index, candidate)?)));
    keys.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}

fn get_threshold(
    CandidateRanking { context, name, .. }: &CandidateRanking,
    candidate: &Candidate,
) -> f32 {
    match name.kind {
        Kind::Disease => DISEASE_THRESHOLD,
        Kind::Gene if context.cited_genes.is_empty() && context.vocabularies.groups_orthologs() => {
            GENE_THRESHOLD
        }
        Kind::Gene if context.cited_genes.is_empty() => DEFAULT_THRESHOLD,
        Kind::Gene if candidate.evidence.match_type == MatchType::Cited => CITATION_ONLY_THRESHOLD,
        Kind::Gene if context.is_cited(&candidate.id) => CITED_THRESHOLD,
        Kind::Gene => UNCITED_THRESHOLD,
        _ => DEFAULT_THRESHOLD,
    }
}

/// "Erysipelas-like erythema" is not erysipelas, and an "eGFR" that is defined as a rate is not a
/// gene.
fn is_excluded(name: &Name, candidate: &MergedCandidate) -> bool {
    match name.kind {
        Kind::Disease => name.text.contains("-like") && !candidate.best.evidence.is_full(),
        Kind::Gene => {
            name.short_form.is_some()
                && candidate.long_form.is_none()
                && MEASURE_ENDINGS.contains(name.last_word())
        }
        _ => false,
    }
}

/// Only the long form counts, since the document's definition of a short form takes precedence.
fn is_user_defined(candidate: &MergedCandidate) -> bool {
    candidate.long_form.is_some_and(|long| long.evidence.is_user_defined && long.taxon.is_none())
}

/// Whether the long form exactly matches an ontology term, or the preferred name of a heading.
fn is_exact_term(name: &Name, candidate: &MergedCandidate) -> bool {
    candidate.long_form.is_some_and(|Candidate { is_rankable, evidence, .. }| {
        (!is_rankable || evidence.is_preferred())
            && matches!(evidence.match_type, MatchType::Exact | MatchType::Rewritten("singular"))
            && (evidence.has_same_case || name.key().len() > MAX_CASE_SENSITIVE_LEN)
    })
}

/// Whether at least half of the corpus documents that contain the name link it to `candidate`.
fn is_majority_sense(candidate: &MergedCandidate) -> bool {
    let Evidence { match_type, sense_count, name_count, .. } = candidate.best.evidence;
    match_type == MatchType::Exact && sense_count > 1 && sense_count >= name_count / 2
}

/// Whether the corpora or the recognizer label the name as a family, and neither an official name
/// nor gene2pubmed shows that it denotes `gene` alone.
fn represents_family(ranking: &CandidateRanking, gene: &Candidate, mentions: &[Mention]) -> bool {
    let CandidateRanking { context, name, .. } = ranking;
    let is_official = gene.evidence.is_exact()
        && matches!(gene.evidence.role, Some(Role::Preferred | Role::Description));
    let is_labelled = name.select_mentions(mentions).all(|mention| mention.is(Kind::GeneFamily));
    (is_labelled || name.symbol_set().is_annotated_as_family())
        && !is_official
        && !context.is_cited(&gene.id)
}

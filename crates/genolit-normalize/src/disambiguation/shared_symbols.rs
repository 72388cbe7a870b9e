//! Rules for a symbol that several well-studied genes share, such as "TAZ". All of this can be tuned.

use std::sync::LazyLock;

use genolit_core::word_list;
use genolit_lexicon::Key;
use rustc_hash::FxHashMap;

use super::ranking::CandidateRanking;
use crate::candidates::Candidate;

/// A gene with this many papers is well studied.
const MIN_PAPERS: u32 = 50;
/// The fraction of the runner-up's probability that counts towards a gene's threshold.
const RUNNER_UP_WEIGHT: f32 = 0.5;
/// The runner-up makes a symbol ambiguous at this fraction of the best gene's probability.
const MIN_RUNNER_UP_FRACTION: f32 = 0.5;
/// A gene with this probability outweighs all others and NIL together, and is never ambiguous.
const MAJORITY: f32 = 0.5;

/// For the key of each listed symbol, the id and the cue words of each of its genes.
static SENSES: LazyLock<FxHashMap<String, Vec<(&str, &str)>>> = LazyLock::new(|| {
    let mut senses: FxHashMap<String, Vec<_>> = FxHashMap::default();
    for line in word_list::lines(include_str!("shared-symbols.tsv")) {
        if let [symbol, id, _, cues] = Vec::from_iter(line.split('\t'))[..] {
            senses.entry(Key::new(symbol).as_str().to_owned()).or_default().push((id, cues));
        }
    }
    senses
});

/// If the document has cue words for just one gene of a listed, undefined symbol, moves the
/// `probabilities` of the symbol's other genes to that one.
pub(super) fn apply_sense_cues(ranking: &CandidateRanking, probabilities: &mut [f32]) {
    let CandidateRanking { context, name, .. } = ranking;
    let Some(senses) = SENSES.get(name.key()) else { return };
    let mut cued =
        senses.iter().filter(|(_, cues)| cues.split(' ').any(|cue| context.stems().contains(cue)));
    let (Some(&(cued_id, _)), None) = (cued.next(), cued.next()) else { return };
    let find_index = |id: &str| ranking.best_matches().position(|gene| gene.id == id);
    let Some(cued_index) = find_index(cued_id).filter(|_| !is_settled(ranking, cued_id)) else {
        return;
    };
    for index in senses.iter().filter_map(|(id, _)| find_index(id)) {
        let probability = std::mem::take(&mut probabilities[index]);
        probabilities[cued_index] += probability;
    }
}

/// Whether a definition, another name or gene2pubmed shows another gene than that of `cued_id`.
fn is_settled(ranking: &CandidateRanking, cued_id: &str) -> bool {
    ranking.name.short_form.is_some()
        || ranking.best_matches().any(|gene| gene.id != cued_id && is_confirmed(ranking, gene))
}

fn is_confirmed(CandidateRanking { context, .. }: &CandidateRanking, gene: &Candidate) -> bool {
    context.is_cited(&gene.id) || context.cooccurring.count_other_names(gene) > 0
}

/// Returns the probability of the best well-studied gene with this symbol, other than that at
/// `best_index`.
fn find_runner_up(ranking: &CandidateRanking, best_index: usize, probabilities: &[f32]) -> f32 {
    let is_well_studied = |Candidate { evidence, paper_count, .. }: &Candidate| {
        evidence.is_exact()
            && evidence.is_symbol
            && evidence.has_same_case
            && *paper_count >= MIN_PAPERS
    };
    let genes = ranking.best_matches().enumerate();
    let others = genes.filter(|&(index, gene)| index != best_index && is_well_studied(gene));
    others.map(|(index, _)| probabilities[index]).fold(0.0, f32::max)
}

/// Returns the probability that is compared with the threshold for the gene at `best_index`.
///
/// A runner-up makes NIL less likely, so it adds to that. But if it is nearly as probable, and
/// nothing else in the document confirms the best gene, the result is zero.
pub(super) fn adjust_probability(
    ranking: &CandidateRanking,
    best_index: usize,
    probabilities: &[f32],
) -> f32 {
    let (best, probability) = (&ranking.candidates[best_index], probabilities[best_index]);
    let runner_up = find_runner_up(ranking, best_index, probabilities);
    let is_ambiguous = ranking.context.vocabularies.groups_orthologs()
        && probability < MAJORITY
        && runner_up >= MIN_RUNNER_UP_FRACTION * probability
        && !best.matches_both_forms()
        && !is_confirmed(ranking, best.best);
    if is_ambiguous { 0.0 } else { probability + RUNNER_UP_WEIGHT * runner_up }
}

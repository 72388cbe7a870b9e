//! Rules for constructions that the claim classifiers have too few examples of.

use std::ops::Range;

use genolit_claim::Stance;
use genolit_core::Mechanism;
use genolit_deppath::{Class, Graph, Tree};

use super::non_arguments::precedes_like;
use super::statements::Claim;
use crate::candidates::set::{CandidateSet, MentionPair};
use crate::candidates::types::TypeTable;
use crate::features::extractor::SentenceAnalysis;

/// The maximum number of words between two mentions, or after the later one, that a rule reads.
const MAX_GAP: usize = 7;
const FORMS_OF_BE: [&str; 6] = ["is", "are", "was", "were", "be", "been"];
const CAUSAL_PHRASES: [[&str; 2]; 4] =
    [["due", "to"], ["caused", "by"], ["secondary", "to"], ["resulting", "from"]];

/// An explicit statement.
pub(super) struct OverrideInput<'a> {
    pair: &'a MentionPair,
    graph: &'a Graph,
    tree: &'a Tree,
    /// The words of the two mentions, in text order.
    words: [Range<usize>; 2],
    /// The odds ratio that the sentence gives for the pair, if its second mention is a disease.
    disease_odds_ratio: Option<f64>,
    /// Whether its second mention is a disease that precedes the first in the text.
    has_leading_disease: bool,
}

impl<'a> OverrideInput<'a> {
    pub(super) fn new(
        types: &TypeTable,
        set: &CandidateSet,
        pair: &'a MentionPair,
        SentenceAnalysis { graph, claims, .. }: &'a SentenceAnalysis,
    ) -> Self {
        let [first, second] = pair.mentions.map(|mention| &set.mentions[mention]);
        let tree = graph.tree();
        let words = [first.span.min(second.span), first.span.max(second.span)]
            .map(|span| tree.words_in(span));
        let statistics = claims
            .statistics(first.span, second.span)
            .filter(|_| types.is_disease(second.type_index));
        Self {
            pair,
            graph,
            tree,
            words,
            disease_odds_ratio: statistics.and_then(|statistics| statistics.odds_ratio),
            has_leading_disease: types.is_disease(second.type_index) && second.span < first.span,
        }
    }
}

/// A claim, and the test for a statement that has it whatever the classifier predicts.
type Override = (Claim, fn(&OverrideInput) -> bool);

/// The first row that applies holds.
const OVERRIDES: [Override; 6] = [
    (Claim::Unrelated, is_paired_otherwise),
    (Claim::Unrelated, is_resemblance),
    (Claim::Unrelated, is_covariate),
    (Claim::Negation, has_null_predicate),
    (Claim::Finding, presupposes_cause),
    (Claim::Finding, is_bare_ratio),
];

pub(super) fn find_override(input: &OverrideInput) -> Option<Claim> {
    OVERRIDES.iter().find(|(_, applies)| applies(input)).map(|&(claim, _)| claim)
}

/// Returns the mechanism that a finding has if the classifier predicts none.
pub(super) fn find_implied_mechanism(input: &OverrideInput) -> Option<Mechanism> {
    match input.disease_odds_ratio {
        Some(..1.0) => Some(Mechanism::Protective),
        Some(_) => Some(Mechanism::Risk),
        None => presupposes_cause(input).then_some(Mechanism::Causal),
    }
}

/// Returns the mechanism of B in "A protected against X, whereas B increased the risk", whatever
/// the classifier predicts: the words between X and B describe A.
pub(super) fn find_contrasted_mechanism(input: &OverrideInput) -> Option<Mechanism> {
    let OverrideInput { tree, words, .. } = input;
    let is_contrast = |word: usize| matches!(tree.lower(word), "while" | "whereas" | "but");
    if !input.has_leading_disease || !(words[0].end..words[1].start).any(is_contrast) {
        return None;
    }
    let following = (words[1].end..words[1].end + MAX_GAP).map(|word| tree.lower(word));
    let clause = Vec::from_iter(following.take_while(|word| !matches!(*word, "," | ";" | "(")));
    let has_any = |cues: &[&str]| clause.iter().any(|word| cues.contains(word));
    // A preposition may introduce another disease.
    if has_any(&["not", "no", "of", "for", "against"]) {
        None
    } else if has_any(&["protective", "protected", "protects"])
        || has_any(&["risk"]) && has_any(&["reduced", "reduces", "decreased", "decreases", "lower"])
    {
        Some(Mechanism::Protective)
    } else {
        let is_increase = has_any(&["increased", "increases", "raised", "raises", "higher"]);
        (is_increase && has_any(&["risk"])).then_some(Mechanism::Risk)
    }
}

/// "A for X and B for Y", for A and Y.
fn is_paired_otherwise(OverrideInput { pair, .. }: &OverrideInput) -> bool {
    pair.is_crossed && pair.stance != Stance::Negated
}

/// "A mutations cause X-like symptoms."
fn is_resemblance(OverrideInput { graph, words, .. }: &OverrideInput) -> bool {
    words.iter().any(|words| precedes_like(graph, words.start))
}

/// "Smoking was associated with X independently of A."
fn is_covariate(OverrideInput { tree, words, .. }: &OverrideInput) -> bool {
    words[1].start.checked_sub(2).is_some_and(|word| {
        matches!(tree.lower(word), "independently" | "regardless" | "irrespective")
            && tree.lower(word + 1) == "of"
    })
}

/// "The association of A with X was nonsignificant."
fn has_null_predicate(OverrideInput { tree, words, .. }: &OverrideInput) -> bool {
    let following = (words[1].end..words[1].end + MAX_GAP).map(|word| tree.lower(word));
    let in_clause = following.take_while(|word| !matches!(*word, "," | ";" | "but" | "and" | "("));
    let mut predicate = in_clause
        .skip_while(|word| !FORMS_OF_BE.contains(word))
        .filter(|word| !FORMS_OF_BE.contains(word) && !matches!(*word, "statistically" | "-"));
    match predicate.next() {
        Some("non") => predicate.next() == Some("significant"),
        word => matches!(word, Some("nonsignificant" | "non-significant" | "insignificant")),
    }
}

/// "We studied patients with X due to A mutations" takes the cause for granted.
fn presupposes_cause(OverrideInput { pair, tree, words, .. }: &OverrideInput) -> bool {
    let between = words[0].end..words[1].start;
    let phrase = [between.start, between.start + 1].map(|word| tree.lower(word));
    matches!(pair.stance, Stance::Aim | Stance::Affirmed)
        && between.len() <= MAX_GAP
        && CAUSAL_PHRASES.contains(&phrase)
        && !(0..words[0].start)
            .any(|word| matches!(tree.lower(word), "whether" | "if" | "suspected"))
}

/// "A and X: OR = 3.7", which has no verb.
fn is_bare_ratio(OverrideInput { pair, tree, .. }: &OverrideInput) -> bool {
    pair.has_ratio
        && pair.stance == Stance::Affirmed
        && tree.is_parsed()
        && (0..tree.len()).all(|word| tree[word].class != Class::Verb)
}

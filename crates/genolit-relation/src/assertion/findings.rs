//! Distinguishes a sentence that states a finding from one in which two mentions only co-occur.
//!
//! A paper on a drug's effect "in patients with asthma" mentions gene and disease together in every
//! other sentence, and claims no relation between them.

use genolit_deppath::{Graph, Path};

use super::non_arguments::{
    has_third_agent, is_list_or_contrast, is_only_measured, mentions_reagent, mentions_resemblance,
};
use super::paths::{MAX_CORE_LENGTH, compute_core_length};
use super::settings::{
    MAX_TARGET_DISTANCE, is_material_modifier, is_study_setting, mentions_treatment,
};
use super::words::WORDS;
use crate::features::reporting::{crosses_clauses, is_reported};

/// A rule's name, and its test of a path and of whether the paper is about a treatment.
type Rule = (&'static str, fn(Path<'_>, bool) -> bool);

/// The rules by which a path states no finding about its two endpoints. If one of them is a disease,
/// the path ends there. The names are features of the claim classifiers.
const RULES: [Rule; 11] = [
    ("long path", |path, _| compute_core_length(path) > MAX_CORE_LENGTH),
    ("not reported", |path, _| !is_reported(path)),
    ("two clauses", |path, _| crosses_clauses(path)),
    ("two subjects", |path, _| connects_two_subjects(path)),
    ("list or contrast", |path, _| is_list_or_contrast(path)),
    ("third agent", |path, _| has_third_agent(path)),
    ("only measured", |path, _| is_only_measured(path)),
    ("reagent", |path, _| mentions_reagent(path)),
    ("resemblance", |path, _| mentions_resemblance(path)),
    ("material", |path, _| is_material_modifier(path)),
    ("study setting", is_study_setting),
];

/// Returns the names of the [`RULES`] that apply to `path`.
pub(super) fn list_matching_rules(
    path: Path<'_>,
    is_treatment_paper: bool,
) -> impl Iterator<Item = &'static str> {
    RULES.iter().filter(move |(_, applies)| applies(path, is_treatment_paper)).map(|rule| rule.0)
}

/// Returns whether the sentence in `graph`, parsed or not, reports a result whose other argument is
/// implicit: "rs123 raised the risk", but neither "was genotyped" nor "was linked with clearance".
pub(super) fn has_implicit_argument(graph: &Graph) -> bool {
    let tree = graph.tree();
    let has_explicit_target = |word: usize| {
        let mut targets = word + 2..word + 2 + MAX_TARGET_DISTANCE;
        graph.is_term(word)
            && tree.lower(word + 1) == "with"
            && !targets.any(|target| WORDS.outcome.has(tree, target))
    };
    // In "were found to be", the result is stated by a later word.
    let reports_discovery = |word: usize| {
        WORDS.discovery.has(tree, word)
            && (graph.is_term(word) || !matches!(tree.lower(word + 1), "to" | "that"))
    };
    (0..tree.len()).any(reports_discovery)
        && !(0..tree.len()).any(has_explicit_target)
        && !mentions_treatment(tree)
}

/// In "A acts, suggesting that X matters", the path runs from one verb's subject to another's.
fn connects_two_subjects(path: Path<'_>) -> bool {
    let find_subject_edge =
        |is_up| path.steps().iter().find(|step| step.up == is_up && step.edge.role.is_subject());
    find_subject_edge(true)
        .zip(find_subject_edge(false))
        .is_some_and(|(up, down)| up.to != down.from)
}

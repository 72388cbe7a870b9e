//! Rules for a mention that occurs in a finding without being one of its arguments.

use genolit_core::Kind;
use genolit_deppath::{Class, Graph, Path, Role, Step};

use super::paths::{MAX_CORE_LENGTH, compute_core_length, find_kind_at, is_within_phrase};
use super::words::WORDS;
use crate::features::reporting::OBSERVATION_WORDS;

/// Returns whether a gene is only a measured quantity, and is not said to be altered, to act or to
/// be associated: "treatment of X neurons raised the level of A".
pub(super) fn is_only_measured(path: Path<'_>) -> bool {
    let (graph, tree, steps) = (path.graph(), path.graph().tree(), path.steps());
    let Some((first, last)) = steps.first().zip(steps.last()) else { return false };
    let implicates_gene = |word| {
        WORDS.genetics.has(tree, word)
            || WORDS.association.has(tree, word)
            || find_kind_at(graph, word) == Some(Kind::Variant)
    };
    let is_agent = steps.iter().any(|step| step.up && step.edge.role.is_subject())
        && path.inner_words().any(|word| graph.is_term(word));
    let count_preposition =
        |word| steps.iter().filter(|step| step.edge.preposition() == Some(word)).count();
    let endpoint_kinds = [first.from, last.to].map(|word| find_kind_at(graph, word));
    let mut context = path.inner_words().chain([first.from.saturating_sub(1), first.from + 1]);
    endpoint_kinds == [Some(Kind::Gene), Some(Kind::Disease)]
        && !steps.iter().all(is_within_phrase)
        && count_preposition("due_to") == 0
        && count_preposition("between") < 2
        && !context.any(|word| word < tree.len() && implicates_gene(word))
        && !(is_agent && compute_core_length(path) < MAX_CORE_LENGTH)
}

/// Returns whether a third gene or chemical is the subject: "B activates A in X" is about B.
pub(super) fn has_third_agent(path: Path<'_>) -> bool {
    let (graph, tree, top) = (path.graph(), path.graph().tree(), path.top());
    let is_agent = |word| matches!(find_kind_at(graph, word), Some(Kind::Gene | Kind::Chemical));
    tree[top].class == Class::Verb
        && !OBSERVATION_WORDS.has(tree, top)
        && !path.steps().iter().any(|step| step.edge.role.is_subject())
        && tree.subject(top).is_some_and(|subject| tree.extent(subject).any(is_agent))
}

/// Returns whether the gene only names a reagent or a control: "an A inhibitor", "anti-A",
/// "wild-type A".
pub(super) fn mentions_reagent(path: Path<'_>) -> bool {
    let (graph, tree) = (path.graph(), path.graph().tree());
    let Some(first) = path.steps().first() else { return false };
    let is_in_own_phrase =
        |step: &&Step| step.up && is_within_phrase(step) && step.edge.role != Role::Apposition;
    let mut heads = path.steps().iter().take_while(is_in_own_phrase).map(|step| step.to);
    let preceding = (0..first.from).rev().skip_while(|&word| graph.is_in_mention(word));
    let prefix = preceding.map(|word| tree.lower(word)).find(|&word| word != "-");
    heads.any(|word| !graph.is_in_mention(word) && WORDS.reagent.has(tree, word))
        || matches!(prefix, Some("anti" | "wild-type" | "wildtype"))
        || first.from >= 3 && tree.lower(first.from - 3) == "wild"
}

/// Returns whether an endpoint is followed by "-like": "X-like symptoms", "A-like tumours".
pub(super) fn mentions_resemblance(path: Path<'_>) -> bool {
    let steps = path.steps();
    let Some((first, last)) = steps.first().zip(steps.last()) else { return false };
    [first.from, last.to].into_iter().any(|endpoint| precedes_like(path.graph(), endpoint))
}

/// Returns whether "-like" follows the mention that contains `word`.
pub(super) fn precedes_like(graph: &Graph, word: usize) -> bool {
    let tree = graph.tree();
    let next = (word + 1..tree.len()).find(|&word| !graph.is_in_mention(word));
    next.is_some_and(|next| tree.lower(next) == "-" && tree.lower(next + 1) == "like")
}

/// Returns whether `path` only lists its endpoints or contrasts them: "A and X", "more X than with
/// A", "an A-independent X", "B raises A to restrain X".
pub(super) fn is_list_or_contrast(path: Path<'_>) -> bool {
    let (graph, tree, steps) = (path.graph(), path.graph().tree(), path.steps());
    let has_role = |role| steps.iter().any(|step| step.edge.role == role);
    let is_list = has_role(Role::Conjunct)
        && !has_role(Role::Apposition)
        && steps.iter().all(|step| is_within_phrase(step) || step.edge.role == Role::Conjunct)
        && !(0..path.top()).any(|word| tree.lower(word) == "between");
    // In "A is a rare X", A is the name of a disease.
    let is_definition =
        steps.iter().map(|step| step.edge.role).eq([Role::Subject, Role::Attribute]);
    let is_contrast = |step: &Step| {
        step.edge.preposition().is_some_and(|word| WORDS.contrast.contains(word))
            || !graph.is_in_mention(step.to) && WORDS.contrast.has(tree, step.to)
    };
    let has_two_effects = steps.array_windows().any(|[first, second]| {
        (first.up, first.edge.role) == (true, Role::Object)
            && (second.up, second.edge.role) == (false, Role::AdverbialClause)
            && !OBSERVATION_WORDS.has(tree, first.to)
    });
    is_list || is_definition || steps.iter().any(is_contrast) || has_two_effects
}

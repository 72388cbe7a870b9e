//! Negation of mentions: whether a sentence says that a finding is absent.

mod classes;
mod scope;

use std::ops::Range;

use genolit_core::{Document, Mention, Span};

use self::classes::TokenClass::{self, *};
use self::classes::classify_tokens;
use self::scope::{find_scope_after, find_scope_before};

/// The maximum token count from the verb to "not" in "had X and Y but not Z", or to an elliptical cue.
const MAX_CONTRAST_DISTANCE: usize = 12;
/// The maximum token count between "none of" and its verb.
const MAX_SUBJECT_LENGTH: usize = 5;

/// Sets `negated` on each of `findings`, which are in text order: whether its sentence says that it
/// is absent. A mention that is already negated, such as "normal hearing", stays so.
///
/// "No seizures" and "seizures: none" negate a mention. "No association with seizures" negates a
/// relation, which [`Claims`](crate::Claims) reports.
pub fn mark_negated_mentions<'a>(
    document: &Document,
    findings: impl IntoIterator<Item = &'a mut Mention>,
) {
    let with_sentence = |mention: &'a mut Mention| (document.sentence_at(mention.span), mention);
    let mut findings: Vec<_> = findings.into_iter().map(with_sentence).collect();
    for group in findings.chunk_by_mut(|left, right| left.0 == right.0) {
        let tokens = group[0].0.map_or(0..0, |index| document.sentences()[index].tokens.clone());
        let get_local_tokens = |span: &Span| {
            let Range { start, end } = document.tokens_in(*span);
            let [start, end] =
                [start, end].map(|token| token.clamp(tokens.start, tokens.end) - tokens.start);
            start..end
        };
        let word_classes = classify_tokens(document, tokens.clone());
        if !word_classes.iter().any(|class| class.is_cue()) {
            group.iter_mut().for_each(|(_, mention)| _ = mention.negated.get_or_insert(false));
            continue;
        }
        let mut classes = word_classes.clone();
        for fragment in group.iter().flat_map(|(_, mention)| get_fragments(mention)) {
            classes[get_local_tokens(fragment)].fill(Finding);
        }
        let negated_tokens = find_negated_tokens(&classes);
        for (_, mention) in group {
            let mut fragments = get_fragments(mention).iter().map(get_local_tokens);
            let is_in_scope = fragments.any(|range| negated_tokens.get(range.start) == Some(&true));
            // "The ears were small, not low set."
            let mut later_fragments = get_fragments(mention)[1..].iter().map(get_local_tokens);
            let follows_not =
                later_fragments.any(|range| classes[..range.start].last() == Some(&Not));
            // "No speech" is itself a finding.
            let has_own_cue = get_fragments(mention).iter().any(|fragment| {
                word_classes[get_local_tokens(fragment)]
                    .iter()
                    .any(|class| matches!(class, Negator | Not))
            });
            let is_negated = (is_in_scope || follows_not) && !has_own_cue;
            mention.negated = Some(is_negated || mention.negated == Some(true));
        }
    }
}

fn get_fragments(mention: &Mention) -> &[Span] {
    match mention.fragments.as_slice() {
        [] => std::slice::from_ref(&mention.span),
        fragments => fragments,
    }
}

fn find_negated_tokens(classes: &[TokenClass]) -> Vec<bool> {
    let mut negated = vec![false; classes.len()];
    for index in 0..classes.len() {
        if let Some(cue_length) = match_trailing_cue(classes, index) {
            negated[find_scope_before(classes, index + 1 - cue_length)].fill(true);
        } else if is_leading_cue(classes, index) {
            negated[find_scope_after(classes, index)].fill(true);
        }
    }
    negated
}

/// Returns the token count of the cue that ends at `index` and negates the findings before it.
fn match_trailing_cue(classes: &[TokenClass], index: usize) -> Option<usize> {
    let is_final = matches!(
        classes.get(index + 1),
        None | Some(Comma | Stop | CloseBracket | Conjunction | Disjunction)
    );
    match classes[..=index] {
        [.., Not, Be, Absent | Excluded] => None,
        [.., Be, Not, Observed | Presence]
        | [.., Finding, Do, Not, Occurring]
        | [.., Having, Be, Absent | Excluded]
        | [.., Be, Adverb, Absent | Excluded]
        | [.., Finding, OpenBracket, Minus, CloseBracket] => Some(3),
        [.., Be, Absent | Excluded] | [.., Finding, Minus, Absence] => Some(2),
        [.., Be, Not, Adverb, Observed] | [.., Having, Not, Be, Observed | Presence] => Some(4),
        _ if !is_final => None,
        // "Y should be considered and X excluded" shares its verb.
        [.., Finding, Excluded] | [.., Finding, Excluded, Out]
            if classes[..index]
                .iter()
                .rev()
                .take(MAX_CONTRAST_DISTANCE)
                .any(|&class| class == Be) =>
        {
            None
        }
        [.., Finding, Absent | Excluded | Negative] => Some(1),
        [.., Finding, Be, Negative]
        | [.., Finding, Excluded, Out]
        | [.., Finding, Comma | Minus, Excluded]
        | [.., Finding, Not, Observed]
        | [.., Finding, Colon | OpenBracket, Negator | Not | Absent | Excluded | Negative]
        | [.., Finding, Colon, Minus] => Some(2),
        [.., Finding, Colon | OpenBracket, Not, Observed]
        | [.., Finding, Colon | OpenBracket | Comma | Minus, Excluded, Out] => Some(3),
        _ => None,
    }
}

/// Returns whether `classes` end in "none of" and a noun phrase.
fn has_negative_subject(classes: &[TokenClass]) -> bool {
    let noun_phrase = classes.iter().rev().take(MAX_SUBJECT_LENGTH);
    let length = noun_phrase.take_while(|class| matches!(class, Plain | ScopeEnd)).count();
    matches!(classes[..classes.len() - length], [.., Not | Negator, Preposition]) && length > 0
}

/// Returns whether a cue that negates the following findings ends at `index`.
fn is_leading_cue(classes: &[TokenClass], index: usize) -> bool {
    match classes[..=index] {
        // "With or without", "not ruled out" and "was ruled out" negate nothing that follows.
        [.., Preposition, Conjunction | Disjunction, Negator] | [.., Not | Be, Excluded, Out] => {
            false
        }
        [.., Negator]
        | [.., Absence | Negative, Preposition]
        | [.., Excluded, Out]
        | [.., Not, Having]
        | [.., Not, Observed, Preposition]
        | [.., Not, Plain | Adverb | To, Having]
        | [.., Not, RaisingVerb, To, Having]
        | [.., Not, Do, ScopeEnd, Having]
        | [.., Not, Do, Plain, Plain, Having] => true,
        // "None of the three affected children had".
        [.., Having] if has_negative_subject(&classes[..index]) => true,
        [.., previous, Excluded] => !matches!(previous, Not | Be),
        // "Had X but not Y" negates Y; "associated with X but not Y" negates a relation.
        [.., Not]
            if matches!(
                classes[index + 1..],
                [Finding, ..] | [RaisingVerb | Adverb, Finding, ..]
            ) =>
        {
            let mut preceding = classes[..index].iter().rev().take(MAX_CONTRAST_DISTANCE);
            let governor = preceding.find(|class| {
                !matches!(class, Finding | Comma | Conjunction | Disjunction | Contrast)
            });
            matches!(governor, Some(Having | Be | Colon))
        }
        _ => false,
    }
}

//! Finds the list of findings that a cue negates.

use std::ops::Range;

use super::classes::TokenClass::{self, *};

/// The maximum number of unclassified words before a negated finding: "no overt clinical X".
const MAX_PLAIN_WORDS: usize = 3;
/// The maximum number of unclassified words in an item of a list that "or" closes.
const MAX_ITEM_WORDS: usize = 6;
/// The maximum token count of a remark in brackets that a list may span.
const MAX_REMARK_LENGTH: usize = 24;

/// Returns the tokens of the list of findings after the cue that ends at `cue_index`.
pub(super) fn find_scope_after(classes: &[TokenClass], cue_index: usize) -> Range<usize> {
    let start = cue_index + 1;
    start..find_list_end(classes, cue_index).max(find_disjunction_end(classes, start))
}

/// Iterates over the tokens from `start` that are outside brackets, with their indices.
fn skip_remarks(classes: &[TokenClass], start: usize) -> impl Iterator<Item = (usize, TokenClass)> {
    let mut index = start;
    std::iter::from_fn(move || {
        while *classes.get(index)? == OpenBracket {
            let mut remark = classes[index..].iter().take(MAX_REMARK_LENGTH);
            let length = remark.position(|class| matches!(class, CloseBracket | Contrast))?;
            index += length + usize::from(classes[index + length] == CloseBracket);
        }
        index += 1;
        Some((index - 1, classes[index - 1]))
    })
}

/// Returns the end of a list whose items are findings with a few modifiers.
fn find_list_end(classes: &[TokenClass], cue_index: usize) -> usize {
    let is_object = matches!(classes[..=cue_index], [.., Be | Having, _] | [.., Excluded]);
    let (mut end, mut previous, mut plain_word_count) = (cue_index + 1, classes[cue_index], 0);
    // What follows a comma is an item only if a conjunction closes the list.
    let (mut comma_count, mut unclosed_end) = (0, 0);
    // The end of the list without what follows its last "and", which may be another clause.
    let mut clause_end = None;
    for (index, class) in skip_remarks(classes, cue_index + 1) {
        match (previous, class) {
            (_, Finding) if comma_count > 0 => unclosed_end = index + 1,
            (_, Finding) => end = index + 1,
            (_, Comma) => (comma_count, plain_word_count) = (comma_count + 1, 0),
            (_, Conjunction | Disjunction | Example) | (Finding | Comma, Not) => {
                (comma_count, plain_word_count, end) = (0, 0, end.max(unclosed_end));
                clause_end = (class == Conjunction).then_some(end);
            }
            (Evidence | Having, Preposition) => plain_word_count = 0,
            (_, Evidence | Minus) => {}
            (_, Having) if index == cue_index + 1 => {}
            _ if class.is_modifier() && plain_word_count < MAX_PLAIN_WORDS => plain_word_count += 1,
            // "She had no X, and Y was seen."
            (Finding, Be) if is_object => return clause_end.unwrap_or(end),
            // "There was no X, Y, Z."
            (Finding, Stop) if is_object && comma_count > 1 => return unclosed_end,
            _ => break,
        }
        previous = class;
    }
    end
}

/// Returns the end of a list that "or" closes, or `start`. Since that word seldom joins affirmed
/// findings, the items may be longer: "no X in the legs, loss of fine motor skills, or Y".
fn find_disjunction_end(classes: &[TokenClass], start: usize) -> usize {
    let (mut end, mut previous, mut word_count) = (start, Comma, 0);
    let (mut has_finding, mut is_closed, mut is_qualifier) = (false, false, false);
    for (index, class) in skip_remarks(classes, start) {
        match (previous, class) {
            // "No X in patients with Y or Z".
            (_, Finding) if is_qualifier && previous != Finding => break,
            (_, Finding) => {
                has_finding = true;
                end = if is_closed { index + 1 } else { end };
            }
            (_, Comma | Disjunction) | (Finding | Comma, Not) => {
                (is_closed, is_qualifier, word_count) = (class != Comma, false, 0);
            }
            (_, Conjunction) if !is_closed => word_count = 0,
            (Evidence, Preposition) | (_, Evidence | Minus) => {}
            (_, Preposition | Locative) if has_finding => is_qualifier = true,
            _ if class.is_modifier() && word_count < MAX_ITEM_WORDS => word_count += 1,
            _ => break,
        }
        previous = class;
    }
    end
}

/// Returns the tokens of the list of findings that ends at `end`. The range is empty if the list
/// only qualifies another noun, as in "mutations in X were absent".
pub(super) fn find_scope_before(classes: &[TokenClass], end: usize) -> Range<usize> {
    let has_verb = matches!(classes[end], Be | Having | Do | Excluded);
    let (mut start, mut last_item_start, mut plain_word_count) = (end, None, 0);
    while let Some(previous) = start.checked_sub(1) {
        match classes[previous] {
            // "X improved and Y was absent."
            Finding if plain_word_count > 0 => break,
            Finding => {}
            Conjunction | Disjunction if start < end && classes[end] != OpenBracket => {
                (last_item_start, plain_word_count) = (last_item_start.or(Some(start)), 0);
            }
            Comma if last_item_start.is_some() => plain_word_count = 0,
            Plain if has_verb && start < end && plain_word_count < MAX_PLAIN_WORDS => {
                plain_word_count += 1;
            }
            CloseBracket if has_verb && let Some(opening) = find_opening(classes, previous) => {
                start = opening;
                continue;
            }
            _ => break,
        }
        start = previous;
    }
    match classes[..start] {
        [.., Evidence, Preposition] => start..end,
        // "She had X, and Y was absent."
        [.., Having | Be] | [.., Having, Preposition] if has_verb => {
            last_item_start.unwrap_or(start)..end
        }
        [.., Preposition] | [.., _, ScopeEnd | Locative | To] if has_verb => end..end,
        _ => start..end,
    }
}

/// Returns the index of the bracket that the one at `closing` closes.
fn find_opening(classes: &[TokenClass], closing: usize) -> Option<usize> {
    (closing.saturating_sub(MAX_REMARK_LENGTH)..closing)
        .rfind(|&index| classes[index] == OpenBracket)
}

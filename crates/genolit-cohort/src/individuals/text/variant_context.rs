//! Reads what the words around a variant say of it: negation, zygosity and parent of origin.

use genolit_core::{AlleleOrigin, Attribute, Zygosity};

use crate::individuals::genotype::{find_origin, match_zygosity};
use crate::individuals::words::{Role, Word, Words};

/// The number of words before a variant in which a negation applies to it.
const NEGATION_WINDOW: usize = 8;
/// The number of words after a negation in which "reported" or a database is its complement.
const COMPLEMENT_WINDOW: usize = 7;
/// The number of words before one of several variants in which an origin applies to it.
const ORIGIN_WINDOW: usize = 3;
/// The maximum distance from "parents" to a negation of their variant, in words.
const MAX_PARENT_DISTANCE: usize = 6;

/// The words of a clause before and after one variant, up to the next one.
pub(super) struct VariantContext<'a> {
    pub(super) preceding: &'a [Word<'a>],
    pub(super) following: &'a [Word<'a>],
    pub(super) has_next: bool,
}

/// Whether the negation that starts `words` only says that a variant is new or rare.
fn is_novelty(words: &[Word]) -> bool {
    let mut complement = words.iter().take(COMPLEMENT_WINDOW);
    complement.any(|word| word.has(Role::Literature) || word.has(Role::Database))
}

impl VariantContext<'_> {
    /// Returns the origin in "a maternally inherited c.5del".
    pub(super) fn find_adjacent_origin(&self) -> Option<Attribute<AlleleOrigin>> {
        let adjacent = &self.preceding[self.preceding.len().saturating_sub(ORIGIN_WINDOW)..];
        find_origin(adjacent.rsplit(|word| word.is(&["and"])).next()?, false)
    }

    pub(super) fn find_nearest_origin(&self) -> Option<Attribute<AlleleOrigin>> {
        // The words just before the next variant describe that one.
        let end = self.following.iter().rposition(|word| self.has_next && word.is(&["and"]));
        let end =
            end.unwrap_or(self.following.len().saturating_sub(usize::from(self.has_next) * 2));
        self.find_adjacent_origin().or_else(|| find_origin(&self.following[..end], false))
    }

    /// Whether the variant is the effect of another on the RNA or, unless it `is_single` in its
    /// sentence, another's second name or a polymorphism beside it.
    pub(super) fn is_no_allele(&self, is_single: bool) -> bool {
        let window = &self.preceding[self.preceding.len().saturating_sub(NEGATION_WINDOW + 2)..];
        let window = window.rsplit(|word| word.is(&["and", "variant", "mutation", "by"])).next();
        let window = window.unwrap_or_default();
        let has_word = |texts: &[&str]| window.iter().any(|word| word.is(texts));
        has_word(&["skipping"])
            && window.last().is_some_and(|word| word.text == "(")
            && self.following.iter().take(NEGATION_WINDOW).any(|word| word.has_prefix("del"))
            || !is_single
                && (has_word(&["polymorphism", "formerly", "equivalent"])
                    || window
                        .array_windows()
                        .any(|[verb, next]| verb.is(&["known", "annotated"]) && next.is(&["as"])))
    }

    pub(super) fn find_zygosity(&self) -> Option<Attribute<Zygosity>> {
        let mut nearest = self.preceding.iter().rev().chain(self.following);
        nearest.find_map(|&word| match_zygosity(word)).or_else(|| {
            self.following.array_windows().find_map(|[preposition, count, noun]| {
                let zygosity = match (count.text, noun.text) {
                    ("one", "allele") => Zygosity::Heterozygous,
                    ("both", "alleles") => Zygosity::Homozygous,
                    _ => return None,
                };
                let evidence = count.span.cover(noun.span);
                preposition.is(&["on", "in"]).then(|| Attribute::new(zygosity, evidence))
            })
        })
    }

    pub(super) fn is_negated(&self) -> bool {
        // In "had no family history and carried" the negation is in another clause.
        let mut is_asserted = false;
        let mut window =
            (0..self.preceding.len()).rev().take(NEGATION_WINDOW).take_while(|&index| {
                let word = self.preceding[index];
                is_asserted |= word.is_result() || word.is(&["a", "an"]);
                !(is_asserted && word.is(&["and", ",", ";", "who"]))
            });
        // The verb of "the variant found in her has not been reported" is "found".
        let mut predicate = self.following.iter().enumerate().take_while(|(_, word)| {
            !word.is(&["which", "that", "and", "found", "identified", "detected"])
        });
        window.any(|index| {
            self.preceding[index].has(Role::Negation) && !is_novelty(&self.preceding[index..])
        }) || predicate.any(|(index, word)| {
            word.is(&["not", "negative"]) && !is_novelty(&self.following[index..])
        }) && !self.preceding.iter().any(|word| word.has(Role::Detection))
    }
}

/// Returns the origin of the variant at `position` in "from her mother and father, respectively".
pub(super) fn find_respective_origin(
    words: &Words,
    position: usize,
) -> Option<Attribute<AlleleOrigin>> {
    let end = words.find_respectively()?;
    let parents = words.slice(end.saturating_sub(MAX_PARENT_DISTANCE + 1), end).iter();
    let origins = Vec::from_iter(parents.filter_map(|word| find_origin(&[*word], true)));
    origins.get(position).filter(|_| origins.len() == 2).cloned()
}

/// Returns the de novo origin that follows from "neither parent carried it" or "absent in her
/// parents", in a sentence about a variant.
pub(super) fn find_parental_absence(words: &Words) -> Option<Attribute<AlleleOrigin>> {
    let is_parents = |index: usize| {
        words.get(index).has(Role::Parents)
            || words.get(index).is(&["parent"])
                && words.get_before(index, 1).is(&["either", "neither"])
    };
    let index = (0..words.len()).find(|&index| is_parents(index))?;
    let is_link = |word: &&Word| {
        word.is_result() && match_zygosity(**word).is_none()
            || word.has(Role::Healthy)
            || word.has(Role::Pronoun)
            || word.is(&["in", "from", "of", "the", "both", "either", "present", "observed"])
            || word.is(&["were", "did", "do", "are"])
    };
    let preceding = words.slice(index.saturating_sub(MAX_PARENT_DISTANCE), index);
    let before = preceding.iter().rev().find(|word| !is_link(word));
    let after = words.slice(index + 1, index + MAX_PARENT_DISTANCE);
    let after = after.split_at(after.iter().take_while(is_link).count()).1;
    let is_absent_after = match after {
        [first, ..] if first.is(&["wild", "wildtype", "negative"]) => true,
        [first, verb, ..] => first.is(&["not"]) && verb.is(&["carry", "harbor", "harbour"]),
        _ => false,
    };
    let cue = before.filter(|word| word.is(&["not", "neither", "absent"]));
    let cue = cue.or(after.first().filter(|_| is_absent_after))?;
    let is_untested = words.items.iter().any(|word| word.is(&["available", "unavailable"]));
    (!is_untested)
        .then(|| Attribute::new(AlleleOrigin::DeNovo, cue.span.cover(words.get(index).span)))
}

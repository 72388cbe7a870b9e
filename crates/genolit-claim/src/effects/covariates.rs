//! Finds the mentions that a result is only adjusted for or compared with.

use crate::Claims;
use crate::lexicon::LEXICON;
use crate::sites::Site;

/// The maximum number of words in a list of covariates.
const MAX_LIST_LENGTH: usize = 40;

/// The maximum number of words between a cue such as "adjusted" and the mention that it introduces.
const MAX_REFERENCE_DISTANCE: usize = 8;

/// The word sets that introduce a covariate or a correlated mention, each with its preposition.
const CONDITIONING_CUES: [(&str, &str); 4] =
    [("@adjusting", "for"), ("@independent", "of"), ("@conditional", "on"), ("@linked", "with")];

impl Claims {
    /// Returns whether a result is only compared with `site` or adjusted for it, as for B in "A had a
    /// higher risk than B (OR 2)" and "A raised the risk after adjustment for B (OR 2)".
    pub(super) fn is_comparator_or_covariate(&self, site: &Site) -> bool {
        let mut before = (0..site.words.start).rev().take(MAX_REFERENCE_DISTANCE);
        let cue = before
            .find(|&word| !self.has_word(word, "@reference-filler") && !self.is_in_mention(word));
        // "Compared with A CC, the TT genotype raised the risk" compares A only with itself.
        let is_candidate = |other: &Site| {
            other.sort == site.sort
                && other.span != site.span
                && self.clause_of(other) == self.clause_of(site)
        };
        let is_cue = |&cue: &usize| {
            self.has_word(cue, "@comparison") && self.sites_near(cue).iter().any(is_candidate)
                || self.is_conditioning_cue(cue)
        };
        cue.filter(is_cue).is_some_and(|cue| !self.is_subject_after_phrase(site, cue))
            || self.is_in_covariate_list(site)
    }

    fn is_word(&self, index: usize, text: &str) -> bool {
        self.words.ids.get(index) == Some(&LEXICON.id(text))
    }

    fn is_conditioning_cue(&self, cue: usize) -> bool {
        CONDITIONING_CUES.iter().any(|&(cues, preposition)| {
            self.has_word(cue, cues) && self.is_word(cue + 1, preposition)
        })
    }

    /// Returns whether `site` is in a list such as "adjusted for age, A, B and C".
    fn is_in_covariate_list(&self, site: &Site) -> bool {
        let adjusting_words = LEXICON.set("@adjusting");
        let mut before = site.words.start.saturating_sub(MAX_LIST_LENGTH)..site.words.start;
        before
            .rfind(|&word| {
                adjusting_words.contains(self.words.ids[word]) && self.is_conditioning_cue(word)
            })
            .and_then(|cue| self.find_covariate_list_end(cue))
            .is_some_and(|end| site.words.start < end)
    }

    /// Returns the index of the punctuation after the list that the word at index `cue` introduces.
    /// A conjunction must close the list. In "adjusted for age, A and B were", its end is unknown.
    fn find_covariate_list_end(&self, cue: usize) -> Option<usize> {
        let follows_verb = self.words.is_finite[..cue].contains(&true);
        let following = (cue + 2..self.words.ids.len()).take(MAX_LIST_LENGTH);
        let mut is_closed = false;
        for word in following.filter(|&word| self.words.bracket[word] == self.words.bracket[cue]) {
            if self.words.is_finite[word] || self.has_word(word, "@phrase-opener") {
                return None;
            } else if self.is_word(word, ".") || self.is_word(word, ";") {
                return (is_closed && follows_verb).then_some(word);
            } else if is_closed && self.is_word(word, ",") {
                // A relative clause may report the covariates' own results.
                return (!self.is_word(word + 1, "which")).then_some(word);
            }
            is_closed |= self.has_word(word, "@conjunction");
        }
        None
    }

    fn is_in_mention(&self, word: usize) -> bool {
        self.sites_near(word).iter().any(|site| site.words.contains(&word))
    }

    /// Returns whether `site` is the subject after an opening phrase that has the word at index `cue`
    /// and lacks its comma, as A is in "After adjusting for B A was associated with X".
    fn is_subject_after_phrase(&self, site: &Site, cue: usize) -> bool {
        let is_comma = |word: usize| self.is_word(word, ",");
        let mut others = self.sites_near(cue).iter();
        let is_opening = others.rfind(|other| other.words.end <= cue).is_none_or(|other| {
            self.clause_of(other) != self.clauses.of(cue) || (other.words.end..cue).any(is_comma)
        });
        let has_complete_phrase =
            (cue + 1..=site.words.start).any(|end| self.ends_reference_phrase(end, site));
        let following = self.words.unbracketed(site.words.end).take(MAX_REFERENCE_DISTANCE);
        let precedes_verb =
            following.take_while(|&word| !is_comma(word)).any(|word| self.words.is_finite[word]);
        is_opening && has_complete_phrase && precedes_verb
    }

    /// Returns whether a covariate or comparator ends before the word at index `end`, and neither that
    /// word nor `site` continues its phrase.
    fn ends_reference_phrase(&self, end: usize, site: &Site) -> bool {
        let ends_mention = self.sites_near(end).iter().any(|other| {
            // A gene and the variant beside it are one noun phrase: "MTHFR C677T".
            let is_compound =
                end == site.words.start && other.side() == site.side() && other.sort != site.sort;
            other.words.end == end && !is_compound
        });
        let is_continued = self.is_word(end, "/")
            || ["@list-separator", "@phrase-link", "@factor-noun"]
                .iter()
                .any(|set| self.has_word(end, set));
        let ends_noun =
            self.has_word(end - 1, "@covariate") || self.has_word(end - 1, "@factor-noun");
        (ends_mention || ends_noun) && !is_continued
    }
}

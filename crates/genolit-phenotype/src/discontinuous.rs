//! Finds names whose words are in two fragments: "the neck was short", "long, smooth philtrum".

use std::ops::Range;

use crate::Ontology;
use crate::search::{Hit, Search};
use crate::word::{Role, Word};

/// The maximum word count of a fragment, fillers included.
const MAX_FRAGMENT_LENGTH: usize = 4;
/// The maximum word count between two fragments.
const MAX_GAP_LENGTH: usize = 8;

/// Appends the discontinuous names of a sentence to `hits`, which holds its other names.
pub(crate) fn add_discontinuous_hits(search: &Search, ontology: &Ontology, hits: &mut Vec<Hit>) {
    hits.retain(|hit| !is_absence_of_finding(search, hit) && !lacks_head(search, hit));
    if hits.len() > 1 {
        remove_misattached_modifiers(search, hits);
    }
    // Each discontinuous name has a descriptor, or is a predicate after a copula.
    if ![Role::Descriptor, Role::Copula, Role::Introducer]
        .iter()
        .any(|&role| search.roles.contains(role))
    {
        return;
    }
    let mut finder = Finder { search, ontology, hits, hit_by_word: vec![None; search.words.len()] };
    (0..finder.hits.len()).rev().for_each(|hit_index| finder.register_hit(hit_index));
    for (index, word) in search.words.iter().enumerate() {
        if word.is(Role::Copula) || word.is(Role::Introducer) && search.get_text(index) == "with" {
            finder.match_predicates(index);
        }
    }
    for (index, word) in search.words.iter().enumerate() {
        if word.is(Role::Descriptor) && word.is(Role::Content) {
            finder.match_attribute(index);
        }
    }
}

/// Removes "small sacral" from the hits of "small sacral dimple". `hits` are sorted by first word.
fn remove_misattached_modifiers(search: &Search, hits: &mut Vec<Hit>) {
    let ranges =
        Vec::from_iter(hits.iter().filter(|hit| hit.gap.is_none()).map(|hit| hit.words.clone()));
    hits.retain(|hit| {
        let Range { start, end } = hit.words;
        let first_later = ranges.partition_point(|range| range.start <= start);
        let is_continued =
            ranges.get(first_later).is_some_and(|next| next.start == start + 1 && next.end > end);
        !(end > start + 1 && is_continued && search.words[start].is(Role::Modifier))
    });
}

/// Returns whether the last conjunct of `hit` only modifies another noun: "short stature and facial
/// features" does not name *Short face*.
fn lacks_head(search: &Search, hit: &Hit) -> bool {
    let Some(gap) = &hit.gap else { return false };
    let last = search.get_text(hit.words.end - 1);
    gap.end + 1 == hit.words.end
        && search.get_text(hit.words.end) != "appearance"
        && ["al", "ic", "ar", "ary"].iter().any(|ending| last.len() > 4 && last.ends_with(ending))
        && search
            .words
            .get(hit.words.end)
            .is_some_and(|next| !next.ends_phrase() && !next.is(Role::Filler))
}

/// Returns whether `hit` reads "absence of X" for a finding X: that is not *Absence seizure*.
fn is_absence_of_finding(search: &Search, hit: &Hit) -> bool {
    let Range { start, end } = hit.words;
    let has_text = |index: usize, expected: &str| {
        search.text[search.words[index].span].eq_ignore_ascii_case(expected)
    };
    let is_finding = |words| search.bag(words).and_then(|bag| search.look_up(bag)).is_some();
    end - start > 2
        && has_text(start, "absence")
        && has_text(start + 1, "of")
        && is_finding(start + 2..end)
}

struct Finder<'a> {
    search: &'a Search<'a>,
    ontology: &'a Ontology,
    hits: &'a mut Vec<Hit>,
    /// For each word, the index of the outermost hit that includes it.
    hit_by_word: Vec<Option<usize>>,
}

impl Finder<'_> {
    fn register_hit(&mut self, hit_index: usize) {
        let hit = &self.hits[hit_index];
        for index in hit.words.clone().filter(|&index| hit.has_word(index)) {
            self.hit_by_word[index] = Some(hit_index);
        }
    }

    /// Returns whether a noun phrase can end before the word at `index`.
    fn is_phrase_end(&self, index: usize) -> bool {
        self.search.words.get(index).is_none_or(|word| {
            word.ends_phrase()
                || word.is(Role::Filler)
                || self.search.get_text(index).ends_with("ly")
        })
    }

    /// Matches the subject before the copula at `copula_index` with each predicate after it:
    /// "ears are small and not low set".
    fn match_predicates(&mut self, copula_index: usize) {
        let words = self.search.words;
        let subject_end = self.skip_abbreviation_before(copula_index);
        let is_name_word =
            |word: &&Word| word.is(Role::Content) && !word.ends_phrase() || word.is(Role::Filler);
        let subject = words[..subject_end].iter().rev().take(MAX_FRAGMENT_LENGTH);
        let subject_start = subject_end - subject.take_while(is_name_word).count();
        if subject_start == subject_end {
            return;
        }
        // In "expression in the liver was increased", the liver is not the subject.
        let is_subject_start = |&start: &usize| {
            let before =
                words[..start].iter().rev().take(2).take_while(|word| word.is(Role::Filler));
            !before.into_iter().any(|word| is_preposition(&self.search.text[word.span]))
        };
        let subject_starts: Vec<_> =
            (subject_start..subject_end).filter(is_subject_start).collect();

        let mut start = copula_index + 1;
        while let Some(word) = words.get(start).filter(|_| start <= subject_end + MAX_GAP_LENGTH) {
            let ends = (start + 1..=words.len().min(start + MAX_FRAGMENT_LENGTH)).rev();
            let matched_end = ends.into_iter().find(|&end| {
                self.is_phrase_end(end)
                    && !words.get(end).is_some_and(|next| next.is(Role::Copula))
                    && !matches!(self.search.get_text(end), "from" | "by" | "for" | "of")
                    && subject_starts.iter().any(|&subject_start| {
                        self.add_predicate(subject_start..subject_end, start..end)
                    })
            });
            let is_skippable = word.is_separator()
                || word.is_any(&[Role::Descriptor, Role::Modifier, Role::Negation])
                || word.is(Role::Copula) && !word.is_punctuation()
                || matches!(self.search.get_text(start), "a" | "an" | "to");
            start = match matched_end {
                Some(end) => end,
                None if is_skippable => start + 1,
                None => break,
            };
        }
    }

    /// Returns the index of the bracket in "kinase (CK) was" for that of "was", or else `index`.
    fn skip_abbreviation_before(&self, index: usize) -> usize {
        let is_bracketed = index >= 3
            && self.search.get_text(index - 1) == ")"
            && self.search.get_text(index - 3) == "(";
        if is_bracketed { index - 3 } else { index }
    }

    fn add_predicate(&mut self, subject: Range<usize>, predicate: Range<usize>) -> bool {
        // "Seizures were absent" is a negation, and "tumors were increased" names no other term.
        let is_finding = self.hit_by_word[subject.end - 1]
            .is_some_and(|hit_index| self.hits[hit_index].words.end == subject.end);
        let is_modifier = self.search.words[predicate.start].is(Role::Modifier);
        (!is_finding || is_modifier) && self.add_hit(subject, predicate, false)
    }

    /// Matches the descriptor at `start` with a later head: "long, smooth philtrum", "atrophy of
    /// the calf muscles".
    fn match_attribute(&mut self, start: usize) {
        let words = self.search.words;
        if self.hit_by_word[start].is_some() {
            return;
        }
        let (mut noun_count, mut is_coordinated) = (0, false);
        for head_start in start + 2..words.len().min(start + MAX_GAP_LENGTH) {
            let (previous, skipped) = (&words[head_start - 2], &words[head_start - 1]);
            if skipped.is_separator() && (previous.is(Role::Descriptor) || previous.is_separator())
            {
                is_coordinated = true;
            } else if skipped.is(Role::Filler) {
                let is_genitive =
                    self.search.get_text(start + 1) == "of" && head_start <= start + 3;
                if !is_genitive {
                    return;
                }
            } else if skipped.ends_phrase() {
                return;
            } else if !skipped.is_any(&[Role::Descriptor, Role::Modifier, Role::Examination]) {
                noun_count += 1;
            }
            if noun_count > usize::from(!is_coordinated && !words[start].is(Role::Quantifier)) {
                return;
            }
            // "Wide, ears small" has no attribute: the comma must be followed by a descriptor.
            if skipped.is_separator() {
                continue;
            }
            let mut ends =
                (head_start + 1..=words.len().min(head_start + MAX_FRAGMENT_LENGTH)).rev();
            if ends.any(|end| {
                self.is_phrase_end(end) && self.add_hit(start..start + 1, head_start..end, true)
            }) {
                return;
            }
        }
    }

    /// Adds the term that `left` and `right` name together, and returns whether there is one.
    ///
    /// Unless `shares_head`, a word of `right` that is in another hit requires a subtype of it.
    fn add_hit(&mut self, left: Range<usize>, right: Range<usize>, shares_head: bool) -> bool {
        let search = self.search;
        let bags = search.bag(right.clone()).and_then(|bag| Some(bag + search.bag(left.clone())?));
        let Some((Some(term), likeness)) = bags.and_then(|bag| search.look_up(bag)) else {
            return false;
        };
        let is_compatible = |index: usize| {
            self.hit_by_word[index].map(|hit_index| &self.hits[hit_index]).is_none_or(|other| {
                other.term.is_some_and(|other_term| {
                    other_term != term
                        && (shares_head && other.words.start < right.start
                            || self.ontology.is_below(term, other_term))
                })
            })
        };
        if !right.clone().all(is_compatible) {
            return false;
        }
        let (words, gap) = (left.start..right.end, Some(left.end..right.start));
        let hit = Hit { words, gap, term: Some(term), likeness };
        if is_absence_of_finding(search, &hit) {
            return false;
        }
        self.hits.push(hit);
        self.register_hit(self.hits.len() - 1);
        true
    }
}

fn is_preposition(word: &str) -> bool {
    matches!(word, "of" | "in" | "on" | "at")
}

//! Finds names whose words are a subset of a phrase's, or of two related phrases: "atrophy of the
//! left caudate head" names *Caudate atrophy*.
//!
//! A match must include the head of each segment that it spans, so that a word is never taken from
//! the noun that it describes: "small cyst of the kidney" does not name *Renal hypoplasia*.

use std::cmp::Reverse;

use crate::Ontology;
use crate::index::Likeness;
use crate::phrase::{Connector, Phrase, find_list, find_subjects};
use crate::search::{Hit, Search};
use crate::word::{Bag, Role};

/// The maximum number of optional words in one query, which has `2^n` subsets.
const MAX_OPTIONAL_COUNT: usize = 6;
/// The maximum number of conjuncts that share a word.
const MAX_LIST_LENGTH: usize = 8;
/// The maximum number of segments of one phrase that a match spans.
const MAX_SEGMENT_COUNT: usize = 3;

/// The words that a match must and may include, as indices into the sentence.
#[derive(Clone, Default)]
struct Query {
    required: Vec<usize>,
    optional: Vec<usize>,
}

impl Query {
    fn join(mut self, other: &Self) -> Self {
        self.required.extend(&other.required);
        self.optional.extend(&other.optional);
        self
    }
}

/// Appends the subset matches of a sentence to `hits`, which holds its other names.
pub(crate) fn add_subset_hits(
    search: &Search,
    phrases: &[Phrase],
    ontology: &Ontology,
    hits: &mut Vec<Hit>,
) {
    let mut finder =
        Finder { search, ontology, hits, hits_by_word: vec![Vec::new(); search.words.len()] };
    (0..finder.hits.len()).for_each(|hit_index| finder.register_hit(hit_index));
    phrases.iter().for_each(|phrase| finder.match_phrase(phrase));
    for index in 0..phrases.len() {
        finder.match_shared_start(phrases, index);
        finder.match_shared_end(phrases, index);
        finder.match_predicates(phrases, index);
    }
}

struct Finder<'a> {
    search: &'a Search<'a>,
    ontology: &'a Ontology,
    hits: &'a mut Vec<Hit>,
    /// For each word, the indices of the hits that include it.
    hits_by_word: Vec<Vec<usize>>,
}

impl Finder<'_> {
    fn register_hit(&mut self, hit_index: usize) {
        let hit = &self.hits[hit_index];
        for index in hit.words.clone().filter(|&index| hit.has_word(index)) {
            self.hits_by_word[index].push(hit_index);
        }
    }

    fn has_role(&self, index: usize, roles: &[Role]) -> bool {
        self.search.words[index].is_any(roles)
    }

    /// Returns the position of the head in `segment`: its last word that is not generic ("caudate
    /// region") and does not start a participle clause ("hypoplasia suggesting").
    fn find_head(&self, segment: &[usize]) -> Option<usize> {
        let starts_clause = |&index: &usize| {
            let word = &self.search.words[index];
            let text = &self.search.text[word.span];
            !word.is(Role::Content) && (text.ends_with("ing") || text.ends_with("ed"))
        };
        let length =
            segment.iter().skip(1).position(starts_clause).map_or(segment.len(), |n| n + 1);
        segment[..length].iter().rposition(|&index| {
            !self.has_role(index, &[Role::Generic, Role::Examination, Role::Modifier])
                && !self.is_adverb(index)
                || self.has_role(index, &[Role::Descriptor])
                || !self.hits_by_word[index].is_empty()
        })
    }

    /// Returns the query that requires the head of each of `segments`.
    fn create_query(&self, segments: &[Vec<usize>]) -> Query {
        let mut query = Query::default();
        for segment in segments {
            let head = self.find_head(segment);
            for (position, &index) in segment.iter().enumerate() {
                if Some(position) == head || self.has_role(index, &[Role::Essential]) {
                    query.required.push(index);
                } else if head.is_none_or(|head| position <= head + 1) {
                    query.optional.push(index);
                }
            }
        }
        query
    }

    /// Returns the queries for the first segment of `segments` with more and more of the others,
    /// longest first.
    fn create_queries(&self, segments: &[Vec<usize>]) -> Vec<Query> {
        let lengths = (1..=segments.len().min(MAX_SEGMENT_COUNT)).rev();
        lengths.map(|length| self.create_query(&segments[..length])).collect()
    }

    fn has_hit(&self, segment: &[usize]) -> bool {
        let head = self.find_head(segment);
        head.is_some_and(|head| !self.hits_by_word[segment[head]].is_empty())
    }

    fn match_phrase(&mut self, phrase: &Phrase) {
        for start in 0..phrase.segments.len() {
            for query in self.create_queries(&phrase.segments[start..]) {
                // Each descriptor of "long slender fingers" may name a term.
                while self.add_best_hit(&query) {}
            }
        }
    }

    /// Matches the later conjuncts of "hypoplasia of the pons and vermis" or "small hands and feet".
    fn match_shared_start(&mut self, phrases: &[Phrase], first_index: usize) {
        let segments = &phrases[first_index].segments;
        let shared = match segments.len().checked_sub(2) {
            Some(position) => self.create_query(&segments[position..=position]),
            None => {
                let (&head, modifiers) = segments[0].split_last().expect("no segment is empty");
                let is_descriptor = |&&index: &&usize| self.has_role(index, &[Role::Descriptor]);
                let required = Vec::from_iter(modifiers.iter().rfind(is_descriptor).copied());
                if self.has_role(head, &[Role::Descriptor]) {
                    return;
                }
                Query { required, optional: Vec::new() }
            }
        };
        if shared.required.is_empty() {
            return;
        }
        for index in find_list(phrases, first_index, MAX_LIST_LENGTH).skip(1) {
            let conjunct = &phrases[index].segments[..1];
            let is_subject =
                phrases.get(index + 1).is_some_and(|next| next.connector == Connector::Copula);
            let has_descriptor = conjunct[0].iter().any(|&word| {
                self.has_role(word, &[Role::Descriptor, Role::Quantifier, Role::Normal])
            });
            if is_subject || has_descriptor || self.has_hit(&conjunct[0]) {
                return;
            }
            self.add_best_hit(&self.create_query(conjunct).join(&shared));
        }
    }

    /// Matches the earlier conjuncts of "motor and speech delay" or "pain and weakness of the legs".
    fn match_shared_end(&mut self, phrases: &[Phrase], index: usize) {
        let list = find_list(phrases, index, MAX_LIST_LENGTH);
        let mut later = phrases[list].iter().skip(1).take(MAX_SEGMENT_COUNT);
        let Some(last) = later.find(|phrase| phrase.list_words().count() > 1) else { return };
        let segments = &phrases[index].segments;
        let own = &segments[segments.len().saturating_sub(2)..];
        let own_end = &own[own.len() - 1];
        // In "hyperlaxity and valgus deformity" the first conjunct is complete.
        if own_end.len() <= 2 && !self.has_hit(own_end) && last.segments[0].len() > 1 {
            let mut shared = last.segments.clone();
            shared[0].remove(0);
            for start in 0..own.len() {
                let own_query = self.create_query(&own[start..]);
                let mut queries = self.create_queries(&shared).into_iter();
                if !own_query.required.is_empty()
                    && queries.any(|query| {
                        !query.required.is_empty() && self.add_best_hit(&query.join(&own_query))
                    })
                {
                    return;
                }
            }
        }
        let is_descriptor =
            own_end.last().is_some_and(|&word| self.has_role(word, &[Role::Descriptor]));
        if is_descriptor
            && last.segments.len() > 1
            && phrases[index + 1].connector == Connector::Conjunction
        {
            let query = self.create_query(&own[own.len() - 1..]);
            self.add_best_hit(&self.create_query(&last.segments[1..2]).join(&query));
        }
    }

    /// Matches each subject with each predicate in "the ears and the nose were small and pointed".
    fn match_predicates(&mut self, phrases: &[Phrase], first_index: usize) {
        if phrases[first_index].connector != Connector::Copula {
            return;
        }
        let Search { text, words, .. } = *self.search;
        let subjects = &phrases[find_subjects(text, words, phrases, first_index, MAX_LIST_LENGTH)];
        let later = phrases[first_index + 1..].iter().take(MAX_LIST_LENGTH);
        let end = first_index + 1 + later.take_while(|phrase| phrase.is_conjunct()).count();
        for index in first_index..end {
            let is_subject =
                phrases.get(index + 1).is_some_and(|next| next.connector == Connector::Copula);
            let predicate = &phrases[index].segments[..1];
            // "…, and contracture of the calf" starts a clause.
            if index > first_index && (is_subject || phrases[index].segments.len() > 1) {
                return;
            }
            // "Face: malar hypoplasia" and "nose: broad nasal bridge" are complete.
            if predicate[0].iter().filter(|&&word| !self.hits_by_word[word].is_empty()).count() > 1
            {
                continue;
            }
            let predicate = self.create_query(predicate);
            for subject in subjects {
                // "Seizures were absent" is a negation, and a predicate has no further predicate.
                if predicate.required.is_empty()
                    || subject.connector == Connector::Copula
                    || self.has_hit(&subject.segments[0])
                {
                    continue;
                }
                let mut queries = self.create_queries(&subject.segments).into_iter();
                queries.any(|query| {
                    !query.required.is_empty() && self.add_best_hit(&query.join(&predicate))
                });
            }
        }
    }

    /// Adds the longest name that `query` allows, and returns whether there is one.
    fn add_best_hit(&mut self, query: &Query) -> bool {
        let words = self.search.words;
        let is_known =
            |&index: &usize| words[index].is(Role::Content) && !words[index].is(Role::Literal);
        if query.required.is_empty() || !query.required.iter().all(is_known) {
            return false;
        }
        let mut optional = Vec::from_iter(query.optional.iter().copied().filter(is_known));
        optional.drain(..optional.len().saturating_sub(MAX_OPTIONAL_COUNT));
        let mut bags = [Bag::default(); 1 << MAX_OPTIONAL_COUNT];
        bags[0] = query.required.iter().fold(Bag::default(), |bag, &index| bag + words[index].bag);
        let candidates = (0..1_usize << optional.len()).filter_map(|mask| {
            if mask > 0 {
                let word = &words[optional[mask.trailing_zeros() as usize]];
                bags[mask] = bags[mask & (mask - 1)] + word.bag;
            }
            let (term, likeness) =
                self.search.look_up(bags[mask]).filter(|_| bags[mask].len > 1)?;
            let selected = optional.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
            let mut indices = Vec::from_iter(selected.map(|(_, &index)| index));
            indices.extend(&query.required);
            indices.sort_unstable();
            let term = term.filter(|&term| self.is_plausible(&indices, term, query))?;
            Some((indices, term, likeness))
        });
        let best = candidates.min_by_key(|(indices, _, likeness)| {
            (Reverse(indices.len()), Reverse(*likeness), indices[indices.len() - 1] - indices[0])
        });
        let Some((indices, term, _)) = best else { return false };
        let gaps = indices.array_windows().map(|[left, right]| left + 1..*right);
        let gaps = gaps.filter(|gap| words[gap.clone()].iter().any(|word| !word.is(Role::Filler)));
        let gap = gaps.max_by_key(ExactSizeIterator::len);
        let words = indices[0]..indices[indices.len() - 1] + 1;
        for index in indices {
            self.hits_by_word[index].push(self.hits.len());
        }
        self.hits.push(Hit { words, gap, term: Some(term), likeness: Likeness::Related });
        true
    }

    /// Returns whether the words at `indices`, a subset of `query`, can name `term`.
    fn is_plausible(&self, indices: &[usize], term: usize, query: &Query) -> bool {
        let is_new = |&index: &usize| {
            let is_qualifier = self.has_role(index, &[Role::Modifier])
                && !self.has_role(index, &[Role::Descriptor]);
            self.hits_by_word[index].is_empty()
                && !is_qualifier
                && !self.has_role(index, &[Role::Generic])
        };
        let is_partial = query.required.len() + query.optional.len() > indices.len();
        let is_compatible = |&index: &usize| {
            self.hits_by_word[index].iter().map(|&hit_index| &self.hits[hit_index]).all(|hit| {
                hit.term.is_some_and(|other| {
                    let is_refinement = self.ontology.is_below(term, other);
                    let is_divided =
                        is_partial && !is_refinement && self.divides_hit(hit, indices, index);
                    other != term && !self.ontology.is_below(other, term) && !is_divided
                })
            })
        };
        indices.iter().any(is_new)
            && indices.iter().all(is_compatible)
            && !self.skips_analyte(indices, query)
    }

    /// Returns whether `indices` take the word at `index` from `hit` to describe another noun: the
    /// valgus of "hallux valgus" says nothing of the foot.
    fn divides_hit(&self, hit: &Hit, indices: &[usize], index: usize) -> bool {
        let is_omitted = |word: usize| {
            hit.has_word(word) && !self.has_role(word, &[Role::Filler]) && !indices.contains(&word)
        };
        let is_descriptor = |&word: &usize| {
            (word == index || !hit.has_word(word)) && self.has_role(word, &[Role::Descriptor])
        };
        hit.words.clone().any(is_omitted) && !indices.iter().any(is_descriptor)
    }

    /// Returns whether `indices` quantify something but skip a part of its name: "elevated liver
    /// iron" is not elevated iron.
    fn skips_analyte(&self, indices: &[usize], query: &Query) -> bool {
        const SKIPPABLE: [Role; 4] =
            [Role::Modifier, Role::Descriptor, Role::Examination, Role::Generic];
        let inner = indices[0]..indices[indices.len() - 1];
        let is_skipped_noun = |index: &usize| {
            inner.contains(index)
                && !indices.contains(index)
                && !self.has_role(*index, &SKIPPABLE)
                && !self.is_adverb(*index)
        };
        indices.iter().any(|&index| self.has_role(index, &[Role::Quantifier]))
            && query.optional.iter().any(is_skipped_noun)
    }

    fn is_adverb(&self, index: usize) -> bool {
        self.search.text[self.search.words[index].span].ends_with("ly")
    }
}

//! Finds the runs of words in one sentence that name a term.

use std::ops::Range;

use crate::index::{Genre, Index, Likeness};
use crate::word::{Bag, Role, RoleSet, Word};

/// The most words in a run, fillers included.
const MAX_RUN: usize = 12;
/// The most words that a coordinated name may leave out, and in each of its two pieces.
const MAX_GAP: usize = 7;
const MAX_PIECE: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Hit {
    pub(crate) words: Range<usize>,
    /// The words that a coordinated or discontinuous name leaves out.
    pub(crate) gap: Option<Range<usize>>,
    /// Absent for a lookalike, which only hides the hits inside it.
    pub(crate) term: Option<usize>,
    pub(crate) likeness: Likeness,
}

impl Hit {
    /// Returns whether the word at `index` is part of the name.
    pub(crate) fn has_word(&self, index: usize) -> bool {
        self.words.contains(&index) && !self.gap.as_ref().is_some_and(|gap| gap.contains(&index))
    }
}

pub(crate) struct Search<'a> {
    pub(crate) index: &'a Index,
    pub(crate) genre: Genre,
    pub(crate) text: &'a str,
    /// Words that no name has are barriers.
    pub(crate) words: &'a [Word],
    pub(crate) roles: RoleSet,
}

impl Search<'_> {
    /// Returns the term whose name is most like `bag`; `None` for a lookalike.
    #[inline]
    pub(crate) fn look_up(&self, bag: Bag) -> Option<(Option<usize>, Likeness)> {
        self.index.look_up(bag, self.genre)
    }

    /// Returns the word at `index`, or an empty string if that is out of range.
    pub(crate) fn get_text(&self, index: usize) -> &str {
        self.words.get(index).map_or("", |word| &self.text[word.span])
    }

    /// Sets `hits` to every match, overlapping ones too.
    pub(crate) fn run(&self, hits: &mut Vec<Hit>) {
        hits.clear();
        for (start, word) in self.words.iter().enumerate() {
            let is_isolated = word.is(Role::Dependent)
                && self
                    .words
                    .get(start + 1)
                    .is_none_or(|next| !next.is_any(&[Role::Content, Role::Filler]));
            if word.is(Role::Content) && !is_isolated {
                self.runs_from(start, hits);
            }
        }
        let unbroken = if self.roles.contains(Role::Conjunction) { hits.len() } else { 0 };
        for first in 0..unbroken {
            // Only the hits nearby can bear on a coordination.
            let nearby = first.saturating_sub(4 * MAX_RUN)..unbroken.min(first + 4 * MAX_RUN);
            let found = self.coordinated_with(&hits[first], &hits[nearby]);
            hits.extend(found);
        }
    }

    fn runs_from(&self, start: usize, hits: &mut Vec<Hit>) {
        let (mut whole, mut without_modifiers) = (Bag::default(), Bag::default());
        for (end, word) in (start + 1..).zip(self.words[start..].iter().take(MAX_RUN)) {
            if word.is(Role::Filler) {
                continue;
            } else if !word.is(Role::Content) {
                return;
            }
            whole = whole + word.bag;
            let is_inner_modifier = word.is(Role::Modifier) && end > start + 1;
            let is_dependent = end == start + 1 && word.is(Role::Dependent);
            let mut found = if is_dependent { None } else { self.look_up(whole) };
            if !is_inner_modifier {
                without_modifiers = without_modifiers + word.bag;
                if found.is_none() && without_modifiers != whole {
                    found = self.look_up(without_modifiers);
                }
            }
            let fits = |&(_, likeness): &_| match &self.words[start..end] {
                [_] => self.stands_alone(start, likeness),
                run => {
                    likeness == Likeness::Singulars || !run.iter().any(|it| it.is(Role::Literal))
                }
            };
            if let Some((term, likeness)) = found.filter(fits) {
                hits.push(Hit { words: start..end, gap: None, term, likeness });
            }
        }
    }

    /// One word is weak evidence: "negative" shares its stem with *Negativism*.
    fn stands_alone(&self, at: usize, likeness: Likeness) -> bool {
        const MEDICAL_ADJECTIVES: [&str; 3] = ["ic", "tensive", "omatous"];
        const BEFORE_A_FINDING: [&str; 9] =
            ["with", "had", "no", "of", "and", "or", ",", "frequent", "recurrent"];
        let word = &self.words[at];
        let text_of = |word: &Word| &self.text[word.span];
        let previous = at.checked_sub(1).map_or("", |previous| text_of(&self.words[previous]));
        match likeness {
            _ if word.is(Role::Ambiguous) && !BEFORE_A_FINDING.contains(&previous) => false,
            Likeness::Singulars => true,
            Likeness::Stems => MEDICAL_ADJECTIVES.iter().any(|it| text_of(word).ends_with(it)),
            Likeness::Meanings | Likeness::Related => false,
        }
    }

    /// Names that share a part of `hit`: its end in "palmar and plantar pits", or its start in
    /// "short fingers and toes". A conjunct that is a finding by itself shares nothing.
    fn coordinated_with(&self, hit: &Hit, nearby: &[Hit]) -> Vec<Hit> {
        let Range { start, end } = hit.words;
        let mut found = Vec::new();
        let mut try_pieces = |left: Range<usize>, right: Range<usize>| {
            let bag = self.bag(left.clone()).zip(self.bag(right.clone()));
            if let Some((term, likeness)) = bag.and_then(|(a, b)| self.look_up(a + b)) {
                let gap = Some(left.end..right.start);
                found.push(Hit { words: left.start..right.end, gap, term, likeness });
            }
        };
        for split in (start + 1..end).filter(|&split| self.words[split].is(Role::Content)) {
            for conjunct_end in self.conjunct_ends_before(start) {
                if !nearby.iter().any(|other| other.words.end == conjunct_end) {
                    let starts = conjunct_end.saturating_sub(MAX_PIECE)..conjunct_end;
                    starts.for_each(|from| try_pieces(from..conjunct_end, split..end));
                }
            }
            let shared_end = (start..split).rfind(|&at| self.words[at].is(Role::Content));
            let shared = start..shared_end.unwrap_or(start) + 1;
            for from in self.conjunct_starts_after(end) {
                if !nearby.iter().any(|other| other.words.start == from) {
                    let ends = from + 1..=self.words.len().min(from + MAX_PIECE);
                    ends.for_each(|to| try_pieces(shared.clone(), from..to));
                }
            }
        }
        found
    }

    /// Where the earlier conjuncts end, if `start` follows a conjunction.
    fn conjunct_ends_before(&self, start: usize) -> impl Iterator<Item = usize> {
        let is_last = start > 0 && self.words[start - 1].is(Role::Conjunction);
        let reach = if is_last { start.saturating_sub(MAX_GAP)..start } else { 0..0 };
        // Beyond the conjunction, only commas belong to the same list.
        let is_in_list =
            move |&at: &usize| at + 1 == start || !self.words[at].is(Role::Conjunction);
        reach.rev().take_while(is_in_list).filter(|&at| self.words[at].is_separator())
    }

    /// Where the later conjuncts start, if a list that closes with a conjunction follows `end`.
    fn conjunct_starts_after(&self, end: usize) -> impl Iterator<Item = usize> {
        let following = &self.words[end..self.words.len().min(end + MAX_GAP)];
        let closing = following.iter().position(|word| word.is(Role::Conjunction));
        let closing = closing.filter(|_| following[0].is_separator());
        (end..closing.map_or(end, |offset| end + offset + 1))
            .filter(|&at| self.words[at].is_separator())
            .filter_map(|at| {
                (at + 1..self.words.len()).find(|&it| !self.words[it].is(Role::Filler))
            })
    }

    /// The bag of a piece that starts and ends with content and has no barrier.
    pub(crate) fn bag(&self, piece: Range<usize>) -> Option<Bag> {
        let words = &self.words[piece];
        let is_piece = words.first()?.is(Role::Content) && words.last()?.is(Role::Content);
        let mut content = words.iter().filter(|word| !word.is(Role::Filler));
        let add = |bag: Bag, word: &Word| {
            (word.is(Role::Content) && !word.is(Role::Literal)).then(|| bag + word.bag)
        };
        content.try_fold(Bag::default(), add).filter(|_| is_piece)
    }
}

//! A sentence read once, and the questions that can be put to it.

use genolit_core::{Mention, Span, Statistics};
use genolit_deppath::Tree;

use crate::Stance;
use crate::clauses::Clauses;
use crate::cues::{self, Cue, CueKind};
use crate::effects::Effects;
use crate::respectively::Respectively;
use crate::sites::{Site, Sites};
use crate::words::Words;

/// What one sentence claims about the pairs of its mentions.
///
/// Keep one per thread and [`load`](Self::load) each sentence into it: the buffers are reused.
/// Questions name mentions by their spans, in either order.
#[derive(Clone, Debug, Default)]
pub struct Claims {
    pub(crate) sites: Sites,
    pub(crate) words: Words,
    pub(crate) cues: Vec<Cue>,
    pub(crate) clauses: Clauses,
    pub(crate) effects: Effects,
    respectively: Respectively,
    /// In a sentence that ends with a question mark, the word at which its question starts.
    question: Option<usize>,
}

impl Claims {
    /// Claims of no sentence.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a sentence, parsed or not, with all its mentions. Mentions elsewhere are ignored.
    pub fn load<'a>(&mut self, tree: &Tree, mentions: impl IntoIterator<Item = &'a Mention>) {
        self.sites.place(tree, mentions.into_iter());
        self.words.read(tree, &self.sites);
        self.sites.find_lists(tree, &self.words);
        cues::find(tree, &self.words, &mut self.cues);
        self.clauses.find(tree, &self.words, &self.cues);
        self.respectively.find(tree, &self.words);
        self.effects.find(tree, &self.sites);
        self.question = question_start(tree);
    }

    /// How the sentence stands to a relation between two mentions, if there is one: whether there
    /// is, is the caller's to decide. [`Stance::Unpaired`] unless both mentions were loaded.
    pub fn stance(&self, one: Span, other: Span) -> Stance {
        let Some((first, second)) = self.pair(one, other) else { return Stance::Unpaired };
        match self.stance_of_pair(first, second) {
            Stance::Affirmed if self.question.is_some_and(|at| at <= first.words.start) => {
                Stance::Aim
            }
            Stance::Negated if self.is_mere_setting(first) || self.is_mere_setting(second) => {
                Stance::Unpaired
            }
            Stance::Affirmed if self.has_only_null_effects(first, second) => Stance::Negated,
            stance => stance,
        }
    }

    /// How the sentence stands to a relation between one mention and something that it leaves
    /// unnamed, as in "rs123 showed no association".
    pub fn stance_on(&self, mention: Span) -> Stance {
        self.sites.get(mention).map_or(Stance::Unpaired, |site| self.stance_of_one(site))
    }

    /// The effect size and p-value that the sentence gives for two mentions.
    pub fn statistics(&self, one: Span, other: Span) -> Option<Statistics> {
        let (first, second) = self.pair(one, other)?;

        self.effect_of_pair(first, second)
    }

    /// Returns whether the sentence's first clause takes a finding back, as "this association did not
    /// survive correction" does.
    pub fn is_retraction(&self) -> bool {
        let retraction = self.cues.iter().find(|cue| cue.kind == CueKind::Retract);
        let (verbs, is_finite) = (&self.words.is_finite, |&&is_finite: &&bool| is_finite);
        retraction.is_some_and(|cue| verbs[..cue.words.start].iter().filter(is_finite).count() <= 1)
    }

    /// The two mentions in text order, unless "respectively" parts them.
    fn pair(&self, one: Span, other: Span) -> Option<(&Site, &Site)> {
        let (first, second) = (self.sites.get(one.min(other))?, self.sites.get(one.max(other))?);
        (!self.respectively.parts(&self.sites, first, second)).then_some((first, second))
    }

    pub(crate) fn clause_of(&self, site: &Site) -> usize {
        self.clauses.of(site.words.start)
    }
}

/// "A causes X: a founder effect?" asks only what follows the colon.
fn question_start(tree: &Tree) -> Option<usize> {
    let last = tree.len().checked_sub(1).filter(|&last| tree.lower(last) == "?")?;
    Some((0..last).rfind(|&word| tree.lower(word) == ":").unwrap_or(0))
}

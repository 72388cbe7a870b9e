//! Which of a sentence's effects belong to a pair of mentions.

use genolit_core::{Kind, Statistics};

use super::{Effect, Purpose};
use crate::Claims;
use crate::lexicon::LEXICON;
use crate::scope::starting_in;
use crate::sites::Site;

/// How many words an effect may stand from the later mention of its pair.
const REACH: usize = 80;

/// Why an effect is taken to be a mention's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tie {
    /// It names the mention: "OR 1.5 for A".
    Named,
    /// It follows the mention.
    Follows,
    /// It comes before the mention, which is the least sure.
    Precedes,
}

impl Claims {
    /// The surest of a pair's effects; of equals the first, or the first with a ratio in its run.
    pub(crate) fn effect_of_pair(&self, first: &Site, second: &Site) -> Option<Statistics> {
        let effects = self.effects_of_pair(first, second, Purpose::Statistics);
        let reported = effects.filter(|(effect, _)| {
            effect.statistics().is_some()
                && !self.is_in_unmatched_run(effect, [first, second])
                && ![(first, second), (second, first)].into_iter().any(|(site, other_argument)| {
                    self.is_comparator_or_covariate(site)
                        || self.is_study_population(effect, site)
                        || self.belongs_to_other_conjunct(effect, site, other_argument)
                        || self.belongs_to_covariate(effect, site)
                })
        });
        let best = reported
            .min_by_key(|&(effect, doubt)| (doubt, effect.run_start, effect.estimate.is_none()));
        best?.0.statistics()
    }

    /// Returns whether the word at index `word` is in the lexicon's `set`.
    pub(super) fn has_word(&self, word: usize, set: &str) -> bool {
        LEXICON.set(set).contains(self.words.ids[word])
    }

    /// Returns whether the disease `site` only says who was studied, as in "A was associated with
    /// relapse in X patients (OR 2)". Without another outcome, or against controls, it is about X.
    fn is_study_population(&self, effect: &Effect, site: &Site) -> bool {
        let start = site.words.start.min(effect.word).saturating_sub(REACH);
        let end = self.words.ids.len().min(site.words.end.max(effect.word) + REACH);
        let frequency_words = LEXICON.set("@frequency");
        let precedes_outcome = |cue: usize| {
            self.has_word(cue, "@outcome-cue")
                && (cue + 1..end).find(|&word| !self.has_word(word, "@outcome-filler")).is_some_and(
                    |word| {
                        let is_argument = |other: &Site| {
                            other.words.contains(&word)
                                && (other.span == site.span || other.sort != site.sort)
                        };
                        self.words.bracket[word].is_none()
                            && !["@phrase-opener", "@cohort", "@variant"]
                                .iter()
                                .any(|set| self.has_word(word, set))
                            && !self.sites_near(word).iter().any(is_argument)
                    },
                )
        };
        site.is_setting
            && !self.words.ids[start..end].iter().any(|&id| frequency_words.contains(id))
            && (start..end).any(precedes_outcome)
    }

    /// Returns whether `effect` is one of several that follow a list of another length, as when a
    /// member was not recognized. Its owner is then unknown.
    fn is_in_unmatched_run(&self, effect: &Effect, sites: [&Site; 2]) -> bool {
        let lengths = sites.map(|site| {
            let list = self.sites.list(site);
            let inner =
                starting_in(self.effects.get(Purpose::Statistics), list.words.clone(), |effect| {
                    effect.word
                });
            if inner.is_empty() { list.members } else { 1 }
        });
        effect.run > 1
            && effect.beneficiary.is_none()
            && !lengths.contains(&effect.run)
            && lengths.iter().any(|&length| length > 1)
    }

    /// Returns whether `effect` is in brackets after a factor that is coordinated with `site` and is
    /// no mention of its type, as in "smoking (OR 3.1) and A" and "A and smoking (OR 3.1)".
    ///
    /// The stance does not use this test, because stored relation models read the stance.
    fn belongs_to_other_conjunct(
        &self,
        effect: &Effect,
        site: &Site,
        other_argument: &Site,
    ) -> bool {
        let Some(bracket) = self.words.bracket[effect.word] else { return false };
        let is_separator = |&word: &usize| self.has_word(word, "@list-separator");
        let ends_phrase =
            |&word: &usize| self.words.is_finite[word] || self.has_word(word, "@phrase-opener");
        let unbracketed = |word: &usize| self.words.bracket[*word].is_none();
        // The factor is the phrase before the brackets.
        let before = (0..bracket).rev().take(REACH).filter(unbracketed);
        let factor = before.clone().take_while(|word| !is_separator(word) && !ends_phrase(word));
        let Some(factor_start) = factor.clone().last() else { return false };
        let mut mentions = (self.sites_near(bracket).iter())
            .filter(|other| other.words.start < bracket && other.words.end > factor_start);
        let is_genetic = site.side() == Kind::Gene.name();
        let may_be_shared = match mentions.clone().next() {
            Some(_) => mentions.any(|other| {
                !is_genetic || other.sort == site.sort || other.span == other_argument.span
            }),
            None => factor.clone().any(|word| self.has_word(word, "@variant")),
        };
        if may_be_shared {
            return false;
        }
        let gap = match site.words.start > bracket {
            true => bracket..site.words.start,
            false => site.words.end..factor_start,
        };
        let mut gap = gap.filter(unbracketed);
        gap.clone().any(|word| is_separator(&word)) && !gap.any(|word| ends_phrase(&word))
    }

    /// Returns whether a covariate such as smoking has a better claim to `effect` than `site` has:
    /// "smoking was associated with X (OR 3.1) independently of A". Like the test above, it does not
    /// affect the stance.
    fn belongs_to_covariate(&self, effect: &Effect, site: &Site) -> bool {
        if site.sort == Kind::Disease.name()
            || effect.beneficiary.is_some_and(|word| word <= site.words.start)
        {
            return false;
        }
        let start = if site.words.start < effect.word { site.words.end } else { 0 };
        let mut before = start.max(effect.word.saturating_sub(REACH))..effect.word;
        let is_covariate = |word: usize| {
            self.has_word(word, "@covariate")
                && self.words.bracket[word].is_none()
                && self.clauses.of(word) == self.clauses.of(effect.word)
        };
        // Covariates after "adjusted for" have no effect of their own.
        before
            .find(|&word| is_covariate(word) || self.has_word(word, "@adjustment"))
            .is_some_and(is_covariate)
    }

    /// Whether the numbers themselves deny the relation, as "OR 1.1, 95% CI 0.8-1.4" does.
    pub(crate) fn has_only_null_effects(&self, first: &Site, second: &Site) -> bool {
        let mut effects = self.effects_of_pair(first, second, Purpose::Stance).peekable();
        effects.peek().is_some() && effects.all(|(effect, doubt)| doubt == 0 && effect.is_null())
    }

    /// The effects tied to both mentions, each with how many of those ties are doubtful.
    fn effects_of_pair(
        &self,
        first: &Site,
        second: &Site,
        purpose: Purpose,
    ) -> impl Iterator<Item = (&Effect, usize)> {
        let near = second.words.start.saturating_sub(REACH)..second.words.end + REACH;
        let effects = starting_in(self.effects.get(purpose), near, |effect| effect.word).iter();
        effects.filter_map(move |effect| {
            let clause = self.clauses.of(effect.word);
            let is_elsewhere =
                ![first, second].iter().any(|site| self.is_near_in_clause(site, clause));
            let ties = [
                self.tie(effect, first, second, purpose)?,
                self.tie(effect, second, first, purpose)?,
            ];
            let doubt = ties.iter().filter(|&&tie| tie == Tie::Precedes).count();
            (!is_elsewhere).then_some((effect, doubt))
        })
    }

    /// In "cancer patients with A had shorter survival (HR 1.4)", the ratio is not for cancer.
    fn is_about_another_outcome(&self, effect: &Effect, site: &Site) -> bool {
        let between = self.words.ids.get(site.words.end..effect.word).unwrap_or_default();
        let outcomes = LEXICON.set("@outcome");
        site.sort == Kind::Disease.name() && between.iter().any(|&id| outcomes.contains(id))
    }

    fn is_near_in_clause(&self, site: &Site, clause: usize) -> bool {
        let own = self.clause_of(site);
        let hosts = |outer, inner| {
            let inner = self.clauses.get(inner);
            inner.host == Some(outer) && inner.contrast.is_none()
        };
        own == clause || hosts(clause, own) || hosts(own, clause)
    }

    fn tie(
        &self,
        effect: &Effect,
        site: &Site,
        other_argument: &Site,
        purpose: Purpose,
    ) -> Option<Tie> {
        let (owner, tie) = self.owner(effect, site, other_argument, purpose)?;
        let list = self.sites.list(site);
        let has_own_effects =
            !starting_in(self.effects.get(purpose), list.words.clone(), |effect| effect.word)
                .is_empty();
        // An effect after a whole list is shared by its members, or is one of as many as they are.
        let rank = match effect.run {
            _ if tie == Tie::Named || has_own_effects => owner.rank,
            1 => site.rank,
            run if run == list.members => effect.rank,
            _ => owner.rank,
        };
        let belongs = owner.list == site.list && rank == site.rank;
        (belongs && !self.is_about_another_outcome(effect, site)).then_some(tie)
    }

    /// The mention of the site's sort that an effect is about: that which it names, else the last
    /// before it, else the first after it. Its own clause is searched first.
    fn owner(
        &self,
        effect: &Effect,
        site: &Site,
        other_argument: &Site,
        purpose: Purpose,
    ) -> Option<(&Site, Tie)> {
        const NAMED_WITHIN: usize = 4;
        let is_candidate = |other: &&Site| {
            other.sort == site.sort
                && other.span != other_argument.span
                && (purpose == Purpose::Stance || !self.is_comparator_or_covariate(other))
        };
        let candidates = self.sites_near(effect.word).iter().filter(is_candidate);
        let named = effect.beneficiary.and_then(|word| {
            candidates
                .clone()
                .find(|candidate| (word..word + NAMED_WITHIN).contains(&candidate.words.start))
        });
        let nearest = |clause: Option<usize>| {
            let mut candidates = candidates.clone().filter(|candidate| {
                clause.is_none_or(|clause| self.clause_of(candidate) == clause)
            });
            match candidates.clone().rfind(|candidate| candidate.words.start < effect.word) {
                Some(owner) => Some((owner, Tie::Follows)),
                None => Some((candidates.next()?, Tie::Precedes)),
            }
        };
        named
            .map(|owner| (owner, Tie::Named))
            .or_else(|| nearest(Some(self.clauses.of(effect.word))))
            .or_else(|| nearest(None))
    }
}

//! Which clause speaks for a pair of mentions, and what its cues say.

use std::ops::Range;

use crate::clauses::Clause;
use crate::cues::{Cue, CueKind};
use crate::lexicon::LEXICON;
use crate::sites::Site;
use crate::{Claims, Stance};

/// Cues and mentions count within this many words of a mention, which bounds the work for a pair.
const REACH: usize = 120;

fn around(word: usize) -> Range<usize> {
    word.saturating_sub(REACH)..word + REACH
}

impl Claims {
    pub(crate) fn stance_of_pair(&self, first: &Site, second: &Site) -> Stance {
        let (early, late) = (self.speaking_clause(first), self.speaking_clause(second));
        let said_in = |clause| self.said_in(clause, first.words.start, second.words.start);
        if early == late {
            return self.with_afterthought(said_in(early), second);
        }
        let (said_early, said_late) = (said_in(early), said_in(late));
        if [early, late].iter().any(|&clause| self.clauses.get(clause).contrast.is_some()) {
            return Stance::Negated;
        }
        // A clause that names only one side of the relation borrows the other from its neighbour,
        // and so is the one that speaks of this pair.
        let two_sided = first.side() != second.side();
        let early_is_whole = two_sided && self.names(early, second.side(), first);
        let late_is_whole = two_sided && self.names(late, first.side(), second);
        let stance = match (early_is_whole, late_is_whole) {
            (true, true) if (said_early == Stance::Negated) != (said_late == Stance::Negated) => {
                Stance::Unpaired
            }
            (false, true) if said_early != Stance::Affirmed => said_early,
            _ if said_late == Stance::Affirmed && self.is_within(late, early) => said_early,
            _ => said_late,
        };
        self.with_afterthought(stance, second)
    }

    pub(crate) fn stance_of_one(&self, site: &Site) -> Stance {
        let word = site.words.start;
        let cues = self.cues_near(word).iter().filter(|cue| {
            self.clauses.of(cue.words.start) == self.speaking_clause(site)
                && (cue.reaches(word, word)
                    || matches!(cue.kind, CueKind::Modal | CueKind::Contrast))
        });
        self.with_afterthought(strongest(cues), site)
    }

    /// A mention's clause; but in "early-onset but not late-onset X", the X belongs to both halves.
    fn speaking_clause(&self, site: &Site) -> usize {
        let own = self.clause_of(site);
        let Clause { host: Some(host), contrast: Some(start) } = self.clauses.get(own) else {
            return own;
        };
        let is_contrasted = site.words.start == start
            || self.words.ids.get(start).is_some_and(|&id| LEXICON.set("@opener").contains(id))
            || self
                .sites_near(start)
                .iter()
                .any(|other| other.side() == site.side() && other.words.end < start);
        if is_contrasted { own } else { host }
    }

    fn said_in(&self, clause: usize, first: usize, second: usize) -> Stance {
        strongest(self.cues_near(second).iter().filter(|cue| {
            let own = self.clauses.of(cue.words.start);
            let asks_from_above = cue.kind == CueKind::Question && self.is_within(clause, own);
            (own == clause || asks_from_above) && cue.reaches(first, second)
        }))
    }

    /// A later clause that names nothing may take a claim back ("but this was not significant") or
    /// answer a question ("we screened A in X and found no mutation").
    fn with_afterthought(&self, stance: Stance, last: &Site) -> Stance {
        let is_denial = |cue: &&Cue| match cue.kind {
            CueKind::Retract => true,
            CueKind::DenyAll => stance == Stance::Aim,
            CueKind::Deny => stance == Stance::Aim && cue.is_about_finding,
            _ => false,
        };
        let next_mention = self.sites_near(last.words.start).iter().find(|site| {
            site.words.start >= last.words.end && self.clause_of(site) != self.clause_of(last)
        });
        let later = self.cues_near(last.words.start).iter().filter(|cue| {
            cue.words.start >= last.words.end && self.words.bracket[cue.words.start].is_none()
        });
        let is_denied = next_mention.is_none()
            && later
                .filter(is_denial)
                .any(|cue| self.clauses.of(cue.words.start) != self.clause_of(last));
        if is_denied && stance != Stance::Unpaired { Stance::Negated } else { stance }
    }

    /// "A was not linked to toxicity in cancer patients" denies nothing about cancer.
    pub(crate) fn is_mere_setting(&self, site: &Site) -> bool {
        let is_outcome = |other: &Site| {
            other.sort == site.sort
                && !other.is_setting
                && other.list != site.list
                && self.clause_of(other) == self.clause_of(site)
        };
        site.is_setting && self.sites_near(site.words.start).iter().any(is_outcome)
    }

    fn is_within(&self, inner: usize, outer: usize) -> bool {
        const MAX_DEPTH: usize = 8;
        let hosts = std::iter::successors(Some(inner), |&clause| self.clauses.get(clause).host);
        hosts.take(MAX_DEPTH).any(|clause| clause == outer)
    }

    /// Whether the clause has a mention of this side.
    fn names(&self, clause: usize, side: &str, near: &Site) -> bool {
        let mut sites = self.sites_near(near.words.start).iter();
        sites.any(|site| self.clause_of(site) == clause && site.side() == side)
    }

    pub(crate) fn cues_near(&self, word: usize) -> &[Cue] {
        starting_in(&self.cues, around(word), |cue| cue.words.start)
    }

    pub(crate) fn sites_near(&self, word: usize) -> &[Site] {
        starting_in(self.sites.all(), around(word), |site| site.words.start)
    }
}

fn strongest<'a>(cues: impl Iterator<Item = &'a Cue>) -> Stance {
    cues.map(|cue| cue.kind)
        .max_by_key(|kind| kind.strength())
        .map_or(Stance::Affirmed, CueKind::stance)
}

/// The items, sorted by `start`, that start within these words.
pub(crate) fn starting_in<T>(items: &[T], words: Range<usize>, start: fn(&T) -> usize) -> &[T] {
    let index = |word| items.partition_point(|item| start(item) < word);
    &items[index(words.start)..index(words.end)]
}

//! The cues in a sentence, and which mentions each reaches within its clause.

use std::ops::Range;

use genolit_deppath::Tree;

use crate::Stance;
use crate::lexicon::{LEXICON, PatternMask, UNLISTED};
use crate::words::Words;

/// What a cue says, and how far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CueKind {
    /// Looks like a cue and is none: "not only".
    None,
    /// Asks about all that follows, denials included: "whether".
    Question,
    /// Calls its clause unsettled: "remains unclear".
    Open,
    /// Marks its clause as an aim or method: "we examined".
    Aim,
    /// Makes a guess of its clause: "it is possible that".
    Guess,
    /// Makes a guess of what follows: "may".
    Modal,
    /// Denies its verb: "not".
    Deny,
    /// Denies its clause: "no association".
    DenyAll,
    /// Denies what follows: "without affecting".
    DenyRest,
    /// Denies the mention just after it: "no".
    DenyNext,
    /// Opens a phrase that is denied what the rest is granted: "but not".
    Contrast,
    /// Denies its clause, or the one before if its own names nothing: "did not reach significance".
    Retract,
}

impl CueKind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "none" => Self::None,
            "question" => Self::Question,
            "open" => Self::Open,
            "aim" => Self::Aim,
            "guess" => Self::Guess,
            "modal" => Self::Modal,
            "deny" => Self::Deny,
            "deny-all" => Self::DenyAll,
            "deny-rest" => Self::DenyRest,
            "deny-next" => Self::DenyNext,
            "contrast" => Self::Contrast,
            "retract" => Self::Retract,
            _ => return None,
        })
    }

    pub(crate) fn stance(self) -> Stance {
        match self {
            Self::None => Stance::Affirmed,
            Self::Question | Self::Open | Self::Aim => Stance::Aim,
            Self::Guess | Self::Modal => Stance::Guessed,
            _ => Stance::Negated,
        }
    }

    /// Of several cues that reach a pair, the strongest decides.
    pub(crate) fn strength(self) -> u8 {
        match (self, self.stance()) {
            (Self::Question, _) => 4,
            (_, Stance::Negated) => 3,
            (_, Stance::Aim) => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cue {
    pub(crate) kind: CueKind,
    /// From its first word to its last.
    pub(crate) words: Range<usize>,
    /// Whether it is about a finding, as "not observed" is and "not treated" is not.
    pub(crate) is_about_finding: bool,
    /// Whether a noun such as "association" comes before it.
    follows_relation_noun: bool,
}

impl Cue {
    /// Whether it bears on mentions of its clause that start at these two words.
    pub(crate) fn reaches(&self, first: usize, second: usize) -> bool {
        const NEXT: usize = 3;
        let at = self.words.start;
        match self.kind {
            // A pair on one side of the verb is taken for granted, as in "patients with X and a
            // mutation in A did not respond", unless the clause reports a finding.
            CueKind::Deny if second < at => self.is_about_finding || self.follows_relation_noun,
            CueKind::Deny | CueKind::Contrast if at < first => self.is_about_finding,
            CueKind::Modal if second < at => self.is_about_finding,
            CueKind::Question | CueKind::Modal | CueKind::DenyRest => at < second,
            CueKind::DenyNext => [first, second].iter().any(|word| (at..at + NEXT).contains(word)),
            _ => true,
        }
    }
}

/// Replaces `cues` with those of the sentence, in text order.
pub(crate) fn find(tree: &Tree, words: &Words, cues: &mut Vec<Cue>) {
    const FINDING_WITHIN: usize = 6;
    const NOUN_WITHIN: usize = 30;
    let (findings, nouns) = (LEXICON.set("@finding"), LEXICON.set("@link"));
    cues.clear();
    let (mut word, mask) = (0, LEXICON.select_patterns(&words.ids));
    while word < tree.len() {
        if words.ids[word] == UNLISTED {
            word += 1;
            continue;
        }
        let is_initial = word == 0 || matches!(tree.lower(word - 1), ":" | ",");
        let found =
            LEXICON.cue_at(&words.ids[word..], is_initial, mask).filter(|found| match found.kind {
                CueKind::Contrast => is_contrast(words, word + found.length),
                CueKind::Modal => tree.lower(word + 1) != "not",
                _ => true,
            });
        let Some(found) = found else {
            word += 1;
            continue;
        };
        if found.kind != CueKind::None {
            // "A was, but B was not." leaves its finding unsaid.
            let is_last = matches!(tree.lower(word + found.length), "." | "," | "(" | "");
            let (before, after) = words.ids.split_at(word);
            cues.push(Cue {
                kind: found.kind,
                words: word..word + found.length,
                is_about_finding: is_last
                    || after.iter().take(FINDING_WITHIN).any(|&id| findings.contains(id)),
                follows_relation_noun: before
                    .iter()
                    .rev()
                    .take(NOUN_WITHIN)
                    .any(|&id| nouns.contains(id)),
            });
        }
        // "Not exclude" is no exclusion, but "we did not examine" has a cue in another's gap.
        let is_whole = matches!(found.kind, CueKind::None | CueKind::Guess);
        word += if is_whole { found.length } else { found.solid };
    }
    if let Some(topic) = topic(tree, words) {
        cues.insert(0, topic);
    }
}

/// Whether the "but not" that ends before `next` is a contrast, not the start of a longer cue.
fn is_contrast(words: &Words, next: usize) -> bool {
    let longer = LEXICON.cue_at(&words.ids[next - 1..], false, PatternMask::MAX);
    longer.is_none_or(|longer| longer.kind.stance() == Stance::Negated)
}

/// "Association of A with X", without a verb, is how a title names what was studied.
fn topic(tree: &Tree, words: &Words) -> Option<Cue> {
    const WITHIN: usize = 3;
    let topics = LEXICON.set("@topic");
    let is_topic = words.ids.iter().take(WITHIN).any(|&id| topics.contains(id));
    let may_be_verb =
        |word| words.is_finite[word] || !tree.is_parsed() && tree.lower(word).ends_with("ed");
    (is_topic && !(0..tree.len()).any(may_be_verb)).then_some(Cue {
        kind: CueKind::Aim,
        words: 0..1,
        is_about_finding: false,
        follows_relation_noun: false,
    })
}

//! The subgroups, such as women or smokers, to which a sentence restricts a result.

use std::ops::{BitOr, Range};

use genolit_core::Span;
use genolit_deppath::Tree;

use crate::lexicon::LEXICON;
use crate::sites::Site;
use crate::{Claims, Stance};

/// For each way to stratify a study, the names of each stratum.
const STRATA: [&[&[&str]]; 5] = [
    &[&["men", "male", "males", "boys"], &["women", "female", "females", "girls"]],
    &[
        &["children", "pediatric", "paediatric"],
        &["adults", "adult"],
        &["younger"],
        &["older", "elderly"],
    ],
    &[&["smokers"], &["nonsmokers", "non-smokers", "never"]],
    &[&["premenopausal", "pre-menopausal"], &["postmenopausal", "post-menopausal"]],
    &[
        &["asian", "asians", "chinese", "japanese", "korean", "koreans"],
        &["caucasian", "caucasians", "european", "europeans", "whites"],
        &["african", "africans", "blacks"],
        &["hispanic", "hispanics", "latinos"],
    ],
];
/// A stratum's name is at most this many words after its preposition.
const MAX_PREPOSITION_DISTANCE: usize = 3;
/// Words count within this distance of the first mention, which bounds the work for a pair.
const MAX_WORD_DISTANCE: usize = 120;

/// A set of subgroups, with one bit for each stratum of each stratification.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subgroups([u8; STRATA.len()]);

impl Subgroups {
    /// Every subgroup, as for a result in the whole study population.
    const ALL: Self = Self([u8::MAX; _]);

    /// Returns whether it has no subgroup.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Returns whether it stands for the whole study population.
    pub fn is_unrestricted(self) -> bool {
        self == Self::ALL
    }

    /// Returns whether it has another stratum of a stratification in `negated`, as men is for women.
    /// The whole population has none if several strata are negated.
    pub fn has_alternative_to(self, negated: Self) -> bool {
        self.0.into_iter().zip(negated.0).any(|(own, negated)| {
            negated != 0 && own & !negated != 0 && (own != u8::MAX || negated.is_power_of_two())
        })
    }

    /// Returns the subgroup that the word at index `word` names after "in", "among" or "for", or in a list.
    fn parse_word(tree: &Tree, word: usize) -> Self {
        let mut before =
            (word.saturating_sub(MAX_PREPOSITION_DISTANCE)..word).map(|index| tree.lower(index));
        let is_coordinated = [word.saturating_sub(1), word + 1]
            .iter()
            .any(|&index| matches!(tree.lower(index), "and" | "or" | "nor"));
        // "Never-smokers" and "non-Asians" do not name the stratum of their last word.
        let is_complement = before.clone().any(|other| matches!(other, "never" | "non"));
        if is_complement
            || !is_coordinated && !before.any(|other| matches!(other, "in" | "among" | "for"))
        {
            return Self::default();
        }
        Self(STRATA.map(|strata| {
            let position = strata.iter().position(|names| names.contains(&tree.lower(word)));
            position.map_or(0, |position| 1 << position)
        }))
    }
}

impl BitOr for Subgroups {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

/// The subgroups in which a sentence negates a relation, and those in which it reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SubgroupResults {
    /// Empty if the sentence negates nothing, or negates the relation without restriction.
    pub negated: Subgroups,
    /// Every subgroup if the sentence reports the relation without restriction.
    pub affirmed: Subgroups,
}

impl SubgroupResults {
    /// Returns whether the relation is reported for a subgroup other than the negated ones.
    pub fn is_stratified(self) -> bool {
        self.affirmed.has_alternative_to(self.negated)
    }
}

/// What one clause says about subgroups.
#[derive(Clone, Copy, Default)]
struct ClauseSummary {
    subgroups: Subgroups,
    reports_result: bool,
    /// Whether it has a word that may name another factor or outcome than the mentions.
    has_other_content: bool,
    /// Whether a word such as "adjusted" has occurred, after which a stratum is a covariate.
    has_adjustment: bool,
}

impl Claims {
    /// Returns the subgroups to which the sentence restricts its claims about `mentions`. `tree` must
    /// be the loaded one. A clause reports a result only if it has both mentions or names nothing else, as
    /// "but it was in men" does, and only if the sentence cites no earlier work.
    ///
    /// [`Self::stance`] ignores subgroups, because stored relation models read the stance.
    pub fn find_subgroup_results(&self, tree: &Tree, mentions: &[Span]) -> SubgroupResults {
        let sites = Vec::from_iter(mentions.iter().filter_map(|&span| self.sites.get(span)));
        let center = sites.first().map_or(0, |site| site.words.start);
        let mut results = SubgroupResults::default();
        // What their own clauses report is about other mentions if one of those clauses is negated.
        let (mut own_affirmed, mut is_own_negated) = (Subgroups::default(), false);
        for (clause, summary) in self.summarize_clauses(tree, &sites, center) {
            let is_own = sites.iter().any(|site| self.clause_of(site) == clause);
            let is_candidate = |other: &Site| {
                self.clause_of(other) == clause
                    && sites.iter().any(|site| site.side() == other.side())
            };
            if !is_own && self.sites_near(center).iter().any(is_candidate) {
                continue;
            }
            let cues = self.cues_near(center).iter();
            let mut cues = cues.filter(|cue| self.clauses.of(cue.words.start) == clause);
            let has_both = matches!(sites[..], [left, right] if left.span != right.span)
                && sites.iter().all(|site| self.clause_of(site) == clause);
            let is_unrestricted = is_own && summary.subgroups.is_empty();
            if cues.clone().any(|cue| cue.kind.stance() == Stance::Negated) {
                // In "with Y but not with X in women", the subgroup belongs to both halves.
                if is_unrestricted || is_own && self.clauses.get(clause).contrast.is_some() {
                    return SubgroupResults::default();
                }
                results.negated = results.negated | summary.subgroups;
                is_own_negated |= is_own;
            } else if summary.reports_result
                && cues.next().is_none()
                && (has_both || !summary.has_other_content)
            {
                let subgroups = if is_unrestricted { Subgroups::ALL } else { summary.subgroups };
                let affirmed = if is_own { &mut own_affirmed } else { &mut results.affirmed };
                *affirmed = *affirmed | subgroups;
            }
        }
        if !is_own_negated {
            results.affirmed = results.affirmed | own_affirmed;
        }
        let citation_words = LEXICON.set("@earlier-work");
        if list_nearby_words(tree, center).any(|word| citation_words.contains(self.words.ids[word]))
        {
            results.affirmed = Subgroups::default();
        }
        results
    }

    /// Returns the index and summary of each clause that has a word near the one at index `center`.
    fn summarize_clauses(
        &self,
        tree: &Tree,
        sites: &[&Site],
        center: usize,
    ) -> Vec<(usize, ClauseSummary)> {
        let [result_words, anaphoric_words, adjustment_words] =
            ["@result", "@anaphoric", "@adjustment"].map(|name| LEXICON.set(name));
        let mut summaries: Vec<(usize, ClauseSummary)> = Vec::new();
        for word in list_nearby_words(tree, center) {
            let clause = self.clauses.of(word);
            let position = summaries.iter().rposition(|&(index, _)| index == clause);
            let position = position.unwrap_or_else(|| {
                summaries.push((clause, ClauseSummary::default()));
                summaries.len() - 1
            });
            let summary = &mut summaries[position].1;
            // "But it was in men" leaves its predicate out.
            let is_elliptical = matches!(tree.lower(word), "was" | "is" | "were" | "did" | "does")
                && matches!(tree.lower(word + 1), "in" | "among");
            summary.reports_result |= is_elliptical || result_words.contains(self.words.ids[word]);
            summary.has_adjustment |= adjustment_words.contains(self.words.ids[word]);
            let subgroups = Subgroups::parse_word(tree, word);
            if !summary.has_adjustment {
                summary.subgroups = summary.subgroups | subgroups;
            }
            summary.has_other_content |= tree.lower(word).starts_with(char::is_alphabetic)
                && subgroups.is_empty()
                && self.words.bracket[word].is_none()
                && !anaphoric_words.contains(self.words.ids[word])
                && !sites.iter().any(|site| site.words.contains(&word));
        }
        summaries
    }
}

fn list_nearby_words(tree: &Tree, center: usize) -> Range<usize> {
    center.saturating_sub(MAX_WORD_DISTANCE)..tree.len().min(center + MAX_WORD_DISTANCE)
}

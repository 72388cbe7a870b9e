//! Infers developmental delays from the age at a milestone: "walked at 27 months".

use genolit_core::{Span, word_list};

use crate::index::Index;
use crate::measurement::Measurement;
use crate::quantity::parse_numbers;
use crate::search::Search;
use crate::split::NameSplitter;
use crate::word::Role;

pub(crate) const MILESTONES: &str = include_str!("words/milestones.txt");

/// A later age is that of another event: "difficulty walking at 12 years".
const MAX_MONTHS: f64 = 72.0;
/// The maximum word counts before a milestone and between it and its age.
const MAX_DISTANCE: usize = 8;
/// The words that may join a milestone to its age.
#[rustfmt::skip]
const LINK_WORDS: &[&str] = &[
    "at", "the", "age", "of", "only", "around", "about", "by", "until", "was", "were", "achieved", "independently",
    "unaided", "unassisted", "unsupported", "alone", "without", "support", "up", ":", "(", ")", "months", "years",
];
/// After one of these words, the age is not that at which the skill was acquired.
const LOSS_PREFIXES: [&str; 6] = ["lost", "loss", "stop", "difficult", "unstead", "toe"];

struct Milestone {
    words: &'static str,
    max_normal_months: f64,
    term: usize,
}

pub(crate) struct MilestoneReader {
    milestones: Vec<Milestone>,
}

impl MilestoneReader {
    pub(crate) fn new(index: &Index, splitter: &mut NameSplitter) -> Self {
        let milestones = word_list::lines(MILESTONES).filter_map(|line| {
            let mut columns = line.split(" | ");
            let (words, max_normal_months) = (columns.next()?, columns.next()?.parse().ok()?);
            let term = index.resolve_name(columns.next()?, splitter)?;
            Some(Milestone { words, max_normal_months, term })
        });
        Self { milestones: milestones.collect() }
    }

    pub(crate) fn read_sentence(&self, search: &Search) -> impl Iterator<Item = Measurement> {
        let anchors =
            (0..search.words.len()).filter(|&index| search.words[index].is(Role::Milestone));
        anchors.filter_map(|index| self.read_milestone(search, index))
    }

    fn read_milestone(&self, search: &Search, index: usize) -> Option<Measurement> {
        let Search { text, words, .. } = *search;
        let name = &text[words[index].span];
        let milestone = self.milestones.iter().find(|milestone| {
            milestone.words.split(' ').any(|word| word.eq_ignore_ascii_case(name))
        })?;
        let mut preceding = words[..index].iter().rev().take(MAX_DISTANCE);
        if preceding.any(|word| LOSS_PREFIXES.iter().any(|loss| text[word.span].starts_with(loss)))
        {
            return None;
        }
        let mut following = words[index + 1..].iter().take(MAX_DISTANCE);
        let value = following.find(|word| !LINK_WORDS.contains(&&text[word.span]))?.span;
        let end = words[words.len().min(index + 2 * MAX_DISTANCE) - 1].span.end;
        let number = parse_numbers(&text[value.start..end]).next()?;
        let link = &text[words[index].span.end..value.start];
        let months = number.strip_unit(&["month", "mo", "m"]).map(|rest| (1.0, rest));
        let (unit, rest) = months
            .or_else(|| number.strip_unit(&["year", "yr", "y"]).map(|rest| (12.0, rest)))
            .or_else(|| link.contains("months").then_some((1.0, number.suffix)))?;
        let age = number.value * unit;
        (number.prefix.is_empty() && age > milestone.max_normal_months && age <= MAX_MONTHS).then(
            || {
                let span = Span::new(words[index].span.start, end - rest.len());
                Measurement { span, term: milestone.term, is_normal: false }
            },
        )
    }
}

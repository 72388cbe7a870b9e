//! Odds and hazard ratios, intervals and p-values, and the pairs that they belong to.

mod commas;
mod covariates;
mod lexer;
mod reader;
pub(crate) mod row;
mod ties;

use std::borrow::Cow;

use genolit_core::{Span, Statistics};
use genolit_deppath::Tree;

use crate::sites::Sites;
use commas::replace_decimal_commas;
use lexer::Measure;
use reader::Reader;

/// The longest list of values that is matched to another: "ORs of 1.2 and 1.5, P = 0.1 and 0.01".
const MAX_LISTED: usize = 12;

/// One result as the text gives it.
#[derive(Clone, Debug, Default)]
struct Effect {
    span: Span,
    estimate: Option<(Measure, f64)>,
    interval: Option<[f64; 2]>,
    p_value: Option<f64>,
    /// Whether a mention or some prose parts it from the effect before.
    starts_run: bool,
    /// Its first word.
    word: usize,
    /// Where its run of effects starts, its place in that run, and the run's length.
    run_start: usize,
    rank: usize,
    run: usize,
    /// The word after "for", in "OR 1.5 for A".
    beneficiary: Option<usize>,
}

impl Effect {
    /// Whether it lacks an interval, and its ratio lies in this one.
    fn awaits(&self, [low, high]: [f64; 2]) -> bool {
        self.interval.is_none()
            && self.estimate.is_some_and(|(_, ratio)| (low..=high).contains(&ratio))
    }

    /// Whether it is plainly not significant; authors report a p-value near 0.05 as a trend.
    fn is_null(&self) -> bool {
        const PLAINLY_NULL: f64 = 0.1;
        let spans_one = self
            .statistics()
            .and_then(|found| found.ci)
            .is_some_and(|[low, high]| low < 1.0 && 1.0 < high);
        self.p_value.map_or(spans_one, |p_value| p_value > PLAINLY_NULL)
    }

    fn statistics(&self) -> Option<Statistics> {
        let ratio = |wanted| {
            self.estimate.filter(|&(measure, _)| measure == wanted).map(|(_, value)| value)
        };
        let (odds_ratio, hazard_ratio) = (ratio(Measure::OddsRatio), ratio(Measure::HazardRatio));
        let ci = odds_ratio.or(hazard_ratio).and(self.interval);
        let statistics = Statistics { odds_ratio, hazard_ratio, ci, p_value: self.p_value };
        (statistics != Statistics::default()).then_some(statistics)
    }
}

/// What a sentence's effects are read for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// Stored relation models read the stance, so its rules are frozen.
    Stance,
    /// The reported values. Their rules also know decimal commas and comparators.
    Statistics,
}

/// A sentence's effects in text order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    literal: Vec<Effect>,
    /// Those of the text with points for its decimal commas. `None` if it has no such comma.
    converted: Option<Vec<Effect>>,
}

impl Effects {
    pub(crate) fn find(&mut self, tree: &Tree, sites: &Sites) {
        self.literal.clear();
        self.converted = None;
        if may_give_value(tree.sentence()) {
            read_effects(tree.sentence(), tree, sites, &mut self.literal);
            if let Cow::Owned(text) = replace_decimal_commas(tree.sentence()) {
                read_effects(&text, tree, sites, self.converted.insert(Vec::new()));
            }
        }
    }

    fn get(&self, purpose: Purpose) -> &[Effect] {
        self.converted.as_ref().filter(|_| purpose == Purpose::Statistics).unwrap_or(&self.literal)
    }
}

/// Appends the effects in `text`, which has the byte offsets of the sentence of `tree`.
fn read_effects(text: &str, tree: &Tree, sites: &Sites, effects: &mut Vec<Effect>) {
    let offset = tree[0].span.start;
    let in_document = |span: Span| Span::new(span.start + offset, span.end + offset);
    let has_mention = |span| {
        let (span, all) = (in_document(span), sites.all());
        let before_end = &all[..all.partition_point(|site| site.span.start < span.end)];
        before_end.last().is_some_and(|site| site.span.overlaps(span))
    };
    Reader::read(text, has_mention, effects);
    for run in effects.chunk_by_mut(|_, next| !next.starts_run) {
        let (start, length) = (run[0].span.start, run.len());
        for (rank, effect) in run.iter_mut().enumerate() {
            let words = tree.words_in(in_document(effect.span));
            (effect.run_start, effect.rank, effect.run) = (start, rank, length);
            effect.word = words.start;
            effect.beneficiary = beneficiary(tree, words);
        }
    }
}

/// A quick test that spares most sentences the reading of numbers.
fn may_give_value(sentence: &str) -> bool {
    let is_sign = |bytes: &[u8]| match *bytes {
        [b'=' | b'<' | b'>', ..] | [b'O' | b'H', b'R', _] => true,
        // A fraction or an exponent, or a number after a sign such as "≤".
        [b'.' | b',' | 0x80..=0xff, b'0'..=b'9', _] | [b'0' | b'e' | b'E', b'-', b'0'..=b'9'] => {
            true
        }
        [0x80..=0xff, b' ', b'0'..=b'9'] => true,
        _ => false,
    };
    // Without an early exit, the search for a digit is vectorized.
    sentence.bytes().fold(false, |has_digit, byte| has_digit | byte.is_ascii_digit())
        && (sentence.as_bytes().windows(3).any(is_sign) || sentence.contains(" ratio"))
}

/// The word after a "for" that follows an effect within the same brackets.
fn beneficiary(tree: &Tree, effect: std::ops::Range<usize>) -> Option<usize> {
    let count =
        |signs: [&str; 2]| effect.clone().filter(|&word| signs.contains(&tree.lower(word))).count();
    let unclosed = count(["(", "["]).saturating_sub(count([")", "]"]));
    let next = effect.end + unclosed;
    matches!(tree.lower(next), "for" | "in" | "with").then_some(next + 1)
}

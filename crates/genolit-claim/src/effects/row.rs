//! Reads the effect sizes in a row of a table.

use genolit_core::{Assertion, Statistics};

use super::Effect;
use super::commas::replace_decimal_commas;
use super::lexer::{Lexer, Measure, Token};

const SIGNIFICANCE_LEVEL: f64 = 0.05;
/// A header with one of these words names a test that is not one of association.
const OTHER_TEST_WORDS: [&str; 7] =
    ["hwe", "hardy", "hw", "het", "heterogeneity", "egger", "interaction"];
/// A longer header or cell is prose.
const MAX_TEXT_BYTES: usize = 100;

/// The result that a row of a table reports.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RowResult {
    /// Affirmed if one of its effects is significant, negated if all are plainly null, else hedged.
    pub assertion: Assertion,
    /// The first effect that has that assertion. `None` if the row only says "NS".
    pub statistics: Option<Statistics>,
}

/// Reads the ratios, confidence intervals and p-values in `cells`, each given as header and content.
/// Returns `None` if no interval or p-value shows whether the result is significant.
///
/// ```
/// use genolit_claim::read_row_result;
/// use genolit_core::Assertion;
///
/// let result = read_row_result([("OR (95% CI)", "1.02 (0.91-1.15)"), ("P", "0.73")]).unwrap();
/// assert_eq!(result.assertion, Assertion::Negated);
/// assert_eq!(result.statistics.unwrap().odds_ratio, Some(1.02));
/// ```
pub fn read_row_result<'a>(
    cells: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Option<RowResult> {
    let mut effects = vec![Effect::default()];
    let mut has_null_marker = false;
    for (header, content) in cells {
        let Some(measure) = find_measure(header).filter(|_| content.len() <= MAX_TEXT_BYTES) else {
            continue;
        };
        let content = &*replace_decimal_commas(content);
        let values = match Lexer::new(content).peek() {
            Some(Token::Sign('>' | '≥') | Token::Word("NS" | "ns" | "n" | "N")) => {
                has_null_marker |= measure == Measure::PValue && is_null_marker(content);
                continue;
            }
            Some(Token::Word(_)) => continue,
            _ => Lexer::new(content).filter_map(|(token, _)| match token {
                Token::Number(value, _) => Some(value),
                _ => None,
            }),
        };
        add_values(&mut effects, measure, &Vec::from_iter(values));
    }
    let results = effects.iter().filter_map(|effect| {
        Some(RowResult { assertion: classify_effect(effect)?, statistics: effect.statistics() })
    });
    let null_result = RowResult { assertion: Assertion::Negated, statistics: None };
    results.chain(has_null_marker.then_some(null_result)).min_by_key(RowResult::rank)
}

impl RowResult {
    /// Returns 0 for a significant result, 1 for a borderline one and 2 for a null one. Of several
    /// results for one relation, the first with the lowest rank holds.
    pub const fn rank(&self) -> u8 {
        match self.assertion {
            Assertion::Affirmed => 0,
            Assertion::Hedged => 1,
            Assertion::Negated => 2,
        }
    }
}

fn find_measure(header: &str) -> Option<Measure> {
    let mut words = header.split(|character: char| !character.is_alphabetic());
    if header.len() > MAX_TEXT_BYTES
        || words.any(|word| OTHER_TEST_WORDS.iter().any(|other| word.eq_ignore_ascii_case(other)))
    {
        return None;
    }
    if header.trim() == "or" {
        return Some(Measure::OddsRatio);
    }
    Lexer::new(header).find_map(|(token, _)| match token {
        Token::Name(measure) => Some(measure),
        _ => None,
    })
}

/// Returns whether `content` is "NS", "n.s." or a lower bound such as "> 0.05", and not "N/A".
fn is_null_marker(content: &str) -> bool {
    let content = content.trim();
    content.starts_with(['>', '≥']) || content.replace(['.', ' '], "").eq_ignore_ascii_case("ns")
}

/// Adds `values` to the last of `effects`, or to a new one if the last already has `measure`.
fn add_values(effects: &mut Vec<Effect>, measure: Measure, values: &[f64]) {
    let is_taken = effects.last().is_some_and(|last| match measure {
        Measure::Interval => false,
        Measure::PValue => last.p_value.is_some(),
        _ => last.estimate.is_some(),
    });
    effects.extend(is_taken.then(Effect::default));
    let Some(effect) = effects.last_mut() else { return };
    let bounds = match (measure, values) {
        (Measure::PValue, &[p_value, ..]) => {
            effect.p_value = (p_value > 0.0 && p_value <= 1.0).then_some(p_value);
            return;
        }
        (Measure::Interval, bounds) => bounds,
        (_, [ratio, bounds @ ..]) if *ratio > 0.0 => {
            effect.estimate = Some((measure, *ratio));
            bounds
        }
        _ => return,
    };
    if let &[low, high, ..] = bounds
        && effect.awaits([low, high])
    {
        effect.interval = Some([low, high]);
    }
}

fn classify_effect(effect: &Effect) -> Option<Assertion> {
    let Statistics { ci, p_value, .. } = effect.statistics()?;
    let is_significant = match (p_value, ci) {
        (Some(p_value), _) => p_value <= SIGNIFICANCE_LEVEL,
        (None, Some([low, high])) => low > 1.0 || high < 1.0,
        (None, None) => return None,
    };
    Some(match is_significant {
        true => Assertion::Affirmed,
        false if effect.is_null() => Assertion::Negated,
        false => Assertion::Hedged,
    })
}

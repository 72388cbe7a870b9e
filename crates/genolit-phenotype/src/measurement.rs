//! Infers terms from measurements: "height -3.1 SD", "calcium 1.1 mmol/L (normal 2.2-2.6)".

use std::cmp::Ordering;

use genolit_core::{Span, word_list};
use rustc_hash::FxHashMap;

use crate::index::{Genre, Index, Likeness};
use crate::normal::NormalFindings;
use crate::quantity::{Number, parse_numbers, parse_reference_range};
use crate::search::Search;
use crate::split::NameSplitter;
use crate::word::{Bag, Role, Word, sum_words};

pub(crate) const MEASUREMENTS: &str = include_str!("words/measurements.txt");

/// The maximum word count from a measurand to its value, punctuation included.
const MAX_VALUE_DISTANCE: usize = 22;
/// The maximum word counts of a measurand, of a value with its unit, and of a reference range.
const MAX_NAME_LENGTH: usize = 5;
const MAX_VALUE_LENGTH: usize = 8;
const MAX_RANGE_LENGTH: usize = 16;

const MIN_NORMAL_IQ: f64 = 70.0;
const PRETERM_WEEKS: std::ops::Range<f64> = 22.0..37.0;

/// A term that a measurement implies, or excludes if `is_normal`.
pub(crate) struct Measurement {
    pub(crate) span: Span,
    pub(crate) term: usize,
    pub(crate) is_normal: bool,
}

/// How the values of a measurand are compared with its normal range.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scale {
    Population,
    Iq,
    Gestation,
}

/// A row of `words/measurements.txt`.
#[derive(Clone, Copy)]
struct Measurand {
    scale: Scale,
    /// The terms for a low, normal and high value, then for a low and a high value at birth.
    terms: [Option<usize>; 5],
}

pub(crate) struct MeasurementReader {
    /// By the singulars of a name.
    measurands: FxHashMap<u64, Measurand>,
    /// The words that make the name of an analyte a term's: for a low, normal and high value.
    directions: [Bag; 3],
    /// Words that a term's name has and a text may omit.
    implied_words: [Bag; 4],
}

impl MeasurementReader {
    pub(crate) fn new(index: &Index, splitter: &mut NameSplitter) -> Self {
        let mut measurands = FxHashMap::default();
        for line in word_list::lines(MEASUREMENTS) {
            let mut columns = line.split(" | ");
            let mut next_column = || columns.next().unwrap_or_default();
            let scale = match next_column() {
                "iq" => Scale::Iq,
                "gestation" => Scale::Gestation,
                _ => Scale::Population,
            };
            let names = next_column();
            let terms = std::array::from_fn(|_| index.resolve_name(next_column(), splitter));
            for name in names.split(", ") {
                let key = splitter.hash_phrase(name).singulars;
                measurands.insert(key, Measurand { scale, terms });
            }
        }
        let mut hash = |phrase| splitter.hash_phrase(phrase);
        Self {
            measurands,
            directions: ["decreased", "abnormal", "increased"].map(&mut hash),
            implied_words: ["circulating concentration", "circulating", "", "count"].map(hash),
        }
    }

    pub(crate) fn read_sentence(
        &self,
        search: &Search,
        normal_findings: &NormalFindings,
    ) -> Vec<Measurement> {
        let (mut measurements, mut anchors) = (Vec::new(), Vec::new());
        if !search.roles.contains(Role::Measurand) && !search.roles.contains(Role::Bracket) {
            return measurements;
        }
        for (index, word) in search.words.iter().enumerate() {
            if word.is(Role::Measurand) {
                anchors.push(index);
            } else if word.is(Role::Bracket) {
                measurements.extend(self.read_laboratory_value(search, index, normal_findings));
            }
        }
        if !anchors.is_empty() {
            self.read_growth_values(search, &anchors, &mut measurements);
        }
        measurements
    }

    /// Returns the measurand whose name ends at `last_index`, and the index of its first word.
    fn find_measurand(&self, search: &Search, last_index: usize) -> Option<(usize, Measurand)> {
        let words = search.words;
        (last_index.saturating_sub(2)..=last_index).find_map(|start| {
            let name = &words[start..=last_index];
            if name.iter().any(|word| word.is_punctuation() || word.is(Role::Filler)) {
                return None;
            }
            let measurand = *self.measurands.get(&sum_words(name).singulars)?;
            // "Femur length" and "mean height" are other measurands.
            let is_whole = words[..start].last().is_none_or(|previous| {
                previous.ends_phrase()
                    || previous.is(Role::Filler)
                    || previous.is(Role::Examination)
                    || search.text[previous.span].eq_ignore_ascii_case("birth")
            });
            (is_whole || measurand.scale != Scale::Population).then_some((start, measurand))
        })
    }

    /// Reads the values after `anchors`, the indices of the words that can end a measurand's name.
    fn read_growth_values(
        &self,
        search: &Search,
        anchors: &[usize],
        output: &mut Vec<Measurement>,
    ) {
        let Search { text, words, .. } = *search;
        let birth_index = words.iter().position(|word| {
            ["birth", "born", "birthweight"]
                .iter()
                .any(|cue| text[word.span].eq_ignore_ascii_case(cue))
        });
        // Coordinated measurands share the values that follow the last.
        let is_coordinated = |&left: &usize, &right: &usize| {
            right - left <= MAX_NAME_LENGTH
                && words[left + 1].is_separator()
                && parse_numbers(&text[words[left].span.cover(words[right].span)]).next().is_none()
        };
        let mut groups = anchors.chunk_by(is_coordinated).peekable();
        while let Some(group) = groups.next() {
            let last_index = group[group.len() - 1];
            let limit = groups.peek().map_or(words.len(), |next| next[0]);
            let limit = limit.min(last_index + 1 + MAX_VALUE_DISTANCE * group.len());
            let end = words[limit - 1].span.end;
            let values = &text[words[last_index].span.end..end];
            for (position, &anchor) in group.iter().enumerate() {
                let Some((start, measurand)) = self.find_measurand(search, anchor) else {
                    continue;
                };
                let mut results = parse_numbers(values)
                    .filter_map(|number| compare_value(measurand.scale, number));
                let result = match results.by_ref().take(group.len()).collect::<Vec<_>>().as_slice()
                {
                    all if all.len() == group.len() => all[position],
                    &[shared] if !values.contains('(') => shared,
                    _ => continue,
                };
                let (Some(order), rest) = result else { continue };
                let is_at_birth = birth_index.is_some_and(|index| index <= anchor)
                    || values[..values.len() - rest.len()].contains("at birth");
                let is_at_birth = is_at_birth && measurand.scale == Scale::Population;
                let [low, normal, high, low_at_birth, high_at_birth] = measurand.terms;
                // A normal size at birth, or after a change, does not exclude a growth disorder.
                let terms = match is_at_birth {
                    true => [low_at_birth, None, high_at_birth],
                    false => [low, normal.filter(|_| !values.contains(" from ")), high],
                };
                if let Some(term) = select_by_order(order, terms) {
                    let span = Span::new(words[start].span.start, end - rest.len());
                    output.push(Measurement { span, term, is_normal: order.is_eq() });
                }
            }
        }
    }

    /// Reads an analyte and its value before the reference range that opens at `bracket_index`.
    fn read_laboratory_value(
        &self,
        search: &Search,
        bracket_index: usize,
        normal_findings: &NormalFindings,
    ) -> Option<Measurement> {
        let Search { text, words, .. } = *search;
        let is_numeric = |word: &Word| text.as_bytes()[word.span.start].is_ascii_digit();
        let window = bracket_index.saturating_sub(MAX_VALUE_LENGTH)..bracket_index;
        let mut value_index = window.clone().rfind(|&index| is_numeric(&words[index]))?;
        while value_index > window.start
            && (is_numeric(&words[value_index - 1]) || &text[words[value_index - 1].span] == ".")
            && words[value_index].span.start <= words[value_index - 1].span.end + 1
        {
            value_index -= 1;
        }
        let bracket = words[bracket_index].span;
        let value_text = &text[words[value_index].span.start..bracket.start];
        let mut following = words[bracket_index..].iter().take(MAX_RANGE_LENGTH);
        let closing = following.find(|word| matches!(&text[word.span], ")" | "]"))?.span;
        let range_text = &text[bracket.end..closing.start];
        let range = parse_reference_range(range_text)?;
        let is_labelled = ["normal", "ref", "nv", "n.v", "nr", "n:", "n "]
            .iter()
            .any(|label| range_text.to_ascii_lowercase().starts_with(label));
        let mut numbers = parse_numbers(value_text);
        let value = numbers.next().filter(|_| numbers.next().is_none())?;
        let order = match value.value {
            value if value < *range.start() => Ordering::Less,
            value if value > *range.end() => Ordering::Greater,
            _ => Ordering::Equal,
        };
        // An unlabelled range that includes the value may be a confidence interval.
        let is_clinical = search.genre == Genre::Clinical;
        let has_unit = value.suffix.contains('/') && !range_text.contains('=');
        let is_statistic = range_text.starts_with(['P', 'p']) || range_text.contains("CI");
        if !is_labelled && (is_statistic || !is_clinical && (order.is_eq() || !has_unit)) {
            return None;
        }

        let is_link = |word: &&Word| {
            word.is_any(&[
                Role::Copula,
                Role::Filler,
                Role::Modifier,
                Role::Quantifier,
                Role::Examination,
            ]) || matches!(&text[word.span], "to" | "(" | "," | "=")
        };
        let link = words[..value_index].iter().rev().take(MAX_NAME_LENGTH).take_while(is_link);
        let name_end = value_index - link.count();
        let name = words[..name_end].iter().rev().take(MAX_NAME_LENGTH);
        let name_start = name_end - name.take_while(|word| !word.ends_phrase()).count();
        let name = &words[name_start..name_end];
        // "(25th-50th centile)" is no reference range.
        if name.iter().any(|word| word.is(Role::Measurand)) || range_text.contains("centile") {
            return None;
        }
        // Dropping a word such as "urinary" would name another analyte.
        let start = name.iter().position(|word| {
            !is_link(&word) && !word.is(Role::Normal)
                || word.is(Role::Essential) && !word.is(Role::Normal)
        })?;
        let is_essential = |word: &&Word| !word.is(Role::Examination);
        let direction = select_by_order(order, self.directions);
        let analyte = sum_words(name[start..].iter().filter(is_essential));
        let find_name = |&implied: &Bag| {
            let (term, likeness) = search.look_up(direction + analyte + implied)?;
            (likeness > Likeness::Related).then_some(term)
        };
        let listed = normal_findings.find_listed_term(analyte).filter(|_| order.is_eq());
        let term = listed.or_else(|| self.implied_words.iter().find_map(find_name)?)?;
        Some(Measurement { span: name[start].span.cover(closing), term, is_normal: order.is_eq() })
    }
}

fn select_by_order<T>(order: Ordering, [low, normal, high]: [T; 3]) -> T {
    match order {
        Ordering::Less => low,
        Ordering::Equal => normal,
        Ordering::Greater => high,
    }
}

/// If `number` is a value on `scale`, returns its order relative to the normal range (`None` if
/// that is uncertain) and the text after its unit.
fn compare_value(scale: Scale, number: Number<'_>) -> Option<(Option<Ordering>, &str)> {
    let is_adjacent =
        |links: &[&str]| number.prefix.split_whitespace().all(|word| links.contains(&word));
    match scale {
        Scale::Population => number.compare_with_population(),
        Scale::Iq => {
            let links = ["of", "was", "is", "score", "=", ":", "<", "below", "(", ")"];
            let is_low = number.value < MIN_NORMAL_IQ
                || number.value == MIN_NORMAL_IQ && number.parse_comparator().is_lt();
            let is_score =
                is_adjacent(&links) && number.strip_unit(&["patient", "point", "%"]).is_none();
            is_score.then_some((is_low.then_some(Ordering::Less), number.suffix))
        }
        Scale::Gestation => {
            let rest = number.strip_unit(&["week", "gestational week"])?;
            let is_preterm =
                PRETERM_WEEKS.contains(&number.value) && number.parse_comparator().is_le();
            let is_own_age = number.prefix.ends_with(" at") || is_adjacent(&["in", "the", "after"]);
            Some(((is_preterm && is_own_age).then_some(Ordering::Less), rest))
        }
    }
}

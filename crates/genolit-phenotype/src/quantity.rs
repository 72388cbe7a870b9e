//! Parses the numbers of a measurement: z-scores, percentiles and reference ranges.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

/// The limits of the normal range, as HPO defines it for growth.
const MAX_NORMAL_Z_SCORE: f64 = 2.0;
const NORMAL_PERCENTILES: RangeInclusive<f64> = 3.0..=97.0;

const MINUS_SIGNS: [char; 5] = ['-', '\u{2212}', '\u{2013}', '\u{2010}', '\u{2011}'];

/// An unsigned number and its context.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number<'a> {
    pub(crate) value: f64,
    /// The text before the number, without trailing whitespace.
    pub(crate) prefix: &'a str,
    /// The text after the number.
    pub(crate) suffix: &'a str,
}

/// Returns the numbers of `text`, skipping digits within a word such as "B12".
pub(crate) fn parse_numbers(text: &str) -> impl Iterator<Item = Number<'_>> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            let start = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
            end = start;
            while matches!(bytes[end..], [b'0'..=b'9', ..] | [b'.' | b',', b'0'..=b'9', ..]) {
                end += 1;
            }
            let digits = &text[start..end];
            // A comma separates thousands in "14,020" and decimals in "49,5" and "0,125".
            let has_thousands = !digits.starts_with('0')
                && digits.rsplit_once(',').is_some_and(|(_, last)| last.len() >= 3);
            let value = digits.replace(',', if has_thousands { "" } else { "." }).parse();
            if let Ok(value) = value
                && !text[..start].ends_with(|last: char| last.is_alphabetic() || last == '.')
            {
                return Some(Number {
                    value,
                    prefix: text[..start].trim_end(),
                    suffix: &text[end..],
                });
            }
        }
    })
}

impl<'a> Number<'a> {
    /// Returns whether the number is the upper limit of a range such as "10-25" or "10th to 25th".
    pub(crate) fn ends_range(&self) -> bool {
        let before = self.prefix.strip_suffix(MINUS_SIGNS).or(self.prefix.strip_suffix(" to"));
        before.is_some_and(|before| {
            let before = before.trim_end();
            let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|end| before.strip_suffix(end));
            ordinal.unwrap_or(before).ends_with(|last: char| last.is_ascii_digit())
        })
    }

    /// Returns `Less` after "<" or "below", `Greater` after ">" or "above", and otherwise `Equal`.
    pub(crate) fn parse_comparator(&self) -> Ordering {
        let prefix = self.prefix.trim_end_matches(" the").trim_end_matches(" than");
        let has_any = |words: &[&str]| words.iter().any(|word| prefix.ends_with(word));
        if has_any(&["<", "≤", "<=", "below", "under", "less", "lower", "up to"]) {
            Ordering::Less
        } else if has_any(&[">", "≥", ">=", "above", "over", "greater", "more"]) {
            Ordering::Greater
        } else {
            Ordering::Equal
        }
    }

    /// Returns the text after the number and `units`, if one of them follows as a whole word.
    pub(crate) fn strip_unit(&self, units: &[&str]) -> Option<&'a str> {
        let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|end| self.suffix.strip_prefix(end));
        let suffix = ordinal.unwrap_or(self.suffix).trim_start();
        units.iter().find_map(|unit| {
            let (head, rest) = suffix.split_at_checked(unit.len())?;
            let rest = rest.strip_prefix(['s', 'S']).unwrap_or(rest);
            (head.eq_ignore_ascii_case(unit) && !rest.starts_with(char::is_alphabetic))
                .then_some(rest)
        })
    }

    /// If the number is a z-score or a percentile, returns its order relative to the normal range
    /// (`None` if that is uncertain) and the text after its unit.
    pub(crate) fn compare_with_population(&self) -> Option<(Option<Ordering>, &'a str)> {
        if let Some(rest) = self.strip_unit(&["percentile", "centile", "%ile", "pc"]) {
            return Some((self.compare_percentile(), rest));
        }
        // "<1%" after a size is a percentile too.
        if let Some(rest) =
            self.suffix.strip_prefix('%').filter(|_| self.prefix.ends_with(['<', '>']))
        {
            return Some((self.compare_percentile(), rest));
        }
        let label = self
            .prefix
            .trim_end_matches(|last: char| " =:+<>".contains(last) || MINUS_SIGNS.contains(&last));
        let label = label.trim_end_matches(" of").trim_end_matches(" was");
        let has_label =
            ["Z", " z", "(z", "Z score", "z score", "Z-score", "z-score", "SDS", "SD score"]
                .iter()
                .any(|name| label.ends_with(name));
        let rest = self.strip_unit(&["sd", "s.d", "standard deviation"]);
        rest.or(has_label.then_some(self.suffix)).map(|rest| (self.compare_z_score(rest), rest))
    }

    fn compare_percentile(&self) -> Option<Ordering> {
        let (low, high) = NORMAL_PERCENTILES.into_inner();
        match self.parse_comparator() {
            Ordering::Less => (self.value <= low).then_some(Ordering::Less),
            Ordering::Greater => (self.value >= high).then_some(Ordering::Greater),
            Ordering::Equal if self.value < low => Some(Ordering::Less),
            Ordering::Equal if self.value == low || self.value >= high && self.ends_range() => None,
            Ordering::Equal if self.value > high => {
                (self.value <= 100.0).then_some(Ordering::Greater)
            }
            Ordering::Equal => (self.value < high).then_some(Ordering::Equal),
        }
    }

    /// A number without a sign is uncertain: it may be a spread, or its sign may have been lost.
    fn compare_z_score(&self, rest: &str) -> Option<Ordering> {
        let unsigned = self.prefix.strip_suffix(MINUS_SIGNS).or(self.prefix.strip_suffix('+'));
        let direction = match rest.split_whitespace().next() {
            _ if unsigned.is_some_and(|text| text.ends_with(['/', '+'])) => return None,
            _ if unsigned
                .is_some_and(|text| text.ends_with(|last: char| last.is_ascii_digit())) =>
            {
                return None;
            }
            Some("below") => Ordering::Less,
            Some("above") => Ordering::Greater,
            _ if self.prefix.ends_with('+') => Ordering::Greater,
            _ => unsigned.map(|_| Ordering::Less)?,
        };
        let bound = Self { prefix: unsigned.unwrap_or(self.prefix).trim_end(), ..*self };
        let comparator = bound.parse_comparator();
        let is_beyond =
            comparator == if unsigned.is_some() { direction } else { Ordering::Greater };
        match self.value.total_cmp(&MAX_NORMAL_Z_SCORE) {
            _ if comparator.is_ne() && !is_beyond => None,
            Ordering::Greater => Some(direction),
            Ordering::Equal => is_beyond.then_some(direction),
            Ordering::Less => comparator.is_eq().then_some(Ordering::Equal),
        }
    }
}

/// Parses the content of the brackets in "(normal 8-17)" or "(reference < 200 U/L)".
pub(crate) fn parse_reference_range(text: &str) -> Option<RangeInclusive<f64>> {
    let mut numbers = parse_numbers(text);
    let first = numbers.next()?;
    match (first.parse_comparator(), numbers.next()) {
        (Ordering::Equal, Some(second)) if second.ends_range() && first.value < second.value => {
            Some(first.value..=second.value)
        }
        (Ordering::Less, None) => Some(0.0..=first.value),
        (Ordering::Greater, None) => Some(first.value..=f64::INFINITY),
        _ => None,
    }
}

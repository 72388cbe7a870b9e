//! Parses ages into days, and formats them as ISO 8601 durations.

use genolit_core::Attribute;

use super::words::{Role, Word, Words};

const DAYS_PER_MONTH: u32 = 30;
pub(super) const DAYS_PER_YEAR: u32 = 12 * DAYS_PER_MONTH;
const MAX_DAYS: u32 = 120 * DAYS_PER_YEAR;
#[rustfmt::skip]
const NUMBER_WORDS: [&str; 19] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// An age in days, with 30 days to a month and 12 months to a year.
pub(super) type Age = Attribute<u32>;

pub(super) fn parse_number(word: Word) -> Option<f32> {
    if word.text.starts_with(|first: char| first.is_ascii_digit()) {
        return word.text.parse().ok();
    }
    if !word.has(Role::Number) {
        return None;
    }
    let find_position = |list: &[&str]| list.iter().position(|number| word.is(&[number]));
    let tens = || find_position(&TENS).map(|index| 10 * (index + 2));
    find_position(&NUMBER_WORDS).map(|index| index + 1).or_else(tens).map(|number| number as f32)
}

/// Parses the three words of "3,5" at `index`. A longer run, such as "3,5,7", is a list.
fn parse_decimal_comma(words: &Words, index: usize) -> Option<f32> {
    let [whole, comma, fraction] = [0, 1, 2].map(|offset| words.get(index + offset));
    let is_joined =
        |comma: Word, number: Word| comma.text == "," && comma.span.end == number.span.start;
    let is_decimal = is_joined(comma, fraction)
        && whole.span.end == comma.span.start
        && matches!(fraction.text.as_bytes(), [b'0'..=b'9'] | [b'2' | b'7', b'5'])
        && !is_joined(words.get_before(index, 1), whole)
        && !is_joined(words.get(index + 3), words.get(index + 4));
    is_decimal.then(|| [whole.text, ".", fraction.text].concat().parse().ok())?
}

/// Returns the number of days in the unit `word`.
pub(super) fn parse_unit(word: Word) -> Option<u32> {
    const UNITS: [(&[&str], u32); 4] = [
        (&["year", "years", "yr", "yrs", "y", "yo"], DAYS_PER_YEAR),
        (&["month", "months", "mo", "mos", "m"], DAYS_PER_MONTH),
        (&["week", "weeks", "wk", "wks", "w"], 7),
        (&["day", "days", "d"], 1),
    ];
    UNITS.iter().find(|(names, _)| word.is(names)).map(|&(_, day_count)| day_count)
}

/// Matches "9 years", "5 y 8 mo" or "twenty-two-month" at `start`, and returns the index after it.
/// A number without a unit has `default_unit`.
pub(super) fn match_duration(
    words: &Words,
    start: usize,
    default_unit: Option<u32>,
) -> Option<(Age, usize)> {
    let skip_dash = |index: usize| index + usize::from(words.get(index).is_dash());
    let match_amount = |index: usize| {
        let (mut number, number_end) = match parse_decimal_comma(words, index) {
            Some(decimal) => (decimal, index + 3),
            None => (parse_number(words.get(index))?, index + 1),
        };
        let mut next = skip_dash(number_end);
        if words.get(index).is(&TENS) && words.get(next).is(&NUMBER_WORDS) {
            (number, next) = (number + parse_number(words.get(next))?, skip_dash(next + 1));
        }
        let unit = parse_unit(words.get(next));
        Some((number, unit, if unit.is_some() { next + 1 } else { number_end }))
    };
    let (number, unit, mut end) = match_amount(start)?;
    let mut day_count = number * unit.or(default_unit)? as f32;
    let second_start = skip_dash(end) + usize::from(words.get(skip_dash(end)).is(&["and"]));
    if let Some((number, Some(second_unit), second_end)) = match_amount(second_start)
        && unit.is_some_and(|unit| second_unit < unit)
    {
        (day_count, end) = (day_count + number * second_unit as f32, second_end);
    }
    // A fraction of a year is precise to a month at best.
    let step = if number.fract() > 0.0 && number >= 1.0 && day_count >= DAYS_PER_YEAR as f32 {
        DAYS_PER_MONTH
    } else {
        1
    };
    let day_count = ((day_count / step as f32).round() as u32).saturating_mul(step);
    let span = words.get(start).span.cover(words.get(end - 1).span);
    (day_count <= MAX_DAYS).then_some((Attribute::new(day_count, span), end))
}

/// Matches "5-year-old", "3 months of age", "aged 7" or "at the age of 9" at `start`.
pub(super) fn match_age(words: &Words, start: usize) -> Option<(Age, usize)> {
    parse_number(words.get(start))?;
    let previous = words.get_before(start, 1);
    let follows_cue = previous.is(&["age", "aged"])
        || previous.is(&["of"]) && words.get_before(start, 2).is(&["age"]);
    let (age, end) = match_duration(words, start, follows_cue.then_some(DAYS_PER_YEAR))?;
    let next = end + usize::from(words.get(end).is_dash());
    let is_gestational = words.slice(start.saturating_sub(4), end + 3).iter().any(|word| {
        word.has_prefix("gestation") || word.is(&["bone", "developmental", "mean", "median"])
    });
    let has_suffix = words.get(next).is(&["old"])
        || words.get(next).is(&["of"]) && words.get(next + 1).is(&["age"]);
    ((follows_cue || has_suffix) && !is_gestational).then_some((age, end))
}

pub(super) fn format_age(age: Age) -> Attribute<String> {
    let day_count = age.value;
    let parts = [
        (day_count / DAYS_PER_YEAR, 'Y'),
        (day_count % DAYS_PER_YEAR / DAYS_PER_MONTH, 'M'),
        (day_count % DAYS_PER_MONTH, 'D'),
    ];
    let parts =
        parts.into_iter().filter(|&(count, unit)| count > 0 || day_count == 0 && unit == 'D');
    let duration = parts.fold("P".to_owned(), |text, (count, unit)| format!("{text}{count}{unit}"));
    Attribute::new(duration, age.evidence)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_ages_into_iso_durations() {
        for (text, expected) in [
            ("a twenty-two-year-old man", Some("P22Y")),
            ("2 months and 13 days old", Some("P2M13D")),
            ("at the age of 2.5", Some("P2Y6M")),
            ("at the age of 2,5", Some("P2Y6M")),
            ("a 3,5-year-old boy", Some("P3Y6M")),
            ("at the age of 2, 5 teeth fell out", Some("P2Y")),
            ("gestational age 38 weeks", None),
            ("treated for 3 years", None),
        ] {
            let words = Words::from_text(text);
            let age = (0..words.len()).find_map(|index| match_age(&words, index));
            assert_eq!(age.map(|(age, _)| format_age(age).value).as_deref(), expected, "{text}");
        }
    }
}

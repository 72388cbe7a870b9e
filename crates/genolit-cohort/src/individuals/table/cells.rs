//! Interprets the cells of a patient table that hold a mark or a sex.

use genolit_core::{Attribute, Sex};

use crate::individuals::ages::match_duration;
use crate::individuals::words::Words;

#[rustfmt::skip]
const PRESENT: &[&str] = &[
    "+", "yes", "y", "present", "observed", "positive", "true", "mild", "moderate", "severe",
    "profound", "bilateral", "unilateral", "✓", "✔", "√", "●", "x",
];
const ABSENT: &[&str] = &[
    "no",
    "n",
    "absent",
    "excluded",
    "negative",
    "false",
    "none",
    "normal",
    "unremarkable",
    "nil",
    "wnl",
];
#[rustfmt::skip]
const UNKNOWN: &[&str] = &[
    "", "na", "nd", "nr", "nk", "ne", "ni", "nt", "ns", "u", "unk", "uk", "unknown", "not", "?", "±", "nan",
    "too", "possible", "possibly", "suspected", "unclear", "uncertain",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellValue {
    Present,
    Absent,
    /// Not assessed, or equivocal.
    Unknown,
    /// Free text or a measurement.
    Text,
}

pub(super) fn classify_cell(words: &Words) -> CellValue {
    let start = usize::from(words.get(0).is(&["(", "'"]));
    let (first, second) = (words.get(start), words.get(start + 1));
    let is_abbreviation = first.is(&["n"]) && second.is(&["/", "."]);
    let is_equivocal = (first.text == "+" || first.is_dash())
        && second.is(&["/"])
        && words.get(start + 2).text != first.text;
    let is_signed_number = second.text.starts_with(|first: char| first.is_ascii_digit());
    let is_missing = first.is(&["no"]) && second.is(&["data", "information", "info"]);
    // An ISO 8601 duration is the feature's age of onset.
    let is_onset = first.text == "P" && match_duration(words, start + 1, None).is_some();
    let is_denied = first.is(&["not"]) && second.is(&["present", "observed", "seen", "detected"]);
    if is_denied {
        CellValue::Absent
    } else if first.is(UNKNOWN) || is_abbreviation || is_equivocal || is_missing {
        CellValue::Unknown
    } else if is_onset {
        CellValue::Present
    } else if is_signed_number && !first.text.starts_with(char::is_alphabetic) {
        CellValue::Text
    } else if first.is(PRESENT) {
        CellValue::Present
    } else if first.is(ABSENT) || first.is_dash() || first.text == "—" {
        CellValue::Absent
    } else {
        CellValue::Text
    }
}

pub(super) fn parse_sex(words: &Words) -> Option<Attribute<Sex>> {
    let mut sexes = words.items.iter().enumerate().filter_map(|(index, word)| {
        // The "m" of "5 m" is a unit, and "12 M" is a count.
        let is_unit = words.get_before(index, 1).text.ends_with(|last: char| last.is_ascii_digit());
        let initial = match word.text {
            "F" | "f" | "♀" if !is_unit => Some(Sex::Female),
            "M" | "m" | "♂" if !is_unit => Some(Sex::Male),
            _ => None,
        };
        Some(Attribute::new(initial.or(word.get_sex())?, word.span))
    });
    let first = sexes.next()?;
    sexes.all(|sex| sex.value == first.value).then_some(first)
}

#[cfg(test)]
mod tests {
    use super::CellValue::*;
    use super::*;

    #[test]
    fn distinguishes_absent_from_not_assessed() {
        let cells = ["+ (mild)", "Yes, at 2 y", "−", "No", "n/a", "+/-", "no data", "-3.1 SD"];
        let actual = cells.map(|cell| classify_cell(&Words::from_text(cell)));
        assert_eq!(actual, [Present, Present, Absent, Absent, Unknown, Unknown, Unknown, Text]);
    }
}

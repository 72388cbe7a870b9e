//! Classifies each comma between digits as a decimal, thousands or list separator.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::Range;

use super::lexer::{Lexer, Measure, Token, starts_with_digit};

/// The maximum distance in bytes from a ratio to the lower bound of its interval.
const MAX_INTERVAL_DISTANCE: usize = 64;

/// A comma with the runs of digits on both sides.
struct DigitComma<'a> {
    offset: usize,
    /// The bytes of the comma and its digits.
    range: Range<usize>,
    /// The text on each side of `range`.
    before: &'a str,
    after: &'a str,
    /// Whether it may separate thousands, as in "2,504".
    may_be_thousands: bool,
    /// Whether a zero follows it, as in "1,05", so that no second number starts there.
    has_leading_zero: bool,
}

impl<'a> DigitComma<'a> {
    fn new(text: &'a str, offset: usize) -> Self {
        let before = text[..offset].trim_end_matches(is_digit);
        let after = text[offset + 1..].trim_start_matches(is_digit);
        let range = before.len()..text.len() - after.len();
        let may_be_thousands =
            range.end - offset == ",000".len() && !text[range.start..].starts_with('0');
        let has_leading_zero = text[offset + 1..].starts_with('0');
        Self { offset, range, before, after, may_be_thousands, has_leading_zero }
    }

    /// Returns whether the adjacent text shows that the comma separates two items. `has_point`
    /// returns whether the text has a decimal point.
    fn is_list_separator(&self, has_point: impl FnOnce() -> bool) -> bool {
        let Self { before, after, .. } = self;
        let starts_percentage =
            |rest: &str| rest.trim_start_matches(is_digit).trim_start().starts_with('%');
        // "rs1,2" and "1.2,1".
        let follows_item =
            before.ends_with(|last: char| last.is_alphabetic() || ".·,".contains(last));
        // "1,1.6" and "1,2,3", but not the first comma of "1,37,95% CI".
        let precedes_item = after.strip_prefix(['.', '·', ',']).is_some_and(starts_with_digit)
            && !after.strip_prefix(',').is_some_and(starts_percentage);
        // "OR 2,95% CI".
        let precedes_percentage = after.trim_start().starts_with('%');
        // "5.1 [2,12]".
        let is_bracketed = before.ends_with(['(', '[']) && after.starts_with([')', ']']);
        follows_item || precedes_item || precedes_percentage || is_bracketed && has_point()
    }

    /// Returns whether its digits are all that is stated of a ratio's interval, which needs two
    /// bounds: "OR = 5, 95% CI 2,12".
    fn is_whole_interval(&self) -> bool {
        let next = Lexer::new(self.after).map(|(token, _)| token);
        let mut next = next.skip_while(|token| matches!(token, Token::Sign(',' | ';')));
        let is_last = matches!(
            next.next(),
            None | Some(Token::Sign(')' | ']' | '.') | Token::Name(Measure::PValue))
        );
        let start = self.before.len().saturating_sub(MAX_INTERVAL_DISTANCE);
        let tokens = Lexer::new(&self.before[self.before.floor_char_boundary(start)..]);
        let (mut follows_number, mut is_named) = (false, false);
        for (token, _) in tokens {
            match token {
                Token::Name(Measure::Interval) => is_named = true,
                Token::Sign(_) | Token::Unusable => {}
                _ => (follows_number, is_named) = (matches!(token, Token::Number(..)), false),
            }
        }
        is_last && follows_number && is_named && !self.has_leading_zero
    }
}

/// Returns `text` with a point for each decimal comma, as in "OR = 1,37". A number such as "2,504" is
/// masked unless another one shows that the comma is decimal. Byte offsets do not change.
pub(super) fn replace_decimal_commas(text: &str) -> Cow<'_, str> {
    let find_offsets = |sign: char| {
        let offsets = text.match_indices(sign).map(|(offset, _)| offset);
        offsets.filter(|&offset| {
            text[..offset].ends_with(is_digit) && starts_with_digit(&text[offset + 1..])
        })
    };
    let has_point = LazyCell::new(|| find_offsets('.').next().is_some());
    let commas = find_offsets(',').map(|offset| DigitComma::new(text, offset));
    let (intervals, numbers): (Vec<_>, Vec<_>) = commas
        .filter(|comma| !comma.is_list_separator(|| *has_point))
        .partition(DigitComma::is_whole_interval);
    let is_decimal = numbers.iter().any(|comma| !comma.may_be_thousands);
    // Beside decimal commas, "CI 1,28" is an interval that lacks a bound.
    let truncated_intervals = intervals.into_iter().filter(|_| is_decimal);
    let mut replaced = Cow::Borrowed(text);
    for DigitComma { offset, range, .. } in numbers.into_iter().chain(truncated_intervals) {
        match is_decimal {
            true => replaced.to_mut().replace_range(offset..=offset, "."),
            false => replaced.to_mut().replace_range(range.clone(), &"x".repeat(range.len())),
        }
    }
    replaced
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

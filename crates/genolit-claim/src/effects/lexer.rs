//! Reads numbers and the names of statistics from text, however it was tokenized.

use std::ops::Range;

/// What a number can be the value of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    OddsRatio,
    HazardRatio,
    /// A relative risk, coefficient or the like, whose interval is not an odds ratio's.
    OtherEstimate,
    Interval,
    PValue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(Measure),
    /// A number, and whether it has a fraction or an exponent.
    Number(f64, bool),
    /// A percentage, or a number whose exponent was lost.
    Unusable,
    Word(&'a str),
    Sign(char),
}

const DASHES: [char; 6] = ['-', '−', '–', '—', '‐', '‑'];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// What may be attached to the "P" of a p-value.
#[rustfmt::skip]
const P_SUFFIXES: &[&str] = &[
    "", "c", "corr", "corrected", "adj", "adjusted", "trend", "meta", "combined", "comb", "value",
    "values", "val", "interaction", "int", "perm", "emp", "fdr", "nominal", "allele", "genotype",
    "overall",
];

/// The tokens of a text with their bytes. Every dash reads as `-`.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (Token<'a>, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        self.rest = self.rest.trim_start();
        let start = self.offset();
        let first = self.rest.chars().next()?;
        let follows_word = self.text[..start].ends_with(char::is_alphanumeric);
        let token = if starts_number(self.rest) && !(first == '.' && follows_word) {
            self.number()
        } else if first.is_alphabetic() {
            self.word()
        } else {
            self.rest = &self.rest[first.len_utf8()..];
            Token::Sign(if DASHES.contains(&first) { '-' } else { first })
        };
        Some((token, start..self.offset()))
    }
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    pub(super) fn peek(&self) -> Option<Token<'a>> {
        self.clone().next().map(|(token, _)| token)
    }

    pub(super) fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn read_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.len() - self.rest.trim_start_matches(keep).len();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Skips one of these characters, and the spaces before it.
    fn eat(&mut self, choices: &[char]) -> bool {
        self.rest.trim_start().strip_prefix(choices).map(|rest| self.rest = rest).is_some()
    }

    /// Skips a word in any case, and the space or hyphen before it.
    fn eat_word(&mut self, choices: &[&str]) -> bool {
        let mut ahead = self.clone();
        ahead.read_while(|c| c.is_whitespace() || DASHES.contains(&c));
        let word = ahead.read_while(char::is_alphabetic);
        let is_found = choices.iter().any(|choice| word.eq_ignore_ascii_case(choice));
        if is_found {
            *self = ahead;
        }
        is_found
    }

    fn word(&mut self) -> Token<'a> {
        let before = self.clone();
        // "OR1.5" is a name and a number, but "OR51E2" and "p53" are genes.
        let letters = self.read_while(char::is_alphabetic);
        let fraction = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let word = if matches!(letters, "OR" | "HR" | "CI") && fraction.starts_with('.') {
            letters
        } else {
            *self = before;
            self.read_while(char::is_alphanumeric)
        };
        self.measure(word).map_or(Token::Word(word), Token::Name)
    }

    fn measure(&mut self, word: &str) -> Option<Measure> {
        const RATIO: &[&str] = &["ratio", "ratios"];
        let is = |names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let is_abbreviation = |core: &str| {
            let bare = word.strip_prefix(['a', 'A', 'c', 'p', 's', 'm']).unwrap_or(word);
            bare.strip_prefix(core).is_some_and(|suffix| suffix.chars().all(char::is_lowercase))
        };
        let is_p = |suffix: &str| P_SUFFIXES.iter().any(|kind| suffix.eq_ignore_ascii_case(kind));
        Some(match word {
            _ if is_abbreviation("OR") || is(&["odds", "odd"]) && self.eat_word(RATIO) => {
                Measure::OddsRatio
            }
            _ if is_abbreviation("HR") || is(&["hazard", "hazards"]) && self.eat_word(RATIO) => {
                Measure::HazardRatio
            }
            "CI" | "CIs" | "CI95" | "Cl" => Measure::Interval,
            _ if is(&["confidence"]) && self.eat_word(&["interval", "intervals", "limits"]) => {
                Measure::Interval
            }
            "RR" | "RRs" | "IRR" | "SMD" | "WMD" | "β" | "beta" | "AUC" => Measure::OtherEstimate,
            _ if is(&["relative"]) && self.eat_word(&["risk", "risks"]) || is(RATIO) => {
                Measure::OtherEstimate
            }
            "PC" => None?,
            _ if word.strip_prefix(['p', 'P']).is_some_and(is_p) => Measure::PValue,
            _ => None?,
        })
    }

    fn number(&mut self) -> Token<'a> {
        let whole = self.read_while(|c| c.is_ascii_digit());
        let mut fraction = "";
        // "0,05" has a decimal comma; "1,050" has not.
        let points: &[char] = if whole == "0" { &['.', '·', ','] } else { &['.', '·'] };
        if let Some(rest) = self.rest.strip_prefix(points).filter(|rest| starts_with_digit(rest)) {
            self.rest = rest;
            fraction = self.read_while(|c| c.is_ascii_digit());
        }
        let is_bare_power = whole == "10" && fraction.is_empty();
        let before_power = self.clone();
        let (whole, exponent) = if self.eat_times_ten() || self.eat_e() {
            let Some(exponent) = self.negative_exponent() else { return Token::Unusable };
            (whole, exponent)
        } else if is_bare_power && let Some(exponent) = self.negative_exponent() {
            ("1", exponent)
        } else {
            *self = before_power;
            (whole, 0)
        };
        if self.rest.starts_with(char::is_alphabetic) && fraction.is_empty() && exponent == 0 {
            return Token::Word(self.read_while(char::is_alphanumeric));
        }
        match decimal(whole, fraction, exponent) {
            Some(value) if !self.eat(&['%']) => {
                Token::Number(value, !fraction.is_empty() || exponent > 0)
            }
            _ => Token::Unusable,
        }
    }

    fn eat_times_ten(&mut self) -> bool {
        let mut ahead = self.clone();
        let is_times = ahead.eat(&['x', 'X', '×', '*', '·', '⋅', '∙', '✕', '∗']);
        let rest = ahead.rest.trim_start().strip_prefix("10").filter(|_| is_times);
        rest.map(|rest| self.rest = rest).is_some()
    }

    fn eat_e(&mut self) -> bool {
        let mut ahead = self.clone();
        let is_exponent = ahead.eat(&['e', 'E']) && ahead.clone().negative_exponent().is_some();
        if is_exponent {
            *self = ahead;
        }
        is_exponent
    }

    /// Reads the 8 of `-8`, `(-8)`, `^-8`, `^{-8}`, `(-)(8)` or `⁻⁸`.
    fn negative_exponent(&mut self) -> Option<u32> {
        self.eat(&['^', 'E', 'e']);
        let mut is_bracketed = self.eat(&['(', '{', '[']);
        if !self.eat(&DASHES) && !self.eat(&['⁻']) {
            return None;
        }
        if is_bracketed && self.eat(&[')']) {
            is_bracketed = self.eat(&['(']);
        }
        self.rest = self.rest.trim_start();
        let digit = |c: char| {
            c.to_digit(10).or(SUPERSCRIPTS.iter().position(|&s| s == c).map(|d| d as u32))
        };
        let digits = self.read_while(|c| digit(c).is_some());
        if !(1..=3).contains(&digits.chars().count())
            || self.rest.strip_prefix('.').is_some_and(starts_with_digit)
        {
            return None;
        }
        if is_bracketed {
            self.eat(&[')', '}', ']']);
        }
        Some(digits.chars().filter_map(digit).fold(0, |number, digit| number * 10 + digit))
    }
}

pub(super) fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn starts_number(text: &str) -> bool {
    starts_with_digit(text.strip_prefix('.').unwrap_or(text))
}

/// The float nearest to `whole.fraction` times ten to the minus `exponent`.
fn decimal(whole: &str, fraction: &str, exponent: u32) -> Option<f64> {
    use std::io::Write;
    const MAX_LENGTH: usize = 48;
    let mut buffer = std::io::Cursor::new([0; MAX_LENGTH]);
    write!(buffer, "0{whole}.{fraction}e-{exponent}").ok()?;
    str::from_utf8(&buffer.get_ref()[..buffer.position() as usize]).ok()?.parse().ok()
}

//! Gathers the numbers of a sentence into effects: a ratio with its interval and p-value.

use genolit_core::Span;

use super::Effect;
use super::lexer::{Lexer, Measure, Token};

/// How many words may stand between a ratio's name and its value: "OR for carriers of A was 1.5".
const MAX_WORDS_AFTER_RATIO: usize = 12;
/// The same for the other measures: "P for trend = 0.01".
const MAX_WORDS_AFTER_NAME: usize = 3;

/// A name that waits for its value.
#[derive(Clone, Copy)]
struct Pending {
    measure: Measure,
    words_since: usize,
    /// Whether a sign or word such as "=" or "of" has just come.
    is_announced: bool,
}

pub(super) struct Reader<'a, F> {
    lexer: Lexer<'a>,
    effects: &'a mut Vec<Effect>,
    /// Whether a mention overlaps a span of the text.
    has_mention: F,
    pending: Option<Pending>,
    /// The measure of the last value, while only "and" or a comma has followed it.
    listed: Option<Measure>,
    /// The last kind of ratio that was named, which later bare numbers are too.
    ratio: Option<Measure>,
    /// The first effect that can still take values.
    open: usize,
    words_since_value: usize,
}

impl<'a, F: Fn(Span) -> bool> Reader<'a, F> {
    /// Appends the effects in `text`, with spans into it.
    pub(super) fn read(text: &'a str, has_mention: F, effects: &'a mut Vec<Effect>) {
        let lexer = Lexer::new(text);
        let (pending, listed, ratio) = (None, None, None);
        let mut reader = Self {
            lexer,
            effects,
            has_mention,
            pending,
            listed,
            ratio,
            open: 0,
            words_since_value: 0,
        };
        let mut previous = Token::Unusable;
        while let Some((token, bytes)) = reader.lexer.next() {
            match token {
                Token::Name(measure) if reader.is_part_of_name(measure, bytes.clone().into()) => {
                    reader.word("mention")
                }
                Token::Name(measure) => reader.name(measure),
                // The numbers in a name such as "Nav1.5" are no values.
                _ if (reader.has_mention)(bytes.clone().into()) && !reader.expects_value() => {
                    reader.word("mention")
                }
                Token::Number(value, is_decimal) => {
                    reader.number(value, is_decimal, bytes.start, previous)
                }
                Token::Word(word) => reader.word(word),
                Token::Sign(sign) => reader.sign(sign),
                Token::Unusable => reader.unusable(),
            }
            previous = token;
        }
    }

    /// "HRas" is no hazard ratio, and the "beta" of "TGF-beta" no coefficient. A recognizer may also
    /// take a true "HR" or "ORadj" for a gene, but those are short or have their value next.
    fn is_part_of_name(&self, measure: Measure, span: Span) -> bool {
        (measure == Measure::OtherEstimate || is_ratio(measure) && span.len() > "aHR".len())
            && (self.has_mention)(span)
            && !matches!(self.lexer.peek(), Some(Token::Sign('=' | ':') | Token::Number(..)))
    }

    fn expects_value(&self) -> bool {
        self.pending.is_some_and(|pending| pending.is_announced && pending.words_since == 0)
    }

    fn name(&mut self, measure: Measure) {
        if is_ratio(measure) {
            self.ratio = Some(measure);
        }
        // In "OR (95% CI) = 1.5 (1.2-1.9)" the ratio still comes first.
        let is_heading = measure == Measure::Interval
            && self.pending.is_some_and(|at| is_ratio(at.measure) && at.words_since <= 1);
        if !is_heading {
            self.pending =
                Some(Pending { measure, words_since: 0, is_announced: measure != Measure::PValue });
        }
        self.listed = None;
    }

    fn word(&mut self, word: &str) {
        if word != "and" {
            self.listed = None;
            self.words_since_value += 1;
        }
        let announces = matches!(
            word,
            "of" | "was" | "were" | "is" | "are" | "value" | "values" | "than" | "from"
        );
        self.pending = self.pending.and_then(|Pending { measure, words_since, .. }| {
            let limit =
                if is_ratio(measure) { MAX_WORDS_AFTER_RATIO } else { MAX_WORDS_AFTER_NAME };
            let words_since = words_since + usize::from(!announces);
            (words_since <= limit && !matches!(word, "greater" | "above")).then_some(Pending {
                measure,
                words_since,
                is_announced: announces,
            })
        });
    }

    fn sign(&mut self, sign: char) {
        if !matches!(sign, ',' | ';') {
            self.listed = None;
        }
        let Some(pending) = &mut self.pending else { return };
        match sign {
            '=' | ':' | '≈' | '~' | '＝' => pending.is_announced = true,
            '<' | '≤' | '⩽' | '＜' if pending.measure == Measure::PValue => {
                pending.is_announced = true
            }
            ',' if is_ratio(pending.measure) => pending.is_announced = true,
            // A lower bound on a p-value is no p-value, and a bound on a ratio is no ratio.
            '>' | '≥' | '<' | '≤' | ';' => self.pending = None,
            '.' if pending.measure == Measure::PValue => self.pending = None,
            _ => {}
        }
    }

    fn unusable(&mut self) {
        self.pending.take_if(|pending| pending.measure == Measure::PValue);
        self.listed = None;
    }

    fn number(&mut self, value: f64, is_decimal: bool, start: usize, previous: Token<'_>) {
        let named = self.pending.filter(|at| {
            at.is_announced || is_decimal && is_ratio(at.measure) && at.words_since <= 2
        });
        let named = named.filter(|at| is_decimal || at.words_since == 0).map(|at| at.measure);
        if self.range(value, named, matches!(previous, Token::Sign('(' | '['))) {
            return;
        }
        let bare_ratio = || {
            self.ratio.filter(|_| is_decimal && is_followed_by_interval(self.lexer.clone(), value))
        };
        let listed = self.listed.filter(|_| is_decimal);
        match (named, bare_ratio().or(listed)) {
            // "CI 95" without its percent sign.
            (Some(Measure::Interval), _) if value == 95.0 => {}
            (Some(measure), _) => self.store(measure, value, start, true),
            (None, Some(measure)) => self.store(measure, value, start, false),
            (None, None) => self.word("number"),
        }
    }

    /// Reads the range that starts with `low`, if there is one. It is an interval if it is named so,
    /// or follows a ratio that it encloses.
    fn range(&mut self, low: f64, named: Option<Measure>, in_brackets: bool) -> bool {
        let mut ahead = self.lexer.clone();
        let Some((high, is_comma)) = upper_bound(&mut ahead).filter(|&(high, _)| low <= high)
        else {
            return false;
        };
        let follows_ratio = self.words_since_value <= 1
            && self.effects.last().is_some_and(|last| last.awaits([low, high]));
        let is_interval = match named {
            Some(measure) => measure == Measure::Interval,
            None => follows_ratio && (!is_comma || in_brackets),
        };
        if is_comma && !is_interval {
            return false;
        }
        (self.lexer, self.pending, self.listed) = (ahead, None, None);
        if is_interval {
            self.store_interval([low, high]);
        }
        true
    }

    fn store_interval(&mut self, interval: [f64; 2]) {
        if let Some(effect) = self.effects[self.open..].iter_mut().find(|at| at.awaits(interval)) {
            (effect.interval, effect.span.end) = (Some(interval), self.lexer.offset());
        }
        self.words_since_value = 0;
    }

    /// Gives the value to the first open effect that lacks its measure, or else to a new one.
    fn store(&mut self, measure: Measure, value: f64, start: usize, is_named: bool) {
        const MAX_WORDS_WITHIN_EFFECT: usize = 5;
        self.pending = None;
        if measure == Measure::Interval || value == 0.0 || measure == Measure::PValue && value > 1.0
        {
            return;
        }
        let lacks = |effect: &Effect| {
            if is_ratio(measure) { effect.estimate.is_none() } else { effect.p_value.is_none() }
        };
        let is_apart = self.effects.last().is_none_or(|last| {
            self.words_since_value > MAX_WORDS_WITHIN_EFFECT
                || (self.has_mention)(Span::new(last.span.end, start))
        });
        self.open = self.open.max(self.effects.len().saturating_sub(super::MAX_LISTED));
        let found =
            (self.open..self.effects.len()).find(|&at| !is_apart && lacks(&self.effects[at]));
        let index = found.unwrap_or_else(|| {
            if is_named || is_apart {
                self.open = self.effects.len();
            }
            let span = Span::new(start, start);
            self.effects.push(Effect { span, starts_run: is_apart, ..Effect::default() });
            self.effects.len() - 1
        });
        let effect = &mut self.effects[index];
        effect.span.end = self.lexer.offset();
        if is_ratio(measure) {
            effect.estimate = Some((measure, value));
        } else {
            effect.p_value = Some(value);
        }
        (self.listed, self.words_since_value) = (Some(measure), 0);
    }
}

fn is_ratio(measure: Measure) -> bool {
    !matches!(measure, Measure::Interval | Measure::PValue)
}

/// Reads the second half of a range, and tells whether a mere comma led to it.
fn upper_bound(lexer: &mut Lexer<'_>) -> Option<(f64, bool)> {
    let is_comma = match lexer.next()?.0 {
        Token::Sign('-' | '~' | '∼' | '～') | Token::Word("to") => false,
        Token::Sign(',' | ';') => true,
        _ => return None,
    };
    if lexer.peek() == Some(Token::Sign('-')) && !is_comma {
        lexer.next();
    }
    match lexer.next()?.0 {
        Token::Number(high, _) => Some((high, is_comma)),
        _ => None,
    }
}

/// Whether an interval around `value` comes next, which shows that the value is a ratio.
fn is_followed_by_interval(mut lexer: Lexer<'_>, value: f64) -> bool {
    const MAX_LEAD: usize = 8;
    for _ in 0..MAX_LEAD {
        match lexer.next().map(|(token, _)| token) {
            Some(
                Token::Sign('(' | '[' | ',' | ';' | ':' | '=' | ']' | ')')
                | Token::Unusable
                | Token::Name(Measure::Interval),
            ) => {}
            Some(Token::Number(low, _)) => {
                return upper_bound(&mut lexer)
                    .is_some_and(|(high, _)| low < high && (low..=high).contains(&value));
            }
            _ => break,
        }
    }
    false
}

//! A place in a text, and the smallest pieces that the rules read.
//!
//! A method that returns `None` has not moved. Every piece has a bounded length, so no rule reads
//! far from where it started.

const DASHES: [char; 6] = ['−', '–', '‐', '‑', '‒', '—'];
const ARROWHEADS: [char; 7] = ['>', '≥', '→', '⟶', '➔', '⇒', '＞'];
const LONGEST_SPACE: usize = 12;
const LONGEST_SHAFT: usize = 4;
const LONGEST_RUN: usize = 200;
/// Enough for any rs number, and too few to overflow when positions are added.
const MOST_DIGITS: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

pub(crate) fn is_dash(character: char) -> bool {
    character == '-' || !character.is_ascii() && DASHES.contains(&character)
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    pub(crate) fn before(&self) -> &'a str {
        &self.text[..self.at]
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next byte, or 0 at the end.
    pub(crate) fn peek(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    /// Runs a rule, and goes back if it fails.
    pub(crate) fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = rule(&mut trial)?;
        *self = trial;
        Some(found)
    }

    /// Runs a rule after any space.
    pub(crate) fn spaced<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|c| {
            c.space();
            rule(c)
        })
    }

    /// Runs a rule inside round brackets.
    pub(crate) fn bracketed<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.spaced(|c| {
            c.eat("(")?;
            let found = c.spaced(rule)?;
            c.spaced(|c| c.eat(")")).and(Some(found))
        })
    }

    /// Whether a rule would match here.
    pub(crate) fn sees<T>(mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        rule(&mut self).is_some()
    }

    #[inline]
    pub(crate) fn eat(&mut self, literal: &str) -> Option<()> {
        let is_next = self.text.as_bytes()[self.at..].starts_with(literal.as_bytes());
        is_next.then(|| self.at += literal.len())
    }

    /// Reads an ASCII literal in any case.
    #[inline]
    pub(crate) fn eat_folded(&mut self, literal: &str) -> Option<()> {
        let next = self.text.as_bytes().get(self.at..self.at + literal.len())?;
        next.eq_ignore_ascii_case(literal.as_bytes()).then(|| self.at += literal.len())
    }

    #[inline]
    pub(crate) fn character(&mut self, accept: impl FnOnce(char) -> bool) -> Option<char> {
        let next = self.rest().chars().next().filter(|&next| accept(next))?;
        self.at += next.len_utf8();
        Some(next)
    }

    /// Reads one or more ASCII bytes of a kind.
    pub(crate) fn run(&mut self, accept: impl Fn(&u8) -> bool) -> Option<&'a str> {
        let next = self.text.as_bytes()[self.at..].iter().take(LONGEST_RUN);
        let len = next.take_while(|byte| accept(byte)).count();
        let run = (len > 0).then(|| &self.rest()[..len])?;
        self.at += len;
        Some(run)
    }

    /// Reads white space within a paragraph. A tab separates a table's cells, so it is not read.
    pub(crate) fn space(&mut self) -> Option<()> {
        let start = self.at;
        if let [b' ', b'!'..=b'~', ..] = self.text.as_bytes()[start..] {
            self.at += 1;
            return Some(());
        }
        let mut line_breaks = 0;
        while !self.peek().is_ascii_graphic() && self.at - start < LONGEST_SPACE {
            let is_space = |next: char| next.is_whitespace() && next != '\t' || next == '\u{200b}';
            match self.character(|next| is_space(next) && (next != '\n' || line_breaks == 0)) {
                Some(next) => line_breaks += usize::from(next == '\n'),
                None => break,
            }
        }
        (self.at > start).then_some(())
    }

    pub(crate) fn dash(&mut self) -> Option<()> {
        self.character(is_dash).map(drop)
    }

    /// Reads what stands between the words of "32-bp deletion" or "G-to-A".
    pub(crate) fn gap(&mut self) -> Option<()> {
        self.dash().or(self.space())
    }

    /// Reads a plus or minus as 1 or -1. Some publishers' fonts make a plus come out as `þ`.
    pub(crate) fn sign(&mut self) -> Option<i64> {
        self.eat("+").or_else(|| self.eat("þ")).map(|()| 1).or_else(|| self.dash().map(|()| -1))
    }

    /// Reads `>`, `-->`, `→` or the `----` of old abstracts, with the space around it.
    pub(crate) fn arrow(&mut self) -> Option<()> {
        self.spaced(|c| {
            let shaft = (0..LONGEST_SHAFT).map_while(|_| c.dash().or_else(|| c.eat("="))).count();
            let head = c.spaced(|c| {
                c.character(|next| ARROWHEADS.contains(&next)).map(drop).or_else(|| c.eat("&gt;"))
            });
            c.space();
            require(head.is_some() || shaft > 1)
        })
    }

    /// Reads a whole number above zero that has no leading zero.
    pub(crate) fn number(&mut self) -> Option<i64> {
        self.attempt(|c| {
            let digits = c.run(u8::is_ascii_digit)?;
            require(digits.len() <= MOST_DIGITS && !digits.starts_with('0'))?;
            digits.parse().ok()
        })
    }

    /// Reads a number that may have commas between its thousands.
    pub(crate) fn grouped_number(&mut self) -> Option<i64> {
        let mut number = self.number()?;
        let group = |c: &mut Self| {
            c.eat(",")?;
            c.run(u8::is_ascii_digit).filter(|digits| digits.len() == 3)?.parse::<i64>().ok()
        };
        for _ in 0..if number < 1000 { 2 } else { 0 } {
            number = self.attempt(group).map_or(number, |low| number * 1000 + low);
        }
        Some(number)
    }

    /// Reads a gap, if there is one, and then one of these words in any case.
    pub(crate) fn word(&mut self, words: &[&'static str]) -> Option<&'static str> {
        self.attempt(|c| {
            c.gap();
            // Comparing initials first spares most attempts finding the end of the word.
            let initial = c.peek().to_ascii_lowercase();
            let mut candidates =
                words.iter().filter(|word| word.as_bytes()[0].to_ascii_lowercase() == initial);
            candidates.find_map(|&word| {
                let is_whole = |c: &mut Self| require(!c.peek().is_ascii_alphabetic());
                c.attempt(|c| c.eat_folded(word).and_then(|()| is_whole(c))).and(Some(word))
            })
        })
    }

    /// Reads up to `most` of these words, and counts them.
    pub(crate) fn words(&mut self, words: &[&'static str], most: usize) -> usize {
        (0..most).map_while(|_| self.word(words)).count()
    }

    /// Succeeds unless this place lies between two letters or digits.
    pub(crate) fn boundary(&mut self) -> Option<()> {
        let follows_word =
            self.before().ends_with(|last: char| last.is_ascii_alphanumeric() || last == '*');
        require(!follows_word || !self.peek().is_ascii_alphanumeric())
    }
}

/// Turns a condition into a step of a rule.
pub(crate) fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

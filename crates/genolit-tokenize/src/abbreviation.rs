//! Finds the brackets in which a sentence defines an abbreviation.

mod align;
pub(crate) mod legend;

use genolit_core::{Abbreviation, Sentence, Span};

use self::align::{Aligner, Cost};
use crate::words::{LEADING, PREFIXES, is_capitalized, is_integer, is_one_capital, is_plain};

/// Lengths in bytes.
const LONGEST_SHORT_FORM: usize = 16;
const LONGEST_LONG_FORM: usize = 160;
const MOST_SHORT_WORDS: usize = 3;
/// A long form has at most this many more words than its short form has letters.
const SPARE_WORDS: usize = 5;

/// The definitions in these sentences, in text order.
pub(crate) fn find(text: &str, sentences: &[Sentence]) -> Vec<Abbreviation> {
    let mut finder = Finder { text, aligner: Aligner::default(), panel: 0 };
    let mut found = Vec::new();
    for sentence in sentences {
        let Span { start, end } = sentence.span;
        for offset in memchr::memchr2_iter(b'(', b'[', &text.as_bytes()[start..end]) {
            let open = start + offset;
            if let Some(inside) = bracketed(text, open, end) {
                found.extend(finder.definition(Span::new(start, open), inside));
            }
        }
    }
    found.sort_by_key(|defined| defined.short);
    found.dedup_by_key(|defined| defined.short);
    found
}

/// What the bracket at `open` holds, if it closes soon.
fn bracketed(text: &str, open: usize, limit: usize) -> Option<Span> {
    let mut depth = 0;
    let mut bytes = text.as_bytes()[open..limit].iter().take(LONGEST_LONG_FORM);
    let close = bytes.position(|&byte| {
        depth += nesting(byte);
        depth == 0
    })?;
    // "[3H]nicotine" is one name.
    let is_in_word = text[open + close + 1..limit].starts_with(char::is_alphabetic);
    (!is_in_word).then(|| Span::new(open + 1, open + close))
}

fn nesting(byte: u8) -> i32 {
    match byte {
        b'(' | b'[' => 1,
        b')' | b']' => -1,
        _ => 0,
    }
}

struct Finder<'a> {
    text: &'a str,
    aligner: Aligner,
    /// The last label of a figure's panel, such as the B of "(B)".
    panel: u8,
}

fn is_padding(sign: char) -> bool {
    sign.is_whitespace() || "\"“”‘’\u{200b}".contains(sign)
}

impl Finder<'_> {
    /// Tries "long (short)", "short (long)", "(long, short)" and "long (aside, short)".
    fn definition(&mut self, before: Span, inside: Span) -> Option<Abbreviation> {
        let (first, second) = self.pieces(inside);
        if self.is_panel_label(&self.text[first]) {
            return None;
        }
        let is_attached = self.text[before].ends_with(|last: char| !last.is_whitespace());
        let before = self.trim_end(before);
        let last_word = self.last_word(before);
        // "poly(A)" and "Ca(2+)" are names, but "ataxia(SCA)" has lost a space.
        if is_attached && (capitals(&self.text[first]) < 2 || !is_plain(&self.text[last_word])) {
            return None;
        }
        self.defined_by(first, before).or_else(|| self.spelled_out(last_word, first)).or_else(
            || {
                let short = second.filter(|&short| capitals(&self.text[short]) > 1)?;
                self.spelled_out(short, first).or_else(|| self.defined_by(short, before))
            },
        )
    }

    /// The first two of the pieces that commas and semicolons separate.
    fn pieces(&self, inside: Span) -> (Span, Option<Span>) {
        let piece = |start: usize| {
            let rest = &self.text.as_bytes()[start..inside.end];
            let is_end = |pair: &[u8]| matches!(pair, [b';', _] | [b',' | b':', b' ']);
            Span::new(start, start + rest.windows(2).position(is_end).unwrap_or(rest.len()))
        };
        let first = piece(inside.start);
        (self.trim(first), (first.end < inside.end).then(|| self.trim(piece(first.end + 1))))
    }

    fn trim(&self, span: Span) -> Span {
        let kept = self.text[span].trim_start_matches(is_padding);
        self.trim_end(Span::new(span.end - kept.len(), span.end))
    }

    fn trim_end(&self, span: Span) -> Span {
        Span::new(span.start, span.start + self.text[span].trim_end_matches(is_padding).len())
    }

    fn last_word(&self, span: Span) -> Span {
        let letters = self.text[span].chars().rev().take(LONGEST_LONG_FORM);
        let word = letters.take_while(|&c| !c.is_whitespace() && !"([/".contains(c));
        self.trim(Span::new(span.end - word.map(char::len_utf8).sum::<usize>(), span.end))
    }

    /// Panels are labelled A, B, C in turn, which tells them from "testosterone (T)".
    fn is_panel_label(&mut self, short: &str) -> bool {
        let is_label = is_one_capital(short)
            && [b'A', self.panel, self.panel + 1].contains(&short.as_bytes()[0]);
        if is_label {
            self.panel = short.as_bytes()[0];
        }
        is_label
    }

    /// The definition of `short` by the last words of `before`.
    fn defined_by(&mut self, short: Span, before: Span) -> Option<Abbreviation> {
        let form = &self.text[short];
        let budget = budget(form)?;
        let window = self.window(before, letters(form) + SPARE_WORDS);
        let (cost, offset) = self.aligner.align(form, &self.text[window])?;
        let start = window.start + name_start(&self.text[window], offset);
        let long =
            Span::new(start, start + self.text[start..window.end].trim_end_matches(',').len());
        (cost <= budget && may_define(&self.text[long], form))
            .then_some(Abbreviation { short, long })
    }

    /// The definition of `short` by the whole of `long`.
    fn spelled_out(&mut self, short: Span, long: Span) -> Option<Abbreviation> {
        let form = &self.text[short];
        let is_symbol = capitals(form) > 1
            || form.len() > 1 && self.text[long].contains(' ') && !is_plain(form);
        if !is_symbol || long.len() <= short.len() || !self.text[long].contains(char::is_lowercase)
        {
            return None;
        }
        let defined = self.defined_by(short, long)?;
        let lead = self.text[long.start..defined.long.start].trim_end();
        matches!(lead, "" | "for" | "the" | "a" | "an" | "or").then_some(defined)
    }

    /// The last words of `before`, back to the start of their clause or bracket.
    fn window(&self, before: Span, most_words: usize) -> Span {
        let (mut start, mut words, mut depth) = (before.end, 0, 0);
        let mut follows_space = false;
        for (offset, character) in self.text[before].char_indices().rev() {
            let at = before.start + offset;
            let is_space = character.is_whitespace();
            words += usize::from(is_space && !follows_space);
            depth += u8::try_from(character).map_or(0, nesting);
            let ends_clause = follows_space && matches!(character, ';' | ':' | '=');
            if depth > 0
                || ends_clause
                || words == most_words
                || before.end - at > LONGEST_LONG_FORM
            {
                break;
            }
            (start, follows_space) = (at, is_space);
        }
        Span::new(start, before.end)
    }
}

fn letters(form: &str) -> usize {
    form.chars().filter(|c| c.is_alphanumeric()).count()
}

fn capitals(form: &str) -> usize {
    form.chars().filter(|c| c.is_uppercase()).count()
}

/// The highest cost at which this text is believed to be a short form, if it can be one at all.
fn budget(form: &str) -> Option<Cost> {
    let is_possible = form.len() <= LONGEST_SHORT_FORM
        && form.starts_with(char::is_alphanumeric)
        && form.contains(char::is_alphabetic)
        && !form.contains(['=', '<', '>', '%', '≥', '≤'])
        && form.split_whitespace().count() <= MOST_SHORT_WORDS
        && !form.split_once(' ').is_some_and(|(first, _)| is_integer(first) || first == "a")
        && !matches!(form, "ii" | "iii" | "II" | "III")
        && !LEADING.has(form.trim_end_matches('.'));
    if !is_possible {
        return None;
    }
    // Ordinary words match by chance more often than capitals do, so they are allowed less.
    let is_phrase =
        form.contains(' ') && form.split(' ').any(|word| word.len() > 3 && is_plain(word));
    let (base, per_letter) = match (letters(form), capitals(form)) {
        (1, 0) => return None,
        (1, _) => (0, 0),
        _ if is_phrase => (0, 4),
        (_, 0) => (0, 11),
        _ if is_capitalized(form) => (0, 13),
        _ => (14, 14),
    };
    Some(base + per_letter * letters(form) as Cost)
}

/// Moves a long form's start back to that of "2,4-dinitrophenol" or "type 1 diabetes".
fn name_start(window: &str, start: usize) -> usize {
    if window[..start].ends_with("type ") && window[start..].starts_with(['1', '2', '3', 'I']) {
        return start - "type ".len();
    }
    let attached = window[..start].rsplit(char::is_whitespace).next().unwrap_or_default();
    let is_prefix = attached.strip_suffix('-').is_some_and(|part| PREFIXES.has_in_any_case(part));
    let is_compound =
        attached.ends_with(['-', ',', '(', '[', ']', ')']) && !attached.contains("--");
    if is_compound && !is_prefix {
        start - attached.trim_start_matches(['"', '“', '\'']).len()
    } else {
        start
    }
}

fn may_define(long: &str, short: &str) -> bool {
    let is_balanced = long.bytes().map(nesting).sum::<i32>() == 0;
    let repeats = long
        .split(|c: char| c.is_whitespace() || "()".contains(c))
        .any(|word| word == short || is_plain(short) && word.eq_ignore_ascii_case(short));
    let is_cut_off =
        long.rsplit_once(' ').is_some_and(|(_, last)| matches!(last, "and" | "or" | "the" | "of"));
    is_balanced && letters(long) > letters(short) + 1 && !repeats && !is_cut_off
}

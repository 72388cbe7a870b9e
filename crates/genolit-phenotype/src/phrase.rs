//! Splits a sentence into noun phrases by its function words. It needs no parse.

use std::ops::Range;

use crate::word::{Role, Word};

/// Longer runs of words are not one phrase, and bound the work for a sentence.
const MAX_PHRASE_LENGTH: usize = 14;

/// What joins a phrase to the previous one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Connector {
    None,
    Comma,
    Conjunction,
    Copula,
    /// A word that introduces a finding: "showed", "with".
    Verb,
}

/// A noun phrase with its prepositional phrases, or a predicate.
#[derive(Debug)]
pub(crate) struct Phrase {
    pub(crate) connector: Connector,
    /// The word indices between prepositions, without fillers. No segment is empty.
    pub(crate) segments: Vec<Vec<usize>>,
}

impl Phrase {
    pub(crate) fn is_conjunct(&self) -> bool {
        matches!(self.connector, Connector::Comma | Connector::Conjunction)
    }

    pub(crate) fn list_words(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.segments.iter().flatten().copied()
    }
}

/// Returns the phrases of a sentence. Those in brackets come last, so that they interrupt no list.
pub(crate) fn split_phrases(text: &str, words: &[Word]) -> Vec<Phrase> {
    let (mut outer, mut inner) = (PhraseBuilder::default(), PhraseBuilder::default());
    let mut depth = 0_usize;
    for (index, word) in words.iter().enumerate() {
        match &text[word.span] {
            "(" | "[" => {
                depth += 1;
                inner.end_phrase(Connector::None);
            }
            ")" | "]" if depth > 0 => depth -= 1,
            _ if is_within_predicate(text, words, index) => {}
            _ if depth > 0 => inner.push_word(index, word),
            _ => outer.push_word(index, word),
        }
    }
    outer.end_phrase(Connector::None);
    inner.end_phrase(Connector::None);
    outer.phrases.append(&mut inner.phrases);
    outer.phrases
}

/// Returns whether the word at `index` is between a copula and its predicate: the "not" of "were not
/// enlarged", or a word of "was reported as" or "was found to be".
fn is_within_predicate(text: &str, words: &[Word], index: usize) -> bool {
    let follows_copula =
        |index: usize| words[..index].last().is_some_and(|word| word.is(Role::Copula));
    let is_reporting_verb = |index: usize| {
        words[index].is(Role::Range)
            && follows_copula(index)
            && words.get(index + 1).is_some_and(|next| matches!(&text[next.span], "as" | "to"))
    };
    words[index].is(Role::Negation) && follows_copula(index) && &text[words[index].span] == "not"
        || is_reporting_verb(index)
        || index > 0 && is_reporting_verb(index - 1)
}

/// Returns the range of `phrases` that are coordinated and start at `start`. It ends with the
/// conjunct after the last conjunction.
pub(crate) fn find_list(phrases: &[Phrase], start: usize, max_length: usize) -> Range<usize> {
    let conjuncts = phrases[start + 1..].iter().take(max_length);
    let conjuncts = conjuncts.take_while(|phrase| phrase.is_conjunct()).zip(start + 2..);
    let closing = conjuncts.filter(|(phrase, _)| phrase.connector == Connector::Conjunction).last();
    start..closing.map_or(start + 1, |(_, end)| end)
}

/// Returns the range of `phrases` that are the subjects of the predicate at `index`. A verb in the
/// singular has two only in "hearing and vision was" or "cognitive and motor development was".
pub(crate) fn find_subjects(
    text: &str,
    words: &[Word],
    phrases: &[Phrase],
    index: usize,
    max_length: usize,
) -> Range<usize> {
    let Some(last) = index.checked_sub(1) else { return 0..0 };
    let subject_end = phrases[last].list_words().next_back().unwrap_or_default();
    let link = words.get(subject_end..phrases[index].segments[0][0]).unwrap_or_default();
    let is_plural = link.iter().any(|word| {
        matches!(
            &text[word.span],
            "are" | "were" | "appear" | "appeared" | "remained" | "showed" | "gave" | "yielded"
        )
    });
    let is_pair = phrases[last].connector == Connector::Conjunction
        && phrases[..last].last().is_some_and(|first| {
            first.connector == Connector::None && first.list_words().count() == 1
        });
    if is_pair && !is_plural {
        return last - 1..index;
    }
    let conjuncts = phrases[1..index].iter().rev().take(max_length);
    last - conjuncts.take_while(|phrase| is_plural && phrase.is_conjunct()).count()..index
}

struct PhraseBuilder {
    phrases: Vec<Phrase>,
    current: Phrase,
    starts_segment: bool,
}

impl Default for PhraseBuilder {
    fn default() -> Self {
        let current = Phrase { connector: Connector::None, segments: Vec::new() };
        Self { phrases: Vec::new(), current, starts_segment: true }
    }
}

impl PhraseBuilder {
    fn push_word(&mut self, index: usize, word: &Word) {
        if word.is(Role::Preposition) {
            self.starts_segment = true;
        } else if word.is(Role::Comma) {
            self.end_phrase(Connector::Comma);
        } else if word.is(Role::Conjunction) {
            self.end_phrase(Connector::Conjunction);
        } else if word.is(Role::Copula) {
            self.end_phrase(Connector::Copula);
        } else if word.is(Role::Introducer) {
            self.end_phrase(Connector::Verb);
        } else if word.ends_phrase() {
            self.end_phrase(Connector::None);
        } else if !word.is(Role::Filler) {
            match self.current.segments.last_mut().filter(|_| !self.starts_segment) {
                Some(segment) => segment.push(index),
                None => self.current.segments.push(vec![index]),
            }
            self.starts_segment = false;
        }
    }

    /// Ends the current phrase. `connector` joins the next one to it.
    fn end_phrase(&mut self, connector: Connector) {
        let next = Phrase { connector, segments: Vec::new() };
        let phrase = std::mem::replace(&mut self.current, next);
        self.starts_segment = true;
        match phrase.list_words().count() {
            // "A, and B" and "has been" have two connectors in a row.
            0 if phrase.connector == Connector::Comma || phrase.connector == connector => {}
            0 if (phrase.connector, connector) == (Connector::Verb, Connector::Copula) => {}
            1..=MAX_PHRASE_LENGTH => self.phrases.push(phrase),
            _ => self.current.connector = Connector::None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::split::NameSplitter;

    #[test]
    fn brackets_interrupt_no_list() {
        let text = "atrophy of the pons (mild), vermis, and cortex was seen";
        let mut splitter = NameSplitter::default();
        let sentence = splitter.split_name(text);
        let phrases = split_phrases(text, sentence);
        let actual = Vec::from_iter(phrases.iter().map(|phrase| {
            let words = phrase.list_words().map(|index| &text[sentence[index].span]);
            (phrase.connector, Vec::from_iter(words).join(" "), phrase.segments.len())
        }));
        let expected = [
            (Connector::None, "atrophy pons".to_owned(), 2),
            (Connector::Comma, "vermis".to_owned(), 1),
            (Connector::Conjunction, "cortex".to_owned(), 1),
            (Connector::None, "mild".to_owned(), 1),
        ];
        assert_eq!(actual, expected);
        assert_eq!(find_list(&phrases, 0, 8), 0..3);
    }
}

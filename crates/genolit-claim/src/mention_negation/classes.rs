//! Classifies tokens by their function in the negation of a mention.

use std::ops::Range;
use std::sync::LazyLock;

use genolit_core::{Document, WordTable};

use self::TokenClass::*;
use crate::lexicon::LEXICON;

/// The function of a token; `cues.txt` describes the word sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenClass {
    Negator,
    Absence,
    Not,
    Having,
    Evidence,
    Preposition,
    Absent,
    Excluded,
    Negative,
    Observed,
    /// The first token of a predicate such as "a feature", after "not" or "not been".
    Presence,
    RaisingVerb,
    Be,
    Do,
    Occurring,
    Conjunction,
    Disjunction,
    Example,
    Locative,
    ScopeEnd,
    Contrast,
    Adverb,
    To,
    Out,
    Comma,
    Colon,
    Stop,
    OpenBracket,
    CloseBracket,
    Minus,
    Finding,
    Plain,
}

impl TokenClass {
    /// Whether every cue has a token of such a class.
    pub(super) fn is_cue(self) -> bool {
        matches!(self, Negator | Absence | Not | Absent | Excluded | Negative | Minus | Colon)
    }

    /// Whether the token may modify the noun of a list item.
    pub(super) fn is_modifier(self) -> bool {
        matches!(self, Plain | Observed | Adverb | RaisingVerb | Occurring)
    }
}

/// A word has the class of the first set that contains it.
const SETS: [(&str, TokenClass); 20] = [
    ("@negator", Negator),
    ("@absence", Absence),
    ("@verb-negator", Not),
    ("@having", Having),
    ("@evidence", Evidence),
    ("@preposition", Preposition),
    ("@absent", Absent),
    ("@excluded", Excluded),
    ("@observed", Observed),
    ("@raising-verb", RaisingVerb),
    ("@be", Be),
    ("@do", Do),
    ("@occurring", Occurring),
    ("@conjunction", Conjunction),
    ("@disjunction", Disjunction),
    ("@example", Example),
    ("@locative", Locative),
    ("@minus", Minus),
    ("@scope-end", ScopeEnd),
    ("@filler", Adverb),
];

static CLASSES: LazyLock<WordTable<TokenClass>> = LazyLock::new(WordTable::default);

fn classify_word(word: &str) -> TokenClass {
    match word.to_ascii_lowercase().as_str() {
        // Nitric oxide.
        _ if word == "NO" => Plain,
        "," => Comma,
        ":" => Colon,
        "." | ";" => Stop,
        "(" | "[" => OpenBracket,
        ")" | "]" => CloseBracket,
        "but" => Contrast,
        "to" => To,
        "out" => Out,
        "negative" => Negative,
        lowercase => {
            let id = LEXICON.id(lowercase);
            SETS.iter().find(|(name, _)| LEXICON.set(name).contains(id)).map_or(Plain, |row| row.1)
        }
    }
}

/// Returns the class of each of `tokens`.
pub(super) fn classify_tokens(document: &Document, tokens: Range<usize>) -> Vec<TokenClass> {
    let word_ids = document.word_ids();
    CLASSES.prefetch(&word_ids[tokens.clone()]);
    let mut classes = CLASSES.with(|values| {
        let classify_token = |token: usize| {
            *values.get(word_ids[token], || classify_word(document.token_text(token)))
        };
        Vec::from_iter(tokens.clone().map(classify_token))
    });
    for index in 1..classes.len() {
        let get_text = |index: usize| document.token_text(tokens.start + index);
        classes[index] = match (classes[index - 1], classes[index]) {
            // "No associated X" negates X, and "not associated with X" a relation.
            (Negator, ScopeEnd) if get_text(index) == "associated" => Plain,
            // "No other X" leaves X open, and "no other signs such as X" does not.
            (Negator | Plain, ScopeEnd)
                if get_text(index) == "other" && has_example(&classes[index..]) =>
            {
                Plain
            }
            (Example, ScopeEnd) if get_text(index) == "as" => Example,
            // The cue in "X excluded by biopsy" has no object.
            (Excluded | Out, _) if matches!(get_text(index), "by" | "on") => Stop,
            // "X and Y were both absent."
            (Be, Plain) if matches!(get_text(index), "all" | "both") => Adverb,
            _ if matches!(classes[..index], [.., Be, Not] | [.., Having, Not, Be])
                && starts_presence_phrase(
                    (0..index).rev().map(get_text),
                    (index..classes.len()).map(get_text),
                ) =>
            {
                Presence
            }
            (_, class) => class,
        };
    }
    classes
}

/// Returns whether `words` start with a predicate such as "a feature" or "part of the phenotype", whose
/// negation denies its subject. `preceding` are the words before them, in reverse order.
fn starts_presence_phrase<'a>(
    preceding: impl Iterator<Item = &'a str>,
    words: impl Iterator<Item = &'a str>,
) -> bool {
    const MAX_WORD_COUNT: usize = 6;
    let is_in = |set: &str, word: &str| LEXICON.set(set).contains(LEXICON.id(&word.to_lowercase()));
    let mut words = words.peekable();
    // "X was not the presentation" leaves X open.
    let is_definite = words.peek().is_some_and(|word| is_in("@definite-determiner", word));
    let noun = words.by_ref().take(MAX_WORD_COUNT).find(|word| !is_in("@presence-modifier", word));
    let Some(noun) = noun.filter(|_| !is_definite) else { return false };
    // "X was not a feature unique to Y" denies only the modifier.
    let next = words.next().filter(|word| word.starts_with(char::is_alphabetic));
    let is_complete = next.is_none_or(|word| is_in("@presence-end", word));
    // "Her X was not a problem" presupposes X.
    let mut subject = preceding.take(MAX_WORD_COUNT).take_while(|&word| word != ",");
    is_complete
        && (is_in("@presence", noun)
            || is_in("@complaint", noun)
                && next != Some("of")
                && !subject.any(|word| is_in("@definite-determiner", word)))
}

fn has_example(classes: &[TokenClass]) -> bool {
    const MAX_DISTANCE: usize = 6;
    classes.iter().take(MAX_DISTANCE).any(|&class| class == Example)
}

//! What can be told about a word from the word alone.

use genolit_clusters::Clusters;
use genolit_maxent::Feature;

use crate::gazetteer::WordEntry;

/// Only this many characters of a word are read, which bounds its number of features.
pub(crate) const MAX_LETTERS: usize = 40;
/// Up to this length case tells words apart, as in "WAS" and "was".
const MAX_SYMBOL_LETTERS: usize = 4;
const ENDING_LETTERS: usize = 3;
const NO_CLASS: u16 = u16::MAX;

/// The hashed attributes of a word. The default stands for the edge of a sentence.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Word {
    pub(crate) exact: Feature,
    /// What two occurrences of one name have in common.
    pub(crate) name: Feature,
    pub(crate) lower: Feature,
    /// In small letters and without its digits, so that "SMAD2" is like "Smad3".
    pub(crate) stem: Feature,
    /// The classes of its characters without repeats: "A0" for "BRCA1".
    pub(crate) shape: Feature,
    pub(crate) ending: Feature,
    pub(crate) coarse: u16,
    pub(crate) medium: u16,
    pub(crate) fine: u16,
    /// The default unless the model has a gazetteer.
    pub(crate) entry: WordEntry,
}

impl Word {
    pub(crate) fn new(text: &str, clusters: &Clusters) -> Self {
        let letters = Letters::of(text);
        let (exact, small) = (Feature::new(text), letters.small());
        let lower = hash(small.iter().copied());
        let mut previous = None;
        let runs = shape(text).filter(|&class| previous.replace(class) != Some(class));
        let classes = clusters.get(text);
        Self {
            exact,
            name: if small.len() <= MAX_SYMBOL_LETTERS { exact } else { lower },
            lower,
            stem: hash(small.iter().copied().filter(|letter| !letter.is_ascii_digit())),
            shape: hash(runs),
            ending: hash(small.iter().copied().rev().take(ENDING_LETTERS)),
            coarse: classes.map_or(NO_CLASS, |classes| classes.coarse),
            medium: classes.map_or(NO_CLASS, |classes| classes.medium),
            fine: classes.map_or(NO_CLASS, |classes| classes.fine),
            entry: WordEntry::default(),
        }
    }
}

/// A word in small letters, with every kind of dash as a hyphen.
pub(crate) struct Letters {
    letters: [char; MAX_LETTERS],
    len: usize,
}

impl Letters {
    pub(crate) fn of(text: &str) -> Self {
        let mut found = Self { letters: [' '; MAX_LETTERS], len: 0 };
        let small = text.chars().map(plain).flat_map(char::to_lowercase);
        for (place, letter) in found.letters.iter_mut().zip(small) {
            *place = letter;
            found.len += 1;
        }
        found
    }

    pub(crate) fn small(&self) -> &[char] {
        &self.letters[..self.len]
    }
}

/// The corpora are nearly all ASCII, so typeset marks are read as their ASCII forms.
fn plain(character: char) -> char {
    match character {
        '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        '\u{2018}' | '\u{2019}' | '\u{2032}' => '\'',
        other => other,
    }
}

/// The class of each character.
pub(crate) fn shape(text: &str) -> impl Iterator<Item = char> {
    text.chars().take(MAX_LETTERS).map(|character| match character {
        _ if character.is_uppercase() => 'A',
        _ if character.is_alphabetic() => 'a',
        _ if character.is_numeric() => '0',
        _ => plain(character),
    })
}

pub(crate) fn hash(letters: impl Iterator<Item = char>) -> Feature {
    letters.fold(const { Feature::new("letters") }, Feature::with)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_digits_matter_only_where_they_should() {
        let word = |text| Word::new(text, &Clusters::default());
        assert_eq!(word("SMAD2").stem, word("Smad31").stem);
        assert_eq!(word("SMAD2").shape, word("TP53").shape);
        assert_eq!(word("Cancer").name, word("cancer").name);
        assert_ne!(word("WAS").name, word("was").name);
        assert_eq!(word("–").lower, word("-").lower);
    }
}

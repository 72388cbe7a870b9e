//! Corrects the spelling of medical terms: "hyponatriemia", "leukoencephalopaty".

use crate::packed::PackedStrings;

/// Words of Greek or Latin origin have these endings, and few everyday words resemble them.
const MEDICAL_ENDINGS: [&str; 10] =
    ["ia", "ea", "sis", "itis", "thy", "phy", "aly", "yly", "oma", "ism"];

/// Which misspellings are corrected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tolerance {
    /// A vowel in a long medical noun. It applies to running text, which was proofread.
    Vowel,
    /// Also a missing, extra or transposed letter, in any word. It applies to table cells.
    Letter,
}

impl Tolerance {
    /// Whether `word` is long enough to be corrected, and is no name or acronym. A shorter word is
    /// too often one edit away from a different word.
    pub(crate) fn is_correctable(self, word: &str) -> bool {
        let min_length = if self == Self::Vowel { 9 } else { 7 };
        word.len() >= min_length && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
    }

    /// An edit among the first letters changes the meaning: "micro" and "macro".
    fn get_prefix_length(self) -> usize {
        if self == Self::Vowel { 4 } else { 2 }
    }

    /// Whether `key` can be a misspelling of `word`, which has `word_key`.
    fn allows_edit(self, key: &[u8], word_key: &[u8], word: &str) -> bool {
        let has_same_consonants = || list_consonants(key).eq(list_consonants(word_key));
        let is_transposed =
            || key.iter().zip(word_key).filter(|(left, right)| left != right).count() == 2;
        is_within_one_edit(key, word_key)
            && match self {
                Self::Vowel => {
                    has_same_consonants()
                        && self.is_correctable(word)
                        && MEDICAL_ENDINGS.iter().any(|ending| word.ends_with(ending))
                }
                Self::Letter => {
                    key.len() != word_key.len() || has_same_consonants() || is_transposed()
                }
            }
    }
}

/// The long words of an ontology, each after its key and a space, sorted.
#[derive(Default)]
pub(crate) struct SpellingIndex(pub(crate) PackedStrings);

/// Returns `word` in lower case, with one spelling for the letters that sound alike.
fn create_key(word: &str) -> String {
    let word = word.to_ascii_lowercase().replace("ae", "e").replace("oe", "e").replace("ph", "f");
    let mut key = Vec::from_iter(word.replace('k', "c").replace('y', "i").chars());
    key.dedup();
    String::from_iter(key)
}

/// A different consonant mostly makes a different word: "aluminemia" and "albuminemia".
fn list_consonants(key: &[u8]) -> impl Iterator<Item = &u8> {
    key.iter().filter(|letter| !b"aeiouh".contains(letter))
}

/// Whether at most one insertion, deletion, substitution or transposition turns `left` into `right`.
fn is_within_one_edit(left: &[u8], right: &[u8]) -> bool {
    let prefix_length = left.iter().zip(right).take_while(|(left, right)| left == right).count();
    match (&left[prefix_length..], &right[prefix_length..]) {
        ([], rest) | (rest, []) => rest.len() <= 1,
        ([a, b, left @ ..], [c, d, right @ ..]) if (a, b) == (d, c) && left == right => true,
        (left, right) => left[1..] == *right || *left == right[1..] || left[1..] == right[1..],
    }
}

impl SpellingIndex {
    pub(crate) fn new(spellings: impl Iterator<Item = Box<str>>) -> Self {
        let mut words =
            Vec::from_iter(spellings.map(|word| (create_key(&word), word.to_lowercase())));
        words.sort_unstable();
        words.dedup_by(|next, kept| next.0 == kept.0);
        Self(words.iter().map(|(key, word)| format!("{key} {word}")).collect())
    }

    /// Returns the word with the key of `word`, or else the only one that is one edit away.
    pub(crate) fn correct_word(&self, word: &str, tolerance: Tolerance) -> Option<&str> {
        // "Thrombin", "lymphedemic" and "starting" are other words or forms, and no misspellings.
        if ["ic", "al", "ed", "in", "ine", "ist", "ing"].iter().any(|ending| word.ends_with(ending))
        {
            return None;
        }
        let key = create_key(word);
        let (prefix, key) = (key.get(..tolerance.get_prefix_length())?, key.as_bytes());
        let entries = (self.0.partition_point(|entry| entry < prefix)..self.0.len())
            .map_while(|index| self.0.get(index).split_once(' '))
            .take_while(|(other, _)| other.starts_with(prefix))
            .map(|(other, word)| (other.as_bytes(), word));
        let near =
            Vec::from_iter(entries.filter(|(other, word)| tolerance.allows_edit(key, other, word)));
        let same = near.iter().find(|(other, _)| *other == key);
        same.or(near.first().filter(|_| near.len() == 1)).map(|&(_, word)| word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corrects_one_edit_unless_it_is_ambiguous_or_in_the_prefix() {
        let words = ["hyponatremia", "microcephaly", "leukocytosis", "dysphagia"];
        let index = SpellingIndex::new(words.into_iter().map(Box::from));
        let actual = ["hyponatriemia", "leucocytosis", "macrocephaly", "dysphaxia", "microcehpaly"]
            .map(|word| index.correct_word(word, Tolerance::Vowel));
        assert_eq!(actual, [Some(words[0]), Some(words[2]), None, None, None]);
    }

    #[test]
    fn one_edit_agrees_with_an_enumeration_of_the_edits() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..5000 {
            let [left, right] =
                [(); 2].map(|()| Vec::from_iter((0..rng.usize(..5)).map(|_| rng.u8(..2))));
            let has_edit = |source: &[u8], target: &[u8]| {
                (0..source.len()).any(|index| {
                    let [mut deleted, mut replaced, mut swapped] =
                        [(); 3].map(|()| source.to_vec());
                    deleted.remove(index);
                    replaced[index] ^= 1;
                    swapped.swap(index, index.saturating_sub(1));
                    [deleted, replaced, swapped].iter().any(|edited| edited == target)
                })
            };
            let expected = left == right || has_edit(&left, &right) || has_edit(&right, &left);
            assert_eq!(is_within_one_edit(&left, &right), expected, "{left:?} {right:?}");
        }
    }
}

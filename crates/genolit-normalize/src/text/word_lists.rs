//! The built-in word lists. The first line of each file describes it.

use std::sync::LazyLock;

use genolit_lexicon::Key;
use rustc_hash::FxHashMap;

/// Greek letters as keys spell them, with the Latin letters that replace them in symbols.
/// A feature input.
pub(crate) const GREEK_LETTERS: [(&str, &str); 8] = [
    ("alpha", "a"),
    ("beta", "b"),
    ("gamma", "g"),
    ("delta", "d"),
    ("epsilon", "e"),
    ("zeta", "z"),
    ("theta", "q"),
    ("kappa", "k"),
];

/// Maps each lowercase word of a file to its line. A line that starts with `#` is a comment.
pub(crate) struct WordList(LazyLock<FxHashMap<&'static str, &'static str>>);

macro_rules! word_list {
    ($file:literal) => {
        WordList(LazyLock::new(|| index_lines(include_str!(concat!("word_lists/", $file)))))
    };
}

// Feature inputs: stored models depend on the contents of these lists.
pub(crate) static CONTEXT_WORD_CLASSES: WordList = word_list!("context-word-classes.txt");
pub(crate) static FAMILY_ENDINGS: WordList = word_list!("family-endings.txt");
pub(crate) static RELATED_GENE_WORDS: WordList = word_list!("related-gene-words.txt");
pub(crate) static SPECIES_CUES: WordList = word_list!("species-cues.txt");
pub(crate) static VARIANT_FILLERS: WordList = word_list!("variant-fillers.txt");

// Only rules and candidate generators read these lists.
pub(crate) static CHEMICAL_SYNONYMS: WordList = word_list!("chemical-synonyms.txt");
pub(crate) static COUNT_NOUNS: WordList = word_list!("count-nouns.txt");
pub(crate) static DISEASE_HEADS: WordList = word_list!("disease-heads.txt");
pub(crate) static DISEASE_QUALIFIERS: WordList = word_list!("disease-qualifiers.txt");
pub(crate) static DISEASE_SYNONYMS: WordList = word_list!("disease-synonyms.txt");
pub(crate) static GENE_CUES: WordList = word_list!("gene-cues.txt");
pub(crate) static GENE_FILLERS: WordList = word_list!("gene-fillers.txt");
pub(crate) static GENE_SYNONYMS: WordList = word_list!("gene-synonyms.txt");
pub(crate) static MEASURE_ENDINGS: WordList = word_list!("measure-endings.txt");
pub(crate) static PATHOGEN_CUES: WordList = word_list!("pathogen-cues.txt");
pub(crate) static REPEAT_CUES: WordList = word_list!("repeat-cues.txt");
pub(crate) static VARIANT_CONNECTIVES: WordList = word_list!("variant-connectives.txt");

impl WordList {
    /// Whether the list has `word`, ignoring ASCII case.
    pub fn contains(&self, word: &str) -> bool {
        match word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            true => self.0.contains_key(&*word.to_ascii_lowercase()),
            false => self.0.contains_key(word),
        }
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }

    /// Iterates over each word with its class, which is the first word of its line.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.iter().map(|(word, line)| (*word, line.split(' ').next().unwrap_or_default()))
    }

    /// Returns the first word on the line of the lowercase `word`.
    pub fn get_class(&self, word: &str) -> Option<&'static str> {
        self.0.get(word)?.split(' ').next()
    }

    /// Returns the other words on the line of the lowercase `word`.
    pub fn get_synonyms(&self, word: &str) -> impl Iterator<Item = &'static str> {
        let line = self.0.get(word).copied().unwrap_or_default();
        line.split_whitespace().filter(move |synonym| *synonym != word)
    }
}

fn index_lines(list: &'static str) -> FxHashMap<&'static str, &'static str> {
    let lines = genolit_core::word_list::lines(list);
    lines.flat_map(|line| line.split_whitespace().map(move |word| (word, line))).collect()
}

/// Whether `word` is the name of a Greek letter, as keys spell it.
pub(crate) fn is_greek_letter(word: &str) -> bool {
    GREEK_LETTERS.iter().any(|&(greek, _)| greek == word)
}

/// Whether `word` only distinguishes the members of a family: "2", "3a", "B", "β", "IV".
pub(crate) fn is_member_suffix(word: &str) -> bool {
    let key = Key::new(word);
    let is_letter = |part: &str| part.len() == 1 || is_greek_letter(part);
    let is_number = |part: &str| part.len() <= 3 && part.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&key.words().count())
        && key.words().all(|part| is_letter(part) || is_number(part))
}

/// Whether the key's `word` is a number or a letter, other than the "X" of "X-linked".
pub(crate) fn is_designator(word: &str) -> bool {
    word.len() == 1 && word != "x"
        || is_greek_letter(word)
        || word.starts_with(|first: char| first.is_ascii_digit())
}

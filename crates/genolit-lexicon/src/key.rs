//! The spelling-blind form in which names are stored and looked up.
//!
//! Stored lexicons hold these keys, so the rules cannot change without a new format version.

use smallvec::SmallVec;

/// Stands between two numbers, so that "Nav1.5" is not "Nav15".
pub(crate) const NUMBER_SEPARATOR: u8 = b'.';

/// Longer names are systematic or sentences. Papers do not repeat them to the letter.
pub(crate) const MAX_KEY_LEN: usize = 160;

/// Shorter words are mostly symbols, in which "ae" is no British spelling.
const MIN_BRITISH_WORD: usize = 6;

const GREEK: [&str; 25] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa",
    "lambda", "mu", "nu", "xi", "omicron", "pi", "rho", "sigma", "sigma", "tau", "upsilon", "phi",
    "chi", "psi", "omega",
];

/// A name's words without their accidents of spelling.
///
/// Case, accents, punctuation, a possessive "'s" and the words "of", "the" and "and" are dropped.
/// Greek letters are spelled out, Roman numerals become Arabic, and British spelling American.
///
/// ```
/// use genolit_lexicon::Key;
///
/// assert_eq!(Key::new("TGF-β type II").as_str(), "tgfbetatype2");
/// assert_eq!(Key::new("Wilms' tumour").as_str(), Key::new("wilms tumor").as_str());
/// assert!(Key::new("Interleukin6 receptor").words().eq(["interleukin", "6", "receptor"]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key {
    text: String,
    word_ends: SmallVec<usize, 6>,
}

impl Key {
    /// The key of a name.
    pub fn new(name: &str) -> Self {
        let mut key = Self::default();
        key.set(name);
        key
    }

    /// Becomes the key of another name, without allocating.
    pub fn set(&mut self, name: &str) {
        self.text.clear();
        self.word_ends.clear();
        self.push(name);
    }

    /// Appends more of the name.
    pub fn push(&mut self, name: &str) {
        self.text.reserve(name.len());
        let mut rest = name;
        while let Some(start) = rest.find(char::is_alphanumeric) {
            let (gap, tail) = rest.split_at(start);
            let (chunk, tail) =
                tail.split_at(tail.find(|c: char| !c.is_alphanumeric()).unwrap_or(tail.len()));
            let is_possessive = chunk == "s" && gap.ends_with(['\'', '’']);
            if !is_possessive && !matches!(chunk, "of" | "the" | "and" | "The") {
                self.push_chunk(roman_numeral(chunk).unwrap_or(chunk));
            }
            rest = tail;
        }
    }

    /// The words run together, which is what the index holds.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Its runs of letters and of digits. A Greek character is a word of its own.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        let starts = std::iter::once(&0).chain(&self.word_ends);
        starts.zip(&self.word_ends).map(|(&start, &end)| {
            self.text[start..end].trim_start_matches(NUMBER_SEPARATOR as char)
        })
    }

    fn push_chunk(&mut self, chunk: &str) {
        if chunk.bytes().all(|byte| byte.is_ascii_lowercase()) {
            self.text.push_str(chunk);
            return self.end_word();
        }
        let mut in_number = false;
        for letter in chunk.chars().map(fold) {
            if let Some(name) = greek_name(letter) {
                self.end_word();
                self.text.push_str(name);
                self.end_word();
                continue;
            }
            if letter.is_ascii_digit() != in_number {
                in_number = !in_number;
                self.end_word();
                if in_number && self.text.ends_with(|last: char| last.is_ascii_digit()) {
                    self.text.push(NUMBER_SEPARATOR as char);
                }
            }
            self.text.push(letter);
        }
        self.end_word();
    }

    fn end_word(&mut self) {
        let start = self.word_ends.last().copied().unwrap_or(0);
        if self.text.len() - start >= MIN_BRITISH_WORD {
            self.americanize(start);
        }
        if self.text.len() > start {
            self.word_ends.push(self.text.len());
        }
    }

    fn americanize(&mut self, word_start: usize) {
        // No real word is longer, and removing letters from a huge one would take quadratic time.
        const MAX_WORD: usize = 64;
        let mut at = word_start;
        while at + 1 < self.text.len() && self.text.len() - word_start <= MAX_WORD {
            match &self.text.as_bytes()[at..] {
                [b'a' | b'o', b'e', ..] => _ = self.text.remove(at),
                [b'o', b'u', b'r', ..] => _ = self.text.remove(at + 1),
                _ => at += 1,
            }
        }
    }
}

/// The letter in lower case and without its accent.
fn fold(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    match letter.to_lowercase().next().unwrap_or(letter) {
        'à'..='å' => 'a',
        'ç' | 'ć' | 'č' => 'c',
        'è'..='ë' | 'æ' | 'œ' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' | 'ø' | 'ő' => 'o',
        'š' => 's',
        'ù'..='ü' => 'u',
        // Authors type the sharp s and the micro sign for the Greek letters that they resemble.
        'ß' | 'ϐ' => 'β',
        'µ' => 'μ',
        'ɛ' | 'ϵ' => 'ε',
        digit @ '₀'..='₉' => char::from(b'0' + (digit as u32 - '₀' as u32) as u8),
        other => other,
    }
}

fn greek_name(letter: char) -> Option<&'static str> {
    GREEK.get((letter as usize).checked_sub('α' as usize)?).copied()
}

/// "X" is left alone: it is a chromosome or a letter far more often than ten.
fn roman_numeral(word: &str) -> Option<&'static str> {
    const NUMERALS: [(&str, &str); 12] = [
        ("i", "1"),
        ("ii", "2"),
        ("iii", "3"),
        ("iv", "4"),
        ("v", "5"),
        ("vi", "6"),
        ("vii", "7"),
        ("viii", "8"),
        ("ix", "9"),
        ("xi", "11"),
        ("xii", "12"),
        ("xiii", "13"),
    ];
    if !word.starts_with(['I', 'V', 'X', 'i', 'v', 'x']) {
        return None;
    }
    NUMERALS.iter().find(|(roman, _)| word.eq_ignore_ascii_case(roman)).map(|(_, arabic)| *arabic)
}

/// A lower-case word or key without its plural ending, as a stem and the letters that replace it.
pub fn singular(word: &str) -> Option<(&str, &'static str)> {
    const MIN_STEM: usize = 3;
    let (stem, ending) = match word.as_bytes() {
        [.., b's' | b'u' | b'i', b's'] => return None,
        [.., b'i', b'e', b's'] => (&word[..word.len() - 3], "y"),
        _ => (word.strip_suffix('s')?, ""),
    };
    (stem.len() >= MIN_STEM).then_some((stem, ending))
}

/// How a name uses capitals, which its key forgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Case {
    /// No capitals: "p53".
    Lower,
    /// Capitals at the start of words only: "Trp53".
    Title,
    /// Capitals only: "TP53".
    Upper,
    /// Anything else: "mTOR".
    Mixed,
}

impl Case {
    pub(crate) const ALL: [Self; 4] = [Self::Lower, Self::Title, Self::Upper, Self::Mixed];

    /// The case of a name's ASCII letters.
    pub fn of(name: &str) -> Self {
        let (mut lower, mut upper, mut inner_upper, mut in_word) = (false, false, false, false);
        for byte in name.bytes() {
            lower |= byte.is_ascii_lowercase();
            upper |= byte.is_ascii_uppercase();
            inner_upper |= byte.is_ascii_uppercase() && in_word;
            in_word = byte.is_ascii_alphabetic();
        }
        match (upper, lower, inner_upper) {
            (false, ..) => Self::Lower,
            (true, false, _) => Self::Upper,
            (true, true, false) => Self::Title,
            (true, true, true) => Self::Mixed,
        }
    }

    /// Whether it is the case of ordinary words rather than of a symbol.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Lower | Self::Title)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_a_key() {
        for spellings in [
            &["IL-2", "IL 2", "il2", "IL‐II"][..],
            &["NF-κB", "NF-kappa B", "NFkappaB"],
            &["TGF-ß1", "TGFβ1", "tgf beta 1"],
            &["Sjögren's syndrome", "Sjogren syndrome", "Sjogren’s Syndrome"],
            &["anaemia of the newborn", "Anemia, Newborn"],
        ] {
            for spelling in spellings {
                assert_eq!(Key::new(spelling).as_str(), Key::new(spellings[0]).as_str());
            }
        }
    }

    #[test]
    fn different_names_keep_different_keys() {
        for (one, other) in [("Nav1.5", "Nav15"), ("AE1", "E1"), ("THE", ""), ("Bcl-X", "Bcl10")] {
            assert_ne!(Key::new(one).as_str(), Key::new(other).as_str());
        }
    }

    #[test]
    fn finds_plurals_but_not_latin_endings() {
        assert_eq!(singular("anomalies"), Some(("anomal", "y")));
        assert_eq!(singular("tumors"), Some(("tumor", "")));
        assert_eq!(["virus", "fibrosis", "loss", "ras"].map(singular), [None; 4]);
    }
}

//! The word-level difference between a name and a lexicon key, ignoring word order.

use genolit_core::Label;
use genolit_lexicon::{Key, singular};
use smallvec::SmallVec;

use super::jaro_winkler::JaroWinklerPattern;
use crate::text::word_lists::{GREEK_LETTERS, RELATED_GENE_WORDS, is_designator};

/// A shorter word occurs inside others by chance, so it matches only at the edge of a segment.
const MIN_INFIX_LEN: usize = 3;
/// Words with a common prefix of this length count as inflections of one word.
const MIN_PREFIX_LEN: usize = 6;

type Words<'a> = SmallVec<&'a str, 12>;

/// How a name differs from a target key. All but `is_more_specific` and
/// `replaces_designator` are feature inputs.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Difference {
    pub jaro_winkler: f32,
    /// The fraction of the name's bytes that the target matches.
    pub name_coverage: f32,
    /// The fraction of the target's bytes that the name matches.
    pub target_coverage: f32,
    /// The name's words that the target lacks.
    pub missing: Vec<Label>,
    /// The target's segments that the name lacks.
    pub extra: Vec<Label>,
}

impl Difference {
    /// `pattern` is built from `name`. `target` is the text of a key, which has no word breaks.
    pub fn new(name: &Key, pattern: &JaroWinklerPattern, target: &str) -> Self {
        let mut words: Words = name.words().collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let (mut segments, mut missing) = (Words::from([target]), Vec::new());
        for word in words {
            if !remove_word(word, &mut segments) {
                missing.push(Label::from(word));
            }
        }
        segments.retain(|segment| !matches!(*segment, "" | "s" | "."));
        let compute_coverage = |unmatched_len: usize, text: &str| {
            1.0 - unmatched_len as f32 / text.len().max(1) as f32
        };
        let missing_len = missing.iter().map(|word| word.len()).sum();
        let extra_len = segments.iter().map(|segment| segment.len()).sum();
        Self {
            jaro_winkler: pattern.compute_similarity(target) as f32,
            name_coverage: compute_coverage(missing_len, name.as_str()),
            target_coverage: compute_coverage(extra_len, target),
            missing,
            extra: segments.into_iter().map(Label::from).collect(),
        }
    }

    /// The higher of the coverages' geometric mean and the rescaled Jaro-Winkler similarity.
    pub fn similarity(&self) -> f32 {
        const SPELLING_WEIGHT: f32 = 3.0;
        let overlap = (self.name_coverage * self.target_coverage).sqrt();
        overlap.max(1.0 - SPELLING_WEIGHT * (1.0 - self.jaro_winkler))
    }

    /// Whether only one side has a word such as "receptor", which denotes a related gene.
    pub fn changes_related_gene_word(&self) -> bool {
        let has_word = |part: &Label| {
            RELATED_GENE_WORDS.words().any(|word| find_offsets(word, part).next().is_some())
        };
        self.missing.iter().any(has_word) != self.extra.iter().any(has_word)
    }

    /// Whether the target adds a number or words, which make it a subtype or a sibling rather than
    /// another spelling.
    pub fn is_more_specific(&self) -> bool {
        const MIN_TARGET_COVERAGE: f32 = 0.6;
        const MIN_MISSPELLING_SIMILARITY: f32 = 0.95;
        self.extra.iter().any(|segment| segment.bytes().any(|byte| byte.is_ascii_digit()))
            || self.target_coverage < MIN_TARGET_COVERAGE
                && self.jaro_winkler < MIN_MISSPELLING_SIMILARITY
    }

    /// Whether each side has a number or letter that the other lacks.
    pub fn replaces_designator(&self) -> bool {
        [&self.missing, &self.extra]
            .iter()
            .all(|parts| parts.iter().any(|part| is_designator(part)))
    }

    /// Whether a number, letter or Greek letter differs, which denotes another gene.
    pub fn changes_suffix(&self) -> bool {
        self.missing.iter().chain(&self.extra).any(|part| {
            let is_affix = |greek| part.starts_with(greek) || part.ends_with(greek);
            part.len() == 1
                || part.bytes().any(|byte| byte.is_ascii_digit())
                || GREEK_LETTERS.iter().any(|&(greek, _)| is_affix(greek))
        })
    }
}

/// Removes `word`, or else its longest prefix, from the first of `segments` that has it. Returns
/// whether one had.
fn remove_word(word: &str, segments: &mut Words) -> bool {
    let stem = singular(word).map_or(word, |(stem, _)| stem);
    let is_number = word.starts_with(|first: char| first.is_ascii_digit());
    let find_match = |segment: &str| {
        let is_digit =
            |offset: usize| segment.as_bytes().get(offset).is_some_and(u8::is_ascii_digit);
        let is_valid = |&start: &usize| match (is_number, start + stem.len()) {
            (true, end) => !is_digit(start.wrapping_sub(1)) && !is_digit(end),
            (false, end) => stem.len() >= MIN_INFIX_LEN || start == 0 || end == segment.len(),
        };
        let start = find_offsets(stem, segment).rfind(is_valid);
        start.map(|start| (start, stem.len())).or_else(|| {
            let start = find_offsets(stem.get(..MIN_PREFIX_LEN)?, segment).next()?;
            let pairs = segment[start..].chars().zip(stem.chars());
            let prefix = pairs.take_while(|(left, right)| left == right);
            Some((start, prefix.map(|(character, _)| character.len_utf8()).sum()))
        })
    };
    let first_match = segments
        .iter()
        .enumerate()
        .find_map(|(index, segment)| Some((index, find_match(segment)?)));
    let Some((index, (start, len))) = first_match else { return false };
    let segment = segments[index];
    segments[index] = &segment[..start];
    segments.push(&segment[start + len..]);
    true
}

/// Returns the byte offsets of `word` in `text`. Both are too short to amortize `str::find`'s
/// setup.
fn find_offsets(word: &str, text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let (word, text) = (word.as_bytes(), text.as_bytes());
    let starts = memchr::memchr_iter(word.first().copied().unwrap_or(0), text);
    starts.filter(move |&start| !word.is_empty() && text[start..].starts_with(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compare_names(name: &str, target: &str) -> Difference {
        let key = Key::new(name);
        Difference::new(&key, &JaroWinklerPattern::new(key.as_str()), Key::new(target).as_str())
    }

    #[test]
    fn ignores_word_order() {
        let actual = compare_names("alpha 2 adrenergic receptors", "adrenergic receptor, alpha 2");
        assert_eq!((actual.name_coverage, actual.target_coverage), (1.0, 1.0));
        assert!(!actual.changes_suffix());
    }

    #[test]
    fn lists_missing_and_extra_words() {
        let actual = compare_names("serum induced kinase 1", "serum regulated kinase 1");
        assert_eq!(actual.missing, ["induced"]);
        assert_eq!(actual.extra, ["regulated"]);
    }

    #[test]
    fn a_different_number_or_letter_changes_the_suffix() {
        for (left, right) in [
            ("cyclin kinase 1", "cyclin kinase 12"),
            ("cyclin kinase", "cyclin kinase 2"),
            ("protein kinase A", "protein kinase C"),
            ("estrogen receptor alpha", "estrogen receptor beta"),
        ] {
            assert!(compare_names(left, right).changes_suffix(), "{left}");
            assert!(compare_names(right, left).changes_suffix(), "{right}");
        }
    }
}

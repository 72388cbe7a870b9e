//! Hashes of a paper's text that are equal in the exports of different databases.
//!
//! Index files store the hashes, so the hash function and the normalization are part of their format.

use twox_hash::XxHash64;

use crate::{Document, PassageKind};

/// The fewest letters and digits, in bytes, after the title that identify a paper. Placeholders
/// such as "No abstract available" are shorter.
const MIN_BODY_BYTES: usize = 32;
/// How much text is normalized to find a body's first [`MIN_BODY_BYTES`].
const MAX_OPENING_SOURCE_BYTES: usize = 200;
/// How far from the end of the text a publisher's copyright notice may start.
const MAX_COPYRIGHT_BYTES: usize = 400;
/// Letters that some exports spell out.
const GREEK_LETTERS: [(char, &str); 5] =
    [('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('κ', "kappa")];
/// Shorter words are mostly function words.
const MIN_TITLE_WORD_BYTES: usize = 4;

pub(super) fn compute_hash(text: &str) -> u64 {
    XxHash64::oneshot(0, text.as_bytes())
}

pub(super) fn hash_id_and_text(id: &str, text: &str) -> u64 {
    XxHash64::oneshot(compute_hash(id), text.as_bytes())
}

/// Returns the title of `doc` and the text after it, or `None` if it has no title.
pub(super) fn split_title(doc: &Document) -> Option<(&str, &str)> {
    let title = doc.passages().first().filter(|passage| passage.kind == PassageKind::Title)?;
    Some((&doc.text()[title.span], &doc.text()[title.span.end..]))
}

/// Hashes all letters and digits of `title` and `body`, except labels and a final copyright
/// notice. Returns `None` if `body` is too short to identify a paper.
pub(super) fn hash_content(title: &str, body: &str) -> Option<u64> {
    let mut normalized = String::with_capacity(title.len() + body.len());
    append_normalized(title, &mut normalized);
    let title_length = normalized.len();
    append_normalized(strip_copyright(body), &mut normalized);
    (normalized.len() - title_length >= MIN_BODY_BYTES).then(|| compute_hash(&normalized))
}

/// Hashes the first letters and digits of `body`, which different exports of one abstract share.
/// Returns `None` if it has none.
pub(super) fn hash_opening(body: &str) -> Option<u64> {
    let mut normalized = String::new();
    append_normalized(&body[..body.floor_char_boundary(MAX_OPENING_SOURCE_BYTES)], &mut normalized);
    let opening = &normalized[..normalized.floor_char_boundary(MIN_BODY_BYTES)];
    (!opening.is_empty()).then(|| compute_hash(opening))
}

fn strip_copyright(body: &str) -> &str {
    let start = body.floor_char_boundary(body.len().saturating_sub(MAX_COPYRIGHT_BYTES));
    let markers = ["©", "Copyright", "This article is protected by copyright"];
    let offset = markers.into_iter().filter_map(|marker| body[start..].find(marker)).min();
    offset.map_or(body, |offset| &body[..start + offset])
}

/// Whether the lowercase `word` is one of structured abstracts' labels, which only some exports keep
/// in the text.
#[rustfmt::skip]
fn is_label_word(word: &str) -> bool {
    matches!(
        word,
        "abstract" | "aim" | "aims" | "and" | "background" | "conclusion" | "conclusions" | "context"
            | "design" | "discussion" | "findings" | "importance" | "interpretation" | "introduction"
            | "materials" | "method" | "methods" | "objective" | "objectives" | "purpose" | "rationale"
            | "result" | "results" | "summary" | "unlabelled"
    )
}

fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric())
}

fn append_normalized(text: &str, normalized: &mut String) {
    for word in split_words(text).filter(|word| !word.is_empty()) {
        if word.is_ascii() {
            let start = normalized.len();
            normalized.push_str(word);
            normalized[start..].make_ascii_lowercase();
            if is_label_word(&normalized[start..]) {
                normalized.truncate(start);
            }
            continue;
        }
        for character in word.chars().flat_map(char::to_lowercase) {
            match GREEK_LETTERS.iter().find(|(letter, _)| *letter == character) {
                Some((_, name)) => normalized.push_str(name),
                None => normalized.push(character),
            }
        }
    }
}

/// A 128-bit Bloom filter of a title's words. The default is empty.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TitleWords(pub(super) [u64; 2]);

impl TitleWords {
    pub(super) fn new(title: &str) -> Self {
        let mut blocks = [0; 2];
        for word in split_words(title).filter(|word| word.len() >= MIN_TITLE_WORD_BYTES) {
            let bit = compute_hash(&word.to_lowercase()) % 128;
            blocks[usize::from(bit >= 64)] |= 1 << (bit % 64);
        }
        Self(blocks)
    }

    /// Returns the fraction of the shorter title's words that are in the other title. It is 1 if
    /// either filter is empty.
    pub(super) fn compute_overlap(self, other: Self) -> f32 {
        let count_bits = |[low, high]: [u64; 2]| low.count_ones() + high.count_ones();
        let shared_count = count_bits([self.0[0] & other.0[0], self.0[1] & other.0[1]]);
        match count_bits(self.0).min(count_bits(other.0)) {
            0 => 1.0,
            count => shared_count as f32 / count as f32,
        }
    }
}

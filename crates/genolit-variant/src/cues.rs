//! The words around a match.

/// Whether a word of the text begins with one of these lower-case stems, in any case.
pub(crate) fn has_stem(text: &str, stems: &[&str]) -> bool {
    words(text).any(|word| starts_with_stem(word, stems))
}

pub(crate) fn count_stems(text: &str, stems: &[&str]) -> usize {
    words(text).filter(|word| starts_with_stem(word, stems)).count()
}

pub(crate) fn starts_with_stem(word: &str, stems: &[&str]) -> bool {
    let Some(first) = word.bytes().next().map(|first| first.to_ascii_lowercase()) else {
        return false;
    };
    stems.iter().any(|stem| {
        stem.as_bytes()[0] == first
            && word
                .as_bytes()
                .get(..stem.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(stem.as_bytes()))
    })
}

/// The runs of ASCII letters and digits.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// About this many bytes from the text's end.
pub(crate) fn last_bytes(text: &str, len: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(len))..]
}

/// About this many bytes from the text's start.
pub(crate) fn first_bytes(text: &str, len: usize) -> &str {
    &text[..text.floor_char_boundary(len)]
}

//! Lowercases the function words of headings, so that "Tetralogy Of Fallot" matches its name.

use std::borrow::Cow;

use genolit_core::Document;

/// The spellings that are lowercased. "OR", "AT", "IN" and "As" are also symbols.
const CAPITALIZED_FUNCTION_WORDS: [&str; 17] = [
    "Of", "And", "The", "With", "Without", "In", "For", "To", "By", "On", "From", "Or", "At", "OF",
    "AND", "THE", "WITH",
];
const MAX_WORD_LENGTH: usize = "Without".len();

/// Returns the text of `document` with those words in lower case, unless they start a sentence.
/// Byte offsets stay the same.
pub(crate) fn lowercase_function_words(document: &Document) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(document.text());
    for sentence in document.sentences() {
        for &token in document.tokens()[sentence.tokens.clone()].iter().skip(1) {
            if token.len() <= MAX_WORD_LENGTH
                && document.text().as_bytes().get(token.start).is_some_and(u8::is_ascii_uppercase)
                && CAPITALIZED_FUNCTION_WORDS.contains(&&document.text()[token])
            {
                text.to_mut()[token.range()].make_ascii_lowercase();
            }
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lowercases_function_words_but_not_symbols_or_sentence_starts() {
        let mut document = Document::new("1", "The Tetralogy Of Fallot And AT Deficiency.");
        document.set_segmentation(genolit_tokenize::segment(document.text())).unwrap();
        assert_eq!(
            lowercase_function_words(&document),
            "The Tetralogy of Fallot and AT Deficiency."
        );
    }
}

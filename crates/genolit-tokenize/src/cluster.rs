//! Grapheme clusters, the units that no token boundary cuts.

use unicode_segmentation::UnicodeSegmentation;

/// What a cluster does in a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Separates tokens and belongs to none.
    Space,
    /// Invisible: part of a word that goes on after it, and otherwise a space.
    Joiner,
    /// A letter or digit.
    Word,
    /// Anything else.
    Symbol,
}

const ZERO_WIDTH_SPACE: char = '\u{200b}';
const BYTE_ORDER_MARK: char = '\u{feff}';
pub(crate) const SOFT_HYPHEN: char = '\u{ad}';
const WORD_JOINER: char = '\u{2060}';
const DIRECTION_MARKS: [char; 2] = ['\u{200e}', '\u{200f}'];

fn class_of(character: char) -> Class {
    match character {
        _ if character.is_alphanumeric() || character == '_' => Class::Word,
        SOFT_HYPHEN | WORD_JOINER => Class::Joiner,
        ZERO_WIDTH_SPACE | BYTE_ORDER_MARK => Class::Space,
        _ if character.is_whitespace() || character.is_control() => Class::Space,
        _ if DIRECTION_MARKS.contains(&character) => Class::Space,
        _ => Class::Symbol,
    }
}

/// The class and end of the cluster that starts at `start`. The end of the text is a space.
#[inline]
pub(crate) fn cluster_at(text: &str, start: usize) -> (Class, usize) {
    match text.as_bytes()[start..] {
        [] => (Class::Space, start),
        [byte @ ..0x80] | [byte @ ..0x80, ..0x80, ..] => (ascii_class(byte), start + 1),
        _ => unicode_cluster_at(text, start),
    }
}

#[inline]
fn ascii_class(byte: u8) -> Class {
    match byte {
        ..=b' ' | 0x7f => Class::Space,
        _ if is_word_byte(byte) => Class::Word,
        _ => Class::Symbol,
    }
}

#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    const IS_WORD: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IS_WORD[usize::from(byte)]
}

#[cold]
fn unicode_cluster_at(text: &str, start: usize) -> (Class, usize) {
    let cluster = text[start..].graphemes(true).next().unwrap_or_default();
    let mut classes = cluster.chars().map(class_of);
    let class = match classes.next().unwrap_or(Class::Space) {
        // An accent that sits on a space is visible, so some token must hold it.
        Class::Space if classes.any(|class| class != Class::Space) => Class::Symbol,
        class => class,
    };
    (class, start + cluster.len())
}

/// Moves an end that was found by reading ASCII bytes past any marks on its last character.
#[inline]
pub(crate) fn with_marks(text: &str, end: usize) -> usize {
    let bytes = text.as_bytes();
    if bytes.get(end).is_some_and(|next| !next.is_ascii()) && bytes[end - 1].is_ascii() {
        unicode_cluster_at(text, end - 1).1
    } else {
        end
    }
}

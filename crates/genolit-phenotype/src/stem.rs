//! Reduces a word to its singular and to its stem. General stemmers part pairs that medicine is
//! full of: dysplasia and dysplastic, stenosis and stenotic, clavicle and clavicular.

use std::cmp::Reverse;
use std::sync::LazyLock;

use genolit_core::word_list;

pub(crate) const SUFFIXES: &str = include_str!("words/suffixes.txt");

const MIN_STEM: usize = 3;
/// "Abnormality" loses two endings.
const MAX_ENDINGS: usize = 2;

type Rule = (&'static str, &'static str);

/// For each last byte, the endings and their replacements, longest first.
static ENDINGS: LazyLock<[Vec<Rule>; 256]> = LazyLock::new(|| {
    let mut rules: Vec<Rule> =
        word_list::lines(SUFFIXES).map(|line| line.split_once(' ').unwrap_or((line, ""))).collect();
    rules.sort_by_key(|(ending, _)| Reverse(ending.len()));
    std::array::from_fn(|last| {
        rules.iter().copied().filter(|rule| rule.0.as_bytes().ends_with(&[last as u8])).collect()
    })
});

/// Appends the word in lower case, without hyphens and the commonest accents.
pub(crate) fn push_folded(word: &str, folded: &mut Vec<u8>) {
    if word.is_ascii() {
        return folded.extend(
            word.bytes().filter(u8::is_ascii_alphanumeric).map(|b| b.to_ascii_lowercase()),
        );
    }
    for letter in word.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase) {
        let plain = match letter {
            'é' | 'è' | 'ê' | 'ë' => 'e',
            'á' | 'à' | 'ä' => 'a',
            'ö' | 'ó' | 'ø' => 'o',
            'ü' => 'u',
            'ï' | 'í' => 'i',
            'ç' => 'c',
            other => other,
        };
        folded.extend(plain.encode_utf8(&mut [0; 4]).bytes());
    }
}

/// Makes a folded word singular, and spells it the American way.
pub(crate) fn to_singular(word: &mut Vec<u8>) {
    match word.as_slice() {
        b"feet" => replace_end(word, 3, "oot"),
        b"teeth" => replace_end(word, 4, "ooth"),
        [_, _, .., b'i', b'e', b's'] => replace_end(word, 3, "y"),
        [_, _, .., b'o', b's', b'e', b's'] => replace_end(word, 2, "is"),
        [.., b's', b's' | b'h', b'e', b's'] | [.., b't', b'c', b'h', b'e', b's'] => {
            replace_end(word, 2, "");
        }
        [.., b'x', b'e', b's'] => replace_end(word, 2, ""),
        [.., b's' | b'u' | b'i', b's'] => {}
        [_, _, _, .., b's'] | [_, _, _, .., b'a', b'e'] => replace_end(word, 1, ""),
        [_, _, _, .., b'i'] => replace_end(word, 1, "us"),
        _ => {}
    }
    if let [_, _, _, .., b'o', b'u', b'r'] = word.as_slice() {
        replace_end(word, 2, "r");
    }
    let is_digraph = |letters: &[u8]| matches!(letters, [b'a' | b'o', b'e', _]);
    if let Some(at) = word.windows(3).position(is_digraph) {
        word.remove(at);
    }
}

/// Takes the endings off a singular word.
pub(crate) fn to_stem(word: &mut Vec<u8>) {
    for _ in 0..MAX_ENDINGS {
        let rules = &ENDINGS[usize::from(word.last().copied().unwrap_or(0))];
        let fits = |(ending, replacement): &&Rule| {
            word.len() + replacement.len() >= ending.len() + MIN_STEM
                && word.iter().rev().zip(ending.bytes().rev()).all(|(&a, b)| a == b)
                && word.len() > ending.len()
        };
        let Some((ending, replacement)) = rules.iter().find(fits) else { return };
        replace_end(word, ending.len(), replacement);
    }
}

fn replace_end(word: &mut Vec<u8>, len: usize, replacement: &str) {
    word.truncate(word.len() - len);
    word.extend(replacement.bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stem(word: &str) -> String {
        let mut folded = Vec::new();
        push_folded(word, &mut folded);
        to_singular(&mut folded);
        to_stem(&mut folded);
        String::from_utf8(folded).unwrap()
    }

    #[test]
    fn forms_of_one_word_share_a_stem() {
        for forms in [
            "dysplasia dysplastic",
            "stenosis stenoses stenotic",
            "clavicle clavicular",
            "naevus nevi",
            "Tumours tumor",
            "abnormalities abnormal",
            "fistula fistulae",
            "toe toes",
            "café cafe",
            "pre-auricular preauricular",
            "bridging bridged",
        ] {
            let stems: Vec<_> = forms.split(' ').map(stem).collect();
            assert!(stems.iter().all(|other| *other == stems[0]), "{stems:?}");
        }
    }

    #[test]
    fn different_findings_keep_apart() {
        for (one, other) in [("hepatitis", "hepatic"), ("hypotonia", "hypertonia"), ("ear", "eye")]
        {
            assert_ne!(stem(one), stem(other));
        }
    }
}

//! The ACMG/AMP codes for the evidence on a variant, many of which are also aliases of genes.

use genolit_core::Mention;

use crate::cues::words;

/// Each strength of evidence, and the highest number that it has.
const CODES: [(&str, u8); 7] =
    [("PVS", 1), ("PS", 4), ("PM", 6), ("PP", 5), ("BA", 1), ("BS", 4), ("BP", 7)];
const SIGNS: [&str; 3] = ["ACMG", "ClinGen", "PVS1"];

/// The presenilins' usual short names, which are codes only beside other codes.
const GENES: [&str; 2] = ["PS1", "PS2"];

/// Drops the mentions that start with a code, such as "PS3_Moderate", where variants are classified.
pub(crate) fn drop_codes(text: &str, mentions: &mut Vec<Mention>) {
    let first_word = |mention: &Mention| words(text.get(mention.span.range())?).next();
    let is_coded = |mention: &Mention| first_word(mention).is_some_and(is_code);
    if mentions.iter().any(is_coded)
        && SIGNS.iter().any(|sign| text.contains(sign))
        && words(text).any(|word| is_code(word) && !GENES.contains(&word))
    {
        mentions.retain(|mention| !is_coded(mention));
    }
}

/// True for "PM2", but not for "PP2A" or "PS12".
fn is_code(word: &str) -> bool {
    word.starts_with(['P', 'B'])
        && CODES.iter().any(|&(strength, highest)| {
            let number = word.strip_prefix(strength).and_then(|number| number.parse().ok());
            number.is_some_and(|number| (1..=highest).contains(&number))
        })
}

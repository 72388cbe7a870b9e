//! Raw text, in which `\n` separates lines and two control characters delimit superscripts.

pub(crate) const SUPERSCRIPT_START: char = '\u{1}';
pub(crate) const SUPERSCRIPT_END: char = '\u{2}';

/// Returns whether `text` ends a sentence, disregarding closing brackets and citation marks.
pub(crate) fn ends_sentence(text: &str) -> bool {
    let mut text = text.trim_end();
    while let Some(rest) = text.strip_suffix(SUPERSCRIPT_END) {
        text = rest.rsplit_once(SUPERSCRIPT_START).map_or("", |(base, _)| base).trim_end();
    }
    let is_abbreviation =
        ["et al.", "Fig.", "e.g.", "i.e.", " vs."].iter().any(|end| text.ends_with(end));
    !is_abbreviation && text.trim_end_matches([')', '”', '’', '"']).ends_with(['.', '?', '!', ':'])
}

pub(crate) fn starts_lowercase(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

/// Returns whether `word` consists of lowercase letters, as most words of running text do.
pub(crate) fn is_lowercase_word(word: &str) -> bool {
    let length = word
        .bytes()
        .rposition(|byte| !matches!(byte, b',' | b'.' | b';'))
        .map_or(0, |index| index + 1);
    length > 1 && word[..length].chars().all(char::is_lowercase)
}

/// Returns the letters of `text` in lower case, without spaces, digits or punctuation.
pub(crate) fn fold_letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// Returns whether `word` is a list bullet, or a number such as `2.`, `3.1` or `(iv)`.
pub(crate) fn is_enumerator(word: &str) -> bool {
    let core = word.trim_matches(['(', ')', '[', ']', '.']);
    let is_number = core.split('.').all(|part| {
        (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    });
    let is_letter = core.len() == 1 || core.chars().all(|c| "ivxIVX".contains(c));
    let is_marker = word.starts_with(SUPERSCRIPT_START) && word.ends_with(SUPERSCRIPT_END);
    is_bullet(word) || is_number || is_marker || is_letter && (1..word.len()).contains(&core.len())
}

pub(crate) fn is_bullet(word: &str) -> bool {
    matches!(word, "•" | "●" | "▪" | "■" | "◦" | "‣" | "►" | "▸")
}

/// The kind of float that a caption describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloatKind {
    Figure,
    Table,
}

/// Parses the label at the start of a caption, such as `Table S2.`, into its kind and number.
/// Running text such as `Table 2 shows` has no label.
pub(crate) fn parse_caption_label(text: &str) -> Option<(FloatKind, &str)> {
    const QUALIFIERS: [&str; 6] =
        ["supplementary", "supplemental", "extended data", "appendix", "suppl.", "online"];
    const NAMES: [(&str, FloatKind); 7] = [
        ("additional file", FloatKind::Figure),
        ("table", FloatKind::Table),
        ("etable", FloatKind::Table),
        ("tab.", FloatKind::Table),
        ("figure", FloatKind::Figure),
        ("fig", FloatKind::Figure),
        ("scheme", FloatKind::Figure),
    ];
    let text = QUALIFIERS.iter().find_map(|word| strip_word(text, word)).unwrap_or(text);
    let (rest, kind) =
        NAMES.iter().find_map(|&(name, kind)| Some((strip_word(text, name)?, kind)))?;
    // An article's only table or figure may have no number.
    if matches!(&text[..text.len() - rest.len()], "Table" | "TABLE" | "Figure" | "FIGURE")
        && rest.strip_prefix(". ").is_some_and(|title| title.starts_with(char::is_uppercase))
    {
        return Some((kind, ""));
    }
    let rest = rest.trim_start_matches(['.', ' ']);
    let is_parenthesized = rest.starts_with('(');
    let rest = rest.trim_start_matches('(');
    let length = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
    let (number, rest) = rest.split_at(length);
    let is_number = number.len() <= 4 && number.contains(|c: char| c.is_ascii_digit())
        || !number.is_empty() && number.chars().all(|c| "IVX".contains(c));
    let title =
        rest.strip_prefix(')').filter(|_| is_parenthesized).unwrap_or(rest).trim_start_matches(' ');
    let is_continuation = |text: &str| strip_word(text.trim_start_matches('('), "cont").is_some();
    let is_sentence = (starts_lowercase(title) || title.starts_with([',', ')', ';', '(']))
        && !is_continuation(title)
        && title
            .split(' ')
            .next()
            .is_none_or(|word| !word.contains(char::is_uppercase) || word.contains([',', ')']));
    (is_number && !is_sentence).then_some((kind, number))
}

/// Strips `word` from the start of `text`, ignoring case and letter spacing.
pub(crate) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    word.chars().filter(|&c| c != ' ').try_fold(text, |rest, expected| {
        rest.trim_start_matches(' ').strip_prefix(|c: char| c.eq_ignore_ascii_case(&expected))
    })
}

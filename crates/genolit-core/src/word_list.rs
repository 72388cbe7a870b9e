//! The plain text in which stages keep their word lists. A line that starts with `#` is a comment.

/// The lines that are neither blank nor comments, trimmed, each with its number from 1.
pub fn numbered_lines(list: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = list.trim_start_matches('\u{feff}').lines().map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The same without their numbers.
pub fn lines(list: &str) -> impl Iterator<Item = &str> {
    numbered_lines(list).map(|(_, line)| line)
}

/// The words of all lines.
pub fn words(list: &str) -> impl Iterator<Item = &str> {
    lines(list).flat_map(str::split_whitespace)
}

/// Each word with its role, from lines that read `role: word word`.
///
/// ```
/// let list = "# Invented.\nsex: boy girl\n\nage: old";
/// let found = genolit_core::word_list::roles(list);
/// assert!(found.eq([("boy", "sex"), ("girl", "sex"), ("old", "age")]));
/// ```
pub fn roles(list: &str) -> impl Iterator<Item = (&str, &str)> {
    let rows = lines(list).filter_map(|line| line.split_once(':'));
    rows.flat_map(|(role, words)| words.split_whitespace().map(move |word| (word, role)))
}

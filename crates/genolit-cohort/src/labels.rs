//! Parses the labels of persons and families: "2", "P1", "IV-2", "M2270".

const MAX_LABEL_BYTES: usize = 16;
const MAX_PATIENT_NUMBER: u8 = 20;
const GENERATIONS: [&str; 7] = ["I", "II", "III", "IV", "V", "VI", "VII"];
const SEPARATORS: [char; 7] = ['-', '.', ':', '_', '‐', '‑', '–'];
/// The words and abbreviations that precede a number without changing whom it denotes.
#[rustfmt::skip]
const PREFIXES: [&str; 12] = [
    "patient", "proband", "individual", "subject", "case", "family", "pat", "ind", "pt", "no", "id", "p",
];

/// Returns the label at the start of `text`, which follows a noun such as "patient".
pub(crate) fn match_label(text: &str) -> Option<&str> {
    let mut characters = text.char_indices().take(MAX_LABEL_BYTES + 1).peekable();
    let mut end = 0;
    while let Some((offset, character)) = characters.next() {
        let is_inner = characters.peek().is_some_and(|(_, next)| next.is_ascii_alphanumeric());
        if character.is_ascii_alphanumeric() {
            end = offset + 1;
        } else if !(SEPARATORS.contains(&character) && is_inner && offset > 0) {
            break;
        }
    }
    // Extracted text may join a heading to its paragraph: "Patient 3Male".
    let digit_count = text.bytes().take_while(u8::is_ascii_digit).count();
    if let [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..] = text.as_bytes()[digit_count..]
        && digit_count > 0
    {
        end = digit_count;
    }
    let label = &text[..end];
    let is_year = label.len() == 4 && label.parse().is_ok_and(|year| (1900..2100).contains(&year));
    let has_digit = label.contains(|character: char| character.is_ascii_digit());
    let is_code = has_digit
        && !label.starts_with(char::is_lowercase)
        && label.bytes().filter(u8::is_ascii_lowercase).count() <= 2;
    let is_letter = label.len() == 1 && label.starts_with(|first: char| first.is_ascii_uppercase());
    let is_label = is_code && !is_year || is_letter || is_generation(label);
    (is_label && end <= MAX_LABEL_BYTES && !text[end..].starts_with('%')).then_some(label)
}

pub(crate) fn is_generation(text: &str) -> bool {
    GENERATIONS.contains(&text)
}

/// Whether `label` is a generation and a position, such as "IV-2", after any family: "F1:IV-2".
pub(crate) fn is_pedigree_number(label: &str) -> bool {
    match_family_prefix(label).is_some()
}

/// Returns what precedes the pedigree number of `label`: "F1" in "F1:IV-2", "B" in "BIII:2", and
/// nothing in "IV-2". Returns `None` if it has no such number.
pub(crate) fn match_family_prefix(label: &str) -> Option<&str> {
    let (head, position) = label.rsplit_once(SEPARATORS)?;
    let prefix = head.trim_end_matches(['I', 'V']);
    let family = prefix.trim_end_matches(SEPARATORS);
    let number = family.strip_prefix(|first: char| first.is_ascii_uppercase()).unwrap_or(family);
    let is_number = |text: &str| text.len() <= 2 && text.parse::<u8>().is_ok();
    // "HIV-1", "CIV-2" and "SIV-3" are viruses and complexes.
    let is_name = !prefix.is_empty() && prefix == family && !label.contains(':');
    (is_generation(&head[prefix.len()..])
        && is_number(position)
        && (number.is_empty() || is_number(number))
        && !is_name)
        .then_some(family)
}

/// Returns the generation of the pedigree number that ends `label`: "IV" in "individual F1:IV-2".
pub(crate) fn find_generation(label: &str) -> Option<&str> {
    let number = label.split_whitespace().next_back().filter(|last| is_pedigree_number(last))?;
    let (head, _) = number.rsplit_once(SEPARATORS)?;
    Some(&head[head.trim_end_matches(['I', 'V']).len()..])
}

/// Returns the first and last number of "1-3", if they can number a paper's patients.
pub(crate) fn parse_label_range(label: &str) -> Option<(u8, u8)> {
    let (first, last) = label.split_once(['-', '‐', '‑', '–'])?;
    let (first, last) = (first.parse().ok()?, last.parse().ok()?);
    (0 < first && first < last && last < MAX_PATIENT_NUMBER).then_some((first, last))
}

/// Returns the key that all spellings of a family's label share: "Family 1" and "F1" give `1`.
pub(crate) fn normalize_family(label: &str) -> String {
    let key = normalize_label(label);
    let number = ["pedigree-", "kindred-", "fam-", "fam", "f"].iter().find_map(|prefix| {
        key.strip_prefix(prefix).filter(|rest| prefix.len() > 3 || rest.parse::<u32>().is_ok())
    });
    number.map_or_else(|| key.clone(), str::to_owned)
}

/// Whether the last word of `label` is a pedigree number, as in "individual IV-2".
pub(crate) fn ends_with_pedigree_number(label: &str) -> bool {
    find_generation(label).is_some()
}

/// Whether `label` is "P" and a number below 20. Higher ones are mostly proteins, such as P53.
pub(crate) fn is_patient_number(label: &str) -> bool {
    label.strip_prefix('P').is_some_and(|number| {
        !number.starts_with('0')
            && number.parse::<u8>().is_ok_and(|number| number < MAX_PATIENT_NUMBER)
    })
}

/// Returns the key that all spellings of `label` share: "Patient 1", "P1" and "1" give `1`.
pub(crate) fn normalize_label(label: &str) -> String {
    let lowercase = label.to_lowercase();
    let mut rest = lowercase.trim();
    while let Some(suffix) = PREFIXES.iter().find_map(|prefix| {
        let suffix = rest.strip_prefix(prefix)?;
        (!suffix.is_empty() && !suffix.starts_with(char::is_alphabetic)).then_some(suffix)
    }) {
        rest = suffix.trim_start_matches(|character: char| !character.is_alphanumeric());
    }
    let parts = rest.split(|character: char| !character.is_alphanumeric());
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_labels_and_rejects_other_numbers() {
        let texts =
            ["II:3, who", "2. The", "M2270 had", "B was", "5-year-old", "2019", "12%", "had"];
        let expected = [Some("II:3"), Some("2"), Some("M2270"), Some("B"), None, None, None, None];
        assert_eq!(texts.map(match_label), expected);
    }

    #[test]
    fn a_pedigree_number_may_name_its_family() {
        let labels = ["IV-2", "F1:IV-2", "BIII:2", "2-II.1", "HIV-1", "IL-6"];
        let expected = [Some(""), Some("F1"), Some("B"), Some("2"), None, None];
        assert_eq!(labels.map(match_family_prefix), expected);
        assert_eq!(["Family 1", "F1", "pedigree 1"].map(normalize_family), ["1"; 3]);
    }

    #[test]
    fn spellings_of_one_label_share_a_key() {
        assert_eq!(["Patient 1", "P1", "case no. 1", "#1"].map(normalize_label), ["1"; 4]);
        assert_eq!(["II:3", "individual II.3"].map(normalize_label), ["ii-3"; 2]);
    }
}

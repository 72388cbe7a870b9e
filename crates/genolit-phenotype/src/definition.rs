//! Reduces a term's definition to a phrase that can be matched as a name.

const MAX_WORD_COUNT: usize = 6;

/// Words of a definition that a paper omits when it reports the finding.
const OMITTED_WORDS: [&str; 13] = [
    "the",
    "a",
    "an",
    "of",
    "presence",
    "abnormally",
    "unusually",
    "any",
    "kind",
    "type",
    "form",
    "structural",
    "appearance",
];

/// Returns the first sentence of `definition` without parentheses and [`OMITTED_WORDS`], or `None`
/// if it has a second clause, an alternative, or more than [`MAX_WORD_COUNT`] words.
pub(crate) fn condense_definition(definition: &str) -> Option<String> {
    let sentence = definition.split(". ").next()?.trim_end_matches('.').to_lowercase();
    let outside_parentheses = sentence.split(['(', ')']).step_by(2);
    let words: Vec<_> = outside_parentheses
        .flat_map(str::split_whitespace)
        .filter(|word| !OMITTED_WORDS.contains(word))
        .collect();
    let is_plain = |word: &&str| {
        !matches!(*word, "or" | "and")
            && word.chars().all(|character| character.is_alphanumeric() || character == '-')
    };
    ((2..=MAX_WORD_COUNT).contains(&words.len()) && words.iter().all(is_plain))
        .then(|| words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_a_short_first_sentence() {
        let condensed = condense_definition("The presence of a bent (curved) tail. It is rare.");
        assert_eq!(condensed.as_deref(), Some("bent tail"));
        for definition in ["", "A tail.", "A tail, which is bent.", "A bent or short tail."] {
            assert_eq!(condense_definition(definition), None, "{definition}");
        }
    }
}

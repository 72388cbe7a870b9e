//! Rewrite rules for the spelling variants that lexicon keys do not already normalize.
//!
//! The rule names are feature inputs: add rules under new names, and rename none.

use std::borrow::Cow;

use genolit_core::Kind;
use genolit_lexicon::{Key, singular};

use crate::text::word_lists::{
    CHEMICAL_SYNONYMS, DISEASE_SYNONYMS, GENE_FILLERS, GENE_SYNONYMS, GREEK_LETTERS, WordList,
    is_greek_letter, is_member_suffix,
};

/// Prefixes for species, phosphorylation and reagents, as in "hMLH1", "pAkt" and "siTP53".
const SYMBOL_PREFIXES: [&str; 14] =
    ["H", "rh", "si", "sh", "hsa-", "mmu-", "p-", "c-", "h", "m", "r", "p", "s", "c"];
/// The names of transporters and channels give their ions in words or as symbols.
const ION_SYMBOLS: [(&str, &str); 7] = [
    ("sodium", "na"),
    ("potassium", "k"),
    ("hydrogen", "h"),
    ("proton", "h"),
    ("calcium", "ca2"),
    ("chloride", "cl"),
    ("bicarbonate", "hco3"),
];
/// Adjective endings, each with the ending of the disease noun that it derives from.
const NOUN_ENDINGS: [(&str, &str); 10] = [
    ("ic", "ia"),
    ("ic", "y"),
    ("ic", "ity"),
    ("tic", "sis"),
    ("tic", "tes"),
    ("ive", "ion"),
    ("atory", "ation"),
    ("ous", ""),
    ("al", ""),
    ("ed", "ion"),
];

/// Calls `visit` with the name and the resulting key of each rule that applies to `name`.
pub(super) fn rewrite_name(kind: Kind, name: &str, mut visit: impl FnMut(&'static str, &Key)) {
    let mut forms = vec![("", name.to_owned())];
    if let Some((outer, inner)) = split_brackets(name) {
        forms.push(("without brackets", outer));
        // A single letter or numeral in brackets is not a name.
        forms.extend((!is_member_suffix(&inner)).then_some(("from brackets", inner)));
    }
    if kind == Kind::Gene {
        for trim in [strip_fillers, strip_symbol_prefix, strip_symbol_suffix] {
            let trimmed = Vec::from_iter(forms.iter().filter_map(|(_, form)| trim(form)));
            forms.extend(trimmed);
        }
    }
    let mut key = Key::default();
    for (rule, form) in &forms {
        let base = Key::new(form);
        if !rule.is_empty() {
            visit(rule, &base);
        }
        let words: Vec<&str> = base.words().collect();
        let mut emit = |rule, words: &[&[&str]]| {
            key.set("");
            words.iter().copied().flatten().for_each(|word| key.push(word));
            visit(rule, &key);
        };
        if let [start @ .., last] = &words[..]
            && let Some((stem, ending)) = singular(last).filter(|_| form.ends_with('s'))
        {
            emit("singular", &[start, &[stem, ending]]);
        }
        match kind {
            Kind::Gene => {
                rewrite_gene_words(&words, &mut emit);
                substitute_synonyms(&words, &GENE_SYNONYMS, &mut emit);
                let content_words =
                    Vec::from_iter(words.iter().copied().filter(|&word| word != "protein"));
                if content_words.len() < words.len() {
                    emit("without generic words", &[&content_words]);
                    substitute_synonyms(&content_words, &GENE_SYNONYMS, &mut emit);
                }
            }
            Kind::Disease => rewrite_disease_words(&words, &mut emit),
            Kind::Chemical => rewrite_chemical_words(&words, &mut emit),
            Kind::CellLine => {
                let words = words.iter().take_while(|word| !matches!(**word, "cell" | "cells"));
                emit("without generic words", &[&Vec::from_iter(words.copied())]);
            }
            _ => {}
        }
    }
}

/// Splits "interleukin (IL)-6" into "interleukin -6" and "IL-6".
fn split_brackets(name: &str) -> Option<(String, String)> {
    let (before, rest) = name.split_once('(')?;
    let (inner, after) = rest.split_once(')').unwrap_or((rest, ""));
    Some(([before, after].concat(), [inner, after].concat()))
}

fn strip_fillers(name: &str) -> Option<(&'static str, String)> {
    let mut core = name;
    while let Some((first, rest)) = core.split_once([' ', '-'])
        && GENE_FILLERS.contains(first)
    {
        core = rest;
    }
    while let Some((rest, last)) = core.rsplit_once([' ', '-'])
        && GENE_FILLERS.contains(last)
    {
        core = rest;
    }
    (core != name).then(|| ("without generic words", core.to_owned()))
}

fn strip_symbol_prefix(name: &str) -> Option<(&'static str, String)> {
    SYMBOL_PREFIXES.iter().find_map(|prefix| {
        let rest = name.strip_prefix(prefix)?.trim_start_matches('-');
        let is_symbol = prefix.ends_with('-') || rest.starts_with(char::is_uppercase);
        is_symbol.then(|| ("without prefix", rest.to_owned()))
    })
}

/// Strips the suffix of a yeast protein, a microRNA arm, an allele or a knockout.
fn strip_symbol_suffix(name: &str) -> Option<(&'static str, String)> {
    let rest = ["-5p", "-3p", "KO", "p"].iter().find_map(|suffix| name.strip_suffix(suffix));
    let rest = rest.filter(|rest| {
        rest.contains(|character: char| character.is_ascii_digit() || character.is_uppercase())
    });
    let rest = rest.or_else(|| Some(name.split_once('*')?.0))?;
    Some(("without suffix", rest.to_owned()))
}

fn rewrite_gene_words(words: &[&str], emit: &mut impl FnMut(&'static str, &[&[&str]])) {
    let mut substitute = |rule, map_word: fn(&str) -> Option<&'static str>| {
        if words.iter().any(|word| map_word(word).is_some()) {
            let mapped = words.iter().map(|word| map_word(word).unwrap_or(word));
            emit(rule, &[&Vec::from_iter(mapped)]);
        }
    };
    substitute("Latin for Greek", |word| {
        GREEK_LETTERS.iter().find_map(|&(greek, latin)| (greek == word).then_some(latin))
    });
    substitute("Greek for Latin", |word| {
        GREEK_LETTERS.iter().find_map(|&(greek, latin)| (latin == word).then_some(greek))
    });
    substitute("without type", |word| matches!(word, "type" | "member" | "subunit").then_some(""));
    substitute("as symbol", |word| match word {
        "receptor" => Some("r"),
        "microrna" | "mirna" => Some("mir"),
        _ => None,
    });
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    match words {
        [start @ .., "1"] => emit("without 1", &[start]),
        [.., last] if !is_number(last) => emit("with 1", &[words, &["1"]]),
        _ => {}
    }
    if words.last().is_some_and(|last| is_number(last)) {
        emit("with A", &[words, &["a"]]);
    } else if words.first().is_some_and(|first| is_greek_letter(first)) {
        emit("enzyme with A", &[words, &["a"]]);
    }
    let symbols = words
        .iter()
        .map(|&word| ION_SYMBOLS.iter().find(|it| it.0 == word).map_or(word, |it| it.1));
    if !symbols.clone().eq(words.iter().copied()) {
        emit("ions as symbols", &[&Vec::from_iter(symbols)]);
    }
    if let ["dra" | "drb" | "dqa" | "dqb" | "dpa" | "dpb", _] = words {
        emit("with HLA", &[&["hla"], words]);
    }
    if let ["p" | "gp", mass, rest @ ..] = words
        && is_number(mass)
        && !rest.is_empty()
    {
        emit("without weight", &[rest]);
    }
    match words {
        [first, rest @ ..] if is_greek_letter(first) => {
            emit("reordered", &[rest, &[first]]);
        }
        ["type", number, rest @ ..] => {
            emit("reordered", &[rest, &[number]]);
            emit("reordered", &[rest, &["type", number]]);
        }
        [start @ .., last] => {
            // A Roman numeral without a separator, as in "TGFBRII".
            let stem = last.trim_end_matches('i');
            if let Some(number) = ["", "1", "2", "3"].get(last.len() - stem.len())
                && !number.is_empty()
            {
                emit("Arabic for Roman", &[start, &[stem, number]]);
            }
        }
        [] => {}
    }
}

fn substitute_synonyms(
    words: &[&str],
    list: &WordList,
    emit: &mut impl FnMut(&'static str, &[&[&str]]),
) {
    for (index, word) in words.iter().enumerate() {
        let word: Cow<str> = match singular(word).unwrap_or((word, "")) {
            (stem, "") => stem.into(),
            (stem, ending) => [stem, ending].concat().into(),
        };
        for synonym in list.get_synonyms(&word) {
            emit("similar word", &[&words[..index], &[synonym], &words[index + 1..]]);
        }
    }
}

fn rewrite_chemical_words(words: &[&str], emit: &mut impl FnMut(&'static str, &[&[&str]])) {
    substitute_synonyms(words, &CHEMICAL_SYNONYMS, emit);
    emit("with head word", &[words, &["agent"]]);
    if let [start @ .., "agent" | "agents" | "drug" | "drugs" | "ion" | "ions"] = words {
        emit("without generic words", &[start]);
    }
    // MeSH appends the kind of substance to a code name that is ambiguous.
    for head in ["compound", "peptide"] {
        emit("with substance word", &[words, &[head]]);
    }
}

fn rewrite_disease_words(words: &[&str], emit: &mut impl FnMut(&'static str, &[&[&str]])) {
    substitute_synonyms(words, &DISEASE_SYNONYMS, emit);
    if let [first, rest @ ..] = words
        && let Some((greek, _)) = GREEK_LETTERS.iter().find(|(_, latin)| latin == first)
    {
        emit("Greek for Latin", &[&[greek], rest]);
    }
    let [start @ .., last] = words else { return };
    for (adjective, noun) in NOUN_ENDINGS {
        if let Some(stem) = last.strip_suffix(adjective) {
            emit("as noun", &[start, &[stem, noun]]);
        }
    }
    for head in ["disease", "syndrome", "disorder", "infection"] {
        emit("with head word", &[words, &[head]]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn produces_the_vocabulary_form() {
        for (kind, name, expected) in [
            (Kind::Gene, "human hMLH1 protein", "MLH1"),
            (Kind::Gene, "interleukin (IL)-1β", "IL1B"),
            (Kind::Gene, "hsa-miR-21-5p", "MIR21"),
            (Kind::Gene, "α-synuclein", "synuclein alpha"),
            (Kind::Gene, "DQB1*02:01", "HLA-DQB1"),
            (Kind::Gene, "TGFBRII", "TGFBR2"),
            (Kind::Disease, "hepatic tumours", "liver tumors"),
            (Kind::Disease, "hypertensive", "hypertension"),
        ] {
            let mut is_produced = false;
            rewrite_name(kind, name, |_, key| {
                is_produced |= key.as_str() == Key::new(expected).as_str()
            });
            assert!(is_produced, "{name}");
        }
    }
}

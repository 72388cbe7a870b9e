//! The tokenizer's table of words and hyphenated compounds, from the unlabelled text.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use genolit::formats::{ReadOptions, Reader};

use crate::workshop::Workshop;

pub const CORPORA: [&str; 3] = ["genetics", "other", "fulltext"];
/// The minimum number of documents in which a word, or a hyphenated compound, occurs.
const MIN_WORD_COUNT: usize = 5;
const MIN_COMPOUND_COUNT: usize = 3;
/// A suffix such as "-related" ends at least this many distinct compounds.
const MIN_SUFFIX_COMPOUNDS: usize = 20;
/// A suffix ends at least this many times as many compounds as unhyphenated words.
const MIN_SUFFIX_RATIO: usize = 4;
const MIN_SUFFIX_BYTES: usize = 4;

/// The number of documents that contain each word, and each pair of words around a hyphen.
type DocumentCounts = HashMap<String, usize>;

pub fn build(workshop: &Workshop) -> Result<()> {
    let counts = count_spellings(workshop)?;
    let is_word = |word: &str| {
        word.len() >= 2 && counts.get(word).is_some_and(|&count| count >= MIN_WORD_COUNT)
    };
    let mut suffixes = select_suffixes(&counts);
    suffixes.retain(|suffix| is_word(suffix));
    let mut entries: BTreeSet<String> = suffixes.iter().map(|word| format!("-{word}")).collect();
    for (spelling, &count) in &counts {
        let is_listed = spelling.split_once('-').map_or_else(
            || is_word(spelling),
            |(left, right)| {
                let joined = format!("{left}{right}");
                // The tokenizer keeps these hyphens without an entry.
                let is_implied = !is_word(&joined)
                    && (suffixes.contains(right)
                        || is_word(left) && is_word(right) && right.len() > 2);
                count >= MIN_COMPOUND_COUNT
                    && count > counts.get(&joined).copied().unwrap_or(0)
                    && left.len().min(right.len()) >= 2
                    && !is_implied
            },
        );
        entries.extend(is_listed.then(|| spelling.clone()));
    }
    let source_directory =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/genolit-tokenize/src/words");
    let directory = workshop.output.as_ref().unwrap_or(&source_directory);
    std::fs::create_dir_all(directory)?;
    let table: String = entries.iter().flat_map(|entry| [entry, "\n"]).collect();
    Ok(std::fs::write(directory.join("spellings.txt"), table)?)
}

fn count_spellings(workshop: &Workshop) -> Result<DocumentCounts> {
    let mut counts = DocumentCounts::new();
    let is_lowercase =
        |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    for name in CORPORA {
        let path = workshop.data.join(format!("unlabelled/{name}.jsonl.gz"));
        for document in Reader::open(path, ReadOptions::default())? {
            let text = document?.text().to_lowercase();
            let mut spellings = HashSet::new();
            for compound in text.split(|c: char| !c.is_alphanumeric() && c != '-') {
                let parts: Vec<&str> = compound.split('-').collect();
                spellings.extend(parts.iter().copied().filter(is_lowercase).map(str::to_owned));
                let pairs = parts.windows(2).filter(|pair| pair.iter().all(is_lowercase));
                spellings.extend(pairs.map(|pair| pair.join("-")));
            }
            spellings.into_iter().for_each(|spelling| *counts.entry(spelling).or_default() += 1);
        }
    }
    Ok(counts)
}

/// Returns the words that follow a hyphen after many different words, and seldom end a word.
fn select_suffixes(counts: &DocumentCounts) -> HashSet<&str> {
    let mut compound_counts: HashMap<&str, usize> = HashMap::new();
    for (_, right) in counts.keys().filter_map(|spelling| spelling.split_once('-')) {
        *compound_counts.entry(right).or_default() += 1;
    }
    let is_suffix = |&(suffix, compound_count): &(&str, usize)| {
        let ends_word =
            |word: &&String| word.ends_with(suffix) && *word != suffix && !word.contains('-');
        suffix.len() >= MIN_SUFFIX_BYTES
            && compound_count >= MIN_SUFFIX_COMPOUNDS
            && compound_count >= MIN_SUFFIX_RATIO * counts.keys().filter(ends_word).count()
    };
    compound_counts.into_iter().filter(is_suffix).map(|(suffix, _)| suffix).collect()
}

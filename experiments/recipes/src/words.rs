//! The list of frequent tokens that orders every word table, from the unlabelled text.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use genolit::FREQUENT_WORD_COUNT;

use crate::spellings::CORPORA;
use crate::workshop::Workshop;

pub fn build(workshop: &Workshop) -> Result<()> {
    let mut document_counts: HashMap<String, usize> = HashMap::new();
    for name in CORPORA {
        for document in workshop.documents(&format!("unlabelled/{name}.jsonl.gz"))? {
            let tokens = document.tokens().iter().map(|&token| &document.text()[token]);
            for word in HashSet::<&str>::from_iter(tokens) {
                *document_counts.entry(word.to_owned()).or_default() += 1;
            }
        }
    }
    let mut words = Vec::from_iter(&document_counts);
    words.retain(|(word, _)| !word.contains(char::is_whitespace));
    words.sort_unstable_by_key(|&(word, count)| (Reverse(count), word));
    let lines = words.iter().take(FREQUENT_WORD_COUNT).flat_map(|(word, _)| [word, "\n"]);
    let source_directory =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/genolit-core/src/words");
    let directory = workshop.output.as_ref().unwrap_or(&source_directory);
    std::fs::create_dir_all(directory)?;
    Ok(std::fs::write(directory.join("frequent.txt"), String::from_iter(lines))?)
}

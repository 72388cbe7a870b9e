//! Finds the acronyms that clinicians use without defining them: "VSD", "IUGR".

use rustc_hash::FxHashMap;

use crate::index::{Index, Likeness};
use crate::search::{Hit, Search};
use crate::split::NameSplitter;

pub(crate) const ACRONYMS: &str = include_str!("words/acronyms.txt");

pub(crate) struct Acronyms {
    terms: FxHashMap<&'static str, usize>,
}

impl Acronyms {
    pub(crate) fn new(index: &Index, splitter: &mut NameSplitter) -> Self {
        let rows = index.resolve_table(ACRONYMS, splitter).into_iter();
        Self { terms: rows.map(|(term, acronym)| (acronym, term)).collect() }
    }

    pub(crate) fn find_hits(&self, search: &Search) -> impl Iterator<Item = Hit> {
        search.words.iter().enumerate().filter_map(|(index, word)| {
            let text = &search.text[word.span];
            let is_capitalized = text.starts_with(|first: char| first.is_ascii_uppercase());
            let term = *is_capitalized.then(|| self.terms.get(text))??;
            Some(Hit {
                words: index..index + 1,
                gap: None,
                term: Some(term),
                likeness: Likeness::Related,
            })
        })
    }
}

//! Compiles the names of an ontology and the tables of phrases into an [`Index`].

use std::hash::BuildHasher;

use genolit_core::word_list;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::Ontology;
use crate::analyte::{ANALYTES, list_analytes};
use crate::index::{Entry, Genre, Index, Rank};
use crate::ontology::MatchMode;
use crate::spelling::SpellingIndex;
use crate::split::NameSplitter;
use crate::stem::SUFFIXES;
use crate::word::{Bag, Role, WORD_LISTS, Word};

pub(crate) const PARAPHRASES: &str = include_str!("words/paraphrases.txt");
pub(crate) const CLINICAL_PARAPHRASES: &str = include_str!("words/clinical_paraphrases.txt");
const LOOKALIKES: &str = include_str!("words/lookalikes.txt");
const PARAPHRASE_LOOKALIKES: &str = include_str!("words/paraphrase_lookalikes.txt");

/// Increment it when a change to the code changes the index, so that stored ones are recompiled.
const COMPILER_VERSION: u32 = 1;

/// Returns a hash of all that an index depends on besides its ontology. That includes the hash
/// function, which may differ between platforms.
pub(crate) fn compute_fingerprint() -> u64 {
    let tables = [PARAPHRASES, CLINICAL_PARAPHRASES, LOOKALIKES, PARAPHRASE_LOOKALIKES, ANALYTES];
    FxBuildHasher.hash_one((COMPILER_VERSION, tables, WORD_LISTS, SUFFIXES))
}

pub(crate) fn compile_index(ontology: &Ontology) -> Index {
    let (mut compiler, mut splitter) = (Compiler::default(), NameSplitter::new(ontology.mode));
    for term in 0..ontology.count_terms() {
        let others = ontology.get_other_names(term);
        let lists = [
            (ontology.names.get(term), Rank::Preferred),
            (others.synonyms, Rank::Synonym),
            (others.near_synonyms, Rank::Near),
        ];
        for (names, rank) in lists {
            // An acronym means a term only in a paper that says so.
            for name in names.lines().filter(|name| !is_acronym(name)) {
                let words = splitter.split_name(name);
                compiler.add(words, term as u32, rank);
                compiler.add_alternatives(name, words, term as u32);
            }
        }
    }
    compiler.add_lookalikes(LOOKALIKES, &mut splitter);
    let mut spellings = SpellingIndex::default();
    if ontology.mode == MatchMode::Paraphrases {
        compiler.generalize_abnormalities(ontology);
        compiler.add_paraphrases(&mut splitter);
        compiler.add_definitions(ontology, &mut splitter);
        spellings = SpellingIndex::new(splitter.into_spellings());
    }
    compiler.create_index(ontology.mode).with_words(compiler.vocabulary, spellings)
}

#[derive(Default)]
struct Compiler {
    entries: Vec<Entry>,
    /// The `related` hash of every word of any name.
    vocabulary: FxHashSet<u64>,
    /// The terms that the tables of phrases list.
    common_terms: FxHashSet<u32>,
}

impl Compiler {
    fn create_index(&self, mode: MatchMode) -> Index {
        Index::new(mode, &self.entries, |term| self.common_terms.contains(&term))
    }

    fn add_lookalikes(&mut self, list: &str, splitter: &mut NameSplitter) {
        for phrase in word_list::lines(list) {
            self.add(splitter.split_name(phrase), 0, Rank::Lookalike);
        }
    }

    fn add_paraphrases(&mut self, splitter: &mut NameSplitter) {
        let index = self.create_index(MatchMode::Paraphrases);
        for (table, rank) in
            [(PARAPHRASES, Rank::Paraphrase), (CLINICAL_PARAPHRASES, Rank::ClinicalParaphrase)]
        {
            for (term, phrase) in index.resolve_table(table, splitter) {
                self.add(splitter.split_name(phrase), term as u32, rank);
                self.common_terms.insert(term as u32);
            }
        }
        for analyte in list_analytes() {
            for (direction, name) in [("decreased", analyte.low), ("increased", analyte.high)] {
                let Some(term) = index.resolve_name(name, splitter) else { continue };
                self.common_terms.insert(term as u32);
                for analyte_name in analyte.names.split(", ") {
                    let words = splitter.split_name(&format!("{direction} {analyte_name}"));
                    self.add(words, term as u32, Rank::ClinicalParaphrase);
                }
            }
        }
        self.add_lookalikes(PARAPHRASE_LOOKALIKES, splitter);
    }

    fn add_definitions(&mut self, ontology: &Ontology, splitter: &mut NameSplitter) {
        let index = self.create_index(MatchMode::Paraphrases);
        for term in 0..ontology.count_terms() {
            let definition = ontology.get_other_names(term).definition;
            let bag = splitter.hash_phrase(definition);
            // A definition never competes with a name.
            if bag.len > 1 && index.look_up(bag, Genre::General).is_none() {
                self.add(splitter.split_name(definition), term as u32, Rank::Definition);
            }
        }
    }

    /// Gives "Abnormality of X" the synonyms of its subtypes that mean no more than its own name:
    /// HPO lists "ear anomalies" under *Abnormality of the outer ear*.
    fn generalize_abnormalities(&mut self, ontology: &Ontology) {
        let general = self.entries.iter().filter(|entry| {
            entry.rank == Rank::Preferred
                && ontology.names.get(entry.term as usize).starts_with("Abnormality of")
        });
        let term_by_meanings =
            FxHashMap::from_iter(general.map(|entry| (entry.bag.meanings, entry.term)));
        for entry in self.entries.iter_mut().filter(|entry| entry.rank > Rank::Preferred) {
            if let Some(&term) = term_by_meanings.get(&entry.bag.meanings)
                && ontology.is_below(entry.term as usize, term as usize)
            {
                entry.term = term;
            }
        }
    }

    fn add(&mut self, words: &[Word], term: u32, rank: Rank) {
        let content = || words.iter().filter(|word| word.is(Role::Content));
        self.vocabulary.extend(content().map(|word| word.bag.related));
        let whole = content().fold(Bag::default(), |bag, word| bag + word.bag);
        let required = content().filter(|word| !word.is(Role::Optional));
        let shortened = required.fold(Bag::default(), |bag, word| bag + word.bag);
        self.insert(whole, term, rank);
        // A clinical phrase is short already, and its shorter forms would match in any text.
        if rank == Rank::ClinicalParaphrase {
            return;
        }
        if shortened != whole && shortened.len > 1 {
            self.insert(shortened, term, rank.max(Rank::Shortened));
        }
        // The first word says what is abnormal: "S-shaped palpebral fissures".
        let is_shape = |word: &&Word| {
            word.is(Role::Generic) && words[0].is(Role::Filler) && words[1].span == word.span
        };
        let implied_words =
            content().filter(|word| word.is(Role::Implied) && rank != Rank::Lookalike);
        for implied in implied_words.filter(|word| !is_shape(word)) {
            let others =
                content().filter(|word| word.span != implied.span && !word.is(Role::Optional));
            let elliptical = others.fold(Bag::default(), |bag, word| bag + word.bag);
            if elliptical.len > 1 {
                self.insert(elliptical, term, Rank::Elliptical);
            }
        }
    }

    /// "Aplasia/Hypoplasia of the thumb" also stands for each of its two readings.
    fn add_alternatives(&mut self, name: &str, words: &[Word], term: u32) {
        let slash = words.iter().position(|word| &name[word.span] == "/");
        if let Some(slash) =
            slash.filter(|&index| index > 0 && index + 1 < words.len() && words.len() > 3)
        {
            for left_out in [slash - 1, slash + 1] {
                self.add(&[&words[..left_out], &words[left_out + 1..]].concat(), term, Rank::Near);
            }
        }
    }

    fn insert(&mut self, bag: Bag, term: u32, rank: Rank) {
        self.entries.push(Entry { bag, term, rank });
    }
}

fn is_acronym(name: &str) -> bool {
    !name.contains(' ') && name.bytes().filter(u8::is_ascii_lowercase).count() * 2 <= name.len()
}

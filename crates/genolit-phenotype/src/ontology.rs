//! The terms that the matcher looks for.

use std::fmt;

use genolit_core::Blob;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::definition::condense_definition;
use crate::packed::{PackedLists, PackedStrings};

/// A term of an ontology.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Term {
    /// Its id, such as `HP:0001250`.
    pub id: String,
    /// Its preferred name.
    pub name: String,
    /// Names with the same meaning.
    pub synonyms: Vec<String>,
    /// Names with a wider, narrower or related meaning.
    pub near_synonyms: Vec<String>,
    /// The ids of the terms that it is a kind of.
    pub parents: Vec<String>,
}

/// The terms that a [`PhenotypeMatcher`](crate::PhenotypeMatcher) looks for.
///
/// An ontology stored in format version 1 is matched by names only, as when it was stored.
#[derive(Clone)]
pub struct Ontology {
    pub(crate) mode: MatchMode,
    pub(crate) ids: PackedStrings,
    pub(crate) names: PackedStrings,
    /// Each term's [`OtherNames`], separated by tabs.
    pub(crate) other_names: PackedStrings,
    pub(crate) parents: PackedLists,
    /// The sections of the index that was stored with the terms, unless it is outdated.
    pub(crate) stored_index: Option<Vec<Blob>>,
}

/// The names of a term other than its preferred one, each on a line of its own.
#[derive(Clone, Copy)]
pub(crate) struct OtherNames<'a> {
    pub(crate) synonyms: &'a str,
    pub(crate) near_synonyms: &'a str,
    /// Its definition, if that is short enough to be matched as a name.
    pub(crate) definition: &'a str,
}

impl OtherNames<'_> {
    pub(crate) fn join(self) -> String {
        let fields = [self.synonyms, self.near_synonyms, self.definition];
        fields.map(|field| field.replace('\t', " ")).join("\t").trim_end_matches('\t').to_owned()
    }
}

/// The matching rules that an ontology was stored for. The variant order is part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum MatchMode {
    /// Contiguous and coordinated names only: the rules of format version 1.
    Names,
    /// Also paraphrases, discontinuous names, normal findings and measurements.
    Paraphrases,
}

impl fmt::Debug for Ontology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ontology").field("term_count", &self.count_terms()).finish_non_exhaustive()
    }
}

/// The stored index is a cache, and is not compared.
impl PartialEq for Ontology {
    fn eq(&self, other: &Self) -> bool {
        (self.mode, &self.ids, &self.names, &self.other_names, &self.parents)
            == (other.mode, &other.ids, &other.names, &other.other_names, &other.parents)
    }
}

impl Eq for Ontology {}

impl Ontology {
    /// Takes the terms below `root`, or all of them.
    pub fn new(terms: Vec<Term>, root: Option<&str>) -> Self {
        let whole = Self::from_terms(&Vec::from_iter(&terms));
        let Some(root) = root else { return whole };
        Self::from_terms(&Vec::from_iter(whole.find_descendants(root).map(|index| &terms[index])))
    }

    fn from_terms(terms: &[&Term]) -> Self {
        let index_by_id = FxHashMap::from_iter(terms.iter().map(|term| &term.id).zip(0_u32..));
        let join_other_names = |term: &&Term| {
            let (synonyms, near) = (&term.synonyms.join("\n"), &term.near_synonyms.join("\n"));
            OtherNames { synonyms, near_synonyms: near, definition: "" }.join()
        };
        let parents = terms
            .iter()
            .map(|term| term.parents.iter().filter_map(|id| index_by_id.get(id).copied()));
        Self {
            mode: MatchMode::Paraphrases,
            ids: terms.iter().map(|term| &term.id).collect(),
            names: terms.iter().map(|term| &term.name).collect(),
            other_names: terms.iter().map(join_other_names).collect(),
            parents: parents.collect(),
            stored_index: None,
        }
    }

    /// Sets the definitions, given as pairs of a term id and a text, that are matched as names.
    ///
    /// Skips unknown ids, and definitions whose first sentence is too long to recur in a paper.
    #[must_use]
    pub fn with_definitions<'a>(
        self,
        definitions: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let text_by_id = FxHashMap::from_iter(definitions);
        let other_names = (0..self.count_terms()).map(|term| {
            let text = text_by_id.get(self.ids.get(term));
            let definition = &text.and_then(|text| condense_definition(text)).unwrap_or_default();
            OtherNames { definition, ..self.get_other_names(term) }.join()
        });
        Self { other_names: other_names.collect(), stored_index: None, ..self }
    }

    /// Returns the ids of all terms below the one with this `id`.
    pub fn list_descendants(&self, id: &str) -> Vec<String> {
        self.find_descendants(id).map(|term| self.ids.get(term).to_owned()).collect()
    }

    fn find_descendants(&self, id: &str) -> impl Iterator<Item = usize> {
        let ancestor = (0..self.count_terms()).find(|&term| self.ids.get(term) == id);
        (0..self.count_terms())
            .filter(move |&term| ancestor.is_some_and(|ancestor| self.is_below(term, ancestor)))
    }

    pub(crate) fn count_terms(&self) -> usize {
        self.ids.len()
    }

    pub(crate) fn get_other_names(&self, term: usize) -> OtherNames<'_> {
        let mut fields = self.other_names.get(term).split('\t');
        let [synonyms, near_synonyms, definition] = [(); 3].map(|()| fields.next().unwrap_or(""));
        OtherNames { synonyms, near_synonyms, definition }
    }

    /// Whether `term` is a kind of `ancestor`, and not that term itself.
    pub(crate) fn is_below(&self, term: usize, ancestor: usize) -> bool {
        self.parents.list_reachable(term, usize::MAX).contains(&ancestor)
    }
}

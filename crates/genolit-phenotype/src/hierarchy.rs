//! Looks up an ontology's terms and their ancestors by id.

use std::fmt;

use crate::Ontology;
use crate::packed::PackedLists;

/// The names and is-a links of an [`Ontology`], indexed by term id.
#[derive(Clone)]
pub struct Hierarchy {
    ontology: Ontology,
    /// The term indices, sorted by id.
    terms_by_id: Vec<u32>,
    children: PackedLists,
}

impl fmt::Debug for Hierarchy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hierarchy").finish_non_exhaustive()
    }
}

impl Hierarchy {
    /// Indexes the terms of `ontology`.
    pub fn new(ontology: &Ontology) -> Self {
        let mut terms_by_id = Vec::from_iter(0..ontology.count_terms() as u32);
        let mut children = vec![Vec::new(); terms_by_id.len()];
        for &term in &terms_by_id {
            ontology.parents.get(term as usize).for_each(|parent| children[parent].push(term));
        }
        terms_by_id.sort_by_key(|&term| ontology.ids.get(term as usize));
        Self { ontology: ontology.clone(), terms_by_id, children: children.into_iter().collect() }
    }

    fn find_term(&self, id: &str) -> Option<usize> {
        let get_id = |&term: &u32| self.ontology.ids.get(term as usize);
        Some(self.terms_by_id[self.terms_by_id.binary_search_by_key(&id, get_id).ok()?] as usize)
    }

    /// Returns the preferred name of the term `id`, or `None` if the ontology lacks it.
    pub fn get_name(&self, id: &str) -> Option<&str> {
        Some(self.ontology.names.get(self.find_term(id)?))
    }

    /// Returns the ids of the proper ancestors of the term `id`, nearest first.
    pub fn list_ancestors(&self, id: &str) -> Vec<&str> {
        let Ontology { ids, parents, .. } = &self.ontology;
        let ancestors = self.find_term(id).map(|term| parents.list_reachable(term, usize::MAX));
        ancestors.into_iter().flatten().map(|term| ids.get(term)).collect()
    }

    /// Returns the number of proper descendants of the term `id`, up to `limit`.
    pub fn count_descendants(&self, id: &str, limit: usize) -> usize {
        self.find_term(id)
            .map_or(0, |term| self.children.list_reachable(term, limit).len().min(limit))
    }
}

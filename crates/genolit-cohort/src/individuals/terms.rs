//! The ontology as the resolver uses it.

use std::sync::{Arc, OnceLock};

use genolit_phenotype::{Hierarchy, PhenotypeMatcher};

/// A term with at least this many descendants may be a mere category.
const MIN_CATEGORY_SIZE: usize = 15;
/// Categories that clinicians report as findings: a congenital heart defect, an abnormal test.
#[rustfmt::skip]
const REPORTED_CATEGORIES: &[&str] = &[
    "Abnormal heart morphology", "Abnormal brain morphology", "Abnormal cerebral white matter morphology",
    "Abnormal corpus callosum morphology", "Abnormal fundus morphology", "Abnormal EKG", "EEG abnormality",
    "Abnormal circulating amino acid concentration", "Abnormal leukocyte count",
];

/// The matcher, and its ontology's hierarchy, which is built on first use.
#[derive(Debug)]
pub(super) struct TermIndex {
    pub(super) matcher: Arc<PhenotypeMatcher>,
    hierarchy: OnceLock<Hierarchy>,
}

impl TermIndex {
    pub(super) fn new(matcher: Arc<PhenotypeMatcher>) -> Self {
        Self { matcher, hierarchy: OnceLock::new() }
    }

    pub(super) fn get_hierarchy(&self) -> &Hierarchy {
        self.hierarchy.get_or_init(|| Hierarchy::new(self.matcher.ontology()))
    }

    /// Whether the term `id` is a proper descendant of the term `ancestor_id`.
    pub(super) fn is_below(&self, id: &str, ancestor_id: &str) -> bool {
        self.get_hierarchy().list_ancestors(id).contains(&ancestor_id)
    }

    /// Whether the term only groups findings, as *Abnormality of the eye* does.
    pub(super) fn is_category(&self, id: &str, name: &str) -> bool {
        let is_generic = ["bnormal", "Aplasia/Hypoplasia", "Atypical behavior"]
            .iter()
            .any(|part| name.contains(part));
        is_generic
            && !REPORTED_CATEGORIES.contains(&name)
            && self.get_hierarchy().count_descendants(id, MIN_CATEGORY_SIZE) >= MIN_CATEGORY_SIZE
    }
}

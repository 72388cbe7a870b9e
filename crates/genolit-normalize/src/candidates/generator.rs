//! Runs the candidate generators in order, and caches their result.

use std::sync::Arc;

use genolit_core::Kind;
use genolit_lexicon::Key;
use genolit_maxent::Feature;
use quick_cache::UnitWeighter;
use quick_cache::sync::Cache;
use rustc_hash::FxBuildHasher;

use super::candidate::CandidateSet;
use super::search::Search;
use super::vocabularies::Vocabularies;
use super::{approximate, disease_terms, exact, exclusions, meaning, orthologs};
use crate::stages::Stages;

/// A longer mention gets no candidates, which bounds the work per mention.
pub(crate) const MAX_NAME_BYTES: usize = 200;
/// The number of names that the cache holds.
const CACHE_CAPACITY: usize = 25_000;

/// The candidate sets of frequent and recent names, which all threads share. A key is the hash of a
/// name and its entity type.
#[derive(Debug)]
pub(crate) struct CandidateCache(Cache<Feature, Arc<CandidateSet>, UnitWeighter, FxBuildHasher>);

impl Default for CandidateCache {
    fn default() -> Self {
        let (capacity, lifecycle) = (CACHE_CAPACITY as u64, Default::default());
        Self(Cache::with(CACHE_CAPACITY, capacity, UnitWeighter, FxBuildHasher, lifecycle))
    }
}

/// Generates the candidates of names. `cache` is valid only for one value of the other fields.
#[derive(Clone, Copy)]
pub(crate) struct CandidateGenerator<'a> {
    pub vocabularies: &'a Vocabularies,
    pub stages: Stages,
    /// Enables the high-recall steps that Li et al. lack, which need a learned ranker: rewritten
    /// spellings, partial matches and enumerations.
    pub is_extended: bool,
    pub cache: &'a CandidateCache,
}

impl CandidateGenerator<'_> {
    /// Returns the candidates of type `kind` for `name`.
    pub fn get_candidates(&self, kind: Kind, name: &str) -> Arc<CandidateSet> {
        let key = Feature::new(name).with(kind as u32);
        self.cache.0.get(&key).unwrap_or_else(|| {
            let mut set = self.generate_candidates(kind, name);
            set.candidates.shrink_to_fit();
            let set = Arc::new(set);
            if name.len() <= MAX_NAME_BYTES {
                self.cache.0.insert(key, Arc::clone(&set));
            }
            set
        })
    }

    fn generate_candidates(&self, kind: Kind, name: &str) -> CandidateSet {
        let &Self { vocabularies, stages, is_extended, .. } = self;
        let subtype_name = (kind == Kind::Disease && vocabularies.groups_orthologs())
            .then(|| disease_terms::find_subtype_name(vocabularies, name))
            .flatten();
        let name = subtype_name.as_deref().unwrap_or(name);
        let key = Key::new(name);
        let mut search = Search::new(vocabularies, kind, name, &key);
        if name.len() > MAX_NAME_BYTES {
            return search.result;
        }
        let hits = exact::add_exact_matches(&mut search);
        if !stages.spelling_variants {
            exact::retain_verbatim_matches(&mut search);
        } else if is_extended {
            exact::add_rewritten_matches(&mut search);
        }
        let is_approximate = stages.approximate && !search.has_rankable_match();
        if is_approximate {
            approximate::add_approximate_matches(&mut search, is_extended);
        }
        match kind {
            Kind::Gene if !vocabularies.groups_orthologs() => orthologs::add_orthologs(&mut search),
            Kind::Disease => {
                let hits = exact::fall_back_to_singular(&mut search, hits, is_extended);
                meaning::add_semantic_matches(&mut search, is_approximate);
                disease_terms::retain_identified_disease(vocabularies, &hits, &mut search.result);
            }
            Kind::Chemical if vocabularies.groups_orthologs() => {
                exact::retain_preferred_matches(&mut search)
            }
            Kind::CellLine => exact::retain_cellosaurus_matches(&mut search.result),
            _ => {}
        }
        if vocabularies.groups_orthologs() {
            exclusions::remove_excluded_senses(&mut search.result);
        }
        search.result
    }
}

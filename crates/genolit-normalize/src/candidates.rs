//! Candidate generation: the concepts that a name may denote, independent of any document.
//!
//! `generator` runs `exact`, `approximate`, `meaning`, `orthologs`, `disease_terms` and `exclusions` in turn. To add a
//! generator, write a function over `search::Search`, give its matches a [`MatchType`], and call it
//! from `generator`.

mod approximate;
mod candidate;
mod disease_terms;
mod evidence;
mod exact;
mod exclusions;
mod generator;
mod links;
mod meaning;
mod orthologs;
mod search;
mod spelling;
mod vocabularies;

pub(crate) use candidate::{Candidate, CandidateSet, EntryLocation, OrthologMatch};
pub(crate) use disease_terms::MAX_CASE_SENSITIVE_LEN;
pub(crate) use evidence::{Evidence, MatchType, PaperCounts};
pub(crate) use generator::{CandidateCache, CandidateGenerator, MAX_NAME_BYTES};
pub(crate) use links::{build_gene_link, get_link, get_unaligned_term};
pub(crate) use vocabularies::{Generation, Vocabularies};

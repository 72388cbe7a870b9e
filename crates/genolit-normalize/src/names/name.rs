//! The unit of linking: a name with its mentions and candidates.

use std::sync::Arc;

use genolit_core::{Kind, Label, Mention};
use smallvec::SmallVec;

use crate::candidates::{Candidate, CandidateSet};

/// A name, its short form, and the mentions of either. Its methods are feature inputs.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// `Gene` also for a gene family.
    pub kind: Kind,
    /// The long form, if the name has a short form.
    pub text: Label,
    pub short_form: Option<Label>,
    /// In ascending order, and never empty.
    pub mention_indices: SmallVec<usize, 4>,
    /// Whether `text` is itself a mention, and not only the expansion of a mentioned short form.
    pub is_long_form_mentioned: bool,
    pub is_in_enumeration: bool,
    /// The index of a name in apposition to this one.
    pub appositive: Option<usize>,
    /// The candidates of `text`.
    pub candidate_set: Arc<CandidateSet>,
    pub short_form_set: Option<Arc<CandidateSet>>,
}

impl Name {
    pub fn key(&self) -> &str {
        &self.candidate_set.key
    }

    pub fn mention_count(&self) -> usize {
        self.mention_indices.len()
    }

    /// Selects this name's mentions from the document's `mentions`.
    pub fn select_mentions<'a>(
        &self,
        mentions: &'a [Mention],
    ) -> impl ExactSizeIterator<Item = &'a Mention> + Clone {
        self.mention_indices.iter().map(|&index| &mentions[index])
    }

    /// The short form if there is one, or else `text`.
    pub fn symbol(&self) -> &str {
        self.short_form.as_ref().unwrap_or(&self.text)
    }

    /// The candidate set of [`Self::symbol`].
    pub fn symbol_set(&self) -> &CandidateSet {
        self.short_form_set.as_ref().unwrap_or(&self.candidate_set)
    }

    /// `text`, followed by the short form if there is one.
    pub fn forms(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.text).chain(&self.short_form).map(|form| form.as_str())
    }

    /// The candidate set of each of [`Self::forms`].
    pub fn candidate_sets(&self) -> impl Iterator<Item = &Arc<CandidateSet>> + Clone {
        std::iter::once(&self.candidate_set).chain(&self.short_form_set)
    }

    /// The candidates that either form matches in full.
    pub fn full_matches(&self) -> impl Iterator<Item = &Candidate> + Clone {
        let candidates = self.candidate_sets().flat_map(|set| &set.candidates);
        candidates.filter(|candidate| candidate.evidence.is_full())
    }

    pub fn has_full_match(&self) -> bool {
        self.full_matches().next().is_some()
    }

    pub fn last_word(&self) -> &str {
        self.text.rsplit([' ', '-']).next().unwrap_or_default()
    }

    /// Whether a vocabulary lists the symbol as a family or complex.
    pub fn is_listed_family(&self) -> bool {
        self.symbol_set().is_listed_family
    }

    /// Whether a vocabulary lists the symbol as a family, or the corpora mostly annotate it so.
    pub fn is_family(&self) -> bool {
        self.is_listed_family() || self.symbol_set().is_annotated_as_family()
    }
}

/// Returns the entity type under which `mention` is linked, or `None` if its type is not linked.
pub(crate) fn get_linkable_kind(mention: &Mention) -> Option<Kind> {
    match mention.kind()? {
        Kind::Gene | Kind::GeneFamily => Some(Kind::Gene),
        kind @ (Kind::Disease | Kind::Chemical | Kind::Species | Kind::CellLine) => Some(kind),
        _ => None,
    }
}

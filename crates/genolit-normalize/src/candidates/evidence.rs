//! How a name matched a candidate.

use std::sync::Arc;

use genolit_lexicon::Role;

use crate::similarity::Difference;

/// The generator step that produced a match, in descending order of reliability.
///
/// The names and the relative order of the existing variants are feature inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MatchType {
    Exact,
    /// Exact after the spelling rule with this name.
    Rewritten(&'static str),
    /// Exact on an ontology term that is this many levels below the candidate.
    Broader(u8),
    /// Exact on a subset of the name's words.
    Partial,
    /// A word of the name is an organ, and the candidate is the class of its diseases.
    Organ,
    /// A near neighbour by spelling.
    Similar,
    /// A near neighbour by meaning.
    Semantic,
    /// gene2pubmed lists the gene for the paper, which has no known name of it.
    Cited,
}

impl MatchType {
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Rewritten(_) => "rewritten",
            Self::Broader(_) => "broader",
            Self::Partial => "part",
            Self::Organ => "organ",
            Self::Similar => "similar",
            Self::Semantic => "semantic",
            Self::Cited => "cited",
        }
    }

    /// Whether the full name matched the candidate, in some spelling.
    pub fn is_full(self) -> bool {
        matches!(self, Self::Exact | Self::Rewritten(_))
    }
}

/// Counts of the unlabelled papers that contain a gene name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PaperCounts {
    /// Those for which gene2pubmed lists the candidate.
    pub about_gene: u16,
    pub total: u16,
}

/// Counts of the machine-labelled documents that contain a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MachineCounts {
    /// Those that link it to the candidate.
    pub sense: u16,
    pub total: u16,
}

/// The match between a name and a candidate. Its methods are feature inputs.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub match_type: MatchType,
    /// The role of the matched name in the candidate's entry. `None` if only the corpora have it.
    pub role: Option<Role>,
    pub is_symbol: bool,
    pub has_same_case: bool,
    /// Whether the name matched an ortholog of the candidate rather than the candidate itself.
    pub is_via_ortholog: bool,
    /// Whether a user vocabulary has the exact name for the candidate.
    pub is_user_defined: bool,
    /// The number of corpus documents that link the matched name to the candidate.
    pub sense_count: u16,
    /// The number of corpus documents that contain the matched name.
    pub name_count: u16,
    pub papers: PaperCounts,
    pub machine: MachineCounts,
    /// How the name differs from the matched one, if the match is approximate.
    pub difference: Option<Arc<Difference>>,
}

impl Evidence {
    /// Returns the evidence for a candidate that was found without a look-up of its name.
    pub fn from_difference(match_type: MatchType, role: Role, difference: Difference) -> Self {
        Self {
            match_type,
            role: Some(role),
            is_symbol: false,
            has_same_case: false,
            is_via_ortholog: false,
            is_user_defined: false,
            sense_count: 0,
            name_count: 0,
            papers: PaperCounts::default(),
            machine: MachineCounts::default(),
            difference: Some(Arc::new(difference)),
        }
    }

    pub fn is_exact(&self) -> bool {
        self.match_type == MatchType::Exact
    }

    pub fn is_full(&self) -> bool {
        self.match_type.is_full()
    }

    /// Whether the matched name is the entry's preferred name.
    pub fn is_preferred(&self) -> bool {
        self.role == Some(Role::Preferred)
    }

    /// Whether the name is the preferred name, in the vocabulary's letter case.
    pub fn is_official(&self) -> bool {
        self.is_exact() && self.is_preferred() && self.has_same_case
    }

    /// Returns 4 for a gene's official symbol in its own case, 3 for another symbol in its own case,
    /// 2 for another full match in a vocabulary, and 1 for any other match.
    pub fn grade_spelling(&self) -> u8 {
        match (self.is_exact() && self.is_symbol && self.has_same_case, self.role) {
            (true, Some(Role::Preferred)) => 4,
            (true, Some(_)) => 3,
            (_, role) => 1 + u8::from(self.is_full() && role.is_some()),
        }
    }

    pub fn similarity(&self) -> f32 {
        self.difference.as_deref().map_or(1.0, Difference::similarity)
    }

    pub fn is_better_than(&self, other: &Self) -> bool {
        let get_sort_key = |evidence: &Self| {
            let Self { match_type, role, is_via_ortholog, has_same_case, .. } = *evidence;
            // Approximate matches of all types are ordered by their similarity.
            let tier = if evidence.difference.is_some() { MatchType::Partial } else { match_type };
            (tier, -evidence.similarity(), role.is_none(), is_via_ortholog, role, !has_same_case)
        };
        get_sort_key(self) < get_sort_key(other)
    }
}

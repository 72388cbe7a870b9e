use crate::Suggestion;

/// Why a name, a list or a corpus could not be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The lexicon has no such name or id.
    #[error("no {kind} is known as \"{query}\"{}", listed("; did you mean", suggestions))]
    Unknown {
        /// "disease", "phenotype" or "gene".
        kind: &'static str,
        /// What was asked for.
        query: String,
        /// The most similar names, best first.
        suggestions: Vec<Suggestion>,
    },
    /// The name stands for several concepts.
    #[error("\"{query}\" has several meanings{}", listed("; give the id of one", meanings))]
    Ambiguous {
        /// What was asked for.
        query: String,
        /// What it may mean.
        meanings: Vec<Suggestion>,
    },
    /// A line of a list of templates or headings is malformed.
    #[error("line {line}: expected {expected}")]
    BadLine {
        /// Its number, from 1.
        line: usize,
        /// What it should have held.
        expected: &'static str,
    },
    /// No document has two sections whose roles are known.
    #[error("there is nothing to learn from: no abstract has headings of two known roles")]
    NoSections,
    /// No document relates a gene to a disease.
    #[error("there is no key gene to learn from: no gene has a novel relation with a disease")]
    NoKeyGenes,
    /// A model could not be fitted.
    #[error("training failed: {0}")]
    Training(String),
}

#[cfg(feature = "train")]
impl From<genolit_maxent::TrainError> for Error {
    fn from(error: genolit_maxent::TrainError) -> Self {
        Self::Training(error.to_string())
    }
}

fn listed(lead: &str, concepts: &[Suggestion]) -> String {
    let lines: String = concepts.iter().map(|it| format!("\n  {} ({})", it.name, it.id)).collect();
    if lines.is_empty() { lines } else { format!("{lead}:{lines}") }
}

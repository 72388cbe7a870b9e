//! The input of training.

use genolit_core::{Document, Kind, Mention};

/// A training example: one document with its gold and predicted mentions.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// A segmented document with the gold mentions, whose ids have prefixes such as `MESH:`.
    /// A variant's `gene` is learned where it is set.
    pub gold: Document,
    /// The entity types that `gold` annotates exhaustively. Without `GeneFamily`, `gold` is taken
    /// to label families as genes. The other gold mentions teach only names and species.
    pub kinds: Vec<Kind>,
    /// The linker's input, in text order: a recognizer's predictions, or the gold mentions without
    /// their links.
    pub found: Vec<Mention>,
    /// The example's weight for the species classifier and the candidate rankers; usually 1. Where
    /// corpora disagree on what is a single gene, the model follows the highest weight.
    pub weight: f32,
}

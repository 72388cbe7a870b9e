//! Interned words, and tables of what depends on a word alone.
//!
//! One immutable list ranks the frequent words of biomedical text. A stage keeps its value for each
//! of them in a [`WordTable`] that all threads share, and those of other words in a small cache for
//! each thread. The list affects only speed and memory, never a result.

mod id;
mod table;

pub use id::{FREQUENT_WORD_COUNT, WordId};
pub use table::{WordTable, WordValues};

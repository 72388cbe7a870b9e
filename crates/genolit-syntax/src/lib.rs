//! A fast tagger, lemmatizer and dependency parser for biomedical text.
//!
//! [`DependencyParser`] gives each token a tag, a lemma, a head and a dependency type. It reads a
//! stored model through [`genolit_core::Model`]; `genolit-models-syntax` holds one trained on
//! CRAFT. With the `train` feature, `Trainer` learns one from any treebank.
//!
//! ```
//! use genolit_core::Model;
//! use genolit_syntax::DependencyParser;
//!
//! let parser = DependencyParser::from_bytes(genolit_models_syntax::PARSER)?;
//! let parse = parser.parse_tokens(&["Mutations", "in", "MLH1", "cause", "cancer", "."]);
//!
//! let subject = &parse.words()[0];
//! assert_eq!((subject.tag.as_str(), subject.lemma.as_str()), ("NNS", "mutation"));
//! assert_eq!((subject.head, subject.dependency.as_str()), (Some(3), "nsubj"));
//! # Ok::<(), genolit_core::ModelError>(())
//! ```
//!
//! # Design
//!
//! This is a graph-based parser after Dozat and Manning, *Deep Biaffine Attention for Neural
//! Dependency Parsing* (arXiv:1611.01734), made small enough for a few microseconds a token.
//!
//! - Two bidirectional LSTMs read the sentence. Tags, arcs and labels are all scored from their
//!   states, so a wrong tag does not lead to a wrong tree.
//! - Eisner's algorithm finds the best projective tree with one root. No early choice binds a
//!   later one, as it would in a greedy parser.
//! - A word enters as its spelling and its [vector](genolit_clusters::WordVectors) from unlabelled
//!   text. All that depends on the word alone is cached.
//! - Layers multiply in 16-bit integers, with AVX2 where the processor has it. The result is the
//!   same with and without, and whatever the cache holds.
//! - A sentence of over 200 tokens is parsed in pieces, which keeps time linear. The later pieces
//!   depend on the first one's root as `dep`.

mod arcs;
mod eisner;
mod lemma;
mod linear;
mod lstm;
mod matrix;
mod network;
mod parser;
mod spelling;
#[cfg(feature = "train")]
mod train;
mod tree;
mod words;

pub use parser::DependencyParser;
#[cfg(feature = "train")]
pub use train::{Progress, TrainError, Trainer};

//! Collapsed dependency graphs, phrases, paths and path features.
//!
//! It works on any [`Document`](genolit_core::Document) with parses, whether they follow CRAFT's
//! scheme, Stanford's or Universal Dependencies. The example reads one with `genolit-formats`.
//!
//! ```
//! use genolit_deppath::genolit_core::{Kind, Mention};
//! use genolit_deppath::genolit_maxent::Features;
//! use genolit_deppath::{Graph, Groups};
//! use genolit_formats::{ReadOptions, Reader};
//!
//! let conllu = "\
//! 1\tMLH1\tMLH1\tPROPN\t_\t_\t2\tnsubj\t_\t_
//! 2\tleads\tlead\tVERB\t_\t_\t0\troot\t_\t_
//! 3\tto\tto\tADP\t_\t_\t4\tcase\t_\t_
//! 4\tcancer\tcancer\tNOUN\t_\t_\t2\tobl\t_\t_
//! ";
//! let mut reader = Reader::new("example", conllu.as_bytes(), ReadOptions::default())?;
//! let doc = reader.next().unwrap()?;
//! let gene = Mention::new(doc.tokens()[0], Kind::Gene);
//! let disease = Mention::new(doc.tokens()[3], Kind::Disease);
//!
//! let mut graph = Graph::new();
//! graph.load(&doc, 0, [&gene, &disease]);
//! let path = graph.path(gene.span, disease.span).unwrap();
//! assert_eq!(path.to_string(), "<nsubj leads prep_to>");
//!
//! let mut features = Features::named();
//! graph.add_features(&gene, &disease, Groups::TSAI, &mut features);
//! assert_eq!(features.names().last().unwrap(), "phrase path: NP↑S↓VP↓PP↓NP");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Design
//!
//! - A [`Tree`] turns every scheme into one, so the rest is written once.
//! - A [`Graph`] folds prepositions into edge labels and lets conjuncts share their governor, so
//!   "A causes B and C" gives the same [`Path`] to both. A mention acts as one node.
//! - [`Phrases`] and [`Chunks`] come from the tree by rules, at a fraction of a second parser's
//!   cost, and only when a feature [`Group`] needs them.
//! - Nothing borrows the document, so one `Graph` per thread serves every sentence with the same
//!   buffers. Features are hashes; names are built only on request.
//!
//! # Sources of the features
//!
//! - Khordad and Mercer (2017), *Identifying genotype-phenotype relationships in biomedical text*.
//! - Verspoor et al. (2016), *Establishing a baseline for literature mining human genetic variants
//!   and their relationships to disease cohorts*.
//! - Tsai et al. (2009), *HypertenGene: extracting key hypertension genes from biomedical
//!   literature with position and automatically-generated template features*.

mod chunks;
mod collapse;
mod features;
mod form;
mod graph;
mod groups;
mod path;
mod phrases;
mod role;
mod terms;
mod tree;
mod universal;

pub use chunks::{Chunk, Chunks};
pub use collapse::Edge;
pub use form::{Form, append_word_hashes};
pub use graph::Graph;
pub use groups::{Group, Groups};
pub use path::{Path, Step};
pub use phrases::{Category, Constituent, ConstituentPath, Phrases};
pub use role::{Class, Role};
pub use terms::{Terms, stem};
pub use tree::{Excerpt, Node, Tree};

// So that a program needs no other dependency to name the types that this crate takes.
pub use {genolit_core, genolit_maxent};

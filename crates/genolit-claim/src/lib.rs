//! What a sentence claims about a pair of mentions: a finding, a denial, a guess or an aim, and
//! with what effect size.
//!
//! ```
//! use genolit_claim::{Claims, Stance};
//! use genolit_core::{Document, Kind, Mention, Span};
//! use genolit_deppath::Tree;
//!
//! let text = "NOD2 was linked to ileitis (OR 2.4, P = 0.01) but not to psoriasis.";
//! let mut doc = Document::new("1", text);
//! doc.set_segmentation(genolit_tokenize::segment(text))?;
//! let gene = Mention::new(Span::new(0, 4), Kind::Gene);
//! let ileitis = Mention::new(Span::new(19, 26), Kind::Disease);
//! let psoriasis = Mention::new(Span::new(57, 66), Kind::Disease);
//!
//! let (mut tree, mut claims) = (Tree::default(), Claims::new());
//! tree.load(&doc, 0);
//! claims.load(&tree, [&gene, &ileitis, &psoriasis]);
//!
//! assert_eq!(claims.stance(gene.span, ileitis.span), Stance::Affirmed);
//! assert_eq!(claims.stance(gene.span, psoriasis.span), Stance::Negated);
//! assert_eq!(claims.statistics(gene.span, ileitis.span).unwrap().odds_ratio, Some(2.4));
//! assert_eq!(claims.statistics(gene.span, psoriasis.span), None);
//! # Ok::<(), genolit_core::AnnotationError>(())
//! ```
//!
//! # Design
//!
//! - It does not decide whether two mentions are related, only what the sentence makes of a
//!   relation if there is one. Any extractor can sit before it.
//! - Cues are patterns in a text file, and there is no model: the corpora with denials are small
//!   and noisy, and the wording is formulaic.
//! - A cue's scope is its clause, not its subtree. Parsers often misattach a phrase but seldom move
//!   it to another clause. Words such as "but" and "whereas" part clauses whatever the parse says,
//!   and with a few more they stand in for a missing parse.
//! - [`mark_negated_mentions`] reads the same lexicon to tell which findings are absent.
//! - Numbers are read from the characters, so `2.4 × 10−9` does not depend on the tokenizer.

mod claims;
mod clauses;
mod cues;
mod effects;
mod lexicon;
mod mention_negation;
mod respectively;
mod scope;
mod sites;
mod stance;
mod subgroups;
mod words;

pub use claims::Claims;
pub use effects::row::{RowResult, read_row_result};
pub use mention_negation::mark_negated_mentions;
pub use stance::Stance;
pub use subgroups::{SubgroupResults, Subgroups};

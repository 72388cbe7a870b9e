//! Relation extraction for biomedical papers, by a trained model or by dependency patterns.
//!
//! A `Trainer` (feature `train`) fits a [`RelationModel`] on annotated documents with any types, and
//! a [`Classifier`] runs it. [`Rules`] need no training, and [`Agreement`] keeps the relations that
//! two extractors both find. All three read segmented documents that have mentions, and are most
//! accurate if the sentences that they request are parsed. The example needs the `train` feature,
//! and `genolit-tokenize` to segment its text.
//!
//! ```
//! # #[cfg(feature = "train")] {
//! use genolit_relation::genolit_core::{
//!     Document, Evidence, Mention, Relation, RelationExtractor, Schema,
//! };
//! use genolit_relation::{Classifier, Trainer};
//!
//! fn build_document(text: &str) -> Document {
//!     let mut doc = Document::new(text, text);
//!     doc.set_segmentation(genolit_tokenize::segment(text)).unwrap();
//!     let (first, last) = (doc.tokens()[0], doc.tokens()[doc.tokens().len() - 1]);
//!     doc.set_mentions(vec![Mention::new(first, "Drug"), Mention::new(last, "Target")]).unwrap();
//!     doc
//! }
//!
//! let mut related = build_document("Aspirin inhibits COX1");
//! let [drug, target] = [0, 1].map(|index| related.concepts()[index].argument.clone());
//! let evidence = vec![Evidence::new(0, 1)];
//! related.set_relations(vec![Relation::new("Inhibits", drug, target, evidence)]).unwrap();
//! let corpus = [related, build_document("Aspirin was given before we measured COX2")];
//!
//! let model = Trainer::new(Schema::infer(&corpus)).fit(&corpus, || {}).unwrap().model;
//! let relations = Classifier::new(model).extract(&build_document("Imatinib inhibits ABL1"));
//! assert_eq!(relations[0].label, "Inhibits");
//! # }
//! ```
//!
//! # Design
//!
//! One model serves corpora that relate two mentions and corpora that relate two concepts of an
//! abstract (see [`Level`]). It has three layers, each trained on held-out scores of the one below:
//!
//! 1. A MaxEnt classifier scores each pair of mentions in a sentence by its dependency path and words.
//!    A small neural encoder, pretrained on other corpora, may score it too.
//! 2. Gradient-boosted trees score each pair of entities by those scores and by the prominence of
//!    the two. A linear model cannot weigh "the title's disease" against "one gene in a list of ten".
//! 3. More trees rescore the pair given the scores of the others, so that a variant follows its
//!    gene and the members of a list follow each other.
//!
//! A model with an encoder, such as the built-in one, has one small network in place of layers 2 and 3.
//!
//! A pair of concepts is affirmed only if some sentence states a finding about it. Few corpora annotate
//! that, so separate classifiers predict each sentence's [`Claim`], attribution and mechanism, from its
//! words, the stance that `genolit-claim` gives it, and a table of rules. A model without those
//! classifiers applies the rules directly.
//!
//! A curator's reviews do not retrain a model. They yield [`Corrections`], which add to its log odds.
//!
//! A stored model gives the same scores for the same tokens, parses and mentions in every later
//! release. The modules that compute scores (`candidates`, `features`, `triggers`, `model`) are
//! therefore append-only, and do not import the tunable rules in `assertion`.
//!
//! The patterns, seeding by agreement and self-training follow Khordad and Mercer, "Identifying
//! genotype-phenotype relationships in biomedical text", J Biomed Semantics, 2017.

mod agreement;
mod assertion;
mod candidates;
mod classifier;
mod evidence;
mod features;
mod model;
mod patterns;
mod reviews;
mod storage;
mod terms;
#[cfg(feature = "train")]
mod train;
mod triggers;

pub use agreement::Agreement;
pub use assertion::statements::Claim;
pub use candidates::pairing::Level;
pub use classifier::extraction::Classifier;
pub use features::patterns::Pattern;
pub use model::RelationModel;
pub use patterns::Rules;
pub use reviews::corrections::Corrections;
pub use terms::{parse_terms, relation_terms};
#[cfg(feature = "train")]
pub use train::{
    claims::{ClaimLabel, HeldOutClaim},
    error::TrainError,
    report::{HeldOut, Report},
    reviews::Learned,
    self_training::SelfTraining,
    trainer::{Trained, Trainer},
};
pub use triggers::model::Framing;

// Re-exported so that a program needs no other dependency to name the types in this crate's API.
pub use {genolit_core, genolit_deppath};

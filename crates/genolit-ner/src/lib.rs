//! A learned recognizer of mentions, for any set of labels.
//!
//! A [`Trainer`](crate#training) makes a [`MentionModel`] from annotated documents, and a
//! [`CrfRecognizer`] runs it. The same engine serves genolit's built-in model and users' own.
//!
//! ```
//! use genolit_clusters::Clusters;
//! use genolit_core::{Document, Mention, Span};
//! use genolit_lexicon::Lexicon;
//! use genolit_ner::{Corpus, CrfRecognizer, Trainer};
//!
//! fn segmented(text: &str) -> Document {
//!     let mut doc = Document::new("invented", text);
//!     doc.set_segmentation(genolit_tokenize::segment(text)).unwrap();
//!     doc
//! }
//!
//! let mut example = segmented("The MLH1 gene was lost.");
//! example.set_mentions(vec![Mention::new(Span::new(4, 8), "Gene")])?;
//! let (lexicon, clusters) = (Lexicon::default(), Clusters::default());
//! let model = Trainer::new(&lexicon, &clusters).fit(&[Corpus::new(&[example])], |_| {})?;
//!
//! let found = CrfRecognizer::new(model, lexicon).find(&segmented("The MSH2 gene was read."));
//! assert_eq!(found[0].span, Span::new(4, 8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Design
//!
//! A linear-chain CRF reads one sentence at a time, and proposes every span that it gives a chance.
//! A MaxEnt classifier then judges each span with what the CRF cannot see: the span as a whole, the
//! name's other occurrences, and an abbreviation's long form. It is trained on spans proposed for
//! held-out documents, so its scores are calibrated for new text. Labels that overlap in the corpus
//! get separate layers, each with its own CRF and classifier.
//!
//! Most features depend on one word alone. Their weights are summed once per word and cached, in
//! integers, so that a result never depends on what was read before.
//!
//! # Training
//!
//! `Trainer` and `Corpus` need the `train` feature. Several corpora may each mark only some labels:
//! outside its own mentions, a corpus allows the labels that it does not mark. Large or noisy
//! corpora can be used for pretraining, and a [`Gazetteer`] adds names that the lexicon lacks.
//! `Trainer::stack` is the two-layer stacking of Li et al., "A Multistage Gene Normalization
//! System Integrating Multiple Effective Methods".

mod evidence;
mod features;
mod gazetteer;
mod layer;
mod model;
mod names;
mod pieces;
mod ranges;
mod reading;
mod recognizer;
mod rescorer;
mod table;
mod tagger;
mod tags;
mod title_case;
#[cfg(feature = "train")]
mod train;
mod word;

pub use features::FeatureGroup;
#[cfg(feature = "train")]
pub use gazetteer::GazetteerBuilder;
pub use gazetteer::{Gazetteer, NameClass};
pub use model::MentionModel;
pub use recognizer::CrfRecognizer;
#[cfg(feature = "train")]
pub use train::{Corpus, TrainError, Trainer};

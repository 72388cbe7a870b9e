//! One web page in which a curator explores annotated papers, corrects their findings and exports
//! them. It works offline, from a file.
//!
//! ```
//! use genolit_formats::{ReadOptions, Reader};
//! use genolit_report::{Paper, Report};
//!
//! let papers = "1|t|MLH1 causes Lynch syndrome.\n1|a|\n\
//!     1\t0\t4\tMLH1\tGene\t4292\n1\t12\t26\tLynch syndrome\tDisease\tD003123\n\
//!     1\tAssociation\t4292\tD003123\n";
//! let mut report = Report::new("Lynch syndrome");
//! for doc in Reader::new("papers", papers.as_bytes(), ReadOptions::default())? {
//!     report.add(Paper::new(&doc?))?;
//! }
//! assert_eq!(report.tally().relations, 1);
//! assert!(report.to_html().starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Design
//!
//! - The crate knows no models. It shows whatever annotations its documents have.
//! - Packing a paper ([`Paper::new`]) is apart from adding it ([`Report::add`]), so that papers
//!   can be packed in parallel and dropped at once.
//! - The page holds an index, which it unpacks when it opens, and each paper as genolit's JSON,
//!   which it unpacks when the paper is shown. Both are gzipped and in Base64, so no text of the
//!   user's ever meets the HTML parser.
//! - Variant rows, phenopackets and ranking weights are computed here, with the relations that they
//!   rest on. The page only filters and patches them to follow the curator's decisions.
//! - The page's own sources are in the crate's `page` directory, and are joined as they stand.

mod html;
mod individuals;
mod paper;
mod relations;
mod report;
mod variants;
mod vocabulary;

pub use paper::Paper;
pub use report::{MAX_PACKED_BYTES, Report, Tally, TooLarge};
pub use vocabulary::Vocabulary;

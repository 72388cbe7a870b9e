//! An index of annotated papers in one SQLite file, with search by variant, gene, disease,
//! phenotype and text.
//!
//! ```
//! use genolit_core::Kind;
//! use genolit_formats::{ReadOptions, Reader};
//! use genolit_index::{ConceptFilter, Index, IndexWriter, Query};
//!
//! let papers = "1|t|MLH1 causes Lynch syndrome.\n1|a|\n1\t0\t4\tMLH1\tGene\tNCBIGene:4292\n";
//! let directory = tempfile::tempdir()?;
//! let path = directory.path().join("papers.db");
//!
//! let mut writer = IndexWriter::open(&path)?;
//! for document in Reader::new("papers", papers.as_bytes(), ReadOptions::default())? {
//!     writer.add_document(&document?)?;
//! }
//! writer.finish()?;
//!
//! let query = Query::default().with_concept(ConceptFilter::new(Kind::Gene, "NCBIGene:4292"));
//! let hits = Index::open(&path)?.search(&query)?.load_hits(10)?;
//! assert_eq!(hits[0].evidence[0].text, "«MLH1» causes Lynch syndrome.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Design
//!
//! - The crate knows no models. Queries hold ids, and `genolit::index` resolves names to them.
//! - Each paper's JSON result is stored whole, and the other tables are derived from it. A search
//!   selects and orders papers from those tables, and decodes only the text of those that it shows.
//! - Encoding a paper ([`IndexRecord::new`]) is apart from writing it ([`IndexWriter::add_record`]),
//!   so that papers can be encoded in parallel.
//! - A transaction holds whole papers, so every committed state is a valid index.

mod database;
mod error;
mod index;
mod query;
mod ranking;
mod record;
mod search;
mod terms;
mod writer;

pub use database::{SCHEMA_VERSION, is_index_file};
pub use error::Error;
pub use index::{Index, IndexedConcept};
pub use query::{ConceptFilter, MAX_QUERY_BYTES, Query, TextFilter, check_query_length};
pub use record::{IndexRecord, InputDigest};
pub use search::{Excerpt, Hit, Match, SearchResults};
pub use writer::{IndexWriter, WriteCounts};

//! Indexes a literature once, and then searches and ranks it by name. Needs the `index` feature.
//!
//! ```
//! use genolit::index::{Index, IndexWriter, Indexer, QueryResolver, SearchRequest};
//! use genolit::{Document, Models, Pipeline};
//!
//! let directory = tempfile::tempdir()?;
//! let path = directory.path().join("papers.db");
//! let (pipeline, mut writer) = (Pipeline::pretrained()?, IndexWriter::open(&path)?);
//! let papers = [Document::new("case", "The BRAF V600E mutation causes melanoma.")];
//! Indexer::new(&pipeline).add_documents(&mut writer, papers, |error| eprintln!("{error}"))?;
//! writer.finish()?;
//!
//! let mut index = Index::open(&path)?;
//! let request = SearchRequest::default().with_variant("BRAF c.1799T>A").with_disease("neoplasms");
//! let query = QueryResolver::new(Models::built_in()).resolve_request(&request, &index)?;
//! assert_eq!(index.search(&query)?.load_hits(10)?[0].matches[0].text, "V600E");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod indexer;
mod request;
mod resolver;
mod variants;

pub use genolit_index::*;

pub use self::indexer::Indexer;
pub use self::request::{ResolveError, SearchRequest};
pub use self::resolver::QueryResolver;

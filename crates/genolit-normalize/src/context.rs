//! The document-level evidence that species assignment and disambiguation share.

pub(crate) mod associations;
mod cooccurrence;
mod document;
mod gene_terms;

pub(crate) use document::DocumentContext;

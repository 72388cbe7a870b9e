//! One reader per input format, and the layers that they share.

pub(crate) mod archive;
pub(crate) mod bibtex;
pub(crate) mod bioc;
pub(crate) mod brat;
pub(crate) mod citation;
pub(crate) mod concept_relations;
pub(crate) mod conllu;
pub(crate) mod csv;
pub(crate) mod detect;
pub(crate) mod endnote_xml;
pub(crate) mod fields;
pub(crate) mod grid;
#[cfg(feature = "html")]
pub(crate) mod html;
pub(crate) mod identity;
pub(crate) mod input;
pub(crate) mod jats;
pub(crate) mod jsonl;
pub(crate) mod lines;
pub(crate) mod multi_reader;
#[cfg(feature = "office")]
pub(crate) mod office;
// Delimited text needs only its tables.
#[cfg_attr(not(all(feature = "office", feature = "html")), allow(dead_code))]
pub(crate) mod outline;
#[cfg(feature = "office")]
pub(crate) mod package;
pub(crate) mod passages;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
pub(crate) mod plain;
pub(crate) mod pubmed;
pub(crate) mod pubmed_text;
pub(crate) mod pubtator;
pub(crate) mod reader;
pub(crate) mod sections;
pub(crate) mod signature;
pub(crate) mod source;
pub(crate) mod superscript;
pub(crate) mod supplements;
pub(crate) mod table;
pub(crate) mod tagged;
pub(crate) mod tex;
pub(crate) mod xml;

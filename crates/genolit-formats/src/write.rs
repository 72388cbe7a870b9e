//! One stateless serializer per output format, and the [`Writer`](crate::Writer) that drives them.

pub(crate) mod bioc;
pub(crate) mod brat;
pub(crate) mod brat_directory;
pub(crate) mod conllu;
pub(crate) mod dispatch;
pub(crate) mod encoder;
pub(crate) mod error;
mod individuals;
mod json_lines;
pub(crate) mod jsonl;
pub(crate) mod omissions;
pub(crate) mod output;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
mod phenopackets;
pub(crate) mod pubtator;
pub(crate) mod quotation;
pub(crate) mod spreadsheet;
pub(crate) mod table;
pub(crate) mod tsv;
pub(crate) mod variants;
pub(crate) mod writer;

//! The shared XML layer: record splitting, tree parsing and rendering of inline markup.

mod inline;
mod split;
mod text;
mod tree;

pub(crate) use inline::{render_inline_tags, split_headed_parts};
pub(crate) use split::{RawElement, RecordSplitter};
#[cfg(feature = "pdf")]
pub(crate) use text::append_marker;
pub use tree::MAX_XML_DEPTH;
pub(crate) use tree::{Element, Node};

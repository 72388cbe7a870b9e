//! Physical layout: glyphs to words, lines, blocks and paragraphs in reading order.

pub(crate) mod blocks;
pub(crate) mod frame;
pub(crate) mod lines;
pub(crate) mod margins;
pub(crate) mod order;
pub(crate) mod paragraphs;
pub(crate) mod words;

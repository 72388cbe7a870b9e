//! Logical structure: which paragraph is the title, a heading, a caption, or not content at all.

mod cues;
pub(crate) mod doi;
pub(crate) mod flow;
pub(crate) mod front_matter;
pub(crate) mod headings;
pub(crate) mod items;
pub(crate) mod references;

//! Recovers the title, headings, paragraphs, captions and tables of an article from its PDF.
//!
//! ```no_run
//! use genolit_pdf::{Element, read_article};
//!
//! let article = read_article(std::fs::read("paper.pdf")?)?;
//! for element in &article.elements {
//!     if let Element::Paragraph(text) = element {
//!         println!("page {}: {}", text.page, text.string);
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Design
//!
//! A PDF stores positioned glyphs, not text, so its structure is inferred in four stages:
//!
//! 1. `content` executes each page's operators. `hayro-syntax` and `hayro-font` parse objects and
//!    fonts. Images and colors are never decoded, and decompression has a budget.
//! 2. `layout` groups glyphs into words, lines, blocks and paragraphs, and orders them.
//! 3. `tables` takes the lines of tables out of each page and arranges them in cells.
//! 4. `structure` gives each paragraph a role, and omits those that are not content.
//!
//! Thresholds are relative to the font size and to the document's own body style. No rule names a
//! publisher. Line-end hyphens are decided by `genolit-tokenize`, as they are in plain text.

mod article;
mod content;
mod error;
mod geometry;

mod layout;
mod limits;
mod reader;
mod structure;
mod tables;
mod text;
mod unwrapping;

pub use article::{Article, Element, Table, TableCell, Text};
pub use error::{PageDefect, PageWarning, PdfError};
pub use limits::{MAX_DECOMPRESSED_BYTES, MAX_GLYPHS, MAX_PAGE_GLYPHS, MAX_PAGES};
pub use reader::read_article;

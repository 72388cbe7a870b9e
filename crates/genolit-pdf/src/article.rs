//! The logical structure that is recovered from a file.

use std::ops::Range;

use crate::error::PageWarning;

/// The content of a PDF file, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Article {
    /// The article's own DOI, if its first pages or its metadata state one unambiguously.
    pub doi: Option<String>,
    /// The title, abstract, body, captions and tables.
    pub elements: Vec<Element>,
    /// The pages from which text is missing.
    pub warnings: Vec<PageWarning>,
}

/// A part of an article.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Element {
    /// The article's title.
    Title(Text),
    /// A paragraph of the abstract.
    Abstract(Text),
    /// The heading of a top-level section.
    Heading(Text),
    /// The heading of a subsection.
    Subheading(Text),
    /// A paragraph, which may continue over columns and pages.
    Paragraph(Text),
    /// The caption of a figure, or of a table that is an image.
    Caption(Text),
    /// A table, which may continue over columns and pages.
    Table(Table),
}

/// Text without line breaks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text {
    /// The characters. U+FFFD stands for a glyph whose character is unknown.
    pub string: String,
    /// The byte ranges of the superscripts in `string`, in order.
    pub superscripts: Vec<Range<usize>>,
    /// The 1-based number of the page on which it starts.
    pub page: u32,
}

/// A table with its caption and footnotes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The caption, including its label.
    pub caption: Option<Text>,
    /// The non-empty cells, ordered by first row and then by first column.
    pub cells: Vec<TableCell>,
    /// The footnotes.
    pub notes: Vec<Text>,
}

/// A non-empty cell of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableCell {
    /// The content.
    pub text: Text,
    /// The 0-based rows that it spans.
    pub rows: Range<usize>,
    /// The 0-based columns that it spans.
    pub columns: Range<usize>,
    /// Whether it is in a header row.
    pub is_header: bool,
}

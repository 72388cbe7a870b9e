use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Section, Span};

/// A stretch of text that no sentence runs out of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passage {
    /// Its place in the text.
    pub span: Span,
    /// What it is.
    pub kind: PassageKind,
    /// The authors' heading for it, such as "METHODS".
    pub heading: Option<String>,
    /// Its role in the paper, where the file itself states one.
    pub section: Option<Section>,
    /// The table that it is a cell, caption or footnote of, counted from 0 in the document.
    pub table: Option<usize>,
    /// Its place in that table, if it is a cell.
    pub cell: Option<Cell>,
    /// The 1-based number of the PDF page on which it starts.
    pub page: Option<u32>,
}

impl Passage {
    /// A passage without a heading.
    pub const fn new(span: Span, kind: PassageKind) -> Self {
        Self { span, kind, heading: None, section: None, table: None, cell: None, page: None }
    }
}

/// The place of a cell in its table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    /// The rows that it spans, counted from 0.
    pub rows: Range<usize>,
    /// The columns that it spans, counted from 0.
    pub columns: Range<usize>,
    /// Whether it heads its columns.
    pub is_header: bool,
}

/// The part of a paper that a passage is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PassageKind {
    /// The paper's title.
    Title,
    /// The abstract, or one section of it.
    Abstract,
    /// Any other running text.
    Paragraph,
    /// The heading of a section of the full text.
    Heading,
    /// The caption or footnote of a figure or table.
    Caption,
    /// A table's cell.
    Cell,
}

impl PassageKind {
    /// Its name in output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Abstract => "abstract",
            Self::Paragraph => "paragraph",
            Self::Heading => "heading",
            Self::Caption => "caption",
            Self::Cell => "cell",
        }
    }
}

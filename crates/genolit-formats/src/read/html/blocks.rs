//! Turns the content of a page into headings, paragraphs, captions and tables.

use genolit_core::PassageKind;

use super::content::{has_descendant, has_name};
use super::tree::is_block;
use crate::error::{ReadError, SourceLocation};
use crate::read::outline::OutlineBuilder;
use crate::read::passages::PassageContext;
use crate::read::table::add_cells;
use crate::read::xml::{Element, Node};

const TABLE_WRAPPER_NAMES: &[&str] = &["table", "tables", "tw", "tbl"];
const FIGURE_NAMES: &[&str] = &["fig", "figure"];
const ABSTRACT_NAMES: &[&str] = &["abstract", "abs"];
const MAX_MARKER_BYTES: usize = 16;

pub(super) struct BlockWriter {
    pub(super) outline: OutlineBuilder,
    /// Inside a figure or a table's wrapper, where all text is a caption: the table's index.
    float: Option<Option<usize>>,
    /// The title, until a heading that equals it has been seen.
    pub(super) pending_title: Option<String>,
    /// Whether the text above that heading is the journal's banner.
    pub(super) has_banner: bool,
}

impl BlockWriter {
    pub(super) fn new() -> Self {
        Self { outline: OutlineBuilder::new(), float: None, pending_title: None, has_banner: false }
    }

    /// Adds the blocks in `parent`. Each run of inline content between them is a paragraph.
    pub(super) fn add_children(&mut self, parent: &Element) -> Result<(), ReadError> {
        let mut paragraph = Element::new("p");
        for node in parent.nodes() {
            match node {
                // A term and its definition are one paragraph, as in a list of abbreviations.
                Node::Element(child)
                    if child.name() == "dt" || child.name() == "dd" && is_simple(child) =>
                {
                    if child.name() == "dt" {
                        self.add_paragraph(&std::mem::replace(&mut paragraph, Element::new("p")));
                    } else if paragraph.has_direct_text() {
                        paragraph.push_text(": ");
                    }
                    paragraph.push_text(&convert_inline(child).text());
                }
                Node::Element(child) if is_block(child.name()) || has_block(child) => {
                    self.add_paragraph(&std::mem::replace(&mut paragraph, Element::new("p")));
                    self.add_block(child)?;
                }
                Node::Element(child) => paragraph.push_element(convert_inline(child)),
                Node::Text(text) => paragraph.push_text(text),
            }
        }
        self.add_paragraph(&paragraph);
        Ok(())
    }

    fn add_block(&mut self, block: &Element) -> Result<(), ReadError> {
        if let Some(level) = parse_heading_level(block) {
            self.add_heading(level, &convert_inline(block).text());
            return Ok(());
        }
        if is_data_table(block) {
            return self.add_table(block);
        }
        let (outer_float, was_outside_body) = (self.float, self.outline.is_outside_body());
        if self.float.is_none() && !self.is_skipping() {
            self.float = self.begin_float(block);
        }
        let is_abstract = !was_outside_body && has_name(block, ABSTRACT_NAMES);
        let has_heading = || has_descendant(block, &|child| parse_heading_level(child).is_some());
        if is_abstract && self.float.is_none() && !has_heading() {
            self.outline.context =
                PassageContext { kind: PassageKind::Abstract, ..PassageContext::BODY };
        }
        self.add_children(block)?;
        self.float = outer_float;
        // Text without a heading may follow the abstract or the references.
        let is_section = is_abstract || block.name() == "section";
        if is_section && !was_outside_body && self.outline.is_outside_body() {
            self.outline.leave_section();
        }
        Ok(())
    }

    /// Returns the value of `float` inside `block`.
    fn begin_float(&mut self, block: &Element) -> Option<Option<usize>> {
        let is_figure = block.name() == "figure" || has_name(block, FIGURE_NAMES);
        if !is_figure && !has_name(block, TABLE_WRAPPER_NAMES)
            || has_descendant(block, &|child| matches!(child.name(), "h1" | "h2"))
        {
            return None;
        }
        match count_data_tables(block) {
            0 => is_figure.then_some(None),
            1 => Some(Some(self.outline.begin_table())),
            _ => None,
        }
    }

    fn is_skipping(&self) -> bool {
        self.is_in_banner() || self.outline.is_skipping()
    }

    fn is_in_banner(&self) -> bool {
        self.has_banner && self.pending_title.is_some()
    }

    fn add_heading(&mut self, level: u8, text: &str) {
        if self.pending_title.take_if(|title| title == text).is_some() || self.is_in_banner() {
            return;
        }
        match self.float {
            Some(table) => self.outline.add_caption(table, text),
            None => self.outline.add_heading(level, text),
        }
    }

    fn add_paragraph(&mut self, paragraph: &Element) {
        if self.is_skipping() || !has_unlinked_text(paragraph) {
            return;
        }
        match self.float {
            Some(table) => self.outline.add_caption(table, &paragraph.text()),
            None => self.outline.add_paragraph(&paragraph.text()),
        }
    }

    fn add_table(&mut self, source: &Element) -> Result<(), ReadError> {
        if self.is_skipping() {
            return Ok(());
        }
        let table = self.float.flatten().or_else(|| Some(self.outline.begin_table()));
        let converted = convert_inline(source);
        converted
            .children("caption")
            .for_each(|caption| self.outline.add_caption(table, &caption.text()));
        let context = PassageContext { table, ..self.outline.context.clone() };
        add_cells(&converted, &context, &mut self.outline.passages)
            .map_err(|expected| SourceLocation::new(1, None).report_expected(expected))
    }
}

pub(super) fn parse_heading_level(element: &Element) -> Option<u8> {
    element.name().strip_prefix('h')?.parse().ok()
}

fn has_block(element: &Element) -> bool {
    has_descendant(element, &|child| is_block(child.name()))
}

fn is_simple(definition: &Element) -> bool {
    definition.children("p").count() <= 1
        && !has_descendant(definition, &|child| is_block(child.name()) && child.name() != "p")
}

/// Returns whether `element` is a table, and not one that lays out the page.
fn is_data_table(element: &Element) -> bool {
    element.name() == "table"
        && !element.has_attribute("role", "presentation")
        && !has_descendant(element, &|child| matches!(child.name(), "table" | "h1" | "h2"))
}

fn count_data_tables(parent: &Element) -> usize {
    parent
        .elements()
        .map(|child| if is_data_table(child) { 1 } else { count_data_tables(child) })
        .sum()
}

/// Returns whether `element` has a letter or digit outside links, which "Full size image" lacks.
fn has_unlinked_text(element: &Element) -> bool {
    element.nodes().iter().any(|node| match node {
        Node::Text(text) => text.contains(char::is_alphanumeric),
        Node::Element(child) => child.name() != "ext-link" && has_unlinked_text(child),
    })
}

/// Copies `source` with the names that JATS has for citation marks and other links.
pub(super) fn convert_inline(source: &Element) -> Element<'static> {
    let name = match source.attribute("href").filter(|_| source.name() == "a") {
        Some(target) if target.contains('#') && is_marker(&source.text()) => "xref",
        Some(_) => "ext-link",
        None => source.name(),
    };
    let mut target = Element::new(name.to_owned());
    for attribute in ["rowspan", "colspan"] {
        if let Some(value) = source.attribute(attribute) {
            target.push_attribute(attribute, &value);
        }
    }
    for node in source.nodes() {
        match node {
            Node::Text(text) => target.push_text(text),
            Node::Element(child) => target.push_element(convert_inline(child)),
        }
    }
    target
}

/// Returns whether `text` has the form of a citation or footnote mark: `12`, `[3,4]`, `a` or `*`.
fn is_marker(text: &str) -> bool {
    text.chars().count() == 1
        || text.len() <= MAX_MARKER_BYTES && !text.contains(char::is_alphabetic)
}

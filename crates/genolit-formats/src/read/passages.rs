//! Builds a document's text from its passages.

use genolit_core::{Document, Passage, PassageKind, Section, Span};

use super::sections;
use crate::common::text::truncate_text;

/// Headings are truncated to this length, because each passage stores a copy.
const MAX_HEADING_BYTES: usize = 200;

/// Joins a record's title, sections or paragraphs into one text.
pub(crate) struct TextBuilder {
    text: String,
    passages: Vec<Passage>,
    /// The text that [`Self::push`] inserts before a passage. One space by default.
    pub(crate) separator: &'static str,
}

impl Default for TextBuilder {
    fn default() -> Self {
        Self { text: String::new(), passages: Vec::new(), separator: " " }
    }
}

impl TextBuilder {
    /// Creates a builder that starts each passage on a new line.
    pub(crate) fn with_line_breaks() -> Self {
        Self { separator: "\n", ..Self::default() }
    }

    pub(crate) fn last_passage(&self) -> Option<&Passage> {
        self.passages.last()
    }

    #[cfg(feature = "html")]
    pub(crate) fn passages(&self) -> &[Passage] {
        &self.passages
    }

    /// Returns the text, and the passages for changes to anything but their spans.
    pub(crate) fn split_mut(&mut self) -> (&str, &mut [Passage]) {
        (&self.text, &mut self.passages)
    }

    /// Appends the separator and a passage, unless `text` is blank.
    pub(crate) fn push(
        &mut self,
        kind: PassageKind,
        heading: Option<&str>,
        text: &str,
    ) -> Option<&mut Passage> {
        if text.trim().is_empty() {
            return None;
        }
        if !self.text.is_empty() {
            self.push_separator(self.separator);
        }
        self.append(kind, heading, text);
        self.passages.last_mut()
    }

    /// Appends text that belongs to no passage.
    pub(crate) fn push_separator(&mut self, separator: &str) {
        self.text.push_str(separator);
    }

    /// Appends `text` without a separator. It becomes a passage unless it is blank.
    pub(crate) fn append(&mut self, kind: PassageKind, heading: Option<&str>, text: &str) {
        let start = self.text.len();
        self.text.push_str(text);
        if !text.trim().is_empty() {
            let mut passage = Passage::new(Span::new(start, self.text.len()), kind);
            passage.heading =
                heading.map(str::trim).filter(|name| !name.is_empty()).map(Into::into);
            self.passages.push(passage);
        }
    }

    pub(crate) fn into_document(self, id: &str) -> Document {
        Document::with_passages(id, self.text, self.passages)
            .expect("appended passages are in order and lie on characters")
    }
}

/// The attributes that a passage inherits from its enclosing elements.
#[derive(Clone)]
pub(crate) struct PassageContext {
    pub(crate) kind: PassageKind,
    /// The title of the top-level section.
    pub(crate) heading: Option<String>,
    pub(crate) section: Option<Section>,
    pub(crate) table: Option<usize>,
}

impl PassageContext {
    pub(crate) const BODY: Self =
        Self { kind: PassageKind::Paragraph, heading: None, section: None, table: None };

    /// Enters the top-level section with this title.
    pub(crate) fn enter_section(&mut self, title: &str) {
        self.heading = (!title.is_empty()).then(|| truncate_text(title, MAX_HEADING_BYTES).into());
        self.section = sections::parse_section(title);
    }

    pub(crate) fn add_passage<'a>(
        &self,
        passages: &'a mut TextBuilder,
        kind: PassageKind,
        text: &str,
    ) -> Option<&'a mut Passage> {
        let passage = passages.push(kind, self.heading.as_deref(), text)?;
        (passage.section, passage.table) = (self.section, self.table);
        Some(passage)
    }
}

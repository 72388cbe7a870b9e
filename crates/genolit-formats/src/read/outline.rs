//! Builds a document from a flat sequence of headings, paragraphs and tables.

use genolit_core::{Document, IdType, PassageKind};

use super::passages::{PassageContext, TextBuilder};
use super::sections::parse_section;
use crate::error::ReadError;

const ABSTRACT_HEADINGS: [&str; 2] = ["abstract", "summary"];
/// The headings of sections that are about other papers, or about the authors.
#[rustfmt::skip]
const SKIPPED_HEADINGS: &[&str] = &[
    "references", "reference", "reference list", "references and notes", "bibliography",
    "literature cited", "works cited", "supplementary references", "supplemental references",
    "cited by", "citing articles", "citing literature", "this article is cited by",
    "similar articles", "related articles", "recommended articles", "related information",
    "similar content being viewed by others", "further reading", "comment in", "comment on",
    "mesh terms", "substances", "publication types", "linkout - more resources", "keywords",
    "authors", "affiliations", "author information", "authors and affiliations",
    "about this article", "rights and permissions", "associated data",
];
/// How a note below a table starts.
const NOTE_PREFIXES: [&str; 7] = ["Abbreviation", "Note", "Legend", "*", "†", "‡", "a "];
/// A table's label and title may be two paragraphs.
const MAX_CAPTION_PARAGRAPHS: usize = 2;

pub(crate) struct OutlineBuilder {
    pub(crate) passages: TextBuilder,
    pub(crate) context: PassageContext,
    /// The heading level of the current top-level section.
    section_level: Option<u8>,
    /// The heading level of the section that is being skipped.
    skipped_level: Option<u8>,
    table_count: usize,
    /// Whether a section such as the introduction has begun.
    has_body: bool,
}

impl OutlineBuilder {
    pub(crate) fn new() -> Self {
        Self {
            passages: TextBuilder::with_line_breaks(),
            context: PassageContext::BODY,
            section_level: None,
            skipped_level: None,
            table_count: 0,
            has_body: false,
        }
    }

    pub(crate) fn is_skipping(&self) -> bool {
        self.skipped_level.is_some()
    }

    /// Returns whether the current section is the abstract or is skipped.
    pub(crate) fn is_outside_body(&self) -> bool {
        self.is_skipping() || self.context.kind == PassageKind::Abstract
    }

    pub(crate) fn leave_section(&mut self) {
        (self.context, self.section_level, self.skipped_level) = (PassageContext::BODY, None, None);
    }

    /// Starts a section. A lower `level` is a higher heading.
    pub(crate) fn add_heading(&mut self, level: u8, text: &str) {
        let name = normalize_heading(text);
        if text.is_empty() || self.skipped_level.is_some_and(|skipped| level > skipped) {
            return;
        }
        self.skipped_level = SKIPPED_HEADINGS.contains(&&*name).then_some(level);
        if self.is_skipping() {
            return;
        }
        let is_nested = self.section_level.is_some_and(|outer| level > outer);
        let is_in_abstract = self.context.kind == PassageKind::Abstract;
        // In an abstract a title is only a heading, as in PubMed. A final "Summary" is no abstract.
        if is_nested && is_in_abstract {
            return self.context.enter_section(text.trim_end_matches(':'));
        }
        if name == ABSTRACT_HEADINGS[0] || ABSTRACT_HEADINGS.contains(&&*name) && !self.has_body {
            self.context = PassageContext { kind: PassageKind::Abstract, ..PassageContext::BODY };
            self.section_level = Some(level);
            return;
        }
        // The paper's title may have been set as the highest heading.
        if !is_nested || self.context.section.is_none() && parse_section(text).is_some() {
            self.context = PassageContext::BODY;
            self.context.enter_section(text);
            self.has_body |= self.context.section.is_some();
            self.section_level = Some(level);
        }
        self.context.add_passage(&mut self.passages, PassageKind::Heading, text);
    }

    pub(crate) fn add_paragraph(&mut self, text: &str) {
        if self.is_skipping() {
            return;
        }
        let table = self.passages.last_passage().and_then(|passage| passage.table);
        if table.is_some() && NOTE_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
            return self.add_caption(table, text);
        }
        self.context.add_passage(&mut self.passages, self.context.kind, text);
    }

    /// Adds a caption or note of a figure, or of the `table` with this index.
    pub(crate) fn add_caption(&mut self, table: Option<usize>, text: &str) {
        if let Some(passage) =
            self.context.add_passage(&mut self.passages, PassageKind::Caption, text)
        {
            passage.table = table;
        }
    }

    /// Returns the index of a new table. A preceding "Table 1" paragraph becomes its caption.
    pub(crate) fn begin_table(&mut self) -> usize {
        let (text, passages) = self.passages.split_mut();
        let candidates = passages.iter().rev().take(MAX_CAPTION_PARAGRAPHS);
        let distance = candidates
            .take_while(|passage| passage.table.is_none() && passage.kind != PassageKind::Title)
            .position(|passage| has_table_label(&text[passage.span]));
        for passage in passages.iter_mut().rev().take(distance.map_or(0, |distance| distance + 1)) {
            (passage.kind, passage.table) = (PassageKind::Caption, Some(self.table_count));
        }
        self.table_count += 1;
        self.table_count - 1
    }

    /// Returns the document, whose id is the file's `stem`. `format` names the file in the error.
    pub(crate) fn into_document(
        self,
        stem: &str,
        format: &'static str,
    ) -> Result<Document, ReadError> {
        let mut document = self.passages.into_document(stem);
        document.set_id_type(IdType::FileName);
        if document.text().is_empty() { Err(ReadError::NoText { format }) } else { Ok(document) }
    }
}

/// Returns `text` in lower case, without a leading number or a trailing count or colon.
fn normalize_heading(text: &str) -> String {
    text.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase()
}

/// Returns whether `text` is the usual heading of a section, even if it is not set as one.
pub(crate) fn is_usual_heading(text: &str) -> bool {
    let name = normalize_heading(text);
    SKIPPED_HEADINGS.contains(&&*name)
        || ABSTRACT_HEADINGS.contains(&&*name)
        || !text.ends_with('.') && parse_section(text).is_some()
}

pub(crate) fn has_table_label(text: &str) -> bool {
    has_label(text, &["table", "etable"])
}

pub(crate) fn has_figure_label(text: &str) -> bool {
    has_label(text, &["figure", "fig", "efigure"])
}

/// Returns whether `text` starts as "Table 1.", "Supplementary Table S2" or "S1 Table" does.
/// "Table 1 shows" is a sentence.
fn has_label(text: &str, nouns: &[&str]) -> bool {
    let is_qualifier = |word: &&str| {
        let start = word.get(..3).unwrap_or_default();
        ["sup", "ext", "dat", "onl", "app"].iter().any(|known| known.eq_ignore_ascii_case(start))
    };
    let words = text.split([' ', '\u{a0}', '.', ':']).filter(|word| !word.is_empty());
    let mut words = words.skip_while(is_qualifier);
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
    let is_noun = |word: &str| nouns.iter().any(|noun| noun.eq_ignore_ascii_case(word));
    let is_number = |word: &str| {
        word.contains(|c: char| c.is_ascii_digit()) || word.chars().all(|c| "IVX".contains(c))
    };
    let is_verb = |word: &str| word.ends_with('s') && word.chars().all(char::is_lowercase);
    (is_noun(first) && is_number(second) || is_number(first) && is_noun(second))
        && !words.next().is_some_and(is_verb)
}

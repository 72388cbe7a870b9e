//! Reads an article's PDF into the passages that its JATS would give.

mod superscripts;

use genolit_core::{Cell, Document, IdType, PaperIds, Passage, PassageKind};
use genolit_pdf::{Article, Element, PageWarning, Table, Text};

use self::superscripts::{CitationStyle, render_text};
use super::input::Input;
use super::passages::{PassageContext, TextBuilder};
use super::sections;
use super::source::{ReadContext, RecordResult, RecordSource};
use crate::error::{ReadError, SourceLocation, Warning};
use crate::limits::MAX_PDF_BYTES;

/// The number of page numbers that a warning lists.
const MAX_LISTED_PAGES: usize = 10;

/// Reads a whole file as one document.
pub(crate) struct PdfReader {
    input: Input,
    is_read: bool,
}

impl PdfReader {
    pub(crate) fn new(input: Input) -> Self {
        Self { input, is_read: false }
    }

    fn read_document(&mut self, context: &mut ReadContext) -> RecordResult {
        let mut file = Vec::new();
        self.input.read_bytes(MAX_PDF_BYTES as u64 + 1, &mut file);
        if let Some(error) = self.input.take_error() {
            return Err(error);
        }
        if file.len() > MAX_PDF_BYTES {
            let location = SourceLocation::new(1, None);
            return Err(ReadError::TooLarge { location, limit: MAX_PDF_BYTES });
        }
        let article = genolit_pdf::read_article(file)?;
        context.warnings.extend(summarize_warnings(&article.warnings));
        Ok(build_document(&article, &context.stem))
    }
}

impl RecordSource for PdfReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        let is_first = !std::mem::replace(&mut self.is_read, true);
        is_first.then(|| self.read_document(context))
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.input
    }
}

/// Returns one warning for each kind of defect, which lists its pages.
fn summarize_warnings(warnings: &[PageWarning]) -> Vec<Warning> {
    let mut warnings = warnings.to_vec();
    warnings.sort_by_key(|warning| warning.defect as u8);
    let summarize = |group: &[PageWarning]| {
        let pages = group.iter().take(MAX_LISTED_PAGES).map(|warning| warning.page.to_string());
        let pages = pages.collect::<Vec<_>>().join(", ");
        let subject = match group.len() {
            1 => format!("page {pages} has"),
            ..=MAX_LISTED_PAGES => format!("pages {pages} have"),
            count => format!("pages {pages} and {} more have", count - MAX_LISTED_PAGES),
        };
        SourceLocation::new(0, None).report_warning(format!("{subject} {}", group[0].defect))
    };
    warnings.chunk_by(|left, right| left.defect == right.defect).map(summarize).collect()
}

/// Converts `article` to a document whose id is its DOI, or else the file's `stem`.
fn build_document(article: &Article, stem: &str) -> Document {
    let mut builder = DocumentBuilder {
        passages: TextBuilder::with_line_breaks(),
        context: PassageContext::BODY,
        citation_style: CitationStyle::detect(article),
        table_count: 0,
    };
    article.elements.iter().for_each(|element| builder.add_element(element));
    let mut document = builder.passages.into_document(article.doi.as_deref().unwrap_or(stem));
    let mut ids = PaperIds::default();
    match &article.doi {
        Some(doi) => ids.add_doi(doi),
        None => document.set_id_type(IdType::FileName),
    }
    document.set_paper_ids(ids);
    document
}

struct DocumentBuilder {
    passages: TextBuilder,
    context: PassageContext,
    citation_style: CitationStyle,
    table_count: usize,
}

impl DocumentBuilder {
    fn add_element(&mut self, element: &Element) {
        if self.context.kind == PassageKind::Abstract && !matches!(element, Element::Abstract(_)) {
            self.context = PassageContext::BODY;
        }
        let (kind, text) = match element {
            Element::Abstract(text) => return self.add_abstract(text),
            Element::Table(table) => return self.add_table(table),
            Element::Title(text) => (PassageKind::Title, text),
            Element::Heading(text) => {
                self.context.enter_section(&text.string);
                (PassageKind::Heading, text)
            }
            Element::Subheading(text) => (PassageKind::Heading, text),
            Element::Paragraph(text) => (PassageKind::Paragraph, text),
            Element::Caption(text) => (PassageKind::Caption, text),
        };
        self.add_text(kind, text);
    }

    fn add_text(&mut self, kind: PassageKind, text: &Text) -> Option<&mut Passage> {
        self.add_passage(kind, &render_text(text, kind, self.citation_style), text.page)
    }

    fn add_passage(&mut self, kind: PassageKind, text: &str, page: u32) -> Option<&mut Passage> {
        let passage = self.context.add_passage(&mut self.passages, kind, text)?;
        passage.page = Some(page);
        Some(passage)
    }

    /// Adds a paragraph of the abstract. Its labels become headings, as in PubMed.
    fn add_abstract(&mut self, text: &Text) {
        self.context.kind = PassageKind::Abstract;
        let rendered = render_text(text, PassageKind::Abstract, self.citation_style);
        let mut parts = sections::split_labelled_parts(&rendered);
        if let [(None, whole)] = parts[..] {
            let (label, rest) = whole.split_once([':', '.']).unwrap_or((whole, ""));
            if label.split(' ').count() <= 4 && sections::is_abstract_label(label) {
                parts = vec![(Some(label), rest.trim_start())];
            }
        }
        for (label, part) in parts {
            if let Some(label) = label {
                self.context.enter_section(label);
            }
            self.add_passage(PassageKind::Abstract, part, text.page);
        }
    }

    fn add_table(&mut self, table: &Table) {
        self.context.table = Some(self.table_count);
        self.table_count += 1;
        if let Some(caption) = &table.caption {
            self.add_text(PassageKind::Caption, caption);
        }
        let mut previous_row = None;
        for cell in &table.cells {
            let is_same_row = previous_row.replace(cell.rows.start) == Some(cell.rows.start);
            self.passages.separator = if is_same_row { "\t" } else { "\n" };
            if let Some(passage) = self.add_text(PassageKind::Cell, &cell.text) {
                let (rows, columns) = (cell.rows.clone(), cell.columns.clone());
                passage.cell = Some(Cell { rows, columns, is_header: cell.is_header });
            }
        }
        self.passages.separator = "\n";
        for note in &table.notes {
            self.add_text(PassageKind::Caption, note);
        }
        self.context.table = None;
    }
}

//! Reads JATS, the XML of PubMed Central: title, abstracts, sections, captions and tables.

use genolit_core::{IdType, PaperIds, PassageKind, RecordStatus, is_retraction_type};

use super::input::Input;
use super::passages::{PassageContext, TextBuilder};
use super::sections;
use super::source::{ReadContext, RecordResult, RecordSource};
use super::table::add_cells;
use super::xml::{Element, RawElement, RecordSplitter};
use crate::common::identity::add_typed_id;
use crate::error::ReadError;

/// Elements whose text is not part of the paper's content.
#[rustfmt::skip]
const SKIPPED_ELEMENTS: &[&str] = &[
    "ref-list", "object-id", "sec-meta", "kwd-group", "permissions", "alt-text", "sig-block", "bio",
];

/// A longer definition is not the long form of an abbreviation.
const MAX_DEFINITION_BYTES: usize = 160;

pub(crate) struct JatsReader(RecordSplitter);

impl JatsReader {
    pub(crate) fn new(input: Input) -> Result<Self, ReadError> {
        input.expect_any_marker(&["<article", "<pmc-articleset"], "<article>")?;
        Ok(Self(RecordSplitter::new(input, &["article"], &[])))
    }
}

impl RecordSource for JatsReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        Some(self.0.next()?.and_then(|raw_element| parse_article(&raw_element, context)))
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.0.input
    }
}

fn parse_article(raw_element: &RawElement, context: &mut ReadContext) -> RecordResult {
    let article = Element::parse(raw_element, None, &mut context.warnings)?;
    let meta = article.child("front").and_then(|front| front.child("article-meta"));
    let declared_id = meta.and_then(select_id);
    let id = declared_id.clone().unwrap_or_else(|| context.stem.clone());
    let find_metadata = |name| meta.into_iter().flat_map(move |meta| meta.children(name));

    let mut builder = ArticleBuilder { passages: TextBuilder::with_line_breaks(), table_count: 0 };
    let title = find_metadata("title-group").flat_map(Element::elements);
    let title = title.filter(|part| matches!(part.name(), "article-title" | "subtitle"));
    let title: Vec<String> = title.map(Element::text).collect();
    builder.passages.push(PassageKind::Title, None, &title.join(": "));
    let is_english = |element: &&Element| {
        let get_language = |element: &Element| {
            Some(element.attribute("xml:lang")?.to_lowercase().starts_with("en"))
        };
        // An unlabelled translation of a paper in another language is presumed to be English.
        get_language(element).unwrap_or(get_language(&article) == Some(false))
    };
    let translations =
        find_metadata("title-group").flat_map(|group| group.children("trans-title-group"));
    for title in translations.filter(is_english).flat_map(|group| group.children("trans-title")) {
        builder.passages.push(PassageKind::Title, None, &title.text());
    }

    let body = ["body", "back", "floats-group", "floats-wrap"].map(|name| article.child(name));
    let abstracts =
        find_metadata("abstract").chain(find_metadata("trans-abstract").filter(is_english));
    let abstracts = abstracts.map(|part| (part, PassageKind::Abstract));
    let body = body.into_iter().flatten().map(|part| (part, PassageKind::Paragraph));
    for (part, kind) in abstracts.chain(body) {
        let result = builder.add_children(part, &PassageContext { kind, ..PassageContext::BODY });
        result.map_err(|expected| raw_element.location(0, Some(&id)).report_expected(expected))?;
    }
    let mut document = builder.passages.into_document(&id);
    if document.text().is_empty() {
        return Err(raw_element
            .location(0, Some(&id))
            .report_expected("a title, an abstract or a body"));
    }
    if declared_id.is_none() {
        document.set_id_type(IdType::FileName);
    }
    let mut ids = PaperIds::default();
    for id in find_metadata("article-id") {
        add_typed_id(&mut ids, &id.attribute("pub-id-type").unwrap_or_default(), &id.raw_text());
    }
    document.set_paper_ids(ids);
    let mut status = RecordStatus::default();
    status.is_retracted =
        article.attribute("article-type").is_some_and(|name| is_retraction_type(&name))
            || find_metadata("related-article")
                .any(|link| link.has_attribute("related-article-type", "retraction-forward"));
    document.set_record_status(status);
    Ok(document)
}

/// Returns the PubMed id, else the PMC id, else the DOI.
fn select_id(meta: &Element) -> Option<String> {
    ["pmid", "pmcid", "pmc", "doi"].into_iter().find_map(|kind| {
        let id =
            meta.children("article-id").find(|id| id.has_attribute("pub-id-type", kind))?.text();
        let lacks_prefix = kind.starts_with("pmc") && !id.starts_with("PMC");
        (!id.is_empty()).then(|| if lacks_prefix { format!("PMC{id}") } else { id })
    })
}

/// The error describes the expected table.
type TableResult = Result<(), String>;

struct ArticleBuilder {
    passages: TextBuilder,
    table_count: usize,
}

impl ArticleBuilder {
    fn add_children(&mut self, parent: &Element, passage_context: &PassageContext) -> TableResult {
        let is_heading = |part: &&Element| matches!(part.name(), "title" | "label");
        let is_plain_abstract = matches!(parent.name(), "abstract" | "trans-abstract");
        let mut parts = parent.elements().filter(|part| !(is_plain_abstract && is_heading(part)));
        parts.try_for_each(|part| self.add_element(part, passage_context))
    }

    fn add_element(&mut self, element: &Element, passage_context: &PassageContext) -> TableResult {
        let caption = || PassageContext { kind: PassageKind::Caption, ..passage_context.clone() };
        match element.name() {
            name if SKIPPED_ELEMENTS.contains(&name) => Ok(()),
            "label" => Ok(()),
            "sec" | "app" | "ack" | "notes" | "glossary" => {
                self.add_section(element, passage_context)
            }
            "fig" | "supplementary-material" | "media" => self.add_float(element, &caption()),
            "table-wrap" => {
                let table = Some(self.table_count);
                self.add_float(element, &PassageContext { table, ..caption() })?;
                self.table_count += 1;
                Ok(())
            }
            "table" | "array" => {
                self.table_count += usize::from(passage_context.table.is_none());
                let table = passage_context.table.or_else(|| Some(self.table_count - 1));
                add_cells(
                    element,
                    &PassageContext { table, ..passage_context.clone() },
                    &mut self.passages,
                )
            }
            "title" if passage_context.kind == PassageKind::Paragraph => {
                passage_context.add_passage(
                    &mut self.passages,
                    PassageKind::Heading,
                    &element.text(),
                );
                Ok(())
            }
            "def-item" => {
                let parts = Vec::from_iter(element.elements().map(Element::text));
                // The tokenizer reads the definitions in a caption.
                let is_short = parts.iter().all(|part| part.len() <= MAX_DEFINITION_BYTES);
                let kind = if is_short { PassageKind::Caption } else { passage_context.kind };
                passage_context.add_passage(&mut self.passages, kind, &parts.join(": "));
                element
                    .find_floats()
                    .into_iter()
                    .try_for_each(|float| self.add_element(float, passage_context))
            }
            name if element.has_direct_text() || matches!(name, "p" | "title" | "disp-formula") => {
                passage_context.add_passage(
                    &mut self.passages,
                    passage_context.kind,
                    &element.text(),
                );
                element
                    .find_floats()
                    .into_iter()
                    .try_for_each(|float| self.add_element(float, passage_context))
            }
            _ => self.add_children(element, passage_context),
        }
    }

    /// Adds a section. In an abstract its title is only a heading, as in PubMed; in the body it is
    /// also a passage.
    fn add_section(&mut self, section: &Element, outer: &PassageContext) -> TableResult {
        let mut passage_context = outer.clone();
        if passage_context.heading.is_none() {
            passage_context
                .enter_section(&section.child("title").map(Element::text).unwrap_or_default());
            let declared_section =
                section.attribute("sec-type").and_then(|name| sections::parse_section(&name));
            passage_context.section =
                declared_section.or(passage_context.section).or(outer.section);
        }
        let is_abstract = outer.kind == PassageKind::Abstract && outer.heading.is_none();
        let mut parts = section.elements().filter(|part| !(is_abstract && part.name() == "title"));
        parts.try_for_each(|part| self.add_element(part, &passage_context))
    }

    fn add_float(&mut self, float: &Element, passage_context: &PassageContext) -> TableResult {
        let label = float.child("label").map(Element::text).unwrap_or_default();
        passage_context.add_passage(&mut self.passages, PassageKind::Caption, &label);
        self.add_children(float, passage_context)
    }
}

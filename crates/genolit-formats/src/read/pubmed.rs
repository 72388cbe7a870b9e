//! Reads PubMed XML: the titles and abstracts of articles and books.

use genolit_core::{Document, PaperIds, PassageKind, RecordStatus, is_retraction_type};

use super::citation::select_title;
use super::input::Input;
use super::passages::TextBuilder;
use super::sections;
use super::source::{ReadContext, RecordResult, RecordSource};
use super::xml::{Element, RawElement, RecordSplitter};
use crate::common::identity::add_typed_id;
use crate::error::ReadError;

const RECORDS: &[&str] =
    &["PubmedArticle", "PubmedBookArticle", "DeleteCitation", "DeleteDocument"];
/// The citation elements inside a record. Older files and excerpts have them at top level.
const STANDALONE_CITATIONS: &[&str] = &["MedlineCitation", "BookDocument"];

pub(crate) struct PubMedReader(RecordSplitter);

impl PubMedReader {
    pub(crate) fn new(input: Input) -> Result<Self, ReadError> {
        input.expect_any_marker(&["<Pubmed", "<MedlineCitation"], "<PubmedArticleSet>")?;
        Ok(Self(RecordSplitter::new(input, RECORDS, STANDALONE_CITATIONS)))
    }
}

impl RecordSource for PubMedReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        loop {
            if let Some(record) = self
                .0
                .next()?
                .and_then(|raw_element| parse_record(&raw_element, context))
                .transpose()
            {
                return Some(record);
            }
        }
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.0.input
    }
}

/// Returns `None` for a list of deletions, whose ids are added to `context`.
fn parse_record(
    raw_element: &RawElement,
    context: &mut ReadContext,
) -> Result<Option<Document>, ReadError> {
    let record =
        Element::parse(raw_element, raw_element.peek_tag_text("<PMID"), &mut context.warnings)?;
    if record.name().starts_with("Delete") {
        context.deletions.extend(record.children("PMID").map(Element::text));
        return Ok(None);
    }
    let report_missing_id =
        || raw_element.location(0, None).report_expected("a citation with a <PMID>");
    build_document(&record).map(Some).ok_or_else(report_missing_id)
}

fn build_document(record: &Element) -> Option<Document> {
    let citation =
        record.child("MedlineCitation").or(record.child("BookDocument")).unwrap_or(record);
    let id = Some(citation.child("PMID")?.text()).filter(|id| !id.is_empty())?;
    let article = citation.child("Article").unwrap_or(citation);

    let mut passages = TextBuilder::default();
    let book_title = article.child("Book").and_then(|book| book.child("BookTitle"));
    let titles = [article.child("ArticleTitle"), book_title, article.child("VernacularTitle")];
    let title = select_title(titles.into_iter().flatten().map(Element::text));
    passages.push(PassageKind::Title, None, &title.unwrap_or_default());

    let is_english =
        |element: &&Element| element.attribute("Language").is_none_or(|language| language == "eng");
    let other_abstracts = citation.children("OtherAbstract").filter(is_english);
    for part in article
        .children("Abstract")
        .chain(other_abstracts)
        .flat_map(|element| element.children("AbstractText"))
    {
        let mut headings =
            ["Label", "NlmCategory"].into_iter().filter_map(|name| part.attribute(name));
        let heading =
            headings.find(|name| !matches!(name.trim(), "" | "UNLABELLED" | "UNASSIGNED"));
        if let Some(passage) =
            passages.push(PassageKind::Abstract, heading.as_deref(), &part.text())
        {
            passage.section = part
                .attribute("NlmCategory")
                .and_then(|category| sections::parse_section(&category));
        }
    }
    let mut document = passages.into_document(&id);
    document.set_paper_ids(read_ids(&id, record, article));
    document.set_record_status(read_status(citation, article));
    Some(document)
}

fn read_ids(pmid: &str, record: &Element, article: &Element) -> PaperIds {
    let mut ids = PaperIds::default();
    ids.add_pmid(pmid);
    let data = record.child("PubmedData").or(record.child("PubmedBookData"));
    let id_lists = data.into_iter().flat_map(|data| data.children("ArticleIdList"));
    let locations = article.children("ELocationID").filter(|id| !id.has_attribute("ValidYN", "N"));
    for id in id_lists.flat_map(Element::elements).chain(locations) {
        if let Some(id_type) = id.attribute("IdType").or_else(|| id.attribute("EIdType")) {
            add_typed_id(&mut ids, &id_type, &id.raw_text());
        }
    }
    ids
}

fn read_status(citation: &Element, article: &Element) -> RecordStatus {
    let version = citation.child("PMID").and_then(|id| id.attribute("Version"));
    let mut types = article.children("PublicationTypeList").flat_map(Element::elements);
    let mut links = citation.children("CommentsCorrectionsList").flat_map(Element::elements);
    let mut status = RecordStatus::default();
    status.version = version.and_then(|version| version.trim().parse().ok());
    status.is_retracted = types.any(|name| is_retraction_type(&name.text()))
        || links.any(|link| {
            matches!(link.attribute("RefType").as_deref(), Some("RetractionIn" | "RetractionOf"))
        });
    status
}

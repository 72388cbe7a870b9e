//! Reads an article's web page, as a browser saves it.

mod blocks;
mod content;
mod tree;

use genolit_core::{IdType, PaperIds, PassageKind};

use self::blocks::{BlockWriter, convert_inline, parse_heading_level};
use self::content::{find_main_content, remove_boilerplate};
use super::identity::add_url_id;
use super::source::{ReadContext, RecordResult};
use super::xml::{Element, render_inline_tags};
use crate::error::ReadError;

const FORMAT_NAME: &str = "web page";

pub(crate) fn read_html(html: &str, context: &ReadContext) -> RecordResult {
    let mut page = tree::parse_html(html)?;
    let metadata = Metadata::new(&page);
    remove_boilerplate(&mut page);
    let content = find_main_content(&page);

    let mut headings = Vec::new();
    collect_top_headings(content, &mut headings);
    let declared_title = metadata.get_first(&["citation_title", "dc.title"]);
    let declared_title = declared_title.map(|title| render_inline_tags(title).into_owned());
    let heading = headings.into_iter().find(|heading| {
        declared_title.as_ref().is_none_or(|title| fold_title(title) == fold_title(heading))
    });
    let mut writer = BlockWriter::new();
    writer.has_banner = declared_title.is_some();
    let title = heading.clone().or(declared_title).or(metadata.page_title.clone());
    let has_title = writer
        .outline
        .passages
        .push(PassageKind::Title, None, &title.unwrap_or_default())
        .is_some();
    writer.pending_title = heading;
    writer.add_children(content)?;

    let mut outline = writer.outline;
    if outline.passages.passages().len() == usize::from(has_title) {
        let text = metadata.get_first(&["citation_abstract", "dc.description"]).unwrap_or_default();
        outline.passages.push(PassageKind::Abstract, None, &render_inline_tags(text));
    }
    if outline.passages.passages().len() == usize::from(has_title) {
        return Err(ReadError::NoText { format: FORMAT_NAME });
    }
    let mut document = outline.into_document(&context.stem, FORMAT_NAME)?;
    let ids = metadata.collect_ids();
    let pmcid = ids.pmcid.map(|number| format!("PMC{number}"));
    if let Some(id) = ids.pmid.map(|pmid| pmid.to_string()).or(pmcid).or(ids.doi.clone()) {
        document.set_id(id);
        document.set_id_type(IdType::Inferred);
    }
    document.set_paper_ids(ids);
    Ok(document)
}

/// Appends the text of each `h1` below `parent`.
fn collect_top_headings(parent: &Element, headings: &mut Vec<String>) {
    for child in parent.elements() {
        match parse_heading_level(child) {
            Some(1) => {
                headings.extend(Some(convert_inline(child).text()).filter(|text| !text.is_empty()))
            }
            Some(_) => {}
            None => collect_top_headings(child, headings),
        }
    }
}

fn fold_title(title: &str) -> String {
    title.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}

/// The page's `meta` elements, as Google Scholar and Dublin Core define them.
#[derive(Default)]
struct Metadata {
    /// Names in lower case, with their values. The canonical link is named `canonical`.
    fields: Vec<(String, String)>,
    page_title: Option<String>,
}

impl Metadata {
    fn new(page: &Element) -> Self {
        let mut metadata = Self::default();
        metadata.add_fields(page);
        metadata
    }

    fn add_fields(&mut self, parent: &Element) {
        for element in parent.elements() {
            let field = match element.name() {
                "meta" => element.attribute("name").zip(element.attribute("content")),
                "link" => element.attribute("rel").zip(element.attribute("href")),
                "svg" => continue,
                "title" => {
                    self.page_title.get_or_insert_with(|| element.text());
                    continue;
                }
                _ => None,
            };
            self.fields
                .extend(field.map(|(name, value)| (name.to_lowercase(), value.trim().to_owned())));
            self.add_fields(element);
        }
    }

    fn get_all<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = &'a str> {
        let filter_by_name = |name| self.fields.iter().filter(move |(actual, _)| actual == name);
        names
            .iter()
            .flat_map(filter_by_name)
            .map(|(_, value)| &**value)
            .filter(|value| !value.is_empty())
    }

    fn get_first<'a>(&'a self, names: &'a [&str]) -> Option<&'a str> {
        self.get_all(names).next()
    }

    fn collect_ids(&self) -> PaperIds {
        let mut ids = PaperIds::default();
        self.get_all(&["citation_pmid"]).for_each(|pmid| ids.add_pmid(pmid));
        self.get_all(&["citation_doi", "prism.doi", "dc.identifier"])
            .for_each(|doi| ids.add_doi(doi));
        let urls = ["canonical", "citation_fulltext_html_url", "citation_abstract_html_url"];
        self.get_all(&urls).for_each(|url| add_url_id(&mut ids, url));
        ids
    }
}

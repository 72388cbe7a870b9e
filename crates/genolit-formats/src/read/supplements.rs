//! Reads an article and its supplementary files as one document.

use std::path::Path;

use genolit_core::{Document, Passage, PassageKind, Span};

use super::source::RecordStream;
use crate::common::text::truncate_text;
use crate::error::{ReadError, SourceLocation, Warning};
use crate::format::InputFormat;
use crate::groups::{InputGroup, has_supplement_name, is_same_stem, may_be_article_copy};
use crate::limits::MAX_SUPPLEMENT_BYTES;

const MAX_NAME_BYTES: usize = 200;

/// An article with the supplements that could be added to it.
pub(crate) struct Article<T> {
    pub(crate) document: Document,
    pub(crate) format: InputFormat,
    pub(crate) warnings: Vec<Warning>,
    /// The attachments that must be read as inputs of their own.
    pub(crate) separate_files: Vec<T>,
}

/// Reads `group`, or returns `None` if its main file is not exactly one article. `get_path` names
/// a file, and `open` opens it.
pub(crate) fn read_article<'a, T: Copy>(
    group: &InputGroup<T>,
    get_path: impl Fn(T) -> &'a Path,
    mut open: impl FnMut(T) -> Result<RecordStream, ReadError>,
) -> Option<Article<T>> {
    let mut stream = open(group.main).ok().filter(|stream| is_article_format(stream.format))?;
    let document = stream.read_record()?.ok().filter(|_| stream.read_record().is_none())?;
    let (format, warnings) = (stream.format, stream.context.warnings);
    let mut article = Article { document, format, warnings, separate_files: Vec::new() };
    let mut supplements = Vec::new();
    let mut capacity = MAX_SUPPLEMENT_BYTES;
    for &file in &group.attachments {
        let path = get_path(file);
        if may_be_article_copy(path) && is_same_stem(path, get_path(group.main)) {
            let copy = open(file).ok().and_then(|mut stream| stream.read_record()?.ok());
            if copy.is_some_and(|copy| is_other_paper(&copy, &article.document)) {
                article.separate_files.push(file);
            }
            continue;
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = truncate_text(&name, MAX_NAME_BYTES).into_owned();
        let mut messages = Vec::new();
        let documents = match open(file) {
            Ok(stream) => read_supplement(stream, &article.document, capacity, &mut messages),
            Err(error) => {
                messages.push(format!("this supplement is skipped: {error}"));
                Some(Vec::new())
            }
        };
        let location =
            SourceLocation { companion: Some(name.clone()), ..SourceLocation::new(0, None) };
        article.warnings.extend(messages.iter().map(|text| location.clone().report_warning(text)));
        let Some(mut documents) = documents else {
            article.separate_files.push(file);
            continue;
        };
        documents.retain(|other| has_supplement_name(path) || !is_copy(other, &article.document));
        capacity -= documents.iter().map(|document| document.text().len()).sum::<usize>();
        supplements.extend(documents.into_iter().map(|document| (name.clone(), document)));
    }
    article.document = append_supplements(&article.document, &supplements);
    Some(article)
}

fn is_article_format(format: InputFormat) -> bool {
    matches!(format, InputFormat::Jats | InputFormat::Html | InputFormat::Pdf)
}

/// Returns the documents of `stream`, or `None` if they are other papers or exceed `capacity` bytes.
fn read_supplement(
    mut stream: RecordStream,
    article: &Document,
    mut capacity: usize,
    messages: &mut Vec<String>,
) -> Option<Vec<Document>> {
    let (mut documents, mut errors) = (Vec::new(), Vec::new());
    while let Some(record) = stream.read_record() {
        let Ok(document) = record.map_err(|error| errors.push(error)) else { continue };
        let format = stream.records.member_format().unwrap_or(stream.format);
        let is_prose = (matches!(format, InputFormat::Text | InputFormat::Docx)
            || is_article_format(format))
            && !is_other_paper(&document, article);
        if !is_prose && document.passages().first().is_none_or(|first| first.table.is_none()) {
            return None;
        }
        let Some(remaining) = capacity.checked_sub(document.text().len()) else {
            messages.push(format!(
                "the article's supplements are over the limit of {} MiB of text, so this one is a \
                 document of its own",
                MAX_SUPPLEMENT_BYTES >> 20
            ));
            return None;
        };
        capacity = remaining;
        documents.push(document);
    }
    messages.extend(stream.context.warnings.iter().map(|warning| warning.message.clone()));
    let scope = if documents.is_empty() { "this supplement" } else { "part of this supplement" };
    messages.extend(errors.iter().map(|error| format!("{scope} is skipped: {error}")));
    Some(documents)
}

/// Returns whether the PubMed ids, PMC ids or DOIs differ. A supplement's DOI may extend its
/// article's with a suffix that does not start with a digit.
fn is_other_paper(document: &Document, article: &Document) -> bool {
    let (ids, article_ids) = (document.paper_ids(), article.paper_ids());
    let numeric_ids = [ids.pmid.zip(article_ids.pmid), ids.pmcid.zip(article_ids.pmcid)];
    let dois = ids.doi.as_deref().zip(article_ids.doi.as_deref());
    numeric_ids.into_iter().flatten().any(|(id, article_id)| id != article_id)
        || dois.is_some_and(|(doi, article_doi)| {
            let suffix = doi.strip_prefix(article_doi);
            suffix.is_none_or(|suffix| suffix.starts_with(|c: char| c.is_ascii_digit()))
        })
}

/// Returns whether `document` is `article` in another format: it has an abstract or sections, and
/// the same DOI or title.
fn is_copy(document: &Document, article: &Document) -> bool {
    let get_title = |document: &Document| {
        let title = document.passages().first().filter(|first| first.kind == PassageKind::Title)?;
        let letters = document.text()[title.span].chars().filter(char::is_ascii_alphabetic);
        Some(letters.collect::<String>().to_lowercase())
    };
    let (doi, title) = (&document.paper_ids().doi, get_title(document));
    let is_same_paper = doi.is_some() && *doi == article.paper_ids().doi
        || title.is_some() && title == get_title(article);
    let is_body =
        |passage: &Passage| passage.kind == PassageKind::Abstract || passage.section.is_some();
    // A supplement repeats the title, but is not about as long as the article.
    let is_long = document.text().len() * 2 > article.text().len();
    is_same_paper && is_long && document.passages().iter().any(is_body)
}

/// Appends the passages of each supplement, with its file name as their heading.
fn append_supplements(article: &Document, supplements: &[(String, Document)]) -> Document {
    let count_tables = |document: &Document| {
        document
            .passages()
            .iter()
            .filter_map(|passage| passage.table)
            .max()
            .map_or(0, |last| last + 1)
    };
    let (mut text, mut passages) = (article.text().to_owned(), article.passages().to_vec());
    let mut table_count = count_tables(article);
    for (name, supplement) in supplements {
        text.push('\n');
        passages.extend(supplement.passages().iter().cloned().map(|mut passage| {
            passage.span =
                Span::new(text.len() + passage.span.start, text.len() + passage.span.end);
            passage.kind = match passage.kind {
                PassageKind::Title => PassageKind::Heading,
                PassageKind::Abstract => PassageKind::Paragraph,
                kind => kind,
            };
            passage.heading = Some(format!("Supplement {name}"));
            passage.table = passage.table.map(|index| table_count + index);
            passage
        }));
        text.push_str(supplement.text());
        table_count += count_tables(supplement);
    }
    let mut document = Document::with_passages(article.id(), text, passages)
        .expect("shifted passages stay in order and on characters");
    document.set_id_type(article.id_type());
    document.set_paper_ids(article.paper_ids().clone());
    document.set_record_status(article.record_status());
    document
}

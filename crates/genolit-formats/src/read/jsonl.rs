//! Reads JSON Lines: papers, or saved results.

mod model;
mod object;
mod restore;

use genolit_core::{Document, PassageKind};

use self::object::{Object, ParseResult};
use super::input::Input;
use super::lines::LineReader;
use super::passages::TextBuilder;
use super::source::{ReadContext, RecordResult, RecordSource};
use crate::common::identity;
use crate::common::text::truncate_text;
use crate::format::InputFormat;
use crate::limits::{MAX_RECORD_BYTES, MAX_RESULT_BYTES};

/// The text after a title is an abstract up to this length, and paragraphs if it is longer.
const MAX_ABSTRACT_BYTES: usize = 10_000;
const MAX_CAUSE_BYTES: usize = 120;

/// Reads one JSON object per line.
pub(crate) struct JsonlReader(LineReader);

impl RecordSource for JsonlReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        while self.0.advance_to_content() {
            match self.read_record(context) {
                Ok(document) if document.is_deleted() => {
                    context.deletions.push_back(document.id().to_owned())
                }
                record => return Some(record),
            }
        }
        None
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.0.input
    }
}

impl JsonlReader {
    pub(crate) fn new(mut input: Input) -> Self {
        input.limit = MAX_RESULT_BYTES;
        Self(LineReader::new(input))
    }

    fn read_record(&self, context: &mut ReadContext) -> RecordResult {
        let lines = &self.0;
        let record: Object = serde_json::from_str(lines.text(None)?).map_err(|error| {
            // The message for a line that is one long string would include that string.
            let cause = error.to_string().replace(" at line 1 column ", " at column ");
            let cause = truncate_text(&cause, MAX_CAUSE_BYTES);
            lines.location(None).report_expected(format!("one JSON object on the line ({cause})"))
        })?;
        if lines.bytes().len() > MAX_RECORD_BYTES && !record.is_output() {
            return Err(lines.location(None).report_too_large());
        }
        let id =
            record.get_id().map_err(|expected| lines.location(None).report_expected(expected))?;
        if let Some(id) = id.as_ref().filter(|_| record.is_deletion()) {
            return Ok(Document::deletion(id));
        }
        if record.is_output() {
            let deletions: Option<Vec<String>> = record.get("deletions").unwrap_or_default();
            context.deletions.extend(deletions.unwrap_or_default());
        }
        let id = id.unwrap_or_else(|| format!("{}:{}", context.stem, lines.line_number()));

        let location = || lines.location(Some(&id));
        let mut warn = |message: String| context.warnings.push(location().report_warning(message));
        let parse = |record: &Object| {
            let mut document = match record.get_text("text")? {
                Some(text) if record.is_output() => restore::restore_passages(&id, text, record)?,
                text => build_document(&id, text, record, &mut warn)?,
            };
            document.set_record_status(restore::read_status(record));
            identity::restore_fields(&mut document, |name| {
                record.get_id_field(name).ok().flatten()
            });
            if context.sentences && record.is_output() {
                restore::restore_sentences(&mut document, record)?;
            }
            if context.annotations {
                restore::restore_annotations(&mut document, record, warn)?;
            } else if record.is_output() {
                restore::restore_decisions(&mut document, record, warn)?;
            }
            Ok(document)
        };
        let mut document =
            parse(&record).map_err(|expected: String| location().report_expected(expected))?;
        // Saved results state their identity, and one without `id_type` has an inferred id.
        if record.is_output() {
            crate::read::identity::mark_retraction_by_title(&mut document);
        } else {
            context.identity.resolve(&mut document, InputFormat::Jsonl);
        }
        Ok(document)
    }
}

/// Joins whichever of the title, abstract, text and sections `record` has.
fn build_document(
    id: &str,
    text: Option<String>,
    record: &Object,
    mut warn: impl FnMut(String),
) -> ParseResult<Document> {
    let (title, abstract_text) = (record.get_text("title")?, record.get_text("abstract")?);
    let sections = parse_sections(record)?;
    if ["abstract", "text", "sections"].iter().all(|key| record.get_raw(key).is_none()) {
        title.as_ref().ok_or("\"text\" or \"sections\" in the record")?;
        warn("the record has no \"text\" or \"sections\"; only its title is read".to_owned());
    }
    if let (None, None, Some(text), []) = (&title, &abstract_text, &text, &sections[..]) {
        return Ok(Document::new(id, text));
    }
    let text = text.filter(|text| Some(text) != abstract_text.as_ref()).map(|text| (None, text));
    let body: Vec<_> = text.into_iter().chain(sections).collect();
    let length: usize = body.iter().map(|(_, text)| text.len()).sum();
    let is_abstract = abstract_text.is_none() && length <= MAX_ABSTRACT_BYTES;
    let kind = if is_abstract { PassageKind::Abstract } else { PassageKind::Paragraph };

    let mut passages = TextBuilder::default();
    passages.push(PassageKind::Title, None, &title.unwrap_or_default());
    passages.push(PassageKind::Abstract, None, &abstract_text.unwrap_or_default());
    for (heading, text) in body {
        passages.push(kind, heading.as_deref(), &text);
    }
    Ok(passages.into_document(id))
}

/// Parses the heading and text of each section.
fn parse_sections(record: &Object) -> ParseResult<Vec<(Option<String>, String)>> {
    const EXPECTED: &str = "a list of objects with \"label\" and \"text\" as \"sections\"";
    let parse = |section: Object| {
        section.get_raw("text").ok_or(EXPECTED)?;
        Ok((section.get_text("label")?, section.get_text("text")?.unwrap_or_default()))
    };
    let sections: Option<Vec<Object>> = record.get("sections").map_err(|_| EXPECTED)?;
    sections.into_iter().flatten().map(parse).collect()
}

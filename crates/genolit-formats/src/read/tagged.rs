//! Reads the exports in which each field starts a line with its tag: MEDLINE, RIS, Ovid, Web of
//! Science, Cochrane and EndNote.

mod dialect;

use genolit_core::Document;

pub(crate) use self::dialect::Dialect;
use self::dialect::TAG_WIDTH;
use super::citation::append_line;
use super::fields::Fields;
use super::input::Input;
use super::lines::LineReader;
use super::source::{ReadContext, RecordResult, RecordSource};
use crate::error::{ReadError, SourceLocation};
use crate::limits::MAX_RECORD_BYTES;

/// The RIS tags of titles and abstracts.
const TEXT_TAGS: [&str; 4] = ["TI", "T1", "AB", "N2"];

/// A record extends to the next start tag, so blank lines are optional.
pub(crate) struct TaggedReader(pub(crate) LineReader, pub(crate) Dialect);

impl RecordSource for TaggedReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        let (is_first, dialect) = (self.0.line_number() == 0, self.1);
        let is_record_start = |line: &[u8]| dialect.is_record_start(line);
        if !self.0.advance_to_content() {
            return None;
        }
        if !is_record_start(self.0.bytes()) {
            // Some databases put their name above the first record.
            let (location, mut has_fields) = (self.0.location(None), self.has_tag());
            while self.0.advance_in_record(is_record_start) {
                has_fields |= self.has_tag();
            }
            // These two exports start with the search strategy or a header of tagged lines.
            has_fields &= !matches!(dialect, Dialect::Ovid | Dialect::WebOfScience);
            if has_fields || !is_first || !self.0.advance() {
                let tag = dialect.start_marker();
                return Some(Err(
                    location.report_expected(format!("a record that starts with \"{tag}\""))
                ));
            }
        }
        self.read_record(context).inspect_err(|_| self.0.skip_record(is_record_start)).transpose()
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.0.input
    }
}

impl TaggedReader {
    fn has_tag(&self) -> bool {
        self.0.text(None).is_ok_and(|line| self.1.parse_field(line).is_some())
    }

    /// Returns `None` if an I/O error truncated the record.
    fn read_record(&mut self, context: &ReadContext) -> Result<Option<Document>, ReadError> {
        let (first_line, dialect, mut size) = (self.0.line_number(), self.1, 0);
        let mut record = RecordParser::new(dialect);
        loop {
            size += self.0.bytes().len();
            if size > MAX_RECORD_BYTES {
                return Err(self.0.location(record.pmid.as_deref()).report_too_large());
            }
            if !self.0.is_blank() {
                record.add_line(self.0.text(record.pmid.as_deref())?);
            }
            if !self.0.advance_in_record(|line| dialect.is_record_start(line)) {
                break;
            }
        }
        let end_count = record.fields.count_tag("ER");
        if self.0.input.has_failed() && end_count == 0 {
            return Ok(None);
        }
        let citation = match (dialect.end_marker(), end_count) {
            (Some(end), 0) => {
                Err(format!("\"{end}\" at the end of the record; it may be truncated"))
            }
            (Some(end), 2..) => Err(format!("\"{}\" after each \"{end}\"", dialect.start_marker())),
            _ if dialect == Dialect::Medline => record.fields.parse_medline().map_err(Into::into),
            (None, _) if record.fields.count_tag("TI") > 1 => {
                Err(format!("\"{}\" before each title", dialect.start_marker()))
            }
            (None, _) if record.fields.get_first(&["TI", "AB"]).is_none() => {
                Err("a title or an abstract".into())
            }
            _ => Ok(record.fields.parse_reference(format!("{}:{first_line}", context.stem))),
        };
        let location = || SourceLocation::new(first_line, record.pmid.as_deref());
        citation
            .map(|citation| Some(citation.into_document()))
            .map_err(|expected| location().report_expected(expected))
    }
}

/// Collects the fields of one record from its lines.
struct RecordParser {
    dialect: Dialect,
    fields: Fields,
    /// The id of a MEDLINE record, for error messages.
    pmid: Option<String>,
    /// Whether a line had a tag. Ovid's plain text has a label above each indented value instead.
    has_tags: bool,
    /// Whether the last tag was padded to [`TAG_WIDTH`].
    is_fully_padded: bool,
}

impl RecordParser {
    fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            fields: Fields::default(),
            pmid: None,
            has_tags: false,
            is_fully_padded: false,
        }
    }

    fn add_line(&mut self, line: &str) {
        let is_fully_padded = line.chars().position(|c| "-–—".contains(c)) == Some(TAG_WIDTH);
        let is_in_text =
            self.fields.get_last_mut().is_some_and(|(tag, _)| TEXT_TAGS.contains(&tag));
        // "AD - Alzheimer disease" may start a wrapped line, where the file's tags are "AB  - ".
        let is_wrapped_text = |(tag, _): &(&str, &str)| {
            is_in_text
                && self.is_fully_padded
                && !is_fully_padded
                && *tag != "ER"
                && !TEXT_TAGS.contains(tag)
        };
        let is_ovid = self.dialect == Dialect::Ovid;
        if let Some((tag, value)) =
            self.dialect.parse_field(line).filter(|field| !is_wrapped_text(field))
        {
            self.fields.push(self.dialect.translate_tag(tag), value);
            self.is_fully_padded =
                is_fully_padded && matches!(self.dialect, Dialect::Ris | Dialect::Ovid);
            if !std::mem::replace(&mut self.has_tags, true) && tag == "PMID" {
                self.pmid = Some(value.trim().to_owned());
            }
        } else if is_ovid
            && (!self.has_tags && !line.starts_with(char::is_whitespace)
                || line.starts_with("Link to "))
        {
            self.fields.push(self.dialect.translate_tag(line.trim_end()), "");
        } else if let Some((_, value)) = self.fields.get_last_mut() {
            append_line(value, line);
        }
    }
}

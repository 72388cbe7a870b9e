//! The record that the readers of bibliographic exports produce.

use genolit_core::{Document, IdType, PaperIds, PassageKind, RecordStatus};

use super::passages::TextBuilder;
use super::{sections, xml};

/// A paper's record in a reference manager or spreadsheet export.
#[derive(Default)]
pub(crate) struct Citation {
    pub(crate) id: String,
    pub(crate) id_type: IdType,
    pub(crate) paper_ids: PaperIds,
    pub(crate) title: String,
    pub(crate) abstracts: Vec<String>,
    pub(crate) is_retracted: bool,
}

impl Citation {
    /// Renders inline tags and turns labels into headings, so that the text equals that of PubMed
    /// XML.
    pub(crate) fn into_document(self) -> Document {
        let mut passages = TextBuilder::default();
        passages.push(PassageKind::Title, None, xml::render_inline_tags(&self.title).trim());
        for (heading, text) in self.abstracts.iter().flat_map(|text| xml::split_headed_parts(text))
        {
            let parts = match &heading {
                // A whole sentence may be set as a heading.
                Some(heading)
                    if text.is_empty()
                        && sections::parse_section(heading).is_none()
                        && heading.contains(' ') =>
                {
                    vec![(None, &**heading)]
                }
                Some(heading) if !heading.eq_ignore_ascii_case("abstract") => {
                    vec![(Some(heading.trim_end_matches(':')), text.trim())]
                }
                _ => sections::split_labelled_parts(text.trim()),
            };
            for (label, part) in parts {
                if let Some(passage) = passages.push(PassageKind::Abstract, label, part) {
                    passage.section = label.and_then(sections::parse_section);
                }
            }
        }
        let (mut document, mut status) =
            (passages.into_document(&self.id), RecordStatus::default());
        status.is_retracted = self.is_retracted;
        document.set_record_status(status);
        document.set_id_type(self.id_type);
        document.set_paper_ids(self.paper_ids);
        document
    }
}

/// Appends one line of wrapped text to `text`.
pub(crate) fn append_line(text: &mut String, line: &str) {
    if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(line.trim());
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns the first of `titles` that is not PubMed's placeholder for a missing translation.
pub(crate) fn select_title<T: AsRef<str>>(titles: impl Iterator<Item = T>) -> Option<T> {
    let is_placeholder =
        |title: &T| title.as_ref().trim_end_matches('.').eq_ignore_ascii_case("[Not Available]");
    titles.filter(|title| !title.as_ref().is_empty()).min_by_key(is_placeholder)
}

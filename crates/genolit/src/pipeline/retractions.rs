//! The stages that mark retracted papers, and that remove the relations of retraction notices.

use genolit_core::{BoxError, Document, PassageKind, is_retraction_title};
use genolit_rank::Retractions;

use super::stage::Stage;

pub(super) struct RetractionStage(pub(super) Retractions);

impl Stage for RetractionStage {
    fn process(&self, document: &mut Document) -> Result<(), BoxError> {
        self.0.mark_document(document);
        Ok(())
    }
}

/// Removes the relations of a retraction notice, which quotes a finding only to withdraw it.
pub(super) struct NoticeStage;

impl Stage for NoticeStage {
    fn process(&self, document: &mut Document) -> Result<(), BoxError> {
        let title = document.passages().first().filter(|title| title.kind == PassageKind::Title);
        if title.is_some_and(|title| is_notice_title(&document.text()[title.span])) {
            document.take_relations();
        }
        Ok(())
    }
}

/// A notice's label has the noun "retraction". The paper itself is labelled "retracted".
fn is_notice_title(title: &str) -> bool {
    /// As in "Statement of Retraction".
    const MAX_LABEL_WORDS: usize = 3;
    let label = title.split(':').next().unwrap_or_default();
    let words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let has_noun = words.take(MAX_LABEL_WORDS).any(|word| word.eq_ignore_ascii_case("retraction"));
    has_noun && is_retraction_title(title)
}

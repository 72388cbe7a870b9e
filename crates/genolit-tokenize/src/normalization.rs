//! Undoes typesetting in a copy of a document's text, and maps spans between the two texts.

mod edits;

use genolit_core::{Document, Span};

use self::edits::find_edits;
use crate::hyphenation::Dehyphenator;

/// A document's text without ligatures, soft hyphens, hyphenation, hard wraps and HTML escapes.
///
/// ```
/// use genolit_tokenize::NormalizedText;
/// use genolit_tokenize::genolit_core::{Document, Span};
///
/// let document = Document::new("", "No asso-\nciation with ﬁbrosis.");
/// let normalized = NormalizedText::new(&document).unwrap();
/// assert_eq!(normalized.text(), "No association with fibrosis.");
/// assert_eq!(&document.text()[normalized.map_to_original(Span::new(3, 14))], "asso-\nciation");
/// ```
#[derive(Clone, Debug)]
pub struct NormalizedText {
    text: String,
    /// The span of each edit in the original text and in `text`, in text order.
    edits: Vec<[Span; 2]>,
}

/// The indices into an edit.
const ORIGINAL: usize = 0;
const NORMALIZED: usize = 1;

impl NormalizedText {
    /// Normalizes each passage of `document`. Returns `None` if nothing changes.
    pub fn new(document: &Document) -> Option<Self> {
        let original = document.text();
        let dehyphenator = Dehyphenator::new(original);
        let (mut text, mut edits, mut copied_end) = (String::new(), Vec::new(), 0);
        for passage in document.passages() {
            let offset = passage.span.start;
            find_edits(&original[passage.span], &dehyphenator, |span, replacement| {
                let span = Span::new(offset + span.start, offset + span.end);
                text.extend([&original[copied_end..span.start], replacement]);
                edits.push([span, Span::new(text.len() - replacement.len(), text.len())]);
                copied_end = span.end;
            });
        }
        (!edits.is_empty()).then(|| Self { text: text + &original[copied_end..], edits })
    }

    /// The normalized text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the span of the original text that became `span`, without removed text at its ends.
    /// A span that covers part of a replacement gets all that was replaced.
    pub fn map_to_original(&self, span: Span) -> Span {
        self.map_span(span, NORMALIZED, ORIGINAL)
    }

    /// Returns the span of the normalized text that `span` of the original text became.
    pub fn map_to_normalized(&self, span: Span) -> Span {
        self.map_span(span, ORIGINAL, NORMALIZED)
    }

    fn map_span(&self, span: Span, source: usize, target: usize) -> Span {
        // Maps a position that follows the first `count` edits.
        let shift = |position: usize, count: usize| match self.edits[..count].last() {
            Some(edit) => edit[target].end + position.saturating_sub(edit[source].end),
            None => position,
        };
        let count = self.edits.partition_point(|edit| edit[source].end <= span.start);
        let start = match self.edits.get(count) {
            Some(edit) if edit[source].start < span.start => edit[target].start,
            _ => shift(span.start, count),
        };
        let end = shift(span.end, self.edits.partition_point(|edit| edit[source].start < span.end));
        Span::new(start, end.max(start))
    }
}

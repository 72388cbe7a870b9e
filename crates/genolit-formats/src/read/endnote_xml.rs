//! Reads the XML export of EndNote, which Zotero and Mendeley also write.

use super::fields::Fields;
use super::input::Input;
use super::source::{ReadContext, RecordResult, RecordSource};
use super::xml::{Element, Node, RawElement, RecordSplitter};
use crate::error::ReadError;

/// The path of each element that is read, with its RIS tag.
const FIELDS: [(&[&str], &str); 10] = [
    (&["titles", "title"], "TI"),
    (&["abstract"], "AB"),
    (&["accession-num"], "AN"),
    (&["electronic-resource-num"], "DO"),
    (&["urls", "related-urls", "url"], "UR"),
    (&["urls", "web-urls", "url"], "UR"),
    (&["custom2"], "C2"),
    (&["remote-database-name"], "DB"),
    (&["remote-database-provider"], "DP"),
    (&["work-type"], "M3"),
];

pub(crate) struct EndNoteXmlReader {
    splitter: RecordSplitter,
    record_count: usize,
}

impl EndNoteXmlReader {
    pub(crate) fn new(input: Input) -> Result<Self, ReadError> {
        input.expect_any_marker(&["<record"], "<records>")?;
        Ok(Self { splitter: RecordSplitter::new(input, &["record"], &[]), record_count: 0 })
    }
}

impl RecordSource for EndNoteXmlReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        // The file is usually one line, so a record without an id is named by its position.
        self.record_count += 1;
        let default_id = format!("{}:{}", context.stem, self.record_count);
        Some(self.splitter.next()?.and_then(|record| parse_record(&record, default_id, context)))
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.splitter.input
    }
}

fn parse_record(
    raw_element: &RawElement,
    default_id: String,
    context: &mut ReadContext,
) -> RecordResult {
    let record = Element::parse(raw_element, Some(&default_id), &mut context.warnings)?;
    let mut fields = Fields::default();
    for (path, tag) in FIELDS {
        let elements = path.iter().fold(vec![&record], |parents, name| {
            parents.into_iter().flat_map(|parent| parent.children(name)).collect()
        });
        elements.into_iter().for_each(|element| fields.push(tag, &render_styles(element)));
    }
    if fields.get_first(&["TI", "AB"]).is_none() {
        return Err(raw_element
            .location(0, Some(&default_id))
            .report_expected("a title or an abstract"));
    }
    Ok(fields.parse_reference(default_id).into_document())
}

/// Renders a field, whose runs are `style` elements with a `face` such as "italic superscript".
fn render_styles(field: &Element) -> String {
    let mut paragraph = Element::new("p");
    for node in field.nodes() {
        match node {
            Node::Text(text) => paragraph.push_text(text),
            Node::Element(style) => {
                let is_raised =
                    style.attribute("face").is_some_and(|face| face.contains("superscript"));
                let mut run = Element::new(if is_raised { "sup" } else { "span" });
                run.push_text(&style.collect_plain_text());
                paragraph.push_element(run);
            }
        }
    }
    paragraph.text()
}

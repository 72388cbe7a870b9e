//! Parses one record into a tree. DTDs are ignored, so no entity is loaded or expanded from one.

use std::borrow::Cow;
use std::io::BufRead;

use memchr::memmem;
use quick_xml::escape::resolve_html5_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::split::RawElement;
use crate::common::text::format_excerpt;
use crate::error::{ReadError, Warning};

/// The maximum nesting depth of elements in one XML record.
pub const MAX_XML_DEPTH: usize = 128;

/// Elements that no reader uses, such as author and reference lists. They make up most of a PubMed
/// record, so their content is skipped without parsing.
#[rustfmt::skip]
const SKIPPED_ELEMENTS: &[&str] = &[
    "AuthorList", "ReferenceList", "MeshHeadingList", "ChemicalList", "GrantList", "KeywordList",
    "InvestigatorList", "History", "ref-list", "contrib-group",
];

pub(crate) struct Element<'a> {
    tag: BytesStart<'a>,
    pub(super) nodes: Vec<Node<'a>>,
}

pub(crate) enum Node<'a> {
    Text(Cow<'a, str>),
    Element(Element<'a>),
}

impl<'a> Element<'a> {
    /// Parses a record. `id` identifies it in errors and warnings.
    pub(crate) fn parse(
        raw_element: &'a RawElement,
        id: Option<&str>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, ReadError> {
        let xml = str::from_utf8(&raw_element.bytes).map_err(|error| ReadError::NotUtf8 {
            location: raw_element.location(error.valid_up_to(), id),
        })?;
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut stack: Vec<Self> = Vec::new();
        let mut has_warned = false;
        loop {
            let position = reader.buffer_position() as usize;
            let report = |description: String| {
                raw_element.location(position, id).report_expected(description)
            };
            let event = reader.read_event().map_err(|error| report(describe_error(&error)))?;
            let node = match event {
                Event::Start(_) if stack.len() == MAX_XML_DEPTH => {
                    return Err(report(format!("elements nested at most {MAX_XML_DEPTH} deep")));
                }
                Event::Start(tag) if !tag.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                    return Err(report("&lt; for a < that opens no tag".to_owned()));
                }
                Event::Start(tag) => {
                    let (name, end) = (tag.name().into_inner(), reader.buffer_position() as usize);
                    if SKIPPED_ELEMENTS.contains(&name) && !xml[..end].ends_with("/>") {
                        reader.stream().consume(measure_content(&xml[end..], name).unwrap_or(0));
                    }
                    stack.push(Self { tag, nodes: Vec::new() });
                    continue;
                }
                Event::End(_) => match stack.pop() {
                    Some(element) if !stack.is_empty() => Node::Element(element),
                    root => return root.ok_or_else(|| report("a start tag".to_owned())),
                },
                Event::Text(text) => Node::Text(text.xml10_content()),
                Event::CData(text) => Node::Text(text.into_inner()),
                Event::GeneralRef(entity) => {
                    Node::Text(resolve_entity(&entity).unwrap_or_else(|| {
                        if !std::mem::replace(&mut has_warned, true) {
                            let message = format!(
                                "&{}; is unknown and is kept as it is",
                                format_excerpt(&entity)
                            );
                            warnings
                                .push(raw_element.location(position, id).report_warning(message));
                        }
                        format!("&{};", &*entity).into()
                    }))
                }
                Event::Eof => {
                    let name = format_excerpt(stack.last().map_or("", Self::name));
                    return Err(report(format!("</{name}>; the record is truncated")));
                }
                _ => continue,
            };
            if let Some(parent) = stack.last_mut() {
                parent.nodes.push(node);
            }
        }
    }

    /// Creates an empty element, for formats that are converted to a tree.
    pub(crate) fn new(name: impl Into<Cow<'a, str>>) -> Self {
        Self { tag: BytesStart::new(name), nodes: Vec::new() }
    }

    pub(crate) fn push_text(&mut self, text: &str) {
        self.nodes.push(Node::Text(text.to_owned().into()));
    }

    pub(crate) fn push_element(&mut self, child: Self) {
        self.nodes.push(Node::Element(child));
    }

    #[cfg(feature = "html")]
    pub(crate) fn push_attribute(&mut self, name: &str, value: &str) {
        self.tag.push_attribute((name, value));
    }

    /// Removes the child elements for which `is_kept` is false.
    #[cfg(feature = "html")]
    pub(crate) fn retain_elements(&mut self, mut is_kept: impl FnMut(&mut Self) -> bool) {
        self.nodes.retain_mut(|node| match node {
            Node::Element(element) => is_kept(element),
            Node::Text(_) => true,
        });
    }

    pub(crate) fn nodes(&self) -> &[Node<'a>] {
        &self.nodes
    }

    /// Returns the attribute whose name is `name` after any namespace prefix.
    #[cfg(feature = "office")]
    pub(crate) fn local_attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        let mut attributes = self.tag.attributes();
        let attribute = attributes
            .with_checks(false)
            .map_while(Result::ok)
            .find(|attribute| attribute.key.local_name().into_inner() == name)?;
        Some(attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value))
    }

    /// Returns the name without its namespace prefix.
    pub(crate) fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        let attribute = self.tag.try_get_attribute(name).ok()??;
        Some(attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value))
    }

    /// Returns whether the attribute `name` equals `value`.
    pub(crate) fn has_attribute(&self, name: &str, value: &str) -> bool {
        self.attribute(name).is_some_and(|actual| actual == value)
    }

    /// Returns whether a direct text child is non-blank.
    pub(crate) fn has_direct_text(&self) -> bool {
        self.iter_texts().any(|text| !text.trim().is_empty())
    }

    /// Concatenates the direct text children, preserving whitespace.
    pub(crate) fn raw_text(&self) -> String {
        self.iter_texts().collect()
    }

    fn iter_texts(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Text(text) => Some(&**text),
            Node::Element(_) => None,
        })
    }

    pub(crate) fn elements(&self) -> impl Iterator<Item = &Self> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    pub(crate) fn children(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.elements().filter(move |element| element.name() == name)
    }

    pub(crate) fn child(&self, name: &str) -> Option<&Self> {
        self.children(name).next()
    }
}

/// Returns the content length of the element `name`, if the first occurrence of `name` in `xml` is
/// certainly its end tag.
fn measure_content(xml: &str, name: &str) -> Option<usize> {
    let content = xml[..memmem::find(xml.as_bytes(), name.as_bytes())?].strip_suffix("</")?;
    memmem::find(content.as_bytes(), b"<!").is_none().then_some(content.len())
}

pub(super) fn resolve_entity(entity: &BytesRef) -> Option<Cow<'static, str>> {
    match entity.resolve_char_ref().ok()? {
        Some(character) => Some(character.to_string().into()),
        None => resolve_html5_entity(entity).map(Cow::from),
    }
}

fn describe_error(error: &quick_xml::Error) -> String {
    use quick_xml::Error::IllFormed;
    use quick_xml::errors::IllFormedError::{MismatchedEndTag, UnclosedReference};
    match error {
        IllFormed(MismatchedEndTag { expected, found }) => {
            format!("</{}>, not </{}>", format_excerpt(expected), format_excerpt(found))
        }
        IllFormed(UnclosedReference) => "&amp; for an & that opens no entity".to_owned(),
        _ => format!("well-formed XML ({})", format_excerpt(&error.to_string())),
    }
}

//! Renders the markup that databases leave in exported titles and abstracts.

use std::borrow::Cow;

use super::tree::{Element, resolve_entity};

const STYLE_TAGS: &[&str] = &[
    "i",
    "b",
    "u",
    "em",
    "strong",
    "italic",
    "bold",
    "underline",
    "sc",
    "scp",
    "small",
    "span",
    "a",
    "font",
    "sub",
    "inf",
    "sup",
    "ovid:i",
    "ovid:b",
    "ovid:sub",
    "ovid:sup",
];
const HEADING_TAGS: &[&str] = &["h1", "h2", "h3", "h4", "h5", "h6", "title"];
const BLOCK_TAGS: &[&str] =
    &["p", "br", "ovid:br", "div", "sec", "ul", "ol", "li", "abstract", "abstracttext"];
const MAX_TAG_BYTES: usize = 300;
const MAX_ENTITY_BYTES: usize = 12;

/// A text with the heading above it.
type Part<'a> = (Option<String>, Cow<'a, str>);

struct Tag {
    name: &'static str,
    is_end: bool,
    length: usize,
}

/// Renders the tags and entities in `text`. Any other `<` is literal, as in "p < 0.05".
pub(crate) fn render_inline_tags(text: &str) -> Cow<'_, str> {
    let mut parts = split_headed_parts(text);
    if let [(None, _)] = parts[..] {
        return parts.remove(0).1;
    }
    let texts =
        parts.iter().flat_map(|(heading, text)| [heading.as_deref().unwrap_or_default(), text]);
    Vec::from_iter(texts.filter(|text| !text.is_empty())).join(" ").into()
}

/// Renders `text` as [`render_inline_tags`] does, and splits it at headings such as `<h4>`.
pub(crate) fn split_headed_parts(text: &str) -> Vec<Part<'_>> {
    let text = decode_entities(text);
    let tags = find_tags(&text);
    if tags.is_empty() {
        return vec![(None, text)];
    }
    let (mut parts, mut heading, mut position) = (Vec::new(), None, 0);
    let (mut paragraph, mut superscript) = (Element::new("p"), None);
    for (start, tag) in tags {
        superscript.as_mut().unwrap_or(&mut paragraph).push_text(&text[position..start]);
        position = start + tag.length;
        let is_style = STYLE_TAGS.contains(&tag.name);
        if is_style && !tag.name.ends_with("sup") {
            continue;
        }
        superscript.take().into_iter().for_each(|element| paragraph.push_element(element));
        if is_style {
            superscript = (!tag.is_end).then(|| Element::new("sup"));
        } else if !HEADING_TAGS.contains(&tag.name) {
            paragraph.push_text(" ");
        } else {
            let rendered = std::mem::replace(&mut paragraph, Element::new("p")).text();
            if !tag.is_end && (heading.is_some() || !rendered.is_empty()) {
                parts.push((heading.take(), rendered.into()));
            } else if tag.is_end {
                parts.extend(heading.replace(rendered).map(|earlier| (Some(earlier), "".into())));
            }
        }
    }
    superscript.into_iter().for_each(|element| paragraph.push_element(element));
    paragraph.push_text(&text[position..]);
    parts.push((heading, paragraph.text().into()));
    parts
}

/// Returns the known tags with their positions. A start tag needs an end tag, since "A<b>C" may be
/// a comparison.
fn find_tags(text: &str) -> Vec<(usize, Tag)> {
    let starts = text.match_indices('<').map(|(start, _)| start);
    let mut tags: Vec<_> =
        starts.filter_map(|start| Some((start, parse_tag(&text[start..])?))).collect();
    let mut closed_names: Vec<&str> =
        tags.iter().filter(|(_, tag)| tag.is_end).map(|(_, tag)| tag.name).collect();
    closed_names.sort_unstable();
    closed_names.dedup();
    tags.retain(|(_, tag)| BLOCK_TAGS.contains(&tag.name) || closed_names.contains(&tag.name));
    tags
}

fn parse_tag(text: &str) -> Option<Tag> {
    let end =
        1 + text.bytes().skip(1).take(MAX_TAG_BYTES).position(|byte| b"<>".contains(&byte))?;
    let content = text[..=end].strip_suffix('>')?[1..].trim_end_matches('/');
    let (name, attributes) = content.split_once(' ').unwrap_or((content, ""));
    let (is_end, name) = name.strip_prefix('/').map_or((false, name), |name| (true, name));
    let name = name.strip_prefix("jats:").unwrap_or(name);
    let mut known_names = [STYLE_TAGS, HEADING_TAGS, BLOCK_TAGS].into_iter().flatten();
    let name = known_names.find(|known| known.eq_ignore_ascii_case(name))?;
    let has_valid_attributes =
        attributes.trim().is_empty() || attributes.contains("=\"") || attributes.contains("='");
    has_valid_attributes.then_some(Tag { name, is_end, length: end + 1 })
}

fn decode_entities(text: &str) -> Cow<'_, str> {
    let (mut decoded, mut copied_end) = (String::new(), 0);
    for (start, _) in text.match_indices('&') {
        let length = text[start..].bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';');
        let name = length.map(|length| &text[start + 1..start + length]);
        if let Some(name) = name
            && let Some(character) = resolve_entity(&quick_xml::events::BytesRef::new(name))
        {
            decoded.extend([&text[copied_end..start], &character]);
            copied_end = start + name.len() + "&;".len();
        }
    }
    if copied_end == 0 { text.into() } else { (decoded + &text[copied_end..]).into() }
}

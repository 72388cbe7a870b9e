//! Builds an element tree from HTML's tokens, closing the elements whose end tags are optional.

use std::borrow::Cow;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::error::ReadError;
use crate::read::xml::{Element, MAX_XML_DEPTH};

#[rustfmt::skip]
const VOID_ELEMENTS: &[&str] = &[
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source",
    "track", "wbr",
];
/// Elements that start a new block of text, and so end an open paragraph.
#[rustfmt::skip]
const BLOCK_ELEMENTS: &[&str] = &[
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2",
    "h3", "h4", "h5", "h6", "header", "hgroup", "hr", "html", "li", "main", "menu", "nav", "ol", "p",
    "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul",
];
const HEADINGS: &[&str] = &["h1", "h2", "h3", "h4", "h5", "h6"];
const TABLE_PARTS: &[&str] = &["table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption"];
/// For some start tags: the open elements that they close, and those at which the search stops.
const IMPLIED_END_TAGS: [(&[&str], &[&str], &[&str]); 6] = [
    (&["li"], &["li"], &["ul", "ol", "menu", "table"]),
    (&["dt", "dd"], &["dt", "dd"], &["dl", "table"]),
    (&["td", "th"], &["td", "th", "caption"], &["table"]),
    (&["tr"], &["tr", "td", "th", "caption", "colgroup"], &["table"]),
    (
        &["thead", "tbody", "tfoot"],
        &["thead", "tbody", "tfoot", "tr", "caption", "colgroup"],
        &["table"],
    ),
    (&["option"], &["option"], &["select", "table"]),
];
/// The attributes that the reader uses.
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "id", "class", "role", "href", "rel", "name", "content", "hidden", "style", "rowspan", "colspan",
];
/// Deeper inline elements were never closed, as `<font>` often is not, and are ignored.
const MAX_INLINE_DEPTH: usize = 96;

pub(super) fn is_block(name: &str) -> bool {
    BLOCK_ELEMENTS.contains(&name)
}

pub(super) fn parse_html(html: &str) -> Result<Element<'static>, ReadError> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut builder = TreeBuilder { stack: vec![Element::new("html")] };
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => builder.open_element(&tag)?,
            Token::EndTag(tag) => builder.close_element(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => builder.get_current().push_text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    builder.truncate(1);
    Ok(builder.stack.remove(0))
}

struct TreeBuilder {
    /// The root and the open elements below it.
    stack: Vec<Element<'static>>,
}

impl TreeBuilder {
    fn get_current(&mut self) -> &mut Element<'static> {
        self.stack.last_mut().expect("the root is never closed")
    }

    fn open_element(&mut self, tag: &StartTag<()>) -> Result<(), ReadError> {
        let name = String::from_utf8_lossy(&tag.name);
        // The content of `head` is recognized by its own tags, so no end of `head` need be inferred.
        if matches!(&*name, "html" | "head" | "body") {
            return Ok(());
        }
        if let Some((_, closed, boundaries)) =
            IMPLIED_END_TAGS.iter().find(|(names, ..)| names.contains(&&*name))
        {
            self.close_outermost(closed, boundaries);
        }
        if is_block(&name) {
            self.close_outermost(&["p"], &["table", "button"]);
        } else if name == "a" {
            self.close_outermost(&["a"], BLOCK_ELEMENTS);
        }
        let mut element = Element::new(Cow::Owned(name.to_string()));
        for &attribute in ATTRIBUTES {
            if let Some(value) = tag.attributes.get(attribute.as_bytes()) {
                element.push_attribute(attribute, &String::from_utf8_lossy(value));
            }
        }
        if tag.self_closing || VOID_ELEMENTS.contains(&&*name) {
            self.get_current().push_element(element);
        } else if self.stack.len() == MAX_XML_DEPTH {
            let (subject, limit) = ("the page", MAX_XML_DEPTH);
            return Err(ReadError::OverLimit { subject, limit, unit: "levels of nesting" });
        } else if self.stack.len() < MAX_INLINE_DEPTH
            || is_block(&name)
            || matches!(&*name, "script" | "style" | "sup")
        {
            self.stack.push(element);
        }
        Ok(())
    }

    fn close_element(&mut self, name: &str) {
        let name = name.split_once(':').map_or(name, |(_, local)| local);
        let boundaries = match name {
            "table" => &[][..],
            _ if TABLE_PARTS.contains(&name) => &["table"],
            _ if is_block(name) => &["table"],
            // A stray `</b>` must not close the blocks that were opened after `<b>`.
            "b" | "i" | "font" | "em" | "strong" | "u" => BLOCK_ELEMENTS,
            _ => &["table"],
        };
        let is_heading = HEADINGS.contains(&name);
        let is_match = |open: &str| open == name || is_heading && HEADINGS.contains(&open);
        let index =
            self.list_open_elements(boundaries).find(|&index| is_match(self.stack[index].name()));
        self.truncate(index.unwrap_or(usize::MAX));
    }

    /// Closes the outermost open element among `names` that is inside all `boundaries`.
    fn close_outermost(&mut self, names: &[&str], boundaries: &[&str]) {
        let indices = self.list_open_elements(boundaries);
        let index = indices.filter(|&index| names.contains(&self.stack[index].name())).last();
        self.truncate(index.unwrap_or(usize::MAX));
    }

    /// Iterates over the indices of the open elements, from the innermost to the first boundary.
    fn list_open_elements(&self, boundaries: &[&str]) -> impl Iterator<Item = usize> {
        (1..self.stack.len())
            .rev()
            .take_while(|&index| !boundaries.contains(&self.stack[index].name()))
    }

    /// Closes elements until `depth` are open.
    fn truncate(&mut self, depth: usize) {
        while self.stack.len() > depth
            && let Some(element) = self.stack.pop()
        {
            self.get_current().push_element(element);
        }
    }
}

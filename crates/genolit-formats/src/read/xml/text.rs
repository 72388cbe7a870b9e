//! Renders inline markup and MathML as plain text.

use super::tree::{Element, Node};
use crate::common::text::{collapse_whitespace, is_single_spaced};
use crate::read::superscript::append_superscript;
use crate::read::tex::render_formula;

/// JATS elements that interrupt a paragraph without being part of its sentences.
#[rustfmt::skip]
const FLOATS: &[&str] = &[
    "fig", "fig-group", "table-wrap", "table-wrap-group", "array", "boxed-text", "fn", "list",
    "def-list", "supplementary-material", "media",
];
/// Block elements, which are surrounded by spaces.
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "p", "br", "break", "hr", "div", "li", "label", "title", "term", "td", "th", "DispFormula",
    "disp-formula", "disp-quote", "attrib", "def", "list-item", "speaker", "verse-line", "statement",
    "element-citation", "mixed-citation", "surname", "given-names", "article-title", "source",
    "year", "volume", "fpage", "lpage", "dt", "dd", "tr",
];

/// The context in which text is rendered.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TextContext {
    Prose,
    /// A table cell, where a superscript letter is a footnote marker.
    Cell,
}

impl Element<'_> {
    /// Renders the text without floats, trimmed and with whitespace collapsed.
    pub(crate) fn text(&self) -> String {
        self.render_text(TextContext::Prose)
    }

    /// Renders the text of a table cell.
    pub(crate) fn cell_text(&self) -> String {
        self.render_text(TextContext::Cell)
    }

    /// Returns the figures, tables, lists and notes embedded in the text.
    pub(crate) fn find_floats(&self) -> Vec<&Self> {
        let nested = self
            .elements()
            .map(|child| if child.is_float() { vec![child] } else { child.find_floats() });
        nested.flatten().collect()
    }

    fn is_float(&self) -> bool {
        FLOATS.contains(&self.name())
    }

    fn render_text(&self, context: TextContext) -> String {
        let mut text = String::new();
        self.render_content(context, &mut text);
        if is_single_spaced(&text) {
            return text;
        }
        collapse_whitespace(&text)
    }

    fn render_element(&self, context: TextContext, out: &mut String) {
        match self.name() {
            "math" => self.render_math(out),
            "alternatives" => {
                let best = self.child("math").or(self.child("textual-form"));
                match best.or(self.child("tex-math")) {
                    Some(best) => best.render_element(context, out),
                    None => self.render_content(context, out),
                }
            }
            "tex-math" => out.push_str(render_formula(extract_formula(&self.raw_text())).trim()),
            "alt-text" | "object-id" => {}
            _ if context == TextContext::Prose && self.is_float() => out.push(' '),
            _ if self.is_marker(context, out) => append_marker(&self.collect_plain_text(), out),
            // The letter that starts a footnote.
            "sup" if out.trim_end().is_empty() && is_letter(&self.raw_text()) => {
                out.extend([&*self.raw_text(), " "]);
            }
            "sup" => append_superscript(out, |out| self.render_content(context, out)),
            name if BLOCKS.contains(&name) => {
                out.push(' ');
                self.render_content(context, out);
                out.push(' ');
            }
            _ => self.render_content(context, out),
        }
    }

    fn render_content(&self, context: TextContext, out: &mut String) {
        for node in &self.nodes {
            match node {
                Node::Text(text) => out.push_str(text),
                Node::Element(element) => element.render_element(context, out),
            }
        }
    }

    /// Returns whether this is a citation or footnote marker that would merge with the text
    /// `before`.
    fn is_marker(&self, context: TextContext, before: &str) -> bool {
        match self.name() {
            "sup" if self.child("xref").is_some() => true,
            // The comma between two raised citation marks.
            "sup" if before.ends_with(']') && self.raw_text().trim() == "," => true,
            "sup" => context == TextContext::Cell && self.raw_text().split(',').all(is_letter),
            "xref" => {
                let is_adjacent = |last: char| last.is_alphanumeric() || ".)".contains(last);
                let follows_marker = before
                    .strip_suffix([',', '-', '–'])
                    .is_some_and(|prefix| prefix.ends_with(']'));
                self.child("sup").is_some() || before.ends_with(is_adjacent) || follows_marker
            }
            _ => false,
        }
    }

    pub(crate) fn collect_plain_text(&self) -> String {
        let text = |node: &Node| match node {
            Node::Text(text) => text.to_string(),
            Node::Element(element) => element.collect_plain_text(),
        };
        self.nodes.iter().map(text).collect()
    }

    /// Renders MathML, where only leaves contain text and other whitespace is formatting.
    fn render_math(&self, out: &mut String) {
        let parts: Vec<&Self> = self.elements().collect();
        let render_all = |parts: &[&Self], out: &mut String| {
            parts.iter().for_each(|part| part.render_math(out));
        };
        match (self.name(), &parts[..]) {
            ("annotation" | "annotation-xml", _) => {}
            ("mspace", _) => out.push(' '),
            (_, []) => self.render_content(TextContext::Prose, out),
            ("msup" | "msubsup", [base @ .., exponent]) => {
                render_all(base, out);
                append_superscript(out, |out| exponent.render_math(out));
            }
            ("mfrac", [numerator, denominator]) => {
                numerator.render_math(out);
                out.push('/');
                denominator.render_math(out);
            }
            ("msqrt", _) => {
                out.push('√');
                render_all(&parts, out);
            }
            // Elements after `mprescripts` precede the base, like the 3 in ³He.
            _ => {
                let before = parts.iter().position(|part| part.name() == "mprescripts");
                let (after, before) = parts.split_at(before.unwrap_or(parts.len()));
                render_all(before, out);
                render_all(after, out);
            }
        }
    }
}

fn is_letter(marker: &str) -> bool {
    matches!(marker.trim().as_bytes(), [b'a'..=b'z'])
}

/// Strips the LaTeX document in which PMC wraps each formula.
fn extract_formula(tex: &str) -> &str {
    let body = tex.split_once("\\begin{document}").map_or(tex, |(_, body)| body);
    body.trim().trim_end_matches("\\end{document}")
}

/// Appends a citation or footnote marker in brackets. Consecutive markers share one pair.
pub(crate) fn append_marker(marker: &str, out: &mut String) {
    let marker = marker.trim().trim_matches(['[', ']', ',']);
    let mut delimiters = [",", "-", "–", ""].into_iter();
    let previous = delimiters.find_map(|delimiter| {
        Some((out.strip_suffix(delimiter)?.strip_suffix(']')?.len(), delimiter))
    });
    match previous {
        _ if marker.is_empty() => return,
        Some((end, delimiter)) => {
            out.replace_range(end.., if delimiter.is_empty() { "," } else { delimiter })
        }
        None => out.push_str(" ["),
    }
    out.extend([marker, "]"]);
}

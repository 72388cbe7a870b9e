//! Converts the formatted runs of Office Open XML to inline XHTML.

use crate::read::xml::Element;

/// The characters of the Symbol font at the codes of `A` to `Z` and `a` to `z`.
const SYMBOL_UPPERCASE: &str = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ";
const SYMBOL_LOWERCASE: &str = "αβχδεφγηιϕκλμνοπθρστυϖωξψζ";
#[rustfmt::skip]
const SYMBOL_SIGNS: [(u8, char); 12] = [
    (0x2d, '−'), (0xa2, '′'), (0xa3, '≤'), (0xab, '↔'), (0xac, '←'), (0xad, '↑'), (0xae, '→'),
    (0xaf, '↓'), (0xb0, '°'), (0xb1, '±'), (0xb3, '≥'), (0xb4, '×'),
];
/// Deleted and moved text, properties, phonetic guides, field data, and drawings, whose text boxes
/// are paragraphs of their own.
#[rustfmt::skip]
const SKIPPED_ELEMENTS: &[&str] = &[
    "del", "moveFrom", "pPr", "rPr", "sdtPr", "rPh", "fldChar", "drawing", "pict", "object",
    "AlternateContent",
];

/// Whether a text is a superscript, and that text.
pub(super) type Segment = (bool, String);

/// Returns the text of a Word paragraph or an Excel string as a `p` with `sup` children.
pub(super) fn render_runs(paragraph: &Element) -> Element<'static> {
    render_segments(&list_segments(paragraph))
}

/// Returns the texts of a Word paragraph or an Excel string.
pub(super) fn list_segments(paragraph: &Element) -> Vec<Segment> {
    let mut segments = Vec::new();
    collect_segments(paragraph, false, &mut segments);
    segments
}

/// Returns `segments` as a `p` with `sup` children.
pub(super) fn render_segments(segments: &[Segment]) -> Element<'static> {
    let mut rendered = Element::new("p");
    // Word splits runs anywhere, so "-8" may be two.
    for group in segments.chunk_by(|left, right| left.0 == right.0) {
        let mut child = Element::new(if group[0].0 { "sup" } else { "span" });
        child.push_text(&group.iter().map(|(_, text)| &**text).collect::<String>());
        rendered.push_element(child);
    }
    rendered
}

/// Appends each text in `parent`, with whether it is a superscript.
fn collect_segments(parent: &Element, is_raised: bool, segments: &mut Vec<Segment>) {
    if has_property(parent, "vanish") {
        return;
    }
    let get_property = |name| parent.child("rPr")?.child(name);
    let position = get_property("vertAlign").and_then(|property| property.local_attribute("val"));
    let is_raised = is_raised || position.is_some_and(|position| position == "superscript");
    let font = get_property("rFonts").and_then(|fonts| fonts.local_attribute("ascii"));
    for child in parent.elements() {
        let text = match child.name() {
            "t" if font.as_deref() == Some("Symbol") => {
                child.raw_text().chars().map(decode_symbol).collect()
            }
            "t" => child.raw_text(),
            "tab" | "br" | "cr" => " ".to_owned(),
            "noBreakHyphen" => "-".to_owned(),
            "sym" => String::from_iter(parse_symbol(child)),
            name if SKIPPED_ELEMENTS.contains(&name) => continue,
            // In an equation, `sup` holds an exponent.
            name => {
                collect_segments(child, is_raised || name == "sup", segments);
                continue;
            }
        };
        segments.push((is_raised, text));
    }
}

/// Returns whether `run` has the Boolean property `name`, such as `b` for bold.
pub(super) fn has_property(run: &Element, name: &str) -> bool {
    run.child("rPr").and_then(|properties| properties.child(name)).is_some_and(is_enabled)
}

pub(super) fn is_enabled(property: &Element) -> bool {
    !matches!(property.local_attribute("val").as_deref(), Some("0" | "false" | "off"))
}

fn parse_symbol(symbol: &Element) -> Option<char> {
    let code = char::from_u32(u32::from_str_radix(&symbol.local_attribute("char")?, 16).ok()?)?;
    Some(if symbol.local_attribute("font")? == "Symbol" { decode_symbol(code) } else { code })
}

/// Returns the character that the Symbol font shows for `code`, which Word may offset by U+F000.
fn decode_symbol(code: char) -> char {
    let Ok(byte) = u8::try_from(u32::from(code).checked_sub(0xf000).unwrap_or(code.into())) else {
        return code;
    };
    let decoded = match byte {
        b'A'..=b'Z' => SYMBOL_UPPERCASE.chars().nth(usize::from(byte - b'A')),
        b'a'..=b'z' => SYMBOL_LOWERCASE.chars().nth(usize::from(byte - b'a')),
        _ => SYMBOL_SIGNS.iter().find(|(known, _)| *known == byte).map(|(_, sign)| *sign),
    };
    decoded.unwrap_or(if byte.is_ascii() { char::from(byte) } else { code })
}

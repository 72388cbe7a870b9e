//! Reads BibTeX and BibLaTeX. An entry extends to the next line that starts with `@type{`.

use rustc_hash::FxHashMap;

use super::fields::Fields;
use super::input::Input;
use super::lines::LineReader;
use super::source::{ReadContext, RecordResult, RecordSource};
use super::tex::render_text;
use crate::common::text::collapse_whitespace;
use crate::error::{ReadError, SourceLocation};
use crate::limits::MAX_RECORD_BYTES;

/// Entry types that are not references.
const DIRECTIVES: [&str; 3] = ["comment", "preamble", "string"];
/// Each field that is read, with its RIS tag.
#[rustfmt::skip]
const FIELDS: [(&str, &str); 10] = [
    ("title", "TI"), ("abstract", "AB"), ("doi", "DO"), ("pmid", "PM"), ("pubmed_id", "PM"),
    ("pubmed-id", "PM"), ("pmcid", "C2"), ("url", "UR"), ("type", "PT"), ("document_type", "PT"),
];
/// The most bytes that the macros of one entry expand to.
const MAX_EXPANSION_BYTES: usize = 10_000;
const EXPECTED_EXPANSION: &str = "@string macros that expand to at most 10,000 bytes in one entry";
const EXPECTED_START: &str = "an entry that starts with @type{";
const EXPECTED_END: &str = "a closing brace; the entry may be truncated";

/// Splits `@type{` off the start of `text`, and returns the type and the rest.
fn split_entry_start(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('@')?;
    let (entry_type, rest) =
        text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let body = rest.trim_start().strip_prefix(['{', '('])?;
    (!entry_type.is_empty()).then_some((entry_type, body))
}

pub(crate) fn is_entry_start(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"@")
        && split_entry_start(&String::from_utf8_lossy(line)).is_some()
}

/// Returns whether `text` between entries is a comment, and not what remains of a damaged entry.
fn is_comment(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim_start).filter(|line| !line.starts_with('%'));
    !lines.any(|line| line.starts_with('@') || line.contains('=') && line.contains(['{', '"']))
}

/// The value of each `@string`, by its name in lower case.
type Macros = FxHashMap<String, String>;

pub(crate) struct BibTexReader {
    macros: Macros,
    /// Whether `chunk` has one. Later directives then end at the next `@`, which keeps reading linear.
    has_unclosed_directive: bool,
    lines: LineReader,
    /// The lines up to the next one that starts an entry. Several entries may share a line.
    chunk: String,
    position: usize,
    first_line: usize,
    /// Whether the file has text, and no entry has been read.
    lacks_entries: bool,
}

impl BibTexReader {
    pub(crate) fn new(input: Input) -> Result<Self, ReadError> {
        input.expect_any_marker(&["@"], EXPECTED_START)?;
        let lacks_entries = !input.head().trim_ascii().is_empty();
        let lines = LineReader::new(input);
        Ok(Self {
            macros: Macros::default(),
            has_unclosed_directive: false,
            lines,
            chunk: String::new(),
            position: 0,
            first_line: 0,
            lacks_entries,
        })
    }

    /// Reads the next chunk. Returns `false` at the end of the input.
    fn read_chunk(&mut self) -> Result<bool, ReadError> {
        self.chunk.clear();
        self.position = 0;
        let has_line = self.lines.advance();
        self.first_line = self.lines.line_number();
        let mut is_in_chunk = has_line;
        while is_in_chunk {
            self.chunk.extend([self.lines.text(None)?, "\n"]);
            if self.chunk.len() > MAX_RECORD_BYTES {
                return Err(SourceLocation::new(self.first_line, None).report_too_large());
            }
            is_in_chunk = self.lines.advance_in_record(is_entry_start);
        }
        Ok(has_line)
    }
}

impl RecordSource for BibTexReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        loop {
            let Some((entry_type, body)) = split_entry_start(&self.chunk[self.position..]) else {
                let rest = &self.chunk[std::mem::replace(&mut self.position, self.chunk.len())..];
                if !is_comment(rest) {
                    let line = self.first_line + self.chunk.lines().count()
                        - rest.trim_start().lines().count();
                    return Some(Err(
                        SourceLocation::new(line, None).report_expected(EXPECTED_START)
                    ));
                }
                match self.read_chunk() {
                    Ok(true) => {
                        self.has_unclosed_directive = false;
                        continue;
                    }
                    Ok(false) if self.lacks_entries => {
                        self.lacks_entries = false;
                        return Some(Err(
                            SourceLocation::new(1, None).report_expected(EXPECTED_START)
                        ));
                    }
                    Ok(false) => return None,
                    Err(error) => {
                        self.chunk.clear();
                        return Some(Err(error));
                    }
                }
            };
            self.position = self.chunk.len();
            if DIRECTIVES.iter().any(|directive| directive.eq_ignore_ascii_case(entry_type)) {
                // After an unclosed directive, what follows is checked as text between entries.
                let limit = self.has_unclosed_directive.then(|| body.find('@')).flatten();
                let end =
                    find_delimiter(&body[..limit.unwrap_or(body.len())], b'}').map(|end| end + 1);
                self.has_unclosed_directive |= end.is_none();
                if entry_type.eq_ignore_ascii_case("string")
                    && let Some((name, rest)) = end.and_then(|end| body[..end].split_once('='))
                    && let Ok((value, _)) = parse_value(rest, &self.macros, &mut 0)
                {
                    self.macros.insert(name.trim().to_lowercase(), value);
                }
                self.position -= body.len() - end.or(body.find('@')).unwrap_or(body.len());
                continue;
            }
            self.lacks_entries = false;
            let (key, body) = body.split_once(',').unwrap_or((body, ""));
            let location = SourceLocation::new(self.first_line, Some(key.trim()));
            let mut fields = Fields::default();
            fields.push("ID", key);
            return match parse_fields(body, &self.macros, &mut fields) {
                Err(_) if self.lines.input.has_failed() => None,
                Err(expected) => Some(Err(location.report_expected(expected))),
                Ok(rest) => {
                    self.position -= rest.trim_start_matches(',').len();
                    let default_id = format!("{}:{}", context.stem, self.first_line);
                    Some(Ok(fields.parse_reference(default_id).into_document()))
                }
            };
        }
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.lines.input
    }
}

/// Adds the fields in `body`, which follows the key, and returns the text after the entry.
fn parse_fields<'a>(
    mut body: &'a str,
    macros: &Macros,
    fields: &mut Fields,
) -> Result<&'a str, &'static str> {
    let (mut eprint, mut is_pubmed_eprint, mut expanded_bytes) = (String::new(), false, 0);
    loop {
        body = body.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if let Some(rest) = body.strip_prefix(['}', ')']) {
            fields.push("PM", if is_pubmed_eprint { &eprint } else { "" });
            return Ok(rest);
        }
        if body.starts_with('%') {
            body = body.split_once('\n').ok_or(EXPECTED_END)?.1;
            continue;
        }
        let (name, rest) = body.split_once('=').ok_or(EXPECTED_END)?;
        let (name, (value, rest)) =
            (name.trim().to_lowercase(), parse_value(rest, macros, &mut expanded_bytes)?);
        body = rest;
        match FIELDS.iter().find(|(known, _)| *known == name) {
            Some((_, tag @ ("TI" | "AB"))) => {
                fields.push(tag, &collapse_whitespace(&render_text(&value)))
            }
            Some((_, tag)) => fields.push(tag, &value.replace(['\\', '{', '}'], "")),
            None if name == "eprint" => eprint = value,
            None => {
                is_pubmed_eprint |= name == "eprinttype" && matches!(&*value, "pubmed" | "pmid")
            }
        }
    }
}

/// Parses the braced, quoted or bare parts of a value, which `#` joins. Returns the rest too.
/// `expanded_bytes` counts what the entry's macros have expanded to.
fn parse_value<'a>(
    mut text: &'a str,
    macros: &Macros,
    expanded_bytes: &mut usize,
) -> Result<(String, &'a str), &'static str> {
    let mut value = String::new();
    loop {
        text = text.trim_start();
        let (part, rest) = match text.bytes().next() {
            Some(opener @ (b'{' | b'"')) => {
                let end = find_delimiter(&text[1..], if opener == b'{' { b'}' } else { b'"' })
                    .ok_or(EXPECTED_END)?;
                (&text[1..=end], &text[end + 2..])
            }
            _ => {
                let (name, rest) =
                    text.split_at(text.find([',', '}', ')', '#', '\n']).ok_or(EXPECTED_END)?);
                let expansion = macros.get(&name.trim().to_lowercase());
                *expanded_bytes += expansion.map_or(0, String::len);
                if *expanded_bytes > MAX_EXPANSION_BYTES {
                    return Err(EXPECTED_EXPANSION);
                }
                (expansion.map_or(name, String::as_str), rest)
            }
        };
        value.push_str(part);
        match rest.trim_start().strip_prefix('#') {
            Some(rest) => text = rest,
            None => return Ok((value, rest)),
        }
    }
}

/// Returns the position of the first `delimiter` that is outside braces and not escaped.
fn find_delimiter(text: &str, delimiter: u8) -> Option<usize> {
    let (mut depth, mut is_escaped) = (0_usize, false);
    text.bytes().position(|byte| {
        if std::mem::replace(&mut is_escaped, false) {
            return false;
        }
        let is_end = depth == 0 && byte == delimiter;
        match byte {
            b'\\' => is_escaped = true,
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_end
    })
}

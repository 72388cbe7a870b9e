//! Detects a file's format from its first bytes.

use super::pubmed_text::is_pubmed_text;
use super::signature::{USE_JSON_LINES, match_signature};
use super::tagged::Dialect;
use super::{bibtex, conllu, csv, pubtator};
use crate::error::ReadError;
use crate::format::InputFormat;

/// The number of lines inspected, so that a malformed first record does not prevent detection.
const MAX_PROBE_LINES: usize = 12;
const HTML_DOCTYPE: &str = "<!doctype html";

/// A format, an unsupported-format error, or `None` if the detector does not recognize the file.
type Detection = Option<Result<InputFormat, ReadError>>;

/// Detects the format of a file that starts with `head`. `extension` is only a fallback.
pub(crate) fn detect_format(head: &[u8], extension: &str) -> Result<InputFormat, ReadError> {
    let text = String::from_utf8_lossy(head);
    let text = text.trim_start();
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let lines: Vec<&str> = lines.take(MAX_PROBE_LINES).collect();
    detect_binary(head)
        // Ovid's "<1>" is no tag, though its abstracts may have some.
        .or_else(|| detect_export(text, &[Dialect::Ovid]).filter(|_| text.starts_with('<')))
        .or_else(|| detect_xml(text, &lines, extension))
        .or_else(|| detect_json(text, &lines))
        .or_else(|| detect_csv(lines.get(..1)?))
        .or_else(|| detect_annotations(&lines))
        .or_else(|| detect_citations(text, &lines))
        .or_else(|| detect_csv(&lines))
        .or_else(|| csv::is_data_table(&lines).then_some(Ok(InputFormat::Csv)))
        .or_else(|| detect_by_extension(extension, text.is_empty()))
        .unwrap_or(Ok(InputFormat::Text))
}

fn reject_format(format: &'static str, advice: &'static str) -> Detection {
    Some(Err(ReadError::Unsupported { format, advice }))
}

fn detect_binary(head: &[u8]) -> Detection {
    if let Some(result) = match_signature(head) {
        return Some(result);
    }
    // Text extracted from a PDF may contain occasional NUL bytes.
    let nul_count = head.iter().filter(|&&byte| byte == 0).count();
    if nul_count > 1 && nul_count * 500 > head.len() {
        return reject_format(
            "binary data, or UTF-16 without a byte-order mark",
            "save it as UTF-8 text",
        );
    }
    None
}

fn detect_xml(text: &str, lines: &[&str], extension: &str) -> Detection {
    let is_tagged = text.starts_with('<') || lines.iter().any(|line| line.starts_with("<?xml"));
    if !is_tagged {
        return None;
    }
    if ["<PubmedArticle", "<PubmedBookArticle", "<MedlineCitation"]
        .iter()
        .any(|tag| text.contains(tag))
    {
        return Some(Ok(InputFormat::PubMedXml));
    }
    if text.contains("<article-meta") {
        return Some(Ok(InputFormat::Jats));
    }
    let mut names = text.split('<').filter(|tag| tag.starts_with(char::is_alphabetic));
    let root = names.next().and_then(|tag| tag.split(['>', '/', ' ', '\t', '\r', '\n']).next());
    let has_doctype = text
        .get(..HTML_DOCTYPE.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(HTML_DOCTYPE));
    match root.unwrap_or_default().to_ascii_lowercase().as_str() {
        _ if has_doctype || matches!(extension, "html" | "htm" | "xhtml") => {
            Some(Ok(InputFormat::Html))
        }
        "article" | "pmc-articleset" => Some(Ok(InputFormat::Jats)),
        "collection" => Some(Ok(InputFormat::BiocXml)),
        "html" | "head" | "body" | "meta" | "div" | "table" | "p" | "h1" => {
            Some(Ok(InputFormat::Html))
        }
        "xml" | "records" if text.contains("<record") => Some(Ok(InputFormat::EndNoteXml)),
        // Plain text may start with inline markup, as in "<i>BRCA1</i> is".
        "i" | "b" | "u" | "em" | "strong" | "sup" | "sub" => None,
        root if text.contains("<?xml") || !root.is_empty() && text.contains("</") => reject_format(
            "XML of another kind than PubMed's, EndNote's, JATS or BioC",
            USE_JSON_LINES,
        ),
        _ => None,
    }
}

fn detect_json(text: &str, lines: &[&str]) -> Detection {
    let starts_with_bracket = |text: &str, bracket: char, next: &[char]| {
        text.trim_start()
            .strip_prefix(bracket)
            .is_some_and(|rest| rest.trim_start().starts_with(next))
    };
    let is_record =
        |line: &&str| starts_with_bracket(line, '{', &['"']) && line.trim_end().ends_with('}');
    let is_array = starts_with_bracket(text, '[', &['{']) || text.trim_end() == "[]";
    let is_object = starts_with_bracket(text, '{', &['"']);
    let has_object = is_object || lines.iter().any(|line| line.starts_with('{'));
    if (is_array || has_object) && text.contains("\"infons\"") {
        Some(Ok(InputFormat::BiocJson))
    } else if is_array {
        reject_format("a JSON array", "put each record on a line of its own, as jq -c '.[]' does")
    } else if lines.iter().any(|line| line.starts_with('{') && is_record(line)) {
        Some(Ok(InputFormat::Jsonl))
    } else if is_object && lines.get(1).is_some_and(|line| line.trim_start().starts_with('"')) {
        reject_format(
            "JSON spread over several lines",
            "put each record on one line, as jq -c does",
        )
    } else {
        is_object.then_some(Ok(InputFormat::Jsonl))
    }
}

fn detect_annotations(lines: &[&str]) -> Detection {
    let is_conllu_comment = |line: &str| {
        ["# newdoc", "# sent_id", "# global.columns"].iter().any(|prefix| line.starts_with(prefix))
    };
    if lines.iter().any(|line| pubtator::is_text_line(line)) {
        Some(Ok(InputFormat::PubTator))
    } else if lines.iter().any(|line| is_conllu_comment(line) || conllu::is_first_word(line)) {
        Some(Ok(InputFormat::Conllu))
    } else {
        None
    }
}

fn detect_citations(text: &str, lines: &[&str]) -> Detection {
    let is_tagged =
        |dialect: &Dialect| lines.iter().any(|line| dialect.is_record_start(line.as_bytes()));
    if let Some(dialect) = [Dialect::Medline, Dialect::Ris].into_iter().find(is_tagged) {
        return Some(Ok(dialect.format()));
    }
    let dialects = [Dialect::Ovid, Dialect::WebOfScience, Dialect::Cochrane, Dialect::EndNote];
    // JabRef and Zotero put comments above the first entry.
    let uncommented_lines =
        text.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && !line.starts_with('%'));
    let is_bibtex = || {
        uncommented_lines.take(MAX_PROBE_LINES).any(|line| bibtex::is_entry_start(line.as_bytes()))
    };
    detect_export(text, &dialects)
        .or_else(|| is_bibtex().then_some(Ok(InputFormat::BibTex)))
        .or_else(|| is_pubmed_text(text).then_some(Ok(InputFormat::PubMedText)))
}

/// Detects a record's first line with a field below it. A long search strategy may precede them.
fn detect_export(text: &str, dialects: &[Dialect]) -> Detection {
    let lines: Vec<&str> =
        text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
    let detect_dialect = |&dialect: &Dialect| {
        let start = lines.iter().position(|line| dialect.is_record_start(line.as_bytes()))?;
        let below = &lines[start + 1..lines.len().min(start + 1 + MAX_PROBE_LINES)];
        // Ovid and Cochrane also number the records of their RIS.
        if below.iter().any(|line| Dialect::Ris.is_record_start(line.as_bytes())) {
            return Some(InputFormat::Ris);
        }
        let is_ovid_label = |line: &str| {
            ["Unique Identifier", "Accession Number", "Title"].contains(&line.trim_end())
        };
        let has_fields = match dialect {
            Dialect::Ovid => {
                below.iter().any(|line| is_ovid_label(line) || dialect.parse_field(line).is_some())
            }
            // A line of prose may start with "PT ", so a title must follow.
            Dialect::WebOfScience => {
                below.first().is_some_and(|line| dialect.parse_field(line).is_some())
                    && (text.starts_with("FN ")
                        || lines[start..].iter().any(|line| line.starts_with("TI ")))
            }
            _ => below.first().is_some_and(|line| dialect.parse_field(line).is_some()),
        };
        has_fields.then(|| dialect.format())
    };
    dialects.iter().find_map(detect_dialect).map(Ok)
}

fn detect_csv(lines: &[&str]) -> Detection {
    lines.iter().any(|line| csv::is_header(line)).then_some(Ok(InputFormat::Csv))
}

fn detect_by_extension(extension: &str, is_empty: bool) -> Detection {
    match extension {
        "jsonl" | "ndjson" => Some(Ok(InputFormat::Jsonl)),
        "json" if is_empty => Some(Ok(InputFormat::Jsonl)),
        "pubtator" => Some(Ok(InputFormat::PubTator)),
        "conllu" => Some(Ok(InputFormat::Conllu)),
        "xml" if is_empty => Some(Ok(InputFormat::PubMedXml)),
        "csv" | "tsv" => Some(Ok(InputFormat::Csv)),
        "nbib" => Some(Ok(InputFormat::Medline)),
        "ris" => Some(Ok(InputFormat::Ris)),
        "nxml" => Some(Ok(InputFormat::Jats)),
        "pdf" => Some(Ok(InputFormat::Pdf)),
        "enw" => Some(Ok(InputFormat::EndNote)),
        "ciw" => Some(Ok(InputFormat::WebOfScience)),
        "bib" => Some(Ok(InputFormat::BibTex)),
        "html" | "htm" | "xhtml" => Some(Ok(InputFormat::Html)),
        "xlsx" | "xlsm" | "ods" => Some(Ok(InputFormat::Spreadsheet)),
        "docx" => Some(Ok(InputFormat::Docx)),
        "zip" => Some(Ok(InputFormat::Zip)),
        "mht" | "mhtml" => reject_format("a web archive", "save the page as HTML"),
        "tar" | "tgz" => Some(Ok(InputFormat::Tar)),
        _ => None,
    }
}

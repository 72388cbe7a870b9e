//! Reads delimited text, and the lists of papers in it or in a sheet.

mod data_table;
mod identity;
mod rows;

use self::data_table::SEPARATORS;
pub(crate) use self::data_table::is_data_table;
#[cfg(feature = "office")]
pub(crate) use self::data_table::{may_list_papers, report_missing_header};
use self::identity::{IdentityColumns, normalize_id};
use self::rows::{Row, RowReader};
use super::citation::Citation;
use super::grid::is_data_header;
use super::input::Input;
use super::lines::LineReader;
use super::source::{LoadedRecords, ReadContext, RecordResult, RecordSource};
use crate::common::text::format_excerpt;
use crate::error::{ReadError, SourceLocation};

/// The header must be among this many non-empty lines; a title and notes may precede it.
const MAX_PROBE_LINES: usize = 12;
const MAX_NAME_BYTES: usize = 64;
/// The accepted names of each column in priority order, normalized by [`normalize_name`].
const ID: &[&str] =
    &["id", "pmid", "pubmedid", "documentid", "docid", "paperid", "recordid", "doi"];
/// Parts of the normalized names of columns that hold variants.
const VARIANT_WORDS: [&str; 9] =
    ["variant", "mutation", "hgvs", "dna", "protein", "change", "allele", "snp", "rsid"];
/// In Web of Science's exports, the column `ID` holds keywords.
const WEB_OF_SCIENCE_ID: &[&str] = &["pm", "di", "ut"];
const TITLE: &[&str] =
    &["title", "articletitle", "documenttitle", "papertitle", "primarytitle", "ti"];
const ABSTRACT: &[&str] = &["abstract", "abstracttext", "abstractnote", "abstracts", "ab"];
const TEXT: &[&str] = &["text", "fulltext", "body"];
/// The values, in any letter case, that denote a missing cell or a spreadsheet error.
#[rustfmt::skip]
const MISSING: &[&str] = &[
    "", "-", "NA", "N/A", "<NA>", "NaN", "NULL", "None", "[No abstract available]", "#N/A",
    "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
];

/// The start of the decision table that a report exports.
const DECISIONS_HEADER: &[u8] = b"\"document\",\"decision\"";
/// The starts of the tables in the `tsv`, `variants` and `variants-tsv` output formats.
const RESULT_HEADERS: [&str; 3] = [
    "document\ttype\tassertion\t",
    "paper,gene,variant,location,dna_change,protein_change,",
    "paper\tgene\tvariant\tlocation\tdna_change\tprotein_change\t",
];

/// The separator and the column indices of a table.
struct Header {
    separator: char,
    names: Vec<String>,
    /// The id columns. A row's id is its first non-missing value among them.
    ids: Vec<usize>,
    title: Option<usize>,
    texts: Vec<usize>,
    identity: IdentityColumns,
}

impl Header {
    /// Parses `line` with the separator that yields the most known column names.
    fn parse(line: &str) -> Option<Self> {
        let parse_with =
            |separator| Self::from_cells(&rows::split_line(line, separator)?, separator);
        SEPARATORS.into_iter().filter_map(parse_with).max_by_key(Self::count_known_columns)
    }

    /// Returns `None` unless `cells` name a column of text, or of titles beside no genetic data.
    fn from_cells(cells: &[String], separator: char) -> Option<Self> {
        let names: Vec<String> = cells.iter().map(|name| normalize_name(name)).collect();
        let find_column = |name: &&str| names.iter().position(|candidate| candidate == name);
        let id_names = if find_column(&"ut").is_some() { WEB_OF_SCIENCE_ID } else { ID };
        let ids = id_names.iter().filter_map(find_column).collect();
        let title = TITLE.iter().find_map(find_column);
        let texts: Vec<usize> = [ABSTRACT, TEXT]
            .iter()
            .filter_map(|aliases| aliases.iter().find_map(find_column))
            .collect();
        // A list of papers may note each one's gene.
        let has_variants =
            || names.iter().any(|name| VARIANT_WORDS.iter().any(|word| name.contains(word)));
        let has_pubmed_ids = ["pmid", "pubmedid"].iter().any(|name| find_column(name).is_some());
        let lists_papers = !texts.is_empty()
            || title.is_some() && (!names_data(cells) || has_pubmed_ids && !has_variants());
        let identity = IdentityColumns::new(&names);
        lists_papers.then_some(Self { separator, names, ids, title, texts, identity })
    }

    /// Returns whether it names at least two known columns, and no name is a sentence.
    fn is_certain(&self) -> bool {
        self.count_known_columns() > 1 && self.names.iter().all(|name| name.len() <= MAX_NAME_BYTES)
    }

    /// Returns whether `row` is empty, or repeats the header as in concatenated files.
    fn skips_row(&self, row: &Row) -> bool {
        let is_header = row.cells.len() == self.names.len()
            && row.cells.iter().zip(&self.names).all(|(cell, name)| normalize_name(cell) == *name);
        is_header || !row.cells.iter().any(|cell| has_text(cell))
    }

    fn warn_without_abstracts(&self, first_row: &Row, context: &mut ReadContext) {
        if self.texts.is_empty() {
            let message = "no column is named abstract or text; only titles are read";
            context
                .warnings
                .push(SourceLocation::new(first_row.line, None).report_warning(message));
        }
    }

    fn count_known_columns(&self) -> usize {
        self.ids.len() + usize::from(self.title.is_some()) + self.texts.len()
    }
}

fn normalize_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Returns whether `line` names at least two known columns and is not a sentence.
pub(crate) fn is_header(line: &str) -> bool {
    !line.trim_end().ends_with('.') && Header::parse(line).is_some_and(|header| header.is_certain())
}

fn names_data(cells: &[String]) -> bool {
    is_data_header(cells.iter().map(String::as_str))
}

/// Opens delimited text as a list of papers, or else as one table of data.
pub(crate) fn open_csv(
    input: Input,
    context: &ReadContext,
) -> Result<Box<dyn RecordSource>, ReadError> {
    if input.head().starts_with(DECISIONS_HEADER) {
        let (format, advice) = ("a table of decisions", "export the report's training file");
        return Err(ReadError::Unsupported { format, advice });
    }
    if RESULT_HEADERS.iter().any(|header| input.head().starts_with(header.as_bytes())) {
        let (format, advice) = ("a table of extraction results", "save results as JSON Lines");
        return Err(ReadError::Unsupported { format, advice });
    }
    let head = String::from_utf8_lossy(input.head()).into_owned();
    let lines = head.split(['\n', '\r']).filter(|line| has_text(line));
    let lines: Vec<&str> = lines.take(MAX_PROBE_LINES).collect();
    // Below a header of data, a cell such as the blood group "AB" is no column name.
    let is_data_line = |line: &str| {
        SEPARATORS
            .into_iter()
            .filter_map(|separator| rows::split_line(line, separator))
            .any(|cells| names_data(&cells))
    };
    let first_header =
        lines.iter().find(|line| Header::parse(line).is_some() || is_data_line(line));
    let lists_papers = lines.iter().any(|line| is_header(line))
        || first_header.is_some_and(|line| Header::parse(line).is_some());
    if lists_papers || lines.is_empty() {
        return Ok(Box::new(CsvReader::new(input, &head, &lines)?));
    }
    let (input, records) = data_table::read_table(input, &lines, context);
    Ok(Box::new(LoadedRecords::new(input, records)))
}

/// Returns a record for each row of `grid`, or `None` if it has no header of a list of papers.
#[cfg(feature = "office")]
pub(crate) fn read_paper_sheet(
    grid: &super::grid::Grid,
    context: &mut ReadContext,
) -> Option<Vec<RecordResult>> {
    let mut rows = grid.rows().map(|cells| {
        let mut row = Row { line: cells[0].rows.start + 1, cells: Vec::new() };
        for cell in
            cells.iter().take_while(|cell| cell.columns.start < super::table::MAX_TABLE_COLUMNS)
        {
            row.cells.resize(cell.columns.start, String::new());
            row.cells.push(cell.text.clone());
        }
        row
    });
    let parse_header = |row: Row| Header::from_cells(&row.cells, '\t').filter(Header::is_certain);
    let header = rows.by_ref().take(MAX_PROBE_LINES).find_map(parse_header)?;
    let mut records = Vec::new();
    for mut row in rows {
        // A sheet has no trailing empty cells, and may have notes beside its table.
        row.cells.resize(header.names.len(), String::new());
        if !header.skips_row(&row) {
            if records.is_empty() {
                header.warn_without_abstracts(&row, context);
            }
            records.push(parse_row(&row, &header, context));
        }
    }
    Some(records)
}

struct CsvReader {
    rows: RowReader,
    header: Option<Header>,
    has_rows: bool,
}

impl CsvReader {
    /// `head` is the start of `input`, and `first_lines` are its first lines with text.
    fn new(mut input: Input, head: &str, first_lines: &[&str]) -> Result<Self, ReadError> {
        // A title row may be the single word "Abstracts", so a header with two known names has
        // priority.
        let full_header = first_lines.iter().find(|line| is_header(line));
        let requires_two_names = full_header.is_some();
        // Excel's "Macintosh" files end rows with CR, and may have LF within cells.
        let after = full_header.and_then(|line| head.split_once(line)?.1.strip_prefix('\r'));
        if after.is_some_and(|rest| !rest.trim_start_matches('\r').starts_with('\n')) {
            input.line_terminator = b'\r';
        }
        let (mut lines, mut probed_line_count, mut header) = (LineReader::new(input), 0, None);
        while header.is_none() && probed_line_count < MAX_PROBE_LINES && lines.advance() {
            let line = String::from_utf8_lossy(lines.bytes());
            probed_line_count += usize::from(has_text(&line));
            header = Header::parse(&line).filter(|_| !requires_two_names || is_header(&line));
        }
        if header.is_none() && probed_line_count > 0 && !lines.input.has_failed() {
            return Err(data_table::report_missing_header());
        }
        Ok(Self { rows: RowReader::new(lines), header, has_rows: false })
    }
}

fn has_text(line: &str) -> bool {
    line.contains(char::is_alphanumeric)
}

impl RecordSource for CsvReader {
    fn next(&mut self, context: &mut ReadContext) -> Option<RecordResult> {
        let header = self.header.as_ref()?;
        loop {
            let row = match self.rows.next(header.separator) {
                Some(Ok(row)) => row,
                Some(Err(error)) => return Some(Err(error)),
                None if std::mem::replace(&mut self.has_rows, true) => return None,
                None => {
                    context.warnings.push(
                        self.rows.lines.location(None).report_warning("the table has no paper"),
                    );
                    return None;
                }
            };
            if header.skips_row(&row) {
                continue;
            }
            if !std::mem::replace(&mut self.has_rows, true) {
                header.warn_without_abstracts(&row, context);
            }
            return Some(parse_row(&row, header, context));
        }
    }

    fn input_mut(&mut self) -> &mut Input {
        &mut self.rows.lines.input
    }
}

fn parse_row(
    Row { line, cells }: &Row,
    header: &Header,
    context: &mut ReadContext,
) -> RecordResult {
    let get_cell = |column: &usize| {
        let cell = cells.get(*column)?.trim();
        (!MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(cell))).then_some(cell)
    };
    let id = header.ids.iter().filter_map(get_cell).find_map(|cell| {
        let id = normalize_id(cell);
        if id.is_none() {
            let message = format!(
                "the id {} was rounded by a spreadsheet and is ignored; format the column as text",
                format_excerpt(cell)
            );
            context.warnings.push(SourceLocation::new(*line, None).report_warning(message));
        }
        id
    });
    let title = header.title.as_ref().and_then(get_cell).unwrap_or_default().to_owned();
    let abstracts: Vec<String> = header.texts.iter().filter_map(get_cell).map(Into::into).collect();

    // Trailing empty cells are ignored, in rows and in the header.
    let width = header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let is_long = cells.iter().skip(header.names.len()).any(|cell| !cell.trim().is_empty());
    let is_short = cells.len() < width && title.is_empty() && abstracts.is_empty();
    if is_long || is_short {
        let (actual, separator) = (cells.len(), header.separator);
        return Err(SourceLocation::new(*line, id.as_deref()).report_expected(format!(
            "{width} cells, not {actual}; a cell that holds {separator:?} or a line break needs quotes"
        )));
    }
    let id = id.unwrap_or_else(|| format!("{}:{line}", context.stem));
    let mut citation = Citation { id, title, abstracts, ..Citation::default() };
    header.identity.read_row(&mut citation, |column| get_cell(&column));
    Ok(citation.into_document())
}

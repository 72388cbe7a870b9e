//! Reads delimited text that is a table of data, rather than a list of papers.

use super::rows::{RowReader, split_line};
use crate::error::{ReadError, SourceLocation};
use crate::read::grid::{CellCounter, Grid, GridCell, is_data_header};
use crate::read::input::Input;
use crate::read::lines::LineReader;
use crate::read::outline::OutlineBuilder;
use crate::read::source::{ReadContext, RecordResult};

/// In ascending order of priority.
pub(super) const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];
/// The first line in which Excel accepts the separator's declaration.
const DECLARATION: &str = "sep=";
/// A cell of this size may be an abstract.
const MIN_ABSTRACT_BYTES: usize = 400;
const MAX_HEADER_ROW: usize = 12;

/// Returns the separator that gives most of `lines` the same number of cells, with that number and
/// the number of those lines.
fn detect_separator(lines: &[&str]) -> (char, usize, usize) {
    let measure = |separator: char| {
        let rows = lines.iter().filter_map(|line| split_line(line, separator));
        let widths: Vec<usize> = rows.map(|cells| cells.len()).filter(|&width| width > 1).collect();
        let count_lines = |width: usize| widths.iter().filter(|&&other| other == width).count();
        let best =
            widths.iter().map(|&width| (count_lines(width), width)).max().unwrap_or_default();
        (separator, best.1, best.0)
    };
    let candidates = SEPARATORS.into_iter().map(measure);
    // Cells may hold commas and semicolons, but tabs that align are separators.
    let get_rank = |&(separator, width, line_count): &(char, usize, usize)| {
        (line_count, separator == '\t' && width > 1, width)
    };
    candidates.max_by_key(get_rank).unwrap_or((',', 0, 0))
}

/// Returns whether `lines`, the first of a file of any name, are a table of genetic data.
pub(crate) fn is_data_table(lines: &[&str]) -> bool {
    let (separator, width, line_count) = detect_separator(lines);
    let is_header = |line: &&str| {
        // In prose a space follows each comma.
        let cells = split_line(line, separator).unwrap_or_default();
        cells.len() == width
            && cells.iter().all(|cell| !cell.starts_with(' '))
            && is_data_header(cells.iter().map(String::as_str))
    };
    width > 2 && line_count > 1 && line_count == lines.len() && lines.first().is_some_and(is_header)
}

/// Reads `input`, which starts with `first_lines`. Returns the table and the errors of its rows.
pub(super) fn read_table(
    input: Input,
    first_lines: &[&str],
    context: &ReadContext,
) -> (Input, Vec<RecordResult>) {
    let declared =
        first_lines.first().and_then(|line| line.strip_prefix(DECLARATION)?.parse().ok());
    let separator = declared.unwrap_or_else(|| detect_separator(first_lines).0);
    let mut rows = RowReader::new(LineReader::new(input));
    let mut records = Vec::new();
    let table =
        read_grid(&mut rows, separator, declared.is_some(), &mut records).and_then(|grid| {
            if grid.cells.len() < 2 || may_list_papers(&grid) {
                return Err(report_missing_header());
            }
            let mut outline = OutlineBuilder::new();
            grid.add_to(&mut outline)?;
            outline.into_document(&context.stem, "table")
        });
    records.push(table);
    (rows.lines.input, records)
}

fn read_grid(
    rows: &mut RowReader,
    separator: char,
    has_declaration: bool,
    errors: &mut Vec<RecordResult>,
) -> Result<Grid, ReadError> {
    /// A file with more malformed rows has another encoding or format.
    const MAX_ROW_ERRORS: usize = 100;
    let (mut grid, mut counter) = (Grid::default(), CellCounter::default());
    let rows = std::iter::from_fn(|| rows.next(separator)).skip(usize::from(has_declaration));
    for (row_index, row) in rows.enumerate() {
        match row {
            Ok(row) => {
                for (column, text) in row.cells.iter().enumerate() {
                    grid.cells.extend(counter.create_cell(row_index, column, text)?);
                }
            }
            Err(_) if errors.len() == MAX_ROW_ERRORS => {
                let (subject, limit) = ("the table", MAX_ROW_ERRORS);
                return Err(ReadError::OverLimit { subject, limit, unit: "malformed rows" });
            }
            Err(error) => errors.push(Err(error)),
        }
    }
    Ok(grid)
}

/// Returns whether most rows hold a text as long as an abstract, under no header of genetic data.
/// Such rows are different papers, and must not share a document.
pub(crate) fn may_list_papers(grid: &Grid) -> bool {
    let has_abstract =
        |row: &&[_]| row.iter().any(|cell: &GridCell| cell.text.len() >= MIN_ABSTRACT_BYTES);
    let abstract_count = grid.rows().filter(has_abstract).count();
    let mut first_rows = grid.rows().take(MAX_HEADER_ROW);
    abstract_count > 1
        && abstract_count * 2 > grid.rows().count()
        && !first_rows.any(|row| is_data_header(row.iter().map(|cell| &*cell.text)))
}

pub(crate) fn report_missing_header() -> ReadError {
    let expected = "a header row that names the columns id, title and abstract";
    SourceLocation::new(1, None).report_expected(expected)
}

//! Reads the cells of `.xlsx` and `.xls` workbooks.

use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, Xls, XlsError, XlsOptions, Xlsx, XlsxError};

use super::shared_strings::Superscripts;
use crate::common::text::format_excerpt;
use crate::error::ReadError;
use crate::limits::MAX_CELLS;
use crate::read::grid::{CellCounter, Grid};
use crate::read::input::SeekableStream;
use crate::read::package::Package;

const FORMAT_NAME: &str = "Excel file";
const MAX_SHEETS: usize = 1000;
/// Excel keeps this many digits after a number's first.
const FRACTION_DIGITS: usize = 14;
/// Smaller numbers, such as p-values, are written with an exponent.
const MIN_DECIMAL: f64 = 1e-4;
const MAX_DECIMAL: f64 = 1e15;
/// An `.xls` sheet is held with its empty cells, which may outnumber the others by this factor.
const MAX_SPARSITY: usize = 5;
/// The streams that identify other files with the container of `.xls`, with their names and advice.
const OTHER_STREAMS: [(&str, &str, &str); 3] = [
    ("EncryptedPackage", "a password-protected Word or Excel file", "save it without a password"),
    ("WordDocument", "a Word 97-2003 file", "save it as .docx"),
    ("PowerPoint Document", "a PowerPoint file", "save it as PDF"),
];

type Sheets = Vec<Result<Grid, ReadError>>;

pub(super) fn read_xlsx(mut package: Package) -> Result<Sheets, ReadError> {
    package.check_unpacked_size()?;
    let superscripts = Superscripts::from_xlsx(&mut package).unwrap_or_default();
    let mut workbook = Xlsx::new(package.into_stream())
        .map_err(|error| ReadError::report_corrupt(FORMAT_NAME, error))?;
    if workbook.sheets_metadata().len() > MAX_SHEETS {
        let (subject, limit) = ("the workbook", MAX_SHEETS);
        return Err(ReadError::OverLimit { subject, limit, unit: "sheets" });
    }
    let (mut sheets, mut counter) = (Vec::new(), CellCounter::default());
    for name in workbook.sheet_names() {
        match read_sheet(&mut workbook, &name, &superscripts, &mut counter) {
            Ok(grid) => sheets.push(Ok(grid)),
            Err(SheetError::Limit(error)) => return Err(error),
            // A chart has no cells.
            Err(SheetError::Syntax(XlsxError::NotAWorksheet(_))) => {}
            Err(SheetError::Syntax(error)) => {
                let cause = format!("sheet {}: {error}", format_excerpt(&name));
                sheets.push(Err(ReadError::report_corrupt(FORMAT_NAME, cause)));
            }
        }
    }
    Ok(sheets)
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum SheetError {
    Limit(#[from] ReadError),
    Syntax(#[from] XlsxError),
}

fn read_sheet(
    workbook: &mut Xlsx<SeekableStream>,
    name: &str,
    superscripts: &Superscripts,
    counter: &mut CellCounter,
) -> Result<Grid, SheetError> {
    let mut grid = Grid { name: name.to_owned(), ..Grid::default() };
    let mut reader = workbook.worksheet_cells_reader(name)?;
    while let Some(cell) = reader.next_cell()? {
        let (row, column) = cell.get_position();
        let value = cell.get_value().clone().into();
        let cell = counter.create_cell(row as usize, column as usize, &format_value(&value))?;
        grid.cells.extend(cell.map(|cell| superscripts.render_cell(cell, &value)));
    }
    drop(reader);
    merge_cells(&mut grid, &workbook.merge_cells_by_sheet_name(name)?);
    Ok(grid)
}

pub(super) fn read_xls(bytes: Vec<u8>) -> Result<Sheets, ReadError> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS * MAX_SPARSITY;
    // The decoder does not check the length of every record, and may panic on a short one.
    let mut workbook =
        std::panic::catch_unwind(|| Xls::new_with_options(Cursor::new(&bytes), options))
            .map_err(|_| ReadError::report_corrupt(FORMAT_NAME, "a record is too short"))?
            .map_err(|error| describe_xls_error(&error, &bytes))?;
    let superscripts = Superscripts::from_xls(&bytes).unwrap_or_default();
    let (mut sheets, mut counter) = (Vec::new(), CellCounter::default());
    for name in workbook.sheet_names() {
        let Ok(range) = workbook.worksheet_range(&name) else { continue };
        let merges = workbook.merge_cells_by_sheet_name(&name).unwrap_or_default();
        let mut grid = Grid { name, ..Grid::default() };
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let (row, column) = (top as usize + row, left as usize + column);
            let cell = counter.create_cell(row, column, &format_value(value))?;
            grid.cells.extend(cell.map(|cell| superscripts.render_cell(cell, value)));
        }
        merge_cells(&mut grid, &merges);
        sheets.push(Ok(grid));
    }
    Ok(sheets)
}

fn describe_xls_error(error: &XlsError, bytes: &[u8]) -> ReadError {
    let has_stream = |name: &str| {
        let name: Vec<u8> = name.encode_utf16().flat_map(u16::to_le_bytes).collect();
        memchr::memmem::find(bytes, &name).is_some()
    };
    let other_format = match error {
        XlsError::Password => Some(OTHER_STREAMS[0]),
        _ => OTHER_STREAMS.into_iter().find(|(name, ..)| has_stream(name)),
    };
    match other_format {
        Some((_, format, advice)) => ReadError::Unsupported { format, advice },
        None => ReadError::report_corrupt(FORMAT_NAME, error),
    }
}

/// Sorts the cells of `grid`, and extends the first cell of each merged region over the region.
fn merge_cells(grid: &mut Grid, regions: &[Dimensions]) {
    grid.cells.sort_by_key(|cell| (cell.rows.start, cell.columns.start));
    grid.cells.dedup_by_key(|cell| (cell.rows.start, cell.columns.start));
    for Dimensions { start, end } in regions {
        let position = (start.0 as usize, start.1 as usize);
        let index = grid
            .cells
            .binary_search_by_key(&position, |cell| (cell.rows.start, cell.columns.start));
        if let Ok(index) = index {
            let cell = &mut grid.cells[index];
            cell.rows.end = cell.rows.end.max(end.0 as usize + 1);
            cell.columns.end = cell.columns.end.max(end.1 as usize + 1);
        }
    }
}

fn format_value(value: &Data) -> String {
    match value {
        Data::Float(number) => format_number(*number),
        Data::DateTime(date) if date.is_duration() => format_number(date.as_f64()),
        Data::DateTime(date) => match date.to_ymd_hms_milli() {
            (_, _, _, hour, minute, ..) if date.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
        },
        Data::Bool(flag) => flag.to_string().to_uppercase(),
        Data::Error(_) => String::new(),
        value => value.to_string(),
    }
}

pub(super) fn format_number(number: f64) -> String {
    let rounded: f64 = format!("{number:.FRACTION_DIGITS$e}").parse().unwrap_or(number);
    match rounded == 0.0 || (MIN_DECIMAL..MAX_DECIMAL).contains(&rounded.abs()) {
        true => rounded.to_string(),
        false => format!("{rounded:e}"),
    }
}

//! Reads spreadsheets and Word files.

mod biff;
mod docx;
mod excel;
mod ods;
mod runs;
mod shared_strings;

pub(crate) use self::docx::read_docx;
use super::csv::{may_list_papers, read_paper_sheet, report_missing_header};
use super::grid::Grid;
use super::input::Input;
use super::outline::OutlineBuilder;
use super::package::{EXCEL_PART, Package};
use super::source::{ReadContext, RecordResult};
use crate::common::text::format_excerpt;
use crate::error::ReadError;

/// What spreadsheet programs call a new sheet, before its number.
#[rustfmt::skip]
const DEFAULT_SHEET_NAMES: &[&str] =
    &["Sheet", "Tabelle", "Feuil", "Feuille", "Hoja", "Foglio", "Blad", "Planilha", "Folha"];

/// Reads an `.xlsx` or `.ods` workbook.
pub(crate) fn read_workbook(
    package: Package,
    context: &mut ReadContext,
) -> Result<Vec<RecordResult>, ReadError> {
    let sheets = match package.find_part(EXCEL_PART) {
        Some(_) => excel::read_xlsx(package)?,
        None => ods::read_ods(package)?,
    };
    Ok(convert_sheets(sheets, context))
}

/// Reads an `.xls` workbook.
pub(crate) fn read_legacy_workbook(
    input: &mut Input,
    context: &mut ReadContext,
) -> Result<Vec<RecordResult>, ReadError> {
    Ok(convert_sheets(excel::read_xls(input.read_binary()?)?, context))
}

/// Returns one document with the tables of all `sheets`, and one for each row of a list of papers.
fn convert_sheets(
    sheets: Vec<Result<Grid, ReadError>>,
    context: &mut ReadContext,
) -> Vec<RecordResult> {
    let (mut outline, mut records) = (OutlineBuilder::new(), Vec::new());
    for sheet in sheets {
        let Ok(mut grid) = sheet.map_err(|error| records.push(Err(error))) else { continue };
        // The name is a caption of each table.
        grid.name = format_excerpt(&grid.name);
        let name = grid.name.clone();
        let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        if DEFAULT_SHEET_NAMES.contains(&prefix) {
            grid.name.clear();
        }
        let sheet_records = read_paper_sheet(&grid, context).unwrap_or_else(|| {
            let result = if may_list_papers(&grid) {
                Err(report_missing_header())
            } else {
                grid.add_to(&mut outline)
            };
            Vec::from_iter(result.err().map(Err))
        });
        records.extend(sheet_records.into_iter().map(|record| {
            record.map_err(|cause| ReadError::InMember {
                name: format!("sheet {name}"),
                cause: Box::new(cause),
            })
        }));
    }
    let tables = outline.into_document(&context.stem, "workbook");
    if tables.is_ok() || records.is_empty() {
        records.insert(0, tables);
    }
    records
}

//! Reads the cells of an OpenDocument spreadsheet, with their spans and without expanding blanks.

use rustc_hash::FxHashSet;

use super::excel::format_number;
use crate::error::ReadError;
use crate::read::grid::{CellCounter, Grid};
use crate::read::package::Package;
use crate::read::xml::{Element, Node};

const FORMAT_NAME: &str = "OpenDocument spreadsheet";

pub(super) fn read_ods(mut package: Package) -> Result<Vec<Result<Grid, ReadError>>, ReadError> {
    let manifest = package.read_part("META-INF/manifest.xml")?;
    if manifest.is_some_and(|part| memchr::memmem::find(&part.bytes, b"encryption-data").is_some())
    {
        let (format, advice) = ("a password-protected spreadsheet", "save it without a password");
        return Err(ReadError::Unsupported { format, advice });
    }
    let report_missing = || ReadError::report_corrupt(FORMAT_NAME, "it has no sheets");
    let part = package.read_part("content.xml")?.ok_or_else(report_missing)?;
    let content = Element::parse(&part, None, &mut Vec::new())
        .map_err(|error| ReadError::report_corrupt(FORMAT_NAME, error))?;
    let body = content.child("body").and_then(|body| body.child("spreadsheet"));
    let mut reader = SheetReader {
        superscript_styles: list_superscript_styles(&content),
        ..SheetReader::default()
    };
    let mut sheets = Vec::new();
    for table in body.ok_or_else(report_missing)?.children("table") {
        let name = table.local_attribute("name").unwrap_or_default().into_owned();
        let mut grid = Grid { name, ..Grid::default() };
        reader.add_rows(table, &mut 0, &mut grid)?;
        sheets.push(Ok(grid));
    }
    Ok(sheets)
}

fn list_superscript_styles(content: &Element) -> FxHashSet<String> {
    let is_raised = |style: &&Element| {
        let position =
            style.child("text-properties").and_then(|text| text.local_attribute("text-position"));
        position.is_some_and(|position| {
            position.starts_with("super") || position.starts_with(|c| ('1'..='9').contains(&c))
        })
    };
    let styles = content.children("automatic-styles").flat_map(Element::elements).filter(is_raised);
    styles.filter_map(|style| style.local_attribute("name")).map(Into::into).collect()
}

#[derive(Default)]
struct SheetReader {
    superscript_styles: FxHashSet<String>,
    counter: CellCounter,
}

impl SheetReader {
    /// Adds the rows in and below `parent`, and advances `row_index`.
    fn add_rows(
        &mut self,
        parent: &Element,
        row_index: &mut usize,
        grid: &mut Grid,
    ) -> Result<(), ReadError> {
        for row in parent.elements() {
            match row.name() {
                "table-row" => {}
                "table-header-rows" | "table-row-group" | "table-rows" => {
                    self.add_rows(row, row_index, grid)?;
                    continue;
                }
                _ => continue,
            }
            let cells = self.list_cells(row);
            let end = *row_index + parse_count(row, "number-rows-repeated");
            // A run of empty rows may be a million long.
            for index in (*row_index..end).take_while(|_| !cells.is_empty()) {
                for (columns, [height, width], text) in &cells {
                    for column in columns.clone() {
                        if let Some(mut cell) = self.counter.create_cell(index, column, text)? {
                            (cell.rows.end, cell.columns.end) = (index + height, column + width);
                            grid.cells.push(cell);
                        }
                    }
                }
            }
            *row_index = end;
        }
        Ok(())
    }

    /// Returns each non-blank cell's columns, in which it is repeated, its spans and its text.
    fn list_cells(&self, row: &Element) -> Vec<(std::ops::Range<usize>, [usize; 2], String)> {
        let (mut cells, mut column) = (Vec::new(), 0);
        for cell in row.elements() {
            let columns = column..column + parse_count(cell, "number-columns-repeated");
            column = columns.end;
            let mut content = Element::new("td");
            cell.children("p")
                .for_each(|paragraph| content.push_element(self.convert_text(paragraph, "p")));
            // The text that is shown may be rounded, as a p-value of 3e-8 is to "0.00".
            let number = cell.local_attribute("value").and_then(|value| value.parse().ok());
            let text = match (number, cell.local_attribute("date-value")) {
                (Some(number), _) => format_number(number),
                (_, Some(date)) => date.split('T').next().unwrap_or_default().to_owned(),
                _ => content.cell_text(),
            };
            if cell.name() == "table-cell" && !text.trim().is_empty() {
                let spans = ["number-rows-spanned", "number-columns-spanned"];
                cells.push((columns, spans.map(|name| parse_count(cell, name)), text));
            }
        }
        cells
    }

    /// Converts a paragraph or span to an XHTML element called `name`.
    fn convert_text(&self, source: &Element, name: &'static str) -> Element<'static> {
        let mut target = Element::new(name);
        for node in source.nodes() {
            match node {
                Node::Text(text) => target.push_text(text),
                Node::Element(child) if matches!(child.name(), "s" | "tab" | "line-break") => {
                    target.push_text(" ");
                }
                Node::Element(child) => {
                    let style = child.local_attribute("style-name");
                    let is_raised =
                        style.is_some_and(|style| self.superscript_styles.contains(&*style));
                    target.push_element(
                        self.convert_text(child, if is_raised { "sup" } else { "span" }),
                    );
                }
            }
        }
        target
    }
}

/// Returns the positive number in the attribute `name`, which is 1 by default.
fn parse_count(element: &Element, name: &str) -> usize {
    let count = element.local_attribute(name).and_then(|count| count.parse::<u32>().ok());
    count.unwrap_or(1).max(1) as usize
}

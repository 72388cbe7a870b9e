//! Prints the elements of each PDF file named on the command line, one per line.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use genolit_pdf::{Element, Text, read_article};

fn main() -> Result<(), Box<dyn Error>> {
    let mut output = BufWriter::new(io::stdout().lock());
    for path in std::env::args_os().skip(1) {
        let article = read_article(std::fs::read(path)?)?;
        writeln!(output, "doi\t\t{}", article.doi.unwrap_or_default())?;
        for warning in article.warnings {
            writeln!(output, "warning\t{}\t{}", warning.page, warning.defect)?;
        }
        let mut print = |kind: &str, text: &Text| {
            let mut string = text.string.clone();
            text.superscripts.iter().rev().for_each(|range| string.insert(range.start, '^'));
            writeln!(output, "{kind}\t{}\t{string}", text.page)
        };
        for element in &article.elements {
            match element {
                Element::Title(text) => print("title", text)?,
                Element::Abstract(text) => print("abstract", text)?,
                Element::Heading(text) => print("heading", text)?,
                Element::Subheading(text) => print("subheading", text)?,
                Element::Paragraph(text) => print("paragraph", text)?,
                Element::Caption(text) => print("caption", text)?,
                Element::Table(table) => {
                    table.caption.iter().try_for_each(|text| print("table", text))?;
                    for cell in &table.cells {
                        let kind = if cell.is_header { "header" } else { "cell" };
                        print(&format!("{kind} {:?} {:?}", cell.rows, cell.columns), &cell.text)?;
                    }
                    table.notes.iter().try_for_each(|text| print("note", text))?;
                }
            }
        }
    }
    Ok(output.flush()?)
}

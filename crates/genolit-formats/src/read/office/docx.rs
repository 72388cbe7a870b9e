//! Reads a Word document: headings, paragraphs, captions, tables and notes.

use genolit_core::PassageKind;
use rustc_hash::FxHashMap;

use super::runs::{has_property, is_enabled, render_runs};
use crate::error::ReadError;
use crate::read::grid::{CellCounter, Grid};
use crate::read::outline::{OutlineBuilder, has_figure_label, has_table_label, is_usual_heading};
use crate::read::package::{ONLINE_WORD_PART, Package, WORD_PART};
use crate::read::source::{ReadContext, RecordResult};
use crate::read::xml::{Element, RawElement};

const FORMAT_NAME: &str = "Word file";
/// Word numbers the outline levels of headings from 0, and gives body text this one.
const BODY_OUTLINE_LEVEL: u8 = 9;
/// A longer bold paragraph is emphasized text, not a heading.
const MAX_BOLD_HEADING_BYTES: usize = 120;

/// What a paragraph's style says about it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Title,
    Heading(u8),
    Caption,
    /// An entry of a reference list or a table of contents.
    Skipped,
}

pub(crate) fn read_docx(mut package: Package, context: &ReadContext) -> RecordResult {
    let name = if package.find_part(WORD_PART).is_some() { WORD_PART } else { ONLINE_WORD_PART };
    let part = package.read_part(name)?;
    let part = part.ok_or_else(|| ReadError::report_corrupt(FORMAT_NAME, "it has no document"))?;
    let styles = package.read_part("word/styles.xml")?;
    let styles = styles.as_ref().and_then(|styles| parse_part(styles).ok());
    let mut builder = DocxBuilder {
        outline: OutlineBuilder::new(),
        roles: styles.as_ref().map(collect_style_roles).unwrap_or_default(),
        counter: CellCounter::default(),
    };
    builder.add_blocks(&parse_part(&part)?)?;
    builder.outline.leave_section();
    for name in ["word/footnotes.xml", "word/endnotes.xml"] {
        let Some(part) = package.read_part(name)? else { continue };
        for note in parse_part(&part)?.elements() {
            builder.outline.add_caption(None, &render_paragraphs(note).text());
        }
    }
    builder.outline.into_document(&context.stem, FORMAT_NAME)
}

fn parse_part(part: &RawElement) -> Result<Element<'_>, ReadError> {
    Element::parse(part, None, &mut Vec::new())
        .map_err(|error| ReadError::report_corrupt(FORMAT_NAME, error))
}

/// Maps style ids to roles. Ids are translated with Word's interface, but built-in names are not.
fn collect_style_roles(styles: &Element) -> FxHashMap<String, Role> {
    let parse_style = |style: &Element| {
        let name = style.child("name")?.local_attribute("val")?.to_lowercase();
        let level = name.strip_prefix("heading ").and_then(|level| level.parse().ok());
        let role = match &*name {
            "title" => Role::Title,
            "caption" => Role::Caption,
            name if name.starts_with("toc ") || name.ends_with("bibliography") => Role::Skipped,
            _ => Role::Heading(level.or_else(|| get_heading_level(style))?),
        };
        Some((style.local_attribute("styleId")?.into_owned(), role))
    };
    styles.children("style").filter_map(parse_style).collect()
}

fn get_heading_level(element: &Element) -> Option<u8> {
    let level: u8 = get_value(element, "pPr", "outlineLvl")?.parse().ok()?;
    (level < BODY_OUTLINE_LEVEL).then(|| level + 1)
}

/// Returns the value of the property `name` in the child `group` of `element`.
fn get_value(element: &Element, group: &str, name: &str) -> Option<String> {
    Some(element.child(group)?.child(name)?.local_attribute("val").unwrap_or_default().into_owned())
}

struct DocxBuilder {
    outline: OutlineBuilder,
    roles: FxHashMap<String, Role>,
    counter: CellCounter,
}

impl DocxBuilder {
    /// Adds the paragraphs and tables below `parent`, those of text boxes included.
    fn add_blocks(&mut self, parent: &Element) -> Result<(), ReadError> {
        for element in parent.elements() {
            match element.name() {
                "tbl" => self.add_table(element)?,
                // A fallback repeats a drawing for older programs.
                "Fallback" | "del" | "moveFrom" => {}
                name => {
                    if name == "p" {
                        self.add_paragraph(element);
                    }
                    self.add_blocks(element)?;
                }
            }
        }
        Ok(())
    }

    fn add_paragraph(&mut self, paragraph: &Element) {
        let text = render_runs(paragraph).text();
        let style_role =
            get_value(paragraph, "pPr", "pStyle").and_then(|id| self.roles.get(&id).copied());
        let is_bold = || {
            let mut runs =
                paragraph.children("r").filter(|run| run.child("t").is_some()).peekable();
            runs.peek().is_some() && runs.all(|run| has_property(run, "b"))
        };
        let is_first = self.outline.passages.last_passage().is_none();
        let role = match style_role.or_else(|| get_heading_level(paragraph).map(Role::Heading)) {
            _ if text.is_empty() => return,
            Some(Role::Skipped) => return,
            // Manuscripts put their legends and tables after the references.
            _ if has_table_label(&text) || has_figure_label(&text) => Some(Role::Caption),
            None if text.len() > MAX_BOLD_HEADING_BYTES => None,
            None if is_usual_heading(&text) && (is_bold() || !text.contains(' ')) => {
                // The labels of a structured abstract end in a colon.
                Some(Role::Heading(if text.ends_with(':') && self.is_abstract_label(&text) {
                    2
                } else {
                    1
                }))
            }
            None if is_bold() => {
                Some(Role::Heading(if self.outline.is_skipping() { 1 } else { BODY_OUTLINE_LEVEL }))
            }
            role => role,
        };
        match role {
            Some(Role::Title) if is_first => {
                _ = self.outline.passages.push(PassageKind::Title, None, &text)
            }
            Some(Role::Title) => self.outline.add_heading(0, &text),
            Some(Role::Heading(level)) => self.outline.add_heading(level, &text),
            Some(_) => {
                self.leave_skipped_section();
                self.outline.add_caption(None, &text);
            }
            None => self.outline.add_paragraph(&text),
        }
    }

    fn is_abstract_label(&self, text: &str) -> bool {
        self.outline.context.kind == PassageKind::Abstract && !text.starts_with("Introduction")
    }

    fn leave_skipped_section(&mut self) {
        if self.outline.is_skipping() {
            self.outline.leave_section();
        }
    }

    fn add_table(&mut self, table: &Element) -> Result<(), ReadError> {
        self.leave_skipped_section();
        let mut grid = Grid::default();
        // For each column, the index of the cell that a vertical merge would continue.
        let mut cell_by_column: FxHashMap<usize, usize> = FxHashMap::default();
        let parse_count = |value: Option<String>| value?.parse::<u16>().ok().map(usize::from);
        let mut rows = find_descendants(table, "tr");
        rows.retain(|row| {
            row.child("trPr").is_none_or(|properties| properties.child("del").is_none())
        });
        for (row_index, row) in rows.into_iter().enumerate() {
            let marker = row.child("trPr").and_then(|properties| properties.child("tblHeader"));
            grid.header_row_count +=
                usize::from(grid.header_row_count == row_index && marker.is_some_and(is_enabled));
            let mut column = parse_count(get_value(row, "trPr", "gridBefore")).unwrap_or(0);
            for cell in find_descendants(row, "tc") {
                let end =
                    column + parse_count(get_value(cell, "tcPr", "gridSpan")).unwrap_or(1).max(1);
                let text = render_paragraphs(cell).cell_text();
                let is_continuation =
                    get_value(cell, "tcPr", "vMerge").is_some_and(|value| value != "restart");
                match cell_by_column.get(&column).filter(|_| is_continuation && text.is_empty()) {
                    Some(&index) => grid.cells[index].rows.end = row_index + 1,
                    None => match self.counter.create_cell(row_index, column, &text)? {
                        Some(mut created) => {
                            created.columns.end = end;
                            cell_by_column.insert(column, grid.cells.len());
                            grid.cells.push(created);
                        }
                        None => _ = cell_by_column.remove(&column),
                    },
                }
                column = end;
            }
        }
        grid.add_to(&mut self.outline)
    }
}

/// Returns the outermost elements called `name` below `parent`, through content controls.
fn find_descendants<'a>(parent: &'a Element<'a>, name: &str) -> Vec<&'a Element<'a>> {
    let find = |child: &'a Element<'a>| {
        if child.name() == name { vec![child] } else { find_descendants(child, name) }
    };
    parent.elements().flat_map(find).collect()
}

/// Converts the paragraphs of a cell or note, those of nested tables included, to one element.
fn render_paragraphs(parent: &Element) -> Element<'static> {
    let mut content = Element::new("td");
    find_descendants(parent, "p")
        .into_iter()
        .for_each(|paragraph| content.push_element(render_runs(paragraph)));
    content
}

//! The grid of each table, with the mentions in each cell.

use std::ops::Range;
use std::rc::Rc;

use genolit_core::{Cell, Document, Kind, Mention, Passage, Span};
use rustc_hash::FxHashMap;

use crate::tables::columns::{
    CARRIER_WORDS, ColumnType, has_word, names_only_other_people, names_other_people,
};
use crate::tables::orientation::orient_cells;

/// Cells further right are not read, which bounds the work for a row.
const MAX_COLUMNS: usize = 512;
/// The maximum number of mentions, headers or captions that one search visits.
const MAX_SEARCHED_ITEMS: usize = 64;

/// The text of a cell or a caption.
pub(crate) struct TextBlock<'a> {
    pub(crate) span: Span,
    pub(crate) text: &'a str,
    /// Indices among the document's mentions.
    pub(crate) mentions: Range<usize>,
    pub(crate) has_variant: bool,
}

impl TextBlock<'_> {
    /// Returns the indices of its first mentions of `kind`.
    pub(crate) fn filter_mentions(
        &self,
        kind: Kind,
        mentions: &[Mention],
    ) -> impl Iterator<Item = usize> {
        self.mentions
            .clone()
            .take(MAX_SEARCHED_ITEMS)
            .filter(move |&index| mentions[index].is(kind))
    }
}

pub(crate) struct TableCell<'a> {
    pub(crate) block: TextBlock<'a>,
    pub(crate) position: Cell,
}

pub(crate) struct Column {
    pub(crate) column_type: ColumnType,
    /// The indices of its header cells, from the top.
    pub(crate) headers: Vec<usize>,
    /// The index of its panel. A long table may be set as several panels side by side.
    pub(crate) panel: usize,
    /// The columns of its panel that have its header but for a number, if there are several:
    /// "Variant 1" and "Variant 2".
    pub(crate) repeats: Option<Rc<[usize]>>,
}

/// A table that holds a variant.
pub(crate) struct Table<'a> {
    pub(crate) index: usize,
    pub(crate) captions: Vec<TextBlock<'a>>,
    pub(crate) header_cells: Vec<TableCell<'a>>,
    pub(crate) body: Vec<TableCell<'a>>,
    pub(crate) columns: Vec<Column>,
    /// The indices of the columns that hold a variant, in ascending order.
    variant_columns: Vec<usize>,
}

/// Returns the tables that contain a variant. `mentions` are sorted by span.
pub(crate) fn find_tables<'a>(doc: &'a Document, mentions: &[Mention]) -> Vec<Table<'a>> {
    let passage_groups = doc.passages().chunk_by(|left, right| left.table == right.table);
    passage_groups.filter_map(|passages| Table::new(doc, passages, mentions)).collect()
}

impl<'a> Table<'a> {
    fn new(doc: &'a Document, passages: &'a [Passage], mentions: &[Mention]) -> Option<Self> {
        let index = passages[0].table?;
        let create_block = |passage: &Passage| {
            let span = passage.span;
            let first = mentions.partition_point(|mention| mention.span.start < span.start);
            let mention_range = first
                ..first
                    + mentions[first..].partition_point(|mention| mention.span.start < span.end);
            let has_variant =
                mentions[mention_range.clone()].iter().any(|mention| mention.is(Kind::Variant));
            TextBlock { span, text: &doc.text()[span], mentions: mention_range, has_variant }
        };
        let captions =
            passages.iter().take_while(|passage| passage.cell.is_none()).take(MAX_SEARCHED_ITEMS);
        let cells = orient_cells(doc.text(), passages).into_iter();
        let cells = cells
            .filter(|(position, _)| position.columns.start < MAX_COLUMNS)
            .map(|(position, passage)| TableCell { block: create_block(passage), position });
        let mut header_cells: Vec<TableCell> = cells.collect();
        let body = header_cells.split_off(count_header_cells(&header_cells));
        let variant_cells = body.iter().filter(|cell| cell.block.has_variant);
        let mut variant_columns =
            Vec::from_iter(variant_cells.map(|cell| cell.position.columns.start));
        variant_columns.sort_unstable();
        variant_columns.dedup();
        if variant_columns.is_empty() {
            return None;
        }
        let columns = classify_columns(&header_cells, &body);
        Some(Self {
            index,
            captions: captions.map(create_block).collect(),
            header_cells,
            body,
            columns,
            variant_columns,
        })
    }

    pub(crate) fn column(&self, cell: &TableCell) -> &Column {
        &self.columns[cell.position.columns.start]
    }

    /// Whether `cell` describes the variants of `variant_cell`. In "Variant, Class, Variant, Class",
    /// each repeat of a column describes one of them.
    pub(crate) fn describes_variant(&self, cell: &TableCell, variant_cell: &TableCell) -> bool {
        let Some(repeats) = &self.column(cell).repeats else { return true };
        let variant_column = variant_cell.position.columns.start;
        let count_before =
            |columns: &[usize]| columns.partition_point(|&column| column < variant_column);
        let rank = match &self.column(variant_cell).repeats {
            Some(variant_repeats) if variant_repeats.len() == repeats.len() => {
                count_before(variant_repeats)
            }
            _ => {
                let variant_columns = &self.variant_columns;
                let is_between = |column: &usize| (repeats[0]..repeats[1]).contains(column);
                if !variant_columns.iter().any(is_between) {
                    return true;
                }
                let leads_block = repeats[0] < variant_columns[0];
                count_before(repeats).saturating_sub(usize::from(leads_block))
            }
        };
        repeats.get(rank) == Some(&cell.position.columns.start)
    }

    pub(crate) fn has_column(&self, column_type: ColumnType) -> bool {
        self.columns.iter().any(|column| column.column_type == column_type)
    }
}

/// Counts the header cells. If none is marked, a first row without a variant is the header.
fn count_header_cells(cells: &[TableCell]) -> usize {
    let marked = cells.iter().take_while(|cell| cell.position.is_header).count();
    let first_row =
        cells.iter().take_while(|cell| cell.position.rows.start == cells[0].position.rows.start);
    let is_header = marked == 0
        && first_row.clone().count() > 1
        && !first_row.clone().any(|cell| cell.block.has_variant);
    if is_header { first_row.count() } else { marked }
}

fn classify_columns(header_cells: &[TableCell], body: &[TableCell]) -> Vec<Column> {
    let width = header_cells
        .iter()
        .chain(body)
        .map(|cell| cell.position.columns.start + 1)
        .max()
        .unwrap_or(0);
    let mut columns: Vec<Column> = Vec::new();
    let get_header_name =
        |cell: usize| header_cells[cell].block.text.split('(').next().map(str::trim);
    for column_index in 0..width {
        let headers = (0..header_cells.len())
            .filter(|&cell| header_cells[cell].position.columns.contains(&column_index));
        let headers: Vec<usize> = headers.take(MAX_SEARCHED_ITEMS).collect();
        let mut column_type = headers.last().map_or(ColumnType::Other, |&cell| {
            ColumnType::from_header(header_cells[cell].block.text)
        });
        // "Cases/controls" is no count of patients, but "Cases" under "Cases and controls" is.
        let mut texts = headers.iter().rev().map(|&cell| header_cells[cell].block.text);
        if texts.next().is_some_and(names_other_people) || texts.any(names_only_other_people) {
            column_type = column_type.exclude_patients();
        }
        let first = columns.first().and_then(|first| first.headers.last());
        let repeats_first = first.zip(headers.last()).is_some_and(|(&first, &current)| {
            first != current && get_header_name(first) == get_header_name(current)
        });
        let panel = columns.last().map_or(0, |last| last.panel + usize::from(repeats_first));
        columns.push(Column { column_type, headers, panel, repeats: None });
    }
    let has_type = |column_type| columns.iter().any(|column| column.column_type == column_type);
    let (is_association_study, has_gene) =
        (has_type(ColumnType::Statistic), has_type(ColumnType::Gene));
    let has_carrier_count = columns.iter().any(|column| {
        let names_carriers = |&cell: &usize| has_word(header_cells[cell].block.text, CARRIER_WORDS);
        column.column_type == ColumnType::Count && column.headers.last().is_some_and(names_carriers)
    });
    for Column { column_type, .. } in &mut columns {
        *column_type = match *column_type {
            ColumnType::Total if !is_association_study && !has_carrier_count => ColumnType::Count,
            ColumnType::Locus if has_gene => ColumnType::Other,
            ColumnType::Locus => ColumnType::Gene,
            other => other,
        };
    }
    link_repeated_columns(header_cells, &mut columns);
    columns
}

/// Sets `repeats` on each of `columns` whose header recurs in its panel.
fn link_repeated_columns(header_cells: &[TableCell], columns: &mut [Column]) {
    let mut indices_by_name: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, column) in columns.iter().enumerate() {
        let header = column.headers.last().map(|&cell| &header_cells[cell]);
        if let Some(header) = header.filter(|header| header.position.columns.start == index) {
            let name = header.block.text.replace(|letter: char| !letter.is_alphabetic(), "");
            indices_by_name.entry((column.panel, name)).or_default().push(index);
        }
    }
    for indices in indices_by_name.into_values().filter(|indices| indices.len() > 1) {
        let repeats: Rc<[usize]> = indices.into();
        repeats.iter().for_each(|&index| columns[index].repeats = Some(Rc::clone(&repeats)));
    }
}

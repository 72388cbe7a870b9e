//! Vocabularies that are tables. NCBI's, CTD's and users' own differ only in their columns' names.

use std::borrow::Cow;

use genolit_core::Kind;

use super::rows::{RowSplitter, split_at_tabs};
use super::{NOT_UTF8, Parsed, UNDECODED, kind_of_id, lines};
use crate::{Error, Record, Role};

/// For a gene_info file that lost its header to `grep`, or has the old one without tabs.
const GENE_INFO_HEADER: &str = "tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchromosome\t\
    map_location\tdescription\ttype_of_gene\tSymbol_from_nomenclature_authority\t\
    Full_name_from_nomenclature_authority\tNomenclature_status\tOther_designations";

const DELIMITERS: [u8; 3] = *b"\t,;";
/// How many lines that are not comments may stand above the header or the first entry.
const MAX_TITLE_LINES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    /// The id, and the kind that the column's name implies.
    Id(Option<Kind>),
    Name,
    Names(Role),
    Type,
    Taxon,
    Description,
    Chromosome,
    Location,
    Papers,
    Xrefs,
    /// NCBI Gene's cross-references, of which only the HGNC id is kept.
    GeneXrefs,
    Parents,
    Ignored,
}

impl Column {
    fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().replace([' ', '_'], "").as_str() {
            "id" => Self::Id(None),
            "geneid" => Self::Id(Some(Kind::Gene)),
            "diseaseid" => Self::Id(Some(Kind::Disease)),
            "chemicalid" => Self::Id(Some(Kind::Chemical)),
            "name" | "label" | "symbol" | "genesymbol" | "diseasename" | "chemicalname" => {
                Self::Name
            }
            "synonym"
            | "synonyms"
            | "aliases"
            | "meshsynonyms"
            | "ctdcuratedsynonyms"
            | "symbolfromnomenclatureauthority" => Self::Names(Role::Synonym),
            "fullnamefromnomenclatureauthority" => Self::Names(Role::Description),
            "otherdesignations" => Self::Names(Role::Related),
            "type" => Self::Type,
            "taxon" | "taxid" => Self::Taxon,
            "description" | "genename" => Self::Description,
            "chromosome" => Self::Chromosome,
            "maplocation" => Self::Location,
            "papers" => Self::Papers,
            "xrefs" | "altdiseaseids" => Self::Xrefs,
            "dbxrefs" => Self::GeneXrefs,
            "parents" | "parentids" => Self::Parents,
            _ => Self::Ignored,
        }
    }
}

/// The columns of a file. Cells past the last are synonyms in a file without a header.
struct Layout {
    columns: Vec<Column>,
    rest: Column,
}

impl Layout {
    fn from_header(cells: &[Cow<str>]) -> Option<Self> {
        let columns: Vec<_> =
            cells.iter().map(|cell| Column::named(cell.trim_start_matches('#'))).collect();
        let has_id = columns.iter().any(|column| matches!(column, Column::Id(_)));
        (has_id && columns.contains(&Column::Name))
            .then_some(Self { columns, rest: Column::Ignored })
    }

    fn from_row(cells: &[Cow<str>]) -> Self {
        let starts_with_numbers = cells.iter().take(2).all(|cell| cell.parse::<u32>().is_ok());
        Self::from_header(&Vec::from_iter(split_at_tabs(GENE_INFO_HEADER)))
            .filter(|genes| starts_with_numbers && cells.len() >= genes.columns.len())
            .unwrap_or_else(|| Self {
                columns: vec![Column::Id(None), Column::Name],
                rest: Column::Names(Role::Synonym),
            })
    }

    /// The row's record, and its kind if the file tells that.
    fn read(&self, cells: &[Cow<str>]) -> Result<(Record, Option<Kind>), String> {
        let (mut record, mut kind) = (Record::new("", Kind::Gene, ""), None);
        let columns = self.columns.iter().chain(std::iter::repeat(&self.rest));
        for (cell, column) in
            cells.iter().map(|cell| &**cell).zip(columns).filter(|(cell, _)| !is_blank(cell))
        {
            let list =
                || cell.split('|').map(str::trim).filter(|it| !is_blank(it)).map(String::from);
            match *column {
                Column::Id(Some(Kind::Gene)) if !cell.contains(':') => {
                    (record.id, kind) = (format!("NCBIGene:{}", number(cell)?), Some(Kind::Gene));
                }
                Column::Id(implied) => (record.id, kind) = (cell.into(), kind.or(implied)),
                Column::Name => {
                    record.name = list().next().unwrap_or_default();
                    record = record.with_synonyms(list().skip(1));
                }
                Column::Names(role) => record.synonyms.extend(list().map(|name| (name, role))),
                Column::Type => kind = Some(kind_named(cell)?),
                Column::Taxon => {
                    record.taxon = Some(number(cell.trim_start_matches("NCBITaxon:"))?)
                }
                Column::Description => record.description = cell.into(),
                Column::Chromosome => record.chromosome = cell.into(),
                Column::Location => record.location = cell.into(),
                Column::Papers => record.papers = number(cell)?,
                Column::Xrefs => {
                    record.xrefs.extend(list().map(|id| id.replace("DO:DOID", "DOID")))
                }
                Column::GeneXrefs => record.xrefs.extend(cell.split('|').filter_map(|id| {
                    let number = id.strip_prefix("HGNC:")?.trim_start_matches("HGNC:");
                    Some(format!("HGNC:{number}"))
                })),
                Column::Parents => record.parents.extend(list()),
                Column::Ignored => {}
            }
        }
        if record.id.is_empty() || record.name.is_empty() {
            return Err("expected an id and a name".into());
        }
        if record.names().any(|(name, _)| name.contains(UNDECODED)) {
            return Err(NOT_UTF8.into());
        }
        Ok((record, kind))
    }
}

pub(super) fn read(text: &str, kind: Option<Kind>) -> Result<Parsed<Record>, Error> {
    let lines = Vec::from_iter(lines(text));
    let (delimiter, mut index) = find_table_start(&lines);
    let mut splitter = RowSplitter::new(delimiter);
    let (mut parsed, mut layout, mut kind_error) = (Parsed::default(), None::<Layout>, None);
    while let Some(&(number, line)) = lines.get(index) {
        let is_comment = is_comment(line);
        let max_end = if is_comment { index + 1 } else { lines.len() };
        // A stray quote must not swallow the entries after it.
        let row = splitter.split_row(&lines[index..max_end]).filter(|&(_, line_count)| {
            !lines[index + 1..index + line_count]
                .iter()
                .any(|(_, line)| starts_with_id(line, delimiter))
        });
        index += row.as_ref().map_or(1, |&(_, line_count)| line_count);
        let Some((cells, _)) = row else {
            if !is_comment {
                parsed.skip(number, "a quote is not closed");
            }
            continue;
        };
        // Files that were joined repeat their headers.
        let may_be_header = is_comment || cells.first().is_some_and(|cell| !is_id(cell));
        if may_be_header && let Some(header) = Layout::from_header(&cells) {
            layout = Some(header);
            continue;
        }
        let Some(last_index) =
            cells.iter().rposition(|cell| !cell.is_empty()).filter(|_| !is_comment)
        else {
            continue;
        };
        if cells.len() == 1 {
            parsed
                .skip(number, format!("expected columns separated by {:?}", char::from(delimiter)));
            continue;
        }
        let layout = layout.get_or_insert_with(|| Layout::from_row(&cells));
        let column_count = layout.columns.len();
        if delimiter != b'\t' && layout.rest == Column::Ignored && last_index >= column_count {
            let actual = last_index + 1;
            parsed.skip(number, format!("expected {column_count} cells, found {actual}: put quotes around a cell with a delimiter"));
            continue;
        }
        match layout.read(&cells) {
            // NCBI's placeholder for genes that have no record yet.
            Ok((record, _)) if record.name == "NEWENTRY" => {}
            Ok((record, row_kind)) => {
                match kind.or(row_kind).map_or_else(|| kind_of_id(&record.id), Ok) {
                    Ok(kind) => parsed.items.push(Record { kind, ..record }),
                    Err(error) => parsed.skip(number, kind_error.insert(error).to_string()),
                }
            }
            Err(reason) => parsed.skip(number, reason),
        }
    }
    kind_error.filter(|_| parsed.items.is_empty()).map_or(Ok(parsed), Err)
}

/// Returns the delimiter, and the index of the header among `lines`. A table without a header
/// starts at index 0.
fn find_table_start(lines: &[(usize, &str)]) -> (u8, usize) {
    let mut splitters = DELIMITERS.map(|delimiter| (delimiter, RowSplitter::new(delimiter)));
    let mut title_count = 0;
    for (index, &(_, line)) in lines.iter().enumerate() {
        for (delimiter, splitter) in &mut splitters {
            let Some((cells, _)) = splitter.split_row(&lines[index..=index]) else { continue };
            if Layout::from_header(&cells).is_some() {
                return (*delimiter, index);
            }
            if !is_comment(line) && starts_with_id(line, *delimiter) {
                return (*delimiter, 0);
            }
        }
        title_count += usize::from(!is_comment(line));
        if title_count > MAX_TITLE_LINES {
            break;
        }
    }
    (b'\t', 0)
}

fn is_comment(line: &str) -> bool {
    line.trim_start_matches('"').starts_with('#')
}

/// Whether `line` has an id in its first cell, and text in a later one.
fn starts_with_id(line: &str, delimiter: u8) -> bool {
    let delimiter = char::from(delimiter);
    line.split_once(delimiter).is_some_and(|(first, rest)| {
        is_id(first.trim().trim_matches('"'))
            && !rest.trim_matches([delimiter, ' ', '"']).is_empty()
    })
}

/// Whether `cell` is a number, or a prefix and a local id such as `MONDO:0005015`.
fn is_id(cell: &str) -> bool {
    let is_word = |part: &str| {
        !part.is_empty()
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
    };
    cell.parse::<u64>().is_ok()
        || cell
            .split_once(':')
            .is_some_and(|(prefix, local_id)| is_word(prefix) && is_word(local_id))
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-")
}

fn number(cell: &str) -> Result<u32, String> {
    cell.parse().map_err(|_| format!("expected a number, found {cell:?}"))
}

fn kind_named(cell: &str) -> Result<Kind, String> {
    Kind::of(cell).ok_or_else(|| format!("expected a type such as Gene or Disease, found {cell:?}"))
}

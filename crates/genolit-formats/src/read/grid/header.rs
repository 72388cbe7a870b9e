//! Finds the header rows of a table in which none is marked.

use super::cell::GridCell;

const MAX_HEADER_ROWS: usize = 4;
const MAX_NAME_BYTES: usize = 64;
/// Words that name columns of genetic data, and no column of a bibliographic export.
#[rustfmt::skip]
const DATA_COLUMN_WORDS: &[&str] = &[
    "variant", "variants", "mutation", "mutations", "hgvs", "hgvsc", "hgvsp", "cdna", "nucleotide",
    "genotype", "zygosity", "allele", "gene", "snp", "rsid", "dbsnp", "patient", "proband",
    "individual",
];

/// Returns whether the cells of a row, whose texts are `names`, name columns of genetic data.
pub(crate) fn is_data_header<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    let names = names.map(str::trim).filter(|name| !name.is_empty());
    names.clone().count() > 1 && names.into_iter().any(is_data_column_name)
}

fn is_data_column_name(name: &str) -> bool {
    let is_known =
        |word: &str| DATA_COLUMN_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
    name.len() <= MAX_NAME_BYTES && name.split(|c: char| !c.is_alphabetic()).any(is_known)
}

/// Returns whether `row`, in the middle of a sheet, is the header of another table than the one
/// with `first_header`.
pub(super) fn is_repeated_header(row: &[GridCell], first_header: &[GridCell]) -> bool {
    // In a table with one patient per column, only the first cell of a row is a name.
    let names_data =
        |cell: &GridCell| is_data_column_name(&cell.text) && cell.text.split(' ').count() <= 2;
    has_names(row)
        && row.iter().all(|cell| !cell.text.contains(|c: char| c.is_ascii_digit()))
        && (row[0].text == first_header[0].text || row[1..].iter().any(names_data))
        && row[1..].windows(2).all(|pair| pair[0].text != pair[1].text)
}

/// Returns the number of leading `rows` that are headers.
pub(super) fn count_header_rows(rows: &[&[GridCell]]) -> usize {
    if rows.len() < 2 || rows[0].iter().any(|cell| has_variant_notation(&cell.text)) {
        return 0;
    }
    let pairs = rows[..rows.len() - 1].windows(2).take(MAX_HEADER_ROWS - 1);
    1 + pairs.take_while(|pair| is_subheader(pair[0], pair[1])).count()
}

/// Returns whether `row` divides the columns of the header row `above`.
fn is_subheader(above: &[GridCell], row: &[GridCell]) -> bool {
    let has_cell = |cells: &[GridCell], column: usize| {
        cells.binary_search_by_key(&column, |cell| cell.columns.start).is_ok()
    };
    let is_spanned = above.iter().any(|cell| cell.rows.contains(&row[0].rows.start));
    let is_divided = |cell: &GridCell| {
        let (first, second) = (cell.columns.start, cell.columns.start + 1);
        has_cell(row, first) && has_cell(row, second) && !has_cell(above, second)
    };
    let is_merged = |cell: &GridCell| cell.columns.len() > 1 && is_divided(cell);
    // Without merged cells, a column may simply have no name.
    let has_undivided_column = || above.iter().any(|cell| !has_cell(row, cell.columns.start));
    let names_data = || is_data_header(row.iter().map(|cell| &*cell.text));
    if row.iter().any(|cell| has_variant_notation(&cell.text)) {
        return false;
    }
    is_spanned
        || has_names(row)
            && (above.iter().any(is_merged)
                || above.iter().any(is_divided) && (has_undivided_column() || names_data()))
}

/// Returns whether `row` has several cells, none of which is a number or a variant.
fn has_names(row: &[GridCell]) -> bool {
    let is_name = |text: &str| text.parse::<f64>().is_err() && !has_variant_notation(text);
    row.len() > 1 && row.iter().all(|cell| is_name(&cell.text))
}

/// Returns whether `text` has the start of an HGVS name or an rs number.
fn has_variant_notation(text: &str) -> bool {
    text.split([' ', ':', '(', ';', ',']).any(|word| {
        let rest =
            ["c.", "g.", "m.", "p.", "rs"].iter().find_map(|prefix| word.strip_prefix(prefix));
        rest.is_some_and(|rest| rest.contains(|c: char| c.is_ascii_digit()))
    })
}

//! The columns that hold a paper's database ids and its retraction status.

use genolit_core::{PaperIds, is_retraction_type};

use crate::read::citation::{Citation, is_number};
use crate::read::identity::{add_labelled_ids, add_url_id, is_true_flag};

/// The content of a column. Where two columns give an id, the earlier variant has priority.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ColumnType {
    Pmid,
    Pmcid,
    Doi,
    /// Europe PMC's id, which is a PubMed id if the column at this index is `MED`.
    ExternalId {
        source_column: usize,
    },
    /// Zotero's `PMID: 1 PMCID: PMC2`.
    LabelledIds,
    Url,
    PublicationType,
    RetractedFlag,
}

/// The type and index of each such column.
pub(super) struct IdentityColumns(Vec<(ColumnType, usize)>);

impl IdentityColumns {
    /// Takes the header's `names` in lower case, without spaces or punctuation.
    pub(super) fn new(names: &[String]) -> Self {
        let find_column = |name: &str| names.iter().position(|candidate| candidate == name);
        // Two-letter names are field tags only in Web of Science, whose accession number is `UT`.
        let has_field_tags = find_column("ut").is_some();
        let source_column = find_column("source");
        let classify_column = |name: &str| {
            Some(match name {
                "pmid" | "pubmedid" | "medlinepmid" => ColumnType::Pmid,
                "pmcid" | "pmc" | "pubmedcentralid" => ColumnType::Pmcid,
                "doi" => ColumnType::Doi,
                "pm" if has_field_tags => ColumnType::Pmid,
                "di" if has_field_tags => ColumnType::Doi,
                "dt" if has_field_tags => ColumnType::PublicationType,
                "externalid" => ColumnType::ExternalId { source_column: source_column? },
                "extra" => ColumnType::LabelledIds,
                "url" | "link" => ColumnType::Url,
                "documenttype" | "publicationtype" | "publicationtypes" | "articletype" => {
                    ColumnType::PublicationType
                }
                "retracted" | "isretracted" => ColumnType::RetractedFlag,
                _ => return None,
            })
        };
        let mut columns: Vec<_> = names
            .iter()
            .enumerate()
            .filter_map(|(index, name)| Some((classify_column(name)?, index)))
            .collect();
        columns.sort_unstable();
        Self(columns)
    }

    /// Sets the ids and the retraction flag of `citation` from the cells of its row.
    pub(super) fn read_row<'a>(
        &self,
        citation: &mut Citation,
        get_cell: impl Fn(usize) -> Option<&'a str>,
    ) {
        let Citation { paper_ids: ids, is_retracted, .. } = citation;
        for &(column_type, index) in &self.0 {
            let Some(cell) = get_cell(index) else { continue };
            match column_type {
                ColumnType::Pmid => add_pmid(ids, cell),
                ColumnType::Pmcid => ids.add_pmcid(cell),
                ColumnType::Doi => ids.add_doi(cell),
                ColumnType::ExternalId { source_column } => {
                    if get_cell(source_column) == Some("MED") {
                        add_pmid(ids, cell);
                    }
                }
                ColumnType::LabelledIds => add_labelled_ids(ids, cell),
                ColumnType::Url => add_url_id(ids, cell),
                ColumnType::PublicationType => *is_retracted |= is_retraction_type(cell),
                ColumnType::RetractedFlag => *is_retracted |= is_true_flag(cell),
            }
        }
    }
}

fn add_pmid(ids: &mut PaperIds, cell: &str) {
    ids.add_pmid(&normalize_id(cell).unwrap_or_default());
}

/// Restores an integer id that was saved as a float, such as `123.0` or `1.23E+02`, or with
/// thousands separators. Returns `None` if digits were rounded away, because different papers would
/// then share the id.
pub(super) fn normalize_id(cell: &str) -> Option<String> {
    if let Some(integer) = cell.strip_suffix(".0").filter(|integer| is_number(integer)) {
        return Some(integer.to_owned());
    }
    // One separator may be a decimal point, as in the row number "1.100".
    let groups = Vec::from_iter(cell.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'']));
    if let [millions, thousands, units] = groups[..]
        && (1..=3).contains(&millions.len())
        && [thousands.len(), units.len()] == [3, 3]
        && is_number(&groups.concat())
    {
        return Some(groups.concat());
    }
    let parse_scientific = || {
        let (mantissa, exponent) = cell.split_once("E+").or_else(|| cell.split_once("e+"))?;
        let (integer, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let digits = format!("{integer}{fraction}");
        let exponent: usize = exponent.parse().ok().filter(|_| is_number(&digits))?;
        Some((digits, integer.len().saturating_add(exponent)))
    };
    match parse_scientific() {
        Some((digits, integer_length)) => digits.get(..integer_length).map(str::to_owned),
        None => Some(cell.to_owned()),
    }
}

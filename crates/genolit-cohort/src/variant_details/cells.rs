//! Reads details from table cells.

use genolit_core::Mention;

use crate::variant_details::detail::Detail;

/// Sets `detail` on `variants`, each of which lists the indices of one variant's mentions.
///
/// The first of `cells` with a known value is used. It must have one value for all variants, or one
/// for each.
pub(crate) fn assign_cell_values<'a>(
    detail: Detail,
    cells: impl Iterator<Item = &'a str>,
    variants: impl ExactSizeIterator<Item = &'a [usize]>,
    mentions: &mut [Mention],
) {
    let variant_count = variants.len();
    let values = cells
        .map(|cell| parse_cell(detail, cell, variant_count))
        .find(|values| values.iter().any(Option::is_some));
    let Some(values) = values.filter(|values| [1, variant_count].contains(&values.len())) else {
        return;
    };
    for (mention_indices, value) in variants.zip(values.iter().cycle()) {
        for &index in mention_indices {
            detail.set_if_absent(&mut mentions[index], value.clone());
        }
    }
}

/// Splits `cell` into values. "P/LP" is one value, unless `variant_count` equals its part count.
fn parse_cell(detail: Detail, cell: &str, variant_count: usize) -> Vec<Option<String>> {
    let parts = cell.split(" and ").flat_map(|part| part.split([';', ',', '/'])).map(str::trim);
    let parts = parts.filter(|part| !part.is_empty());
    let values = Vec::from_iter(parts.map(|part| detail.parse_cell_value(part)));
    let may_be_compound = detail == Detail::Significance && values.len() != variant_count;
    let is_unknown = detail == Detail::Significance && values.iter().all(Option::is_none);
    match (may_be_compound || is_unknown).then(|| parse_significance(cell)).flatten() {
        Some(compound) => vec![Some(compound)],
        None => values,
    }
}

/// Parses the whole of `cell` as one significance: "P / LP", "Benign (BA1, BS2)", "Class 1 (benign)".
fn parse_significance(cell: &str) -> Option<String> {
    let cell = cell.replace(" / ", "/");
    let parts = cell.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let (value, remark) = parts.unwrap_or((&cell, ""));
    let parse = |text: &str| Detail::Significance.parse_cell_value(text.trim());
    let is_class_number = value.to_lowercase().replace("class", "").trim().parse::<u8>().is_ok();
    parse(if is_class_number { remark } else { value })
}

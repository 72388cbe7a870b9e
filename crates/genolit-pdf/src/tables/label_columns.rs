//! Decides from a whole column whether its blanks mean "as above" or are missing values.

use super::grid::RawCell;

/// The first words of a row that summarizes the rows above it.
const SUMMARY_WORDS: [&str; 7] = ["total", "totals", "sum", "overall", "all", "mean", "median"];
/// A label that ends with this many digits is a database accession.
const MIN_ACCESSION_DIGITS: usize = 5;

/// Returns whether `cell` starts with a word such as "Total".
pub(super) fn is_summary(cell: &RawCell) -> bool {
    let word = cell.text.split(|character: char| !character.is_alphanumeric()).next();
    word.is_some_and(|word| SUMMARY_WORDS.iter().any(|summary| word.eq_ignore_ascii_case(summary)))
}

/// Returns whether `column` prints each label only in the first row of its group. That holds if most
/// labels have blanks below them, or if the labels are numbered and have blanks between them.
/// `cells` are those of a table's body, ordered by row and column.
pub(super) fn omits_repeated_labels(cells: &[&mut RawCell], column: usize) -> bool {
    let rows = Vec::from_iter(cells.chunk_by(|left, right| left.rows.start == right.rows.start));
    let is_continuation =
        |row: &[&mut RawCell]| row[0].columns.start > column && !is_summary(row[0]);
    let (mut labels, mut values, mut multi_row_count) = (Vec::new(), Vec::new(), 0);
    let mut has_inner_blank = false;
    for group in rows.chunk_by(|_, lower| is_continuation(lower)) {
        let [first_row, lower_rows @ ..] = group else { continue };
        let count_before = first_row.partition_point(|cell| cell.columns.end <= column);
        match first_row.get(count_before) {
            Some(label) if label.columns.start == column => {
                labels.push(label.text.as_str());
                values.extend(lower_rows.iter().map(|row| row[0].text.as_str()));
                has_inner_blank |= multi_row_count > 0;
                multi_row_count += usize::from(!lower_rows.is_empty());
            }
            // A blank after another column's label has nothing to repeat, so it is a missing value.
            Some(next)
                if next.columns.start > column && count_before > 0 && !is_summary(first_row[0]) =>
            {
                return false;
            }
            _ => {}
        }
    }
    let is_mostly_blank =
        2 * multi_row_count > labels.len() && !are_row_accessions(&labels, values);
    labels.len() > 1 && (is_mostly_blank || has_inner_blank && are_consecutive(&labels))
}

/// Returns whether `labels` are database accessions that each identify one row, so that a blank is an
/// item without one. `values` follow the blanks: codes such as "c.35G>A", and not recurring categories.
fn are_row_accessions(labels: &[&str], mut values: Vec<&str>) -> bool {
    let is_accession = |label: &str| {
        let digits = label.bytes().rev().take_while(u8::is_ascii_digit);
        digits.count() >= MIN_ACCESSION_DIGITS
    };
    values.sort_unstable();
    2 * labels.iter().filter(|label| is_accession(label)).count() > labels.len()
        && values.iter().all(|value| value.bytes().any(|byte| byte.is_ascii_digit()))
        && values.array_windows().all(|[left, right]| left != right)
}

/// Returns whether `labels` are consecutive numbers with one prefix, such as "F1", "F2" and "F3".
fn are_consecutive(labels: &[&str]) -> bool {
    labels.array_windows().all(|&[upper, lower]| {
        let expected = split_number(upper).map(|(prefix, number)| (prefix, number + 1));
        expected.is_some() && split_number(lower) == expected
    })
}

/// Returns the prefix of `label` and the number that it ends with.
fn split_number(label: &str) -> Option<(&str, u32)> {
    let prefix = label.trim_end_matches(|character: char| character.is_ascii_digit());
    Some((prefix, label[prefix.len()..].parse::<u16>().ok()?.into()))
}

//! Adds the mentions that only a column's header identifies, and removes those that it excludes.

use genolit_core::{Document, Kind, Mention, Span};

use crate::tables::columns::{ColumnType, has_word, strip_footnote_marks};
use crate::tables::disease_filter::remove_false_diseases;
use crate::tables::grid::{TextBlock, find_tables};

const MAX_NAME_BYTES: usize = 24;
const MAX_DISEASE_BYTES: usize = 100;
/// The alphabetic placeholders for a missing value.
const MISSING_VALUES: &[&str] = &["NA", "N/A", "N.A.", "ND", "N.D.", "NR", "NONE", "UNKNOWN"];
/// A diagnosis with one of these words names no disease: "Healthy carrier", "Same as above".
#[rustfmt::skip]
const NON_DISEASE_WORDS: &[&str] = &[
    "healthy", "normal", "unaffected", "asymptomatic", "carrier", "control", "controls", "unknown",
    "unclear", "uncertain", "unsolved", "undiagnosed", "pending", "investigation", "see", "same",
    "above", "below", "none", "excluded", "ruled",
];

pub(super) fn recognize_cells(doc: &Document, mentions: &mut Vec<Mention>) {
    if doc.passages().iter().all(|passage| passage.cell.is_none()) {
        return;
    }
    mentions.sort_by_key(|mention| mention.span);
    remove_false_diseases(mentions, doc);
    let (mut added, mut is_kept) = (Vec::new(), vec![true; mentions.len()]);
    for table in find_tables(doc, mentions) {
        table.for_each_row(|row| {
            let has_named_variant = row
                .cells
                .iter()
                .any(|cell| cell.block.has_variant && !is_allele_pair(cell.block.text));
            for cell in row.cells.iter().filter(|cell| row.is_first_row_of(cell)) {
                let (column_type, block) = (row.column_type(cell), &cell.block);
                let lacks = |kind| block.filter_mentions(kind, mentions).next().is_none();
                let mention = match column_type {
                    _ if block.has_variant => match_count_in_brackets(block),
                    ColumnType::Gene if lacks(Kind::Gene) => match_gene(block),
                    ColumnType::Disease if lacks(Kind::Disease) => match_disease(block),
                    ColumnType::Patient => match_patient(block, table.index),
                    ColumnType::Count => match_count(block),
                    _ => None,
                };
                let is_overridden = match block.has_variant {
                    true => has_named_variant && is_allele_pair(block.text),
                    false => {
                        column_type.holds_codes() || mention.is_some() || is_missing(block.text)
                    }
                };
                if is_overridden {
                    is_kept[block.mentions.clone()].fill(false);
                }
                added.extend(mention);
            }
        });
    }
    let mut is_kept = is_kept.into_iter();
    mentions.retain(|_| is_kept.next() == Some(true));
    mentions.extend(added);
    mentions.sort_by_key(|mention| mention.span);
}

fn is_missing(text: &str) -> bool {
    MISSING_VALUES.iter().any(|missing| missing.eq_ignore_ascii_case(strip_footnote_marks(text)))
}

/// Whether `text` is a pair such as "G/A", which describes the variant beside it.
fn is_allele_pair(text: &str) -> bool {
    matches!(text.as_bytes(), [left, b'/', right] if [left, right].iter().all(|base| b"ACGT".contains(base)))
}

/// Returns the text of `block` without footnote marks, if it is short and not a missing value.
fn get_value<'a>(block: &TextBlock<'a>) -> Option<&'a str> {
    let name = strip_footnote_marks(block.text);
    let has_value = name.contains(char::is_alphanumeric) && !is_missing(name);
    (name.len() <= MAX_NAME_BYTES && has_value).then_some(name)
}

fn create_mention(block: &TextBlock, offset: usize, text: &str, kind: Kind) -> Mention {
    let start = block.span.start + offset;
    Mention::new(Span::new(start, start + text.len()), kind)
}

fn match_gene(block: &TextBlock) -> Option<Mention> {
    let name = get_value(block)?;
    let is_symbol = name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '-')
        && name.chars().skip(1).any(|character| !character.is_ascii_lowercase());
    is_symbol.then(|| create_mention(block, 0, name, Kind::Gene))
}

/// Matches a name of several words. A single word is more often "Yes" or "Pending" than an unknown
/// disease.
fn match_disease(block: &TextBlock) -> Option<Mention> {
    let name = strip_footnote_marks(block.text);
    let is_negated = ["no ", "not ", "without ", "negative for "]
        .iter()
        .any(|word| name.to_lowercase().starts_with(word));
    let is_name = name.starts_with(char::is_alphabetic) && name.contains(' ') && !is_negated;
    (is_name && name.len() <= MAX_DISEASE_BYTES && !has_word(name, NON_DISEASE_WORDS))
        .then(|| create_mention(block, 0, name, Kind::Disease))
}

fn match_patient(block: &TextBlock, table_index: usize) -> Option<Mention> {
    let name = get_value(block)?;
    let mut mention = create_mention(block, 0, name, Kind::Cohort);
    mention.local_id = Some(format!("Cohort:table{table_index}:{}", name.replace(' ', "_")));
    Some(mention)
}

/// Matches the 3 of "3" or of "3 (2.5%)", and the whole of "3/40".
fn match_count(block: &TextBlock) -> Option<Mention> {
    let number = get_value(block)?.split('(').next()?.trim_end();
    number.split('/').all(is_integer).then(|| create_mention(block, 0, number, Kind::Size))
}

/// Whether `text` is an integer, with or without thousands separators: "1204", "1,204", "1 204".
fn is_integer(text: &str) -> bool {
    let mut groups =
        text.trim().split(|character: char| character == ',' || character.is_whitespace());
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.trim().parse::<u32>().is_ok()
        || groups
            .next()
            .and_then(|first| first.parse().ok())
            .is_some_and(|first: u16| (1..1000).contains(&first))
            && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// Matches the 3 of "p.L32P (n=3)".
fn match_count_in_brackets(block: &TextBlock) -> Option<Mention> {
    let (_, rest) = block.text.split_once("(n").or_else(|| block.text.split_once("(N"))?;
    let rest = rest.trim_start().strip_prefix('=')?.trim_start();
    let number = rest.split_once(')')?.0;
    is_integer(number)
        .then(|| create_mention(block, block.text.len() - rest.len(), number, Kind::Size))
}

//! Classifies the fields of a patient table, and transposes a table that has patients in columns.

use genolit_core::{Cell, Passage};

use crate::labels::{is_patient_number, is_pedigree_number, match_label};

/// The maximum number of leading columns that hold the field names of a transposed table.
const MAX_HEADER_COLUMNS: usize = 3;
/// A longer cell is no field name.
const MAX_HEADER_BYTES: usize = 80;

/// What a row or column says of each patient.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FieldType {
    Label,
    Family,
    Sex,
    Onset,
    Age,
    Deceased,
    Alive,
    Consanguinity,
    Zygosity,
    Inheritance,
    /// Variants that are not the cause of the disease.
    OtherVariants,
    Variant,
    Gene,
    Diagnosis,
    /// Whether the person is affected.
    Status,
    /// The publication that describes the patient.
    Citation,
    /// Findings in relatives.
    FamilyHistory,
    Other,
}

const PERSON_WORDS: &[&str] = &[
    "patient",
    "patients",
    "case",
    "cases",
    "proband",
    "individual",
    "individuals",
    "subject",
    "member",
    "pt",
];
const ID_WORDS: &[&str] = &["id", "no", "number", "code", "identifier", "index", "n", "affected"];

/// A header gets the first type for which it has one of the first words, and only those or the
/// second words. Without second words, any other word may accompany the first.
#[rustfmt::skip]
const FIELD_WORDS: &[(FieldType, &[&str], &[&str])] = &[
    (FieldType::Label, PERSON_WORDS, ID_WORDS),
    (FieldType::Label, &["id"], &["sample", "study"]),
    (FieldType::Family, &["family", "kindred", "pedigree"], ID_WORDS),
    (FieldType::FamilyHistory, &["family", "parents", "parental", "mother", "father"], &[
        "history", "status", "of", "s", "phenotype", "age", "ages", "at", "conception",
    ]),
    (FieldType::Sex, &["sex", "gender"], &[]),
    (FieldType::Onset, &["onset"], &[
        "age", "at", "of", "symptom", "symptoms", "disease", "years", "year", "y", "yr", "yrs", "months", "in",
    ]),
    (FieldType::Age, &["age"], &[
        "at", "last", "current", "most", "recent", "examination", "exam", "evaluation", "assessment",
        "encounter", "visit", "follow", "up", "report", "years", "year", "y", "yr", "yrs", "months", "in", "of",
    ]),
    (FieldType::Deceased, &["deceased", "dead", "died", "death"], &["age", "at", "of"]),
    (FieldType::Alive, &["alive", "outcome", "vital"], &["status", "dead", "deceased"]),
    (FieldType::Consanguinity, &["consanguinity", "consanguineous"], &[]),
    (FieldType::Zygosity, &["zygosity"], &[]),
    (FieldType::Inheritance, &["inheritance", "inherited", "novo", "segregation"], &[]),
    (FieldType::OtherVariants, &["other", "additional"], &["genetic", "variant", "variants", "findings", "mutations"]),
    (FieldType::Variant, &[
        "variant", "variants", "mutation", "mutations", "allele", "cdna", "nucleotide", "genotype", "hgvs",
    ], &[]),
    (FieldType::Gene, &["gene"], &["symbol", "name"]),
    (FieldType::Diagnosis, &["diagnosis", "disease"], &["clinical", "final", "label"]),
    (FieldType::Status, &["affected", "affection", "status"], &["clinical", "disease"]),
    (FieldType::Citation, &["reference", "references", "ref", "study", "source", "publication"], &["s"]),
];

impl FieldType {
    pub(crate) fn from_header(header: &str) -> Self {
        if header.len() > MAX_HEADER_BYTES {
            return Self::Other;
        }
        let header = header.to_lowercase();
        let words = header.split(|character: char| !character.is_alphabetic());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let entry = FIELD_WORDS.iter().find(|(_, required, allowed)| {
            let is_allowed = |word: &&str| required.contains(word) || allowed.contains(word);
            words.iter().any(|word| required.contains(word))
                && (allowed.is_empty() || words.iter().all(is_allowed))
        });
        match entry {
            // "Patient 2" is a value.
            Some((Self::Label | Self::Family, ..))
                if header.contains(|character: char| character.is_ascii_digit()) =>
            {
                Self::Other
            }
            _ => entry.map_or(Self::Other, |entry| entry.0),
        }
    }
}

/// Whether `text` names one person by itself: "Patient 2", "P2", "II-3" or "Our case".
pub(crate) fn is_person_label(text: &str) -> bool {
    let mut words = text.split_whitespace().take(6).peekable();
    while let Some(word) = words.next() {
        let is_noun =
            PERSON_WORDS.iter().any(|noun| noun.eq_ignore_ascii_case(word) && !noun.ends_with('s'));
        let has_label =
            words.peek().is_some_and(|next| match_label(next.trim_start_matches('#')).is_some());
        if is_noun && has_label || is_pedigree_number(word) || is_patient_number(word) {
            return true;
        }
    }
    is_own_patient(text)
}

/// Whether `text` means the patient of this paper, as opposed to those of cited ones.
pub(crate) fn is_own_patient(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    text.len() <= MAX_HEADER_BYTES
        && (["our", "present", "current", "this", "index"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(first))
            && text.split_whitespace().nth(1).is_some_and(|noun| {
                PERSON_WORDS
                    .iter()
                    .chain(&["study", "report", "paper", "work"])
                    .any(|word| word.eq_ignore_ascii_case(noun))
            })
            || text.eq_ignore_ascii_case("proband"))
}

/// Returns the cells among `passages` in row order, transposed if the patients are in columns.
pub(crate) fn orient_cells<'a>(text: &str, passages: &'a [Passage]) -> Vec<(Cell, &'a Passage)> {
    let cells = passages.iter().filter_map(|passage| Some((passage.cell.clone()?, passage)));
    let mut cells: Vec<(Cell, &Passage)> = cells.collect();
    if let Some(header_count) = count_header_columns(text, &cells) {
        transpose_cells(&mut cells, header_count);
    }
    cells
}

/// Swaps the rows and columns of `cells`. The first `header_count` columns become the headers.
pub(crate) fn transpose_cells(cells: &mut [(Cell, &Passage)], header_count: usize) {
    for (cell, _) in cells.iter_mut() {
        std::mem::swap(&mut cell.rows, &mut cell.columns);
        cell.is_header = cell.rows.start < header_count;
    }
    cells.sort_by_key(|(cell, _)| (cell.rows.start, cell.columns.start));
}

/// Returns the number of columns that hold field names, if the first column names more kinds of
/// field than the header rows do.
fn count_header_columns(text: &str, cells: &[(Cell, &Passage)]) -> Option<usize> {
    let rows = cells.chunk_by(|left, right| left.0.rows.start == right.0.rows.start);
    let mut rows = rows.filter(|row| row.last().is_some_and(|(cell, _)| cell.columns.start > 0));
    let first_row = rows.next()?;
    let headings = Vec::from_iter(first_row.iter().filter(|(cell, _)| cell.columns.start > 0));
    let header_count = headings.first()?.0.columns.start.min(MAX_HEADER_COLUMNS);
    let count_types = |cells: &mut dyn Iterator<Item = &(Cell, &Passage)>| {
        let types = cells.map(|(_, passage)| FieldType::from_header(&text[passage.span]));
        let types = types.filter(|&field_type| field_type != FieldType::Other);
        std::collections::BTreeSet::from_iter(types).len()
    };
    let (lower_headers, body): (Vec<_>, Vec<_>) =
        rows.partition(|row| row.iter().all(|(cell, _)| cell.is_header));
    let row_count =
        count_types(&mut headings.iter().copied().chain(lower_headers.into_iter().flatten()));
    let column_count = count_types(
        &mut body.into_iter().flatten().filter(|(cell, _)| cell.columns.start < header_count),
    );
    let has_labels = headings.iter().any(|(_, passage)| is_person_label(&text[passage.span]));
    let is_summary = headings.iter().any(|(_, passage)| text[passage.span].contains(['%', '=']));
    (column_count + usize::from(has_labels) > row_count && (has_labels || !is_summary))
        .then_some(header_count)
}

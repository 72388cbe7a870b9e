//! The mentions and relations that the rows of the variant table are derived from.

use genolit_core::{Document, Kind, Relation};

use super::row::RowSource;
use super::{COLUMNS, MAX_VALUES, RelatedConcept, for_each_row};

/// The columns that list the concepts of one kind that are related to a row's cohort.
const COHORT_COLUMNS: [(&str, Kind); 7] = [
    ("count", Kind::Size),
    ("age", Kind::Age),
    ("sex", Kind::Sex),
    ("ethnicity", Kind::Ethnicity),
    ("disease", Kind::Disease),
    ("phenotypes", Kind::Phenotype),
    ("characteristics", Kind::Characteristic),
];

/// A row of the variant table with its sources, so that a program can follow a curator's decisions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SourcedVariantRow {
    /// The unescaped cells, in the order of [`VARIANT_COLUMNS`](crate::VARIANT_COLUMNS).
    pub cells: Vec<String>,
    /// The index of the variant among the document's concepts.
    pub concept_index: usize,
    /// The index of the relation between the variant and the row's cohort.
    pub carrier_index: Option<usize>,
    /// The indices of the mentions in the `evidence` cell.
    pub evidence: [usize; 2],
    /// The values that relations contribute to the cells.
    pub values: Vec<SourcedValue>,
}

/// One value in a cell that lists related concepts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SourcedValue {
    /// The name of the cell's column.
    pub column: &'static str,
    /// The value.
    pub text: String,
    /// The index of the relation.
    pub relation_index: usize,
    /// Whether the value describes the relation's subject, and not its object.
    pub is_subject: bool,
}

/// Returns the rows of `document` in the variant table, with their sources.
pub fn build_sourced_variant_rows(document: &Document) -> Vec<SourcedVariantRow> {
    let mut rows = Vec::new();
    for_each_row(document, |cells, source| {
        let carrier = source.carriers.map(|carriers| carriers.main.relation);
        rows.push(SourcedVariantRow {
            cells: cells.map(str::to_owned).into(),
            concept_index: document.concept_of(source.first_mention),
            carrier_index: carrier.map(|relation| get_relation_index(document, relation)),
            evidence: source.select_evidence(),
            values: list_values(&source),
        });
        Ok(())
    })
    .expect("collecting a row cannot fail");
    rows
}

fn list_values(source: &RowSource) -> Vec<SourcedValue> {
    let (RowSource { concepts, variant_id, .. }, mut values) = (*source, Vec::new());
    let mut push_value = |column, text: &str, related: RelatedConcept| {
        debug_assert!(COLUMNS.contains(&column), "there is no column {column}");
        let relation_index = get_relation_index(concepts.document, related.relation);
        let (text, is_subject) = (text.to_owned(), related.is_subject);
        values.push(SourcedValue { column, text, relation_index, is_subject });
    };
    let find_related = |id, kind| concepts.find_related(id, kind).take(MAX_VALUES);
    for (column, kind) in COHORT_COLUMNS {
        for related in source.list_related(kind) {
            push_value(column, concepts.expand_abbreviation(related.mention), related);
        }
    }
    for related in find_related(variant_id, Kind::Disease)
        .chain(find_related(variant_id, Kind::Phenotype))
        .filter(|related| related.relation.label != Relation::HAS_DISEASE)
    {
        push_value("associated_disease", concepts.expand_abbreviation(related.mention), related);
    }
    let diseases = source.list_diseases().map(|related| ("mondo_ids", "MONDO:", related));
    let phenotypes =
        source.list_related(Kind::Phenotype).map(|related| ("hpo_ids", "HP:", related));
    for (column, prefix, related) in diseases.chain(phenotypes) {
        let mut ids = concepts.get_mention(related.mention).ids();
        push_value(column, ids.find(|id| id.starts_with(prefix)).unwrap_or_default(), related);
    }
    values
}

fn get_relation_index(document: &Document, relation: &Relation) -> usize {
    document.relations().element_offset(relation).expect("the relation is the document's")
}

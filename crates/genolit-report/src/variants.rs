//! A paper's rows of the variant table in the page's index.

use std::borrow::Cow;

use genolit_core::{Curation, Document};
use genolit_formats::{CodePoints, SourcedVariantRow, build_sourced_variant_rows};
use serde::Serialize;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct VariantRow {
    cells: Vec<String>,
    /// The variant's concept id.
    id: String,
    /// The code points of the variant's mentions.
    spans: Vec<[usize; 2]>,
    /// The type and the code points of the mentions in the `evidence` cell.
    evidence: [(String, [usize; 2]); 2],
    /// The index of the relation between the variant and the row's cohort.
    carrier_index: Option<usize>,
    /// The column, text, relation index and argument of each value that a relation contributes.
    values: Vec<(&'static str, String, usize, &'static str)>,
}

pub(crate) fn build_variant_rows(document: &Document, offsets: &CodePoints) -> Vec<VariantRow> {
    // The page also lists the variants that decisions on relations remove from the table.
    let mut undecided = Cow::Borrowed(document);
    if !document.find_unsupported_variants().is_empty() {
        let copy = undecided.to_mut();
        let (relations, individuals) = (copy.take_relations(), copy.individuals().to_vec());
        let mentions = copy.take_mentions();
        copy.set_curation(Curation::default())
            .and_then(|()| copy.set_mentions(mentions))
            .and_then(|()| copy.set_relations(relations))
            .and_then(|()| copy.set_individuals(individuals))
            .expect("spans and mention indices are unchanged");
    }
    let convert_mention = |index: usize| offsets.convert_span(document.mentions()[index].span);
    let convert_row = |row: SourcedVariantRow| {
        let concept = &document.concepts()[row.concept_index];
        let values = row.values.into_iter().map(|value| {
            let role = if value.is_subject { "subject" } else { "object" };
            (value.column, value.text, value.relation_index, role)
        });
        VariantRow {
            cells: row.cells,
            id: concept.argument.id.clone(),
            spans: concept.mentions.iter().copied().map(convert_mention).collect(),
            evidence: (row.evidence).map(|index| {
                (document.mentions()[index].label.to_string(), convert_mention(index))
            }),
            carrier_index: row.carrier_index,
            values: values.collect(),
        }
    };
    build_sourced_variant_rows(&undecided).into_iter().map(convert_row).collect()
}

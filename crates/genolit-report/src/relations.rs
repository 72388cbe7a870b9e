//! A paper's relations in the page's index.

use genolit_core::{Argument, Attribution, Document, Label, Mechanism, Relation, Statistics};
use genolit_formats::CodePoints;
use genolit_rank::{Association, Tie};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(crate) struct RelationRow {
    #[serde(rename = "type")]
    label: Label,
    assertion: &'static str,
    subject: ArgumentRow,
    object: ArgumentRow,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attribution: Option<Attribution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mechanism: Option<Mechanism>,
    #[serde(skip_serializing_if = "Option::is_none")]
    effect: Option<Statistics>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vote: Option<Vote>,
    /// The decision that it came with, if the document is a review.
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<&'static str>,
}

/// A concept's type, id and name, and the code points of its mention in the best evidence.
#[derive(Debug, Serialize)]
struct ArgumentRow(Label, String, String, usize, usize);

/// What a relation adds to the ranking. The page sums the votes that are not rejected.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Vote {
    /// The gene's id and name.
    gene: [String; 2],
    /// `None` for a negation that does not dispute the gene's role.
    weight: Option<f32>,
    /// The weight at a score of 1.
    accepted_weight: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    /// The species of a non-human gene.
    #[serde(skip_serializing_if = "Option::is_none")]
    taxon: Option<String>,
}

impl From<Association> for Vote {
    fn from(mut association: Association) -> Self {
        let weight = association.compute_weight();
        association.score = Some(1.0);
        Self {
            weight,
            accepted_weight: association.compute_weight(),
            gene: [association.gene_id, association.gene_name],
            variant: association.variant,
            taxon: association.taxon,
        }
    }
}

/// Returns the rows of the relations of `document`, and then those of its rejected relations.
pub(crate) fn build_relation_rows(document: &Document, offsets: &CodePoints) -> Vec<RelationRow> {
    let Some(rejected) = document.rejected_relations() else {
        return build_undecided_rows(document, offsets);
    };
    // A rejected relation needs its vote too, in case the curator accepts it later.
    let mut merged = document.clone();
    merged
        .set_relations([document.relations(), rejected].concat())
        .expect("both lists are valid for the document");
    let mut rows = build_undecided_rows(&merged, offsets);
    for (index, row) in rows.iter_mut().enumerate() {
        row.given = Some(if index < document.relations().len() { "accepted" } else { "rejected" });
    }
    rows
}

fn build_undecided_rows(document: &Document, offsets: &CodePoints) -> Vec<RelationRow> {
    let build_argument = |Argument { label, id, name }: &Argument, mention_index: usize| {
        let [start, end] = offsets.convert_span(document.mentions()[mention_index].span);
        ArgumentRow(label.clone(), id.clone(), name.clone(), start, end)
    };
    let build_row = |relation: &Relation| RelationRow {
        label: relation.label.clone(),
        assertion: relation.assertion.name(),
        subject: build_argument(&relation.subject, relation.evidence[0].subject),
        object: build_argument(&relation.object, relation.evidence[0].object),
        score: relation.score,
        attribution: relation.attribution,
        mechanism: relation.mechanism,
        effect: relation.statistics,
        vote: None,
        given: None,
    };
    let mut rows = Vec::from_iter(document.relations().iter().map(build_row));
    for association in Tie::all(document) {
        rows[association.index].vote = Some(association.to_association(document).into());
    }
    rows
}

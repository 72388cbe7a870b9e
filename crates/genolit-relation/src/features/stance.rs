//! The stance of a sentence on two of its mentions.

use genolit_claim::{Claims, Stance};
use genolit_core::{Document, VariantDetails};

use crate::candidates::concept_index::ConceptMention;
use crate::candidates::types::TypeTable;

/// Returns the stance that `claims` gives, adjusted for benign variants and negated mentions.
pub(crate) fn compute_stance(
    document: &Document,
    types: &TypeTable,
    claims: &Claims,
    [left, right]: [&ConceptMention; 2],
) -> Stance {
    let get_source = |mention: &ConceptMention| &document.mentions()[mention.source_index];
    let is_negated = |mention| get_source(mention).negated == Some(true);
    let is_benign_for = |variant, disease: &ConceptMention| {
        get_source(variant).variant.as_deref().is_some_and(VariantDetails::is_benign)
            && types.is_disease(disease.type_index)
    };
    match claims.stance(left.span, right.span) {
        Stance::Affirmed if is_benign_for(left, right) || is_benign_for(right, left) => {
            Stance::Negated
        }
        // "Patients without seizures carried ..." neither affirms nor negates the relation.
        Stance::Affirmed if is_negated(left) || is_negated(right) => Stance::Unpaired,
        stance => stance,
    }
}

/// Returns the value of the "stance" feature.
pub(crate) const fn get_stance_value(stance: Stance) -> &'static str {
    match stance {
        Stance::Affirmed => "affirmed",
        Stance::Negated => "denied",
        Stance::Guessed => "guessed",
        Stance::Aim => "a study's aim",
        Stance::Unpaired => "paired otherwise",
    }
}

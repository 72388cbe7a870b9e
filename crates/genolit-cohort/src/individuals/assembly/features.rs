//! Reconciles the statements about a person's phenotypes into observed and excluded terms.

use std::cmp::Reverse;

use genolit_core::{Document, OntologyTerm};
use rustc_hash::FxHashSet;

use crate::individuals::registry::{Feature, MIN_FEATURE_COUNT, Source};
use crate::individuals::terms::TermIndex;

/// HPO has a few terms that are another one with a modifier. Curators record the other one.
const LATERALITY_PREFIXES: [&str; 2] = ["Bilateral ", "Unilateral "];
/// One normal measurement in a history of many does not exclude these.
const GROWTH_TERMS: [&str; 3] = ["Short stature", "Microcephaly", "Small for gestational age"];
/// "Dysmorphic features" introduces a list of terms below the second one.
const DYSMORPHISM: (&str, &str) = ("HP:0001999", "HP:0000152");

/// Returns the observed and the excluded terms. An observation overrides an exclusion of the same
/// term or of an ancestor, since a sign may appear after a normal examination.
pub(super) fn reconcile_features(
    doc: &Document,
    terms: &TermIndex,
    mut features: Vec<Feature>,
) -> [Vec<OntologyTerm>; 2] {
    // A discussion lists the disease's signs, but says only of this patient which ones are absent.
    let is_described = |feature: &Feature| feature.source > Source::Commentary;
    if features.iter().filter(|feature| is_described(feature)).count() >= MIN_FEATURE_COUNT {
        features.retain(|feature| feature.is_excluded || is_described(feature));
    }
    remove_weak_exclusions(doc, terms, &mut features);
    for feature in features.iter_mut().filter(|feature| !feature.is_excluded) {
        remove_laterality(terms, &mut feature.term);
    }
    features.sort_by_key(|feature| {
        (feature.is_excluded, Reverse(feature.source), feature.term.evidence)
    });
    // A table's "no" overrides the text, which may attribute a finding to the wrong person.
    let tabulated =
        features.iter().filter(|feature| feature.is_excluded && feature.source == Source::Table);
    let tabulated = FxHashSet::from_iter(tabulated.map(|feature| feature.term.id.clone()));
    features
        .retain(|feature| feature.source == Source::Table || !tabulated.contains(&feature.term.id));
    let mut seen_ids = FxHashSet::default();
    features.retain(|feature| seen_ids.insert(feature.term.id.clone()));
    if features.len() > 1 {
        let observed = features
            .iter()
            .filter(|feature| !feature.is_excluded && feature.term.id != DYSMORPHISM.0);
        let implied_ids = FxHashSet::from_iter(
            observed.flat_map(|feature| terms.get_hierarchy().list_ancestors(&feature.term.id)),
        );
        features.retain(|feature| {
            let id = &*feature.term.id;
            !implied_ids.contains(if id == DYSMORPHISM.0 { DYSMORPHISM.1 } else { id })
        });
        let is_finding =
            |feature: &Feature| !terms.is_category(&feature.term.id, &feature.term.name);
        if features.iter().filter(|feature| is_finding(feature)).count() >= MIN_FEATURE_COUNT {
            features.retain(is_finding);
        }
    }
    features.sort_by_key(|feature| feature.term.evidence);
    let (excluded, observed): (Vec<_>, _) =
        features.into_iter().partition(|feature| feature.is_excluded);
    [observed, excluded].map(|features| features.into_iter().map(|feature| feature.term).collect())
}

/// Removes the exclusions in running text that do not follow from it.
fn remove_weak_exclusions(doc: &Document, terms: &TermIndex, features: &mut Vec<Feature>) {
    let all_terms = Vec::from_iter(features.iter().map(|feature| feature.term.clone()));
    let mut next_index = 0_usize;
    features.retain(|feature| {
        let mut neighbours =
            all_terms.iter().take(next_index + 3).skip(next_index.saturating_sub(2));
        next_index += 1;
        if !feature.is_excluded || feature.source == Source::Table {
            return true;
        }
        let OntologyTerm { id, name, evidence } = &feature.term;
        let is_measurement = GROWTH_TERMS.contains(&&**name)
            && (name.contains("gestational")
                || doc.text()[*evidence].contains(|character: char| character.is_ascii_digit()));
        // "No ulcerative colitis" does not exclude colitis.
        let is_nested = neighbours.any(|outer| {
            outer.evidence != *evidence
                && outer.evidence.contains(*evidence)
                && terms.is_below(&outer.id, id)
        });
        !is_measurement && !is_nested
    });
}

/// Replaces *Bilateral ptosis* with *Ptosis*.
fn remove_laterality(terms: &TermIndex, term: &mut OntologyTerm) {
    let Some(base_name) =
        LATERALITY_PREFIXES.iter().find_map(|prefix| term.name.strip_prefix(prefix))
    else {
        return;
    };
    let hierarchy = terms.get_hierarchy();
    let base = hierarchy.list_ancestors(&term.id).into_iter().find_map(|id| {
        hierarchy
            .get_name(id)
            .filter(|name| name.eq_ignore_ascii_case(base_name))
            .map(|name| (id, name))
    });
    // Agenesis of one kidney is a different finding from that of both.
    if let Some((id, name)) = base.filter(|(_, name)| !name.contains("agenesis")) {
        (term.id, term.name) = (id.to_owned(), name.to_owned());
    }
}

//! Selects a person's diagnosis.

use std::cmp::Reverse;

use genolit_core::{Document, Kind, OntologyTerm};

use crate::individuals::mentions::count_concept_mentions;

/// Mondo's top classes, such as "hereditary disease" and "X-linked disease", which are no diagnoses.
#[rustfmt::skip]
const GENERIC_DISEASE_IDS: [&str; 10] = [
    "MONDO:0000001", "MONDO:0000425", "MONDO:0000426", "MONDO:0000429", "MONDO:0002254",
    "MONDO:0003847", "MONDO:0006025", "MONDO:0020604", "MONDO:0020605", "MONDO:0700096",
];

/// Selects, of the disease mentions at `diseases`, the one whose concept the paper mentions most. A
/// disease that is also an HPO term is a sign, unless it has an OMIM id, or had one before a curator
/// corrected it.
pub(super) fn select_diagnosis(doc: &Document, diseases: &[usize]) -> Option<OntologyTerm> {
    let mentions = doc.mentions();
    let is_sign = |index: usize| {
        let mut neighbours = mentions.iter().take(index + 3).skip(index.saturating_sub(2));
        neighbours
            .any(|other| other.is(Kind::Phenotype) && other.span.overlaps(mentions[index].span))
    };
    let find_id = |index: usize, prefix| mentions[index].ids().find(|id| id.starts_with(prefix));
    let had_omim_id = |index: usize| {
        doc.curation().links.iter().any(|correction| {
            correction.kind == Kind::Disease
                && correction.spans.contains(&mentions[index].span)
                && correction.replaces.iter().any(|id| id.starts_with("OMIM:"))
        })
    };
    let candidates = diseases.iter().filter_map(|&index| {
        let id = find_id(index, "MONDO:").filter(|id| !GENERIC_DISEASE_IDS.contains(id))?;
        (find_id(index, "OMIM:").is_some() || had_omim_id(index) || !is_sign(index))
            .then_some((index, id))
    });
    let (index, id) =
        candidates.min_by_key(|&(index, _)| Reverse(count_concept_mentions(doc, index)))?;
    let mention = &mentions[index];
    let name = mention.links[0].name.clone().unwrap_or_else(|| doc.text()[mention.span].to_owned());
    Some(OntologyTerm { id: id.to_owned(), name, evidence: mention.span })
}

#[cfg(test)]
mod tests {
    use genolit_core::{Link, Mention, Span};

    use super::*;

    #[test]
    fn a_generic_disease_is_no_diagnosis() {
        let mut doc = Document::new("1", "genetic disease; vorlism");
        let mentions = [(0, 15, "MONDO:0003847"), (17, 24, "MONDO:9000001")];
        let mentions = mentions.map(|(start, end, id)| {
            let mut mention = Mention::new(Span::new(start, end), Kind::Disease);
            mention.links.push(Link::new(id));
            mention
        });
        doc.set_mentions(mentions.into()).unwrap();
        assert!(select_diagnosis(&doc, &[0]).is_none());
        assert_eq!(select_diagnosis(&doc, &[0, 1]).unwrap().name, "vorlism");
    }
}

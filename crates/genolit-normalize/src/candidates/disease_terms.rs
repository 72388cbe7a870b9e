//! Reconciles the two disease vocabularies: MeSH headings, and the finer ontology terms.

use genolit_core::Kind;
use genolit_lexicon::{Entry, Hit, Key, Lexicon, Role};

use super::candidate::{Candidate, CandidateSet, EntryLocation};
use super::evidence::MatchType;
use super::vocabularies::Vocabularies;
use crate::ids::MESH_PREFIX;

/// A key of up to this length matches by chance unless the letter case agrees too.
pub(crate) const MAX_CASE_SENSITIVE_LEN: usize = 3;
/// Bounds the search in a hierarchy that has cycles or very many parents.
const MAX_ANCESTORS: usize = 100;

/// Whether `entry` is a disease from an ontology rather than from MeSH.
pub(super) fn is_ontology_term(entry: Entry) -> bool {
    entry.kind() == Kind::Disease && entry.prefix() != MESH_PREFIX
}

/// Whether `term_name` has a restrictive qualifier that `name` lacks. Mondo lists "colon tumor" as
/// a synonym of "benign colon neoplasm".
pub(super) fn adds_qualifier(term_name: &str, name: &str) -> bool {
    /// The qualifiers in one row are equivalent.
    const QUALIFIERS: [&[&str]; 5] = [
        &["benign"],
        &["susceptibility"],
        &["classic"],
        &["x-linked"],
        &["inherited", "hereditary", "familial", "congenital", "genetic", "inborn"],
    ];
    let [term_name, name] = [term_name, name].map(str::to_lowercase);
    let has_any = |name: &str, words: &[&str]| words.iter().any(|word| name.contains(word));
    QUALIFIERS.iter().any(|words| has_any(&term_name, words) && !has_any(&name, words))
}

/// Returns "spinocerebellar ataxia type 36" for the `name` "spinocerebellar ataxia-36", if an
/// ontology has only the former, and the reverse. MeSH lists many numbered subtypes as synonyms of their class.
pub(super) fn find_subtype_name(vocabularies: &Vocabularies, name: &str) -> Option<String> {
    let (class, designator) = name.rsplit_once([' ', '-'])?;
    let is_term = |name: &str| {
        let key = Key::new(name);
        let mut hits = vocabularies.lookup_key(key.as_str(), Some(Kind::Disease));
        hits.any(|hit| hit.role != Role::Related && is_ontology_term(hit.entry))
    };
    let is_numbered = designator.starts_with(|first: char| first.is_ascii_digit());
    let subtype_name = is_numbered.then(|| match class.strip_suffix(" type") {
        Some(class) => format!("{class} {designator}"),
        None => format!("{class} type {designator}"),
    })?;
    (!is_term(name) && is_term(&subtype_name)).then_some(subtype_name)
}

/// If the name with these `hits` identifies a disease, removes the candidates that contradict it,
/// such as a sibling that lists the name as a synonym.
pub(super) fn retain_identified_disease(
    vocabularies: &Vocabularies,
    hits: &[Hit],
    set: &mut CandidateSet,
) {
    let identified = find_identified_diseases(vocabularies, hits);
    if identified.is_empty() || set.key.len() <= MAX_CASE_SENSITIVE_LEN {
        return;
    }
    let get_location = |entry: Entry| EntryLocation::Vocabulary(entry.place());
    let headings = identified.iter().filter_map(|&disease| vocabularies.find_heading(disease));
    let headings = headings.map(|heading| vocabularies.get_representative(heading));
    let headings = Vec::from_iter(headings.map(get_location));
    let term = identified.iter().copied().find(|&entry| is_ontology_term(entry));
    let ancestors = term.filter(|_| headings.is_empty());
    let ancestors = ancestors.map_or_default(|term| list_ancestors(&vocabularies.lexicon, term));
    set.candidates.retain(|candidate| {
        let &Candidate { location, is_rankable, ref evidence, .. } = candidate;
        match evidence.match_type {
            _ if evidence.is_user_defined || headings.contains(&location) => true,
            _ if !headings.is_empty() && is_rankable => false,
            _ if !is_rankable => identified.iter().any(|&entry| get_location(entry) == location),
            MatchType::Similar | MatchType::Cited => false,
            _ => {
                hits.iter().any(|hit| get_location(hit.entry) == location)
                    || can_contain(vocabularies, candidate, &ancestors)
            }
        }
    });
    let Some(term) = term else { return };
    let is_term_name = identified.iter().all(|&entry| is_ontology_term(entry));
    for heading in &mut set.candidates {
        if headings.contains(&heading.location) || headings.is_empty() && heading.is_rankable {
            (heading.term, heading.is_term_name) = (Some(term.place()), is_term_name);
        }
    }
}

/// Returns the diseases among `hits` that have the name as their preferred one, or else the only
/// disease that has it as an exact synonym, if that has no MeSH heading.
fn find_identified_diseases<'a>(vocabularies: &Vocabularies, hits: &[Hit<'a>]) -> Vec<Entry<'a>> {
    let diseases = hits.iter().filter(|hit| hit.entry.kind() == Kind::Disease);
    let preferred = diseases.clone().filter(|hit| hit.role == Role::Preferred);
    let mut identified = Vec::from_iter(preferred.map(|hit| hit.entry));
    let mut diseases = diseases.filter(|hit| hit.role != Role::Related);
    if identified.is_empty()
        && let Some(first) = diseases.next()
        && diseases.all(|hit| hit.entry.place() == first.entry.place())
        && vocabularies.find_heading(first.entry).is_none()
    {
        identified.push(first.entry);
    }
    identified
}

/// Returns `term` and the entries above it.
fn list_ancestors<'a>(lexicon: &'a Lexicon, term: Entry<'a>) -> Vec<Entry<'a>> {
    let (mut ancestors, mut index) = (vec![term], 0);
    while let Some(child) = ancestors.get(index).copied() {
        for parent in child.parents().filter_map(|id| lexicon.find(id)) {
            let is_new = ancestors.iter().all(|known| known.place() != parent.place());
            if is_new && ancestors.len() < MAX_ANCESTORS {
                ancestors.push(parent);
            }
        }
        index += 1;
    }
    ancestors
}

/// Whether `heading` can be a broader heading of the term with these `ancestors`: it or its
/// equivalent is among them, or it has no equivalent and the name matched it in full.
fn can_contain(vocabularies: &Vocabularies, heading: &Candidate, ancestors: &[Entry]) -> bool {
    let is_heading = |ancestor: &Entry| {
        ancestor.has_id(&heading.id) || ancestor.xrefs().any(|id| heading.id == id)
    };
    let has_equivalent = || {
        let entry = vocabularies.get_entry(heading);
        entry.is_some_and(|entry| entry.xrefs().any(|id| id.starts_with("MONDO:")))
    };
    ancestors.iter().any(is_heading) || heading.evidence.is_full() && !has_equivalent()
}

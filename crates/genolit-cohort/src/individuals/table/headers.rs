//! Finds what the header of a field says: the terms that it names, or what it examines.

use genolit_core::Mention;

use super::legend::Legend;
use crate::individuals::terms::TermIndex;

/// A longer header or cell is not matched as a phrase.
pub(super) const MAX_PHRASE_BYTES: usize = 120;
/// The maximum number of alternatives in a header such as "Mouth/palate".
const MAX_SUBJECT_COUNT: usize = 3;
const HPO_ID_LENGTH: usize = "HP:0000000".len();

/// A term that a header names.
pub(super) struct HeaderTerm {
    pub(super) id: String,
    pub(super) name: String,
    /// The header's words for it, in lower case.
    pub(super) text: String,
}

#[derive(Default)]
pub(super) struct Header {
    /// Contiguous matches come first.
    pub(super) terms: Vec<HeaderTerm>,
    /// Whether the terms are alternatives: "short/webbed neck".
    pub(super) has_alternatives: bool,
    /// The header without its brackets, or each alternative of it.
    pub(super) subjects: Vec<String>,
    /// The content of the last brackets, if it has a number: "normal 2.2-2.6".
    pub(super) reference_range: Option<String>,
    /// Whether the field collects what no other one holds: "Other features".
    pub(super) is_residual: bool,
}

/// Returns the HPO ids in `text` that the ontology has, each with its name.
pub(super) fn list_ids<'a>(
    text: &'a str,
    terms: &'a TermIndex,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    text.match_indices("HP:").filter_map(|(start, _)| {
        let id = text.get(start..start + HPO_ID_LENGTH)?;
        Some((id, terms.get_hierarchy().get_name(id)?))
    })
}

/// Returns the mentions of `mentions` that no other one contains.
pub(super) fn list_outer_mentions(mentions: &[Mention]) -> impl Iterator<Item = &Mention> {
    mentions.iter().filter(|inner| {
        !mentions.iter().any(|outer| {
            outer.span != inner.span
                && outer.span.contains(inner.span)
                && outer.fragments.is_empty()
        })
    })
}

impl Header {
    /// Reads `header`. `id_cell` is the cell below it in a row of HPO ids, or is empty.
    pub(super) fn new(header: &str, id_cell: &str, legend: &Legend, terms: &TermIndex) -> Self {
        let ids = list_ids(id_cell, terms).chain(list_ids(header, terms));
        let create_term = |(id, name): (&str, &str)| HeaderTerm {
            id: id.to_owned(),
            name: name.to_owned(),
            text: String::new(),
        };
        let stated = Vec::from_iter(ids.map(create_term));
        if !stated.is_empty() || header.len() > MAX_PHRASE_BYTES {
            return Self { terms: stated, ..Self::default() };
        }
        let reference_range = header.rsplit_once('(').and_then(|(_, rest)| {
            let range = rest.split(')').next()?;
            range.contains(|character: char| character.is_ascii_digit()).then(|| range.to_owned())
        });
        let original = header.replace('_', " ");
        let header = legend.expand(&original, "").unwrap_or_else(|| original.clone());
        let mentions = terms.matcher.find_in_description(&header);
        let mut mentions = Vec::from_iter(
            list_outer_mentions(&mentions).filter(|mention| mention.negated.is_none()),
        );
        mentions.sort_by_key(|mention| !mention.fragments.is_empty());
        let header_terms = mentions.iter().filter_map(|mention| {
            let (link, first) =
                (mention.links.first()?, mention.fragments.first().unwrap_or(&mention.span));
            let (id, name) = (link.id.clone(), link.name.clone()?);
            Some(HeaderTerm { id, name, text: header.as_str()[*first].to_lowercase() })
        });
        let bare = String::from_iter(original.split(['(', ')', '[', ']']).step_by(2));
        let subjects = bare.split('/').map(str::trim).filter(|subject| !subject.is_empty());
        let lowercase = header.to_lowercase();
        Self {
            terms: header_terms.collect(),
            has_alternatives: bare.contains(" or ") || bare.contains('/'),
            subjects: subjects.take(MAX_SUBJECT_COUNT).map(str::to_owned).collect(),
            reference_range,
            is_residual: ["other", "additional", "misc", "comment", "note"]
                .iter()
                .any(|word| lowercase.contains(word)),
        }
    }
}

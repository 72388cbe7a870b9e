//! The ids under which a paper's mentions are indexed, and their stored form.

use std::borrow::Cow;

use genolit_core::{Document, Mention, Span, VariantDetails};
use serde::{Deserialize, Serialize};

/// One id under which a mention is found.
#[derive(Clone, Debug)]
pub(crate) struct Term<'a> {
    /// The name of the concept's kind, or else the mention's own label.
    pub concept_type: &'a str,
    pub id: Cow<'a, str>,
    pub name: Cow<'a, str>,
    /// The species of the mention's gene, if that is not a human gene.
    pub taxon: Option<&'a str>,
    /// Whether `id` is that of the human ortholog, and not of the gene that is mentioned.
    pub is_ortholog: bool,
}

/// Returns the terms of `mention`, each link's own id before its equivalents.
pub(crate) fn list_terms<'a>(document: &'a Document, mention: &'a Mention) -> Vec<Term<'a>> {
    let text = &document.text()[mention.span];
    let concept_type = mention.kind().map_or(mention.label.as_str(), |kind| kind.name());
    let create_term = |id: &'a str, name: Option<&'a str>| Term {
        concept_type,
        id: id.into(),
        name: name.unwrap_or(text).into(),
        taxon: None,
        is_ortholog: false,
    };
    let mut terms = Vec::new();
    if let Some((id, name)) = identify_variant(mention, text) {
        terms.push(Term { id, name: name.into(), ..create_term("", None) });
    }
    for link in &mention.links {
        let orthology = link.orthology.as_deref();
        let taxon = orthology.map(|orthology| orthology.taxon.as_str());
        let ids = [&link.id].into_iter().chain(&link.equivalents);
        terms.extend(ids.map(|id| Term { taxon, ..create_term(id, link.name.as_deref()) }));
        if let Some(orthology) = orthology
            && let Some(id) = &orthology.human_id
        {
            let term = create_term(id, orthology.human_name.as_deref());
            terms.push(Term { taxon, is_ortholog: true, ..term });
        }
    }
    // A variant's first link may repeat its `variant_id`.
    terms.dedup_by(|next, previous| next.id == previous.id);
    terms
}

/// Returns the id and name of a variant. Results of earlier releases have no `variant_id`, so the id
/// is then built as one of its aliases, such as `MTHFR:677C>T` or `rs1801133`.
fn identify_variant<'a>(mention: &'a Mention, text: &str) -> Option<(Cow<'a, str>, String)> {
    let details = mention.variant.as_deref();
    let gene_name = details.and_then(|details| details.gene_name.as_deref());
    let change = details.and_then(|details| details.hgvs.as_deref().or(details.change.as_deref()));
    let id = (details.and_then(|details| details.variant_id.as_deref()).map(Cow::from))
        .or_else(|| Some(VariantDetails::local_id(Some(gene_name?), change?).into()))
        .or_else(|| mention.ids().find_map(|id| id.strip_prefix("dbSNP:")).map(Cow::from))?;
    Some((id, gene_name.map_or_else(|| text.to_owned(), |gene_name| format!("{gene_name} {text}"))))
}

/// One mention of a concept. It is stored as the JSON array `[start, end, flags]`, with the taxon of
/// a non-human gene as a fourth item. Offsets are in bytes.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Occurrence(
    usize,
    usize,
    u8,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<String>,
);

impl Occurrence {
    const NEGATED: u8 = 1;
    const IN_ASSOCIATION: u8 = 2;

    pub fn new(mention: &Mention, in_association: bool, taxon: Option<&str>) -> Self {
        let flags = (u8::from(mention.negated == Some(true)) * Self::NEGATED)
            | (u8::from(in_association) * Self::IN_ASSOCIATION);
        Self(mention.span.start, mention.span.end, flags, taxon.map(str::to_owned))
    }

    pub fn span(&self) -> Span {
        Span::new(self.0, self.1)
    }

    /// Whether its span is a non-empty slice of `text`.
    pub fn is_within(&self, text: &str) -> bool {
        text.get(self.0..self.1).is_some_and(|slice| !slice.is_empty())
    }

    pub fn is_negated(&self) -> bool {
        self.2 & Self::NEGATED != 0
    }

    pub fn is_in_association(&self) -> bool {
        self.2 & Self::IN_ASSOCIATION != 0
    }

    pub fn taxon(&self) -> Option<&str> {
        self.3.as_deref()
    }
}

use serde::{Deserialize, Serialize};

use crate::{Kind, Label, Span, VariantDetails};

/// A stretch of text that names something. Mentions may overlap and nest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mention {
    /// From its first byte to its last, gaps included.
    pub span: Span,
    /// The pieces of a split mention, in text order. Empty for a mention in one piece.
    pub fragments: Vec<Span>,
    /// Its type, as its corpus or model spells it.
    pub label: Label,
    /// The concepts that it names: none when unsure, two for "BRCA1/2".
    pub links: Vec<Link>,
    /// For a mention without links, a key that it shares with the document's other mentions of the
    /// same thing, such as `MLH1:c.350C>T`. Without one the mention is a concept of its own.
    pub local_id: Option<String>,
    /// The probability that span and type are right. Absent for a given mention.
    pub score: Option<f32>,
    /// Whether the text denies it. Set for diseases and phenotypes.
    pub negated: Option<bool>,
    /// What is known about a variant.
    pub variant: Option<Box<VariantDetails>>,
    /// What an annotation file said about it besides.
    pub markup: Option<Box<Markup>>,
}

impl Mention {
    /// A mention with nothing known but its place and type.
    pub fn new(span: Span, label: impl Into<Label>) -> Self {
        Self { span, label: label.into(), ..Self::default() }
    }

    /// What its label means to the built-in stages, if anything.
    pub fn kind(&self) -> Option<Kind> {
        Kind::of(&self.label)
    }

    /// Whether its label is of this kind.
    pub fn is(&self, kind: Kind) -> bool {
        self.kind() == Some(kind)
    }

    /// Every database id: each link's own, then its equivalents.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.links
            .iter()
            .flat_map(|link| std::iter::once(&link.id).chain(&link.equivalents))
            .map(String::as_str)
    }
}

/// A database entry that a mention names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The id by which relations name the concept, such as `MESH:D003123`.
    pub id: String,
    /// The entry's preferred name.
    pub name: Option<String>,
    /// The same concept's ids in other vocabularies.
    pub equivalents: Vec<String>,
    /// The probability that the mention denotes this entry. Absent for a given link.
    pub score: Option<f32>,
    /// The species and human ortholog of a non-human gene.
    pub orthology: Option<Box<Orthology>>,
}

/// The species of a non-human gene, and the corresponding human gene.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orthology {
    /// The gene's species, such as `NCBITaxon:10090`.
    pub taxon: String,
    /// The id of the human ortholog. Absent if there is none, or several equally supported ones.
    pub human_id: Option<String>,
    /// The symbol of the human ortholog.
    pub human_name: Option<String>,
}

impl Link {
    /// A link with an id alone.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), ..Self::default() }
    }
}

/// What an annotation file holds about a mention or relation that only a writer needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Markup {
    /// Its own opaque id in the file, such as `T12`.
    pub id: Option<String>,
    /// Format-specific names and values, in file order.
    pub fields: Vec<(String, String)>,
}

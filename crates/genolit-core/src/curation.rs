//! A curator's corrections and decisions on one paper.
//!
//! They refer to the text by spans, and not to mentions by index, so they outlast the annotations
//! that they were made on. Their serde representation is part of the JSON Lines format.

mod links;
mod relations;
mod removal;

use serde::{Deserialize, Serialize};

use crate::{Assertion, Kind, Label, Span};

/// Everything that a curator has corrected or decided in one paper. Each list is oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Curation {
    /// Corrections of the database entries of genes, diseases and phenotypes.
    pub links: Vec<LinkCorrection>,
    /// Decisions on variants. The spans are those of the variant's mentions.
    pub variants: Vec<EntityDecision>,
    /// Decisions on individuals. The spans are the individual's references.
    pub individuals: Vec<EntityDecision>,
    /// Decisions on relations.
    pub relations: Vec<RelationDecision>,
}

/// Whether a finding is correct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// It is correct.
    Accepted,
    /// It is incorrect.
    Rejected,
}

/// Replaces the database entry at some spans.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkCorrection {
    /// [`Kind::Gene`], [`Kind::Disease`] or [`Kind::Phenotype`].
    #[serde(rename = "type")]
    pub kind: Kind,
    /// The spans of mentions of that kind, of variants whose gene changes, and of the evidence of
    /// individuals' terms.
    pub spans: Vec<Span>,
    /// The replaced id and its equivalents. Empty if the spans had no id.
    #[serde(default)]
    pub replaces: Vec<String>,
    /// The correct entry, or `None` if there is none.
    pub target: Option<VocabularyEntry>,
    /// Whether a span without a mention of that kind gets one.
    #[serde(default)]
    pub adds_mentions: bool,
}

/// An entry that a curator has selected in a vocabulary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VocabularyEntry {
    /// Its id.
    pub id: String,
    /// Its preferred name.
    pub name: String,
    /// Its ids in other vocabularies.
    #[serde(default)]
    pub equivalents: Vec<String>,
}

/// A decision on a variant or an individual.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntityDecision {
    /// The decision.
    pub decision: Decision,
    /// The variant's name, or the individual's label.
    pub name: String,
    /// Where the text refers to it.
    pub spans: Vec<Span>,
}

/// A decision on a relation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RelationDecision {
    /// The decision.
    pub decision: Decision,
    /// The relation's type.
    #[serde(rename = "type")]
    pub label: Label,
    /// The relation's assertion.
    pub assertion: Assertion,
    /// Its subject and its object.
    pub arguments: [DecidedArgument; 2],
}

/// An argument of a decided relation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DecidedArgument {
    /// The type of its mentions.
    #[serde(rename = "type")]
    pub label: Label,
    /// Its concept id at the time of the decision.
    pub id: String,
    /// The span of its mention in the best evidence.
    pub span: Span,
}

impl Curation {
    /// Returns whether it has no correction and no decision.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Appends `later`, whose entries replace those on the same spans.
    pub fn merge(&mut self, later: Self) {
        for correction in later.links {
            let has_same_source = |earlier: &&mut LinkCorrection| {
                (earlier.kind, earlier.replaces.first(), earlier.adds_mentions)
                    == (correction.kind, correction.replaces.first(), correction.adds_mentions)
            };
            for earlier in self.links.iter_mut().filter(has_same_source) {
                earlier.spans.retain(|span| !correction.spans.contains(span));
            }
            self.links.retain(|earlier| !earlier.spans.is_empty());
            self.links.push(correction);
        }
        for decision in later.variants {
            for earlier in &mut self.variants {
                earlier.spans.retain(|&span| !decision.overlaps(span));
            }
            self.variants.retain(|earlier| !earlier.spans.is_empty());
            self.variants.push(decision);
        }
        for decision in later.individuals {
            self.individuals.retain(|earlier| earlier.name != decision.name);
            self.individuals.push(decision);
        }
        for decision in later.relations {
            self.relations.retain(|earlier| !earlier.has_same_relation(&decision));
            self.relations.push(decision);
        }
    }

    /// Iterates over every span, for conversion to another text or offset unit.
    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        let links = self.links.iter_mut().flat_map(|correction| &mut correction.spans);
        let entities = self.variants.iter_mut().chain(&mut self.individuals);
        let arguments = self.relations.iter_mut().flat_map(|decision| &mut decision.arguments);
        links
            .chain(entities.flat_map(|decision| &mut decision.spans))
            .chain(arguments.map(|argument| &mut argument.span))
    }
}

impl EntityDecision {
    fn overlaps(&self, span: Span) -> bool {
        self.spans.iter().any(|own_span| own_span.overlaps(span))
    }
}

/// Returns whether `id` has the form `#3`, which denotes another mention once the mentions change.
fn is_mention_index(id: &str) -> bool {
    id.strip_prefix('#').is_some_and(|index| index.parse::<usize>().is_ok())
}

//! Names the sides of relations in the gold's terms.

use std::borrow::Cow;

use genolit_core::{Argument, Concept, Document, Evidence, Label, Mention, Relation, Span};
use rustc_hash::FxHashSet;

use super::{Level, Scope};
use crate::ids::{bare, spellings};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side<'a> {
    Concept(Cow<'a, str>),
    Mention(Span, Option<&'a Label>),
}

/// Two sides, in order.
pub(super) type Pair<'a> = [Side<'a>; 2];

pub(super) fn pair<'a>(one: Side<'a>, other: Side<'a>) -> Pair<'a> {
    if one <= other { [one, other] } else { [other, one] }
}

pub(super) struct Resolver<'a> {
    pub(super) scope: &'a Scope,
    /// The document whose relations are named: the answers, or the gold itself.
    pub(super) doc: &'a Document,
    gold_ids: FxHashSet<&'a str>,
    /// The gold mentions that have an id, in text order.
    gold_mentions: Vec<&'a Mention>,
    longest_mention: usize,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(scope: &'a Scope, gold: &'a Document, doc: &'a Document) -> Self {
        let mut gold_mentions: Vec<_> =
            gold.mentions().iter().filter(|mention| keys(mention).next().is_some()).collect();
        gold_mentions.sort_by_key(|mention| mention.span);
        let gold_ids = gold_mentions.iter().copied().flat_map(keys).collect();
        let longest_mention = gold_mentions.iter().map(|one| one.span.len()).max().unwrap_or(0);
        Self { scope, doc, gold_ids, gold_mentions, longest_mention }
    }

    /// The pairs that a relation claims, each with its evidence.
    pub(super) fn pairs(&self, relation: &'a Relation) -> Vec<(Pair<'a>, &'a Evidence)> {
        let all = relation.evidence.iter();
        match self.scope.level {
            Level::Mentions => all
                .map(|one| (pair(self.mention(one.subject), self.mention(one.object)), one))
                .collect(),
            Level::Concepts => {
                let subject = self.concept(&relation.subject, all.clone().map(|one| one.subject));
                let object = self.concept(&relation.object, all.map(|one| one.object));
                vec![(pair(subject, object), &relation.evidence[0])]
            }
        }
    }

    /// Everything that could be a side, with its label and the indices of its mentions.
    pub(super) fn sides(&self) -> Vec<(Side<'a>, Label, Vec<usize>)> {
        match self.scope.level {
            Level::Mentions => {
                let mentions = self.doc.mentions().iter().enumerate();
                mentions.map(|(at, one)| (self.mention(at), one.label.clone(), vec![at])).collect()
            }
            Level::Concepts => {
                let side = |one: &Concept| {
                    let side = self.concept(&one.argument, one.mentions.iter().copied());
                    (side, one.argument.label.clone(), one.mentions.clone())
                };
                self.doc.concepts().iter().map(side).collect()
            }
        }
    }

    fn mention(&self, index: usize) -> Side<'a> {
        let mention = &self.doc.mentions()[index];
        Side::Mention(mention.span, self.scope.types.of(&mention.label))
    }

    /// The gold's id for a concept with these mentions, or else its own.
    fn concept(&self, own: &Argument, mentions: impl Iterator<Item = usize> + Clone) -> Side<'a> {
        let mentions = mentions.map(|index| &self.doc.mentions()[index]);
        let links = mentions.clone().flat_map(|mention| &mention.links);
        let equivalents = links.filter(|link| link.id == own.id).flat_map(spellings);
        let mut spellings = std::iter::once(bare(&own.id)).chain(equivalents);
        let by_id = spellings.find_map(|id| self.gold_ids.get(id).copied());
        let label =
            self.scope.types.of(&own.label).filter(|&label| !self.scope.linked.contains(label));
        let by_span = || mentions.clone().find_map(|mention| self.id_at(mention.span, label?));
        Side::Concept(
            by_id.or_else(by_span).map_or_else(|| bare(&own.id).to_owned().into(), Cow::from),
        )
    }

    /// The id of the first gold mention of this type that overlaps the span.
    fn id_at(&self, span: Span, label: &Label) -> Option<&'a str> {
        let all = &self.gold_mentions;
        let first = all.partition_point(|one| one.span.start + self.longest_mention <= span.start);
        let mut near = all[first..].iter().take_while(|one| one.span.start < span.end);
        let is_same_type = |one: &Mention| self.scope.types.of(&one.label) == Some(label);
        keys(near.find(|one| one.span.overlaps(span) && is_same_type(one))?).next()
    }
}

/// The ids of the concepts that a mention belongs to.
fn keys(mention: &Mention) -> impl Iterator<Item = &str> {
    mention.links.iter().map(|link| &link.id).chain(&mention.local_id).map(|id| bare(id))
}

//! A curator's decisions, and how they are matched to relations.
//!
//! A paper is identified by its text without white space. Its document id plays no part, because
//! that may be only a file name or a row number. An argument is identified by its concept id, or
//! else by its mentions, so that a decision survives when the linker replaces, adds or merges ids.
//!
//! Stored files depend on the digest and on the offsets that are defined here.

use std::collections::{BTreeMap, BTreeSet};

use genolit_core::{Argument, Assertion, Document, Evidence, Kind, Label, Mention, Relation};
use genolit_maxent::Feature;

/// Every decision that a curator has made.
#[derive(Clone, Debug, Default)]
pub(crate) struct DecisionStore {
    /// The reviewed papers, by the digest of their text without white space.
    pub(crate) papers: BTreeMap<Feature, ReviewedPaper>,
    /// Whether a relation was accepted, by [`hash_relation`]. Format version 1 stored only these.
    pub(crate) hashed: BTreeMap<Feature, bool>,
}

/// The decisions on one text.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReviewedPaper {
    /// The id in the latest review. It tells a person which paper this is, and is never compared.
    pub(crate) document_id: String,
    /// Of the decisions that match a relation, the last one holds.
    pub(crate) decisions: Vec<ReviewDecision>,
}

/// The acceptance or rejection of one relation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReviewDecision {
    pub(crate) is_accepted: bool,
    /// A decision on a negated relation says nothing about the affirmed or hedged one.
    pub(crate) is_negated: bool,
    /// In ascending order, since a decision applies to both directions.
    pub(crate) arguments: [ArgumentKey; 2],
}

/// An argument as it was at review time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ArgumentKey {
    /// `None` if the id was only a mention's index.
    pub(crate) id: Option<String>,
    pub(crate) label: Label,
    pub(crate) name: String,
    /// A rejection covers every mention of the concept; an acceptance, only those in its evidence.
    pub(crate) mentions: Vec<MentionKey>,
}

/// A mention, located in the text without white space.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MentionKey {
    /// The byte offset of `text`.
    pub(crate) start: usize,
    pub(crate) text: String,
    /// The other concepts that the same span named, such as BRCA2 for the BRCA1 of "BRCA1/2".
    pub(crate) sibling_ids: Vec<String>,
}

impl DecisionStore {
    /// Returns the decisions on the text of `document`.
    pub(crate) fn get_matcher<'a>(&'a self, document: &'a Document) -> DecisionMatcher<'a> {
        let text = CompactText::new(document);
        let decisions = self.papers.get(&text.digest).map_or(&[][..], |paper| &paper.decisions);
        let exact_digest = Feature::new(document.text());
        DecisionMatcher { text, exact_digest, decisions, hashed: &self.hashed }
    }

    /// Adds the decisions of `review` on the relations for which `is_included` holds.
    ///
    /// Acceptances come last: if two concepts are merged later, and the paper was found to state
    /// the relation for either of them, it states it for the merged concept.
    #[cfg(feature = "train")]
    pub(crate) fn add_review(
        &mut self,
        review: &Document,
        is_included: impl Fn(&Relation) -> bool,
    ) {
        let text = CompactText::new(review);
        let rejected = review.rejected_relations().unwrap_or_default();
        let decisions = [(rejected, false), (review.relations(), true)].into_iter().flat_map(
            |(relations, is_accepted)| {
                relations.iter().map(move |relation| (relation, is_accepted))
            },
        );
        for (relation, is_accepted) in decisions.filter(|&(relation, _)| is_included(relation)) {
            let paper = self.papers.entry(text.digest).or_default();
            review.id().clone_into(&mut paper.document_id);
            let decision = ReviewDecision::new(&text, relation, is_accepted);
            paper.decisions.retain(|earlier| !earlier.has_same_relation(&decision));
            paper.decisions.push(decision);
        }
    }
}

/// The decisions that may apply to the relations of one document.
pub(crate) struct DecisionMatcher<'a> {
    text: CompactText<'a>,
    exact_digest: Feature,
    decisions: &'a [ReviewDecision],
    hashed: &'a BTreeMap<Feature, bool>,
}

impl DecisionMatcher<'_> {
    /// Returns whether `relation` was accepted, or `None` if it is undecided.
    pub(crate) fn find_decision(&self, relation: &Relation) -> Option<bool> {
        match self.find_matches(relation).next_back() {
            Some(index) => Some(self.decisions[index].is_accepted),
            None => self.hashed.get(&hash_relation(self.exact_digest, relation)).copied(),
        }
    }

    /// Returns the indices of the paper's decisions that match `relation`, in ascending order.
    pub(crate) fn find_matches(
        &self,
        relation: &Relation,
    ) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.decisions.len())
            .filter(|&index| self.decisions[index].matches(&self.text, relation))
    }

    /// Returns whether a decision on `relation` recorded the position and text of `mention`.
    pub(crate) fn is_reviewed_mention(&self, relation: &Relation, mention: &Mention) -> bool {
        let Some(index) = self.find_matches(relation).next_back() else { return false };
        let location = self.text.locate(mention);
        let mut keys =
            self.decisions[index].arguments.iter().flat_map(|argument| &argument.mentions);
        keys.any(|key| (key.start, &*key.text) == location)
    }

    /// Returns the key of the paper in [`DecisionStore::papers`].
    #[cfg(feature = "train")]
    pub(crate) fn digest(&self) -> Feature {
        self.text.digest
    }
}

/// Hashes a paper's digest with the concept ids of `relation` and whether it is negated.
pub(crate) fn hash_relation(digest: Feature, relation: &Relation) -> Feature {
    let (subject, object) = (&relation.subject.id, &relation.object.id);
    digest.with((subject.min(object), subject.max(object), usize::from(is_negated(relation))))
}

pub(crate) fn is_negated(relation: &Relation) -> bool {
    relation.assertion == Assertion::Negated
}

impl ReviewDecision {
    #[cfg(feature = "train")]
    fn new(text: &CompactText, relation: &Relation, is_accepted: bool) -> Self {
        let mut arguments = [0, 1].map(|position| {
            let argument = [&relation.subject, &relation.object][position];
            let evidence =
                relation.evidence.iter().map(|pair| [pair.subject, pair.object][position]);
            ArgumentKey::new(text, argument, evidence.collect(), is_accepted)
        });
        arguments.sort();
        Self { is_accepted, is_negated: is_negated(relation), arguments }
    }

    /// Returns whether `other` is on the same ids, and covers every mention that this one covers.
    #[cfg(feature = "train")]
    fn has_same_relation(&self, other: &Self) -> bool {
        let is_covered = |(left, right): (&ArgumentKey, &ArgumentKey)| {
            (&left.id, &left.label) == (&right.id, &right.label)
                && left.mentions.iter().all(|mention| right.mentions.contains(mention))
        };
        self.is_negated == other.is_negated
            && self.arguments.iter().zip(&other.arguments).all(is_covered)
    }

    fn matches(&self, text: &CompactText, relation: &Relation) -> bool {
        // A concept may have absorbed the mentions of a rejected one. Its relation stays undecided
        // if its best evidence is elsewhere.
        let evidence_count = if self.is_accepted { usize::MAX } else { 1 };
        let [left, right] = &self.arguments;
        let matches_evidence = |evidence: &Evidence| {
            [(left, right), (right, left)].into_iter().any(|(subject, object)| {
                subject.matches(text, &relation.subject, evidence.subject)
                    && object.matches(text, &relation.object, evidence.object)
            })
        };
        self.is_negated == is_negated(relation)
            && relation.evidence.iter().take(evidence_count).any(matches_evidence)
    }
}

impl ArgumentKey {
    #[cfg(feature = "train")]
    fn new(
        text: &CompactText,
        argument: &Argument,
        mut mention_indices: BTreeSet<usize>,
        is_accepted: bool,
    ) -> Self {
        let document = text.document;
        if !is_accepted {
            let concept = document.concepts().iter().find(|concept| {
                concept.argument.id == argument.id
                    && concept.mentions.iter().any(|index| mention_indices.contains(index))
            });
            mention_indices.extend(concept.into_iter().flat_map(|concept| &concept.mentions));
        }
        let build_key = |index: usize| {
            let mention = &document.mentions()[index];
            let (start, mention_text) = text.locate(mention);
            let siblings =
                list_ids_at(document, mention).into_iter().filter(|&id| id != argument.id);
            let sibling_ids = siblings.map(str::to_owned).collect();
            MentionKey { start, text: mention_text.to_owned(), sibling_ids }
        };
        Self {
            id: Some(argument.id.clone()).filter(|id| !is_mention_index(id)),
            label: argument.label.clone(),
            name: argument.name.clone(),
            mentions: mention_indices.into_iter().map(build_key).collect(),
        }
    }

    /// Returns whether this key denotes `argument`, whose evidence is the mention at `mention_index`.
    fn matches(&self, text: &CompactText, argument: &Argument, mention_index: usize) -> bool {
        if self.id.as_ref() == Some(&argument.id) {
            return is_similar_type(&self.label, &argument.label);
        }
        let mention = &text.document.mentions()[mention_index];
        let location = text.locate(mention);
        let Some(key) = self.mentions.iter().find(|key| (key.start, &*key.text) == location) else {
            return false;
        };
        // If the span still has a mention of the reviewed type, the decision is on that one.
        let has_reviewed_type = |other: &Mention| is_same_type(&self.label, &other.label);
        let is_retyped = || {
            is_similar_type(&self.label, &mention.label)
                && !list_mentions_at(text.document, mention).any(has_reviewed_type)
        };
        let current_ids = list_ids_at(text.document, mention);
        // Where several ids of one span have changed, only the name tells which replaced which.
        let is_unambiguous = key.sibling_ids.iter().all(|id| current_ids.contains(id.as_str()))
            || self.name.eq_ignore_ascii_case(&argument.name);
        (has_reviewed_type(mention) || is_retyped())
            && self.id.as_deref().is_none_or(|id| !current_ids.contains(id))
            && !key.sibling_ids.contains(&argument.id)
            && is_unambiguous
    }
}

/// Returns whether `id` has the form `#3`, which denotes another mention once the mentions change.
#[cfg(feature = "train")]
fn is_mention_index(id: &str) -> bool {
    id.strip_prefix('#').is_some_and(|index| index.parse::<usize>().is_ok())
}

/// Returns the mentions that have the same span as `mention`, itself included.
fn list_mentions_at<'a>(
    document: &'a Document,
    mention: &'a Mention,
) -> impl Iterator<Item = &'a Mention> {
    document.mentions().iter().filter(|other| other.span == mention.span)
}

/// Returns the concept ids of the mentions that have the same span and type as `mention`.
fn list_ids_at<'a>(document: &'a Document, mention: &'a Mention) -> BTreeSet<&'a str> {
    list_mentions_at(document, mention)
        .filter(|other| is_same_type(&other.label, &mention.label))
        .flat_map(|other| {
            let local_id = other.local_id.as_deref().filter(|_| other.links.is_empty());
            other.links.iter().map(|link| link.id.as_str()).chain(local_id)
        })
        .collect()
}

fn is_same_type(left: &str, right: &str) -> bool {
    left == right || Kind::of(left).is_some_and(|kind| Kind::of(right) == Some(kind))
}

/// Returns whether two labels have the same kind, or kinds that recognizers confuse.
fn is_similar_type(left: &str, right: &str) -> bool {
    use Kind::{Disease, Gene, GeneFamily, Phenotype};
    is_same_type(left, right)
        || matches!(
            Kind::of(left).zip(Kind::of(right)),
            Some(
                (Gene | GeneFamily, Gene | GeneFamily) | (Disease | Phenotype, Disease | Phenotype)
            )
        )
}

/// A document's text without white space.
struct CompactText<'a> {
    document: &'a Document,
    text: String,
    digest: Feature,
    /// For each white-space character: its byte offset, and the bytes removed up to and with it.
    removed: Vec<(usize, usize)>,
}

impl<'a> CompactText<'a> {
    fn new(document: &'a Document) -> Self {
        let text: String = document.text().split_whitespace().collect();
        let spaces = document.text().match_indices(char::is_whitespace);
        let removed = spaces.scan(0, |byte_count, (offset, space)| {
            *byte_count += space.len();
            Some((offset, *byte_count))
        });
        Self { document, digest: Feature::new(&text), text, removed: removed.collect() }
    }

    /// Returns the byte offset and the text of `mention` in the text without white space.
    fn locate(&self, mention: &Mention) -> (usize, &str) {
        let [start, end] = [mention.span.start, mention.span.end].map(|offset| {
            let space_count = self.removed.partition_point(|&(space, _)| space < offset);
            offset - self.removed[..space_count].last().map_or(0, |&(_, byte_count)| byte_count)
        });
        (start, &self.text[start..end])
    }
}

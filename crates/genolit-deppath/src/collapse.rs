//! Makes the graph's edges from the tree: prepositions become labels, and conjuncts share.

use std::fmt;

use genolit_core::Label;
use genolit_maxent::Feature;

use crate::{Class, Role, Tree};

/// A subject or object is lent to another verb with at most this many of its conjuncts, which
/// keeps the number of edges linear.
const MAX_LENT_CONJUNCTS: usize = 16;

/// A dependency in the collapsed graph.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// Its type: [`Role::Preposition`] for every collapsed preposition.
    pub role: Role,
    /// Its type with the word that was collapsed into it: `nsubj`, `prep_of`, `conj_and`.
    pub label: Label,
    pub(crate) hash: Feature,
}

impl Edge {
    fn new(role: Role, label: Label) -> Self {
        Self { role, hash: Feature::new(&label), label }
    }

    fn plain(role: Role) -> Self {
        Self { role, label: Label::from_static(role.name()), hash: role.hash_name() }
    }

    /// The collapsed preposition, such as `of` or `due_to`.
    #[inline]
    pub fn preposition(&self) -> Option<&str> {
        self.label.strip_prefix("prep_")
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}

/// How a word hangs from its governor once prepositions are out of the way.
#[derive(Clone, Copy, Debug)]
struct Attachment {
    governor: usize,
    role: Role,
    preposition: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    /// For a collapsed preposition, the object that takes its place.
    object: Option<usize>,
    /// Its own attachment, or the one that it shares with its first conjunct.
    attachment: Option<Attachment>,
    /// The first member of its coordination.
    first_conjunct: usize,
    /// The word whose attachment it shares, which may be itself.
    origin: usize,
    /// The next word that shares its origin's attachment.
    next_sharer: Option<usize>,
    /// Its own subject, or that of an earlier conjunct.
    subject: Option<usize>,
}

/// Buffers for collapsing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Collapser {
    states: Vec<State>,
    label: String,
}

impl Collapser {
    /// Calls `add` with the governor, dependent and type of every edge.
    pub(crate) fn collapse(&mut self, tree: &Tree, mut add: impl FnMut(usize, usize, Edge)) {
        self.states.clear();
        self.states.extend((0..tree.len()).map(|word| State {
            object: object_of(tree, word),
            first_conjunct: word,
            origin: word,
            ..State::default()
        }));
        for &word in tree.top_down() {
            self.attach(tree, word, &mut add);
        }
        for &word in tree.top_down() {
            self.share_arguments(tree, word, &mut add);
        }
    }

    fn stand_in(&self, word: usize) -> usize {
        self.states[word].object.unwrap_or(word)
    }

    fn attach(&mut self, tree: &Tree, word: usize, add: &mut impl FnMut(usize, usize, Edge)) {
        let Some(head) = tree[word].head else { return };
        if self.states[head].object == Some(word) {
            return add(word, head, Edge::plain(Role::Case));
        }
        let (dependent, governor) = (self.stand_in(word), self.stand_in(head));
        let preposition = self.states[word].object.map(|_| word);
        let role = tree[word].role;
        let is_sharer = matches!(role, Role::Conjunct | Role::Apposition);
        let attachment = if is_sharer {
            let origin = self.states[governor].origin;
            self.states[dependent].origin = origin;
            self.states[dependent].next_sharer = self.states[origin].next_sharer.replace(dependent);
            let shared = self.states[governor].attachment;
            shared.map(|to| Attachment { preposition: preposition.or(to.preposition), ..to })
        } else {
            Some(Attachment { governor, role, preposition })
        };
        self.states[dependent].attachment = attachment;
        if let Some(attachment) = attachment {
            add(attachment.governor, dependent, self.edge(tree, attachment));
        }

        if role == Role::Apposition {
            add(governor, dependent, Edge::plain(role));
        } else if role == Role::Conjunct {
            let first = self.states[governor].first_conjunct;
            self.states[dependent].first_conjunct = first;
            // In "a link between A and B" the path should run through "link".
            let shared = attachment.and_then(|attachment| attachment.preposition);
            if shared.is_none_or(|preposition| tree.lower(preposition) != "between") {
                add(first, dependent, Edge::new(role, coordination(tree, word)));
            }
        }
    }

    /// In "A binds and activates B", both verbs get both arguments.
    fn share_arguments(
        &mut self,
        tree: &Tree,
        word: usize,
        add: &mut impl FnMut(usize, usize, Edge),
    ) {
        self.states[word].subject = tree.subject(word);
        let is_verb = |word: usize| tree[word].class == Class::Verb;
        let earlier = tree[word].head.filter(|_| tree[word].role == Role::Conjunct);
        let Some(earlier) = earlier.filter(|&earlier| is_verb(earlier) && is_verb(word)) else {
            return;
        };
        if let (None, Some(subject)) = (self.states[word].subject, self.states[earlier].subject) {
            self.states[word].subject = Some(subject);
            let is_passive = tree.child(word, Role::PassiveAuxiliary).is_some()
                || tree[subject].role == Role::PassiveSubject && tree[word].tag == "VBN";
            let role = if is_passive { Role::PassiveSubject } else { Role::Subject };
            self.lend(subject, word, role, add);
        }
        if word == earlier + 2 {
            match (tree.child(earlier, Role::Object), tree.child(word, Role::Object)) {
                (Some(object), None) if object > word => self.lend(object, word, Role::Object, add),
                (None, Some(object)) => self.lend(object, earlier, Role::Object, add),
                _ => {}
            }
        }
    }

    fn lend(&self, noun: usize, verb: usize, role: Role, add: &mut impl FnMut(usize, usize, Edge)) {
        let sharers = std::iter::successors(Some(noun), |&word| self.states[word].next_sharer);
        sharers.take(MAX_LENT_CONJUNCTS).for_each(|word| add(verb, word, Edge::plain(role)));
    }

    fn edge(&mut self, tree: &Tree, attachment: Attachment) -> Edge {
        let Some(preposition) = attachment.preposition else { return Edge::plain(attachment.role) };
        let is_part = |word: usize| word < tree.len() && tree[word].head == Some(preposition);
        let before = preposition.checked_sub(1).filter(|&word| {
            is_part(word) && matches!(tree.lower(word), "such" | "rather" | "instead" | "prior")
        });
        let after = Some(preposition + 1).filter(|&word| {
            is_part(word)
                && tree[word].class == Class::Preposition
                && tree.children(word).is_empty()
        });
        self.label.clear();
        self.label.push_str("prep");
        for word in [before, Some(preposition), after].into_iter().flatten() {
            self.label.extend(["_", tree.lower(word)]);
        }
        Edge::new(Role::Preposition, self.label.as_str().into())
    }
}

/// The object of a preposition that can be collapsed.
fn object_of(tree: &Tree, word: usize) -> Option<usize> {
    let is_object = |role| matches!(role, Role::PrepositionObject | Role::PrepositionComplement);
    // A word that takes a preposition's place must keep its own.
    if tree[word].head.is_none() || is_object(tree[word].role) {
        return None;
    }
    let is_clause = |&child: &usize| {
        tree[child].role == Role::PrepositionComplement && tree[child].class != Class::Preposition
    };
    let clause = || tree.children(word).iter().copied().find(is_clause);
    tree.child(word, Role::PrepositionObject).or_else(clause)
}

/// The label of the edge to a conjunct, from the words just before it.
fn coordination(tree: &Tree, conjunct: usize) -> Label {
    const REACH: usize = 2;
    let start = tree.extent(conjunct).start;
    let near = start.saturating_sub(REACH)..conjunct.min(start + REACH);
    let coordinator = near.rev().find(|&word| tree[word].role == Role::Coordinator);
    Label::from_static(match coordinator.map(|word| (tree.lower(word), tree.lower(word + 1))) {
        Some(("not" | "rather" | "than" | "instead", _) | (_, "not")) => "conj_negcc",
        Some(("or", _)) => "conj_or",
        Some(("nor", _)) => "conj_nor",
        Some(("but", _)) => "conj_but",
        _ => "conj_and",
    })
}

//! A sentence's collapsed dependency graph, with its mentions.

use std::ops::Range;

use genolit_core::{Document, Label, Mention, Span};
use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::collapse::Collapser;
use crate::form::Hashes;
use crate::path::Search;
use crate::{Chunks, Edge, Excerpt, Path, Phrases, Terms, Tree};

/// A mention as the graph sees it.
#[derive(Clone, Debug)]
pub(crate) struct Entity {
    span: Span,
    pub(crate) words: Range<usize>,
    pub(crate) head: usize,
    pub(crate) label: Label,
}

/// One sentence as a graph in which prepositions are edge labels and conjuncts share their
/// governor.
///
/// Keep one per thread and [`load`](Self::load) each sentence into it: the buffers are reused.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub(crate) tree: Tree,
    pub(crate) edges: DiGraph<(), Edge, usize>,
    /// Sorted by first word, the longer first.
    pub(crate) entities: Vec<Entity>,
    /// For each word, the outermost entity that holds it.
    entity_at: Vec<Option<usize>>,
    /// Each word's, or those of its entity's label.
    pub(crate) hashes: Vec<Hashes>,
    is_term: Vec<bool>,
    collapser: Collapser,
    pub(crate) search: Search,
    pub(crate) phrases: Phrases,
    has_phrases: bool,
    pub(crate) chunks: Chunks,
    has_chunks: bool,
}

impl Graph {
    /// An empty graph.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads the document's sentence with this index, and the mentions in it. Mentions elsewhere
    /// are ignored. An unparsed sentence has words but no edges.
    pub fn load<'a>(
        &mut self,
        doc: &Document,
        sentence: usize,
        mentions: impl IntoIterator<Item = &'a Mention>,
    ) {
        self.load_excerpt(doc, &Excerpt::of(sentence), mentions);
    }

    /// The same for a part of a sentence.
    pub fn load_excerpt<'a>(
        &mut self,
        doc: &Document,
        excerpt: &Excerpt,
        mentions: impl IntoIterator<Item = &'a Mention>,
    ) {
        self.tree.load_excerpt(doc, excerpt);
        self.edges.clear();
        for _ in 0..self.tree.len() {
            self.edges.add_node(());
        }
        self.collapser.collapse(&self.tree, |governor, dependent, edge| {
            self.edges.add_edge(NodeIndex::new(governor), NodeIndex::new(dependent), edge);
        });
        self.place(mentions.into_iter());
        self.is_term.clear();
        self.search.forget();
        (self.has_phrases, self.has_chunks) = (false, false);
    }

    fn place<'a>(&mut self, mentions: impl Iterator<Item = &'a Mention>) {
        self.entities.clear();
        self.entities.extend(mentions.filter_map(|mention| {
            let words = self.tree.words_in(mention.span);
            let head = self.tree.find_head(words.clone())?;
            Some(Entity { span: mention.span, words, head, label: mention.label.clone() })
        }));
        self.entities.sort_unstable_by(|a, b| {
            (a.words.start, b.words.end, &a.label).cmp(&(b.words.start, a.words.end, &b.label))
        });
        self.entity_at.clear();
        self.hashes.clone_from(&self.tree.hashes);
        for (index, Entity { words, label, .. }) in self.entities.iter().enumerate() {
            let free = self.entity_at.len().max(words.start);
            self.hashes[free.min(words.end)..words.end].fill(Hashes::of_label(label));
            self.entity_at.resize(free, None);
            self.entity_at.resize(self.entity_at.len().max(words.end), Some(index));
        }
    }

    /// Marks the loaded sentence's relation terms. Words within mentions are never terms.
    pub fn mark_terms(&mut self, terms: &Terms) {
        self.is_term.clear();
        for word in 0..self.tree.len() {
            self.is_term.push(self.entity(word).is_none() && terms.has(&self.tree, word));
        }
    }

    /// Whether [`mark_terms`](Self::mark_terms) marked this word.
    #[inline]
    pub fn is_term(&self, word: usize) -> bool {
        self.is_term.get(word) == Some(&true)
    }

    /// The sentence's words and uncollapsed tree.
    #[inline]
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    #[inline]
    pub(crate) fn entity(&self, word: usize) -> Option<&Entity> {
        Some(&self.entities[(*self.entity_at.get(word)?)?])
    }

    /// The words that share a byte with a span of the document, and their head.
    #[inline]
    pub fn locate(&self, span: Span) -> Option<(Range<usize>, usize)> {
        // Most spans are those of the first few mentions.
        const SEARCHED: usize = 24;
        match self.entities.iter().take(SEARCHED).find(|entity| entity.span == span) {
            Some(entity) => Some((entity.words.clone(), entity.head)),
            None => Some((self.tree.words_in(span), self.tree.head_of(span)?)),
        }
    }

    /// Whether a word lies in a mention.
    #[inline]
    pub fn is_in_mention(&self, word: usize) -> bool {
        self.entity(word).is_some()
    }

    /// The sentence's constituents, which are derived at the first call.
    pub fn phrases(&mut self) -> &Phrases {
        if !std::mem::replace(&mut self.has_phrases, true) {
            self.phrases.derive(&self.tree);
        }
        &self.phrases
    }

    /// The sentence's chunks, which are derived at the first call.
    pub fn chunks(&mut self) -> &Chunks {
        if !std::mem::replace(&mut self.has_chunks, true) {
            self.chunks.derive(&self.tree);
        }
        &self.chunks
    }

    /// The shortest path between two stretches of the sentence, each of which acts as one node.
    ///
    /// `None` if either holds no word of the sentence, or if nothing joins them. Calls in a row
    /// with the same `from` share one search.
    pub fn path(&mut self, from: Span, to: Span) -> Option<Path<'_>> {
        self.find_path(from, to).then(|| Path::new(self))
    }

    /// The graph for use with petgraph. Node indices are word numbers, and edges run from governor
    /// to dependent.
    pub fn as_petgraph(&self) -> &DiGraph<(), Edge, usize> {
        &self.edges
    }

    /// The graph in Graphviz's DOT language, with the words of mentions in boxes.
    pub fn to_dot(&self) -> String {
        let words = self.edges.map(|word, ()| self.tree.text(word.index()), |_, edge| edge);
        let shape = |word: NodeIndex<usize>| match self.entity(word.index()) {
            Some(_) => "shape = box ".to_owned(),
            None => String::new(),
        };
        let no_options: &[Config] = &[];
        Dot::with_attr_getters(&words, no_options, &|_, _| String::new(), &|_, (at, _)| shape(at))
            .to_string()
    }
}

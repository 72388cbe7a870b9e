//! One sentence's words and dependency tree, in one scheme whatever the treebank.

use std::ops::Range;

use genolit_core::{Document, Label, Span};
use genolit_maxent::Feature;

use crate::form::{Hashes, append_hashes};
use crate::{Class, Role};

/// What to load of a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The sentence's index in the document.
    pub sentence: usize,
    /// Those of the document's tokens that are wanted. A word whose head is left out has none.
    pub tokens: Range<usize>,
    /// Whether the sentence's parse is read, if it has one.
    pub uses_parse: bool,
}

impl Excerpt {
    /// A whole sentence, with its parse.
    pub const fn of(sentence: usize) -> Self {
        Self { sentence, tokens: 0..usize::MAX, uses_parse: true }
    }
}

/// One word of a [`Tree`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// Its place in the document.
    pub span: Span,
    /// Its part of speech as the parser gave it.
    pub tag: Label,
    /// Its dictionary form as the parser gave it.
    pub lemma: Label,
    /// Its coarse part of speech.
    pub class: Class,
    /// The word that it depends on.
    pub head: Option<usize>,
    /// What it is to that word.
    pub role: Role,
}

/// What the tree's shape says about a word.
#[derive(Clone, Debug, Default)]
struct Place {
    children: Range<usize>,
    /// Its subtree's stretch of the top-down order.
    subtree: Range<usize>,
    /// From its subtree's first word to its last.
    extent: Range<usize>,
    depth: usize,
}

/// A sentence's dependency tree. Words are numbered from 0, and `tree[word]` is a [`Node`].
///
/// Prepositions and "be" are heads, as in CRAFT; Universal Dependencies are turned that way on
/// loading. An unparsed sentence has words but no dependencies. Loading reuses the buffers.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    start: usize,
    text: String,
    lower: String,
    parsed: bool,
    pub(crate) nodes: Vec<Node>,
    pub(crate) hashes: Vec<Hashes>,
    places: Vec<Place>,
    children: Vec<usize>,
    top_down: Vec<usize>,
    pending: Vec<usize>,
}

impl Tree {
    /// Loads the document's sentence with this index; if there is none, the tree is empty.
    pub fn load(&mut self, doc: &Document, sentence: usize) {
        self.load_excerpt(doc, &Excerpt::of(sentence));
    }

    /// Loads a part of a sentence.
    pub fn load_excerpt(&mut self, doc: &Document, excerpt: &Excerpt) {
        let sentence = doc.sentences().get(excerpt.sentence);
        let own = sentence.map_or(0..0, |sentence| sentence.tokens.clone());
        let first = excerpt.tokens.start.clamp(own.start, own.end);
        let tokens = &doc.tokens()[first..excerpt.tokens.end.clamp(first, own.end)];
        let span = tokens.first().zip(tokens.last()).map(|(first, last)| first.cover(*last));
        let span = span.unwrap_or_default();
        self.start = span.start;
        self.text.clear();
        self.text.push_str(&doc.text()[span]);
        self.lower.clone_from(&self.text);
        self.lower.make_ascii_lowercase();
        self.hashes.clear();
        append_hashes(doc, first..first + tokens.len(), &mut self.hashes, |hashes| hashes);

        let parse = sentence.and_then(|it| it.parse.as_ref()).filter(|_| excerpt.uses_parse);
        self.parsed = parse.is_some();
        self.nodes.clear();
        match parse {
            Some(parse) => {
                let skipped = first - own.start;
                let words = tokens.iter().zip(&parse.words()[skipped..]);
                self.nodes.extend(words.map(|(&span, word)| {
                    let head = word.head.and_then(|head| head.checked_sub(skipped));
                    let head = head.filter(|&head| head < tokens.len());
                    Node {
                        span,
                        tag: word.tag.clone(),
                        lemma: word.lemma.clone(),
                        class: Class::of(&word.tag),
                        head,
                        role: head.map_or(Role::Root, |_| Role::of(&word.dependency)),
                    }
                }));
            }
            None => self.nodes.extend(tokens.iter().map(|&span| Node { span, ..Node::default() })),
        }
        self.index();
        self.convert_universal();
    }

    /// Whether the sentence had a parse.
    pub fn is_parsed(&self) -> bool {
        self.parsed
    }

    /// The number of words.
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The whole sentence as it is written, which starts at the first word's span.
    pub fn sentence(&self) -> &str {
        &self.text
    }

    /// A word as it is written.
    #[inline]
    pub fn text(&self, word: usize) -> &str {
        &self.text[self.bytes(word)]
    }

    /// A word with its ASCII letters in lower case; empty past the last word.
    #[inline]
    pub fn lower(&self, word: usize) -> &str {
        if word < self.len() { &self.lower[self.bytes(word)] } else { "" }
    }

    /// Returns the hash of each word with its ASCII letters in lower case.
    #[inline]
    pub fn word_hashes(&self) -> impl ExactSizeIterator<Item = Feature> {
        self.hashes.iter().map(|hashes| hashes.word)
    }

    /// A word's dependents, left to right.
    #[inline]
    pub fn children(&self, word: usize) -> &[usize] {
        &self.children[self.places[word].children.clone()]
    }

    /// A word's first dependent with this role.
    #[inline]
    pub fn child(&self, word: usize, role: Role) -> Option<usize> {
        self.children(word).iter().copied().find(|&child| self[child].role == role)
    }

    /// A word's subject, of any kind.
    pub fn subject(&self, word: usize) -> Option<usize> {
        self.children(word).iter().copied().find(|&child| self[child].role.is_subject())
    }

    /// The word itself, its head, and so on up to the root.
    pub fn lineage(&self, word: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(word), |&word| self[word].head)
    }

    /// Every word, each before its dependents.
    pub fn top_down(&self) -> &[usize] {
        &self.top_down
    }

    /// Whether `word` is `ancestor` or lies below it.
    pub fn dominates(&self, ancestor: usize, word: usize) -> bool {
        self.places[ancestor].subtree.contains(&self.places[word].subtree.start)
    }

    /// The lowest word that dominates both.
    pub fn common_ancestor(&self, one: usize, other: usize) -> Option<usize> {
        self.lineage(one).find(|&ancestor| self.dominates(ancestor, other))
    }

    /// The words from the first to the last that `word` dominates.
    pub fn extent(&self, word: usize) -> Range<usize> {
        self.places[word].extent.clone()
    }

    /// The words that share a byte with a span of the document.
    pub fn words_in(&self, span: Span) -> Range<usize> {
        span.overlapping(&self.nodes, |node| node.span)
    }

    /// The head of a mention: its word nearest the root, the last of equals, and punctuation only
    /// if there is nothing else. `None` if the span holds no word of this sentence.
    pub fn head_of(&self, span: Span) -> Option<usize> {
        self.find_head(self.words_in(span))
    }

    pub(crate) fn find_head(&self, words: Range<usize>) -> Option<usize> {
        let rank = |&word: &usize| (self[word].role == Role::Punctuation, self.places[word].depth);
        words.rev().min_by_key(rank)
    }

    #[inline]
    fn bytes(&self, word: usize) -> Range<usize> {
        let span = self.nodes[word].span;
        span.start - self.start..span.end - self.start
    }

    /// Works out every word's place from the heads.
    pub(crate) fn index(&mut self) {
        self.places.clear();
        let alone = |word| Place { extent: word..word + 1, subtree: 0..1, ..Place::default() };
        self.places.extend((0..self.nodes.len()).map(alone));
        self.list_children();
        self.order_top_down();
        for &word in self.top_down.iter().rev() {
            let Some(head) = self.nodes[word].head else { continue };
            let Place { subtree, extent, .. } = self.places[word].clone();
            let above = &mut self.places[head];
            above.subtree.end = above.subtree.end.max(subtree.end);
            above.extent = above.extent.start.min(extent.start)..above.extent.end.max(extent.end);
        }
    }

    fn list_children(&mut self) {
        for head in self.nodes.iter().filter_map(|node| node.head) {
            self.places[head].children.end += 1;
        }
        let mut total = 0;
        for place in &mut self.places {
            total += std::mem::replace(&mut place.children, total..total).end;
        }
        self.children.resize(total, 0);
        for (word, node) in self.nodes.iter().enumerate() {
            let Some(head) = node.head else { continue };
            let filled = &mut self.places[head].children.end;
            self.children[*filled] = word;
            *filled += 1;
        }
    }

    fn order_top_down(&mut self) {
        self.top_down.clear();
        let roots = (0..self.nodes.len()).rev().filter(|&word| self.nodes[word].head.is_none());
        self.pending.extend(roots);
        while let Some(word) = self.pending.pop() {
            let depth = self.nodes[word].head.map_or(0, |head| self.places[head].depth + 1);
            let place = &mut self.places[word];
            place.depth = depth;
            place.subtree = self.top_down.len()..self.top_down.len() + 1;
            self.top_down.push(word);
            self.pending.extend(self.children[place.children.clone()].iter().rev());
        }
    }
}

impl std::ops::Index<usize> for Tree {
    type Output = Node;

    #[inline]
    fn index(&self, word: usize) -> &Node {
        &self.nodes[word]
    }
}

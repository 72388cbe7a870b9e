//! Shortest paths in the collapsed graph.

use std::fmt;
use std::ops::Range;

use genolit_core::Span;
use petgraph::Direction::{Incoming, Outgoing};
use petgraph::graph::{DiGraph, EdgeIndex};

use crate::{Edge, Graph};

/// One edge of a path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The word that it leaves.
    pub from: usize,
    /// The word that it reaches.
    pub to: usize,
    /// Whether it climbs from a dependent to its governor.
    pub up: bool,
    /// The dependency.
    pub edge: Edge,
}

/// Writes `<nsubj` for a step up and `dobj>` for a step down: arrows point at dependents.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = if self.up { ["<", &self.edge.label] } else { [&self.edge.label, ">"] };
        pieces.into_iter().try_for_each(|piece| f.write_str(piece))
    }
}

/// The shortest path between two mentions. It displays as `<nsubj causes dobj>`.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    graph: &'a Graph,
}

impl<'a> Path<'a> {
    pub(crate) fn new(graph: &'a Graph) -> Self {
        Self { graph }
    }

    /// The graph that it runs through.
    pub fn graph(self) -> &'a Graph {
        self.graph
    }

    /// Its edges in order; none if the two mentions have the same head.
    #[inline]
    pub fn steps(self) -> &'a [Step] {
        &self.graph.search.steps
    }

    /// The words that it passes, without its two ends.
    pub fn inner_words(self) -> impl Iterator<Item = usize> + Clone + 'a {
        self.steps().iter().skip(1).map(|step| step.from)
    }

    /// The word at which it stops climbing, which may be one of its ends.
    pub fn top(self) -> usize {
        let climb = self.steps().iter().take_while(|step| step.up);
        climb.last().map_or(self.graph.search.start, |step| step.to)
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.steps().iter().enumerate() {
            if index > 0 {
                [" ", self.graph.tree.text(step.from), " "]
                    .into_iter()
                    .try_for_each(|piece| f.write_str(piece))?;
            }
            step.fmt(f)?;
        }
        Ok(())
    }
}

/// The distance of a word that the search has not reached.
const UNREACHED: usize = usize::MAX;

/// A breadth-first search from one mention, which goes only as far as it has been asked to, and
/// the last path that was read from it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    source: Range<usize>,
    distances: Vec<usize>,
    /// The word and edge by which each word at some distance was reached.
    vias: Vec<(usize, EdgeIndex<usize>)>,
    queue: Vec<usize>,
    /// How many words of the queue have been left again.
    done: usize,
    /// The ends that were last asked for, if a path joins them.
    found: Option<[Span; 2]>,
    start: usize,
    steps: Vec<Step>,
}

impl Search {
    pub(crate) fn forget(&mut self) {
        (self.source, self.found) = (0..0, None);
    }

    /// Starts from all the words of `source` at once, preferring paths from its `head`.
    fn start(&mut self, words: usize, source: Range<usize>, head: usize) {
        self.distances.clear();
        self.distances.resize(words, UNREACHED);
        self.distances[source.clone()].fill(0);
        self.vias.resize(words, Default::default());
        self.queue.clear();
        self.queue.push(head);
        self.queue.extend(source.clone().filter(|&word| word != head));
        (self.source, self.done) = (source, 0);
    }

    /// Goes on until the nearest words of `target` are known.
    fn reach(&mut self, edges: &DiGraph<(), Edge, usize>, target: &Range<usize>) {
        let known = self.distances[target.clone()].iter().copied();
        let mut nearest = known.min().unwrap_or(UNREACHED);
        while let Some(&word) =
            self.queue.get(self.done).filter(|&&it| self.distances[it] < nearest)
        {
            self.done += 1;
            let distance = self.distances[word] + 1;
            for direction in [Incoming, Outgoing] {
                let mut next = edges.raw_nodes()[word].next_edge(direction);
                while let Some(edge) = edges.raw_edges().get(next.index()) {
                    let end = if direction == Incoming { edge.source() } else { edge.target() };
                    let neighbour = end.index();
                    if self.distances[neighbour] == UNREACHED {
                        (self.distances[neighbour], self.vias[neighbour]) =
                            (distance, (word, next));
                        self.queue.push(neighbour);
                        if target.contains(&neighbour) {
                            nearest = nearest.min(distance);
                        }
                    }
                    next = edge.next_edge(direction);
                }
            }
        }
    }

    fn via(&self, word: usize) -> Option<(usize, EdgeIndex<usize>)> {
        (self.distances[word] > 0).then(|| self.vias[word])
    }
}

impl Graph {
    /// Leaves the path in `self.search`, or returns false if there is none.
    pub(crate) fn find_path(&mut self, from: Span, to: Span) -> bool {
        if self.search.found.take() != Some([from, to]) && self.search_path(from, to).is_none() {
            return false;
        }
        self.search.found = Some([from, to]);
        true
    }

    fn search_path(&mut self, from: Span, to: Span) -> Option<()> {
        self.search.steps.clear();
        let ((mut source, from_head), (mut target, to_head)) =
            (self.locate(from)?, self.locate(to)?);
        if source.start < target.end && target.start < source.end {
            // Mentions that share a word cannot both be one node.
            (source, target) = (from_head..from_head + 1, to_head..to_head + 1);
        }
        if self.search.source != source {
            self.search.start(self.tree.len(), source, from_head);
        }
        self.search.reach(&self.edges, &target);
        let rank = |word: usize| (self.search.distances[word], word != to_head, word);
        let (.., end) = target.map(rank).min().filter(|&(distance, ..)| distance != UNREACHED)?;
        self.trace_back(end, [from_head, to_head]);
        Some(())
    }

    fn trace_back(&mut self, end: usize, heads: [usize; 2]) {
        let mut word = end;
        while let Some((previous, edge)) = self.search.via(word) {
            let (from, to) = (self.node(previous, heads), self.node(word, heads));
            if from != to {
                let governor = self.edges.edge_endpoints(edge).map(|ends| ends.0.index());
                let (up, edge) = (governor == Some(word), self.edges[edge].clone());
                self.search.steps.push(Step { from, to, up, edge });
            }
            word = previous;
        }
        self.search.steps.reverse();
        self.search.start = heads[0];
        if let Some(first) = self.search.steps.first_mut() {
            first.from = heads[0];
        }
        if let Some(last) = self.search.steps.last_mut() {
            last.to = heads[1];
        }
    }

    /// The word that stands for `word` on a path: the head of its mention, unless that mention
    /// holds one of the path's ends.
    fn node(&self, word: usize, ends: [usize; 2]) -> usize {
        let entity = self.entity(word);
        let passed = entity.filter(|entity| !ends.iter().any(|end| entity.words.contains(end)));
        passed.map_or(word, |entity| entity.head)
    }
}

//! The features of a pair of mentions.

mod dependency;
mod phrase;
mod surface;
mod term;
mod values;

use std::ops::Range;

use genolit_core::Mention;
use genolit_maxent::Features;

use crate::{Graph, Group, Groups, Path, Tree};

/// Features that list the words between two mentions read at most this many next to each.
const MAX_WORDS_BESIDE: usize = 20;

impl Graph {
    /// Adds the features of a pair of the loaded sentence's mentions.
    ///
    /// Dependency paths run from `from` to `to`; "first" and "second" in feature names go by the
    /// order of the text. Other mentions appear as their labels. Nothing is added if either mention
    /// holds no word of the sentence, and only surface features if the sentence is unparsed.
    pub fn add_features(
        &mut self,
        from: &Mention,
        to: &Mention,
        groups: Groups,
        features: &mut Features,
    ) {
        let (Some(one), Some(other)) = (Side::new(self, from), Side::new(self, to)) else {
            return;
        };
        if groups.intersects(Groups::CONSTITUENTS) {
            self.phrases();
        }
        if groups.contains(Group::Chunks) {
            self.chunks();
        }
        let path = self.find_path(from.span, to.span).then(|| Path::new(self));
        let (first, second) = if from.span <= to.span { (one, other) } else { (other, one) };
        let pair = Pair { graph: self, tree: &self.tree, first, second };
        for group in groups.iter() {
            pair.add_surface(group, features);
            if let Some(path) = path {
                pair.add_syntactic(group, path, features);
            }
        }
    }
}

/// One mention of a pair.
struct Side<'a> {
    words: Range<usize>,
    head: usize,
    label: &'a str,
}

impl<'a> Side<'a> {
    fn new(graph: &Graph, mention: &'a Mention) -> Option<Self> {
        let (words, head) = graph.locate(mention.span)?;
        Some(Self { words, head, label: &mention.label })
    }
}

/// Two mentions of a sentence, in text order.
struct Pair<'a> {
    graph: &'a Graph,
    tree: &'a Tree,
    first: Side<'a>,
    second: Side<'a>,
}

impl Pair<'_> {
    fn add_surface(&self, group: Group, out: &mut Features) {
        match group {
            Group::NearbyTerms => self.nearby_terms(out),
            Group::WordSequence => self.word_sequence(out),
            Group::Windows => self.windows(out),
            Group::Mentions => self.mentions(out),
            Group::WordsBetween => self.words_between(out),
            Group::SurroundingWords => self.surrounding_words(out),
            _ => {}
        }
    }

    fn add_syntactic(&self, group: Group, path: Path<'_>, out: &mut Features) {
        match group {
            Group::LinkingWord => self.linking_word(path, out),
            Group::KeyTerm => self.key_term(out),
            Group::CollapsedPath => dependency::collapsed_path(path, out),
            Group::NegatedPath => dependency::negated_path(path, out),
            Group::BetweenPair => dependency::between_pair(path, out),
            Group::CommonConstituent => self.common_constituent(out),
            Group::PathVerbs => dependency::path_verbs(path, out),
            Group::Clauses => self.clauses(out),
            Group::SameHead => dependency::same_head(path, out),
            Group::FullPath => dependency::full_path(path, out),
            Group::NegativeWords => dependency::negative_words(path, out),
            Group::Voice => dependency::voice(path, out),
            Group::Nominalization => self.nominalization(path, out),
            Group::Chunks => self.chunks(out),
            Group::ConstituentPath => self.constituent_path(out),
            Group::PathPieces => dependency::path_pieces(path, out),
            _ => {}
        }
    }

    /// The words between the mentions; none if they overlap.
    fn gap(&self) -> Range<usize> {
        self.first.words.end.min(self.second.words.start)..self.second.words.start
    }

    /// The gap, without its middle if it is very long.
    fn gap_words(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let Range { start, end } = self.gap();
        let middle = end.min(start + MAX_WORDS_BESIDE);
        (start..middle).chain(middle.max(end.saturating_sub(MAX_WORDS_BESIDE))..end)
    }

    /// The words before the pair, the nearest first.
    fn before(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        (0..self.first.words.start).rev()
    }

    /// The words after the pair.
    fn after(&self) -> Range<usize> {
        self.first.words.end.max(self.second.words.end)..self.tree.len()
    }

    /// Where a word stands to the pair.
    fn place(&self, word: usize) -> &'static str {
        match word {
            _ if word < self.first.words.start => "before",
            _ if self.after().contains(&word) => "after",
            _ if self.gap().contains(&word) => "between",
            _ => "within",
        }
    }
}

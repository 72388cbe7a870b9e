//! "A and B cause X and Y, respectively" pairs two lists member by member.

use genolit_deppath::Tree;
use genolit_deppath::genolit_maxent::Feature;

use crate::sites::{Site, Sites};
use crate::words::Words;

/// How many words may lie between "respectively" and the second list.
const MAX_DISTANCE: usize = 12;
const RESPECTIVELY: Feature = Feature::new("respectively");

#[derive(Clone, Debug, Default)]
pub(crate) struct Respectively {
    /// Each "respectively" outside brackets, with the word from which on a list can be its own.
    adverbs: Vec<(usize, usize)>,
}

impl Respectively {
    pub(crate) fn find(&mut self, tree: &Tree, words: &Words) {
        self.adverbs.clear();
        let adverbs = tree.word_hashes().enumerate().filter(|&(_, hash)| hash == RESPECTIVELY);
        for (adverb, _) in adverbs.filter(|&(word, _)| words.bracket[word].is_none()) {
            // After a later coordination, such as "in 5% and 9%", it speaks of that one.
            let before = (0..adverb).rev().filter(|&word| words.bracket[word].is_none());
            let mut near = before.take(MAX_DISTANCE);
            let last_and = near.clone().find(|&word| matches!(tree.lower(word), "and" | "or"));
            self.adverbs.push((adverb, last_and.or(near.by_ref().last()).unwrap_or(0)));
        }
    }

    /// Whether the two are members of matched lists, in different places.
    pub(crate) fn parts(&self, sites: &Sites, first: &Site, second: &Site) -> bool {
        let (one, other) = (sites.list(first), sites.list(second));
        if first.list == second.list || one.members != other.members || first.rank == second.rank {
            return false;
        }
        let next = self.adverbs.partition_point(|&(adverb, _)| adverb < one.words.end);
        self.adverbs.get(next).is_some_and(|&(adverb, from)| {
            if adverb < other.words.start {
                other.words.start - adverb <= MAX_DISTANCE
            } else {
                from < other.words.end
            }
        })
    }
}

//! Features of the words and mentions as they stand in the text.

use genolit_maxent::Features;

use super::values::{NONE, Sequence, bucket};
use super::{MAX_WORDS_BESIDE, Pair};
use crate::Form;

const WINDOW: usize = 3;
const SURROUNDING: usize = 2;

impl Pair<'_> {
    /// Whether the word stands for itself or, as a mention's head, for the whole mention.
    fn counts(&self, word: usize) -> bool {
        self.graph.entity(word).is_none_or(|entity| entity.head == word)
    }

    fn gap_text(&self) -> impl Iterator<Item = Form<'_>> + Clone {
        self.gap_words().filter(|&word| self.counts(word)).map(|word| self.graph.blinded(word))
    }

    pub(super) fn word_sequence(&self, out: &mut Features) {
        out.add("all words between", Sequence(self.gap_text()));
        out.add("words from first to last", bucket(self.after().start - self.first.words.start));
    }

    pub(super) fn windows(&self, out: &mut Features) {
        let mut add = |side: &str, words: &mut dyn Iterator<Item = usize>| {
            for (distance, word) in (1..=WINDOW).zip(words.filter(|&word| self.counts(word))) {
                out.add("word at", (distance, side, self.graph.blinded(word)));
                out.add("word class at", (distance, side, self.tree[word].class.name()));
            }
        };
        add("before", &mut self.before());
        add("after", &mut self.after());
    }

    pub(super) fn mentions(&self, out: &mut Features) {
        let (all, gap) = (&self.graph.entities, self.gap());
        let first_from = |word| all.partition_point(|entity| entity.words.start < word);
        let between = &all[first_from(gap.start)..first_from(gap.end)];
        out.add("mentions between", bucket(between.len()));
        for entity in between.iter().take(MAX_WORDS_BESIDE) {
            out.add("mention between", entity.label.as_str());
        }
        out.add("mentions in sentence", bucket(all.len()));
        out.add("order", (self.first.label, "then", self.second.label));
    }

    pub(super) fn words_between(&self, out: &mut Features) {
        let mut previous = None;
        for word in self.gap_text() {
            out.add("word between", word);
            if let Some(previous) = previous.replace(word) {
                out.add("two words between", (previous, word));
            }
        }
        if previous.is_none() {
            out.add("word between", NONE);
        }
    }

    pub(super) fn surrounding_words(&self, out: &mut Features) {
        let counts = |&word: &usize| self.counts(word);
        let before = self.before().filter(counts).take(SURROUNDING);
        let mut around = before.chain(self.after().filter(counts).take(SURROUNDING)).peekable();
        if around.peek().is_none() {
            out.add("word around", NONE);
        }
        around.for_each(|word| out.add("word around", self.graph.blinded(word)));
    }
}

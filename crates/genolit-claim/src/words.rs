//! What the later steps need to know about each word of a sentence.

use genolit_core::Kind;
use genolit_deppath::genolit_maxent::Feature;
use genolit_deppath::{Class, Tree};

use crate::lexicon::{LEXICON, UNLISTED, WordId};
use crate::sites::Sites;

const NO: Feature = Feature::new("no");
const OPENING_BRACKETS: [Feature; 2] = [Feature::new("("), Feature::new("[")];
const CLOSING_BRACKETS: [Feature; 2] = [Feature::new(")"), Feature::new("]")];

#[derive(Clone, Debug, Default)]
pub(crate) struct Words {
    /// Each word's id in the lexicon. A word within a mention has none, so it is never a cue.
    pub(crate) ids: Vec<WordId>,
    /// Whether each word is a verb with tense, as far as can be told.
    pub(crate) is_finite: Vec<bool>,
    /// For each word within brackets, the brackets included, the outermost opening one.
    pub(crate) bracket: Vec<Option<usize>>,
    open: Vec<usize>,
}

impl Words {
    pub(crate) fn read(&mut self, tree: &Tree, sites: &Sites) {
        self.ids.clear();
        LEXICON.append_ids(tree.word_hashes(), &mut self.ids);
        // "NO" is nitric oxide.
        for (word, hash) in tree.word_hashes().enumerate() {
            if hash == NO && tree.text(word) == "NO" {
                self.ids[word] = UNLISTED;
            }
        }
        // Cues speak of "patients", which corpora mark as a species.
        for site in sites.all().iter().filter(|site| site.sort != Kind::Species.name()) {
            self.ids[site.words.clone()].fill(UNLISTED);
        }

        let verbs = LEXICON.set("@verb");
        self.is_finite.clear();
        self.is_finite.extend((0..tree.len()).map(|word| {
            let tag = &tree[word].tag;
            tree[word].class == Class::Verb && !matches!(tag.as_str(), "VB" | "VBG" | "VBN")
                || verbs.contains(self.ids[word]) && *tag != "VB"
        }));
        self.match_brackets(tree);
    }

    fn match_brackets(&mut self, tree: &Tree) {
        self.bracket.clear();
        self.bracket.resize(tree.len(), None);
        self.open.clear();
        for (word, hash) in tree.word_hashes().enumerate() {
            if OPENING_BRACKETS.contains(&hash) {
                self.open.push(word);
            } else if CLOSING_BRACKETS.contains(&hash) {
                self.bracket[word] = self.open.pop();
            }
        }
        let mut start = None;
        for (word, bracket) in self.bracket.iter_mut().enumerate().rev() {
            start = start.filter(|&start| start <= word).or(*bracket);
            *bracket = start;
        }
    }

    /// The words from `start` on that lie outside brackets.
    pub(crate) fn unbracketed(&self, start: usize) -> impl Iterator<Item = usize> + Clone {
        (start..self.ids.len()).filter(|&word| self.bracket[word].is_none())
    }
}

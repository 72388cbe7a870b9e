//! The tagger's features. Stored models hold their hashes: add templates, but change none.

use std::ops::Range;

use genolit_maxent::{Feature, Features};
use serde::{Deserialize, Serialize};

use crate::gazetteer::WordProfile;
use crate::reading::{CELL_LINE_SLOT, Reading};
use crate::tags::Place;
use crate::word::{Letters, Word, hash, shape};

/// How many tokens to each side see a word.
pub(crate) const REACH: usize = 2;
/// How many tokens see a word, its own included.
pub(crate) const WINDOW: usize = 2 * REACH + 1;

const MAX_PREFIX: usize = 4;
const MAX_SUFFIX: usize = 5;
const GRAM: usize = 4;
const MAX_SHAPE: usize = 8;

/// A kind of evidence that a tagger can do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FeatureGroup {
    // Stored models hold these by position: add new groups at the end.
    /// The words themselves, alone and in pairs.
    Words,
    /// Affixes, letter sequences, shapes and spacing.
    Spelling,
    /// Word clusters.
    Clusters,
    /// Matches of the lexicon and of the variant grammar.
    Names,
    /// The long form of an abbreviation.
    LongForms,
}

impl FeatureGroup {
    /// Every group.
    pub const ALL: [Self; 5] =
        [Self::Words, Self::Spelling, Self::Clusters, Self::Names, Self::LongForms];
}

/// The groups that one tagger uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Groups(u32);

impl FromIterator<FeatureGroup> for Groups {
    fn from_iter<I: IntoIterator<Item = FeatureGroup>>(groups: I) -> Self {
        Self(groups.into_iter().fold(0, |bits, group| bits | 1 << group as u32))
    }
}

/// The tags that a stack's first taggers gave each of a document's tokens.
pub(crate) type Votes = [Vec<u16>];

impl Groups {
    pub(crate) fn has(self, group: FeatureGroup) -> bool {
        self.0 >> group as u32 & 1 == 1
    }

    /// Adds what a word tells the token at `place` in the window around it.
    pub(crate) fn add_word(self, text: &str, word: &Word, place: usize, features: &mut Features) {
        let distance = place.abs_diff(REACH);
        if self.has(FeatureGroup::Words) {
            features.add("word", (place, word.lower));
        }
        if self.has(FeatureGroup::Clusters) {
            features.add("coarse", (place, word.coarse));
            features.add("medium", (place, word.medium));
            if distance < REACH {
                features.add("fine", (place, word.fine));
            }
        }
        if self.has(FeatureGroup::Spelling) {
            features.add("shape", (place, word.shape));
            if distance < REACH {
                features.add("ending", (place, word.ending));
            }
        }
        if self.has(FeatureGroup::Names) && word.entry.profile.0 != 0 && distance < REACH {
            add_word_profile(word.entry.profile, place, features);
        }
        if distance == 0 {
            features.add("bias", ());
            if self.has(FeatureGroup::Words) {
                features.add("exact", word.exact);
                features.add("stem", word.stem);
            }
            if self.has(FeatureGroup::Spelling) {
                add_spelling(text, features);
            }
        }
    }

    /// Adds the features of a token that depend on more than one word.
    #[inline]
    pub(crate) fn add_token(
        self,
        reading: &Reading,
        votes: &Votes,
        sequence: &Range<usize>,
        token: usize,
        features: &mut Features,
    ) {
        let sides =
            [token.wrapping_sub(1), token + 1].map(|at| sequence.contains(&at).then_some(at));
        let edge = Word::default();
        let [before, after] = sides.map(|at| at.map_or(&edge, |at| &reading.words[at]));
        let word = &reading.words[token];
        if self.has(FeatureGroup::Words) {
            features.add("pair before", (before.lower, word.lower));
            features.add("pair after", (word.lower, after.lower));
        }
        if self.has(FeatureGroup::Spelling) {
            let spacing =
                (reading.pieces.is_attached(token), reading.pieces.is_attached(token + 1));
            features.add("spacing", (word.shape, spacing));
            features.add("shapes", (before.shape, word.shape, after.shape, spacing));
        }
        if self.has(FeatureGroup::Names) {
            let around = sides.map(|at| at.map_or(0, |at| reading.marks[at].signature()));
            add_names(reading, token, around, [before, after], features);
            if reading.has_gazetteer {
                add_gazetteer_names(reading, token, [before, after], features);
            }
        }
        if self.has(FeatureGroup::LongForms) {
            add_long_form(reading, token, features);
            if reading.has_gazetteer {
                add_abbreviation_sense(reading, token, features);
            }
        }
        if !votes.is_empty() {
            add_votes(votes, token, sides, features);
        }
    }
}

fn add_spelling(text: &str, features: &mut Features) {
    let letters = Letters::of(text);
    let small = letters.small();
    features.add("long shape", hash(shape(text).take(MAX_SHAPE)));
    for len in (2..=MAX_PREFIX).take_while(|&len| len < small.len()) {
        features.add("prefix", &small[..len]);
    }
    for len in (1..=MAX_SUFFIX).take_while(|&len| len < small.len()) {
        features.add("suffix", &small[small.len() - len..]);
    }
    small.windows(GRAM).for_each(|gram| features.add("letters", gram));
}

fn add_names(
    reading: &Reading,
    token: usize,
    [names_before, names_after]: [u64; 2],
    [before, after]: [&Word; 2],
    features: &mut Features,
) {
    let (marks, word) = (&reading.marks[token], &reading.words[token]);
    let names = marks.signature();
    features.add("names around", (names_before, names, names_after));
    if names_before != 0 {
        features.add("names before", (names_before, names));
        features.add("word after name", (names_before, word.lower));
    }
    if names_after != 0 {
        features.add("names after", (names, names_after));
        features.add("word before name", (names_after, word.lower));
    }
    if names == 0 {
        return;
    }
    features.add("names", (names, word.shape));
    features.add("name after word", (names, before.lower));
    features.add("name before word", (names, after.lower));
    for (slot, (&place, quality)) in marks.places.iter().zip(marks.qualities).enumerate() {
        if place != 0 {
            features.add("name", (slot, place));
            features.add("name quality", (slot, place, quality));
        }
    }
}

fn add_word_profile(profile: WordProfile, window_index: usize, features: &mut Features) {
    features.add("profile classes", (window_index, profile.get_class_fractions()));
    if window_index == REACH {
        features.add("profile", profile.0);
        let last_word_fraction = profile.get_field(WordProfile::CLASS_COUNT);
        for class in (0..WordProfile::CLASS_COUNT).filter(|&class| profile.get_field(class) > 0) {
            features.add("profile class", (class, profile.get_field(class), last_word_fraction));
        }
    }
}

#[inline]
fn add_gazetteer_names(
    reading: &Reading,
    token: usize,
    [before, after]: [&Word; 2],
    features: &mut Features,
) {
    let marks = &reading.marks[token];
    let [previous, own, next] =
        [before, &reading.words[token], after].map(|word| word.entry.profile.get_class_fractions());
    if own != 0 {
        features.add("profiles before", (previous, own));
        features.add("profiles after", (own, next));
    }
    if marks.predicted_name != 0 {
        features.add("predicted name", marks.predicted_name);
        features.add("predicted and curated names", (marks.predicted_name, marks.signature()));
    }
    // Many cell lines are named like a gene or disease, and only the next word tells them apart.
    if marks.places[CELL_LINE_SLOT] != 0 {
        features.add("cell line before word", (marks.places[CELL_LINE_SLOT], after.lower));
        features.add("cell line before cluster", (marks.places[CELL_LINE_SLOT], after.medium));
        features.add("cell line shape before word", (reading.words[token].shape, after.lower));
    }
    if marks.concept_name != 0 {
        features.add("concept and curated names", (marks.concept_name, marks.signature()));
    }
    if marks.signature() != 0 {
        for (slot, &length) in marks.lengths.iter().enumerate().filter(|(_, length)| **length > 2) {
            features.add("name length", (slot, marks.places[slot], length));
        }
    }
}

/// Adds the long form that the document defines, or else the one that is usual elsewhere.
#[inline]
fn add_abbreviation_sense(reading: &Reading, token: usize, features: &mut Features) {
    let sense = reading.words[token].entry.sense;
    if let Some(short) = reading.short_form_at(token) {
        let position = Place::of(token, &short.tokens) as u8;
        let head = &reading.words[reading.find_head(&short.long)];
        features.add("long form head cluster", (position, head.medium));
        features
            .add("long form head profile", (position, head.entry.profile.get_class_fractions()));
        features.add("long form classes", (position, reading.get_gazetteer_classes(&short.long).0));
    } else if sense.0 != 0 {
        features.add("sense cluster", sense.get_cluster());
        features.add("sense class", sense.get_class());
        features
            .add("sense class and names", (sense.get_class(), reading.marks[token].signature()));
    }
}

fn add_long_form(reading: &Reading, token: usize, features: &mut Features) {
    let Some(short) = reading.short_form_at(token) else { return };
    let place = Place::of(token, &short.tokens) as u8;
    let last = short.long.end - 1;
    let head = &reading.words[last];
    features.add("long form names", (place, reading.marks[last].signature()));
    features.add("long form word", (place, head.lower));
    features.add("long form ending", (place, head.ending));
    features.add("long form coarse", (place, head.coarse));
    features.add("long form medium", (place, head.medium));
    let classes = reading.name_at(&short.long).map_or(0, |found| found.classes.bits());
    features.add("long form name", (place, classes));
}

fn add_votes(votes: &Votes, token: usize, sides: [Option<usize>; 2], features: &mut Features) {
    let ballot = |at: usize| votes.iter().fold(Feature::default(), |all, tags| all.with(tags[at]));
    features.add("votes", ballot(token));
    for (side, at) in sides.into_iter().enumerate() {
        features.add("votes beside", (side, at.map(ballot).unwrap_or_default()));
    }
    for (voter, tags) in votes.iter().enumerate() {
        features.add("vote", (voter, tags[token]));
    }
}

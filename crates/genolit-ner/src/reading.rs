//! What the vocabularies, the variant grammar and the abbreviations say about a document's tokens.

use std::borrow::Cow;
use std::ops::Range;

use genolit_clusters::Clusters;
use genolit_core::{Document, WordId, WordTable};
use genolit_lexicon::{Class, Lexicon, Match};
use genolit_maxent::Feature;

use crate::gazetteer::{Gazetteer, GazetteerMatch, NameClass, NameClasses, find_head_index};
use crate::names::NameFinder;
use crate::pieces::Pieces;
use crate::ranges::add_gene_ranges;
use crate::tags::Place;
use crate::title_case::lowercase_function_words;
use crate::word::Word;

/// The lexicon's classes that compete for a token, and so share a slot in its marks.
const VOCABULARIES: [&[Class]; 7] = [
    &[Class::GeneSymbol, Class::GeneAlias, Class::GeneName],
    &[Class::Family],
    &[Class::Disease],
    &[Class::Phenotype],
    &[Class::Chemical],
    &[Class::Species],
    &[Class::CellLine],
];
/// The slot that each class of the gazetteer shares with one of `VOCABULARIES`.
const GAZETTEER_SLOTS: [(NameClass, usize); 5] = [
    (NameClass::Gene, 0),
    (NameClass::Disease, 2),
    (NameClass::Chemical, 4),
    (NameClass::Species, 5),
    (NameClass::CellLine, CELL_LINE_SLOT),
];
/// The quality of a gazetteer match. Those of lexicon matches fit in one byte.
const GAZETTEER_QUALITY: u16 = 1 << u8::BITS;
/// Longer names count as this many tokens.
const MAX_MARKED_LENGTH: usize = 8;
pub(crate) const CELL_LINE_SLOT: usize = 6;
const VARIANT_SLOT: usize = VOCABULARIES.len();
const SLOTS: usize = VARIANT_SLOT + 1;

/// The known names that a token is part of: for each vocabulary, the leftmost longest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    /// One more than the token's [`Place`] in the name, or zero.
    pub(crate) places: [u8; SLOTS],
    /// How well the name matches, or how the variant is written.
    pub(crate) qualities: [u16; SLOTS],
    /// The number of tokens in the name, up to `MAX_MARKED_LENGTH`.
    pub(crate) lengths: [u8; SLOTS],
    /// The classes of the predicted gazetteer name and the token's position in it, or zero.
    pub(crate) predicted_name: u8,
    /// The same for a procedure or another concept that is no mention.
    pub(crate) concept_name: u8,
    /// If the token is part of an abbreviation, that one's index.
    pub(crate) short_form: Option<u32>,
}

impl Marks {
    /// All its places as one number, which is zero for a token in no name.
    pub(crate) fn signature(&self) -> u64 {
        u64::from_le_bytes(self.places)
    }
}

/// One occurrence of an abbreviation that the document defines.
#[derive(Clone, Debug)]
pub(crate) struct ShortForm {
    pub(crate) tokens: Range<usize>,
    /// The tokens of the long form in the definition.
    pub(crate) long: Range<usize>,
}

/// A segmented document, with all that features are made from.
#[derive(Debug)]
pub(crate) struct Reading<'a> {
    pub(crate) doc: &'a Document,
    pub(crate) pieces: Pieces,
    pub(crate) words: Vec<Word>,
    pub(crate) marks: Vec<Marks>,
    pub(crate) short_forms: Vec<ShortForm>,
    /// Every name of the lexicon, by first and then last token.
    matches: Vec<Match>,
    /// Whether the model has a gazetteer. Stored models without one predate the features and the
    /// normalization that come with it.
    pub(crate) has_gazetteer: bool,
    /// Ordered as `matches`.
    gazetteer_matches: Vec<GazetteerMatch>,
    /// The document's text after normalization, with the same offsets.
    text: Cow<'a, str>,
}

impl<'a> Reading<'a> {
    /// Returns the reading of each of `docs`. Each step reads all of them while its tables are in the
    /// processor's cache.
    pub(crate) fn read_batch(
        docs: impl Iterator<Item = &'a Document>,
        lexicon: &Lexicon,
        clusters: &Clusters,
        gazetteer: Option<&Gazetteer>,
        word_table: &WordTable<Word>,
    ) -> Vec<Self> {
        let mut readings =
            Vec::from_iter(docs.map(|doc| Self::new(doc, clusters, gazetteer, word_table)));
        readings.iter_mut().for_each(|reading| reading.mark_names(lexicon));
        if let Some(gazetteer) = gazetteer {
            readings.iter_mut().for_each(|reading| reading.mark_gazetteer_names(gazetteer));
        }
        for reading in &mut readings {
            reading.mark_variants();
            reading.mark_short_forms();
        }
        readings
    }

    /// Returns a reading that has only the words.
    fn new(
        doc: &'a Document,
        clusters: &Clusters,
        gazetteer: Option<&Gazetteer>,
        word_table: &WordTable<Word>,
    ) -> Self {
        let has_gazetteer = gazetteer.is_some();
        let text = if has_gazetteer { lowercase_function_words(doc) } else { doc.text().into() };
        let create_word = |text: &str| Word {
            entry: gazetteer.map_or_default(|gazetteer| gazetteer.look_up_word(text)),
            ..Word::new(text, clusters)
        };
        let mut pieces = Pieces::of(doc);
        if let Cow::Owned(text) = &text {
            pieces.word_ids = WordId::intern_tokens(text, &pieces.tokens);
        }
        word_table.prefetch(&pieces.word_ids);
        let words = word_table.with(|words| {
            let tokens = pieces.word_ids.iter().zip(&pieces.tokens);
            tokens
                .map(|(&id, &span)| *words.get(id, || create_word(&text.as_ref()[span])))
                .collect()
        });
        Self {
            doc,
            words,
            marks: Vec::new(),
            short_forms: Vec::new(),
            matches: Vec::new(),
            has_gazetteer,
            gazetteer_matches: Vec::new(),
            text,
            pieces,
        }
    }

    /// The text of some tokens, of which there is at least one.
    pub(crate) fn text(&self, tokens: &Range<usize>) -> &str {
        &self.text.as_ref()[self.pieces.span(tokens)]
    }

    /// The lexicon's name that is exactly these tokens.
    pub(crate) fn name_at(&self, tokens: &Range<usize>) -> Option<&Match> {
        let bounds = |found: &Match| (found.tokens.start, found.tokens.end);
        let index = self.matches.binary_search_by_key(&(tokens.start, tokens.end), bounds).ok()?;
        Some(&self.matches[index])
    }

    /// Returns the classes of the gazetteer name that is exactly `tokens`.
    pub(crate) fn get_gazetteer_classes(&self, tokens: &Range<usize>) -> NameClasses {
        let get_bounds = |name: &GazetteerMatch| (name.tokens.start, name.tokens.end);
        let index =
            self.gazetteer_matches.binary_search_by_key(&(tokens.start, tokens.end), get_bounds);
        index.ok().map_or_default(|index| self.gazetteer_matches[index].classes)
    }

    /// Returns the index of the head word of the noun phrase `tokens`, which is not empty.
    pub(crate) fn find_head(&self, tokens: &Range<usize>) -> usize {
        tokens.start + find_head_index(tokens.clone().map(|index| self.text(&(index..index + 1))))
    }

    /// How the grammar's variant that is exactly these tokens is written.
    pub(crate) fn variant_at(&self, tokens: &Range<usize>) -> Option<u16> {
        let is_marked =
            |token: usize| self.marks[token].places[VARIANT_SLOT] == place_mark(token, tokens);
        tokens.clone().all(is_marked).then(|| self.marks[tokens.start].qualities[VARIANT_SLOT])
    }

    /// The abbreviation that the token at this index is part of.
    pub(crate) fn short_form_at(&self, token: usize) -> Option<&ShortForm> {
        Some(&self.short_forms[self.marks[token].short_form? as usize])
    }

    fn mark_names(&mut self, lexicon: &Lexicon) {
        self.matches = scan(&self.text, &self.pieces, lexicon);
        if self.has_gazetteer {
            add_gene_ranges(&self.text, &self.pieces, lexicon, &mut self.matches);
        }
        self.marks = vec![Marks::default(); self.words.len()];
        let mut marked_until = [0; VOCABULARIES.len()];
        for same_start in self.matches.chunk_by(|a, b| a.tokens.start == b.tokens.start) {
            for found in same_start.iter().rev() {
                for (slot, classes) in VOCABULARIES.iter().enumerate() {
                    let quality = quality(found, classes);
                    if quality > 0 && marked_until[slot] <= found.tokens.start {
                        marked_until[slot] = found.tokens.end;
                        mark(&mut self.marks, &found.tokens, slot, quality.into());
                    }
                }
            }
        }
    }

    /// Marks the leftmost longest gazetteer names. In a slot that the lexicon has marked, a name
    /// replaces the shorter names that it contains.
    fn mark_gazetteer_names(&mut self, gazetteer: &Gazetteer) {
        let Self { pieces, words, marks, gazetteer_matches: matches, .. } = self;
        *matches = gazetteer.scan(&pieces.sequences, |index| &words[index].entry);
        let groups = matches.chunk_by(|left, right| left.tokens.start == right.tokens.start);
        for GazetteerMatch { tokens, classes } in groups.flat_map(|group| group.iter().rev()) {
            for (class, slot) in GAZETTEER_SLOTS {
                if classes.contains(class) && can_replace_marks(&marks[tokens.clone()], slot) {
                    mark(marks, tokens, slot, GAZETTEER_QUALITY);
                }
            }
            let select_bits = |bits, first_mark| if first_mark == 0 { bits } else { 0 };
            let first = marks[tokens.start];
            let predicted_bits = select_bits(classes.get_predicted_bits(), first.predicted_name);
            let concept_bits = select_bits(classes.get_concept_bits(), first.concept_name);
            for index in tokens.clone() {
                let position = Place::of(index, tokens) as u8;
                if predicted_bits != 0 {
                    marks[index].predicted_name = predicted_bits << 2 | position;
                }
                if concept_bits != 0 {
                    marks[index].concept_name = concept_bits << 2 | position;
                }
            }
        }
    }

    fn mark_variants(&mut self) {
        for found in genolit_variant::find_in(self.doc) {
            let form = Feature::new(found.form.name()).bits() as u16;
            mark(&mut self.marks, &self.pieces.within(found.span), VARIANT_SLOT, form);
        }
    }

    fn mark_short_forms(&mut self) {
        let (mut finder, mut long_forms) = (NameFinder::default(), Vec::new());
        for defined in self.doc.abbreviations() {
            let [short, long] = [defined.short, defined.long].map(|it| self.pieces.within(it));
            let name = finder.add(&self.words[short]);
            if name == Some(long_forms.len()) {
                long_forms.push(long);
            }
        }
        finder.find(&self.words, |tokens, name| {
            let long = long_forms[name].clone();
            if !long.is_empty() {
                let index = Some(self.short_forms.len() as u32);
                self.marks[tokens.clone()].iter_mut().for_each(|marks| marks.short_form = index);
                self.short_forms.push(ShortForm { tokens, long });
            }
        });
    }
}

fn scan(text: &str, pieces: &Pieces, lexicon: &Lexicon) -> Vec<Match> {
    let mut matches = Vec::new();
    for sequence in &pieces.sequences {
        let first = sequence.start;
        let (tokens, word_ids) =
            (&pieces.tokens[sequence.clone()], &pieces.word_ids[sequence.clone()]);
        lexicon.scan_interned(text, tokens, word_ids, |mut found| {
            found.tokens = first + found.tokens.start..first + found.tokens.end;
            matches.push(found);
        });
    }
    matches
}

fn mark(marks: &mut [Marks], tokens: &Range<usize>, slot: usize, quality: u16) {
    for token in tokens.clone() {
        marks[token].places[slot] = place_mark(token, tokens);
        marks[token].qualities[slot] = quality;
        marks[token].lengths[slot] = tokens.len().min(MAX_MARKED_LENGTH) as u8;
    }
}

/// Whether every name in `slot` that overlaps these tokens is shorter and lies within them.
fn can_replace_marks(marks: &[Marks], slot: usize) -> bool {
    let get_position = |index: usize| {
        marks[index].places[slot].checked_sub(1).map(|mark| Place::ALL[usize::from(mark)])
    };
    let tokens = 0..marks.len();
    !matches!(get_position(0), Some(Place::Inside | Place::Last))
        && !matches!(get_position(tokens.end - 1), Some(Place::First | Place::Inside))
        && tokens.clone().any(|index| get_position(index) != Some(Place::of(index, &tokens)))
}

fn place_mark(token: usize, name: &Range<usize>) -> u8 {
    1 + Place::of(token, name) as u8
}

/// Packs how a match belongs to one of these classes into a number, which is zero if it does not.
fn quality(found: &Match, classes: &[Class]) -> u8 {
    let position = |set: genolit_lexicon::Classes| classes.iter().position(|&it| set.contains(it));
    let Some(any_case) = position(found.classes) else { return 0 };
    let same_case = position(found.same_case);
    let class = 1 + same_case.unwrap_or(any_case) as u8;
    let studied = if classes.contains(&Class::GeneSymbol) { found.studied } else { 0 };
    class | u8::from(same_case.is_some()) << 2 | u8::from(found.is_plural) << 3 | studied << 4
}

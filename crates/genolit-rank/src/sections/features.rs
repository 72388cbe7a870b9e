//! The features of an abstract's sentence. Roles are given before any other stage has run, so
//! these rest on the tokens alone.

use std::ops::Range;
use std::sync::LazyLock;

use genolit_core::{Document, PassageKind, WordTable};
use genolit_maxent::{Feature, Features};
use rustc_hash::FxHashSet;

use super::outline::Line;
use crate::words::{NUMBER, fold};

/// Further words say nothing new about a sentence's role.
const MAX_WORDS: usize = 200;
/// The length of a long abstract.
const MAX_PREFETCHED_WORDS: usize = 600;
/// Sentences further than this from an end of the abstract are alike.
const NEAR_END: usize = 6;
const OPENING_WORDS: usize = 4;
/// A shorter word of the title is a function word, unless it looks like a name.
const SHORTEST_TOPIC: usize = 5;

static WORDS: LazyLock<WordTable<Word>> = LazyLock::new(WordTable::default);

/// What the features read of one word.
#[derive(Clone, Copy, Debug)]
struct Word {
    /// The hash of its [`fold`]ed text.
    hash: Feature,
    /// The hash of its first letters, as written.
    prefix: Feature,
    is_topic: bool,
    /// Whether it is spelled like "BRCA1" or "mTOR".
    is_name: bool,
    may_show_tense: bool,
}

impl Word {
    fn new(text: &str) -> Self {
        let is_name = text.bytes().skip(1).any(|byte| byte.is_ascii_uppercase());
        Self {
            hash: Feature::new(fold(text, &mut String::new())),
            prefix: Feature::new(&text[..text.floor_char_boundary(SHORTEST_TOPIC)]),
            is_topic: text.len() >= SHORTEST_TOPIC || is_name,
            is_name,
            may_show_tense: text.ends_with("ed") || Tense::at(text, "").is_some(),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Reader {
    words: Vec<Word>,
    title: FxHashSet<Feature>,
    /// The longer words of the sentences read so far.
    seen: FxHashSet<Feature>,
}

const COUNTED_BLOCKS: usize = 64;

/// One bit for each word of a sentence, so that a repeated one counts once. Two words seldom
/// share a bit.
struct Counted([u64; COUNTED_BLOCKS]);

impl Counted {
    fn is_new(&mut self, word: Feature) -> bool {
        let place = (word.bits() >> u32::BITS) as usize;
        let (block, bit) = (&mut self.0[place / 64 % COUNTED_BLOCKS], 1 << (place % 64));
        let is_new = *block & bit == 0;
        *block |= bit;
        is_new
    }
}

/// A verb's tense and voice.
#[derive(Clone, Copy)]
enum Tense {
    Present,
    PresentPassive,
    Past,
    PastCopula,
    PastPassive,
    Perfect,
    PastPerfect,
    Modal,
    Future,
    Infinitive,
}

impl Tense {
    /// Goes by auxiliaries and endings, in place of part-of-speech patterns.
    fn at(word: &str, next: &str) -> Option<Self> {
        let is_participle = || next.ends_with("ed") || next.ends_with("wn") || next == "found";
        Some(match word {
            "is" | "are" if is_participle() => Self::PresentPassive,
            "is" | "are" | "does" | "do" => Self::Present,
            "was" | "were" if is_participle() => Self::PastPassive,
            "was" | "were" => Self::PastCopula,
            "has" | "have" if is_participle() || next == "been" => Self::Perfect,
            "had" if is_participle() || next == "been" => Self::PastPerfect,
            "had" | "did" => Self::Past,
            "we" | "We" if next.ends_with("ed") => Self::Past,
            "we" | "We" | "has" | "have" => Self::Present,
            "may" | "might" | "can" | "could" | "should" | "would" | "must" => Self::Modal,
            "will" => Self::Future,
            "To" => Self::Infinitive,
            _ => return None,
        })
    }
}

impl Reader {
    /// Call this before reading an abstract's sentences, in order.
    pub(super) fn start(&mut self, doc: &Document) {
        WORDS.prefetch(&doc.word_ids()[..doc.tokens().len().min(MAX_PREFETCHED_WORDS)]);
        let title = doc.passages().iter().find(|passage| passage.kind == PassageKind::Title);
        self.load_words(doc, title.map_or(0..0, |title| doc.tokens_in(title.span)), usize::MAX);
        self.title.clear();
        self.title.extend(self.words.iter().filter(|word| word.is_topic).map(|word| word.hash));
        self.seen.clear();
    }

    pub(super) fn read(&mut self, doc: &Document, lines: &[Line], at: usize, out: &mut Features) {
        self.load_words(doc, lines[at].tokens.clone(), MAX_WORDS);
        out.clear();
        add_position(at, lines.len(), out);
        self.add_words(out);
        self.add_tenses(doc, lines[at].tokens.start, out);
        self.add_topics(out);
        self.add_neighbours(doc, lines, at, out);
    }

    /// Replaces the words with the first `limit` of the document's `tokens`.
    fn load_words(&mut self, doc: &Document, tokens: Range<usize>, limit: usize) {
        let word_ids = &doc.word_ids()[tokens.clone()][..tokens.len().min(limit)];
        self.words.clear();
        WORDS.with(|words| {
            let get_word = |(&id, token)| *words.get(id, || Word::new(doc.token_text(token)));
            self.words.extend(word_ids.iter().zip(tokens).map(get_word));
        });
    }

    /// How the sentences before and after it open.
    fn add_neighbours(&mut self, doc: &Document, lines: &[Line], at: usize, out: &mut Features) {
        for (side, line) in [(-1, at.checked_sub(1)), (1, Some(at + 1))] {
            let Some(line) = line.and_then(|line| lines.get(line)) else { continue };
            self.load_words(doc, line.tokens.clone(), OPENING_WORDS);
            self.words.iter().for_each(|word| out.add("neighbour's word", (side, word.hash)));
        }
    }

    /// The CRF learns which words are informative, such as "investigate" and "conclude".
    fn add_words(&self, out: &mut Features) {
        let words = self.words.iter().map(|word| word.hash);
        let mut previous = Feature::default();
        let mut counted = Counted([0; COUNTED_BLOCKS]);
        for word in words.clone() {
            let pair = std::mem::replace(&mut previous, word).with(word);
            if counted.is_new(word) {
                out.add("word", word);
            }
            if counted.is_new(pair) {
                out.add("words", pair);
            }
        }
        let mut opening = [Feature::default(); OPENING_WORDS];
        for (index, word) in words.clone().take(OPENING_WORDS).enumerate() {
            opening[index] = word;
            out.add("opening", &opening[..=index]);
            out.add("early word", word);
        }
        let numbers = words.clone().filter(|&word| word == const { Feature::new(NUMBER) });
        out.add("numbers", magnitude(numbers.count()));
        out.add("length", words.len() / 6);
    }

    /// `first_token` is the index of the first word in `doc`.
    fn add_tenses(&self, doc: &Document, first_token: usize, out: &mut Features) {
        let (mut all, mut has_past_ending) = (0_u32, false);
        let pairs = self.words.windows(2).zip(first_token..);
        for (_, token) in pairs.filter(|(pair, _)| pair[0].may_show_tense) {
            let (word, next) = (doc.token_text(token), doc.token_text(token + 1));
            // The first verb is most often the main one.
            if word.ends_with("ed") && !std::mem::replace(&mut has_past_ending, true) {
                out.add("first past form", (word, all));
            }
            if let Some(tense) = Tense::at(word, next) {
                if all == 0 {
                    out.add("first verb", (word, next));
                }
                out.add("tense", (tense as u8, all == 0));
                all |= 1 << tense as u8;
            }
        }
        out.add("tenses", (all, has_past_ending));
    }

    /// Results and conclusions return to the title's names; methods bring in new words.
    fn add_topics(&mut self, out: &mut Features) {
        let (mut topics, mut in_title, mut names_in_title, mut new) = (0, 0, 0, 0);
        for word in self.words.iter().filter(|word| word.is_topic) {
            let is_in_title = self.title.contains(&word.hash);
            out.add("start of a word", word.prefix);
            topics += 1;
            in_title += usize::from(is_in_title);
            names_in_title += usize::from(is_in_title && word.is_name);
            new += usize::from(self.seen.insert(word.hash) && !is_in_title);
        }
        if !self.title.is_empty() {
            out.add("title names", magnitude(names_in_title));
            out.add("share of the title", (5 * in_title / self.title.len()).min(5));
        }
        out.add("share of new words", 5 * new / topics.max(1));
    }
}

fn add_position(at: usize, count: usize, out: &mut Features) {
    let (from_start, from_end) = (at.min(NEAR_END), (count - 1 - at).min(NEAR_END));
    out.add("any sentence", ());
    out.add("from the start", from_start);
    out.add("from the end", from_end);
    out.add("from both ends", (from_start, from_end));
    out.add("tenth", 10 * at / count);
}

fn magnitude(count: usize) -> u32 {
    (count + 1).ilog2()
}

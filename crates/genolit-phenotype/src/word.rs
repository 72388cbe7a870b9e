//! The words of names and texts, with their hashes and roles.

use std::hash::BuildHasher;
use std::ops::Add;
use std::sync::LazyLock;

use genolit_core::{Span, word_list};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ontology::MatchMode;
use crate::stem::{push_folded, to_singular, to_stem};

pub(crate) const WORD_LISTS: [&str; 6] = [
    include_str!("words/synonyms.txt"),
    include_str!("words/roles.txt"),
    include_str!("words/unstemmed_words.txt"),
    include_str!("words/paraphrase_synonyms.txt"),
    include_str!("words/related_words.txt"),
    include_str!("words/paraphrase_roles.txt"),
];

/// A bag of words at four levels of likeness. Each is a sum of hashes, so order does not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bag {
    pub(crate) singulars: u64,
    pub(crate) stems: u64,
    pub(crate) meanings: u64,
    /// Like `meanings`, with the groups of `words/related_words.txt` as one word each.
    pub(crate) related: u64,
    pub(crate) len: usize,
}

impl Add for Bag {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            singulars: self.singulars.wrapping_add(other.singulars),
            stems: self.stems.wrapping_add(other.stems),
            meanings: self.meanings.wrapping_add(other.meanings),
            related: self.related.wrapping_add(other.related),
            len: self.len + other.len,
        }
    }
}

/// What a word does in a name; `words/roles.txt` and `words/paraphrase_roles.txt` explain most.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Content,
    Filler,
    Modifier,
    Optional,
    Conjunction,
    Prefix,
    Ambiguous,
    Literal,
    Unstemmed,
    Descriptor,
    Quantifier,
    Copula,
    Introducer,
    Contrast,
    Negation,
    Normal,
    NormalPredicate,
    Examination,
    Boundary,
    Measurand,
    Preposition,
    Generic,
    Essential,
    Implied,
    Patient,
    Milestone,
    Range,
    Comma,
    /// An opening bracket, which is also a barrier.
    Bracket,
    /// It is one run of several ASCII letters or digits.
    Plain,
    /// No name consists of it alone.
    Dependent,
    /// No name has it.
    Unknown,
    /// No name reaches across it.
    Barrier,
}

impl Role {
    #[inline(always)]
    const fn bit(self) -> u64 {
        1 << self as u64
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub(crate) span: Span,
    pub(crate) bag: Bag,
    roles: u64,
}

/// The roles that occur in a sentence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoleSet(u64);

impl RoleSet {
    pub(crate) fn new(words: &[Word]) -> Self {
        Self(words.iter().fold(0, |roles, word| roles | word.roles))
    }

    pub(crate) fn contains(self, role: Role) -> bool {
        self.0 & role.bit() != 0
    }
}

impl Word {
    pub(crate) fn from_punctuation(span: Span, role: Role) -> Self {
        let barrier = if role == Role::Bracket { Role::Barrier.bit() } else { 0 };
        Self { span, bag: Bag::default(), roles: role.bit() | barrier }
    }

    #[inline]
    pub(crate) fn is(&self, role: Role) -> bool {
        self.roles & role.bit() != 0
    }

    #[inline]
    pub(crate) fn is_any(&self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.is(role))
    }

    pub(crate) fn is_separator(&self) -> bool {
        self.is(Role::Comma) || self.is(Role::Conjunction)
    }

    #[inline]
    pub(crate) fn is_punctuation(&self) -> bool {
        self.bag.len == 0
    }

    /// Returns whether a noun phrase cannot include this word.
    pub(crate) fn ends_phrase(&self) -> bool {
        const ROLES: u64 = Role::Conjunction.bit()
            | Role::Copula.bit()
            | Role::Introducer.bit()
            | Role::Contrast.bit()
            | Role::Negation.bit()
            | Role::Boundary.bit();
        self.is_punctuation() || self.roles & ROLES != 0
    }
}

#[derive(Default)]
struct Tables {
    /// By the hash of a singular, a bit for each role.
    roles: FxHashMap<u64, u64>,
    /// By the hash of a stem, that of its group's first, or the sum of a compound's parts.
    meanings: FxHashMap<u64, u64>,
    /// By a meaning, that of its group of related words.
    related: FxHashMap<u64, u64>,
    /// By a meaning, a bit for each role that synonyms share.
    shared_roles: FxHashMap<u64, u64>,
}

impl Tables {
    fn get(mode: MatchMode) -> &'static Self {
        static NAMES: LazyLock<Tables> = LazyLock::new(|| Tables::build(MatchMode::Names));
        static PARAPHRASES: LazyLock<Tables> =
            LazyLock::new(|| Tables::build(MatchMode::Paraphrases));
        match mode {
            MatchMode::Names => &NAMES,
            MatchMode::Paraphrases => &PARAPHRASES,
        }
    }

    fn build(mode: MatchMode) -> Self {
        let [
            synonyms,
            roles,
            unstemmed_words,
            paraphrase_synonyms,
            related_words,
            paraphrase_roles,
        ] = WORD_LISTS;
        let mut tables = Self::default();
        tables.add_synonyms(synonyms);
        tables.add_roles(roles);
        if mode == MatchMode::Paraphrases {
            tables.add_roles(unstemmed_words);
            tables.add_synonyms(paraphrase_synonyms);
            tables.add_related_words(related_words);
            tables.add_roles(paraphrase_roles);
        }
        tables
    }

    /// Returns the hashes of the singular and the stem of `word`, and its roles.
    fn hash_word(&self, word: &str) -> (u64, u64, u64) {
        let (singular, stem) = singular_and_stem(word, &mut Vec::with_capacity(word.len()));
        let roles = self.roles.get(&singular).copied().unwrap_or(0);
        (singular, if roles & Role::Unstemmed.bit() == 0 { stem } else { singular }, roles)
    }

    fn get_meaning(&self, stem: u64) -> u64 {
        self.meanings.get(&stem).copied().unwrap_or(stem)
    }

    /// Gives the words of each line the meaning of its first entry, in which `+` joins words.
    fn add_synonyms(&mut self, list: &str) {
        for (first, others) in word_list::lines(list).filter_map(|line| line.split_once(' ')) {
            let parts = first.split('+').map(|word| self.get_meaning(self.hash_word(word).1));
            let meaning = parts.fold(0, u64::wrapping_add);
            let stems = Vec::from_iter(others.split(' ').map(|word| self.hash_word(word).1));
            self.meanings.extend(stems.into_iter().map(|stem| (stem, meaning)));
        }
    }

    fn get_related(&self, meaning: u64) -> u64 {
        self.related.get(&meaning).copied().unwrap_or(meaning)
    }

    /// Reads `list`, which has the form of a list of synonyms, into `related`.
    fn add_related_words(&mut self, list: &str) {
        for (first, others) in word_list::lines(list).filter_map(|line| line.split_once(' ')) {
            let get_meaning = |word| self.get_meaning(self.hash_word(word).1);
            let parts = first.split('+').map(|word| self.get_related(get_meaning(word)));
            let related = parts.fold(0, u64::wrapping_add);
            let meanings = Vec::from_iter(others.split(' ').map(get_meaning));
            self.related.extend(meanings.into_iter().map(|meaning| (meaning, related)));
        }
    }

    fn add_roles(&mut self, list: &'static str) {
        const ROLES: [(&str, Role); 26] = [
            ("filler", Role::Filler),
            ("modifier", Role::Modifier),
            ("optional", Role::Optional),
            ("conjunction", Role::Conjunction),
            ("prefix", Role::Prefix),
            ("ambiguous", Role::Ambiguous),
            ("literal", Role::Literal),
            ("unstemmed", Role::Unstemmed),
            ("quantifier", Role::Quantifier),
            ("descriptor", Role::Descriptor),
            ("copula", Role::Copula),
            ("introducer", Role::Introducer),
            ("contrast", Role::Contrast),
            ("negation", Role::Negation),
            ("normal", Role::Normal),
            ("normal-predicate", Role::NormalPredicate),
            ("examination", Role::Examination),
            ("boundary", Role::Boundary),
            ("measurand", Role::Measurand),
            ("preposition", Role::Preposition),
            ("generic", Role::Generic),
            ("essential", Role::Essential),
            ("implied", Role::Implied),
            ("patient", Role::Patient),
            ("milestone", Role::Milestone),
            ("range", Role::Range),
        ];
        for (word, name) in word_list::roles(list) {
            let known = ROLES.iter().find(|(known, _)| *known == name);
            let role = known.expect("the lists name only roles that exist").1;
            let (singular, stem) = singular_and_stem(word, &mut Vec::new());
            if matches!(role, Role::Descriptor | Role::Quantifier) {
                *self.shared_roles.entry(self.get_meaning(stem)).or_default() |= role.bit();
            } else {
                *self.roles.entry(singular).or_default() |= role.bit();
            }
        }
    }
}

fn singular_and_stem(word: &str, letters: &mut Vec<u8>) -> (u64, u64) {
    // Sums of the plain hash would collide, since it is nearly linear.
    let hash = |letters: &[u8]| {
        let plain = FxBuildHasher.hash_one(letters);
        (plain ^ plain >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(31)
    };
    letters.clear();
    push_folded(word, letters);
    to_singular(letters);
    let singular = hash(letters);
    to_stem(letters);
    (singular, hash(letters))
}

/// What a word's spelling alone determines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WordEntry {
    pub(crate) bag: Bag,
    roles: u64,
}

impl WordEntry {
    pub(crate) fn new(spelling: &str, mode: MatchMode) -> Self {
        let tables = Tables::get(mode);
        let (singulars, stems, roles) = tables.hash_word(spelling);
        let meanings = tables.get_meaning(stems);
        let roles = roles | tables.shared_roles.get(&meanings).copied().unwrap_or(0);
        let is_plain =
            spelling.len() > 1 && spelling.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let roles = roles | if is_plain { Role::Plain.bit() } else { 0 };
        let related = tables.get_related(meanings);
        Self { bag: Bag { singulars, stems, meanings, related, len: 1 }, roles }
    }

    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.roles & Role::Plain.bit() != 0
    }

    /// Adds `role` if `has_role`.
    pub(crate) fn with_role(self, role: Role, has_role: bool) -> Self {
        Self { roles: self.roles | if has_role { role.bit() } else { 0 }, ..self }
    }

    /// Returns the word at `span`. `is_letter_name` tells that it is the "A" of "vitamin A".
    #[inline]
    pub(crate) fn create_word(self, span: Span, is_letter_name: bool) -> Word {
        const FUNCTION_ROLES: u64 = Role::Filler.bit() | Role::Conjunction.bit();
        let mut word = Word { span, bag: self.bag, roles: self.roles };
        if is_letter_name || self.roles & FUNCTION_ROLES == 0 {
            let is_barrier = word.is(Role::Unknown) && !word.is(Role::Modifier);
            let role = if is_barrier { Role::Barrier } else { Role::Content };
            word.roles = self.roles & !Role::Filler.bit() | role.bit();
        }
        word
    }
}

/// Returns the bag of the words that are not fillers.
pub(crate) fn sum_words<'a>(words: impl IntoIterator<Item = &'a Word>) -> Bag {
    let words = words.into_iter().filter(|word| !word.is(Role::Filler));
    words.fold(Bag::default(), |bag, word| bag + word.bag)
}

//! Splits a sentence into words, each with the roles that `words.txt` gives it.

use std::sync::LazyLock;

use genolit_core::{Document, Sentence, Sex, Span, WordTable};
use rustc_hash::FxHashMap;

use crate::labels::{is_generation, is_patient_number, is_pedigree_number};

/// No listed word is longer.
const MAX_WORD_BYTES: usize = 20;

macro_rules! define_roles {
    ($($role:ident)*) => {
        /// A word list in `words.txt`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Role { $($role),* }

        const ROLE_NAMES: &[&str] = &[$(stringify!($role)),*];
    };
}

define_roles! {
    Patient Index Patients Siblings Relative Kinship Others Female Male Pronoun Definite Indefinite
    Another Unspecific Compound Preposition Function Healthy Affected Negation Contrast General
    Experiment Trial Report Literature Past Narrative Informing Instrument Newborn Hedge Detection Variant Onset Death Introduction Results Methods
    Discussion Back Fetus Family Families Parents Presentation Typical Animal Mendelian Population Assay Code Number Pair Dominant Recessive Database Extended Test Speaker Capitalized
}

static ROLES_BY_WORD: LazyLock<FxHashMap<&[u8], u64>> = LazyLock::new(|| {
    let mut roles_by_word = FxHashMap::default();
    for (word, name) in genolit_core::word_list::roles(include_str!("words.txt")) {
        let bit = ROLE_NAMES.iter().position(|role| *role == name);
        *roles_by_word.entry(word.as_bytes()).or_default() |=
            1 << bit.expect("words.txt names only existing roles");
    }
    roles_by_word
});

/// A set of roles.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RoleSet(u64);

impl RoleSet {
    pub(super) fn contains(self, role: Role) -> bool {
        self.0 >> role as u8 & 1 == 1
    }

    #[inline]
    pub(super) fn contains_any(self, roles: &[Role]) -> bool {
        self.0 & roles.iter().fold(0, |mask, &role| mask | 1 << role as u8) != 0
    }

    /// Returns the roles of each sentence of `doc`, without splitting it into [`Words`]. A token
    /// that may be a label such as "P1" or "II-3" has [`Role::Code`]. So does a noun that may refer to
    /// one person, because it has a determiner or a label.
    pub(super) fn list_by_sentence(doc: &Document) -> Vec<Self> {
        static ROLES_BY_TOKEN: LazyLock<WordTable<RoleSet>> = LazyLock::new(WordTable::default);
        let word_ids = doc.word_ids();
        ROLES_BY_TOKEN.prefetch(word_ids);
        ROLES_BY_TOKEN.with(|values| {
            let collect_roles = |sentence: &Sentence| {
                let (mut union, mut previous, mut has_determiner) = (0, Self::default(), true);
                for token in sentence.tokens.clone() {
                    let roles =
                        *values.get(word_ids[token], || Self::from_token(doc.token_text(token)));
                    let is_reference = roles.contains(Role::Patient) && has_determiner
                        || previous.contains(Role::Patient) && roles.contains(Role::Capitalized);
                    union |= roles.0 | u64::from(is_reference) << Role::Code as u8;
                    has_determiner =
                        roles.contains_any(&[Role::Definite, Role::Indefinite, Role::Number])
                            || has_determiner && !roles.contains(Role::Function);
                    previous = roles;
                }
                Self(union)
            };
            doc.sentences().iter().map(collect_roles).collect()
        })
    }

    fn from_token(token: &str) -> Self {
        let is_code = is_patient_number(token) || is_pedigree_number(token) || is_generation(token);
        let is_number = token.starts_with(|first: char| first.is_ascii_digit());
        let is_capitalized =
            is_number || token.starts_with(|first: char| first.is_uppercase() || first == '#');
        let flags =
            [(Role::Code, is_code), (Role::Number, is_number), (Role::Capitalized, is_capitalized)];
        let roles = Words::from_text(token).roles;
        Self(
            flags
                .iter()
                .fold(roles, |roles, &(role, is_set)| roles | u64::from(is_set) << role as u8),
        )
    }
}

/// A run of letters, a number, or any other single character.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) span: Span,
    roles: u64,
}

impl Word<'_> {
    pub(super) fn has_no_role(self) -> bool {
        self.roles == 0
    }

    #[inline]
    pub(super) fn has(self, role: Role) -> bool {
        self.roles >> role as u8 & 1 == 1
    }

    /// Whether it is one of `texts`, ignoring ASCII case.
    #[inline]
    pub(super) fn is(self, texts: &[&str]) -> bool {
        texts.iter().any(|text| text.eq_ignore_ascii_case(self.text))
    }

    #[inline]
    pub(super) fn has_prefix(self, prefix: &str) -> bool {
        self.text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    }

    /// Whether it states a result, as "revealed" and "carried" do.
    pub(super) fn is_result(self) -> bool {
        self.has(Role::Detection) && !self.has(Role::Test)
    }

    pub(super) fn is_dash(self) -> bool {
        matches!(self.text, "-" | "‐" | "‑" | "–" | "−")
    }

    pub(super) fn get_sex(self) -> Option<Sex> {
        self.has(Role::Female).then_some(Sex::Female).or(self.has(Role::Male).then_some(Sex::Male))
    }
}

/// The words of a sentence or a cell.
#[derive(Debug)]
pub(super) struct Words<'a> {
    /// The whole text of the document.
    pub(super) text: &'a str,
    pub(super) items: Vec<Word<'a>>,
    /// The union of the words' roles.
    roles: u64,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a str, span: Span) -> Self {
        let (mut items, mut roles, mut start) = (Vec::with_capacity(span.len() / 4), 0, span.start);
        while let Some(first) = text[start..span.end].chars().next() {
            let rest = &text[start..span.end];
            let length = match first {
                '0'..='9' => measure_number(rest),
                _ if first.is_alphabetic() => {
                    rest.find(|character: char| !character.is_alphabetic()).unwrap_or(rest.len())
                }
                _ => first.len_utf8(),
            };
            if !first.is_whitespace() {
                let (text, span) = (&rest[..length], Span::new(start, start + length));
                let word = Word { text, span, roles: find_roles(text) };
                roles |= word.roles;
                items.push(word);
            }
            start += length;
        }
        Self { text, items, roles }
    }

    pub(super) fn from_text(text: &'a str) -> Self {
        Self::new(text, Span::new(0, text.len()))
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    /// Returns the span from the first word to the last.
    pub(super) fn get_span(&self) -> Span {
        let bounds = self.items.first().zip(self.items.last());
        bounds.map_or_else(Span::default, |(first, last)| first.span.cover(last.span))
    }

    /// Returns an empty word if `index` is out of range.
    #[inline]
    pub(super) fn get(&self, index: usize) -> Word<'a> {
        self.items.get(index).copied().unwrap_or_default()
    }

    /// Returns the word `distance` positions before `index`, or an empty word.
    pub(super) fn get_before(&self, index: usize, distance: usize) -> Word<'a> {
        self.get(index.wrapping_sub(distance))
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.roles >> role as u8 & 1 == 1
    }

    /// Returns the words from `start` to `end`, clamped to the sentence.
    pub(super) fn slice(&self, start: usize, end: usize) -> &[Word<'a>] {
        self.items.get(start..end.min(self.len())).unwrap_or_default()
    }

    /// Returns the index of the first word that ends after the byte `offset`.
    pub(super) fn find_index(&self, offset: usize) -> usize {
        self.items.partition_point(|word| word.span.end <= offset)
    }

    /// Returns the index of the first "respectively".
    pub(super) fn find_respectively(&self) -> Option<usize> {
        self.items.iter().position(|word| word.is(&["respectively"]))
    }

    /// Returns the text from the word at `index` to the end of the sentence.
    pub(super) fn get_rest(&self, index: usize) -> &'a str {
        let bounds = self.items.get(index).zip(self.items.last());
        bounds.map_or("", |(first, last)| &self.text[first.span.cover(last.span)])
    }
}

fn measure_number(text: &str) -> usize {
    let count_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let integer_length = count_digits(text);
    match text[integer_length..].strip_prefix('.').map(count_digits) {
        Some(fraction_length @ 1..) => integer_length + 1 + fraction_length,
        _ => integer_length,
    }
}

fn find_roles(word: &str) -> u64 {
    let mut buffer = [0; MAX_WORD_BYTES];
    let Some(lowercase) = buffer.get_mut(..word.len()) else { return 0 };
    lowercase.copy_from_slice(word.as_bytes());
    lowercase.make_ascii_lowercase();
    ROLES_BY_WORD.get(&*lowercase).copied().unwrap_or_default()
}

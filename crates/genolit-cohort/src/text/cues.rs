//! The cue lexicon: the words and phrases that the grammars match, with the tag of each.

use std::sync::LazyLock;

use genolit_core::{WordId, WordTable, WordValues};
use rustc_hash::FxHashMap;

/// The semantic class of a noun or pronoun that denotes people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PeopleClass {
    Person,
    Pronoun,
    Relative,
    Group,
    Population,
    Controls,
    Carriers,
    Cases,
    Family,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sex {
    Female,
    Male,
}

macro_rules! define_tags {
    (listed: $($listed:ident)*; derived: $($derived:ident)*) => {
        /// The category of a chunk. The files in `cues/` define the listed tags; the rest are
        /// derived from mentions and grammars.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Tag {
            People(PeopleClass, Option<Sex>),
            /// "Female" in "female patients".
            Sex(Sex),
            $($listed,)*
            $($derived,)*
        }

        const TAG_BY_NAME: &[(&str, Tag)] = &[$((stringify!($listed), Tag::$listed)),*];
    };
}

define_tags! {
    listed: Compound Molecule Characteristic Ethnicity Colour Direction BodyPart
        Number NonePronoun Percent Unit Old Age Average AgeComparative Comparator Range Dash Slash PlusMinus Equals Numbered
        Open Close Comma Stop And Of In From With For To As Preposition A Another The Be Are Relativizer
        Filler Not Have Having Detection Source Study
        Mutation Mutations Effect Zygosity Origin Significance Region Other;
    derived: Disease Variant Gene Size StatedAge Boundary
}

impl Tag {
    fn from_name(name: &str) -> Option<Self> {
        let (name, sex) = match name.split_once(' ') {
            Some((name, "female")) => (name, Some(Sex::Female)),
            Some((name, "male")) => (name, Some(Sex::Male)),
            _ => (name, None),
        };
        let people_class = match name {
            "person" => PeopleClass::Person,
            "pronoun" => PeopleClass::Pronoun,
            "relative" => PeopleClass::Relative,
            "group" => PeopleClass::Group,
            "population" => PeopleClass::Population,
            "controls" => PeopleClass::Controls,
            "carriers" => PeopleClass::Carriers,
            "cases" => PeopleClass::Cases,
            "family" => PeopleClass::Family,
            _ => {
                let name = name.replace('-', "");
                return TAG_BY_NAME
                    .iter()
                    .find(|entry| entry.0.eq_ignore_ascii_case(&name))
                    .map(|entry| entry.1);
            }
        };
        Some(Self::People(people_class, sex))
    }

    pub(crate) fn is_people(self) -> bool {
        matches!(self, Self::People(..))
    }

    /// Whether the tag may occur inside a noun phrase without being matched by any grammar.
    pub(crate) fn is_generic(self) -> bool {
        use Tag::*;
        matches!(self, Other | Compound | Molecule | Numbered | Direction | Colour | BodyPart)
    }

    /// Whether the tag describes a variant.
    pub(crate) fn is_genetic(self) -> bool {
        use Tag::*;
        matches!(self, Gene | Mutation | Mutations | Effect | Zygosity | Origin | Significance)
    }
}

/// The built-in cue lists.
pub(crate) static CUES: LazyLock<PhraseTable> = LazyLock::new(|| {
    let lists = [
        include_str!("cues/cues.txt"),
        include_str!("cues/peoples.txt"),
        include_str!("cues/organs.txt"),
    ];
    let mut phrases = PhraseTable::default();
    for (phrase, name) in lists.into_iter().flat_map(genolit_core::word_list::roles) {
        let tag = Tag::from_name(name).expect("each cue list names only existing tags");
        phrases.insert(phrase.split('_'), tag);
    }
    phrases
});

static STARTS: LazyLock<WordTable<CueStart>> = LazyLock::new(WordTable::default);

/// What the built-in cue lists say of a word that starts a chunk.
#[derive(Clone, Copy)]
pub(crate) struct CueStart {
    /// The phrases of several words that start with the word, longest first.
    continuations: &'static [Continuation],
    /// A bit for the first byte of the second word of each, from [`hash_initial`].
    initials: u32,
    /// The tag of the word if it starts none of them.
    default_tag: Tag,
    /// Whether one of the phrases denotes people.
    pub(crate) has_people: bool,
}

impl CueStart {
    /// Loads the entries of `words` into the CPU's cache.
    pub(crate) fn prefetch(words: &[WordId]) {
        STARTS.prefetch(words);
    }

    /// Runs `read` with the table that [`Self::look_up`] takes.
    pub(crate) fn with_table<R>(read: impl FnOnce(&mut WordValues<Self>) -> R) -> R {
        STARTS.with(read)
    }

    #[inline]
    pub(crate) fn look_up<'a>(
        table: &mut WordValues<Self>,
        id: WordId,
        get_word: impl FnOnce() -> &'a str,
    ) -> Self {
        *table.get(id, || Self::new(get_word()))
    }

    fn new(word: &str) -> Self {
        let continuations = CUES.0.get(&hash_lowercase(word)).map_or(&[][..], Vec::as_slice);
        let is_number = word.starts_with(|first: char| first.is_ascii_digit())
            && word.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'.' | b','));
        let has_people = continuations.iter().any(|(_, tag)| tag.is_people());
        let (continuations, default_tag) = match continuations {
            [longer @ .., (rest, tag)] if rest.is_empty() => (longer, *tag),
            _ => (continuations, if is_number { Tag::Number } else { Tag::Other }),
        };
        let second_words =
            continuations.iter().map(|(rest, _)| &*rest[0]).flat_map(|word| [word, "-"]);
        let initials = second_words.fold(0, |initials, word| initials | hash_initial(word));
        Self { continuations, initials, default_tag, has_people }
    }

    /// Returns the tag and token count of the longest chunk that the word starts before `rest`.
    #[inline]
    pub(crate) fn match_chunk<'a>(
        self,
        rest: impl Iterator<Item = &'a str> + Clone,
    ) -> (Tag, usize) {
        let may_continue = self.initials != 0
            && rest.clone().next().is_some_and(|next| self.initials & hash_initial(next) != 0);
        let phrase = may_continue.then(|| match_continuation(self.continuations, rest)).flatten();
        phrase.unwrap_or((self.default_tag, 1))
    }
}

/// Returns one bit for the first byte of `word`, the same in either case.
#[inline]
fn hash_initial(word: &str) -> u32 {
    1 << (word.bytes().next().unwrap_or(0) % 32)
}

#[inline]
fn match_continuation<'a>(
    continuations: &[Continuation],
    words: impl Iterator<Item = &'a str> + Clone,
) -> Option<(Tag, usize)> {
    continuations.iter().find_map(|(rest, tag)| {
        let (mut words, mut token_count) = (words.clone().zip(2..), 1);
        for expected in rest {
            let is_hyphen = |word: &str| word == "-" && **expected != *"-";
            let (word, count) = words.find(|(word, _)| !is_hyphen(word))?;
            token_count = word.eq_ignore_ascii_case(expected).then_some(count)?;
        }
        Some((*tag, token_count))
    })
}

/// Phrases indexed by the [`hash_lowercase`] of their first word.
#[derive(Clone, Debug, Default)]
pub(crate) struct PhraseTable(FxHashMap<u64, Vec<Continuation>>);

/// The words of a phrase after the first, and its tag.
type Continuation = (Vec<Box<str>>, Tag);

/// Returns the FNV-1a hash of `word` in ASCII lower case, without allocating.
#[inline]
fn hash_lowercase(word: &str) -> u64 {
    word.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0000_01B3)
    })
}

impl PhraseTable {
    pub(crate) fn insert<'a>(&mut self, mut words: impl Iterator<Item = &'a str>, tag: Tag) {
        let Some(first) = words.next() else { return };
        let continuations = self.0.entry(hash_lowercase(first)).or_default();
        let rest: Vec<Box<str>> = words.map(Box::from).collect();
        let insertion_index =
            continuations.partition_point(|(existing, _)| existing.len() >= rest.len());
        continuations.insert(insertion_index, (rest, tag));
    }

    /// Returns the tag and token count of the longest phrase that is a prefix of `words`.
    #[inline]
    pub(crate) fn find_longest<'a>(
        &self,
        mut words: impl Iterator<Item = &'a str> + Clone,
    ) -> Option<(Tag, usize)> {
        match_continuation(self.0.get(&hash_lowercase(words.next()?))?, words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_longest_phrase_across_hyphens() {
        let find = |text: &str| CUES.find_longest(text.split(' '));
        assert_eq!(find("Likely - pathogenic variant"), Some((Tag::Significance, 3)));
        assert_eq!(find("age at entry"), Some((Tag::Age, 1)));
        assert_eq!(find("+ / - 9"), Some((Tag::PlusMinus, 3)));
        assert_eq!(find("likely story"), None);
    }

    #[test]
    fn no_phrase_has_two_tags() {
        for continuations in CUES.0.values() {
            for (index, (rest, tag)) in continuations.iter().enumerate() {
                let duplicate = continuations[..index].iter().find(|existing| existing.0 == *rest);
                assert!(duplicate.is_none(), "{tag:?} and {duplicate:?}");
            }
        }
    }
}

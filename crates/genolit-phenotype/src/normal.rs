//! Finds normal findings: "hearing was normal" is a negated mention of *Hearing impairment*.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::analyte::list_analytes;
use crate::index::{Genre, Index, Likeness};
use crate::phrase::{Connector, Phrase, find_list, find_subjects};
use crate::search::{Hit, Search};
use crate::split::NameSplitter;
use crate::word::{Bag, Role, Word, sum_words};

pub(crate) const NORMAL_FINDINGS: &str = include_str!("words/normal_findings.txt");
pub(crate) const NORMAL_WORDS: &str = include_str!("words/normal_words.txt");

/// The maximum item count of a list.
const MAX_ITEM_COUNT: usize = 20;
/// The maximum word count between a negation and "normal".
const MAX_NEGATION_DISTANCE: usize = 4;

/// The words that leave "no abnormalities" a statement on the whole examination.
const EMPTY_MODIFIERS: [&str; 8] = [
    "any",
    "abnormal",
    "pathological",
    "remarkable",
    "apparent",
    "gross",
    "specific",
    "structural",
];

pub(crate) struct NormalFindings {
    /// The excluded terms, by the meanings of what is normal.
    terms: FxHashMap<u64, Vec<usize>>,
    /// The excluded terms, by the singulars of one or two words that need no cue: "afebrile".
    terms_by_words: FxHashMap<u64, Vec<usize>>,
    /// Words that turn any other subject into a name: "abnormal" or "abnormal circulating".
    name_prefixes: [Bag; 2],
}

impl NormalFindings {
    pub(crate) fn new(index: &Index, splitter: &mut NameSplitter) -> Self {
        let mut rows = Vec::new();
        for analyte in list_analytes() {
            if let Some(term) = index.resolve_name(analyte.excluded, splitter) {
                rows.extend(analyte.names.split(", ").map(|name| (term, name)));
            }
        }
        rows.extend(index.resolve_table(NORMAL_FINDINGS, splitter));
        let word_rows = index.resolve_table(NORMAL_WORDS, splitter);
        let mut group_terms = |rows: Vec<(usize, &str)>, get_key: fn(Bag) -> u64| {
            let mut groups = FxHashMap::<u64, Vec<usize>>::default();
            for (term, phrase) in rows {
                let terms = groups.entry(get_key(splitter.hash_phrase(phrase))).or_default();
                if !terms.contains(&term) {
                    terms.push(term);
                }
            }
            groups
        };
        Self {
            terms: group_terms(rows, |bag| bag.meanings),
            terms_by_words: group_terms(word_rows, |bag| bag.singulars),
            name_prefixes: ["abnormal", "abnormal circulating concentration"]
                .map(|phrase| splitter.hash_phrase(phrase)),
        }
    }

    /// Returns a hit for each term that the sentence excludes by calling something normal.
    pub(crate) fn find_hits(&self, search: &Search, phrases: &[Phrase]) -> Vec<Hit> {
        let mut hits = Vec::new();
        for (index, phrase) in phrases.iter().enumerate() {
            let find_cue = |role| phrase.list_words().find(|&word| search.words[word].is(role));
            let is_bare_predicate = |&cue: &usize| {
                phrase.connector == Connector::Copula
                    && phrase
                        .list_words()
                        .all(|word| word == cue || is_padding(&search.words[word]))
                    && !matches!(search.get_text(cue + 1), "for" | "to" | "that" | "from")
            };
            if let Some(cue) = find_cue(Role::Normal)
                .or_else(|| find_cue(Role::NormalPredicate).filter(is_bare_predicate))
            {
                self.match_normal_phrase(search, phrases, index, cue, &mut hits);
            } else if let Some(cue) = match_no_abnormality(search, phrase) {
                let subjects =
                    find_subjects(search.text, search.words, phrases, index, MAX_ITEM_COUNT);
                self.match_items(search, &phrases[subjects], cue, &mut hits);
            } else if let Some((cue, tests)) =
                match_tests_without_abnormality(search, phrases, index)
            {
                self.match_items(search, &tests, cue, &mut hits);
            }
        }
        if search.genre == Genre::Clinical {
            self.match_words(search, &mut hits);
        }
        hits
    }

    /// Returns the first term that the tables exclude if what `bag` names is normal.
    pub(crate) fn find_listed_term(&self, bag: Bag) -> Option<usize> {
        self.terms.get(&bag.meanings)?.first().copied()
    }

    /// Matches the phrases of `words/normal_words.txt`.
    fn match_words(&self, search: &Search, hits: &mut Vec<Hit>) {
        for start in 0..search.words.len() {
            for end in start + 1..=search.words.len().min(start + 2) {
                let words = &search.words[start..end];
                let key =
                    words.iter().fold(0, |key: u64, word| key.wrapping_add(word.bag.singulars));
                if let Some(terms) = self.terms_by_words.get(&key)
                    && !words.iter().any(Word::is_punctuation)
                    && !is_negated(search.words, start)
                {
                    hits.extend(terms.iter().map(|&term| create_hit(start..end, None, term)));
                }
            }
        }
    }

    /// Matches what the phrase at `index`, which has the word `cue`, calls normal.
    fn match_normal_phrase(
        &self,
        search: &Search,
        phrases: &[Phrase],
        index: usize,
        cue: usize,
        hits: &mut Vec<Hit>,
    ) {
        let (words, phrase) = (search.words, &phrases[index]);
        if is_negated(words, cue) {
            return;
        }
        let is_padding = |word: usize| is_padding(&words[word]);
        let segment = phrase.segments.iter().find(|segment| segment.contains(&cue));
        let following = segment.into_iter().flatten().copied().filter(|&word| word > cue);
        let is_first = phrase.list_words().take_while(|&word| word < cue).all(is_padding);
        if following.clone().all(is_padding) {
            if is_first && matches!(phrase.connector, Connector::Copula | Connector::Verb) {
                let subjects = find_subjects(search.text, words, phrases, index, MAX_ITEM_COUNT);
                self.match_items(search, &phrases[subjects], cue, hits);
            } else {
                // "EEG normal", as in tables.
                let subject = Vec::from_iter(phrase.list_words().take_while(|&word| word < cue));
                hits.extend(self.create_hits(search, &subject, &[], cue).unwrap_or_default());
            }
            return;
        }
        // "In normal skin" and "required for normal development" are not findings.
        let governor = words[..cue].iter().rfind(|word| {
            !word.is(Role::Modifier) && !matches!(&search.text[word.span], "a" | "an")
        });
        let is_predicate = phrase.connector == Connector::Copula
            && is_first
            && search.get_text(cue.wrapping_sub(1)) == "of";
        if !is_predicate
            && governor.is_some_and(|word| !word.ends_phrase() || word.is(Role::Boundary))
        {
            return;
        }
        let list = find_list(phrases, index, MAX_ITEM_COUNT);
        let is_subject =
            phrases.get(list.end).is_some_and(|next| next.connector == Connector::Copula);
        let items = &phrases[index..list.end - usize::from(is_subject && list.len() > 1)];
        self.match_items(search, items, cue, hits);
    }

    /// Matches each of `items`, alone or with the head of a later one: "liver and renal function".
    fn match_items(&self, search: &Search, items: &[Phrase], cue: usize, hits: &mut Vec<Hit>) {
        for (position, item) in items.iter().enumerate() {
            let is_name = |&word: &usize| !search.words[word].is(Role::Normal);
            let words = Vec::from_iter(item.list_words().filter(is_name));
            let next = items.get(position + 1).map_or(&[][..], |next| &next.segments[0]);
            let shared = next.get(1..).filter(|_| words.len() == 1).unwrap_or_default();
            let first_segment = Vec::from_iter(item.segments[0].iter().copied().filter(is_name));
            let item_hits = self
                .create_hits(search, &words, shared, cue)
                .or_else(|| self.create_hits(search, &words, &[], cue))
                .or_else(|| self.create_hits(search, &item.segments.get(..2)?.concat(), &[], cue))
                .or_else(|| self.create_hits(search, &first_segment, &[], cue));
            // "Normal hearing, poor vision and gait" is no list of normal findings.
            let is_finding =
                |&word: &usize| search.words[word].is_any(&[Role::Descriptor, Role::Modifier]);
            let is_unlisted =
                item_hits.is_none() && (words.len() > 1 || words.iter().any(is_finding));
            if is_unlisted && position > 0 && words.first().is_some_and(|&word| word > cue) {
                return;
            }
            hits.extend(item_hits.unwrap_or_default());
        }
    }

    /// Returns the hits that span `item` and `cue`, if `item` with `shared` names what is normal.
    fn create_hits(
        &self,
        search: &Search,
        item: &[usize],
        shared: &[usize],
        cue: usize,
    ) -> Option<Vec<Hit>> {
        let (first, last) = (*item.first()?, *item.last()?);
        let words = Vec::from_iter(item.iter().chain(shared).map(|&word| &search.words[word]));
        let terms = self.find_terms(search, &words)?;
        let (words, gap) = match cue < first {
            true => (cue..last + 1, cue + 1..first),
            false => (first..cue.max(last) + 1, last + 1..cue),
        };
        let gap = (!gap.is_empty()).then_some(gap);
        Some(terms.into_iter().map(|term| create_hit(words.clone(), gap.clone(), term)).collect())
    }

    /// Returns the terms that are excluded if `words` name something normal: those of the tables, or
    /// else the abnormality of `words`.
    fn find_terms(&self, search: &Search, words: &[&Word]) -> Option<Vec<usize>> {
        let sum_without = |roles: &[Role]| {
            sum_words(
                words
                    .iter()
                    .copied()
                    .filter(|word| !word.is_any(roles) || word.is(Role::Essential)),
            )
        };
        let bags = [sum_without(&[]), sum_without(&[Role::Examination, Role::Modifier])];
        let mut bags = bags.into_iter().filter(|bag| bag.len > 0);
        bags.clone().find_map(|bag| self.terms.get(&bag.meanings).cloned()).or_else(|| {
            bags.find_map(|bag| {
                let mut prefixes = self.name_prefixes.iter();
                let (term, _) = prefixes
                    .find_map(|&prefix| search.index.look_up(prefix + bag, Genre::General))?;
                Some(vec![term?])
            })
        })
    }
}

fn create_hit(words: Range<usize>, gap: Option<Range<usize>>, term: usize) -> Hit {
    Hit { words, gap, term: Some(term), likeness: Likeness::Meanings }
}

/// Returns whether `word` may accompany "normal" in a predicate: "all within normal limits".
fn is_padding(word: &Word) -> bool {
    word.is_any(&[Role::Modifier, Role::Examination, Role::Range])
}

/// If `phrase` starts with "abnormalities" or "any abnormal findings", returns the noun's index.
fn match_abnormality(search: &Search, phrase: &Phrase) -> Option<usize> {
    let (&head, modifiers) = phrase.segments[0].split_last()?;
    let is_bare = modifiers.iter().all(|&word| {
        search.words[word].is(Role::Modifier) || EMPTY_MODIFIERS.contains(&search.get_text(word))
    });
    let noun = search.get_text(head);
    let is_abnormality =
        ["abnormalit", "anomal", "patholog"].iter().any(|stem| noun.starts_with(stem))
            || noun == "findings" && !modifiers.is_empty();
    (is_bare && is_abnormality).then_some(head)
}

/// If `phrase` is the object in "showed no abnormalities", returns the index of its noun.
fn match_no_abnormality(search: &Search, phrase: &Phrase) -> Option<usize> {
    let is_object = match &search.words[..phrase.segments[0][0]] {
        [.., verb, negation] if negation.is(Role::Negation) => {
            verb.is_any(&[Role::Introducer, Role::Copula])
        }
        // "Did not show any abnormality".
        [.., negation, verb] => negation.is(Role::Negation) && verb.is(Role::Introducer),
        _ => false,
    };
    is_object.then(|| match_abnormality(search, phrase))?
}

/// Matches "No abnormalities were found on MRI or EEG" from the phrase at `index`. Returns the index
/// of the noun, and the tests.
fn match_tests_without_abnormality(
    search: &Search,
    phrases: &[Phrase],
    index: usize,
) -> Option<(usize, Vec<Phrase>)> {
    let is_subject =
        matches!(search.words[..phrases[index].segments[0][0]], [word] if word.is(Role::Negation));
    let cue = is_subject.then(|| match_abnormality(search, &phrases[index]))??;
    let first = phrases.get(index + 1)?.segments.last()?;
    let mut preceding = search.words[..first[0]].iter().rev().take(2);
    preceding.any(|word| word.is(Role::Preposition)).then_some(())?;
    let list = &phrases[find_list(phrases, index + 1, MAX_ITEM_COUNT)];
    let tests = list.iter().map(|test| Phrase {
        connector: test.connector,
        segments: Vec::from_iter(test.segments.last().cloned()),
    });
    Some((cue, tests.collect()))
}

/// Returns whether the cue at `cue_index` is negated: "not normal", "never had normal".
fn is_negated(words: &[Word], cue_index: usize) -> bool {
    let clause = words[..cue_index].iter().rev().take(MAX_NEGATION_DISTANCE);
    clause.take_while(|word| !word.is_separator()).any(|word| word.is(Role::Negation))
}

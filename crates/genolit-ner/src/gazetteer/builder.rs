//! Compiles a [`Gazetteer`] from names and unlabelled text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use genolit_clusters::Clusters;
use genolit_core::{Document, Kind};
use genolit_lexicon::{Case, Lexicon};
use genolit_maxent::Feature;
use rustc_hash::{FxHashMap, FxHashSet};

use super::key::{NameHash, TokenKey, TokenRole, is_plain_word};
use super::table::{BloomFilter, HashTable};
use super::{
    AbbreviationSense, Gazetteer, NameClass, NameClasses, WordProfile, find_head_index,
    hash_abbreviation,
};

/// A word that the clusters lack gets a profile only if this many names have it.
const MIN_RARE_WORD_COUNT: u32 = 5;

/// The [`NameClass`] of each kind of lexicon entry.
const CLASS_BY_KIND: [(Kind, NameClass); 6] = [
    (Kind::Gene, NameClass::Gene),
    (Kind::GeneFamily, NameClass::Gene),
    (Kind::Disease, NameClass::Disease),
    (Kind::Chemical, NameClass::Chemical),
    (Kind::Species, NameClass::Species),
    (Kind::CellLine, NameClass::CellLine),
];

#[derive(Debug, Default)]
struct WordCounts {
    by_class: [u32; WordProfile::CLASS_COUNT],
    last_word_count: u32,
    has_cluster: bool,
}

/// Collects the content of a [`Gazetteer`].
#[derive(Debug)]
pub struct GazetteerBuilder<'a> {
    lexicon: &'a Lexicon,
    clusters: &'a Clusters,
    names: FxHashMap<Feature, NameClasses>,
    prefixes: FxHashSet<Feature>,
    /// The names and classes that `word_counts` includes.
    counted_names: FxHashSet<Feature>,
    word_counts: FxHashMap<Feature, WordCounts>,
    /// For each short form, the number of definitions with each long form and head word.
    definition_counts: FxHashMap<Feature, BTreeMap<(String, String), u32>>,
}

impl<'a> GazetteerBuilder<'a> {
    /// Takes the lexicon and the clusters that the model will be trained with.
    pub fn new(lexicon: &'a Lexicon, clusters: &'a Clusters) -> Self {
        Self {
            lexicon,
            clusters,
            names: FxHashMap::default(),
            prefixes: FxHashSet::default(),
            counted_names: FxHashSet::default(),
            word_counts: FxHashMap::default(),
            definition_counts: FxHashMap::default(),
        }
    }

    /// Counts the words of `name`, and stores it unless the lexicon has it in `class`.
    pub fn add_name(&mut self, name: &str, class: NameClass) {
        self.count_words(name, class);
        if !self.look_up_in_lexicon(name).contains(class) {
            self.store_name(name, 1 << class as u16);
        }
    }

    /// Adds a name that another recognizer labelled as a gene, disease or chemical. It is a
    /// feature apart from curated names. Any other `class` is ignored.
    pub fn add_predicted_name(&mut self, name: &str, class: NameClass) {
        if matches!(class, NameClass::Gene | NameClass::Disease | NameClass::Chemical) {
            self.count_words(name, class);
            self.store_name(name, 1 << (NameClasses::PREDICTED_SHIFT + class as u16));
        }
    }

    /// Counts the words of `name` for their profiles, without storing the name.
    pub fn count_words(&mut self, name: &str, class: NameClass) {
        let Some(key) = hash_name(name, |_| {}) else { return };
        let class_index = (class as usize).min(WordProfile::CLASS_COUNT - 1);
        if !self.counted_names.insert(key.with(class_index)) {
            return;
        }
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            let token = TokenKey::new(word);
            if token.role == TokenRole::Content && word.chars().all(char::is_alphabetic) {
                let key = NameHash::default().append(token).to_word_key();
                let counts = self.word_counts.entry(key).or_default();
                counts.by_class[class_index] += 1;
                counts.last_word_count += u32::from(words.peek().is_none());
                counts.has_cluster = counts.has_cluster || self.clusters.get(word).is_some();
            }
        }
    }

    /// Counts the abbreviations of one token that a segmented document defines.
    pub fn add_abbreviations(&mut self, document: &Document) {
        for abbreviation in document.abbreviations() {
            let long_tokens = document.tokens_in(abbreviation.long);
            if document.tokens_in(abbreviation.short).len() != 1 || long_tokens.is_empty() {
                continue;
            }
            let words = long_tokens.clone().map(|index| document.token_text(index));
            let head = document.token_text(long_tokens.start + find_head_index(words));
            let long_form = document.text()[abbreviation.long].to_lowercase();
            let key = hash_abbreviation(&document.text()[abbreviation.short]);
            let counts = self.definition_counts.entry(key).or_default();
            *counts.entry((long_form, head.to_owned())).or_default() += 1;
        }
    }

    /// Compiles the gazetteer. The same content gives the same bytes.
    pub fn build(&self) -> Gazetteer {
        let names = self.names.iter().map(|(&key, classes)| (key, classes.0));
        let profiles =
            self.word_counts.iter().map(|(&key, counts)| (key, compute_profile(counts).0));
        let senses =
            self.definition_counts.iter().map(|(&key, counts)| (key, self.select_sense(counts).0));
        let pairs = Vec::from_iter(names.chain(profiles).chain(senses).filter(|pair| pair.1 != 0));
        Gazetteer {
            table: HashTable::new(&pairs),
            prefixes: BloomFilter::new(self.prefixes.iter().copied()),
        }
    }

    fn store_name(&mut self, name: &str, class_bits: u16) {
        if let Some(key) = hash_name(name, |prefix| _ = self.prefixes.insert(prefix)) {
            self.names.entry(key).or_default().0 |= class_bits;
        }
    }

    fn look_up_in_lexicon(&self, name: &str) -> NameClasses {
        let hits = self.lexicon.lookup(name);
        let case = Case::of(name);
        let has_kind =
            |kind| hits.iter().any(|hit| hit.entry.kind() == kind && hit.agrees_with(case));
        let classes = CLASS_BY_KIND.iter().filter(|(kind, _)| has_kind(*kind));
        NameClasses(classes.fold(0, |bits, &(_, class)| bits | 1 << class as u16))
    }

    /// Selects the head word cluster with the most definitions, and then its most frequent class.
    fn select_sense(&self, counts: &BTreeMap<(String, String), u32>) -> AbbreviationSense {
        let mut counts_by_cluster: BTreeMap<u16, [u32; 8]> = BTreeMap::new();
        for ((long_form, head), count) in counts {
            let cluster =
                self.clusters.get(head).map_or(0, |classes| classes.medium.saturating_add(1));
            let stored = hash_name(long_form, |_| {}).and_then(|key| self.names.get(&key));
            let bits = self.look_up_in_lexicon(long_form).0 | stored.map_or(0, |classes| classes.0);
            let curated_bits = bits & ((1 << NameClasses::PREDICTED_SHIFT) - 1);
            let class = if curated_bits == 0 { 0 } else { curated_bits.trailing_zeros() + 1 };
            counts_by_cluster.entry(cluster).or_default()[class as usize] += count;
        }
        let best =
            counts_by_cluster.iter().min_by_key(|entry| Reverse(entry.1.iter().sum::<u32>()));
        best.map_or_default(|(&cluster, class_counts)| {
            let class =
                (0..8).max_by_key(|&class| class_counts[usize::from(class)]).unwrap_or(0u16);
            AbbreviationSense(
                AbbreviationSense(cluster).get_cluster() | class << AbbreviationSense::CLUSTER_BITS,
            )
        })
    }
}

/// Returns the table key of `name`, unless it has no content. Calls `on_prefix` with the key of
/// each prefix that can end at a token, the whole name included.
fn hash_name(name: &str, mut on_prefix: impl FnMut(Feature)) -> Option<Feature> {
    let (mut hash, mut has_content) = (NameHash::default(), false);
    for word in name.split_whitespace() {
        let token = TokenKey::with_prefixes(word, |prefix| {
            on_prefix(hash.append(prefix).to_name_key(false));
        });
        has_content |= token.role == TokenRole::Content;
        hash = hash.append(token);
        if word.ends_with(',') {
            hash = hash.append(TokenKey::new(","));
        }
    }
    has_content.then(|| hash.to_name_key(is_plain_word(name)))
}

fn compute_profile(counts: &WordCounts) -> WordProfile {
    let total: u32 = counts.by_class.iter().sum();
    if !counts.has_cluster && total < MIN_RARE_WORD_COUNT {
        return WordProfile::default();
    }
    let quantize_fraction = |count: u32| {
        [0.02, 0.25, 0.75].iter().filter(|&&limit| count as f32 > limit * total as f32).count()
    };
    let magnitude = [2, 6, 40].iter().filter(|&&limit| total >= limit).count();
    let fractions = counts.by_class.into_iter().chain([counts.last_word_count]);
    let fields = fractions.map(quantize_fraction).chain([magnitude]);
    WordProfile(fields.rev().fold(0, |bits, field| bits << 2 | field as u16))
}

#[cfg(test)]
mod tests {
    use genolit_lexicon::Record;

    use super::*;

    fn segment_text(text: &str) -> Document {
        let mut document = Document::new("invented", text);
        document.set_segmentation(genolit_tokenize::segment(text)).unwrap();
        document
    }

    /// Returns the text of each match of `names` in `text`.
    fn find_names(names: &[&str], text: &str) -> Vec<String> {
        let (lexicon, clusters) = (Lexicon::default(), Clusters::default());
        let mut builder = GazetteerBuilder::new(&lexicon, &clusters);
        names.iter().for_each(|name| builder.add_name(name, NameClass::Disease));
        let (gazetteer, document) = (builder.build(), segment_text(text));
        let tokens = document.tokens();
        let entries =
            Vec::from_iter(tokens.iter().map(|&span| gazetteer.look_up_word(&text[span])));
        let sentence = 0..tokens.len();
        let matches = gazetteer.scan(&[sentence], |index| &entries[index]);
        let spans = matches.iter().map(|x| tokens[x.tokens.start].cover(tokens[x.tokens.end - 1]));
        spans.map(|span| text[span].to_owned()).collect()
    }

    #[test]
    fn matches_spelling_variants() {
        for (name, text) in [
            ("tetralogy of Fallot", "Tetralogy Of Fallot"),
            ("tremor and epilepsy", "tremor with epilepsy"),
            ("ataxia, tremor, and deafness", "ataxia, tremors and deafness"),
            ("Wilms' tumour", "Wilms tumors"),
            ("Crohn disease", "Crohn’s disease"),
            ("MCF-7", "MCF7"),
            ("MCF7", "MCF-7"),
            ("beta thalassemia type II", "β-thalassaemia type 2"),
            ("anomalies", "Anomaly"),
        ] {
            assert_eq!(find_names(&[name], &format!("We saw the {text}, too.")), [text]);
        }
    }

    #[test]
    fn does_not_match_across_conjunctions_barriers_or_case() {
        let text = "liver and cancer; liver; cancer or liver (cancer) was";
        assert_eq!(find_names(&["liver cancer", "WAS"], text), [""; 0]);
    }

    #[test]
    fn reports_nested_matches_in_order() {
        let names = ["cancer", "breast cancer", "breast cancer type 1"];
        assert_eq!(find_names(&names, "breast cancer type 1"), [names[1], names[2], names[0]]);
    }

    #[test]
    fn counts_but_does_not_store_the_names_of_the_lexicon() {
        let records = vec![Record::new("X:1", Kind::Disease, "gout")];
        let (lexicon, clusters) = (Lexicon::compile(records).unwrap(), Clusters::default());
        let mut builder = GazetteerBuilder::new(&lexicon, &clusters);
        for name in ["gout", "acute gout", "chronic gout", "renal gout", "juvenile gout"] {
            builder.add_name(name, NameClass::Disease);
        }
        let entry = builder.build().look_up_word("gout");
        assert_eq!(entry.classes, NameClasses::default());
        assert_eq!(
            [0, 1, 2, 3, 4, 5].map(|index| entry.profile.get_field(index)),
            [0, 3, 0, 0, 3, 1]
        );
    }

    #[test]
    fn selects_the_most_frequent_sense_of_an_abbreviation() {
        let (lexicon, clusters) = (Lexicon::default(), Clusters::default());
        let mut builder = GazetteerBuilder::new(&lexicon, &clusters);
        builder.add_name("grip test", NameClass::Procedure);
        builder.add_name("glial tumor", NameClass::Disease);
        for text in ["A grip test (GT) ran.", "A glial tumor (GT) grew.", "One grip test (GT) ran."]
        {
            builder.add_abbreviations(&segment_text(text));
        }
        let sense = builder.build().look_up_word("GT").sense;
        assert_eq!(sense.get_class(), NameClass::Procedure as u16 + 1);
    }
}

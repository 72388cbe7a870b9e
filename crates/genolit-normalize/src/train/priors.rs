//! Builds the parts of [`LinkPriors`].

use std::collections::{BTreeMap, BTreeSet};

use genolit_core::{Document, Kind};
use genolit_learn::retrieval::Retriever;
use genolit_lexicon::{Entry, Key, Lexicon, Record};
use genolit_maxent::{Examples, Feature, Features, Trainer};

use super::TrainError;
use super::paper_counts::count_papers;
use crate::candidates::MAX_NAME_BYTES;
use crate::context::associations::Associations;
use crate::corpus_statistics::{CorpusStatistics, CountKey};
use crate::gene2pubmed::Citations;
use crate::ids::find_gene;
use crate::linker::Linker;
use crate::model::{Classifiers, LinkModel};
use crate::names::collect_names;
use crate::orthologs::find_representative;
use crate::priors::{HeadingIndex, LinkPriors, extract_name_features};
use crate::species::topic::{TOPIC_TAXA, add_topic_features};
use crate::text::stems::StemSet;

/// A gene and a disease are associated if they occur together in this many papers,
const MIN_ASSOCIATION_COUNT: usize = 2;
/// and this many times as often as by chance.
const MIN_LIFT: usize = 5;
const TOPIC_L2: f64 = 2.0;
const MIN_TOPIC_WORD_COUNT: usize = 15;
const MAX_EMBEDDING_FEATURES: usize = 20_000;

/// How many documents a tagger has linked a name to an id in.
#[derive(Clone, Debug)]
pub struct NameCount {
    /// The entity type of the mentions.
    pub kind: Kind,
    /// Their text.
    pub name: String,
    /// The id with its prefix, such as `MESH:D003123`.
    pub id: String,
    /// The number of documents.
    pub document_count: u32,
}

impl LinkPriors {
    /// Adds statistics from segmented, unlabelled `papers`. From those that `citations` covers, it
    /// counts how often a paper that contains a gene name is about that gene. From those that have
    /// mentions, it counts which genes and diseases occur together, and learns which words go with
    /// which species.
    pub fn with_papers<'a>(
        mut self,
        lexicon: &Lexicon,
        papers: impl Iterator<Item = &'a Document> + Clone,
        citations: &Citations,
    ) -> Result<Self, TrainError> {
        let name_counts = count_papers(lexicon, papers.clone(), citations);
        let untrained = LinkModel {
            statistics: CorpusStatistics::default(),
            classifiers: Classifiers::default(),
        };
        let linker = Linker::new(lexicon.clone()).with_model(untrained);
        let (mut pairs, mut topics) = (PairCounter::default(), Examples::new(TOPIC_TAXA.len()));
        for doc in papers {
            let names = collect_names(doc, doc.mentions(), linker.create_generator());
            pairs.add_paper(&Associations::new(&names));
            let cited =
                citations.genes(doc.id()).iter().filter_map(|&number| find_gene(lexicon, number));
            add_topic_example(doc, &Vec::from_iter(cited.filter_map(Entry::taxon)), &mut topics);
        }
        self.counts = self.counts.extend(name_counts).extend(pairs.list_counts());
        let trainer = Trainer::default().l2(TOPIC_L2).min_count(MIN_TOPIC_WORD_COUNT);
        self.topic_classifier =
            (!topics.is_empty()).then(|| trainer.fit(&topics, |_| {})).transpose()?;
        Ok(self)
    }

    /// Adds the names that another tagger has linked to entries of `lexicon`, with their counts.
    pub fn with_name_counts(
        mut self,
        lexicon: &Lexicon,
        name_counts: &[NameCount],
    ) -> Result<Self, TrainError> {
        let (mut records, mut counts) = (Vec::new(), BTreeMap::<Feature, u32>::new());
        for NameCount { kind, name, id, document_count } in name_counts {
            let Some(entry) = lexicon.find(id).filter(|_| name.len() <= MAX_NAME_BYTES) else {
                continue;
            };
            let entry =
                if *kind == Kind::Gene { find_representative(lexicon, entry) } else { entry };
            let (key, id) = (Key::new(name), entry.id());
            let key = key.as_str();
            for event in [CountKey::MachineName(*kind, key), CountKey::MachineSense(key, &id)] {
                let count = counts.entry(event.hash()).or_default();
                *count = count.saturating_add(*document_count);
            }
            records.push(Record::new(id, *kind, "").with_synonyms([name]));
        }
        let counts =
            counts.into_iter().map(|(hash, count)| (hash, count.try_into().unwrap_or(u16::MAX)));
        (self.names, self.counts) = (Lexicon::compile(records)?, self.counts.extend(counts));
        Ok(self)
    }

    /// Adds an embedding of disease names, trained on pairs of a name and its heading's id.
    #[must_use]
    pub fn with_disease_names(mut self, names: &[(String, String)]) -> Self {
        let ids = Vec::from_iter(BTreeSet::from_iter(names.iter().map(|(_, id)| id.clone())));
        let examples = names.iter().map(|(name, id)| {
            let mut features = extract_name_features(&Key::new(name));
            features.sort_unstable();
            (features, ids.partition_point(|other| other < id))
        });
        let examples = Vec::from_iter(BTreeSet::from_iter(examples));
        self.headings =
            HeadingIndex { retriever: Retriever::fit(&examples, MAX_EMBEDDING_FEATURES), ids };
        self
    }
}

/// Adds `doc` if it names genes, and names any of the three species or has it among the `cited_taxa`
/// of gene2pubmed. Papers on rodents also speak of patients, so a rodent counts more than a human.
fn add_topic_example(doc: &Document, cited_taxa: &[u32], examples: &mut Examples) {
    const SPECIES_WORDS: [(&[&str], f32); 3] = [
        (&["human", "humans", "patient", "patients"], 0.3),
        (&["mouse", "mice", "murine"], 1.0),
        (&["rat", "rats"], 1.0),
    ];
    let species = doc.mentions().iter().filter(|mention| mention.is(Kind::Species));
    let words = Vec::from_iter(species.map(|mention| doc.text()[mention.span].to_lowercase()));
    let mut weights = SPECIES_WORDS.map(|(names, weight)| {
        weight * words.iter().filter(|word| names.contains(&word.as_str())).count() as f32
    });
    for (weight, taxon) in weights.iter_mut().zip(TOPIC_TAXA) {
        *weight += f32::from(cited_taxa.contains(&taxon));
    }
    if doc.mentions().iter().any(|mention| mention.is(Kind::Gene)) {
        let mut features = Features::new();
        add_topic_features(doc, &StemSet::from_document(doc), doc.mentions(), &mut features);
        for (class, weight) in weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0) {
            examples.push_weighted(&features, class, weight / weights.iter().sum::<f32>());
        }
    }
}

/// Counts the papers with each gene, each disease and each pair of them.
#[derive(Default)]
struct PairCounter {
    paper_count: usize,
    concepts: BTreeMap<String, usize>,
    pairs: BTreeMap<[String; 2], usize>,
}

impl PairCounter {
    fn add_paper(&mut self, Associations { genes, diseases }: &Associations) {
        self.paper_count += 1;
        for &id in genes.iter().chain(diseases) {
            *self.concepts.entry(id.to_owned()).or_default() += 1;
        }
        for &gene in genes {
            for &disease in diseases {
                *self.pairs.entry([gene, disease].map(String::from)).or_default() += 1;
            }
        }
    }

    /// Returns the counts of [`CountKey::Association`], by hash.
    fn list_counts(&self) -> impl Iterator<Item = (Feature, u16)> {
        let pairs = self.pairs.iter().filter(|&([gene, disease], &count)| {
            count >= MIN_ASSOCIATION_COUNT
                && count * self.paper_count
                    >= MIN_LIFT * self.concepts[gene] * self.concepts[disease]
        });
        pairs.map(|([gene, disease], &count)| {
            (CountKey::Association(gene, disease).hash(), count.try_into().unwrap_or(u16::MAX))
        })
    }
}

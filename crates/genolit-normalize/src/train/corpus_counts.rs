//! Counts the names, concepts and senses in the labelled corpora.

use std::collections::{BTreeMap, BTreeSet};

use genolit_core::{Kind, Mention};
use genolit_lexicon::{Case, Entry, Error, Key, Lexicon, Record};
use genolit_maxent::Feature;

use super::example::Lesson;
use crate::candidates::MAX_NAME_BYTES;
use crate::corpus_statistics::{CorpusStatistics, CountKey, GeneAnnotation};
use crate::count_table::CountTable;
use crate::names::{expand_enumeration, get_linkable_kind};
use crate::orthologs::find_representative;
use crate::priors::LinkPriors;

/// Returns the document frequencies and the names in `examples`.
pub(super) fn count_names<'a>(
    lexicon: &Lexicon,
    priors: &LinkPriors,
    examples: impl Iterator<Item = &'a Lesson>,
) -> Result<CorpusStatistics, Error> {
    let mut counter = Counter::default();
    examples.for_each(|example| counter.add_example(lexicon, example));
    counter.count_annotations(lexicon);
    let hashes = Vec::from_iter(counter.occurrences.into_iter().map(|(hash, _)| hash));
    let runs = hashes.chunk_by(Feature::eq);
    let counts = runs.map(|run| (run[0], run.len().try_into().unwrap_or(u16::MAX)));
    let counts = CountTable::default().extend(counts);
    let records = counter.spellings.into_iter().map(|((id, kind), spellings)| {
        let most_frequent = spellings
            .iter()
            .max_by_key(|(name, count)| (Case::of(name).is_plain(), **count))
            .map_or("", |(name, _)| name);
        // Only a concept that is in no vocabulary needs a display name.
        let display_name = if lexicon.find(id).is_some() { "" } else { most_frequent };
        Record::new(id, kind, display_name).with_synonyms(spellings.into_keys())
    });
    Ok(CorpusStatistics {
        names: Lexicon::compile(records.collect())?,
        counts,
        priors: priors.clone(),
    })
}

/// Its sets hold document ids, so that an abstract in several corpora counts once.
#[derive(Default)]
struct Counter<'a> {
    /// Pairs of a [`CountKey`] hash and a document id.
    occurrences: BTreeSet<(Feature, &'a str)>,
    /// For each id and entity type, the number of mentions with each spelling.
    spellings: BTreeMap<(&'a str, Kind), BTreeMap<&'a str, u32>>,
    /// For each key of a possible gene name, pairs of an annotation and a document id.
    annotations: BTreeMap<String, BTreeSet<(GeneAnnotation, &'a str)>>,
}

impl<'a> Counter<'a> {
    fn add_example(&mut self, lexicon: &Lexicon, example: &'a Lesson) {
        let doc = &example.gold;
        for (mention, annotation) in list_gene_annotations(example) {
            let key = Key::new(&doc.text()[mention.span]).as_str().to_owned();
            self.annotations.entry(key).or_default().insert((annotation, doc.id()));
        }
        for mention in doc.mentions() {
            let name = &doc.text()[mention.span];
            let Some(kind) = get_linkable_kind(mention) else { continue };
            let Some(ids) = get_sense_ids(lexicon, mention, name) else { continue };
            let key = Key::new(name);
            self.occurrences.insert((CountKey::Name(kind, key.as_str()).hash(), doc.id()));
            for id in ids {
                let gene = lexicon.find(id).filter(|_| kind == Kind::Gene);
                let group_id = gene.map(|gene| find_representative(lexicon, gene).id());
                let counted_id = group_id.as_deref().unwrap_or(id);
                let taxon = gene.and_then(Entry::taxon);
                let events =
                    [CountKey::Concept(counted_id), CountKey::Sense(key.as_str(), counted_id)]
                        .into_iter()
                        .chain(taxon.map(|taxon| CountKey::TaxonSense(key.as_str(), taxon)));
                self.occurrences.extend(events.map(|event| (event.hash(), doc.id())));
                *self.spellings.entry((id, kind)).or_default().entry(name).or_default() += 1;
            }
        }
    }

    /// To keep the model small, counts only the names that have a gene candidate and are not always
    /// annotated as a gene.
    fn count_annotations(&mut self, lexicon: &Lexicon) {
        let genes = self.spellings.iter().filter(|&(&(_, kind), _)| kind == Kind::Gene);
        let names = genes.flat_map(|(_, spellings)| spellings.keys());
        let corpus_keys = BTreeSet::from_iter(names.map(|name| Key::new(name).as_str().to_owned()));
        for (key, annotations) in &self.annotations {
            let has_candidate = corpus_keys.contains(key)
                || lexicon.lookup_key(key).any(|hit| hit.entry.kind() == Kind::Gene);
            if has_candidate
                && annotations.iter().any(|&(annotation, _)| annotation != GeneAnnotation::Gene)
            {
                for &(annotation, document_id) in annotations {
                    self.occurrences
                        .insert((CountKey::Annotation(key, annotation).hash(), document_id));
                }
            }
        }
    }
}

/// Returns the gold genes and families and the recognizer's false positives, if `example`
/// distinguishes genes from families.
fn list_gene_annotations(example: &Lesson) -> impl Iterator<Item = (&Mention, GeneAnnotation)> {
    let is_counted = |mention: &&Mention| {
        example.kinds.contains(&Kind::GeneFamily) && get_linkable_kind(mention) == Some(Kind::Gene)
    };
    let gold = example.gold.mentions().iter().filter(is_counted);
    let annotated = gold.clone().map(|mention| match mention.is(Kind::Gene) {
        true => (mention, GeneAnnotation::Gene),
        false => (mention, GeneAnnotation::Family),
    });
    let is_false_positive =
        move |predicted: &&Mention| !gold.clone().any(|gold| gold.span.overlaps(predicted.span));
    let false_positives = example.found.iter().filter(is_counted).filter(is_false_positive);
    annotated.chain(false_positives.map(|mention| (mention, GeneAnnotation::Neither)))
}

/// Returns the ids that `mention` gives as senses of `name`; empty for NIL. Returns `None` if it is
/// uninformative: an enumeration, or a gene of a species that is not loaded.
fn get_sense_ids<'a>(lexicon: &Lexicon, mention: &'a Mention, name: &str) -> Option<Vec<&'a str>> {
    let mut ids = Vec::from_iter(mention.ids().filter(|_| !mention.is(Kind::GeneFamily)));
    if name.len() > MAX_NAME_BYTES
        || (ids.len() > 1 && expand_enumeration(name, |_| true).is_some())
    {
        return None;
    }
    if get_linkable_kind(mention) != Some(Kind::Gene) || ids.is_empty() {
        return (ids.len() <= 1).then_some(ids);
    }
    ids.retain(|id| lexicon.find(id).is_some());
    let taxa = BTreeSet::from_iter(ids.iter().map(|id| lexicon.find(id).map(|gene| gene.taxon())));
    match ids.len() {
        0 => None,
        // Several genes of one species are a family, which counts as NIL.
        id_count if id_count > taxa.len() => Some(Vec::new()),
        _ => Some(ids),
    }
}

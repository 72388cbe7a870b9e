//! The species model: a discrete choice among a document's possible taxa for each gene mention,
//! given the ortholog group of its name.

pub(crate) mod features;

use genolit_core::Mention;
use genolit_learn::choice::softmax_with_nil;
use genolit_lexicon::Entry;
use genolit_maxent::Features;

use self::features::{add_document_features, add_mention_features, add_name_features};
use super::mentions::SpeciesMentions;
use super::taxa::list_possible_taxa;
use super::topic::add_topic_features;
use crate::candidates::{Candidate, OrthologMatch};
use crate::context::DocumentContext;
use crate::ids::{HUMAN, is_default_taxon};
use crate::names::Name;
use crate::orthologs::find_member;
use crate::scorer::{PartialScore, Scorer};

/// What the species model reads of one document.
pub(crate) struct SpeciesContext<'a> {
    pub context: &'a DocumentContext<'a>,
    pub species: SpeciesMentions<'a>,
    /// The alternatives, with human first.
    pub taxa: Vec<u32>,
    /// The probability of each of [`TOPIC_TAXA`](super::topic::TOPIC_TAXA). Empty without a classifier.
    topic_probabilities: Vec<f32>,
}

/// A name with the ortholog group that it denotes.
#[derive(Clone, Copy)]
pub(crate) struct GroupedName<'a> {
    pub name: &'a Name,
    pub group: &'a Candidate,
}

impl<'a> GroupedName<'a> {
    /// Returns the matches between the name and the genes of `taxon` in the group.
    fn list_matches(self, taxon: u32) -> impl Iterator<Item = &'a OrthologMatch> {
        let sets = self.name.candidate_sets().flat_map(|set| &set.candidates);
        let matches =
            sets.filter(move |other| other.id == self.group.id).flat_map(|it| &it.matches);
        matches.filter(move |matched| matched.taxon == taxon)
    }

    /// Returns the best match between the name and a gene of `taxon` in the group.
    pub fn find_match(self, taxon: u32) -> Option<&'a OrthologMatch> {
        self.list_matches(taxon).min_by_key(|matched| std::cmp::Reverse(matched.grade))
    }

    /// Returns the gene of `taxon` that the name denotes. If the name fits several paralogs equally,
    /// that is the best-supported ortholog, if there is one.
    pub fn find_gene(self, context: &DocumentContext<'a>, taxon: u32) -> Option<Entry<'a>> {
        let lexicon = &context.vocabularies.lexicon;
        let get_id = |matched: &OrthologMatch| lexicon.entry(matched.entry).map(Entry::local_id);
        let is_unique = |best: &&OrthologMatch| {
            self.list_matches(taxon).all(|it| it.grade < best.grade || get_id(it) == get_id(best))
        };
        match self.find_match(taxon).filter(is_unique) {
            Some(matched) => lexicon.entry(matched.entry),
            None => find_member(lexicon, context.vocabularies.get_entry(self.group)?, taxon),
        }
    }

    /// Like [`Self::find_gene`], which is a feature input. But if the group has no gene with this name
    /// in a species with its own nomenclature, the gene that has it as its symbol takes precedence:
    /// yeast HXK1 is not HXK2, the yeast ortholog of the human gene with the alias HXK1.
    pub fn find_linked_gene(self, context: &DocumentContext<'a>, taxon: u32) -> Option<Entry<'a>> {
        let is_unmatched = !is_default_taxon(taxon) && self.find_match(taxon).is_none();
        let candidates = self.name.candidate_set.candidates.iter().filter(|_| is_unmatched);
        let matches = candidates.flat_map(|it| &it.matches).filter(|it| it.taxon == taxon);
        let mut genes = matches.filter_map(|it| context.vocabularies.lexicon.entry(it.entry));
        let official = genes.find(|gene| gene.name().eq_ignore_ascii_case(&self.name.text));
        official.or_else(|| self.find_gene(context, taxon))
    }
}

impl<'a> SpeciesContext<'a> {
    /// The species among `mentions` must already be linked.
    pub fn new(context: &'a DocumentContext<'a>, mentions: &[Mention]) -> Self {
        let species = SpeciesMentions::new(context, mentions);
        let mut taxa = list_possible_taxa(&species, context.stems());
        // Without any species in the text, a name that only one species has shows it.
        for name in context.gene_names().filter(|_| species.mentions.is_empty()) {
            if let Some(taxon) = find_exclusive_taxon(name).filter(|taxon| !taxa.contains(taxon)) {
                taxa.push(taxon);
            }
        }
        let classifier = context.vocabularies.corpus.priors.topic_classifier.as_ref();
        let topic_probabilities = classifier.map_or_default(|classifier| {
            let mut features = Features::new();
            add_topic_features(context.doc, context.stems(), mentions, &mut features);
            classifier.probabilities(&features)
        });
        Self { context, species, taxa, topic_probabilities }
    }

    /// Whether a name of a gene of `source_taxon` counts in this document.
    pub fn admits(&self, source_taxon: Option<u32>) -> bool {
        source_taxon.is_none_or(|taxon| self.taxa.contains(&taxon))
    }
}

/// Returns the taxon that has `name` as an official symbol or in a user vocabulary, unless a default
/// taxon or any other has it too.
fn find_exclusive_taxon(name: &Name) -> Option<u32> {
    let mut matches = name.full_matches();
    let first =
        matches.next().filter(|it| it.evidence.is_official() || it.evidence.is_user_defined)?;
    let taxon = first.source_taxon?;
    matches.all(|gene| gene.source_taxon == Some(taxon)).then_some(taxon)
}

/// A species model with the scores of one document's features.
pub(crate) struct SpeciesSelector<'a> {
    pub species: &'a SpeciesContext<'a>,
    /// One for each taxon. Empty without a model.
    document_scores: Vec<PartialScore<'a>>,
}

impl<'a> SpeciesSelector<'a> {
    /// `features` is a scratch buffer.
    pub fn new(
        scorer: Option<&'a Scorer>,
        species: &'a SpeciesContext<'a>,
        mentions: &[Mention],
        features: &mut Features,
    ) -> Self {
        let scores = species.taxa.iter().filter_map(|&taxon| {
            features.clear();
            add_document_features(species, mentions, taxon, features);
            Some(scorer?.start_score(features))
        });
        Self { species, document_scores: scores.collect() }
    }

    /// Returns the probability of each taxon for each mention of `name`, row by row.
    pub fn predict_probabilities(
        &self,
        name: GroupedName,
        mentions: &[Mention],
        features: &mut Features,
    ) -> Vec<f32> {
        let Self { species, document_scores } = self;
        let name_scores =
            Vec::from_iter(species.taxa.iter().zip(document_scores).map(|(&taxon, score)| {
                features.clear();
                add_name_features(species, name, mentions, taxon, features);
                score.add_features(features)
            }));
        let mut probabilities = Vec::new();
        for span in name.name.select_mentions(mentions).map(|mention| mention.span) {
            let row_start = probabilities.len();
            if name_scores.is_empty() {
                probabilities.extend(species.taxa.iter().map(|&taxon| f32::from(taxon == HUMAN)));
                continue;
            }
            probabilities.extend(species.taxa.iter().zip(&name_scores).map(|(&taxon, score)| {
                features.clear();
                add_mention_features(species, span, taxon, features);
                score.add_features(features).score()
            }));
            softmax_with_nil(&mut probabilities[row_start..]);
        }
        probabilities
    }
}

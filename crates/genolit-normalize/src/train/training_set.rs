//! Extracts the training data of the candidate rankers and the species classifier.

use std::collections::BTreeMap;

use genolit_core::{Document, Kind, Mention};
use genolit_learn::choice::{Alternative, ChoiceExample};
use genolit_lexicon::Entry;
use genolit_maxent::Features;

use super::example::Lesson;
use crate::context::DocumentContext;
use crate::corrections::correct_mentions;
use crate::disambiguation::features::{add_candidate_features, add_name_features};
use crate::disambiguation::{CandidateRanking, build_group_ranking, build_ranking};
use crate::gene2pubmed::{Citations, add_cited_candidates, add_cited_mentions};
use crate::linker::{Linker, Scratch};
use crate::names::{Name, collect_names, get_linkable_kind};
use crate::species::selection::{self, GroupedName, SpeciesContext};

/// The relative weight of a paper's second copy, which has the gene2pubmed features.
const CITED_WEIGHT: f32 = 0.5;
/// The number of a name's mentions that become species examples.
const MAX_SPECIES_EXAMPLES: usize = 3;

pub(super) struct TrainingSet {
    pub rankings: BTreeMap<Kind, Vec<ChoiceExample>>,
    pub species: Vec<ChoiceExample>,
    max_weight: f32,
}

impl TrainingSet {
    /// Returns an empty set to which `examples` can be added.
    pub fn new(examples: &[Lesson]) -> Self {
        Self {
            rankings: BTreeMap::new(),
            species: Vec::new(),
            max_weight: examples.iter().map(|example| example.weight).fold(0.0, f32::max),
        }
    }

    /// The genes of a paper that `citations` covers are added both without and with that evidence.
    pub fn add_example(
        &mut self,
        linker: &Linker,
        example: &Lesson,
        citations: &Citations,
        scratch: &mut Scratch,
    ) {
        let doc = &example.gold;
        self.add_names(linker, example, example.found.clone(), &[], scratch);
        let cited_genes = citations.genes(doc.id());
        if !cited_genes.is_empty() && example.kinds.contains(&Kind::Gene) {
            let mut mentions = example.found.clone();
            add_cited_mentions(&linker.vocabularies.lexicon, doc, cited_genes, &mut mentions);
            mentions.sort_by_key(|mention| mention.span);
            self.add_names(linker, example, mentions, cited_genes, scratch);
        }
    }

    /// Adds the names among `mentions`, or only the genes if there are `cited_genes`.
    fn add_names(
        &mut self,
        linker: &Linker,
        example: &Lesson,
        mut mentions: Vec<Mention>,
        cited_genes: &[u32],
        scratch: &mut Scratch,
    ) {
        let doc = &example.gold;
        let context = linker.create_context(doc, cited_genes);
        correct_mentions(&context, &mut mentions, linker.create_generator());
        let mut names = collect_names(doc, &mentions, linker.create_generator());
        add_cited_candidates(&linker.vocabularies, &mut names, &context.cited_candidates);
        let context = context.with_names(&names);
        linker.link_non_genes(&context, &mut mentions, scratch);
        for name in names.iter().filter(|_| cited_genes.is_empty()) {
            if name.kind != Kind::Gene && example.kinds.contains(&name.kind) {
                let ranking = build_ranking(&context, name, None, &mut scratch.similarity);
                let gold_ids = list_gold_mentions(doc, &mentions, name).flat_map(Mention::ids);
                self.add_ranking(&ranking, &mentions, &Vec::from_iter(gold_ids), example.weight);
            }
        }
        let has_genes = doc.mentions().iter().any(|mention| mention.is(Kind::Gene));
        if has_genes || example.kinds.contains(&Kind::Gene) {
            self.add_genes(&context, &mentions, example, scratch);
        }
    }

    fn add_genes(
        &mut self,
        context: &DocumentContext,
        mentions: &[Mention],
        example: &Lesson,
        scratch: &mut Scratch,
    ) {
        let species = SpeciesContext::new(context, mentions);
        let vocabularies = context.vocabularies;
        // A paper's genes are mostly of one species, so they are not independent examples.
        let species_weight = example.weight / (context.gene_names().count() as f32).sqrt();
        for name in context.gene_names() {
            let ranking = build_group_ranking(&species, name, &mut scratch.similarity);
            let gold_ids = list_gold_mentions(context.doc, mentions, name).flat_map(Mention::ids);
            let genes = Vec::from_iter(gold_ids.map(|id| vocabularies.lexicon.find(id)));
            let groups = genes.iter().flatten().map(|&gene| vocabularies.get_representative(gene));
            let group_ids = Vec::from_iter(groups.map(Entry::id));
            let is_correct = |id: &str| group_ids.iter().any(|gold_id| gold_id == id);
            // The group of a gene that is in no vocabulary is unknown.
            let is_unknown = !genes.is_empty() && group_ids.is_empty();
            if let Some(group) = ranking.best_matches().find(|it| is_unknown || is_correct(&it.id))
            {
                self.add_species(&species, GroupedName { name, group }, mentions, species_weight);
            }
            if !is_unknown
                && example.kinds.contains(&Kind::Gene)
                && (!name.is_family() || example.kinds.contains(&Kind::GeneFamily))
            {
                let group_ids = Vec::from_iter(group_ids.iter().map(String::as_str));
                self.add_ranking(&ranking, mentions, &group_ids, example.weight);
            }
        }
    }

    /// Adds some mentions of `name`, spread over the document, with a total of `weight`.
    fn add_species(
        &mut self,
        species: &SpeciesContext,
        name: GroupedName,
        mentions: &[Mention],
        weight: f32,
    ) {
        let DocumentContext { doc, vocabularies, cited_genes, .. } = species.context;
        let step = name.name.mention_count().div_ceil(MAX_SPECIES_EXAMPLES);
        let sample = name.name.select_mentions(mentions).step_by(step);
        let weight =
            weight / sample.len() as f32 * if cited_genes.is_empty() { 1.0 } else { CITED_WEIGHT };
        let shared = Vec::from_iter(species.taxa.iter().map(|&taxon| {
            let mut features = Features::new();
            selection::features::add_document_features(species, mentions, taxon, &mut features);
            selection::features::add_name_features(species, name, mentions, taxon, &mut features);
            features
        }));
        for mention in sample {
            let gold = doc.mentions().iter().filter(|gold| gold.span.overlaps(mention.span));
            let ids = gold.filter(|gold| gold.is(Kind::Gene)).flat_map(Mention::ids);
            // `None` is a gene of a species that is not loaded.
            let gold_taxa = Vec::from_iter(ids.map(|id| vocabularies.lexicon.find(id)?.taxon()));
            let alternatives = species.taxa.iter().zip(&shared).map(|(&taxon, shared)| {
                let mut features = shared.clone();
                selection::features::add_mention_features(
                    species,
                    mention.span,
                    taxon,
                    &mut features,
                );
                let label = Some(taxon).filter(|&taxon| vocabularies.has_genes_of(taxon));
                Alternative { features, is_correct: gold_taxa.contains(&label) }
            });
            if !gold_taxa.is_empty() {
                self.species.push(ChoiceExample { alternatives: alternatives.collect(), weight });
            }
        }
    }

    fn add_ranking(
        &mut self,
        ranking: &CandidateRanking,
        mentions: &[Mention],
        gold_ids: &[&str],
        weight: f32,
    ) {
        let CandidateRanking { context, name, candidates } = ranking;
        let mut name_features = Features::new();
        add_name_features(ranking, mentions, &mut name_features);
        if name.kind == Kind::Gene && weight < self.max_weight {
            // Absent at inference, this feature absorbs the bias of the lower-weight corpora.
            name_features.add("lighter lesson", ());
        }
        let rankable = candidates.iter().filter(|candidate| candidate.best.is_rankable);
        let alternatives = rankable.map(|candidate| {
            let mut features = name_features.clone();
            add_candidate_features(ranking, candidate, &mut features);
            Alternative { features, is_correct: gold_ids.contains(&candidate.best.id.as_str()) }
        });
        let weight = if context.cited_genes.is_empty() { weight } else { weight * CITED_WEIGHT };
        let example = ChoiceExample { alternatives: alternatives.collect(), weight };
        self.rankings.entry(name.kind).or_default().push(example);
    }
}

/// Returns the mentions in `gold` that overlap the `predicted` mentions of `name`. A gene family
/// counts as NIL.
fn list_gold_mentions<'a>(
    gold: &'a Document,
    predicted: &[Mention],
    name: &Name,
) -> impl Iterator<Item = &'a Mention> {
    gold.mentions().iter().filter(|gold| {
        get_linkable_kind(gold) == Some(name.kind)
            && !gold.is(Kind::GeneFamily)
            && name.select_mentions(predicted).any(|mention| mention.span.overlaps(gold.span))
    })
}

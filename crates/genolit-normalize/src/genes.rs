//! Links gene names by ortholog group first and species second. The decisions here can be tuned.

use std::cell::OnceCell;

use genolit_core::{Kind, Link, Mention};
use genolit_lexicon::Entry;
use genolit_maxent::Features;
use rustc_hash::FxHashMap;

use crate::candidates::{Candidate, build_gene_link};
use crate::disambiguation::{
    CandidateRanking, Decision, SimilarityBuffers, build_group_ranking, select_candidate,
};
use crate::ids::{HUMAN, contains_gene, is_default_taxon};
use crate::model::Classifiers;
use crate::species::pathogens::find_pathogen_taxon;
use crate::species::rules::{
    find_exclusive_taxon, is_in_hereditary_disease_opening, is_in_human_sentence,
};
use crate::species::selection::{GroupedName, SpeciesSelector};

/// A mention departs from the species of its group's other mentions at this probability.
const MIN_DEPARTURE_PROBABILITY: f32 = 0.5;
/// A species needs this probability.
const MIN_SPECIES_PROBABILITY: f32 = 0.4;
/// The probability given to the only species that a paper studies.
const EXCLUSIVE_TAXON_PROBABILITY: f32 = 0.8;

/// A taxon with its probability.
type Species = (u32, f32);

/// The ortholog group that a name denotes, and the species probabilities of its mentions.
pub(crate) struct GroupChoice<'a> {
    pub ranking: CandidateRanking<'a>,
    pub decision: Decision,
    /// A row for each mention of the name, with a column for each possible taxon. Empty for NIL.
    species_probabilities: Vec<f32>,
    /// The species of the mentions that state none, if the name is that of a pathogen's gene.
    pathogen_taxon: Option<u32>,
}

impl<'a> GroupChoice<'a> {
    fn get_grouped_name(&self) -> Option<GroupedName<'a>> {
        let group: &Candidate = self.ranking.candidates[self.decision.selected?].best;
        Some(GroupedName { name: self.ranking.name, group })
    }
}

/// Decides the genes of one document.
pub(crate) struct GeneLinker<'a> {
    classifiers: &'a Classifiers,
    selector: &'a SpeciesSelector<'a>,
    pub choices: Vec<GroupChoice<'a>>,
    /// For each selected group's id, the mean probability of each taxon over its mentions.
    mean_probabilities: FxHashMap<&'a str, Vec<f32>>,
}

impl<'a> GeneLinker<'a> {
    /// Selects the group of each gene name. `similarity` and `features` are scratch buffers.
    pub fn new(
        classifiers: &'a Classifiers,
        selector: &'a SpeciesSelector<'a>,
        mentions: &[Mention],
        similarity: &mut SimilarityBuffers,
        features: &mut Features,
    ) -> Self {
        let taxon_count = selector.species.taxa.len();
        let mut totals: FxHashMap<&str, (Vec<f32>, f32)> = FxHashMap::default();
        let has_pathogen_cue = OnceCell::new();
        let choices = Vec::from_iter(selector.species.context.gene_names().map(|name| {
            let ranking = build_group_ranking(selector.species, name, similarity);
            let decision = select_candidate(Some(classifiers), &ranking, mentions, 1.0, features);
            let (species_probabilities, pathogen_taxon) = Default::default();
            let mut choice =
                GroupChoice { ranking, decision, species_probabilities, pathogen_taxon };
            let Some(grouped) = choice.get_grouped_name() else { return choice };
            // A name that only a zebrafish, a fly or a yeast has is in lower case too.
            if grouped.group.source_taxon.is_none() {
                choice.pathogen_taxon = find_pathogen_taxon(
                    &selector.species.species,
                    name,
                    mentions,
                    &has_pathogen_cue,
                );
            }
            choice.species_probabilities =
                selector.predict_probabilities(grouped, mentions, features);
            let (sums, row_count) =
                totals.entry(&grouped.group.id).or_insert_with(|| (vec![0.0; taxon_count], 0.0));
            for row in choice.species_probabilities.chunks(taxon_count) {
                sums.iter_mut().zip(row).for_each(|(sum, probability)| *sum += probability);
                *row_count += 1.0;
            }
            choice
        }));
        let means = totals.into_iter().map(|(id, (sums, row_count))| {
            (id, sums.into_iter().map(|sum| sum / row_count).collect())
        });
        Self { classifiers, selector, choices, mean_probabilities: means.collect() }
    }

    /// Returns the index, link and implied entity type of each linked mention.
    pub fn list_links(&self, mentions: &[Mention]) -> Vec<(usize, Link, Kind)> {
        let context = self.selector.species.context;
        let mut links = Vec::new();
        for choice in &self.choices {
            let Some(grouped) = choice.get_grouped_name() else { continue };
            let kind = if choice.decision.is_family { Kind::GeneFamily } else { Kind::Gene };
            let mut links_by_taxon: FxHashMap<u32, Option<Link>> = FxHashMap::default();
            for (position, &index) in grouped.name.mention_indices.iter().enumerate() {
                for (taxon, species_probability) in self.select_taxa(choice, position, mentions) {
                    let link = links_by_taxon.entry(taxon).or_insert_with(|| {
                        let gene = grouped.find_linked_gene(context, taxon)?;
                        Some(build_gene_link(context.vocabularies, gene))
                    });
                    let score = choice.decision.get_probability().map(|probability| {
                        self.classifiers.calibrate(Kind::Gene, probability * species_probability)
                    });
                    links.extend(link.clone().map(|link| (index, Link { score, ..link }, kind)));
                }
            }
        }
        links
    }

    /// Returns the species of the mention at `position` among those of the name of `choice`: the one
    /// or two that are written before it, or else at most one.
    pub fn select_taxa(
        &self,
        choice: &GroupChoice,
        position: usize,
        mentions: &[Mention],
    ) -> Vec<Species> {
        let Some(grouped) = choice.get_grouped_name() else { return Vec::new() };
        let species = self.selector.species;
        let mention = &mentions[grouped.name.mention_indices[position]];
        let stated = species.species.find_stated_taxa(mention.span);
        let stated = stated.filter(|_| species.context.stages.filters).map(|taxon| (taxon, 1.0));
        let mut taxa = Vec::from_iter(stated);
        if taxa.is_empty() {
            let row = &choice.species_probabilities[position * species.taxa.len()..];
            let pathogen = choice.pathogen_taxon.map(|taxon| (taxon, EXCLUSIVE_TAXON_PROBABILITY));
            let infer = || self.infer_taxon(grouped, mention, &row[..species.taxa.len()]);
            taxa.extend(pathogen.or_else(infer));
        }
        taxa
    }

    /// Returns the species of a `mention` that states none. `probabilities` are its own.
    fn infer_taxon(
        &self,
        grouped: GroupedName,
        mention: &Mention,
        probabilities: &[f32],
    ) -> Option<Species> {
        let (species, group) = (&self.selector.species.species, grouped.group);
        // A gene without a species suits any, and a species' own name shows it if the text names none.
        let source_taxon = group.source_taxon.filter(|_| species.taxa().next().is_none());
        if let Some(taxon) = source_taxon.or(group.taxon.is_none().then_some(HUMAN)) {
            return Some((taxon, 1.0));
        }
        // A paper on an animal model refers to the human gene where it discusses patients.
        if group.taxon == Some(HUMAN)
            && (is_in_human_sentence(species, mention.span)
                || is_in_hereditary_disease_opening(species, mention.span))
        {
            return Some((HUMAN, probabilities[0].max(MIN_DEPARTURE_PROBABILITY)));
        }
        // The corpora have too few papers on other species to teach this.
        let vocabularies = self.selector.species.context.vocabularies;
        let exclusive_taxon = find_exclusive_taxon(species, vocabularies, mention.span);
        if let Some(taxon) = exclusive_taxon.filter(|&taxon| !is_default_taxon(taxon)) {
            return Some((taxon, EXCLUSIVE_TAXON_PROBABILITY));
        }
        let find_best = |probabilities: &[f32], min_probability: f32| {
            let taxa =
                self.selector.species.taxa.iter().copied().zip(probabilities.iter().copied());
            let best = taxa.reduce(|best, next| if next.1 > best.1 { next } else { best });
            best.filter(|&(_, probability)| probability >= min_probability)
        };
        (self.find_cited_taxon(grouped).map(|taxon| (taxon, 1.0)))
            .or_else(|| find_best(probabilities, MIN_DEPARTURE_PROBABILITY))
            .or_else(|| find_best(&self.mean_probabilities[&*group.id], MIN_SPECIES_PROBABILITY))
    }

    /// Returns the only species whose gene in the group gene2pubmed lists for the paper.
    fn find_cited_taxon(&self, grouped: GroupedName) -> Option<u32> {
        let species = self.selector.species;
        let context = species.context;
        let is_cited = |gene: Entry| contains_gene(context.cited_genes, &gene.id());
        let taxa = species.taxa.iter().copied().filter(|_| !context.cited_genes.is_empty());
        let mut cited = taxa.filter(|&it| grouped.find_gene(context, it).is_some_and(is_cited));
        cited.next().filter(|_| cited.next().is_none())
    }
}

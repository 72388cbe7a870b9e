//! Assigns a species to each gene name, and overrides it for single mentions. All of this can be
//! tuned.

use genolit_core::{Mention, Span};
use genolit_maxent::Features;

use super::classifier::DocumentClassifier;
use super::features::{add_document_features, add_name_features};
use super::mentions::SpeciesMentions;
use super::rules;
use crate::context::DocumentContext;
use crate::ids::{HUMAN, MOUSE};
use crate::model::{Classifiers, SpeciesModel};
use crate::names::Name;

/// Scales the odds of a species without loaded genes, since predicting it can only lose an id.
const UNLOADED_ODDS_FACTOR: f32 = 0.5;

/// The species of a gene, with its probability.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SpeciesAssignment {
    /// `None` admits every species.
    pub taxon: Option<u32>,
    pub probability: f32,
}

impl SpeciesAssignment {
    pub const ANY: Self = Self { taxon: None, probability: 1.0 };

    fn from_taxon(taxon: u32) -> Self {
        Self { taxon: Some(taxon), probability: 1.0 }
    }
}

/// Assigns species to the genes of one document.
pub(crate) struct SpeciesAssigner<'a> {
    context: &'a DocumentContext<'a>,
    species: SpeciesMentions<'a>,
    classifier: Option<DocumentClassifier<'a>>,
    /// Enables the sentence-level rules, which Li et al. lack.
    has_model: bool,
}

impl<'a> SpeciesAssigner<'a> {
    /// The species among `mentions` must already be linked. `features` is a scratch buffer.
    pub fn new(
        classifiers: Option<&'a Classifiers>,
        context: &'a DocumentContext<'a>,
        mentions: &[Mention],
        features: &mut Features,
    ) -> Self {
        let species = SpeciesMentions::new(context, mentions);
        let model = classifiers.and_then(|classifiers| match &classifiers.species {
            SpeciesModel::BeforeGene(classifier) => classifier.as_ref(),
            SpeciesModel::AfterGroup(_) => None,
        });
        let classifier = model.map(|model| {
            features.clear();
            add_document_features(context, &species, mentions, features);
            DocumentClassifier::new(model, features)
        });
        Self { context, species, classifier, has_model: classifiers.is_some() }
    }

    /// Returns the default species of the mentions of `name`.
    pub fn assign_to_name(
        &self,
        name: &Name,
        mentions: &[Mention],
        features: &mut Features,
    ) -> SpeciesAssignment {
        let Self { context, species, .. } = self;
        if let Some(gene) = name.full_matches().find(|gene| context.is_cited(&gene.id)) {
            return SpeciesAssignment { taxon: gene.taxon, probability: 1.0 };
        }
        let Some(classifier) = &self.classifier else {
            let taxon = context.vocabularies.has_genes_of(HUMAN).then_some(HUMAN);
            return SpeciesAssignment { taxon, probability: 1.0 };
        };
        let first_span = mentions[name.mention_indices[0]].span;
        if let Some(taxon) = rules::find_exclusive_taxon(species, context.vocabularies, first_span)
        {
            return SpeciesAssignment::from_taxon(taxon);
        }
        if species.mentions.is_empty()
            && name.has_full_match()
            && !name.full_matches().any(|gene| matches!(gene.taxon, None | Some(HUMAN | MOUSE)))
        {
            return SpeciesAssignment::ANY;
        }
        features.clear();
        add_name_features(species, name, mentions, features);
        self.select_most_probable(name, classifier.predict_probabilities(features))
    }

    fn select_most_probable(
        &self,
        name: &Name,
        [human, mouse, other]: [f32; 3],
    ) -> SpeciesAssignment {
        let vocabularies = self.context.vocabularies;
        let other_taxon = rules::select_other_taxon(&self.species, vocabularies);
        let other = if vocabularies.has_genes_of(other_taxon) {
            other
        } else {
            other * UNLOADED_ODDS_FACTOR
        };
        let mouse = if rules::has_mouse_evidence(&self.species, name) { mouse } else { 0.0 };
        let (taxon, probability) = [(MOUSE, mouse), (other_taxon, other)]
            .into_iter()
            .fold((HUMAN, human), |best, next| if next.1 > best.1 { next } else { best });
        SpeciesAssignment { taxon: Some(taxon), probability: probability / (human + mouse + other) }
    }

    /// Returns the one or two species that the text states for the mention at `gene`, or else
    /// `default`, which is from [`Self::assign_to_name`].
    pub fn assign_to_mention(
        &self,
        gene: Span,
        default: SpeciesAssignment,
    ) -> impl Iterator<Item = SpeciesAssignment> + use<> {
        let stated = self.species.find_stated_taxa(gene).filter(|_| self.context.stages.filters);
        let mut stated = stated.map(SpeciesAssignment::from_taxon);
        let first = stated.next().unwrap_or_else(|| {
            // A paper on a mouse model refers to the human gene where it discusses patients.
            let is_human = self.has_model
                && default.taxon.is_some_and(|taxon| taxon != HUMAN)
                && (rules::is_in_human_sentence(&self.species, gene)
                    || rules::is_in_hereditary_disease_opening(&self.species, gene));
            if is_human { SpeciesAssignment::from_taxon(HUMAN) } else { default }
        });
        [Some(first), stated.next()].into_iter().flatten()
    }
}

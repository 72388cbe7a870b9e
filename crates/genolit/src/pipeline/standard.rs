//! The table of standard stages: their names, order, needs and models.

use std::collections::BTreeSet;
use std::sync::Arc;

use genolit_cohort::tables::Tables;
use genolit_cohort::{Cohorts, DetailMarker, IndividualResolver};
use genolit_core::Layer::{self, KeyGenes, Links, Mentions, Parses, Relations, Sections, Tokens};
use genolit_core::{Label, Normalizer, Recognizer, RelationExtractor};
use genolit_lexicon::Lexicon;
use genolit_ner::{CrfRecognizer, MentionModel};
use genolit_normalize::{CitedGenes, CoordinatedGenes, SpanCorrector};
use genolit_phenotype::{DenialMarker, PhenotypeMatcher};
use genolit_rank::{KeyGeneRanker, SectionModel};
use genolit_relation::Classifier;
use genolit_syntax::DependencyParser;
use genolit_tokenize::BiomedicalTokenizer;
use genolit_variant::{
    GeneSymbolRecognizer, VariantIdentifier, VariantNormalizer, VariantRecognizer,
};

use super::retractions::{NoticeStage, RetractionStage};
use super::stage::{AnyStage, CuratedIndividuals, IntoStage};
use crate::stages::curation::CuratedMentions;
use crate::stages::{
    PHENOTYPES_FILE, Settings, StageGroup, cohorts, linking, mentions, ranking, relations, syntax,
};
use crate::{Error, Models};

pub(super) const NER: &str = "ner";
pub(super) const LINKER: &str = "linker";
pub(super) const RELATIONS: &str = "relations";

type LoadStage = fn(&mut LoadContext) -> Result<AnyStage, Error>;

/// One row of [`STANDARD_STAGES`].
#[derive(Clone, Copy)]
pub(super) struct StandardStage {
    pub(super) name: &'static str,
    /// The layer among whose stages it runs.
    pub(super) layer: Layer,
    pub(super) needs: &'static [Layer],
    /// False for a stage that only refines what another one provides.
    pub(super) provides_layer: bool,
    condition: Condition,
    model: ModelUse,
    pub(super) load: LoadStage,
}

/// When a standard stage runs.
#[derive(Clone, Copy, PartialEq)]
enum Condition {
    Always,
    /// It writes genolit's mention types, so it is off beside a mention model with other types.
    GeneralMentions,
    /// It writes genolit's relation types, so it is off beside a relation model with other types.
    GeneralRelations,
    /// Both of the above.
    GeneralTypes,
    /// It stands in for a recognizer that is off beside a mention model with other types.
    CustomMentions,
    /// It corrects the standard recognizer, if that has genolit's mention types.
    GeneralRecognizer,
    /// Like `GeneralMentions`, and only if gene2pubmed was given.
    Citations,
    /// Like `GeneralMentions`, and only if the user's vocabularies have genes.
    UserGenes,
    /// The documents' ids may be PubMed ids.
    PubMedIds,
}

#[derive(Clone, Copy)]
enum ModelUse {
    None,
    /// The stage is left out if this file is absent.
    Optional(&'static str),
    /// The absence of this file is an error, unless its cargo feature is off.
    Required(&'static str),
}

impl StandardStage {
    /// Whether the results of `group` depend on this stage.
    pub(super) fn is_needed_for(&self, group: StageGroup) -> bool {
        use StageGroup as Group;
        let reads_context =
            matches!(group, Group::Relations | Group::Individuals | Group::KeyGenes);
        match (self.name, self.layer) {
            ("tokenizer" | "retractions" | "retraction-notices", _) => true,
            ("individuals" | "cohort-mentions" | "variant-details", _) => reads_context,
            (_, Sections) => reads_context || group == Group::Sections,
            (_, Mentions) => reads_context || matches!(group, Group::Mentions | Group::Links),
            (_, Links) => reads_context || group == Group::Links,
            (_, Parses) => matches!(group, Group::Parses | Group::Relations | Group::KeyGenes),
            (_, Relations) => matches!(group, Group::Relations | Group::KeyGenes),
            _ => group == Group::KeyGenes,
        }
    }

    const fn new(
        name: &'static str,
        layer: Layer,
        needs: &'static [Layer],
        load: LoadStage,
    ) -> Self {
        let (condition, model) = (Condition::Always, ModelUse::None);
        Self { name, layer, needs, provides_layer: true, condition, model, load }
    }

    const fn refining(self) -> Self {
        Self { provides_layer: false, ..self }
    }

    const fn when(self, condition: Condition) -> Self {
        Self { condition, ..self }
    }

    const fn with_model(self, model: ModelUse) -> Self {
        Self { model, ..self }
    }
}

/// The standard stages in the order in which they run.
pub(super) const STANDARD_STAGES: &[StandardStage] = {
    use Condition::{
        Citations, CustomMentions, GeneralMentions, GeneralRelations, GeneralTypes, PubMedIds,
    };
    use ModelUse::{Optional, Required};
    use StandardStage as Row;
    &[
        Row::new("tokenizer", Tokens, &[], |_| Ok(BiomedicalTokenizer.into_stage())),
        Row::new("retractions", Sections, &[], |context| {
            Ok(RetractionStage(context.models.load(ranking::RETRACTIONS)?).into_stage())
        })
        .refining()
        .when(PubMedIds)
        .with_model(Optional(ranking::RETRACTIONS)),
        Row::new("sections", Sections, &[Tokens], |context| {
            Ok(context.models.load::<SectionModel>(ranking::SECTIONS)?.into_stage())
        })
        .with_model(Optional(ranking::SECTIONS)),
        Row::new(NER, Mentions, &[Tokens], |context| context.load_recognizer()),
        Row::new("name-corrections", Mentions, &[Tokens], |context| {
            let lexicon = context.load_all_names()?;
            box_recognizer(SpanCorrector::new(linking::extend_lexicon(lexicon, context.models)?))
        })
        .refining()
        .when(Condition::GeneralRecognizer),
        Row::new("variants", Mentions, &[Tokens], |_| box_recognizer(VariantRecognizer))
            .when(GeneralMentions),
        Row::new("variant-genes", Mentions, &[Tokens], |context| {
            box_recognizer(GeneSymbolRecognizer::new(linking::load_reference(context.models)?))
        })
        .refining()
        .when(GeneralMentions),
        Row::new("phenotypes", Mentions, &[Tokens], |context| {
            box_recognizer(context.load_shared_matcher()?)
        })
        .when(GeneralMentions)
        .with_model(Required(PHENOTYPES_FILE)),
        Row::new("table-mentions", Mentions, &[Tokens], |_| box_recognizer(Tables))
            .when(GeneralMentions),
        Row::new("cited-genes", Mentions, &[Tokens], |context| {
            let citations = context.settings.linking.citations.clone();
            box_recognizer(CitedGenes::new(context.load_all_names()?, citations))
        })
        .when(Citations),
        Row::new("vocabulary-genes", Mentions, &[Tokens], |context| {
            box_recognizer(CoordinatedGenes::new(context.settings.linking.vocabulary.clone()))
        })
        .when(Condition::UserGenes),
        Row::new("curated-mentions", Mentions, &[Tokens], |_| box_recognizer(CuratedMentions))
            .refining(),
        Row::new("cohort-mentions", Mentions, &[Mentions], |context| {
            box_recognizer(context.load_cohorts()?)
        })
        .when(GeneralTypes)
        .with_model(Required(cohorts::GAZETTEER_FILE)),
        Row::new("hgvs", Links, &[Mentions], |_| box_normalizer(VariantNormalizer)).refining(),
        Row::new("phenotype-ids", Links, &[Mentions], |context| {
            box_normalizer(context.load_phenotype_matcher()?)
        })
        .refining()
        .when(CustomMentions)
        .with_model(Required(PHENOTYPES_FILE)),
        Row::new(LINKER, Links, &[Mentions], |context| context.load_linker())
            .with_model(Required(linking::GENES_FILE)),
        Row::new("table-variants", Links, &[Mentions], |_| box_normalizer(Tables)).refining(),
        Row::new("negation", Links, &[Mentions], |_| box_normalizer(DenialMarker)).refining(),
        Row::new("variant-details", Links, &[Mentions], |_| box_normalizer(DetailMarker))
            .refining(),
        Row::new("curated-links", Links, &[Mentions], |_| box_normalizer(CuratedMentions))
            .refining(),
        Row::new("variant-ids", Links, &[Mentions], |context| {
            let identifier = VariantIdentifier::new(linking::load_reference(context.models)?);
            box_normalizer(identifier.with_fixed_concepts(context.settings.given_mentions))
        })
        .refining(),
        Row::new("parser", Parses, &[Tokens], |context| {
            Ok(context.models.load::<DependencyParser>(syntax::PARSER)?.into_stage())
        })
        .with_model(Optional(syntax::PARSER)),
        Row::new(RELATIONS, Relations, &[Mentions, Parses], |context| context.load_extractor())
            .with_model(Required(relations::RELATIONS)),
        Row::new("cohort-relations", Relations, &[Mentions], |context| {
            box_extractor(context.load_cohorts()?)
        })
        .when(GeneralTypes)
        .with_model(Required(cohorts::GAZETTEER_FILE)),
        Row::new("table-relations", Relations, &[Mentions], |_| box_extractor(Tables))
            .when(GeneralRelations),
        Row::new("individuals", Relations, &[Mentions], |context| {
            let resolver = IndividualResolver::new(context.load_shared_matcher()?);
            let groups = &context.settings.stages;
            Ok(match groups.is_empty() || groups.contains(&StageGroup::Individuals) {
                true => resolver.into_stage(),
                false => CuratedIndividuals(resolver).into_stage(),
            })
        })
        .refining()
        .when(GeneralMentions)
        .with_model(Required(PHENOTYPES_FILE)),
        Row::new("retraction-notices", Relations, &[], |_| Ok(NoticeStage.into_stage())).refining(),
        Row::new("ranker", KeyGenes, &[Mentions, Relations], |context| {
            Ok(context.models.load::<KeyGeneRanker>(ranking::RANKER)?.into_stage())
        })
        .with_model(Optional(ranking::RANKER)),
    ]
};

fn box_recognizer(stage: impl Recognizer + 'static) -> Result<AnyStage, Error> {
    Ok(AnyStage::Recognizer(Box::new(stage)))
}

fn box_normalizer(stage: impl Normalizer + 'static) -> Result<AnyStage, Error> {
    Ok(AnyStage::Normalizer(Box::new(stage)))
}

fn box_extractor(stage: impl RelationExtractor + 'static) -> Result<AnyStage, Error> {
    Ok(AnyStage::RelationExtractor(Box::new(stage)))
}

/// Whether a standard stage is part of a pipeline.
pub(super) enum Availability {
    Enabled,
    /// The settings or the set of models do not call for it.
    Unused,
    /// The model of this name has its own types.
    DisabledBy(&'static str),
}

/// The models and settings of one build, with what several stages share.
pub(super) struct LoadContext<'a> {
    models: &'a Models,
    settings: &'a Settings,
    /// The two models whose types decide which other stages run, until their stages take them.
    mention_model: Option<MentionModel>,
    classifier: Option<Classifier>,
    has_custom_mention_types: bool,
    has_custom_relation_types: bool,
    /// Whether the recognizer is the general one, whose conventions the linker enforces.
    has_general_recognizer: bool,
    standard_lexicon: Option<Lexicon>,
    cohorts: Option<Cohorts>,
    phenotype_matcher: Option<Arc<PhenotypeMatcher>>,
}

impl<'a> LoadContext<'a> {
    /// Loads the mention and relation models. `has_stage` tells whether the standard stage of a
    /// name was neither removed nor replaced.
    pub(super) fn new(
        models: &'a Models,
        settings: &'a Settings,
        has_stage: impl Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        let mention_file = mentions::select_file(models);
        let uses_mention_model = match settings.given_mentions {
            true => mention_file == mentions::OWN_FILE,
            false => !models.is_compiled_out(mention_file),
        };
        let mention_model: Option<MentionModel> = (has_stage(NER) && uses_mention_model)
            .then(|| models.load(mention_file))
            .transpose()?;
        let classifier = (has_stage(RELATIONS) && !models.is_compiled_out(relations::RELATIONS))
            .then(|| relations::classifier(models))
            .transpose()?;
        let has_custom_mention_types = mention_file == mentions::OWN_FILE
            && mention_model.as_ref().is_some_and(|model| !mentions::has_general_types(model));
        Ok(Self {
            models,
            settings,
            has_custom_mention_types,
            has_custom_relation_types: classifier
                .as_ref()
                .is_some_and(|classifier| !relations::has_general_types(classifier.model())),
            has_general_recognizer: mention_model.is_some() && !has_custom_mention_types,
            mention_model,
            classifier,
            standard_lexicon: None,
            cohorts: None,
            phenotype_matcher: None,
        })
    }

    /// The mention labels of the relation model's schema, if that stage is in use.
    pub(super) fn list_schema_labels(&self) -> Option<BTreeSet<Label>> {
        let schema = self.classifier.as_ref()?.model().schema();
        let arguments = schema.relations.iter().flat_map(|rule| [&rule.subject, &rule.object]);
        Some(schema.mentions.iter().chain(arguments).cloned().collect())
    }

    pub(super) fn get_availability(&self, stage: &StandardStage) -> Availability {
        use Condition::{
            Citations, CustomMentions, GeneralMentions, GeneralRelations, GeneralTypes,
        };
        let is_model_absent = match stage.model {
            ModelUse::None => stage.name == NER && self.mention_model.is_none(),
            ModelUse::Optional(name) => !self.models.has(name),
            ModelUse::Required(name) => self.models.is_compiled_out(name),
        };
        let Settings { given_mentions, linking, .. } = self.settings;
        match stage.condition {
            _ if is_model_absent => Availability::Unused,
            Condition::PubMedIds if self.settings.own_ids => Availability::Unused,
            Condition::GeneralRecognizer if !self.has_general_recognizer => Availability::Unused,
            Citations if linking.citations.is_empty() => Availability::Unused,
            Condition::UserGenes
                if self.has_custom_mention_types || linking.vocabulary.taxa().is_empty() =>
            {
                Availability::Unused
            }
            CustomMentions if *given_mentions || !self.has_custom_mention_types => {
                Availability::Unused
            }
            Citations | GeneralMentions | GeneralTypes if self.has_custom_mention_types => {
                Availability::DisabledBy(mentions::OWN_FILE)
            }
            GeneralRelations | GeneralTypes if self.has_custom_relation_types => {
                Availability::DisabledBy(relations::RELATIONS)
            }
            _ => Availability::Enabled,
        }
    }

    fn load_standard_lexicon(&mut self) -> Result<Lexicon, Error> {
        let lexicon =
            self.standard_lexicon.take().map_or_else(|| linking::lexicon(self.models), Ok)?;
        Ok(self.standard_lexicon.insert(lexicon).clone())
    }

    fn load_all_names(&mut self) -> Result<Lexicon, Error> {
        Ok(self.settings.linking.vocabulary.join(&self.load_standard_lexicon()?))
    }

    fn load_recognizer(&mut self) -> Result<AnyStage, Error> {
        let model = self.mention_model.take().expect("the stage is unused without its model");
        box_recognizer(CrfRecognizer::new(model, self.load_all_names()?))
    }

    fn load_phenotype_matcher(&self) -> Result<PhenotypeMatcher, Error> {
        Ok(PhenotypeMatcher::new(self.models.load(PHENOTYPES_FILE)?))
    }

    fn load_shared_matcher(&mut self) -> Result<Arc<PhenotypeMatcher>, Error> {
        let cached = self.phenotype_matcher.take();
        let matcher = cached.map_or_else(|| self.load_phenotype_matcher().map(Arc::new), Ok)?;
        Ok(self.phenotype_matcher.insert(matcher).clone())
    }

    fn load_cohorts(&mut self) -> Result<Cohorts, Error> {
        let load = || self.models.load(cohorts::GAZETTEER_FILE).map(Cohorts::new);
        let cohorts = self.cohorts.take().map_or_else(load, Ok)?;
        Ok(self.cohorts.insert(cohorts).clone())
    }

    fn load_linker(&mut self) -> Result<AnyStage, Error> {
        let (models, options) = (self.models, &self.settings.linking);
        if self.settings.given_mentions {
            return box_normalizer(linking::load_variant_linker(models, options)?);
        }
        let linker = linking::create_linker(self.load_standard_lexicon()?, models, options)?;
        box_normalizer(linker.with_corrections(self.has_general_recognizer))
    }

    fn load_extractor(&mut self) -> Result<AnyStage, Error> {
        let classifier = self.classifier.take().expect("the stage is unused without its model");
        Ok(AnyStage::RelationExtractor(relations::create_extractor(
            classifier,
            &self.settings.relations,
        )))
    }
}

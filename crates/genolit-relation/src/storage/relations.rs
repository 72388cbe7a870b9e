//! The format of `relations.model`.

use genolit_core::{Format, Model, ModelError, ModelFile, Schema};
use genolit_deppath::{Groups, Terms};
use genolit_learn::boosted_trees::BoostedTrees;
use genolit_learn::dense_network::DenseNetwork;
use genolit_learn::embedding_bag::EmbeddingBag;
use genolit_maxent::MaxEnt;
use serde::{Deserialize, Serialize};

use crate::assertion::statements::{Claim, MECHANISM_CLASSES};
use crate::candidates::pairing::Level;
use crate::candidates::types::{MAX_TYPE_COUNT, TypeTable};
use crate::features::config::FeatureConfig;
use crate::model::{ClaimClassifiers, Networks, RelationModel};
use crate::triggers::model::{AlternationRound, TriggerModel};

#[derive(Serialize, Deserialize)]
struct RelationsV1 {
    schema: Schema,
    level: StoredLevel,
    groups: Groups,
    terms: Terms,
    base_classifier: Option<MaxEnt>,
    procedure_classifier: Option<MaxEnt>,
    lexical_classifier: MaxEnt,
    salience_classifier: MaxEnt,
    passes: [BoostedTrees; 2],
    threshold: f32,
    type_classifier: Option<MaxEnt>,
    direction_classifier: Option<MaxEnt>,
    novelty_classifier: Option<MaxEnt>,
}

#[derive(Serialize, Deserialize)]
struct RelationsV2 {
    base: RelationsV1,
    has_extended_features: bool,
    encoder: Option<EmbeddingBag>,
    /// The classifiers of a statement's claim, attribution and mechanism.
    claim_classifiers: Option<[MaxEnt; 3]>,
}

#[derive(Serialize, Deserialize)]
struct RelationsV3 {
    base: RelationsV2,
    /// The networks of a pair's score, relation type and novelty.
    networks: Option<[DenseNetwork; 3]>,
}

#[derive(Serialize, Deserialize)]
enum StoredLevel {
    Mentions(StoredTriggers),
    Concepts,
}

#[derive(Serialize, Deserialize)]
struct StoredTriggers {
    /// The trigger classifier and the argument classifier of each round.
    rounds: Vec<(MaxEnt, MaxEnt)>,
    forbids_overlap: bool,
    reranker: Option<MaxEnt>,
    negation_exempt_types: Vec<[usize; 2]>,
}

impl Model for RelationModel {
    const FORMAT: Format = Format { kind: "relations", version: 3 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        ModelFile::new(&encode_v3(self.clone()))
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        let model = match file.version() {
            1 => decode_v1(file.payload()?)?,
            2 => decode_v2(file.payload()?)?,
            3 => decode_v3(file.payload()?)?,
            version => return Err(Self::FORMAT.reject_version(version)),
        };
        validate_model(&model).map_err(ModelError::Invalid)?;
        Ok(model)
    }
}

fn encode_v3(mut model: RelationModel) -> RelationsV3 {
    RelationsV3 {
        networks: (model.networks.take())
            .map(|Networks { pair, relation_type, novelty }| [pair, relation_type, novelty]),
        base: encode_v2(model),
    }
}

fn decode_v3(stored: RelationsV3) -> Result<RelationModel, ModelError> {
    let mut model = decode_v2(stored.base)?;
    model.config.has_networks = stored.networks.is_some();
    model.networks = (stored.networks).map(|[pair, relation_type, novelty]| Networks {
        pair,
        relation_type,
        novelty,
    });
    Ok(model)
}

fn encode_v2(mut model: RelationModel) -> RelationsV2 {
    RelationsV2 {
        has_extended_features: model.config.has_extended_features,
        encoder: model.encoder.take(),
        claim_classifiers: (model.claim_classifiers.take()).map(
            |ClaimClassifiers { claim, attribution, mechanism }| [claim, attribution, mechanism],
        ),
        base: encode_v1(model),
    }
}

fn decode_v2(stored: RelationsV2) -> Result<RelationModel, ModelError> {
    let mut model = decode_v1(stored.base)?;
    model.config.has_extended_features = stored.has_extended_features;
    model.config.has_encoder_features = stored.encoder.is_some();
    model.encoder = stored.encoder;
    model.claim_classifiers = (stored.claim_classifiers)
        .map(|[claim, attribution, mechanism]| ClaimClassifiers { claim, attribution, mechanism });
    Ok(model)
}

fn encode_v1(model: RelationModel) -> RelationsV1 {
    let TriggerModel { rounds, forbids_overlap, reranker, negation_exempt_types } = model.triggers;
    let rounds =
        rounds.into_iter().map(|round| (round.trigger_classifier, round.argument_classifier));
    let triggers = StoredTriggers {
        rounds: rounds.collect(),
        forbids_overlap,
        reranker,
        negation_exempt_types,
    };
    RelationsV1 {
        schema: model.schema,
        level: match model.config.level {
            Level::Mentions => StoredLevel::Mentions(triggers),
            Level::Concepts => StoredLevel::Concepts,
        },
        groups: model.config.groups,
        terms: model.config.terms,
        base_classifier: model.config.base_classifier,
        procedure_classifier: model.config.procedure_classifier,
        lexical_classifier: model.lexical_classifier,
        salience_classifier: model.salience_classifier,
        passes: model.passes,
        threshold: model.threshold,
        type_classifier: model.type_classifier,
        direction_classifier: model.direction_classifier,
        novelty_classifier: model.novelty_classifier,
    }
}

fn decode_v1(stored: RelationsV1) -> Result<RelationModel, ModelError> {
    let (level, triggers) = match stored.level {
        StoredLevel::Mentions(triggers) => (Level::Mentions, decode_triggers(triggers)),
        StoredLevel::Concepts => (Level::Concepts, TriggerModel::default()),
    };
    let types = TypeTable::new(&stored.schema).ok_or_else(|| {
        ModelError::Invalid(format!(
            "the schema has more than {MAX_TYPE_COUNT} mention or relation types"
        ))
    })?;
    Ok(RelationModel {
        schema: stored.schema,
        config: FeatureConfig {
            types,
            level,
            groups: stored.groups,
            terms: stored.terms,
            base_classifier: stored.base_classifier,
            procedure_classifier: stored.procedure_classifier,
            has_extended_features: false,
            has_encoder_features: false,
            has_networks: false,
        },
        networks: None,
        encoder: None,
        claim_classifiers: None,
        lexical_classifier: stored.lexical_classifier,
        triggers,
        salience_classifier: stored.salience_classifier,
        passes: stored.passes,
        threshold: stored.threshold,
        type_classifier: stored.type_classifier,
        direction_classifier: stored.direction_classifier,
        novelty_classifier: stored.novelty_classifier,
    })
}

fn decode_triggers(stored: StoredTriggers) -> TriggerModel {
    let StoredTriggers { rounds, forbids_overlap, reranker, negation_exempt_types } = stored;
    let rounds = rounds.into_iter().map(|(trigger_classifier, argument_classifier)| {
        AlternationRound { trigger_classifier, argument_classifier }
    });
    TriggerModel { rounds: rounds.collect(), forbids_overlap, reranker, negation_exempt_types }
}

/// Checks every count and range that scoring relies on.
fn validate_model(model: &RelationModel) -> Result<(), String> {
    let relation_type_count = model.config.types.relation_labels().len();
    let mut classifiers = vec![
        ("base", model.config.base_classifier.as_ref(), 2),
        ("procedure", model.config.procedure_classifier.as_ref(), 2),
        ("lexical", Some(&model.lexical_classifier), 2),
        ("re-ranking", model.triggers.reranker.as_ref(), 2),
        ("salience", Some(&model.salience_classifier), 2),
        ("type", model.type_classifier.as_ref(), relation_type_count),
        ("direction", model.direction_classifier.as_ref(), 2),
        ("novelty", model.novelty_classifier.as_ref(), 2),
    ];
    if let Some(ClaimClassifiers { claim, attribution, mechanism }) = &model.claim_classifiers {
        classifiers.push(("claim", Some(claim), Claim::ALL.len()));
        classifiers.push(("attribution", Some(attribution), 2));
        classifiers.push(("mechanism", Some(mechanism), MECHANISM_CLASSES.len()));
    }
    let encoder_class_count = model.encoder.as_ref().map(EmbeddingBag::class_count);
    if let Some(actual) = encoder_class_count.filter(|&actual| actual != relation_type_count.max(1))
    {
        return Err(format!("the encoder has {actual} classes, expected {relation_type_count}"));
    }
    if let Some(Networks { pair, relation_type, novelty }) = &model.networks {
        let actual = [pair, relation_type, novelty].map(DenseNetwork::class_count);
        let expected = [2, relation_type_count, 2];
        if actual != expected {
            return Err(format!("the networks have {actual:?} classes, expected {expected:?}"));
        }
        if model.encoder.is_none() {
            return Err("the model has networks but no encoder".to_owned());
        }
    }
    for round in &model.triggers.rounds {
        classifiers.push(("trigger", Some(&round.trigger_classifier), 2));
        classifiers.push(("argument", Some(&round.argument_classifier), 2));
    }
    for (name, classifier, expected) in classifiers {
        if let Some(actual) = classifier.map(MaxEnt::classes).filter(|&actual| actual != expected) {
            return Err(format!("the {name} classifier has {actual} classes, expected {expected}"));
        }
    }
    if let Some(pass) = model.passes.iter().position(|trees| !trees.has_valid_leaves()) {
        return Err(format!("a leaf value of pass {pass} is out of range"));
    }
    if !(0.0..=1.0).contains(&model.threshold) {
        return Err(format!("the threshold is {}, expected a value from 0 to 1", model.threshold));
    }
    Ok(())
}

//! Format version 2: a bincode [`Payload`], and the tables as sections that are read in place.
//!
//! | Section | Content |
//! |---|---|
//! | 0, 1 | The lexicon of corpus names, and their counts |
//! | 2, 3 | The lexicon of machine-labelled names, and the counts of the priors |
//! | 4, 5 | The feature and class vectors of the disease name embedding |

use genolit_core::{Blob, Kind, Model, ModelError, ModelFile};
use genolit_learn::calibration::Calibration;
use genolit_learn::conditional_logit::ConditionalLogit;
use genolit_learn::retrieval::Retriever;
use genolit_lexicon::Lexicon;
use genolit_maxent::MaxEnt;
use serde::{Deserialize, Serialize};

use super::v1::validate_species_classifier;
use crate::corpus_statistics::CorpusStatistics;
use crate::count_table::CountTable;
use crate::model::{Classifiers, LinkModel, SpeciesModel};
use crate::priors::{HeadingIndex, LinkPriors};
use crate::scorer::Scorer;

/// The order and types of the fields are the format.
#[derive(Serialize, Deserialize)]
struct Payload {
    rankers: Vec<(Kind, Scorer)>,
    species: StoredSpeciesModel,
    variant_gene_ranker: Option<ConditionalLogit>,
    calibrations: Vec<(Kind, Calibration)>,
    heading_ids: Vec<String>,
    topic_classifier: Option<MaxEnt>,
}

#[derive(Serialize, Deserialize)]
enum StoredSpeciesModel {
    BeforeGene(Option<MaxEnt>),
    AfterGroup(Option<Scorer>),
}

pub(super) fn encode(model: &LinkModel) -> Result<ModelFile, ModelError> {
    let Classifiers { rankers, species, variant_gene_ranker, calibrations } =
        model.classifiers.clone();
    let species = match species {
        SpeciesModel::BeforeGene(classifier) => StoredSpeciesModel::BeforeGene(classifier),
        SpeciesModel::AfterGroup(scorer) => StoredSpeciesModel::AfterGroup(scorer),
    };
    let CorpusStatistics { names, counts, priors } = &model.statistics;
    let heading_ids = priors.headings.ids.clone();
    let topic_classifier = priors.topic_classifier.clone();
    let payload = Payload {
        rankers,
        species,
        variant_gene_ranker,
        calibrations,
        heading_ids,
        topic_classifier,
    };
    let tables = [
        Blob::from(names.to_bytes("")?),
        counts.bytes.clone(),
        Blob::from(priors.names.to_bytes("")?),
        priors.counts.bytes.clone(),
    ];
    let sections = tables.into_iter().chain(priors.headings.retriever.sections());
    Ok(sections.fold(ModelFile::new(&payload)?, ModelFile::with_section))
}

pub(super) fn decode(file: &ModelFile) -> Result<LinkModel, ModelError> {
    let Payload {
        rankers,
        species,
        variant_gene_ranker,
        calibrations,
        heading_ids,
        topic_classifier,
    } = file.payload()?;
    let species = match species {
        StoredSpeciesModel::BeforeGene(classifier) => validate_species_classifier(classifier)?,
        StoredSpeciesModel::AfterGroup(scorer) => SpeciesModel::AfterGroup(scorer),
    };
    let retriever = Retriever::from_sections([file.section(4)?, file.section(5)?]);
    let priors = LinkPriors {
        names: Lexicon::from_bytes(file.section(2)?)?,
        counts: CountTable::new(file.section(3)?),
        headings: HeadingIndex { retriever, ids: heading_ids },
        topic_classifier,
    };
    let names = Lexicon::from_bytes(file.section(0)?)?;
    Ok(LinkModel {
        statistics: CorpusStatistics { names, counts: CountTable::new(file.section(1)?), priors },
        classifiers: Classifiers { rankers, species, variant_gene_ranker, calibrations },
    })
}

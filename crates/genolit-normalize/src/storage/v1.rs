//! Format version 1: a bincode [`Payload`], and the lexicon of corpus names in section 0.

use genolit_core::{Kind, Model, ModelError, ModelFile};
use genolit_learn::conditional_logit::ConditionalLogit;
use genolit_learn::mlp::Mlp;
use genolit_lexicon::Lexicon;
use genolit_maxent::{Feature, MaxEnt};
use serde::Deserialize;

use crate::corpus_statistics::CorpusStatistics;
use crate::count_table::CountTable;
use crate::model::{Classifiers, LinkModel, SpeciesModel};
use crate::priors::LinkPriors;
use crate::scorer::Scorer;

/// Human, mouse and other.
const SPECIES_CLASS_COUNT: usize = 3;

/// The order and types of the fields are the format.
#[derive(Deserialize)]
struct Payload {
    gene_ranker: Option<Mlp>,
    linear_rankers: Vec<(Kind, ConditionalLogit)>,
    species: Option<MaxEnt>,
    variant_gene_ranker: Option<ConditionalLogit>,
    /// The counts from the corpora and from the unlabelled papers.
    counts: Vec<(Feature, u16)>,
}

pub(super) fn decode(file: &ModelFile) -> Result<LinkModel, ModelError> {
    let Payload { gene_ranker, linear_rankers, species, variant_gene_ranker, counts } =
        file.payload()?;
    let linear = linear_rankers.into_iter().map(|(kind, ranker)| (kind, Scorer::Linear(ranker)));
    let gene_ranker = gene_ranker.map(|ranker| (Kind::Gene, Scorer::Network(ranker)));
    let classifiers = Classifiers {
        rankers: gene_ranker.into_iter().chain(linear).collect(),
        species: validate_species_classifier(species)?,
        variant_gene_ranker,
        calibrations: Vec::new(),
    };
    let counts = CountTable::default().extend(counts);
    let priors = LinkPriors { counts: counts.clone(), ..LinkPriors::default() };
    let names = Lexicon::from_bytes(file.section(0)?)?;
    Ok(LinkModel { statistics: CorpusStatistics { names, counts, priors }, classifiers })
}

pub(super) fn validate_species_classifier(
    classifier: Option<MaxEnt>,
) -> Result<SpeciesModel, ModelError> {
    match classifier.as_ref().map(MaxEnt::classes) {
        None | Some(SPECIES_CLASS_COUNT) => Ok(SpeciesModel::BeforeGene(classifier)),
        Some(class_count) => Err(ModelError::Invalid(format!(
            "species classifier: expected {SPECIES_CLASS_COUNT} classes, found {class_count}"
        ))),
    }
}

#[cfg(all(test, feature = "train"))]
mod tests {
    use genolit_maxent::{Examples, Features, Trainer};

    use super::*;

    #[test]
    fn rejects_a_species_classifier_with_the_wrong_class_count() {
        let mut examples = Examples::new(2);
        (0..2).for_each(|class| examples.push(&Features::new(), class));
        let classifier = Trainer::default().fit(&examples, |_| {}).unwrap();
        let error = validate_species_classifier(Some(classifier)).unwrap_err();
        assert!(error.to_string().ends_with("expected 3 classes, found 2"), "{error}");
    }
}

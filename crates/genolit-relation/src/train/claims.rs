//! Trains the classifiers of a statement's claim, attribution and mechanism.

use genolit_core::{Attribution, Document, Mechanism};
use genolit_maxent::{Examples, Features, MaxEnt};
use rayon::prelude::*;

use super::cross_validation::{FOLD_COUNT, cross_fit, fit_maxent};
use super::error::TrainError;
use crate::assertion::claim_features::{add_sentence_features, add_statement_features};
use crate::assertion::decision::AssertionRules;
use crate::assertion::learned::{MIN_FINDING_PROBABILITY, MIN_MECHANISM_PROBABILITY};
use crate::assertion::statements::{Claim, MECHANISM_CLASSES, Statement, list_implicit_statements};
use crate::candidates::set::{CandidateSet, EntityPair};
use crate::candidates::windows::split_into_windows;
use crate::features::extractor::FeatureExtractor;
use crate::model::{ClaimClassifiers, RelationModel, ScoringBuffers};

const L1: f64 = 0.15;
const CLAIM_L2: f64 = 30.0;
const ATTRIBUTION_L2: f64 = 12.0;
const MECHANISM_L2: f64 = 7.0;

/// What one sentence claims about two concepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClaimLabel {
    /// The index of the sentence in the document. It mentions one of the concepts, or both.
    pub sentence: usize,
    /// The index of any mention of each concept.
    pub mentions: [usize; 2],
    /// The claim.
    pub claim: Claim,
    /// The attribution of a finding.
    pub attribution: Option<Attribution>,
    /// The mechanism of a finding, if the sentence specifies one.
    pub mechanism: Option<Mechanism>,
}

/// The five-fold cross-validated predictions for one labelled statement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeldOutClaim {
    /// Its label.
    pub label: ClaimLabel,
    /// The probability that it is a finding.
    pub finding_probability: f32,
    /// Whether that probability reaches the threshold for findings.
    pub is_finding: bool,
    /// The predicted attribution.
    pub attribution: Attribution,
    /// The predicted mechanism.
    pub mechanism: Option<Mechanism>,
}

struct ClaimExample {
    label: ClaimLabel,
    features: Features,
    fold: usize,
}

impl RelationModel {
    /// Trains the classifiers that decide assertion, attribution and mechanism, in place of the rules.
    /// No score changes.
    ///
    /// Each of `documents` must have mentions, and the parses that the model requests. A label whose
    /// concepts are no candidate pair is skipped. Returns the held-out predictions for the others.
    pub fn fit_claims(
        &mut self,
        documents: &[(Document, Vec<ClaimLabel>)],
    ) -> Result<Vec<HeldOutClaim>, TrainError> {
        let examples: Vec<_> = (documents.par_iter().enumerate())
            .flat_map_iter(|(index, (document, labels))| {
                build_examples(self, document, labels, index % FOLD_COUNT)
            })
            .collect();
        let fit = |class_count, l2, get_class: &(dyn Fn(&ClaimLabel) -> Option<usize> + Sync)| {
            cross_fit(|held_out_fold| {
                let mut training_set = Examples::new(class_count);
                for example in examples.iter().filter(|example| Some(example.fold) != held_out_fold)
                {
                    if let Some(class) = get_class(&example.label) {
                        training_set.push(&example.features, class);
                    }
                }
                fit_maxent(&training_set, L1, l2)
            })
        };
        let claim = fit(Claim::ALL.len(), CLAIM_L2, &|label| Some(label.claim as usize))?;
        let attribution = fit(2, ATTRIBUTION_L2, &|label| {
            Some(usize::from(label.attribution? == Attribution::Cited))
        })?;
        let mechanism = fit(MECHANISM_CLASSES.len(), MECHANISM_L2, &|label| {
            let class = MECHANISM_CLASSES.iter().position(|&class| class == label.mechanism);
            class.filter(|_| label.claim == Claim::Finding)
        })?;
        let held_out = Vec::from_iter(examples.iter().map(|example| {
            let classifiers =
                [&claim, &attribution, &mechanism].map(|fitted| &fitted.by_fold[example.fold]);
            predict_held_out(classifiers, example)
        }));
        self.claim_classifiers = Some(ClaimClassifiers {
            claim: claim.full,
            attribution: attribution.full,
            mechanism: mechanism.full,
        });
        Ok(held_out)
    }
}

fn predict_held_out(
    [claim, attribution, mechanism]: [&MaxEnt; 3],
    ClaimExample { label, features, .. }: &ClaimExample,
) -> HeldOutClaim {
    let finding_probability = claim.probability(features, Claim::Finding as usize);
    let is_cited = attribution.probability(features, 1) > 0.5;
    let mut mechanisms = MECHANISM_CLASSES.into_iter().zip(mechanism.probabilities(features));
    HeldOutClaim {
        label: *label,
        finding_probability,
        is_finding: finding_probability >= MIN_FINDING_PROBABILITY,
        attribution: if is_cited { Attribution::Cited } else { Attribution::Own },
        mechanism: mechanisms
            .find(|entry| entry.1 >= MIN_MECHANISM_PROBABILITY)
            .and_then(|entry| entry.0),
    }
}

fn build_examples(
    model: &RelationModel,
    document: &Document,
    labels: &[ClaimLabel],
    fold: usize,
) -> Vec<ClaimExample> {
    let (config, mut examples) = (&model.config, Vec::new());
    let (index, rules) = (config.build_index(document), AssertionRules::new(config, document));
    let (mut set, mut extractor, mut buffers) =
        <(CandidateSet, FeatureExtractor, ScoringBuffers)>::default();
    for window in split_into_windows(&index, config.level) {
        let labels = labels.iter().filter(|label| window.sentences.contains(&label.sentence));
        if labels.clone().next().is_none() {
            continue;
        }
        extractor.load_window(config, &index, &window, &mut set);
        if set.pairs.is_empty() {
            continue;
        }
        model.score_candidates(&mut set, &mut buffers);
        for &label in labels {
            let Some((pair, statement)) = find_statement(&set, &label) else { continue };
            let mut features = Features::new();
            let analysis = extractor.analyze_sentence(config, document, &set, label.sentence);
            let summary = &mut add_sentence_features(&analysis.graph, &mut features);
            add_statement_features(
                &rules,
                (analysis, summary),
                &set,
                pair,
                statement,
                &mut features,
            );
            examples.push(ClaimExample { label, features, fold });
        }
    }
    examples
}

/// Finds the pair that `label` is about, and its best statement in the label's sentence.
fn find_statement<'a>(
    set: &'a CandidateSet,
    label: &ClaimLabel,
) -> Option<(&'a EntityPair, Statement)> {
    let [left, right] = label.mentions.map(|source_index| {
        let index = set.mentions.iter().position(|mention| mention.source_index == source_index)?;
        Some(set.entity_by_mention[index])
    });
    let pair = &set.pairs[set.find_pair(left?, right?)?];
    let explicit = pair.mention_pairs.iter().map(|&index| Statement::Explicit(index));
    let mut statements = explicit.chain(list_implicit_statements(set, pair));
    Some((pair, statements.find(|statement| statement.get_sentence(set) == label.sentence)?))
}

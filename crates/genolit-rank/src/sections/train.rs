//! Learns the CRF from structured abstracts, whose headings it is not shown.

use std::collections::BTreeMap;

use genolit_core::{Document, Section};
use genolit_maxent::{Chain, Crf, Features, OnlineTrainer, Sequences};

use super::features::Reader;
use super::outline::{Line, Outline};
use super::{Headings, LABELS, ROLES, Row, SectionModel, WEIGHT_STEP, key};
use crate::Error;

/// The most features that a model keeps. Their table then stays in the processor's cache.
const MAX_FEATURES: usize = 52_000;
const MIN_COUNT: usize = 6;
const DROPOUT: f32 = 0.5;
const RATE: f32 = 0.04;
/// A small corpus is gone through several times in each pass, to make up this many abstracts.
const FEWEST_PER_PASS: usize = 2000;
/// One abstract in this many is also learned without its methods, as most unstructured ones are
/// written.
const WITHOUT_METHODS: usize = 6;

impl SectionModel {
    /// How often [`train`](Self::train) reports progress.
    pub const PASSES: usize = 8;

    /// Learns from segmented abstracts in which `headings` give every sentence a role.
    pub fn train(
        documents: &[Document],
        headings: Headings,
        mut progress: impl FnMut(),
    ) -> Result<Self, Error> {
        let mut sequences = Sequences::new(Chain::constrained(LABELS, may_follow));
        let mut scratch = Default::default();
        for (index, doc) in documents.iter().enumerate() {
            let mut lines = Outline::new(doc, &headings).summary;
            push(doc, &lines, &mut scratch, &mut sequences);
            if index % WITHOUT_METHODS == 0 {
                lines.retain(|line| line.role != Some(Section::Methods));
                push(doc, &lines, &mut scratch, &mut sequences);
            }
        }
        if sequences.is_empty() {
            return Err(Error::NoSections);
        }
        sequences.drop_rare_features(MIN_COUNT.min(sequences.len() / MIN_COUNT))?;
        let trainer = OnlineTrainer::default().passes(Self::PASSES).dropout(DROPOUT).rate(RATE);
        let order = (0..sequences.len()).cycle().take(sequences.len().max(FEWEST_PER_PASS));
        let crf = trainer.fit_crf(&sequences, order, |_| progress())?;
        Ok(Self::new(headings, strongest_rows(&crf).into_iter().collect(), crf.chain().clone()))
    }
}

/// A section goes on only after its own first sentence, and opens only after another section.
fn may_follow(from: Option<usize>, to: Option<usize>) -> bool {
    to.is_none_or(|to| from.is_some_and(|from| from / 2 == to / 2) == (to % 2 == 1))
}

fn push(doc: &Document, lines: &[Line], scratch: &mut (Reader, Features), out: &mut Sequences) {
    let role = |line: &Line| ROLES.iter().position(|&role| Some(role) == line.role);
    let Some(roles) = lines.iter().map(role).collect::<Option<Vec<_>>>() else { return };
    if roles.iter().all(|&role| role == roles[0]) {
        return;
    }
    let (reader, features) = scratch;
    reader.start(doc);
    for (at, &role) in roles.iter().enumerate() {
        reader.read(doc, lines, at, features);
        out.push_item(features, &[2 * role + usize::from(at > 0 && roles[at - 1] == role)]);
    }
    out.end_sequence(1.0);
}

fn strongest_rows(crf: &Crf) -> BTreeMap<u32, Row> {
    let weights = crf.weights();
    let quantize = |&feature| {
        let row = weights.row(feature)?;
        let mean = row.iter().sum::<f32>() / LABELS as f32;
        let row: Row = std::array::from_fn(|at| ((row[at] - mean) / WEIGHT_STEP).round() as i8);
        Some((key(feature), row))
    };
    let mut rows: Vec<_> = weights.features().iter().filter_map(quantize).collect();
    rows.sort_by_cached_key(|(_, row)| -row.iter().map(|&it| i32::from(it).pow(2)).sum::<i32>());
    rows.into_iter().take(MAX_FEATURES).rev().collect()
}

//! The role of each sentence in a paper's argument.

mod features;
mod headings;
mod outline;
#[cfg(feature = "train")]
mod train;

use std::fmt;

use genolit_core::{Document, Format, Model, ModelError, ModelFile, Pool, Section, SectionTagger};
use genolit_maxent::{Chain, Directory, Feature, Features, Lattice};
pub use headings::Headings;
use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use self::features::Reader;
use self::outline::{Line, Outline};

/// In the order of their labels in stored models.
const ROLES: [Section; 5] = [
    Section::Background,
    Section::Objective,
    Section::Methods,
    Section::Results,
    Section::Conclusions,
];
/// Each role has one label for a section's first sentence, and the next for the others.
const LABELS: usize = 2 * ROLES.len();
/// Weights are stored as multiples of this.
const WEIGHT_STEP: f32 = 0.02;

type Row = [i8; LABELS];

/// Gives sentences their roles: by the authors' headings where there are any, and otherwise, in an
/// abstract, by a CRF.
pub struct SectionModel {
    headings: Headings,
    /// Sorted by key.
    rows: Vec<(u32, Row)>,
    directory: Directory,
    chain: Chain,
    scratch: Pool<(Reader, Features, Lattice)>,
}

impl fmt::Debug for SectionModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SectionModel")
            .field("feature_count", &self.rows.len())
            .finish_non_exhaustive()
    }
}

impl SectionModel {
    fn new(headings: Headings, rows: Vec<(u32, Row)>, chain: Chain) -> Self {
        let directory = Directory::new(rows.iter().map(|&(key, _)| widened(key)));
        Self { headings, rows, directory, chain, scratch: Pool::default() }
    }

    /// The headings that it knows.
    pub fn headings(&self) -> &Headings {
        &self.headings
    }

    /// Gives an abstract's sentences the likeliest roles that agree with its headings.
    fn decode_abstract(&self, doc: &Document, lines: &[Line], roles: &mut [Option<Section>]) {
        self.scratch.with(|(reader, features, lattice)| {
            lattice.reset(lines.len(), LABELS);
            reader.start(doc);
            for (position, line) in lines.iter().enumerate() {
                let scores = lattice.scores_mut(position);
                if let Some(role) = line.role {
                    let ruled_out = (0..LABELS).filter(|label| ROLES[label / 2] != role);
                    ruled_out.for_each(|label| scores[label] = Lattice::IMPOSSIBLE);
                } else {
                    reader.read(doc, lines, position, features);
                    self.score(features, scores);
                }
            }
            for (line, label) in lines.iter().zip(self.chain.viterbi(lattice)) {
                roles[line.sentence] = line.role.or(Some(ROLES[label / 2]));
            }
        });
    }

    fn score(&self, features: &Features, scores: &mut [f32]) {
        let sums = sum_rows(&self.directory, &self.rows, features);
        scores.iter_mut().zip(sums).for_each(|(score, sum)| *score = sum as f32 * WEIGHT_STEP);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn sum_rows(directory: &Directory, rows: &[(u32, Row)], features: &Features) -> [i32; LABELS] {
    let mut sums = [0; LABELS];
    let get_key = |&(feature, _): &(Feature, f32)| widened(key(feature));
    directory.for_each_row(features.entries(), get_key, rows, |_, &(_, row)| {
        let previous = sums;
        sums = std::array::from_fn(|label| previous[label] + i32::from(row[label]));
    });
    sums
}

/// Half of a feature's hash tells it from the few others that a model keeps.
fn key(feature: Feature) -> u32 {
    feature.bits() as u32
}

fn widened(key: u32) -> u64 {
    u64::from(key) << u32::BITS | u64::from(key)
}

impl SectionTagger for SectionModel {
    fn sections(&self, doc: &Document) -> Vec<Option<Section>> {
        let Outline { mut roles, summary } = Outline::new(doc, &self.headings);
        if summary.iter().any(|line| line.role.is_none()) {
            self.decode_abstract(doc, &summary, &mut roles);
        }
        roles
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    headings: Headings,
    chain: Chain,
}

const KEY_BYTES: usize = size_of::<u32>();

impl Model for SectionModel {
    const FORMAT: Format = Format { kind: "sections", version: 1 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        let pack = |(key, row): &(u32, Row)| {
            key.to_le_bytes().into_iter().chain(row.map(i8::cast_unsigned))
        };
        let rows: Vec<u8> = self.rows.iter().flat_map(pack).collect();
        let stored = Stored { headings: self.headings.clone(), chain: self.chain.clone() };
        Ok(ModelFile::new(&stored)?.with_section(rows))
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        let (Stored { headings, chain }, rows) = match file.version() {
            1 => (file.payload()?, file.section(0)?),
            other => return Err(Self::FORMAT.reject_version(other)),
        };
        let (rows, rest) = rows.as_chunks::<{ KEY_BYTES + LABELS }>();
        if chain.labels() != LABELS || !rest.is_empty() {
            return Err(ModelError::Invalid("the weights do not fit the five roles".into()));
        }
        let unpack = |&[a, b, c, d, row @ ..]: &[u8; KEY_BYTES + LABELS]| {
            (u32::from_le_bytes([a, b, c, d]), row.map(u8::cast_signed))
        };
        Ok(Self::new(headings, rows.iter().map(unpack).collect(), chain))
    }
}

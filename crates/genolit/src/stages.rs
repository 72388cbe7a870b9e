//! The file names, options and loaders of the standard stages, for using one stage alone.

pub mod cohorts;
pub mod curation;
pub mod linking;
pub mod mentions;
pub mod ranking;
pub mod relations;
mod selection;
pub mod syntax;

use genolit_core::LabelMap;

pub use self::selection::StageGroup;
use crate::Error;
pub use crate::models::file_names::PHENOTYPES_FILE;

/// The options of the standard stages.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Keep each document's own mentions, so that no recognizer or linker runs.
    pub given_mentions: bool,
    /// Replacements for the labels of given mentions.
    pub label_map: LabelMap,
    /// The documents' ids are not PubMed ids, so none is looked up among retractions.
    pub own_ids: bool,
    /// Parse every sentence, and not only those that a stage reads.
    pub parse_all: bool,
    /// Run only the standard stages of these groups, and those that they need. Empty runs all.
    pub stages: Vec<StageGroup>,
    /// The options of entity linking.
    pub linking: linking::LinkingOptions,
    /// The options of relation extraction.
    pub relations: relations::RelationOptions,
}

impl Settings {
    /// Rejects a value that is out of range, or that would have no effect beside the others.
    pub fn validate(&self) -> Result<(), Error> {
        if self.given_mentions && !self.linking.citations.is_empty() {
            return Err(Error::Setting("gene2pubmed has no effect on given mentions"));
        }
        if !self.given_mentions && !self.label_map.is_empty() {
            return Err(Error::Setting("a label map applies only to given mentions"));
        }
        self.relations.validate()
    }
}

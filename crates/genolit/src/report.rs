//! Assembles the page in which curators review. Needs the `report` feature.
//!
//! ```
//! use genolit::report::{Paper, ReportBuilder};
//! use genolit::{Models, Pipeline, Settings};
//!
//! let paper = Pipeline::pretrained()?.run("Germline mutations in MLH1 cause Lynch syndrome.")?;
//! let mut builder = ReportBuilder::new("Lynch syndrome", &Models::built_in(), &Settings::default())?;
//! builder.add_paper(Paper::new(&paper))?;
//! assert!(builder.build()?.to_html().starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use genolit_core::DocumentError;
use genolit_index::{Index, Query};
use genolit_lexicon::Lexicon;
use genolit_rank::InputPreparer;
pub use genolit_report::*;

use crate::stages::linking;
use crate::stages::ranking::RETRACTIONS;
use crate::{Models, Settings, map_batches};

/// Why a report could not be assembled.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// No paper was added.
    #[error("there is no document to report on")]
    Empty,
    /// The papers exceed [`MAX_PACKED_BYTES`].
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The index could not be searched.
    #[error(transparent)]
    Index(#[from] genolit_index::Error),
}

/// Collects papers into a [`Report`] with the retractions and vocabularies of a pipeline.
#[derive(Debug)]
pub struct ReportBuilder {
    report: Report,
    title: String,
    standard_lexicon: Lexicon,
    user_lexicon: Lexicon,
    min_score: Option<f32>,
}

impl ReportBuilder {
    /// Of `settings`, it reads `own_ids`, the user's vocabularies and the relations' `min_score`.
    pub fn new(
        title: impl Into<String>,
        models: &Models,
        settings: &Settings,
    ) -> Result<Self, crate::Error> {
        let report = match settings.own_ids {
            true => Report::default(),
            false => Report::default().with_pubmed_ids(models.load(RETRACTIONS)?),
        };
        Ok(Self {
            report,
            title: title.into(),
            standard_lexicon: linking::lexicon(models)?,
            user_lexicon: settings.linking.vocabulary.clone(),
            min_score: settings.relations.min_score,
        })
    }

    /// Adds a record or a deletion.
    pub fn add_paper(&mut self, paper: Paper) -> Result<(), TooLarge> {
        self.report.add(paper)
    }

    /// Adds the papers of `index` that match `query`, packing them in parallel, and appends the
    /// query's filters to the title. A paper that cannot be read goes to `on_error`.
    pub fn add_matches(
        &mut self,
        index: &mut Index,
        query: &Query,
        mut on_error: impl FnMut(DocumentError),
    ) -> Result<(), ReportError> {
        self.title.extend(query.describe_filters().iter().flat_map(|filter| ["; ", filter]));
        let preparer = InputPreparer::new(false, self.min_score);
        let pack_document = |mut document| {
            preparer.normalize_document(&mut document, true);
            Ok(Paper::new(&document))
        };
        let results = index.search(query)?;
        Ok(map_batches(
            results.iter_documents().map(|result| result.map_err(DocumentError::new)),
            |batch| batch.into_iter().map(pack_document).collect(),
            |result| result.map_err(&mut on_error).map_or(Ok(()), |paper| self.add_paper(paper)),
        )?)
    }

    /// Returns the report. It fails without a paper, so that an empty page replaces no earlier one.
    pub fn build(self) -> Result<Report, ReportError> {
        if self.report.tally().papers == 0 {
            return Err(ReportError::Empty);
        }
        let vocabulary = Vocabulary::new(&self.standard_lexicon, &self.user_lexicon);
        Ok(self.report.with_title(self.title).with_vocabulary(vocabulary))
    }
}

//! A search as a user types it.

/// Names, ids and words that a paper must all match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchRequest {
    /// Variants in any spelling.
    pub variants: Vec<String>,
    /// Genes by symbol, name or id. A human gene includes its orthologs.
    pub genes: Vec<String>,
    /// Diseases by name or id, with their subtypes.
    pub diseases: Vec<String>,
    /// Human Phenotype Ontology terms by name or id, with their subtypes.
    pub phenotypes: Vec<String>,
    /// Words, and phrases in double quotes.
    pub texts: Vec<String>,
}

impl SearchRequest {
    /// Adds to [`Self::variants`].
    #[must_use]
    pub fn with_variant(mut self, variant: impl Into<String>) -> Self {
        self.variants.push(variant.into());
        self
    }

    /// Adds to [`Self::genes`].
    #[must_use]
    pub fn with_gene(mut self, gene: impl Into<String>) -> Self {
        self.genes.push(gene.into());
        self
    }

    /// Adds to [`Self::diseases`].
    #[must_use]
    pub fn with_disease(mut self, disease: impl Into<String>) -> Self {
        self.diseases.push(disease.into());
        self
    }

    /// Adds to [`Self::phenotypes`].
    #[must_use]
    pub fn with_phenotype(mut self, phenotype: impl Into<String>) -> Self {
        self.phenotypes.push(phenotype.into());
        self
    }

    /// Adds to [`Self::texts`].
    #[must_use]
    pub fn with_text(mut self, text: impl Into<String>) -> Self {
        self.texts.push(text.into());
        self
    }

    /// Whether it has no filter.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Why a name could not be resolved to ids.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResolveError {
    /// A name is unknown or ambiguous. The error lists the candidates.
    #[error(transparent)]
    Name(#[from] genolit_rank::Error),
    /// A variant or text is invalid, or a filter is too long.
    #[error("{0}")]
    InvalidQuery(String),
    /// A model could not be loaded.
    #[error(transparent)]
    Models(#[from] crate::Error),
    /// The index could not be read.
    #[error(transparent)]
    Index(genolit_index::Error),
}

impl From<genolit_index::Error> for ResolveError {
    fn from(error: genolit_index::Error) -> Self {
        match error {
            genolit_index::Error::InvalidQuery(message) => Self::InvalidQuery(message),
            other => Self::Index(other),
        }
    }
}

impl ResolveError {
    /// Whether the query is at fault, and not a file.
    pub fn is_usage_error(&self) -> bool {
        matches!(self, Self::Name(_) | Self::InvalidQuery(_))
    }
}

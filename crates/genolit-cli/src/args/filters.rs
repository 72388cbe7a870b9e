//! The options that select papers from an index.

use genolit::index::SearchRequest;

/// The clap id of the group of all these options.
pub const FILTER_GROUP: &str = "filters";

#[derive(clap::Args)]
#[group(id = FILTER_GROUP, multiple = true)]
pub struct FilterArgs {
    /// Papers with this variant in any spelling: rs1801133, 'MTHFR C677T', 'factor V Leiden'
    #[arg(long, value_name = "VARIANT")]
    variant: Vec<String>,
    /// Papers with this gene or, for a human gene, a non-human ortholog
    #[arg(long, value_name = "NAME|ID")]
    gene: Vec<String>,
    /// Papers with this disease or a subtype
    #[arg(long, value_name = "NAME|ID")]
    disease: Vec<String>,
    /// Papers with this HPO term or a subtype
    #[arg(long, value_name = "NAME|ID")]
    phenotype: Vec<String>,
    /// Papers with all these words and "quoted phrases"
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    text: Vec<String>,
}

impl FilterArgs {
    pub fn to_request(&self) -> SearchRequest {
        let mut request = SearchRequest::default();
        request.variants = self.variant.clone();
        request.genes = self.gene.clone();
        request.diseases = self.disease.clone();
        request.phenotypes = self.phenotype.clone();
        request.texts = self.text.clone();
        request
    }
}

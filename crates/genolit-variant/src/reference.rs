//! Human reference data: genes, transcripts, proteins and known variants.

mod alleles;
pub(crate) mod catalog;
mod column;
pub(crate) mod comparison;
mod compilation;
mod indels;
pub(crate) mod sequences;
pub(crate) mod transcript;

use std::sync::{Arc, LazyLock};

pub use self::catalog::Catalog;
pub use self::comparison::Fit;
pub use self::compilation::Observation;
pub use self::sequences::{
    Gene, GeneRecord, Protein, ProteinStatus, Sequences, get_chromosome_accession,
};
pub use self::transcript::Transcript;

type Tables = (Sequences, Catalog);

/// The tables against which variants are checked and identified. Clones share them, and the
/// default is empty.
#[derive(Clone, Debug)]
pub struct Reference(Arc<LazyLock<Tables, Box<dyn FnOnce() -> Tables + Send>>>);

impl Reference {
    /// Combines `sequences` with a `catalog` that was compiled against them.
    pub fn new(sequences: Sequences, catalog: Catalog) -> Self {
        Self::from_loader(move || (sequences, catalog))
    }

    /// Returns the built-in tables. They are read in place, and not before their first use.
    #[cfg(feature = "built-in")]
    pub fn built_in() -> Self {
        use genolit_core::{Blob, Model};
        static BUILT_IN: LazyLock<Reference> = LazyLock::new(|| {
            Reference::from_loader(|| {
                let sequences =
                    Sequences::from_bytes(Blob::from_verified(genolit_models_sequences::SEQUENCES));
                let catalog =
                    Catalog::from_bytes(Blob::from_verified(genolit_models_variants::CATALOG));
                (
                    sequences.expect("the built-in sequences are valid"),
                    catalog.expect("the built-in catalog is valid"),
                )
            })
        });
        BUILT_IN.clone()
    }

    fn from_loader(load: impl FnOnce() -> Tables + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(load))))
    }

    /// The genes, transcripts and proteins.
    pub fn sequences(&self) -> &Sequences {
        &LazyLock::force(&self.0).0
    }

    /// The known variants.
    pub fn catalog(&self) -> &Catalog {
        &LazyLock::force(&self.0).1
    }

    /// Returns the gene with an `id` such as `NCBIGene:673` or `673`. A gene of another species is
    /// not in the tables.
    pub fn find_gene(&self, id: &str) -> Option<Gene<'_>> {
        self.sequences().get_gene(id.strip_prefix("NCBIGene:").unwrap_or(id).parse().ok()?)
    }
}

impl Default for Reference {
    fn default() -> Self {
        Self::from_loader(Tables::default)
    }
}

#[cfg(all(test, feature = "built-in"))]
mod checksum_tests {
    use genolit_core::Model;

    use super::*;

    #[test]
    fn the_built_in_tables_match_their_checksums() {
        assert!(Sequences::from_bytes(genolit_models_sequences::SEQUENCES).is_ok());
        assert!(Catalog::from_bytes(genolit_models_variants::CATALOG).is_ok());
    }
}

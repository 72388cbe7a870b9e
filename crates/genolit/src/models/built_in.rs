//! The files that each cargo feature compiles into the program.

use super::file_names;

/// The name and content of each file, by data crate.
pub(super) static FILES: &[&[(&str, &[u8])]] = &[
    #[cfg(feature = "linking")]
    genolit_models_lexicon::FILES,
    #[cfg(feature = "linking")]
    genolit_models_linking::FILES,
    #[cfg(feature = "linking")]
    genolit_models_organisms::FILES,
    #[cfg(feature = "linking")]
    genolit_models_synonyms::FILES,
    #[cfg(feature = "mentions")]
    genolit_models_mentions::FILES,
    #[cfg(feature = "phenotypes")]
    genolit_models_phenotypes::FILES,
    #[cfg(feature = "cohorts")]
    genolit_models_cohorts::FILES,
    #[cfg(feature = "ranking")]
    genolit_models_ranking::FILES,
    #[cfg(feature = "relations")]
    genolit_models_relations::FILES,
    #[cfg(feature = "syntax")]
    genolit_models_syntax::FILES,
];

/// The file names when every feature is on.
pub(super) const NAMES: &[&str] = &[
    file_names::GENES_FILE,
    file_names::TERMS_FILE,
    file_names::ORGANISMS_FILE,
    file_names::SYNONYMS_FILE,
    file_names::LINKER_FILE,
    file_names::GENERAL_FILE,
    file_names::PHENOTYPES_FILE,
    file_names::GAZETTEER_FILE,
    file_names::SECTIONS,
    file_names::RANKER,
    file_names::RETRACTIONS,
    file_names::HIERARCHY,
    file_names::RELATIONS,
    file_names::PARSER,
    file_names::CLUSTERS,
];

#[cfg(all(test, feature = "built-in"))]
mod tests {
    use std::collections::BTreeSet;

    use genolit_core::{Format, ModelError, ModelFile};

    use super::*;

    #[test]
    fn every_built_in_file_matches_its_checksum() {
        for &(name, bytes) in FILES.iter().copied().flatten() {
            // The kind is compared only after the checksum.
            let result = ModelFile::open(bytes, Format { kind: "", version: 1 });
            assert!(matches!(result, Err(ModelError::WrongKind { .. })), "{name}");
        }
    }

    #[test]
    fn lists_the_name_of_every_built_in_file() {
        let actual: BTreeSet<_> = FILES.iter().copied().flatten().map(|&(name, _)| name).collect();
        assert_eq!(actual, NAMES.iter().copied().collect());
    }
}

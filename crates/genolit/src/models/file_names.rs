//! The names of the model files. `stages` re-exports each beside the stage that reads it.

/// The file of the ontology that phenotypes are linked to.
pub const PHENOTYPES_FILE: &str = "phenotypes.model";
/// The file of the standard genes and gene families.
pub const GENES_FILE: &str = "genes.lexicon";
/// The file of the standard diseases, phenotypes, chemicals, organisms and cell lines.
pub const TERMS_FILE: &str = "terms.lexicon";
/// The file of the rat, zebrafish, fly and yeast genes and of taxa, which only the linker reads.
pub const ORGANISMS_FILE: &str = "organisms.lexicon";
/// The file of the further synonyms, chemicals and cell lines, which only the linker reads.
pub const SYNONYMS_FILE: &str = "synonyms.lexicon";
/// The file of the learned linker. Without one, the published method links.
pub const LINKER_FILE: &str = "linking.model";
/// The file of the human genes, transcripts and proteins.
pub const SEQUENCES_FILE: &str = "sequences.model";
/// The file of the known variants.
pub const VARIANTS_FILE: &str = "variants.model";
/// The file of the general model, which the variant grammar and the phenotype matcher follow.
pub const GENERAL_FILE: &str = "general-mentions.model";
/// The file of a model trained on a user's corpus. It takes the place of the general one.
pub const OWN_FILE: &str = "mentions.model";
/// The file of the names of places and body parts.
pub const GAZETTEER_FILE: &str = "gazetteer.model";
/// The file name of the section model.
pub const SECTIONS: &str = "sections.model";
/// The file name of the key-gene ranker.
pub const RANKER: &str = "ranker.model";
/// The file name of the [`Retractions`](genolit_rank::Retractions) that rankings leave out.
pub const RETRACTIONS: &str = "retractions.model";
/// The file name of the disease [`Hierarchy`](genolit_rank::Hierarchy).
pub const HIERARCHY: &str = "hierarchy.model";
/// The file name of the relation model.
pub const RELATIONS: &str = "relations.model";
/// The file name of the corrections that were learned from reviews.
pub const REVIEWS: &str = "reviews.model";
/// The file name of a curator's corrections and decisions, which apply to their own papers.
pub const CURATION: &str = "curation.model";
/// The file name of the parser's model.
pub const PARSER: &str = "syntax.model";
/// The file name of the word clusters, which other stages are trained with.
pub const CLUSTERS: &str = "clusters.model";

//! Tunable rules that override or constrain the species classifier.

use genolit_core::Span;
use genolit_lexicon::Case;

use super::classifier::{OTHER_CLASS, get_class};
use super::mentions::{MODEL_ORGANISMS, OPENING_SENTENCE_COUNT, SpeciesMentions};
use crate::candidates::Vocabularies;
use crate::ids::{HUMAN, MOUSE, UNKNOWN_TAXON};
use crate::names::Name;
use crate::text::spans::{get_text, is_in_title};

/// Bounds the work in a long sentence.
const MAX_SENTENCE_TOKENS: usize = 200;
/// A sentence with one of these words and a disease states the cause of a hereditary disease.
const MUTATION_CUES: &[&str] = &[
    "mutation",
    "mutations",
    "Mutations",
    "mutated",
    "expansion",
    "variants",
    "deficiency",
    "gene",
];
const DISEASE_CUES: &[&str] = &[
    "cause",
    "causes",
    "caused",
    "due",
    "disease",
    "disorder",
    "syndrome",
    "inherited",
    "diseases",
    "disorders",
    "syndromes",
];
const HUMAN_CUE_CLASSES: [&str; 3] = ["clinic", "heredity", "human-line"];
const MOUSE_CUE_CLASSES: [&str; 2] = ["strain", "mouse-line"];
/// Cue classes that imply a species which the text does not name.
const IMPLICIT_SPECIES_CUE_CLASSES: [&str; 4] = ["clinic", "human-line", "mouse-line", "mammal"];

/// Whether the document, or the spelling of `name`, has any evidence for mouse.
pub(super) fn has_mouse_evidence(species: &SpeciesMentions, name: &Name) -> bool {
    let (symbol, case) = (name.symbol(), Case::of(name.symbol()));
    species.has_taxon(MOUSE)
        || species.has_cue(&MOUSE_CUE_CLASSES)
        || !species.has_cue(&HUMAN_CUE_CLASSES) && case != Case::Upper
        || case == Case::Title && symbol.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether the sentence of `gene` mentions humans and no other species.
pub(crate) fn is_in_human_sentence(species: &SpeciesMentions, gene: Span) -> bool {
    let mut taxa = species.list_sentence_taxa(gene);
    taxa.next() == Some(HUMAN) && taxa.all(|taxon| taxon == HUMAN)
}

/// Whether `gene` is in an opening sentence on a hereditary disease. Such a sentence is about
/// humans even in a paper on mice, unless it names a species or has a rodent's spelling of `gene`.
/// A feature input.
pub(crate) fn is_in_hereditary_disease_opening(species: &SpeciesMentions, gene: Span) -> bool {
    let doc = species.doc;
    let index = doc.sentence_at(gene).filter(|&index| index < OPENING_SENTENCE_COUNT);
    let Some(index) = index else { return false };
    let sentence = doc.sentences()[index].span;
    let words =
        doc.tokens_in(sentence).take(MAX_SENTENCE_TOKENS).map(|token| doc.token_text(token));
    let has_cue = |cues: &[&str]| words.clone().any(|word| cues.contains(&word));
    let name = get_text(doc, gene);
    !is_in_title(doc, gene)
        && (Case::of(name) == Case::Upper || name.contains(' '))
        && species.list_sentence_taxa(gene).next().is_none()
        && *species.is_hereditary_opening[index].get_or_init(|| {
            has_cue(MUTATION_CUES)
                && (has_cue(DISEASE_CUES)
                    || species.diseases.iter().any(|&span| sentence.contains(span)))
        })
}

/// Returns the taxon that the classifier's "other" class denotes in this document.
pub(super) fn select_other_taxon(species: &SpeciesMentions, vocabularies: &Vocabularies) -> u32 {
    let mut taxa = species.taxa().filter(|&taxon| get_class(taxon) == OTHER_CLASS);
    let studied = taxa.clone().find(|&taxon| is_studied(vocabularies, taxon));
    studied.or_else(|| taxa.next()).unwrap_or(UNKNOWN_TAXON)
}

/// In a document that mentions neither human nor mouse, returns the studied species in the
/// sentence of `gene`, or else the one that is the document's topic.
pub(crate) fn find_exclusive_taxon(
    species: &SpeciesMentions,
    vocabularies: &Vocabularies,
    gene: Span,
) -> Option<u32> {
    if species.taxa().any(|taxon| get_class(taxon) != OTHER_CLASS) {
        return None;
    }
    let is_topic = |&&(taxon, count): &&(u32, usize)| {
        let first = species.mentions[0];
        (count > 1 || first.taxon == taxon && species.doc.sentence_at(first.span) == Some(0))
            && !species.has_cue(&IMPLICIT_SPECIES_CUE_CLASSES)
    };
    let topics = species.counts.iter().filter(is_topic).map(|&(taxon, _)| taxon);
    species.list_sentence_taxa(gene).chain(topics).find(|&taxon| is_studied(vocabularies, taxon))
}

fn is_studied(vocabularies: &Vocabularies, taxon: u32) -> bool {
    MODEL_ORGANISMS.contains(&taxon) || vocabularies.has_genes_of(taxon)
}

//! The species that a document's genes may belong to. A feature input.

use super::mentions::SpeciesMentions;
use crate::ids::{FLY, HUMAN, MOUSE, RAT, YEAST, ZEBRAFISH};
use crate::text::stems::StemSet;

/// Only this many of the most frequently mentioned taxa are considered.
const MAX_MENTIONED_TAXA: usize = 4;
/// Words that show a species even if the recognizer finds no mention of it.
const TAXON_CUES: [(u32, &[&str]); 3] = [
    (ZEBRAFISH, &["zebrafish", "danio", "morphant", "morphants"]),
    (FLY, &["drosophila", "flies", "imaginal"]),
    (YEAST, &["cerevisiae", "saccharomyces"]),
];

/// Returns the mammals that papers often leave unnamed, then the mentioned and the cued taxa.
pub(crate) fn list_possible_taxa(species: &SpeciesMentions, stems: &StemSet) -> Vec<u32> {
    let cued = TAXON_CUES.iter().filter(|(_, words)| words.iter().any(|word| stems.contains(word)));
    let mut taxa = vec![HUMAN, MOUSE, RAT];
    for taxon in species.taxa().take(MAX_MENTIONED_TAXA).chain(cued.map(|&(taxon, _)| taxon)) {
        if !taxa.contains(&taxon) {
            taxa.push(taxon);
        }
    }
    taxa
}

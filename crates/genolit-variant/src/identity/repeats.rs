//! Identifies a tandem repeat by its gene and its motif.

use crate::cues::words;
use crate::grammar::{is_base, parse_counted_motif};
use crate::reference::transcript::reverse_complement;

/// The motifs as papers usually write them, with the NCBI Gene ids of their disease loci.
#[rustfmt::skip]
const CONVENTIONAL_MOTIFS: [(&str, &[u32]); 14] = [
    // HTT, AR, ATN1, ATXN1, ATXN2, ATXN3, ATXN7, CACNA1A, PPP2R2B, TBP
    ("CAG", &[3064, 367, 1822, 6310, 6311, 4287, 6314, 773, 5521, 6908]),
    // DMPK, ATXN8OS, JPH3, TCF4
    ("CTG", &[1760, 6315, 57338, 6925]),
    // FMR1, LRP12, GIPC1
    ("CGG", &[2332, 29967, 10755]),
    // FXN, FGF14
    ("GAA", &[2395, 2259]),
    // NOTCH2NLC
    ("GGC", &[100996717]),
    // AFF2
    ("CCG", &[2334]),
    // PABPN1
    ("GCG", &[8106]),
    // CNBP
    ("CCTG", &[7555]),
    // RFC1
    ("AAGGG", &[5981]),
    // ATXN10
    ("ATTCT", &[25814]),
    // BEAN1
    ("TGGAA", &[146227]),
    // SAMD12, STARD7, MARCHF6
    ("TTTCA", &[401474, 56910, 10299]),
    // C9orf72
    ("GGGGCC", &[203228]),
    // NOP56
    ("GGCCTG", &[10528]),
];

/// Returns the motif in the `text` of a repeat, such as "(CAG)n" or "G4C2 expansion".
pub(super) fn extract_motif(text: &str) -> Option<String> {
    let word = words(text).next()?;
    let is_sequence = word.len() > 1 && word.as_bytes().iter().all(is_base);
    is_sequence.then(|| word.to_owned()).or_else(|| parse_counted_motif(word))
}

/// Returns the least rotation of `motif` on either strand.
fn canonicalize_motif(motif: &str) -> String {
    let strands = [motif.to_owned(), reverse_complement(motif)];
    let rotations = strands.iter().flat_map(|strand| {
        (0..strand.len()).map(|start| [&strand[start..], &strand[..start]].concat())
    });
    rotations.min().unwrap_or_default()
}

fn list_equivalent_rows(motif: &str) -> impl Iterator<Item = (&'static str, &'static [u32])> {
    // Each rotation of a motif lies within two copies of it.
    let (len, strands) = (motif.len(), [motif.repeat(2), reverse_complement(motif).repeat(2)]);
    let is_equivalent = move |other: &str| {
        other.len() == len && strands.iter().any(|strand| strand.contains(other))
    };
    CONVENTIONAL_MOTIFS.into_iter().filter(move |row| is_equivalent(row.0))
}

/// Returns one spelling for all rotations of `motif` on both strands, such as `CAG[n]`.
pub(super) fn format_repeat(motif: &str, gene_id: Option<u32>) -> String {
    let rows = Vec::from_iter(list_equivalent_rows(motif));
    let own_row = rows.iter().find(|row| gene_id.is_some_and(|id| row.1.contains(&id)));
    let motif =
        own_row.or(rows.first()).map_or_else(|| canonicalize_motif(motif), |row| row.0.into());
    format!("{motif}[n]")
}

/// Returns the ids of the genes in which an expansion of `motif` causes a disease.
pub(super) fn list_repeat_genes(motif: &str) -> Vec<u32> {
    list_equivalent_rows(motif).flat_map(|row| row.1).copied().collect()
}

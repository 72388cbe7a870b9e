//! Database id prefixes and taxon numbers.

use genolit_lexicon::{Entry, Lexicon};

pub(crate) const MESH_PREFIX: &str = "MESH:";
const GENE_PREFIX: &str = "NCBIGene:";

pub(crate) const HUMAN: u32 = 9606;
pub(crate) const MOUSE: u32 = 10090;
pub(crate) const RAT: u32 = 10116;
pub(crate) const ZEBRAFISH: u32 = 7955;
pub(crate) const FLY: u32 = 7227;
/// The reference strain of baker's yeast.
pub(crate) const YEAST: u32 = 559292;
/// A species that the text does not name, or that is in no vocabulary.
pub(crate) const UNKNOWN_TAXON: u32 = 0;

/// Whether `taxon` is an invertebrate model organism, a fungus or a plant. Their gene names
/// coincide with unrelated human ones, and with ordinary words.
pub(crate) fn is_distant_taxon(taxon: u32) -> bool {
    const WORM: u32 = 6239;
    const FISSION_YEAST: u32 = 4896;
    const CRESS: u32 = 3702;
    matches!(taxon, FLY | YEAST | WORM | FISSION_YEAST | CRESS)
}

/// Whether papers use the gene names of `taxon` for its orthologs too, and without naming it.
pub(crate) fn is_default_taxon(taxon: u32) -> bool {
    matches!(taxon, HUMAN | MOUSE | RAT)
}

/// Returns the number of an NCBI Gene `id`.
pub(crate) fn parse_gene_number(id: &str) -> Option<u32> {
    id.strip_prefix(GENE_PREFIX)?.parse().ok()
}

/// Whether `id` is one of `gene_numbers`, which are in ascending order.
pub(crate) fn contains_gene(gene_numbers: &[u32], id: &str) -> bool {
    !gene_numbers.is_empty()
        && parse_gene_number(id).is_some_and(|number| gene_numbers.binary_search(&number).is_ok())
}

pub(crate) fn find_gene(lexicon: &Lexicon, gene_number: u32) -> Option<Entry<'_>> {
    lexicon.find(&format!("{GENE_PREFIX}{gene_number}"))
}

/// Returns the taxon under which NCBI Gene lists the genes that papers attribute to `taxon`: for a
/// genus its model species, and for baker's yeast the reference strain.
pub(crate) fn get_gene_taxon(taxon: u32) -> u32 {
    match taxon {
        9605 => HUMAN,
        10088 | 10095 => MOUSE,
        10114 | 10117 | 10118 => RAT,
        7954 => ZEBRAFISH,
        7215 => FLY,
        4930 | 4932 => YEAST,
        _ => taxon,
    }
}

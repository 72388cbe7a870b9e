//! Formats variant ids and GRCh38 names.

use crate::reference::catalog::Entry;
use crate::reference::sequences::MITOCHONDRIAL_GENOME;
use crate::{
    Coordinates, Fit, Gene, NucleotideVariant, ProteinEdit, ProteinVariant, Reference, Variant,
    parse,
};

/// Returns the id of a change in current numbering.
///
/// Many papers give only the protein change, so that is the id wherever it is specific: for a
/// missense, nonsense or in-frame change. Unrelated DNA changes share a frameshift or `p.Met1?`.
pub(super) fn format_change_id(
    gene: Gene,
    dna: Option<&NucleotideVariant>,
    protein: Option<&ProteinVariant>,
) -> Option<String> {
    let is_specific = |protein: &&ProteinVariant| {
        use ProteinEdit::*;
        let is_vague = matches!(protein.edit, Unchanged | Unknown | ShortFrameshift)
            || protein.first.position == 1;
        dna.is_none_or(|dna| !is_vague && dna.compute_length_change().is_some_and(|n| n % 3 == 0))
    };
    match protein.filter(is_specific) {
        Some(protein) => Some(format!("{}:p.{protein}", gene.symbol())),
        None => dna.map(|dna| format_dna_id(gene, dna)),
    }
}

pub(super) fn format_dna_id(gene: Gene, dna: &NucleotideVariant) -> String {
    if gene.is_mitochondrial() { format!("m.{dna}") } else { format!("{}:c.{dna}", gene.symbol()) }
}

/// Returns the id of a catalog `entry`. Its rs number stands in for an unconfirmed numbering.
pub(super) fn format_entry_id(reference: &Reference, entry: &Entry) -> Option<String> {
    if let Some(number) = entry.rs_number.filter(|_| entry.is_default && !entry.is_confirmed) {
        return Some(Variant::RsNumber(number.into()).to_string());
    }
    let gene = reference.sequences().get_gene(entry.gene_id)?;
    format_change_id(gene, entry.dna.as_ref(), entry.protein.as_ref())
}

/// Returns the CURIE of an allele with the variant id `id`, such as `hgvs:NP_002515.1:p.Gly12Asp`.
/// It names the change in `id` if that is on a MANE Select sequence of `gene`, and else the DNA
/// change of the allele's catalog `entry`.
pub(super) fn format_allele_curie(gene: Gene, id: &str, entry: Option<&Entry>) -> Option<String> {
    let format_curie = |change: &str| {
        let variant = parse(change).filter(|variant| gene.compare(variant) >= Fit::Plausible)?;
        let accession = match change.split_once('.')?.0 {
            "p" if gene.has_mane_protein() => gene.format_protein_accession()?,
            "c" => gene.format_transcript_accession()?,
            "m" => MITOCHONDRIAL_GENOME.into(),
            _ => return None,
        };
        (variant.hgvs()? == change).then(|| format!("hgvs:{accession}:{change}"))
    };
    let change = id.strip_prefix(gene.symbol()).and_then(|it| it.strip_prefix(':')).unwrap_or(id);
    let dna = entry.filter(|entry| entry.is_on_mane).and_then(|entry| entry.dna.as_ref());
    format_curie(change).or_else(|| format_curie(&format!("c.{}", dna?)))
}

/// Returns the GRCh38 name of a change on the MANE Select transcript of `gene`.
pub(super) fn format_genomic(gene: Gene, dna: &NucleotideVariant) -> Option<String> {
    let genomic = match gene.is_mitochondrial() {
        true => NucleotideVariant { coordinates: Some(Coordinates::Mitochondrial), ..dna.clone() },
        false => {
            // The 3′ rule applies along the forward strand.
            let transcript = gene.get_transcript()?;
            let shifted = gene.shift_dna_indel(dna, transcript.is_reverse());
            transcript.convert_to_genomic(shifted.as_ref().unwrap_or(dna))?
        }
    };
    Some(format!("{}:{}", gene.chromosome()?, Variant::Nucleotide(genomic).hgvs()?))
}

/// Returns `HLA-DRB1*04:01` for the `locus` "DRB1" and the `allele` "0401".
pub(super) fn format_star_allele(locus: &str, allele: &str, gene: Option<Gene>) -> String {
    let locus = locus.strip_suffix('w').unwrap_or(locus);
    let is_class_two =
        ["DRB", "DQA", "DQB", "DPA", "DPB"].iter().any(|stem| locus.starts_with(stem));
    let prefix = if is_class_two { "HLA-" } else { "" };
    if !is_class_two && !locus.starts_with("HLA-") {
        let symbol = gene.map(Gene::symbol).filter(|symbol| symbol.ends_with(locus));
        return format!("{}*{allele}", symbol.unwrap_or(locus));
    }
    // Before 2010 the two-digit fields of an HLA allele had no separator.
    let is_undelimited =
        allele.len().is_multiple_of(2) && allele.bytes().all(|b| b.is_ascii_digit());
    let field_len = if is_undelimited { 2 } else { allele.len().max(1) };
    let fields = allele.as_bytes().chunks(field_len).map(String::from_utf8_lossy);
    format!("{prefix}{locus}*{}", Vec::from_iter(fields).join(":"))
}

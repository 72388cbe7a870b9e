//! Splits the names that the sources give one rs number into alleles.
//!
//! The sources mix current and legacy numbering, other isoforms, exchanged alleles and errors. The
//! names that fit the reference at the best-supported codon define the alleles. Any other name is
//! an alias of the allele with the same bases or residues, or is dropped.

use std::cmp::Reverse;
use std::mem::discriminant;

use super::catalog::{Entry, format_key};
use super::comparison::{Fit, list_causal_substitutions};
use super::sequences::Gene;
use super::transcript::complement_base;
use crate::value::MAX_CODON_DISTANCE;
use crate::{Coordinates, NucleotideVariant, ProteinVariant, Variant};

/// An uncurated anchor needs one in this many of the rs number's occurrences.
const MAX_ANCHOR_RARITY: u32 = 20;
/// A rarer name with both another position and exchanged residues is taken for an error.
const MIN_DISTANT_SWAP_COUNT: u32 = 5;
/// A name of a pathogenic allele that does not fit the reference needs one in this many of the
/// occurrences of the allele's most frequent name at the same level. A rarer one is a misprint or
/// another variant.
const MAX_ALIAS_RARITY: u32 = 20;
/// The fraction of the occurrences that makes one of several alleles the default.
const MIN_DEFAULT_FRACTION: f64 = 0.8;

/// One name of an rs number in one gene.
#[derive(Clone, Debug)]
pub(super) struct Spelling<'a> {
    pub gene: Gene<'a>,
    pub variant: Variant,
    pub count: u32,
    pub weight: u32,
    /// Whether a curated source gives it in current numbering.
    pub is_curated: bool,
    pub is_pathogenic: bool,
}

impl<'a> Spelling<'a> {
    pub fn new(gene: Gene<'a>, variant: Variant) -> Self {
        Self { gene, variant, count: 0, weight: 0, is_curated: false, is_pathogenic: false }
    }
}

/// An entry with the indices of its spellings.
pub(super) struct Allele {
    pub entry: Entry,
    pub members: Vec<usize>,
}

/// A spelling that fits the reference.
struct Anchor<'a> {
    index: usize,
    spelling: &'a Spelling<'a>,
    /// The spelling with the reference residue first.
    variant: Variant,
    codon: i64,
}

impl<'a> Anchor<'a> {
    fn new(index: usize, spelling: &'a Spelling<'a>) -> Option<Self> {
        let Spelling { gene, variant, is_curated, .. } = spelling;
        let min_fit = if *is_curated { Fit::Unknown } else { Fit::Plausible };
        let swapped = variant.as_protein().and_then(ProteinVariant::swap_residues);
        let mut readings = [variant.clone()].into_iter().chain(swapped.map(Variant::Protein));
        let variant = readings.find(|reading| gene.compare(reading) >= min_fit)?;
        let codon = match &variant {
            Variant::Protein(protein) => protein.first.position,
            Variant::Nucleotide(dna) if dna.coordinates != Some(Coordinates::Genomic) => {
                dna.location.get_ends()?[0].compute_codon()
            }
            _ => return None,
        };
        Some(Self { index, spelling, variant, codon })
    }

    fn is_near(&self, other: &Self) -> bool {
        let is_indel = |anchor: &Self| match &anchor.variant {
            Variant::Nucleotide(dna) => dna.get_substitution().is_none(),
            variant => variant.as_protein().is_some_and(|p| p.get_substitution().is_none()),
        };
        let max_distance = if is_indel(self) || is_indel(other) { MAX_CODON_DISTANCE } else { 0 };
        self.spelling.gene == other.spelling.gene
            && (self.codon - other.codon).abs() <= max_distance
    }
}

/// Returns the alleles of `spellings`, which are sorted by descending count.
pub(super) fn split_alleles(spellings: &[Spelling]) -> Vec<Allele> {
    let anchors = spellings.iter().enumerate();
    let anchors = Vec::from_iter(anchors.filter_map(|(index, name)| Anchor::new(index, name)));
    let mut alleles = Vec::new();
    let mut anchors = select_site(&anchors, spellings);
    // Protein changes come first, so that each DNA change finds the one that it causes.
    anchors
        .sort_by_key(|anchor| (anchor.variant.as_protein().is_none(), !anchor.spelling.is_curated));
    anchors.iter().for_each(|anchor| add_anchor(&mut alleles, anchor));
    let count_occurrences =
        |allele: &Allele| allele.members.iter().map(|&index| spellings[index].count).sum::<u32>();
    alleles.sort_by_key(|allele| Reverse(count_occurrences(allele)));
    for (index, spelling) in spellings.iter().enumerate() {
        if anchors.iter().all(|anchor| anchor.index != index) {
            add_alias(&mut alleles, index, spelling, !anchors.is_empty());
        }
    }
    for allele in &mut alleles {
        allele.entry.is_pathogenic = allele.members.iter().any(|&it| spellings[it].is_pathogenic);
        drop_rare_aliases(allele, spellings);
    }
    let total = f64::from(alleles.iter().map(count_occurrences).sum::<u32>());
    for allele in &mut alleles {
        allele.entry.is_default =
            f64::from(count_occurrences(allele)) >= MIN_DEFAULT_FRACTION * total;
        let Entry { dna, protein, is_confirmed, .. } = &mut allele.entry;
        if let Some(dna) = dna.as_ref().filter(|_| *is_confirmed && protein.is_none())
            && let [consequence] = &spellings[allele.members[0]].gene.translate(dna)[..]
        {
            *protein = Some(consequence.clone());
        }
    }
    alleles
}

/// Applies [`MAX_ALIAS_RARITY`].
fn drop_rare_aliases(Allele { entry, members }: &mut Allele, spellings: &[Spelling]) {
    let current_keys = entry.format_keys();
    let all_members = members.clone();
    members.retain(|&index| {
        let Spelling { variant, count, is_pathogenic, .. } = &spellings[index];
        let names = all_members.iter().map(|&member| &spellings[member]);
        let mut peers = names.filter(|name| discriminant(&name.variant) == discriminant(variant));
        !entry.is_pathogenic
            || *is_pathogenic
            || current_keys.contains(&format_key(variant))
            || peers.all(|peer| peer.count <= MAX_ALIAS_RARITY * count)
    });
}

/// Returns the anchors at the best-supported codon.
fn select_site<'a>(anchors: &'a [Anchor<'a>], spellings: &[Spelling]) -> Vec<&'a Anchor<'a>> {
    let max_count = spellings.first().map_or(0, |spelling| spelling.count);
    let sites = anchors.iter().rev().filter_map(|center| {
        let site = Vec::from_iter(anchors.iter().filter(|anchor| anchor.is_near(center)));
        let mut proteins = site.iter().filter_map(|anchor| anchor.variant.as_protein());
        let has_protein = proteins.clone().next().is_some();
        let has_pair = proteins.any(|protein| {
            let mut changes = site.iter().filter_map(|anchor| anchor.variant.as_nucleotide());
            changes.any(|dna| dna.agrees_with(protein))
        });
        let is_curated = site.iter().any(|anchor| anchor.spelling.is_curated);
        let count: u32 = site.iter().map(|anchor| anchor.spelling.count).sum();
        let is_supported = is_curated || has_pair || count * MAX_ANCHOR_RARITY >= max_count;
        is_supported.then_some(((is_curated, has_pair, has_protein, count), site))
    });
    sites.max_by_key(|&(support, _)| support).map(|(_, site)| site).unwrap_or_default()
}

fn add_anchor(alleles: &mut Vec<Allele>, anchor: &Anchor) {
    let Spelling { gene, is_curated, .. } = *anchor.spelling;
    let (dna, protein) = (anchor.variant.as_nucleotide(), anchor.variant.as_protein());
    let protein = protein.map(ProteinVariant::shorten);
    let is_same = |allele: &Allele| match (dna, &allele.entry.dna, &allele.entry.protein) {
        (Some(dna), Some(known), _) => {
            is_shifted_indel(dna, known)
                || dna.location == known.location && has_same_bases(dna, known)
        }
        (Some(dna), None, known) => known.as_ref().is_some_and(|known| dna.agrees_with(known)),
        (None, _, known) => *known == protein,
    };
    let index = alleles.iter().position(is_same).unwrap_or_else(|| {
        let entry = Entry { gene_id: gene.id(), protein: protein.clone(), ..Entry::default() };
        alleles.push(Allele { entry, members: Vec::new() });
        alleles.len() - 1
    });
    let Allele { entry, members } = &mut alleles[index];
    members.push(anchor.index);
    entry.is_confirmed |= is_curated || protein.is_some();
    // A DNA change that agrees with another isoform's protein has that isoform's numbering.
    entry.is_on_mane |=
        dna.is_some() && (is_curated || entry.is_confirmed && gene.has_mane_protein());
    // HGVS names the most 3′ of equivalent indels.
    let get_start = |dna: &NucleotideVariant| Some(dna.location.get_ends()?[0].number);
    if let Some(dna) = dna
        && entry.dna.as_ref().is_none_or(|known| get_start(known) < get_start(dna))
    {
        entry.dna = Some(dna.clone());
    }
}

fn is_shifted_indel(left: &NucleotideVariant, right: &NucleotideVariant) -> bool {
    let gain = left.compute_length_change();
    gain.is_some_and(|gain| gain != 0) && gain == right.compute_length_change()
}

/// Adds the spelling at `index` to the allele that it is an alias of. Without anchors, a spelling
/// that contradicts no allele joins the first, and a third base at one position is a new allele.
fn add_alias(alleles: &mut Vec<Allele>, index: usize, spelling: &Spelling, has_anchors: bool) {
    let Spelling { gene, variant, .. } = spelling;
    let switched = variant.switch_level();
    let is_misread = |allele: &Allele| {
        let protein = allele.entry.protein.as_ref().map(|protein| protein.first);
        protein.is_some() && protein == switched.as_ref().and_then(|p| Some(p.as_protein()?.first))
    };
    if alleles.iter().any(is_misread) {
        return;
    }
    let dna = variant.as_nucleotide().filter(|dna| dna.coordinates != Some(Coordinates::Genomic));
    let is_third_base =
        alleles.iter().filter_map(|allele| allele.entry.dna.as_ref()).any(|known| {
            dna.is_some_and(|dna| {
                dna.location == known.location && dna.get_substitution().is_some()
            })
        });
    let matching = alleles.iter().position(|allele| is_alias(&allele.entry, spelling));
    let is_confirmed = alleles.iter().any(|allele| allele.entry.is_confirmed);
    match matching.or((!is_confirmed && !is_third_base && !alleles.is_empty()).then_some(0)) {
        Some(allele_index) => alleles[allele_index].members.push(index),
        None if has_anchors && is_confirmed => {}
        None => {
            let entry = Entry { gene_id: gene.id(), dna: dna.cloned(), ..Entry::default() };
            alleles.push(Allele { entry, members: vec![index] });
        }
    }
}

/// Whether the spelling makes the change of `entry`, apart from position, strand and direction.
fn is_alias(entry: &Entry, Spelling { variant, count, .. }: &Spelling) -> bool {
    let can_cause = |dna: &NucleotideVariant, protein: &ProteinVariant| match dna.get_substitution()
    {
        Some(_) => {
            list_causal_substitutions(protein).iter().any(|cause| has_same_bases(cause, dna))
        }
        None => dna.has_consequence_type(protein),
    };
    match (variant, &entry.dna, &entry.protein) {
        (Variant::Nucleotide(dna), Some(known), _) => has_same_bases(dna, known),
        (Variant::Nucleotide(dna), None, Some(known)) => can_cause(dna, known),
        (Variant::Protein(protein), _, Some(known)) => {
            let aligned = protein.shorten().shift(known.first.position - protein.first.position);
            let may_be_swapped = aligned.first == protein.first || *count >= MIN_DISTANT_SWAP_COUNT;
            aligned == *known || may_be_swapped && aligned.swap_residues().as_ref() == Some(known)
        }
        (Variant::Protein(protein), Some(known), None) => can_cause(known, protein),
        (Variant::StarAllele { .. }, ..) => true,
        _ => false,
    }
}

/// Whether both exchange the same two bases on either strand, or change the length alike.
fn has_same_bases(left: &NucleotideVariant, right: &NucleotideVariant) -> bool {
    let Some((bases, (old, new))) = left.get_substitution().zip(right.get_substitution()) else {
        return is_shifted_indel(left, right);
    };
    let (old_complement, new_complement) = (complement_base(old), complement_base(new));
    [(old, new), (new, old), (old_complement, new_complement), (new_complement, old_complement)]
        .contains(&bases)
}

//! Groups the mentions in a row that denote one variant: its DNA change, protein change and rs
//! number.

use genolit_core::{Document, Kind, Mention};

use crate::tables::notation::{Notation, get_change, get_hgvs};
use crate::tables::row::Row;

/// A frameshift or deletion may first show this many codons from its DNA change.
const MAX_CODON_DISTANCE: u32 = 12;
/// Two mentions in a cell with a longer gap between them are different variants.
const MAX_GAP_BYTES: usize = 40;

/// The mentions of one variant in a row.
pub(crate) struct VariantGroup {
    /// The index in the row of the cell with its first mention.
    pub(crate) cell_index: usize,
    pub(crate) members: Vec<usize>,
    /// The mention of its gene.
    pub(crate) gene: Option<usize>,
}

/// Returns the variants that start in `row`. Those of one list, such as "c.1A>G and c.5C>T", share
/// an inner vector.
pub(crate) fn group_row(doc: &Document, row: &Row, mentions: &[Mention]) -> Vec<Vec<VariantGroup>> {
    let mut lists: Vec<Vec<VariantGroup>> = Vec::new();
    for (cell_index, cell) in row.cells.iter().enumerate() {
        if !cell.block.has_variant || !row.is_first_row_of(cell) {
            continue;
        }
        let cell_groups = group_cell(doc, row, cell_index, mentions);
        let matches = |list: &&mut Vec<VariantGroup>| {
            list.len() == cell_groups.len()
                && list
                    .iter()
                    .zip(&cell_groups)
                    .all(|(left, right)| left.is_compatible(right, mentions))
        };
        match lists.iter_mut().rfind(matches) {
            Some(list) => list.iter_mut().zip(cell_groups).for_each(|(left, right)| {
                left.members.extend(right.members);
                left.gene = left.gene.or(right.gene);
            }),
            None => lists.push(cell_groups),
        }
    }
    lists
}

fn group_cell(
    doc: &Document,
    row: &Row,
    cell_index: usize,
    mentions: &[Mention],
) -> Vec<VariantGroup> {
    let cell = row.cells[cell_index];
    let (mut list, mut end): (Vec<VariantGroup>, _) = (Vec::new(), 0);
    for index in cell.block.mentions.clone().filter(|&index| mentions[index].is(Kind::Variant)) {
        let span = mentions[index].span;
        let gap =
            doc.text().get(std::mem::replace(&mut end, span.end)..span.start).unwrap_or_default();
        let group = VariantGroup {
            cell_index,
            members: vec![index],
            gene: row.find_gene(cell, index, mentions),
        };
        let is_same = |last: &&mut VariantGroup| {
            // "c.209+3A>T (IVS3+3A>T)" is one change in two numberings.
            let is_bracketed = gap.contains(['(', '[']) && !gap.contains([')', ']']);
            let is_alias =
                is_bracketed && Notation::from_mention(&mentions[index]) == Some(Notation::Dna);
            let is_listed = gap.contains(" and ") || gap.contains('+');
            let is_genotype = !is_bracketed
                && gap.contains(['/', ';'])
                && last.members.iter().take(Notation::ALL.len()).any(|&member| {
                    let [left, right] = [member, index].map(|index| &mentions[index]);
                    cannot_cause(left, right) || cannot_cause(right, left)
                });
            gap.len() <= MAX_GAP_BYTES
                && !is_listed
                && !is_genotype
                && (is_alias || last.is_compatible(&group, mentions))
        };
        match list.last_mut().filter(is_same) {
            Some(last) => last.members.push(index),
            None => list.push(group),
        }
    }
    list
}

impl VariantGroup {
    /// Returns its first mention in `notation`.
    pub(crate) fn find_mention<'a>(
        &self,
        notation: Notation,
        mentions: &'a [Mention],
    ) -> Option<&'a Mention> {
        self.members
            .iter()
            .map(|&index| &mentions[index])
            .find(|mention| Notation::from_mention(mention) == Some(notation))
    }

    /// Whether the two groups have disjoint notations, and agree on the gene and the codon.
    fn is_compatible(&self, other_group: &Self, mentions: &[Mention]) -> bool {
        let [own_mentions, other_mentions] = [self, other_group]
            .map(|group| Notation::ALL.map(|notation| group.find_mention(notation, mentions)));
        let has_notation =
            |by_notation: &[Option<&Mention>; 3]| by_notation.iter().any(Option::is_some);
        let is_complementary = own_mentions
            .iter()
            .zip(&other_mentions)
            .all(|(left, right)| left.is_none() || right.is_none());
        let [_, dna, protein] =
            std::array::from_fn(|notation| own_mentions[notation].or(other_mentions[notation]));
        let codons = dna.and_then(compute_codon).zip(protein.and_then(parse_position));
        let genes = self.gene.zip(other_group.gene);
        has_notation(&own_mentions)
            && has_notation(&other_mentions)
            && is_complementary
            && genes.is_none_or(|(left, right)| mentions[left].links == mentions[right].links)
            && codons.is_none_or(|(left, right)| left.abs_diff(right) <= MAX_CODON_DISTANCE)
    }
}

/// Whether `dna` is a DNA change and `protein` a protein change that does not result from it, as
/// for the two alleles of "c.1521+1G>A/F508del".
fn cannot_cause(dna: &Mention, protein: &Mention) -> bool {
    let notations = [dna, protein].map(Notation::from_mention);
    let changes = get_change(dna).zip(get_change(protein));
    let (Some((dna_change, protein_change)), [Some(Notation::Dna), Some(Notation::Protein)]) =
        (changes, notations)
    else {
        return false;
    };
    let has_any = |change: &str, parts: &[&str]| parts.iter().any(|part| change.contains(part));
    // A frameshift or a change of several residues may result from altered splicing.
    if has_any(protein_change, &["fs", "_", "?", "ext"]) {
        return false;
    }
    let is_protein_indel = has_any(protein_change, &["del", "dup", "ins"]);
    if has_any(dna_change, &["+", "-", "*", "IVS"]) {
        !dna_change.contains('_')
    } else if dna_change.contains('>') {
        // A legacy numbering omits the first methionine.
        let codons = compute_codon(dna).zip(parse_position(protein));
        is_protein_indel || codons.is_some_and(|(left, right)| left.abs_diff(right) > 1)
    } else {
        let is_missense = !is_protein_indel && !has_any(protein_change, &["Ter", "*"]);
        let keeps_length =
            dna_change.contains("del") == dna_change.contains("ins") && !dna_change.contains("dup");
        is_missense && !keeps_length
    }
}

/// Whether the two mentions are substitutions of one base or residue by different ones.
pub(crate) fn are_different_alleles(left: &Mention, right: &Mention) -> bool {
    fn split_substitution(mention: &Mention) -> Option<(&str, &str)> {
        let change = get_change(mention)?;
        let position_end = change.rfind(|character: char| character.is_ascii_digit())? + 1;
        let (position, allele) = change.split_at(position_end);
        let is_substitution = allele.len() == "G>A".len()
            && allele.starts_with(|first: char| first.is_ascii_uppercase());
        is_substitution.then_some((position, allele))
    }
    split_substitution(left).zip(split_substitution(right)).is_some_and(|(left, right)| {
        // "G>A" and "A>G" are one polymorphism.
        let has_same_reference = !left.1.contains('>') || left.1.get(..1) == right.1.get(..1);
        left.0 == right.0 && left.1 != right.1 && has_same_reference
    })
}

fn parse_position(mention: &Mention) -> Option<u32> {
    get_change(mention)?
        .split(|character: char| !character.is_ascii_digit())
        .find(|run| !run.is_empty())?
        .parse()
        .ok()
}

/// Returns the codon of a change in a coding sequence.
fn compute_codon(dna: &Mention) -> Option<u32> {
    let is_coding =
        get_hgvs(dna)?.strip_prefix("c.")?.starts_with(|first: char| first.is_ascii_digit());
    parse_position(dna).filter(|_| is_coding).map(|offset| offset.div_ceil(3))
}

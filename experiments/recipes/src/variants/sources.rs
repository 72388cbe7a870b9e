//! Reads the tables of variant names and rs numbers as observations.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use genolit::variant::{
    Coordinates, Fit, Gene, Observation, Sequences, Variant, get_chromosome_accession, parse,
};

use super::mining::Paper;
use super::{for_each_row, parse_rs_number, split_fields};
use crate::workshop::Workshop;

/// The count of each name in the table of well-known variants.
const WELL_KNOWN_COUNT: u32 = 200;

/// The weight of a row of ClinVar or UniProt, against the square root of a count in tmVar's output.
/// tmVar repeats one wrong lookup in every paper, so its counts are no independent evidence.
const CURATED_WEIGHT: u32 = 4;

fn observe(gene: Gene, rs_number: &str, variant: Variant, count: u32) -> Observation {
    let (gene_id, rs_number, names) = (gene.id(), parse_rs_number(rs_number), vec![variant]);
    Observation {
        gene_id,
        rs_number,
        names,
        count,
        weight: count.isqrt(),
        is_curated: false,
        is_pathogenic: false,
    }
}

fn observe_curated(gene: Gene, rs_number: &str, variant: Variant) -> Observation {
    Observation { weight: CURATED_WEIGHT, is_curated: true, ..observe(gene, rs_number, variant, 1) }
}

/// Reads tmVar's output on PubMed. A row lists every gene at the position of its rs number.
pub fn read_tmvar(workshop: &Workshop, sequences: &Sequences) -> Result<Vec<Observation>> {
    let mut observations = Vec::new();
    for_each_row(workshop, "reference/variant-rs.tsv.gz", |[name, rs_number, gene_ids, count]| {
        let (variant, count) = (parse_tmvar_name(name)?, count.parse().ok()?);
        let genes = gene_ids.split(',').filter_map(|id| sequences.get_gene(id.parse().ok()?));
        let mut genes = Vec::from_iter(genes);
        if genes.iter().any(|gene| gene.chromosome().is_some()) {
            genes.retain(|gene| gene.chromosome().is_some());
        }
        let is_match = |gene: &Gene| gene.compare(&variant) == Fit::Match;
        if matches!(variant, Variant::Protein(_)) && genes.iter().any(is_match) {
            genes.retain(is_match);
        }
        observations
            .extend(genes.iter().map(|&gene| observe(gene, rs_number, variant.clone(), count)));
        Some(())
    })?;
    Ok(observations)
}

/// Parses a name such as `p|SUB|V|600|E`. tmVar writes `c` wherever it knows no coordinate type.
pub fn parse_tmvar_name(name: &str) -> Option<Variant> {
    let fields = Vec::from_iter(name.split('|'));
    parse(&match fields[..] {
        ["p", "SUB", old, position, new] => format!("p.{old}{position}{new}"),
        ["p", "FS", old, position, ..] => format!("p.{old}{position}fs"),
        ["p", "DEL", position, old] => format!("p.{old}{position}del"),
        ["p", ..] => return None,
        [_, "SUB", old, position, new] => format!("{position}{old}>{new}"),
        [_, edit @ ("DEL" | "DUP" | "INS"), position, bases, ..] => {
            format!("{position}{}{bases}", edit.to_lowercase())
        }
        _ => return None,
    })
}

/// Reads ClinVar's substitutions and deletions. Its insertions are left out, since without the
/// nucleotide sequence they cannot be told from duplications.
pub fn read_clinvar(workshop: &Workshop, sequences: &Sequences) -> Result<Vec<Observation>> {
    let mut observations = Vec::new();
    for_each_row(workshop, "reference/clinvar-pathogenic-rs.tsv.gz", |fields| {
        let [_, chromosome, position, old, new, rs_number] = fields;
        let (chromosome, position) =
            (get_chromosome_accession(chromosome)?, position.parse().ok()?);
        let change = match old.strip_prefix(new) {
            Some(deleted) if new.len() == 1 => format!("{}del{deleted}", position + 1_i64),
            None if old.len() == 1 && new.len() == 1 => format!("{position}{old}>{new}"),
            _ => return None,
        };
        let genomic = parse(&format!("g.{change}"))?;
        let Variant::Nucleotide(dna) = &genomic else { return None };
        let genes = sequences.find_by_position(chromosome, position);
        let named = genes.iter().filter_map(|&gene| {
            if gene.is_mitochondrial() {
                return Some((0, observe_curated(gene, rs_number, parse(&format!("m.{change}"))?)));
            }
            let Some(transcript) = gene.get_transcript() else {
                return Some((MAX_SPLICE_DISTANCE, observe(gene, rs_number, genomic.clone(), 1)));
            };
            let coding = transcript.convert_to_coding(dna)?;
            let distance = transcript.map_from_chromosome(position as u32).offset.abs();
            Some((distance, observe_curated(gene, rs_number, Variant::Nucleotide(coding))))
        });
        let (_, observation) = named.min_by_key(|&(distance, _)| distance)?;
        observations.push(Observation { is_pathogenic: true, ..observation });
        Some(())
    })?;
    Ok(observations)
}

/// Of overlapping genes, one with an exon within this many bases precedes one without exon data.
const MAX_SPLICE_DISTANCE: i64 = 20;

pub fn read_uniprot(workshop: &Workshop, sequences: &Sequences) -> Result<Vec<Observation>> {
    let mut observations = Vec::new();
    for_each_row(workshop, "reference/uniprot-variants.tsv.gz", |fields| {
        let [_, gene_id, _, position, old, new, rs_number] = fields;
        let gene = sequences.get_gene(gene_id.parse().ok()?)?;
        let variant =
            parse(&format!("p.{old}{position}{new}")).filter(|_| rs_number.starts_with("rs"))?;
        let is_curated = gene.compare(&variant) == Fit::Match;
        observations.push(Observation { is_curated, ..observe_curated(gene, rs_number, variant) });
        Some(())
    })?;
    Ok(observations)
}

pub fn read_well_known(sequences: &Sequences) -> Result<Vec<Observation>> {
    let mut observations = Vec::new();
    for line in include_str!("well-known.tsv").lines().filter(|line| !line.starts_with('#')) {
        let [symbol, rs_number, current_names, other_names] = split_fields(line);
        let gene =
            sequences.find_by_symbol(symbol).with_context(|| format!("unknown gene {symbol}"))?;
        for (names, is_curated) in [(current_names, true), (other_names, false)] {
            for name in names.split_whitespace() {
                let variant = parse(name).with_context(|| format!("cannot parse {name}"))?;
                let is_valid = !is_curated || gene.compare(&variant) != Fit::Mismatch;
                ensure!(is_valid, "{symbol} {name} does not match the reference");
                let observation = observe(gene, rs_number, variant, WELL_KNOWN_COUNT);
                observations.push(Observation {
                    weight: WELL_KNOWN_COUNT,
                    is_curated,
                    ..observation
                });
            }
        }
    }
    Ok(observations)
}

/// tmVar files mitochondrial variants under nuclear genes. Drops those among `well_known`.
pub fn drop_mitochondrial_names(observations: &mut Vec<Observation>, well_known: &[Observation]) {
    let names = well_known.iter().flat_map(|observation| &observation.names).filter(|name| {
        matches!(name, Variant::Nucleotide(dna) if dna.coordinates == Some(Coordinates::Mitochondrial))
    });
    let changes: HashSet<_> = names.map(Variant::change).collect();
    observations.retain(|observation| !changes.contains(&observation.names[0].change()));
}

/// Drops tmVar's wrong lookups from its `observations`.
///
/// tmVar takes an rs number from the text, or else looks the name up as written, which fails if the
/// name does not match the reference: CFH Y402H, where the reference has His402. So such a name
/// loses an rs number that has no other name and that none of `papers` states, if tmVar has
/// repeatedly given it one that they do state.
pub fn drop_failed_lookups(
    observations: &mut Vec<Observation>,
    sequences: &Sequences,
    papers: &[Paper],
) {
    const MIN_STATED_COUNT: u32 = 3;
    let variants = papers.iter().flat_map(|paper| &paper.matches).flat_map(|it| &it.variant);
    let stated_numbers = HashSet::<_>::from_iter(variants.filter_map(|variant| match *variant {
        Variant::RsNumber(number) => u32::try_from(number).ok(),
        _ => None,
    }));
    let is_stated = |it: &Observation| it.rs_number.is_some_and(|it| stated_numbers.contains(&it));
    let get_key = |it: &Observation| (it.gene_id, it.names[0].clone());
    let stated = observations.iter().filter(|it| it.count >= MIN_STATED_COUNT && is_stated(it));
    let stated_names = HashSet::<_>::from_iter(stated.map(get_key));
    let mut name_counts = HashMap::<_, usize>::new();
    for observation in &*observations {
        *name_counts.entry((observation.gene_id, observation.rs_number)).or_default() += 1;
    }
    observations.retain(|observation| {
        let Observation { gene_id, rs_number, ref names, .. } = *observation;
        is_stated(observation)
            || name_counts[&(gene_id, rs_number)] > 1
            || !stated_names.contains(&get_key(observation))
            || sequences.get_gene(gene_id).is_some_and(|gene| {
                matches!(names[0], Variant::Protein(_)) && gene.compare(&names[0]) == Fit::Match
            })
    });
}

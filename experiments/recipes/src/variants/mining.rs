//! Mines aliases from names that stand side by side in papers, as in "c.665C>T (rs1801133)".

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::mem::discriminant;

use anyhow::Result;
use genolit::variant::{Fit, Found, Gene, Observation, Sequences, Variant, find};

use super::for_each_row;
use crate::workshop::Workshop;

const CORPORA: [&str; 3] = ["genetics", "other", "fulltext"];
/// The evaluation sets whose papers are left out.
const HELD_OUT: [&str; 2] = ["corpora/rs-numbers/dev.jsonl.gz", "corpora/rs-numbers/test.jsonl.gz"];
/// How many bytes before a variant its gene's symbol may start.
const MAX_SYMBOL_DISTANCE: usize = 60;
/// The same for a symbol whose protein the variant matches.
const MAX_MATCHING_SYMBOL_DISTANCE: usize = 300;

/// The weight of one paper's statement, on the scale of the other sources.
const PAPER_WEIGHT: u32 = 6;

/// `known` gives the genes of rs numbers. Each paper counts once for each set of names.
pub fn mine_aliases(
    workshop: &Workshop,
    sequences: &Sequences,
    known: &[Observation],
    papers: &[Paper],
) -> Result<Vec<Observation>> {
    let mut rs_genes: HashMap<u32, BTreeSet<u32>> = HashMap::new();
    for observation in known {
        if let Some(number) = observation.rs_number {
            rs_genes.entry(number).or_default().insert(observation.gene_id);
        }
    }
    let symbols = Symbols::read(workshop, sequences)?;
    let mut observations = Vec::new();
    for Paper { text, matches } in papers {
        let mut distinct = BTreeMap::new();
        for run in list_runs(text, matches) {
            if let Some(observation) = create_observation(text, run, &symbols, &rs_genes) {
                distinct.insert(format!("{observation:?}"), observation);
            }
        }
        observations.extend(distinct.into_values());
    }
    Ok(observations)
}

/// A paper's text with its variants.
pub struct Paper {
    pub text: String,
    pub matches: Vec<Found>,
}

/// Returns the distinct papers with several variants, without those of the evaluation sets.
pub fn read_unlabelled_papers(workshop: &Workshop) -> Result<Vec<Paper>> {
    let mut seen_ids = HashSet::new();
    for name in HELD_OUT {
        seen_ids.extend(read_papers(workshop, name)?.into_iter().map(|(id, _)| id));
    }
    let mut papers = Vec::new();
    for corpus in CORPORA {
        let texts = read_papers(workshop, &format!("unlabelled/{corpus}.jsonl.gz"))?.into_iter();
        let texts = texts.filter(|(id, _)| seen_ids.insert(id.clone()));
        let parsed = texts.map(|(_, text)| Paper { matches: find(&text), text });
        papers.extend(parsed.filter(|paper| paper.matches.len() > 1));
    }
    Ok(papers)
}

fn read_papers(workshop: &Workshop, name: &str) -> Result<Vec<(String, String)>> {
    let documents = genolit::formats::read_all(workshop.data.join(name))?;
    Ok(documents.iter().map(|doc| (doc.id().to_owned(), doc.text().to_owned())).collect())
}

/// Returns the runs of matches that are written as "A (B, C)", "(A, B)", "A/B" or "A B".
fn list_runs<'a>(text: &str, matches: &'a [Found]) -> Vec<&'a [Found]> {
    // A gap may have one label, as in "(SNP: rs1)" and "rs1 (MTHFR C677T)".
    let get_gap = |left: &Found, right: &Found| {
        let gap = text[left.span.end..right.span.start].trim_end_matches([' ', ':']);
        let unlabelled =
            gap.trim_end_matches(|last: char| last.is_ascii_uppercase() || last.is_ascii_digit());
        unlabelled.trim_end_matches("db").trim()
    };
    let chains =
        matches.chunk_by(|left, right| matches!(get_gap(left, right), "" | "," | ";" | "/" | "="));
    let (mut runs, mut start) = (Vec::new(), 0);
    for chain in chains {
        let (first, last) = (&chain[0], &chain[chain.len() - 1]);
        let is_closed = text[last.span.end..].trim_start().starts_with([')', ']', '}']);
        let is_opened = text[..first.span.start].trim_end().ends_with(['(', '[', '{']);
        let has_head = start > 0 && matches!(get_gap(&matches[start - 1], first), "(" | "[" | "{");
        let is_tight_pair =
            chain.len() == 2 && matches!(&text[first.span.end..last.span.start], " " | "/" | ":");
        if has_head {
            runs.push(&matches[start - 1..start + if is_closed { chain.len() } else { 1 }]);
        }
        if is_opened && is_closed && !has_head || is_tight_pair {
            runs.push(chain);
        }
        start += chain.len();
    }
    runs
}

fn create_observation(
    text: &str,
    run: &[Found],
    symbols: &Symbols,
    rs_genes: &HashMap<u32, BTreeSet<u32>>,
) -> Option<Observation> {
    let variants = Vec::from_iter(run.iter().filter_map(|found| found.variant.clone()));
    // Two names at one level are more often a list than aliases, unless one rs number has both.
    let level_count = variants.iter().map(discriminant).collect::<HashSet<_>>().len();
    let rs_count = variants.iter().filter(|name| matches!(name, Variant::RsNumber(_))).count();
    let max_repeated = usize::from(rs_count == 1);
    if variants.len() < 2 || level_count + max_repeated < variants.len() || rs_count > 1 {
        return None;
    }
    let rs_number = variants.iter().find_map(|variant| match *variant {
        Variant::RsNumber(number) => u32::try_from(number).ok(),
        _ => None,
    });
    // A star allele is a haplotype, so one of its variants is no alias of it.
    let is_change = |name: &Variant| matches!(name, Variant::Nucleotide(_) | Variant::Protein(_));
    let names = Vec::from_iter(variants.into_iter().filter(is_change));
    let protein = names.iter().find(|name| matches!(name, Variant::Protein(_)));
    let is_match = |gene: &Gene| protein.is_some_and(|protein| gene.compare(protein) == Fit::Match);
    let list_symbols =
        |distance| symbols.list_preceding_genes(text, run[run.len() - 1].span.start, distance);
    let gene = match rs_number.and_then(|number| rs_genes.get(&number)) {
        Some(ids) => {
            let genes = Vec::from_iter(ids.iter().filter_map(|&id| symbols.sequences.get_gene(id)));
            let mut symbols = list_symbols(MAX_MATCHING_SYMBOL_DISTANCE);
            symbols.find(|gene| genes.contains(gene)).or(genes.first().copied())?
        }
        None => list_symbols(MAX_MATCHING_SYMBOL_DISTANCE)
            .take(2)
            .find(is_match)
            .or_else(|| list_symbols(MAX_SYMBOL_DISTANCE).next().filter(|_| rs_number.is_some()))?,
    };
    let observation = Observation {
        gene_id: gene.id(),
        rs_number,
        names,
        count: 1,
        weight: PAPER_WEIGHT,
        is_curated: false,
        is_pathogenic: false,
    };
    (observation.names.len() + usize::from(rs_number.is_some()) > 1).then_some(observation)
}

/// The official symbols and the unambiguous aliases of the coding genes.
struct Symbols<'a> {
    sequences: &'a Sequences,
    /// The gene id of each alias in upper case and without hyphens, or `None` if it has several.
    aliases: HashMap<String, Option<u32>>,
}

impl<'a> Symbols<'a> {
    fn read(workshop: &Workshop, sequences: &'a Sequences) -> Result<Self> {
        let mut aliases = HashMap::new();
        for_each_row(workshop, "vocabularies/human.gene_info.gz", |[_, id, _, _, synonyms]| {
            let id = id.parse().ok()?;
            sequences.get_gene(id)?.chromosome()?;
            for alias in synonyms.split('|') {
                let owner =
                    aliases.entry(alias.replace('-', "").to_uppercase()).or_insert(Some(id));
                owner.take_if(|&mut owner| owner != id);
            }
            Some(())
        })?;
        Ok(Self { sequences, aliases })
    }

    /// Returns the genes that are named before `end` in `text`, the nearest first.
    fn list_preceding_genes(
        &self,
        text: &str,
        end: usize,
        max_distance: usize,
    ) -> impl Iterator<Item = Gene<'a>> {
        let window = &text[text.ceil_char_boundary(end.saturating_sub(max_distance))..end];
        let words = window.rsplit(|c: char| !c.is_alphanumeric() && c != '-');
        let is_symbol = |word: &&str| {
            word.len() > 2
                && word.bytes().take(2).all(|byte| byte.is_ascii_uppercase())
                && !word.starts_with("SNP")
        };
        words.map(|word| word.trim_matches('-')).filter(is_symbol).filter_map(|word| {
            let key = word.replace('-', "").to_uppercase();
            let official =
                [word, &key].into_iter().find_map(|name| self.sequences.find_by_symbol(name));
            let gene = official.or_else(|| self.sequences.get_gene((*self.aliases.get(&key)?)?))?;
            gene.chromosome().and(Some(gene))
        })
    }
}

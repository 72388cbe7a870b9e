//! Selects each gene's best-supported orthologs from HCOP's pairs.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use genolit::lexicon::Record;

use super::sources::read_table;
use crate::workshop::Workshop;

/// A pair with different symbols needs this many supporting databases.
const MIN_SUPPORT: u32 = 3;
/// Added to the support of a pair with the same symbol, which nomenclature committees reserve for
/// orthologs.
const SAME_SYMBOL_SUPPORT: u32 = 100;
/// Human, mouse and rat. The other species often have one gene for several human ones.
const MAMMALS: [u32; 3] = [9606, 10090, 10116];
/// For such a species' gene, a human gene with this fraction of the best support ties with the best.
const MIN_TIED_FRACTION: f32 = 0.75;
/// More tied orthologs than this are a family, and identify none of its members.
const MAX_TIES: usize = 4;

pub fn parse_gene_number(gene: &Record) -> Option<u32> {
    gene.id.strip_prefix("NCBIGene:")?.parse().ok()
}

fn is_mammalian(gene: &Record) -> bool {
    gene.taxon.is_some_and(|taxon| MAMMALS.contains(&taxon))
}

/// Sets the `orthologs` of `genes`, which include the human ones.
pub fn assign_orthologs(workshop: &Workshop, genes: &mut [Record]) -> Result<()> {
    let numbered = genes.iter().enumerate();
    let indices: HashMap<u32, usize> =
        numbered.filter_map(|(index, gene)| Some((parse_gene_number(gene)?, index))).collect();
    // For a gene's index and another taxon, the support and number of each ortholog.
    let mut pairs: BTreeMap<_, Vec<(u32, u32)>> = BTreeMap::new();
    for [human, _, other, _, support] in read_table(workshop, "vocabularies/orthologs.tsv.gz")? {
        let (human, other): (u32, u32) = (human.parse()?, other.parse()?);
        let Some((&human_index, &other_index)) = indices.get(&human).zip(indices.get(&other))
        else {
            continue;
        };
        let has_same_symbol =
            genes[human_index].name.eq_ignore_ascii_case(&genes[other_index].name);
        let support = support.parse::<u32>()? + SAME_SYMBOL_SUPPORT * u32::from(has_same_symbol);
        if support >= MIN_SUPPORT {
            let mut add = |index, partner_index: usize, support, number| {
                let key = (index, genes[partner_index].taxon);
                pairs.entry(key).or_default().push((support, number));
            };
            add(human_index, other_index, support, other);
            // Zebrafish sox9a and sox9b are both named after SOX9.
            let stem = genes[other_index].name.strip_suffix(['a', 'b']);
            let is_duplicate = !is_mammalian(&genes[other_index])
                && stem.is_some_and(|stem| stem.eq_ignore_ascii_case(&genes[human_index].name));
            let bonus = SAME_SYMBOL_SUPPORT * u32::from(is_duplicate);
            add(other_index, human_index, support + bonus, human);
        }
    }
    for ((index, _), mut orthologs) in pairs {
        let max_support = orthologs.iter().map(|&(support, _)| support).max().unwrap_or(0);
        let min_fraction = if is_mammalian(&genes[index]) { 1.0 } else { MIN_TIED_FRACTION };
        orthologs.retain(|&(support, _)| support as f32 >= min_fraction * max_support as f32);
        if orthologs.len() <= MAX_TIES {
            genes[index].orthologs.extend(orthologs.into_iter().map(|(_, number)| number));
        }
    }
    assign_microrna_orthologs(genes);
    Ok(())
}

/// HCOP lacks the microRNAs whose rodent symbol has gained an "a", such as Mir21a for MIR21.
fn assign_microrna_orthologs(genes: &mut [Record]) {
    let micrornas = genes.iter().enumerate().filter(|(_, gene)| gene.name.starts_with("MIR"));
    let indices = HashMap::<_, _>::from_iter(micrornas.map(|(index, it)| (it.name.clone(), index)));
    for index in 0..genes.len() {
        if genes[index].orthologs.is_empty()
            && let Some(stem) = genes[index].name.strip_suffix('a')
            && let Some(&human_index) = indices.get(&stem.to_ascii_uppercase())
            && !indices.contains_key(&genes[index].name.to_ascii_uppercase())
            && let [Some(number), Some(human_number)] =
                [index, human_index].map(|index| parse_gene_number(&genes[index]))
        {
            genes[index].orthologs.push(human_number);
            genes[human_index].orthologs.push(number);
        }
    }
}

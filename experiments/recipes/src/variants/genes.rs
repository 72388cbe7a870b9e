//! Joins NCBI Gene, MANE, the exon table and the protein sequences into gene records.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use genolit::variant::{GeneRecord, ProteinStatus, get_chromosome_accession};

use super::{for_each_row, split_fields};
use crate::workshop::Workshop;

type Genes = BTreeMap<u32, GeneRecord>;

pub fn read_genes(workshop: &Workshop) -> Result<Vec<GeneRecord>> {
    let mut genes = Genes::new();
    for_each_row(workshop, "vocabularies/human.gene_info.gz", |fields: [&str; 11]| {
        let [_, id, .., symbol] = fields;
        let (id, symbol) = (id.parse().ok()?, Some(symbol).filter(|&symbol| symbol != "-")?);
        genes.insert(id, GeneRecord { id, symbol: symbol.into(), ..GeneRecord::default() })
    })?;
    add_transcripts(workshop, &mut genes)?;
    add_proteins(workshop, &mut genes)?;
    for line in
        include_str!("mitochondrial-genes.tsv").lines().filter(|line| !line.starts_with('#'))
    {
        let [symbol, start, end] = split_fields(line);
        let gene = genes.values_mut().find(|gene| gene.symbol == symbol);
        let gene = gene.with_context(|| format!("unknown mitochondrial gene {symbol}"))?;
        gene.chromosome = get_chromosome_accession("MT").unwrap_or_default().into();
        gene.bounds = [start.parse()?, end.parse()?];
    }
    Ok(genes.into_values().collect())
}

fn add_transcripts(workshop: &Workshop, genes: &mut Genes) -> Result<()> {
    for_each_row(workshop, "reference/mane-1.5-summary.tsv.gz", |fields| {
        let [
            id,
            _,
            _,
            symbol,
            _,
            refseq,
            protein,
            ensembl,
            _,
            status,
            chromosome,
            start,
            end,
            strand,
        ] = fields;
        let id = id.strip_prefix("GeneID:").filter(|_| status == "MANE Select")?.parse().ok()?;
        let record = GeneRecord {
            id,
            symbol: symbol.into(),
            accessions: [refseq, ensembl, protein].map(Into::into),
            chromosome: chromosome.into(),
            is_reverse: strand == "-",
            bounds: [start.parse().ok()?, end.parse().ok()?],
            ..GeneRecord::default()
        };
        genes.insert(id, record)
    })?;
    for_each_row(workshop, "reference/exons-grch38.tsv.gz", |fields| {
        let [_, id, _, _, chromosome, _, cds_start, cds_end, exons] = fields;
        let gene = genes.get_mut(&id.parse().ok()?).filter(|gene| gene.chromosome == chromosome)?;
        let parse_exon = |exon: &str| {
            let (start, end) = exon.split_once('-')?;
            Some(start.parse().ok()?..=end.parse().ok()?)
        };
        gene.cds = [cds_start.parse().ok()?, cds_end.parse().ok()?];
        gene.exons = exons.split(',').map(parse_exon).collect::<Option<_>>()?;
        gene.bounds[0] = gene.bounds[0].min(*gene.exons.first()?.start());
        gene.bounds[1] = gene.bounds[1].max(*gene.exons.last()?.end());
        Some(())
    })
}

fn add_proteins(workshop: &Workshop, genes: &mut Genes) -> Result<()> {
    let fasta = std::io::read_to_string(workshop.open("reference/proteins.fasta.gz")?)?;
    let records = fasta.split('>').filter_map(|record| {
        let (header, sequence) = record.split_once('\n')?;
        let get_field = |name| header.split(' ').find_map(|field| field.strip_prefix(name));
        let status = match (get_field("source=")?, get_field("mane_length=")?) {
            ("RefSeq_MANE", _) => ProteinStatus::Exact,
            (_, "yes") => ProteinStatus::SameLength,
            _ => ProteinStatus::Other,
        };
        let id: u32 = get_field("gene_id=")?.parse().ok()?;
        Some((id, get_field("rank=")?, status, sequence.replace('\n', "")))
    });
    let mut records = Vec::from_iter(records);
    // Current numbering is that of MANE, so a protein of its length precedes one of a better rank.
    records.sort_by_key(|&(id, rank, status, _)| (id, std::cmp::Reverse(status), rank));
    for (id, _, status, sequence) in records {
        if let Some(gene) = genes.get_mut(&id) {
            gene.proteins.push((status, sequence));
        }
    }
    Ok(())
}

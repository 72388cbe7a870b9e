//! How often a disease's top gene in a literature is one that HPO's curators list for it.
//!
//! ```text
//! genolit extract papers.jsonl.gz -o results.jsonl
//! cargo run --release -p genolit-experiments --example curated_genes -- results.jsonl hpo-gene-phenotype.tsv.gz
//! ```
//!
//! It takes every disease that five papers or more mention, and prints those that disagree, except
//! for a third that is held out, so that reading the errors cannot tune its figure.

use std::collections::{BTreeMap, BTreeSet};
use std::io::BufRead;

use anyhow::{Result, bail};
use genolit::formats::{self, ReadOptions, Reader};
use genolit::lexicon::Lexicon;
use genolit::rank::Literature;
use genolit::{Document, Kind, Models, stages};

const MIN_PAPERS: usize = 5;

fn main() -> Result<()> {
    let [results, table] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("name a file of saved results, and a table of gene, phenotype and disease ids");
    };
    let reader = Reader::open(results, ReadOptions::default())?.with_saved_sentences();
    let papers: Vec<Document> = reader.collect::<Result<_, _>>()?;
    let curated = read_curated(table)?;
    let models = Models::built_in();
    let lexicon = stages::linking::lexicon(&models)?;
    let catalog = stages::ranking::catalog(&lexicon, &models)?;

    let mut papers_by_id = BTreeMap::<&str, BTreeSet<usize>>::new();
    for (index, doc) in papers.iter().enumerate() {
        for link in doc.mentions().iter().flat_map(|mention| &mention.links) {
            for id in link.equivalents.iter().chain([&link.id]) {
                papers_by_id.entry(id).or_default().insert(index);
            }
        }
    }

    // For each way of choosing the curated genes: the diseases, those for which a curated gene is ranked
    // at all, and the hits; for the development diseases, then for the held-out ones.
    let mut counts = [[[0; 3]; 2]; 2];
    for disease in common_diseases(&papers) {
        let Ok(focus) = catalog.disease(disease) else { continue };
        let own = own_ids(&lexicon, disease);
        let entries = || focus.iter_ids().filter_map(|id| curated.get_key_value(id));
        let of_subtypes: BTreeSet<_> = entries().flat_map(|(_, genes)| genes).collect();
        let own =
            entries().filter(|(id, _)| own.contains(id.as_str())).flat_map(|(_, genes)| genes);
        if of_subtypes.is_empty() {
            continue;
        }
        let mut literature = Literature::new(0);
        let relevant = focus.iter_ids().filter_map(|id| papers_by_id.get(id)).flatten();
        for &index in BTreeSet::from_iter(relevant) {
            literature.add(focus.findings(&papers[index]));
        }
        let ranking = literature.ranking();
        let (top, is_held_out) =
            (ranking.first(), crc32fast::hash(disease.as_bytes()).is_multiple_of(3));
        for (way, genes) in [own.collect(), of_subtypes].iter().enumerate() {
            let agrees = top.is_some_and(|top| genes.contains(&top.id));
            let is_ranked = ranking.iter().any(|partner| genes.contains(&partner.id));
            if !genes.is_empty() {
                let outcomes =
                    counts[way][usize::from(is_held_out)].iter_mut().zip([true, is_ranked, agrees]);
                outcomes.for_each(|(count, holds)| *count += usize::from(holds));
                if way == 0 && !agrees && !is_held_out {
                    println!("{}\t{}", focus.name(), top.map_or("-", |top| &top.name));
                }
            }
        }
    }
    for (way, counts) in ["its own entries", "its subtypes' too"].iter().zip(counts) {
        for (split, [all, ranked, agreed]) in ["development", "held out"].iter().zip(counts) {
            println!(
                "genes of {way}, {split}: {agreed} of {all} diseases agree; one is ranked for {ranked}"
            );
        }
    }
    Ok(())
}

/// The genes of each disease id.
fn read_curated(path: &str) -> Result<BTreeMap<String, BTreeSet<String>>> {
    let mut curated: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for line in formats::open_text(path)?.lines().skip(1) {
        if let [gene, _, disease] = line?.split('\t').collect::<Vec<_>>()[..] {
            curated.entry(disease.to_owned()).or_default().insert(format!("NCBIGene:{gene}"));
        }
    }
    Ok(curated)
}

fn common_diseases(papers: &[Document]) -> Vec<&str> {
    let mut citing: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for doc in papers {
        let diseases = doc.mentions().iter().filter(|mention| mention.is(Kind::Disease));
        for link in diseases.flat_map(|mention| &mention.links) {
            citing.entry(link.id.as_str()).or_default().insert(doc.id());
        }
    }
    citing.into_iter().filter(|(_, papers)| papers.len() >= MIN_PAPERS).map(|(id, _)| id).collect()
}

/// A disease's ids in all vocabularies. MeSH reaches OMIM through Mondo.
fn own_ids<'a>(lexicon: &'a Lexicon, id: &'a str) -> BTreeSet<&'a str> {
    let with_xrefs = |id| lexicon.find(id).into_iter().flat_map(|it| it.xrefs()).chain([id]);
    with_xrefs(id).flat_map(with_xrefs).collect()
}

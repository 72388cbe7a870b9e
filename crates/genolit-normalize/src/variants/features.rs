//! The features of a candidate gene for a variant.
//!
//! This module is append-only, since stored models read it: see [`crate::features`].

use genolit_core::{Mention, Span};
use genolit_maxent::Features;

use super::genes::{GeneIndex, GeneMention, TOP_GENE_COUNT, sample_spans};
use crate::features::bucket_count;
use crate::text::stems::stem_word;

/// A gap of up to this many tokens between a gene and a variant contributes all its words.
const MAX_GAP_WORDS: usize = 6;

/// Adds the features of `gene` for the variant whose mention indices are `group`.
pub(crate) fn add_features(
    index: &GeneIndex,
    mentions: &[Mention],
    group: &[usize],
    gene: usize,
    out: &mut Features,
) {
    let candidate = &index.genes[gene];
    out.add("genes", index.genes.len().min(5));
    out.add("linked, family", (candidate.id.is_some() || !index.has_ids, candidate.is_family));
    out.add("in first sentence", candidate.is_in_first_sentence);
    let rank = index.top_genes.iter().position(|&top| top == gene);
    out.add("rank by mentions", rank.unwrap_or(TOP_GENE_COUNT));
    let fraction = candidate.spans.len() as f32 / index.gene_mentions.len() as f32;
    out.add_real("share of mentions", (), fraction);
    let spans = sample_spans(mentions, group);
    let attached = spans.clone().filter_map(|span| index.find_attached_gene(span));
    out.add("written with it, with another", compare_genes(attached, gene));
    let weight = 1.0 / (spans.len() as f32).sqrt();
    spans.for_each(|span| add_position_features(index, span, gene, weight, out));
}

/// Returns whether `genes` include `gene`, and whether they include any other.
fn compare_genes(genes: impl Iterator<Item = usize>, gene: usize) -> (bool, bool) {
    genes.fold((false, false), |(has_gene, has_other), listed| {
        (has_gene || listed == gene, has_other || listed != gene)
    })
}

/// Adds the features of the mention at `variant`, each with the value `weight`.
fn add_position_features(
    index: &GeneIndex,
    variant: Span,
    gene: usize,
    weight: f32,
    out: &mut Features,
) {
    let (tokens, sentence) = (index.doc.tokens_in(variant), index.doc.sentence_at(variant));
    let sides = index.find_neighbours(variant);
    let in_sentence = sides.iter().flatten().filter(|mention| mention.sentence == sentence);
    let sentence_genes = in_sentence.clone().map(|mention| mention.gene);
    out.add_real("in sentence, another is", compare_genes(sentence_genes, gene), weight);
    let get_gap =
        |gene: &GeneMention| gene.tokens.end.min(tokens.end)..gene.tokens.start.max(tokens.start);
    let nearest = in_sentence.min_by_key(|mention| get_gap(mention).len());
    out.add_real(
        "nearest in sentence",
        nearest.is_some_and(|mention| mention.gene == gene),
        weight,
    );
    for (side, neighbours) in (0..).zip(&sides) {
        let Some(rank) = neighbours.iter().position(|mention| mention.gene == gene) else {
            continue;
        };
        let (gap, is_in_sentence) =
            (get_gap(neighbours[rank]), neighbours[rank].sentence == sentence);
        out.add_real("side, rank", (side, rank.min(2), is_in_sentence), weight);
        if !is_in_sentence {
            continue;
        }
        out.add_real("side, distance", (side, bucket_count(gap.len() as u32)), weight);
        let stems = gap.map(|token| stem_word(index.doc.token_text(token)));
        if rank == 0
            && let Some((first, last)) = stems.clone().next().zip(stems.clone().next_back())
        {
            out.add_real("first word between", (side, first), weight);
            out.add_real("last word between", (side, last), weight);
        }
        if stems.len() <= MAX_GAP_WORDS {
            stems.for_each(|stem| out.add_real("word between", (side, stem), weight));
        }
    }
}

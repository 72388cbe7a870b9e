//! Features for whether a name denotes a single gene at all. Append-only.

use genolit_core::{Document, Kind, Mention};
use genolit_lexicon::singular;
use genolit_maxent::Features;

use super::recognition::add_uncertainty_features;
use crate::context::DocumentContext;
use crate::features::{MAX_SAMPLED_MENTIONS, bucket_count};
use crate::filters::is_family_or_cell;
use crate::names::Name;
use crate::text::spans::{extend_to_definition, get_word_window, is_inside_long_form};
use crate::text::word_lists::CONTEXT_WORD_CLASSES;

pub(super) fn add_features(
    context: &DocumentContext,
    name: &Name,
    mentions: &[Mention],
    out: &mut Features,
) {
    let sample = name.select_mentions(mentions).take(MAX_SAMPLED_MENTIONS);
    let weight = 1.0 / sample.len() as f32;
    let is_labelled_family = sample.clone().all(|mention| mention.is(Kind::GeneFamily));
    out.add("ends in a digit", (ends_in_digit(name), is_labelled_family));
    let is_plural = singular(name.last_word()).is_some() && name.text.contains(' ');
    out.add("plural, in a list", (is_plural, name.is_in_enumeration));

    add_uncertainty_features(name, mentions, is_labelled_family, out);
    add_shape_features(name, out);
    add_cooccurrence_features(context, name, out);
    for mention in sample {
        out.add_real("labelled", mention.label.as_str(), weight);
        if context.stages.filters {
            add_window_features(context.doc, mention, weight, out);
        }
    }
    if context.stages.family_filter {
        add_family_features(name, is_labelled_family, out);
    }
}

fn ends_in_digit(name: &Name) -> bool {
    name.symbol().ends_with(|last: char| last.is_ascii_digit())
}

/// Orthographic features, which generalize to names that no corpus has.
fn add_shape_features(name: &Name, out: &mut Features) {
    const MAX_SHAPE_LEN: usize = 5;
    let (text, symbol) = (name.text.as_str(), name.symbol());
    let mut shape = Vec::from_iter(symbol.chars().map(|character| match character {
        'A'..='Z' => 'A',
        'a'..='z' => 'a',
        '0'..='9' => '0',
        _ => character,
    }));
    shape.dedup();
    out.add("shape", &shape[..shape.len().min(MAX_SHAPE_LEN)]);
    out.add("words", text.split(' ').count().min(5));
    out.add("first letters", symbol.get(..2).unwrap_or_default());
    out.add("last letters", text.get(text.len().saturating_sub(3)..).unwrap_or_default());
}

fn add_cooccurrence_features(context: &DocumentContext, name: &Name, out: &mut Features) {
    let keys = &context.cooccurring.gene_keys;
    out.add("gene names", bucket_count(keys.len() as u32));
    out.add("commonest name", name.mention_count() == context.cooccurring.max_gene_mention_count);
    // In a document that also has "CYP4A11", "CYP4A" is a family.
    let key = name.symbol_set().key.as_str();
    let next_key = keys.get(keys.partition_point(|&listed| listed <= key));
    let is_prefix = next_key.is_some_and(|next_key| next_key.starts_with(key));
    out.add("starts another name, ends in a digit", (is_prefix, ends_in_digit(name)));
}

/// Features of the tokens around `mention`, each with the value `weight`.
fn add_window_features(doc: &Document, mention: &Mention, weight: f32, out: &mut Features) {
    if is_inside_long_form(doc, mention.span) {
        out.add_real("inside a long form", (), weight);
    }
    let window @ [_, before, after, _] =
        get_word_window(doc, extend_to_definition(doc, mention.span));
    out.add_real("word before", before, weight);
    out.add_real("word after", after, weight);
    // In "Src-like" the second token is the next word.
    let last_position = if after == "-" { "after" } else { "second after" };
    for (position, word) in
        ["second before", "before", "after", last_position].into_iter().zip(window)
    {
        if let Some(class) = CONTEXT_WORD_CLASSES.get_class(word) {
            out.add_real("word like", (position, class), weight);
        }
    }
    out.add_real("filtered", (), weight * f32::from(is_family_or_cell(doc, mention)));
}

fn add_family_features(name: &Name, is_labelled_family: bool, out: &mut Features) {
    for set in name.candidate_sets() {
        out.add("listed as family, as protein", (set.is_listed_family, set.is_protein_heading));
    }
    let set = name.symbol_set();
    let [gene, family, neither] = set.annotation_counts.map(f32::from);
    let scale = 2.0 / (gene + family + neither + 1.0);
    out.add_real("read as gene in corpora", (), gene * scale);
    out.add_real("read as family in corpora", (), family * scale);
    out.add_real("read as no gene in corpora", (), neither * scale);
    out.add("has members, labelled family", (set.has_members, is_labelled_family));
}

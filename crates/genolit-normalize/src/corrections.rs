//! Tunable rules that correct the recognizer's spans and labels before linking.

use genolit_core::{Document, Kind, Mention};
use genolit_lexicon::Key;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::candidates::{CandidateGenerator, MAX_NAME_BYTES};
use crate::context::DocumentContext;
use crate::names::{expand_enumeration, extend_enumeration, get_linkable_kind};
use crate::text::spans::{get_adjacent_words, get_text};
use crate::text::word_lists::{GENE_CUES, REPEAT_CUES};

/// Corrects the `mentions` that have no link yet.
pub(crate) fn correct_mentions(
    context: &DocumentContext,
    mentions: &mut [Mention],
    generator: CandidateGenerator,
) {
    extend_gene_enumerations(context, mentions);
    relabel_repeat_motifs(context.doc, mentions);
    relabel_disease_aliases(context, mentions, generator);
}

/// Extends each gene mention that starts an enumeration of known genes.
fn extend_gene_enumerations(
    &DocumentContext { doc, vocabularies, .. }: &DocumentContext,
    mentions: &mut [Mention],
) {
    let is_known = |member: &str| vocabularies.contains_key(Kind::Gene, &Key::new(member));
    for index in 0..mentions.len() {
        if is_unlinked(&mentions[index], Kind::Gene)
            && let Some(extended) = extend_enumeration(doc, mentions[index].span)
            && mentions.get(index + 1).is_none_or(|next| next.span.start >= extended.end)
            && let Some(text) = doc.text().get(extended.range())
            && text.len() <= MAX_NAME_BYTES
            && expand_enumeration(text, is_known).is_some()
        {
            mentions[index].span = extended;
        }
    }
}

/// In a paper that contains "GAA repeat", "GAA" is a base sequence unless it has a gene cue.
fn relabel_repeat_motifs(doc: &Document, mentions: &mut [Mention]) {
    let is_base_sequence = |mention: &Mention| {
        let text = get_text(doc, mention.span);
        text.len() >= 3
            && text.bytes().all(|base| b"ACGTU".contains(&base))
            && (is_unlinked(mention, Kind::Gene) || is_unlinked(mention, Kind::Disease))
    };
    let has_repeat_cue = |mention: &Mention| {
        let following = doc.text().get(mention.span.end..).unwrap_or_default();
        let trimmed = following.trim_start_matches([')', ' ', '-']);
        let next_word = trimmed.split(|character: char| !character.is_alphabetic()).next();
        REPEAT_CUES.contains(next_word.unwrap_or_default()) || following.starts_with(")n")
    };
    let repeats =
        mentions.iter().filter(|mention| is_base_sequence(mention) && has_repeat_cue(mention));
    let motifs = FxHashSet::from_iter(repeats.map(|mention| get_text(doc, mention.span)));
    for mention in
        mentions.iter_mut().filter(|mention| !motifs.is_empty() && is_base_sequence(mention))
    {
        if motifs.contains(get_text(doc, mention.span)) && !has_gene_cue(doc, mention) {
            mention.label = Kind::VariantClass.into();
        }
    }
}

/// "SCA1" is an alias of ATXN1, but in a paper on spinocerebellar ataxia it is the disease.
fn relabel_disease_aliases(
    context: &DocumentContext,
    mentions: &mut [Mention],
    generator: CandidateGenerator,
) {
    let mut cache: FxHashMap<&str, bool> = FxHashMap::default();
    for mention in mentions.iter_mut().filter(|mention| is_unlinked(mention, Kind::Gene)) {
        let name = get_text(context.doc, mention.span);
        let is_disease =
            cache.entry(name).or_insert_with(|| denotes_disease(context, name, generator));
        if *is_disease && !has_gene_cue(context.doc, mention) {
            mention.label = Kind::Disease.into();
        }
    }
}

/// Whether the gene alias `name` is also the name of a disease that the document discusses.
fn denotes_disease(context: &DocumentContext, name: &str, generator: CandidateGenerator) -> bool {
    let &DocumentContext { doc, vocabularies, .. } = context;
    let set = generator.get_candidates(Kind::Gene, name);
    let references = set.homonymous_diseases.iter();
    let mut diseases = references.filter_map(|&reference| vocabularies.lexicon.entry(reference));
    let is_defined_as_gene = || {
        let definition =
            doc.abbreviations().iter().find(|definition| doc.text()[definition.short] == *name);
        definition.map(|definition| &doc.text()[definition.long]).is_some_and(|long_form| {
            vocabularies.contains_name(Kind::Gene, long_form)
                && !vocabularies.contains_name(Kind::Disease, long_form)
        })
    };
    !set.candidates.iter().any(|gene| gene.evidence.is_official())
        && diseases.any(|disease| {
            // "Lissencephaly due to LIS1 mutation" is named after the gene.
            !disease.name().contains(name) && context.stems().contains_most_of(disease.name())
        })
        && !is_defined_as_gene()
}

fn has_gene_cue(doc: &Document, mention: &Mention) -> bool {
    let [before, after] = get_adjacent_words(doc, mention.span);
    GENE_CUES.contains(after) || before == "gene"
}

fn is_unlinked(mention: &Mention, kind: Kind) -> bool {
    mention.links.is_empty() && get_linkable_kind(mention) == Some(kind)
}

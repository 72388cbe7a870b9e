//! The features of one taxon as the species of a gene mention.
//!
//! This module is append-only, since stored models read it: see [`crate::features`].

use genolit_core::{Kind, Mention, Span};
use genolit_lexicon::Case;
use genolit_maxent::{Features, Value};

use super::{GroupedName, SpeciesContext};
use crate::corpus_statistics::CountKey;
use crate::features::{MAX_SAMPLED_MENTIONS, bucket_count};
use crate::ids::{FLY, HUMAN, MOUSE, RAT, YEAST, ZEBRAFISH, find_gene};
use crate::species::mentions::{MODEL_ORGANISMS, SpeciesMention};
use crate::species::rules::is_in_hereditary_disease_opening;
use crate::species::topic::TOPIC_TAXA;
use crate::text::spans::{extend_to_sentence, get_text, get_word_window, is_in_title};
use crate::text::stems::stem_word;

const MAX_CUE_COUNT: usize = 4;
const MAX_SAMPLED_CITED_GENES: usize = 8;

/// Adds each feature in two forms: for any taxon, and for the class of one taxon.
struct TaxonFeatures<'a> {
    class: u8,
    out: &'a mut Features,
}

impl<'a> TaxonFeatures<'a> {
    fn new(taxon: u32, out: &'a mut Features) -> Self {
        Self { class: get_class(taxon), out }
    }

    #[inline(always)]
    fn add(&mut self, template: &str, value: impl Value + Copy) {
        self.add_real(template, value, 1.0);
    }

    #[inline(always)]
    fn add_real(&mut self, template: &str, value: impl Value + Copy, strength: f32) {
        self.out.add_real(template, value, strength);
        self.add_for_class(template, value, strength);
    }

    #[inline(always)]
    fn add_for_class(&mut self, template: &str, value: impl Value, strength: f32) {
        self.out.add_real(template, (self.class, value), strength);
    }
}

fn get_class(taxon: u32) -> u8 {
    match taxon {
        HUMAN => 0,
        MOUSE => 1,
        RAT => 2,
        ZEBRAFISH | FLY | YEAST => 3,
        _ if MODEL_ORGANISMS.contains(&taxon) => 4,
        _ => 5,
    }
}

/// Adds the features that all gene mentions of a document share.
pub(crate) fn add_document_features(
    SpeciesContext { context, species, topic_probabilities, .. }: &SpeciesContext,
    mentions: &[Mention],
    taxon: u32,
    out: &mut Features,
) {
    let mut out = TaxonFeatures::new(taxon, out);
    out.add("taxon", taxon);
    let own = species.mentions.iter().filter(|mention| mention.taxon == taxon);
    let (count, total) = (own.clone().count(), species.mentions.len());
    out.add("mentions, other mentions", (bucket_count(count as u32).min(3), total > count));
    out.add_real("share of mentions", (), count as f32 / total.max(1) as f32);
    let is_own = |mention: Option<&SpeciesMention>| mention.map(|mention| mention.taxon == taxon);
    let encode = |mention| is_own(mention).map_or(2, u8::from);
    out.add(
        "is first, is last",
        (encode(species.mentions.first()), encode(species.mentions.last())),
    );
    let in_title = species.mentions.iter().take_while(|it| is_in_title(species.doc, it.span));
    out.add("in title", encode(in_title.min_by_key(|mention| mention.taxon != taxon)));
    for mention in own.take(MAX_SAMPLED_MENTIONS) {
        let weight = 1.0 / (count.min(MAX_SAMPLED_MENTIONS) as f32).sqrt();
        out.add_for_class("mentioned as", stem_word(get_text(species.doc, mention.span)), weight);
        let [_, _, after, _] = get_word_window(species.doc, mention.span);
        out.add_real("word after its mention", stem_word(after), weight);
    }
    for other in species.taxa().filter(|&other| other != taxon).take(MAX_SAMPLED_MENTIONS) {
        out.add_for_class("other taxon, is mentioned", (get_class(other), count > 0), 1.0);
    }
    let cited = context.cited_genes.iter().take(MAX_SAMPLED_CITED_GENES);
    let cited = cited.filter_map(|&number| find_gene(&context.vocabularies.lexicon, number));
    if let Some(is_cited) = cited.map(|gene| gene.taxon() == Some(taxon)).max() {
        out.add("gene2pubmed has its genes", is_cited);
    }
    let has_variants = mentions.iter().any(|mention| mention.is(Kind::Variant));
    out.add_for_class("has variants", has_variants, 1.0);
    let name_weight = 1.0 / context.gene_names().count() as f32;
    for name in context.gene_names() {
        let matches = name.symbol_set().candidates.iter().flat_map(|group| &group.matches);
        let grades = matches.filter(|matched| matched.taxon == taxon).map(|matched| matched.grade);
        let spelling = (Case::of(name.symbol()) as u8, grades.max().unwrap_or(0));
        out.add_real("a gene's spelling", spelling, name_weight);
    }
    for run in species.cues.chunk_by(|left, right| left == right) {
        let strength = (run.len().min(MAX_CUE_COUNT) as f32).sqrt();
        out.add_for_class("cue", run[0], strength);
        out.add_for_class("cue, is mentioned", (run[0], count > 0), strength);
    }
    let mut topics = TOPIC_TAXA.iter().zip(topic_probabilities);
    if let Some((_, &probability)) = topics.find(|&(&topic, _)| topic == taxon) {
        out.add_real("topic probability, names a species", total > 0, probability * 2.0);
        out.add_real("topic probability, is mentioned", count > 0, probability.sqrt() * 2.0);
        out.add("topic", (probability.sqrt() * 5.0) as u8);
    }
}

/// Adds the features that all mentions of a name share.
pub(crate) fn add_name_features(
    SpeciesContext { context, species, taxa, .. }: &SpeciesContext,
    grouped: GroupedName,
    mentions: &[Mention],
    taxon: u32,
    out: &mut Features,
) {
    let mut out = TaxonFeatures::new(taxon, out);
    let (name, symbol) = (grouped.name, grouped.name.symbol());
    let get_grade = |taxon| grouped.find_match(taxon).map_or(0, |matched| matched.grade);
    let max_grade = taxa.iter().copied().map(get_grade).max().unwrap_or(0);
    let is_mentioned = species.has_taxon(taxon);
    out.add("spelling, best spelling", (get_grade(taxon), max_grade));
    out.add("spelling, is mentioned", (get_grade(taxon), is_mentioned));
    out.add_for_class("case, is mentioned", (Case::of(symbol) as u8, is_mentioned), 1.0);
    if let [initial @ b'a'..=b'z', b'A'..=b'Z', ..] = symbol.as_bytes() {
        out.add_for_class("prefix", char::from(*initial), 1.0);
    }
    let is_rodent_or_human = matches!(taxon, HUMAN | MOUSE | RAT);
    if context.vocabularies.has_genes_of(taxon)
        && (!is_rodent_or_human || grouped.group.taxon != Some(HUMAN))
    {
        out.add("has a gene in the group", grouped.find_gene(context, taxon).is_some());
    }
    let (keys, own_key) = (&context.cooccurring.gene_keys, name.symbol_set().key.as_str());
    let has_other_case = keys.get(keys.partition_point(|&key| key < own_key) + 1) == Some(&own_key);
    if has_other_case {
        out.add_for_class("also in another case", Case::of(symbol) as u8, 1.0);
    }
    let corpus = &context.vocabularies.corpus;
    let key = name.symbol_set().key.as_str();
    let count = corpus.get_count(CountKey::TaxonSense(key, taxon));
    let total = corpus.get_count(CountKey::Name(Kind::Gene, key));
    out.add_real("share of the name's uses", (), f32::from(count) / (f32::from(total) + 2.0));

    let spans = name.select_mentions(mentions).take(MAX_SAMPLED_MENTIONS).map(|it| it.span);
    let stated = spans.clone().flat_map(|span| species.find_stated_taxa(span));
    out.add("ever stated", stated.map(|stated| 1 + u8::from(stated == taxon)).max().unwrap_or(0));
    let weight = 1.0 / spans.len() as f32;
    for span in spans {
        let sentence_taxa = species.list_sentence_taxa(span).map(|other| other == taxon);
        let code = sentence_taxa.map(|is_own| 1 + u8::from(is_own)).max().unwrap_or(0);
        out.add_real("in a sentence of the name", code, weight);
        let [_, before, after, _] = get_word_window(species.doc, span);
        out.add_for_class("word before the name", stem_word(before), weight);
        out.add_for_class("word after the name", stem_word(after), weight);
    }
}

/// Adds the features of the mention at `gene`.
pub(crate) fn add_mention_features(
    SpeciesContext { species, .. }: &SpeciesContext,
    gene: Span,
    taxon: u32,
    out: &mut Features,
) {
    let (mut out, doc) = (TaxonFeatures::new(taxon, out), species.doc);
    if let Some(is_stated) = species.find_stated_taxa(gene).map(|stated| stated == taxon).max() {
        out.add("stated", is_stated);
    }
    let sentence = extend_to_sentence(doc, gene);
    let next_index = species.mentions.partition_point(|mention| mention.span.start < gene.start);
    for (side, index) in (0_u8..).zip([next_index.wrapping_sub(1), next_index]) {
        if let Some(nearest) = species.mentions.get(index) {
            out.add("nearest", (side, nearest.taxon == taxon, sentence.contains(nearest.span)));
        }
    }
    let in_sentence = species.list_sentence_taxa(gene).map(|other| other == taxon);
    let [has_own, has_other] = [true, false].map(|value| in_sentence.clone().any(|it| it == value));
    out.add("in its sentence, another is", (has_own, has_other));
    let sentence_index = doc.sentence_at(gene).unwrap_or(0);
    let is_last = sentence_index + 1 == doc.sentences().len();
    out.add_for_class("position", (sentence_index.min(3), is_last), 1.0);
    out.add_for_class("hereditary opening", is_in_hereditary_disease_opening(species, gene), 1.0);
    out.add_for_class("case of the mention", Case::of(get_text(doc, gene)) as u8, 1.0);
    for class in species.list_sentence_cues(gene) {
        out.add_for_class("cue in the sentence", class, 0.5);
    }
}

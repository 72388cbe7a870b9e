//! A document's species mentions and species cues. A feature input.

use std::cell::OnceCell;
use std::sync::LazyLock;

use genolit_core::{Document, Kind, Mention, Span};
use rustc_hash::FxHashMap;

use crate::context::DocumentContext;
use crate::ids::{UNKNOWN_TAXON, get_gene_taxon};
use crate::text::spans::{extend_to_sentence, get_text};
use crate::text::stems::{stem_token, stem_word};
use crate::text::word_lists::SPECIES_CUES;

/// Species whose own genes papers study: rat, zebrafish, fly, worm, two yeasts, cress, two frogs,
/// chicken, pig, cow, dog, sheep, rabbit and rice.
pub(super) const MODEL_ORGANISMS: [u32; 16] = [
    10116, 7955, 7227, 6239, 4932, 4896, 3702, 8355, 8364, 9031, 9823, 9913, 9615, 9940, 9986, 4530,
];

/// A species mention before one of these names a laboratory method or reagent, and is ignored.
const METHOD_SUFFIXES: [&str; 8] = [
    " two-hybrid",
    " two hybrid",
    " 2-hybrid",
    " artificial",
    " serum",
    " anti",
    " monoclonal",
    " polyclonal",
];

/// The number of sentences that open a document, its title included.
pub(super) const OPENING_SENTENCE_COUNT: usize = 3;
/// Enough for the opening sentences.
const MAX_DISEASES: usize = 8;

static CUE_CLASS_BY_STEM: LazyLock<FxHashMap<u64, &str>> =
    LazyLock::new(|| SPECIES_CUES.iter().map(|(word, class)| (stem_word(word), class)).collect());

fn get_cue_class(stem: u64) -> Option<&'static str> {
    CUE_CLASS_BY_STEM.get(&stem).copied()
}

/// Whether the word before `span` makes it another species, as in "fission yeast" or "mole rat".
fn has_species_modifier(doc: &Document, span: Span) -> bool {
    const MODIFIERS: [&str; 7] =
        ["fission", "pathogenic", "mole", "cotton", "sand", "deer", "spiny"];
    let preceding = doc.text().get(..span.start).unwrap_or_default();
    let preceding = preceding.strip_suffix([' ', '-']).unwrap_or_default().as_bytes();
    MODIFIERS.iter().any(|modifier| {
        let start = preceding.len().checked_sub(modifier.len());
        start.is_some_and(|start| preceding[start..].eq_ignore_ascii_case(modifier.as_bytes()))
    })
}

#[derive(Clone, Copy)]
pub(super) struct SpeciesMention {
    pub span: Span,
    pub taxon: u32,
}

pub(crate) struct SpeciesMentions<'a> {
    pub(super) doc: &'a Document,
    /// In text order.
    pub(super) mentions: Vec<SpeciesMention>,
    /// Each taxon with its number of mentions, in descending order of that number.
    pub(super) counts: Vec<(u32, usize)>,
    /// The class of each distinct cue word in the document, sorted.
    pub(super) cues: Vec<&'static str>,
    /// The spans of the first disease mentions.
    pub(super) diseases: Vec<Span>,
    /// For each sentence, the class of each of its cue words.
    sentence_cues: Vec<OnceCell<Vec<&'static str>>>,
    /// For each opening sentence, whether it is on a hereditary disease.
    pub(super) is_hereditary_opening: [OnceCell<bool>; OPENING_SENTENCE_COUNT],
}

impl<'a> SpeciesMentions<'a> {
    /// The species among `mentions` must already be linked.
    pub fn new(context: &DocumentContext<'a>, mentions: &[Mention]) -> Self {
        let doc = context.doc;
        let is_method = |mention: &Mention| {
            let following = doc.text().get(mention.span.end..).unwrap_or_default();
            METHOD_SUFFIXES.iter().any(|suffix| following.starts_with(suffix))
        };
        // Models that decide the species first keep the rule that they were released with.
        let is_grouped = context.vocabularies.groups_orthologs();
        let diseases = mentions.iter().filter(|mention| is_grouped && mention.is(Kind::Disease));
        let diseases = diseases.map(|mention| mention.span).take(MAX_DISEASES).collect();
        let species =
            mentions.iter().filter(|mention| mention.is(Kind::Species) && !is_method(mention));
        let mentions = Vec::from_iter(species.map(|mention| {
            let number = mention.links.first().and_then(|link| link.id.strip_prefix("NCBITaxon:"));
            let taxon = number.and_then(|number| number.parse().ok()).unwrap_or(UNKNOWN_TAXON);
            let taxon = match is_grouped {
                true if has_species_modifier(doc, mention.span) => UNKNOWN_TAXON,
                true => get_gene_taxon(taxon),
                false => taxon,
            };
            SpeciesMention { span: mention.span, taxon }
        }));
        let mut taxa = Vec::from_iter(mentions.iter().map(|mention| mention.taxon));
        taxa.sort_unstable();
        let mut counts = Vec::from_iter(taxa.chunk_by(u32::eq).map(|run| (run[0], run.len())));
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let stems = context.stems().ordered.iter();
        let mut cues = Vec::from_iter(stems.copied().filter_map(get_cue_class));
        cues.sort_unstable();
        let sentence_cues = vec![OnceCell::new(); doc.sentences().len()];
        let is_hereditary_opening = Default::default();
        Self { doc, mentions, counts, cues, diseases, sentence_cues, is_hereditary_opening }
    }

    /// The mentioned taxa, most frequent first.
    pub fn taxa(&self) -> impl Iterator<Item = u32> + Clone {
        self.counts.iter().map(|&(taxon, _)| taxon)
    }

    pub(super) fn has_taxon(&self, taxon: u32) -> bool {
        self.taxa().any(|mentioned| mentioned == taxon)
    }

    pub(super) fn has_cue(&self, classes: &[&str]) -> bool {
        self.cues.iter().any(|class| classes.contains(class))
    }

    /// Returns the class of each cue word in the sentence of `gene`, in text order.
    pub(super) fn list_sentence_cues(&self, gene: Span) -> &[&'static str] {
        /// Bounds the work in a long sentence.
        const MAX_SENTENCE_TOKENS: usize = 80;
        let Some(index) = self.doc.sentence_at(gene) else { return &[] };
        self.sentence_cues[index].get_or_init(|| {
            let tokens = self.doc.sentences()[index].tokens.clone().take(MAX_SENTENCE_TOKENS);
            tokens
                .filter_map(|token| {
                    get_cue_class(stem_token(self.doc.text(), self.doc.tokens()[token]))
                })
                .collect()
        })
    }

    /// Returns the taxon of each species mention in the sentence of `gene`.
    pub(super) fn list_sentence_taxa(&self, gene: Span) -> impl Iterator<Item = u32> + Clone {
        /// Bounds the work in a sentence that lists many species.
        const MAX_SPECIES_PER_SENTENCE: usize = 8;
        let sentence = extend_to_sentence(self.doc, gene);
        let start = self.mentions.partition_point(|mention| mention.span.start < sentence.start);
        let mentions = self.mentions[start..].iter().take(MAX_SPECIES_PER_SENTENCE);
        mentions.filter(move |mention| sentence.contains(mention.span)).map(|mention| mention.taxon)
    }

    /// Returns the taxa written directly before `gene` or at its start: both of "human and mouse
    /// Ets1".
    pub fn find_stated_taxa(&self, gene: Span) -> impl Iterator<Item = u32> + Clone {
        let end = self.mentions.partition_point(|species| species.span.start <= gene.start);
        let preceding = &self.mentions[..end];
        let get_gap = |left: Span, right: Span| self.doc.text().get(left.end..right.start);
        let nearest = preceding.last().filter(|&&SpeciesMention { span, .. }| {
            // A plural is not a modifier of the gene: "In mice Ets1 is", "patients Ets1".
            let word = get_text(self.doc, span);
            let is_plural = word.ends_with("nts") || ["mice", "rats", "humans"].contains(&word);
            !is_plural && (span.start == gene.start || get_gap(span, gene) == Some(" "))
        });
        let conjunct = preceding.iter().nth_back(1).zip(nearest).and_then(|(left, right)| {
            matches!(get_gap(left.span, right.span)?, " and " | " or " | "/").then_some(left)
        });
        conjunct.into_iter().chain(nearest).map(|species| species.taxon)
    }
}

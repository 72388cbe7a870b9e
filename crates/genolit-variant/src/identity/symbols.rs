//! Finds the gene symbols that are written with a variant, and that a recognizer missed.

use genolit_core::{Document, Kind, Link, Mention, Recognizer, Span};

use super::confirmation::confirm_matches;
use super::evidence::{GeneEvidence, Support};
use super::neighbours::{WINDOW_BYTES, find_word_after, find_word_before};
use crate::cues::words;
use crate::stages::insert_matches;
use crate::{Form, Found, Gene, Reference, find_in};

/// A shorter symbol, such as F5, counts only beside a variant that matches the gene.
const MIN_SYMBOL_LEN: usize = 3;
/// The words before a symbol that mark it as a gene.
const GENE_CUES: [&str; 6] =
    ["gene ", "utation in ", "utations in ", "utation of ", "utations of ", "ariants in "];
/// The score of an added mention. It is an estimate.
const SCORE: f32 = 0.9;

/// Adds a linked gene mention for an official human symbol in "c.412C>T in PAH" or "gene NHS
/// (c.3847C>T)". Such short symbols are often missed, or taken for the disease of the same name.
///
/// Where there is no mention, the variant must have an HGVS prefix or match the gene. A disease
/// mention is relabelled only beside the word "gene", or if the variant matches the gene. A document
/// with variants and no gene at all gets unlinked mentions from phrases such as "mutations in COH1".
///
/// Conversely, it adds a variant such as "SOD1 A4V" that has no cue word in its text, if the
/// reference confirms it.
#[derive(Clone, Debug)]
pub struct GeneSymbolRecognizer {
    reference: Reference,
}

impl GeneSymbolRecognizer {
    /// Creates the stage on `reference`.
    pub fn new(reference: Reference) -> Self {
        Self { reference }
    }

    fn find_gene(&self, symbol: &str) -> Option<Gene<'_>> {
        let is_symbol = symbol.starts_with(char::is_uppercase);
        let gene = is_symbol.then(|| self.reference.sequences().find_by_symbol(symbol))??;
        (gene.symbol() == symbol && gene.chromosome().is_some()).then_some(gene)
    }

    fn is_match(&self, text: &str, found: &Found, gene: Gene) -> bool {
        let evidence = GeneEvidence::from_match(&self.reference, text, found);
        evidence.compute_support(gene) >= Support::ResidueMatch
    }
}

impl Recognizer for GeneSymbolRecognizer {
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        let (text, mut added) = (doc.text(), Vec::<Mention>::new());
        mentions.sort_by_key(|mention| mention.span);
        let mut variants = confirm_matches(&self.reference, doc, mentions);
        if !variants.is_empty() {
            insert_matches(text, &Vec::from_iter(&variants), mentions);
        }
        variants.extend(find_in(doc));
        if variants.is_empty() {
            return;
        }
        variants.sort_by_key(|found| found.span);
        for found in variants.iter().filter(|it| it.form.is_notation() || it.form == Form::Attached)
        {
            for span in [find_word_before(text, found.span), find_word_after(text, found.span)]
                .into_iter()
                .flatten()
            {
                let overlapping = list_overlapping(mentions, span);
                let is_disease = |&index: &usize| is_disease_at(&mentions[index], span);
                let is_new = added.iter().rev().take(2).all(|mention| mention.span != span);
                if !is_new || !overlapping.iter().all(is_disease) {
                    continue;
                }
                let Some(gene) = self.find_gene(&text[span]) else { continue };
                let has_cue =
                    text[..span.start].ends_with("gene ") || text[span.end..].starts_with(" gene");
                let is_unclaimed = overlapping.is_empty() && found.form == Form::Prefixed;
                let is_cued = (has_cue || is_unclaimed) && span.len() >= MIN_SYMBOL_LEN;
                if !is_cued && !self.is_match(text, found, gene) {
                    continue;
                }
                let mut mention = Mention::new(span, Kind::Gene);
                let name = Some(gene.symbol().to_owned());
                mention.links.push(Link { name, ..Link::new(format!("NCBIGene:{}", gene.id())) });
                mention.score = Some(SCORE);
                match overlapping.first() {
                    Some(&index) => mentions[index] = mention,
                    None => added.push(mention),
                }
            }
        }
        mentions.extend(added);
        mentions.sort_by_key(|mention| mention.span);
        let has_kind = |kind| mentions.iter().any(|mention| mention.is(kind));
        if has_kind(Kind::Variant) && !has_kind(Kind::Gene) {
            self.add_cued_symbols(text, mentions);
        }
    }
}

impl GeneSymbolRecognizer {
    /// Adds an unlinked gene mention for each upper-case symbol after one of [`GENE_CUES`] or before
    /// "gene". It replaces a disease mention only if it is official and beside the word "gene".
    fn add_cued_symbols(&self, text: &str, mentions: &mut Vec<Mention>) {
        let mut added = Vec::new();
        for word in words(text).filter(|word| word.len() >= MIN_SYMBOL_LEN) {
            let Some(range) = text.substr_range(word) else { continue };
            let span = Span::new(range.start, range.end);
            let (before, after) = (&text[..span.start], &text[span.end..]);
            let precedes_gene = after.trim_start_matches(')').starts_with(" gene ");
            let is_cued = precedes_gene || GENE_CUES.iter().any(|cue| before.ends_with(cue));
            if !is_cued || word.contains(char::is_lowercase) || after.starts_with('-') {
                continue;
            }
            let is_official = self.find_gene(word).is_some();
            let is_numbered =
                word.starts_with(char::is_uppercase) && word.contains(char::is_numeric);
            let mut mention = Mention::new(span, Kind::Gene);
            mention.score = Some(SCORE);
            match list_overlapping(mentions, span)[..] {
                [] if is_official || is_numbered => added.push(mention),
                [index]
                    if is_official
                        && (precedes_gene || before.ends_with("gene "))
                        && is_disease_at(&mentions[index], span) =>
                {
                    mentions[index] = mention;
                }
                _ => {}
            }
        }
        mentions.extend(added);
        mentions.sort_by_key(|mention| mention.span);
    }
}

/// Returns the indices of the sorted `mentions` that overlap `span`.
fn list_overlapping(mentions: &[Mention], span: Span) -> Vec<usize> {
    // Mentions nest, so one that covers `span` may start some way before it.
    let end = mentions.partition_point(|mention| mention.span.start < span.end);
    (0..end).rev().take(WINDOW_BYTES).filter(|&index| mentions[index].span.overlaps(span)).collect()
}

fn is_disease_at(mention: &Mention, span: Span) -> bool {
    mention.span == span && mention.is(Kind::Disease)
}
